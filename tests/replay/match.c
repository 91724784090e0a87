#include "match.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/hash.h"
#include "support/build.h"

/* Not cmocka's assertions, since the fuzzers' seeds and the kept files are made from this too. */
#define MUST(world, call) must(world, call, #call)

static void must(const shd_world *world, shd_status status, const char *call) {
    if (status == SHD_OK) return;
    fprintf(stderr, "%s: %s: %s\n", call, shd_status_text(status), shd_world_error(world));
    abort();
}

static shd_shake named(const char *name) { return (shd_shake){shd_name_id(name)}; }

static void add_operator(shd_world *world, uint32_t revision) {
    shd_driver_def drivers[] = {driver_def("value.tension", -1, 1), driver_def("effort", -1, 1),
                                driver_def("camera.turn_rate", -200, 200),
                                driver_def("focus", 2, 0)};
    drivers[0].rises_over = 0.3, drivers[0].falls_over = 0.7, drivers[2].reacts_after = 0.2;
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_NOISE), full_layer_def(SHD_KIND_WAVE)};
    layers[0].roughness = 0.1f * (float)(revision % 10);
    layers[0].drivers = drivers, layers[0].driver_count = COUNT(drivers);
    layers[0].variation =
        (shd_variation){.strength = 0.3f, .speed = 0.2f, .delay = 0.1f, .direction = 20};
    layers[1].random_phase = 1;
    shd_shake_def def = shake_def("operator", layers, COUNT(layers));
    def.group = "handheld", def.plays = SHD_PLAYS_UNTIL_STOPPED;
    MUST(world, shd_shake_add(world, &def, NULL));
}

static void add_walk(shd_world *world, uint32_t revision) {
    (void)revision;
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_STRIDE), full_layer_def(SHD_KIND_RESPONSE),
                              full_layer_def(SHD_KIND_KICK), full_layer_def(SHD_KIND_SETTLE)};
    layers[1].follows = "character.forward_speed", layers[1].full_at = 500;
    layers[1].overshoot = 0.3f, layers[1].group = "posture";
    layers[2].when = SHD_WHEN_EVENT, layers[2].event = "footstep";
    layers[3].when = SHD_WHEN_REPEAT, layers[3].every_cm = 150, layers[3].group = "rumble";
    shd_shake_def def = shake_def("walk", layers, COUNT(layers));
    def.group = "body";
    MUST(world, shd_shake_add(world, &def, NULL));
}

static void add_hits(shd_world *world, uint32_t revision) {
    (void)revision;
    shd_driver_def trauma = driver_def("trauma", -1, 1), distance = driver_def("distance", 5000, 0);
    shd_layer_def layers[] = {full_layer_def(SHD_KIND_KICK), full_layer_def(SHD_KIND_SETTLE),
                              full_layer_def(SHD_KIND_JITTER)};
    layers[0].variation = (shd_variation){
        .strength = 0.2f, .speed = 0.1f, .delay = 0.02f, .overshoot = 0.1f, .direction = 15};
    layers[1].drivers = &distance, layers[1].driver_count = 1;
    layers[2].drivers = &trauma, layers[2].driver_count = 1;
    layers[2].walk = 1, layers[2].duration = 0.2;

    shd_shake_def rifle = shake_def("rifle", layers, 1), blast = shake_def("blast", layers, 3);
    shd_shake_def menu = shake_def("menu", layers + 2, 1);
    rifle.most_at_once = 2;
    blast.priority = 1, blast.only_one = SHD_ONLY_ONE_START_OVER;
    menu.unscaled_time = 1, menu.same_every_time = 1;
    MUST(world, shd_shake_add(world, &rifle, NULL));
    MUST(world, shd_shake_add(world, &blast, NULL));
    MUST(world, shd_shake_add(world, &menu, NULL));
}

static const shd_key keys[] = {{0, 0, SHD_BLEND_SMOOTH},
                               {0.2f, 1, SHD_BLEND_LINEAR},
                               {0.5f, 0.3f, SHD_BLEND_STEP},
                               {0.7f, 0, 0}};

static void add_engine(shd_world *world, uint32_t revision) {
    (void)revision;
    shd_layer_def layers[] = {layer_def(SHD_KIND_CURVE, 3), full_layer_def(SHD_KIND_NOISE),
                              full_layer_def(SHD_KIND_KICK)};
    layers[0].move.keys[2] = keys, layers[0].move.key_count[2] = COUNT(keys), layers[0].loop = 1;
    layers[1].when = SHD_WHEN_REPEAT, layers[1].every = 0.15;
    layers[2].when = SHD_WHEN_EVENT, layers[2].event = "bump";
    shd_shake_def def = shake_def("engine", layers, COUNT(layers));
    def.group = "world", def.only_one = SHD_ONLY_ONE_CARRY_ON;
    MUST(world, shd_shake_add(world, &def, NULL));
}

