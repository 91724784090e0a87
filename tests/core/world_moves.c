/* Moves that change a whole world, or its definitions. */
#include "move.h"

static shd_status play_at(struct move *m) {
    shd_play_def def = any_play(m);
    shd_place_def place = place_def(0, 0, 0);
    roll_position(m->dice, place.position);
    place.inner = (float)roll(m->dice, 400, 0, 1e12);
    place.outer = (float)roll(m->dice, 2e3, 0, 1e12);
    place.falloff = (float)roll(m->dice, 3, 0, 100);
    place.speed = (float)roll(m->dice, 3e4, 0, 1e12);
    place.directional = one_in(m->dice, 2);
    place.tags = 1 + roll_below(m->dice, 3);
    return shd_play_at(m->world, any_shake(m), &place, &def, NULL);
}

static shd_status change_volume(struct move *m) {
    shd_volume *volume = &m->player->volumes[roll_below(m->dice, COUNT(m->player->volumes))];
    if (one_in(m->dice, 5)) return shd_volume_remove(m->world, *volume);
    shd_volume_def def = sphere_def(0, 0, 0);
    shd_group_scale scale;
    scale.group = roll_group(m->dice);
    scale.scale = roll_strength(m->dice);
    def.shape = roll_below(m->dice, 2);
    roll_position(m->dice, def.position);
    roll_rotation(m->dice, def.rotation);
    roll_floats(m->dice, def.half_size, 3, 800, 0, 1e12);
    def.radius = (float)roll(m->dice, 800, 0, 1e12);
    def.blend = (float)roll(m->dice, 300, 0, 1e12);
    def.shake = roll_shake_name(m->dice);
    def.strength = roll_strength(m->dice);
    def.on_enter = roll_event(m->dice);
    def.on_exit = roll_event(m->dice);
    def.scales = &scale;
    def.scale_count = roll_below(m->dice, 2);
    return volume->generation && !one_in(m->dice, 3) ? shd_volume_set(m->world, *volume, &def)
                                                     : shd_volume_add(m->world, &def, volume);
}

static shd_status replace_shake(struct move *m) {
    struct rolled_shake shake;
    if (m->dice->spoil_in) m->dice->spoil_in += roll_below(m->dice, 60);
    roll_shake(m->dice, shake_name(roll_below(m->dice, SHAKE_NAMES)), &shake);
    return shd_shake_add(m->world, &shake.def, NULL);
}

static shd_status add_rig(struct move *m) {
    shd_rig_def def;
    shd_rig_def_init(&def, sizeof def);
    const char *also = roll_shake_name(m->dice);
    def.name = "style";
    def.handheld = one_in(m->dice, 2) ? NULL : roll_shake_name(m->dice);
    def.also_running = &also;
    def.also_running_count = roll_below(m->dice, 2);
    def.transient_scale = roll_strength(m->dice);
    return shd_rig_add(m->world, &def);
}

static shd_status add_timeline(struct move *m) {
    shd_clip_def clips[3];
    shd_key keys[3];
    roll_keys(m->dice, keys, COUNT(keys), 0, SHD_MAX_STRENGTH);
    for (shd_clip_def *clip = clips; clip < clips + COUNT(clips); clip++) {
        shd_clip_def_init(clip, sizeof *clip);
        clip->shake = roll_shake_name(m->dice);
        clip->strength = roll_strength(m->dice);
        clip->start = roll_seconds(m->dice);
        clip->end = clip->start + 2 * roll_seconds(m->dice);
        clip->keys = keys;
        clip->key_count = roll_below(m->dice, 4);
    }
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = "style";
    def.clips = clips;
    def.clip_count = roll_below(m->dice, 4);
    return shd_timeline_add(m->world, &def);
}

static void roll_ceiling(struct dice *dice, shd_ceiling *ceiling) {
    roll_floats(dice, ceiling->knee, 3, 20, 0, SHD_MAX_AMOUNT);
    roll_floats(dice, ceiling->limit, 3, 40, 0, SHD_MAX_AMOUNT);
}

/* It rolls the numbers of a group and of one duck, and leaves their names. */
static void roll_group_numbers(struct dice *dice, shd_group_def *def, shd_duck_def *duck) {
    duck->by = (float)roll(dice, 1, 0, 1);
    duck->full_at_move = (float)roll(dice, 5, 0, 1e6);
    duck->full_at_tilt = (float)roll(dice, 5, 0, 1e6);
    duck->arrives_at = (float)roll(dice, 40, 0, 1e6);
    def->ducks = duck;
    def->duck_count = duck->quietens ? roll_below(dice, 2) : 0;
    def->volume = roll_strength(dice);
    def->keep_framed = (float)roll(dice, 1, 0, 1);
    if (one_in(dice, 2)) def->zoom_compensation = (float)roll(dice, 1, 0, 1);
    def->held_down_by = (float)roll(dice, 1, 0, 1);
    def->held_down_at = (float)roll(dice, 20, 0, 1e6);
    roll_floats(dice, def->knee, 3, 10, 0, SHD_MAX_AMOUNT);
    roll_floats(dice, def->limit, 3, 40, 0, SHD_MAX_AMOUNT);
}

