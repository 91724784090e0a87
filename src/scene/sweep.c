#include "scene/sweep.h"

#include "defs/pace.h"
#include "scene/script.h"
#include "shudder/readout.h"

#define WALK 140.0 /* cm a second */
#define SPRINT 600.0

/* The signals as they should be during one tick. */
struct levels {
    const struct stage *stage;
    uint64_t tick;
    double seconds;       /* of the tick */
    double progress;      /* from 0 at `rest` to 1 at `full`, before easing */
    float effort, trauma; /* as the world has them, where the stage uses them */
};

static double clamp(double x, double low, double high) { return MAX(low, MIN(x, high)); }

static bool is_used(const struct levels *now, enum signal signal) {
    return now->stage->sweeps[signal].name;
}

static double level(const struct levels *now, unsigned signal) {
    const struct sweep *sweep = &now->stage->sweeps[signal];
    double x = now->progress;
    return sweep->rest + (sweep->full - sweep->rest) * x * x * (3 - 2 * x);
}

static double either(const struct levels *now, enum signal first, enum signal second) {
    return level(now, is_used(now, first) ? first : second);
}

/* Turns a level vector `yaw` degrees to the right. */
static void turn(double vector[3], double yaw) {
    float q[4];
    shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, (float)yaw, 0, q);
    double cosine = 1 - 2.0 * q[2] * q[2], sine = 2.0 * q[2] * q[3], forward = vector[0];
    vector[0] = forward * cosine - vector[1] * sine;
    vector[1] = forward * sine + vector[1] * cosine;
}

static double spin(const struct levels *now, double angle, double rate) {
    angle += clamp(rate, -1e4, 1e4) * now->seconds;
    return angle > 180 ? angle - 360 : angle < -180 ? angle + 360 : angle;
}

static bool camera_moves(const struct levels *now) {
    for (enum signal signal = CAMERA_SPEED; signal <= CAMERA_SUBJECT_DISTANCE; signal++)
        if (is_used(now, signal)) return true;
    return now->stage->travel > 0;
}

static shd_shot move_camera(const struct levels *now, struct stage_state *state) {
    double velocity[3] = {either(now, CAMERA_FORWARD_SPEED, CAMERA_SPEED),
                          level(now, CAMERA_RIGHT_SPEED), level(now, CAMERA_UP_SPEED)};
    if (!now->stage->sweeps[CAMERA_SPEED].is_set && !is_used(now, CAMERA_FORWARD_SPEED))
        velocity[0] = MAX(velocity[0], now->stage->travel);
    double push[3] = {either(now, CAMERA_FORWARD_ACCELERATION, CAMERA_ACCELERATION),
                      level(now, CAMERA_RIGHT_ACCELERATION), level(now, CAMERA_UP_ACCELERATION)};
    for (int i = 0; i < 3; i++) velocity[i] += state->camera_gain[i] += push[i] * now->seconds;
    double *at = state->position, *angles = state->angles;
    turn(velocity, angles[1]);
    if (now->tick) {
        for (int i = 0; i < 3; i++) at[i] = clamp(at[i] + velocity[i] * now->seconds, -1e11, 1e11);
        angles[0] = spin(now, angles[0], level(now, CAMERA_PITCH_RATE));
        angles[1] = spin(now, angles[1], either(now, CAMERA_YAW_RATE, CAMERA_TURN_RATE));
        angles[2] = spin(now, angles[2], level(now, CAMERA_ROLL_RATE));
    }
    state->fov = now->tick ? state->fov + level(now, CAMERA_ZOOM_RATE) * now->seconds : 60;
    if (is_used(now, CAMERA_PITCH)) angles[0] = clamp(level(now, CAMERA_PITCH), -90, 90);
    if (is_used(now, CAMERA_FOV)) state->fov = level(now, CAMERA_FOV);

    shd_shot shot = {{at[0], at[1], at[2]}, .fov = (float)clamp(state->fov, 0, 360)};
    shd_rotation_from_angles(SHD_SPACE_UNREAL, (float)angles[0], (float)angles[1], (float)angles[2],
                             shot.rotation);
    if (!is_used(now, CAMERA_SUBJECT_DISTANCE)) return shot;
    double distance = level(now, CAMERA_SUBJECT_DISTANCE), ahead[3] = {1, 0, 0};
    turn(ahead, angles[1]);
    for (int i = 0; i < 3; i++) shot.subject[i] = at[i] + ahead[i] * distance;
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    return shot;
}