static void set_mixer(shd_world *world, uint32_t revision) {
    shd_duck_def duck = duck_def("body", 0.7f);
    shd_group_def group = group_def("impacts");
    group.held_down_by = 0.8f, group.keep_framed = 0.5f, group.volume = 1 + 0.1f * (float)revision;
    group.ducks = &duck, group.duck_count = 1;
    MUST(world, shd_set_group(world, &group));
}

static void add_sources(shd_world *world) {
    shd_rig_def rig;
    shd_rig_def_init(&rig, sizeof rig);
    rig.name = "truck", rig.handheld = "operator", rig.transient_scale = 0.5f;
    rig.also_running = (const char *[]){"engine"}, rig.also_running_count = 1;
    MUST(world, shd_rig_add(world, &rig));

    shd_clip_def clips[2];
    shd_clip_def_init(&clips[0], sizeof clips[0]);
    clips[0].shake = "engine", clips[0].end = 0.8;
    clips[0].keys = keys, clips[0].key_count = COUNT(keys);
    shd_clip_def_init(&clips[1], sizeof clips[1]);
    clips[1].shake = "blast", clips[1].start = 0.4, clips[1].end = 1.2;
    shd_timeline_def timeline;
    shd_timeline_def_init(&timeline, sizeof timeline);
    timeline.name = "intro", timeline.clips = clips, timeline.clip_count = COUNT(clips);
    MUST(world, shd_timeline_add(world, &timeline));

    shd_thresholds_def thresholds;
    shd_thresholds_def_init(&thresholds, sizeof thresholds);
    thresholds.step_length = 20, thresholds.whip_pan_rate = 100;
    MUST(world, shd_set_thresholds(world, &thresholds));
}

static void add_profile(shd_world *world) {
    shd_group_def body = group_def("body");
    body.volume = 0.3f, body.zoom_compensation = 1;
    shd_profile_def profile;
    shd_profile_def_init(&profile, sizeof profile);
    profile.name = "driver", profile.groups = &body, profile.group_count = 1;
    MUST(world, shd_profile_add(world, &profile));
}

shd_world *match_world(const shd_world_def *def, uint32_t revision, bool backward) {
    static void (*const adders[])(shd_world *, uint32_t) = {add_operator, add_walk, add_hits,
                                                            add_engine, set_mixer};
    shd_world *world;
    if (shd_world_create(def, &world) != SHD_OK) abort();
    for (size_t i = 0; i < COUNT(adders); i++)
        adders[backward ? COUNT(adders) - 1 - i : i](world, revision);
    add_sources(world);
    add_profile(world);
    return world;
}

void match_revise(struct match *match) {
    add_operator(match->world, ++match->revision);
    set_mixer(match->world, match->revision);
}

/* Each roll has a statement of its own, since C leaves the order of arguments open. */
static uint32_t roll(struct match *match, uint32_t sides) {
    match->dice = hash_combine(match->dice, 0);
    return (uint32_t)(match->dice >> 32) % sides;
}

/* One order of the game: some cameras in a row, another camera, and two numbers. */
struct order {
    struct match *match;
    shd_world *world;
    const shd_camera *cameras;
    size_t count;
    shd_camera other;
    float amount; /* 0 to 1 */
    uint32_t choice;
};

static shd_shake any_shake(const struct order *order) {
    static const char *const names[] = {"rifle", "blast", "engine", "menu", "rifle"};
    return named(names[order->choice % COUNT(names)]);
}

static shd_play_def any_play(const struct order *order) {
    shd_play_def def = play_def();
    def.strength = 0.5f + order->amount;
    def.delay = order->choice % 3 ? 0 : order->amount / 4 - 0.1;
    def.direction[1] = order->choice % 2 ? order->amount : 0;
    def.has_seed = order->choice % 7 == 0, def.seed = order->choice;
    return def;
}

static void join(struct match *match, uint32_t count) {
    shd_camera *cameras = match->cameras + match->count;
    shd_camera_def defs[MOST_PLAYERS];
    for (uint32_t i = 0; i < count; i++) {
        shd_camera_def_init(&defs[i], sizeof defs[i]);
        defs[i].has_seed = roll(match, 2), defs[i].seed = 100 + i;
    }
    shd_shake body[] = {named("operator"), named("walk")};
    MUST(match->world, shd_camera_add_many(match->world, cameras, count, defs, sizeof *defs));
    MUST(match->world, shd_set_body(match->world, cameras, count, body, COUNT(body)));
    match->count += count;
}

