/* The public calls that change a world. Each builds one command. */
#include "defs/library/library.h"
#include "world/world.h"

static shd_status submit(shd_world *world, enum command_kind kind, const void *args) {
    return shdi_submit(world, &(struct command){kind, .args = args});
}

static shd_status submit_for(shd_world *world, enum command_kind kind, const shd_camera *cameras,
                             size_t count, const void *args) {
    return shdi_submit(world, &(struct command){kind, args, cameras, .count = count});
}

static shd_status submit_each(shd_world *world, enum command_kind kind, const shd_camera *cameras,
                              size_t count, const void *records, size_t stride) {
    return shdi_submit(world, &(struct command){kind, NULL, cameras, count, records, stride, NULL});
}

/* ---- The world ---- */

shd_status shd_step_time(shd_world *world, shd_time time) {
    return submit(world, COMMAND_STEP, &(struct step_args){time});
}

shd_status shd_step(shd_world *world, double seconds) {
    if (world && !(flush_tiny_double(seconds) >= 0 && seconds <= YEAR))
        return FAIL(&world->store.error, SHD_INVALID,
                    "seconds: a step must be from 0 s to a year, not %g", seconds);
    return shd_step_time(world, shd_time_from_seconds(seconds));
}

shd_status shd_set_time_scale(shd_world *world, double scale) {
    return shd_set_clock_scale(world, NULL, scale);
}

shd_status shd_clock_add(shd_world *world, const shd_clock_def *def) {
    return submit(world, COMMAND_ADD_CLOCK, def);
}

shd_status shd_set_clock_scale(shd_world *world, const char *clock, double scale) {
    return submit(world, COMMAND_TIME_SCALE, &(struct time_scale_args){scale, clock});
}

shd_status shd_set_clock(shd_world *world, const shd_camera *cameras, size_t count,
                         const char *clock) {
    return submit_for(world, COMMAND_CLOCK, cameras, count, &(struct clock_args){clock});
}

shd_status shd_shift_origin(shd_world *world, const double origin[3]) {
    NOT_NULL(world, origin);
    return submit(world, COMMAND_SHIFT_ORIGIN,
                  &(struct origin_args){{origin[0], origin[1], origin[2]}});
}

shd_status shd_set_thresholds(shd_world *world, const shd_thresholds_def *def) {
    return submit(world, COMMAND_THRESHOLDS, def);
}

/* ---- Definitions ---- */

shd_status shd_shake_add(shd_world *world, const shd_shake_def *def, shd_shake *shake) {
    return shdi_submit(world, &(struct command){COMMAND_ADD_SHAKE, def, .result = shake});
}

shd_status shd_shake_from_library(shd_world *world, const char *name, shd_shake *shake) {
    NOT_NULL(world, name);
    struct library_shake built;
    if (shdi_catalog_find(&world->store.shakes, shd_name_id(name)))
        return shake ? shd_shake_find(world, name, shake) : SHD_OK;
    if (!shdi_library_shake(name, &built))
        return shdi_library_lacks("shake", name, shd_library_shake_name, &world->store.error);
    return shd_shake_add(world, &built.def, shake);
}

shd_status shd_rig_add(shd_world *world, const shd_rig_def *def) {
    return submit(world, COMMAND_ADD_RIG, def);
}

shd_status shd_timeline_add(shd_world *world, const shd_timeline_def *def) {
    return submit(world, COMMAND_ADD_TIMELINE, def);
}
shd_status shd_set_mixer(shd_world *world, const shd_mixer_def *def) {
    return submit(world, COMMAND_MIXER, def);
}

shd_status shd_set_group(shd_world *world, const shd_group_def *def) {
    NOT_NULL(world, def);
    shd_mixer_def mixer = *world->store.mixer->def;
    shd_group_def groups[SHD_MAX_GROUPS + 1], group;
    TRY(shdi_def_check(&shdi_group_type, def, &world->store.error));
    shdi_def_load(&shdi_group_type, def, &group);
    int index = shdi_group_index(&mixer, group.name);
    memcpy(groups, mixer.groups, mixer.group_count * sizeof *groups);
    groups[index < 0 ? mixer.group_count++ : (uint32_t)index] = group;
    mixer.groups = groups;
    return shd_set_mixer(world, &mixer);
}

