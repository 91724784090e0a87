/* Each layer kind alone, and the mixer alone, as nearly as the public API allows: a layer still
 * passes through one group, and the mixer needs layers to mix. No pose is read. */
#include "match.h"
#include "workloads.h"

enum { HOUR = 3600, NOISE_AXES = 6 };

static void play_on_all(struct crowd *crowd) {
    check(crowd,
          shd_play_many(crowd->world, crowd->cameras, crowd->count, crowd->body[0], NULL, NULL));
}

static void hold(struct crowd *crowd, const shd_layer_def *layers, uint32_t count) {
    crowd->body[0] = add_shake(crowd, "alone", "cinematic", SHD_PLAYS_UNTIL_STOPPED, layers, count);
    play_on_all(crowd);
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
    case SHD_KIND_RESPONSE: layer.follows = "character.speed", layer.full_at = 600; break;
    case SHD_KIND_CURVE:
        for (size_t i = 0; i < COUNT(keys); i++)
            keys[i] = (shd_key){(float)i / 16, sinf((float)(i * i)), SHD_BLEND_SMOOTH};
        for (int axis = 0; axis < AXES; axis++) {
            shd_channel *channel = axis < 3 ? &layer.move : axis < 6 ? &layer.tilt : &layer.lens;
            channel->keys[axis % 3] = keys, channel->key_count[axis % 3] = COUNT(keys);
        }
        layer.loop = 1;
        break;
    default: break;
    }
    if (layer.kind == SHD_KIND_STRIDE || layer.kind == SHD_KIND_RESPONSE)
        check(crowd, shd_set_characters(crowd->world, crowd->cameras, crowd->count, &walker, 0));
    hold(crowd, &layer, 1);
}

static void run_layer(struct crowd *crowd) {
    step(crowd);
    if (crowd->frame % (HOUR * STEPS_A_SECOND)) return;
    check(crowd, shd_stop_shake(crowd->world, crowd->cameras, crowd->count, crowd->body[0], 0));
    play_on_all(crowd);
}

static void set_up_noise(struct crowd *crowd) {
    shd_layer_def layers[SHD_MAX_LAYERS];
    for (size_t i = 0; i < COUNT(layers); i++) {
        layers[i] = layer_of(SHD_KIND_NOISE, breath_amount, breath_amount + 3);
        layers[i].move.speed = 1 + (float)i / 4, layers[i].tilt.speed = 1.1f + (float)i / 4;
    }
    hold(crowd, layers, COUNT(layers));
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
    hold(crowd, layers, GROUPS);
}

#define LAYER(name, kind)                                                                          \
    {                                                                                              \
        "layer_" name, "one " name " layer on all seven axes", set_up_layer, run_layer,            \
            .variant = (kind)                                                                      \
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
    {"noise_samples", "32 noise layers on six axes, with the whole step charged to their samples",
     set_up_noise, step, .samples = SHD_MAX_LAYERS * NOISE_AXES},
    {"mixer", "a square wave in each of five groups, under every knee", set_up_mixer, step,
     .variant = 1},
    {"mixer_loud", "the same, past every knee", set_up_mixer, step, .variant = 50},
    {0},
};
