/* Reading the keys that move a camera. */
#include "scene/script_reader.h"
#include "takes/gltf_file.h"

/* Each key starts from the one before it, and the first from the camera. */
static shd_status read_keys(struct script_reader *reader, json_t *json,
                            struct camera_keys *camera) {
    struct error *error = reader->reading.error;
    if (!json_array_size(json))
        return shdf_wrong(error, "a list of keys such as {\"time\": 0, \"position\": [0, 0, 0]}",
                          json);
    struct track_key *keys;
    TRY(shdf_take_list(&reader->reading, json, MOST_ENTRIES, sizeof *keys, &keys));
    camera->track = (struct track){keys, (uint32_t)json_array_size(json), 0};
    for (uint32_t k = 0; k < camera->track.count; k++) {
        keys[k].shot = k ? keys[k - 1].shot : camera->shot;
        TRY(shdf_at_index(error, k,
                          shdf_read_object(&reader->reading, &shdf_track_key_type,
                                           json_array_get(json, k), &keys[k])));
        if (k && shd_time_from_seconds(keys[k].time) <= shd_time_from_seconds(keys[k - 1].time))
            return FAIL(error, SHD_INVALID,
                        "[%u].time: must be after the key before (%g s), not %g", k,
                        keys[k - 1].time, keys[k].time);
    }
    return SHD_OK;
}

struct track_file {
    const shd_track_def *def;
    struct camera_keys *camera;
};

/* A file of keys may have any name, so whatever parses as JSON is one. */
static shd_status use_file(struct script_reader *reader, const char *path,
                           const struct document *bytes, void *context) {
    const struct track_file *track = context;
    json_t *json = NULL;
    shd_status status = shdf_is_gltf(bytes->text, bytes->size)
                            ? SHD_UNSUPPORTED
                            : shdf_parse(bytes->text, bytes->size, &json, reader->reading.error);
    bool is_keys = status != SHD_UNSUPPORTED &&
                   (!status || status == SHD_OUT_OF_MEMORY || has_extension(path, ".json"));
    if (!is_keys) return shdf_read_path(reader, track->def, path, bytes, track->camera);
    if (!status) status = read_keys(reader, json, track->camera);
    json_decref(json);
    TRY(status);
    FOR_EACH_FIELD (field, &shdf_track_file_type)
        if (!(field->flags & REQUIRED) && !shdi_field_is_default(field, track->def))
            TRY(shdf_warn(&reader->reading, "%.400s: has no use for the track's %s", path,
                          field->name));
    return SHD_OK;
}

shd_status shdf_read_track_file(struct script_reader *reader, const char *beside,
                                const shd_track_def *def, struct camera_keys *camera) {
    return shdf_read_beside(reader, beside, def->file, use_file, &(struct track_file){def, camera});
}

shd_status shdf_read_track(struct script_reader *reader, json_t *json, struct camera_keys *camera) {
    if (!json_string_length(json) && !json_is_object(json)) return read_keys(reader, json, camera);
    shd_track_def def;
    shd_track_def_init(&def, sizeof def);
    def.file = json_string_value(json);
    if (!def.file) TRY(shdf_read_object(&reader->reading, &shdf_track_file_type, json, &def));
    return shdf_read_track_file(reader, reader->path, &def, camera);
}
