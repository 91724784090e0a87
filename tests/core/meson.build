stage = static_library('stage', 'stage.c', 'model.c', 'dice.c', 'moves.c', 'game.c',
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
