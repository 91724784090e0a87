/* Making a track from a path that another program wrote: a take, or a camera in glTF. */
#include <stdlib.h>

#include "scene/script_reader.h"
#include "takes/gltf_camera.h"
#include "takes/take.h"

#define DEFAULT_FPS 24

/* A file that is being read as a track. */
struct source {
    struct script_reader *reader;
    const shd_track_def *def;
    const char *name;
    struct camera_keys *camera;
    struct path path;
    bool has_own_axis; /* Its field of view is measured as the scene's is, and not vertically. */
};

static const struct space *space_of(shd_track_space space) {
    if (space == SHD_TRACK_SPACE_OPTICAL) return &shdf_optical_space;
    if (space == SHD_TRACK_SPACE_EUROC) return &shdf_euroc_space;
    return space ? &shdi_spaces[space - SHD_TRACK_SPACE_UNREAL] : NULL;
}

/* An option that the format has no use for is a sign that the file is not what was meant. */
static shd_status warn_if_unused(struct source *source, bool is_unused, const char *key) {
    if (!is_unused) return SHD_OK;
    return shdf_warn(&source->reader->reading, "%.400s: has no use for the track's %s",
                     source->name, key);
}

static shd_status load_buffer(void *user, const char *name, struct document *bytes) {
    struct source *source = user;
    const char *path;
    return shdf_load_beside(source->reader, source->name, name, &path, bytes);
}

static shd_status read_gltf(struct source *source, const struct document *bytes) {
    const shd_track_def *def = source->def;
    struct gltf gltf = {load_buffer, source, .error = source->reader->reading.error};
    shd_status status = shdf_gltf_open(&gltf, bytes->text, bytes->size);
    if (!status) status = shdf_read_gltf_camera(&gltf, def, &source->path);
    shdf_gltf_close(&gltf);
    TRY(status);
    TRY(warn_if_unused(source, def->space && def->space != SHD_TRACK_SPACE_GLTF, "space"));
    TRY(warn_if_unused(source, def->up != SHD_UP_Z, "up"));
    return warn_if_unused(source, def->columns, "columns");
}

/* A tracker's world may have any axis up. Returns the turn that makes that axis glTF's Y. */
static struct transform upright(const struct space *space, shd_up_axis up) {
    double axis[3] = {0};
    axis[2 - up % 3] = up < SHD_UP_MINUS_Z ? 1 : -1;
    struct transform tip = shdf_transform_from(space, axis, (double[]){0, 0, 0, 1}, 0);
    const double *v = tip.position;
    struct transform turn = {.rotation = {v[1] < 0 ? 1 : -v[2], 0, v[0], 1 + v[1]}};
    shdf_normalise_rotation(turn.rotation);
    return turn;
}

/* A pose is an offset from the camera's own shot. */
static struct transform transform_of_pose(const double pose[POSE_AXES], double fov) {
    struct transform offset = {{pose[1] / 100, pose[2] / 100, -pose[0] / 100},
                               .fov = fov + pose[6]};
    shdf_rotation_of_angles((struct rotation_order){{2, 0, 1}},
                            (double[]){pose[3], -pose[4], -pose[5]}, offset.rotation);
    return offset;
}

static struct transform transform_of_shot(shd_space space, const struct shot_keys *shot) {
    float q[4];
    shd_rotation_from_angles(space, shot->rotation[0], shot->rotation[1], shot->rotation[2], q);
    return shdf_transform_from(&shdi_spaces[space], shot->position,
                               (double[]){q[0], q[1], q[2], q[3]}, 0);
}

static shd_status path_of_take(struct source *source, const struct take *take) {
    struct error *error = source->reader->reading.error;
    const struct shot_keys *shot = &source->camera->shot;
    bool is_poses = take->format == TAKE_POSES;
    bool is_tracked = take->space == &shdf_optical_space || take->space == &shdf_euroc_space;
    struct transform parent = {.rotation[3] = 1};
    if (is_tracked) parent = upright(take->space, source->def->up);
    if (is_poses) parent = transform_of_shot(source->reader->script->space, shot);
    TRY(warn_if_unused(source, !is_tracked && source->def->up != SHD_UP_Z, "up"));
    source->has_own_axis = is_poses || take->format == TAKE_APPLIED;

    /* Times that are dates count from the first of them. */
    double start = take->start + take_length(take) > DAY ? 0 : take->start;
    for (const struct sample *s = take->samples; s < take->samples + take->count; s++) {
        struct transform own = is_poses ? transform_of_pose(s->pose, shot->fov) : s->transform;
        if (!is_poses && take->space->flat) own.fov = 0; /* That column holds a zoom. */
        struct path_key key = {start + s->time, shdf_transform_within(&parent, &own), false};
        TRY(shdf_path_add(&source->path, key, error));
    }
    return shdf_path_finish(&source->path, source->def->fps, is_poses ? 0 : source->def->cut_ratio,
                            NULL, error);
}

