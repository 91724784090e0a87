#include "harness.h"

#include <benchmark/benchmark.h>

struct bench_state {
    benchmark::State &state;
};

void bench_init(int *argc, char **argv, void (*help)(void)) {
    static void (*const own_help)(void) = help;
    benchmark::Initialize(argc, argv, [] {
        own_help();
        benchmark::PrintDefaultHelp();
    });
}

void bench_add(const char *name, bench_fn run, void *user, uint64_t iterations) {
    const auto batch = [run, user](benchmark::State &state) {
        bench_state wrapped{state};
        while (state.KeepRunningBatch(state.max_iterations))
            state.SetIterationTime(run(&wrapped, state.max_iterations, user));
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
    auto *added = benchmark::RegisterBenchmark(name, batch);
    added->UseManualTime()->Unit(benchmark::kMicrosecond);
    if (iterations) added->Iterations(static_cast<benchmark::IterationCount>(iterations));
}

void bench_add_context(const char *key, const char *value) {
    benchmark::AddCustomContext(key, value);
}

void bench_set_counter(bench_state *state, const char *name, double value) {
    state->state.counters[name] = value;
}

uint64_t bench_run(void) {
    const uint64_t matched = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    return matched;
}
