#include "oscillators.h"

#include <stdio.h>

#include "../takes/layers.h"

#define MAX_SPEED 1000

/* A speed of 0 turns a channel off, so a sine that stands still gets this one. */
#define STANDSTILL 1e-6

static const char *const axis_names[] = {"forward", "right", "up", "pitch", "yaw", "roll", "lens"};

void warn_of_unknown_keys(const struct engine_shake *shake, const char *place, json_t *object,
                          const char *known) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at);
        char word[80];
        snprintf(word, sizeof word, " %.64s ", key);
        if (!strstr(known, word))
            WARN(shake, "%s%s%.64s is not carried over", place, *place ? "." : "", key);
    }
}

shd_status read_number_key(json_t *object, const char *key, double *to, struct error *error) {
    json_t *value = json_object_get(object, key);
    if (!value) return SHD_OK;
    if (!json_is_number(value) || fabs(json_number_value(value)) > LARGEST)
        return shdf_at_key(error, key, shdf_wrong(error, "a number within a billion of 0", value));
    *to = json_number_value(value);
    return SHD_OK;
}

shd_status read_object_key(json_t *object, const char *key, json_t **to, struct error *error) {
    json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value)) return SHD_OK;
    if (!json_is_object(value))
        return shdf_at_key(error, key, shdf_wrong(error, "an object", value));
    *to = value;
    return SHD_OK;
}

shd_status add_oscillator(struct engine_shake *shake, const char *place,
                          struct oscillator oscillator, struct error *error) {
    /* A sine that runs backward is one that is upside down. Random ones have no way up. */
    if (oscillator.speed < 0) oscillator.amount = -oscillator.amount;
    if (oscillator.kind != OSCILLATOR_SINE) oscillator.amount = fabs(oscillator.amount);
    oscillator.amount = round_to_digits(oscillator.amount, 5);
    oscillator.speed = round_to_digits(fabs(oscillator.speed), 6);
    if (oscillator.amount == 0) return SHD_OK;
    if (fabs(oscillator.amount) > SHD_MAX_AMOUNT || oscillator.speed > MAX_SPEED)
        return FAIL(error, SHD_LIMIT,
                    ": comes to an amount of %g at a speed of %g; the limits are %d and %d",
                    oscillator.amount, oscillator.speed, SHD_MAX_AMOUNT, MAX_SPEED);
    if (oscillator.speed == 0) {
        bool is_offset = oscillator.kind == OSCILLATOR_RANDOM_SINE;
        WARN(shake, "%s has a frequency of 0, so it %s", place,
             is_offset ? "is a random offset" : "does not move, and is left out");
        if (!is_offset) return SHD_OK;
        oscillator.speed = STANDSTILL;
    }
    if (shake->count == MAX_OSCILLATORS)
        return FAIL(error, SHD_LIMIT, ": is past the limit of %d moving axes", MAX_OSCILLATORS);
    shake->oscillators[shake->count++] = oscillator;
    return SHD_OK;
}

static bool is_same_envelope(struct envelope a, struct envelope b) {
    return a.duration == b.duration && a.fade_in == b.fade_in && a.fade_out == b.fade_out;
}

/* A layer, with the first oscillator that went into it. */
struct slot {
    shd_layer_def layer;
    const struct oscillator *first;
    char name[48];
    shd_driver_def ramp;
};

/* The axes of a channel share one speed. */
static bool has_place_for(struct slot *slot, const struct oscillator *oscillator) {
    const shd_channel *channel = channel_of(&slot->layer, oscillator->axis);
    return slot->first->kind == oscillator->kind &&
           is_same_envelope(slot->first->envelope, oscillator->envelope) &&
           channel->amount[oscillator->axis % 3] == 0 &&
           (channel->speed == SHD_AUTO || channel->speed == (float)oscillator->speed);
}

/* Puts each oscillator in the first layer that can take it. Returns false if they run out. */
static bool pack(const struct engine_shake *shake, struct slot *slots, uint32_t *count) {
    *count = 0;
    for (uint32_t i = 0; i < shake->count; i++) {
        const struct oscillator *oscillator = &shake->oscillators[i];
        struct slot *slot = slots;
        while (slot < slots + *count && !has_place_for(slot, oscillator)) slot++;
        if (slot == slots + SHD_MAX_LAYERS) return false;
        if (slot == slots + *count) {
            *slot = (struct slot){.first = oscillator};
            shd_layer_def_init(&slot->layer, sizeof slot->layer,
                               oscillator->kind == OSCILLATOR_NOISE ? SHD_KIND_NOISE
                                                                    : SHD_KIND_WAVE);
            slot->layer.random_axis_phase = oscillator->kind == OSCILLATOR_RANDOM_SINE;
            ++*count;
        }
        shd_channel *channel = channel_of(&slot->layer, oscillator->axis);
        channel->amount[oscillator->axis % 3] = (float)oscillator->amount;
        channel->speed = (float)oscillator->speed;
    }
    return true;
}

