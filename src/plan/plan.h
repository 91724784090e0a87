/* A plan is a shake compiled for the kernels: the constants that they read, and the columns that
 * its plays have. It is the same in every lane, so a branch on it is uniform. */
#ifndef SHDI_PLAN_PLAN_H
#define SHDI_PLAN_PLAN_H

#include "defs/curve.h"
#include "defs/signals.h"
#include "defs/types.h"
#include "plan/mixer.h"
#include "schema/plays.h"

#define LONGEST_PLAY (10 * YEAR)

/* Masks with a bit for each channel. */
enum { MOVE_CHANNEL = 1, TILT_CHANNEL = 2, LENS_CHANNEL = 4, ALL_CHANNELS = 7 };

/* It takes a lattice's weights times its 32-bit values to -1..1, with room for rounding. */
#define LATTICE_SCALE 0x1.ffffep-33f

/* One band of noise. Its phase is a wrapping integer that ticks every few microseconds at any
 * speed, so it is as fine after a month as at first, and repeats only after two hours. */
struct band {
    uint32_t ticks_a_second;
    uint32_t cell;       /* The ticks in one lattice cell: a power of two. */
    uint32_t multiplier; /* It takes successive cells a golden ratio apart. */
    uint32_t salt;       /* Odd. */
    float amount[3];     /* For a noise layer, what its lattice's values are scaled by. */
};

/* A rate as a factor on a part of a second, and as turns in 2^-32 for whole seconds. */
struct rate {
    float per_second;
    uint32_t wrapped;
};

/* The axes of a layer that follow one shape, each by its own amount. */
struct axis_group {
    uint32_t axes, channels;
    float amount[AXES]; /* 0 for the axes of other groups. */
    float speed, phase;
    uint32_t salt;
    struct rate rate;
    struct band bands[2]; /* The main one, and the rough one. */
    uint32_t same_times;  /* The axes whose keys have the times of the axis before. */
    uint32_t column;      /* The first of the columns that its kind asks for. */
};

struct driver_plan {
    uint32_t signal, power;
    float starts_at, width; /* The width is negative where full_at is the lower. */
    float at_start, at_full;
    float rise_rate, fall_rate; /* A second; 0 is at once. */
    float reacts_after, delay_varies_by;
    uint32_t salt;
    uint32_t ring;   /* The cells of its delay: 0 or a power of two. */
    uint32_t column; /* Its struct both_ends, which the ring follows. */
};

struct layer_plan;
struct voice;

/* One row of the table of layer kinds. Each is in a file of its own in kernels/kinds. */
struct layer_kind {
    /* Adds one axis group's motion to the voice's bus. */
    void (*render)(const struct voice *voice, const struct axis_group *group);

    /* Takes its state across a step, toward the signal that it follows. Most kinds have none. */
    void (*advance)(const struct voice *voice, const struct axis_group *group);

    /* How long a firing sounds, on the layer's own clock. It is NULL, or returns SHD_AUTO, for a
     * layer with no end of its own, which gets an envelope when it is fired. */
    double (*length)(const struct layer_plan *layer, const struct axis_group *group);

    /* The latest that its peak can come, or NULL if it has none to hold. */
    double (*peak)(const struct layer_plan *layer, const struct axis_group *group);

    /* What a play keeps for each axis group. It is NULL, or returns NULL, for nothing. */
    const struct column_row *(*columns)(const struct layer_plan *layer);

    bool is_random;       /* Channels never share a shape. */
    bool has_phases;      /* Only axes in phase share one. */
    bool has_keys;        /* An axis with no keys is silent. */
    bool has_bands;       /* A rough one adds a second band after the first. */
    bool cycles_in_pairs; /* A cycle takes two of its speed's units, as a stride takes two steps. */
};

struct layer_plan {
    const shd_layer_def *def;
    const struct layer_kind *kind;
    shd_when when;
    uint32_t index, group, salt;
    uint32_t channels;
    struct axis_group *axis_groups;
    uint32_t axis_group_count;

    bool is_plain;        /* It runs on the play's own clock and gain. */
    bool has_own_clock;   /* It is delayed, or its speed varies. */
    bool fades_in_itself; /* It is continuous, and may start after the play does. */
    bool has_envelope;    /* It is fired, and has no end of its own. */
    bool goes_home;       /* It is a walk that returns from the end of its play, and is not cut. */
    float delay, delay_part;
    uint32_t delay_whole;
    float duration, fade_in, fade_out;
    float settles_in, rises_in, overshoot;
    struct {
        float b, reach, peak, scale;
    } spring;             /* The constants of spring.h at that overshoot. */
    struct curve *curves; /* One for each axis, if it has keys. */
    float last_key;       /* The time of the latest. */
    float sounds;         /* How long one firing sounds, on its own clock. */
    double length;        /* How long it can take, with delay and variation. */
    float over_at;        /* The age by which it is surely silent for good, or FOREVER. */
    float evicted;        /* The age at which a repeat that still sounds loses its slot, or 0. */
    shd_time kept;        /* How long a firing is kept, for samples that hold its peak. */
    uint32_t follows;
    uint64_t event;
    shd_time every;

