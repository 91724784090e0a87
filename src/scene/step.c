#include "scene/step.h"

#include "scene/cameras.h"
#include "scene/issue.h"

shd_status shdf_run_check(struct run *run, shd_status status) {
    if (!status) return SHD_OK;
    if (!run->world) return status; /* An inner call has reported it. */
    if (status == SHD_OUT_OF_MEMORY)
        shdi_error_set(run->error, ": out of memory");
    else
        shdi_error_set(run->error, ": %s", shd_world_error(run->world));
    shd_world_destroy(run->world);
    run->world = NULL;
    return status;
}

static shd_status pass_on_warning(struct run *run, const shd_shake_def *added) {
    const char *warning = shd_world_warning(run->world);
    return *warning ? shdf_warn(run->reading, "%s: %s", added->name, warning) : SHD_OK;
}

static shd_status add_definitions(struct run *run) {
    const struct script *script = run->script;
    shd_world *world = run->world;
    if (!script->stages) {
        TRY(shd_set_thresholds(world, &script->thresholds));
        TRY(shd_set_mixer(world, &script->mixer));
    }
    for (uint32_t i = 0; i < script->profile_count; i++)
        TRY(shd_profile_add(world, &script->profiles[i]));
    for (uint32_t i = 0; i < script->shakes.count; i++) {
        TRY(shd_shake_add(world, script->shakes.items[i], NULL));
        TRY(pass_on_warning(run, script->shakes.items[i]));
    }
    for (uint32_t i = 0; i < script->library_shakes.count; i++)
        TRY(shd_shake_from_library(world, script->library_shakes.items[i], NULL));
    for (uint32_t i = 0; i < script->library_rigs.count; i++)
        TRY(shd_rig_from_library(world, script->library_rigs.items[i]));
    TRY(shdf_replace_shakes(world, run->replacements));
    for (uint32_t i = 0; i < script->rig_count; i++) TRY(shd_rig_add(world, &script->rigs[i]));
    for (uint32_t i = 0; i < script->timeline_count; i++)
        TRY(shd_timeline_add(world, &script->timelines[i]));
    return SHD_OK;
}

shd_status shdf_run_define(struct run *run) {
    shd_world_destroy(run->world);
    run->world = NULL;
    shd_status status = shd_world_create(&run->world_def, &run->world);
    if (status == SHD_UNSUPPORTED)
        return FAIL(run->error, status, ": the backend \"%s\" does not run here",
                    run->world_def.backend);
    if (status) return FAIL(run->error, status, ": no world: %s", shd_status_text(status));
    return shdf_run_check(run, add_definitions(run));
}

static shd_status issue_until(struct run *run, shd_time now, shd_time end) {
    struct firing firing;
    while (shdf_schedule_next(&run->schedule, end, &firing)) {
        shd_status status = shdf_run_check(run, shdf_issue(run, &firing, now));
        if (!status && verb_of(firing.cue) == DO_ADD_SHAKE)
            status = shdf_run_check(run, pass_on_warning(run, &firing.cue->shake_def));
        if (!status) continue;
        char place[CUE_PLACE_SIZE];
        shdi_error_prefix(run->error, "%s, at %g s", shdf_cue_place(firing.cue, place),
                          shd_time_to_seconds(firing.time));
        return status;
    }
    return SHD_OK;
}

static shd_status sweep_stages(struct run *run, uint64_t tick) {
    for (uint32_t f = 0; f < run->script->camera_count; f++) {
        size_t count = shdf_gather(run, run->names->families[f].cameras, NULL);
        TRY(shdf_run_check(run, shdf_sweep(&run->script->stages[f], &run->stages[f], tick,
                                           run->world, run->batch, count)));
    }
    return SHD_OK;
}

shd_status shdf_run_start(struct run *run) {
    TRY(shdf_run_define(run));
    memset(run->memory, 0, run->memory_size);
    run->ticks = 0;
    run->exact = true;
    for (uint32_t i = 0; i < run->script->clock_count; i++)
        TRY(shdf_run_check(run, shd_clock_add(run->world, &run->script->clocks[i])));
    for (uint32_t i = 0; i < run->script->volume_count; i++)
        TRY(shdf_run_check(
            run, shd_volume_add(run->world, &run->script->volumes[i].def, &run->volumes[i])));
    TRY(shdf_at_key(run->error, "cameras", shdf_run_check(run, shdf_add_cameras(run, NULL, 0))));
    shdf_schedule_start(&run->schedule, 0);
    if (run->stages) TRY(sweep_stages(run, 0));
    TRY(issue_until(run, 0, 1));
    return shdf_run_check(run, shd_step_time(run->world, 0));
}

shd_status shdf_run_step(struct run *run, uint64_t ticks) {
    shd_time start = pace_time(run->pace, run->ticks), end = pace_time(run->pace, ticks);
    if (run->stages && run->ticks) TRY(sweep_stages(run, run->ticks));
    TRY(shdf_run_check(run, shdf_take_cuts(run, start)));
    run->exact &= ticks == run->ticks + 1;
    run->ticks = ticks;
    TRY(issue_until(run, start, end));
    TRY(shdf_run_check(run, shdf_follow_tracks(run, start, end)));
    return shdf_run_check(run, shd_step_time(run->world, end - start));
}

static bool has_cue(const struct script *script, enum verb_id verb) {
    for (uint32_t c = 0; c < script->cue_count; c++)
        if (verb_of(&script->cues[c]) == verb) return true;
    return false;
}

static bool take_memory(struct run *run) {
    const struct script *script = run->script;
    size_t cameras = run->active.camera_count;
    size_t handles = cameras * sizeof *run->handles;
    size_t volumes = script->volume_slots * sizeof *run->volumes;
    size_t shots = has_cue(script, DO_SHOT) * cameras * sizeof *run->shots;
    size_t characters = has_cue(script, DO_CHARACTER) * cameras * sizeof *run->characters;
    size_t stages = script->stages ? script->camera_count * sizeof *run->stages : 0;
    run->memory_size = sizeof(double[3]) + handles + volumes + shots + characters + stages;
    run->origin = run->memory = shdi_arena_take(run->arena, run->memory_size);
    run->batch = shdi_arena_take(run->arena, handles);
    run->tracked = shdi_arena_take(run->arena, script->camera_count * sizeof *run->tracked);
    if (!run->memory || !run->batch || !run->tracked) return false;
    run->handles = (shd_camera *)(run->origin + 3);
    run->volumes = strided(run->handles, 1, handles);
    run->shots = shots ? strided(run->volumes, 1, volumes) : NULL;
    run->characters = characters ? strided(run->volumes, 1, volumes + shots) : NULL;
    run->stages = stages ? strided(run->volumes, 1, volumes + shots + characters) : NULL;
    return true;
}

shd_status shdf_run_make(struct run *run) {
    const struct script *script = run->script;
    run->world_def.space = script->space;
    run->world_def.seed = script->seed;
    run->world_def.fov_axis = script->fov_axis;
    run->world_def.aspect = script->aspect;
    run->pace = pace_of(script->tick_rate, 1);
    run->checkpoints.every = 1 + (uint64_t)script->tick_rate;
    TRY(shdf_schedule_make(&run->schedule, script, &run->active, run->arena, run->error));
    if (!take_memory(run)) return NO_MEMORY(run->error);
    for (uint32_t f = 0; f < script->camera_count; f++)
        if (script->cameras[f].track.count) run->tracked[run->tracked_count++] = f;
    return shdf_run_start(run);
}
