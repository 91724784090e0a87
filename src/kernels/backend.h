/* What the kernels are given, and the table through which a world calls them. all.c fills one
 * table for each instruction set, all from the same source. */
#ifndef SHDI_KERNELS_BACKEND_H
#define SHDI_KERNELS_BACKEND_H

#include "base/prefetch.h"
#include "plan/plan.h"

/* The last step, on both clocks. A named clock has a tick of its own, in which it is the world's.
 */
struct tick {
    shd_time start[CLOCKS], end[CLOCKS];
    float seconds[CLOCKS];
    bool paused[CLOCKS];
    bool real_time_shots;
    /* When a change takes effect: at the end of the last step or, within a step, at its start. */
    shd_time now[CLOCKS];
};

/* The clock on which shots move. None does while the world's is stopped. */
static inline enum clock clock_of_shots(const struct tick *tick) {
    return tick->real_time_shots && tick->seconds[WORLD_CLOCK] > 0 ? REAL_CLOCK : WORLD_CLOCK;
}

static inline void set_tick(struct tick *tick, enum clock clock, shd_time start, shd_time end) {
    tick->start[clock] = start;
    tick->end[clock] = end;
    tick->seconds[clock] = (float)shd_time_to_seconds(end - start);
}

/* What holds for a whole world, or for its cameras with one clock and one profile. */
struct setting {
    const struct space *space;
    const struct mixer_plan *mixer;
    shd_thresholds_def thresholds;
    struct tick tick;
};

/* An instant inside the last step. */
struct moment {
    struct instant now[CLOCKS];
    struct instant earlier[CLOCKS]; /* Where the window for held peaks opens. */
    float fraction;                 /* Of the step. */
};

/* A worker's temporary memory, used as a stack. It is passed by value, so whatever a function takes
 * is free again when it returns. No call tree takes more than SCRATCH_ROWS floats for each lane,
 * besides what it takes for signals and for each group. */
struct scratch {
    unsigned char *next;
};
enum { SCRATCH_ROWS = 80 };

static inline void *take_bytes(struct scratch *scratch, size_t size) {
    scratch->next += size;
    return scratch->next - size;
}

static inline void *take_rows(struct scratch *scratch, size_t rows, size_t count) {
    return take_bytes(scratch, rows * padded(count) * sizeof(float));
}

/* The signals of a tile's cameras. Each is worked out when a play first listens to it in a step. */
enum { HEADING_COSINE = SIGNAL_DISTANCE, HEADING_SINE, SIGNAL_ROWS };
struct signal_cache {
    uint64_t known;
    float *rows; /* Room for SIGNAL_ROWS of them. */
};

/* A sum of poses: of one group for a tile's cameras, or of some layers for a pool's plays. Only the
 * channels in the mask hold anything, so the first term is written and never added. */
struct bus {
    void *vectors; /* AXES floats for each lane, laid out by the backend. */
    uint32_t channels;
};

/* Shakes on the real clock have buses of their own, since they neither cause nor obey ducks. */
struct buses {
    struct bus of[SHD_MAX_GROUPS][CLOCKS];
};

/* A tile's cameras, as the lanes of a kernel. */
struct camera_lanes {
    const struct setting *setting;
    const struct moment *moment;
    const struct cameras *cameras;
    uint32_t count;
    struct signal_cache *signals; /* Only advancing needs it. */
    struct prefetch_list *ahead;  /* What the next tile will need, or NULL. */
};

/* Some rows of one of its pools, as the lanes of a kernel. */
struct play_lanes {
    const struct camera_lanes *tile;
    const struct plan *plan;
    const struct plays *plays;
    const struct firing *firings; /* NULL if the pool has none. */
    uint32_t first, count;        /* The first row is a multiple of PADDING. */
    const uint32_t *cameras;      /* Each lane's camera, or NULL where lane i plays on camera i. */
};

/* The host's records for some cameras of a tile. identity.record has each camera's index. */
struct records {
    char *first;
    size_t stride;
    const uint64_t *marked; /* A bit for each camera that has one. */
};

/* A mask over records' flags, which says that one of them may be out of range. */
#define ODD_RECORDS UINT32_MAX

/* Whose shake to mix, and under what comfort. A NULL row stands for 1, or for no levelling. */
struct viewers {
    uint32_t count;
    /* The camera that each is shown, or NULL where viewer i is camera i. */
    const uint32_t *sources;
    const float *comfort[SHD_MAX_GROUPS];
    const float *levelling;
    const float *channels[3]; /* All three are there, or none. */
    bool is_felt;             /* The mix is for motors, which know nothing of the screen. */
};

