/* Shakes, groups, rigs and a timeline that between them use every field of a definition. */
#include "scenario.h"

#include <string.h>

static const shd_key keys[] = {
    {0, 0, SHD_BLEND_SMOOTH},        {0.07f, 1, SHD_BLEND_SMOOTH},
    {0.15f, 0.8f, SHD_BLEND_SMOOTH}, {0.21f, -0.6f, SHD_BLEND_LINEAR},
    {0.3f, 0.25f, SHD_BLEND_STEP},   {0.42f, 0.5f, SHD_BLEND_SMOOTH},
};

/* Sounds on all seven axes, `size` times a different amount on each. */
static shd_layer_def layer_of(shd_kind kind, float size) {
    static const float amounts[7] = {1.1f, -1.7f, 2.3f, 0.7f, 0.9f, -0.4f, 0.6f};
    shd_layer_def layer;
    shd_layer_def_init(&layer, sizeof layer, kind);
    for (uint32_t axis = 0; axis < COUNT(amounts); axis++) {
        shd_channel *channel = axis < 3 ? &layer.move : axis < 6 ? &layer.tilt : &layer.lens;
        channel->amount[axis % 3] = size * amounts[axis];
        if (kind != SHD_KIND_CURVE) continue;
        channel->keys[axis % 3] = keys;
        channel->key_count[axis % 3] = COUNT(keys) - axis % 3;
    }
    return layer;
}

static shd_driver_def driver_of(const char *signal, float starts_at, float full_at) {
    DEFAULTS(driver_def, driver);
    driver.signal = signal, driver.starts_at = starts_at, driver.full_at = full_at;
    return driver;
}

static shd_shake_def shake_of(const char *name, const char *group, shd_plays plays) {
    DEFAULTS(shake_def, def);
    def.name = name, def.group = group, def.plays = plays;
    return def;
}

static void add(struct run *run, shd_shake_def def, const shd_layer_def *layers, size_t count) {
    def.layers = layers, def.layer_count = (uint32_t)count;
    MUST(run, shd_shake_add(run->world, &def, NULL));
}

void define_sway(struct run *run, float roughness) {
    shd_driver_def drivers[] = {driver_of("value.tension", 1, 0), driver_of("focus", 0, 1)};
    drivers[0].strength_at_start = 0.3f, drivers[0].power = 2;
    drivers[0].rises_over = 0.2, drivers[0].falls_over = 0.5, drivers[0].reacts_after = 0.25;
    drivers[1].strength_at_start = 1, drivers[1].strength_at_full = 0.2f, drivers[1].power = 3;
    shd_layer_def layers[] = {layer_of(SHD_KIND_NOISE, 4), layer_of(SHD_KIND_NOISE, 1)};
    layers[0].roughness = roughness, layers[0].tilt.speed = 2.3f, layers[0].lens.on = 0;
    layers[0].drivers = drivers, layers[0].driver_count = COUNT(drivers);
    layers[1].move.speed = 7, layers[1].delay = 0.1;
    layers[1].variation =
        (shd_variation){.strength = 0.3f, .speed = 0.2f, .delay = 0.05f, .direction = 25};
    add(run, shake_of("sway", "handheld", SHD_PLAYS_UNTIL_STOPPED), layers, COUNT(layers));
}

static void define_walk(struct run *run) {
    const shd_driver_def pace = driver_of("character.ground_speed", 0, 500);
    shd_layer_def layers[] = {layer_of(SHD_KIND_STRIDE, 1.5f), layer_of(SHD_KIND_RESPONSE, 2),
                              layer_of(SHD_KIND_RESPONSE, 1), layer_of(SHD_KIND_SETTLE, 0.5f),
                              layer_of(SHD_KIND_NOISE, 0.5f)};
    layers[0].drivers = &pace, layers[0].driver_count = 1, layers[0].lens.speed = 2;
    layers[1].follows = "character.right_speed", layers[1].full_at = 300;
    layers[1].overshoot = 0.3f, layers[1].group = "posture";
    layers[2].follows = "camera.yaw_rate", layers[2].full_at = 180, layers[2].lags = 1;
    layers[3].when = SHD_WHEN_EVENT, layers[3].event = "footstep", layers[3].group = "rumble";
    layers[3].variation.strength = 0.2f;
    layers[4].when = SHD_WHEN_REPEAT, layers[4].every_cm = 130, layers[4].duration = 0.3;
    add(run, shake_of("walk", "body", SHD_PLAYS_AUTO), layers, COUNT(layers));
}

