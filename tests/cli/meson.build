cli_python = find_program('python3', required: false)
cli_env = {
  'SHUDDER': shudder_command.full_path(),
  'PYTHONPATH': meson.current_source_dir(),
  'PYTHONDONTWRITEBYTECODE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
}
cli_tests = {'command': [], 'outputs': [], 'recordings': [], 'threads': ['threads'],
  'split_screen': [], 'warnings': []}
foreach name, suites : cli_python.found() ? cli_tests : {}
  test('cli-' + name, cli_python,
    args: files('test_' + name + '.py'),
    env: cli_env,
    depends: shudder_command,
    suite: ['cli'] + suites,
    timeout: 120)
endforeach

# In the suite slow, which sanitized builds leave out: they cannot run under qemu-user.
qemu_x86 = find_program('qemu-x86_64', required: false)
if cli_python.found() and qemu_x86.found() and family == 'x86_64'
  test('cli-processors', cli_python,
    args: [files('test_processors.py'), qemu_x86.full_path()],
    env: cli_env,
    depends: shudder_command,
    suite: ['cli', 'slow'])
endif
