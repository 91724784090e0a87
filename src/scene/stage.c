/* Working out what a shake needs in order to show. */
#include "scene/stage.h"

#include <stdlib.h>

#define ENDLESS_STAGE 10.0 /* seconds, for a shake that plays until it is stopped */
#define FIRST_EVENT 0.5    /* seconds */
#define EVENT_GAP 1.5

void shdf_stage_cue(struct staging *staging, double at, const char *camera, const char *verb,
                    json_t *keys) {
    json_t *cue = json_pack("{sfssss*}", "at", at, "do", verb, "camera", camera);
    staging->failed |= json_object_update_new(cue, keys) != 0;
    staging->failed |= json_array_append_new(json_object_get(staging->scene, "cues"), cue) != 0;
}

static struct sweep *sweep_of(struct role *role, const char *name) {
    enum signal signal = shdi_signal_find(name);
    struct sweep *sweep = &role->sweeps[signal];
    if (signal != SIGNAL_VALUE) return sweep;
    for (uint32_t v = 0; v < role->value_count; v++)
        if (!strcmp(value_name(sweep[v].name), value_name(name))) return &sweep[v];
    return &sweep[role->value_count < SHD_MAX_VALUES ? role->value_count++ : 0];
}

/* Something listens, and is strongest at `strong`. A sweep covers all listeners that its signal
 * turns up; a signal that only turns things down is held where it does not. */
static void listen(struct role *role, const char *name, double strong, bool turns_up) {
    struct sweep *sweep = sweep_of(role, name);
    if (sweep->is_set) return;
    if (!sweep->name) *sweep = (struct sweep){name, turns_up ? 0 : strong, strong, false};
    if (turns_up && fabs(strong) > fabs(sweep->full)) sweep->full = strong;
}

static void listen_to_layer(struct role *role, const shd_layer_def *layer) {
    for (uint32_t d = 0; d < layer->driver_count; d++) {
        const shd_driver_def *driver = &layer->drivers[d];
        bool rises = driver->strength_at_full >= driver->strength_at_start;
        double strong = rises ? driver->full_at : driver->starts_at;
        double weak = rises ? driver->starts_at : driver->full_at;
        if (strong == weak) strong += rises ? fabs(strong) / 8 + 0.001 : -fabs(strong) / 8 - 0.001;
        listen(role, driver->signal, strong, fabs(strong) > fabs(weak));
    }
    if (layer->kind == SHD_KIND_RESPONSE) listen(role, layer->follows, layer->full_at, true);
    if (layer->when == SHD_WHEN_REPEAT) role->travel = MAX(role->travel, layer->every_cm / 0.75);
    role->walks |= layer->kind == SHD_KIND_STRIDE ||
                   (layer->when == SHD_WHEN_EVENT && !strcmp(layer->event, "footstep"));
}

static void send_event(struct staging *staging, const struct role *role, const char *event,
                       double at, double every, double strength) {
    shdf_stage_cue(staging, at, role->camera, "event",
                   json_pack("{sssfsf}", "event", event, "every", every, "strength", strength));
}

/* Events take turns. Footsteps come from the walk, so that a stride stays locked to them. */
static void send_events(struct staging *staging, const struct role *role,
                        const shd_shake_def *shake, bool once) {
    for (uint32_t e = 0; e < staging->def->event_count; e++) {
        const shd_staged_event *event = &staging->def->events[e];
        send_event(staging, role, event->event, event->at, 0, event->strength);
    }
    const char *events[SHD_MAX_LAYERS];
    uint32_t count = 0;
    for (uint32_t l = 0; !staging->def->event_count && shake && l < shake->layer_count; l++) {
        const char *event = shake->layers[l].event;
        bool is_new = shake->layers[l].when == SHD_WHEN_EVENT && strcmp(event, "footstep") != 0;
        for (uint32_t e = 0; is_new && e < count; e++) is_new = strcmp(events[e], event) != 0;
        if (is_new) events[count++] = event;
    }
    const struct sweep *strength = &role->sweeps[SIGNAL_EVENT_STRENGTH];
    for (uint32_t e = 0; e < count; e++) {
        double gap = once ? 0 : MIN(EVENT_GAP, (ENDLESS_STAGE - 1) / count);
        send_event(staging, role, events[e], once ? 0 : FIRST_EVENT + e * gap, count * gap,
                   strength->name ? MAX(0, MIN(strength->full, SHD_MAX_STRENGTH)) : 1);
    }
}

