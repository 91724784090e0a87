#include "filter.h"

#include <stdlib.h>

#include "takes/path.h"

/* An estimate of one number and its rate, with their variances. */
struct estimate {
    double value, rate;
    double vv, vr, rr;
};

/* Time is in radians of the cutoff, in which the rate drifts with a variance of 1 a unit. */
static struct estimate predict(struct estimate b, double dt) {
    return (struct estimate){b.value + b.rate * dt, b.rate,
                             b.vv + dt * (2 * b.vr + dt * b.rr) + dt * dt * dt / 3,
                             b.vr + dt * b.rr + dt * dt / 2, b.rr + dt};
}

/* What the forward pass leaves for the backward one. */
struct correction {
    double innovation; /* the sample less its prediction, over the variance of that */
    double gain[2];    /* how far it corrected the value and the rate */
    double variance;   /* of the sample */
};

/* Leaves in `rest` what a smoothing spline takes from one number of the samples: f^4 / (f^4 + c^4)
 * of a frequency f, with no lag. This is the spline's Kalman form, which takes uneven times and
 * stays exact at high rates. Unlike a filter run forward and back, it needs no padding, and follows
 * a steady move to the very ends. */
static void high_pass(const struct sample *samples, size_t count, size_t number, double omega,
                      struct correction *corrections, struct sample *rest) {
    size_t last = count - 1;
    double unknown = 1e8 * fmax(1, pow(omega * (samples[last].time - samples->time), -3));
    struct estimate estimate = {samples->numbers[number], 0, unknown, 0, unknown};
    for (size_t i = 0; i <= last; i++) {
        double before = samples[i ? i - 1 : 0].time;
        double after = samples[MIN(i + 1, last)].time;
        struct estimate b = predict(estimate, omega * (samples[i].time - before));
        double variance = 2 / (omega * (after - before));
        double total = b.vv + variance;
        double miss = samples[i].numbers[number] - b.value;
        double gain[] = {b.vv / total, b.vr / total};
        corrections[i] = (struct correction){miss / total, {gain[0], gain[1]}, variance};
        estimate = (struct estimate){b.value + gain[0] * miss, b.rate + gain[1] * miss,
                                     gain[0] * variance, gain[1] * variance, b.rr - gain[1] * b.vr};
    }
    double pull[2] = {0}; /* of the later samples, on the value and the rate */
    for (size_t i = last + 1; i--;) {
        const struct correction *correction = &corrections[i];
        double own =
            correction->innovation - correction->gain[0] * pull[0] - correction->gain[1] * pull[1];
        rest[i].numbers[number] = own * correction->variance;
        pull[0] += own;
        if (i) pull[1] += pull[0] * omega * (samples[i].time - samples[i - 1].time);
    }
}

/* Each of these buffers has an entry for every sample. */
struct work {
    struct correction *corrections;
    struct sample *rest; /* what the last high_pass of each number left */
    struct sample *pan;  /* the position is all turning so far, as a vector of half angles */
};

/* The numbers of a quaternion curve even in a steady pan, which the spline would take for shake at
 * the ends. So the rotations are first made relative to the slowest part of the turning. */
static void remove_pan(struct take *take, double omega, const struct work *work) {
    struct sample *samples = take->samples;
    struct sample *pan = work->pan;
    for (size_t i = 1; i < take->count; i++) {
        double step[4];
        shdf_compose(samples[i].transform.rotation, INVERSE(samples[i - 1].transform.rotation),
                     step);
        double sine = hypot(step[0], hypot(step[1], step[2]));
        double scale = sine > 0 ? atan2(sine, step[3]) / sine : 0;
        pan[i].time = samples[i].time;
        for (int n = 0; n < 3; n++) pan[i].numbers[n] = pan[i - 1].numbers[n] + scale * step[n];
    }
    for (size_t n = 0; n < 3; n++)
        high_pass(pan, take->count, n, omega, work->corrections, work->rest);
    double slow[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < take->count; i++) {
        double step[4] = {0};
        size_t before = i ? i - 1 : 0;
        for (int n = 0; n < 3; n++)
            step[n] = (pan[i].numbers[n] - work->rest[i].numbers[n]) -
                      (pan[before].numbers[n] - work->rest[before].numbers[n]);
        double angle = hypot(step[0], hypot(step[1], step[2]));
        double scale = angle > 0 ? sin(angle) / angle : 1;
        for (int n = 0; n < 3; n++) step[n] *= scale;
        step[3] = cos(angle);
        shdf_compose(step, slow, slow);
        memcpy(pan[i].transform.rotation, slow, sizeof slow);
        shdf_compose(INVERSE(slow), samples[i].transform.rotation, samples[i].transform.rotation);
    }
}

