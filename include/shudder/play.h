/* Starting and stopping shakes. A play may allocate until the world has grown to its load. */
#ifndef SHUDDER_PLAY_H
#define SHUDDER_PLAY_H

#include "shake.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct shd_play_def {
    uint32_t size;
    float strength; /* 1 */
    /* 0; up to a day either way, on the shake's own clock. Negative: it began that long ago. */
    double delay;
    double duration; /* SHD_AUTO: the shake's. Giving one makes SHD_PLAYS_AUTO mean once. */
    shd_plays plays; /* SHD_PLAYS_AUTO: as the shake does */
    /* 0, 0, 0: none. A world vector to which the shake's forward is turned, for move and tilt. */
    float direction[3];
    uint32_t seed;     /* used if has_seed */
    shd_bool has_seed; /* 0: the motion follows from how many plays the camera has had */
} shd_play_def;

/* Where a shake happens, in the world's units. Distance is measured to the character if it has a
 * position, else to the camera. */
typedef struct shd_place_def {
    uint32_t size;
    uint32_t tags; /* all: reaches the cameras that share a bit with it */
    double position[3];
    float inner;   /* 0: full strength inside */
    float outer;   /* 0: nothing beyond; at or under `inner` the edge is sharp, and 0 puts it at
                      `inner` */
    float falloff; /* 1: the strength between them is (1 - x) ^ falloff */
    float speed;   /* 0: at once; else units a second, so far cameras feel it later */
    shd_bool directional; /* 0; 1 turns the shake's forward away from the place */
} shd_place_def;

SHD_API void shd_play_def_init(shd_play_def *def, size_t size);
SHD_API void shd_place_def_init(shd_place_def *def, size_t size);

/* `def` and the handles out may be NULL. A handle goes stale when its play ends or is dropped. On
 * a camera with SHD_MAX_PLAYS, the one-off with least left to show is dropped, which may be this
 * one; with none, the play is refused. */
SHD_API shd_status shd_play(shd_world *world, shd_camera camera, shd_shake shake,
                            const shd_play_def *def, shd_playback *playback);
SHD_API shd_status shd_play_many(shd_world *world, const shd_camera *cameras, size_t count,
                                 shd_shake shake, const shd_play_def *def, shd_playback *playbacks);

/* A shake and a def for each camera, such as all the shots of one frame. `defs` may be NULL. */
SHD_API shd_status shd_play_each(shd_world *world, const shd_camera *cameras, size_t count,
                                 const shd_shake *shakes, size_t shake_stride,
                                 const shd_play_def *defs, size_t def_stride,
                                 shd_playback *playbacks);

/* Plays on every camera in reach that has room; `reached` (may be NULL) is how many. */
SHD_API shd_status shd_play_at(shd_world *world, shd_shake shake, const shd_place_def *place,
                               const shd_play_def *def, size_t *reached);

/* Eases to the new strength at 20 a second. */
SHD_API shd_status shd_set_strength(shd_world *world, shd_playback playback, float strength);

/* Fades every layer out over `fade` seconds; SHD_AUTO is the shake's `fade_out`. */
SHD_API shd_status shd_stop(shd_world *world, shd_playback playback, double fade);

/* The same for every copy of `shake` on these cameras, or of every shake if it is null. Shakes that
 * a body, rig, volume, point of interest or timeline holds are left to it. */
SHD_API shd_status shd_set_shake_strength(shd_world *world, const shd_camera *cameras, size_t count,
                                          shd_shake shake, float strength);
SHD_API shd_status shd_stop_shake(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_shake shake, double fade);

/* Whether that play, or any play on that camera, has yet to end. 0 for a stale handle. */
SHD_API shd_bool shd_is_playing(const shd_world *world, shd_playback playback);
SHD_API shd_bool shd_is_shaking(const shd_world *world, shd_camera camera);

#ifdef __cplusplus
}
#endif
#endif
