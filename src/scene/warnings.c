#include "scene/warnings.h"

#include "base/hash.h"
#include "defs/suggest.h"
#include "scene/sweep.h"

struct usage {
    const struct script *script;
    struct reading *reading;
    json_t *awaited, *sent, *read; /* the names of events, of events again, and of values */
    json_t *clocks;                /* those that some camera is on at some time */
    json_t *reported;              /* the ends of the warnings so far */
};

static shd_status note(struct usage *usage, json_t *names, const char *name) {
    return name ? shdf_declare(names, name, 0, false, usage->reading->error) : SHD_OK;
}

static shd_status note_signal(struct usage *usage, const char *signal) {
    if (!signal || shdi_signal_find(signal) != SIGNAL_VALUE) return SHD_OK;
    return note(usage, usage->read, value_name(signal));
}

/* A built-in event in other letters is never meant, whatever a stage sends for it. */
static shd_status note_event(struct usage *usage, const shd_shake_def *shake, uint32_t layer) {
    const char *event = shake->layers[layer].event;
    for (size_t e = 0; e < COUNT_OF(shdi_built_in_events); e++)
        if (shdi_same_but_case(event, shdi_built_in_events[e]) &&
            strcmp(event, shdi_built_in_events[e]) != 0)
            TRY(shdf_warn(usage->reading,
                          "%s: layers[%u].event: \"%s\" is not the built-in event \"%s\"",
                          shake->name, layer, event, shdi_built_in_events[e]));
    return note(usage, usage->awaited, event);
}

static shd_status note_shake(struct usage *usage, const shd_shake_def *shake) {
    for (uint32_t l = 0; l < shake->layer_count; l++) {
        const shd_layer_def *layer = &shake->layers[l];
        if (layer->event) TRY(note_event(usage, shake, l));
        TRY(note_signal(usage, layer->follows));
        for (uint32_t d = 0; d < layer->driver_count; d++)
            TRY(note_signal(usage, layer->drivers[d].signal));
    }
    return SHD_OK;
}

static shd_status note_volume(struct usage *usage, const shd_volume_def *volume) {
    TRY(note(usage, usage->sent, volume->on_enter));
    return note(usage, usage->sent, volume->on_exit);
}

static shd_status note_cue(struct usage *usage, const struct cue *cue) {
    switch (verb_of(cue)) {
    case DO_ADD_SHAKE: return note_shake(usage, &cue->shake_def);
    case DO_EVENT: return note(usage, usage->sent, cue->event);
    case DO_EVENT_SHAKE: return note(usage, usage->awaited, cue->event);
    case DO_CLOCK: return note(usage, usage->clocks, cue->clock);
    case DO_VOLUME: return note_volume(usage, &cue->volume.def);
    default: return SHD_OK;
    }
}

static shd_status note_all(struct usage *usage, shd_world *world) {
    const struct script *script = usage->script;
    shd_shake shake;
    for (uint32_t s = 0; !shd_shake_at(world, s, &shake); s++) {
        shd_shake_info info = {.size = sizeof info};
        shd_shake_get_info(world, shake, &info);
        TRY(note_shake(usage, info.def));
    }
    for (size_t e = 0; e < COUNT_OF(shdi_built_in_events); e++)
        TRY(note(usage, usage->sent, shdi_built_in_events[e]));
    for (uint32_t v = 0; v < script->volume_count; v++)
        TRY(note_volume(usage, &script->volumes[v].def));
    for (uint32_t i = 0; i < script->camera_count; i++) {
        TRY(note(usage, usage->clocks, script->cameras[i].clock));
        for (uint32_t e = 0; e < script->cameras[i].event_shake_count; e++)
            TRY(note(usage, usage->awaited, script->cameras[i].event_shakes[e].event));
    }
    for (uint32_t c = 0; c < script->cue_count; c++) TRY(note_cue(usage, &script->cues[c]));
    return SHD_OK;
}

/* Warns, once for each name, if `names` lacks it. */
static shd_status expect_name(struct usage *usage, const char *place, json_t *names,
                              const char *name) {
    if (!name || json_object_get(names, name) || has_all_warnings(usage->reading)) return SHD_OK;
    struct error text;
    shdi_error_set(&text, "%s \"%s\"",
                   names == usage->awaited  ? "nothing waits for the event"
                   : names == usage->clocks ? "no camera is on the clock"
                   : names == usage->sent   ? "nothing sends the event"
                                            : "no driver or response reads the value",
                   name);
    if (json_object_get(usage->reported, text.text)) return SHD_OK;
    TRY(note(usage, usage->reported, text.text));
    struct suggestion hint = {.word = name};
    const char *other;
    json_t *unused;
    json_object_foreach(names, other, unused) shdi_consider(&hint, other);
    if (hint.nearest) shdi_suggest(&hint, &text);
    return shdf_warn(usage->reading, "%s%s%s", place, *place ? ": " : "", text.text);
}

