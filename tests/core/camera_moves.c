/* Moves that touch only the player's own cameras. */
#include "move.h"

static shd_playback *any_playback(struct move *m) {
    return &m->player->playbacks[roll_below(m->dice, COUNT(m->player->playbacks))];
}

static double any_fade(struct move *m) {
    return one_in(m->dice, 2) ? SHD_AUTO : roll_seconds(m->dice);
}

static shd_status play_one(struct move *m) {
    shd_play_def def = any_play(m);
    shd_camera camera = any_camera(m);
    shd_playback *playback = any_playback(m);
    return shd_play(m->world, camera, any_shake(m), &def, playback);
}

static shd_status play_many(struct move *m) {
    shd_play_def def = any_play(m);
    return shd_play_many(BATCH(m), any_shake(m), &def, NULL);
}

static shd_status play_each(struct move *m) {
    struct own_play *plays = m->records;
    for (struct own_play *each = plays; each < plays + m->count; each++) {
        each->shake.id = shd_name_id(roll_shake_name(m->dice));
        each->def = any_play(m);
    }
    size_t shake_stride = one_in(m->dice, 4) ? 0 : sizeof *plays;
    size_t def_stride = one_in(m->dice, 4) ? 0 : sizeof *plays;
    return shd_play_each(BATCH(m), &plays->shake, shake_stride,
                         one_in(m->dice, 4) ? NULL : &plays->def, def_stride, NULL);
}

/* Plays any shake that the world has, such as a built-in one, with no def. */
static shd_status play_as_it_is(struct move *m) {
    shd_world_info info;
    shd_shake shake = {0};
    shd_world_info_init(&info, sizeof info);
    shd_world_get_info(m->world, &info);
    shd_shake_at(m->world, roll_below(m->dice, info.shake_count), &shake);
    return shd_play_many(BATCH(m), shake, NULL, NULL);
}

static shd_status change_play(struct move *m) {
    shd_playback playback = *any_playback(m);
    shd_shake shake = any_shake(m);
    switch (roll_below(m->dice, 4)) {
    case 0: return shd_stop(m->world, playback, any_fade(m));
    case 1: return shd_set_strength(m->world, playback, roll_strength(m->dice));
    case 2: return shd_stop_shake(BATCH(m), shake, any_fade(m));
    default: return shd_set_shake_strength(BATCH(m), shake, roll_strength(m->dice));
    }
}

/* Flags, each set one time in four. */
static uint32_t few_bits(struct move *m, uint32_t below) {
    uint32_t half = roll_below(m->dice, below);
    return half & roll_below(m->dice, below);
}

static shd_status set_shots(struct move *m) {
    shd_shot *shots = m->records;
    for (uint32_t i = 0; i < m->count; i++) {
        roll_position(m->dice, shots[i].position);
        roll_position(m->dice, shots[i].subject);
        roll_rotation(m->dice, shots[i].rotation);
        shots[i].fov = (float)roll(m->dice, 120, 0, 360);
        shots[i].flags = few_bits(m, 4);
    }
    return shd_set_shots(BATCH(m), shots, one_in(m->dice, 4) ? 0 : sizeof shots[0]);
}

static shd_status set_characters(struct move *m) {
    shd_character *characters = m->records;
    for (shd_character *each = characters; each < characters + m->count; each++) {
        roll_position(m->dice, each->position);
        roll_floats(m->dice, each->velocity, 3, 600, -1e9, 1e9);
        each->heading = (float)roll(m->dice, 180, -1e6, 1e6);
        each->flags = few_bits(m, 2 * SHD_CHARACTER_RIDING);
        each->flags |= one_in(m->dice, 2) ? SHD_CHARACTER_GROUNDED : 0;
    }
    return shd_set_characters(BATCH(m), characters, sizeof characters[0]);
}

