/* What the core's tests stand on. Each test starts with `world` from open_plain and one `camera`,
 * and fails if a world leaks. Every helper fails the test when the library refuses its call. */
#ifndef SHUDDER_TESTS_STAGE_H
#define SHUDDER_TESTS_STAGE_H

#include "support/build.h"
#include "support/host.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define PI 3.14159265358979323846
#define RADIANS (PI / 180) /* in a degree */

/* The default mixer's groups. */
enum { HANDHELD, BODY, POSTURE, RUMBLE, IMPACTS, WORLD, CINEMATIC, GROUPS };

extern shd_world *world;
extern shd_camera camera;
extern struct heap heap;

/* A TEST runs on every backend, and a TEST_ONCE on the default. Neither needs listing. */
void register_test(const char *name, void (*body)(void), bool on_every_backend);
#define DEFINE_TEST(name, on_every_backend)                                                        \
    static void name(void);                                                                        \
    __attribute__((constructor)) static void register_##name(void) {                               \
        register_test(#name, name, on_every_backend);                                              \
    }                                                                                              \
    static void name(void)
#define TEST(name) DEFINE_TEST(name, true)
#define TEST_ONCE(name) DEFINE_TEST(name, false)

#define HERE __FILE__, __LINE__
void check_ok(shd_status status, const char *file, int line);
void check_near(double value, double expected, double tolerance, const char *file, int line);
void check_same(shd_pose a, shd_pose b, const char *file, int line);
void check_refused(shd_status status, shd_status expected, const char *words, uint64_t before,
                   const char *file, int line);

#define OK(call) check_ok(call, HERE)
#define NEAR(value, expected, tolerance) check_near(value, expected, tolerance, HERE)
#define EXACTLY(value, expected) check_near(value, expected, 0, HERE)
#define BETWEEN(value, low, high) NEAR(value, ((low) + (high)) / 2.0, ((high) - (low)) / 2.0)
#define SAME_BITS(a, b) check_same(a, b, HERE)
#define AT_REST(pose) check_same(pose, (shd_pose){0}, HERE)
#define CONTAINS(text, words) assert_non_null(strstr(text, words))

/* The call gives that status, its message holds `words`, and the state is as it was. */
#define REFUSED(status, words, call)                                                               \
    do {                                                                                           \
        uint64_t hash_before = state_hash();                                                       \
        check_refused(call, status, words, hash_before, HERE);                                     \
    } while (0)

/* Each of these replaces `world`. An empty one has no camera. A plain one holds no peaks, and its
 * mixer passes everything through. */
void open_empty(shd_world_def def);
void open_world(shd_world_def def);
void open_plain(shd_world_def def);
void close_world(void);

shd_camera add_camera(void);
shd_camera add_seeded_camera(uint32_t seed);
shd_shake add_shake(shd_shake_def def);
shd_shake add_one_off(const char *name, shd_layer_def layer); /* with a shake's defaults */
shd_shake add_lasting(const char *name, shd_layer_def layer); /* no fade in, until stopped */
shd_shake add_steady(const char *group, enum axis axis, float amount); /* named for the first two */

shd_playback play(shd_shake shake);
shd_playback play_with(shd_shake shake, shd_play_def def);
shd_playback play_on(shd_camera target, shd_shake shake);
shd_playback play_layer(shd_layer_def layer); /* as a lasting shake called "layer" */

/* These return the pose of `camera`. */
shd_pose step(double seconds);
shd_pose run(double seconds); /* in steps of 1/120 s */
shd_pose sample(double time, double window);
shd_pose pose_of(shd_camera target);
shd_view view_of(shd_camera target);

void set_shot(shd_shot shot);
void set_character(float forward, float right, float up, uint32_t flags); /* its velocity */
void set_value(const char *name, float value);
void set_comfort(shd_camera target, shd_comfort_def def);
void send_event(const char *name, float strength);
shd_shot turned(shd_shot shot, float pitch, float yaw, float roll);

float signal_now(const char *name);
shd_world_info world_info(void);
shd_camera_readout read_camera(void);
shd_group_readout read_group(uint32_t group);
shd_play_readout read_play(uint32_t index);
uint64_t state_hash(void);

bool same_bits(shd_pose a, shd_pose b);
double distance_between(shd_pose a, shd_pose b); /* the largest on any axis */

/* The largest change from one step to the next, over `seconds` in steps of 1 ms. */
double largest_jump(double seconds);

#endif