    uint32_t driver_count;
    uint16_t drivers[SHD_MAX_DRIVERS];  /* The column of each. */
    uint32_t firings, repeat, priority; /* The first column of each of those states. */
};

/* A box or a sphere, with a falloff outside it. */
struct region {
    double position[3];
    float rotation[4], half_size[3];
    float radius, blend, falloff;
    uint32_t is_box, tags;
};

struct plan {
    uint64_t id;
    struct def_copy copy;
    const shd_shake_def *def;
    struct arena arena; /* It holds all of this. */
    struct schema schema;

    struct layer_plan *layers;
    struct driver_plan *drivers; /* Equal drivers share one, and its state. */
    float *rates;                /* Each driver's rise and fall again, side by side and padded. */
    uint32_t layer_count, driver_count;
    /* A bit for each layer whose kind has state to advance, that events fire, and that repeats. */
    uint32_t advancing_layers, event_layers, repeat_layers;
    uint32_t own_group; /* Where the layers that name no group play. */
    uint32_t groups;    /* A bit for each that it plays into. */
    uint8_t group_channels[SHD_MAX_GROUPS];
    uint32_t group_layers[SHD_MAX_GROUPS]; /* A bit for each layer that can sound there. */

    enum clock clock;
    bool once;
    double duration;
    shd_time linger; /* How long past its end a play is kept. */
    /* At strength 1, a walk can take this long to go home, and this much more for each second of
     * it. */
    double way_home, way_home_a_second;
    float size; /* Roughly how far it moves at strength 1, to compare it with other shakes. */
    float fade_in, fade_out;
    shd_fade_shape fade_shape;
    bool continuous, peaks, fires; /* These hold if they do for any layer. */
    bool advances_by_age;          /* A driver or a spring needs the play's age. */
    bool needs_origin, needs_last_event;
    struct band wander; /* The slow drift of continuous variation. */
    /* Where it was last played at, if its tags are set, for explaining. */
    struct region last_place;
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_LAYERS(layer, plan)                                                                    \
    for (const struct layer_plan *layer = (plan)->layers;                                          \
         layer < (plan)->layers + (plan)->layer_count; layer++)
#define FOR_AXIS_GROUPS(group, layer)                                                              \
    for (const struct axis_group *group = (layer)->axis_groups;                                    \
         group < (layer)->axis_groups + (layer)->axis_group_count; group++)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline bool has_firings(const struct layer_plan *layer) {
    return layer->when == SHD_WHEN_EVENT || layer->when == SHD_WHEN_REPEAT;
}

/* Compiles one layer. It fills in all but the layer's group, signals and columns. False if memory
 * runs out. */
bool shdi_layer_plan(struct layer_plan *layer, const shd_layer_def *def,
                     const struct layer_kind *kind, uint32_t index, struct arena *arena);

/* How long after its start a firing must be kept, in seconds. */
float shdi_layer_kept(const struct layer_plan *layer);

struct band shdi_band(double cells_a_second, uint32_t salt);

/* The named values of a world: the id of the name in each slot. */
struct value_names {
    uint64_t ids[SHD_MAX_VALUES];
    uint32_t count;
};

/* The slot of a named value, or -1. */
int shdi_value_find(const struct value_names *values, uint64_t id);

/* Finds the slot, or takes the next. */
shd_status shdi_value_add(struct value_names *values, uint64_t id, uint32_t *slot,
                          struct error *error);

/* What a shake is compiled for. */
struct plan_target {
    struct allocator *allocator;
    const struct layer_kind *const *kinds; /* By shd_kind. */
    const struct mixer_plan *mixer;
    struct value_names *values; /* It gains those that the shake listens to, unless that fails. */
    struct error *error;
};

/* The definition has passed its checks. Releasing the plan's arena frees it. */
shd_status shdi_plan_create(const struct plan_target *target, const shd_shake_def *def,
                            struct plan **plan);

/* Finds each layer's group. One that the mixer lacks is noted in `warning`, if that is given. */
void shdi_plan_route(struct plan *plan, const struct mixer_plan *mixer, struct error *warning);

#endif
