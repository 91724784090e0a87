# The WebAssembly modules of the npm package. common.sh writes what they take from generated/.
generated = meson.current_source_dir() / '../generated'
reactor = ['-mexec-model=reactor', '-Wl,--strip-all', '-Wl,--compress-relocations',
  '-Wl,--stack-first', '-Wl,-z,stack-size=1048576',
  '-Wl,--export=malloc', '-Wl,--export=free', '-Wl,--export=shdw_writer']
glue = files('glue.c', generated / 'layouts.c')

executable('game.wasm', glue, 'no_files.c',
  dependencies: shudder_files_dep,
  link_args: reactor + ['@' + generated / 'game.exports'],
  link_depends: generated / 'game.exports')

# Scenes also get the warnings of `shudder check`, which the module writes to standard error.
executable('scene.wasm', glue,
  files('../../shudder/advice.c', '../../shudder/messages.c', '../../shudder/show.c',
    '../../shudder/system.c'),
  include_directories: internal_include,
  c_args: '-D_XOPEN_SOURCE=700',
  dependencies: shudder_files_dep,
  link_args: reactor + ['@' + generated / 'scene.exports', '-Wl,--export=advise'],
  link_depends: generated / 'scene.exports')
