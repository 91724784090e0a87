#include "workloads.h"

static const struct workload *const lists[] = {
    arena_workloads,          race_workloads, match_workloads,
#ifdef BENCH_HAS_STB
    match_baseline_workloads,
#endif
    call_workloads,           pair_workloads, layer_workloads, ragged_workloads,
};

const struct workload *workload_at(size_t index) {
    for (size_t list = 0; list < COUNT(lists); list++)
        for (const struct workload *workload = lists[list]; workload->name; workload++)
            if (index-- == 0) return workload;
    return NULL;
}
