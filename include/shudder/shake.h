/* Shakes: a sum of layers, each moving, tilting and zooming the camera in its own way.
 * Units are cm, degrees and seconds; a comment starts with the default. Times go up to an hour
 * unless they say otherwise. docs/shakes.md gives the formulas. */
#ifndef SHUDDER_SHAKE_H
#define SHUDDER_SHAKE_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t shd_kind;
enum {
    SHD_KIND_NOISE = 0,    /* smooth wander */
    SHD_KIND_KICK = 1,     /* one push and a spring back */
    SHD_KIND_SETTLE = 2,   /* a knock that rings down */
    SHD_KIND_WAVE = 3,     /* a steady rhythm */
    SHD_KIND_CURVE = 4,    /* keyframes */
    SHD_KIND_STRIDE = 5,   /* locked to the footfalls */
    SHD_KIND_RESPONSE = 6, /* a signal followed through a spring */
    SHD_KIND_JITTER = 7    /* a new random offset at each pick */
};

typedef uint32_t shd_when;
enum {
    SHD_WHEN_AUTO = 0, /* once for kick, settle, jitter and a curve that does not loop */
    SHD_WHEN_CONTINUOUS = 1,
    SHD_WHEN_ONCE = 2,  /* as the shake starts */
    SHD_WHEN_EVENT = 3, /* each time `event` fires, times the event's strength */
    SHD_WHEN_REPEAT = 4 /* from the start and then `every` seconds, or after each `every_cm` */
};

typedef uint32_t shd_plays;
enum { SHD_PLAYS_AUTO = 0, SHD_PLAYS_ONCE = 1, SHD_PLAYS_UNTIL_STOPPED = 2 };

/* What a play does when a copy of the shake is running on the camera. */
typedef uint32_t shd_only_one;
enum {
    SHD_ONLY_ONE_NO = 0,        /* adds another */
    SHD_ONLY_ONE_CARRY_ON = 1,  /* joins that copy, at the larger strength */
    SHD_ONLY_ONE_START_OVER = 2 /* restarts it */
};

typedef uint32_t shd_wave;
enum { SHD_WAVE_SINE = 0, SHD_WAVE_TRIANGLE = 1, SHD_WAVE_SQUARE = 2, SHD_WAVE_SAW = 3 };

typedef uint32_t shd_pick;
enum { SHD_PICK_UNIFORM = 0, SHD_PICK_EITHER = 1 /* plus or minus the amount */ };

typedef uint32_t shd_blend;
enum { SHD_BLEND_SMOOTH = 0 /* never overshoots */, SHD_BLEND_LINEAR = 1, SHD_BLEND_STEP = 2 };

typedef uint32_t shd_fade_shape;
enum { SHD_FADE_SMOOTH = 0 /* smoothstep */, SHD_FADE_LINEAR = 1 };

/* A point on a curve. Fixed. */
typedef struct shd_key {
    float time; /* up to a day, and later than the key before */
    float value;
    shd_blend blend; /* the way to the next key */
} shd_key;

/* The axes are forward, right and up in `move`, and pitch, yaw and roll in `tilt`. `lens` uses only
 * the first. */
typedef struct shd_channel {
    float amount[3]; /* 0; 1 in a curve */
    /* SHD_AUTO; up to 1,000, and 0 is off. Hz for noise (1), wave (1) and settle (14); picks a
     * second for jitter (60); else a factor (1). */
    float speed;
    shd_bool on;    /* 1 */
    float phase[3]; /* wave: 0 turns */
    const shd_key *keys[3];
    uint32_t key_count[3];
    uint32_t reserved[4]; /* 0 */
} shd_channel;

/* Plus-or-minus ranges, all 0. Fired layers roll at each firing; continuous ones wander slowly. */
typedef struct shd_variation {
    float strength;       /* a fraction, up to 1 */
    float speed;          /* a fraction, up to 0.9, of the layer's clock */
    float delay;          /* up to 10 s, on the layer's delay and on its drivers' reaction */
    float overshoot;      /* up to 0.9 */
    float direction;      /* up to 180 degrees: the half-angle of a cone */
    uint32_t reserved[4]; /* 0 */
} shd_variation;

/* Turns a signal into a strength. A layer's drivers multiply. */
typedef struct shd_driver_def {
    uint32_t size;
    uint32_t power;          /* 1; or 2 or 3 */
    const char *signal;      /* such as "character.speed" or "value.NAME"; see shd_signal_name */
    float starts_at;         /* 0 */
    float full_at;           /* 1; may be the lower; equal makes a threshold */
    float strength_at_start; /* 0 */
    float strength_at_full;  /* 1 */
    double rises_over;       /* 0: the time to cover 95% of a jump up */
    double falls_over;       /* 0: and of a jump down */
    double reacts_after;     /* 0: a true delay of up to 1 s, good to 1/30 s */
} shd_driver_def;

