/* Crowds whose cameras have little in common, so that vectors run partly empty. */
#include "match.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>

enum { VOLUMES = 64 };

static shd_shake random_shake(struct crowd *crowd) {
    shd_shake shake;
    check(crowd, shd_shake_at(crowd->world, (uint32_t)lrand48() % crowd->shake_count, &shake));
    return shake;
}

/* Together they cover about a fifth of the field. */
static void add_volumes(struct crowd *crowd) {
    static const shd_group_scale steadier = {"handheld", 0.5f};
    for (uint32_t i = 0; i < VOLUMES; i++) {
        shd_volume_def def;
        shd_volume_def_init(&def, sizeof def);
        def.shape = i % 2 ? SHD_SHAPE_SPHERE : SHD_SHAPE_BOX;
        def.position[0] = drand48() * FIELD, def.position[1] = drand48() * FIELD;
        def.radius = def.half_size[0] = def.half_size[1] = def.half_size[2] = FIELD / 40.0f;
        def.blend = FIELD / 200.0f;
        def.shake = "world_earthquake";
        def.scales = &steadier, def.scale_count = 1;
        shd_volume volume;
        check(crowd, shd_volume_add(crowd->world, &def, &volume));
    }
}

static void set_up_ragged(struct crowd *crowd) {
    shd_world *world = crowd->world;
    for (const char *name; (name = shd_library_shake_name(crowd->shake_count));
         crowd->shake_count++)
        check(crowd, shd_shake_from_library(world, name, NULL));
    check(crowd, shd_shake_find(world, "handheld_breathing", &crowd->body[0]));
    check(crowd, shd_shake_find(world, "body_walk", &crowd->body[1]));
    place_at_random(crowd);
    add_volumes(crowd);
    for (const shd_camera *camera = crowd->cameras; camera < crowd->cameras + crowd->count;
         camera++) {
        const shd_character walker = {.velocity = {(float)drand48() * 600},
                                      .flags = SHD_CHARACTER_GROUNDED};
        check(crowd, shd_set_characters(world, camera, 1, &walker, 0));
        check(crowd, shd_set_body(world, camera, 1, crowd->body, (size_t)lrand48() % 3));
    }
}

/* Each camera starts a shake about once a second, and each lasts a second at most. */
static void run_ragged(struct crowd *crowd) {
    shd_play_def def;
    shd_play_def_init(&def, sizeof def);
    for (uint32_t left = crowd->count / STEPS_A_SECOND; left; left--) {
        const shd_camera camera = crowd->cameras[lrand48() % crowd->count];
        def.strength = 0.5f + (float)drand48();
        def.duration = 0.5 + drand48() / 2;
        check(crowd, shd_play(crowd->world, camera, random_shake(crowd), &def, NULL));
    }
    step_and_read(crowd);
}

static void set_up_own(struct crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        char name[32];
        snprintf(name, sizeof name, "own_%u", i);
        shd_layer_def layer = layer_of(SHD_KIND_NOISE, breath_amount, breath_amount + 3);
        layer.move.speed = 1 + (float)drand48(), layer.tilt.speed = 1 + (float)drand48();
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
