#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _OPENMP
#include <omp.h>
#endif

#define LIBRARY_CALL(name) shd_##name,
const struct engine library_engine = {ENGINE_CALLS(LIBRARY_CALL)};

enum { ALIGNMENT = 64 };

struct block {
    struct block *next;
    _Alignas(ALIGNMENT) char bytes[];
};

void check(const struct crowd *crowd, shd_status status) {
    if (status == SHD_OK) return;
    fprintf(stderr, "%s: %s\n", crowd->workload->name,
            crowd->world ? crowd->engine->world_error(crowd->world) : shd_status_text(status));
    exit(1);
}

static void *allocate(size_t bytes) {
    bytes = (bytes / ALIGNMENT + 1) * ALIGNMENT;
    void *memory = aligned_alloc(ALIGNMENT, bytes);
    if (memory) return memset(memory, 0, bytes);
    fprintf(stderr, "out of memory for %zu bytes\n", bytes);
    exit(1);
}

void *crowd_allocate(struct crowd *crowd, size_t count, size_t size) {
    struct block *block = allocate(sizeof *block + count * size);
    block->next = crowd->blocks;
    crowd->blocks = block;
    return block->bytes;
}

#ifdef _OPENMP
static void parallel_for(shd_job_fn job, uint32_t count, void *context, void *user) {
#pragma omp parallel for schedule(dynamic) num_threads(((struct crowd *)user)->workload->threads)
    for (uint32_t i = 0; i < count; i++) job(i, (uint32_t)omp_get_thread_num(), context);
}
#endif

static void create_world(struct crowd *crowd) {
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    def.space = crowd->workload->space;
    def.backend = crowd->backend;
#ifdef _OPENMP
    if (crowd->workload->threads) {
        def.workers = crowd->workload->threads;
        def.parallel_for = parallel_for;
        def.parallel_for_user = crowd;
    }
#endif
    check(crowd, crowd->engine->world_create(&def, &crowd->world));
    crowd->cameras = crowd_allocate(crowd, crowd->count, sizeof *crowd->cameras);
    crowd->poses = crowd_allocate(crowd, crowd->count, sizeof *crowd->poses);
    check(crowd,
          crowd->engine->camera_add_many(crowd->world, crowd->cameras, crowd->count, NULL, 0));
}

struct crowd *crowd_create(const struct workload *workload, uint32_t count, const char *backend) {
    struct crowd *crowd = allocate(sizeof *crowd);
    crowd->workload = workload;
    crowd->engine = workload->engine ? workload->engine : &library_engine;
    crowd->backend = backend;
    crowd->count = count;
    crowd->units = count;
    crowd->dice = 1;
    if (!workload->worldless) create_world(crowd);
    workload->set_up(crowd);
    return crowd;
}

void crowd_destroy(struct crowd *crowd) {
    if (!crowd) return;
    if (crowd->world) crowd->engine->world_destroy(crowd->world);
    while (crowd->blocks) {
        struct block *next = crowd->blocks->next;
        free(crowd->blocks);
        crowd->blocks = next;
    }
    free(crowd);
}

uint32_t warm_up_of(const struct workload *workload) {
    return workload->warm_up ? workload->warm_up : 40;
}

void crowd_advance(struct crowd *crowd) {
    if (crowd->workload->prepare) crowd->workload->prepare(crowd);
    crowd->workload->run(crowd);
    crowd->runs++;
}

/* Profilers and emulators know the timed work by this function's name. */
void timed_runs(struct crowd *crowd, uint64_t runs);
__attribute__((noinline)) void timed_runs(struct crowd *crowd, uint64_t runs) {
    for (; runs; runs--) {
        crowd->workload->run(crowd);
        crowd->runs++;
    }
}

/* A thread's own clock is the one that other programs disturb least. Reading it is a system call,
 * though, which would show in the step of a small world. */
static double time_runs(struct crowd *crowd, uint64_t runs) {
    const bool by_wall = crowd->workload->threads || (runs == 1 && crowd->count < 1024);
    const clockid_t clock = by_wall ? CLOCK_MONOTONIC : CLOCK_THREAD_CPUTIME_ID;
    struct timespec start, end;
    clock_gettime(clock, &start);
    timed_runs(crowd, runs);
    clock_gettime(clock, &end);
    return (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) * 1e-9;
}

double crowd_time(struct crowd *crowd, uint64_t runs) {
    if (!crowd->workload->prepare) return time_runs(crowd, runs);
    double seconds = 0;
    for (; runs; runs--) {
        crowd->workload->prepare(crowd);
        seconds += time_runs(crowd, 1);
    }
    return seconds;
}

shd_world_info crowd_info(const struct crowd *crowd) {
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    info.backend = "baseline";
    info.bytes = crowd->own_bytes;
    if (crowd->world) check(crowd, crowd->engine->world_get_info(crowd->world, &info));
    return info;
}

uint32_t roll(struct crowd *crowd, uint32_t sides) {
    crowd->dice = crowd->dice * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)((crowd->dice >> 32) * sides >> 32);
}

float between(struct crowd *crowd, float low, float high) {
    return low + (high - low) * (float)roll(crowd, 4096) / 4096;
}

void shuffle_cameras(struct crowd *crowd) {
    for (uint32_t left = crowd->count; left > 1; left--) {
        const uint32_t other = roll(crowd, left);
        const shd_camera kept = crowd->cameras[other];
        crowd->cameras[other] = crowd->cameras[left - 1];
        crowd->cameras[left - 1] = kept;
    }
}

void step(struct crowd *crowd) {
    check(crowd, shd_step_time(crowd->world, SHD_SECOND / STEPS_A_SECOND));
}

void step_and_read(struct crowd *crowd) {
    step(crowd);
    check(crowd, shd_camera_pose_many(crowd->world, crowd->cameras, crowd->count, crowd->poses,
                                      sizeof *crowd->poses));
}

shd_shake library_shake(struct crowd *crowd, const char *name) {
    shd_shake shake;
    check(crowd, crowd->engine->shake_from_library(crowd->world, name, &shake));
    return shake;
}

shd_layer_def layer_of(shd_kind kind, const float *move, const float *tilt) {
    shd_layer_def layer;
    shd_layer_def_init(&layer, sizeof layer, kind);
    if (move) memcpy(layer.move.amount, move, sizeof layer.move.amount);
    if (tilt) memcpy(layer.tilt.amount, tilt, sizeof layer.tilt.amount);
    return layer;
}

shd_shake add_shake(struct crowd *crowd, const char *name, const char *group, shd_plays plays,
                    const shd_layer_def *layers, uint32_t count) {
    shd_shake_def def;
    shd_shake_def_init(&def, sizeof def);
    def.name = name;
    def.group = group;
    def.plays = plays;
    def.layers = layers;
    def.layer_count = count;
    shd_shake shake;
    check(crowd, shd_shake_add(crowd->world, &def, &shake));
    return shake;
}
