#include "scene/script_reader.h"

#include <stdlib.h>

#include "defs/suggest.h"
#include "takes/path.h"

enum { MOST_BYTES_BESIDE = 4 * SHD_MAX_FILE_BYTES };

static const char *no_name(uint32_t index) {
    (void)index;
    return NULL;
}

/* Finds a name among those declared or built in, and notes a built-in one in `needed`. */
static shd_status find_name(struct reading *reading, const char *what, const char *name,
                            json_t *declared, const char *(*built_in)(uint32_t index),
                            text_list *needed) {
    if (json_object_get(declared, name)) return SHD_OK;
    for (uint32_t i = 0; built_in(i); i++)
        if (!strcmp(built_in(i), name)) {
            TRY(shdf_append_text(reading, needed, built_in(i)));
            return shdf_declare(declared, name, 0, false, reading->error);
        }
    struct suggestion hint = {.word = name};
    const char *other;
    json_t *value;
    json_object_foreach(declared, other, value) shdi_consider(&hint, other);
    for (uint32_t i = 0; built_in(i); i++)
        if (!json_object_get(declared, built_in(i))) shdi_consider(&hint, built_in(i));
    shdi_error_set(reading->error, ": no %s is named \"%s\"", what, name);
    shdi_suggest(&hint, reading->error);
    return SHD_NOT_FOUND;
}

static shd_status find_group(const shd_mixer_def *mixer, const char *name, struct error *error) {
    if (shdi_group_index(mixer, name) >= 0) return SHD_OK;
    struct suggestion hint = {.word = name};
    for (uint32_t g = 0; g < mixer->group_count; g++) shdi_consider(&hint, mixer->groups[g].name);
    shdi_error_set(error, ": no group is named \"%s\"", name);
    shdi_suggest(&hint, error);
    return SHD_NOT_FOUND;
}

/* Naming a clock is enough to have it. */
static shd_status use_clock(struct script *script, const char *name, struct error *error) {
    for (uint32_t c = 0; c < script->clock_count; c++)
        if (!strcmp(script->clocks[c].name, name)) return SHD_OK;
    if (script->clock_count == SHD_MAX_CLOCKS)
        return FAIL(error, SHD_LIMIT, ": takes the scene past the limit of %d clocks",
                    SHD_MAX_CLOCKS);
    shd_clock_def *clock = &script->clocks[script->clock_count++];
    shd_clock_def_init(clock, sizeof *clock);
    clock->name = name;
    return SHD_OK;
}

/* A key means the same kind of name wherever it stands. */
static shd_status check_name(struct reading *reading, const char *key, const char *name) {
    static const char *const shake_keys[] = {"shake", "shakes", "body", "handheld", "also_running"};
    struct script_reader *reader = (struct script_reader *)reading;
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
    if (!strcmp(key, "profile"))
        return find_name(reading, key, name, reader->profiles, no_name, NULL);
    if (!strcmp(key, "clock")) return use_clock(script, name, reading->error);
    if (!strcmp(key, "group") || !strcmp(key, "suppresses"))
        return find_group(&reader->mixer, name, reading->error);
    return SHD_OK;
}

static shd_status path_beside(struct script_reader *reader, const char *beside, const char *name,
                              const char **path) {
    size_t folder = strlen(beside);
    while (folder && !strchr("/\\", beside[folder - 1])) folder--;
    if (name[0] == '/' || (name[0] && name[1] == ':')) folder = 0;
    char *joined = shdi_arena_take(reader->reading.arena, folder + strlen(name) + 1);
    if (!joined) return NO_MEMORY(reader->reading.error);
    for (size_t i = 0; i < folder; i++) joined[i] = beside[i];
    for (char *to = joined + folder; *name; name++) *to++ = *name == '\\' ? '/' : *name;
    *path = joined;
    return shdf_append_text(&reader->reading, reader->files, joined);
}

/* Puts a file's name in front of a failure's message. */
static shd_status in_other_file(struct error *error, const char *path, shd_status status) {
    if (!shdf_in_file(error, path, status)) return SHD_OK;
    shdi_error_prefix(error, ": ");
    return status == SHD_NOT_FOUND ? SHD_IO : status;
}

