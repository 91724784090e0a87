files_test_args = '-DSOURCE_ROOT="@0@"'.format(meson.project_source_root())
files_test_common = static_library('common', 'common.c',
  include_directories: internal_include,
  c_args: files_test_args,
  dependencies: support_dep)

foreach name : ['every_key', 'playing', 'reading', 'same_bits']
  test('files-' + name,
    executable(name, name + '.c',
      include_directories: internal_include,
      c_args: files_test_args,
      link_with: files_test_common,
      dependencies: [shudder_files_dep, support_dep]),
    suite: 'files',
    timeout: 120)
endforeach