/* A set effort is held by sprinting whenever it falls short. A swept one gets one long sprint. */
static bool sprints(const struct levels *now) {
    if (!is_used(now, SIGNAL_EFFORT) || now->stage->sweeps[CHARACTER_SPRINTING].is_set)
        return level(now, CHARACTER_SPRINTING) >= 0.5;
    const struct sweep *effort = &now->stage->sweeps[SIGNAL_EFFORT];
    if (effort->is_set) return now->effort < effort->full;
    return (double)now->tick * now->seconds < now->stage->duration * 0.45;
}

static double forward_speed(const struct levels *now, const shd_thresholds_def *gait,
                            bool sprinting, bool airborne) {
    static const enum signal speeds[] = {CHARACTER_FORWARD_SPEED, CHARACTER_GROUND_SPEED,
                                         CHARACTER_SPEED};
    const struct stage *stage = now->stage;
    double swept = 0, steps = clamp(level(now, CHARACTER_STEP_RATE), 0, 3.9);
    bool uses_speed = false;
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        double speed = level(now, speeds[i]);
        if (stage->sweeps[speeds[i]].is_set) return speed;
        if (fabs(speed) > fabs(swept)) swept = speed;
        uses_speed |= is_used(now, speeds[i]);
    }
    double pace = gait->step_length * steps / (1 - steps * gait->step_time);
    if (stage->sweeps[CHARACTER_STEP_RATE].is_set) return pace;
    if (is_used(now, CHARACTER_STEP_RATE) && pace >= fabs(swept)) return pace;
    if (level(now, CHARACTER_STILL_TIME) > 0) return 0;
    /* A shake that needs footsteps never stands for long, and with no speed to follow it walks. */
    if (swept != 0) return stage->walks && swept > 0 ? MAX(swept, WALK) : swept;
    if (airborne || (uses_speed && !stage->walks && !sprinting)) return 0;
    return sprinting ? SPRINT : WALK;
}

static shd_character move_character(const struct levels *now, struct stage_state *state,
                                    const shd_thresholds_def *gait) {
    double up = level(now, CHARACTER_RISING_SPEED) - level(now, CHARACTER_FALLING_SPEED);
    if (up == 0) up = level(now, CHARACTER_RISING_SPEED); /* If both are swept, one has to show. */
    bool sprinting = sprints(now);
    bool airborne = up != 0 || level(now, CHARACTER_AIR_TIME) > 0;
    const struct sweep *grounded = &now->stage->sweeps[CHARACTER_GROUNDED];
    if (grounded->is_set || (grounded->name && grounded->full < 0.5))
        airborne = grounded->full < 0.5;

    double velocity[3] = {forward_speed(now, gait, sprinting, airborne),
                          level(now, CHARACTER_RIGHT_SPEED), up};
    double push[2] = {either(now, CHARACTER_FORWARD_ACCELERATION, CHARACTER_ACCELERATION),
                      level(now, CHARACTER_RIGHT_ACCELERATION)};
    for (int i = 0; i < 2; i++) velocity[i] += state->character_gain[i] += push[i] * now->seconds;
    if (now->tick) state->heading = spin(now, state->heading, level(now, CHARACTER_TURN_RATE));
    turn(velocity, state->heading);
    shd_character character = {.heading = (float)state->heading};
    for (int i = 0; i < 3; i++)
        character.velocity[i] = (float)clamp(velocity[i], -LARGEST, LARGEST);
    character.flags = SHD_CHARACTER_HAS_HEADING | !airborne * SHD_CHARACTER_GROUNDED |
                      sprinting * SHD_CHARACTER_SPRINTING |
                      (level(now, CHARACTER_CROUCHING) >= 0.5) * SHD_CHARACTER_CROUCHING |
                      (level(now, CHARACTER_AIMING) >= 0.5) * SHD_CHARACTER_AIMING |
                      (level(now, CHARACTER_SWIMMING) >= 0.5) * SHD_CHARACTER_SWIMMING;
    return character;
}

/* On a track the character goes along with the camera, and keeps its speed at the end. It is
 * absent for a cut, so that the next shot has a new one, whose other speed is no jolt. */
static void carry_on_track(const struct levels *now, const struct stage_state *state,
                           shd_character *character) {
    struct pace pace = pace_of(now->stage->tick_rate, 1);
    shd_time since = pace_time(pace, now->tick), time = pace_time(pace, now->tick + 1);
    const struct track *track = now->stage->track;
    bool cut, ends = time > shd_time_from_seconds(track->keys[track->count - 1].time);
    struct shot_keys from = shdf_track_at(track, since, since, &cut);
    struct shot_keys to = shdf_track_at(track, since, time, &cut);
    for (int i = 0; i < 3; i++) {
        double speed = clamp((to.position[i] - from.position[i]) / now->seconds, -LARGEST, LARGEST);
        character->velocity[i] = ends ? state->character.velocity[i] : (float)speed;
    }
    character->heading = 0;
    character->flags &= ~(uint32_t)SHD_CHARACTER_HAS_HEADING;
    if (!now->stage->sweeps[CHARACTER_GROUNDED].is_set) character->flags |= SHD_CHARACTER_GROUNDED;
    if (cut) *character = (shd_character){.flags = SHD_CHARACTER_ABSENT};
}

