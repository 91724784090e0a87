/* The race: a driving game, which uses the parts of the library that the arena leaves out.
 *
 * Each circuit has 16 cars with a camera each, in metres. A camera cuts between the cockpit, a
 * chase and the side of the track, each with a rig; the last two keep the car framed. Engines
 * follow the throttle, kerbs and gear changes are curves, a collision is a jolt, and the start and
 * each replay run on a timeline. One player in four has comfort settings. Frames are uneven: they
 * take 6 to 20 ms, with a hitch now and then. Only the library's calls are timed. */
#include "workloads.h"

enum {
    GRID = 16,            /* cars on a circuit */
    RADIUS = 150,         /* m: a circuit is a ring, driven clockwise */
    CIRCUIT_PITCH = 1000, /* m from one circuit to the next */
    CIRCUITS_IN_A_ROW = 64,
    POSTS = 8,         /* trackside cameras on a circuit */
    REPLAY_LENGTH = 4, /* seconds */
    KEYS = 24,
    MOST_CUES_EACH = 4
};

enum angle { COCKPIT, CHASE, TRACKSIDE, ANGLES };
static const char *const rigs[ANGLES] = {"race_cockpit", "race_chase", "documentary"};

struct car {
    float heading; /* degrees, which also says how far round the ring it is */
    float speed, wanted_speed, radius;
    float kerb_left, replay_left; /* seconds */
    int gear;
    enum angle angle;
};

struct cue {
    enum { CUT, SHIFT, START_REPLAY, END_REPLAY } what;
    uint32_t who;
};

struct race {
    double seconds; /* the length of this frame */
    shd_shake shift;
    struct car *cars;
    float *throttles, *kerbs;
    struct cue *cues; /* what the game asks of the library in this frame */
    uint32_t cue_count;
};

/* The content. */

/* Gives a channel's axes random keys that start and end at 0. `keys` holds them. */
static void draw_curves(struct crowd *crowd, shd_channel *channel, shd_key keys[3][KEYS],
                        float length, float size) {
    for (int axis = 0; axis < 3; axis++) {
        for (int k = 0; k < KEYS; k++) {
            const float value = k == 0 || k == KEYS - 1 ? 0 : between(crowd, -size, size);
            keys[axis][k] = (shd_key){length * (float)k / (KEYS - 1), value, SHD_BLEND_SMOOTH};
        }
        channel->keys[axis] = keys[axis];
        channel->key_count[axis] = KEYS;
    }
}

/* A curve on six axes. With a signal, it loops, as strongly as that says. */
static shd_shake add_curve(struct crowd *crowd, const char *name, const char *group, float length,
                           const char *signal) {
    shd_key move[3][KEYS], tilt[3][KEYS];
    shd_layer_def layer = layer_of(SHD_KIND_CURVE, NULL, NULL);
    draw_curves(crowd, &layer.move, move, length, 1.5f);
    draw_curves(crowd, &layer.tilt, tilt, length, 0.4f);
    if (!signal) return add_shake(crowd, name, group, SHD_PLAYS_ONCE, &layer, 1);
    shd_driver_def driver;
    shd_driver_def_init(&driver, sizeof driver);
    driver.signal = signal;
    driver.rises_over = 0.05;
    driver.falls_over = 0.2;
    layer.drivers = &driver;
    layer.driver_count = 1;
    layer.loop = 1;
    return add_shake(crowd, name, group, SHD_PLAYS_UNTIL_STOPPED, &layer, 1);
}

static void add_rig(struct crowd *crowd, enum angle angle, const char *handheld,
                    const char *const *also_running, uint32_t count) {
    shd_rig_def def;
    shd_rig_def_init(&def, sizeof def);
    def.name = rigs[angle];
    def.handheld = handheld;
    def.also_running = also_running;
    def.also_running_count = count;
    def.transient_scale = angle == COCKPIT ? 1 : 0.6f;
    check(crowd, shd_rig_add(crowd->world, &def));
}

static void add_timeline(struct crowd *crowd) {
    static const shd_key swell[] = {
        {0, 0, SHD_BLEND_SMOOTH}, {1, 1, SHD_BLEND_SMOOTH}, {3, 0.2f, SHD_BLEND_SMOOTH}};
    static const struct {
        const char *shake;
        double start, end;
    } parts[] = {{"race_crane", 0, REPLAY_LENGTH},
                 {"handheld_action", 0.5, 3.5},
                 {"world_stomp", 2, REPLAY_LENGTH}};
    shd_clip_def clips[COUNT(parts)];
    for (size_t i = 0; i < COUNT(parts); i++) {
        shd_clip_def_init(&clips[i], sizeof clips[i]);
        clips[i].shake = parts[i].shake;
        clips[i].start = parts[i].start;
        clips[i].end = parts[i].end;
    }
    clips[1].keys = swell;
    clips[1].key_count = COUNT(swell);
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = "replay";
    def.clips = clips;
    def.clip_count = COUNT(clips);
    check(crowd, shd_timeline_add(crowd->world, &def));
}

