#include "cinemachine.h"

#include <stdio.h>

#include "../takes/layers.h"
#include "file_kind.h"
#include "yaml_tree.h"

/* With these factors, our noise has the RMS size and velocity of Unity's Mathf.PerlinNoise. */
#define PERLIN_AMOUNT 0.31
#define PERLIN_SPEED 0.58

#define ADVICE "give the NoiseSettings .asset that the camera's Noise Profile names"

struct noise_list {
    const char *key, *old_key;
    enum pose_axis axes[3]; /* for Unity's X, Y and Z. Every phase is random, so no sign counts. */
    double scale;
};

static const struct noise_list lists[] = {
    {"PositionNoise", "m_Position", {AXIS_RIGHT, AXIS_UP, AXIS_FORWARD}, 100},
    {"OrientationNoise", "m_Orientation", {AXIS_PITCH, AXIS_YAW, AXIS_ROLL}, 1},
};

static shd_status read_axis(struct engine_shake *shake, const char *place, json_t *object,
                            struct oscillator oscillator, double scale, struct error *error) {
    double constant = 0;
    warn_of_unknown_keys(shake, place, object, " Amplitude Frequency Constant ");
    TRY(read_number_key(object, "Amplitude", &oscillator.amount, error));
    TRY(read_number_key(object, "Frequency", &oscillator.speed, error));
    TRY(read_number_key(object, "Constant", &constant, error));
    if (!json_object_get(object, "Amplitude") || !json_object_get(object, "Frequency"))
        return FAIL(error, SHD_INVALID,
                    ": must have an Amplitude and a Frequency; the file may have been cut short");
    /* A wave spans its amplitude from end to end. */
    oscillator.kind = constant != 0 ? OSCILLATOR_RANDOM_SINE : OSCILLATOR_NOISE;
    oscillator.amount *= scale * (constant != 0 ? 0.5 : PERLIN_AMOUNT);
    oscillator.speed *= constant != 0 ? 1 : PERLIN_SPEED;
    return add_oscillator(shake, place, oscillator, error);
}

static shd_status read_entry(struct engine_shake *shake, const struct noise_list *list,
                             const char *key, size_t index, json_t *entry, struct error *error) {
    static const char *const axis_keys[] = {"X", "Y", "Z"};
    if (!json_is_object(entry)) return shdf_wrong(error, "an object with X, Y and Z", entry);
    char place[64];
    snprintf(place, sizeof place, "%s[%zu]", key, index);
    warn_of_unknown_keys(shake, place, entry, " X Y Z ");
    for (int a = 0; a < 3; a++) {
        json_t *object = NULL;
        TRY(read_object_key(entry, axis_keys[a], &object, error));
        snprintf(place, sizeof place, "%s[%zu].%s", key, index, axis_keys[a]);
        struct oscillator oscillator = {.axis = list->axes[a]};
        TRY(shdf_at_key(error, axis_keys[a],
                        read_axis(shake, place, object, oscillator, list->scale, error)));
    }
    return SHD_OK;
}

static shd_status read_lists(json_t *settings, struct engine_shake *shake, struct error *error) {
    for (const struct noise_list *list = lists; list < lists + COUNT_OF(lists); list++) {
        const char *key = json_object_get(settings, list->key) ? list->key : list->old_key;
        json_t *entries = json_object_get(settings, key);
        if (!entries) return FAIL(error, SHD_INVALID, ": has no %s; " ADVICE, list->key);
        if (!json_is_array(entries))
            return shdf_at_key(error, key, shdf_wrong(error, "a list", entries));
        for (size_t i = 0; i < json_array_size(entries); i++)
            TRY(shdf_in_list(error, key, i,
                             read_entry(shake, list, key, i, json_array_get(entries, i), error)));
    }
    return SHD_OK;
}

shd_status read_noise_settings(const char *text, size_t size, char name[SHD_MAX_NAME + 1],
                               struct engine_shake *shake, struct error *error) {
    *name = '\0';
    if (!size) return FAIL(error, SHD_INVALID, ": is empty");
    if (size > MAX_ENGINE_FILE_BYTES)
        return FAIL(error, SHD_LIMIT, ": is larger than the limit of 1 MiB for YAML; " ADVICE);
    /* libyaml cannot parse scenes and prefabs, so they are told apart first. Releases that came as
     * a DLL have other guids than this. */
    if (!has_text(text, size, "b7f59e54f2bfd184b9dd451a678d089b") &&
        !has_text(text, size, " OrientationNoise:") && !has_text(text, size, " m_Orientation:"))
        return FAIL(error, SHD_INVALID, ": is another of Unity's files; " ADVICE);
    json_t *tree;
    shd_status status = read_yaml(text, size, &tree, error);
    json_t *settings = json_object_get(tree, "MonoBehaviour");
    if (tree && !settings && !status)
        status = FAIL(error, SHD_INVALID, ": holds no MonoBehaviour; " ADVICE);
    if (!status) status = read_lists(settings, shake, error);
    const char *own_name = json_string_value(json_object_get(settings, "m_Name"));
    if (own_name)
        snprintf(name, SHD_MAX_NAME + 1, "%.*s", whole_characters(own_name, SHD_MAX_NAME),
                 own_name);
    shake->about = "Imported from a Cinemachine noise profile.";
    json_decref(tree);
    return status;
}
