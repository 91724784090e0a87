#include "takes/path.h"

#include <stdlib.h>

#include "defs/pace.h"

/* A shot's last key lies this many seconds before the cut. */
#define INSTANT 1e-6

/* A change that takes longer than this many seconds is a move, however sudden. */
#define LONGEST_CUT 0.25

/* A time may be this part of a frame off, as 0.033 is from 1/30. */
#define FRAME_SLACK 0.03

/* The frames of 24, 25, 30, 50, 60 and 120 a second are all among those of this rate. */
#define COMMON_RATE 600

enum { MOVE, TURN, ZOOM, CHANGES };

/* A cut is at least 10 cm, 5 degrees of turn or 2 degrees of zoom. */
static const double smallest_cut[CHANGES] = {0.1, 5, 2};

shd_status shdf_path_add(struct path *path, struct path_key key, struct error *error) {
    if (path->count == MAX_PATH_KEYS)
        return FAIL(error, SHD_LIMIT, ": takes more keys than a track's limit of %d",
                    MAX_PATH_KEYS);
    if (path->count == path->capacity) {
        size_t capacity = MIN(2 * path->capacity + 64, MAX_PATH_KEYS);
        struct path_key *grown = realloc(path->keys, capacity * sizeof *grown);
        if (!grown) return FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory");
        path->keys = grown;
        path->capacity = capacity;
    }
    path->keys[path->count++] = key;
    return SHD_OK;
}

/* Returns how many frames the worst key is off, if key i is to be i frames after the first. */
static double misfit(const struct path *path, double rate) {
    double first = round(path->keys->time * rate), worst = 0;
    for (size_t i = 0; i < path->count; i++)
        worst = MAX(worst, fabs(path->keys[i].time * rate - first - (double)i));
    return worst;
}

/* A cut at a time that was rounded up would come a frame late. */
static void snap_to_frames(struct path *path) {
    double mean = (double)(path->count - 1) / (path->keys[path->count - 1].time - path->keys->time);
    if (!(mean >= 1 && mean <= 1000)) return;
    double rate = round(mean), television = 6 * round(mean * 1.001 / 6) / 1.001;
    if (television > 23 && misfit(path, television) < misfit(path, rate)) rate = television;
    if (misfit(path, rate) > FRAME_SLACK) return;
    path->rate = rate;
    double first = round(path->keys->time * rate);
    for (size_t i = 0; i < path->count; i++) path->keys[i].time = (first + (double)i) / rate;
}

/* Keys that are not evenly spaced fall on a rate's frames only if a float's rounding explains the
 * rest. */
static bool snap_to_rate(struct path *path, double rate) {
    for (size_t i = 0; i < path->count; i++) {
        double frame = path->keys[i].time * rate;
        if (fabs(frame - round(frame)) > fabs(frame) * FLT_EPSILON) return false;
        if (i && round(frame) == round(path->keys[i - 1].time * rate)) return false;
    }
    for (size_t i = 0; i < path->count; i++)
        path->keys[i].time = round(path->keys[i].time * rate) / rate;
    return true;
}

static double distance(const double *a, const double *b, int width) {
    double square = 0;
    for (int i = 0; i < width; i++) square += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(square);
}

static double change_between(const struct transform *from, struct transform to, int change) {
    if (change == MOVE) return distance(from->position, to.position, 3);
    if (change == ZOOM) return fabs(to.fov - from->fov);
    shdf_keep_beside(to.rotation, from->rotation);
    return 2 * distance(from->rotation, to.rotation, 4) / DEGREE;
}

static double speed_after(const struct path_key *key, int change) {
    return change_between(&key->transform, key[1].transform, change) / (key[1].time - key->time);
}

