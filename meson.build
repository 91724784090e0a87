project('shudder', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')

# Fusing a multiply and an add would change the bits on the processors that can do it.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '/fp:precise', '-Wshadow'),
  language: 'c')

public_include = include_directories('include')
internal_include = include_directories('include', 'src')
libm = cc.find_library('m', required: false)

subdir('src')
if not meson.is_subproject()
  subdir('tests')
endif
