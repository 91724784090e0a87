/* Events fire event layers and event shakes. Seven come from the character and the shot:
 * "footstep", "land", "jump", "crouch", "stand", "jolt" and "whip_pan". The host sends those or any
 * other by name. */
#ifndef SHUDDER_EVENT_H
#define SHUDDER_EVENT_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* When the built-in events fire: cm, degrees and seconds in every space. */
typedef struct shd_thresholds_def {
    uint32_t size;
    float walk_speed;        /* 10: slower than this, a character stands */
    float step_length;       /* 45: a footstep is this much travel ... */
    float step_time;         /* 0.25: ... plus this long at the present speed */
    float land_speed;        /* 50: a slower landing is no event */
    float land_full_at;      /* 1,000: the falling speed that gives strength 1 */
    float jump_speed;        /* 50: the rising speed that makes leaving the ground a jump */
    float jolt_acceleration; /* 4,000: velocity that changes faster than this ... */
    float jolt_speed;        /* 500: ... by this much in all is a jolt */
    float jolt_full_at;      /* 1,500 */
    float whip_pan_rate;     /* 240; it can fire again once the turn is under half of this */
    float whip_pan_full_at;  /* 720 */
} shd_thresholds_def;

/* What fired, when, where and how hard. Fixed. */
typedef struct shd_fired_event {
    uint64_t name; /* shd_name_id of its name */
    shd_time time; /* on the camera's clock: shd_world_info.world_time, unless it has its own */
    shd_camera camera;
    float strength;
    uint32_t reserved; /* 0 */
} shd_fired_event;

SHD_API void shd_thresholds_def_init(shd_thresholds_def *def, size_t size);

/* They hold for every camera whose profile has none. */
SHD_API shd_status shd_set_thresholds(shd_world *world, const shd_thresholds_def *def);
SHD_API shd_status shd_get_thresholds(shd_world *world, shd_thresholds_def *def);

/* Fires in the step that reaches `delay` seconds of world time from now (negative: it happened
 * that long ago). A camera holds 1,024 waiting events. May allocate. */
SHD_API shd_status shd_send_event(shd_world *world, const shd_camera *cameras, size_t count,
                                  const char *event, float strength, double delay);

/* The same with a direction: a world vector of any length, or NULL or 0, 0, 0 for none.
 * `directional` layers follow it, and event shakes are played in it. "jolt" has one for such layers
 * too: the way that it throws the camera. */
SHD_API shd_status shd_send_directed_event(shd_world *world, const shd_camera *cameras,
                                           size_t count, const char *event, float strength,
                                           double delay, const float direction[3]);

/* Plays `shake` at `strength` times the event's whenever `event` fires on these cameras. A
 * strength of 0 undoes that pair. A camera holds SHD_MAX_EVENT_SHAKES pairs. May allocate. */
SHD_API shd_status shd_set_event_shake(shd_world *world, const shd_camera *cameras, size_t count,
                                       const char *event, shd_shake shake, float strength);

/* Writes up to `capacity` of the events that fired on these cameras in the last step, and how many
 * there were to `fired`. */
SHD_API shd_status shd_get_events(shd_world *world, const shd_camera *cameras, size_t count,
                                  shd_fired_event *events, size_t capacity, size_t *fired);

#ifdef __cplusplus
}
#endif
#endif