/* With no `work`, the intended move is to stay at the first sample. */
static void to_poses(struct take *take, const struct work *work) {
    struct sample intended = take->samples[0];
    double pose[POSE_AXES] = {0};
    for (size_t i = 0; i < take->count; i++) {
        struct sample *sample = &take->samples[i];
        if (work) {
            const double *pan = work->pan[i].transform.rotation;
            for (size_t n = 0; n < COUNT_OF(sample->numbers); n++)
                intended.numbers[n] = sample->numbers[n] - work->rest[i].numbers[n];
            shdf_normalise_rotation(intended.transform.rotation);
            shdf_compose(pan, intended.transform.rotation, intended.transform.rotation);
            shdf_compose(pan, sample->transform.rotation, sample->transform.rotation);
        }
        shdf_pose_between(&intended.transform, &sample->transform, pose, pose);
        memcpy(sample->pose, pose, sizeof pose);
    }
}

static void filter(struct take *take, double omega, const struct work *work) {
    bool poses = take->format == TAKE_POSES;
    if (!poses) remove_pan(take, omega / 4, work); /* This takes 0.4% more at the cutoff. */
    for (size_t n = 0; n < COUNT_OF(take->samples->numbers); n++)
        high_pass(take->samples, take->count, n, omega, work->corrections, work->rest);
    if (!poses) {
        to_poses(take, work);
        return;
    }
    for (size_t i = 0; i < take->count; i++)
        memcpy(take->samples[i].pose, work->rest[i].pose, sizeof work->rest->pose);
}

/* The variance of each of move, tilt and lens, in poses or else in offsets from the first sample.
 */
static void measure_variance(const struct take *take, bool has_poses, double variance[3]) {
    double pose[POSE_AXES] = {0}, mean[POSE_AXES] = {0};
    memset(variance, 0, sizeof(double[3]));
    for (size_t i = 0; i < take->count; i++) {
        if (has_poses)
            memcpy(pose, take->samples[i].pose, sizeof pose);
        else
            shdf_pose_between(&take->samples->transform, &take->samples[i].transform, pose, pose);
        for (int a = 0; a < POSE_AXES; a++) {
            double deviation = pose[a] - mean[a];
            mean[a] += deviation / (double)(i + 1);
            variance[a / 3] += deviation * (pose[a] - mean[a]) / (double)take->count;
        }
    }
}

/* The samples before `shot` are poses by now, so they play no part. */
static bool cuts_after(const struct take *take, size_t shot, size_t i) {
    struct path_key keys[4];
    struct path window = {.keys = keys};
    size_t first = i > shot ? i - 1 : i;
    for (size_t s = first; s < MIN(i + 3, take->count); s++)
        keys[window.count++] =
            (struct path_key){take->samples[s].time, take->samples[s].transform, false};
    return shdf_path_jumps_after(&window, i - first, USUAL_CUT_RATIO);
}

/* Returns the index of the sample after the shot that starts at `first`. */
static size_t end_of_shot(const struct take *take, size_t first) {
    size_t end = first + 1;
    while (end < take->count && !cuts_after(take, first, end - 1)) end++;
    return end;
}

/* Shares the step before pose `first` out over the poses on both sides, from `from` up to `end`. */
static void join_shots(struct sample *samples, size_t from, size_t first, size_t end) {
    const double reach = 0.25; /* seconds */
    double step[POSE_AXES];
    for (int a = 0; a < POSE_AXES; a++)
        step[a] = samples[first].pose[a] - samples[first - 1].pose[a];
    double cut = (samples[first - 1].time + samples[first].time) / 2;
    for (size_t i = from; i < end; i++) {
        double weight = fmax(1 - fabs(samples[i].time - cut) / reach, 0);
        double share = (i < first ? 0.5 : -0.5) * weight * weight;
        for (int a = 0; a < POSE_AXES; a++) samples[i].pose[a] += share * step[a];
    }
}

static void add_variance(const struct take *shot, bool has_poses, double sums[3]) {
    double variance[3];
    measure_variance(shot, has_poses, variance);
    for (int c = 0; c < 3; c++) sums[c] += variance[c] * (double)shot->count;
}

