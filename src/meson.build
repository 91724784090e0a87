# Folders depend only on those listed before them.
base_sources = files(
  'base/bytes.c',
  'base/clock.c',
  'base/error.c',
  'base/hash.c',
  'base/memory.c',
  'base/version.c',
)
defs_sources = files(
  'defs/binary.c',
  'defs/camera_types.c',
  'defs/check.c',
  'defs/commands.c',
  'defs/fields.c',
  'defs/init.c',
  'defs/library/body.c',
  'defs/library/handheld.c',
  'defs/library/impact.c',
  'defs/library/library.c',
  'defs/library/screen.c',
  'defs/library/sketch.c',
  'defs/library/state.c',
  'defs/library/weapon.c',
  'defs/library/world.c',
  'defs/mixer_types.c',
  'defs/shake_types.c',
  'defs/signals.c',
  'defs/source_types.c',
)

shudder = both_libraries('shudder', base_sources + defs_sources,
  include_directories: internal_include,
  c_args: '-DSHD_BUILD_SHARED',
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  version: meson.project_version(),
  install: true)
shudder_dep = declare_dependency(
  include_directories: public_include, link_with: shudder.get_static_lib(), dependencies: libm)