static shd_status join_or_leave(const struct order *o) {
    struct match *match = o->match;
    if (match->count < 5 || (match->count < MOST_PLAYERS && o->choice % 2))
        return join(match, 1), SHD_OK;
    shd_camera *leaver = &match->cameras[o->choice % match->count], camera = *leaver;
    *leaver = match->cameras[--match->count];
    return shd_camera_remove(o->world, camera);
}

static shd_status play(const struct order *o) {
    shd_play_def def = any_play(o);
    if (o->choice % 4 == 1) {
        shd_shake shakes[MOST_PLAYERS];
        for (size_t i = 0; i < o->count; i++) shakes[i] = any_shake(o);
        return shd_play_each(o->world, o->cameras, o->count, shakes, sizeof *shakes, &def, 0, NULL);
    }
    if (o->choice % 4)
        return shd_play_many(o->world, o->cameras, o->count, any_shake(o), &def, NULL);
    return shd_play(o->world, o->other, any_shake(o), &def, &o->match->playback);
}

static shd_status play_at(const struct order *o) {
    shd_play_def def = any_play(o);
    shd_place_def place = place_def(600 * o->amount, 100, 900);
    place.speed = 3000, place.directional = o->choice % 2, place.tags = 1;
    return shd_play_at(o->world, named("blast"), &place, &def, NULL);
}

static shd_status change_play(const struct order *o) {
    shd_playback playback = o->match->playback;
    if (shd_is_playing(o->world, playback))
        return o->choice % 2 ? shd_stop(o->world, playback, 0.2)
                             : shd_set_strength(o->world, playback, o->amount);
    return o->choice % 2 ? shd_stop_shake(o->world, o->cameras, o->count, any_shake(o), SHD_AUTO)
                         : shd_set_shake_strength(o->world, o->cameras, o->count, any_shake(o), 2);
}

static shd_status send_event(const struct order *o) {
    const char *event = o->choice % 3 ? "bump" : "land";
    const float direction[] = {0, (float)(o->choice % 2), 0};
    if (o->choice % 4)
        return shd_send_directed_event(o->world, o->cameras, o->count, event, 1, o->amount / 5,
                                       direction);
    return shd_set_event_shake(o->world, o->cameras, o->count, event, named("rifle"), o->amount);
}

static shd_status feed_signal(const struct order *o) {
    float values[MOST_PLAYERS];
    for (size_t i = 0; i < o->count; i++) values[i] = o->amount / (float)(i + 1);
    size_t stride = o->choice % 2 * sizeof *values;
    if (o->choice % 5 == 0) return shd_set_focus(o->world, o->cameras, o->count, values, stride);
    if (o->choice % 5 == 1) return shd_add_trauma(o->world, o->cameras, o->count, values, stride);
    const char *name = o->choice % 5 == 2 ? "unheard" : "tension";
    return shd_set_values(o->world, o->cameras, o->count, name, values, stride);
}

static shd_status change_scale(const struct order *o) {
    const char *group = o->choice % 2 ? "handheld" : NULL,
               *source = o->choice % 5 ? "ads" : "cover";
    if (o->choice % 3 == 0) return shd_pop_scale(o->world, o->cameras, o->count, group, source);
    return shd_push_scale(o->world, o->cameras, o->count, group, source, 0.5f + o->amount);
}

static shd_status change_viewer(const struct order *o) {
    uint32_t choice = o->choice + o->match->other_viewer;
    if (choice % 2) {
        shd_camera target = choice % 3 ? o->other : (shd_camera){0};
        shd_status status = shd_watch(o->world, o->cameras, 1, target, choice % 5 * 0.1);
        return status == SHD_INVALID ? SHD_OK : status; /* it would have closed a cycle */
    }
    if (choice % 7 == 0) return shd_set_rumble_strength(o->world, o->cameras, o->count, o->amount);
    if (choice % 7 == 1) {
        shd_move_limit_def limit;
        shd_move_limit_def_init(&limit, sizeof limit);
        limit.left = 5 * o->amount;
        return shd_set_move_limits(o->world, o->cameras, o->count, &limit, 0);
    }
    if (o->match->comfort) return SHD_OK;
    shd_comfort_def comfort = comfort_def();
    comfort.shake = 0.2f + o->amount, comfort.level_horizon = choice % 3 == 0;
    comfort.groups = &(shd_group_scale){"body", 0.5f}, comfort.group_count = choice % 5 == 0;
    return shd_set_comfort(o->world, o->cameras, o->count, &comfort);
}

