#include "scene/schedule.h"

#include <stdlib.h>

enum { MOST_WAVES = 2 * SHD_MAX_CAMERAS };
#define MOST_VISITS 1e12 /* a million cameras for over two hours, at 120 ticks a second */
#define FRAME_RATE 60    /* frames are work too, however rare the ticks */

struct wave {
    shd_time offset;
    uint32_t first;
};

struct plan {
    const struct cue *cue;
    shd_time at, every, until; /* a cue that does not repeat has an `every` of NEVER */
    const struct wave *waves;  /* by offset */
    uint32_t wave_count, step;

    shd_time round; /* when the round of the next firing starts */
    uint32_t wave;
};

struct due {
    shd_time time;
    uint32_t plan;
};

static uint64_t common_divisor(uint64_t a, uint64_t b) { return b ? common_divisor(b, a % b) : a; }

static int by_offset(const void *left, const void *right) {
    const struct wave *a = left, *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

/* Counts a wave for each copy in the first period of each span, and writes them unless `waves` is
 * NULL. A stagger of up to an hour, times a copy's number, fits in 64 bits. */
static size_t list_waves(const struct plan *plan, const struct roster *roster, uint64_t stagger,
                         struct wave *waves) {
    uint32_t one_in = MAX(plan->cue->one_in, 1);
    size_t count = 0;
    struct span span;
    FOR_EACH_SPAN (span, roster, plan->cue->cameras) {
        uint32_t end = span.copy + MIN(span.count, plan->step);
        for (uint32_t copy = (span.copy + one_in - 1) / one_in * one_in; copy < end;
             copy += one_in) {
            uint64_t offset = copy * stagger;
            if (plan->every == NEVER && offset >= (uint64_t)NEVER) break;
            if (waves)
                waves[count] =
                    (struct wave){(shd_time)(offset % (uint64_t)plan->every), copy % plan->step};
            count++;
        }
    }
    return count;
}

static shd_status make_plan(struct plan *plan, const struct cue *cue, const struct roster *roster,
                            size_t *all_waves, struct arena *arena, struct error *error) {
    static const struct wave together = {0, 0};
    *plan = (struct plan){.cue = cue,
                          .at = shd_time_from_seconds(cue->at),
                          .every = cue->every > 0 ? shd_time_from_seconds(cue->every) : NEVER,
                          .until = cue->until < 0 ? NEVER : shd_time_from_seconds(cue->until),
                          .waves = &together,
                          .wave_count = 1,
                          .step = MAX(cue->one_in, 1)};
    uint64_t stagger = (uint64_t)shd_time_from_seconds(cue->stagger), every = (uint64_t)plan->every;
    if (!stagger) return SHD_OK;

    uint64_t period = every / common_divisor(every, cue->one_in * stagger % every);
    if (plan->every == NEVER || period > SHD_MAX_CAMERAS) period = SHD_MAX_CAMERAS;
    plan->step = (uint32_t)MIN(period * cue->one_in, SHD_MAX_CAMERAS);
    size_t count = list_waves(plan, roster, stagger, NULL);
    if ((*all_waves += count) > MOST_WAVES)
        return FAIL(error, SHD_LIMIT,
                    "stagger: takes the scene past the limit of %d different offsets; choose a "
                    "stagger that divides every",
                    MOST_WAVES);
    struct wave *waves = shdi_arena_take(arena, count * sizeof *waves);
    if (!waves) return NO_MEMORY(error);
    list_waves(plan, roster, stagger, waves);
    qsort(waves, count, sizeof *waves, by_offset);
    plan->waves = waves, plan->wave_count = 0;
    for (size_t i = 0; i < count; i++)
        if (!i || waves[i].offset != waves[i - 1].offset) waves[plan->wave_count++] = waves[i];
    return SHD_OK;
}

static shd_status check_visits(double visits, const char *key, struct error *error) {
    if (visits <= MOST_VISITS) return SHD_OK;
    return FAIL(error, SHD_LIMIT,
                "%s: takes it past the limit of %.0f visits to a camera, by ticks, frames and "
                "cues; make it shorter, or play fewer of its cameras",
                key, MOST_VISITS);
}

shd_status shdf_weigh_time(double seconds, double tick_rate, uint32_t cameras, double *visits,
                           struct error *error) {
    *visits = seconds * MAX(tick_rate, FRAME_RATE) * cameras;
    return check_visits(*visits, "duration", error);
}

/* The most that one round of a plan takes. Every wave passes over each family, and a camera that
 * is added may have to fill the gaps before it. */
static double visits_a_round(const struct plan *plan, const struct roster *roster) {
    const struct cue *cue = plan->cue;
    if (verb_of(cue) == DO_PLAY_AT || verb_of(cue) == DO_ADD_CAMERA)
        return (double)plan->wave_count * roster->slot_count;
    if (!cue->cameras.count) return 0;
    uint32_t last = cue->cameras.first + cue->cameras.count - 1;
    uint32_t spans = shdf_first_span(roster, last) - shdf_first_span(roster, cue->cameras.first);
    uint32_t takers = MIN(cue->cameras.count / cue->one_in, roster->slot_count);
    return (double)plan->wave_count * spans + takers;
}

shd_status shdf_schedule_make(struct schedule *schedule, const struct script *script,
                              const struct roster *roster, struct arena *arena,
                              struct error *error) {
    schedule->plan_count = script->cue_count;
    schedule->plans = shdi_arena_take(arena, script->cue_count * sizeof *schedule->plans);
    schedule->heap = shdi_arena_take(arena, script->cue_count * sizeof *schedule->heap);
    if (!schedule->plans || !schedule->heap) return NO_MEMORY(error);
    shd_time duration = shd_time_from_seconds(script->duration);
    size_t waves = 0;
    double firings = 0, visits;
    TRY(shdf_weigh_time(script->duration, script->tick_rate, roster->slot_count, &visits, error));
    for (uint32_t c = 0; c < script->cue_count; c++) {
        struct plan *plan = &schedule->plans[c];
        shd_status status = make_plan(plan, &script->cues[c], roster, &waves, arena, error);
        shd_time rounds = MAX(0, MIN(plan->until, duration) - plan->at) / plan->every + 1;
        firings += (double)rounds * plan->wave_count;
        if (!status && firings > MOST_STEPS)
            status = FAIL(error, SHD_LIMIT, "every: takes the scene past the limit of %d firings",
                          MOST_STEPS);
        visits += (double)rounds * visits_a_round(plan, roster);
        if (!status) status = check_visits(visits, "every", error);
        TRY(shdf_at_key(error, "cues", shdf_at_index(error, c, status)));
    }
    return SHD_OK;
}

/* When a plan fires next, or NEVER. */
static shd_time next_time(struct plan *plan) {
    if (!plan->wave_count) return NEVER;
    if (plan->wave == plan->wave_count) plan->wave = 0, plan->round += plan->every;
    shd_time time = plan->round + plan->waves[plan->wave].offset;
    return time > plan->until ? NEVER : time;
}

static bool is_sooner(struct due a, struct due b) {
    return a.time != b.time ? a.time < b.time : a.plan < b.plan;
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
    for (uint32_t p = 0; p < schedule->plan_count; p++) {
        struct plan *plan = &schedule->plans[p];
        plan->round = plan->at + MAX(0, time - plan->at) / plan->every * plan->every;
        plan->wave = 0;
        while (plan->wave < plan->wave_count && plan->round + plan->waves[plan->wave].offset < time)
            plan->wave++;
        struct due due = {next_time(plan), p};
        if (due.time < NEVER) schedule->heap[schedule->heap_count++] = due;
    }
    for (uint32_t at = schedule->heap_count / 2; at-- > 0;) sift_down(schedule, at);
}

bool shdf_schedule_next(struct schedule *schedule, shd_time end, struct firing *firing) {
    struct due *soonest = schedule->heap;
    if (!schedule->heap_count || soonest->time >= end) return false;
    struct plan *plan = &schedule->plans[soonest->plan];
    *firing =
        (struct firing){plan->cue, soonest->time, plan->waves[plan->wave++].first, plan->step};
    soonest->time = next_time(plan);
    if (soonest->time >= NEVER) *soonest = schedule->heap[--schedule->heap_count];
    sift_down(schedule, 0);
    return true;
}