typedef struct shd_layer_def {
    uint32_t size;
    shd_kind kind;
    const char *name;  /* NULL */
    const char *group; /* NULL: the shake's */
    double delay;      /* 0 */
    shd_channel move, tilt, lens;

    const char *event; /* NULL; an event layer needs one */
    double every;      /* 0: never */
    float every_cm;    /* 0: never; of camera travel */
    shd_when when;     /* SHD_WHEN_AUTO */

    /* For a fired layer with no end of its own. Jitter uses `duration` alone, and there SHD_AUTO
     * is 1 or, with decay, until 0.1% is left. */
    double duration; /* SHD_AUTO: 0.5 */
    double fade_in;  /* 0.02 */
    double fade_out; /* SHD_AUTO: the rest of the duration */

    double settles_in;     /* SHD_AUTO: 0.4 for kick and response, 0.3 for settle */
    double rises_in;       /* kick: SHD_AUTO, the spring's own rise; less than settles_in */
    float overshoot;       /* SHD_AUTO: 0.2 for kick, 0 for response; up to 0.9 */
    float roughness;       /* noise, settle: 0; up to 1 */
    shd_wave shape;        /* wave: SHD_WAVE_SINE */
    shd_bool random_phase; /* wave, looping curve: 0; one roll for all axes, so they keep in step */
    shd_bool loop;         /* curve: 0; the period is the layer's latest key */
    shd_bool lags;         /* response: 0; 1 shows what the spring has yet to catch up */
    const char *follows;   /* response: a signal */
    float full_at;         /* response: 1 */
    shd_pick pick;         /* jitter: SHD_PICK_UNIFORM */
    float decay;           /* jitter: 0 a second */
    shd_bool walk;         /* jitter: 0; 1 adds the picks up, 4,096 of them at most */
    float returns_at;      /* jitter: 18 units a second, after a walk */

    shd_variation variation;
    const shd_driver_def *drivers;
    uint32_t driver_count;
    uint32_t padding; /* never read */

    shd_fade_shape fade_shape;  /* SHD_FADE_SMOOTH: of this layer's own `fade_in` and `fade_out` */
    shd_bool random_axis_phase; /* wave: 0; a roll for each axis */
    shd_bool directional; /* event: 0; 1 turns its forward to each event's direction, if any */
    uint32_t reserved;    /* 0 */
} shd_layer_def;

typedef struct shd_shake_def {
    uint32_t size;
    shd_plays plays; /* SHD_PLAYS_AUTO: until stopped if a layer waits on events or repeats */
    const char *name;
    const char *about; /* NULL: what it is for and how to drive it */
    const char *group; /* NULL: "impacts" */
    double duration;   /* SHD_AUTO: its longest self-ending layer; 1 or more if one is continuous */
    double fade_in;    /* 0.1, on continuous layers */
    double fade_out;   /* 0.25, on continuous layers; on every layer when it is stopped */
    shd_only_one only_one;    /* SHD_ONLY_ONE_NO */
    uint32_t most_at_once;    /* 0: no cap; past it, the copy with least left goes */
    int32_t priority;         /* 0; within a million either way */
    shd_bool same_every_time; /* 0; 1 moves alike on every play, camera and world seed */
    shd_bool unscaled_time;   /* 0; 1 runs through pause, outside ducks and priority */
    uint32_t layer_count;
    const shd_layer_def *layers;
    shd_fade_shape fade_shape; /* SHD_FADE_SMOOTH: of `fade_in` and `fade_out` */
    uint32_t reserved;         /* 0 */
} shd_shake_def;

/* A shake as the world has it, with SHD_AUTO worked out. */
typedef struct shd_shake_info {
    uint32_t size;
    shd_plays plays;
    double duration;
    const shd_shake_def *def; /* the world's copy, valid until it is replaced; see shd_def_at */
} shd_shake_info;

typedef struct shd_layer_info {
    uint32_t size;
    shd_when when;
    uint32_t group; /* its index in the mixer */
    float speed[3]; /* of move, tilt and lens; 0 where the channel is silent */
    double length;  /* of one firing at its slowest, delay included; 0 if continuous */
} shd_layer_info;

SHD_API void shd_driver_def_init(shd_driver_def *def, size_t size);
SHD_API void shd_layer_def_init(shd_layer_def *def, size_t size, shd_kind kind);
SHD_API void shd_shake_def_init(shd_shake_def *def, size_t size);
SHD_API void shd_shake_info_init(shd_shake_info *info, size_t size);
SHD_API void shd_layer_info_init(shd_layer_info *info, size_t size);

/* Adds a shake, or replaces the one with that name: its plays then cross-fade to the new version
 * over 0.1 s, at the same age, and all handles stay valid. Allocates. `shake` may be NULL. */
SHD_API shd_status shd_shake_add(shd_world *world, const shd_shake_def *def, shd_shake *shake);

/* The same for shakes with different names that lie `stride` bytes apart: all of them, or none.
 * shd_world_warning then has a line for each that drew one. */
SHD_API shd_status shd_shake_add_many(shd_world *world, const shd_shake_def *defs, size_t count,
                                      size_t stride);

/* Adds a built-in shake, unless the world has a shake of that name. `shake` may be NULL. */
SHD_API shd_status shd_shake_from_library(shd_world *world, const char *name, shd_shake *shake);

SHD_API shd_status shd_shake_find(shd_world *world, const char *name, shd_shake *shake);

/* The world's shakes in a fixed order; SHD_NOT_FOUND past the last. */
SHD_API shd_status shd_shake_at(shd_world *world, uint32_t index, shd_shake *shake);

SHD_API shd_status shd_shake_get_info(shd_world *world, shd_shake shake, shd_shake_info *info);
SHD_API shd_status shd_shake_get_layer_info(shd_world *world, shd_shake shake, uint32_t layer,
                                            shd_layer_info *info);

/* The names of the built-in shakes, and of the signals other than "value.NAME"; NULL past the
 * last. */
SHD_API const char *shd_library_shake_name(uint32_t index);
SHD_API const char *shd_signal_name(uint32_t index);

#ifdef __cplusplus
}
#endif
#endif
