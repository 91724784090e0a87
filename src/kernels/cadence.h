/* Cadence: how much time lies between two samples of something that the host gives.
 *
 * On a tidy host that is the step. But a host may move its cameras on a fixed tick of its own, or
 * measure its frames with a noisy clock, and dividing by the step would then turn steady motion
 * into spikes. So each stream of samples keeps the mean length of a tick, and its doubt of the
 * clock. Doubt comes from steps that bring no sample, and from samples that are steadier by the
 * tick than by the clock. With enough of it, samples are timed in whole ticks. */
#ifndef SHDI_KERNELS_CADENCE_H
#define SHDI_KERNELS_CADENCE_H

#include "kernels/backend.h"
#include "simd/geometry.h"

#define SLOWEST_TICK 0.056f /* Seconds: 20 Hz, with room for a noisy clock. */
#define CLOCK_NOISE 0.004f  /* Seconds. */

/* The bits of cadence.marks. */
enum {
    CADENCE_TICKS = 0xff,      /* How many ticks the period is the mean of. */
    CADENCE_AFTER_CUT = 0x100, /* The last sample was a jump, so the next cannot be timed. */
    CADENCE_SLIPPED = 0x200,   /* The last sample held a tick more or less than usual. */
    CADENCE_MISFIT = 0x400,    /* The last sample fitted the clock, and not the ticks. */
    CADENCE_DOUBT_SHIFT = 11
};

/* Doubt drains by 1 with each sample. */
enum { SOME_DOUBT = 100, ENOUGH_DOUBT = 150, LARGEST_VOTE = 250, MOST_DOUBT = 500 };

/* The period is the mean of this many ticks, or in doubt of those in a second. */
enum { TICKS_WITHOUT_DOUBT = 16 };

/* A period that is guessed from a blip weighs as much as this many ticks, by the clock's noise. */
enum { GUESS = 8, NOISY_GUESS = 5 };

/* One vector of a cadence's columns. */
struct timing {
    vf waited, period, former;
    vu marks;
};

/* What one step makes of a stream. */
struct sample {
    vu fresh;      /* There is a new sample. */
    vu held;       /* There is none, but none is overdue, so the rate stays as it was. */
    vu stopped;    /* There has been none for longer than the slowest tick. */
    vu unrelated;  /* After a cut or a change of timing, the new rate is no change from the old. */
    vu misfit;     /* It is steady only if the ticks are wrong, which the next sample will show. */
    vu by_ticks;   /* Samples are timed in ticks. */
    vf interval;   /* The seconds that the sample stands for. */
    vf correction; /* It takes the old rate to what that would have been with the new period. */
    vf waited;     /* The seconds without a sample before this step. */
};

INLINE vf doubt_of(vu marks) { return v_from_int(marks >> CADENCE_DOUBT_SHIFT); }
INLINE vf ticks_of(vu marks) { return v_from_int(marks & CADENCE_TICKS); }
INLINE vu is_timed_by_ticks(vu marks) {
    return u_less(u_splat(ENOUGH_DOUBT), marks >> CADENCE_DOUBT_SHIFT);
}

INLINE vf whole_ticks(vf ticks) { return v_round(v_clamp(ticks, 1, 1e6f)); }

/* Whether one sample stood out between two equal ones. */
INLINE vu is_blip(vf former, vf last, vf latest) {
    return v_less(v_abs(latest - former), 0.04f * former) &
           v_more(v_abs(last - former), 0.22f * former);
}

/* The ticks in a sample: as many as fit in the step, or now and then one more or less if that keeps
 * the rate steady. Leaves the lanes that took the second choice in `slipped`. Where a step is near
 * halfway between two counts, as far as the clock can tell, neither is a slip. */
INLINE vf count_ticks(struct timing it, vf size, vf rate, float step, vu *slipped) {
    vf fit = step / it.period;
    vf usual = whole_ticks(fit);
    vf exact = size / v_max(rate * it.period, v_splat(TINY));
    vf implied = whole_ticks(exact);
    vf off = v_abs(implied - fit);
    vu plausible = v_more(fit, v_splat(0.75f)) & v_less(v_abs(exact - implied), v_splat(0.15f));
    vf noise = v_keep(plausible, CLOCK_NOISE / 2 / it.period);
    vu doubted = v_more(doubt_of(it.marks), v_splat(0));
    vu fits = doubted & v_less(off, v_min(0.5f + noise, v_splat(0.85f)));
    *slipped = doubted & ~fits & ~u_has(it.marks, CADENCE_SLIPPED) & v_differ(implied, usual) &
               v_less(off, 1.1f + noise) & ~is_blip(it.former, rate, size / (usual * it.period));
    return v_select(*slipped | fits, implied, v_select(doubted, usual, v_splat(1)));
}

