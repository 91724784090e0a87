files_test_args = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
files_test_common = static_library('common', 'common.c',
  include_directories: internal_include,
  c_args: files_test_args,
  dependencies: support_dep)

# A locale with a decimal comma, where the system can make one.
files_test_needs = []
files_test_env = {}
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  files_test_needs += custom_target(output: 'de_DE',
    command: [localedef, '-i', 'de_DE', '-f', 'ISO-8859-1', '@OUTPUT@'])
  files_test_env += {'LOCPATH': meson.current_build_dir()}
endif

foreach name : ['every_key', 'playing', 'reading', 'same_bits']
  test('files-' + name,
    executable(name, name + '.c',
      include_directories: internal_include,
      c_args: files_test_args,
      link_with: files_test_common,
      dependencies: [shudder_files_dep, support_dep]),
    depends: files_test_needs,
    env: files_test_env,
    suite: 'files',
    timeout: 120)
endforeach
