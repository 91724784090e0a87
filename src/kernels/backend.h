/* What the kernels are given, and the table through which a world calls them. backend.c fills one
 * table for each instruction set, all from the same source. */
#ifndef SHDI_BACKEND_H
#define SHDI_BACKEND_H

#include "kernels/plan.h"

/* A column of scratch. The padding keeps neighbours from sharing a cache set. */
enum { ROW = TILE + PADDING };
typedef float scratch_row[ROW];
typedef uint32_t word_row[ROW];

/* The last step, on both clocks. */
struct tick {
    shd_time start[CLOCKS], end[CLOCKS];
    float seconds[CLOCKS];
    bool paused[CLOCKS];
};

static inline void set_tick(struct tick *tick, enum clock clock, shd_time start, shd_time end) {
    tick->start[clock] = start, tick->end[clock] = end;
    tick->seconds[clock] = (float)shd_time_to_seconds(end - start);
}

/* What holds for a whole world. */
struct setting {
    const struct space *space;
    const struct mixer_plan *mixer;
    shd_thresholds_def thresholds;
    struct tick tick;
};

/* An instant inside the last step. */
struct moment {
    struct instant now[CLOCKS];
    struct instant earlier[CLOCKS]; /* where the window for held peaks opens */
    float fraction;                 /* of the step */
};

/* Sums, an axis a row: of one group for a tile's cameras, or of some layers for a pool's plays.
 * Only the rows in `axes` hold anything, so the first term is written and never added. */
struct bus {
    scratch_row *rows;
    uint32_t axes;
};

/* Each lane's age: whole seconds and the rest for what is periodic, and one float for what is not.
 */
struct ages {
    word_row whole;
    scratch_row part, now, earlier;
};

/* The memory that a worker will need next, in blocks. Loops that run past `count` fetch older
 * blocks again, which is harmless. */
enum { AHEAD_BLOCK = 512, MOST_AHEAD = 512, AHEAD_PADDING = 48 /* the most that one loop takes */ };
struct ahead {
    uint32_t next, count;
    uintptr_t blocks[MOST_AHEAD + AHEAD_PADDING];
};

/* Adds some memory to what will be read ahead. */
static inline void want_ahead(struct ahead *ahead, const void *first, size_t bytes) {
    size_t count = MIN((bytes + AHEAD_BLOCK - 1) / AHEAD_BLOCK, MOST_AHEAD - ahead->count);
    uintptr_t *blocks = ahead->blocks + ahead->count;
    for (size_t b = 0; b < count; b++) blocks[b] = (uintptr_t)first + b * AHEAD_BLOCK;
    ahead->count += (uint32_t)count;
}

/* The same for some columns of a part, if the table has it. */
static inline void want_columns(struct ahead *ahead, const struct table *table, size_t part,
                                size_t first, size_t end) {
    if (table_has(table, part))
        want_ahead(ahead, words(table, part, first),
                   (end - first) * table->capacity * sizeof(uint32_t));
}

/* One worker's room to work. */
struct scratch {
    scratch_row sum[AXES], turned[AXES];
    struct ages play, voice;
    scratch_row framed[4], watched[AXES], ones;
    scratch_row level, steady, gain, voice_gain;
    double positions[3 * TILE];
    scratch_row shape, spare; /* within one kernel */
    word_row fresh, none, index;
    struct bus buses[CLOCKS][SHD_MAX_GROUPS];
    struct ahead ahead;
    const float *full_level, *steady_level; /* `level` and `steady`, or what is the same as they */
    scratch_row *ducked;                    /* one for each group */
    scratch_row *by_group;                  /* one for each group, and one more */
    bool failed;                            /* a job met a stale handle */
};

/* Up to TILE lanes that kernels run across: a tile's cameras, or rows of one of its pools. */
struct lanes {
    const struct setting *setting;
    const struct moment *moment;
    struct scratch *scratch;
    const struct table *cameras;
    const uint32_t *camera; /* each lane's camera, padded; NULL where lane i is camera i */
    uint32_t count;

    const struct plan *plan;
    const struct table *plays;
    uint32_t first; /* the row of lane 0: a multiple of PADDING */
    bool settled;   /* none is fresh or fading in */
};

/* Where the mixer finds each lane's comfort: NULL stands for 1, and for no levelling. */
struct comfort_rows {
    const float *groups[SHD_MAX_GROUPS];
    const float *level;
};