/* In lanes that are timed by ticks, a step without a sample keeps the rate until one is overdue. */
INLINE void wait_for_tick(struct timing it, struct sample *sample, vu timed, float step) {
    vf period = v_max(it.period, v_splat(TINY));
    vf patience = 1.1f * period + CLOCK_NOISE + step / v_max(ticks_of(it.marks), v_splat(1));
    sample->by_ticks = is_timed_by_ticks(it.marks);
    sample->held |= sample->by_ticks & ~sample->fresh &
                    v_less(it.waited + step, v_min(patience, v_splat(SLOWEST_TICK)));
    sample->interval =
        v_select(sample->by_ticks & ~timed, whole_ticks(step / period) * period, sample->interval);
}

/* Weighs the clock against the ticks in the `timed` lanes, and moves their mean period on. */
static inline void judge_timing(struct timing *it, struct sample *sample, vu timed, vf size,
                                vf rate, float step) {
    struct timing was = *it;
    was.period = v_max(was.period, v_splat(TINY));
    vu slipped;
    vu gap = v_positive(was.waited);
    vu trusted_ticks = is_timed_by_ticks(was.marks);
    vf elapsed = v_min(was.waited + step, v_splat(1e6f));
    vf ticks = count_ticks(was, size, rate, step, &slipped);

    /* Each timing votes for itself if it changes the rate by under half as much as the other. */
    vf by_clock = size / elapsed;
    vf per_rate = 1.f / v_max(v_max(rate, by_clock), v_splat(TINY));
    vf clock_error = v_abs(by_clock - rate) * per_rate;
    vf tick_error = v_min(v_abs(size / (ticks * was.period) - rate) * per_rate, v_splat(1000));
    vf vote = v_max(clock_error - 2.f * tick_error, v_splat(0)) -
              v_max(tick_error - 2.f * clock_error, v_splat(0));
    vf count = ticks_of(was.marks);
    vote = v_keep(v_positive(count), v_clamp(1000.f * vote, -LARGEST_VOTE, LARGEST_VOTE));
    vf doubt = v_clamp(doubt_of(was.marks) + v_round(vote) - 1.f, 0, MOST_DOUBT);

    /* A period that no longer fits, as when the host changes its rate, is measured anew. */
    vf miss = elapsed - ticks * was.period;
    vu misfit = trusted_ticks & v_more(tick_error, v_max(4.f * clock_error, v_splat(0.2f)));
    vu refuted = misfit & u_has(was.marks, CADENCE_MISFIT);
    vu restarts = refuted | v_more(v_abs(miss), v_splat(step + 2 * CLOCK_NOISE)) |
                  v_at_most(count, v_splat(0));
    doubt = v_select(gap, v_splat(MOST_DOUBT), v_keep(~refuted, doubt));
    vu doubted = v_positive(doubt);
    ticks = v_select(restarts, v_splat(1), ticks);
    count = v_min(v_keep(~restarts, count) + ticks,
                  v_select(doubted,
                           v_clamp(v_round(1.f / v_max(was.period, v_splat(0.01f))),
                                   TICKS_WITHOUT_DOUBT, 100),
                           v_splat(TICKS_WITHOUT_DOUBT)));
    vf period = was.period + miss / v_max(count, ticks);
    period =
        v_select(restarts | (~doubted & v_less(v_abs(miss), 0.001f * elapsed)), elapsed, period);

    vu by_ticks = v_more(doubt, v_splat(ENOUGH_DOUBT));
    vf interval = v_max(v_select(by_ticks & ~misfit, ticks * period, elapsed), v_splat(TINY));

    /* A tick that is faster than the step leaves no gap. It shows as a sample that differs from its
     * neighbours by one part in a few, and that part is the tick. */
    vf parts = was.former / v_max(v_abs(rate - was.former), v_splat(TINY));
    vu slip = is_blip(was.former, rate, size / interval) & ~gap &
              v_more(v_splat(step), 0.75f * period) &
              (by_ticks | v_less(v_abs(miss), 0.02f * elapsed)) &
              v_less(v_abs(parts - whole_ticks(parts)), v_splat(0.12f));
    period = v_select(slip, interval / whole_ticks(parts), period);
    count = v_select(slip, v_select(by_ticks, v_splat(NOISY_GUESS), v_splat(GUESS)), count);
    doubt = v_select(slip, v_max(doubt, v_splat(SOME_DOUBT)), doubt);

    /* Until a fast tick has held for a while, a blip shows that the rates before it were wrong. */
    vu has_held = v_less(was.period, v_splat(0.85f * step)) &
                  v_more(ticks_of(was.marks), v_splat(2 * TICKS_WITHOUT_DOUBT));

    vu marks = v_to_int(count) | (slipped & CADENCE_SLIPPED) | (misfit & CADENCE_MISFIT) |
               v_to_int(doubt) << CADENCE_DOUBT_SHIFT;
    it->marks = u_select(timed, marks, it->marks);
    it->period = v_select(timed, v_max(period, v_splat(TINY)), it->period);
    sample->interval = v_select(timed, interval, sample->interval);
    vu retimed = (by_ticks ^ trusted_ticks) & (gap | slipped | v_more(v_abs(miss), 0.1f * elapsed));
    sample->misfit = timed & misfit;
    sample->unrelated |= timed & (retimed | (slip & ~has_held) | (by_ticks & restarts));
    sample->correction = v_select(timed & by_ticks & ~(restarts | misfit | slip),
                                  was.period / v_max(period, v_splat(TINY)), v_splat(1));

    /* A blip that has been explained is forgotten, or it would hide the next tick that slips. */
    it->former = v_select(timed & slip, size / interval, rate * sample->correction);
    wait_for_tick(*it, sample, timed, step);
}

