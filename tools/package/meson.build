# How other projects find Shudder: as a subproject, or installed.
meson.override_dependency('shudder', shudder_dep)
if build_files
  meson.override_dependency('shudder-files', shudder_files_dep)
endif
if not install_c
  subdir_done()
endif

fs = import('fs')
install_subdir('../../include/shudder', install_dir: get_option('includedir'),
  exclude_files: build_files ? [] : ['files.h', 'scene.h'], install_tag: 'devel')
install_data('../../LICENSE', install_dir: get_option('datadir') / 'doc/shudder', install_tag: 'doc')

pkgconfig = import('pkgconfig')
pkgconfig.generate(shudder, name: 'shudder',
  description: 'Shakes crowds of cameras, with the same bits on every machine')
if build_files
  pkgconfig.generate(name: 'shudder-files',
    description: 'Shakes, scenes and recordings for Shudder, from files',
    libraries: ['-L${libdir}', '-lshudder-files'],
    requires: 'shudder = ' + meson.project_version(),
    libraries_private: libcsv.found() ? ['-lcsv'] : [],
    requires_private: 'jansson')
  install_data('../../docs/shudder.schema.json', install_tag: 'doc')
endif

# The CMake package finds the headers from where it lies itself, so an installation can be moved.
libdir = get_option('libdir')
includedir = get_option('prefix') / get_option('includedir')
if not fs.is_absolute(libdir) and not fs.is_absolute(get_option('includedir'))
  includedir = '${_shudder_libdir}'
  foreach folder : libdir.split('/')
    includedir = includedir / '..'
  endforeach
  includedir = includedir / get_option('includedir')
endif
foreach name : ['shudder-config.cmake', 'shudder-config-version.cmake']
  configure_file(input: name + '.in', output: name, format: 'cmake@',
    configuration: {
      'VERSION': meson.project_version(),
      'MAJOR': meson.project_version().split('.')[0],
      'POINTER_SIZE': cc.sizeof('void *'),
      'INCLUDEDIR': includedir,
      'STATIC_CORE': fs.name(shudder.get_static_lib().full_path()),
      'LIBM': libm.found() ? 'm' : '',
      'HAS_FILES': build_files ? 'TRUE' : 'FALSE',
    },
    install_dir: libdir / 'cmake/shudder', install_tag: 'devel')
endforeach

# The manual page comes from running the command.
if build_command and not meson.is_cross_build() and get_option('b_sanitize') == 'none'
  custom_target(output: 'shudder.1', command: [find_program('manual.py'), shudder_command],
    capture: true, install: true, install_dir: get_option('mandir') / 'man1', install_tag: 'man')
endif
