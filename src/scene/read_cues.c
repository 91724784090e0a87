/* Reading cues in the order in which they happen, since one may declare or change what a later one
 * uses. */
#include "base/hash.h"
#include "defs/suggest.h"
#include "scene/script_reader.h"

static shd_status find_verb(json_t *json, const struct verb **verb, struct error *error) {
    if (json && !json_is_string(json)) return shdf_wrong(error, "text, such as \"play\"", json);
    const char *word = json ? json_string_value(json) : "";
    for (*verb = shdf_verbs; *verb < shdf_verbs + VERB_COUNT; ++*verb)
        if (shdi_same_but_case(word, (*verb)->type.name)) return SHD_OK;
    struct suggestion verbs = {.word = word};
    for (int v = 0; v < VERB_COUNT; v++) shdi_consider(&verbs, shdf_verbs[v].type.name);
    if (json) shdi_error_set(error, ": no cue does \"%.60s\"", word);
    if (!json) shdi_error_set(error, ": is missing");
    shdi_suggest(&verbs, error);
    return SHD_INVALID;
}

static shd_status read_target(struct script_reader *reader, json_t *json, struct cue *cue) {
#define OWNER shd_aim_def
    static const struct field point[] = {{"target", FIELD_DOUBLE, offsetof(OWNER, point),
                                          .width = 3, RANGE(-FARTHEST, FARTHEST, 0)}};
    static const struct def_type point_type = DEF_TYPE("point", true, point, NULL);
#undef OWNER
    struct error *error = reader->reading.error;
    json_t *target = json_object_get(json, "target");
    if (!target || json_is_null(target)) return SHD_OK;
    cue->aim.at = json_is_array(target) ? SHD_AIM_AT_POINT : SHD_AIM_AT_CAMERA;
    if (json_is_array(target))
        return shdf_read_key(&reader->reading, &point_type, "target", json, &cue->aim);
    return shdf_at_key(
        error, "target",
        json_is_string(target)
            ? shdf_names_find_one(reader->names, json_string_value(target), &cue->other, error)
            : shdf_wrong(error, "a point [x, y, z] or the name of a camera", target));
}

/* Finds the volume that a cue names, as it is by then, if there is one. */
static const struct volume_keys **find_volume(struct script_reader *reader, json_t *json) {
    const char *name = json_string_value(json_object_get(json, "name"));
    json_t *index = name ? json_object_get(reader->volumes, name) : NULL;
    if (!index || !reader->volume_defs.items[json_integer_value(index)]) return NULL;
    return &reader->volume_defs.items[json_integer_value(index)];
}

/* A cue that changes a definition starts from what that is by then. */
static void start_from_present(struct script_reader *reader, json_t *json, struct cue *cue) {
    if (verb_of(cue) == DO_THRESHOLDS) cue->thresholds = reader->thresholds;
    if (verb_of(cue) == DO_MIXER) cue->mixer = reader->mixer;
    if (verb_of(cue) == DO_VOLUME && find_volume(reader, json))
        cue->volume = **find_volume(reader, json);
}

static shd_status remove_volume(struct script_reader *reader, json_t *json, struct cue *cue) {
    const struct volume_keys **volume = find_volume(reader, json);
    if (!volume)
        return FAIL(reader->reading.error, SHD_NOT_FOUND, "name: no volume is named \"%s\" at %g s",
                    cue->name, cue->at);
    cue->other = (uint32_t)(volume - reader->volume_defs.items);
    *volume = NULL;
    return SHD_OK;
}

/* Reads what the table cannot describe. */
static shd_status finish_cue(struct script_reader *reader, json_t *json, struct cue *cue) {
    struct error *error = reader->reading.error;
    switch (verb_of(cue)) {
    case DO_PUSH_SCALE:
    case DO_POP_SCALE: cue->source = cue->source ? cue->source : "scene"; return SHD_OK;
    case DO_AIM: return read_target(reader, json, cue);
    case DO_WATCH:
        if (!cue->target) return SHD_OK;
        return shdf_at_key(error, "target",
                           shdf_names_find_one(reader->names, cue->target, &cue->other, error));
    case DO_VOLUME: return shdf_keep_volume(reader, &cue->volume, false, &cue->other);
    case DO_REMOVE_VOLUME: return remove_volume(reader, json, cue);
    case DO_THRESHOLDS: reader->thresholds = cue->thresholds; return SHD_OK;
    case DO_MIXER:
        reader->mixer = cue->mixer;
        TRY(shdf_read_mixer(reader, json));
        cue->mixer = reader->mixer;
        return SHD_OK;
    case DO_ADD_SHAKE: return shdf_declare(reader->shakes, cue->shake_def.name, 0, false, error);
    case DO_ADD_RIG: return shdf_declare(reader->rigs, cue->rig_def.name, 0, false, error);
    case DO_ADD_TIMELINE:
        return shdf_declare(reader->timelines, cue->timeline_def.name, 0, false, error);
    default: return SHD_OK;
    }
}

static shd_status read_cue(struct script_reader *reader, json_t *json, struct cue *cue) {
    struct error *error = reader->reading.error;
    const struct verb *verb = shdf_verbs;
    if (!json_is_object(json)) return shdf_wrong(error, "an object in { }", json);
    TRY(shdf_at_key(error, "do", find_verb(json_object_get(json, "do"), &verb, error)));
    shdi_def_init(&verb->type, cue, sizeof *cue);
    cue->verb = verb;
    cue->until = SHD_AUTO;
    cue->other = NO_CAMERA;
    start_from_present(reader, json, cue);
    TRY(shdf_read_object(&reader->reading, &verb->type, json, cue));
    if (verb->merges) cue->given = shdf_given(verb->merges, json);
    if (cue->one_in) cue->cameras.count = reader->names->camera_count;
    if (cue->camera)
        TRY(shdf_at_key(error, "camera",
                        shdf_names_find(reader->names, cue->camera, &cue->cameras, error)));
    return finish_cue(reader, json, cue);
}

shd_status shdf_read_cues(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    struct error *error = reader->reading.error;
    if (!json_is_array(json)) return shdf_wrong(error, "a list in [ ]", json);
    TRY(shdf_take_list(&reader->reading, json, MOST_CUES, sizeof *script->starts, &script->starts));
    TRY(shdf_take_list(&reader->reading, json, MOST_CUES, sizeof *script->cues, &script->cues));
    script->cue_count = (uint32_t)json_array_size(json);
    for (uint32_t i = 0; i < script->cue_count; i++) {
        double at = json_number_value(json_object_get(json_array_get(json, i), "at"));
        script->starts[i] = (struct cue_start){shd_time_from_seconds(at), i};
    }
    shdf_sort_starts(script);
    for (uint32_t i = 0; i < script->cue_count; i++) {
        uint32_t index = script->starts[i].index;
        TRY(shdf_at_index(error, index,
                          read_cue(reader, json_array_get(json, index), &script->cues[index])));
        script->cues[index].list = "cues";
        script->cues[index].number = index;
    }
    return SHD_OK;
}