/* A driver on every signal, each in a range wide enough that it never reads as a constant. */
static void define_senses(struct run *run) {
    shd_driver_def drivers[8 * SHD_MAX_DRIVERS];
    shd_layer_def layers[8];
    uint32_t count = 0;
    for (; count < COUNT(drivers) && shd_signal_name(count); count++) {
        const char *signal = shd_signal_name(count);
        const float range = strstr(signal, "acceleration")                   ? 30000
                            : strstr(signal, "time") || !strchr(signal, '.') ? 4
                                                                             : 1500;
        drivers[count] = driver_of(signal, -range, range);
        drivers[count].strength_at_full = 2;
        if (count % 5 == 0 && strchr(signal, '.')) drivers[count].reacts_after = 0.1;
        shd_layer_def *layer = &layers[count / SHD_MAX_DRIVERS];
        if (count % SHD_MAX_DRIVERS == 0) {
            *layer = layer_of(SHD_KIND_WAVE, 0.05f);
            layer->drivers = &drivers[count];
        }
        layer->driver_count++;
    }
    add(run, shake_of("senses", "cinematic", SHD_PLAYS_UNTIL_STOPPED), layers,
        (count + SHD_MAX_DRIVERS - 1) / SHD_MAX_DRIVERS);
}

static void define_hits(struct run *run) {
    shd_layer_def rifle[] = {layer_of(SHD_KIND_KICK, 2), layer_of(SHD_KIND_SETTLE, 0.5f)};
    rifle[0].variation = (shd_variation){
        .strength = 0.2f, .speed = 0.2f, .delay = 0.01f, .overshoot = 0.1f, .direction = 15};
    rifle[1].roughness = 0.6f, rifle[1].delay = 0.03, rifle[1].tilt.speed = 19;
    shd_shake_def def = shake_of("rifle", NULL, SHD_PLAYS_AUTO);
    def.most_at_once = 3;
    add(run, def, rifle, COUNT(rifle));

    const shd_driver_def near = driver_of("distance", 5000, 0);
    shd_layer_def blast[] = {layer_of(SHD_KIND_KICK, 30), layer_of(SHD_KIND_NOISE, 25),
                             layer_of(SHD_KIND_KICK, 3)};
    blast[0].overshoot = 0, blast[0].rises_in = 0.12, blast[0].settles_in = 0.6;
    blast[1].when = SHD_WHEN_ONCE, blast[1].move.speed = 11, blast[1].group = "world";
    blast[1].drivers = &near, blast[1].driver_count = 1, blast[1].fade_out = 0.2;
    blast[2].overshoot = 0.8f, blast[2].tilt.speed = 1.5f;
    def = shake_of("blast", NULL, SHD_PLAYS_AUTO);
    def.priority = 2;
    add(run, def, blast, COUNT(blast));

    shd_layer_def arcade[] = {layer_of(SHD_KIND_JITTER, 2), layer_of(SHD_KIND_JITTER, 1)};
    arcade[0].decay = 9, arcade[0].tilt.speed = 25;
    arcade[1].pick = SHD_PICK_EITHER, arcade[1].walk = 1, arcade[1].duration = 0.15;
    def = shake_of("arcade", "screen", SHD_PLAYS_AUTO);
    def.only_one = SHD_ONLY_ONE_START_OVER, def.unscaled_time = 1;
    add(run, def, arcade, COUNT(arcade));
}

