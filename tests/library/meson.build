library_stage = static_library('library_stage', 'stage.c', 'spectrum.c', dependencies: support_dep)

foreach name : ['catalogue', 'character', 'manners', 'takes']
  test('library_' + name,
    executable('test_' + name, 'test_' + name + '.c',
      link_with: library_stage, dependencies: [support_dep, libm]),
    suite: name == 'manners' ? 'long' : [],
    timeout: 120)
endforeach
