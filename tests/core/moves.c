#include "moves.h"

#include <stdlib.h>
#include <string.h>

#define DAY 86400

/* The call being made, with the cameras that it is about. */
struct move {
    struct player *player;
    shd_world *world;
    struct dice *dice;
    shd_camera *cameras;
    uint32_t count;
    void *records; /* Zeroed room for a union record for each camera. */
};

union record {
    shd_shot shot;
    shd_character character;
    struct own_play {
        shd_shake shake;
        shd_play_def def;
    } play;
};

void *take_memory(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) abort();
    return memory;
}

void find_cameras(struct player *player) {
    size_t count = 0;
    size_t capacity = player->first_slot + player->most_cameras;
    if (!player->cameras) player->cameras = take_memory(capacity, sizeof *player->cameras);
    shd_camera_list(player->world, player->cameras, capacity, &count);
    player->camera_count = (uint32_t)(count < capacity ? count : capacity) - player->first_slot;
    memmove(player->cameras, player->cameras + player->first_slot,
            player->camera_count * sizeof *player->cameras);
}

shd_status add_cameras(struct player *player, uint32_t count) {
    shd_camera_def *defs = take_memory(count, sizeof *defs);
    shd_camera *added = take_memory(count, sizeof *added);
    for (shd_camera_def *def = defs; def < defs + count; def++) {
        shd_camera_def_init(def, sizeof *def);
        def->seed = roll_below(&player->dice, UINT32_MAX);
        def->has_seed = 1;
    }
    shd_status status = shd_camera_add_many(player->world, added, count, defs, sizeof *defs);
    free(defs);
    free(added);
    find_cameras(player);
    return status;
}

#define BATCH(move) (move)->world, (move)->cameras, (move)->count

static shd_camera any_camera(struct move *m) {
    const shd_camera forged[] = {{0, 0}, {UINT32_MAX, 1}, {0, UINT32_MAX}, m->player->removed};
    if (one_in(m->dice, 20) || !m->player->camera_count)
        return forged[roll_below(m->dice, COUNT(forged))];
    return m->player->cameras[roll_below(m->dice, m->player->camera_count)];
}

static shd_shake any_shake(struct move *m) {
    return (shd_shake){one_in(m->dice, 15) ? 0 : shd_name_id(roll_shake_name(m->dice))};
}

static shd_playback *any_playback(struct move *m) {
    return &m->player->playbacks[roll_below(m->dice, COUNT(m->player->playbacks))];
}

static double any_fade(struct move *m) {
    return one_in(m->dice, 2) ? SHD_AUTO : roll_seconds(m->dice);
}

static shd_play_def any_play(struct move *m) {
    shd_play_def def = play_def();
    def.strength = roll_strength(m->dice), def.plays = roll_below(m->dice, 3);
    if (one_in(m->dice, 3)) def.delay = roll(m->dice, 0.2, -DAY, DAY);
    if (one_in(m->dice, 4)) def.duration = roll(m->dice, 2, 0, DAY);
    if (one_in(m->dice, 3)) roll_floats(m->dice, def.direction, 3, 1, -1e12, 1e12);
    def.has_seed = one_in(m->dice, 3), def.seed = roll_below(m->dice, UINT32_MAX);
    return def;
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
        roll_position(m->dice, shots[i].position), roll_position(m->dice, shots[i].subject);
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
        each->flags = few_bits(m, 512);
        each->flags |= one_in(m->dice, 2) ? SHD_CHARACTER_GROUNDED : 0;
    }
    return shd_set_characters(BATCH(m), characters, sizeof characters[0]);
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
    return shd_send_event(BATCH(m), event, strength, roll(m->dice, 0.05, -DAY, DAY));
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
    scale.group = roll_group(m->dice), scale.scale = roll_strength(m->dice);
    def.handheld = roll_strength(m->dice), def.shake = roll_strength(m->dice);
    def.level_horizon = one_in(m->dice, 3), def.at_once = one_in(m->dice, 2);
    def.groups = &scale, def.group_count = roll_below(m->dice, 2);
    return shd_set_comfort(BATCH(m), &def);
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
    def.shake = roll_shake_name(m->dice), def.strength = roll_strength(m->dice);
    def.suppresses = &group, def.suppress_count = roll_below(m->dice, 2);
    def.aims = one_in(m->dice, 2), def.speed = (float)roll(m->dice, 2, 0, 1000);
    return shd_set_interest(BATCH(m), one_in(m->dice, 3) ? NULL : &def);
}

