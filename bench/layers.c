/* Each layer kind alone, and the mixer alone, as nearly as the public API allows: a layer still
 * passes through one group, and the mixer needs layers to mix. No pose is read. */
#include "match.h"
#include "workloads.h"

enum { HOUR = 3600 };

/* Plays the layers on every camera, as if they had begun `age` seconds ago. */
static void hold(struct crowd *crowd, const shd_layer_def *layers, uint32_t count, double age) {
    const shd_shake shake =
        add_shake(crowd, "alone", "cinematic", SHD_PLAYS_UNTIL_STOPPED, layers, count);
    shd_play_def def;
    shd_play_def_init(&def, sizeof def);
    def.delay = -age;
    check(crowd, shd_play_many(crowd->world, crowd->cameras, crowd->count, shake, &def, NULL));
}

/* The variant is the kind. Those that end by themselves are stretched to an hour. */
static void set_up_layer(struct crowd *crowd) {
    static const shd_character walker = {.velocity = {300}, .flags = SHD_CHARACTER_GROUNDED};
    shd_key keys[64];
    shd_layer_def layer = layer_of(crowd->workload->variant, kick_amount, kick_amount + 3);
    layer.lens.amount[0] = kick_amount[6];
    switch (layer.kind) {
    case SHD_KIND_KICK:
    case SHD_KIND_SETTLE: layer.settles_in = HOUR; break;
    case SHD_KIND_JITTER: layer.duration = HOUR; break;
    case SHD_KIND_RESPONSE:
        layer.follows = "character.speed";
        layer.full_at = 600;
        break;
    case SHD_KIND_CURVE:
        for (size_t i = 0; i < COUNT(keys); i++)
            keys[i] = (shd_key){(float)i / 16, sinf((float)(i * i)), SHD_BLEND_SMOOTH};
        for (int axis = 0; axis < AXES; axis++) {
            shd_channel *channel = axis < 3 ? &layer.move : axis < 6 ? &layer.tilt : &layer.lens;
            channel->keys[axis % 3] = keys;
            channel->key_count[axis % 3] = COUNT(keys);
        }
        layer.loop = 1;
        break;
    default: break;
    }
    if (layer.kind == SHD_KIND_STRIDE || layer.kind == SHD_KIND_RESPONSE)
        check(crowd, shd_set_characters(crowd->world, crowd->cameras, crowd->count, &walker, 0));
    hold(crowd, &layer, 1, 0);
}

/* The variant is how many seconds of a minute's walk have gone by. */
static void set_up_walk(struct crowd *crowd) {
    shd_layer_def layer = layer_of(SHD_KIND_JITTER, kick_amount, kick_amount + 3);
    layer.lens.amount[0] = kick_amount[6];
    layer.walk = 1;
    layer.duration = 60;
    hold(crowd, &layer, 1, crowd->workload->variant);
}

/* The variant is the amount on every axis. A square wave is cheap, and never passes through 0. */
static void set_up_mixer(struct crowd *crowd) {
    static const char *const groups[GROUPS] = {"handheld", "body", "posture", "impacts", "world"};
    const float size = (float)crowd->workload->variant, amount[] = {size, size, size};
    shd_layer_def layers[GROUPS];
    for (int group = 0; group < GROUPS; group++) {
        layers[group] = layer_of(SHD_KIND_WAVE, amount, amount);
        layers[group].lens.amount[0] = size;
        layers[group].shape = SHD_WAVE_SQUARE;
        layers[group].group = groups[group];
    }
    hold(crowd, layers, GROUPS, 0);
}

#define LAYER(name, kind)                                                                          \
    {                                                                                              \
        "layer_" name, "one " name " layer on all seven axes", set_up_layer, step,                 \
            .length = 600, .variant = (kind)                                                       \
    }

const struct workload layer_workloads[] = {
    LAYER("noise", SHD_KIND_NOISE),
    LAYER("kick", SHD_KIND_KICK),
    LAYER("settle", SHD_KIND_SETTLE),
    LAYER("wave", SHD_KIND_WAVE),
    LAYER("curve", SHD_KIND_CURVE),
    LAYER("stride", SHD_KIND_STRIDE),
    LAYER("response", SHD_KIND_RESPONSE),
    LAYER("jitter", SHD_KIND_JITTER),
    {"layer_walk", "a jitter walk on all seven axes, half a minute old", set_up_walk, step,
     .variant = 30, .warm_up = 2, .length = 600},
    {"mixer", "a square wave in each of five groups, under every knee", set_up_mixer, step,
     .variant = 1},
    {"mixer_loud", "the same, past every knee", set_up_mixer, step, .variant = 50},
    {0},
};
