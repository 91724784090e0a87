#include "dice.h"

#include <math.h>

#define HOUR 3600
#define PICK(dice, table) (table)[roll_below(dice, COUNT(table))]

uint32_t roll_below(struct dice *dice, uint32_t count) {
    dice->state = dice->state * 6364136223846793005u + 1442695040888963407u;
    uint64_t mixed = (dice->state ^ dice->state >> 29) * 0xbf58476d1ce4e5b9u;
    return (uint32_t)((mixed >> 32) * count >> 32);
}

bool one_in(struct dice *dice, uint32_t count) { return roll_below(dice, count) == 0; }

static bool spoiled(struct dice *dice) { return dice->spoil_in && --dice->spoil_in == 0; }

double roll(struct dice *dice, double usual, double low, double high) {
    if (spoiled(dice)) {
        const double bad[] = {NAN, INFINITY, -INFINITY, high * 1.01, low * 1.01 - 2};
        return PICK(dice, bad);
    }
    double share = roll_below(dice, 1 << 20) / 1048576.0;
    double sign = low < 0 && one_in(dice, 2) ? -1 : 1;
    switch (roll_below(dice, 40)) {
    case 0: return low;
    case 1: return high;
    case 2: return -0.0;
    case 3: return sign * 1e-40; /* a denormal, as a float */
    case 4: return sign * 2e-9;
    case 5: return sign * ldexp(high * share, -(int)roll_below(dice, 48));
    case 6:
    case 7:
    case 8: return 0;
    default: return sign * usual * share;
    }
}

void roll_floats(struct dice *dice, float *out, int count, double usual, double low, double high) {
    for (int i = 0; i < count; i++) out[i] = (float)roll(dice, usual, low, high);
}

void roll_position(struct dice *dice, double position[3]) {
    for (int i = 0; i < 3; i++) position[i] = roll(dice, 300, -1e12, 1e12);
}

void roll_rotation(struct dice *dice, float rotation[4]) {
    roll_floats(dice, rotation, 4, 0.7, -1, 1);
    rotation[roll_below(dice, 4)] = one_in(dice, 2) ? 1 : -0.75f;
}

float roll_strength(struct dice *dice) { return (float)roll(dice, 2, 0, SHD_MAX_STRENGTH); }
double roll_seconds(struct dice *dice) { return roll(dice, 0.5, 0, HOUR); }

static double seconds_or_auto(struct dice *dice) {
    return one_in(dice, 2) ? SHD_AUTO : roll_seconds(dice);
}

const char *shake_name(uint32_t index) {
    static const char *const names[SHAKE_NAMES] = {"blast", "sway", "engine", "hit", "quake"};
    return names[index];
}

const char *roll_shake_name(struct dice *dice) {
    return spoiled(dice) ? "no such shake" : shake_name(roll_below(dice, SHAKE_NAMES));
}

const char *roll_group(struct dice *dice) {
    static const char *const groups[] = {"handheld", "Body", "impacts", "impacts", "world"};
    return spoiled(dice) ? "magic" : PICK(dice, groups);
}

const char *roll_event(struct dice *dice) {
    static const char *const events[] = {"hit",  "hit",      "door", "footstep",
                                         "land", "whip_pan", "jolt"};
    return spoiled(dice) ? NULL : PICK(dice, events);
}

const char *roll_signal(struct dice *dice) {
    if (spoiled(dice)) return "camera.mood";
    const char *name = shd_signal_name(roll_below(dice, 56));
    return name ? name : one_in(dice, 2) ? "value.a" : "value.b";
}

void roll_keys(struct dice *dice, shd_key *keys, uint32_t count, double low, double high) {
    float time = (float)roll(dice, 0.1, 0, 100);
    for (uint32_t k = 0; k < count; k++) {
        keys[k].time = time;
        keys[k].value = (float)roll(dice, 1, low, high);
        keys[k].blend = roll_below(dice, 3);
        time += time / 1e6f + 1e-8f + (float)roll(dice, 0.3, 0, HOUR);
    }
}

static void roll_driver(struct dice *dice, shd_driver_def *driver) {
    *driver = driver_def(roll_signal(dice), 0, 1);
    driver->starts_at = (float)roll(dice, 1, -1e9, 1e9);
    driver->full_at = (float)roll(dice, one_in(dice, 2) ? 1 : 300, -1e9, 1e9);
    driver->strength_at_start = roll_strength(dice);
    driver->strength_at_full = roll_strength(dice);
    driver->power = 1 + roll_below(dice, 3);
    if (one_in(dice, 2)) driver->rises_over = roll_seconds(dice);
    if (one_in(dice, 2)) driver->falls_over = roll_seconds(dice);
    if (one_in(dice, 4)) driver->reacts_after = roll(dice, 1, 0, 1);
}

