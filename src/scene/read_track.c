/* Reading the keys that move a camera. */
#include "scene/script_reader.h"

/* Each key starts from the one before it, and the first from the camera. */
static shd_status read_keys(struct script_reader *reader, json_t *json, void *context) {
    struct camera_keys *camera = context;
    struct error *error = reader->reading.error;
    if (!json_array_size(json))
        return shdf_wrong(error, "a list of keys such as {\"time\": 0, \"position\": [0, 0, 0]}",
                          json);
    struct track_key *keys;
    TRY(shdf_take_list(&reader->reading, json, MOST_ENTRIES, sizeof *keys, &keys));
    camera->track = (struct track){keys, (uint32_t)json_array_size(json)};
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

shd_status shdf_read_track(struct script_reader *reader, json_t *json, struct camera_keys *camera) {
    return json_is_string(json) ? shdf_read_beside(reader, json, read_keys, camera)
                                : read_keys(reader, json, camera);
}