shd_status shd_profile_add(shd_world *world, const shd_profile_def *def) {
    return submit(world, COMMAND_ADD_PROFILE, def);
}

/* ---- Cameras ---- */

shd_status shd_camera_add_many(shd_world *world, shd_camera *cameras, size_t count,
                               const shd_camera_def *defs, size_t stride) {
    if (count) NOT_NULL(world, cameras);
    return shdi_submit(
        world, &(struct command){COMMAND_ADD_CAMERAS, NULL, NULL, count, defs, stride, cameras});
}

shd_status shd_camera_add(shd_world *world, const shd_camera_def *def, shd_camera *camera) {
    return shd_camera_add_many(world, camera, 1, def, 0);
}

shd_status shd_camera_remove_many(shd_world *world, const shd_camera *cameras, size_t count) {
    return submit_for(world, COMMAND_REMOVE_CAMERAS, cameras, count, NULL);
}

shd_status shd_camera_remove(shd_world *world, shd_camera camera) {
    return shd_camera_remove_many(world, &camera, 1);
}

shd_status shd_set_enabled(shd_world *world, const shd_camera *cameras, size_t count,
                           shd_bool enabled) {
    return submit_for(world, COMMAND_ENABLED, cameras, count, &(struct enabled_args){enabled});
}

shd_status shd_set_tags(shd_world *world, const shd_camera *cameras, size_t count, uint32_t tags) {
    return submit_for(world, COMMAND_TAGS, cameras, count, &(struct tags_args){tags});
}

shd_status shd_set_shots(shd_world *world, const shd_camera *cameras, size_t count,
                         const shd_shot *shots, size_t stride) {
    return submit_each(world, COMMAND_SHOTS, cameras, count, shots, stride);
}

shd_status shd_set_characters(shd_world *world, const shd_camera *cameras, size_t count,
                              const shd_character *characters, size_t stride) {
    return submit_each(world, COMMAND_CHARACTERS, cameras, count, characters, stride);
}

shd_status shd_set_grounds(shd_world *world, const shd_camera *cameras, size_t count,
                           const shd_ground *grounds, size_t stride) {
    return submit_each(world, COMMAND_GROUNDS, cameras, count, grounds, stride);
}

shd_status shd_set_values(shd_world *world, const shd_camera *cameras, size_t count,
                          const char *name, const float *values, size_t stride) {
    return shdi_submit(world, &(struct command){COMMAND_VALUES, &(struct values_args){name},
                                                cameras, count, values, stride, NULL});
}

shd_status shd_set_focus(shd_world *world, const shd_camera *cameras, size_t count,
                         const float *focus, size_t stride) {
    return submit_each(world, COMMAND_FOCUS, cameras, count, focus, stride);
}

shd_status shd_add_trauma(shd_world *world, const shd_camera *cameras, size_t count,
                          const float *trauma, size_t stride) {
    return submit_each(world, COMMAND_TRAUMA, cameras, count, trauma, stride);
}

/* ---- Plays and events ---- */

shd_status shd_play_many(shd_world *world, const shd_camera *cameras, size_t count, shd_shake shake,
                         const shd_play_def *def, shd_playback *playbacks) {
    return shdi_submit(world, &(struct command){COMMAND_PLAY, &(struct play_args){shake, def, NULL},
                                                cameras, count, .result = playbacks});
}

shd_status shd_play(shd_world *world, shd_camera camera, shd_shake shake, const shd_play_def *def,
                    shd_playback *playback) {
    return shd_play_many(world, &camera, 1, shake, def, playback);
}