static void roll_channel(struct dice *dice, shd_channel *channel, int axes, const shd_key *keys) {
    if (one_in(dice, 3)) return;
    roll_floats(dice, channel->amount, axes, 12, -SHD_MAX_AMOUNT, SHD_MAX_AMOUNT);
    roll_floats(dice, channel->phase, axes, 1, -1000, 1000);
    if (one_in(dice, 2)) channel->speed = (float)roll(dice, 10, 0, 1000);
    channel->on = !one_in(dice, 10);
    for (int axis = 0; axis < axes; axis++) {
        channel->keys[axis] = keys;
        channel->key_count[axis] = roll_below(dice, 6);
    }
}

static void roll_timing(struct dice *dice, shd_layer_def *layer) {
    layer->when = one_in(dice, 3) ? SHD_WHEN_AUTO : roll_below(dice, 5);
    layer->event = roll_event(dice);
    layer->directional = layer->when == SHD_WHEN_EVENT && one_in(dice, 2);
    if (one_in(dice, 3))
        layer->every_cm = (float)roll(dice, 200, 0, 1e9);
    else
        layer->every = roll_seconds(dice);
    if (one_in(dice, 3)) layer->delay = roll_seconds(dice);
    layer->duration = seconds_or_auto(dice);
    layer->fade_out = seconds_or_auto(dice);
    layer->fade_in = roll_seconds(dice);
    layer->settles_in = seconds_or_auto(dice);
    if (layer->settles_in > 0 && one_in(dice, 2))
        layer->rises_in = layer->settles_in * roll(dice, 0.9, 0, 0.999999);
}

static void roll_layer(struct dice *dice, shd_layer_def *layer, const shd_key *keys) {
    *layer = layer_def(roll_below(dice, SHD_KIND_JITTER + 1), 0);
    if (one_in(dice, 2)) layer->group = roll_group(dice);
    roll_timing(dice, layer);
    roll_channel(dice, &layer->move, 3, keys);
    roll_channel(dice, &layer->tilt, 3, keys);
    roll_channel(dice, &layer->lens, 1, keys);
    layer->overshoot = (float)roll(dice, 0.9, 0, 0.9);
    layer->roughness = (float)roll(dice, 1, 0, 1);
    layer->shape = roll_below(dice, 4);
    layer->pick = roll_below(dice, 2);
    layer->random_phase = one_in(dice, 2);
    layer->loop = one_in(dice, 2);
    layer->random_axis_phase = one_in(dice, 4);
    layer->fade_shape = roll_below(dice, 2);
    layer->lags = one_in(dice, 2);
    layer->walk = one_in(dice, 3);
    layer->follows = roll_signal(dice);
    layer->full_at = (float)roll(dice, 10, -1e9, 1e9);
    layer->decay = (float)roll(dice, 10, 0, 1000);
    layer->returns_at = (float)roll(dice, 50, 0, 1e9);
    shd_variation *variation = &layer->variation;
    if (one_in(dice, 3)) variation->strength = (float)roll(dice, 1, 0, 1);
    if (one_in(dice, 3)) variation->speed = (float)roll(dice, 0.5, 0, 0.9);
    if (one_in(dice, 3)) variation->delay = (float)roll(dice, 0.1, 0, 10);
    if (one_in(dice, 3)) variation->overshoot = (float)roll(dice, 0.5, 0, 0.9);
    if (one_in(dice, 3)) variation->direction = (float)roll(dice, 90, 0, 180);
}

void roll_shake(struct dice *dice, const char *name, struct rolled_shake *shake) {
    shd_shake_def *def = &shake->def;
    *def = shake_def(name, shake->layers, one_in(dice, 30) ? 0 : 1 + roll_below(dice, 3));
    def->group = roll_group(dice);
    def->plays = roll_below(dice, 3);
    def->duration = seconds_or_auto(dice);
    def->fade_in = roll_seconds(dice);
    def->fade_out = roll_seconds(dice);
    def->fade_shape = roll_below(dice, 2);
    def->only_one = one_in(dice, 2) ? SHD_ONLY_ONE_NO : roll_below(dice, 3);
    def->most_at_once = roll_below(dice, 3);
    def->priority = (int32_t)roll_below(dice, 3) - 1;
    def->same_every_time = one_in(dice, 6);
    def->unscaled_time = one_in(dice, 6);
    for (uint32_t l = 0; l < def->layer_count; l++) {
        shd_layer_def *layer = &shake->layers[l];
        roll_keys(dice, shake->keys[l], COUNT(shake->keys[l]), -SHD_MAX_AMOUNT, SHD_MAX_AMOUNT);
        roll_layer(dice, layer, shake->keys[l]);
        layer->drivers = shake->drivers[l];
        layer->driver_count = one_in(dice, 2) ? 0 : 1 + roll_below(dice, 2);
        for (uint32_t d = 0; d < layer->driver_count; d++) roll_driver(dice, &shake->drivers[l][d]);
    }
}
