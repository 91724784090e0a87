#include "build.h"

float axis_of(shd_pose pose, int axis) {
    const float axes[] = {pose.forward, pose.right, pose.up,  pose.pitch,
                          pose.yaw,     pose.roll,  pose.lens};
    return axes[axis];
}

#define DEFAULTS(type)                                                                             \
    shd_##type##_def def;                                                                          \
    shd_##type##_def_init(&def, sizeof def)

shd_world_def world_def(void) {
    DEFAULTS(world);
    return def;
}

shd_play_def play_def(void) {
    DEFAULTS(play);
    return def;
}

shd_comfort_def comfort_def(void) {
    DEFAULTS(comfort);
    return def;
}

shd_group_def group_def(const char *name) {
    DEFAULTS(group);
    def.name = name;
    return def;
}

shd_duck_def duck_def(const char *quietens, float by) {
    DEFAULTS(duck);
    def.quietens = quietens, def.by = by;
    return def;
}

shd_driver_def driver_def(const char *signal, float starts_at, float full_at) {
    DEFAULTS(driver);
    def.signal = signal, def.starts_at = starts_at, def.full_at = full_at;
    return def;
}

shd_place_def place_def(double x, float inner, float outer) {
    DEFAULTS(place);
    def.position[0] = x, def.inner = inner, def.outer = outer;
    return def;
}

shd_volume_def sphere_def(double x, float radius, float blend) {
    DEFAULTS(volume);
    def.shape = SHD_SHAPE_SPHERE, def.position[0] = x, def.radius = radius, def.blend = blend;
    return def;
}

shd_aim_def aim_def(double x, double y, double z) {
    DEFAULTS(aim);
    def.at = SHD_AIM_AT_POINT, def.point[0] = x, def.point[1] = y, def.point[2] = z;
    return def;
}

shd_shake_def shake_def(const char *name, const shd_layer_def *layers, uint32_t count) {
    DEFAULTS(shake);
    def.name = name, def.layers = layers, def.layer_count = count;
    return def;
}

shd_channel *channel_of(shd_layer_def *layer, int axis) {
    return axis < PITCH ? &layer->move : axis < LENS ? &layer->tilt : &layer->lens;
}

shd_layer_def layer_def(shd_kind kind, float up) {
    shd_layer_def def;
    shd_layer_def_init(&def, sizeof def, kind);
    def.move.amount[2] = up;
    return def;
}

shd_layer_def full_layer_def(shd_kind kind) {
    static const float amounts[AXES] = {1, -2, 3, 0.5f, 1.5f, -0.75f, 2.5f};
    shd_layer_def def = layer_def(kind, 0);
    for (int axis = 0; axis < AXES; axis++)
        channel_of(&def, axis)->amount[axis % 3] = amounts[axis];
    return def;
}

shd_layer_def steady_def(enum axis axis, float amount) {
    static const shd_key one = {0, 1, SHD_BLEND_LINEAR};
    shd_layer_def def = layer_def(SHD_KIND_CURVE, 1);
    shd_channel *channel = channel_of(&def, axis);
    channel->amount[axis % 3] = amount;
    channel->keys[axis % 3] = &one, channel->key_count[axis % 3] = 1;
    def.when = SHD_WHEN_CONTINUOUS;
    return def;
}

shd_shot shot_at(double x, double y, double z) {
    return (shd_shot){.position = {x, y, z}, .rotation = {0, 0, 0, 1}, .fov = 60};
}
