/* Registers every workload at each of its sizes, as WORKLOAD/BACKEND/CAMERAS. */
#include "harness.h"
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_CACHED = 65536 }; /* cameras */

/* Crowds are kept between batches, so that interleaving them costs no set-up. */
static struct entry {
    const struct workload *workload;
    const char *backend;
    uint32_t count;
    struct crowd *crowd;
    struct entry *next;
} * entries;

/* How many runs the crowd has left before its workload starts again. */
static uint64_t runs_left(const struct crowd *crowd) {
    const struct workload *workload = crowd->workload;
    return workload->length ? warm_up_of(workload) + workload->length - crowd->runs : UINT64_MAX;
}

static struct crowd *crowd_of(struct entry *entry) {
    if (entry->crowd && runs_left(entry->crowd)) return entry->crowd;
    crowd_destroy(entry->crowd);
    entry->crowd = crowd_create(entry->workload, entry->count, entry->backend);
    while (entry->crowd->runs < warm_up_of(entry->workload)) crowd_advance(entry->crowd);
    return entry->crowd;
}

static double measure(bench_state *state, uint64_t iterations, void *user) {
    struct entry *entry = user;
    /* Other crowds have had the cache since this one's last batch. */
    if (entry->count <= LARGEST_CACHED)
        for (int i = 0; i < 2; i++) crowd_advance(crowd_of(entry));
    double seconds = 0;
    for (uint64_t left = iterations; left;) {
        struct crowd *crowd = crowd_of(entry);
        const uint64_t runs = left < runs_left(crowd) ? left : runs_left(crowd);
        seconds += crowd_time(crowd, runs);
        left -= runs;
    }
    bench_set_counter(state, "ns_each", seconds * 1e9 / (double)iterations / entry->crowd->units);
    bench_set_counter(state, "bytes", (double)crowd_info(entry->crowd).bytes);
    return seconds;
}

/* A game's batches have a fixed length, so that every backend and the baseline are timed on the
 * same steps of it. */
static uint64_t iterations_of(const struct workload *workload, uint32_t count) {
    enum { CAMERA_STEPS = 262144 };
    if (workload->iterations || !workload->length) return workload->iterations;
    const uint32_t steps = (CAMERA_STEPS + count - 1) / count;
    return steps < workload->length ? steps : workload->length;
}

static void add(const struct workload *workload, const char *backend) {
    static const uint32_t usual_size[] = {16384, 0};
    for (const uint32_t *size = workload->sizes ? workload->sizes : usual_size; *size; size++) {
        struct entry *entry = malloc(sizeof *entry);
        if (!entry) exit(1);
        *entry = (struct entry){workload, backend, *size, NULL, entries};
        entries = entry;
        char name[128];
        if (backend)
            snprintf(name, sizeof name, "%s/%s/%u", workload->name, backend, *size);
        else
            snprintf(name, sizeof name, "%s/%u", workload->name, *size);
        bench_add(name, measure, entry, iterations_of(workload, *size));
    }
}

static void help(void) {
    puts("shudder-bench [--backend=NAME] [Google Benchmark's flags]\n\n"
         "The games run on every backend, and the other workloads on NAME or the default.\n"
         "ns_each is for each camera and step, or for each call where a workload counts calls.\n");
    const struct workload *workload;
    for (size_t i = 0; (workload = workload_at(i)); i++)
        printf("  %-22s %s\n", workload->name, workload->about);
    puts("");
}

static bool runs_here(const char *backend) {
    for (uint32_t i = 0; shd_backend_name(i); i++)
        if (!strcmp(shd_backend_name(i), backend)) return true;
    return false;
}

int main(int argc, char **argv) {
    static const char flag[] = "--backend=";
    const char *backend = shd_backend_name(0);
    bench_init(&argc, argv, help);
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], flag, strlen(flag)) != 0) {
            fprintf(stderr, "unknown argument '%s'; see --help\n", argv[i]);
            return 2;
        }
        backend = argv[i] + strlen(flag);
    }
    if (!runs_here(backend)) {
        fprintf(stderr, "no backend '%s' runs on this processor\n", backend);
        return 2;
    }

    const struct workload *workload;
    for (size_t i = 0; (workload = workload_at(i)); i++) {
        if (workload->every_backend)
            for (uint32_t k = 0; shd_backend_name(k); k++) add(workload, shd_backend_name(k));
        else
            add(workload, workload->engine || workload->worldless ? NULL : backend);
    }
    bench_add_context("shudder", shd_version());
    bench_add_context("backend", backend);
    bench_add_context("compiler", BENCH_COMPILER);
    const uint64_t matched = bench_run();
    for (const struct entry *entry = entries; entry; entry = entry->next)
        crowd_destroy(entry->crowd);
    return matched ? 0 : 1;
}
