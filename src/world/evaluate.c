/* From a tile's plays to poses, at one moment: the same path for a step and for a sample. */
#include "kernels/comfort.h"
#include "sources/watching.h"
#include "world/world.h"

bool shdi_sum_tile(const shd_world *world, const struct tile *tile, const struct lanes *cameras) {
    const struct store *store = &world->store;
    bool plays_any = false;
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        cameras->scratch->buses[WORLD_CLOCK][g].axes = cameras->scratch->buses[REAL_CLOCK][g].axes =
            0;
    FOR_EACH (const struct pool, pool, tile->pools) {
        if (pool->parked) continue;
        FOR_POOL_LANES (plays, cameras, pool) store->backend->evaluate(&plays), plays_any = true;
    }
    if (plays_any) store->backend->scale(cameras);
    return plays_any;
}

/* Mixes this tile's sums again for up to TILE of its watchers, each under its own comfort. Returns
 * the first of those that are left. */
static struct gaze *mix_for_audience(const struct store *store, struct gaze *first,
                                     struct lanes lanes) {
    struct scratch *scratch = lanes.scratch;
    struct comfort_rows comfort = {0};
    uint32_t groups = store->mixer->group_count;
    struct gaze *gaze = first;
    for (lanes.count = 0; gaze && lanes.count < TILE; gaze = gaze->next, lanes.count++) {
        struct lanes watcher = {lanes.setting,        lanes.moment, scratch,
                                &gaze->tile->cameras, &gaze->lane,  .count = 1};
        bool has_comfort = table_has(watcher.cameras, COMFORT);
        scratch->index[lanes.count] = lane_of(gaze->source);
        for (uint32_t g = 0; g < groups; g++) {
            scratch->by_group[g][lanes.count] = has_comfort ? comfort_of_group(&watcher, g, 0) : 1;
            if (has_comfort) comfort.groups[g] = scratch->by_group[g];
        }
        scratch->by_group[groups][lanes.count] = levelling(&watcher, 0);
    }
    for (uint32_t padding = lanes.count; padding % PADDING; padding++) {
        scratch->index[padding] = 0;
        for (uint32_t g = 0; g <= groups; g++) scratch->by_group[g][padding] = 0;
    }
    comfort.level = scratch->by_group[groups], lanes.camera = scratch->index;
    store->backend->mix(&lanes, &comfort, scratch->watched[0], ROW);
    for (uint32_t i = 0; first != gaze; first = first->next, i++)
        for (size_t axis = 0; axis < AXES; axis++) first->pose[axis] = scratch->watched[axis][i];
    return gaze;
}

void shdi_evaluate_tile(shd_world *world, struct tile *tile, struct scratch *scratch,
                        const void *context) {
    const struct evaluation *evaluation = context;
    const struct store *store = &world->store;
    const struct backend *backend = store->backend;
    struct lanes cameras = camera_lanes(store, tile, &evaluation->moment, scratch);
    struct comfort_rows comfort;
    bool sounding = shdi_sum_tile(world, tile, &cameras);
    if (evaluation->stepping && tile->resting && !sounding && !tile->audience) return;

    backend->squeeze(&cameras);
    if (evaluation->stepping) tile->resting = !backend->duck(&cameras) && !sounding;
    backend->comfort(&cameras, &comfort);
    backend->mix(&cameras, &comfort, floats(&tile->cameras, evaluation->pose_part, 0),
                 tile->cameras.capacity);
    for (struct gaze *gaze = tile->audience; gaze;) gaze = mix_for_audience(store, gaze, cameras);
}

static void show_gazes(shd_world *world, struct tile *tile, struct scratch *scratch,
                       const void *context) {
    const struct evaluation *evaluation = context;
    const float *limit = world->store.mixer->ceiling.limit;
    (void)scratch;
    if (!tile->gazes.count) return;
    tile->resting = false;
    for (size_t axis = 0; axis < AXES; axis++) {
        float *pose = floats(&tile->cameras, evaluation->pose_part, axis);
        FOR_EACH (const struct gaze, gaze, tile->gazes) pose[gaze->lane] = 0;
    }
    FOR_EACH (const struct gaze, gaze, tile->gazes) {
        float weight = is_disabled(tile, gaze->lane)
                           ? 0
                           : flush_tiny(shdi_gaze_weight(gaze, evaluation->moment.fraction));
        for (size_t axis = 0; axis < AXES; axis++) {
            float *cell = &floats(&tile->cameras, evaluation->pose_part, axis)[gaze->lane];
            float sum =
                *cell + weight * gaze->pose[axis]; /* the weights add up to 1 but for rounding */
            *cell =
                flush_tiny(axis < PITCH ? sum : v_clamp(sum, -limit[axis / 3], limit[axis / 3]));
        }
    }
}

void shdi_show_watchers(shd_world *world, struct tile *const *tiles, uint32_t count,
                        const struct evaluation *evaluation) {
    if (world->store.watched) shdi_for_tiles(world, tiles, count, show_gazes, evaluation);
}

void shdi_refresh_poses(shd_world *world) {
    struct store *store = &world->store;
    if (!world->poses_stale) return;
    struct evaluation evaluation = {shdi_moment_of_step(world), POSE, false};
    shdi_link_audiences(store);
    shdi_for_tiles(world, store->tiles.items, store->tile_count, shdi_evaluate_tile, &evaluation);
    shdi_show_watchers(world, store->tiles.items, store->tile_count, &evaluation);
    world->poses_stale = false;
}
