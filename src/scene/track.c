/* Tracks: keys that move a camera. */
#include "scene/script.h"

/* Each key starts from the one before it, and the first from the camera. */
static shd_status read_keys(struct script_reading *reader, json_t *json, void *context) {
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

shd_status shdf_read_track(struct script_reading *reader, json_t *json,
                           struct camera_keys *camera) {
    return json_is_string(json) ? shdf_read_beside(reader, json, read_keys, camera)
                                : read_keys(reader, json, camera);
}

static shd_time time_of(const struct track_key *key) { return shd_time_from_seconds(key->time); }

/* The last key at or before `time`, or else the first. */
static const struct track_key *key_at(const struct track *track, shd_time time) {
    uint32_t low = 0, high = track->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(time_of(&track->keys[middle]) <= time ? &low : &high) = middle;
    }
    return &track->keys[low];
}

static double mix(double from, double to, double part) { return from + (to - from) * part; }

struct shot_keys shdf_track_at(const struct track *track, shd_time since, shd_time time,
                               bool *cut) {
    const struct track_key *key = key_at(track, time), *next = key + 1;
    *cut = false;
    for (const struct track_key *passed = key_at(track, since); passed < key; passed++)
        *cut |= passed->blend == TRACK_STEP;
    struct shot_keys shot = key->shot;
    if (next == track->keys + track->count || key->blend == TRACK_STEP || time <= time_of(key))
        return shot;

    double part = (double)(time - time_of(key)) / (double)(time_of(next) - time_of(key));
    if (key->blend == TRACK_SMOOTH) part = part * part * (3 - 2 * part);
    for (int i = 0; i < 3; i++) {
        shot.position[i] = mix(shot.position[i], next->shot.position[i], part);
        shot.subject[i] = mix(shot.subject[i], next->shot.subject[i], part);
        shot.rotation[i] = (float)mix(shot.rotation[i], next->shot.rotation[i], part);
    }
    shot.fov = (float)mix(shot.fov, next->shot.fov, part);
    return shot;
}
