/* Every workload. Each file lists its own, and ends the list with a null name. */
#ifndef SHUDDER_BENCH_WORKLOADS_H
#define SHUDDER_BENCH_WORKLOADS_H

#include "crowd.h"

extern const struct workload arena_workloads[], race_workloads[], match_workloads[],
    match_baseline_workloads[], call_workloads[], pair_workloads[], layer_workloads[],
    ragged_workloads[];

/* NULL past the last. */
const struct workload *workload_at(size_t index);

#endif
