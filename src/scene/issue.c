#include "scene/issue.h"

#include "scene/cameras.h"

/* The time from `now` to the firing, on the clock that the world's time scale slows or, for an
 * unscaled shake, does not. */
static double wait_for(struct run *run, const struct firing *firing, shd_time now,
                       const char *shake) {
    if (firing->time == now) return 0;
    shd_world_info world = {.size = sizeof world};
    shd_shake_info info = {.size = sizeof info};
    shd_world_get_info(run->world, &world);
    bool unscaled = shake && world.time_scale != 1 &&
                    !shd_shake_get_info(run->world, shake_named(shake), &info) &&
                    info.def->unscaled_time;
    return shd_time_to_seconds(firing->time - now) * (unscaled ? 1 : world.time_scale);
}

static shd_play_def timed_play(struct run *run, const struct firing *firing, shd_time now) {
    shd_play_def play = firing->cue->play;
    play.delay += wait_for(run, firing, now, firing->cue->shake);
    return play;
}

/* A cue that covers many cameras passes over its own target. A target that is not in the world is
 * no target. */
static shd_status watch_or_aim(struct run *run, const struct firing *firing, shd_time now,
                               size_t count) {
    const struct cue *cue = firing->cue;
    shd_camera target = shdf_handle_of(run, cue->other);
    if (cue->cameras.count > 1) count = shdf_leave_out(run, count, target);
    if (!count) return SHD_OK;
    if (verb_of(cue) == DO_WATCH)
        return shd_watch(run->world, run->batch, count, target, cue->blend);
    shd_aim_def aim = cue->aim;
    aim.camera = target;
    aim.delay += wait_for(run, firing, now, NULL);
    if (aim.at == SHD_AIM_AT_CAMERA && !is_present(target)) aim.at = SHD_AIM_AT_NOTHING;
    return shd_aim(run->world, run->batch, count, &aim, 0);
}

static shd_status issue_to_cameras(struct run *run, const struct firing *firing, shd_time now) {
    const struct cue *cue = firing->cue;
    shd_world *world = run->world;
    const shd_camera *batch = run->batch;
    size_t count = shdf_gather(run, cue->cameras, firing);
    if (!count) return SHD_OK;
    shd_shake shake = shake_named(cue->shake);
    shd_play_def play;
    switch (verb_of(cue)) {
    case DO_PLAY:
        play = timed_play(run, firing, now);
        return shd_play_many(world, batch, count, shake, &play, NULL);
    case DO_STRENGTH: return shd_set_shake_strength(world, batch, count, shake, cue->strength);
    case DO_STOP: return shd_stop_shake(world, batch, count, shake, cue->fade);
    case DO_EVENT:
        return shd_send_event(world, batch, count, cue->event, cue->strength,
                              cue->delay + wait_for(run, firing, now, NULL));
    case DO_EVENT_SHAKE:
        return shd_set_event_shake(world, batch, count, cue->event, shake, cue->strength);
    case DO_VALUE: return shd_set_values(world, batch, count, cue->name, &cue->value, 0);
    case DO_FOCUS: return shd_set_focus(world, batch, count, &cue->value, 0);
    case DO_TRAUMA: return shd_add_trauma(world, batch, count, &cue->value, 0);
    case DO_PUSH_SCALE:
        return shd_push_scale(world, batch, count, cue->group, cue->source, (float)cue->scale);
    case DO_POP_SCALE: return shd_pop_scale(world, batch, count, cue->group, cue->source);
    case DO_BODY: return shdf_set_body(run, count, cue->shakes, cue->shake_count);
    case DO_RIG: return shd_set_rig(world, batch, count, cue->rig, cue->blend);
    case DO_HANDHELD: return shd_set_handheld(world, batch, count, shake, cue->blend);
    case DO_INTEREST: return shd_set_interest(world, batch, count, &cue->interest);
    case DO_CLEAR_INTEREST: return shd_set_interest(world, batch, count, NULL);
    case DO_TIMELINE:
        return shd_set_timeline(world, batch, count, cue->timeline, cue->head, cue->playing);
    case DO_WATCH:
    case DO_AIM: return watch_or_aim(run, firing, now, count);
    case DO_HEAD: return shd_set_heads(world, batch, count, &cue->angles, 0);
    case DO_MARK: return shd_mark_heads(world, batch, count, cue->mark);
    case DO_TAGS: return shd_set_tags(world, batch, count, cue->tags);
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
    return old.slot || old.generation ? shd_volume_set(run->world, old, &cue->volume.def)
                                      : shd_volume_add(run->world, &cue->volume.def, volume);
}

shd_status shdf_issue(struct run *run, const struct firing *firing, shd_time now) {
    const struct cue *cue = firing->cue;
    shd_world *world = run->world;
    shd_play_def play;
    switch (verb_of(cue)) {
    case DO_PLAY_AT:
        play = timed_play(run, firing, now);
        return shd_play_at(world, shake_named(cue->shake), &cue->place, &play, NULL);
    case DO_ADD_CAMERA: return shdf_add_cameras(run, firing, now);
    case DO_TIME_SCALE: return shd_set_time_scale(world, cue->scale);
    case DO_VOLUME:
    case DO_REMOVE_VOLUME: return change_volume(run, cue);
    case DO_THRESHOLDS: return shd_set_thresholds(world, &cue->thresholds);
    case DO_MIXER: return shd_set_mixer(world, &cue->mixer);
    case DO_ADD_SHAKE: return shd_shake_add(world, &cue->shake_def, NULL);
    case DO_ADD_RIG: return shd_rig_add(world, &cue->rig_def);
    case DO_ADD_TIMELINE: return shd_timeline_add(world, &cue->timeline_def);
    default: return issue_to_cameras(run, firing, now);
    }
}
