pictures_env = {
  'SHUDDER': shudder_command.full_path(),
  'PYTHONPATH': meson.current_source_dir() / '..' / 'cli',
  'PYTHONDONTWRITEBYTECODE': '1',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.txt',
}
pictures_tests = {'plot': ['pictures'], 'preview': ['pictures'], 'guide': ['pictures', 'slow']}
if build_view
  pictures_tests += {'view': ['pictures', 'slow']}
endif
foreach name, suites : pictures_tests
  test('pictures-' + name, cli_python,
    args: files('test_' + name + '.py'),
    env: pictures_env,
    depends: shudder_command,
    suite: suites,
    timeout: 300)
endforeach
