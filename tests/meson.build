subdir('support')
subdir('replay')
subdir('fuzz')
if build_files
  subdir('files')
endif
if build_command and not meson.is_cross_build()
  subdir('cli')
  subdir('exchange')
  if build_pictures and cli_python.found()
    subdir('pictures')
  endif
endif
subdir('library')
subdir('core')
subdir('motion')
subdir('split_screen')
subdir('packaging')
