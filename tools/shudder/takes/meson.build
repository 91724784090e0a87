# `shudder import` and `shudder fit`. libcsv has no pkg-config file.
libcsv = cc.find_library('csv', has_headers: 'csv.h', required: false)
take_sources = files('filter.c', 'heading.c', 'keys.c', 'layout.c', 'take.c',
  libcsv.found() ? 'table.c' : 'no_table.c')

command_sources += [take_sources, files(
  'curve_shake.c', 'fit.c', 'import.c', 'shake_output.c', 'solve.c', 'take_input.c', 'welch.c')]
command_deps += libcsv
