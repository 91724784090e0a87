/* Staging makes the script in which a shake shows. Its events are sent, and the signals that it
 * depends on are swept. */
#include "scene/script_reader.h"
#include "scene/sweep.h"

#define ENDLESS_STAGE 10.0 /* seconds, for a shake that plays until it is stopped */
#define FIRST_EVENT 0.5    /* seconds */
#define EVENT_GAP 1.5

static struct sweep *sweep_of(struct stage *stage, const char *name) {
    enum signal signal = shdi_signal_find(name);
    struct sweep *sweep = &stage->sweeps[signal];
    if (signal != SIGNAL_VALUE) return sweep;
    for (uint32_t v = 0; v < stage->value_count; v++)
        if (!strcmp(value_name(sweep[v].name), value_name(name))) return &sweep[v];
    return &sweep[stage->value_count < SHD_MAX_VALUES ? stage->value_count++ : 0];
}

/* Something depends on a signal, and is strongest at `strong`. The sweep covers all that the signal
 * turns up. A signal that only turns things down is held where it does not. */
static void use_signal(struct stage *stage, const char *name, double strong, bool turns_up) {
    struct sweep *sweep = sweep_of(stage, name);
    if (sweep->is_set) return;
    if (!sweep->name) *sweep = (struct sweep){name, turns_up ? 0 : strong, strong, false};
    if (turns_up && fabs(strong) > fabs(sweep->full)) sweep->full = strong;
}

static void use_layer(struct stage *stage, const shd_layer_def *layer) {
    for (uint32_t d = 0; d < layer->driver_count; d++) {
        const shd_driver_def *driver = &layer->drivers[d];
        bool rises = driver->strength_at_full >= driver->strength_at_start;
        double strong = rises ? driver->full_at : driver->starts_at;
        double weak = rises ? driver->starts_at : driver->full_at;
        if (strong == weak) strong += rises ? fabs(strong) / 8 + 0.001 : -fabs(strong) / 8 - 0.001;
        use_signal(stage, driver->signal, strong, fabs(strong) > fabs(weak));
    }
    if (layer->kind == SHD_KIND_RESPONSE) use_signal(stage, layer->follows, layer->full_at, true);
    if (layer->when == SHD_WHEN_REPEAT) stage->travel = MAX(stage->travel, layer->every_cm / 0.75);
    stage->walks |= layer->kind == SHD_KIND_STRIDE ||
                    (layer->when == SHD_WHEN_EVENT && !strcmp(layer->event, "footstep"));
}

static shd_shake_info use_shake(struct stage *stage, shd_world *world, const char *name) {
    shd_shake_info info = {.size = sizeof info};
    shd_shake_get_info(world, (shd_shake){shd_name_id(name)}, &info);
    for (uint32_t l = 0; l < info.def->layer_count; l++) use_layer(stage, &info.def->layers[l]);
    return info;
}

/* A short shake would be over before a sweep got going, and a track is no place for one; but a
 * response needs one all the same. */
static void hold_signals(struct stage *stage, const shd_shake_def *shake) {
    for (size_t s = 0; s < COUNT_OF(stage->sweeps); s++)
        stage->sweeps[s].rest = stage->sweeps[s].full;
    for (uint32_t l = 0; l < shake->layer_count; l++) {
        if (shake->layers[l].kind != SHD_KIND_RESPONSE) continue;
        struct sweep *sweep = sweep_of(stage, shake->layers[l].follows);
        if (!sweep->is_set) sweep->rest = 0;
    }
}

static shd_status add_event(struct script_reader *reader, struct range cameras,
                            shd_staged_event event, double every) {
    struct cue *cue = &reader->script->cues[reader->script->cue_count++];
    *cue = (struct cue){&shdf_verbs[DO_EVENT], event.at, every, SHD_AUTO, .one_in = 1};
    cue->cameras = cameras;
    cue->strength = event.strength;
    return shdf_copy_text(&reader->reading, event.event, &cue->event);
}

