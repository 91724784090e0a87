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
  'defs/curve.c',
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
  'defs/space.c',
  'defs/suggest.c',
)

store_sources = files(
  'schema/cameras.c',
  'schema/table.c',
  'plan/layer.c',
  'plan/mixer.c',
  'plan/plan.c',
  'kernels/choose.c',
  'state/batch.c',
  'state/camera_index.c',
  'state/catalog.c',
  'state/definitions.c',
  'state/entries.c',
  'state/firings.c',
  'state/migrate_1.c',
  'state/plays.c',
  'state/pools.c',
  'state/profiles.c',
  'state/reach.c',
  'state/slots.c',
  'state/snapshot_check.c',
  'state/snapshot_read.c',
  'state/snapshot_write.c',
  'state/tiles.c',
  'state/twins.c',
  'state/volume_index.c',
  'state/watchers.c',
  'state/workers.c',
  'commands/aiming.c',
  'commands/cameras.c',
  'commands/clocks.c',
  'commands/define.c',
  'commands/events.c',
  'commands/grounds.c',
  'commands/holds.c',
  'commands/inputs.c',
  'commands/interest.c',
  'commands/origin.c',
  'commands/playing.c',
  'commands/profiles.c',
  'commands/records.c',
  'commands/replace.c',
  'commands/rigs.c',
  'commands/scales.c',
  'commands/timelines.c',
  'commands/triggers.c',
  'commands/volumes.c',
  'commands/watching.c',
  'world/calls.c',
  'world/compose.c',
  'world/correction.c',
  'world/dispatch.c',
  'world/evaluate.c',
  'world/explain.c',
  'world/loading.c',
  'world/move_limits.c',
  'world/output.c',
  'world/passes.c',
  'world/queries.c',
  'world/readout.c',
  'world/remix.c',
  'world/rumble.c',
  'world/snapshot.c',
  'world/step.c',
  'world/world.c',
)
replay_sources = files(
  'replay/archive.c',
  'replay/buffer.c',
  'replay/camera_log.c',
  'replay/contents.c',
  'replay/entries.c',
  'replay/focus.c',
  'replay/history.c',
  'replay/lookahead.c',
  'replay/parts.c',
  'replay/plain.c',
  'replay/player.c',
  'replay/playing.c',
  'replay/predicted.c',
  'replay/recorder.c',
  'replay/recording.c',
  'replay/restoring.c',
  'replay/ring.c',
  'replay/rollback.c',
  'replay/tolerance.c',
  'replay/version_1.c',
  'replay/viewer.c',
  'replay/world_bytes.c',
)

# The kernels are one source, compiled once for each instruction set with the flags that it needs.
# They use GNU C's vector types, so MSVC builds only the scalar one.
backends = {'scalar': cc.get_supported_arguments('-fno-tree-vectorize', '-fno-slp-vectorize')}
family = host_machine.cpu_family()
if cc.get_id() != 'msvc'
  if family in ['x86', 'x86_64']
    backends += {'sse4': ['-msse4.1'], 'avx2': ['-mavx2']}
    if get_option('avx512')
      backends += {'avx512': ['-mavx512f', '-mavx512dq']}
    endif
  elif family == 'aarch64'
    backends += {'neon': []}
  elif family == 'wasm32'
    # A build for size, as the npm package's is, still wants fast kernels. With less inlining than
    # this, vectors pass through memory; more adds size and no speed.
    fast = ['-O2', '-fno-lto', '-mllvm', '-inlinehint-threshold=700']
    backends += {'wasm': ['-msimd128'] + (get_option('optimization') == 's' ? fast : [])}
  endif
  if get_option('portable_avx512')
    backends += {'avx512': ['-Wno-psabi']}
  endif
endif
if backends.keys() != ['scalar'] and not cc.has_header('simde/x86/avx512/unpackhi.h')
  error('Shudder needs the SIMDe headers: install libsimde-dev, or simde')
endif

core_args = ['-DSHD_BUILD_SHARED']
backend_objects = []
foreach name, flags : backends
  portable = name == 'avx512' and get_option('portable_avx512')
  core_args += '-DSHDI_HAVE_' + (portable ? 'PORTABLE_' : '') + name.to_upper()
  is_default = name in ['avx2', 'neon']
  backend_objects += static_library('backend-' + name,
    ['kernels/all.c'] + (is_default ? ['kernels/one_vector.c'] : []),
    include_directories: internal_include,
    c_args: flags + ['-DSHDI_BACKEND_' + name.to_upper()],
    gnu_symbol_visibility: 'hidden',
    build_by_default: false).extract_all_objects(recursive: false)
endforeach

# Windows loads a library by its plain name: shudder.dll, with no prefix and no version.
library_naming = (host_machine.system() == 'windows'
  ? {'name_prefix': ''} : {'version': meson.project_version()})

core_sources = base_sources + defs_sources + store_sources
shudder = both_libraries('shudder', core_sources + replay_sources,
  objects: backend_objects,
  include_directories: internal_include,
  c_args: core_args,
  dependencies: libm,
  gnu_symbol_visibility: 'hidden',
  kwargs: library_naming,
  build_by_default: install_c,
  install: install_c)
shudder_dep = declare_dependency(
  include_directories: public_include, link_with: shudder.get_static_lib(), dependencies: libm)
