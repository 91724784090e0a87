/* From recorded camera motion to the keys of a curve: read, filter, loop, thin. Messages start with
 * ": ", for the file's name to go before. */
#ifndef SHUDDER_TAKE_H
#define SHUDDER_TAKE_H

#include "../transform.h"
#include "base/error.h"
#include "base/memory.h"
#include "shudder/shake.h"

enum { POSE_AXES = 7 };

enum take_format { TAKE_CHAN, TAKE_TUM, TAKE_APPLIED, TAKE_POSES };

/* Metres, right-handed, with the camera's X right, Y down and Z forward, as in computer vision. */
extern const struct space optical_space;

/* What a file does not say of itself. */
struct take_options {
    bool is_chan;                /* else eight columns with no header are TUM's */
    double fps;                  /* for frame numbers */
    struct rotation_order order; /* for angles about X, Y and Z */
    const struct space *space;   /* NULL: the format's usual one */
    const char *camera;          /* NULL: the only one */
};

struct sample {
    double time; /* seconds from the first sample; it rises as a float too */
    union {
        struct transform transform; /* as read, in every format but TAKE_POSES */
        double pose[POSE_AXES];     /* in that, and in all after isolate_shake */
        double numbers[8];
    };
};

struct take {
    enum take_format format;
    const struct space *space;
    struct sample
        *samples; /* at least two, from malloc; the caller's to free after a failure too */
    size_t count;
    size_t repeats; /* rows left out for having the time of the row before, with other values */
};

shd_status read_take(const char *text, size_t size, const struct take_options *options,
                     struct take *take, struct error *error);

/* Turns the samples into poses: offsets from the intended move, which is what lies below `cutoff`
 * Hz. With a cutoff of 0 they are offsets from the first sample, and poses stay as they are. */
shd_status isolate_shake(struct take *take, double cutoff, struct error *error);

/* Shortens the poses to a loop, by fading their end into their start. */
shd_status close_loop(struct take *take, struct error *error);

struct thinned {
    const shd_key *keys; /* in the arena */
    uint32_t count;      /* 0 for an axis that stays within the tolerance of rest */
    double worst;        /* the largest distance of a sample from the curve */
    double peak;
};

/* Chooses keys whose curve, as the core plays it, passes within `tolerance` of every sample. */
shd_status thin_axis(const struct take *take, int axis, double tolerance, bool loops,
                     struct arena *arena, struct thinned *thinned, struct error *error);

#endif
