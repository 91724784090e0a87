game_sources = files('dice.c', 'moves.c', 'readings.c', 'game.c', 'validate.c')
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
  'sources': ['core', 'plays.c', 'events.c', 'places.c', 'holds.c', 'watching.c'],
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
    suite: entry[0], timeout: 300)
endforeach

# The oracle is the core with every SHORTCUT off, and only the scalar backend. It is linked to none
# of the library. One program starts the other, which an emulator may not allow.
if not meson.is_cross_build()
  oracle = executable('oracle',
    'oracle.c', '../support/build.c', '../support/host.c', '../../src/kernels/all.c',
    game_sources + core_sources,
    include_directories: [internal_include, include_directories('..')],
    c_args: ['-DSHDI_ORACLE', '-DSHDI_BACKEND_SCALAR'],
    dependencies: [libm, dependency('threads')])
  games = executable('games', 'oracle.c', link_with: stage, dependencies: support_dep)
  test('oracle', games, args: oracle, suite: 'core', timeout: 300)
  run_target('oracle-games', command: [games, oracle])
endif
