/* Opening a scene: telling what the input is, and choosing its cameras. */
#include <stdlib.h>

#include "defs/suggest.h"
#include "scene/scene.h"
#include "scene/script_reader.h"
#include "scene/warnings.h"

#define MAGIC_SIZE (sizeof SHD_RECORDING_MAGIC - 1)

#define OWNER shd_staged_signal
static const struct field signal_fields[] = {
    {NAME(signal), .flags = REQUIRED | IS_SIGNAL},
    {DOUBLES(value, -LARGEST, LARGEST, 0)},
};
static const struct def_type signal_type = DEF_TYPE("signal", false, signal_fields, NULL);
#undef OWNER

#define OWNER shd_staged_event
static const struct field event_fields[] = {
    {NAME(event), .flags = REQUIRED},
    {SECONDS(at, 0, LONGEST_STAGE, 0)},
    {STRENGTH(strength, 1)},
};
static const struct def_type event_type = DEF_TYPE("event", false, event_fields, NULL);
#undef OWNER

#define OWNER const char *
static const struct field camera_name[] = {
    {"", FIELD_TEXT, .width = 1, .flags = REQUIRED, .max = LONGEST_CAMERA_NAME}};
static const struct def_type camera_name_type = DEF_TYPE("name", false, camera_name, NULL);
#undef OWNER

#define OWNER shd_scene_def
static const struct field def_fields[] = {
    {BOOLEAN(hold_peaks, 0)},
    {OPTION(world, shdi_world_type)},
    {OPTION(comfort, shdi_comfort_type)},
    {LIST_OF(cameras, camera_count, camera_name_type, SHD_MAX_CAMERAS)},
    {UNSIGNED(copies, 0, SHD_MAX_CAMERAS, 0)},
    {SECONDS(duration, 0, LONGEST_STAGE, SHD_AUTO), .flags = MAY_BE_AUTO},
    {LIST_OF(signals, signal_count, signal_type, 256)},
    {LIST_OF(events, event_count, event_type, 1024)},
    {STRENGTH(strength, 1)},
    {UNSIGNED(seed, 0, UINT32_MAX, 0)},
    {SECONDS(burst_interval, 0, LONGEST_STAGE, 0.1)},
    {UNSIGNED(burst_count, 1, 1000, 1)},
    {OPTION(track, shdf_track_file_type)},
    {TEXT(shakes, 4095)},
    {BOOLEAN(rumble, 0)},
};
static const struct def_type def_type = DEF_TYPE("scene", true, def_fields, NULL);
#undef OWNER

void shd_scene_def_init(shd_scene_def *def, size_t size) { shdi_def_init(&def_type, def, size); }

/* Notes the cameras that the scene shows, and marks them in `wanted`, which has a byte for each. */
static shd_status choose_cameras(shd_scene *scene, const shd_scene_def *def,
                                 unsigned char **wanted) {
    uint32_t all = scene->names.camera_count, count = 0;
    TAKE(&scene->reading, *wanted, all);
    memset(*wanted, !def->camera_count, all);
    for (uint32_t i = 0; i < def->camera_count; i++) {
        struct range cameras;
        TRY(shdf_names_find(&scene->names, def->cameras[i], &cameras, &scene->error));
        memset(*wanted + cameras.first, 1, cameras.count);
    }
    for (uint32_t camera = 0; camera < all; camera++) count += (*wanted)[camera];
    scene->shown_count = count;
    if (count == all) return SHD_OK;

    TAKE(&scene->reading, scene->shown_cameras, count);
    TAKE(&scene->reading, scene->shown_handles, count);
    for (uint32_t camera = 0, i = 0; camera < all; camera++)
        if ((*wanted)[camera]) scene->shown_cameras[i++] = camera;
    return SHD_OK;
}

static shd_status refuse_staging(shd_scene *scene, const shd_scene_def *def, const char *what) {
    if (def->duration == SHD_AUTO && !def->signal_count && !def->event_count &&
        def->strength == 1 && !def->seed && def->burst_count == 1 && !def->track)
        return SHD_OK;
    return FAIL(
        &scene->error, SHD_INVALID,
        ": is a %s, with its own duration, signals, events, plays, seed and tracks; only a shake "
        "takes those",
        what);
}

