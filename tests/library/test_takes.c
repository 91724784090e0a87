/* Handheld and walking shakes against recorded camera motion: the takes of the Camera Shakify
 * add-on, as .chan files at 24 fps in the folder that SHUDDER_TAKES names. Skipped without it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "spectrum.h"

enum { TAKE_RATE = 24, SEEDS = 8, SKIPPED = 77 /* the exit status that Meson knows */ };

struct pairing {
    const char *shake, *take;
    float walking_speed; /* cm/s: gives the take's steps a second */
    double from_hz;      /* slower bands are printed, but not held to the take */
    double within;       /* the factor by which a band may differ */
    double gain;         /* what the shake is multiplied by */
};

struct take {
    size_t frames;
    double motion[6][MOST_FRAMES]; /* cm, then degrees; only a channel's total is compared */
};

static void read_take(const char *name, struct take *take) {
    char path[4096], line[512];
    (void)snprintf(path, sizeof path, "%s/%s.chan", getenv("SHUDDER_TAKES"), name);
    FILE *file = fopen(path, "r");
    if (!file) fail_msg("cannot open %s", path);
    for (take->frames = 0; take->frames < MOST_FRAMES && fgets(line, sizeof line, file);) {
        char *rest;
        (void)strtod(line, &rest);
        if (rest == line) continue;
        for (int axis = 0; axis < 6; axis++)
            take->motion[axis][take->frames] = strtod(rest, &rest) * (axis < 3 ? 100 : 1);
        take->frames++;
    }
    (void)fclose(file);
    assert_true(take->frames > 2 * TAKE_RATE);
}

/* Films the shake as the take was filmed: as long, and at the same rate. */
static void film(const struct pairing *pairing, uint64_t seed, struct take *take) {
    struct stage *stage = stage_open(pairing->shake, seed);
    stage_walk(stage, pairing->walking_speed);
    stage_run(stage, 3);
    for (size_t frame = 0; frame < take->frames; frame++) {
        stage_run(stage, 1.0 / TAKE_RATE);
        for (int axis = 0; axis < 6; axis++)
            take->motion[axis][frame] = pairing->gain * stage->motion[axis][stage->frames - 1];
    }
    stage_close(stage);
}

static void add_take(struct spectrum channels[2], const struct take *take) {
    for (int axis = 0; axis < 6; axis++)
        spectrum_add(&channels[axis / 3], take->motion[axis], take->frames, TAKE_RATE, true);
}

static void resembles_its_take(void **state) {
    /* The whole, then by octave. */
    static const double bands[][2] = {{0, 12}, {0, 0.5}, {0.5, 1}, {1, 2}, {2, 4}, {4, 12}};
    static struct take take;
    const struct pairing *pairing = *state;
    struct spectrum real[2] = {{0}}, ours[2] = {{0}};
    read_take(pairing->take, &take);
    add_take(real, &take);
    for (uint64_t seed = 0; seed < SEEDS; seed++) film(pairing, seed, &take), add_take(ours, &take);

    double worst = 1;
    for (int c = 0; c < 2; c++) {
        print_message("%s, ours / real:", c ? "tilt" : "move");
        for (size_t b = 0; b < COUNT(bands); b++) {
            double ratio = sqrt(spectrum_band(&ours[c], bands[b][0], bands[b][1]) / SEEDS /
                                spectrum_band(&real[c], bands[b][0], bands[b][1]));
            print_message("  %g-%g Hz %.2f", bands[b][0], bands[b][1], ratio);
            if (bands[b][0] >= pairing->from_hz) worst = fmax(worst, fmax(ratio, 1 / ratio));
        }
        print_message("\n");
    }
    assert_true(worst <= pairing->within);
}

int main(void) {
    static struct pairing pairings[] = {
        {"handheld_breathing", "the_closeup", 0, 0, 1.5, 1},
        {"handheld_walk", "walk_to_the_store", 0, 0, 2, 1},
        {"handheld_run", "handycam_run", 0, 0, 2, 1},
        /* These two are smaller than their takes, to stay under their group's knee. */
        {"handheld_roam", "investigation", 0, 0, 2, 4},
        {"handheld_car", "out_car_window", 0, 0, 2, 1.4},
        /* An operator strays from the path; a player's head should not. */
        {"body_walk", "walk_to_the_store", 95, 0.5, 2, 1},
    };
    if (!getenv("SHUDDER_TAKES")) return SKIPPED;
    struct CMUnitTest tests[COUNT(pairings)];
    for (size_t i = 0; i < COUNT(pairings); i++)
        tests[i] = (struct CMUnitTest){.name = pairings[i].shake,
                                       .test_func = resembles_its_take,
                                       .initial_state = &pairings[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
