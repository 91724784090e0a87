/* Tracks: keys that move a camera. */
#include "scene/script.h"
#include "takes/transform.h"

static shd_time time_of(const struct track_key *key) { return shd_time_from_seconds(key->time); }

/* The last key at or before `time`, or else the first. */
static const struct track_key *key_at(const struct track *track, shd_time time) {
    uint32_t low = 0, high = track->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (time_of(&track->keys[middle]) <= time)
            low = middle;
        else
            high = middle;
    }
    return &track->keys[low];
}

bool shdf_track_waits(const struct track *track, shd_time since, shd_time time) {
    const struct track_key *key = key_at(track, since);
    return key->blend == TRACK_STEP && time_of(key) <= since && key == key_at(track, time);
}

static double mix(double from, double to, double part) { return from + (to - from) * part; }

static void blend_quaternions(float from[4], const float to[4], double part) {
    double q[4] = {from[0], from[1], from[2], from[3]};
    shdf_slerp(q, (double[]){to[0], to[1], to[2], to[3]}, part, q);
    for (int i = 0; i < 4; i++) from[i] = (float)q[i];
}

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
    if (has_quaternion(&shot)) blend_quaternions(shot.quaternion, next->shot.quaternion, part);
    shot.fov = (float)mix(shot.fov, next->shot.fov, part);
    return shot;
}

bool shdf_path_cuts_at(const struct track *track, shd_time time) {
    const struct track_key *key = key_at(track, time);
    return key > track->keys && time_of(key) == time && key[-1].blend == TRACK_STEP &&
           has_quaternion(&key->shot);
}
