/* The keys of a scene and of its cameras. */
#include "scene/script.h"
#include "takes/path.h"

static const struct field no_fields[1];
#define PLACEHOLDER(title)                                                                         \
    { .name = (title), .fields = no_fields }

const struct def_type shdf_cue_type = PLACEHOLDER("cue"), shdf_track_type = PLACEHOLDER("track"),
                      shdf_target_type = PLACEHOLDER("target"),
                      shdf_path_type = PLACEHOLDER("path");

static const char *const spaces[] = {"unreal", "unity", "gltf", "blender", "2d", NULL};
static const char *const blends[] = {"linear", "smooth", "step", NULL};

#define OWNER struct shot_keys
static const struct field shot_fields[] = {
    {POSITION(position), .about = "Where the camera is."},
    {FLOATS(rotation, -1e6, 1e6, 0), .unit = "degrees",
     .about = "Pitch, yaw and roll, signed as in a pose."},
    {FLOATS(fov, 0, 360, 60), .unit = "degrees",
     .about = "The field of view, on the scene's fov_axis."},
    {POSITION(subject), .about = "What to keep framed; null for nothing."},
    {BOOLEAN(has_subject, 0)},
};
const struct def_type shdf_shot_type = DEF_TYPE("shot", false, shot_fields, NULL);
#undef OWNER

#define OWNER struct character_keys
static const struct field character_fields[] = {
    {FLOATS(velocity, -LARGEST, LARGEST, 0),
     .about = "In the world's units a second. It does not move the camera."},
    {POSITION(position), .about = "Where places and volumes measure to; null for the camera."},
    {FLOATS(heading, -1e6, 1e6, 0), .unit = "degrees",
     .about = "To the right of the world's forward; null to face as the camera does."},
    {BOOLEAN(grounded, 1), .about = "False while it is in the air."},
    {BOOLEAN(crouching, 0), .about = "The signal character.crouching."},
    {BOOLEAN(sprinting, 0), .about = "The signal character.sprinting, which builds effort."},
    {BOOLEAN(aiming, 0), .about = "The signal character.aiming."},
    {BOOLEAN(swimming, 0), .about = "The signal character.swimming."},
    {BOOLEAN(riding, 0), .about = "A vehicle or a mount carries it, so it takes no steps."},
    {FLOATS(up, -LARGEST, LARGEST, 0), .about = "The way that it stands; 0 is the world's up."},
    {FLOATS(ground_velocity, -LARGEST, LARGEST, 0),
     .about = "Of what it stands on. Its steps are measured against that."},
    {FLOATS(head_height, -LARGEST, LARGEST, 0),
     .about = "How far above its position an aim at this camera looks."},
    {BOOLEAN(sends_footsteps, 0), .about = "Footsteps come from event cues, not from travel."},
    {BOOLEAN(absent, 0), .about = "The camera has no character, until its next character cue."},
    {BOOLEAN(has_position, 0)},
    {BOOLEAN(has_heading, 0)},
};
const struct def_type shdf_character_type = DEF_TYPE("character", false, character_fields, NULL);
#undef OWNER

#define OWNER struct track_key
static const struct field track_key_fields[] = {
    {SECONDS(time, 0, YEAR, 0), .flags = REQUIRED, .about = "When the camera is here."},
    {INLINE(shot, shdf_shot_type)},
    {CHOICE(blend, blends), .about = "The way to the next key; step holds, and then cuts."},
};
const struct def_type shdf_track_key_type = DEF_TYPE("track_key", false, track_key_fields, NULL);
#undef OWNER

static const char *const track_spaces[] = {"auto", "unreal",  "unity", "gltf", "blender",
                                           "2d",   "optical", "euroc", NULL};
static const char *const ups[] = {"z", "y", "x", "-z", "-y", "-x", NULL};
const char *const shdf_rotation_order_names[7] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX", NULL};

