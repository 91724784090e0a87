bench_args = ['-D_XOPEN_SOURCE=700']
foreach header, symbol : {'time.h': 'CLOCK_THREAD_CPUTIME_ID', 'stdlib.h': 'drand48'}
  if not cc.has_header_symbol(header, symbol, args: bench_args, required: benchmarks_option)
    subdir_done()
  endif
endforeach

# The baselines get all that this processor has, whatever the build type, and may fuse multiplies
# and adds.
has_avx2 = host_machine.cpu_family() == 'x86_64' and meson.can_run_host_binaries() and cc.run(
  'int main(void) { return !__builtin_cpu_supports("avx2"); }', name: 'AVX2').returncode() == 0
baseline_args = ['-ffp-contract=fast'] + (has_avx2 ? ['-mavx2', '-mfma'] : [])
own_args = {'arena_baseline': ['-Wno-unused-parameter']}
if cc.has_header('stb/stb_perlin.h', required: benchmarks_option)
  own_args += {'match_baseline': ['-ffinite-math-only']}
  bench_args += '-DBENCH_HAS_STB'
endif
baselines = []
foreach name, args : own_args
  baselines += static_library(name, name + '.c',
    c_args: bench_args + baseline_args + args,
    include_directories: public_include,
    override_options: ['optimization=3'],
    pic: false)
endforeach

# Clang finds the host's omp.h even for WebAssembly, which has no library to go with it.
openmp = (host_machine.cpu_family() == 'wasm32'
  ? [] : dependency('openmp', language: 'c', required: false))

workloads_dep = declare_dependency(
  compile_args: bench_args,
  link_with: static_library('workloads',
    'arena.c', 'calls.c', 'crowd.c', 'layers.c', 'match.c', 'pairs.c', 'race.c', 'ragged.c',
    'workloads.c',
    c_args: bench_args,
    link_whole: baselines,
    dependencies: [shudder_dep, openmp],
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