/* Only a play at a place has a distance. Tags keep it to this role's camera. */
static void play(struct staging *staging, const struct role *role, const char *shake) {
    double distance = role->sweeps[SIGNAL_DISTANCE].full;
    if (distance <= 0) {
        shdf_stage_cue(staging, 0, role->camera, "play", json_pack("{ss}", "shake", shake));
        return;
    }
    shdf_stage_cue(staging, 0, role->camera, "tags", json_pack("{si}", "tags", 2));
    shdf_stage_cue(staging, 0, NULL, "play_at",
                   json_pack("{sss[fii]sfsi}", "shake", shake, "position", distance, 0, 0, "inner",
                             2 * distance, "tags", 2));
    shdf_stage_cue(staging, 0, role->camera, "tags", json_pack("{si}", "tags", 1));
}

static void start_role(const struct staging *staging, struct role *role, const char *camera,
                       double duration) {
    *role = (struct role){.camera = camera, .duration = duration};
    for (uint32_t s = 0; s < staging->def->signal_count; s++) {
        const shd_staged_signal *set = &staging->def->signals[s];
        *sweep_of(role, set->signal) = (struct sweep){set->signal, set->value, set->value, true};
    }
}

static shd_shake_info cast_shake(shd_world *world, const char *name, struct role *role) {
    shd_shake_info info = {.size = sizeof info};
    shd_shake_get_info(world, (shd_shake){shd_name_id(name)}, &info);
    for (uint32_t l = 0; l < info.def->layer_count; l++)
        listen_to_layer(role, &info.def->layers[l]);
    return info;
}

static void add_camera(struct staging *staging, json_t *camera) {
    staging->failed |=
        json_array_append_new(json_object_get(staging->scene, "cameras"), camera) != 0;
}

static void stage_shake(struct staging *staging, shd_world *world, const char *name,
                        const char *camera, double duration) {
    struct role role;
    start_role(staging, &role, camera, duration);
    shd_shake_info info = cast_shake(world, name, &role);
    bool once = info.plays == SHD_PLAYS_ONCE;
    /* A short shake would be over before a sweep got going; a response needs one all the same. */
    for (size_t s = 0; once && s < COUNT_OF(role.sweeps); s++)
        role.sweeps[s].rest = role.sweeps[s].full;
    for (uint32_t l = 0; once && l < info.def->layer_count; l++) {
        const shd_layer_def *layer = &info.def->layers[l];
        struct sweep *sweep =
            layer->kind == SHD_KIND_RESPONSE ? sweep_of(&role, layer->follows) : NULL;
        if (sweep && !sweep->is_set) sweep->rest = 0;
    }
    add_camera(staging, json_pack("{ss}", "name", camera));
    shdf_act(staging, &role);
    play(staging, &role, name);
    send_events(staging, &role, info.def, once);
}

static void stage_rig(struct staging *staging, shd_world *world, const shd_rig_def *rig,
                      double duration) {
    struct role role;
    start_role(staging, &role, "main", duration);
    if (rig->handheld) cast_shake(world, rig->handheld, &role);
    for (uint32_t i = 0; i < rig->also_running_count; i++)
        cast_shake(world, rig->also_running[i], &role);
    add_camera(staging, json_pack("{ssss}", "name", "main", "rig", rig->name));
    shdf_act(staging, &role);
    send_events(staging, &role, NULL, false);
}

/* Also adds to `cues` how many the shake takes in a tick. */
static double time_to_show(const struct staging *staging, shd_world *world, const char *name,
                           uint32_t *cues) {
    struct role role;
    start_role(staging, &role, NULL, 0);
    shd_shake_info info = cast_shake(world, name, &role);
    *cues += shdf_cues_a_tick(&role);
    if (info.plays == SHD_PLAYS_ONCE) return (double)(int)(info.duration * 4 + 1.5) / 4;
    double duration = role.sweeps[SIGNAL_EFFORT].name ? 2 * ENDLESS_STAGE : ENDLESS_STAGE;
    return MAX(duration, role.sweeps[SIGNAL_AGE].full + 2);
}