shd_status shd_play_each(shd_world *world, const shd_camera *cameras, size_t count,
                         const shd_shake *shakes, size_t shake_stride, const shd_play_def *defs,
                         size_t def_stride, shd_playback *playbacks) {
    if (!world) return SHD_INVALID;
    if (count) NOT_NULL(world, shakes);
    struct store *store = &world->store;
    size_t records = count <= LARGEST_BATCH ? count : 0; /* The batch's own check refuses more. */
    TRY(shdi_check_stride(store, shake_stride, sizeof *shakes));
    TRY(shdi_check_stride(store, def_stride, 8));
    NEED(&store->error, LIST_RESERVE(&store->allocator, world->play_records, records));
    for (size_t i = 0; i < records; i++) {
        const shd_play_def *def = defs ? strided(defs, def_stride, i) : NULL;
        if (def && !is_struct_size(def->size))
            return FAIL(&store->error, SHD_INVALID,
                        "defs[%lu].size: is %u; fill the struct with shd_play_def_init",
                        (unsigned long)i, def->size);
        memcpy(&world->play_records.items[i].shake, strided(shakes, shake_stride, i),
               sizeof *shakes);
        shdi_def_load(&shdi_play_type, def, &world->play_records.items[i].def);
    }
    return shdi_submit(world, &(struct command){COMMAND_PLAY_EACH, NULL, cameras, count,
                                                world->play_records.items,
                                                sizeof(struct play_record), playbacks});
}

shd_status shd_play_at(shd_world *world, shd_shake shake, const shd_place_def *place,
                       const shd_play_def *def, size_t *reached) {
    return shdi_submit(world,
                       &(struct command){COMMAND_PLAY_AT, &(struct play_args){shake, def, place},
                                         .result = reached});
}

shd_status shd_set_strength(shd_world *world, shd_playback playback, float strength) {
    struct change_args args = {
        .one_play = true, playback.shake, playback.serial, .strength = strength};
    return submit_for(world, COMMAND_STRENGTH, &playback.camera, 1, &args);
}

shd_status shd_stop(shd_world *world, shd_playback playback, double fade) {
    struct change_args args = {.one_play = true, playback.shake, playback.serial, .fade = fade};
    return submit_for(world, COMMAND_STOP, &playback.camera, 1, &args);
}

shd_status shd_set_shake_strength(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_shake shake, float strength) {
    return submit_for(world, COMMAND_STRENGTH, cameras, count,
                      &(struct change_args){shake, .strength = strength});
}

shd_status shd_stop_shake(shd_world *world, const shd_camera *cameras, size_t count,
                          shd_shake shake, double fade) {
    return submit_for(world, COMMAND_STOP, cameras, count,
                      &(struct change_args){shake, .fade = fade});
}

shd_status shd_send_directed_event(shd_world *world, const shd_camera *cameras, size_t count,
                                   const char *event, float strength, double delay,
                                   const float direction[3]) {
    struct event_args args = {event, strength, .delay = delay};
    if (direction) memcpy(args.direction, direction, sizeof args.direction);
    return submit_for(world, COMMAND_EVENT, cameras, count, &args);
}

shd_status shd_send_event(shd_world *world, const shd_camera *cameras, size_t count,
                          const char *event, float strength, double delay) {
    return shd_send_directed_event(world, cameras, count, event, strength, delay, NULL);
}

shd_status shd_set_event_shake(shd_world *world, const shd_camera *cameras, size_t count,
                               const char *event, shd_shake shake, float strength) {
    return submit_for(world, COMMAND_EVENT_SHAKE, cameras, count,
                      &(struct event_args){event, strength, .shake = shake});
}

/* ---- Profiles, scales and comfort ---- */

shd_status shd_set_profile(shd_world *world, const shd_camera *cameras, size_t count,
                           const char *profile, double blend) {
    return submit_for(world, COMMAND_PROFILE, cameras, count,
                      &(struct profile_args){profile, blend});
}

shd_status shd_push_scale(shd_world *world, const shd_camera *cameras, size_t count,
                          const char *group, const char *source, float scale) {
    return submit_for(world, COMMAND_PUSH_SCALE, cameras, count,
                      &(struct scale_args){group, source, scale});
}

