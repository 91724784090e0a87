/* The calls that the arena makes, as a table, so that one program can play the same game on the
 * library and on the baseline that stands in for it. */
#ifndef SHUDDER_BENCH_ENGINE_H
#define SHUDDER_BENCH_ENGINE_H

#include <shudder/shudder.h>

#define ENGINE_CALLS(CALL)                                                                         \
    CALL(apply)                                                                                    \
    CALL(camera_add)                                                                               \
    CALL(camera_add_many)                                                                          \
    CALL(camera_remove)                                                                            \
    CALL(place_def_init)                                                                           \
    CALL(play)                                                                                     \
    CALL(play_at)                                                                                  \
    CALL(play_def_init)                                                                            \
    CALL(rotation_from_angles)                                                                     \
    CALL(set_body)                                                                                 \
    CALL(set_characters)                                                                           \
    CALL(set_shots)                                                                                \
    CALL(shake_from_library)                                                                       \
    CALL(step)                                                                                     \
    CALL(volume_add)                                                                               \
    CALL(watch)                                                                                    \
    CALL(world_create)                                                                             \
    CALL(world_destroy)                                                                            \
    CALL(world_error)                                                                              \
    CALL(world_get_info)

struct engine {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a member's name. */
#define MEMBER(name) __typeof__(shd_##name) *name;
    ENGINE_CALLS(MEMBER)
#undef MEMBER
};

extern const struct engine library_engine, baseline_engine;

#endif
