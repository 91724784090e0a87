#include "unreal.h"

#include <ctype.h>
#include <stdio.h>

/* With these factors, our noise has the RMS size and velocity of Unreal's PerlinNoise1D. */
#define PERLIN_AMOUNT 0.73
#define PERLIN_SPEED 0.58

enum { PLACE_BYTES = 320 };

static const char *const axis_keys[] = {"X", "Y", "Z", "Pitch", "Yaw", "Roll", "FOV"};

/* Compares an enum's value, as in "Type::Zero", "EOO_OffsetZero" or "PERLIN_NOISE", with a word in
 * lower case. */
static bool ends_with_word(const char *value, const char *word) {
    const char *at = value + strlen(value);
    for (size_t left = strlen(word); left; left--) {
        while (at > value && at[-1] == '_') at--;
        if (at == value || tolower((unsigned char)*--at) != word[left - 1]) return false;
    }
    return true;
}

/* Reads an enum with two values, of which the first is the default. */
static shd_status read_either(json_t *object, const char *key, const char *first,
                              const char *second, bool *is_second, struct error *error) {
    json_t *value = json_object_get(object, key);
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    *is_second = ends_with_word(text, second);
    if (!value || *is_second || ends_with_word(text, first)) return SHD_OK;
    char wanted[64];
    snprintf(wanted, sizeof wanted, "%s or %s", first, second);
    return shdf_at_key(error, key, shdf_wrong(error, wanted, value));
}

/* `keys` names the duration and the two blends, and `envelope` holds their defaults. */
static shd_status read_envelope(json_t *properties, const char *const keys[3],
                                struct envelope *envelope, struct error *error) {
    TRY(read_number_key(properties, keys[0], &envelope->duration, error));
    TRY(read_number_key(properties, keys[1], &envelope->fade_in, error));
    TRY(read_number_key(properties, keys[2], &envelope->fade_out, error));
    envelope->fade_in = fmax(envelope->fade_in, 0);
    envelope->fade_out = fmax(envelope->fade_out, 0);
    return SHD_OK;
}

/* What is known of an axis before its own object is read. */
struct axis_rules {
    enum { PERLIN_PATTERN, WAVE_PATTERN, LEGACY } style;
    double amplitude, frequency;             /* the defaults */
    double amplitude_scale, frequency_scale; /* the multipliers */
    struct envelope envelope;
};

static shd_status read_oscillator(struct engine_shake *shake, const char *place, json_t *object,
                                  enum pose_axis axis, struct axis_rules rules,
                                  struct error *error) {
    static const char *const known[] = {[PERLIN_PATTERN] = " Amplitude Frequency ",
                                        [WAVE_PATTERN] = " Amplitude Frequency InitialOffsetType ",
                                        [LEGACY] = " Amplitude Frequency InitialOffset Waveform "};
    warn_of_unknown_keys(shake, place, object, known[rules.style]);
    TRY(read_number_key(object, "Amplitude", &rules.amplitude, error));
    TRY(read_number_key(object, "Frequency", &rules.frequency, error));
    bool starts_at_zero;
    bool is_noise = rules.style == PERLIN_PATTERN;
    TRY(read_either(object, rules.style == LEGACY ? "InitialOffset" : "InitialOffsetType", "random",
                    "zero", &starts_at_zero, error));
    if (rules.style == LEGACY)
        TRY(read_either(object, "Waveform", "sinewave", "perlinnoise", &is_noise, error));

    struct oscillator oscillator = {.kind =
                                        starts_at_zero ? OSCILLATOR_SINE : OSCILLATOR_RANDOM_SINE,
                                    .axis = axis,
                                    .amount = rules.amplitude * rules.amplitude_scale,
                                    .speed = rules.frequency * rules.frequency_scale,
                                    .envelope = rules.envelope};
    if (is_noise) {
        oscillator.kind = OSCILLATOR_NOISE;
        oscillator.amount *= PERLIN_AMOUNT;
        oscillator.speed *= PERLIN_SPEED;
    } else if (rules.style == LEGACY) {
        oscillator.speed /= 2 * M_PI; /* A legacy sine's frequency is in radians a second. */
    }
    return add_oscillator(shake, place, oscillator, error);
}

static shd_status read_axis(struct engine_shake *shake, const char *owner, json_t *properties,
                            const char *key, enum pose_axis axis, struct axis_rules rules,
                            struct error *error) {
    char place[PLACE_BYTES + 32];
    snprintf(place, sizeof place, "%s%s%s", owner, *owner ? "." : "", key);
    json_t *object = NULL;
    TRY(read_object_key(properties, key, &object, error));
    return shdf_at_key(error, key, read_oscillator(shake, place, object, axis, rules, error));
}

