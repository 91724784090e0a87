command_sources = files(
  'advice.c',
  'backends.c',
  'bake.c',
  'bench.c',
  'chan.c',
  'check.c',
  'csv.c',
  'cuts.c',
  'explain.c',
  'fft.c',
  'flags.c',
  'frames.c',
  'gltf.c',
  'hash.c',
  'input.c',
  'input_flags.c',
  'list.c',
  'main.c',
  'messages.c',
  'npy.c',
  'output.c',
  'pool.c',
  'record.c',
  'schema.c',
  'show.c',
  'summary.c',
  'system.c',
)
command_deps = [shudder_files_dep, dependency('threads'), libm]
command_args = ['-D_XOPEN_SOURCE=700', '-D_DARWIN_C_SOURCE', '-D_FILE_OFFSET_BITS=64']
subdir('engines')
subdir('takes')

subdir('pictures')

shudder_command = executable('shudder', command_sources,
  include_directories: internal_include,
  c_args: command_args,
  dependencies: command_deps,
  install: install_c)
