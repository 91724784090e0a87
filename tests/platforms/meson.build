# Needs no cmocka, so that it builds for WebAssembly and Windows too.
shudder_goldens = executable('shudder-goldens',
  'definitions.c', 'everything.c', 'main.c', 'scenario.c', 'scenes.c',
  dependencies: shudder_dep)
test('goldens', shudder_goldens, suite: 'platforms', timeout: 120)
