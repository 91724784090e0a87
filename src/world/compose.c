/* Composing a view with no world, by the same arithmetic as shd_apply. */
#include "defs/types.h"
#include "kernels/apply.h"

static bool load_pose(const shd_pose *given, float axes[AXES]) {
    memcpy(axes, given, sizeof *given);
    for (size_t axis = 0; axis < AXES; axis++) {
        if (!(fabsf(axes[axis]) <= 2 * SHD_MAX_AMOUNT)) return false;
        axes[axis] = flush_tiny(axes[axis]);
    }
    return true;
}

shd_status shd_compose(shd_space space, const shd_shot *shot, const shd_pose *pose,
                       const shd_compose_def *def, shd_view *view) {
    struct error unheard;
    float axes[AXES];
    if (space > SHD_SPACE_2D || !shot || !pose || !view || !load_pose(pose, axes))
        return SHD_INVALID;
    TRY(shdi_def_check(&shdi_shot_type, shot, &unheard));
    if (def) TRY(shdi_def_check(&shdi_compose_type, def, &unheard));
    shd_shot whole;
    shd_compose_def how;
    shdi_def_load(&shdi_shot_type, shot, &whole);
    shdi_def_load(&shdi_compose_type, def, &how);

    const struct space *host = &shdi_spaces[space];
    make_unit(whole.rotation);
    quat q = {vec3_splat(whole.rotation), whole.rotation[3]};
    if (!host->flat) q = tilted(host, q, flush_tiny(how.aim.pitch), flush_tiny(how.aim.yaw), 0);
    struct horizon horizon = {1, up_of(tip_toward(host, how.up))};
    struct composed out =
        compose(host, q, whole.fov, pose_splat(axes), how.level_horizon ? &horizon : NULL);
    *view = (shd_view){{whole.position[0] + out.move.x, whole.position[1] + out.move.y,
                        whole.position[2] + out.move.z},
                       {out.rotation.v.x, out.rotation.v.y, out.rotation.v.z, out.rotation.w},
                       out.fov,
                       out.zoom};
    return SHD_OK;
}
