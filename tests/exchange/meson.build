# The system's modules are for the system's interpreter, which another on the PATH may hide.
foreach name : ['/usr/bin/python3', 'python3']
  exchange_python = import('python').find_installation(name,
    modules: ['numpy', 'jsonschema'], required: false)
  if exchange_python.found()
    break
  endif
endforeach

exchange_tests = {'advice': [], 'export': [], 'gltf': [], 'schema': ['slow'], 'unreal': []}
if libyaml.found()
  exchange_tests += {'cinemachine': []}
endif
if libcsv.found()
  exchange_tests += {'fit': [], 'headers': [], 'import': [], 'logs': [], 'tables': [],
    'tracks': []}
endif
foreach name, suites : exchange_python.found() ? exchange_tests : {}
  test('exchange-' + name, exchange_python,
    args: files('test_' + name + '.py'),
    env: cli_env,
    depends: shudder_command,
    suite: ['exchange'] + suites,
    timeout: 120)
endforeach
