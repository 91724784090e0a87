# What real games do to a camera, on the public API alone.
motion_tests = {
  'motion': ['characters.c', 'cuts.c', 'heads.c', 'views.c'],
  'ground': ['grounds.c', 'origin.c', 'directions.c', 'composing.c'],
  'long_match': ['copies.c', 'easing.c', 'rollback.c', 'library.c', 'loading.c'],
  'ticks': ['ticks.c'],
  'sloppy_host': ['sloppy_host.c'],
}
frames = static_library('frames', 'frames.c', dependencies: support_dep)

foreach name, topics : motion_tests
  test(name, executable(name, topics, link_with: [frames, stage], dependencies: support_dep),
    suite: 'motion', timeout: 300)
endforeach
