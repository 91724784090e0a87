/* Replacing the mixer or a profile. The last step is mixed both ways, and each camera carries the
 * difference. */
#include "commands/commands.h"
#include "commands/define.h"
#include "kernels/carry.h"
#include "state/profiles.h"
#include "world/evaluate.h"

/* The context points at 1 before the change, and at -1 after it. */
static void carry_poses(struct store *store, struct tile *tile, struct scratch scratch,
                        const void *context) {
    const struct cameras *cameras = &tile->cameras;
    const struct carry *carry = &cameras->carry;
    float sign = *(const float *)context;
    (void)store;
    (void)scratch;
    if (tile->left_out) return;
    FOR_LANES (lane, tile->in_use) {
        float kept =
            sign > 0 ? v_keep(is_carried(cameras, lane), carry_weight(carry->left[lane])) : 1;
        bool any = false;
        for (size_t axis = 0; axis < AXES; axis++) {
            float *cell = &carry->axes[axis][lane];
            *cell = flush_tiny(v_clamp(*cell * kept + sign * cameras->sampled_pose.axes[axis][lane],
                                       -HUGE_NUMBER, HUGE_NUMBER));
            any |= *cell != 0;
        }
        carry->left_before[lane] = carry->left[lane] = sign < 0 && any ? 1 : 0;
        carry->comfort[lane] = any ? cameras->comfort.stamp[lane] : 0;
    }
}

static void add_to_carries(struct store *store, float sign) {
    struct evaluation evaluation = {shdi_moment_of_step(store), FOR_REMIX, NULL};
    for_all_tiles(store, shdi_evaluate_tile, &evaluation);
    for_all_tiles(store, shdi_finish_poses, &evaluation);
    for_all_tiles(store, carry_poses, &sign);
}

/* Poses that are held for a rollback will ease to whatever they are by then. */
static bool may_show_a_change(const struct store *store) {
    if (store->held_until) return false;
    FOR_TILES (tile, store)
        FOR_POOLS (pool, tile)
            if (pool->play_count) return store->setting.tick.now[REAL_CLOCK] > 0;
    return false;
}

static shd_status reserve_carries(struct store *store) {
    FOR_TILES (tile, store)
        NEED(&store->error, !tile->lanes || (need_part(store, tile, PART_CARRY) &&
                                             need_part(store, tile, PART_SAMPLED_POSE)));
    return SHD_OK;
}

shd_status shdi_set_mixer(struct store *store, const struct command *command, struct batch *batch) {
    struct mixer_plan *mixer;
    (void)batch;
    TRY(shdi_mixer_prepare(store, command->args, &mixer));
    bool eases = may_show_a_change(store) && mixer->copy.hash != store->mixer->copy.hash;
    if (eases) TRY(reserve_carries(store));
    if (eases) add_to_carries(store, 1);
    shdi_mixer_install(store, mixer);
    if (eases) add_to_carries(store, -1);
    return SHD_OK;
}

static shd_status prepare_replacement(struct store *store, struct named_def *named) {
    TRY(shdi_profile_prepare(store, named));
    TRY(reserve_carries(store));
    add_to_carries(store, 1);
    return SHD_OK;
}

shd_status shdi_add_profile(struct store *store, const struct command *command,
                            struct batch *batch) {
    const char *name = ((const shd_profile_def *)command->args)->name;
    const struct named_def *old = shdi_profile_with_id(store, shd_name_id(name));
    bool eases = old && may_show_a_change(store);
    (void)batch;
    TRY(shdi_add_named(store, command, &store->profiles, name,
                       eases ? prepare_replacement : shdi_profile_prepare));
    const struct named_def *added = shdi_profile_with_id(store, shd_name_id(name));
    store->mixer->priority_groups |= added->profile->mixer.priority_groups;
    if (eases && added != old) add_to_carries(store, -1);
    return SHD_OK;
}
