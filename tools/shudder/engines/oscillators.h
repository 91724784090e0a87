/* Another engine's shake, as a sum of oscillators in Shudder's axes and units, and the layers that
 * play it. Nothing in this folder prints. Messages start with ": " or with a key, so that the
 * caller can put the file's name in front. */
#ifndef SHUDDER_OSCILLATORS_H
#define SHUDDER_OSCILLATORS_H

#include "json/json.h"

enum { MAX_OSCILLATORS = 1024, MAX_ENGINE_FILE_BYTES = 1 << 20 };

enum pose_axis { AXIS_FORWARD, AXIS_RIGHT, AXIS_UP, AXIS_PITCH, AXIS_YAW, AXIS_ROLL, AXIS_LENS };

/* Linear ramps inside a duration, which multiply where they overlap. Times are in seconds. */
struct envelope {
    double duration; /* INFINITY until it is stopped */
    double fade_in, fade_out;
};

struct oscillator {
    enum { OSCILLATOR_NOISE, OSCILLATOR_SINE, OSCILLATOR_RANDOM_SINE } kind;
    enum pose_axis axis;
    double amount, speed; /* as in a layer, but either may be negative */
    struct envelope envelope;
};

struct engine_shake {
    const char *about;
    bool has_envelopes;   /* Without them it plays until it is stopped, with the default fades. */
    bool single_instance; /* A second play restarts the first. */
    uint32_t count;
    struct oscillator oscillators[MAX_OSCILLATORS];

    /* This is called for each thing that cannot be carried over. */
    void (*warn)(void *user, const char *text);
    void *user;
};

/* Takes a format and its arguments. */
#define WARN(shake, ...)                                                                           \
    do {                                                                                           \
        struct error warning_;                                                                     \
        shdi_error_set(&warning_, __VA_ARGS__);                                                    \
        (shake)->warn((shake)->user, warning_.text);                                               \
    } while (0)

/* Warns of each key of `object` that is not in `known`, which has a space around each name. */
void warn_of_unknown_keys(const struct engine_shake *shake, const char *place, json_t *object,
                          const char *known);

/* Each leaves `to` as it is if `object` lacks the key. The object may be NULL. */
shd_status read_number_key(json_t *object, const char *key, double *to, struct error *error);
shd_status read_object_key(json_t *object, const char *key, json_t **to, struct error *error);

/* Adds an oscillator, unless it is silent. `place` names it in warnings. */
shd_status add_oscillator(struct engine_shake *shake, const char *place,
                          struct oscillator oscillator, struct error *error);

/* Fills in the timing and the layers of `def`, which has its defaults. The layers are in `arena`.
 */
shd_status make_layers(struct engine_shake *shake, struct arena *arena, shd_shake_def *def,
                       struct error *error);

#endif
