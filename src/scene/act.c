/* Acting signals out. Few can simply be set, so a character and a camera move in the way that gives
 * them, in the default space: X forward, Y right, Z up. */
#include "scene/stage.h"

#define TICK (1.0 / STAGE_RATE)
#define WALK 140.0 /* cm a second */
#define SPRINT 600.0

enum { SHOT, CHARACTER, FOCUS, FIRST_VALUE, KINDS = FIRST_VALUE + SHD_MAX_VALUES }; /* of cue */

struct actor {
    const struct role *role;
    uint32_t tick;
    double position[3], angles[3], fov;       /* of the camera */
    double camera_gain[3], character_gain[3]; /* the speed that accelerations have added */
    double heading, effort, trauma;
    json_t *last[KINDS]; /* the keys that each kind of cue had last */
};

static bool is_heard(const struct actor *actor, enum signal signal) {
    return actor->role->sweeps[signal].name;
}

static double clamp(double x, double low, double high) { return MAX(low, MIN(x, high)); }

/* Rises over the first third of the stage, and comes back toward its end. */
static double level(const struct actor *actor, unsigned signal) {
    const struct sweep *sweep = &actor->role->sweeps[signal];
    double part = actor->role->duration > 0 ? actor->tick * TICK / actor->role->duration : 0;
    double x = clamp(MIN((part - 0.03) / 0.3, (0.92 - part) / 0.2), 0, 1);
    return sweep->rest + (sweep->full - sweep->rest) * x * x * (3 - 2 * x);
}

static double either(const struct actor *actor, enum signal first, enum signal second) {
    return level(actor, is_heard(actor, first) ? first : second);
}

/* Issues a cue unless it would say what the last of its kind did. */
static void change(struct staging *staging, struct actor *actor, size_t kind, const char *verb,
                   json_t *keys) {
    if (!json_equal(keys, actor->last[kind]))
        shdf_stage_cue(staging, actor->tick * TICK, actor->role->camera, verb, json_incref(keys));
    json_decref(actor->last[kind]);
    actor->last[kind] = keys;
}

/* A level vector turned `yaw` degrees to the right. */
static void turn(double vector[3], double yaw) {
    float q[4];
    shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, (float)yaw, 0, q);
    double cosine = 1 - 2.0 * q[2] * q[2], sine = 2.0 * q[2] * q[3], forward = vector[0];
    vector[0] = forward * cosine - vector[1] * sine;
    vector[1] = forward * sine + vector[1] * cosine;
}

static double spin(double angle, double rate) {
    angle += clamp(rate, -1e4, 1e4) * TICK;
    return angle > 180 ? angle - 360 : angle < -180 ? angle + 360 : angle;
}

static bool hears_any(const struct role *role, enum signal first, enum signal last) {
    for (enum signal signal = first; signal <= last; signal++)
        if (role->sweeps[signal].name) return true;
    return false;
}

static bool camera_moves(const struct role *role) {
    return role->travel > 0 || hears_any(role, CAMERA_SPEED, CAMERA_SUBJECT_DISTANCE);
}

uint32_t shdf_cues_a_tick(const struct role *role) {
    return role->value_count + camera_moves(role) +
           hears_any(role, CHARACTER_SPEED, SIGNAL_EFFORT) + !!role->sweeps[SIGNAL_FOCUS].name +
           !!role->sweeps[SIGNAL_TRAUMA].name;
}