static shd_status read_simple_pattern(struct engine_shake *shake, const char *place,
                                      json_t *properties, bool is_wave, struct error *error) {
    static const char *const envelope_keys[] = {"Duration", "BlendInTime", "BlendOutTime"};
    warn_of_unknown_keys(shake, place, properties,
                         " X Y Z Pitch Yaw Roll FOV Duration BlendInTime BlendOutTime "
                         "LocationAmplitudeMultiplier LocationFrequencyMultiplier "
                         "RotationAmplitudeMultiplier RotationFrequencyMultiplier ");
    struct axis_rules move = {is_wave ? WAVE_PATTERN : PERLIN_PATTERN, 1, 1, 1, 1, {1, 0.2, 0.2}};
    TRY(read_envelope(properties, envelope_keys, &move.envelope, error));
    if (move.envelope.duration <= 0) move.envelope.duration = INFINITY;
    struct axis_rules tilt = move;
    struct axis_rules lens = move;
    tilt.amplitude_scale = 0;
    lens.amplitude = 0;
    TRY(read_number_key(properties, "LocationAmplitudeMultiplier", &move.amplitude_scale, error));
    TRY(read_number_key(properties, "LocationFrequencyMultiplier", &move.frequency_scale, error));
    TRY(read_number_key(properties, "RotationAmplitudeMultiplier", &tilt.amplitude_scale, error));
    TRY(read_number_key(properties, "RotationFrequencyMultiplier", &tilt.frequency_scale, error));
    const struct axis_rules channels[] = {move, tilt, lens};
    for (enum pose_axis axis = 0; axis <= AXIS_LENS; axis++)
        TRY(read_axis(shake, place, properties, axis_keys[axis], axis, channels[axis / 3], error));
    return SHD_OK;
}

static const char *type_of(json_t *pattern) {
    const char *type = json_string_value(json_object_get(pattern, "Type"));
    return type ? type : "";
}

static bool is_supported(const char *type) {
    return !strcmp(type, "PerlinNoiseCameraShakePattern") ||
           !strcmp(type, "WaveOscillatorCameraShakePattern") ||
           !strcmp(type, "CompositeCameraShakePattern");
}

#define BAKE_INSTEAD "export the camera that it moves as a .chan file, and import that"

/* The children of a composite apply one after another, and so add up. */
static shd_status read_pattern(struct engine_shake *shake, const char *place, json_t *pattern,
                               struct error *error) {
    const char *type = type_of(pattern);
    json_t *properties = json_object_get(pattern, "Properties");
    if (!json_is_object(pattern)) return SHD_OK;
    if (!is_supported(type)) {
        WARN(shake, "%s is a %.64s, which is not carried over; " BAKE_INSTEAD, place, type);
        return SHD_OK;
    }
    if (*type != 'C') return read_simple_pattern(shake, place, properties, *type == 'W', error);
    warn_of_unknown_keys(shake, place, properties, " ChildPatterns ");
    json_t *children = json_object_get(properties, "ChildPatterns");
    for (size_t i = 0; i < json_array_size(children); i++) {
        char child[PLACE_BYTES];
        snprintf(child, sizeof child, "%.256s.ChildPatterns[%zu]", place, i);
        TRY(shdf_in_list(error, "ChildPatterns", i,
                         read_pattern(shake, child, json_array_get(children, i), error)));
    }
    return SHD_OK;
}

/* A legacy shake takes the lesser of its two ramps. Where they overlap, that is a triangle whose
 * peak is under 1, which two shorter ramps and a smaller amount give exactly. */
static void separate_ramps(struct axis_rules *rules) {
    struct envelope *envelope = &rules->envelope;
    double peak = envelope->duration / (envelope->fade_in + envelope->fade_out);
    if (!(peak < 1)) return;
    rules->amplitude_scale = peak;
    envelope->fade_in = round(envelope->fade_in * peak * 1e6) / 1e6;
    envelope->fade_out = round(envelope->fade_out * peak * 1e6) / 1e6;
}

static shd_status read_legacy_channel(struct engine_shake *shake, json_t *properties,
                                      const char *key, enum pose_axis first,
                                      struct axis_rules rules, struct error *error) {
    json_t *channel = NULL;
    TRY(read_object_key(properties, key, &channel, error));
    warn_of_unknown_keys(shake, key, channel, first == AXIS_PITCH ? " Pitch Yaw Roll " : " X Y Z ");
    for (enum pose_axis axis = first; axis < first + 3; axis++)
        TRY(shdf_at_key(error, key,
                        read_axis(shake, key, channel, axis_keys[axis], axis, rules, error)));
    return SHD_OK;
}

