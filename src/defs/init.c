/* The exported calls that fill a caller's struct, of any release's size. */
#include "defs/types.h"

#define DEF_INIT(name)                                                                             \
    void shd_##name##_def_init(shd_##name##_def *def, size_t size) {                               \
        shdi_def_init(&shdi_##name##_type, def, size);                                             \
    }

DEF_INIT(world)
DEF_INIT(clock)
DEF_INIT(thresholds)
DEF_INIT(camera)
DEF_INIT(shake)
DEF_INIT(driver)
DEF_INIT(mixer)
DEF_INIT(group)
DEF_INIT(duck)
DEF_INIT(profile)
DEF_INIT(comfort)
DEF_INIT(move_limit)
DEF_INIT(play)
DEF_INIT(place)
DEF_INIT(rig)
DEF_INIT(volume)
DEF_INIT(interest)
DEF_INIT(clip)
DEF_INIT(timeline)
DEF_INIT(aim)
DEF_INIT(compose)

void shd_layer_def_init(shd_layer_def *def, size_t size, shd_kind kind) {
    shd_layer_def whole;
    if (!def) return;
    shdi_def_init(&shdi_layer_type, &whole, sizeof whole);
    whole.size = (uint32_t)size;
    whole.kind = kind;
    if (kind == SHD_KIND_CURVE)
        for (int axis = 0; axis < 3; axis++)
            whole.move.amount[axis] = whole.tilt.amount[axis] = whole.lens.amount[0] = 1;
    memset(def, 0, size);
    memcpy(def, &whole, MIN(size, sizeof whole));
}

/* This fills the structs whose defaults are all zero. */
static void clear(void *out, size_t size) {
    if (!out || size < sizeof(uint32_t)) return;
    memset(out, 0, size);
    *(uint32_t *)out = (uint32_t)size;
}

shd_status shd_def_at(const void *defs, uint32_t index, void *def, size_t size) {
    uint32_t stride = defs ? *(const uint32_t *)defs : 0;
    if (!def || !is_struct_size(stride) || !is_struct_size(size)) return SHD_INVALID;
    clear(def, size);
    shdi_def_hand_out(def, strided(defs, stride, index), stride);
    return SHD_OK;
}

void shd_sample_def_init(shd_sample_def *def, size_t size) { clear(def, size); }
void shd_world_info_init(shd_world_info *info, size_t size) { clear(info, size); }
void shd_shake_info_init(shd_shake_info *info, size_t size) { clear(info, size); }
void shd_layer_info_init(shd_layer_info *info, size_t size) { clear(info, size); }
void shd_camera_readout_init(shd_camera_readout *readout, size_t size) { clear(readout, size); }
void shd_group_readout_init(shd_group_readout *readout, size_t size) { clear(readout, size); }
void shd_play_readout_init(shd_play_readout *readout, size_t size) { clear(readout, size); }
void shd_recorder_info_init(shd_recorder_info *info, size_t size) { clear(info, size); }
void shd_player_info_init(shd_player_info *info, size_t size) { clear(info, size); }
