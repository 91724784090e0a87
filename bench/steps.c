/* Runs one workload with no harness, for a quick look, a profiler or an emulator:
 *
 *     perf record shudder-steps arena 16384 600
 *     valgrind --tool=callgrind --toggle-collect='timed_runs*' shudder-steps arena 1024 60
 *
 * It prints one line of JSON. Times are for each camera and step, or for each call where the
 * workload counts calls. `hash` covers every view of every step, the warm-up included; where no
 * views are read, it is 0. */
#include "workloads.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static uint64_t hash_views(const struct crowd *crowd, uint64_t hash) {
    if (!crowd->views) return hash;
    for (size_t at = 0; at < crowd->count * sizeof *crowd->views; at += sizeof hash) {
        uint64_t word;
        memcpy(&word, (const char *)crowd->views + at, sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
        hash ^= hash >> 29;
    }
    return hash;
}

static int ascending(const void *a, const void *b) {
    const double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static void measure(struct crowd *crowd, size_t steps) {
    uint64_t hash = 0;
    while (crowd->runs < warm_up_of(crowd->workload)) {
        crowd_advance(crowd);
        hash = hash_views(crowd, hash);
    }
    double *took = crowd_allocate(crowd, steps, sizeof *took), total = 0;
    for (size_t i = 0; i < steps; i++) {
        took[i] = crowd_time(crowd, 1) * 1e9 / crowd->units;
        total += took[i];
        hash = hash_views(crowd, hash);
    }
    qsort(took, steps, sizeof *took, ascending);
    const shd_world_info info = crowd_info(crowd);
    printf("{\"cameras\": %u, \"backend\": \"%s\", \"median_ns\": %.1f, \"mean_ns\": %.1f, "
           "\"p99_ns\": %.1f, \"bytes\": %.0f, \"plays\": %.2f, \"hash\": \"%016" PRIx64 "\"}\n",
           crowd->count, info.backend, took[steps / 2], total / (double)steps,
           took[steps * 99 / 100], (double)info.bytes / crowd->count,
           (double)info.play_count / crowd->count, hash);
}

/* 0 unless `text` is a whole number from 1 to `most`. */
static long number(const char *text, long most) {
    char *end;
    const long value = strtol(text, &end, 10);
    return *end || value < 1 || value > most ? 0 : value;
}

int main(int argc, char **argv) {
    const struct workload *workload;
    if (argc == 4 || argc == 5) {
        const long cameras = number(argv[2], SHD_MAX_CAMERAS), steps = number(argv[3], 10000000);
        for (size_t i = 0; cameras && steps && (workload = workload_at(i)); i++) {
            if (strcmp(workload->name, argv[1]) != 0) continue;
            struct crowd *crowd = crowd_create(workload, (uint32_t)cameras, argv[4]);
            measure(crowd, (size_t)steps);
            crowd_destroy(crowd);
            return 0;
        }
    }
    fputs("usage: shudder-steps WORKLOAD CAMERAS STEPS [BACKEND]\n\n", stderr);
    for (size_t i = 0; (workload = workload_at(i)); i++)
        fprintf(stderr, "  %-22s %s\n", workload->name, workload->about);
    return 2;
}
