/* The fields of shakes and of all that is in them. */
#include "defs/types.h"

#define FOR(kind) (1u << SHD_KIND_##kind)
#define ENDLESS (FOR(NOISE) | FOR(WAVE) | FOR(CURVE) | FOR(STRIDE) | FOR(RESPONSE))

static const char *const blends[] = {"smooth", "linear", "step", NULL};
static const char *const kinds[] = {"noise",  "kick",     "settle", "wave", "curve",
                                    "stride", "response", "jitter", NULL};
static const char *const whens[] = {"auto", "continuous", "once", "event", "repeat", NULL};
static const char *const shapes[] = {"sine", "triangle", "square", "saw", NULL};
static const char *const picks[] = {"uniform", "either", NULL};
static const char *const fade_shapes[] = {"smooth", "linear", NULL};
static const char *const only_ones[] = {"no", "carry_on", "start_over", NULL};
const char *const shdi_plays_names[4] = {"auto", "once", "until_stopped", NULL};

#define OWNER shd_key
static const struct field key_fields[] = {
    {FLOATS(time, 0, DAY, 0), .unit = "s", .about = "When the curve has this value."},
    {FLOATS(value, -SHD_MAX_AMOUNT, SHD_MAX_AMOUNT, 0), .about = "Multiplies the amount."},
    {CHOICE(blend, blends), .about = "The way to the next key."},
};
const struct def_type shdi_key_type = DEF_TYPE("key", false, key_fields, NULL);
#undef OWNER

shd_status shdi_keys_check(const shd_key *keys, uint32_t count, struct error *error) {
    for (uint32_t k = 1; k < count; k++)
        if (flush_tiny(keys[k].time) <= flush_tiny(keys[k - 1].time))
            return FAIL(error, SHD_INVALID, "[%u]: its time %g must be after the key before, at %g",
                        k, keys[k].time, keys[k - 1].time);
    return SHD_OK;
}

static shd_status check_axes(const shd_channel *channel, int axes, struct error *error) {
    for (int axis = 0; axis < axes; axis++)
        if (shdi_keys_check(channel->keys[axis], channel->key_count[axis], error)) {
            if (axes > 1) shdi_error_prefix(error, "[%d]", axis);
            shdi_error_prefix(error, "keys");
            return SHD_INVALID;
        }
    return shdi_reserved_check(channel->reserved, error);
}

static shd_status check_channel(const void *def, struct error *e) { return check_axes(def, 3, e); }
static shd_status check_lens(const void *def, struct error *e) { return check_axes(def, 1, e); }

#define OWNER shd_channel
#define CHANNEL_FIELDS(axes)                                                                       \
    {AT(amount, FIELD_FLOAT), .width = (axes), RANGE(-SHD_MAX_AMOUNT, SHD_MAX_AMOUNT, 0),          \
     .about = "How far each axis goes: cm for move, degrees for tilt and lens."},                  \
        {FLOATS(speed, 0, 1000, SHD_AUTO), .flags = MAY_BE_AUTO,                                   \
         .about = "Hz for noise, wave and settle; picks a second for jitter; else a factor."},     \
        {BOOLEAN(on, 1), .about = "False mutes the channel."},                                     \
        {AT(phase, FIELD_FLOAT), .width = (axes),                                                  \
         RANGE(-1000, 1000, 0),  .unit = "turns",                                                  \
         .only_for = FOR(WAVE),  .about = "Where in its cycle each axis starts."},                 \
        {LISTS(keys, key_count, shdi_key_type, SHD_MAX_KEYS, axes), .only_for = FOR(CURVE),        \
         .about = "The keyframes of each axis."},
static const struct field channel_fields[] = {CHANNEL_FIELDS(3)};
static const struct field lens_fields[] = {CHANNEL_FIELDS(1)};
static const struct def_type channel_type =
    DEF_TYPE("channel", false, channel_fields, check_channel);
static const struct def_type lens_type = DEF_TYPE("lens", false, lens_fields, check_lens);
#undef OWNER

