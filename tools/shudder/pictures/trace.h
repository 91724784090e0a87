/* Playing a stretch of a scene, and noting down what each camera did. */
#ifndef SHUDDER_TRACE_H
#define SHUDDER_TRACE_H

#include "cameras.h"
#include "series.h"
#include "spectrum.h"

enum { MAX_SIGNALS = 16, MAX_MARKS = 256 };

struct signal_trace {
    char name[NAME_SIZE];
    double low, high;     /* the range that its drivers and responses use */
    struct series values; /* empty for a signal that belongs to a play */
};

/* An event that a running shake waited for. */
struct mark {
    double time;
    char event[NAME_SIZE];
};

/* The x of each series is in seconds. */
struct trace {
    char name[NAME_SIZE];
    shd_shake staged;
    struct series pose[POSE_AXES];
    struct {
        struct series pose[POSE_AXES];
    } layers[SHD_MAX_LAYERS]; /* of the staged shake */
    struct {
        struct series meter[CHANNELS], ducked; /* ducked: 1 minus the gain */
    } groups[SHD_MAX_GROUPS];
    struct signal_trace signals[MAX_SIGNALS];
    struct mark marks[MAX_MARKS];
    uint32_t signal_count, mark_count;
    struct spectrum *spectrum; /* NULL unless it was asked for */

    /* The same camera's poses in further runs, with other seeds. */
    struct series (*other_plays)[POSE_AXES];
    uint32_t other_play_count;
};

struct traces {
    shd_time from, to;
    bool with_spectrum;
    bool poses_only;
    uint32_t count;
    struct trace *of; /* each camera */
};

/* Replaces any traces from before. A failure's message is the scene's. */
shd_status traces_record(struct traces *traces, shd_scene *scene);

/* Copies the poses of `other`, which has the same cameras, as one of `capacity` further plays. */
void traces_add_play(struct traces *traces, const struct traces *other, uint32_t capacity);

void traces_release(struct traces *traces);

#endif
