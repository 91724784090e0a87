/* The match of workloads/match.json through the C API, and the workloads that add to it. */
#include "match.h"
#include "workloads.h"

enum { WALKING_SPEED = 300 /* cm a second */ };

struct match {
    shd_shake rifle;
    uint32_t turn;                   /* which volley fires next */
    shd_camera *volleys;             /* the cameras in the order that they fire */
    uint32_t starts[FIRE_EVERY + 1]; /* where each volley starts */
    void *snapshot;
    size_t snapshot_size;
};

static shd_driver_def swell(const char *signal, float full_at) {
    shd_driver_def driver;
    shd_driver_def_init(&driver, sizeof driver);
    driver.signal = signal;
    driver.full_at = full_at;
    driver.strength_at_start = 0.5f;
    driver.strength_at_full = 1.5f;
    driver.rises_over = 0.3;
    driver.falls_over = 0.75;
    return driver;
}

static shd_shake add_operator(struct crowd *crowd) {
    const shd_driver_def tension = swell("value.tension", 1);
    shd_layer_def breath = layer_of(SHD_KIND_NOISE, breath_amount, breath_amount + 3);
    breath.move.speed = 0.3f;
    breath.tilt.speed = 0.25f;
    shd_layer_def drift = layer_of(SHD_KIND_NOISE, NULL, drift_amount);
    drift.tilt.speed = 0.6f;
    drift.roughness = 0.4f;
    drift.drivers = &tension;
    drift.driver_count = 1;
    return add_shake(crowd, "match_operator", "handheld", SHD_PLAYS_UNTIL_STOPPED,
                     (shd_layer_def[]){breath, drift}, 2);
}

static shd_shake add_walk(struct crowd *crowd) {
    const shd_driver_def pace = swell("character.ground_speed", 600);
    shd_layer_def bob = layer_of(SHD_KIND_STRIDE, stride_amount, stride_amount + 3);
    bob.drivers = &pace;
    bob.driver_count = 1;
    shd_layer_def lean = layer_of(SHD_KIND_RESPONSE, NULL, lean_amount);
    lean.group = "posture";
    lean.follows = "value.steer";
    lean.settles_in = 0.6;
    lean.overshoot = 0.1f;
    return add_shake(crowd, "match_walk", "body", SHD_PLAYS_UNTIL_STOPPED,
                     (shd_layer_def[]){bob, lean}, 2);
}

static shd_shake add_rifle(struct crowd *crowd) {
    shd_layer_def kick = layer_of(SHD_KIND_KICK, kick_amount, kick_amount + 3);
    kick.lens.amount[0] = kick_amount[6];
    kick.settles_in = 0.3;
    kick.overshoot = 0.2f;
    kick.variation.strength = 0.15f;
    shd_layer_def settle = layer_of(SHD_KIND_SETTLE, NULL, settle_amount);
    settle.settles_in = 0.25;
    settle.tilt.speed = 14;
    return add_shake(crowd, "match_rifle", "impacts", SHD_PLAYS_AUTO,
                     (shd_layer_def[]){kick, settle}, 2);
}

static shd_shake add_quake(struct crowd *crowd) {
    shd_layer_def quake = layer_of(SHD_KIND_NOISE, quake_amount, quake_amount + 3);
    quake.move.speed = 6;
    quake.tilt.speed = 5;
    quake.roughness = 0.5f;
    return add_shake(crowd, "match_quake", "world", SHD_PLAYS_UNTIL_STOPPED, &quake, 1);
}

static void set_up_match(struct crowd *crowd) {
    static const float tension = 0.5f, steer = 0.4f;
    static const shd_character walker = {.velocity = {WALKING_SPEED},
                                         .flags = SHD_CHARACTER_GROUNDED};
    const shd_camera *cameras = crowd->cameras;
    const uint32_t count = crowd->count;
    shd_world *world = crowd->world;
    struct match *match = crowd->state = crowd_allocate(crowd, 1, sizeof *match);
    shd_shake body[2];
    body[0] = add_operator(crowd);
    body[1] = add_walk(crowd);
    match->rifle = add_rifle(crowd);
    const shd_shake quake = add_quake(crowd);
    check(crowd, shd_set_body(world, cameras, count, body, COUNT(body)));
    check(crowd, shd_set_values(world, cameras, count, "tension", &tension, 0));
    check(crowd, shd_set_values(world, cameras, count, "steer", &steer, 0));
    check(crowd, shd_set_characters(world, cameras, count, &walker, 0));
    for (uint32_t i = 0; i < count; i += QUAKE_EVERY)
        check(crowd, shd_play(world, cameras[i], quake, NULL, NULL));

    match->volleys = crowd_allocate(crowd, count, sizeof *match->volleys);
    uint32_t listed = 0;
    for (uint32_t turn = 0; turn < FIRE_EVERY; turn++) {
        for (uint32_t i = turn; i < count; i += FIRE_EVERY) match->volleys[listed++] = cameras[i];
        match->starts[turn + 1] = listed;
    }
}

static void fire(struct crowd *crowd) {
    struct match *match = crowd->state;
    const uint32_t first = match->starts[match->turn], end = match->starts[match->turn + 1];
    match->turn = (match->turn + 1) % FIRE_EVERY;
    if (first == end) return;
    check(crowd, shd_play_many(crowd->world, match->volleys + first, end - first, match->rifle,
                               NULL, NULL));
}

static void run_match(struct crowd *crowd) {
    fire(crowd);
    step_and_read(crowd);
}

static void set_up_idle(struct crowd *crowd) { (void)crowd; }

static void set_up_disabled(struct crowd *crowd) {
    set_up_match(crowd);
    check(crowd, shd_set_enabled(crowd->world, crowd->cameras, crowd->count, 0));
}

static void run_disabled(struct crowd *crowd) {
    fire(crowd);
    step(crowd);
}

static void set_up_snapshot(struct crowd *crowd) {
    set_up_match(crowd);
    struct match *match = crowd->state;
    /* Stops just after the first four cameras have fired, so that their rifles are in it. */
    for (int i = 0; i < 2 * FIRE_EVERY + 4; i++) run_match(crowd);
    check(crowd, shd_snapshot_save(crowd->world, NULL, 0, &match->snapshot_size));
    match->snapshot = crowd_allocate(crowd, match->snapshot_size, 1);
}

static void run_snapshot(struct crowd *crowd) {
    const struct match *match = crowd->state;
    size_t size = 0;
    check(crowd, shd_snapshot_save(crowd->world, match->snapshot, match->snapshot_size, &size));
    check(crowd, shd_snapshot_restore(crowd->world, match->snapshot, size, 0));
}

const struct workload match_workloads[] = {
    {"match", "the best case, whose inputs never change: rifles, a step, and every pose read",
     set_up_match, run_match, .sizes = match_sizes, .every_backend = true},
    {"idle", "nothing plays, and every pose is read", set_up_idle, .run = step_and_read},
    {"disabled", "the match and its plays on disabled cameras, whose poses nobody reads",
     set_up_disabled, .run = run_disabled},
    {"snapshot", "one save and one restore of the match; no step", set_up_snapshot, run_snapshot,
     .sizes = (const uint32_t[]){4, 64, 0}},
    {0},
};
