#include "defs/space.h"

/* clang-format off */
#define X_FORWARD   {{0, 1, 2}, {1, 1, 1}}
#define Y_FORWARD   {{1, 0, 2}, {1, 1, 1}}
#define Z_FORWARD   {{2, 0, 1}, {1, 1, 1}}
#define Z_BACKWARD  {{2, 0, 1}, {-1, 1, 1}}
#define Y_DOWN      {{2, 0, 1}, {1, 1, -1}}

const struct space shdi_spaces[SHD_SPACE_2D + 1] = {
    [SHD_SPACE_UNREAL]  = {X_FORWARD,  X_FORWARD,   1,   1, {0, 0, 0, 1}, 0},
    [SHD_SPACE_UNITY]   = {Z_FORWARD,  Z_FORWARD,   1, 100, {0, 0, 0, 1}, 0},
    [SHD_SPACE_GLTF]    = {Z_BACKWARD, Z_BACKWARD, -1, 100, {0, 0, 0, 1}, 0},
    [SHD_SPACE_BLENDER] = {Y_FORWARD,  Z_BACKWARD, -1, 100, {0.70710678f, 0, 0, 0.70710678f}, 0},
    [SHD_SPACE_2D]      = {Y_DOWN,     Y_DOWN,     -1,   1, {0, 0, 0, 1}, 1},
};
/* clang-format on */
