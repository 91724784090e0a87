#include "scene/schedule.h"

#include <stdlib.h>

enum { MOST_WAVES = 2 * SHD_MAX_CAMERAS };
#define MOST_VISITS 1e12 /* a million cameras for over two hours, at 120 ticks a second */
#define FRAME_RATE 60    /* frames are work too, however rare the ticks */

struct wave {
    shd_time offset;
    uint32_t first;
};

struct timer {
    const struct cue *cue;
    shd_time at, every, until; /* a cue that does not repeat has an `every` of NEVER */
    const struct wave *waves;  /* by offset */
    uint32_t wave_count, step;

    shd_time round; /* when the round of the next firing starts */
    uint32_t wave;
};

struct due {
    shd_time time;
    uint32_t timer;
};

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b ? common_divisor(b, a % b) : a; }

static int by_offset(const void *left, const void *right) {
    const struct wave *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Counts a wave for each copy in the first period of each span, and writes them unless `waves` is
 * NULL. A stagger of up to an hour, times a copy's number, fits in 64 bits. */
static size_t list_waves(const struct timer *timer, const struct active_set *active,
                         uint64_t stagger, struct wave *waves) {
    uint32_t one_in = MAX(timer->cue->one_in, 1);
    size_t count = 0;
    struct span span;
    FOR_EACH_SPAN (span, active, timer->cue->cameras) {
        uint32_t end = span.copy + MIN(span.count, timer->step);
        for (uint32_t copy = (span.copy + one_in - 1) / one_in * one_in; copy < end;
             copy += one_in) {
            uint64_t offset = copy * stagger;
            if (timer->every == NEVER && offset >= (uint64_t)NEVER) break;
            if (waves)
                waves[count] =
                    (struct wave){(shd_time)(offset % (uint64_t)timer->every), copy % timer->step};
            count++;
        }
    }
    return count;
}

static shd_status make_timer(struct timer *timer, const struct cue *cue,
                             const struct active_set *active, size_t *all_waves,
                             struct arena *arena, struct error *error) {
    static const struct wave together = {0, 0};
    *timer = (struct timer){.cue = cue,
                            .at = shd_time_from_seconds(cue->at),
                            .every = cue->every > 0 ? shd_time_from_seconds(cue->every) : NEVER,
                            .until = cue->until < 0 ? NEVER : shd_time_from_seconds(cue->until),
                            .waves = &together,
                            .wave_count = 1,
                            .step = MAX(cue->one_in, 1)};
    uint64_t stagger = (uint64_t)shd_time_from_seconds(cue->stagger),
             every = (uint64_t)timer->every;
    if (!stagger) return SHD_OK;

    uint64_t period = every / common_divisor(every, cue->one_in * stagger % every);
    if (timer->every == NEVER || period > SHD_MAX_CAMERAS) period = SHD_MAX_CAMERAS;
    timer->step = (uint32_t)MIN(period * cue->one_in, SHD_MAX_CAMERAS);
    size_t count = list_waves(timer, active, stagger, NULL);
    if ((*all_waves += count) > MOST_WAVES)
        return FAIL(error, SHD_LIMIT,
                    "stagger: takes the scene past the limit of %d different offsets; choose a "
                    "stagger that divides every",
                    MOST_WAVES);
    struct wave *waves = shdi_arena_take(arena, count * sizeof *waves);
    if (!waves) return NO_MEMORY(error);
    list_waves(timer, active, stagger, waves);
    qsort(waves, count, sizeof *waves, by_offset);
    timer->waves = waves;
    timer->wave_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || waves[i].offset != waves[i - 1].offset) waves[timer->wave_count++] = waves[i];
    return SHD_OK;
}

static shd_status check_visits(double visits, const char *key, struct error *error) {
    if (visits <= MOST_VISITS) return SHD_OK;
    return FAIL(error, SHD_LIMIT,
                "%s: takes it past the limit of %.0f visits to a camera, by ticks, frames and "
                "cues; make it shorter, or play fewer of its cameras",
                key, MOST_VISITS);
}

shd_status shdf_check_duration(double seconds, double tick_rate, uint32_t cameras, double *visits,
                               struct error *error) {
    *visits = seconds * MAX(tick_rate, FRAME_RATE) * cameras;
    return check_visits(*visits, "duration", error);
}

