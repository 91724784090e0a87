if not cc.has_header('stb/stb_perlin.h', required: benchmarks_option)
  subdir_done()
endif

bench_args = ['-D_XOPEN_SOURCE=700']

# The yardsticks get all that this processor has, whatever the build type: `baseline` may fuse
# multiplies and adds, and assume finite numbers.
has_avx2 = host_machine.cpu_family() == 'x86_64' and meson.can_run_host_binaries() and cc.run(
  'int main(void) { return !__builtin_cpu_supports("avx2"); }', name: 'AVX2').returncode() == 0
yardstick_args = {
  'baseline': ['-ffp-contract=fast', '-ffinite-math-only'] + (has_avx2 ? ['-mavx2', '-mfma'] : [])}
if has_avx2
  yardstick_args += {'fused': ['-mavx2']}
  bench_args += '-DBENCH_HAS_FUSED'
endif
yardsticks = []
foreach name, args : yardstick_args
  yardsticks += static_library(name, name + '.c',
    c_args: bench_args + args,
    include_directories: public_include,
    override_options: ['optimization=3'],
    pic: false)
endforeach

workloads_dep = declare_dependency(
  compile_args: bench_args,
  link_with: static_library('workloads',
    'crowd.c', 'layers.c', 'match.c', 'ragged.c', 'workloads.c',
    c_args: bench_args,
    link_whole: yardsticks,
    dependencies: [shudder_dep, dependency('openmp', language: 'c', required: false)],
    pic: false),
  dependencies: shudder_dep)

executable('shudder-steps', 'steps.c', dependencies: workloads_dep)

if not add_languages('cpp', native: false, required: benchmarks_option)
  subdir_done()
endif
google_benchmark = dependency('benchmark', version: '>=1.7', required: benchmarks_option)
if not google_benchmark.found()
  subdir_done()
endif

shudder_bench = executable('shudder-bench', 'main.c', 'harness.cpp',
  c_args: '-DBENCH_COMPILER="@0@ @1@, @2@"'.format(
    cc.get_id(), cc.version(), get_option('buildtype')),
  dependencies: [workloads_dep, google_benchmark])
benchmark('all', shudder_bench, timeout: 0, verbose: true)
