# What each player of a split screen has of their own, on the public API alone.
test('split_screen',
  executable('split_screen', 'player.c', 'clocks.c', 'profiles.c', 'screen.c', 'rumble.c',
    'correction.c', 'round_trips.c',
    '../replay/tape.c', link_with: stage, include_directories: internal_include,
    dependencies: support_dep),
  suite: 'motion', timeout: 300)
