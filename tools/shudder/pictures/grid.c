/* Filling the grid of viewports from a scene. */
#include "grid.h"

#include "chart.h"
#include "defs/space.h"
#include "takes/transform.h"

#define EYE_HEIGHT 165.0 /* cm */
#define LOWEST_CAMERA 30.0

static struct vector own_axes(const struct space *space, const double host[3], double scale) {
    const struct basis *basis = &space->world;
    return (struct vector){scale * basis->sign[0] * host[basis->axis[0]],
                           scale * basis->sign[1] * host[basis->axis[1]],
                           scale * basis->sign[2] * host[basis->axis[2]]};
}

/* The camera's forward, right or up is a column of the matrix of its rotation. */
static struct vector camera_axis(const struct space *space, const float q[4], int which) {
    int i = space->camera.axis[which];
    int j = (i + 1) % 3;
    int k = (i + 2) % 3;
    double column[3];
    column[i] = 1 - 2.0 * (q[j] * q[j] + q[k] * q[k]);
    column[j] = 2.0 * (q[i] * q[j] + q[k] * q[3]);
    column[k] = 2.0 * (q[i] * q[k] - q[j] * q[3]);
    return own_axes(space, column, space->camera.sign[which]);
}

static struct eye eye_of(const struct grid *grid, const struct space *space, const shd_view *view,
                         const shd_shot *shot) {
    struct eye eye = {.at = own_axes(space, view->position, space->cm),
                      .forward = camera_axis(space, view->rotation, 0),
                      .right = camera_axis(space, view->rotation, 1),
                      .up = camera_axis(space, view->rotation, 2),
                      .fov = shdf_scale_fov(view->fov, grid->fov_scale),
                      .zoom = view->zoom,
                      .ground = grid->ground,
                      .has_subject = shot->flags & SHD_SHOT_HAS_SUBJECT,
                      .subject = own_axes(space, shot->subject, space->cm)};
    /* A stage has no subject of its own, so it gets someone to look at. */
    if (grid->staged && !eye.has_subject) {
        eye.has_subject = true;
        eye.subject = (struct vector){480, -55, 0};
    }
    return eye;
}

double meter_height(double part_of_the_knee) {
    return scale_part((struct scale){METER_LOW, METER_HIGH, true}, part_of_the_knee);
}

/* A spectator's meters are those of the camera that it shows, under its own comfort. */
static void read_meters(struct viewport *viewport, shd_world *world, shd_camera camera) {
    const shd_mixer_def *mixer = shd_get_mixer(world);
    shd_camera source = source_of(world, camera);
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        shd_group_readout own = {.size = sizeof own, .duck = 1};
        shd_group_readout shown = own;
        shd_read_group(world, camera, g, &own);
        shd_read_group(world, source, g, &shown);
        double part = 0;
        for (int c = 0; c < CHANNELS; c++)
            part = fmax(part, part_of_knee(&mixer->groups[g], c, shown.meter[c]));
        viewport->meters[g] = (struct meter){
            meter_height(part), meter_height(part * shown.duck * own.comfort), shown.duck};
    }
}

shd_status grid_sample(struct grid *grid, shd_scene *scene, shd_time time, shd_time window) {
    shd_view views[MAX_SHOWN];
    shd_shot shots[MAX_SHOWN];
    shd_pose poses[MAX_SHOWN];
    shd_sample_def sample = {.size = sizeof sample, .time = time, .window = window};
    sample.views = views;
    sample.view_stride = sizeof *views;
    sample.shots = shots;
    sample.shot_stride = sizeof *shots;
    sample.poses = poses;
    sample.pose_stride = sizeof *poses;
    TRY(shd_scene_sample(scene, SHD_SEEK_ACCURATE, &sample));

    shd_scene_info info = {.size = sizeof info};
    shd_scene_get_info(scene, &info);
    shd_world *world = shd_scene_world(scene);
    const shd_camera *cameras = shd_scene_cameras(scene);
    const shd_mixer_def *mixer = shd_get_mixer(world);
    grid->count = info.camera_count;
    grid->group_count = mixer->group_count;
    grid->flat = info.space == SHD_SPACE_2D;
    grid->staged = info.origin == SHD_ORIGIN_STAGED;
    grid->fov_scale = info.fov_axis == SHD_FOV_HORIZONTAL ? 1 / (double)info.aspect : 1;
    for (uint32_t g = 0; g < mixer->group_count; g++)
        snprintf(grid->groups[g], NAME_SIZE, "%s", mixer->groups[g].name);
    for (uint32_t i = 0; i < grid->count; i++) {
        struct viewport *viewport = &grid->viewports[i];
        const shd_shake_def *staged = def_of(world, shd_scene_staged_shake(scene, i));
        snprintf(viewport->name, NAME_SIZE, "%s",
                 staged ? staged->name : shd_scene_camera_name(scene, i));
        viewport->present = is_present(cameras[i]);
        viewport->pose = poses[i];
        viewport->eye = eye_of(grid, &shdi_spaces[info.space], &views[i], &shots[i]);
        read_meters(viewport, world, cameras[i]);
        shd_camera watched = watched_by(world, cameras[i]);
        viewport->watches = -1;
        if (!watched.generation) continue;
        for (uint32_t other = 0; other < grid->count; other++)
            if (!memcmp(&cameras[other], &watched, sizeof watched)) viewport->watches = (int)other;
    }
    return SHD_OK;
}

/* The ground is at height 0, unless that would put a camera in it or under it. */
shd_status grid_start(struct grid *grid, shd_scene *scene) {
    TRY(grid_sample(grid, scene, 0, 0));
    grid->ground = 0;
    for (uint32_t i = 0; i < grid->count; i++) {
        double height = grid->viewports[i].eye.at.u - grid->viewports[i].pose.up;
        if (grid->viewports[i].present && height < LOWEST_CAMERA)
            grid->ground = MIN(grid->ground, height - EYE_HEIGHT);
    }
    return SHD_OK;
}
