/* The fields of a world, its cameras, and what the host tells them. */
#include "defs/types.h"

#define THRESHOLD(member, value, in) FLOATS(member, 0, LARGEST, value), .unit = (in)

static const char *const spaces[] = {"unreal", "unity", "gltf", "blender", "2d", NULL};
static const char *const targets[] = {"nothing", "point", "camera", NULL};

const char *const shdi_fov_axis_names[4] = {"unstated", "vertical", "horizontal", NULL};

shd_status shdi_fov_check(shd_fov_axis axis, float aspect, struct error *error) {
    if (axis != SHD_FOV_HORIZONTAL || aspect > 0) return SHD_OK;
    return FAIL(
        error, SHD_INVALID,
        "aspect: a horizontal fov needs the picture's width over its height, such as 1.7778");
}

static shd_status check_world(const void *def, struct error *error) {
    const shd_world_def *world = def;
    TRY(shdi_fov_check(world->fov_axis, world->aspect, error));
    if (!world->allocate == !world->release) return SHD_OK;
    return FAIL(error, SHD_INVALID, "allocate: give both allocate and release, or neither");
}

#define OWNER shd_world_def
static const struct field world_fields[] = {
    {CHOICE(space, spaces), .about = "The axes and units of positions and rotations."},
    {BITS(seed), .about = "Changes all random motion."},
    {BOOLEAN(hold_peaks, 1), .about = "Whether a step shows a peak that fell inside it."},
    {UNSIGNED(workers, 1, 256, 1), .about = "How many jobs may run at once."},
    {CHOICE(fov_axis, shdi_fov_axis_names), .about = "Which way a fov is measured."},
    {FLOATS(aspect, 0, 100, 0), .about = "The picture's width over its height; 0 is unknown."},
};
const struct def_type shdi_world_type = DEF_TYPE("world", true, world_fields, check_world);
#undef OWNER

#define OWNER shd_clock_def
static const struct field clock_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "What cameras choose it by."},
    {DOUBLES(time_scale, 0, SHD_MAX_STRENGTH, 1), .about = "Times the world's; 0 pauses."},
    {BOOLEAN(real_time_shots, 0), .about = "Whether its cameras' shots move in real time."},
};
const struct def_type shdi_clock_type = DEF_TYPE("clock", true, clock_fields, NULL);
#undef OWNER

#define OWNER shd_thresholds_def
static const struct field thresholds_fields[] = {
    {THRESHOLD(walk_speed, 10, "cm/s"), .about = "Slower than this, a character stands."},
    {THRESHOLD(step_length, 45, "cm"), .about = "A footstep is this much travel, plus step_time."},
    {FLOATS(step_time, 0, HOUR, 0.25), .unit = "s", .about = "And this long at the present speed."},
    {THRESHOLD(land_speed, 50, "cm/s"), .about = "A slower landing is no event."},
    {THRESHOLD(land_full_at, 1000, "cm/s"), .about = "The falling speed that gives strength 1."},
    {THRESHOLD(jump_speed, 50, "cm/s"), .about = "The rising speed that makes a jump."},
    {THRESHOLD(jolt_acceleration, 4000, "cm/s/s"), .about = "A slower change is no jolt."},
    {THRESHOLD(jolt_speed, 500, "cm/s"), .about = "The change of velocity that is a jolt."},
    {THRESHOLD(jolt_full_at, 1500, "cm/s"), .about = "The change that gives strength 1."},
    {THRESHOLD(whip_pan_rate, 240, "degrees/s"), .about = "The turn that is a whip pan."},
    {THRESHOLD(whip_pan_full_at, 720, "degrees/s"), .about = "The turn that gives strength 1."},
};
const struct def_type shdi_thresholds_type = DEF_TYPE("thresholds", true, thresholds_fields, NULL);
#undef OWNER

#define OWNER shd_camera_def
static const struct field camera_fields[] = {
    {UNSIGNED(tags, 0, UINT32_MAX, 1), .about = "A mask that places and volumes choose by."},
    {UNSIGNED(seed, 0, UINT32_MAX, 0), .about = "Makes its motion its own."},
    {BOOLEAN(has_seed, 0), .about = "Whether the seed is given."},
};
const struct def_type shdi_camera_type = DEF_TYPE("camera", true, camera_fields, NULL);
#undef OWNER

