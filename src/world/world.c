/* Creating and destroying a world, and its scratch. */
#include "world/world.h"

bool shdi_scratch_reserve(shd_world *world, uint32_t groups, uint32_t clocks) {
    if (groups <= world->scratch_groups && clocks <= world->scratch_clocks) return true;
    groups = MAX(groups, world->scratch_groups), clocks = MAX(clocks, world->scratch_clocks);
    size_t head = (sizeof(struct scratch) + 63) / 64 * 64;
    size_t size = head + (clocks * groups * AXES + 2 * groups + 1) * sizeof(scratch_row);
    unsigned char *scratches = shdi_allocate(&world->store.allocator, size * world->workers);
    if (!scratches) return false;
    shdi_release(&world->store.allocator, world->scratches, world->scratch_size * world->workers);
    world->scratches = scratches, world->scratch_size = size;
    world->scratch_groups = groups, world->scratch_clocks = clocks;
    for (uint32_t worker = 0; worker < world->workers; worker++) {
        struct scratch *scratch = scratch_of(world, worker);
        scratch_row *rows = (scratch_row *)((unsigned char *)scratch + head);
        for (uint32_t bus = 0; bus < clocks * groups; bus++)
            scratch->buses[bus / groups][bus % groups].rows = rows + bus * AXES;
        scratch->ducked = rows + clocks * groups * AXES,
        scratch->by_group = scratch->ducked + groups;
        for (size_t i = 0; i < ROW; i++) scratch->ones[i] = 1;
        for (size_t b = 0; b < COUNT_OF(scratch->ahead.blocks); b++)
            scratch->ahead.blocks[b] = (uintptr_t)scratch->ones;
    }
    world->store.scratch = scratch_of(world, 0);
    return true;
}

static const struct backend *backend_named(const char *name) {
    const struct backend *backend;
    for (uint32_t index = 0; (backend = shdi_backend_at(index)) != NULL; index++)
        if (!name || !strcmp(name, backend->name)) break;
    return backend;
}

static shd_status furnish(shd_world *world) {
    static const char *const events[] = {"footstep", "land", "jump", "crouch",
                                         "stand",    "jolt", "jolt", "whip_pan"};
    struct store *store = &world->store;
    struct default_mixer mixer;
    for (size_t e = 0; e < COUNT_OF(events); e++)
        store->built_in_events[e] = shd_name_id(events[e]);
    store->setting.space = &shdi_spaces[world->space];
    shdi_camera_schema(&store->schema, store->setting.space);
    shdi_default_mixer(world->space, &mixer);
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
    if (!backend) return SHD_UNSUPPORTED;

    struct allocator allocator =
        def.allocate ? (struct allocator){def.allocate, def.release, def.allocator_user, 0}
                     : shdi_default_allocator();
    shd_world *world = shdi_allocate(&allocator, sizeof *world);
    if (!world) return SHD_OUT_OF_MEMORY;
    world->store.allocator = allocator, world->store.backend = backend,
    world->store.seed = def.seed;
    world->space = def.space, world->time_scale = 1, world->hold_peaks = def.hold_peaks;
    world->store.parallel_for = def.parallel_for,
    world->store.parallel_for_user = def.parallel_for_user;
    world->workers = def.parallel_for ? def.workers : 1;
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
    FOR_EACH (struct tile *, tile, store->tiles) shdi_tile_release(store, *tile);
    FOR_EACH (struct entry, entry, store->shakes) shdi_arena_release(&entry->plan->arena);
    FOR_EACH (struct entry, entry, store->rigs) shdi_arena_release(&entry->named->arena);
    FOR_EACH (struct entry, entry, store->timelines) shdi_arena_release(&entry->named->arena);
    FOR_EACH (struct plan *, plan, store->retired) shdi_arena_release(&(*plan)->arena);
    if (store->mixer) shdi_arena_release(&store->mixer->arena);
    LIST_RELEASE(allocator, store->tiles);
    LIST_RELEASE(allocator, store->shakes);
    LIST_RELEASE(allocator, store->rigs);
    LIST_RELEASE(allocator, store->timelines);
    LIST_RELEASE(allocator, store->retired);
    LIST_RELEASE(allocator, store->volumes);
    LIST_RELEASE(allocator, store->reached);
    LIST_RELEASE(allocator, world->sampled);
    shdi_release(allocator, world->scratches, world->scratch_size * world->workers);
    struct allocator last = *allocator;
    shdi_release(&last, world, sizeof *world);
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
    for (uint32_t t = 0; (size_t)t * TILE < cameras; t++) {
        uint32_t lanes = (uint32_t)MIN(cameras - (size_t)t * TILE, TILE);
        NEED(store, shdi_tile_reserve(store, t, lanes));
        if (!plan) continue;
        struct start start = shdi_start_of(store, plan, plan->once, 0);
        struct pool *pool = shdi_pool_reserve(store, store->tiles.items[t], plan, false, 0,
                                              shdi_start_parts(&start) | STOP_PARTS);
        NEED(store,
             pool && shdi_table_reserve(&pool->plays, &store->allocator, (size_t)lanes * copies));
    }
    return SHD_OK;
}

const char *shd_world_error(const shd_world *world) {
    return world ? world->store.error.text : "world: is NULL";
}
const char *shd_world_warning(const shd_world *world) { return world ? world->warning.text : ""; }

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
        .space = world->space,
        .seed = store->seed,
        .time = tick->end[REAL_CLOCK],
        .last_step = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK],
        .world_time = tick->end[WORLD_CLOCK],
        .time_scale = world->time_scale,
        .bytes = store->allocator.bytes,
        .backend = store->backend->name,
        .camera_count = store->camera_count,
        .shake_count = store->shakes.count,
    };
    FOR_EACH (struct tile *, tile, store->tiles)
        FOR_EACH (const struct pool, pool, (*tile)->pools) whole.play_count += pool->plays.count;
    return shdi_hand_out(world, "info", info, &whole, sizeof whole);
}
