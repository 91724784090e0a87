#include "cuts.h"

#include <stdlib.h>

#include "defs/space.h"
#include "takes/transform.h"

/* Smaller jumps would not show as a smear, and may be only rounding. */
#define LEAST_CM 0.1
#define LEAST_DEGREES 0.05

struct cut_finder cut_finder_for(const struct input *input) {
    size_t count = input->info.camera_count;
    return (struct cut_finder){allocate(count, sizeof(shd_shot)), allocate(count, sizeof(shd_shot)),
                               allocate(count, sizeof(bool))};
}

void cut_finder_release(struct cut_finder *finder) {
    free(finder->ends);
    free(finder->starts);
    free(finder->is_cut);
}

/* A quaternion and its negative are the same rotation, and a small turn moves it half as far. */
static bool jumps(const shd_shot *from, const shd_shot *to, double cm) {
    double travel = 0, apart = 0, opposite = 0;
    for (int i = 0; i < 3; i++) travel = hypot(travel, to->position[i] - from->position[i]);
    for (int i = 0; i < 4; i++) {
        apart = hypot(apart, to->rotation[i] - from->rotation[i]);
        opposite = hypot(opposite, to->rotation[i] + from->rotation[i]);
    }
    return travel * cm > LEAST_CM || 2 * fmin(apart, opposite) > LEAST_DEGREES * DEGREE ||
           fabsf(to->fov - from->fov) > LEAST_DEGREES;
}

static bool sample_shots(struct input *input, shd_time time, shd_shot *shots) {
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = time;
    def.shots = shots;
    return input_ok(input, shd_scene_sample(input->scene, SHD_SEEK_ACCURATE, &def));
}

bool find_cuts(struct cut_finder *finder, struct input *input, shd_time time) {
    double cm = shdi_spaces[input->info.space].cm;
    memset(finder->is_cut, 0, input->info.camera_count * sizeof *finder->is_cut);
    for (shd_time passed = -1;;) {
        shd_scene_info info = {.size = sizeof info};
        if (!input_ok(input, shd_scene_get_info(input->scene, &info))) return false;
        /* The last step also holds its own end. */
        if (info.step_end > time || info.step_end == passed) return true;
        if (!sample_shots(input, MAX(info.step_end - 1, 0), finder->ends) ||
            !sample_shots(input, info.step_end, finder->starts))
            return false;
        for (uint32_t i = 0; i < input->info.camera_count; i++)
            finder->is_cut[i] |= jumps(&finder->ends[i], &finder->starts[i], cm);
        passed = info.step_end;
    }
}
