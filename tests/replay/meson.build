replay_support = static_library('replay_support', 'kept_games.c', 'match.c', 'take.c', 'tape.c',
  include_directories: internal_include,
  dependencies: support_dep)

foreach name : ['contents', 'costs', 'failures', 'kept', 'predicted', 'recording', 'ring',
  'rollback', 'snapshots', 'viewer']
  program = executable(name, name + '.c',
    include_directories: internal_include,
    link_with: replay_support,
    dependencies: support_dep)
  test('replay ' + name, program, args: meson.current_source_dir() / 'data', timeout: 180,
    suite: name == 'kept' ? [] : 'long')
endforeach

# tools/test --keep-files runs this.
executable('keep', 'keep.c', 'coverage.c',
  include_directories: internal_include,
  link_with: [replay_support, golden_scenes],
  dependencies: support_dep)

if build_files
  test('replay everything',
    executable('everything', 'everything.c',
      link_with: replay_support,
      dependencies: [support_dep, shudder_files_dep]),
    args: files('../../docs/examples/everything.json'),
    timeout: 180)
endif
