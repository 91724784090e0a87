/* A run plays a script in a world, through the public API alone. This is its state. */
#ifndef SHDF_RUN_H
#define SHDF_RUN_H

#include "defs/pace.h"
#include "scene/schedule.h"
#include "scene/sweep.h"

enum { MOST_CHECKPOINTS = 256 };

/* A checkpoint holds a copy of the run's memory, and after it a snapshot of its world. */
struct checkpoint {
    uint64_t ticks;
    unsigned char *bytes;
    size_t size;
};

struct checkpoints {
    struct checkpoint items[MOST_CHECKPOINTS];
    uint32_t count;
    uint64_t every; /* ticks */
    uint64_t bytes, budget;
};

struct run {
    /* The owner sets these, and the budget for checkpoints. */
    const struct script *script;
    const struct camera_names *names;
    struct active_set active;
    shd_world_def world_def;
    const shd_comfort_def *comfort; /* in place of the script's; or NULL */
    struct shakes replacements;     /* in place of the script's with the same names */
    bool rumble;                    /* Every camera has it on. */
    struct error *error;
    struct arena *arena;
    struct reading *reading; /* for warnings */

    struct pace pace;
    struct schedule schedule;
    uint32_t *tracked, tracked_count; /* the families that have a track */
    shd_camera *batch;                /* scratch that can hold every active camera */

    shd_world *world; /* NULL after a failure */
    uint64_t ticks;   /* taken so far */
    bool exact;       /* it has taken no long step */

    /* What it remembers besides the world lies in one block, so that a checkpoint can copy it. */
    void *memory;
    size_t memory_size;
    double *origin;      /* the point of the scene that is the world's 0, 0, 0 */
    shd_camera *handles; /* by index in the active set; null while absent */
    shd_volume *volumes;
    struct shot_keys *shots;           /* by the world's slot; NULL unless a cue changes shots */
    struct character_keys *characters; /* the same */
    struct stage_state *stages;        /* by family; NULL unless the script is staged */

    struct checkpoints checkpoints;
};

/* Takes a position from the scene's coordinates to the world's. */
static inline void to_world(const struct run *run, double position[3]) {
    for (int axis = 0; axis < 3; axis++) position[axis] -= run->origin[axis];
}

static inline shd_shake shake_named(const char *name) { return (shd_shake){shd_name_id(name)}; }
static inline bool is_present(shd_camera camera) { return camera.generation != 0; }

#endif
