/* Reading a scene, part by part, so that each name is known before anything uses it. */
#include "scene/script.h"

#include <stdlib.h>

#include "json/suggest.h"

enum { MOST_BYTES_BESIDE = 4 * SHD_MAX_FILE_BYTES };

static shd_status append_name(struct reading *reading, name_list *list, const char *name) {
    if (!LIST_RESERVE(reading->arena->allocator, *list, list->count + 1))
        return NO_MEMORY(reading->error);
    list->items[list->count++] = name;
    return SHD_OK;
}

static const char *no_name(uint32_t index) { return (void)index, NULL; }

/* Finds a name among those declared or built in, and notes a built-in one in `needed`. */
static shd_status find_name(struct reading *reading, const char *what, const char *name,
                            json_t *declared, const char *(*built_in)(uint32_t index),
                            name_list *needed) {
    if (json_object_get(declared, name)) return SHD_OK;
    for (uint32_t i = 0; built_in(i); i++)
        if (!strcmp(built_in(i), name)) {
            TRY(append_name(reading, needed, built_in(i)));
            return shdf_declare(declared, name, 0, false, reading->error);
        }
    struct suggestion names = {.word = name};
    const char *other;
    json_t *value;
    json_object_foreach(declared, other, value) shdf_consider(&names, other);
    for (uint32_t i = 0; built_in(i); i++)
        if (!json_object_get(declared, built_in(i))) shdf_consider(&names, built_in(i));
    shdi_error_set(reading->error, ": no %s is named \"%s\"", what, name);
    shdf_suggest(&names, reading->error);
    return SHD_NOT_FOUND;
}

static shd_status find_group(const shd_mixer_def *mixer, const char *name, struct error *error) {
    if (shdi_group_index(mixer, name) >= 0) return SHD_OK;
    struct suggestion names = {.word = name};
    for (uint32_t g = 0; g < mixer->group_count; g++) shdf_consider(&names, mixer->groups[g].name);
    shdi_error_set(error, ": no group is named \"%s\"", name);
    shdf_suggest(&names, error);
    return SHD_NOT_FOUND;
}

/* A key means the same kind of name wherever it stands. */
static shd_status check_name(struct reading *reading, const char *key, const char *name) {
    static const char *const shake_keys[] = {"shake", "shakes", "body", "handheld", "also_running"};
    struct script_reading *reader = (struct script_reading *)reading;
    struct script *script = reader->script;
    for (size_t i = 0; i < COUNT_OF(shake_keys); i++)
        if (!strcmp(key, shake_keys[i]))
            return find_name(reading, "shake", name, reader->shakes, shd_library_shake_name,
                             &script->library_shakes);
    if (!strcmp(key, "rig"))
        return find_name(reading, key, name, reader->rigs, shd_library_rig_name,
                         &script->library_rigs);
    if (!strcmp(key, "timeline"))
        return find_name(reading, key, name, reader->timelines, no_name, NULL);
    if (!strcmp(key, "group") || !strcmp(key, "suppresses"))
        return find_group(&reader->mixer, name, reading->error);
    return SHD_OK;
}

static shd_status path_beside(struct script_reading *reader, const char *name, const char **path) {
    size_t folder = strlen(reader->path);
    while (folder && !strchr("/\\", reader->path[folder - 1])) folder--;
    if (name[0] == '/' || (name[0] && name[1] == ':')) folder = 0;
    char *joined = shdi_arena_take(reader->reading.arena, folder + strlen(name) + 1);
    if (!joined) return NO_MEMORY(reader->reading.error);
    memcpy(joined, reader->path, folder);
    for (char *to = joined + folder; *name; name++) *to++ = *name == '\\' ? '/' : *name;
    *path = joined;
    return append_name(&reader->reading, reader->files, joined);
}

shd_status shdf_read_beside(struct script_reading *reader, json_t *name, use_tree_fn *use,
                            void *context) {
    struct error *error = reader->reading.error;
    if (!json_string_length(name)) return shdf_wrong(error, "the path of a file", name);
    const char *path;
    TRY(path_beside(reader, json_string_value(name), &path));
    struct document document = {0};
    shd_status status = shdf_read_file(path, &document, error);
    if (!status && (reader->bytes += document.size) > MOST_BYTES_BESIDE)
        status = FAIL(error, SHD_LIMIT, ": takes includes and tracks past the limit of %d MiB",
                      MOST_BYTES_BESIDE >> 20);
    json_t *json = NULL;
    if (!status) status = shdf_parse(document.text, document.size, &json, error);
    free(document.text);
    if (!status) status = use(reader, json, context);
    json_decref(json);
    if (!shdf_in_file(error, path, status)) return SHD_OK;
    shdi_error_prefix(error, ": ");
    return status == SHD_NOT_FOUND ? SHD_IO : status;
}

