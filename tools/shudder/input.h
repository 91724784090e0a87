/* The INPUT of a subcommand, with the flags that say how to open it and cut it into frames. */
#ifndef SHUDDER_INPUT_H
#define SHUDDER_INPUT_H

#include "base/memory.h"
#include "command.h"

/* Points into itself, so it stays where input_init found it. */
struct input {
    shd_scene_def def;
    shd_world_def world;
    shd_comfort_def comfort;
    shd_group_scale scales[SHD_MAX_GROUPS];
    struct pool *pool;
    shd_track_def track;
    struct json_t *track_keys; /* from the flags, or NULL; `track` is read from them */
    struct allocator allocator;
    struct arena arena; /* for the text in `track` */

    shd_fov_axis fov_axis; /* these two override the input's, unless they are 0 */
    double aspect;

    shd_frames_def rate;
    bool no_hold, has_fps, has_range, has_seconds;
    double seconds[2];    /* the range, in place of the next two */
    uint64_t first, last; /* frames, both included; settled by input_frames */

    const char *name;
    uint32_t warned;  /* how many of its warnings have been reported */
    shd_scene *scene; /* these two are set by input_open */
    shd_scene_info info;
};

read_flag_fn read_backend, read_threads, read_camera, read_comfort, read_signal, read_event,
    read_strength, read_seed, read_burst, read_range, read_seconds_range, read_fov_axis, read_fps,
    read_track, read_track_option;

/* Rows for a table of flags. */
/* clang-format off */
#define MACHINE_FLAGS(input)                                                                       \
    {"backend", 0, "B", "one of `shudder backends`; all give the same bits", read_backend, input}, \
    {"threads", 0, "N", "threads to step with (1)", read_threads, input}
#define SCENE_FLAGS(input)                                                                         \
    {"camera", 0, "NAME", "only this camera, or its copies; may be repeated", read_camera, input}, \
    {"comfort", 0, "KEY=V", "shake, handheld, move, tilt, lens, level_horizon or a group",          \
     read_comfort, input},                                                                         \
    {"shakes", 0, "FILE", "shakes that stand in for those with the same names", read_text,         \
     &(input)->def.shakes}
#define STAGE_FLAGS(input)                                                                         \
    {"set", 0, "SIGNAL=V", "for a shake: hold a signal at V; may be repeated", read_signal, input},                 \
    {"event", 0, "NAME@T", "for a shake: an event at T s (NAME@T=V: at strength V); may be repeated",    \
     read_event, input},                                                                           \
    {"strength", 0, "X", "for a shake: how hard to play it (1)", read_strength, input},            \
    {"seed", 0, "N", "for a shake: the seed of its random motion (0)", read_seed, input},          \
    {"burst", 0, "N@T", "for a shake: play it N times, T s apart", read_burst, input},             \
    {"track", 0, "FILE", "for a shake: a path to put it on, in .chan, TUM, CSV or glTF",           \
     read_track, input},                                                                           \
    {"track-option", 0, "KEY=V", "fps, space, rotation_order, camera and so on; may be repeated",  \
     read_track_option, input},                                                                    \
    {"duration", 0, "SECONDS", "for a shake: how long to stage it", read_seconds,                  \
     &(input)->def.duration}
#define INPUT_FLAGS(input) SCENE_FLAGS(input), STAGE_FLAGS(input), MACHINE_FLAGS(input)
#define FRAME_FLAGS(input)                                                                         \
    {"fps", 0, "RATE", "frames a second (60, or a --track's); 29.97 is 30000/1001", read_fps,      \
     input},                                                                                       \
    {"frames", 0, "A:B", "only these frames, both included", read_range, input},                   \
    {"seconds", 0, "A:B", "or only those between these times in the scene", read_seconds_range,    \
     input},                                                                                       \
    {"no-hold", 0, NULL, "do not hold peaks that fall between frames", read_switch,                \
     &(input)->no_hold},                                                                           \
    {"speed", 0, "FACTOR", "scene seconds in a second of frames (1)", read_positive,               \
     &(input)->rate.speed}
#define FOV_FLAGS(input)                                                                           \
    {"fov-axis", 0, "AXIS", "vertical or horizontal: how the input measures its field of view",    \
     read_fov_axis, &(input)->fov_axis},                                                           \
    {"aspect", 0, "RATIO", "the picture's width over its height, such as 16/9", read_positive,     \
     &(input)->aspect}
#define SHUTTER_FLAGS(input)                                                                       \
    {"samples", 0, "N", "samples a frame, for motion blur (1)", read_count,                        \
     &(input)->rate.samples},                                                                      \
    {"shutter", 0, "DEGREES", "how much of a frame they cover (180)", read_number,                 \
     &(input)->rate.shutter}
/* clang-format on */

void input_init(struct input *input);

/* Reads `track` from its flags, if any were given, and exits if they are wrong. */
void input_settle_track(struct input *input);

/* Opens `name` in place of any scene before it, which stays if this fails. */
bool input_reopen(struct input *input, const char *name, shd_message *error);

/* Does the same, and reports the error or the warnings. */
bool input_open(struct input *input, const char *name);

/* Reports the open scene's warnings that are new. Closing it does so too. */
void input_warn(struct input *input, const char *name);

/* Settles `rate`, `first` and `last` for the open scene. */
bool input_frames(struct input *input);

/* Plays up to `time`, with a progress bar. */
bool input_play_to(struct input *input, shd_time time, const char *what);

/* Says whether a call on the scene went well, and reports why if it did not. */
bool input_ok(const struct input *input, shd_status status);

void input_close(struct input *input);

/* Returns a view's field of view as a vertical angle, whichever way the input measures it. */
double vertical_fov(const struct input *input, const shd_view *view);

/* A scene gives a null handle for a camera that is not in the world. */
static inline bool is_present(shd_camera camera) { return camera.generation != 0; }

/* Returns NULL if the world has no such shake. */
static inline const shd_shake_def *def_of(shd_world *world, shd_shake shake) {
    shd_shake_info info = {.size = sizeof info};
    return shd_shake_get_info(world, shake, &info) ? NULL : info.def;
}

#endif
