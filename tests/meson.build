cmocka = dependency('cmocka', required: false)
if not cmocka.found()
  subdir_done()
endif

subdir('support')
