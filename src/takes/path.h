/* A camera's path: transforms at rising times, with its cuts marked. All of it has the same bits on
 * every machine. Messages start with ": ", so that the caller can put the file's name in front. */
#ifndef SHDF_PATH_H
#define SHDF_PATH_H

#include "base/error.h"
#include "takes/transform.h"

enum { MAX_PATH_KEYS = 1 << 20 };

/* Curves are sampled at least this often a second, which is how often a scene steps by default. */
#define PATH_RATE 120

struct path_key {
    double time;
    struct transform transform; /* its `fov` is 0 if the file has none */
    bool cuts;                  /* The camera stays here until the next key, and then jumps. */
};

/* It starts as all zeros. The owner frees `keys`, after a failure too. */
struct path {
    struct path_key *keys;
    size_t count, capacity;
    double rate; /* frames a second, if the file's keys fall on frames; else 0 */
};

shd_status shdf_path_add(struct path *path, struct path_key key, struct error *error);

/* Says whether a cut follows key `i`: a large change, over `ratio` times as fast as the changes on
 * both sides of it. A ratio of 0 finds none. */
bool shdf_path_jumps_after(const struct path *path, size_t i, double ratio);
#define USUAL_CUT_RATIO 8

/* Where the camera is between two keys, for a file that says so. `part` runs from 0 at that key to
 * 1 just before the next. */
struct path_curve {
    struct transform (*at)(const void *user, size_t key, double part);
    const void *user;
    bool is_straight; /* A blend of the two ends will do. */
};

/* Moves rounded times onto their frames, marks the cuts, and adds the keys that a curve needs.
 * `fps` and `cut_ratio` are as in shd_track_def, and `curve` may be NULL. */
shd_status shdf_path_finish(struct path *path, double fps, double cut_ratio,
                            const struct path_curve *curve, struct error *error);

/* Returns the least multiple of `rate` that is PATH_RATE or more. */
static inline double rate_to_step_at(double rate) { return rate * ceil(PATH_RATE / rate - 1e-3); }

#endif