static shd_status open_recording(shd_scene *scene, FILE *file, const shd_scene_def *def) {
    struct playback *playback = &scene->playback;
    scene->origin = SHD_ORIGIN_RECORDING;
    TRY(shdf_playback_open(playback, file, def, &scene->names, &scene->reading));
    TRY(refuse_staging(scene, def, "recording"));
    if (def->copies)
        return FAIL(&scene->error, SHD_INVALID, ": is a recording, whose cameras are as they are");
    scene->duration = playback->duration;
    const char *left_out = shd_player_warning(playback->player);
    if (*left_out) TRY(shdf_warn(&scene->reading, "%s", left_out));
    if (playback->cut_short)
        TRY(shdf_warn(&scene->reading, "the recording was cut short; it plays up to %.3f s",
                      shd_time_to_seconds(scene->duration)));
    unsigned char *wanted;
    TRY(choose_cameras(scene, def, &wanted));
    TRY(shdf_check_duration(shd_time_to_seconds(scene->duration), 0, scene->shown_count,
                            &(double){0}, &scene->error));
    if (scene->shown_cameras) TRY(shdf_playback_focus(playback, wanted));
    if (scene->replacements.count)
        TRY(shdf_playback_replace(playback, scene->replacements, &scene->reading));
    TRY(shdf_playback_seek(playback, 0, NULL));
    shd_world_info info = {.size = sizeof info};
    shd_world_get_info(shd_player_world(playback->player), &info);
    scene->space = info.space;
    scene->fov_axis = !info.fov_axis && playback->is_of_scene ? SHD_FOV_VERTICAL : info.fov_axis;
    scene->aspect = info.aspect;
    return SHD_OK;
}

static shd_status warn_of_replacements(shd_scene *scene, json_t *declared) {
    for (uint32_t i = 0; i < scene->replacements.count; i++) {
        const char *name = scene->replacements.items[i].name;
        if (!json_object_get(declared, name) &&
            shd_shake_find(scene->run.world, name, &(shd_shake){0}))
            TRY(shdf_warn_of_replacement(name, scene->run.world, &scene->reading));
    }
    return SHD_OK;
}

static shd_status start_run(shd_scene *scene, const shd_scene_def *def) {
    struct run *run = &scene->run;
    run->script = &scene->script;
    run->names = &scene->names;
    run->error = &scene->error;
    run->arena = &scene->arena;
    run->reading = &scene->reading;
    run->replacements = scene->replacements;
    run->rumble = def->rumble;
    run->checkpoints.budget = def->snapshot_bytes;
    shdi_def_load(&shdi_world_type, def->world, &run->world_def);
    run->world_def.hold_peaks = def->hold_peaks;
    if (run->world_def.backend)
        TRY(shdf_copy_text(&scene->reading, run->world_def.backend, &run->world_def.backend));
    if (def->comfort) {
        struct def_copy copy;
        if (shdi_def_copy(&shdi_comfort_type, def->comfort, &scene->arena, &copy))
            return NO_MEMORY(&scene->error);
        run->comfort = copy.def;
    }
    unsigned char *wanted;
    TRY(choose_cameras(scene, def, &wanted));
    if (!shdf_active_set_make(&run->active, run->script, run->names, wanted, run->arena))
        return NO_MEMORY(&scene->error);
    TRY(shdf_run_make(run));
    return shdf_warn_of_script(&scene->script, run->world, &scene->reading);
}

/* `json` is a scene or shakes. With none, the path names a built-in shake or rig. */
static shd_status open_script(shd_scene *scene, json_t *json, const shd_scene_def *def) {
    struct script_reader reader = {scene->reading,       &scene->script, &scene->names,
                                   scene->path,          &scene->files,  scene->replacements,
                                   .copies = def->copies};
    bool is_scene = shdf_is_scene(json);
    scene->origin = is_scene ? SHD_ORIGIN_SCENE : SHD_ORIGIN_STAGED;
    if (is_scene) TRY(refuse_staging(scene, def, "scene"));
    shdf_reader_begin(&reader);
    shd_status status = is_scene ? shdf_read_script(&reader, json) : shdf_stage(&reader, json, def);
    scene->space = scene->script.space;
    if (!scene->script.fov_axis) scene->script.fov_axis = SHD_FOV_VERTICAL;
    scene->fov_axis = scene->script.fov_axis;
    scene->aspect = scene->script.aspect;
    scene->duration = shd_time_from_seconds(scene->script.duration);
    if (!status) status = start_run(scene, def);
    if (!status) status = warn_of_replacements(scene, reader.shakes);
    shdf_reader_end(&reader);
    return status;
}

static shd_status open_text(shd_scene *scene, const char *text, size_t size,
                            const shd_scene_def *def) {
    json_t *json;
    TRY(shdf_parse(text, size, &json, &scene->error));
    shd_status status = open_script(scene, json, def);
    json_decref(json);
    return status;
}

