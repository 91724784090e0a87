/* What holds for every shake in the library. Each is one test, played alone over the course. */
#include <math.h>
#include <string.h>

#include "spectrum.h"

/* What the readout showed on the way. */
struct seen {
    bool layer_moved[SHD_MAX_LAYERS];
    double knee_used; /* the largest share of any group's knee */
};

static void watch_layers(struct stage *stage, struct seen *seen) {
    shd_play_readout play;
    shd_play_readout_init(&play, sizeof play);
    if (shd_read_play(stage->world, stage->camera, 0, &play) != SHD_OK) return;
    for (uint32_t layer = 0; layer < play.layer_count; layer++)
        for (int axis = 0; axis < AXES; axis++)
            seen->layer_moved[layer] |= axis_of(play.layers[layer], axis) != 0;
}

static double share_of_knee(shd_pose pose, const float knee[3]) {
    double move = hypotf(pose.forward, hypotf(pose.right, pose.up));
    double tilt = fmaxf(fabsf(pose.pitch), fmaxf(fabsf(pose.yaw), fabsf(pose.roll)));
    return fmax(move / knee[0], fmax(tilt / knee[1], fabsf(pose.lens) / knee[2]));
}

static void watch_knees(struct stage *stage, struct seen *seen) {
    const shd_mixer_def *mixer = shd_get_mixer(stage->world);
    shd_pose pose;
    for (uint32_t g = 0; g < mixer->group_count; g++) {
        shd_group_readout group;
        shd_group_readout_init(&group, sizeof group);
        OK(shd_read_group(stage->world, stage->camera, g, &group));
        seen->knee_used = fmax(seen->knee_used, share_of_knee(group.sum, mixer->groups[g].knee));
    }
    OK(shd_camera_pose(stage->world, stage->camera, &pose));
    seen->knee_used = fmax(seen->knee_used, share_of_knee(pose, (float[]){36, 22.5f, 27}));
}

/* Runs the course, stops the shake if it goes on, and waits for its end. */
static void perform(struct stage *stage, struct seen *seen) {
    while (shd_is_shaking(stage->world, stage->camera)) {
        if (stage->frames == COURSE_SECONDS * RATE) {
            assert_false(stage->plays_once);
            OK(shd_stop(stage->world, stage->playback, SHD_AUTO));
        }
        stage_course(stage);
        stage_step(stage);
        if (!stage->plays_once && stage->frames % 8) continue; /* the readout is slow */
        watch_layers(stage, seen);
        watch_knees(stage, seen);
    }
    stage_step(stage);
}

static bool jumps_by_design(const shd_shake_def *def) {
    return def->layers[0].kind == SHD_KIND_JITTER;
}

/* 60 frames a second show up to 30 Hz; anything faster turns into a slower, false motion. */
static void check_aliasing(const struct stage *stage, int axis, int count) {
    struct spectrum spectrum = {0};
    for (int a = axis; a < axis + count; a++)
        spectrum_add(&spectrum, stage->motion[a], stage->frames, RATE, false);
    double share = spectrum_band(&spectrum, 30, RATE) / spectrum_band(&spectrum, 0, RATE);
    if (share > 0.01) fail_msg("axis %d has %.1f%% of its power above 30 Hz", axis, 100 * share);
}

/* The sharpest motion that belongs here is a gun's kick, which takes 25 ms to rise and covers over
 * a third of its height in the first 4. Slow shakes get far less room. */
static void check_pops(const struct stage *stage, int axis, int count) {
    bool slow = !stage->plays_once && strcmp(stage->def->group, "handheld") == 0;
    double most = (slow ? 0.1 : 0.5) * stage_peak(stage, axis, count);
    for (int a = axis; a < axis + count; a++)
        for (size_t frame = 0; frame < stage->frames; frame++) {
            double jump = stage->motion[a][frame] - (frame ? stage->motion[a][frame - 1] : 0);
            if (fabs(jump) > most)
                fail_msg("axis %d jumps by %g at %.3f s", a, jump, (double)frame / RATE);
        }
}

static void behaves(void **state) {
    static const int channels[][2] = {{FORWARD, 3}, {PITCH, 3}, {LENS, 1}};
    for (uint64_t seed = 1; seed <= 2; seed++) {
        struct stage *stage = stage_open(*state, seed);
        struct seen seen = {0};
        perform(stage, &seen);

        for (uint32_t layer = 0; layer < stage->def->layer_count; layer++)
            if (!seen.layer_moved[layer]) fail_msg("%s is silent", stage->def->layers[layer].name);
        if (seen.knee_used >= 1) fail_msg("reaches %.2f of a knee", seen.knee_used);
        for (int axis = 0; axis < AXES; axis++)
            assert_true(stage->motion[axis][stage->frames - 1] == 0);
        for (size_t c = 0; c < COUNT(channels) && !jumps_by_design(stage->def); c++) {
            if (stage_peak(stage, channels[c][0], channels[c][1]) == 0) continue;
            check_aliasing(stage, channels[c][0], channels[c][1]);
            check_pops(stage, channels[c][0], channels[c][1]);
        }
        stage_close(stage);
    }
}

int main(void) {
    struct CMUnitTest tests[256];
    size_t count = 0;
    for (const char *name; count < COUNT(tests) && (name = shd_library_shake_name(count)); count++)
        tests[count] =
            (struct CMUnitTest){.name = name, .test_func = behaves, .initial_state = (void *)name};
    return _cmocka_run_group_tests("manners", tests, count, NULL, NULL);
}
