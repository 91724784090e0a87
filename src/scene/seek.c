#include "scene/seek.h"

#include <stdlib.h>

#include "scene/issue.h"

#define LONG_STEP 0.5 /* seconds: a camera can queue any one cue's events for this long */
#define PRE_ROLL 2.0  /* seconds of ticks at the end of a fast seek */

void shdf_checkpoints_release(struct checkpoints *checkpoints) {
    while (checkpoints->count) free(checkpoints->items[--checkpoints->count].bytes);
    checkpoints->bytes = 0;
}

/* Keeps every other one, so that they stay evenly spread however long the scene is. */
static void thin_out(struct checkpoints *checkpoints) {
    uint32_t kept = 0;
    checkpoints->every *= 2;
    for (uint32_t i = 0; i < checkpoints->count; i++) {
        struct checkpoint checkpoint = checkpoints->items[i];
        if (checkpoint.ticks % checkpoints->every == 0) {
            checkpoints->items[kept++] = checkpoint;
        } else {
            checkpoints->bytes -= checkpoint.size;
            free(checkpoint.bytes);
        }
    }
    checkpoints->count = kept;
}

/* A checkpoint only saves time, so one that cannot be had is no failure. */
static void save_checkpoint(struct run *run) {
    struct checkpoints *checkpoints = &run->checkpoints;
    size_t size;
    if (shd_snapshot_save(run->world, NULL, 0, &size)) return;
    struct checkpoint checkpoint = {run->ticks, malloc(run->memory_size + size),
                                    run->memory_size + size};
    if (!checkpoint.bytes) return;
    memcpy(checkpoint.bytes, run->memory, run->memory_size);
    shd_snapshot_save(run->world, checkpoint.bytes + run->memory_size, size, &size);
    checkpoints->items[checkpoints->count++] = checkpoint;
    checkpoints->bytes += checkpoint.size;
    while (checkpoints->count == MOST_CHECKPOINTS || checkpoints->bytes > checkpoints->budget)
        thin_out(checkpoints);
}

shd_status shdf_run_tick(struct run *run) {
    const struct checkpoints *checkpoints = &run->checkpoints;
    TRY(shdf_run_step(run, run->ticks + 1));
    if (checkpoints->budget && run->exact && run->ticks % checkpoints->every == 0 &&
        (!checkpoints->count || checkpoints->items[checkpoints->count - 1].ticks < run->ticks))
        save_checkpoint(run);
    return SHD_OK;
}

/* A snapshot needs a world with the definitions that it was made with. */
static shd_status restore_checkpoint(struct run *run, const struct checkpoint *checkpoint) {
    const struct script *script = run->script;
    shd_time now = pace_time(run->pace, checkpoint->ticks);
    TRY(shdf_run_define(run));
    for (uint32_t t = 0; t < script->cue_count && script->starts[t].at < now; t++) {
        struct firing firing = {.cue = &script->cues[script->starts[t].index]};
        if (verb_of(firing.cue) >= DO_THRESHOLDS)
            TRY(shdf_run_check(run, shdf_issue(run, &firing, 0)));
    }
    TRY(shdf_run_check(run, shd_snapshot_restore(run->world, checkpoint->bytes + run->memory_size,
                                                 checkpoint->size - run->memory_size,
                                                 SHD_RESTORE_COMFORT)));
    memcpy(run->memory, checkpoint->bytes, run->memory_size);
    shdf_schedule_start(&run->schedule, now);
    run->ticks = checkpoint->ticks;
    run->exact = true;
    return SHD_OK;
}

/* A cue's first tick starts a step, so that it is not felt early. A stage needs every tick. */
static shd_status take_long_steps(struct run *run, uint64_t ticks) {
    const struct script *script = run->script;
    uint64_t stride = script->stages ? 1 : MAX(1, (uint64_t)(LONG_STEP * script->tick_rate));
    for (uint32_t t = 0; run->ticks < ticks; t++) {
        uint64_t stop = t < script->cue_count ? pace_index(run->pace, script->starts[t].at) : ticks;
        stop = MIN(stop, ticks);
        while (run->ticks < stop) TRY(shdf_run_step(run, MIN(stop, run->ticks + stride)));
    }
    return SHD_OK;
}

shd_status shdf_run_seek(struct run *run, uint64_t ticks, shd_seek how) {
    const struct checkpoints *checkpoints = &run->checkpoints;
    bool can_go_on = run->world && run->ticks <= ticks && (run->exact || how == SHD_SEEK_FAST);
    uint32_t earlier = checkpoints->count;
    while (earlier && checkpoints->items[earlier - 1].ticks >= ticks) earlier--;
    const struct checkpoint *nearest = earlier ? &checkpoints->items[earlier - 1] : NULL;
    if (nearest && (!can_go_on || nearest->ticks > run->ticks + checkpoints->every)) {
        TRY(restore_checkpoint(run, nearest));
    } else if (!can_go_on) {
        TRY(shdf_run_start(run));
    }
    uint64_t pre_roll = 1 + (uint64_t)(PRE_ROLL * run->script->tick_rate);
    if (how == SHD_SEEK_FAST && ticks > pre_roll) TRY(take_long_steps(run, ticks - pre_roll));
    while (run->ticks < ticks) TRY(shdf_run_tick(run));
    return SHD_OK;
}

static double latest_clip(const struct script *script) {
    double latest = 0;
    for (uint32_t t = 0; t < script->timeline_count; t++)
        for (uint32_t c = 0; c < script->timelines[t].clip_count; c++)
            latest = MAX(latest, script->timelines[t].clips[c].start);
    return latest;
}

/* It plays until the last cue has been issued, and the last clip has started. */
shd_status shdf_run_verify(struct run *run) {
    const struct script *script = run->script;
    double last = 0;
    for (uint32_t c = 0; c < script->cue_count; c++)
        if (script->cues[c].at <= script->duration) last = MAX(last, script->cues[c].at);
    last = MIN(last + latest_clip(script), script->duration);
    if (!run->world) TRY(shdf_run_start(run));
    return take_long_steps(run, pace_index(run->pace, shd_time_from_seconds(last)) + 1);
}