/* Long enough for every shake; but a long list of them gets as long as its cues allow. */
static double choose_duration(const struct staging *staging, shd_world *world,
                              struct shakes shakes) {
    if (staging->def->duration >= 0) return staging->def->duration;
    double duration = shakes.count ? 0 : ENDLESS_STAGE;
    uint32_t cues = 1;
    for (uint32_t i = 0; i < shakes.count; i++) {
        double needed = time_to_show(staging, world, shakes.items[i].name, &cues);
        duration = MAX(duration, needed);
    }
    for (uint32_t e = 0; e < staging->def->event_count; e++)
        duration = MAX(duration, staging->def->events[e].at + 1);
    return MIN(duration, MIN(LONGEST_STAGE, MOST_STAGED_CUES / 2.0 / STAGE_RATE / cues));
}

static shd_status stage_all(struct staging *staging, shd_world *world, json_t *json,
                            const char *name) {
    struct error *error = staging->reading->error;
    shd_shake_def named = {.name = name};
    struct shakes shakes = {&named, 1};
    const shd_rig_def *rig = NULL;
    shd_status status = SHD_OK;
    if (json) TRY(shdf_read_shakes(staging->reading, json, &shakes));
    if (!shakes.count) return FAIL(error, SHD_INVALID, ": is an empty list, with no shake in it");
    for (uint32_t i = 0; json && !status && i < shakes.count; i++)
        status = shd_shake_add(world, &shakes.items[i], NULL);
    if (!json) status = shd_shake_from_library(world, name, NULL);
    if (!json && status == SHD_NOT_FOUND && !(status = shd_rig_from_library(world, name)))
        status = shd_rig_find(world, name, &rig);
    if (status) return FAIL(error, status, ": %s", shd_world_error(world));

    if (rig) shakes.count = 0;
    double duration = choose_duration(staging, world, shakes);
    staging->scene = json_pack("{sfsisO*s[]s[]}", "duration", duration, "tick_rate", STAGE_RATE,
                               "shakes", json, "cameras", "cues");
    staging->shakes =
        shdi_arena_take(staging->reading->arena, (shakes.count + 1) * sizeof(shd_shake));
    if (!staging->shakes) return NO_MEMORY(error);
    if (rig) stage_rig(staging, world, rig, duration);
    for (uint32_t i = 0; i < shakes.count; i++) {
        name = shakes.items[i].name;
        staging->shakes[i].id = shd_name_id(name);
        stage_shake(staging, world, name, shakes.count > 1 ? name : "main", duration);
        if (json_array_size(json_object_get(staging->scene, "cues")) > MOST_STAGED_CUES)
            return FAIL(error, SHD_LIMIT,
                        ": staging it passes the limit of %d cues; stage fewer shakes, or for less "
                        "time",
                        MOST_STAGED_CUES);
    }
    return staging->failed ? NO_MEMORY(error) : SHD_OK;
}

/* The host's names go into JSON, which refuses other encodings as if it had no memory. */
static shd_status check_names(const shd_scene_def *def, struct error *error) {
    for (uint32_t s = 0; s < def->signal_count; s++)
        TRY(shdf_at_key(error, "signals",
                        shdf_at_index(error, s, shdf_check_text(def->signals[s].signal, error))));
    for (uint32_t e = 0; e < def->event_count; e++)
        TRY(shdf_at_key(error, "events",
                        shdf_at_index(error, e, shdf_check_text(def->events[e].event, error))));
    return SHD_OK;
}

shd_status shdf_stage(struct staging *staging, json_t *json, const char *name) {
    TRY(check_names(staging->def, staging->reading->error));
    shd_world *world; /* works out what the definitions leave to SHD_AUTO */
    if (shd_world_create(NULL, &world)) return NO_MEMORY(staging->reading->error);
    shd_status status = stage_all(staging, world, json, name);
    shd_world_destroy(world);
    return status;
}
