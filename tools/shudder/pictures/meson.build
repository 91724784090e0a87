cairo = dependency('cairo', version: '>=1.16', required: get_option('pictures'))
sdl2 = dependency('sdl2', include_type: 'system', required: get_option('view'))
build_pictures = cairo.found()
build_view = get_option('view').require(
  build_pictures, error_message: 'view needs the pictures feature, and so cairo').allowed()
build_view = build_view and sdl2.found()

if build_pictures
  command_deps += cairo
  command_sources += files(
    'cameras.c',
    'card.c',
    'chart.c',
    'draw.c',
    'fit_chart.c',
    'flat_set.c',
    'grid.c',
    'image.c',
    'plot.c',
    'preview.c',
    'projection.c',
    'series.c',
    'set.c',
    'spectrum.c',
    'spectrum_card.c',
    'trace.c',
    'video.c',
    'viewport.c',
  )
else
  command_args += '-DMISSING_CAIRO'
endif

if build_view
  command_deps += sdl2
  command_sources += files('controls.c', 'screen.c', 'sidebar.c', 'view.c', 'viewer.c')
else
  command_sources += files('missing.c')
endif
