#include "scene/issue.h"

#include "scene/cameras.h"
#include "shudder/readout.h"

/* How fast the clock of a camera runs; for a null one, the world's. */
static double time_scale_of(struct run *run, shd_camera camera) {
    shd_camera_readout readout = {.size = sizeof readout};
    if (run->script->clock_count && is_present(camera) &&
        !shd_read_camera(run->world, camera, &readout))
        return readout.time_scale;
    shd_world_info world = {.size = sizeof world};
    shd_world_get_info(run->world, &world);
    return world.time_scale;
}

/* The time from `now` to the firing, on a camera's clock or, for an unscaled shake, in real time.
 */
static double wait_for(struct run *run, const struct firing *firing, shd_time now,
                       shd_camera camera) {
    if (firing->time == now) return 0;
    const char *shake = firing->cue->shake;
    double scale = time_scale_of(run, camera);
    shd_shake_info info = {.size = sizeof info};
    bool unscaled = shake && scale != 1 &&
                    !shd_shake_get_info(run->world, shake_named(shake), &info) &&
                    info.def->unscaled_time;
    return shd_time_to_seconds(firing->time - now) * (unscaled ? 1 : scale);
}

/* A target that is not in the world is no target. */
static shd_status aim(struct run *run, const struct cue *cue, const shd_camera *cameras,
                      size_t count, double wait) {
    shd_aim_def def = cue->aim;
    def.camera = shdf_handle_of(run, cue->other);
    def.delay += wait;
    if (def.at == SHD_AIM_AT_POINT) to_world(run, def.point);
    if (def.at == SHD_AIM_AT_CAMERA && !is_present(def.camera)) def.at = SHD_AIM_AT_NOTHING;
    return shd_aim(run->world, cameras, count, &def, 0);
}

static shd_status issue_after(struct run *run, const struct cue *cue, const shd_camera *cameras,
                              size_t count, double wait) {
    if (verb_of(cue) == DO_AIM) return aim(run, cue, cameras, count, wait);
    if (verb_of(cue) == DO_EVENT)
        return shd_send_directed_event(run->world, cameras, count, cue->event, cue->strength,
                                       cue->delay + wait, cue->direction);
    shd_play_def play = cue->play;
    play.delay += wait;
    return shd_play_many(run->world, cameras, count, shake_named(cue->shake), &play, NULL);
}

/* These cues fall at their own time inside the tick, so cameras on other clocks wait apart. */
static shd_status issue_on_time(struct run *run, const struct firing *firing, shd_time now,
                                size_t count) {
    const shd_camera *batch = run->batch;
    for (size_t first = 0, end; first < count; first = end) {
        double wait = wait_for(run, firing, now, batch[first]);
        end = run->script->clock_count ? first + 1 : count;
        while (end < count && wait_for(run, firing, now, batch[end]) == wait) end++;
        TRY(issue_after(run, firing->cue, batch + first, end - first, wait));
    }
    return SHD_OK;
}

static shd_status set_interest(struct run *run, shd_interest_def interest, size_t count) {
    to_world(run, interest.position);
    return shd_set_interest(run->world, run->batch, count, &interest);
}