static shd_status open_name(shd_scene *scene, const shd_scene_def *def) {
    struct suggestion hint = {.word = scene->path};
    shdi_consider_all(&hint, shd_library_shake_name);
    shdi_consider_all(&hint, shd_library_rig_name);
    if (!strcmp(hint.nearest, scene->path)) return open_script(scene, NULL, def);
    if (strpbrk(scene->path, "./\\")) return SHD_NOT_FOUND; /* The file's message stands. */
    shdi_error_set(&scene->error, ": is neither a file nor a built-in shake or rig");
    shdi_suggest(&hint, &scene->error);
    return SHD_NOT_FOUND;
}

static shd_status open_input(shd_scene *scene, const shd_scene_def *def) {
    FILE *file;
    shd_status status = shdf_open_file(scene->path, &file, &scene->error);
    if (status) return status == SHD_NOT_FOUND ? open_name(scene, def) : status;
    struct document document = {0};
    status = shdf_append_text(&scene->reading, &scene->files, scene->path);
    if (!status) status = shdf_read_bytes(file, MAGIC_SIZE, &document, &scene->error);
    if (!status && document.size && !memcmp(document.text, SHD_RECORDING_MAGIC, document.size)) {
        status = open_recording(scene, file, def);
    } else {
        if (!status)
            status = shdf_read_bytes(file, SHD_MAX_FILE_BYTES + 1, &document, &scene->error);
        fclose(file);
        if (!status) status = open_text(scene, document.text, document.size, def);
    }
    free(document.text);
    return status;
}

static shd_status read_replacements(shd_scene *scene, const char *path) {
    struct error *error = &scene->error;
    struct document bytes = {0};
    json_t *json = NULL;
    shd_status status = shdf_read_file(path, &bytes, error);
    if (!status) status = shdf_parse(bytes.text, bytes.size, &json, error);
    if (!status && shdf_is_scene(json))
        status = FAIL(error, SHD_INVALID, ": is a scene, and not a file of shakes");
    if (!status) status = shdf_read_shakes(&scene->reading, json, &scene->replacements);
    json_decref(json);
    free(bytes.text);
    return status;
}

/* With no `text`, this opens what `path` names. */
static shd_status make_scene(const char *text, size_t size, const char *path,
                             const shd_scene_def *given, shd_scene **out, shd_message *message) {
    struct error error;
    if (out) *out = NULL;
    shd_status status = out && path ? shdi_def_check(&def_type, given, &error)
                                    : FAIL(&error, SHD_INVALID, "an argument is NULL");
    if (status) return shdf_report(&error, message, status);
    shd_scene_def def;
    shdi_def_load(&def_type, given, &def);

    shd_scene *scene = calloc(1, sizeof *scene);
    if (!scene) return shdf_report(&error, message, shdf_in_file(&error, path, NO_MEMORY(&error)));
    scene->allocator = shdi_default_allocator();
    scene->arena.allocator = &scene->allocator;
    scene->reading = (struct reading){
        .arena = &scene->arena, .error = &scene->error, .warnings = &scene->warnings};
    scene->names.by_name = json_object();
    void *locale;
    status = shdf_use_c_locale(&locale) ? SHD_OK : NO_MEMORY(&scene->error);
    if (!status) status = shdf_copy_text(&scene->reading, path, &scene->path);
    bool replaces = def.shakes && *def.shakes;
    if (!status && replaces) status = read_replacements(scene, def.shakes);
    const char *culprit = status && replaces ? def.shakes : path;
    if (!status) status = text ? open_text(scene, text, size, &def) : open_input(scene, &def);
    if (!status && replaces) status = shdf_append_text(&scene->reading, &scene->files, def.shakes);
    shdf_restore_locale(locale);
    shdf_report(&scene->error, message, shdf_in_file(&scene->error, culprit, status));
    if (status) shd_scene_destroy(scene);
    if (!status) *out = scene;
    return status;
}

shd_status shd_scene_open(const char *input, const shd_scene_def *def, shd_scene **scene,
                          shd_message *error) {
    return make_scene(NULL, 0, input, def, scene, error);
}

shd_status shd_scene_parse(const char *text, size_t size, const char *path,
                           const shd_scene_def *def, shd_scene **scene, shd_message *error) {
    return make_scene(text ? text : "", text ? size : 0, path ? path : "text", def, scene, error);
}

void shd_scene_destroy(shd_scene *scene) {
    if (!scene) return;
    shd_world_destroy(scene->run.world);
    shdf_checkpoints_release(&scene->run.checkpoints);
    shdf_playback_release(&scene->playback);
    LIST_RELEASE(&scene->allocator, scene->script.shakes);
    LIST_RELEASE(&scene->allocator, scene->script.library_shakes);
    LIST_RELEASE(&scene->allocator, scene->script.library_rigs);
    json_decref(scene->names.by_name);
    LIST_RELEASE(&scene->allocator, scene->files);
    LIST_RELEASE(&scene->allocator, scene->warnings);
    shdi_arena_release(&scene->arena);
    free(scene);
}