static shd_status set_grounds(struct move *m) {
    shd_ground *grounds = m->records;
    for (shd_ground *each = grounds; each < grounds + m->count; each++) {
        if (one_in(m->dice, 2)) roll_floats(m->dice, each->up, 3, 1, -1e9, 1e9);
        if (one_in(m->dice, 2)) roll_floats(m->dice, each->velocity, 3, 600, -1e9, 1e9);
    }
    return shd_set_grounds(BATCH(m), grounds, one_in(m->dice, 4) ? 0 : sizeof *grounds);
}

static shd_status set_numbers(struct move *m) {
    static const double ranges[][2] = {{0, 1}, {-1000, 1000}, {-1e9, 1e9}, {-1e9, 1e9}};
    float *numbers = m->records;
    uint32_t which = roll_below(m->dice, 4);
    roll_floats(m->dice, numbers, (int)m->count, 1, ranges[which][0], ranges[which][1]);
    if (which == 0) return shd_set_focus(BATCH(m), numbers, sizeof(float));
    if (which == 1) return shd_add_trauma(BATCH(m), numbers, sizeof(float));
    return shd_set_values(BATCH(m), which == 2 ? "a" : "b", numbers, sizeof(float));
}

static shd_status send_event(struct move *m) {
    const char *event = roll_event(m->dice);
    float strength = roll_strength(m->dice);
    if (one_in(m->dice, 3)) return shd_set_event_shake(BATCH(m), event, any_shake(m), strength);
    double delay = roll(m->dice, 0.05, -DAY, DAY);
    if (one_in(m->dice, 2)) return shd_send_event(BATCH(m), event, strength, delay);
    float direction[3];
    roll_floats(m->dice, direction, 3, 1, -1e12, 1e12);
    return shd_send_directed_event(BATCH(m), event, strength, delay, direction);
}

static shd_status change_scale(struct move *m) {
    const char *group = one_in(m->dice, 4) ? NULL : roll_group(m->dice);
    const char *source = roll_event(m->dice);
    if (one_in(m->dice, 3)) return shd_pop_scale(BATCH(m), group, source);
    return shd_push_scale(BATCH(m), group, source, roll_strength(m->dice));
}

static shd_status set_viewer(struct move *m) {
    if (one_in(m->dice, 2)) {
        shd_camera target = one_in(m->dice, 3) ? (shd_camera){0} : any_camera(m);
        uint32_t count = one_in(m->dice, 2) ? m->count / 2 : m->count > 0;
        return shd_watch(m->world, m->cameras, count, target, roll_seconds(m->dice));
    }
    shd_comfort_def def = comfort_def();
    shd_group_scale scale;
    scale.group = roll_group(m->dice);
    scale.scale = roll_strength(m->dice);
    def.handheld = roll_strength(m->dice);
    def.shake = roll_strength(m->dice);
    def.level_horizon = one_in(m->dice, 3);
    def.at_once = one_in(m->dice, 2);
    if (one_in(m->dice, 2)) {
        def.move = roll_strength(m->dice);
        def.tilt = roll_strength(m->dice);
        def.lens = roll_strength(m->dice);
    }
    def.groups = &scale;
    def.group_count = roll_below(m->dice, 2);
    return shd_set_comfort(BATCH(m), &def);
}

static shd_status set_move_limits(struct move *m) {
    shd_move_limit_def def;
    shd_move_limit_def_init(&def, sizeof def);
    float *const fields[] = {&def.radius, &def.forward, &def.back, &def.right,
                             &def.left,   &def.up,      &def.down};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (one_in(m->dice, 2))
            *fields[i] = (float)roll(m->dice, one_in(m->dice, 2) ? 10 : 0.1, 0, 1e9);
    return shd_set_move_limits(BATCH(m), one_in(m->dice, 3) ? NULL : &def, 0);
}

static shd_status set_rumble_strength(struct move *m) {
    return shd_set_rumble_strength(BATCH(m), roll_strength(m->dice));
}

static shd_status set_flags(struct move *m) {
    if (one_in(m->dice, 3)) return shd_set_tags(BATCH(m), roll_below(m->dice, 4));
    return shd_set_enabled(BATCH(m), !one_in(m->dice, 3));
}