static void define_rhythms(struct run *run) {
    shd_layer_def engine[5];
    for (shd_wave shape = SHD_WAVE_SINE; shape <= SHD_WAVE_SAW; shape++) {
        engine[shape] = layer_of(SHD_KIND_WAVE, 0.6f);
        engine[shape].shape = shape, engine[shape].random_phase = shape % 2;
        engine[shape].move.speed = (float)(3 + 2 * shape), engine[shape].tilt.phase[1] = 0.3f;
    }
    engine[2].random_axis_phase = 1;
    engine[3].fade_shape = SHD_FADE_LINEAR;
    engine[3].when = SHD_WHEN_EVENT, engine[3].event = "backfire";
    engine[3].directional = 1;
    engine[4] = layer_of(SHD_KIND_KICK, 1);
    engine[4].when = SHD_WHEN_REPEAT, engine[4].every = 0.13, engine[4].variation.speed = 0.3f;
    shd_shake_def def = shake_of("engine", "world", SHD_PLAYS_AUTO);
    def.only_one = SHD_ONLY_ONE_CARRY_ON, def.fade_in = 0.3;
    add(run, def, engine, COUNT(engine));

    shd_layer_def take[] = {layer_of(SHD_KIND_CURVE, 2), layer_of(SHD_KIND_CURVE, 1),
                            layer_of(SHD_KIND_NOISE, 1)};
    take[0].loop = 1, take[0].tilt.speed = 0.7f;
    take[0].random_phase = 1;
    def = shake_of("take", "cinematic", SHD_PLAYS_ONCE);
    def.same_every_time = 1, def.duration = 0.9;
    def.fade_shape = SHD_FADE_LINEAR;
    add(run, def, take, COUNT(take));
}

static void define_mixer(struct run *run) {
    const shd_mixer_def *mixer = shd_get_mixer(run->world);
    shd_group_def groups[SHD_MAX_GROUPS];
    for (uint32_t i = 0; i < mixer->group_count; i++) {
        MUST(run, shd_def_at(mixer->groups, i, &groups[i], sizeof *groups));
        if (!strcmp(groups[i].name, "impacts")) groups[i].held_down_by = 0.7f;
    }
    shd_mixer_def tighter;
    MUST(run, shd_def_at(mixer, 0, &tighter, sizeof tighter));
    tighter.groups = groups;
    tighter.ceiling = (shd_ceiling){.knee = {25, 12, 10}, .limit = {40, 20, 10}};
    MUST(run, shd_set_mixer(run->world, &tighter));

    DEFAULTS(duck_def, duck);
    duck.quietens = "Posture", duck.by = 0.8f, duck.arrives_at = 25, duck.full_at_move = 6;
    DEFAULTS(group_def, screen);
    screen.name = "screen", screen.slider = SHD_SLIDER_NEITHER;
    screen.volume = 1.25f, screen.keep_framed = 1, screen.knee[0] = 3, screen.limit[0] = 8;
    screen.ducks = &duck, screen.duck_count = 1;
    MUST(run, shd_set_group(run->world, &screen));

    DEFAULTS(thresholds_def, thresholds);
    thresholds.step_length = 30, thresholds.land_full_at = 700;
    MUST(run, shd_set_thresholds(run->world, &thresholds));
}

static void define_sources(struct run *run) {
    static const char *const also[] = {"engine"};
    DEFAULTS(rig_def, rig);
    rig.name = "vehicle", rig.transient_scale = 0.6f;
    rig.also_running = also, rig.also_running_count = COUNT(also);
    MUST(run, shd_rig_add(run->world, &rig));
    rig.name = "crane", rig.handheld = "take", rig.transient_scale = 1.4f;
    MUST(run, shd_rig_add(run->world, &rig));

    DEFAULTS(clip_def, clip);
    shd_clip_def clips[] = {clip, clip};
    clips[0].shake = "sway", clips[0].start = 0.1, clips[0].end = 0.9;
    clips[0].keys = keys, clips[0].key_count = 3;
    clips[1].shake = "rifle", clips[1].start = 0.4, clips[1].end = 1, clips[1].strength = 1.5f;
    DEFAULTS(timeline_def, timeline);
    timeline.name = "intro", timeline.clips = clips, timeline.clip_count = COUNT(clips);
    MUST(run, shd_timeline_add(run->world, &timeline));
}

void define_everything(struct run *run) {
    define_mixer(run);
    define_sway(run, 0.5f);
    define_walk(run);
    define_senses(run);
    define_hits(run);
    define_rhythms(run);
    define_sources(run);
}