/* Rows of scratch->sum and scratch->turned that kernels read or leave. */
enum { AIM_TOWARD = 0, AIM_TRAVEL = 3, AIM_AT_TARGET };     /* in sum */
enum { REACH_OFFSET = 0, REACH_OUTSIDE = 3, REACH_WEIGHT }; /* in sum */
enum { VIEW_MOVE = 0, VIEW_FOV = 3, VIEW_ZOOM, /* in turned: */ VIEW_ROTATION = 0 };

enum { NO_POSE = CAMERA_PARTS }; /* for `apply`: the shot alone */

/* A range of cells on each axis: see cells.h. */
struct cell_box {
    uint32_t low, width;
};

/* How far some plays have come to rest. A driver or a spring that has arrived waits for news. */
struct calm {
    bool settled;   /* all had started and faded in before the last step began */
    uint8_t moving; /* the news of those that have not arrived */
};

/* Some of a batch's structs. */
struct records {
    const void *first;
    size_t stride, count;
};

#define ODD_RECORDS UINT32_MAX

enum input { SHOT_INPUT, CHARACTER_INPUT, INPUTS };

struct backend {
    const char *name;
    uint32_t lanes;

    /* Over whole vectors of the host's records. `survey` gives all the flags that any has, or
     * ODD_RECORDS if one may be out of range. `tell` writes them to a tile's cameras from `lane`.
     */
    uint32_t (*survey[INPUTS])(const struct records *records);
    void (*tell[INPUTS])(const struct lanes *cameras, size_t lane, const struct records *records);

    /* Over a tile's cameras. */
    bool (*sense)(const struct lanes *cameras); /* whether any character is busy */
    void (*ease)(const struct lanes *cameras, uint32_t part, uint32_t column, const float *target,
                 enum clock clock);
    void (*aim)(const struct lanes *cameras);
    uint32_t (*list_nearby)(const struct lanes *cameras, struct cell_box box, uint32_t *lanes);
    void (*weigh)(struct scratch *scratch, const struct region *region, size_t count);
    const float *(*signal)(const struct lanes *lanes, uint32_t signal);

    /* Over a pool's plays. `evaluate` and `probe` change nothing. */
    bool (*mark_ended)(const struct table *plays, struct instant by); /* as PLAY_GONE */
    struct calm (*advance)(const struct lanes *plays, uint32_t news);
    void (*claim_priority)(const struct lanes *plays);
    void (*obey_priority)(const struct lanes *plays);
    void (*evaluate)(const struct lanes *plays);
    /* Leaves one layer's motion in scratch->sum, and its level in `level`. */
    void (*probe)(const struct lanes *plays, uint32_t layer, float *level);

    /* The mixer's stages, in order. */
    void (*scale)(const struct lanes *cameras);
    void (*squeeze)(const struct lanes *cameras);
    bool (*duck)(const struct lanes *cameras); /* whether any duck is still down */
    void (*comfort)(const struct lanes *cameras, struct comfort_rows *rows);
    void (*mix)(const struct lanes *cameras, const struct comfort_rows *comfort, float *pose,
                size_t stride);

    /* `shot` is SHOT_TOLD, or SHOT_BEFORE for the shot at the moment. */
    void (*apply)(const struct lanes *cameras, uint32_t pose_part, uint32_t shot);
    /* Hands out what `apply` left, moved from `positions`: three columns, `next` doubles apart. */
    void (*copy_views)(struct scratch *scratch, const double *positions, size_t next, size_t count,
                       shd_view *views, size_t stride);
    /* How many handles, from the first, name successive live slots with these generations. */
    size_t (*count_run)(const shd_camera *cameras, const uint32_t *generations, size_t count);
    void (*copy_poses)(struct scratch *scratch, const float *columns, size_t column_stride,
                       size_t count, shd_pose *poses, size_t stride);
    void (*stream)(void *to, const void *from, size_t size); /* memcpy, past the cache */
};

/* One lane of seven columns that lie `next` floats apart. */
static inline shd_pose pose_at(const float *x, size_t next) {
    return (shd_pose){x[0],        x[next],     x[2 * next], x[3 * next],
                      x[4 * next], x[5 * next], x[6 * next]};
}

extern const struct backend shdi_backend_scalar;

/* The backends that run here, the default first; NULL past the last. */
const struct backend *shdi_backend_at(uint32_t index);

#endif