bool shdf_path_jumps_after(const struct path *path, size_t i, double ratio) {
    const struct path_key *key = &path->keys[i];
    double seconds = key[1].time - key->time;
    if (ratio == 0 || seconds > LONGEST_CUT || path->count == 2) return false;
    for (int change = 0; change < CHANGES; change++) {
        double speed = speed_after(key, change);
        double before = i ? speed_after(key - 1, change) : 0;
        double after = i + 2 < path->count ? speed_after(key + 1, change) : 0;
        if (speed * seconds >= smallest_cut[change] && speed > ratio * MAX(before, after))
            return true;
    }
    return false;
}

/* The shot goes on as it went until the cut. To stop it would read as a jolt. */
static struct transform run_on(const struct path_key *key) {
    struct transform last = key->transform, before = key[-1].transform;
    double part = MIN(1, (key[1].time - key->time) / (key->time - key[-1].time));
    shdf_keep_beside(before.rotation, last.rotation);
    for (int i = 0; i < 3; i++) last.position[i] += (last.position[i] - before.position[i]) * part;
    for (int i = 0; i < 4; i++) last.rotation[i] += (last.rotation[i] - before.rotation[i]) * part;
    shdf_normalise_rotation(last.rotation);
    return last;
}

static bool differ(const struct transform *a, const struct transform *b) {
    for (int change = 0; change < CHANGES; change++)
        if (change_between(a, *b, change) > smallest_cut[change] * 1e-4) return true;
    return false;
}

static shd_status end_shot(struct path *fine, struct transform last, double cut_time,
                           struct error *error) {
    struct path_key *latest = &fine->keys[fine->count - 1];
    if (cut_time - latest->time > 2 * INSTANT)
        return shdf_path_add(fine, (struct path_key){cut_time - INSTANT, last, true}, error);
    latest->cuts = true;
    return SHD_OK;
}

static shd_status follow_curve(struct path *fine, const struct path *path, size_t i,
                               const struct path_curve *curve, struct error *error) {
    const struct path_key *key = &path->keys[i];
    double seconds = key[1].time - key->time;
    double rate = path->rate > 0 ? rate_to_step_at(path->rate) : PATH_RATE;
    uint32_t parts = curve->is_straight ? 1 : (uint32_t)ceil(seconds * rate - 1e-3);
    for (uint32_t n = 1; n < parts; n++) {
        double part = (double)n / parts;
        struct path_key between = {key->time + seconds * part, curve->at(curve->user, i, part),
                                   false};
        TRY(shdf_path_add(fine, between, error));
    }
    struct transform last = curve->at(curve->user, i, 1);
    return differ(&last, &key[1].transform) ? end_shot(fine, last, key[1].time, error) : SHD_OK;
}

static shd_status refine(struct path *fine, const struct path *path, double cut_ratio,
                         const struct path_curve *curve, struct error *error) {
    for (size_t i = 0; i + 1 < path->count; i++) {
        const struct path_key *key = &path->keys[i];
        bool starts_shot = !fine->count || fine->keys[fine->count - 1].cuts;
        TRY(shdf_path_add(fine, *key, error));
        if (shdf_path_jumps_after(path, i, cut_ratio)) {
            TRY(end_shot(fine, starts_shot ? key->transform : run_on(key), key[1].time, error));
        } else if (curve) {
            TRY(follow_curve(fine, path, i, curve, error));
        }
    }
    return shdf_path_add(fine, path->keys[path->count - 1], error);
}

shd_status shdf_path_finish(struct path *path, double fps, double cut_ratio,
                            const struct path_curve *curve, struct error *error) {
    if (path->count < 2) return SHD_OK;
    snap_to_frames(path);
    if (path->rate == 0 && fps >= 1 && fps <= 1000) {
        double exact = SHD_SECOND / pace_of(fps, 1).counts;
        if (snap_to_rate(path, exact)) path->rate = exact;
    }
    if (path->rate == 0) snap_to_rate(path, COMMON_RATE);
    struct path fine = {.rate = path->rate};
    shd_status status = refine(&fine, path, cut_ratio, curve, error);
    free(path->keys);
    *path = fine;
    return status;
}