/* A set trauma is topped up as it drains. Otherwise it is dealt whole, and left to drain. */
static float trauma_to_add(const struct levels *now) {
    const struct sweep *trauma = &now->stage->sweeps[SIGNAL_TRAUMA];
    if (!trauma->is_set && now->tick % (uint64_t)(2 * now->stage->tick_rate) != 0) return 0;
    return (float)(clamp(trauma->full, 0, 1) - now->trauma);
}

/* Only a play at a place has a distance. Tags keep it to these cameras. */
static shd_status play(const struct stage *stage, double delay, shd_world *world,
                       const shd_camera *cameras, size_t count) {
    shd_play_def def;
    shd_play_def_init(&def, sizeof def);
    def.strength = stage->strength;
    def.delay = delay;
    double distance = stage->sweeps[SIGNAL_DISTANCE].full;
    if (distance <= 0 || stage->track)
        return shd_play_many(world, cameras, count, stage->shake, &def, NULL);
    shd_place_def place;
    shd_place_def_init(&place, sizeof place);
    place.position[0] = distance;
    place.inner = (float)(2 * distance);
    place.tags = 2;
    TRY(shd_set_tags(world, cameras, count, place.tags));
    TRY(shd_play_at(world, stage->shake, &place, &def, NULL));
    return shd_set_tags(world, cameras, count, 1);
}

/* Copies `value` over `last`, and says whether that changed it. */
static bool update(void *last, const void *value, size_t size) {
    return memcmp(last, value, size) != 0 && memcpy(last, value, size);
}

/* A sweep rises over the first third of the stage, and comes back toward its end. */
shd_status shdf_sweep(const struct stage *stage, struct stage_state *state, uint64_t tick,
                      shd_world *world, const shd_camera *cameras, size_t count) {
    double seconds = 1 / stage->tick_rate;
    if (!count || (double)tick * seconds > stage->duration) return SHD_OK;
    double part = stage->duration > 0 ? (double)tick * seconds / stage->duration : 0;
    struct levels now = {stage, tick, seconds,
                         .progress = clamp(MIN((part - 0.03) / 0.3, (0.92 - part) / 0.2), 0, 1)};
    if (is_used(&now, SIGNAL_EFFORT)) TRY(shd_read_signal(world, *cameras, "effort", &now.effort));
    if (is_used(&now, SIGNAL_TRAUMA)) TRY(shd_read_signal(world, *cameras, "trauma", &now.trauma));
    shd_shot shot = !stage->track && camera_moves(&now) ? move_camera(&now, state) : state->shot;
    if (update(&state->shot, &shot, sizeof shot))
        TRY(shd_set_shots(world, cameras, count, &shot, 0));

    shd_thresholds_def gait = {.size = sizeof gait};
    TRY(shd_get_thresholds(world, &gait));
    shd_character character = move_character(&now, state, &gait);
    if (stage->track) carry_on_track(&now, state, &character);
    if (update(&state->character, &character, sizeof character))
        TRY(shd_set_characters(world, cameras, count, &character, 0));

    float trauma = trauma_to_add(&now);
    float focus = (float)clamp(level(&now, SIGNAL_FOCUS), 0, 1);
    if (trauma > 0) TRY(shd_add_trauma(world, cameras, count, &trauma, 0));
    if (is_used(&now, SIGNAL_FOCUS)) TRY(shd_set_focus(world, cameras, count, &focus, 0));
    for (uint32_t v = SIGNAL_VALUE; v < SIGNAL_VALUE + stage->value_count; v++) {
        float value = (float)clamp(level(&now, v), -LARGEST, LARGEST);
        TRY(shd_set_values(world, cameras, count, value_name(stage->sweeps[v].name), &value, 0));
    }
    if (!stage->shake.id) return SHD_OK;
    for (; state->plays < stage->burst_count; state->plays++) {
        double delay = stage->start + state->plays * stage->burst_interval - (double)tick * seconds;
        if (delay >= seconds) break;
        TRY(play(stage, MAX(delay, 0), world, cameras, count));
    }
    return SHD_OK;
}