static shd_thresholds_def roll_thresholds(struct dice *dice) {
    shd_thresholds_def def;
    shd_thresholds_def_init(&def, sizeof def);
    float *const fields[] = {&def.walk_speed,    &def.step_length,     &def.land_full_at,
                             &def.jolt_speed,    &def.jolt_full_at,    &def.jolt_acceleration,
                             &def.whip_pan_rate, &def.whip_pan_full_at};
    for (size_t i = 0; i < COUNT(fields); i++) *fields[i] = (float)roll(dice, 100, 0, 1e9);
    def.step_time = (float)roll_seconds(dice);
    return def;
}

static shd_status change_mixer(struct move *m) {
    if (one_in(m->dice, 4)) {
        shd_mixer_def mixer = *shd_get_mixer(m->world);
        roll_ceiling(m->dice, &mixer.ceiling);
        return shd_set_mixer(m->world, &mixer);
    }
    shd_group_def def = group_def(one_in(m->dice, 6) ? "magic" : roll_group(m->dice));
    shd_duck_def duck = duck_def(roll_group(m->dice), 0);
    def.slider = roll_below(m->dice, 3);
    roll_group_numbers(m->dice, &def, &duck);
    return shd_set_group(m->world, &def);
}

static shd_status change_thresholds(struct move *m) {
    shd_thresholds_def def = roll_thresholds(m->dice);
    return shd_set_thresholds(m->world, &def);
}

static shd_status add_profile(struct move *m) {
    shd_group_def group = group_def(NULL);
    shd_status status = shd_get_group(m->world, roll_group(m->dice), &group);
    if (status) return status;
    shd_duck_def duck = duck_def(group.duck_count ? group.ducks->quietens : NULL, 0);
    shd_ceiling ceiling = {{0}, {0}, {0}};
    shd_thresholds_def thresholds = roll_thresholds(m->dice);
    roll_group_numbers(m->dice, &group, &duck);
    roll_ceiling(m->dice, &ceiling);
    shd_profile_def def;
    shd_profile_def_init(&def, sizeof def);
    def.name = any_name(m);
    def.groups = &group;
    def.group_count = !one_in(m->dice, 4);
    def.ceiling = one_in(m->dice, 2) ? &ceiling : NULL;
    def.thresholds = one_in(m->dice, 2) ? &thresholds : NULL;
    status = shd_profile_add(m->world, &def);
    if (def.ceiling && !status) allow_ceiling(m->player, &ceiling);
    return status;
}

static shd_status change_time(struct move *m) {
    shd_clock_def def;
    shd_clock_def_init(&def, sizeof def);
    def.name = one_in(m->dice, 4) ? NULL : any_name(m);
    def.time_scale = one_in(m->dice, 3) ? 1 : roll(m->dice, 2, 0, 1000);
    def.real_time_shots = one_in(m->dice, 2);
    if (!def.name) return shd_set_time_scale(m->world, def.time_scale);
    return one_in(m->dice, 4) ? shd_set_clock_scale(m->world, def.name, def.time_scale)
                              : shd_clock_add(m->world, &def);
}

static shd_status load_built_in(struct move *m) {
    const char *(*name_at)(uint32_t) =
        one_in(m->dice, 2) ? shd_library_rig_name : shd_library_shake_name;
    uint32_t count = 0;
    while (name_at(count)) count++;
    const char *name = name_at(roll_below(m->dice, count));
    return name_at == shd_library_rig_name ? shd_rig_from_library(m->world, name)
                                           : shd_shake_from_library(m->world, name, NULL);
}

static shd_status shift_origin(struct move *m) {
    double origin[3];
    roll_position(m->dice, origin);
    return shd_shift_origin(m->world, origin);
}

static shd_status reserve(struct move *m) {
    shd_shake shake = any_shake(m);
    return shd_world_reserve(m->world, m->count, shake, roll_below(m->dice, 3));
}

static shd_status change_cameras(struct move *m) {
    struct player *player = m->player;
    uint32_t room = player->most_cameras - player->camera_count;
    if (room && !one_in(m->dice, 3)) return add_cameras(player, 1 + roll_below(m->dice, room));
    uint32_t count = one_in(m->dice, 3) ? m->count / 2 : m->count > 0;
    shd_status status = shd_camera_remove_many(m->world, m->cameras, count);
    if (count && !status) player->removed = m->cameras[0];
    find_cameras(player);
    return status;
}

shd_status world_move(struct player *player) {
    static const struct named_move moves[] = {MOVE(play_at, 3),     MOVE(change_volume, 4),
                                              MOVE(change_time, 3), MOVE(change_cameras, 4),
                                              MOVE(reserve, 1),     MOVE(shift_origin, 1)};
    return make_one_of(player, moves, COUNT(moves));
}

shd_status defining_move(struct player *player) {
    static const struct named_move moves[] = {MOVE(replace_shake, 2), MOVE(load_built_in, 2),
                                              MOVE(add_rig, 2),       MOVE(add_timeline, 2),
                                              MOVE(change_mixer, 2),  MOVE(change_thresholds, 1),
                                              MOVE(add_profile, 3)};
    return make_one_of(player, moves, COUNT(moves));
}