static shd_status add_shakes(struct script_reading *reader, json_t *json) {
    struct script *script = reader->script;
    struct error *error = reader->reading.error;
    struct shakes shakes;
    TRY(shdf_read_shakes(&reader->reading, json, &shakes));
    if (!LIST_RESERVE(reader->reading.arena->allocator, script->shakes,
                      script->shakes.count + shakes.count))
        return NO_MEMORY(error);
    for (uint32_t i = 0; i < shakes.count; i++) {
        const shd_shake_def *shake = &shakes.items[i];
        json_t *earlier = json_object_get(reader->shakes, shake->name);
        if (!earlier && script->shakes.count == SHD_MAX_SHAKES)
            return FAIL(error, SHD_LIMIT, ": takes the scene past the limit of %d shakes",
                        SHD_MAX_SHAKES);
        size_t index = earlier ? (size_t)json_integer_value(earlier) : script->shakes.count++;
        script->shakes.items[index] = shake;
        TRY(shdf_declare(reader->shakes, shake->name, index, false, error));
    }
    return SHD_OK;
}

static shd_status use_include(struct script_reading *reader, json_t *json, void *unused) {
    (void)unused;
    if (!shdf_is_scene(json)) return add_shakes(reader, json);
    return FAIL(reader->reading.error, SHD_INVALID,
                ": is a scene; include only files of shakes, so that includes cannot loop");
}

static shd_status read_includes(struct script_reading *reader, json_t *json) {
    struct error *error = reader->reading.error;
    if (json_is_string(json)) return shdf_read_beside(reader, json, use_include, NULL);
    if (!json_is_array(json)) return shdf_wrong(error, "a list of paths", json);
    if (json_array_size(json) > SHD_MAX_SHAKES)
        return FAIL(error, SHD_LIMIT, ": has more files than the limit of %d", SHD_MAX_SHAKES);
    for (size_t i = 0; i < json_array_size(json); i++)
        TRY(shdf_at_index(error, i,
                          shdf_read_beside(reader, json_array_get(json, i), use_include, NULL)));
    return SHD_OK;
}

static shd_status merge_group(struct script_reading *reader, json_t *json, shd_group_def *groups) {
    shd_mixer_def *mixer = &reader->mixer;
    const char *name = json_string_value(json_object_get(json, "name"));
    int index = name ? shdi_group_index(mixer, name) : -1;
    if (index >= 0)
        return shdf_read_object(&reader->reading, &shdi_group_type, json, &groups[index]);
    if (mixer->group_count == SHD_MAX_GROUPS)
        return FAIL(reader->reading.error, SHD_LIMIT,
                    ": takes the mixer past the limit of %d groups, the default ones included",
                    SHD_MAX_GROUPS);
    return shdf_read_new(&reader->reading, &shdi_group_type, json, &groups[mixer->group_count++]);
}

/* Merges the `groups` of `json` into a copy of the reader's mixer. */
shd_status shdf_read_mixer(struct script_reading *reader, json_t *json) {
    struct error *error = reader->reading.error;
    json_t *list = json_object_get(json, "groups");
    if (list && !json_is_array(list))
        return shdf_at_key(error, "groups", shdf_wrong(error, "a list in [ ]", list));
    shd_group_def *groups = shdi_arena_take(reader->reading.arena, SHD_MAX_GROUPS * sizeof *groups);
    if (!groups) return NO_MEMORY(error);
    reader->mixer.groups =
        memcpy(groups, reader->mixer.groups, reader->mixer.group_count * sizeof *groups);
    for (size_t i = 0; i < json_array_size(list); i++) {
        shd_status status = merge_group(reader, json_array_get(list, i), groups);
        TRY(shdf_at_key(error, "groups", shdf_at_index(error, i, status)));
    }
    /* The core would refuse this too, but by its place in the merged list. */
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "name"));
        const shd_group_def *group = &groups[shdi_group_index(&reader->mixer, name)];
        for (uint32_t d = 0; d < group->duck_count; d++)
            if (find_group(&reader->mixer, group->ducks[d].quietens, error)) {
                shdi_error_prefix(error, "groups[%u].ducks[%u].quietens", (unsigned)i, d);
                return SHD_NOT_FOUND;
            }
    }
    return shdi_def_check(&shdi_mixer_type, &reader->mixer, error);
}

static shd_status read_first_mixer(struct script_reading *reader, json_t *json) {
    TRY(shdf_read_object(&reader->reading, &shdf_mixer_type, json, &reader->mixer));
    return shdf_read_mixer(reader, json);
}

shd_status shdf_keep_volume(struct script_reading *reader, const struct volume_keys *volume,
                            bool is_new, uint32_t *index) {
    struct error *error = reader->reading.error;
    json_t *known = volume->name ? json_object_get(reader->volumes, volume->name) : NULL;
    *index = known ? (uint32_t)json_integer_value(known) : reader->volume_defs.count;
    if (volume->name) TRY(shdf_declare(reader->volumes, volume->name, *index, is_new, error));
    if (!LIST_RESERVE(reader->reading.arena->allocator, reader->volume_defs, *index + 1))
        return NO_MEMORY(error);
    reader->volume_defs.items[*index] = volume;
    reader->script->volume_slots = reader->volume_defs.count += !known;
    return SHD_OK;
}

