# The shakes of other engines, for `shudder import`.
libyaml = dependency('yaml-0.1', required: false)
engine_sources = files('cinemachine.c', 'file_kind.c', 'oscillators.c', 'unreal.c', 'unreal_class.c',
  libyaml.found() ? 'yaml_tree.c' : 'no_yaml_tree.c')

command_sources += engine_sources
command_deps += libyaml
