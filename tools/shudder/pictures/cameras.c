#include "cameras.h"

/* Naming the cameras spares running the rest of the crowd. */
static bool keep_first(struct input *input, const char *name, shd_message *error) {
    char names[MAX_SHOWN][NAME_SIZE];
    const char *list[MAX_SHOWN];
    for (uint32_t i = 0; i < MAX_SHOWN; i++) {
        snprintf(names[i], NAME_SIZE, "%s", shd_scene_camera_name(input->scene, i));
        list[i] = names[i];
    }
    shd_scene_def given = input->def;
    input->def.cameras = list;
    input->def.camera_count = MAX_SHOWN;
    bool ok = input_reopen(input, name, error);
    input->def = given;
    return ok;
}

static bool try_cues(struct input *input, shd_message *error) {
    if (input->info.origin != SHD_ORIGIN_SCENE || !shd_scene_verify(input->scene)) return true;
    snprintf(error->text, sizeof error->text, "%s", shd_scene_error(input->scene));
    return false;
}

bool reopen_cameras(struct input *input, const char *name, uint32_t *all, shd_message *error) {
    shd_scene *before = input->scene;
    shd_scene_info info = input->info;
    input->scene = NULL;
    bool ok = input_reopen(input, name, error);
    uint32_t count = input->info.camera_count;
    ok = ok && (count <= MAX_SHOWN || keep_first(input, name, error)) && try_cues(input, error);
    if (ok && (!count || input->info.camera_count > MAX_SHOWN)) {
        snprintf(error->text, sizeof error->text, "%s: %s", name,
                 count ? "choose fewer cameras with --camera" : "has no camera to show");
        ok = false;
    }
    shd_scene_destroy(ok ? before : input->scene);
    if (ok) {
        *all = count;
        return true;
    }
    input->scene = before;
    input->info = info;
    return false;
}

bool open_cameras(struct input *input, const char *name, uint32_t *all) {
    shd_message error;
    if (!reopen_cameras(input, name, all, &error)) return fail("%s", error.text);
    input_warn(input, name);
    if (*all > MAX_SHOWN)
        warning("%s: showing the first %d of %u cameras; --camera chooses others", name, MAX_SHOWN,
                *all);
    return true;
}