/* Events take turns. Footsteps come from the walk, so that a stride stays locked to them. */
static shd_status add_events(struct script_reader *reader, uint32_t family,
                             const shd_shake_def *shake, bool once) {
    const char *events[SHD_MAX_LAYERS];
    uint32_t count = 0;
    for (uint32_t l = 0; l < shake->layer_count; l++) {
        const char *event = shake->layers[l].event;
        bool is_new = shake->layers[l].when == SHD_WHEN_EVENT && strcmp(event, "footstep") != 0;
        for (uint32_t e = 0; e < count; e++) is_new = is_new && strcmp(events[e], event) != 0;
        if (is_new) events[count++] = event;
    }
    const struct sweep *sweep = &reader->script->stages[family].sweeps[SIGNAL_EVENT_STRENGTH];
    float strength = sweep->name ? (float)MAX(0, MIN(sweep->full, SHD_MAX_STRENGTH)) : 1;
    for (uint32_t e = 0; e < count; e++) {
        double gap = once ? 0 : MIN(EVENT_GAP, (ENDLESS_STAGE - 1) / count);
        shd_staged_event event = {
            events[e], reader->script->start + (once ? 0 : FIRST_EVENT + e * gap), strength, 0};
        TRY(add_event(reader, reader->names->families[family].cameras, event, count * gap));
    }
    return SHD_OK;
}

/* Sets the stage's duration to the time that this shake needs. */
static shd_status stage_shake(struct script_reader *reader, shd_world *world, uint32_t family,
                              const char *name, bool sends_events) {
    struct stage *stage = &reader->script->stages[family];
    shd_shake_info info = use_shake(stage, world, name);
    bool once = info.plays == SHD_PLAYS_ONCE;
    stage->shake.id = shd_name_id(name);
    stage->duration = stage->sweeps[SIGNAL_EFFORT].name ? 2 * ENDLESS_STAGE : ENDLESS_STAGE;
    stage->duration = MAX(stage->duration, stage->sweeps[SIGNAL_AGE].full + 2);
    if (once) stage->duration = (double)(int)(info.duration * 4 + 1.5) / 4;
    stage->duration += (stage->burst_count - 1) * stage->burst_interval;
    if (once || stage->track) hold_signals(stage, info.def);
    return sends_events ? add_events(reader, family, info.def, once) : SHD_OK;
}

static void stage_rig(struct stage *stage, shd_world *world, const shd_rig_def *rig) {
    if (rig->handheld) use_shake(stage, world, rig->handheld);
    for (uint32_t i = 0; i < rig->also_running_count; i++)
        use_shake(stage, world, rig->also_running[i]);
    stage->duration = ENDLESS_STAGE;
    if (stage->track) hold_signals(stage, &(shd_shake_def){0});
}

/* The stage takes the track's space, so that what is baked lies where the file had it. */
static shd_status read_track(struct script_reader *reader, const shd_scene_def *def,
                             struct camera_keys *camera) {
    struct script *script = reader->script;
    shd_track_def track;
    shdi_def_load(&shdf_track_file_type, def->track, &track);
    for (uint32_t s = 0; s < def->signal_count; s++)
        if (shdi_signal_find(def->signals[s].signal) < CHARACTER_GROUNDED)
            return FAIL(reader->reading.error, SHD_INVALID,
                        ": %s cannot be set, as it comes from the track", def->signals[s].signal);
    bool is_ours = track.space >= SHD_TRACK_SPACE_UNREAL && track.space <= SHD_TRACK_SPACE_2D;
    script->space = is_ours ? track.space - SHD_TRACK_SPACE_UNREAL : SHD_SPACE_GLTF;
    TRY(shdf_at_key(reader->reading.error, "track",
                    shdf_read_track_file(reader, "", &track, camera)));
    camera->has_shot = true;
    script->start = camera->track.keys->time;
    return SHD_OK;
}

/* One shake gets the camera "main", and each of several gets a camera with its name. */
static shd_status add_cameras(struct script_reader *reader, const shd_scene_def *def) {
    struct script *script = reader->script;
    uint32_t count = script->camera_count = MAX(script->shakes.count, 1);
    size_t cues = def->event_count ? def->event_count : count * (size_t)SHD_MAX_LAYERS;
    TAKE(&reader->reading, script->cameras, count);
    TAKE(&reader->reading, script->stages, count);
    TAKE(&reader->reading, script->cues, cues);
    TAKE(&reader->reading, script->starts, cues);
    *script->cameras = default_camera("main");
    if (def->track) TRY(read_track(reader, def, script->cameras));
    script->tick_rate = shdf_fit_ticks(script);
    for (uint32_t i = 0; i < count; i++) {
        script->cameras[i] = *script->cameras;
        if (count > 1) script->cameras[i].name = script->shakes.items[i]->name;
        script->stages[i].start = script->start;
        script->stages[i].tick_rate = script->tick_rate;
        script->stages[i].track = def->track ? &script->cameras->track : NULL;
        script->stages[i].strength = def->strength;
        script->stages[i].burst_count = def->burst_count;
        script->stages[i].burst_interval = def->burst_interval;
        for (uint32_t s = 0; s < def->signal_count; s++) {
            shd_staged_signal set = def->signals[s];
            *sweep_of(&script->stages[i], set.signal) =
                (struct sweep){set.signal, set.value, set.value, true};
        }
    }
    return shdf_name_cameras(reader);
}

