/* The fields of the mixer and of comfort, and the default mixer. */
#include "base/hash.h"
#include "defs/types.h"

#define RATE(member, value) FLOATS(member, 0, 1e6, value), .unit = "a second"
#define REACH(member, value) FLOATS(member, 0, SHD_MAX_AMOUNT, value)

static const char *const sliders[] = {"shake", "handheld", "neither", NULL};
static const double wide_knee[] = {45, 22.5, 15}, wide_limit[] = {60, 30, 30};
static const double ceiling_limit[] = {40, 25, 30};

#define OWNER shd_duck_def
static const struct field duck_fields[] = {
    {NAME(quietens), .flags = REQUIRED, .about = "The group that it turns down."},
    {FLOATS(by, 0, 1, 0.5), .about = "How far, when its own group is at full level."},
    {REACH(full_at_move, 3), .unit = "cm", .about = "The movement that is full level."},
    {REACH(full_at_tilt, 1.5), .unit = "degrees", .about = "The tilt that is full level."},
    {RATE(arrives_at, 40), .about = "How fast it deepens."},
    {RATE(lets_go_at, 3), .about = "How fast it lets go."},
};
const struct def_type shdi_duck_type = DEF_TYPE("duck", true, duck_fields, NULL);
#undef OWNER

#define OWNER shd_group_def
static const struct field group_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "Its identity, in any letter case."},
    {CHOICE(slider, sliders), .about = "The comfort slider that scales it."},
    {STRENGTH(volume, 1), .about = "Multiplies its sum."},
    {FLOATS(keep_framed, 0, 1, 0), .about = "How firmly the subject holds its place on screen."},
    {REACH(knee, 0), .fallbacks = wide_knee,
     .about = "Move, tilt and lens pass unchanged to here."},
    {REACH(limit, 0), .fallbacks = wide_limit, .about = "Move, tilt and lens never pass this."},
    {FLOATS(held_down_by, 0, 1, 0), .about = "How far a higher priority turns a lower down."},
    {RATE(held_down_at, 20), .about = "How fast it is turned down."},
    {RATE(let_back_up_at, 2), .about = "How fast it comes back."},
    {LIST_OF(ducks, duck_count, shdi_duck_type, SHD_MAX_GROUPS), .about = "What it turns down."},
    {FLOATS(zoom_compensation, 0, 1, 0),
     .about = "How far its tilt keeps its size on screen under a zoom."},
};
const struct def_type shdi_group_type = DEF_TYPE("group", true, group_fields, NULL);
#undef OWNER

static shd_status check_ceiling(const void *def, struct error *error) {
    return shdi_reserved_check(((const shd_ceiling *)def)->reserved, error);
}

#define OWNER shd_ceiling
static const struct field ceiling_fields[] = {
    {REACH(knee, SHD_AUTO), .flags = MAY_BE_AUTO, .about = "By default, 90% of the limit."},
    {REACH(limit, 0), .fallbacks = ceiling_limit, .about = "No pose passes this."},
};
const struct def_type shdi_ceiling_type = DEF_TYPE("ceiling", false, ceiling_fields, check_ceiling);
#undef OWNER

int shdi_group_index(const shd_mixer_def *mixer, const char *name) {
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        shd_group_def group;
        shdi_def_load(&shdi_group_type, shdi_def_element(&shdi_group_type, mixer->groups, g),
                      &group);
        if (shdi_same_but_case(group.name, name)) return (int)g;
    }
    return -1;
}

static shd_status check_mixer(const void *def, struct error *error) {
    const shd_mixer_def *mixer = def;
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        shd_group_def group;
        shdi_def_load(&shdi_group_type, shdi_def_element(&shdi_group_type, mixer->groups, g),
                      &group);
        if (shdi_group_index(mixer, group.name) != (int)g)
            return FAIL(error, SHD_INVALID, "groups[%u].name: \"%s\" is there twice", g,
                        group.name);
        for (uint32_t d = 0; d < group.duck_count; d++) {
            shd_duck_def duck;
            shdi_def_load(&shdi_duck_type, shdi_def_element(&shdi_duck_type, group.ducks, d),
                          &duck);
            int target = shdi_group_index(mixer, duck.quietens);
            if (target < 0 || target == (int)g)
                return FAIL(error, SHD_INVALID,
                            "groups[%u].ducks[%u].quietens: must name a group other than \"%s\", "
                            "not \"%s\"",
                            g, d, group.name, duck.quietens);
        }
    }
    return SHD_OK;
}

#define OWNER shd_mixer_def
static const struct field mixer_fields[] = {
    {LIST_OF(groups, group_count, shdi_group_type, SHD_MAX_GROUPS), .flags = REQUIRED,
     .about = "The groups that layers play into."},
    {STRUCT(ceiling, shdi_ceiling_type), .about = "The squeeze on everything together."},
};
const struct def_type shdi_mixer_type = DEF_TYPE("mixer", true, mixer_fields, check_mixer);
#undef OWNER

