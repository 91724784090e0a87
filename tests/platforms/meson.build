# Needs no cmocka, so that it builds for WebAssembly and Windows too.
golden_scenes = static_library('golden_scenes',
  'definitions.c', 'everything.c', 'scenario.c', 'scenes.c',
  dependencies: shudder_dep)
shudder_goldens = executable('shudder-goldens', 'main.c',
  link_with: golden_scenes,
  dependencies: shudder_dep)
test('goldens', shudder_goldens, suite: 'platforms', timeout: 120)