static void drop_weakest(struct engine_shake *shake) {
    struct oscillator *end = shake->oscillators + shake->count;
    struct oscillator *weakest = shake->oscillators;
    for (struct oscillator *other = weakest; other < end; other++)
        if (fabs(other->amount) <= fabs(weakest->amount)) weakest = other;
    WARN(shake, "a shake has at most %d layers, so %s of %g at a speed of %g is left out",
         SHD_MAX_LAYERS, axis_names[weakest->axis], weakest->amount, weakest->speed);
    memmove(weakest, weakest + 1, (size_t)(end - weakest - 1) * sizeof *weakest);
    shake->count--;
}

static void name_after_axes(struct slot *slot) {
    for (int axis = 0; axis <= AXIS_LENS; axis++) {
        if (channel_of(&slot->layer, axis)->amount[axis % 3] == 0) continue;
        size_t used = strlen(slot->name);
        snprintf(slot->name + used, sizeof slot->name - used, "%s%s", used ? ", " : "",
                 axis_names[axis]);
    }
    slot->layer.name = slot->name;
}

/* A layer that ends is one firing. An endless one ramps up by its age. */
static void give_own_envelope(struct slot *slot) {
    struct envelope envelope = slot->first->envelope;
    shd_layer_def *layer = &slot->layer;
    if (isfinite(envelope.duration)) {
        layer->when = SHD_WHEN_ONCE;
        layer->duration = envelope.duration;
        layer->fade_in = envelope.fade_in;
        layer->fade_out = envelope.fade_out;
        layer->fade_shape = SHD_FADE_LINEAR;
    } else if (envelope.fade_in > 0) {
        shd_driver_def_init(&slot->ramp, sizeof slot->ramp);
        slot->ramp.signal = "age";
        slot->ramp.full_at = (float)envelope.fade_in;
        layer->drivers = &slot->ramp;
        layer->driver_count = 1;
    }
}

/* Where all layers have one envelope, it is the shake's. */
static void set_timing(const struct engine_shake *shake, struct slot *slots, shd_shake_def *def) {
    struct envelope whole = slots->first->envelope;
    bool is_shared = true;
    bool stops_alike = true;
    for (uint32_t l = 1; l < def->layer_count; l++) {
        struct envelope own = slots[l].first->envelope;
        is_shared &= is_same_envelope(own, slots->first->envelope);
        stops_alike &= own.fade_out == whole.fade_out;
        whole.duration = fmax(whole.duration, own.duration);
        whole.fade_out = fmax(whole.fade_out, own.fade_out);
    }
    def->fade_shape = SHD_FADE_LINEAR;
    def->fade_in = is_shared ? whole.fade_in : 0;
    def->fade_out = whole.fade_out;
    if (isinf(whole.duration))
        def->plays = SHD_PLAYS_UNTIL_STOPPED;
    else if (is_shared)
        def->duration = whole.duration;
    if (is_shared) return;
    for (uint32_t l = 0; l < def->layer_count; l++) give_own_envelope(&slots[l]);
    if (!stops_alike)
        WARN(shake, "when it is stopped early, all of its patterns fade out over %g s",
             def->fade_out);
}

shd_status make_layers(struct engine_shake *shake, struct arena *arena, shd_shake_def *def,
                       struct error *error) {
    struct slot *slots = shdi_arena_take(arena, SHD_MAX_LAYERS * sizeof *slots);
    if (!slots) return NO_MEMORY(error);
    while (!pack(shake, slots, &def->layer_count)) drop_weakest(shake);
    if (!shake->has_envelopes) def->plays = SHD_PLAYS_UNTIL_STOPPED;
    if (!def->layer_count) {
        WARN(shake, "has no motion, so its shake has no layers");
        return SHD_OK;
    }
    if (shake->has_envelopes) set_timing(shake, slots, def);
    if (shake->single_instance) {
        def->only_one = SHD_ONLY_ONE_START_OVER;
        WARN(shake, "as a single instance, a second play starts it over; Unreal keeps the "
                    "phase and restarts only the timer");
    }

    shd_layer_def *layers = shdi_arena_take(arena, def->layer_count * sizeof *layers);
    if (!layers) return NO_MEMORY(error);
    for (uint32_t l = 0; l < def->layer_count; l++) {
        name_after_axes(&slots[l]);
        layers[l] = slots[l].layer;
    }
    def->layers = layers;
    shd_status status = shdi_def_check(&shdi_shake_type, def, error);
    if (status) shdi_error_prefix(error, ": does not fit in a shake: ");
    return status;
}
