/* Reading a scene, part by part, so that each name is known before anything uses it. */
#include "scene/script_reader.h"

static shd_status use_include(struct script_reader *reader, const char *path,
                              const struct document *bytes, void *unused) {
    (void)path;
    (void)unused;
    struct error *error = reader->reading.error;
    json_t *json;
    TRY(shdf_parse(bytes->text, bytes->size, &json, error));
    shd_status status =
        shdf_is_scene(json)
            ? FAIL(error, SHD_INVALID,
                   ": is a scene; include only files of shakes, so that includes cannot loop")
            : shdf_add_shakes(reader, json, true);
    json_decref(json);
    return status;
}

static shd_status read_include(struct script_reader *reader, json_t *name) {
    if (!json_string_length(name))
        return shdf_wrong(reader->reading.error, "the path of a file", name);
    return shdf_read_beside(reader, reader->path, json_string_value(name), use_include, NULL);
}

static shd_status read_includes(struct script_reader *reader, json_t *json) {
    struct error *error = reader->reading.error;
    if (json_is_string(json)) return read_include(reader, json);
    if (!json_is_array(json)) return shdf_wrong(error, "a list of paths", json);
    if (json_array_size(json) > SHD_MAX_SHAKES)
        return FAIL(error, SHD_LIMIT, ": has more files than the limit of %d", SHD_MAX_SHAKES);
    for (size_t i = 0; i < json_array_size(json); i++)
        TRY(shdf_at_index(error, i, read_include(reader, json_array_get(json, i))));
    return SHD_OK;
}

static shd_status read_own_shakes(struct script_reader *reader, json_t *json) {
    return shdf_add_shakes(reader, json, false);
}

static shd_status read_first_mixer(struct script_reader *reader, json_t *json) {
    TRY(shdf_read_object(&reader->reading, &shdf_mixer_type, json, &reader->mixer));
    return shdf_read_mixer(reader, json);
}

static shd_status read_profiles(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    struct error *error = reader->reading.error;
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "profiles", json, script));
    for (uint32_t i = 0; i < script->profile_count; i++) {
        shd_profile_def *profile = &script->profiles[i];
        json_t *entry = json_array_get(json_object_get(json, "profiles"), i);
        TRY(shdf_in_list(error, "profiles", i, shdf_read_profile(reader, entry, profile)));
        TRY(shdf_in_list(error, "profiles", i,
                         shdf_declare(reader->profiles, profile->name, i, true, error)));
    }
    return SHD_OK;
}

/* Leaves room for the clocks that are only named. */
static shd_status read_clocks(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "clocks", json, script));
    const shd_clock_def *listed = script->clocks;
    TAKE(&reader->reading, script->clocks, SHD_MAX_CLOCKS);
    for (uint32_t i = 0; i < script->clock_count; i++) {
        script->clocks[i] = listed[i];
        for (uint32_t earlier = 0; earlier < i; earlier++)
            if (!strcmp(listed[earlier].name, listed[i].name))
                return FAIL(reader->reading.error, SHD_INVALID,
                            "clocks[%u].name: \"%s\" is there twice", i, listed[i].name);
    }
    return SHD_OK;
}

static shd_status read_sources(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    struct error *error = reader->reading.error;
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "rigs", json, script));
    for (uint32_t i = 0; i < script->rig_count; i++)
        TRY(shdf_in_list(error, "rigs", i,
                         shdf_declare(reader->rigs, script->rigs[i].name, i, true, error)));
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "timelines", json, script));
    for (uint32_t i = 0; i < script->timeline_count; i++)
        TRY(shdf_in_list(
            error, "timelines", i,
            shdf_declare(reader->timelines, script->timelines[i].name, i, true, error)));
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "volumes", json, script));
    for (uint32_t i = 0, index; i < script->volume_count; i++)
        TRY(shdf_in_list(error, "volumes", i,
                         shdf_keep_volume(reader, &script->volumes[i], true, &index)));
    return SHD_OK;
}

static shd_status finish_camera(struct script_reader *reader, json_t *json,
                                struct camera_keys *camera) {
    struct error *error = reader->reading.error;
    json_t *track = json_object_get(json, "track");
    if (track) TRY(shdf_at_key(error, "track", shdf_read_track(reader, track, camera)));
    camera->has_shot = track || shdf_given(&shdf_shot_type, json);
    camera->watched = NO_CAMERA;
    if (!camera->watches) return SHD_OK;
    return shdf_at_key(
        error, "watches",
        shdf_names_find_one(reader->names, camera->watches, &camera->watched, error));
}

static shd_status read_cameras(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    struct reading *reading = &reader->reading;
    TRY(shdf_read_key(reading, &shdf_scene_type, "cameras", json, script));
    if (!script->camera_count) {
        TAKE(reading, script->cameras, 1);
        script->cameras[script->camera_count++] = default_camera("main");
    }
    TRY(shdf_name_cameras(reader));
    for (uint32_t i = 0; i < script->camera_count; i++) {
        json_t *entry = json_array_get(json_object_get(json, "cameras"), i);
        TRY(shdf_in_list(reading->error, "cameras", i,
                         finish_camera(reader, entry, &script->cameras[i])));
    }
    return SHD_OK;
}

/* What a scene leaves out of these two, its tracks say. */
static shd_status settle_time(struct script *script, json_t *json, struct error *error) {
    double tick_rate = shdf_fit_ticks(script);
    if (!json_object_get(json, "tick_rate")) script->tick_rate = tick_rate;
    if (json_object_get(json, "duration")) return SHD_OK;
    script->duration = SHD_AUTO;
    for (const struct camera_keys *c = script->cameras; c < script->cameras + script->camera_count;
         c++)
        if (c->track.count)
            script->duration = MAX(script->duration, c->track.keys[c->track.count - 1].time);
    if (script->duration != SHD_AUTO) return shdf_scene_type.check(script, error);
    return FAIL(error, SHD_INVALID, "duration: is missing (how many seconds the scene lasts)");
}

static shd_status read_part(struct script_reader *reader, json_t *json, const char *key,
                            shd_status (*read)(struct script_reader *reader, json_t *json)) {
    json_t *part = json_object_get(json, key);
    return part ? shdf_at_key(reader->reading.error, key, read(reader, part)) : SHD_OK;
}

shd_status shdf_read_script(struct script_reader *reader, json_t *json) {
    struct script *script = reader->script;
    struct default_mixer *mixer = shdi_arena_take(reader->reading.arena, sizeof *mixer);
    if (!mixer) return NO_MEMORY(reader->reading.error);
    shd_thresholds_def_init(&script->thresholds, sizeof script->thresholds);
    script->tick_rate = shdf_find_field(&shdf_scene_type, "tick_rate")->fallback;
    TRY(shdf_read_object(&reader->reading, &shdf_scene_type, json, script));
    reader->reading.space = script->space;
    reader->thresholds = script->thresholds;

    shdi_default_mixer(script->space, mixer);
    reader->mixer = mixer->def;
    TRY(read_part(reader, json, "mixer", read_first_mixer));
    script->mixer = reader->mixer;

    TRY(read_profiles(reader, json));
    TRY(read_clocks(reader, json));
    TRY(read_part(reader, json, "include", read_includes));
    TRY(read_part(reader, json, "shakes", read_own_shakes));
    TRY(read_sources(reader, json));
    TRY(read_cameras(reader, json));
    TRY(settle_time(script, json, reader->reading.error));
    return read_part(reader, json, "cues", shdf_read_cues);
}
