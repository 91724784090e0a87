/* A run plays a script in a world, through the public API alone. */
#ifndef SHDF_RUN_H
#define SHDF_RUN_H

#include "scene/pace.h"
#include "scene/schedule.h"
#include "shudder/scene.h"

enum { MOST_CHECKPOINTS = 256 };

/* The run's memory, and after it a snapshot of its world. */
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
    const struct cast *cast;
    struct roster roster;
    shd_world_def world_def;
    const shd_comfort_def *comfort; /* in place of the script's; or NULL */
    struct error *error;
    struct arena *arena;
    name_list *warnings;

    struct pace pace;
    struct schedule schedule;
    uint32_t *tracked, tracked_count; /* the families that have a track */
    shd_camera *batch;                /* room for every slot */

    shd_world *world;   /* NULL after a failure */
    uint64_t ticks;     /* taken so far */
    bool exact;         /* it has taken no long step */
    uint32_t first_gap; /* every slot before it has its camera */

    /* What it remembers besides the world, in one block. All but `volumes` go by slot, and the last
     * two are NULL unless a cue changes them. */
    void *memory;
    size_t memory_size;
    shd_camera *handles;
    shd_volume *volumes;
    struct shot_keys *shots;
    struct character_keys *characters;

    struct checkpoints checkpoints;
};

/* Prepares the run and starts it. */
shd_status shdf_run_make(struct run *run);
void shdf_run_release(struct run *run);

/* Makes a new world that has the script's definitions and nothing else. */
shd_status shdf_run_define(struct run *run);

/* Makes a new world that stands at time 0, before the first tick. */
shd_status shdf_run_start(struct run *run);

/* Issues the cues up to the end of tick number `ticks`, and steps there at once. */
shd_status shdf_run_step(struct run *run, uint64_t ticks);

/* The same for the next tick, with a checkpoint when one is due. */
shd_status shdf_run_tick(struct run *run);

/* Brings the run to where it has taken `ticks` ticks, at least one. */
shd_status shdf_run_seek(struct run *run, uint64_t ticks, shd_seek how);

/* Takes long steps until every cue has fired. */
shd_status shdf_run_verify(struct run *run);

void shdf_checkpoints_release(struct checkpoints *checkpoints);

/* Passes on a status from the world, with its message. A failure ends the world. */
shd_status shdf_run_check(struct run *run, shd_status status);

/* These give the world its commands, and leave the message of a failure to it. */
shd_status shdf_issue(struct run *run, const struct firing *firing, shd_time now);
shd_status shdf_add_cameras(struct run *run, const struct firing *which, shd_time now);
shd_status shdf_follow_tracks(struct run *run, shd_time since, shd_time time);
shd_status shdf_change_cameras(struct run *run, const struct cue *cue, size_t count);

/* Fills `batch`, in order of slot, with the cameras among `cameras` that are in the world and take
 * part in a firing. Returns how many there are. */
size_t shdf_gather(struct run *run, struct range cameras, const struct firing *firing);

/* Null if that camera is not in the world. */
shd_camera shdf_handle_of(const struct run *run, uint32_t camera);

/* Takes one camera out of the batch, and returns how many are left. */
size_t shdf_leave_out(struct run *run, size_t count, shd_camera camera);

static inline shd_shake shake_named(const char *name) { return (shd_shake){shd_name_id(name)}; }
static inline bool is_present(shd_camera camera) { return camera.slot || camera.generation; }

#endif