static shd_status check_variation(const void *def, struct error *error) {
    return shdi_reserved_check(((const shd_variation *)def)->reserved, error);
}

#define OWNER shd_variation
static const struct field variation_fields[] = {
    {FLOATS(strength, 0, 1, 0), .about = "Plus or minus this fraction of the strength."},
    {FLOATS(speed, 0, 0.9, 0), .about = "Plus or minus this fraction of the layer's pace."},
    {FLOATS(delay, 0, 10, 0), .unit = "s", .about = "On the delay and the drivers' reaction."},
    {FLOATS(overshoot, 0, 0.9, 0), .about = "Plus or minus this much overshoot."},
    {FLOATS(direction, 0, 180, 0), .unit = "degrees", .about = "The half-angle of a cone."},
};
static const struct def_type variation_type =
    DEF_TYPE("variation", false, variation_fields, check_variation);
#undef OWNER

#define OWNER shd_driver_def
static const struct field driver_fields[] = {
    {NAME(signal), .flags = REQUIRED | IS_SIGNAL, .about = "What it listens to."},
    {FLOATS(starts_at, -LARGEST, LARGEST, 0), .about = "The signal at strength_at_start."},
    {FLOATS(full_at, -LARGEST, LARGEST, 1), .about = "The signal at strength_at_full."},
    {STRENGTH(strength_at_start, 0), .about = "The strength up to starts_at."},
    {STRENGTH(strength_at_full, 1), .about = "The strength from full_at on."},
    {UNSIGNED(power, 1, 3, 1), .about = "Bends the way between them: linear, squared or cubed."},
    {SECONDS(rises_over, 0, HOUR, 0), .about = "The time to cover 95% of a jump up."},
    {SECONDS(falls_over, 0, HOUR, 0), .about = "The time to cover 95% of a jump down."},
    {SECONDS(reacts_after, 0, 1, 0), .about = "A true delay, good to 1/30 s."},
};
const struct def_type shdi_driver_type = DEF_TYPE("driver", true, driver_fields, NULL);
#undef OWNER

shd_when shdi_layer_when(const shd_layer_def *layer) {
    if (layer->when != SHD_WHEN_AUTO) return layer->when;
    bool ends = layer->kind == SHD_KIND_CURVE ? !layer->loop : !(ENDLESS >> layer->kind & 1);
    return ends ? SHD_WHEN_ONCE : SHD_WHEN_CONTINUOUS;
}

float shdi_layer_speed(const shd_layer_def *layer, const shd_channel *channel) {
    if (!channel->on) return 0;
    if (channel->speed != SHD_AUTO) return channel->speed;
    return layer->kind == SHD_KIND_SETTLE ? 14.f : layer->kind == SHD_KIND_JITTER ? 60.f : 1.f;
}

double shdi_layer_duration(const shd_layer_def *layer) {
    static const double ln_1000 = 6.907755278982137;
    if (layer->duration != SHD_AUTO) return layer->duration;
    if (layer->kind != SHD_KIND_JITTER) return 0.5;
    return layer->decay > 0 ? MIN(ln_1000 / layer->decay, HOUR) : 1;
}

double shdi_layer_settles_in(const shd_layer_def *layer) {
    if (layer->settles_in != SHD_AUTO) return layer->settles_in;
    return layer->kind == SHD_KIND_SETTLE ? 0.3 : 0.4;
}

float shdi_layer_overshoot(const shd_layer_def *layer) {
    if (layer->overshoot != SHD_AUTO) return layer->overshoot;
    return layer->kind == SHD_KIND_KICK ? 0.2f : 0;
}

static shd_status check_walk(const shd_layer_def *layer, struct error *error) {
    const shd_channel *channels[] = {&layer->move, &layer->tilt, &layer->lens};
    for (int c = 0; c < 3; c++) {
        const float *amount = channels[c]->amount;
        if (amount[0] == 0 && (c == 2 || (amount[1] == 0 && amount[2] == 0))) continue;
        double count = shdi_layer_duration(layer) * shdi_layer_speed(layer, channels[c]);
        if (count > MOST_WALK_PICKS)
            return FAIL(error, SHD_LIMIT,
                        "walk: duration times speed is %.0f picks; the limit is %d", count,
                        MOST_WALK_PICKS);
    }
    return SHD_OK;
}