static void add_content(struct crowd *crowd, struct race *race) {
    static const char *const built_in[] = {"handheld_tripod", "handheld_action", "handheld_follow",
                                           "impact_crash",    "world_engine",    "world_stomp"};
    static const char *const cockpit[] = {"world_engine", "race_kerb", "impact_crash"};
    static const char *const chase[] = {"world_engine", "race_kerb", "impact_crash",
                                        "handheld_follow"};
    for (size_t i = 0; i < COUNT(built_in); i++) library_shake(crowd, built_in[i]);
    add_curve(crowd, "race_kerb", "rumble", 1, "value.kerb");
    add_curve(crowd, "race_crane", "cinematic", REPLAY_LENGTH, NULL);
    race->shift = add_curve(crowd, "race_shift", "impacts", 0.6f, NULL);
    add_rig(crowd, COCKPIT, "handheld_tripod", cockpit, COUNT(cockpit));
    add_rig(crowd, CHASE, "handheld_action", chase, COUNT(chase));
    check(crowd, shd_rig_from_library(crowd->world, rigs[TRACKSIDE]));
    add_timeline(crowd);
}

/* The game's side of a frame. */

/* True about once in so many seconds of frames. */
static bool once_in(struct crowd *crowd, double seconds) {
    const struct race *race = crowd->state;
    return !roll(crowd, (uint32_t)(seconds / race->seconds));
}

static void cue(struct race *race, struct cue next) { race->cues[race->cue_count++] = next; }

static void drive(struct crowd *crowd, uint32_t i) {
    struct race *race = crowd->state;
    struct car *car = &race->cars[i];
    const float seconds = (float)race->seconds;
    if (once_in(crowd, 3)) car->wanted_speed = between(crowd, 20, 70);
    if (once_in(crowd, 40)) car->speed *= 0.6f; /* a collision */
    if (once_in(crowd, 5)) car->kerb_left = between(crowd, 0.3f, 1.2f);
    const float shortfall = car->wanted_speed - car->speed;
    car->speed += shortfall * 0.5f * seconds;
    car->heading += car->speed * seconds / car->radius * 57.29578f;
    if (car->heading >= 360) car->heading -= 360;
    car->kerb_left -= seconds;
    race->throttles[i] = shortfall < -10 ? 0 : shortfall > 10 ? 1 : 0.5f + shortfall / 20;
    race->kerbs[i] = car->kerb_left > 0 ? car->speed / 70 : 0;

    const int gear = (int)(car->speed / 10);
    if (gear != car->gear && car->angle != TRACKSIDE) cue(race, (struct cue){SHIFT, i});
    car->gear = gear;
}

/* Cuts to another angle now and then, and starts and ends replays. Returns whether it cut. */
static bool direct(struct crowd *crowd, uint32_t i) {
    struct race *race = crowd->state;
    struct car *car = &race->cars[i];
    if (car->replay_left > 0) {
        car->replay_left -= (float)race->seconds;
        if (car->replay_left <= 0) cue(race, (struct cue){END_REPLAY, i});
    } else if (once_in(crowd, 25)) {
        car->replay_left = REPLAY_LENGTH;
        cue(race, (struct cue){START_REPLAY, i});
    }
    if (!once_in(crowd, 8)) return false;
    car->angle = (car->angle + 1 + roll(crowd, ANGLES - 1)) % ANGLES;
    cue(race, (struct cue){CUT, i});
    return true;
}

/* The spot on car i's circuit where the track has that heading, and the rotation along it. */
static void find_spot(struct crowd *crowd, uint32_t i, float heading, float radius,
                      double position[3], float q[4]) {
    const uint32_t column = i / GRID % CIRCUITS_IN_A_ROW, row = i / GRID / CIRCUITS_IN_A_ROW;
    check(crowd, shd_rotation_from_angles(SHD_SPACE_UNITY, 0, heading, 0, q));
    position[0] = (double)CIRCUIT_PITCH * column - radius * (1 - 2 * q[1] * q[1]);
    position[1] = 1;
    position[2] = (double)CIRCUIT_PITCH * row + radius * 2 * q[1] * q[3];
}