static shd_status set_interest(struct move *m) {
    shd_interest_def def;
    shd_interest_def_init(&def, sizeof def);
    const char *group = roll_group(m->dice);
    roll_position(m->dice, def.position);
    def.shake = roll_shake_name(m->dice);
    def.strength = roll_strength(m->dice);
    def.suppresses = &group;
    def.suppress_count = roll_below(m->dice, 2);
    def.aims = one_in(m->dice, 2);
    def.speed = (float)roll(m->dice, 2, 0, 1000);
    return shd_set_interest(BATCH(m), one_in(m->dice, 3) ? NULL : &def);
}

static shd_status hold_shakes(struct move *m) {
    shd_shake shakes[2];
    shakes[0] = any_shake(m);
    shakes[1] = any_shake(m);
    const char *name = one_in(m->dice, 4) ? NULL : "style";
    double seconds = roll_seconds(m->dice);
    switch (roll_below(m->dice, 5)) {
    case 0: return shd_set_body(BATCH(m), shakes, roll_below(m->dice, 3));
    case 1:
        return shd_set_rig(BATCH(m), one_in(m->dice, 3) ? shd_library_rig_name(0) : name, seconds);
    case 2: return shd_set_handheld(BATCH(m), shakes[0], seconds);
    case 3: return shd_set_timeline(BATCH(m), name, seconds, !one_in(m->dice, 4));
    default: return set_interest(m);
    }
}

static shd_status aim(struct move *m) {
    if (one_in(m->dice, 4)) return shd_mark_heads(BATCH(m), roll_below(m->dice, 4));
    if (one_in(m->dice, 5)) {
        roll_floats(m->dice, m->records, (int)m->count, 200, -1e9, 1e9);
        return shd_set_head_heights(BATCH(m), m->records, sizeof(float));
    }
    if (one_in(m->dice, 3)) {
        float head[2];
        roll_floats(m->dice, head, 2, 40, -360, 360);
        return shd_set_heads(BATCH(m), &(shd_angles){head[0], head[1]}, 0);
    }
    shd_aim_def def = aim_def(0, 0, 0);
    def.at = roll_below(m->dice, 3);
    def.camera = any_camera(m);
    roll_position(m->dice, def.point);
    roll_floats(m->dice, def.offset, 3, 100, -1e9, 1e9);
    def.speed = (float)roll(m->dice, 2, 0, 1000);
    def.yaw_limit = (float)roll(m->dice, 90, 0, 180);
    def.pitch_limit = (float)roll(m->dice, 90, 0, 90);
    def.delay = roll(m->dice, 0.1, 0, DAY);
    def.duration = any_fade(m);
    def.realign_at_start = one_in(m->dice, 2);
    def.realign_continuously = one_in(m->dice, 2);
    return shd_aim(BATCH(m), &def, 0);
}

static shd_status set_clock(struct move *m) { return shd_set_clock(BATCH(m), any_name(m)); }

static shd_status set_profile(struct move *m) {
    const char *name = any_name(m);
    return shd_set_profile(BATCH(m), name, roll_seconds(m->dice));
}

shd_status camera_move(struct player *player) {
    static const struct named_move moves[] = {MOVE(play_one, 2),
                                              MOVE(play_many, 2),
                                              MOVE(play_each, 1),
                                              MOVE(play_as_it_is, 2),
                                              MOVE(change_play, 2),
                                              MOVE(set_shots, 2),
                                              MOVE(set_characters, 1),
                                              MOVE(set_numbers, 1),
                                              MOVE(send_event, 3),
                                              MOVE(set_viewer, 3),
                                              MOVE(set_flags, 1),
                                              MOVE(hold_shakes, 3),
                                              MOVE(aim, 2),
                                              MOVE(set_grounds, 1),
                                              MOVE(change_scale, 1),
                                              MOVE(set_clock, 1),
                                              MOVE(set_profile, 1),
                                              MOVE(set_move_limits, 1),
                                              MOVE(set_rumble_strength, 1)};
    return make_one_of(player, moves, COUNT(moves));
}
