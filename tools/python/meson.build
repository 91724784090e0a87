# The package is laid out in the build folder too, so PYTHONPATH=build/tools/python imports it.
fs = import('fs')
if build_wheel
  python = import('python').find_installation(pure: false)
endif
subdir('shudder')