static void move_camera(struct staging *staging, struct actor *actor) {

    double velocity[3] = {either(actor, CAMERA_FORWARD_SPEED, CAMERA_SPEED),
                          level(actor, CAMERA_RIGHT_SPEED), level(actor, CAMERA_UP_SPEED)};
    if (!actor->role->sweeps[CAMERA_SPEED].is_set && !is_heard(actor, CAMERA_FORWARD_SPEED))
        velocity[0] = MAX(velocity[0], actor->role->travel);
    double push[3] = {either(actor, CAMERA_FORWARD_ACCELERATION, CAMERA_ACCELERATION),
                      level(actor, CAMERA_RIGHT_ACCELERATION),
                      level(actor, CAMERA_UP_ACCELERATION)};
    for (int i = 0; i < 3; i++) velocity[i] += actor->camera_gain[i] += push[i] * TICK;
    double *at = actor->position, *angles = actor->angles, ahead[3] = {1, 0, 0};
    turn(velocity, angles[1]);
    if (actor->tick) {
        for (int i = 0; i < 3; i++) at[i] = clamp(at[i] + velocity[i] * TICK, -1e11, 1e11);
        angles[0] = spin(angles[0], level(actor, CAMERA_PITCH_RATE));
        angles[1] = spin(angles[1], either(actor, CAMERA_YAW_RATE, CAMERA_TURN_RATE));
        angles[2] = spin(angles[2], level(actor, CAMERA_ROLL_RATE));
        actor->fov += level(actor, CAMERA_ZOOM_RATE) * TICK;
    }
    if (is_heard(actor, CAMERA_PITCH)) angles[0] = clamp(level(actor, CAMERA_PITCH), -90, 90);
    if (is_heard(actor, CAMERA_FOV)) actor->fov = level(actor, CAMERA_FOV);

    double distance = level(actor, CAMERA_SUBJECT_DISTANCE);
    turn(ahead, angles[1]);
    json_t *subject =
        is_heard(actor, CAMERA_SUBJECT_DISTANCE)
            ? json_pack("[fff]", at[0] + ahead[0] * distance, at[1] + ahead[1] * distance, at[2])
            : json_null();
    change(staging, actor, SHOT, "shot",
           json_pack("{s[fff]s[fff]sfsosb}", "position", at[0], at[1], at[2], "rotation", angles[0],
                     angles[1], angles[2], "fov", clamp(actor->fov, 0, 360), "subject", subject,
                     "cut", 0));
}

/* Effort builds in 8 s of sprinting, and drains in 12. */
static bool sprints(struct actor *actor) {
    if (!is_heard(actor, SIGNAL_EFFORT) || actor->role->sweeps[CHARACTER_SPRINTING].is_set)
        return level(actor, CHARACTER_SPRINTING) >= 0.5;
    const struct sweep *effort = &actor->role->sweeps[SIGNAL_EFFORT];
    bool sprinting = effort->is_set ? actor->effort < effort->full
                                    : actor->tick * TICK < actor->role->duration * 0.45;
    actor->effort = clamp(actor->effort + (sprinting ? TICK / 8 : -TICK / 12), 0, 1);
    return sprinting;
}

static double forward_speed(const struct actor *actor, bool sprinting, bool airborne) {
    static const enum signal speeds[] = {CHARACTER_FORWARD_SPEED, CHARACTER_GROUND_SPEED,
                                         CHARACTER_SPEED};
    const struct sweep *sweeps = actor->role->sweeps;
    double swept = 0, steps = clamp(level(actor, CHARACTER_STEP_RATE), 0, 3.9);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        double speed = level(actor, speeds[i]);
        if (sweeps[speeds[i]].is_set) return speed;
        if (fabs(speed) > fabs(swept)) swept = speed;
    }
    double pace = 45 * steps / (1 - steps / 4);
    if (sweeps[CHARACTER_STEP_RATE].is_set) return pace;
    if (is_heard(actor, CHARACTER_STEP_RATE) && pace >= fabs(swept)) return pace;
    if (level(actor, CHARACTER_STILL_TIME) > 0) return 0;
    /* With nothing to say how fast, it walks; what needs footsteps never stands for long. */
    if (swept != 0) return actor->role->walks && swept > 0 ? MAX(swept, WALK) : swept;
    for (size_t i = 0; !actor->role->walks && !sprinting && i < COUNT_OF(speeds); i++)
        if (is_heard(actor, speeds[i])) return 0;
    return airborne ? 0 : sprinting ? SPRINT : WALK;
}

