/* A limit is kept as its tightness, HALF_TIGHT / (room + HALF_TIGHT). As that eases toward 0 the
 * room grows ever faster, so lifting a limit is as smooth as widening it. */
#include "world/move_limits.h"

#include "commands/commands.h"
#include "kernels/easing.h"
#include "kernels/squeeze.h"

#define HALF_TIGHT 10.f /* In cm. */
#define WIDENING_RATE 12.f

static float tightness_of(float room, const struct space *space) {
    return room >= (float)LARGEST ? 0 : flush_tiny(HALF_TIGHT / (room * space->cm + HALF_TIGHT));
}

shd_status shdi_set_move_limits(struct store *store, const struct command *command,
                                struct batch *batch) {
    shd_move_limit_def def;
    TRY(shdi_check_records(store, command));
    TRY(shdi_batch_need(store, batch, PART_MOVE_LIMITS));
    for (size_t i = 0; i < command->count; i++) {
        load_record(command, i, &def);
        uint32_t slot = command->cameras[i].slot;
        const float rooms[MOVE_LIMITS] = {def.radius, def.forward, def.back, def.right,
                                          def.left,   def.up,      def.down};
        for (size_t l = 0; l < MOVE_LIMITS; l++)
            tile_of(store, slot)->cameras.move_limits[l].target[slot % TILE] =
                tightness_of(rooms[l], store->setting.space);
    }
    return SHD_OK;
}

void shdi_ease_move_limits(const struct tile *tile, const struct tick *tick) {
    struct easing easing = easing_over(tick, REAL_CLOCK, 0, WIDENING_RATE);
    for (const struct eased *limit = tile->cameras.move_limits;
         limit < tile->cameras.move_limits + MOVE_LIMITS; limit++)
        for (uint32_t lane = 0; lane < tile->lanes; lane++)
            ease_ends(easing, limit->before, limit->after, lane, limit->after[lane],
                      limit->target[lane]);
}

static float tightness_at(const struct eased *limit, uint32_t lane, const struct moment *moment) {
    return moment ? eased_at(limit->before, limit->after, NULL, lane, moment->fraction)
                  : MAX(limit->after[lane], limit->target[lane]);
}

/* What a limit leaves of a distance. */
static float squeezed(float distance, float tightness) {
    if (tightness < TINY) return distance;
    float room = MAX(HALF_TIGHT / tightness - HALF_TIGHT, 0);
    return flush_tiny(squeeze_axis(distance, room / 2, room));
}

struct pose shdi_limit_moves(const struct tile *tile, const struct pose *poses,
                             const struct moment *moment, struct scratch *scratch) {
    const struct eased *limits = tile->cameras.move_limits;
    struct pose limited = *poses;
    for (size_t axis = FORWARD; axis <= UP; axis++)
        limited.axes[axis] = memcpy(take_rows(scratch, 1, tile->lanes), poses->axes[axis],
                                    padded(tile->lanes) * sizeof(float));
    FOR_LANES (lane, tile->marked) {
        for (size_t axis = FORWARD; axis <= UP; axis++) {
            float *cell = &limited.axes[axis][lane];
            *cell =
                squeezed(*cell, tightness_at(&limits[1 + 2 * axis + (*cell < 0)], lane, moment));
        }
        vec3 move = vec3_at(limited.axes, lane);
        float length = vec3_length(move);
        float allowed = squeezed(length, tightness_at(&limits[0], lane, moment));
        if (allowed < length)
            vec3_put(limited.axes, lane, vec3_flush_tiny(vec3_scale(move, allowed / length)));
    }
    return limited;
}

bool shdi_has_no_room(const struct cameras *cameras, uint32_t lane) {
    bool is_boxed_in = true;
    for (size_t l = 1; l < MOVE_LIMITS; l++)
        is_boxed_in &= tightness_at(&cameras->move_limits[l], lane, NULL) >= 1;
    return is_boxed_in || tightness_at(&cameras->move_limits[0], lane, NULL) >= 1;
}
