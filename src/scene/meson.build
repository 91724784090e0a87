scene_sources = files(
  'active_set.c',
  'cameras.c',
  'cue_log.c',
  'cue_types.c',
  'frames.c',
  'holders.c',
  'issue.c',
  'names.c',
  'open.c',
  'playback.c',
  'read_cues.c',
  'read_path.c',
  'read_script.c',
  'read_track.c',
  'scene.c',
  'scene_types.c',
  'schedule.c',
  'script_reader.c',
  'seek.c',
  'stage.c',
  'step.c',
  'sweep.c',
  'track.c',
  'warnings.c',
)

shudder_files_static = static_library('shudder-files', json_sources + takes_sources + scene_sources,
  include_directories: internal_include,
  c_args: ['-DSHD_BUILD_SHARED', '-D_POSIX_C_SOURCE=200809L', '-D_FILE_OFFSET_BITS=64'],
  dependencies: [jansson, libcsv, libm],
  link_with: shudder.get_static_lib(),
  gnu_symbol_visibility: 'hidden',
  install: install_c)

shudder_files_dep = declare_dependency(
  link_with: shudder_files_static, dependencies: [shudder_dep, jansson, libcsv])

# WebAssembly has no shared libraries.
if host_machine.system() == 'wasi'
  subdir_done()
endif

# Worlds come from the shared core. Only the field tables, which that hides, come from the static
# one, and nothing taken from there is exported. Those objects also hold a few pure public
# functions, which Windows' linker takes for a clash with the imports.
files_link_args = ['-Wl,--exclude-libs,ALL']
if host_machine.system() == 'windows'
  files_link_args += '-Wl,--allow-multiple-definition'
endif
shudder_files_shared = shared_library('shudder-files',
  objects: shudder_files_static.extract_all_objects(recursive: false),
  dependencies: [jansson, libcsv, libm],
  link_with: [shudder.get_shared_lib(), shudder.get_static_lib()],
  link_args: cc.get_supported_link_arguments(files_link_args),
  kwargs: library_naming,
  build_by_default: install_c,
  install_rpath: host_machine.system() == 'darwin' ? '@loader_path' : '$ORIGIN',
  install: install_c)