shd_status shdf_load_beside(struct script_reader *reader, const char *beside, const char *name,
                            const char **path, struct document *bytes) {
    struct error *error = reader->reading.error;
    TRY(path_beside(reader, beside, name, path));
    FILE *file;
    TRY(in_other_file(error, *path, shdf_open_file(*path, &file, error)));
    /* One byte past either limit is enough to refuse it. */
    size_t most = has_extension(*path, ".json") ? SHD_MAX_FILE_BYTES : MOST_BYTES_BESIDE;
    shd_status status = shdf_read_bytes(file, most + 1, bytes, error);
    fclose(file);
    if (!status && (reader->bytes += bytes->size) > MOST_BYTES_BESIDE)
        status = FAIL(error, SHD_LIMIT, ": takes includes and tracks past the limit of %d MiB",
                      MOST_BYTES_BESIDE >> 20);
    return in_other_file(error, *path, status);
}

shd_status shdf_read_beside(struct script_reader *reader, const char *beside, const char *name,
                            use_file_fn *use, void *context) {
    const char *path;
    struct document bytes = {0};
    shd_status status = shdf_load_beside(reader, beside, name, &path, &bytes);
    if (!status)
        status = in_other_file(reader->reading.error, path, use(reader, path, &bytes, context));
    free(bytes.text);
    return status;
}

/* A scene's own shakes are meant to replace included ones, but two includes only clash. */
static shd_status note_include(struct script_reader *reader, const char *shake) {
    json_t *earlier = json_object_get(reader->included, shake);
    uint32_t file = reader->files->count - 1;
    const char *const *paths = reader->files->items;
    if (earlier && strcmp(paths[json_integer_value(earlier)], paths[file]) != 0)
        TRY(shdf_warn(&reader->reading,
                      "include: both %.400s and %.400s define \"%s\"; the second is used",
                      paths[json_integer_value(earlier)], paths[file], shake));
    return shdf_declare(reader->included, shake, file, false, reader->reading.error);
}

shd_status shdf_add_shakes(struct script_reader *reader, json_t *json, bool is_included) {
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
        if (is_included) TRY(note_include(reader, shake->name));
        TRY(shdf_declare(reader->shakes, shake->name, index, false, error));
    }
    return SHD_OK;
}