static shd_status check_volume(struct usage *usage, const char *place,
                               const shd_volume_def *volume) {
    const float *half = volume->half_size;
    bool is_box = volume->shape == SHD_SHAPE_BOX;
    if (volume->blend == 0 && (is_box ? half[0] + half[1] + half[2] : volume->radius) == 0)
        TRY(shdf_warn(usage->reading, "%s: the %s, so it holds only a camera at its very centre",
                      place, is_box ? "box has no half_size" : "sphere has no radius"));
    /* One of the two events may be there only for symmetry. */
    if (volume->on_exit && json_object_get(usage->awaited, volume->on_exit)) return SHD_OK;
    return expect_name(usage, place, usage->awaited,
                       volume->on_enter ? volume->on_enter : volume->on_exit);
}

static shd_status check_cue(struct usage *usage, const struct cue *cue) {
    char place[CUE_PLACE_SIZE];
    switch (verb_of(cue)) {
    case DO_EVENT: /* A footstep also moves the stride on. */
        if (json_object_get(usage->awaited, cue->event) || !strcmp(cue->event, "footstep")) break;
        return expect_name(usage, shdf_cue_place(cue, place), usage->awaited, cue->event);
    case DO_EVENT_SHAKE:
        return expect_name(usage, shdf_cue_place(cue, place), usage->sent, cue->event);
    case DO_VALUE: return expect_name(usage, shdf_cue_place(cue, place), usage->read, cue->name);
    case DO_TIME_SCALE:
        return expect_name(usage, shdf_cue_place(cue, place), usage->clocks, cue->clock);
    case DO_VOLUME: return check_volume(usage, shdf_cue_place(cue, place), &cue->volume.def);
    case DO_PLAY_AT:
        if (cue->place.inner > 0 || cue->place.outer > 0) break;
        return shdf_warn(usage->reading,
                         "%s: play_at has no outer radius, so it reaches only a camera at its very "
                         "position",
                         shdf_cue_place(cue, place));
    default: break;
    }
    return SHD_OK;
}

static shd_status check_cue_times(struct usage *usage) {
    const struct script *script = usage->script;
    const struct cue *first = NULL;
    uint32_t count = 0;
    for (uint32_t c = 0; c < script->cue_count; c++) {
        const struct cue *cue = &script->cues[script->starts[c].index];
        /* A stage's own events may well fall after a short duration. */
        if (cue->at <= script->duration || (script->stages && !cue->list)) continue;
        if (!count++) first = cue;
    }
    if (!first) return SHD_OK;
    char place[CUE_PLACE_SIZE], others[64] = "";
    if (count > 1) snprintf(others, sizeof others, "; nor do %u later ones", count - 1);
    return shdf_warn(usage->reading, "%s: at %g s is past the end, %g s, so it never happens%s",
                     shdf_cue_place(first, place), first->at, script->duration, others);
}

static shd_status check_camera(struct usage *usage, uint32_t index) {
    const struct camera_keys *camera = &usage->script->cameras[index];
    const struct stage *stages = usage->script->stages;
    char place[32] = "";
    if (camera->value_count || camera->event_shake_count)
        snprintf(place, sizeof place, "cameras[%u]", index);
    for (uint32_t v = 0; v < camera->value_count; v++)
        TRY(expect_name(usage, place, usage->read, camera->values[v].name));
    for (uint32_t e = 0; e < camera->event_shake_count; e++)
        TRY(expect_name(usage, place, usage->sent, camera->event_shakes[e].event));
    if (!stages) return SHD_OK;
    for (uint32_t v = 0; v < stages[index].value_count; v++)
        TRY(expect_name(usage, "", usage->read,
                        value_name(stages[index].sweeps[SIGNAL_VALUE + v].name)));
    return SHD_OK;
}

static shd_status check_all(struct usage *usage) {
    const struct script *script = usage->script;
    TRY(check_cue_times(usage));
    for (uint32_t v = 0; v < script->volume_count; v++) {
        char place[32];
        snprintf(place, sizeof place, "volumes[%u]", v);
        TRY(check_volume(usage, place, &script->volumes[v].def));
    }
    for (uint32_t i = 0; i < script->camera_count; i++) TRY(check_camera(usage, i));
    for (uint32_t c = 0; c < script->cue_count; c++) TRY(check_cue(usage, &script->cues[c]));
    for (uint32_t c = 0; c < script->clock_count; c++)
        TRY(expect_name(usage, "clocks", usage->clocks, script->clocks[c].name));
    return SHD_OK;
}

shd_status shdf_warn_of_script(const struct script *script, shd_world *world,
                               struct reading *reading) {
    struct usage usage = {script,        reading,       json_object(), json_object(),
                          json_object(), json_object(), json_object()};
    shd_status status = note_all(&usage, world);
    if (!status) status = check_all(&usage);
    json_decref(usage.awaited);
    json_decref(usage.sent);
    json_decref(usage.read);
    json_decref(usage.clocks);
    json_decref(usage.reported);
    return status;
}

shd_status shdf_warn_of_replacement(const char *name, shd_world *world, struct reading *reading) {
    if (has_all_warnings(reading)) return SHD_OK;
    struct suggestion hint = {.word = name};
    shd_shake shake;
    for (uint32_t s = 0; !shd_shake_at(world, s, &shake); s++) {
        shd_shake_info info = {.size = sizeof info};
        shd_shake_get_info(world, shake, &info);
        shdi_consider(&hint, info.def->name);
    }
    struct error text;
    shdi_error_set(&text, "it has no shake named \"%s\" to replace", name);
    shdi_suggest(&hint, &text);
    return shdf_warn(reading, "%s", text.text);
}
