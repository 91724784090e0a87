/* Every workload. Each file lists its own, and ends the list with a null name. */
#ifndef SHUDDER_BENCH_WORKLOADS_H
#define SHUDDER_BENCH_WORKLOADS_H

#include "crowd.h"

extern const struct workload match_workloads[], baseline_workloads[], fused_workloads[],
    layer_workloads[], ragged_workloads[];

/* From split-screen to a million, ending in 0. */
extern const uint32_t all_sizes[];

/* NULL past the last. */
const struct workload *workload_at(size_t index);

#endif
