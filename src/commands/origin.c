/* Shifting the world's origin. A position that stands for nothing stays at its default. */
#include "commands/commands.h"

static double shifted(double position, double origin) {
    return flush_tiny_double(MAX(MIN(position - origin, FARTHEST), -FARTHEST));
}

static void shift_row(double *const columns[3], size_t row, const double origin[3]) {
    for (size_t axis = 0; axis < 3; axis++)
        columns[axis][row] = shifted(columns[axis][row], origin[axis]);
}

static void shift_region(struct region *region, const double origin[3]) {
    for (size_t axis = 0; axis < 3; axis++)
        region->position[axis] = shifted(region->position[axis], origin[axis]);
}

static void shift_action(const struct action *action, uint32_t lane, const double origin[3]) {
    if ((action->flags[lane] & AIM_TARGET) == SHD_AIM_AT_POINT)
        shift_row(action->point, lane, origin);
}

static void shift_tile(struct store *store, struct tile *tile, struct scratch scratch,
                       const void *origin) {
    const struct cameras *cameras = &tile->cameras;
    (void)store;
    (void)scratch;
    FOR_LANES (lane, tile->in_use) {
        for (size_t copy = 0; copy < SHOT_COPIES; copy++)
            shift_row(cameras->shots[copy].position, lane, origin);
        if (cameras->character.flags[lane] & SHD_CHARACTER_HAS_POSITION)
            shift_row(cameras->placement.position, lane, origin);
        shift_action(&cameras->action, lane, origin);
        shift_action(&cameras->delayed_action, lane, origin);
        if (cameras->action.flags[lane] & AIM_LOCKED)
            shift_row(cameras->aim.last_point, lane, origin);
    }
    FOR_POOLS (pool, tile) {
        const struct origin *places = &pool->plays->origin;
        for (uint32_t row = 0; places->is_given && row < pool->table.count; row++)
            if (places->is_given[row]) shift_row(places->position, row, origin);
    }
}

shd_status shdi_shift_origin(struct store *store, const struct command *command,
                             struct batch *batch) {
    const double *origin = ((const struct origin_args *)command->args)->origin;
    (void)batch;
    FOR_TILES (tile, store) NEED(&store->error, !tile->lanes || need_part(store, tile, PART_SHOT));
    for_all_tiles(store, shift_tile, origin);
    FOR_TILES (tile, store) note_moves(store, tile);
    FOR_EACH (const struct definition, shake, store->shakes)
        shift_region(&shake->plan->last_place, origin);
    FOR_EACH (struct volume, volume, store->volumes)
        if (volume->generation % 2) shift_region(&volume->region, origin);
    store->volume_index.is_stale = true;
    return SHD_OK;
}