#define OWNER shd_track_def
static const struct field track_file_fields[] = {
    {TEXT(file, 4095), .flags = REQUIRED, .about = "The path of a .chan, TUM, CSV or glTF file."},
    {CHOICE(space, track_spaces),
     .about = "The file's axes and units; auto is the usual one of its format."},
    {TEXT(camera, SHD_MAX_CAMERA_NAME),
     .about = "Which of the file's cameras, or in glTF any node."},
    {TEXT(animation, SHD_MAX_CAMERA_NAME),
     .about = "Which of a glTF file's animations; by default, all."},
    {TEXT(columns, 4095), .about = "What each column is, as in time(ms),-,x,y,z,rx,ry,rz."},
    {DOUBLES(fps, 0, 1e6, 0),
     .about = "The rate of a file that has frames and no times; 0 is 24, with a warning."},
    {SECONDS(start, 0, YEAR, SHD_AUTO), .flags = MAY_BE_AUTO,
     .about = "When its first key falls; by default, as in the file, but not before 0."},
    {DOUBLES(cut_ratio, 0, 1e6, USUAL_CUT_RATIO),
     .about = "A jump this many times as fast as the motion beside it is a cut; 0 finds none."},
    {CHOICE(rotation_order, shdf_rotation_order_names),
     .about = "Of the file's angles; Nuke's is ZXY."},
    {CHOICE(up, ups), .about = "The world's up, in the spaces optical and euroc."},
};

static shd_status check_track_file(const void *def, struct error *error) {
    const shd_track_def *track = def;
    if (track->fps > 0 && track->fps < 0.001)
        return FAIL(error, SHD_INVALID, "fps: must be 0.001 or more, not %g", track->fps);
    if (track->cut_ratio > 0 && track->cut_ratio < 2)
        return FAIL(error, SHD_INVALID, "cut_ratio: must be 0, or 2 or more, not %g",
                    track->cut_ratio);
    return SHD_OK;
}
const struct def_type shdf_track_file_type =
    DEF_TYPE("track_file", true, track_file_fields, check_track_file);
#undef OWNER

void shd_track_def_init(shd_track_def *def, size_t size) {
    shdi_def_init(&shdf_track_file_type, def, size);
}

#define OWNER struct named_value
static const struct field value_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "The NAME of the signal value.NAME."},
    {FLOATS(value, -LARGEST, LARGEST, 0), .flags = REQUIRED, .about = "Its number."},
};
static const struct def_type value_type = DEF_TYPE("value", false, value_fields, NULL);
#undef OWNER

#define OWNER struct event_shake
static const struct field event_shake_fields[] = {
    {NAME(event), .flags = REQUIRED, .about = "The event to wait for."},
    {NAME(shake), .flags = REQUIRED, .about = "What it plays."},
    {STRENGTH(strength, 1), .about = "Multiplies the event's strength."},
};
static const struct def_type event_shake_type =
    DEF_TYPE("event_shake", false, event_shake_fields, NULL);
#undef OWNER

#define OWNER struct camera_keys
static const struct field camera_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "What cues and output call it."},
    {UNSIGNED(count, 1, SHD_MAX_CAMERAS, 1), .about = "Makes copies: NAME.0, NAME.1 and so on."},
    {BOOLEAN(has_count, 0)},
    {INLINE(def, shdi_camera_type)},
    {INLINE(shot, shdf_shot_type)},
    {LATER("track", FIELD_OPTION), .type = &shdf_track_type,
     .about =
         "Keys that move the camera; or a file of them or of a path, by its name or with options."},
    {LIST_OF(body, body_count, shdi_name_type, MOST_HELD), .about = "Shakes that always run."},
    {NAME(rig), .about = "Its shot style."},
    {NAME(handheld), .about = "The shake that runs unless its rig names a handheld one."},
    {LIST_OF(event_shakes, event_shake_count, event_shake_type, SHD_MAX_EVENT_SHAKES),
     .flags = IS_PAIRS, .about = "For each event, the shake that it plays."},
    {LIST_OF(values, value_count, value_type, SHD_MAX_VALUES), .flags = IS_PAIRS,
     .about = "The signals value.NAME, by NAME."},
    {OPTION(character, shdf_character_type), .about = "Whoever carries it."},
    {OPTION(comfort, shdi_comfort_type), .about = "Its player's settings."},
    {OPTION(move_limit, shdi_move_limit_type), .about = "How far its shake may move it."},
    {NAME(clock), .about = "The clock that it is on; by default, the world's."},
    {NAME(profile), .about = "Its numbers for the mixer and thresholds; by default, the world's."},
    {NAME(watches), .about = "The camera whose shake it shows."},
    {BOOLEAN(enabled, 1), .about = "False while nobody looks through it."},
    {BOOLEAN(present, 1), .about = "False keeps it out of the world until an add_camera cue."},
};
const struct def_type shdf_camera_type = DEF_TYPE("camera", false, camera_fields, NULL);
#undef OWNER

#define OWNER struct volume_keys
static const struct field volume_fields[] = {
    {NAME(name), .about = "What cues call it."},
    {INLINE(def, shdi_volume_type)},
};
const struct def_type shdf_volume_type = DEF_TYPE("volume", false, volume_fields, NULL);
#undef OWNER