static void filter_shots(struct take *take, double omega, const struct work *work,
                         struct take_cuts *cuts, double before[3]) {
    for (size_t previous = 0, first = 0; first < take->count;) {
        size_t end = cuts ? end_of_shot(take, first) : take->count;
        struct take shot = {.format = take->format, .samples = take->samples + first};
        shot.count = end - first;
        add_variance(&shot, take->format == TAKE_POSES, before);
        if (shot.count > 1) {
            memset(work->pan, 0, sizeof *work->pan);
            work->pan->time = shot.samples->time;
            filter(&shot, omega, work);
        } else {
            memset(shot.samples->pose, 0, sizeof shot.samples->pose);
        }
        if (cuts && first) {
            if (!cuts->count++) cuts->first = shot.samples->time;
            join_shots(take->samples, previous, first, end);
        }
        previous = first;
        first = end;
    }
}

shd_status isolate_shake(struct take *take, double cutoff, double removed[3],
                         struct take_cuts *cuts, struct error *error) {
    double before[3] = {0};
    double after[3] = {0};
    if (cutoff == 0) {
        if (take->format != TAKE_POSES) to_poses(take, NULL);
        add_variance(take, true, before);
    } else {
        struct work work = {calloc(take->count, sizeof *work.corrections),
                            calloc(take->count, sizeof *work.rest),
                            calloc(take->count, sizeof *work.pan)};
        bool has_memory = work.corrections && work.rest && work.pan;
        if (has_memory)
            filter_shots(take, 360 * DEGREE * cutoff, &work,
                         take->format == TAKE_POSES ? NULL : cuts, before);
        free(work.corrections);
        free(work.rest);
        free(work.pan);
        if (!has_memory) return FAIL(error, SHD_OUT_OF_MEMORY, ": out of memory");
    }
    add_variance(take, true, after);
    for (int c = 0; c < 3; c++)
        removed[c] =
            before[c] > 1e-12 * (double)take->count ? fmax(0, 1 - sqrt(after[c] / before[c])) : NAN;
    return SHD_OK;
}

/* The last sample at or before `time`. */
static size_t sample_at(const struct take *take, double time) {
    size_t low = 0;
    size_t high = take->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        if (take->samples[middle].time <= time)
            low = middle;
        else
            high = middle;
    }
    return low;
}

void pose_at(const struct take *take, double time, double pose[POSE_AXES]) {
    const struct sample *from = &take->samples[MIN(sample_at(take, time), take->count - 2)];
    double part = (time - from->time) / (from[1].time - from->time);
    for (int a = 0; a < POSE_AXES; a++)
        pose[a] = from->pose[a] + (from[1].pose[a] - from->pose[a]) * part;
}

/* How unlike the take's start is the stretch a period later, counting a cm as a degree. */
static double mismatch(const struct take *take, double period, double blend) {
    enum { POINTS = 64 };
    double sum = 0, start[POSE_AXES], end[POSE_AXES];
    for (int p = 0; p < POINTS; p++) {
        pose_at(take, blend * p / POINTS, start);
        pose_at(take, blend * p / POINTS + period, end);
        for (int a = 0; a < POSE_AXES; a++) sum += (start[a] - end[a]) * (start[a] - end[a]);
    }
    return sum;
}

/* A fade between strides that are out of step would cancel them, so the period is the one, near the
 * longest, at which the end is most like the start. */
shd_status close_loop(struct take *take, struct error *error) {
    enum { MAX_TRIES = 2048 };
    struct sample *samples = take->samples;
    double length = take_length(take);
    double blend = fmin(1, length / 5);
    double search = fmin(2, length / 3);
    size_t latest = sample_at(take, length - blend);
    size_t best = latest;
    size_t earliest = sample_at(take, length - blend - search) + 1;
    if (earliest > latest || latest < 3)
        return FAIL(error, SHD_INVALID, ": has too few rows near its end to make a loop of");
    double least = INFINITY;
    for (size_t i = earliest; i <= latest; i += (latest - earliest) / MAX_TRIES + 1) {
        double apart = mismatch(take, samples[i].time, blend);
        if (apart <= least) {
            least = apart;
            best = i;
        }
    }
    for (struct sample *sample = samples + 1; sample->time < blend; sample++) {
        double end[POSE_AXES];
        double part = sample->time / blend;
        double weight = part * part * (3 - 2 * part);
        pose_at(take, sample->time + samples[best].time, end);
        for (int a = 0; a < POSE_AXES; a++)
            sample->pose[a] = end[a] + (sample->pose[a] - end[a]) * weight;
    }
    memcpy(samples->pose, samples[best].pose, sizeof samples->pose);
    take->count = best + 1;
    return SHD_OK;
}
