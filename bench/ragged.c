/* Crowds whose cameras have little in common, so that vectors run partly empty. */
#include "match.h"
#include "workloads.h"

#include <stdio.h>

enum { VOLUMES = 64, FIELD = 100000 /* cm: the side of the square that the cameras stand in */ };

static shd_shake random_shake(struct crowd *crowd) {
    const uint32_t *shake_count = crowd->state;
    shd_shake shake;
    check(crowd, shd_shake_at(crowd->world, roll(crowd, *shake_count), &shake));
    return shake;
}

/* Together they cover about a fifth of the field. */
static void add_volumes(struct crowd *crowd) {
    static const shd_group_scale steadier = {"handheld", 0.5f};
    for (uint32_t i = 0; i < VOLUMES; i++) {
        shd_volume_def def;
        shd_volume_def_init(&def, sizeof def);
        def.shape = i % 2 ? SHD_SHAPE_SPHERE : SHD_SHAPE_BOX;
        for (int axis = 0; axis < 2; axis++) def.position[axis] = between(crowd, 0, FIELD);
        def.radius = def.half_size[0] = def.half_size[1] = def.half_size[2] = FIELD / 40.0f;
        def.blend = FIELD / 200.0f;
        def.shake = "world_earthquake";
        def.scales = &steadier;
        def.scale_count = 1;
        shd_volume volume;
        check(crowd, shd_volume_add(crowd->world, &def, &volume));
    }
}

static void set_up_ragged(struct crowd *crowd) {
    shd_world *world = crowd->world;
    uint32_t *shake_count = crowd->state = crowd_allocate(crowd, 1, sizeof *shake_count);
    for (; shd_library_shake_name(*shake_count); ++*shake_count)
        library_shake(crowd, shd_library_shake_name(*shake_count));
    const shd_shake body[] = {library_shake(crowd, "handheld_breathing"),
                              library_shake(crowd, "body_walk")};
    add_volumes(crowd);
    for (uint32_t i = 0; i < crowd->count; i++) {
        const shd_camera *camera = &crowd->cameras[i];
        const shd_character walker = {.velocity = {between(crowd, 0, 600)},
                                      .flags = SHD_CHARACTER_GROUNDED};
        shd_shot shot = {.fov = 60};
        for (int axis = 0; axis < 2; axis++) shot.position[axis] = between(crowd, 0, FIELD);
        const float yaw = between(crowd, -180, 180);
        check(crowd, shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, yaw, 0, shot.rotation));
        check(crowd, shd_set_shots(world, camera, 1, &shot, 0));
        check(crowd, shd_set_characters(world, camera, 1, &walker, 0));
        check(crowd, shd_set_body(world, camera, 1, body, roll(crowd, COUNT(body) + 1)));
    }
}

/* Each camera starts a shake about once a second, and each lasts a second at most. */
static void run_ragged(struct crowd *crowd) {
    shd_play_def def;
    shd_play_def_init(&def, sizeof def);
    for (uint32_t left = crowd->count / STEPS_A_SECOND; left; left--) {
        const shd_camera camera = crowd->cameras[roll(crowd, crowd->count)];
        def.strength = between(crowd, 0.5f, 1.5f);
        def.duration = between(crowd, 0.5f, 1);
        check(crowd, shd_play(crowd->world, camera, random_shake(crowd), &def, NULL));
    }
    step_and_read(crowd);
}

static void set_up_own(struct crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "own_%u", i);
        shd_layer_def layer = layer_of(SHD_KIND_NOISE, breath_amount, breath_amount + 3);
        layer.move.speed = between(crowd, 1, 2);
        layer.tilt.speed = between(crowd, 1, 2);
        const shd_shake own =
            add_shake(crowd, name, "handheld", SHD_PLAYS_UNTIL_STOPPED, &layer, 1);
        check(crowd, shd_play(crowd->world, crowd->cameras[i], own, NULL, NULL));
    }
}

const struct workload ragged_workloads[] = {
    {"ragged", "the whole library played at random, on random bodies, among 64 volumes",
     set_up_ragged, run_ragged, .warm_up = 2 * STEPS_A_SECOND},
    {"own_shakes", "every camera plays a noise shake that no other does", set_up_own, step_and_read,
     .sizes = (const uint32_t[]){SHD_MAX_SHAKES, 0}},
    {0},
};
