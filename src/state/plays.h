/* One play: the one way to start it, under the copy rules and the cap on a camera, and what can
 * then be done to it. */
#ifndef SHDI_STATE_PLAYS_H
#define SHDI_STATE_PLAYS_H

#include "state/pools.h"

#define DROP_FADE 0.05 /* Seconds. */

/* A camera's rows are its plays, and those still fading after a drop. Past this, they go at once.
 */
enum { MOST_ROWS = 3 * SHD_MAX_PLAYS };

static inline uint32_t *flags_of(const struct pool *pool, uint32_t row) {
    return &pool->plays->play.flags[row];
}
static inline uint32_t owner_of(const struct pool *pool, uint32_t row) {
    return *flags_of(pool, row) >> OWNER_SHIFT;
}
static inline shd_time now_of(const struct store *store, const struct pool *pool) {
    return tick_of_pool(store, pool)->now[pool->plan->clock];
}

static inline shd_time start_of(const struct pool *pool, uint32_t row) {
    const struct play *play = &pool->plays->play;
    return join_time((struct instant){(int32_t)play->start_seconds[row], play->start_counts[row]});
}

static inline shd_time end_of(const struct pool *pool, uint32_t row) {
    const struct ending *ending = &pool->plays->ending;
    return ending->seconds
               ? join_time((struct instant){(int32_t)ending->seconds[row], ending->counts[row]})
               : NEVER;
}

/* A play that ended inside the last step is still in its pool, but no longer running. */
static inline bool is_running(const struct store *store, const struct pool *pool, uint32_t row) {
    return end_of(pool, row) > now_of(store, pool);
}

/* It is running and has not been dropped, so its handle is good. */
static inline bool is_live(const struct store *store, const struct pool *pool, uint32_t row) {
    return !(*flags_of(pool, row) & PLAY_DROPPED) && is_running(store, pool, row);
}

/* Writes a time to the two columns of an instant. */
static inline void put_time(uint32_t *seconds, uint32_t *counts, uint32_t row, shd_time time) {
    struct instant instant = split_time(clamp_time(time));
    seconds[row] = (uint32_t)instant.seconds;
    counts[row] = instant.counts;
}

static inline void set_start(const struct pool *pool, uint32_t row, shd_time time) {
    put_time(pool->plays->play.start_seconds, pool->plays->play.start_counts, row, time);
}

/* It needs ENDING_PART. */
static inline void set_end(const struct pool *pool, uint32_t row, shd_time end, float duration) {
    put_time(pool->plays->ending.seconds, pool->plays->ending.counts, row, end);
    pool->plays->ending.duration[row] = duration;
}

/* How a play starts. */
struct start {
    const struct plan *plan;
    uint32_t flags; /* With its owner. */
    float strength;
    shd_time delay;  /* From now, on the clock of its shake and its camera. */
    shd_time length; /* NEVER if it runs until stopped. */
    float duration;  /* The same in seconds, or FOREVER. */
    uint32_t seed;
    bool has_seed, directed;
    float direction[4];
    const double *origin; /* Or NULL. */
    float event_strength;
    uint32_t parts; /* Those that its owner will want, beyond what starting it takes. */
};

/* A play that starts now at full strength, and lasts `duration` seconds or until stopped. */
struct start shdi_start_of(const struct plan *plan, bool once, double duration);
void shdi_start_toward(const struct store *store, struct start *start, const float direction[3]);

/* The parts that its pool needs. */
uint32_t shdi_start_parts(const struct start *start);

/* Makes room for it on a camera that will get up to `in_all` plays from this command. */
bool shdi_start_reserve(struct store *store, struct tile *tile, uint32_t lane,
                        const struct start *start, uint32_t in_all);

/* Where a play is. The pool is NULL for none. */
struct play_at {
    struct pool *pool;
    uint32_t row;
};

/* Starts it in reserved room, or joins a running copy. None if the camera is full of plays that
 * last, or, with a row of GAVE_WAY, if a copy rule or the cap has dropped it at once. */
enum { GAVE_WAY = 1 };
struct play_at shdi_start(struct store *store, struct tile *tile, uint32_t lane,
                          const struct start *start);

/* The copy that a play would join or vie with, which is that with least left, or NO_ROW. The pool
 * may be NULL. */
uint32_t shdi_copy_in_the_way(const struct store *store, const struct pool *pool, uint32_t lane,
                              const struct start *start);

/* A camera's plays that the cap cannot drop, but for those that the source `except` holds. */
uint32_t shdi_lasting_plays(const struct store *store, const struct tile *tile, uint32_t lane,
                            shd_source except);

shd_playback shdi_handle_of(const struct tile *tile, struct play_at at);
struct play_at shdi_find_play(const struct store *store, shd_playback playback);

/* A ramp that sets out at `from_time`, from where the old one is now. */
void shdi_ramp_to(const struct ramp *ramp, uint32_t row, shd_time now, shd_time from_time, float to,
                  double seconds);

/* It needs FADE_PART. */
void shdi_fade_in(const struct pool *pool, uint32_t row, shd_time now, double seconds);

/* A play's fade is a ramp with the shape that its shake asks for. It is 1 for a play with none. */
float shdi_fade_at(const struct pool *pool, uint32_t row, shd_time at);
void shdi_fade_to(const struct pool *pool, uint32_t row, shd_time now, shd_time from_time, float to,
                  double seconds);

/* These need STOP_PARTS. A stop never makes a play last longer. */
void shdi_stop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade);
void shdi_drop_row(const struct store *store, struct pool *pool, uint32_t row, shd_time at,
                   double fade);

/* Lets a one-off last until a walk that goes home can have got there. */
void shdi_wait_for_walk(const struct pool *pool, uint32_t row);

/* It needs GAP_PART. */
void shdi_ease_strength(const struct pool *pool, uint32_t row, float strength);

#endif
