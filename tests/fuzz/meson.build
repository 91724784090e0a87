# Every build compiles the targets, so that they keep up with the API. tools/fuzz links them too.
fuzz_targets = {'recording': [], 'snapshot': []}
if build_files and host_machine.system() == 'linux'
  no_disk = declare_dependency(
    link_with: static_library('no_disk', 'no_disk.c', dependencies: support_dep),
    link_args: ['-Wl,--wrap=fopen', '-Wl,--wrap=fopen64'],
    dependencies: shudder_files_dep)
  fuzz_targets += {'shake': [shudder_files_dep], 'scene': [no_disk], 'playback': [no_disk]}
  inside_files = declare_dependency(include_directories: internal_include,
    dependencies: shudder_files_dep)
  fuzz_targets += {'cue_log': [inside_files], 'gltf': [inside_files]}
endif
if build_command
  fuzz_takes = static_library('fuzz_takes', take_sources,
    include_directories: internal_include,
    c_args: command_args)
  fuzz_targets += {'take': [declare_dependency(
    link_with: fuzz_takes, include_directories: internal_include, dependencies: shudder_files_dep)]}
  fuzz_engines = static_library('fuzz_engines', engine_sources,
    include_directories: internal_include,
    c_args: command_args,
    dependencies: [shudder_files_dep, libyaml])
  fuzz_targets += {'engine': [declare_dependency(link_with: fuzz_engines,
    include_directories: internal_include, dependencies: [shudder_files_dep, libyaml, libm])]}
endif

fuzz_support = static_library('fuzz_support', 'fuzz.c',
  include_directories: internal_include,
  dependencies: support_dep)
executable('seeds', 'seeds.c', link_with: replay_support, dependencies: support_dep)

foreach name, needs : fuzz_targets
  target = static_library('fuzz_' + name, name + '.c', dependencies: [support_dep, needs])
  if cc.get_id() == 'clang'
    executable(name,
      link_whole: target,
      link_with: [fuzz_support, replay_support],
      link_args: '-fsanitize=fuzzer',
      dependencies: [support_dep, needs],
      build_by_default: false)
  endif
endforeach
