# `shudder import` and `shudder fit`.
take_sources = files('filter.c', 'keys.c')

command_sources += [take_sources, files(
  'curve_shake.c', 'fit.c', 'import.c', 'shake_output.c', 'solve.c', 'take_input.c', 'welch.c')]