static void move_character(struct staging *staging, struct actor *actor) {
    double up = level(actor, CHARACTER_RISING_SPEED) - level(actor, CHARACTER_FALLING_SPEED);
    if (up == 0) up = level(actor, CHARACTER_RISING_SPEED); /* both are swept: one has to show */
    bool sprinting = sprints(actor), airborne = up != 0 || level(actor, CHARACTER_AIR_TIME) > 0;
    const struct sweep *grounded = &actor->role->sweeps[CHARACTER_GROUNDED];
    if (grounded->is_set || (grounded->name && grounded->full < 0.5))
        airborne = grounded->full < 0.5;

    double velocity[3] = {forward_speed(actor, sprinting, airborne),
                          level(actor, CHARACTER_RIGHT_SPEED), up};
    double push[2] = {either(actor, CHARACTER_FORWARD_ACCELERATION, CHARACTER_ACCELERATION),
                      level(actor, CHARACTER_RIGHT_ACCELERATION)};
    for (int i = 0; i < 2; i++) velocity[i] += actor->character_gain[i] += push[i] * TICK;
    if (actor->tick) actor->heading = spin(actor->heading, level(actor, CHARACTER_TURN_RATE));
    turn(velocity, actor->heading);
    for (int i = 0; i < 3; i++) velocity[i] = clamp(velocity[i], -LARGEST, LARGEST);
    change(staging, actor, CHARACTER, "character",
           json_pack("{s[fff]sfsbsbsbsbsb}", "velocity", velocity[0], velocity[1], velocity[2],
                     "heading", actor->heading, "grounded", !airborne, "sprinting", sprinting,
                     "crouching", level(actor, CHARACTER_CROUCHING) >= 0.5, "aiming",
                     level(actor, CHARACTER_AIMING) >= 0.5, "swimming",
                     level(actor, CHARACTER_SWIMMING) >= 0.5));
}

/* A set trauma is topped up as it drains. Otherwise it is dealt whole, and left to drain. */
static void add_trauma(struct staging *staging, struct actor *actor) {
    const struct sweep *trauma = &actor->role->sweeps[SIGNAL_TRAUMA];
    double wanted = clamp(trauma->full, 0, 1);
    if (wanted > actor->trauma && (trauma->is_set || actor->tick % (2 * STAGE_RATE) == 0)) {
        shdf_stage_cue(staging, actor->tick * TICK, actor->role->camera, "trauma",
                       json_pack("{sf}", "value", wanted - actor->trauma));
        actor->trauma = wanted;
    }
    actor->trauma = MAX(0, actor->trauma - TICK);
}

void shdf_act(struct staging *staging, const struct role *role) {
    struct actor actor = {.role = role, .fov = 60};
    json_t *cues = json_object_get(staging->scene, "cues");
    double end = shdf_cues_a_tick(role) ? role->duration : 0;
    for (; actor.tick * TICK <= end && json_array_size(cues) <= MOST_STAGED_CUES; actor.tick++) {
        if (camera_moves(role)) move_camera(staging, &actor);
        move_character(staging, &actor);
        add_trauma(staging, &actor);
        if (is_heard(&actor, SIGNAL_FOCUS))
            change(staging, &actor, FOCUS, "focus",
                   json_pack("{sf}", "value", clamp(level(&actor, SIGNAL_FOCUS), 0, 1)));
        for (uint32_t v = 0; v < role->value_count; v++)
            change(staging, &actor, FIRST_VALUE + v, "value",
                   json_pack("{sssf}", "name", value_name(role->sweeps[SIGNAL_VALUE + v].name),
                             "value", clamp(level(&actor, SIGNAL_VALUE + v), -LARGEST, LARGEST)));
    }
    for (size_t i = 0; i < KINDS; i++) json_decref(actor.last[i]);
}