/* What a step is to a stream whose timing is not in doubt. Every member is given, since compilers
 * clear a struct of this size slowly. */
INLINE struct sample even_sample(struct timing it, vf size, vu cut, float step) {
    return (struct sample){.fresh = v_positive(size) & ~cut,
                           .held = cut,
                           .stopped = u_splat(0),
                           .unrelated = u_has(it.marks, CADENCE_AFTER_CUT) | cut,
                           .misfit = u_splat(0),
                           .by_ticks = u_splat(0),
                           .interval = v_splat(step),
                           .correction = v_splat(1),
                           .waited = it.waited};
}

/* Takes a stream across a step of more than 0 s. `size` is how far it has changed in this step, and
 * `rate` the size of its last rate. A lane in `cut` has jumped, and keeps its rate. */
INLINE struct sample take_sample(const struct cadence *cadence, size_t v, vf size, vf rate, vu cut,
                                 float step) {
    struct timing it = {v_at(cadence->waited, v), v_at(cadence->period, v),
                        v_at(cadence->former, v), u_at(cadence->marks, v)};
    struct sample sample = even_sample(it, size, cut, step);
    vu timed = sample.fresh & ~sample.unrelated & v_less(it.waited, v_splat(SLOWEST_TICK));

    /* Judging changes nothing where there is no doubt and one sample follows another evenly. */
    vu uneven = ~u_equal(it.marks, u_splat(TICKS_WITHOUT_DOUBT)) | v_positive(it.waited) |
                v_differ(it.period, v_splat(step)) | is_blip(it.former, rate, size / step);
    if (!SHORTCUT(!v_any((timed & uneven) | sample.unrelated | is_timed_by_ticks(it.marks)))) {
        struct timing judged = it;
        struct sample judgement = even_sample(it, size, cut, step);
        judge_timing(&judged, &judgement, timed, size, rate, step);
        sample = judgement;
        vu measured = sample.fresh | v_at_least(it.waited + step, v_splat(SLOWEST_TICK));
        u_put(cadence->marks, v,
              u_select(u_splat(CADENCE_AFTER_CUT), cut | (it.marks & ~measured), judged.marks));
        v_put(cadence->period, v, judged.period);
        rate = judged.former;
    }
    vf waited = v_keep(~(sample.fresh | cut), v_min(it.waited + step, v_splat(1)));
    sample.stopped = v_at_least(waited, v_splat(SLOWEST_TICK));
    v_put(cadence->waited, v, waited);
    v_put(cadence->former, v, v_select(sample.fresh, v_min(rate, v_splat(HUGE_NUMBER)), it.former));
    return sample;
}

/* The share of a measured rate that is certain: the first few samples may span a step more than
 * they seem to. */
INLINE vf certainty(const struct cadence *cadence, size_t v, float step) {
    vf ticks = ticks_of(u_at(cadence->marks, v));
    vf span = ticks * v_at(cadence->period, v);
    vu sure = v_at_least(span, v_splat(0.08f)) | v_at_least(ticks, v_splat(TICKS_WITHOUT_DOUBT));
    return v_select(sure, v_splat(1), span / (span + step));
}

/* The rate of a change: new where there is a sample, kept where one is awaited, and else 0. */
INLINE vec3 rate_after(const struct sample *sample, vec3 change, vec3 rate) {
    vec3 latest = vec3_bounded(vec3_scale(change, 1.f / sample->interval));
    return vec3_select(sample->held, rate, vec3_flush_tiny(latest));
}

/* The same from first to last for a stream of one number, whose rate is in `rates`. */
INLINE void follow_number(const struct cadence *cadence, float *rates, size_t v, vf change, vu cut,
                          float step) {
    vf rate = v_at(rates, v);
    vu at_rest = v_at_least(v_at(cadence->waited, v), v_splat(1));
    if (SHORTCUT(!v_any(v_positive(v_abs(change)) | cut | ~at_rest))) return;
    struct sample sample = take_sample(cadence, v, v_abs(change), v_abs(rate), cut, step);
    v_put(rates, v,
          rate_after(&sample, (vec3){change, change, change}, (vec3){rate, rate, rate}).x);
}

#endif