static shd_status change_rig(const struct order *o) {
    if (o->choice % 3 == 0)
        return shd_set_handheld(o->world, o->cameras, o->count, named("operator"), o->amount);
    return shd_set_rig(o->world, o->cameras, o->count, o->choice % 2 ? "truck" : NULL, o->amount);
}

static shd_status change_volume(const struct order *o) {
    shd_volume *volume = &o->match->volume, old = *volume;
    shd_volume_def def = sphere_def(600 * o->amount, 200, 300);
    def.shake = "engine", def.on_enter = "bump", def.on_exit = "land";
    def.scales = &(shd_group_scale){"handheld", 0.3f}, def.scale_count = 1;
    if (!old.generation) return shd_volume_add(o->world, &def, volume);
    if (o->choice % 3) return shd_volume_set(o->world, old, &def);
    *volume = (shd_volume){0};
    return shd_volume_remove(o->world, old);
}

static shd_status stage(const struct order *o) {
    if (o->choice % 2)
        return shd_set_timeline(o->world, o->cameras, o->count, o->choice % 5 ? "intro" : NULL,
                                o->amount, o->choice % 3 != 0);
    shd_interest_def def;
    shd_interest_def_init(&def, sizeof def);
    def.position[0] = 900, def.position[1] = 500 * o->amount, def.shake = "engine";
    def.suppresses = (const char *[]){"body"}, def.suppress_count = 1;
    return shd_set_interest(o->world, o->cameras, o->count, o->choice % 3 ? &def : NULL);
}

static shd_status aim(const struct order *o) {
    shd_angles head = {60 * o->amount, -10};
    if (o->choice % 5 == 0) return shd_set_heads(o->world, o->cameras, o->count, &head, 0);
    if (o->choice % 5 == 1) return shd_mark_heads(o->world, o->cameras, o->count, o->choice % 3);
    shd_aim_def defs[MOST_PLAYERS];
    for (size_t i = 0; i < o->count; i++) {
        defs[i] = aim_def(900, 100.0 * (double)i, 50);
        defs[i].realign_continuously = o->choice % 2, defs[i].delay = o->amount / 10;
        if (i % 2 == 0 && o->cameras[i].slot != o->other.slot)
            defs[i].at = SHD_AIM_AT_CAMERA, defs[i].camera = o->other;
    }
    return shd_aim(o->world, o->cameras, o->count, defs, sizeof *defs);
}

static shd_status change_ground(const struct order *o) {
    shd_ground ground = {{0, o->amount, 1}, {200 * o->amount}};
    if (o->choice % 3 == 0) return shd_set_grounds(o->world, o->cameras, o->count, &ground, 0);
    if (o->choice % 3 == 1) return shd_shift_origin(o->world, (double[]){o->amount, 0, -2});
    return shd_set_head_heights(o->world, o->cameras, o->count, &(float){170 * o->amount}, 0);
}

/* Gives cameras a profile or a clock of their own. */
static shd_status set_apart(const struct order *o) {
    if (o->choice % 2)
        return shd_set_profile(o->world, o->cameras, o->count, o->choice % 3 ? "driver" : NULL,
                               o->amount);
    shd_clock_def clock;
    shd_clock_def_init(&clock, sizeof clock);
    clock.name = "slow", clock.time_scale = o->amount, clock.real_time_shots = o->choice % 5 == 0;
    MUST(o->world, shd_clock_add(o->world, &clock));
    return shd_set_clock(o->world, o->cameras, o->count, o->choice % 3 ? clock.name : NULL);
}

static shd_status change_switch(const struct order *o) {
    static const double scales[] = {1, 1, 0, 0.3, 1, 2, 1};
    if (o->choice % 3 == 0) return shd_set_time_scale(o->world, scales[o->choice % COUNT(scales)]);
    if (o->choice % 3 == 1) return shd_set_tags(o->world, o->cameras, 1, 1 + o->choice % 2);
    if (o->choice % 4 == 0) return shd_set_enabled(o->world, o->cameras, 1, 0);
    return shd_set_enabled(o->world, o->cameras, o->count, 1);
}

static void give_order(struct match *match) {
    static shd_status (*const orders[])(const struct order *) = {
        join_or_leave, play,          play,          play_at,       change_play, send_event,
        feed_signal,   aim,           change_scale,  change_viewer, change_rig,  change_volume,
        stage,         change_switch, change_viewer, change_ground, set_apart};
    struct order order = {.match = match, .world = match->world};
    uint32_t first = roll(match, match->count);
    order.cameras = match->cameras + first;
    order.count = 1 + roll(match, match->count - first);
    order.other = match->cameras[roll(match, match->count)];
    order.amount = (float)roll(match, 1025) / 1024;
    order.choice = roll(match, 420);
    MUST(match->world, orders[roll(match, COUNT(orders))](&order));
}

