/* Uses that could take the library off its fast paths, each beside the same work without them. */
#include "arena.h"
#include "workloads.h"

#include <stdio.h>

static void give_handhelds(struct crowd *crowd) {
    const shd_shake handheld = library_shake(crowd, "handheld_breathing");
    check(crowd, shd_set_handheld(crowd->world, crowd->cameras, crowd->count, handheld, 0));
}

/* A rifle with and without its copy rule. */

enum { UNCAPPED = 1 };

static void set_up_rifle(struct crowd *crowd) {
    shd_shake *rifle = crowd->state = crowd_allocate(crowd, 1, sizeof *rifle);
    *rifle = library_shake(crowd, "weapon_rifle");
    if (crowd->workload->variant != UNCAPPED) return;
    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    check(crowd, shd_shake_get_info(crowd->world, *rifle, &info));
    shd_shake_def def;
    check(crowd, shd_def_at(info.def, 0, &def, sizeof def));
    def.name = "uncapped_rifle";
    def.most_at_once = 0;
    check(crowd, shd_shake_add(crowd->world, &def, rifle));
}

static void wait_a_tenth(struct crowd *crowd) { check(crowd, shd_step(crowd->world, 0.1)); }

static void fire_rifles(struct crowd *crowd) {
    const shd_shake *rifle = crowd->state;
    check(crowd, shd_play_many(crowd->world, crowd->cameras, crowd->count, *rifle, NULL, NULL));
}

/* Scale sources and events that all players share, or that are named for each. */

enum { NAMED_FOR_EACH = 1 };

static void name_for(const struct crowd *crowd, uint32_t player, char name[32]) {
    snprintf(name, 32, "player_%u", crowd->workload->variant == NAMED_FOR_EACH ? player : 0);
}

static void set_up_scales(struct crowd *crowd) {
    give_handhelds(crowd);
    for (uint32_t i = 0; i < crowd->count; i++) {
        char source[32];
        name_for(crowd, i, source);
        check(crowd, shd_push_scale(crowd->world, &crowd->cameras[i], 1, "handheld", source, 0.5f));
    }
}

static void set_up_event_shakes(struct crowd *crowd) {
    give_handhelds(crowd);
    const shd_shake hit = library_shake(crowd, "impact_hit");
    for (uint32_t i = 0; i < crowd->count; i++) {
        char event[32];
        name_for(crowd, i, event);
        check(crowd, shd_set_event_shake(crowd->world, &crowd->cameras[i], 1, event, hit, 1));
    }
}

/* One player's scale changes at every step, so that the scales never all rest. */
static void run_scales(struct crowd *crowd) {
    const uint32_t player = roll(crowd, crowd->count);
    char source[32];
    name_for(crowd, player, source);
    check(crowd, shd_push_scale(crowd->world, &crowd->cameras[player], 1, "handheld", source,
                                between(crowd, 0, 1)));
    step_and_read(crowd);
}

static void run_event_shakes(struct crowd *crowd) {
    const uint32_t player = roll(crowd, crowd->count);
    char event[32];
    name_for(crowd, player, event);
    check(crowd, shd_send_event(crowd->world, &crowd->cameras[player], 1, event, 1, 0));
    step_and_read(crowd);
}

/* Cameras that pace about in the arena's matches, with and without its volumes. */

enum { VOLUMES = SHUFFLED << 1, VOLUME_REMOVED = SHUFFLED << 2 };

static void pace(struct crowd *crowd) {
    const double stride = crowd->runs / STEPS_A_SECOND % 2 ? -5 : 5;
    for (uint32_t i = 0; i < crowd->count; i++) crowd->shots[i].position[i % 2] += stride;
}

static void run_pacing(struct crowd *crowd) {
    check(crowd, shd_set_shots(crowd->world, crowd->cameras, crowd->count, crowd->shots,
                               sizeof *crowd->shots));
    step_and_read(crowd);
}

static shd_volume add_volume(struct crowd *crowd, uint32_t camera, shd_shape shape) {
    const shd_volume_def def = match_volume(crowd, camera, shape);
    shd_volume volume;
    check(crowd, shd_volume_add(crowd->world, &def, &volume));
    return volume;
}

