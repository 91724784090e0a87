#include "store/volley.h"

enum { PLAYS_A_JOB = 1024, MOST_JOBS = 32 };
enum { LACKS_ROOM = 1, NO_VOLLEY = 2 };

struct volley {
    struct store *store;
    const shd_camera *cameras;
    shd_playback *handles; /* or NULL */
    size_t count;
    const struct start *start;
    uint32_t jobs;
    uint8_t findings[MOST_JOBS];
};

/* The cameras that a batch names on one tile, all enabled or all disabled. */
struct share {
    const shd_camera *first, *end;
    struct tile *tile;
    bool parked;
};

static struct share share_from(const struct store *store, const shd_camera *first,
                               const shd_camera *last) {
    struct share share = {first, first, NULL, false};
    if (first == last) return share;
    share.tile = tile_of(store, *first), share.parked = is_disabled(share.tile, lane_of(*first));
    while (share.end < last && share.end->slot / TILE == first->slot / TILE) share.end++;
    return share;
}

static struct pool *pool_for(const struct volley *volley, struct share share) {
    return share.tile ? shdi_pool_find(share.tile, volley->start->plan, share.parked) : NULL;
}

/* Where a job begins: never inside a share. */
static const shd_camera *job_start(const struct volley *volley, uint32_t job) {
    size_t i = (size_t)((uint64_t)volley->count * job / volley->jobs);
    while (i && i < volley->count &&
           volley->cameras[i].slot / TILE == volley->cameras[i - 1].slot / TILE)
        i++;
    return volley->cameras + i;
}

/* Takes the shares to come to be as long as this one. A tile is fetched before its pools can be. */
static void fetch_shares(const struct store *store, struct share share, const shd_camera *last) {
    size_t length = (size_t)(share.end - share.first);
    if ((size_t)(last - share.end) <= 3 * length) return;
    for (const shd_camera *camera = share.end + length; camera < share.end + 2 * length; camera++)
        if (camera->slot / TILE < store->tile_count)
            fetch_lane(tile_of(store, *camera), lane_of(*camera));
    shd_camera near = share.end[length], far = share.end[3 * length];
    if (MAX(near.slot, far.slot) / TILE >= store->tile_count) return;
    fetch_pools(tile_of(store, near));
    prefetch((uintptr_t)&tile_of(store, far)->pools);
}

static bool is_clear(const struct volley *volley, struct share share) {
    bool clear = true;
    for (const shd_camera *camera = share.first; camera < share.end; camera++) {
        const struct lane *lane = &share.tile->lanes[lane_of(*camera)];
        clear &= (lane->generation == camera->generation) & (lane->generation % 2) &
                 (lane->disabled == share.parked) &
                 (share.tile->plays[lane_of(*camera)] < SHD_MAX_PLAYS) &
                 (camera == volley->cameras || camera[-1].slot < camera->slot);
    }
    return clear;
}

/* Changes nothing but its own finding, since the batch may be anything. */
static void survey_job(uint32_t job, uint32_t worker, void *context) {
    struct volley *volley = context;
    const struct store *store = volley->store;
    const shd_camera *next = job_start(volley, job), *last = job_start(volley, job + 1);
    uint32_t parts = shdi_start_parts(volley->start), finding = 0;
    (void)worker;
    while (next < last && next->slot / TILE < store->tile_count) {
        struct share share = share_from(store, next, last);
        fetch_shares(store, share, last);
        if (!is_clear(volley, share)) break;
        const struct pool *pool = pool_for(volley, share);
        if (!pool || parts & ~pool->plays.present[0] ||
            (size_t)(share.end - share.first) > pool->plays.capacity - pool->plays.count)
            finding = LACKS_ROOM;
        next = share.end;
    }
    volley->findings[job] = (uint8_t)(next < last ? NO_VOLLEY : finding);
}

static bool make_room(const struct volley *volley) {
    const shd_camera *last = volley->cameras + volley->count;
    for (struct share share = share_from(volley->store, volley->cameras, last); share.tile;
         share = share_from(volley->store, share.end, last))
        if (!shdi_pool_reserve(volley->store, share.tile, volley->start->plan, share.parked,
                               (size_t)(share.end - share.first), shdi_start_parts(volley->start)))
            return false;
    return true;
}

static void start_job(uint32_t job, uint32_t worker, void *context) {
    const struct volley *volley = context;
    const shd_camera *last = job_start(volley, job + 1);
    struct share next = share_from(volley->store, job_start(volley, job), last);
    struct pool *next_pool = pool_for(volley, next);
    (void)worker;
    while (next.tile) {
        struct share share = next;
        struct pool *pool = next_pool;
        fetch_shares(volley->store, share, last);
        next = share_from(volley->store, share.end, last), next_pool = pool_for(volley, next);
        if (next_pool) fetch_next_row(next_pool);

        uint32_t row = pool->plays.count;
        shdi_add_plays(share.tile, pool, share.first, (size_t)(share.end - share.first),
                       volley->start);
        for (const shd_camera *camera = share.first; volley->handles && camera < share.end;
             camera++)
            volley->handles[camera - volley->cameras] = shdi_handle_of(share.tile, pool, row++);
    }
}

static void run_jobs(struct volley *volley, shd_job_fn job) {
    if (volley->jobs == 1) {
        job(0, 0, volley);
    } else {
        volley->store->parallel_for(job, volley->jobs, volley, volley->store->parallel_for_user);
    }
}

shd_status shdi_try_volley(struct store *store, const struct command *command,
                           const struct start *start, bool *started) {
    *started = false;
    if (!command->cameras || has_copy_rules(start->plan)) return SHD_OK;
    size_t jobs = store->parallel_for ? command->count / PLAYS_A_JOB : 1;
    struct volley volley = {store,
                            command->cameras,
                            command->result,
                            command->count,
                            start,
                            (uint32_t)MAX(MIN(jobs, MOST_JOBS), 1),
                            {0}};
    uint32_t findings = 0;
    run_jobs(&volley, survey_job);
    for (uint32_t job = 0; job < volley.jobs; job++) findings |= volley.findings[job];
    if (findings & NO_VOLLEY) return SHD_OK;
    NEED(store, !(findings & LACKS_ROOM) || make_room(&volley));
    run_jobs(&volley, start_job);
    *started = true;
    return SHD_OK;
}
