/* The fields of plays, and of the sources that start them. */
#include "defs/types.h"

#define DISTANCE(member) FLOATS(member, 0, FARTHEST, 0)
#define TAGS(member) UNSIGNED(member, 0, UINT32_MAX, UINT32_MAX)

static const char *const shapes[] = {"box", "sphere", NULL};

#define OWNER const char *
static const struct field name_fields[] = {
    {"", FIELD_TEXT, .width = 1, .flags = REQUIRED, .max = SHD_MAX_NAME, .about = "A name."},
};
const struct def_type shdi_name_type = DEF_TYPE("name", false, name_fields, NULL);
#undef OWNER

#define OWNER shd_play_def
static const struct field play_fields[] = {
    {STRENGTH(strength, 1), .about = "Multiplies the shake."},
    {SECONDS(delay, -DAY, DAY, 0), .about = "Until it starts; negative: it began that long ago."},
    {SECONDS(duration, 0, DAY, SHD_AUTO), .flags = MAY_BE_AUTO, .about = "Overrides the shake's."},
    {CHOICE(plays, shdi_plays_names), .about = "Overrides the shake's."},
    {FLOATS(direction, -FARTHEST, FARTHEST, 0), .about = "A world vector for the shake's forward."},
    {UNSIGNED(seed, 0, UINT32_MAX, 0), .about = "Fixes the motion, whatever was played before."},
    {BOOLEAN(has_seed, 0), .about = "Whether the seed is given."},
};
const struct def_type shdi_play_type = DEF_TYPE("play", true, play_fields, NULL);
#undef OWNER

#define OWNER shd_place_def
static const struct field place_fields[] = {
    {POSITION(position), .about = "Where it happens."},
    {DISTANCE(inner), .about = "Full strength within this."},
    {DISTANCE(outer), .about = "Nothing past this."},
    {FLOATS(falloff, 0, 100, 1), .about = "The strength between them is (1 - x) ^ falloff."},
    {DISTANCE(speed), .about = "How fast it travels; 0 is at once."},
    {BOOLEAN(directional, 0), .about = "Points the push away from the place."},
    {TAGS(tags), .about = "Reaches the cameras that share a bit with this mask."},
};
const struct def_type shdi_place_type = DEF_TYPE("place", true, place_fields, NULL);
#undef OWNER

#define OWNER shd_rig_def
static const struct field rig_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "Its identity."},
    {TEXT(about, 4095), .about = "What it is for."},
    {NAME(handheld), .about = "The operator's shake; else the camera's fallback."},
    {LIST_OF(also_running, also_running_count, shdi_name_type, MOST_HELD),
     .about = "Other shakes that run with it."},
    {STRENGTH(transient_scale, 1), .about = "Multiplies one-off shakes."},
};
const struct def_type shdi_rig_type = DEF_TYPE("rig", true, rig_fields, NULL);
#undef OWNER

#define OWNER shd_volume_def
static const struct field volume_fields[] = {
    {CHOICE(shape, shapes), .about = "A box with a half_size, or a sphere with a radius."},
    {POSITION(position), .about = "Its centre."},
    {FLOATS(rotation, -2, 2, 0), .flags = IS_ROTATION, .about = "How a box is turned."},
    {DISTANCE(half_size), .about = "From a box's centre to its faces, along its X, Y and Z."},
    {DISTANCE(radius), .about = "A sphere's radius."},
    {DISTANCE(blend), .about = "It fades to nothing this far outside."},
    {NAME(shake), .about = "Runs on the cameras inside."},
    {STRENGTH(strength, 1), .about = "Of that shake."},
    {LIST_OF(scales, scale_count, shdi_group_scale_type, SHD_MAX_GROUPS),
     .about = "Scales on groups inside it."},
    {NAME(on_enter), .about = "An event sent as a camera crosses into the shape."},
    {NAME(on_exit), .about = "An event sent as a camera crosses out of it."},
    {TAGS(tags), .about = "Holds the cameras that share a bit with this mask."},
};
const struct def_type shdi_volume_type = DEF_TYPE("volume", true, volume_fields, NULL);
#undef OWNER

#define OWNER shd_interest_def
static const struct field interest_fields[] = {
    {POSITION(position), .about = "Where it is."},
    {NAME(shake), .about = "Runs while it holds the camera."},
    {STRENGTH(strength, 1), .about = "Of that shake."},
    {LIST_OF(suppresses, suppress_count, shdi_name_type, SHD_MAX_GROUPS),
     .about = "Groups that it silences."},
    {BOOLEAN(aims, 1), .about = "Whether the camera aims at it."},
    {FLOATS(speed, 0, 1000, 1), .about = "Of that aim: times 120 degrees a second."},
};
const struct def_type shdi_interest_type = DEF_TYPE("interest", true, interest_fields, NULL);
#undef OWNER

static shd_status check_clip(const void *def, struct error *error) {
    const shd_clip_def *clip = def;
    if (clip->end < clip->start)
        return FAIL(error, SHD_INVALID, "end: must not be before the start (%g s), not %g",
                    clip->start, clip->end);
    for (uint32_t k = 0; k < clip->key_count; k++)
        if (flush_tiny(clip->keys[k].value) < 0 || clip->keys[k].value > SHD_MAX_STRENGTH)
            return FAIL(error, SHD_INVALID, "keys[%u]: its value must be from 0 to %d, not %g", k,
                        SHD_MAX_STRENGTH, clip->keys[k].value);
    shd_status status = shdi_keys_check(clip->keys, clip->key_count, error);
    if (status) shdi_error_prefix(error, "keys");
    return status;
}

#define OWNER shd_clip_def
static const struct field clip_fields[] = {
    {NAME(shake), .flags = REQUIRED, .about = "Plays once from the start to the end."},
    {SECONDS(start, 0, DAY, 0), .about = "Where it starts on the timeline."},
    {SECONDS(end, 0, DAY, 0), .about = "Where it ends on the timeline."},
    {STRENGTH(strength, 1), .about = "Multiplies the shake."},
    {LIST_OF(keys, key_count, shdi_key_type, SHD_MAX_KEYS),
     .about = "A curve on the strength, timed from the clip's start."},
};
const struct def_type shdi_clip_type = DEF_TYPE("clip", true, clip_fields, check_clip);
#undef OWNER

#define OWNER shd_timeline_def
static const struct field timeline_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "Its identity."},
    {LIST_OF(clips, clip_count, shdi_clip_type, MOST_CLIPS), .about = "They may overlap."},
};
const struct def_type shdi_timeline_type = DEF_TYPE("timeline", true, timeline_fields, NULL);
#undef OWNER
