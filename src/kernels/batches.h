/* Between the host's arrays of structs and our columns. */
#ifndef SHDI_KERNELS_BATCHES_H
#define SHDI_KERNELS_BATCHES_H

#include "kernels/lanes.h"

static inline size_t count_run(const shd_camera *cameras, const uint32_t *generations,
                               size_t count) {
    size_t run = 0;
    while (run < count && cameras[run].slot == cameras->slot + run &&
           cameras[run].generation == generations[run] && generations[run] % 2)
        run++;
    return run;
}

static inline void copy_poses(const float *columns, size_t column_stride, size_t count,
                              shd_pose *poses, size_t stride) {
    for (size_t i = 0; i < count; i++) {
        float *pose = strided(poses, stride, i);
        for (size_t a = 0; a < AXES; a++) pose[a] = columns[a * column_stride + i];
    }
}

#endif
