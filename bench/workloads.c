#include "workloads.h"

const uint32_t all_sizes[] = {4, 16, 64, 256, 1024, 4096, 16384, 65536, 262144, 1048576, 0};

static const struct workload *const lists[] = {
    match_workloads, baseline_workloads,
#ifdef BENCH_HAS_FUSED
    fused_workloads,
#endif
    layer_workloads, ragged_workloads,
};

const struct workload *workload_at(size_t index) {
    for (size_t list = 0; list < COUNT(lists); list++)
        for (const struct workload *workload = lists[list]; workload->name; workload++)
            if (index-- == 0) return workload;
    return NULL;
}
