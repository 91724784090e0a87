examples = []
foreach name : ['first_shake', 'screen_2d', 'split_screen', 'rollback', 'kill_cam', 'record_match',
  'job_system', 'shooter']
  examples += executable(name, '../../docs/examples' / name + '.c',
    dependencies: [shudder_dep, dependency('threads')])
endforeach

# Debian's modules are for Debian's interpreter, which another on the PATH may hide.
packaging_python = find_program('/usr/bin/python3', 'python3', required: false)
if meson.is_cross_build() or embedded or not packaging_python.found()
  subdir_done()
endif
packaging_env = {'BUILD': meson.project_build_root(), 'PYTHONDONTWRITEBYTECODE': '1'}

test('examples', packaging_python, args: files('test_examples.py'), env: packaging_env,
  depends: examples, suite: ['packaging', 'threads'])

# What each test needs from this build. One that lacks a program or a module is skipped.
slow_tests = {'bundle': [], 'subproject': [], 'abi_check': []}
if build_command
  slow_tests += {
    'install': [],
    'wheel': [],
    'manual': [shudder.get_shared_lib(), shudder_files_shared, shudder_command],
    'csharp': [shudder.get_shared_lib(), shudder_files_shared],
    'python': [python_package, shudder_command],
    'farm': [python_package, shudder_command],
  }
endif
if build_command and build_pictures
  slow_tests += {'blender': examples + [shudder_command]}
endif
foreach name, needs : slow_tests
  test(name, packaging_python, args: files('test_' + name + '.py'), env: packaging_env,
    depends: needs, suite: ['packaging', 'slow'], timeout: 900,
    priority: name in ['bundle', 'install', 'wheel'] ? 1 : 0)
endforeach
