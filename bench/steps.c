/* Runs one workload with no harness and no clock, for profilers and emulators:
 *
 *     perf record shudder-steps match 16384 2000
 *     valgrind --tool=callgrind --toggle-collect=measured_steps shudder-steps match 1024 20 */
#include "workloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void measured_steps(struct crowd *crowd, long steps);

/* Stays a function of its own, so that a tool can tell it from the set-up. */
__attribute__((noinline)) void measured_steps(struct crowd *crowd, long steps) {
    while (steps--) {
        if (crowd->workload->prepare) crowd->workload->prepare(crowd);
        crowd->workload->run(crowd);
    }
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
        const long cameras = number(argv[2], SHD_MAX_CAMERAS), steps = number(argv[3], INT32_MAX);
        for (size_t i = 0; cameras && steps && (workload = workload_at(i)); i++) {
            if (strcmp(workload->name, argv[1]) != 0) continue;
            struct crowd *crowd = crowd_create(workload, (uint32_t)cameras, argv[4]);
            measured_steps(crowd, steps);
            crowd_destroy(crowd);
            return 0;
        }
    }
    fputs("usage: shudder-steps WORKLOAD CAMERAS STEPS [BACKEND]\nworkloads:", stderr);
    for (size_t i = 0; (workload = workload_at(i)); i++) fprintf(stderr, " %s", workload->name);
    fputs("\n", stderr);
    return 2;
}
