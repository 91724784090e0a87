/* Characters on trains, in lifts, in vehicles, on walls and in a top-down game. */
#include "frames.h"

#define FRAME (1.0 / 60)

struct events {
    struct tally footsteps, jumps, landings, jolts;
};

static void listen(struct events *events) {
    step(FRAME);
    tally("footstep", 0, &events->footsteps);
    tally("jump", 0, &events->jumps);
    tally("land", 0, &events->landings);
    tally("jolt", 0, &events->jolts);
}

static void set_ground(shd_ground ground) { OK(shd_set_grounds(world, &camera, 1, &ground, 0)); }

static const char *const signals[] = {"character.speed",
                                      "character.ground_speed",
                                      "character.forward_speed",
                                      "character.right_speed",
                                      "character.rising_speed",
                                      "character.falling_speed",
                                      "character.acceleration",
                                      "character.forward_acceleration",
                                      "character.right_acceleration",
                                      "character.turn_rate",
                                      "character.air_time",
                                      "character.still_time",
                                      "character.step_rate",
                                      "character.grounded"};

enum { FRAMES = 300 };

struct outing {
    struct events events;
    float signals[FRAMES][COUNT(signals)];
    shd_pose poses[FRAMES];
};

/* Stands, walks, jumps, turns round and stands again, with all of it turned by `tip` and carried
 * along at `carried`. */
static void go_out(const float tip[4], struct vector carried, struct outing *out) {
    const shd_shake body[] = {from_library("body_walk"), from_library("body_jump"),
                              from_library("body_lean")};
    struct vector up = model_rotate(tip, (struct vector){0, 0, 7});
    OK(shd_set_body(world, &camera, 1, body, COUNT(body)));
    set_ground((shd_ground){{(float)up.x, (float)up.y, (float)up.z},
                            {(float)carried.x, (float)carried.y, (float)carried.z}});
    out->events = (struct events){0};
    for (int frame = 0; frame < FRAMES; frame++) {
        bool flies = frame >= 90 && frame < 140;
        double speed = frame < 30 || frame > 260 ? 0 : frame < 200 ? 310 : -310;
        struct vector own = {speed, speed / 4, flies ? 400 - 980 * (frame - 90) * FRAME : 0};
        struct vector velocity = plus(carried, 1, model_rotate(tip, own));
        set_character((float)velocity.x, (float)velocity.y, (float)velocity.z,
                      flies ? 0 : GROUNDED);
        shd_shot shot = turned(shot_at(0, 0, 0), -20, (float)frame / 4, 0);
        const float *q = shot.rotation;
        const float *t = tip;
        float both[4] = {t[3] * q[0] + t[0] * q[3] + t[1] * q[2] - t[2] * q[1],
                         t[3] * q[1] + t[1] * q[3] + t[2] * q[0] - t[0] * q[2],
                         t[3] * q[2] + t[2] * q[3] + t[0] * q[1] - t[1] * q[0],
                         t[3] * q[3] - t[0] * q[0] - t[1] * q[1] - t[2] * q[2]};
        memcpy(shot.rotation, both, sizeof both);
        set_shot(shot);
        listen(&out->events);
        out->poses[frame] = pose_of(camera);
        for (size_t s = 0; s < COUNT(signals); s++) out->signals[frame][s] = signal_now(signals[s]);
    }
}

TEST(a_character_moves_alike_on_any_ground) {
    static const struct {
        float pitch, yaw, roll;
        struct vector carried;
    } grounds[] = {{0, 0, 0, {2000, 0, 0}},    {0, 0, 0, {0, 0, -900}},
                   {90, 0, 0, {0, 0, 0}},      {0, 0, 180, {0, 0, 0}},
                   {0, 30, 179.9f, {0, 0, 0}}, {-35, 120, 60, {-1500, 700, 400}}};
    static struct outing flat, other;
    go_out((float[]){0, 0, 0, 1}, (struct vector){0, 0, 0}, &flat);
    BETWEEN(flat.events.footsteps.count, 6, 9);
    EXACTLY(flat.events.jumps.count + flat.events.landings.count, 2);
    for (size_t g = 0; g < COUNT(grounds); g++) {
        shd_shot tip = turned(shot_at(0, 0, 0), grounds[g].pitch, grounds[g].yaw, grounds[g].roll);
        open_plain(world_def());
        go_out(tip.rotation, grounds[g].carried, &other);
        EXACTLY(other.events.footsteps.count, flat.events.footsteps.count);
        EXACTLY(other.events.jumps.count, 1);
        EXACTLY(other.events.landings.count, 1);
        NEAR(other.events.landings.strength, flat.events.landings.strength, 1e-4);
        EXACTLY(other.events.jolts.count, 0);
        for (int frame = 0; frame < FRAMES; frame++) {
            NEAR(distance_between(other.poses[frame], flat.poses[frame]), 0, 0.01);
            for (size_t s = 0; s < COUNT(signals); s++)
                NEAR(other.signals[frame][s], flat.signals[frame][s], 0.1);
        }
    }
}

TEST(the_default_ground_changes_no_bit) {
    uint64_t hashes[2];
    for (int given = 0; given < 2; given++) {
        open_plain(world_def());
        for (int frame = 0; frame < 60; frame++) {
            if (given && frame == 31) set_ground((shd_ground){.up = {0, 0, 3}});
            set_character(frame < 30 ? 2000 : 0, 5, frame < 31 ? -700 : 0,
                          frame < 31 ? 0 : GROUNDED);
            step(FRAME);
            if (frame == 32) hashes[given] = state_hash();
        }
    }
    assert_true(hashes[0] == hashes[1]);
}