static shd_status in_list(struct error *error, const char *key, size_t index, shd_status status) {
    return shdf_at_key(error, key, shdf_at_index(error, index, status));
}

static shd_status read_sources(struct script_reading *reader, json_t *json) {
    struct script *script = reader->script;
    struct error *error = reader->reading.error;
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "rigs", json, script));
    for (uint32_t i = 0; i < script->rig_count; i++)
        TRY(in_list(error, "rigs", i,
                    shdf_declare(reader->rigs, script->rigs[i].name, i, true, error)));
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "timelines", json, script));
    for (uint32_t i = 0; i < script->timeline_count; i++)
        TRY(in_list(error, "timelines", i,
                    shdf_declare(reader->timelines, script->timelines[i].name, i, true, error)));
    TRY(shdf_read_key(&reader->reading, &shdf_scene_type, "volumes", json, script));
    for (uint32_t i = 0, index; i < script->volume_count; i++)
        TRY(in_list(error, "volumes", i,
                    shdf_keep_volume(reader, &script->volumes[i], true, &index)));
    return SHD_OK;
}

static void set_copies(struct script *script, uint32_t copies) {
    bool any = false;
    for (uint32_t i = 0; i < script->camera_count; i++) any |= script->cameras[i].has_count;
    script->cameras[0].has_count |= !any;
    for (uint32_t i = 0; i < script->camera_count; i++)
        if (script->cameras[i].has_count) script->cameras[i].count = copies;
}

static shd_status finish_camera(struct script_reading *reader, json_t *json,
                                struct camera_keys *camera) {
    struct error *error = reader->reading.error;
    json_t *track = json_object_get(json, "track");
    if (track) TRY(shdf_at_key(error, "track", shdf_read_track(reader, track, camera)));
    camera->has_shot = track || shdf_given(&shdf_shot_type, json);
    camera->watched = NO_CAMERA;
    if (!camera->watches) return SHD_OK;
    return shdf_at_key(error, "watches",
                       shdf_cast_find_one(reader->cast, camera->watches, &camera->watched, error));
}

static shd_status read_cameras(struct script_reading *reader, json_t *json) {
    struct script *script = reader->script;
    struct reading *reading = &reader->reading;
    struct cast *cast = reader->cast;
    TRY(shdf_read_key(reading, &shdf_scene_type, "cameras", json, script));
    if (!script->camera_count) {
        script->cameras = shdi_arena_take(reading->arena, sizeof *script->cameras);
        if (!script->cameras) return NO_MEMORY(reading->error);
        shdi_def_init(&shdf_camera_type, script->cameras, sizeof *script->cameras);
        script->cameras->name = "main", script->camera_count = 1;
    }
    if (reader->copies) set_copies(script, reader->copies);

    cast->families = shdi_arena_take(reading->arena, script->camera_count * sizeof *cast->families);
    if (!cast->families) return NO_MEMORY(reading->error);
    for (uint32_t i = 0; i < script->camera_count; i++) {
        const struct camera_keys *camera = &script->cameras[i];
        TRY(in_list(
            reading->error, "cameras", i,
            shdf_cast_add(cast, camera->name, camera->has_count, camera->count, reading->error)));
    }
    TRY(shdf_at_key(reading->error, "cameras", shdf_cast_check(cast, reading->error)));
    for (uint32_t i = 0; i < script->camera_count; i++) {
        json_t *entry = json_array_get(json_object_get(json, "cameras"), i);
        TRY(in_list(reading->error, "cameras", i,
                    finish_camera(reader, entry, &script->cameras[i])));
    }
    return SHD_OK;
}

static shd_status read_part(struct script_reading *reader, json_t *json, const char *key,
                            shd_status (*read)(struct script_reading *reader, json_t *json)) {
    json_t *part = json_object_get(json, key);
    return part ? shdf_at_key(reader->reading.error, key, read(reader, part)) : SHD_OK;
}

static shd_status read_parts(struct script_reading *reader, json_t *json) {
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

    TRY(read_part(reader, json, "include", read_includes));
    TRY(read_part(reader, json, "shakes", add_shakes));
    TRY(read_sources(reader, json));
    TRY(read_cameras(reader, json));
    return read_part(reader, json, "cues", shdf_read_cues);
}

shd_status shdf_read_script(struct script_reading *reader, json_t *json) {
    json_t **sets[] = {&reader->shakes, &reader->rigs, &reader->timelines, &reader->volumes};
    for (size_t i = 0; i < COUNT_OF(sets); i++) *sets[i] = json_object();
    reader->reading.check_name = check_name;
    shd_status status = read_parts(reader, json);
    for (size_t i = 0; i < COUNT_OF(sets); i++) json_decref(*sets[i]);
    LIST_RELEASE(reader->reading.arena->allocator, reader->volume_defs);
    return status;
}

void shdf_script_release(struct script *script, struct allocator *allocator) {
    LIST_RELEASE(allocator, script->shakes);
    LIST_RELEASE(allocator, script->library_shakes);
    LIST_RELEASE(allocator, script->library_rigs);
}