static void set_up_pacing(struct crowd *crowd) {
    const uint32_t variant = crowd->workload->variant;
    give_handhelds(crowd);
    if (variant & SHUFFLED) shuffle_cameras(crowd);
    crowd->shots = crowd_allocate(crowd, crowd->count, sizeof *crowd->shots);
    for (uint32_t i = 0; i < crowd->count; i++) {
        crowd->shots[i] = (shd_shot){.rotation = {0, 0, 0, 1}, .fov = 90};
        for (int axis = 0; axis < 2; axis++)
            crowd->shots[i].position[axis] = match_corner(i, axis) + between(crowd, 0, MATCH_SIDE);
        if (variant & VOLUMES && i % MATCH_SIZE == 0 && i / MATCH_SIZE < SHD_MAX_VOLUMES / 2) {
            add_volume(crowd, i, SHD_SHAPE_BOX);
            add_volume(crowd, i, SHD_SHAPE_SPHERE);
        }
    }
    if (!(variant & VOLUME_REMOVED)) return;
    const shd_volume volume = add_volume(crowd, 0, SHD_SHAPE_BOX);
    run_pacing(crowd);
    check(crowd, shd_volume_remove(crowd->world, volume));
}

/* Half of the cameras leave one at a time, with and without the other half watching them. */

enum { WATCHED = 1 };

static void remove_half(struct crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count / 2; i++)
        check(crowd, shd_camera_remove(crowd->world, crowd->cameras[2 * i]));
}

static void set_up_removal(struct crowd *crowd) {
    give_handhelds(crowd);
    remove_half(crowd);
    crowd->units = (crowd->count + 1) / 2;
}

static void bring_half_back(struct crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count / 2; i++) {
        shd_camera *pair = &crowd->cameras[2 * i];
        check(crowd, shd_camera_add(crowd->world, NULL, &pair[0]));
        if (crowd->workload->variant == WATCHED)
            check(crowd, shd_watch(crowd->world, &pair[1], 1, pair[0], 0));
    }
    give_handhelds(crowd);
    step(crowd);
}

static const uint32_t players[] = {1024, 0}, twice_10000[] = {20000, 0};

#define RIFLE set_up_rifle, fire_rifles, wait_a_tenth, .warm_up = 6, .iterations = 4
#define PACING set_up_pacing, run_pacing, pace, .length = 600
#define REMOVAL                                                                                    \
    set_up_removal, remove_half, bring_half_back, .sizes = twice_10000, .warm_up = 1,              \
                                                  .iterations = 1

const struct workload pair_workloads[] = {
    {"rifle_capped", "shd_play_many of weapon_rifle, ten times a second; no step", RIFLE},
    {"rifle_uncapped", "the same without its most_at_once", RIFLE, .variant = UNCAPPED},
    {"scales_shared", "one scale source on every camera", set_up_scales, run_scales,
     .sizes = players},
    {"scales_each", "a scale source named for each camera", set_up_scales, run_scales,
     .sizes = players, .variant = NAMED_FOR_EACH},
    {"event_shakes_shared", "one event shake on every camera", set_up_event_shakes,
     run_event_shakes, .sizes = players},
    {"event_shakes_each", "an event shake whose event is named for each camera",
     set_up_event_shakes, run_event_shakes, .sizes = players, .variant = NAMED_FOR_EACH},
    {"pacing", "cameras that move, with a handheld shake each", PACING},
    {"pacing_removed", "the same after a volume has come and gone", PACING,
     .variant = VOLUME_REMOVED},
    {"pacing_volumes", "the same with two volumes for each 64 cameras", PACING, .variant = VOLUMES},
    {"pacing_shuffled", "the same with those volumes and shuffled slots", PACING,
     .variant = VOLUMES | SHUFFLED},
    {"remove_unwatched", "one shd_camera_remove, as half of the cameras leave", REMOVAL},
    {"remove_watched", "the same where each has a watcher", REMOVAL, .variant = WATCHED},
    {0},
};