static shd_status merge_group(struct script_reader *reader, json_t *json, shd_group_def *groups) {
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

shd_status shdf_read_mixer(struct script_reader *reader, json_t *json) {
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
        TRY(shdf_in_list(error, "groups", i, status));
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

static bool has_duck(const shd_group_def *group, const char *quietens) {
    for (uint32_t d = 0; d < group->duck_count; d++)
        if (!strcmp(group->ducks[d].quietens, quietens)) return true;
    return false;
}

/* A profile changes numbers, and not what there is. */
static shd_status read_profile_group(struct script_reader *reader, json_t *json,
                                     shd_group_def *group) {
    struct error *error = reader->reading.error;
    TRY(shdf_read_new(&reader->reading, &shdi_group_type, json, group));
    TRY(shdf_at_key(error, "name", find_group(&reader->mixer, group->name, error)));
    const shd_group_def *own = &reader->mixer.groups[shdi_group_index(&reader->mixer, group->name)];
    *group = *own;
    TRY(shdf_read_object(&reader->reading, &shdi_group_type, json, group));
    if (group->slider != own->slider)
        return FAIL(error, SHD_INVALID, "slider: is the world's; a profile changes only numbers");
    for (uint32_t d = 0; d < group->duck_count; d++)
        if (!has_duck(own, group->ducks[d].quietens))
            return FAIL(error, SHD_NOT_FOUND,
                        "ducks[%u].quietens: the world's \"%s\" has no duck on \"%s\"; give the "
                        "scene's mixer one, with a by of 0",
                        d, own->name, group->ducks[d].quietens);
    return SHD_OK;
}

static shd_status read_profile_mixer(struct script_reader *reader, json_t *json,
                                     shd_profile_def *profile) {
    struct reading *reading = &reader->reading;
    shd_mixer_def *mixer;
    TAKE(reading, mixer, 1);
    *mixer = reader->mixer;
    TRY(shdf_read_object(reading, &shdf_mixer_type, json, mixer));
    if (json_object_get(json, "ceiling")) profile->ceiling = &mixer->ceiling;
    json_t *list = json_object_get(json, "groups");
    shd_group_def *groups;
    if (list && !json_is_array(list))
        return shdf_at_key(reading->error, "groups",
                           shdf_wrong(reading->error, "a list in [ ]", list));
    TRY(shdf_at_key(reading->error, "groups",
                    shdf_take_list(reading, list, SHD_MAX_GROUPS, sizeof *groups, &groups)));
    profile->groups = groups;
    profile->group_count = (uint32_t)json_array_size(list);
    for (uint32_t g = 0; g < profile->group_count; g++)
        TRY(shdf_in_list(reading->error, "groups", g,
                         read_profile_group(reader, json_array_get(list, g), &groups[g])));
    return SHD_OK;
}

shd_status shdf_read_profile(struct script_reader *reader, json_t *json, shd_profile_def *profile) {
    struct reading *reading = &reader->reading;
    json_t *mixer = json_object_get(json, "mixer");
    if (mixer)
        TRY(shdf_at_key(reading->error, "mixer", read_profile_mixer(reader, mixer, profile)));
    json_t *changes = json_object_get(json, "thresholds");
    if (!changes) return SHD_OK;
    shd_thresholds_def *thresholds;
    TAKE(reading, thresholds, 1);
    *thresholds = reader->thresholds;
    profile->thresholds = thresholds;
    return shdf_at_key(reading->error, "thresholds",
                       shdf_read_object(reading, &shdi_thresholds_type, changes, thresholds));
}

shd_status shdf_keep_volume(struct script_reader *reader, const struct volume_keys *volume,
                            bool is_new, uint32_t *index) {
    struct error *error = reader->reading.error;
    json_t *known = volume->name ? json_object_get(reader->volumes, volume->name) : NULL;
    *index = known ? (uint32_t)json_integer_value(known) : reader->volume_defs.count;
    if (volume->name) TRY(shdf_declare(reader->volumes, volume->name, *index, is_new, error));
    if (!LIST_RESERVE(reader->reading.arena->allocator, reader->volume_defs, *index + 1))
        return NO_MEMORY(error);
    reader->volume_defs.items[*index] = volume;
    reader->volume_defs.count += !known;
    reader->script->volume_slots = reader->volume_defs.count;
    return SHD_OK;
}

double shdf_fit_ticks(struct script *script) {
    for (uint32_t i = 0; i < script->camera_count && script->track_rate == 0; i++)
        script->track_rate = script->cameras[i].track.rate;
    return script->track_rate > 0 ? rate_to_step_at(script->track_rate) : PATH_RATE;
}

static void set_copies(struct script *script, uint32_t copies) {
    bool any = false;
    for (uint32_t i = 0; i < script->camera_count; i++) any |= script->cameras[i].has_count;
    script->cameras[0].has_count |= !any;
    for (uint32_t i = 0; i < script->camera_count; i++)
        if (script->cameras[i].has_count) script->cameras[i].count = copies;
}

shd_status shdf_name_cameras(struct script_reader *reader) {
    struct script *script = reader->script;
    struct camera_names *names = reader->names;
    struct error *error = reader->reading.error;
    if (reader->copies) set_copies(script, reader->copies);
    TAKE(&reader->reading, names->families, script->camera_count);
    for (uint32_t i = 0; i < script->camera_count; i++) {
        const struct camera_keys *camera = &script->cameras[i];
        TRY(shdf_in_list(
            error, "cameras", i,
            shdf_names_add(names, camera->name, camera->has_count, camera->count, error)));
    }
    return shdf_at_key(error, "cameras", shdf_names_check(names, error));
}

void shdf_reader_begin(struct script_reader *reader) {
    json_t **sets[] = {&reader->shakes,  &reader->rigs,     &reader->timelines,
                       &reader->volumes, &reader->included, &reader->profiles};
    for (size_t i = 0; i < COUNT_OF(sets); i++) *sets[i] = json_object();
    reader->reading.check_name = check_name;
}

void shdf_reader_end(struct script_reader *reader) {
    json_decref(reader->shakes);
    json_decref(reader->rigs);
    json_decref(reader->timelines);
    json_decref(reader->profiles);
    json_decref(reader->volumes);
    json_decref(reader->included);
    LIST_RELEASE(reader->reading.arena->allocator, reader->volume_defs);
}
