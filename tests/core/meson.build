game_sources = files('dice.c', 'moves.c', 'camera_moves.c', 'world_moves.c',
  'readings.c', 'game.c', 'validate.c')
stage = static_library('stage', 'stage.c', 'model.c', game_sources,
  include_directories: internal_include,
  dependencies: support_dep)

# For each executable: its Meson suite, then its topics.
core_tests = {
  'layers': ['core', 'kicks.c', 'waves.c', 'noise.c', 'drivers.c', 'variation.c',
    'fades_and_phases.c'],
  'cameras': ['core', 'time.c', 'spaces.c', 'signals.c', 'aim.c', 'readout.c', 'faults.c',
    'shortcuts.c'],
  'sizes': ['core', 'sizes.c'],
  'sources': ['core', 'plays.c', 'each.c', 'events.c', 'places.c', 'holds.c', 'watching.c'],
  'mixer': ['core', 'mixer.c', 'framing.c'],
  'guards': [['core', 'long'], 'refusals.c', 'limits.c', 'memory.c'],
  'properties': ['core', 'properties.c'],
  'threads': [['threads', 'long'], 'threads.c'],
}
if not meson.is_cross_build()
  core_tests += {'full_world': ['slow', 'full_world.c']}
endif

foreach name, entry : core_tests
  topics = []
  foreach i : range(1, entry.length())
    topics += entry[i]
  endforeach
  test(name, executable(name, topics, link_with: stage, dependencies: support_dep),
    suite: entry[0], timeout: 300, priority: name == 'threads' ? 1 : 0)
endforeach

# These two programs each have a build of the core to themselves, with only the scalar backend.
own_core = core_sources + files('../../src/kernels/all.c')
own_support = game_sources + files('../support/build.c', '../support/host.c')
own_options = {
  'include_directories': [internal_include, include_directories('..')],
  'dependencies': [libm, dependency('threads'), cmocka],
}

# The oracle takes no SHORTCUT. Another program starts it, which an emulator may not allow.
if not meson.is_cross_build()
  oracle = executable('oracle', 'oracle.c', own_support, own_core,
    c_args: ['-DSHDI_BACKEND_SCALAR', '-DSHDI_ORACLE'],
    kwargs: own_options)
  games = executable('games', 'oracle.c', link_with: stage, dependencies: support_dep)
  test('oracle', games, args: oracle, suite: 'core', timeout: 300)
  run_target('oracle-games', command: [games, oracle])
endif

count_blocks = '-fsanitize-coverage=trace-pc'
if not meson.is_cross_build() and get_option('b_sanitize') == 'none' and cc.has_argument(count_blocks)
  counted_core = static_library('counted_core', own_core,
    c_args: ['-DSHDI_BACKEND_SCALAR', count_blocks],
    kwargs: own_options)
  work = executable('work', 'work.c', 'stage.c', own_support,
    link_with: counted_core,
    kwargs: own_options)
  test('work', work, suite: 'core', timeout: 300)
endif