static void film(struct crowd *crowd, uint32_t i, bool cut) {
    const struct race *race = crowd->state;
    const struct car *car = &race->cars[i];
    shd_shot *shot = &crowd->shots[i];
    const double last_x = shot->position[0];
    find_spot(crowd, i, car->heading, car->radius, shot->subject, shot->rotation);
    if (car->angle == TRACKSIDE) {
        const float gap = 360.0f / POSTS, post = gap * ((float)(int)(car->heading / gap) + 0.5f);
        find_spot(crowd, i, post, RADIUS - 40, shot->position, shot->rotation);
        cut |= shot->position[0] != last_x;
        /* The operator stands inside the ring, and pans after the car. */
        const float pan = post - 90 + 2.5f * (car->heading - post);
        check(crowd, shd_rotation_from_angles(SHD_SPACE_UNITY, 0, pan, 0, shot->rotation));
        shot->fov = 20;
    } else {
        const float behind = car->angle == CHASE ? 2.5f : 0;
        find_spot(crowd, i, car->heading - behind, car->radius, shot->position, shot->rotation);
        shot->fov = 55 + car->speed / 4;
    }
    shot->flags = (car->angle == COCKPIT ? 0 : SHD_SHOT_HAS_SUBJECT) | (cut ? SHD_SHOT_CUT : 0);
}

static void simulate(struct crowd *crowd) {
    struct race *race = crowd->state;
    race->seconds = roll(crowd, 100) ? between(crowd, 0.006f, 0.02f) : 0.06;
    race->cue_count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        drive(crowd, i);
        film(crowd, i, direct(crowd, i));
    }
}

/* The library's side. */

static void carry_out(struct crowd *crowd, struct cue next) {
    const struct race *race = crowd->state;
    const shd_camera *camera = &crowd->cameras[next.who];
    const char *rig = rigs[race->cars[next.who].angle];
    shd_world *world = crowd->world;
    switch (next.what) {
    case CUT: check(crowd, shd_set_rig(world, camera, 1, rig, 0.25)); break;
    case SHIFT: check(crowd, shd_play(world, *camera, race->shift, NULL, NULL)); break;
    case START_REPLAY: check(crowd, shd_set_timeline(world, camera, 1, "replay", 0, 1)); break;
    case END_REPLAY: check(crowd, shd_set_timeline(world, camera, 1, NULL, 0, 0)); break;
    }
}

static void shake(struct crowd *crowd) {
    const struct race *race = crowd->state;
    const shd_camera *cameras = crowd->cameras;
    const uint32_t count = crowd->count;
    shd_world *world = crowd->world;
    for (uint32_t i = 0; i < race->cue_count; i++) carry_out(crowd, race->cues[i]);
    check(crowd, shd_set_shots(world, cameras, count, crowd->shots, sizeof(shd_shot)));
    check(crowd, shd_set_values(world, cameras, count, "throttle", race->throttles, sizeof(float)));
    check(crowd, shd_set_values(world, cameras, count, "kerb", race->kerbs, sizeof(float)));
    check(crowd, shd_step(world, race->seconds));
    check(crowd, shd_apply(world, cameras, count, crowd->views, sizeof(shd_view)));
}

static void set_up(struct crowd *crowd) {
    const uint32_t count = crowd->count;
    struct race *race = crowd->state = crowd_allocate(crowd, 1, sizeof *race);
    race->cars = crowd_allocate(crowd, count, sizeof *race->cars);
    race->throttles = crowd_allocate(crowd, count, sizeof *race->throttles);
    race->kerbs = crowd_allocate(crowd, count, sizeof *race->kerbs);
    race->cues = crowd_allocate(crowd, count, MOST_CUES_EACH * sizeof *race->cues);
    crowd->shots = crowd_allocate(crowd, count, sizeof *crowd->shots);
    crowd->views = crowd_allocate(crowd, count, sizeof *crowd->views);
    add_content(crowd, race);

    shd_comfort_def comfort;
    shd_comfort_def_init(&comfort, sizeof comfort);
    comfort.shake = 0.5f;
    comfort.level_horizon = 1;
    for (uint32_t i = 0; i < count; i++) {
        struct car *car = &race->cars[i];
        car->heading = between(crowd, 0, 360);
        car->radius = RADIUS + between(crowd, -5, 5);
        car->speed = car->wanted_speed = between(crowd, 20, 70);
        car->angle = roll(crowd, ANGLES);
        car->replay_left = between(crowd, 0.1f, REPLAY_LENGTH);
        carry_out(crowd, (struct cue){CUT, i});
        carry_out(crowd, (struct cue){START_REPLAY, i});
        if (i % 4 == 3)
            check(crowd, shd_set_comfort(crowd->world, &crowd->cameras[i], 1, &comfort));
    }
}

const struct workload race_workloads[] = {
    {"race", "a driving game: rigs, cuts, curves, timelines, keep framed and uneven steps", set_up,
     shake, simulate, .sizes = (const uint32_t[]){4, 64, 1024, 16384, 0}, .space = SHD_SPACE_UNITY,
     .warm_up = 360, .length = 600, .every_backend = true},
    {0},
};