/* Each player runs to and fro, turning, and jumps now and then. */
static void move_players(struct match *match) {
    shd_shot shots[MOST_PLAYERS];
    shd_character characters[MOST_PLAYERS] = {0};
    for (uint32_t i = 0; i < match->count; i++) {
        uint32_t slot = match->cameras[i].slot, phase = (match->steps + 17 * slot) % 120;
        float way = (float)(phase < 60 ? phase : 120 - phase);
        shots[i] = shot_at(10 * way, 40.0 * slot, 170);
        shots[i].flags = (slot % 2 ? SHD_SHOT_HAS_SUBJECT : 0) | (phase == 99 ? SHD_SHOT_CUT : 0);
        shots[i].subject[0] = 1000;
        shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, way * way / 40, 0, shots[i].rotation);
        characters[i].velocity[0] = phase < 60 ? 600 : -600;
        characters[i].velocity[2] = phase % 40 < 10 ? 300 - 70 * (float)(phase % 40) : 0;
        characters[i].flags = (phase % 40 < 10 ? 0 : SHD_CHARACTER_GROUNDED) |
                              (phase < 60 ? SHD_CHARACTER_SPRINTING : SHD_CHARACTER_CROUCHING);
    }
    shd_world *world = match->world;
    MUST(world, shd_set_shots(world, match->cameras, match->count, shots, sizeof *shots));
    MUST(world,
         shd_set_characters(world, match->cameras, match->count, characters, sizeof *characters));
}

struct match match_begin(const shd_world_def *def, uint64_t dice) {
    struct match match = {.world = match_world(def, 0, false), .dice = dice};
    join(&match, 6);
    return match;
}

shd_time match_advance(struct match *match) {
    for (uint32_t orders = roll(match, 4); orders--;) give_order(match);
    if (roll(match, 8)) move_players(match);
    if (match->comfort)
        MUST(match->world,
             shd_set_comfort(match->world, match->cameras, match->count, match->comfort));
    uint32_t kind = roll(match, 40);
    shd_time length = kind == 0 ? 0 : kind == 1 ? SHD_SECOND / 3 : SHD_SECOND / 90;
    if (kind > 1) length += roll(match, SHD_SECOND / 60);
    MUST(match->world, shd_step_time(match->world, length));
    match->steps++, match->time += length;
    return length;
}

uint64_t picture_of(shd_world *world, const shd_camera *cameras, size_t count, shd_time time) {
    struct {
        shd_pose poses[MOST_PLAYERS];
        shd_view views[MOST_PLAYERS];
        shd_angles aims[MOST_PLAYERS];
    } seen = {0};
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = time, def.window = SHD_SECOND / 24;
    def.poses = seen.poses, def.pose_stride = sizeof *seen.poses;
    def.views = seen.views, def.view_stride = sizeof *seen.views;
    def.aims = seen.aims, def.aim_stride = sizeof *seen.aims;
    MUST(world, shd_sample(world, cameras, count, &def));
    return shdi_hash_bytes(&seen, sizeof seen, 0);
}

uint64_t picture(shd_world *world, shd_time time) {
    shd_camera cameras[MOST_PLAYERS];
    shd_pose poses[MOST_PLAYERS];
    size_t count;
    MUST(world, shd_camera_list(world, cameras, MOST_PLAYERS, &count));
    count = MIN(count, MOST_PLAYERS);
    MUST(world, shd_camera_pose_many(world, cameras, count, poses, sizeof *poses));
    uint64_t hash = picture_of(world, cameras, count, time);
    hash = shdi_hash_bytes(cameras, count * sizeof *cameras, hash);
    return shdi_hash_bytes(poses, count * sizeof *poses, hash);
}

bool poses_are_finite(shd_world *world) {
    shd_camera cameras[MOST_PLAYERS];
    size_t count;
    MUST(world, shd_camera_list(world, cameras, MOST_PLAYERS, &count));
    for (size_t i = 0; i < count && i < MOST_PLAYERS; i++) {
        shd_pose pose;
        MUST(world, shd_camera_pose(world, cameras[i], &pose));
        for (int axis = 0; axis < AXES; axis++)
            if (!isfinite(axis_of(pose, axis))) return false;
    }
    return true;
}

uint64_t state_hash(shd_world *world) {
    uint64_t hash;
    MUST(world, shd_state_hash(world, &hash));
    return hash;
}