static shd_status hold_shakes(struct move *m) {
    shd_shake shakes[2];
    shakes[0] = any_shake(m), shakes[1] = any_shake(m);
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
    if (one_in(m->dice, 3)) {
        float head[2];
        roll_floats(m->dice, head, 2, 40, -360, 360);
        return shd_set_heads(BATCH(m), &(shd_angles){head[0], head[1]}, 0);
    }
    shd_aim_def def = aim_def(0, 0, 0);
    def.at = roll_below(m->dice, 3), def.camera = any_camera(m);
    roll_position(m->dice, def.point), roll_floats(m->dice, def.offset, 3, 100, -1e9, 1e9);
    def.speed = (float)roll(m->dice, 2, 0, 1000), def.yaw_limit = (float)roll(m->dice, 90, 0, 180);
    def.pitch_limit = (float)roll(m->dice, 90, 0, 90);
    def.delay = roll(m->dice, 0.1, 0, DAY), def.duration = any_fade(m);
    def.realign_at_start = one_in(m->dice, 2), def.realign_continuously = one_in(m->dice, 2);
    return shd_aim(BATCH(m), &def, 0);
}

static shd_status play_at(struct move *m) {
    shd_play_def def = any_play(m);
    shd_place_def place = place_def(0, 0, 0);
    roll_position(m->dice, place.position);
    place.inner = (float)roll(m->dice, 400, 0, 1e12),
    place.outer = (float)roll(m->dice, 2e3, 0, 1e12);
    place.falloff = (float)roll(m->dice, 3, 0, 100),
    place.speed = (float)roll(m->dice, 3e4, 0, 1e12);
    place.directional = one_in(m->dice, 2), place.tags = 1 + roll_below(m->dice, 3);
    return shd_play_at(m->world, any_shake(m), &place, &def, NULL);
}

static shd_status change_volume(struct move *m) {
    shd_volume *volume = &m->player->volumes[roll_below(m->dice, COUNT(m->player->volumes))];
    if (one_in(m->dice, 5)) return shd_volume_remove(m->world, *volume);
    shd_volume_def def = sphere_def(0, 0, 0);
    shd_group_scale scale;
    scale.group = roll_group(m->dice), scale.scale = roll_strength(m->dice);
    def.shape = roll_below(m->dice, 2);
    roll_position(m->dice, def.position), roll_rotation(m->dice, def.rotation);
    roll_floats(m->dice, def.half_size, 3, 800, 0, 1e12);
    def.radius = (float)roll(m->dice, 800, 0, 1e12), def.blend = (float)roll(m->dice, 300, 0, 1e12);
    def.shake = roll_shake_name(m->dice), def.strength = roll_strength(m->dice);
    def.on_enter = roll_event(m->dice), def.on_exit = roll_event(m->dice);
    def.scales = &scale, def.scale_count = roll_below(m->dice, 2);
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
    def.name = "style", def.handheld = one_in(m->dice, 2) ? NULL : roll_shake_name(m->dice);
    def.also_running = &also, def.also_running_count = roll_below(m->dice, 2);
    def.transient_scale = roll_strength(m->dice);
    return shd_rig_add(m->world, &def);
}

static shd_status add_timeline(struct move *m) {
    shd_clip_def clips[3];
    shd_key keys[3];
    roll_keys(m->dice, keys, COUNT(keys), 0, SHD_MAX_STRENGTH);
    for (shd_clip_def *clip = clips; clip < clips + COUNT(clips); clip++) {
        shd_clip_def_init(clip, sizeof *clip);
        clip->shake = roll_shake_name(m->dice), clip->strength = roll_strength(m->dice);
        clip->start = roll_seconds(m->dice), clip->end = clip->start + 2 * roll_seconds(m->dice);
        clip->keys = keys, clip->key_count = roll_below(m->dice, 4);
    }
    shd_timeline_def def;
    shd_timeline_def_init(&def, sizeof def);
    def.name = "style", def.clips = clips, def.clip_count = roll_below(m->dice, 4);
    return shd_timeline_add(m->world, &def);
}

static shd_status change_mixer(struct move *m) {
    if (one_in(m->dice, 4)) {
        shd_mixer_def mixer = *shd_get_mixer(m->world);
        roll_floats(m->dice, mixer.ceiling.knee, 3, 20, 0, SHD_MAX_AMOUNT);
        roll_floats(m->dice, mixer.ceiling.limit, 3, 40, 0, SHD_MAX_AMOUNT);
        return shd_set_mixer(m->world, &mixer);
    }
    shd_group_def def = group_def(one_in(m->dice, 6) ? "magic" : roll_group(m->dice));
    shd_duck_def duck = duck_def(roll_group(m->dice), 0);
    duck.by = (float)roll(m->dice, 1, 0, 1), duck.full_at_move = (float)roll(m->dice, 5, 0, 1e6);
    duck.full_at_tilt = (float)roll(m->dice, 5, 0, 1e6);
    duck.arrives_at = (float)roll(m->dice, 40, 0, 1e6);
    def.ducks = &duck, def.duck_count = roll_below(m->dice, 2), def.slider = roll_below(m->dice, 3);
    def.volume = roll_strength(m->dice), def.keep_framed = (float)roll(m->dice, 1, 0, 1);
    def.held_down_by = (float)roll(m->dice, 1, 0, 1);
    def.held_down_at = (float)roll(m->dice, 20, 0, 1e6);
    roll_floats(m->dice, def.knee, 3, 10, 0, SHD_MAX_AMOUNT);
    roll_floats(m->dice, def.limit, 3, 40, 0, SHD_MAX_AMOUNT);
    return shd_set_group(m->world, &def);
}