static shd_status read_legacy(struct engine_shake *shake, json_t *properties, struct error *error) {
    static const char *const envelope_keys[] = {"OscillationDuration", "OscillationBlendInTime",
                                                "OscillationBlendOutTime"};
    static const char *const animation_keys[] = {"Anim", "AnimSequence"};
    /* The other settings of an animation do nothing without one. */
    warn_of_unknown_keys(shake, "", properties,
                         " bSingleInstance RootShakePattern OscillationDuration "
                         "OscillationBlendInTime OscillationBlendOutTime RotOscillation "
                         "LocOscillation FOVOscillation Anim AnimSequence AnimPlayRate AnimScale "
                         "AnimBlendInTime AnimBlendOutTime bRandomAnimSegment "
                         "RandomAnimSegmentDuration UberGraphFrame ");
    for (size_t i = 0; i < COUNT_OF(animation_keys); i++) {
        json_t *animation = json_object_get(properties, animation_keys[i]);
        if (animation && !json_is_null(animation))
            WARN(shake, "%s is not carried over; " BAKE_INSTEAD, animation_keys[i]);
    }
    struct axis_rules rules = {LEGACY, 0, 0, 1, 1, {0, 0.1, 0.2}};
    TRY(read_envelope(properties, envelope_keys, &rules.envelope, error));
    if (rules.envelope.duration == 0) {
        WARN(shake, "its OscillationDuration is 0, so Unreal does not play its oscillations");
        return SHD_OK;
    }
    if (rules.envelope.duration < 0) rules.envelope.duration = INFINITY;
    separate_ramps(&rules);
    TRY(read_legacy_channel(shake, properties, "LocOscillation", AXIS_FORWARD, rules, error));
    TRY(read_legacy_channel(shake, properties, "RotOscillation", AXIS_PITCH, rules, error));
    return read_axis(shake, "", properties, "FOVOscillation", AXIS_LENS, rules, error);
}

static bool has_legacy_keys(json_t *properties) {
    for (void *at = json_object_iter(properties); at; at = json_object_iter_next(properties, at))
        if (strstr(json_object_iter_key(at), "Oscillation")) return true;
    return false;
}

static shd_status read_root_pattern(const struct unreal_class *blueprint,
                                    struct engine_shake *shake, struct error *error) {
    const char *key = "RootShakePattern";
    warn_of_unknown_keys(shake, "", blueprint->properties,
                         " bSingleInstance RootShakePattern UberGraphFrame ");
    json_t *root = json_object_get(blueprint->properties, key);
    if (!root && !strcmp(blueprint->parent, "DefaultCameraShakeBase"))
        return read_simple_pattern(shake, key, NULL, false, error);
    if (json_is_object(root) && !is_supported(type_of(root)))
        return FAIL(error, SHD_UNSUPPORTED, ": is a %.64s, which has no formula; " BAKE_INSTEAD,
                    type_of(root));
    return shdf_at_key(error, key, read_pattern(shake, key, root, error));
}

shd_status read_unreal_shake(const struct unreal_class *blueprint, struct engine_shake *shake,
                             struct error *error) {
    json_t *properties = blueprint->properties;
    const char *parent = blueprint->parent;
    bool has_legacy_parent = !strcmp(parent, "LegacyCameraShake") ||
                             !strcmp(parent, "MatineeCameraShake") ||
                             !strcmp(parent, "CameraShake");
    bool has_known_parent = has_legacy_parent || !strcmp(parent, "CameraShakeBase") ||
                            !strcmp(parent, "DefaultCameraShakeBase");
    bool is_legacy = has_legacy_parent || has_legacy_keys(properties);
    if (!has_known_parent && !is_legacy && !json_object_get(properties, "RootShakePattern"))
        return FAIL(
            error, SHD_INVALID,
            ": is a Blueprint of the class \"%s\", with no pattern or oscillation; export a "
            "camera shake's Blueprint",
            parent);
    if (!has_known_parent && *parent)
        WARN(shake, "whatever its parent class %s sets in C++ is not carried over", parent);
    if (blueprint->has_functions) WARN(shake, "its Blueprint's functions are not carried over");
    if (blueprint->unused_patterns && !is_legacy)
        WARN(shake, "%u of its patterns are not referred to, and are not carried over",
             blueprint->unused_patterns);

    json_t *single = json_object_get(properties, "bSingleInstance");
    if (single && !json_is_boolean(single))
        return shdf_at_key(error, "bSingleInstance", shdf_wrong(error, "true or false", single));
    shake->single_instance = json_is_true(single);
    shake->has_envelopes = true;
    shake->about = is_legacy ? "Imported from a legacy Unreal camera shake."
                             : "Imported from an Unreal camera shake.";
    return is_legacy ? read_legacy(shake, properties, error)
                     : read_root_pattern(blueprint, shake, error);
}