TEST(a_passenger_stands_still_and_feels_the_train_brake_and_crash) {
    struct events events = {0};
    for (int frame = 0; frame < 360; frame++) {
        float speed =
            frame < 300 ? 2500 - 2 * (float)frame : fmaxf(1900 - 400 * (float)(frame - 299), 0);
        set_ground((shd_ground){.velocity = {speed}});
        set_character(speed, 0, 0, GROUNDED);
        listen(&events);
        EXACTLY(signal_now("character.speed"), 0);
        EXACTLY(read_camera().locomotion, SHD_LOCOMOTION_STANDING);
        if (frame > 0 && frame < 300) NEAR(signal_now("character.forward_acceleration"), -120, 0.1);
        if (frame < 300) EXACTLY(events.jolts.count, 0);
    }
    EXACTLY(events.footsteps.count, 0);
    EXACTLY(events.jolts.count, 1);
}

TEST(a_lift_that_starts_and_stops_is_no_jump_or_landing) {
    struct events events = {0};
    for (int frame = 0; frame < 240; frame++) {
        float rise = frame / 60 == 1 ? 400 : frame / 60 == 3 ? -400 : 0;
        set_ground((shd_ground){.velocity = {0, 0, rise}});
        set_character(0, 0, rise, frame % 60 > 1 ? GROUNDED : 0);
        if (frame > 1) listen(&events);
    }
    EXACTLY(events.jumps.count + events.landings.count + events.jolts.count, 0);
}

TEST(walking_from_the_floor_up_a_wall_is_no_event) {
    struct events events = {0};
    for (int frame = 0; frame < 240; frame++) {
        bool on_wall = frame >= 120;
        set_ground((shd_ground){.up = {on_wall ? -1.f : 0}});
        set_character(on_wall ? 0 : 600, 0, on_wall ? 600 : 0, GROUNDED);
        listen(&events);
        NEAR(signal_now("character.ground_speed"), 600, 0.01);
    }
    EXACTLY(events.footsteps.count, 12);
    EXACTLY(events.jumps.count + events.landings.count + events.jolts.count, 0);
}

TEST(a_top_down_character_walks_up_the_screen) {
    shd_world_def def = world_def();
    struct events events = {0};
    def.space = SHD_SPACE_2D;
    open_plain(def);
    set_ground((shd_ground){.up = {0, 0, -1}});
    for (int frame = 0; frame < 300; frame++) {
        set_character(100, -300, 0, GROUNDED | (frame % 2 ? SHD_CHARACTER_HAS_HEADING : 0));
        listen(&events);
        NEAR(signal_now("character.forward_speed"), 300, 0.01);
        NEAR(signal_now("character.right_speed"), 100, 0.01);
        NEAR(signal_now("character.rising_speed"), 0, 0.01);
    }
    EXACTLY(events.footsteps.count, 12);
}

TEST(a_ground_gives_no_speed_to_a_camera_with_no_character) {
    set_ground((shd_ground){.velocity = {900}});
    set_character(900, 0, 0, GROUNDED);
    step(FRAME);
    set_character(0, 0, 0, SHD_CHARACTER_ABSENT);
    step(FRAME);
    EXACTLY(signal_now("character.speed"), 0);
}

TEST(a_rider_takes_no_steps_and_keeps_the_speed) {
    struct events events = {0};
    play(from_library("body_walk"));
    for (int frame = 0; frame < 600; frame++) {
        set_character(2000, 0, 0, GROUNDED | SHD_CHARACTER_RIDING);
        listen(&events);
        AT_REST(pose_of(camera));
    }
    EXACTLY(events.footsteps.count, 0);
    EXACTLY(signal_now("character.forward_speed"), 2000);
    EXACTLY(read_camera().locomotion, SHD_LOCOMOTION_RIDING);
}

static int jolts_of(float before, uint32_t flags_before, float after, uint32_t flags_after) {
    struct events events = {0};
    open_plain(world_def());
    for (int frame = 0; frame < 60; frame++) {
        set_character(frame < 30 ? before : after, 0, 0,
                      GROUNDED | (frame < 30 ? flags_before : flags_after));
        listen(&events);
    }
    return events.jolts.count;
}

TEST(a_slow_vehicle_that_bounces_back_has_crashed_but_boarding_one_is_no_jolt) {
    const uint32_t riding = SHD_CHARACTER_RIDING;
    EXACTLY(jolts_of(600, 0, -400, 0), 0);
    EXACTLY(jolts_of(600, riding, -400, riding), 1);
    EXACTLY(jolts_of(0, 0, 2000, riding), 0);
    EXACTLY(jolts_of(2000, riding, 0, 0), 1);
}

TEST(a_level_horizon_is_level_with_the_ground) {
    shd_comfort_def comfort = comfort_def();
    comfort.level_horizon = comfort.at_once = 1;
    set_comfort(camera, comfort);
    set_ground((shd_ground){.up = {0, 1, 0}});
    set_shot(turned(shot_at(0, 0, 0), 0, 40, 90));
    play(add_steady("world", YAW, 20));
    step(FRAME);
    struct vector right = model_rotate(view_of(camera).rotation, (struct vector){0, 1, 0});
    NEAR(right.y, 0, 1e-5);
}

TEST_ONCE(a_bad_ground_is_refused) {
    REFUSED(SHD_INVALID, "up", shd_set_grounds(world, &camera, 1, &(shd_ground){.up = {NAN}}, 0));
    REFUSED(SHD_INVALID, "velocity",
            shd_set_grounds(world, &camera, 1, &(shd_ground){.velocity = {2e9f}}, 0));
    REFUSED(SHD_INVALID, "NULL", shd_set_grounds(world, &camera, 1, NULL, 0));
}