static shd_status change_time(struct move *m) {
    return shd_set_time_scale(m->world, one_in(m->dice, 3) ? 1 : roll(m->dice, 2, 0, 1000));
}

static shd_status change_thresholds(struct move *m) {
    shd_thresholds_def def;
    shd_thresholds_def_init(&def, sizeof def);
    float *const fields[] = {&def.walk_speed,    &def.step_length,     &def.land_full_at,
                             &def.jolt_speed,    &def.jolt_full_at,    &def.jolt_acceleration,
                             &def.whip_pan_rate, &def.whip_pan_full_at};
    for (size_t i = 0; i < COUNT(fields); i++) *fields[i] = (float)roll(m->dice, 100, 0, 1e9);
    def.step_time = (float)roll_seconds(m->dice);
    return shd_set_thresholds(m->world, &def);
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

/* A batch is all of the cameras, a run of them, a scattered few, or one camera many times. */
static void choose_batch(struct move *m) {
    uint32_t all = m->player->camera_count;
    uint32_t first = roll_below(m->dice, all);
    uint32_t stride = 1;
    uint32_t shape = roll_below(m->dice, 30);
    m->count = 1 + roll_below(m->dice, shape % 2 || all < 8 ? all : 8);
    if (shape == 0 || !all) {
        m->count = 0;
    } else if (shape == 1) {
        m->count = 1 + roll_below(m->dice, 2 * SHD_MAX_PLAYS);
        stride = 0;
    } else if (shape < 8) {
        stride = roll_below(m->dice, all);
    } else if (shape < 16) {
        first = 0;
        m->count = all;
    }
    m->cameras = take_memory(m->count, sizeof *m->cameras);
    for (uint32_t i = 0; i < m->count; i++)
        m->cameras[i] = m->player->cameras[(first + i * stride) % all];
    if (m->count && one_in(m->dice, 6)) m->cameras[m->count - 1] = any_camera(m);
}

struct named_move {
    shd_status (*make)(struct move *);
    const char *name;
    uint32_t weight;
};
#define MOVE(function, weight)                                                                     \
    { function, #function, weight }

static shd_status make(struct player *player, const struct named_move *moves, size_t count) {
    struct move move = {.player = player, .world = player->world, .dice = &player->dice};
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) total += moves[i].weight;
    for (uint32_t pick = roll_below(move.dice, total); pick >= moves->weight; moves++)
        pick -= moves->weight;
    choose_batch(&move);
    move.records = take_memory(move.count, sizeof(union record));
    move.dice->spoil_in = one_in(move.dice, 6) ? 1 + roll_below(move.dice, 8) : 0;
    player->last_move = moves->name;
    shd_status status = moves->make(&move);
    move.dice->spoil_in = 0;
    free(move.cameras);
    free(move.records);
    return status;
}

shd_status camera_move(struct player *player) {
    static const struct named_move moves[] = {
        MOVE(play_one, 2),    MOVE(play_many, 2),   MOVE(play_each, 1),      MOVE(play_as_it_is, 2),
        MOVE(change_play, 2), MOVE(set_shots, 2),   MOVE(set_characters, 1), MOVE(set_numbers, 1),
        MOVE(send_event, 3),  MOVE(set_viewer, 2),  MOVE(set_flags, 1),      MOVE(hold_shakes, 3),
        MOVE(aim, 1),         MOVE(change_scale, 1)};
    return make(player, moves, COUNT(moves));
}

shd_status world_move(struct player *player) {
    static const struct named_move moves[] = {MOVE(play_at, 3), MOVE(change_volume, 4),
                                              MOVE(change_time, 1), MOVE(change_cameras, 4),
                                              MOVE(reserve, 1)};
    return make(player, moves, COUNT(moves));
}

shd_status defining_move(struct player *player) {
    static const struct named_move moves[] = {MOVE(replace_shake, 2), MOVE(load_built_in, 2),
                                              MOVE(add_rig, 2),       MOVE(add_timeline, 2),
                                              MOVE(change_mixer, 2),  MOVE(change_thresholds, 1)};
    return make(player, moves, COUNT(moves));
}