/* Adds the host's events, gives every stage one duration, and copies the names that it keeps. */
static shd_status finish(struct script_reader *reader, const shd_scene_def *def) {
    struct script *script = reader->script;
    for (uint32_t e = 0; e < def->event_count; e++) {
        TRY(add_event(reader, (struct range){0, reader->names->camera_count}, def->events[e], 0));
        script->cues[e].list = "events";
        script->cues[e].number = e;
        script->duration = MAX(script->duration, def->events[e].at + 1);
    }
    const struct track *track = script->stages->track;
    script->duration =
        track ? track->keys[track->count - 1].time : MIN(script->duration, LONGEST_STAGE);
    if (def->duration >= 0) script->duration = script->start + def->duration;
    TRY(shdf_scene_type.check(script, reader->reading.error));
    for (uint32_t i = 0; i < script->camera_count; i++) {
        struct sweep *sweeps = script->stages[i].sweeps;
        script->stages[i].duration = script->duration;
        for (size_t s = 0; s < COUNT_OF(script->stages->sweeps); s++)
            if (sweeps[s].name)
                TRY(shdf_copy_text(&reader->reading, sweeps[s].name, &sweeps[s].name));
    }
    for (uint32_t c = 0; c < script->cue_count; c++)
        script->starts[c] = (struct cue_start){shd_time_from_seconds(script->cues[c].at), c};
    shdf_sort_starts(script);
    return SHD_OK;
}

static shd_status stage_all(struct script_reader *reader, shd_world *world,
                            const shd_scene_def *def) {
    struct script *script = reader->script;
    const shd_rig_def *rig = NULL;
    shd_status status = SHD_OK;
    for (uint32_t i = 0; !status && i < script->shakes.count; i++)
        status = shd_shake_add(world, script->shakes.items[i], NULL);
    if (!script->shakes.count) status = shd_shake_from_library(world, reader->path, NULL);
    if (status == SHD_NOT_FOUND && !(status = shd_rig_from_library(world, reader->path)))
        status = shd_rig_find(world, reader->path, &rig);
    if (!status) status = shdf_replace_shakes(world, reader->replacements);
    if (status) return FAIL(reader->reading.error, status, ": %s", shd_world_error(world));
    if (!script->shakes.count)
        TRY(shdf_append_text(&reader->reading,
                             rig ? &script->library_rigs : &script->library_shakes, reader->path));

    if (rig && (def->strength != 1 || def->burst_count > 1))
        return FAIL(reader->reading.error, SHD_INVALID,
                    ": is a rig, which is not played; only a shake takes a strength or a burst");
    TRY(add_cameras(reader, def));
    if (rig) script->cameras->rig = reader->path;
    if (rig) stage_rig(script->stages, world, rig);
    for (uint32_t i = 0; i < script->camera_count; i++) {
        const char *name = script->shakes.count ? script->shakes.items[i]->name : reader->path;
        if (!rig) TRY(stage_shake(reader, world, i, name, !def->event_count));
        script->duration = MAX(script->duration, script->stages[i].duration);
    }
    return finish(reader, def);
}

shd_status shdf_stage(struct script_reader *reader, json_t *json, const shd_scene_def *def) {
    struct error *error = reader->reading.error;
    reader->script->seed = def->seed;
    if (json) TRY(shdf_add_shakes(reader, json, false));
    if (json && !reader->script->shakes.count)
        return FAIL(error, SHD_INVALID, ": is an empty list, with no shake in it");
    shd_world *world; /* It works out what the definitions leave to SHD_AUTO. */
    if (shd_world_create(NULL, &world)) return NO_MEMORY(error);
    shd_status status = stage_all(reader, world, def);
    shd_world_destroy(world);
    return status;
}