static shd_status warn_of_take(struct source *source, const struct take *take) {
    struct reading *reading = &source->reader->reading;
    if (take->repeats)
        TRY(shdf_warn(reading,
                      "%.400s: %zu rows repeat the time of the row before, and were left out",
                      source->name, take->repeats));
    if (*take->unknown_columns)
        TRY(shdf_warn(reading, "%.400s: these columns are not understood, and were left out: %s",
                      source->name, take->unknown_columns));
    if (take->counts_frames && source->def->fps == 0)
        TRY(shdf_warn(reading,
                      "%.400s: does not say its frame rate; it was read at %d fps, and the track's "
                      "fps gives another",
                      source->name, DEFAULT_FPS));
    return warn_if_unused(source, source->def->animation, "animation");
}

static shd_status read_take(struct source *source, const struct document *bytes) {
    const shd_track_def *def = source->def;
    struct error *error = source->reader->reading.error;
    struct take_options options = {.is_chan = has_extension(source->name, ".chan"),
                                   .fps = def->fps > 0 ? def->fps : DEFAULT_FPS,
                                   .space = space_of(def->space),
                                   .camera = def->camera,
                                   .columns = def->columns};
    shdf_parse_rotation_order(shdf_rotation_order_names[def->rotation_order], &options.order);
    struct take take;
    shd_status status = shdf_read_take(bytes->text, bytes->size, &options, &take, error);
    if (status && strstr(error->text, " --"))
        shdi_error_append(error,
                          " (for a track, --KEY V is its key \"KEY\": V, or --track-option KEY=V)");
    if (!status) status = path_of_take(source, &take);
    if (!status) status = warn_of_take(source, &take);
    free(take.samples);
    return status;
}

static shd_status make_key(const struct source *source, const struct path_key *from,
                           struct track_key *key) {
    const struct script *script = source->reader->script;
    struct error *error = source->reader->reading.error;
    double rotation[4], fov = from->transform.fov;
    key->blend = from->cuts ? TRACK_STEP : TRACK_LINEAR;
    key->shot = source->camera->shot;
    shdf_transform_to(&shdi_spaces[script->space], &from->transform, key->shot.position, rotation);
    for (int i = 0; i < 4; i++) key->shot.quaternion[i] = (float)rotation[i];
    for (int i = 0; i < 3; i++)
        if (!(fabs(key->shot.position[i]) <= FARTHEST))
            return FAIL(error, SHD_LIMIT,
                        ": at %g s, the camera is farther out than the limit of %g", from->time,
                        FARTHEST);
    if (!(fov >= 0 && fov <= 360))
        return FAIL(error, SHD_INVALID, ": at %g s, the fov must be from 0 to 360 degrees, not %g",
                    from->time, fov);
    if (script->fov_axis == SHD_FOV_HORIZONTAL && !source->has_own_axis)
        fov = shdf_scale_fov(fov, script->aspect);
    if (fov > 0) key->shot.fov = (float)fov;
    return SHD_OK;
}

static shd_status make_track(struct source *source) {
    const struct path *path = &source->path;
    double first = path->keys->time;
    double start = source->def->start == SHD_AUTO ? MAX(first, 0) : source->def->start;
    if (source->def->start == SHD_AUTO && first < 0)
        TRY(shdf_warn(&source->reader->reading,
                      "%.400s: begins at %g s, before a scene does, so it was moved to begin at 0",
                      source->name, first));
    struct track_key *keys;
    TAKE(&source->reader->reading, keys, path->count);
    for (size_t k = 0; k < path->count; k++) {
        keys[k].time = path->keys[k].time + (start - first);
        TRY(make_key(source, &path->keys[k], &keys[k]));
    }
    source->camera->track = (struct track){keys, (uint32_t)path->count, path->rate};
    return SHD_OK;
}

shd_status shdf_read_path(struct script_reader *reader, const shd_track_def *def, const char *name,
                          const struct document *bytes, struct camera_keys *camera) {
    struct source source = {reader, def, name, .camera = camera};
    shd_status status = shdf_is_gltf(bytes->text, bytes->size) ? read_gltf(&source, bytes)
                                                               : read_take(&source, bytes);
    if (!status) status = make_track(&source);
    free(source.path.keys);
    return status;
}
