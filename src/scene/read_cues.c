/* Reading cues in the order in which they happen, since one may declare or change what a later one
 * uses. */
#include "scene/cue_log.h"
#include "scene/script_reader.h"

static shd_status find_verb(json_t *json, const struct verb **verb, struct error *error) {
    if (json && !json_is_string(json)) return shdf_wrong(error, "text, such as \"play\"", json);
    return shdf_find_verb(json ? json_string_value(json) : "", verb, error);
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
    case DO_ADD_SHAKE:
        for (uint32_t i = 0; i < reader->replacements.count; i++)
            if (!strcmp(reader->replacements.items[i].name, cue->shake_def.name))
                cue->shake_def = reader->replacements.items[i];
        return shdf_declare(reader->shakes, cue->shake_def.name, 0, false, error);
    case DO_ADD_RIG: return shdf_declare(reader->rigs, cue->rig_def.name, 0, false, error);
    case DO_ADD_TIMELINE:
        return shdf_declare(reader->timelines, cue->timeline_def.name, 0, false, error);
    case DO_ADD_PROFILE:
        TRY(shdf_read_profile(reader, json, &cue->profile_def));
        return shdf_declare(reader->profiles, cue->profile_def.name, 0, false, error);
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

/* A cue's JSON, and where it stands. */
struct cue_source {
    json_t *json;
    const char *file; /* NULL in the scene itself; else the source owns the JSON */
    uint32_t number;
};

struct cue_sources {
    struct reading *reading;
    const char *file; /* the log that is being read, or NULL */
    LIST(struct cue_source) list;
};

static shd_status add_source(void *user, json_t *json, uint32_t number) {
    struct cue_sources *sources = user;
    struct error *error = sources->reading->error;
    shd_status status = SHD_OK;
    if (sources->list.count == MOST_CUES) {
        status = FAIL(error, SHD_LIMIT, ": takes the scene past the limit of %d cues", MOST_CUES);
    } else if (!LIST_RESERVE(sources->reading->arena->allocator, sources->list,
                             sources->list.count + 1)) {
        status = NO_MEMORY(error);
    }
    if (status && sources->file) json_decref(json);
    if (!status)
        sources->list.items[sources->list.count++] =
            (struct cue_source){json, sources->file, number};
    return status;
}

static shd_status use_log(struct script_reader *reader, const char *path,
                          const struct document *bytes, void *context) {
    struct cue_sources *sources = context;
    uint32_t before = sources->list.count;
    sources->file = path;
    TRY(shdf_read_cue_log(&reader->reading, path, bytes, add_source, sources));
    return sources->list.count > before ? SHD_OK
                                        : shdf_warn(&reader->reading, "%.400s: has no cues", path);
}

static shd_status gather_cue(struct script_reader *reader, json_t *json, uint32_t index,
                             struct cue_sources *sources) {
    sources->file = NULL;
    if (!json_string_length(json)) return add_source(sources, json, index);
    return shdf_read_beside(reader, reader->path, json_string_value(json), use_log, sources);
}

static shd_status gather_cues(struct script_reader *reader, json_t *json,
                              struct cue_sources *sources) {
    struct error *error = reader->reading.error;
    if (json_string_length(json)) return gather_cue(reader, json, 0, sources);
    if (!json_is_array(json))
        return shdf_wrong(error, "a list in [ ], or the path of a CSV log", json);
    if (json_array_size(json) > MOST_CUES)
        return FAIL(error, SHD_LIMIT, ": has %zu entries; the limit is %d", json_array_size(json),
                    MOST_CUES);
    for (uint32_t i = 0; i < json_array_size(json); i++)
        TRY(shdf_at_index(error, i, gather_cue(reader, json_array_get(json, i), i, sources)));
    return SHD_OK;
}

static shd_status read_source(struct script_reader *reader, const struct cue_source *source,
                              struct cue *cue) {
    struct error *error = reader->reading.error;
    shd_status status = read_cue(reader, source->json, cue);
    cue->list = source->file ? source->file : "cues";
    cue->number = source->number;
    cue->is_from_file = source->file;
    if (!status || !source->file) return shdf_at_index(error, source->number, status);
    shdi_error_prefix(error, ": %.400s: line %u%s", source->file, source->number,
                      error->text[0] == ':' ? "" : ": ");
    return status;
}

static shd_status read_sources(struct script_reader *reader, const struct cue_source *sources,
                               uint32_t count) {
    struct script *script = reader->script;
    TAKE(&reader->reading, script->starts, count);
    TAKE(&reader->reading, script->cues, count);
    script->cue_count = count;
    for (uint32_t i = 0; i < count; i++) {
        double at = json_number_value(json_object_get(sources[i].json, "at"));
        script->starts[i] = (struct cue_start){shd_time_from_seconds(at), i};
    }
    shdf_sort_starts(script);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = script->starts[i].index;
        TRY(read_source(reader, &sources[index], &script->cues[index]));
    }
    return SHD_OK;
}

shd_status shdf_read_cues(struct script_reader *reader, json_t *json) {
    struct cue_sources sources = {.reading = &reader->reading};
    shd_status status = gather_cues(reader, json, &sources);
    if (!status) status = read_sources(reader, sources.list.items, sources.list.count);
    for (uint32_t i = 0; i < sources.list.count; i++)
        if (sources.list.items[i].file) json_decref(sources.list.items[i].json);
    LIST_RELEASE(reader->reading.arena->allocator, sources.list);
    return status;
}
