# Both libraries in one, which ctypes loads by its path.
python_package = [shared_module('shudder-python',
  objects: [
    shudder.get_static_lib().extract_all_objects(recursive: true),
    shudder_files_static.extract_all_objects(recursive: false),
  ],
  dependencies: [jansson, libcsv, libm],
  name_prefix: 'lib',
  name_suffix: host_machine.system() == 'windows' ? 'dll' : 'so',
  install: build_wheel,
  install_dir: build_wheel ? python.get_install_dir() / 'shudder' : '')]

package_files = files('__init__.py', '_convert.py', '_files.py', '_library.py', '_native.py',
  'arrays.py', 'defs.py', 'py.typed', 'reader.py', 'recorder.py', 'scene.py', 'world.py')
foreach source : package_files
  python_package += fs.copyfile(source)
endforeach
if build_wheel
  python.install_sources(package_files, subdir: 'shudder')
endif
subdir('farm')