static shd_status issue_to_cameras(struct run *run, const struct firing *firing, shd_time now) {
    const struct cue *cue = firing->cue;
    shd_world *world = run->world;
    const shd_camera *batch = run->batch;
    size_t count = shdf_gather(run, cue->cameras, firing);
    /* A cue that covers many cameras passes over its own target. */
    if ((verb_of(cue) == DO_WATCH || verb_of(cue) == DO_AIM) && cue->cameras.count > 1)
        count = shdf_leave_out(run, count, shdf_handle_of(run, cue->other));
    if (!count) return SHD_OK;
    shd_shake shake = shake_named(cue->shake);
    switch (verb_of(cue)) {
    case DO_PLAY:
    case DO_EVENT:
    case DO_AIM: return issue_on_time(run, firing, now, count);
    case DO_STRENGTH: return shd_set_shake_strength(world, batch, count, shake, cue->strength);
    case DO_STOP: return shd_stop_shake(world, batch, count, shake, cue->fade);
    case DO_EVENT_SHAKE:
        return shd_set_event_shake(world, batch, count, cue->event, shake, cue->strength);
    case DO_VALUE: return shd_set_values(world, batch, count, cue->name, &cue->value, 0);
    case DO_FOCUS: return shd_set_focus(world, batch, count, &cue->value, 0);
    case DO_TRAUMA: return shd_add_trauma(world, batch, count, &cue->value, 0);
    case DO_PUSH_SCALE:
        return shd_push_scale(world, batch, count, cue->group, cue->source, (float)cue->scale);
    case DO_POP_SCALE: return shd_pop_scale(world, batch, count, cue->group, cue->source);
    case DO_MOVE_LIMIT: return shd_set_move_limits(world, batch, count, &cue->move_limit, 0);
    case DO_BODY: return shdf_set_body(run, count, cue->shakes, cue->shake_count);
    case DO_RIG: return shd_set_rig(world, batch, count, cue->rig, cue->blend);
    case DO_HANDHELD: return shd_set_handheld(world, batch, count, shake, cue->blend);
    case DO_INTEREST: return set_interest(run, cue->interest, count);
    case DO_CLEAR_INTEREST: return shd_set_interest(world, batch, count, NULL);
    case DO_TIMELINE:
        return shd_set_timeline(world, batch, count, cue->timeline, cue->head, cue->playing);
    case DO_WATCH:
        return shd_watch(world, batch, count, shdf_handle_of(run, cue->other), cue->blend);
    case DO_HEAD: return shd_set_heads(world, batch, count, &cue->angles, 0);
    case DO_MARK: return shd_mark_heads(world, batch, count, cue->mark);
    case DO_TAGS: return shd_set_tags(world, batch, count, cue->tags);
    case DO_CLOCK: return shd_set_clock(world, batch, count, cue->clock);
    case DO_PROFILE: return shd_set_profile(world, batch, count, cue->profile, cue->blend);
    case DO_ENABLE:
    case DO_DISABLE: return shd_set_enabled(world, batch, count, verb_of(cue) == DO_ENABLE);
    case DO_REMOVE_CAMERA: return shdf_remove_cameras(run, firing, count);
    default: return shdf_change_cameras(run, cue, count);
    }
}

static shd_status change_volume(struct run *run, const struct cue *cue) {
    shd_volume *volume = &run->volumes[cue->other], old = *volume;
    if (verb_of(cue) == DO_REMOVE_VOLUME) {
        *volume = (shd_volume){0, 0};
        return shd_volume_remove(run->world, old);
    }
    shd_volume_def def = cue->volume.def;
    to_world(run, def.position);
    return old.slot || old.generation ? shd_volume_set(run->world, old, &def)
                                      : shd_volume_add(run->world, &def, volume);
}

/* One call reaches cameras on any clocks, so it waits as the world's clock would. */
static shd_status play_at(struct run *run, const struct firing *firing, shd_time now) {
    shd_place_def place = firing->cue->place;
    shd_play_def play = firing->cue->play;
    to_world(run, place.position);
    play.delay += wait_for(run, firing, now, (shd_camera){0, 0});
    return shd_play_at(run->world, shake_named(firing->cue->shake), &place, &play, NULL);
}

static shd_status shift_origin(struct run *run, const double origin[3]) {
    double shift[3];
    memcpy(shift, origin, sizeof shift);
    to_world(run, shift);
    memcpy(run->origin, origin, sizeof shift);
    return shd_shift_origin(run->world, shift);
}

shd_status shdf_issue(struct run *run, const struct firing *firing, shd_time now) {
    const struct cue *cue = firing->cue;
    shd_world *world = run->world;
    switch (verb_of(cue)) {
    case DO_PLAY_AT: return play_at(run, firing, now);
    case DO_ADD_CAMERA: return shdf_add_cameras(run, firing, now);
    case DO_TIME_SCALE: return shd_set_clock_scale(world, cue->clock, cue->scale);
    case DO_SHIFT_ORIGIN: return shift_origin(run, cue->origin);
    case DO_VOLUME:
    case DO_REMOVE_VOLUME: return change_volume(run, cue);
    case DO_THRESHOLDS: return shd_set_thresholds(world, &cue->thresholds);
    case DO_MIXER: return shd_set_mixer(world, &cue->mixer);
    case DO_ADD_SHAKE: return shd_shake_add(world, &cue->shake_def, NULL);
    case DO_ADD_RIG: return shd_rig_add(world, &cue->rig_def);
    case DO_ADD_TIMELINE: return shd_timeline_add(world, &cue->timeline_def);
    case DO_ADD_PROFILE: return shd_profile_add(world, &cue->profile_def);
    default: return issue_to_cameras(run, firing, now);
    }
}