/* The most that one round of a timer takes. Every wave passes over each family. */
static double visits_a_round(const struct timer *timer, const struct active_set *active) {
    const struct cue *cue = timer->cue;
    if (verb_of(cue) == DO_PLAY_AT) return (double)timer->wave_count * active->camera_count;
    if (!cue->cameras.count) return 0;
    uint32_t last = cue->cameras.first + cue->cameras.count - 1;
    uint32_t spans = shdf_first_span(active, last) - shdf_first_span(active, cue->cameras.first);
    uint32_t takers = MIN(cue->cameras.count / cue->one_in, active->camera_count);
    return (double)timer->wave_count * spans + takers;
}

shd_status shdf_schedule_make(struct schedule *schedule, const struct script *script,
                              const struct active_set *active, struct arena *arena,
                              struct error *error) {
    schedule->timer_count = script->cue_count;
    schedule->timers = shdi_arena_take(arena, script->cue_count * sizeof *schedule->timers);
    schedule->heap = shdi_arena_take(arena, script->cue_count * sizeof *schedule->heap);
    if (!schedule->timers || !schedule->heap) return NO_MEMORY(error);
    shd_time duration = shd_time_from_seconds(script->duration);
    size_t waves = 0;
    double firings = 0, visits;
    TRY(shdf_check_duration(script->duration, script->tick_rate, active->camera_count, &visits,
                            error));
    for (uint32_t c = 0; c < script->cue_count; c++) {
        struct timer *timer = &schedule->timers[c];
        shd_status status = make_timer(timer, &script->cues[c], active, &waves, arena, error);
        shd_time rounds = MAX(0, MIN(timer->until, duration) - timer->at) / timer->every + 1;
        firings += (double)rounds * timer->wave_count;
        if (!status && firings > MOST_STEPS)
            status = FAIL(error, SHD_LIMIT, "every: takes the scene past the limit of %d firings",
                          MOST_STEPS);
        visits += (double)rounds * visits_a_round(timer, active);
        if (!status) status = check_visits(visits, "every", error);
        TRY(shdf_in_list(error, "cues", c, status));
    }
    return SHD_OK;
}

/* When a timer fires next, or NEVER. */
static shd_time next_time(struct timer *timer) {
    if (!timer->wave_count) return NEVER;
    if (timer->wave == timer->wave_count) {
        timer->wave = 0;
        timer->round += timer->every;
    }
    shd_time time = timer->round + timer->waves[timer->wave].offset;
    return time > timer->until ? NEVER : time;
}

static bool is_sooner(struct due a, struct due b) {
    return a.time != b.time ? a.time < b.time : a.timer < b.timer;
}

static void sift_down(struct schedule *schedule, uint32_t at) {
    struct due *heap = schedule->heap, moving = heap[at];
    for (uint32_t child; (child = 2 * at + 1) < schedule->heap_count; at = child) {
        child += child + 1 < schedule->heap_count && is_sooner(heap[child + 1], heap[child]);
        if (!is_sooner(heap[child], moving)) break;
        heap[at] = heap[child];
    }
    heap[at] = moving;
}

void shdf_schedule_start(struct schedule *schedule, shd_time time) {
    schedule->heap_count = 0;
    for (uint32_t p = 0; p < schedule->timer_count; p++) {
        struct timer *timer = &schedule->timers[p];
        timer->round = timer->at + MAX(0, time - timer->at) / timer->every * timer->every;
        timer->wave = 0;
        while (timer->wave < timer->wave_count &&
               timer->round + timer->waves[timer->wave].offset < time)
            timer->wave++;
        struct due due = {next_time(timer), p};
        if (due.time < NEVER) schedule->heap[schedule->heap_count++] = due;
    }
    for (uint32_t at = schedule->heap_count / 2; at-- > 0;) sift_down(schedule, at);
}

bool shdf_schedule_next(struct schedule *schedule, shd_time end, struct firing *firing) {
    struct due *soonest = schedule->heap;
    if (!schedule->heap_count || soonest->time >= end) return false;
    struct timer *timer = &schedule->timers[soonest->timer];
    *firing =
        (struct firing){timer->cue, soonest->time, timer->waves[timer->wave++].first, timer->step};
    soonest->time = next_time(timer);
    if (soonest->time >= NEVER) *soonest = schedule->heap[--schedule->heap_count];
    sift_down(schedule, 0);
    return true;
}
