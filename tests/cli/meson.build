cli_python = find_program('python3', required: false)
if cli_python.found()
  foreach name, suites : {'command': ['cli'], 'recordings': ['cli'], 'threads': ['cli', 'threads']}
    test('cli-' + name, cli_python,
      args: files('test_' + name + '.py'),
      env: {'SHUDDER': shudder_command.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'},
      depends: shudder_command,
      suite: suites,
      timeout: 120)
  endforeach
endif
