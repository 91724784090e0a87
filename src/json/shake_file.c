/* Files of shakes. */
#include <stdlib.h>

#include "json/document.h"

struct shd_shake_file {
    struct allocator allocator;
    struct arena arena;
    struct shakes shakes;
};

shd_status shdf_read_shakes(struct reading *reading, json_t *json, struct shakes *shakes) {
    shd_shake_def *items;
    if (!json_is_array(json)) {
        TAKE(reading, items, 1);
        *shakes = (struct shakes){items, 1};
        return shdf_read_new(reading, &shdi_shake_type, json, items);
    }
    TRY(shdf_take_list(reading, json, SHD_MAX_SHAKES, sizeof *items, &items));
    *shakes = (struct shakes){items, (uint32_t)json_array_size(json)};
    json_t *names = json_object();
    shd_status status = SHD_OK;
    for (uint32_t i = 0; !status && i < shakes->count; i++) {
        status = shdf_read_new(reading, &shdi_shake_type, json_array_get(json, i), &items[i]);
        if (!status) status = shdf_declare(names, items[i].name, i, true, reading->error);
        shdf_at_index(reading->error, i, status);
    }
    json_decref(names);
    return status;
}

shd_status shdf_replace_shakes(shd_world *world, struct shakes shakes) {
    for (uint32_t i = 0; i < shakes.count; i++)
        if (!shd_shake_find(world, shakes.items[i].name, &(shd_shake){0}))
            TRY(shd_shake_add(world, &shakes.items[i], NULL));
    return SHD_OK;
}

static shd_status read_tree(json_t *json, shd_shake_file **out, struct error *error) {
    if (shdf_is_scene(json))
        return FAIL(error, SHD_INVALID,
                    ": is no shake file, which holds one shake (a name and layers) or a list");
    shd_shake_file *file = calloc(1, sizeof *file);
    if (!file) return NO_MEMORY(error);
    file->allocator = shdi_default_allocator();
    file->arena.allocator = &file->allocator;
    struct reading reading = {.arena = &file->arena, .error = error};
    shd_status status = shdf_read_shakes(&reading, json, &file->shakes);
    if (status) shd_shake_file_destroy(file);
    if (!status) *out = file;
    return status;
}

/* With no `text`, this reads the file at `path`. */
static shd_status make_file(const char *text, size_t size, const char *path, shd_shake_file **file,
                            shd_message *message) {
    struct error error;
    if (file) *file = NULL;
    if (!file || !path)
        return shdf_report(&error, message, FAIL(&error, SHD_INVALID, "an argument is NULL"));
    void *locale;
    json_t *json = NULL;
    struct document document = {0};
    shd_status status = shdf_use_c_locale(&locale) ? SHD_OK : NO_MEMORY(&error);
    if (!status && !text) {
        status = shdf_read_file(path, &document, &error);
        text = document.text;
        size = document.size;
    }
    if (!status) status = shdf_parse(text, size, &json, &error);
    free(document.text);
    if (!status) status = read_tree(json, file, &error);
    json_decref(json);
    shdf_restore_locale(locale);
    return shdf_report(&error, message, shdf_in_file(&error, path, status));
}

shd_status shd_shake_file_open(const char *path, shd_shake_file **file, shd_message *error) {
    return make_file(NULL, 0, path, file, error);
}

shd_status shd_shake_file_parse(const char *text, size_t size, const char *path,
                                shd_shake_file **file, shd_message *error) {
    return make_file(text ? text : "", text ? size : 0, path ? path : "text", file, error);
}

void shd_shake_file_destroy(shd_shake_file *file) {
    if (file) shdi_arena_release(&file->arena);
    free(file);
}

const shd_shake_def *shd_shake_file_shake(const shd_shake_file *file, uint32_t index) {
    return file && index < file->shakes.count ? &file->shakes.items[index] : NULL;
}

shd_status shd_shakes_from_file(shd_world *world, const char *path, shd_message *error) {
    shd_shake_file *file;
    TRY(shd_shake_file_open(path, &file, error));
    struct error why;
    uint32_t count = 0;
    while (shd_shake_file_shake(file, count)) count++;
    shd_status status =
        shd_shake_add_many(world, shd_shake_file_shake(file, 0), count, sizeof(shd_shake_def));
    if (status) shdi_error_set(&why, "%s: %s", path, shd_world_error(world));
    const char *warnings = count ? shd_world_warning(world) : "";
    shd_shake_file_destroy(file);
    if (status) return shdf_report(&why, error, status);
    if (error) snprintf(error->text, sizeof error->text, "%s", warnings);
    return SHD_OK;
}