_Static_assert(sizeof(shd_layer_def) <= sizeof(union any_def), "the largest definition must fit");

static shd_status check_layer(const void *def, struct error *error) {
    const shd_layer_def *layer = def;
    double settles_in = shdi_layer_settles_in(layer);
    if (layer->when == SHD_WHEN_EVENT && !shd_name_id(layer->event))
        return FAIL(error, SHD_INVALID, "event: is missing; name the event that fires the layer");
    if (layer->directional && layer->when != SHD_WHEN_EVENT)
        return FAIL(error, SHD_INVALID,
                    "directional: is for a layer with when: event; others follow their play");
    if (layer->kind == SHD_KIND_RESPONSE && !shd_name_id(layer->follows))
        return FAIL(error, SHD_INVALID, "follows: is missing; name a signal, such as value.steer");
    if (layer->kind == SHD_KIND_KICK && settles_in > 0 && layer->rises_in >= settles_in)
        return FAIL(error, SHD_INVALID, "rises_in: must be less than settles_in (%g s), not %g",
                    settles_in, layer->rises_in);
    if (layer->every > 0 && layer->every_cm > 0)
        return FAIL(error, SHD_INVALID, "every_cm: give either every or every_cm, not both");
    return layer->kind == SHD_KIND_JITTER && layer->walk ? check_walk(layer, error) : SHD_OK;
}

#define OWNER shd_layer_def
static const struct field layer_fields[] = {
    {CHOICE(kind, kinds), .about = "How the layer moves."},
    {NAME(name), .about = "What readouts and plots call it."},
    {NAME(group), .about = "Its mixer group, if not the shake's."},
    {CHOICE(when, whens), .about = "What starts it."},
    {NAME(event), .about = "The event that fires it, with when: event."},
    {SECONDS(every, 0, HOUR, 0), .about = "The time between firings, with when: repeat."},
    {FLOATS(every_cm, 0, LARGEST, 0), .unit = "cm",
     .about = "Or the camera's travel between them."},
    {SECONDS(delay, 0, HOUR, 0), .about = "The wait after the shake starts or the layer fires."},
    {SECONDS(duration, 0, HOUR, SHD_AUTO), .flags = MAY_BE_AUTO, .only_for = ENDLESS | FOR(JITTER),
     .about = "How long a firing lasts: 0.5; for jitter 1, or with decay until 0.1% is left."},
    {SECONDS(fade_in, 0, HOUR, 0.02), .only_for = ENDLESS, .about = "A firing's own fade in."},
    {SECONDS(fade_out, 0, HOUR, SHD_AUTO), .flags = MAY_BE_AUTO, .only_for = ENDLESS,
     .about = "A firing's own fade out; by default, the rest of its duration."},
    {SECONDS(settles_in, 0, HOUR, SHD_AUTO), .flags = MAY_BE_AUTO,
     .only_for = FOR(KICK) | FOR(SETTLE) | FOR(RESPONSE),
     .about = "The time to come to rest: 0.4, or 0.3 for settle."},
    {SECONDS(rises_in, 0, HOUR, SHD_AUTO), .flags = MAY_BE_AUTO, .only_for = FOR(KICK),
     .about = "Stretches the rise to this time, and the return to the rest."},
    {FLOATS(overshoot, 0, 0.9, SHD_AUTO), .flags = MAY_BE_AUTO,
     .only_for = FOR(KICK) | FOR(RESPONSE),
     .about = "How far the spring swings past rest: 0.2 for kick, 0 for response."},
    {FLOATS(roughness, 0, 1, 0), .only_for = FOR(NOISE) | FOR(SETTLE),
     .about = "Adds a band 3.7 times faster."},
    {CHOICE(shape, shapes), .only_for = FOR(WAVE), .about = "The shape of one cycle."},
    {BOOLEAN(random_phase, 0), .only_for = FOR(WAVE) | FOR(CURVE),
     .about = "Starts anywhere in the cycle of a wave or a loop."},
    {BOOLEAN(loop, 0), .only_for = FOR(CURVE), .about = "Starts again after the latest key."},
    {NAME(follows), .flags = IS_SIGNAL, .only_for = FOR(RESPONSE),
     .about = "The signal to follow."},
    {FLOATS(full_at, -LARGEST, LARGEST, 1), .only_for = FOR(RESPONSE),
     .about = "The signal that gives the whole amount."},
    {BOOLEAN(lags, 0), .only_for = FOR(RESPONSE), .about = "Shows what has yet to catch up."},
    {CHOICE(pick, picks), .only_for = FOR(JITTER),
     .about = "Anywhere in the amount, or either end."},
    {FLOATS(decay, 0, 1000, 0), .unit = "a second", .only_for = FOR(JITTER),
     .about = "Shrinks the picks by exp(-decay t)."},
    {BOOLEAN(walk, 0), .only_for = FOR(JITTER), .about = "Adds the picks up."},
    {FLOATS(returns_at, 0, LARGEST, 18), .unit = "a second", .only_for = FOR(JITTER),
     .about = "How fast each axis goes back to 0 after a walk."},
    {STRUCT(move, channel_type), .about = "Forward, right and up, in cm."},
    {STRUCT(tilt, channel_type), .about = "Pitch, yaw and roll, in degrees."},
    {STRUCT(lens, lens_type), .about = "Degrees added to the field of view."},
    {STRUCT(variation, variation_type), .about = "How firings and plays differ."},
    {LIST_OF(drivers, driver_count, shdi_driver_type, SHD_MAX_DRIVERS),
     .about = "Signals that set its strength; they multiply."},
    {CHOICE(fade_shape, fade_shapes), .only_for = ENDLESS,
     .about = "The shape of a firing's own fades."},
    {BOOLEAN(random_axis_phase, 0), .only_for = FOR(WAVE),
     .about = "Starts each axis anywhere in the cycle, apart from the others."},
    {BOOLEAN(directional, 0), .about = "Turns its forward to the direction of each event."},
};
const struct def_type shdi_layer_type = DEF_TYPE("layer", true, layer_fields, check_layer);
_Static_assert(sizeof(OWNER) <= sizeof(union any_def), "the largest type must fit in any_def");
#undef OWNER