shd_status shd_pop_scale(shd_world *world, const shd_camera *cameras, size_t count,
                         const char *group, const char *source) {
    return submit_for(world, COMMAND_POP_SCALE, cameras, count,
                      &(struct scale_args){group, source, 1});
}

shd_status shd_set_comfort(shd_world *world, const shd_camera *cameras, size_t count,
                           const shd_comfort_def *def) {
    return submit_for(world, COMMAND_COMFORT, cameras, count, def);
}

shd_status shd_set_move_limits(shd_world *world, const shd_camera *cameras, size_t count,
                               const shd_move_limit_def *defs, size_t stride) {
    return submit_each(world, COMMAND_MOVE_LIMITS, cameras, count, defs, stride);
}

shd_status shd_set_rumble_strength(shd_world *world, const shd_camera *cameras, size_t count,
                                   float strength) {
    return submit_for(world, COMMAND_RUMBLE, cameras, count, &(struct rumble_args){strength});
}

/* ---- Sources ---- */

shd_status shd_set_body(shd_world *world, const shd_camera *cameras, size_t count,
                        const shd_shake *shakes, size_t shake_count) {
    return submit_for(world, COMMAND_BODY, cameras, count,
                      &(struct body_args){shakes, (uint32_t)MIN(shake_count, UINT32_MAX)});
}

shd_status shd_set_rig(shd_world *world, const shd_camera *cameras, size_t count, const char *rig,
                       double blend) {
    return submit_for(world, COMMAND_RIG, cameras, count, &(struct rig_args){rig, .blend = blend});
}

shd_status shd_set_handheld(shd_world *world, const shd_camera *cameras, size_t count,
                            shd_shake shake, double blend) {
    return submit_for(world, COMMAND_HANDHELD, cameras, count,
                      &(struct rig_args){NULL, shake, blend});
}

shd_status shd_volume_add(shd_world *world, const shd_volume_def *def, shd_volume *volume) {
    return shdi_submit(
        world,
        &(struct command){COMMAND_ADD_VOLUME, &(struct volume_args){.def = def}, .result = volume});
}

shd_status shd_volume_set(shd_world *world, shd_volume volume, const shd_volume_def *def) {
    return submit(world, COMMAND_SET_VOLUME, &(struct volume_args){volume, def});
}

shd_status shd_volume_remove(shd_world *world, shd_volume volume) {
    return submit(world, COMMAND_REMOVE_VOLUME, &(struct volume_args){volume, NULL});
}

shd_status shd_set_interest(shd_world *world, const shd_camera *cameras, size_t count,
                            const shd_interest_def *def) {
    return submit_for(world, COMMAND_INTEREST, cameras, count, &(struct interest_args){def});
}

shd_status shd_set_timeline(shd_world *world, const shd_camera *cameras, size_t count,
                            const char *timeline, double head, shd_bool playing) {
    return submit_for(world, COMMAND_TIMELINE, cameras, count,
                      &(struct timeline_args){timeline, head, playing});
}

shd_status shd_watch(shd_world *world, const shd_camera *cameras, size_t count, shd_camera target,
                     double blend) {
    return submit_for(world, COMMAND_WATCH, cameras, count, &(struct watch_args){target, blend});
}

/* ---- Aim ---- */

shd_status shd_aim(shd_world *world, const shd_camera *cameras, size_t count,
                   const shd_aim_def *defs, size_t stride) {
    return submit_each(world, COMMAND_AIM, cameras, count, defs, stride);
}

shd_status shd_set_head_heights(shd_world *world, const shd_camera *cameras, size_t count,
                                const float *heights, size_t stride) {
    return submit_each(world, COMMAND_HEAD_HEIGHTS, cameras, count, heights, stride);
}

shd_status shd_set_heads(shd_world *world, const shd_camera *cameras, size_t count,
                         const shd_angles *heads, size_t stride) {
    return submit_each(world, COMMAND_HEADS, cameras, count, heads, stride);
}

shd_status shd_mark_heads(shd_world *world, const shd_camera *cameras, size_t count,
                          shd_mark mark) {
    return submit_for(world, COMMAND_MARK, cameras, count, &(struct mark_args){mark});
}