#define OWNER shd_mixer_def
static const struct field mixer_fields[] = {
    {LATER("groups", FIELD_LIST), .type = &shdi_group_type, .max = SHD_MAX_GROUPS,
     .about = "Each changes the group with its name, key by key, or adds one."},
    {STRUCT(ceiling, shdi_ceiling_type), .about = "The squeeze on everything together."},
};
const struct def_type shdf_mixer_type = DEF_TYPE("mixer", true, mixer_fields, NULL);
#undef OWNER

#define OWNER shd_profile_def
static const struct field profile_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "What cameras choose it by."},
    {LATER("mixer", FIELD_OPTION), .type = &shdf_mixer_type,
     .about = "The numbers in which its groups and ceiling differ from the world's."},
    {LATER("thresholds", FIELD_OPTION), .type = &shdi_thresholds_type,
     .about = "The thresholds in which it differs from the world."},
};
const struct def_type shdf_profile_type = DEF_TYPE("profile", true, profile_fields, NULL);
#undef OWNER

static shd_status check_scene(const void *def, struct error *error) {
    const struct script *script = def;
    TRY(shdi_fov_check(script->fov_axis, script->aspect, error));
    if (script->duration * script->tick_rate <= MOST_STEPS) return SHD_OK;
    return FAIL(error, SHD_LIMIT, "duration: times tick_rate, it is %.0f ticks; the limit is %d",
                script->duration * script->tick_rate, MOST_STEPS);
}

#define OWNER struct script
static const struct field scene_fields[] = {
    {UNSIGNED(version, 1, 1, 1), .about = "The version of this format."},
    {SECONDS(duration, 0, YEAR, SHD_AUTO), .flags = MAY_BE_AUTO,
     .about = "How many seconds the scene lasts; by default, until its tracks end."},
    {DOUBLES(tick_rate, 0.001, 10000, 120), .unit = "a second", .about = "How often it steps."},
    {BITS(seed), .about = "Changes all random motion."},
    {CHOICE(space, spaces), .about = "The axes and units of positions and rotations."},
    {CHOICE(fov_axis, shdi_fov_axis_names),
     .about = "Which way a fov is measured; unstated is vertical."},
    {FLOATS(aspect, 0, 100, 0), .about = "The picture's width over its height; 0 is unknown."},
    {STRUCT(thresholds, shdi_thresholds_type), .about = "When the built-in events fire."},
    {LATER("mixer", FIELD_STRUCT), .type = &shdf_mixer_type, .about = "Changes to the mixer."},
    {LIST_OF(profiles, profile_count, shdf_profile_type, SHD_MAX_PROFILES), .flags = READ_LATER,
     .about = "Other numbers for the mixer and thresholds, for the cameras that choose them."},
    {LIST_OF(clocks, clock_count, shdi_clock_type, SHD_MAX_CLOCKS), .flags = READ_LATER,
     .about = "Settings for clocks. One that is only named has the defaults."},
    {LATER("include", FIELD_LIST), .type = &shdf_path_type, .max = SHD_MAX_SHAKES,
     .about = "Files of shakes, found from the scene's folder."},
    {LATER("shakes", FIELD_LIST), .type = &shdi_shake_type, .max = SHD_MAX_SHAKES,
     .about = "They replace included and built-in shakes with the same names."},
    {LIST_OF(rigs, rig_count, shdi_rig_type, SHD_MAX_SHAKES), .flags = READ_LATER,
     .about = "Shot styles, besides the built-in ones."},
    {LIST_OF(timelines, timeline_count, shdi_timeline_type, SHD_MAX_SHAKES), .flags = READ_LATER,
     .about = "Clips for a timeline cue to play."},
    {LIST_OF(volumes, volume_count, shdf_volume_type, SHD_MAX_VOLUMES), .flags = READ_LATER,
     .about = "Regions that shake the cameras inside."},
    {LIST_OF(cameras, camera_count, shdf_camera_type, MOST_ENTRIES), .flags = READ_LATER,
     .about = "By default there is one, named main."},
    {LATER("cues", FIELD_LIST), .type = &shdf_cue_type, .max = MOST_CUES,
     .about = "What happens, and when. A path stands for the cues of a CSV log."},
};
const struct def_type shdf_scene_type = DEF_TYPE("scene", false, scene_fields, check_scene);
_Static_assert(sizeof(OWNER) <= sizeof(union any_def), "a script must fit in any_def");
#undef OWNER