#define OWNER shd_profile_def
static const struct field profile_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "What cameras choose it by."},
    {LIST_OF(groups, group_count, shdi_group_type, SHD_MAX_GROUPS),
     .about = "Numbers in place of those of the world's groups with these names."},
    {OPTION(ceiling, shdi_ceiling_type), .about = "In place of the world's."},
    {OPTION(thresholds, shdi_thresholds_type), .about = "In place of the world's."},
};
const struct def_type shdi_profile_type = DEF_TYPE("profile", true, profile_fields, NULL);
#undef OWNER

#define OWNER shd_group_scale
static const struct field scale_fields[] = {
    {NAME(group), .flags = REQUIRED, .about = "A mixer group."},
    {STRENGTH(scale, 1), .about = "Multiplies it."},
};
const struct def_type shdi_group_scale_type = DEF_TYPE("group_scale", false, scale_fields, NULL);
#undef OWNER

#define OWNER shd_comfort_def
static const struct field comfort_fields[] = {
    {STRENGTH(handheld, 1), .about = "The slider for handheld, body and posture."},
    {STRENGTH(shake, 1), .about = "The slider for impacts and the other shakes."},
    {BOOLEAN(level_horizon, 0), .about = "Takes all roll away."},
    {BOOLEAN(at_once, 0), .about = "Skips the ease to the new settings."},
    {LIST_OF(groups, group_count, shdi_group_scale_type, SHD_MAX_GROUPS),
     .about = "A scale for each group that needs one."},
    {STRENGTH(move, 1), .about = "Multiplies all movement."},
    {STRENGTH(tilt, 1), .about = "Multiplies all pitch, yaw and roll."},
    {STRENGTH(lens, 1), .about = "Multiplies all changes to the field of view."},
};
const struct def_type shdi_comfort_type = DEF_TYPE("comfort", true, comfort_fields, NULL);
#undef OWNER

#define ROOM(member) FLOATS(member, 0, LARGEST, LARGEST)
#define OWNER shd_move_limit_def
static const struct field move_limit_fields[] = {
    {ROOM(radius), .about = "How far the camera may move in any direction."},
    {ROOM(forward), .about = "How far forward."},
    {ROOM(back), .about = "How far back."},
    {ROOM(right), .about = "How far to its right."},
    {ROOM(left), .about = "How far to its left."},
    {ROOM(up), .about = "How far up."},
    {ROOM(down), .about = "How far down."},
};
const struct def_type shdi_move_limit_type = DEF_TYPE("move_limit", true, move_limit_fields, NULL);
#undef OWNER

void shdi_default_mixer(shd_space space, struct default_mixer *mixer) {
    static const struct {
        const char *name;
        shd_slider slider;
        float keep_framed, knee[3], limit[3];
        uint32_t first_duck, duck_count;
    } groups[] = {
        {"handheld", SHD_SLIDER_HANDHELD, 0.6f, {7, 6, 10}, {14, 13, 20}, 0, 0},
        {"body", SHD_SLIDER_HANDHELD, 0.3f, {7, 6, 10}, {14, 13, 20}, 0, 0},
        {"posture", SHD_SLIDER_HANDHELD, 0, {7, 6, 10}, {14, 13, 20}, 0, 0},
        {"rumble", SHD_SLIDER_SHAKE, 0, {10, 6, 10}, {20, 13, 20}, 0, 0},
        {"impacts", SHD_SLIDER_SHAKE, 0, {45, 22.5f, 15}, {60, 30, 30}, 0, 2},
        {"world", SHD_SLIDER_SHAKE, 0, {45, 22.5f, 15}, {60, 30, 30}, 2, 1},
        {"cinematic", SHD_SLIDER_SHAKE, 0, {45, 22.5f, 15}, {60, 30, 30}, 0, 0},
    };
    static const struct {
        const char *quietens;
        float by;
    } ducks[] = {{"handheld", 0.6f}, {"body", 0.4f}, {"handheld", 0.4f}};
    float scale = space == SHD_SPACE_2D ? 10.f : 1.f;

    for (size_t d = 0; d < COUNT_OF(ducks); d++) {
        shdi_def_load(&shdi_duck_type, NULL, &mixer->ducks[d]);
        mixer->ducks[d].quietens = ducks[d].quietens;
        mixer->ducks[d].by = ducks[d].by;
    }
    for (size_t g = 0; g < COUNT_OF(groups); g++) {
        shd_group_def *group = &mixer->groups[g];
        shdi_def_load(&shdi_group_type, NULL, group);
        group->name = groups[g].name;
        group->slider = groups[g].slider;
        group->keep_framed = groups[g].keep_framed;
        memcpy(group->knee, groups[g].knee, sizeof group->knee);
        memcpy(group->limit, groups[g].limit, sizeof group->limit);
        group->knee[0] *= scale;
        group->limit[0] *= scale;
        group->ducks = &mixer->ducks[groups[g].first_duck];
        group->duck_count = groups[g].duck_count;
    }
    shdi_def_load(&shdi_mixer_type, NULL, &mixer->def);
    mixer->def.groups = mixer->groups;
    mixer->def.group_count = COUNT_OF(groups);
    mixer->def.ceiling.limit[0] *= scale;
}
