/* Looking inside one camera at the end of the last step, for debug overlays and tools. These calls
 * change no state, and each costs about as much as stepping a few hundred cameras. */
#ifndef SHUDDER_READOUT_H
#define SHUDDER_READOUT_H

#include "pose.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t shd_locomotion;
enum {
    SHD_LOCOMOTION_NONE = 0, /* no character */
    SHD_LOCOMOTION_STANDING = 1,
    SHD_LOCOMOTION_WALKING = 2,
    SHD_LOCOMOTION_SPRINTING = 3,
    SHD_LOCOMOTION_CROUCHING = 4,
    SHD_LOCOMOTION_AIRBORNE = 5,
    SHD_LOCOMOTION_SWIMMING = 6,
    SHD_LOCOMOTION_RIDING = 7
};

typedef uint32_t shd_source;
enum {
    SHD_SOURCE_PLAY = 0, /* a play, a place or an event shake */
    SHD_SOURCE_BODY = 1,
    SHD_SOURCE_RIG = 2,
    SHD_SOURCE_VOLUME = 3,
    SHD_SOURCE_INTEREST = 4,
    SHD_SOURCE_TIMELINE = 5
};

typedef struct shd_camera_readout {
    uint32_t size;
    shd_bool enabled;
    shd_camera watching; /* null if it shows its own shake */
    shd_locomotion locomotion;
    float stride;        /* 0 to 2 steps; a foot lands on each whole number */
    float stride_weight; /* 0 at rest, 1 in full stride */
    float effort;
    uint32_t play_count; /* for shd_read_play */
    const char *clock;   /* NULL: the world's. Both names are valid until the world next changes. */
    const char *profile; /* NULL: none */
    shd_time time;       /* on its clock */
    double time_scale;   /* its clock's, times the world's */
} shd_camera_readout;

typedef struct shd_group_readout {
    uint32_t size;
    shd_pose sum;   /* with volume and scales, before the squeeze */
    float meter[3]; /* after it: the length of move, the largest tilt, and the size of lens */
    float scale;    /* as shd_get_scale gives with no source */
    float comfort;  /* slider times the player's scale for the group */
    float duck;     /* 1: not ducked */
} shd_group_readout;

typedef struct shd_play_readout {
    uint32_t size;
    shd_source source;
    shd_playback playback;
    shd_shake shake;
    double age;     /* negative while it waits to start */
    float strength; /* with any stop or cross-fade */
    shd_bool stopping;
    uint32_t layer_count;
    float levels[SHD_MAX_LAYERS];    /* strength, fades, drivers and priority; 0 if not sounding */
    shd_pose layers[SHD_MAX_LAYERS]; /* what each layer adds to its group */
} shd_play_readout;

typedef uint32_t shd_reason;
enum {
    SHD_REASON_SHOWING = 0,
    SHD_REASON_NOT_RUNNING = 1,
    SHD_REASON_OUT_OF_RANGE = 2, /* of its last place, or of a volume that runs it */
    SHD_REASON_CARRIED_ON = 3,   /* the last play joined a running copy */
    SHD_REASON_WAITING_FOR_EVENT = 4,
    SHD_REASON_DRIVERS_AT_ZERO = 5,
    SHD_REASON_TURNED_DOWN = 6, /* the text says by what */
    SHD_REASON_HELD_DOWN = 7,
    SHD_REASON_DISABLED = 8,
    SHD_REASON_NOT_YET = 9,  /* its delay has not passed */
    SHD_REASON_WATCHING = 10 /* the camera shows another's shake in place of its own */
};

SHD_API void shd_camera_readout_init(shd_camera_readout *readout, size_t size);
SHD_API void shd_group_readout_init(shd_group_readout *readout, size_t size);
SHD_API void shd_play_readout_init(shd_play_readout *readout, size_t size);

SHD_API shd_status shd_read_camera(shd_world *world, shd_camera camera,
                                   shd_camera_readout *readout);

/* `group` is an index into shd_get_mixer's groups; SHD_NOT_FOUND past the last. For a watcher,
 * this is its own shake. */
SHD_API shd_status shd_read_group(shd_world *world, shd_camera camera, uint32_t group,
                                  shd_group_readout *readout);

/* SHD_NOT_FOUND past the last. */
SHD_API shd_status shd_read_play(shd_world *world, shd_camera camera, uint32_t index,
                                 shd_play_readout *readout);

/* Any signal but those of a play ("distance", "age" and "event_strength"). */
SHD_API shd_status shd_read_signal(shd_world *world, shd_camera camera, const char *signal,
                                   float *value);

/* Why a shake shows nothing on a camera. `text` (may be NULL) gets a sentence, valid until the next
 * call on the world. */
SHD_API shd_status shd_explain(shd_world *world, shd_camera camera, shd_shake shake,
                               shd_reason *reason, const char **text);

#ifdef __cplusplus
}
#endif
#endif
