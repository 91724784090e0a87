#include "pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Waking a sleeping thread takes longer than a step of a thousand cameras, so a worker looks for
 * work this long before it sleeps. */
#define STAYS_AWAKE 0.002 /* seconds */
enum { LOOKS_BEFORE_YIELDING = 2000 };

/* Each worker starts on a range of its own, which is the same at every step and so still in its
 * cache. When that is done, it helps with the others'. */
struct worker {
    alignas(CACHE_LINE) _Atomic uint64_t range; /* the next index, and above it the end */
    struct pool *pool;
    pthread_t thread;
};

struct pool {
    struct worker *workers;
    uint32_t count;
    shd_job_fn job; /* these two are read only while one of their indices is held */
    void *context;
    _Atomic uint32_t round, unfinished, sleepers;
    _Atomic bool closing;
    pthread_mutex_t lock;
    pthread_cond_t wake;
};

static bool take_index(struct worker *owner, uint32_t *index) {
    uint64_t range = atomic_load(&owner->range);
    while ((uint32_t)range < range >> 32)
        if (atomic_compare_exchange_weak(&owner->range, &range, range + 1)) {
            *index = (uint32_t)range;
            return true;
        }
    return false;
}

static void work(struct pool *pool, uint32_t worker) {
    uint32_t done = 0;
    for (uint32_t i = 0, index; i < pool->count; i++)
        for (; take_index(&pool->workers[(worker + i) % pool->count], &index); done++)
            pool->job(index, worker, pool->context);
    if (done) atomic_fetch_sub(&pool->unfinished, done);
}

static void wait_for_round(struct pool *pool, uint32_t seen) {
    for (double until = seconds_now() + STAYS_AWAKE; seconds_now() < until; sched_yield())
        for (int look = 0; look < LOOKS_BEFORE_YIELDING; look++)
            if (atomic_load(&pool->round) != seen) return;
    pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    while (atomic_load(&pool->round) == seen) pthread_cond_wait(&pool->wake, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *argument) {
    struct worker *worker = argument;
    struct pool *pool = worker->pool;
    for (uint32_t seen = 0; !atomic_load(&pool->closing);) {
        wait_for_round(pool, seen);
        seen = atomic_load(&pool->round);
        work(pool, (uint32_t)(worker - pool->workers));
    }
    return NULL;
}

static void start_round(struct pool *pool) {
    atomic_fetch_add(&pool->round, 1);
    if (!atomic_load(&pool->sleepers)) return;
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(&pool->wake);
    pthread_mutex_unlock(&pool->lock);
}

void pool_run(shd_job_fn job, uint32_t count, void *context, void *user) {
    struct pool *pool = user;
    pool->job = job;
    pool->context = context;
    atomic_store(&pool->unfinished, count);
    for (uint64_t w = 0; w < pool->count; w++)
        atomic_store(&pool->workers[w].range,
                     count * (w + 1) / pool->count << 32 | count * w / pool->count);
    start_round(pool);
    work(pool, 0);
    for (uint32_t look = 1; atomic_load(&pool->unfinished); look++)
        if (look % LOOKS_BEFORE_YIELDING == 0) sched_yield();
}

static void close_pool(struct pool *pool, uint32_t started) {
    atomic_store(&pool->closing, true);
    start_round(pool);
    for (uint32_t w = 1; w < started; w++) pthread_join(pool->workers[w].thread, NULL);
    pthread_mutex_destroy(&pool->lock);
    pthread_cond_destroy(&pool->wake);
    free(pool->workers);
    free(pool);
}

struct pool *pool_create(uint32_t workers) {
    struct pool *pool = allocate(1, sizeof *pool);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->wake, NULL);
    pool->count = workers;
    pool->workers = aligned_alloc(CACHE_LINE, workers * sizeof *pool->workers);
    if (!pool->workers) {
        close_pool(pool, 0);
        return NULL;
    }
    for (uint32_t w = 0; w < workers; w++) pool->workers[w] = (struct worker){.pool = pool};
    for (uint32_t w = 1; w < workers; w++)
        if (pthread_create(&pool->workers[w].thread, NULL, serve, &pool->workers[w])) {
            close_pool(pool, w);
            return NULL;
        }
    return pool;
}

void pool_destroy(struct pool *pool) {
    if (pool) close_pool(pool, pool->count);
}
