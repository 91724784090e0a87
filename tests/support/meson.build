support = static_library('support', 'build.c', 'host.c',
  include_directories: '..',
  dependencies: [shudder_dep, dependency('threads')])
support_dep = declare_dependency(
  link_with: support,
  include_directories: '..',
  dependencies: [shudder_dep, dependency('threads'), cmocka])
