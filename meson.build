project('shudder', 'c',
  version: '1.1.0',
  license: 'MIT',
  meson_version: '>=1.0.0',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')

# Fusing a multiply and an add would change the bits on the processors that can do it.
add_project_arguments(
  cc.get_supported_arguments('-ffp-contract=off', '-fno-math-errno', '/fp:precise', '-Wshadow')
  + (cc.get_id() == 'clang-cl' ? ['/clang:-ffp-contract=off'] : []),
  language: 'c')

public_include = include_directories('include')
internal_include = include_directories('include', 'src')
libm = cc.find_library('m', required: false)

# A project that takes Shudder as a subproject gets the core alone, unless it asks for more.
embedded = meson.is_subproject()
command_option = get_option('command').disable_auto_if(embedded)
files_option = get_option('files').disable_auto_if(embedded and not command_option.enabled())
tests_option = get_option('tests').disable_auto_if(embedded)
benchmarks_option = get_option('benchmarks').disable_auto_if(embedded)

# A subproject is linked into its host, and a wheel holds the Python package alone.
build_wheel = get_option('wheel')
install_c = not embedded and not build_wheel

jansson = dependency('jansson', version: '>=2.13', required: files_option)
cmocka = dependency('cmocka', required: tests_option)
build_files = jansson.found()
build_command = command_option.require(
  build_files, error_message: 'the command needs the files feature, and so Jansson').allowed()

subdir('src')
if build_files
  subdir('src/json')
  subdir('src/takes')
  subdir('src/scene')
endif
if build_command
  subdir('tools/shudder')
endif
subdir('tools/package')
if build_files and not embedded
  subdir(host_machine.system() == 'wasi' ? 'tools/web/wasm' : 'tools/python')
endif
if tests_option.allowed()
  subdir('tests/platforms')
endif
if cmocka.found()
  subdir('tests')
endif
if benchmarks_option.allowed()
  subdir('bench')
endif

summary({'files': build_files, 'command': build_command, 'tests': cmocka.found()}, bool_yn: true)
