/* Creating and destroying a world, and what concerns it as a whole. */
#include "world/world.h"

#include "state/camera_index.h"
#include "state/slots.h"

static const struct backend *backend_named(const char *name) {
    const struct backend *backend;
    for (uint32_t index = 0; (backend = shdi_backend_at(index)) != NULL; index++)
        if (!name || !strcmp(name, backend->name)) break;
    return backend;
}

static shd_status furnish(shd_world *world) {
    struct store *store = &world->store;
    struct default_mixer mixer;
    for (size_t e = 0; e < COUNT_OF(shdi_built_in_events); e++)
        store->built_in_events[e] = shd_name_id(shdi_built_in_events[e]);
    store->setting.space = &shdi_spaces[store->space];
    shdi_camera_schema(&store->schema, store->setting.space);
    shdi_default_mixer(store->space, &mixer);
    TRY(shd_set_thresholds(world, NULL));
    return shd_set_mixer(world, &mixer.def);
}

shd_status shd_world_create(const shd_world_def *given, shd_world **created) {
    struct error error;
    shd_world_def def;
    if (!created) return SHD_INVALID;
    *created = NULL;
    TRY(shdi_def_check(&shdi_world_type, given, &error));
    shdi_def_load(&shdi_world_type, given, &def);
    const struct backend *backend = backend_named(def.backend);
    if (!backend || shdi_backend_fault(backend)) return SHD_UNSUPPORTED;

    struct allocator allocator =
        def.allocate ? (struct allocator){def.allocate, def.release, .user = def.allocator_user}
                     : shdi_default_allocator();
    shd_world *world = shdi_allocate(&allocator, sizeof *world);
    if (!world) return SHD_OUT_OF_MEMORY;
    struct store *store = &world->store;
    store->allocator = allocator;
    store->backend = backend;
    store->workers = (struct workers){def.parallel_for, def.parallel_for_user,
                                      .count = def.parallel_for ? def.workers : 1};
    store->space = def.space;
    store->fov_axis = def.fov_axis;
    store->aspect = def.aspect;
    store->seed = def.seed;
    store->time_scale = 1;
    store->hold_peaks = def.hold_peaks;
    shd_status status = furnish(world);
    if (status == SHD_OK) {
        *created = world;
    } else {
        shd_world_destroy(world);
    }
    return status;
}

void shd_world_destroy(shd_world *world) {
    if (!world) return;
    if (world->observer.destroyed) world->observer.destroyed(world->observer.user);
    struct store *store = &world->store;
    struct allocator *allocator = &store->allocator;
    FOR_TILES (tile, store) shdi_tile_release(store, tile);
    FOR_EACH (struct definition, shake, store->shakes) shdi_arena_release(&shake->plan->arena);
    FOR_EACH (struct definition, rig, store->rigs) shdi_arena_release(&rig->named->arena);
    FOR_EACH (struct definition, timeline, store->timelines)
        shdi_arena_release(&timeline->named->arena);
    FOR_EACH (struct definition, profile, store->profiles)
        shdi_arena_release(&profile->named->arena);
    FOR_POINTERS (struct plan, plan, store->retired) shdi_arena_release(&plan->arena);
    if (store->mixer) shdi_arena_release(&store->mixer->arena);
    LIST_RELEASE(allocator, store->tiles);
    LIST_RELEASE(allocator, store->shakes);
    LIST_RELEASE(allocator, store->rigs);
    LIST_RELEASE(allocator, store->timelines);
    LIST_RELEASE(allocator, store->profiles);
    LIST_RELEASE(allocator, store->retired);
    LIST_RELEASE(allocator, store->volumes);
    LIST_RELEASE(allocator, store->reached);
    LIST_RELEASE(allocator, store->shares);
    LIST_RELEASE(allocator, store->batch_tiles);
    LIST_RELEASE(allocator, store->sampled_tiles);
    LIST_RELEASE(allocator, store->camera_index.hashes);
    LIST_RELEASE(allocator, store->camera_index.links);
    LIST_RELEASE(allocator, store->volume_index.starts);
    LIST_RELEASE(allocator, store->volume_index.slots);
    LIST_RELEASE(allocator, store->volume_index.bounds);
    LIST_RELEASE(allocator, world->play_records);
    shdi_release(allocator, store->workers.scratches,
                 store->workers.scratch_size * store->workers.count);
    struct allocator last = *allocator;
    shdi_release(&last, world, sizeof *world);
}

