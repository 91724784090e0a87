/* As much of Google Benchmark as the benchmarks need, for C. Its own flags work as usual. */
#ifndef SHUDDER_BENCH_HARNESS_H
#define SHUDDER_BENCH_HARNESS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_state bench_state;

/* Does the work `iterations` times, and returns the seconds that count. */
typedef double (*bench_fn)(bench_state *state, uint64_t iterations, void *user);

/* Takes Google Benchmark's flags out of the arguments. `help` prints the program's own. */
void bench_init(int *argc, char **argv, void (*help)(void));

/* With `iterations` at 0, the benchmark runs for --benchmark_min_time. */
void bench_add(const char *name, bench_fn run, void *user, uint64_t iterations);

void bench_add_context(const char *key, const char *value);
void bench_set_counter(bench_state *state, const char *name, double value);

/* Returns how many benchmarks matched the filter. */
uint64_t bench_run(void);

#ifdef __cplusplus
}
#endif
#endif