#define OWNER shd_shot
static const struct field shot_fields[] = {
    {POSITION(position), .about = "Where the camera is."},
    {FLOATS(rotation, -2, 2, 0), .flags = IS_ROTATION, .about = "Where it looks."},
    {FLOATS(fov, 0, 360, 60), .unit = "degrees", .about = "Its field of view."},
    {POSITION(subject), .about = "What to keep framed."},
    {UNSIGNED(flags, 0, 2 * SHD_SHOT_HAS_SUBJECT - 1, 0), .about = "SHD_SHOT_ bits."},
};
const struct def_type shdi_shot_type = DEF_TYPE("shot", false, shot_fields, NULL);
#undef OWNER

#define OWNER shd_character
static const struct field character_fields[] = {
    {FLOATS(velocity, -LARGEST, LARGEST, 0), .about = "In the world's units a second."},
    {POSITION(position), .about = "Where places and volumes measure to."},
    {FLOATS(heading, -1e6, 1e6, 0), .unit = "degrees", .about = "Right of the world's forward."},
    {UNSIGNED(flags, 0, 2 * SHD_CHARACTER_RIDING - 1, 0), .about = "SHD_CHARACTER_ bits."},
};
const struct def_type shdi_character_type = DEF_TYPE("character", false, character_fields, NULL);
#undef OWNER

#define OWNER shd_ground
static const struct field ground_fields[] = {
    {FLOATS(up, -LARGEST, LARGEST, 0), .about = "The way the character stands; 0 is the world's."},
    {FLOATS(velocity, -LARGEST, LARGEST, 0), .about = "Of what it stands on."},
};
const struct def_type shdi_ground_type = DEF_TYPE("ground", false, ground_fields, NULL);
#undef OWNER

#define OWNER shd_aim_def
static const struct field aim_fields[] = {
    {CHOICE(at, targets), .about = "The kind of target."},
    {POSITION(point), .about = "The target, if it is a point."},
    {BITS(camera), .about = "The target, if it is a camera."},
    {FLOATS(offset, -LARGEST, LARGEST, 0), .about = "A world vector added to the target."},
    {FLOATS(speed, 0, 1000, 1), .about = "Times 120 degrees a second; 100 snaps."},
    {FLOATS(yaw_limit, 0, 180, 70), .unit = "degrees", .about = "How far it turns either way."},
    {FLOATS(pitch_limit, 0, 90, 45), .unit = "degrees", .about = "How far it looks up or down."},
    {SECONDS(delay, 0, DAY, 0), .about = "Until the action starts."},
    {SECONDS(duration, 0, DAY, SHD_AUTO), .flags = MAY_BE_AUTO, .about = "Until it ends, if ever."},
    {BOOLEAN(realign_at_start, 0), .about = "Remembers the head's direction as it starts."},
    {BOOLEAN(realign_continuously, 0), .about = "And at every step after the first large move."},
};
const struct def_type shdi_aim_type = DEF_TYPE("aim", true, aim_fields, NULL);
#undef OWNER

#define OWNER shd_angles
static const struct field angles_fields[] = {
    {FLOATS(yaw, -360, 360, 0), .unit = "degrees", .about = "To the right."},
    {FLOATS(pitch, -360, 360, 0), .unit = "degrees", .about = "Upward."},
};
const struct def_type shdi_angles_type = DEF_TYPE("angles", false, angles_fields, NULL);
#undef OWNER

#define OWNER shd_compose_def
static const struct field compose_fields[] = {
    {BOOLEAN(level_horizon, 0), .about = "Whether yaw is about up."},
    {STRUCT(aim, shdi_angles_type), .about = "Turns the shot before the pose does."},
    {FLOATS(up, -LARGEST, LARGEST, 0), .about = "What to level about; 0 is the world's up."},
};
const struct def_type shdi_compose_type = DEF_TYPE("compose", true, compose_fields, NULL);
#undef OWNER
