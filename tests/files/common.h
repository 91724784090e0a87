/* Opening scenes from text, and reading them. JSON in these tests has ' for ". */
#ifndef SHUDDER_TESTS_FILES_COMMON_H
#define SHUDDER_TESTS_FILES_COMMON_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <shudder/scene.h>
#include <shudder/shudder.h>
#include <string.h>

#include "support/build.h"
#include "support/host.h"

#define EVERYTHING SOURCE_ROOT "/docs/examples/everything.json"
#define MATCH SOURCE_ROOT "/bench/workloads/match.json"

/* A shake that holds `up` at 1 from its start, one that kicks it to 2, and one that ramps it by 1 a
 * second, which makes a pose a clock. */
#define SHAKES                                                                                     \
    "'shakes': [{'name': 'hold', 'plays': 'until_stopped', 'fade_in': 0, 'layers': [{'kind': "     \
    "'curve', 'when': 'continuous', 'move': {'keys': [[], [], [[0, 1]]]}}]},"                      \
    "{'name': 'kick', 'layers': [{'kind': 'kick', 'move': {'amount': [0, 0, 2]}}]},"               \
    "{'name': 'clock', 'layers': [{'kind': 'curve', 'move': {'keys': [[], [], [[0, 0, 'linear'], " \
    "[30, 30]]]}}]}]"

enum { MOST_SHOWN = 1024 };

/* Valid until the next call. */
const char *quoted(const char *text);

shd_scene_def scene_def(void);
shd_frames_def frames_def(double fps, shd_bool hold_peaks);

/* These fail the test if they are refused. */
shd_scene *parse_scene(const char *text, const shd_scene_def *def);
shd_scene *open_scene(const char *input, const shd_scene_def *def);
void expect_ok(const shd_scene *scene, shd_status status);

/* That a scene is refused with a message that contains `part`. */
void expect_refusal(const char *text, const char *part);

uint32_t shown_count(const shd_scene *scene);

/* The poses of the shown cameras, valid until the next call. */
const shd_pose *poses_at(shd_scene *scene, double seconds);
const shd_pose *poses_of_frame(shd_scene *scene, const shd_frames_def *frames, uint64_t frame);

/* What `shudder hash` prints, and destroys the scene. */
uint64_t hash_scene(shd_scene *scene, double fps);

#endif
