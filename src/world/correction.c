#include "world/correction.h"

#include "state/snapshot.h"
#include "world/evaluate.h"

/* The context points at the share of the fade that is left at the end of the last step. */
static void carry_differences(struct store *store, struct tile *tile, struct scratch scratch,
                              const void *context) {
    const struct carry *carry = &tile->cameras.carry;
    (void)store;
    (void)scratch;
    if (!has_part(&tile->cameras, PART_CARRY)) return;
    FOR_LANES (lane, tile->in_use) {
        float differences[AXES];
        bool differs = false;
        for (size_t axis = 0; axis < AXES; axis++) {
            differences[axis] =
                flush_tiny(v_clamp(carry->axes[axis][lane] - tile->cameras.pose.axes[axis][lane],
                                   -HUGE_NUMBER, HUGE_NUMBER));
            /* A rollback in every frame starts the fade again each time, so it needs an end. */
            differs |= fabsf(differences[axis]) >= ARRIVED;
        }
        differs &= holds_pose(tile, lane);
        for (size_t axis = 0; axis < AXES; axis++)
            carry->axes[axis][lane] = differs ? differences[axis] : 0;
        carry->left_before[lane] = differs ? 1 : 0;
        carry->left[lane] = differs ? *(const float *)context : 0;
        if (!differs) carry->comfort[lane] = 0;
    }
    tile->resting = false;
}

void shdi_release_poses(struct store *store) {
    const struct tick *tick = &store->setting.tick;
    shd_time until = store->held_until;
    shd_time end = tick->end[REAL_CLOCK];
    if (!until || is_worth_waiting(until, end)) return;
    struct evaluation evaluation = {shdi_moment_of_step(store), FOR_RELEASE, NULL};
    float left = 1;
    if (until > tick->start[REAL_CLOCK] && until < end) {
        evaluation.moment = shdi_moment_at(tick, until, 0);
        left = flush_tiny(MAX(1 - (float)shd_time_to_seconds(end - until) / CARRY_SECONDS, 0));
    }
    for_all_tiles(store, shdi_evaluate_tile, &evaluation);
    for_all_tiles(store, shdi_finish_poses, &evaluation);
    for_all_tiles(store, carry_differences, &left);
    store->held_until = 0;
    shdi_evaluate_restored(store);
}