static bool reserve_plays(struct store *store, struct tile *tile, const struct plan *plan,
                          size_t rows) {
    struct start start = shdi_start_of(plan, plan->once, 0);
    struct pool *pool = shdi_pool_open(store, tile, plan, (struct pool_key){false, 0},
                                       shdi_start_parts(&start) | STOP_PARTS);
    if (!pool) return false;
    size_t firings = 0;
    FOR_LAYERS (layer, plan) firings += has_firings(layer) ? (rows + 1) * SHD_MAX_FIRINGS : 0;
    pool->pinned = true;
    return shdi_pool_grow(store, tile, pool, rows, 0) &&
           (!firings || LIST_RESERVE(&store->allocator, pool->firings, firings + 1));
}

shd_status shd_world_reserve(shd_world *world, size_t cameras, shd_shake shake, uint32_t copies) {
    if (!world) return SHD_INVALID;
    struct store *store = &world->store;
    if (cameras > SHD_MAX_CAMERAS)
        return FAIL(&store->error, SHD_LIMIT, "cameras: the limit is %d in a world",
                    SHD_MAX_CAMERAS);
    if (copies > SHD_MAX_PLAYS)
        return FAIL(&store->error, SHD_LIMIT, "copies: the limit is %d plays on a camera",
                    SHD_MAX_PLAYS);
    const struct plan *plan = shake.id ? shdi_plan_of(store, shake) : NULL;
    if (shake.id && !plan) return SHD_STALE;
    NEED(&store->error, shdi_camera_index_reserve(store, (cameras + TILE - 1) / TILE));
    for (uint32_t t = 0; (size_t)t * TILE < cameras; t++) {
        uint32_t lanes = (uint32_t)MIN(cameras - (size_t)t * TILE, TILE);
        NEED(&store->error, shdi_tile_reserve(store, t, lanes));
        NEED(&store->error,
             !plan || reserve_plays(store, store->tiles.items[t], plan, (size_t)lanes * copies));
    }
    return SHD_OK;
}

const char *shd_world_error(const shd_world *world) {
    if (world) return world->store.error.text;
    for (uint32_t index = 0; shdi_backend_at(index); index++) {
        const char *fault = shdi_backend_fault(shdi_backend_at(index));
        if (fault) return fault;
    }
    return "world: is NULL";
}
const char *shd_world_warning(const shd_world *world) {
    return world ? world->store.warning.text : "";
}

shd_status shdi_hand_out(shd_world *world, const char *name, void *out, const void *whole,
                         size_t size) {
    if (shdi_def_hand_out(out, whole, size)) return SHD_OK;
    return FAIL(&world->store.error, SHD_INVALID,
                "%s: is NULL, or was not filled by its shd_..._init", name);
}

shd_status shd_world_get_info(shd_world *world, shd_world_info *info) {
    if (!world) return SHD_INVALID;
    const struct store *store = &world->store;
    const struct tick *tick = &store->setting.tick;
    shd_world_info whole = {
        .space = store->space,
        .seed = store->seed,
        .time = tick->end[REAL_CLOCK],
        .last_step = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK],
        .world_time = tick->end[WORLD_CLOCK],
        .time_scale = store->time_scale,
        .bytes = store->allocator.bytes,
        .backend = store->backend->name,
        .camera_count = store->camera_count,
        .shake_count = store->shakes.count,
        .fov_axis = store->fov_axis,
        .aspect = store->aspect,
    };
    FOR_TILES (tile, store) {
        whole.plays_refused += tile->plays_refused;
        FOR_POOLS (pool, tile) whole.play_count += pool->play_count;
    }
    return shdi_hand_out(world, "info", info, &whole, sizeof whole);
}