/* The way from each camera's shot to its aim's target, and the degrees that it may turn. */
struct aim_goals {
    float *toward[3], *travel;
    float *toward_last[3]; /* The way to where the target was in the last step. */
    float *last_memory[2]; /* The remembered direction of the head before this step. */
    uint32_t *has_target;  /* A mask. */
    uint32_t *handed_over; /* A mask: another action has had the first part of the step. */
};

struct bounds {
    float low[3], high[3];
};

struct backend {
    const char *name;
    const struct layer_kind *const *kinds;
    const char *(*fault)(void); /* What the compiler has done wrong to its arithmetic, or NULL. */

    /* The kernels that one_vector.c lists, for calls with up to that many lanes, which may be 0. */
    const struct backend *one_vector;
    uint32_t one_vector_lanes;

    /* These give all the flags that any of the records has, or ODD_RECORDS. */
    uint32_t (*check_shots)(const void *first, size_t stride, size_t count);
    uint32_t (*check_characters)(const void *first, size_t stride, size_t count);

    void (*set_shots)(const struct camera_lanes *tile, const struct records *shots);
    /* It sets a bit in `departed` for each camera that had a character and now has none. */
    void (*set_characters)(const struct camera_lanes *tile, const struct records *characters,
                           uint64_t *departed);

    /* Over a tile's cameras, in the order of a step. */
    void (*sense)(const struct camera_lanes *tile);
    struct bounds (*locate)(const struct camera_lanes *tile);
    void (*ease)(const struct camera_lanes *tile, const struct eased *setting, enum clock clock);
    void (*aim)(const struct camera_lanes *tile, const struct aim_goals *goals);
    const float *(*signal)(const struct camera_lanes *tile, uint32_t signal);

    /* Each of these searches looks at up to TILE rows, and sets a bit in `found` for each find. */
    void (*find_flagged)(const uint32_t *column, uint32_t count, uint32_t mask, uint64_t *found);
    void (*find_at_most)(const float *column, uint32_t count, float most, uint64_t *found);
    void (*find_within)(const struct camera_lanes *tile, const struct bounds *box, uint64_t *found);
    /* It finds the cameras whose cell no longer has the hash that is in `filed`. */
    void (*find_strayed)(const struct camera_lanes *tile, const uint32_t *filed, uint32_t level,
                         uint64_t *found);
    void (*find_ended)(const struct play_lanes *plays, struct instant by, uint64_t *found);

    /* Over a pool's plays. `claims` has, for each group, the highest priority on each camera. */
    void (*advance)(const struct play_lanes *plays, struct scratch scratch);
    void (*claim_priority)(const struct play_lanes *plays, float *const *claims,
                           struct scratch scratch);
    /* It leaves out the cameras that have no mask in `chosen`, unless that is NULL. */
    void (*obey_priority)(const struct play_lanes *plays, float *const *claims,
                          const uint32_t *chosen);
    void (*evaluate)(const struct play_lanes *plays, struct buses *buses, struct scratch scratch);
    /* It gives what one layer adds in the last lane, and returns its level there. */
    float (*probe)(const struct play_lanes *plays, const struct layer_plan *layer, float pose[AXES],
                   struct scratch scratch);

    /* The mixer. `duck` returns whether any duck is still down. */
    bool (*duck)(const struct camera_lanes *tile, const struct buses *buses,
                 struct scratch scratch);
    void (*comfort)(const struct camera_lanes *tile, struct viewers *viewers,
                    struct scratch *scratch);
    void (*mix)(const struct camera_lanes *tile, const struct buses *buses,
                const struct viewers *viewers, const struct pose *out, struct scratch scratch);
    bool (*advance_carries)(const struct camera_lanes *tile); /* Whether any still shows. */
    void (*add_carries)(const struct camera_lanes *tile, const struct pose *poses);
    void (*read_bus)(struct bus bus, uint32_t lane, float pose[AXES]);

    /* `from` is PENDING for the latest shots, or PREVIOUS for those at the moment. */
    void (*get_poses)(const struct camera_lanes *tile, const struct pose *pose,
                      const struct records *poses);
    void (*get_views)(const struct camera_lanes *tile, const struct pose *pose, enum shot_copy from,
                      const struct records *views);
};

extern const struct backend shdi_backend_scalar, shdi_one_vector;

/* The backends that run here, the default first; NULL past the last. */
const struct backend *shdi_backend_at(uint32_t index);

/* Why a world must not be made with this backend, or NULL. It covers the scalar code too. */
const char *shdi_backend_fault(const struct backend *backend);

#endif