#define OWNER shd_shake_def
static const struct field shake_fields[] = {
    {NAME(name), .flags = REQUIRED, .about = "Its identity."},
    {TEXT(about, 4095), .about = "What it is for and how to drive it."},
    {NAME(group), .about = "The mixer group of layers that name none: impacts."},
    {CHOICE(plays, shdi_plays_names), .about = "Once, unless a layer waits on events or repeats."},
    {SECONDS(duration, 0, DAY, SHD_AUTO), .flags = MAY_BE_AUTO,
     .about = "How long once lasts; by default, its longest self-ending layer."},
    {SECONDS(fade_in, 0, HOUR, 0.1), .about = "The ramp up of continuous layers."},
    {SECONDS(fade_out, 0, HOUR, 0.25), .about = "Their ramp down, and every layer's on a stop."},
    {CHOICE(only_one, only_ones), .about = "What a play does while a copy is running."},
    {UNSIGNED(most_at_once, 0, SHD_MAX_PLAYS, 0), .about = "Past it, the faintest copy goes."},
    {INTEGER(priority, -1000000, 1000000, 0), .about = "Holds lower ones down in its groups."},
    {BOOLEAN(same_every_time, 0), .about = "The same motion on every play, camera and seed."},
    {BOOLEAN(unscaled_time, 0), .about = "Runs through pause and hit-stop."},
    {LIST_OF(layers, layer_count, shdi_layer_type, SHD_MAX_LAYERS), .about = "What it sums."},
    {CHOICE(fade_shape, fade_shapes), .about = "The shape of its fades."},
};
const struct def_type shdi_shake_type = DEF_TYPE("shake", true, shake_fields, NULL);
#undef OWNER
