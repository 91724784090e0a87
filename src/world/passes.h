/* A kernel takes one setting for all of its lanes. So where a tile's cameras differ in clock or
 * profile, it is run once for each setting, and each camera keeps the outcome of its own pass. */
#ifndef SHDI_WORLD_PASSES_H
#define SHDI_WORLD_PASSES_H

#include "state/store.h"

/* The moment at a time on the real clock, with a window before it. */
struct moment shdi_moment_at(const struct tick *tick, shd_time time, shd_time window);

/* A tile's lanes, with a setting and a moment of their own. */
struct own_lanes {
    struct camera_lanes lanes;
    struct setting setting;
    struct moment moment;
};

/* Fills `own` with the world's lanes as they are on the clock in a slot, and under a profile. */
const struct camera_lanes *shdi_own_lanes(const struct store *store,
                                          const struct camera_lanes *world, uint32_t clock,
                                          uint64_t profile, struct own_lanes *own);

/* The lanes for a pool's kernels. They may lie in `own`. */
static inline const struct camera_lanes *lanes_for_pool(const struct store *store,
                                                        const struct camera_lanes *world,
                                                        const struct pool *pool,
                                                        struct own_lanes *own) {
    return pool->key.clock ? shdi_own_lanes(store, world, pool->key.clock, 0, own) : world;
}

/* The parts from `first` to before `end`. */
struct parts {
    uint32_t first, end;
};

struct pass {
    const struct camera_lanes *lanes;
    uint32_t clock;
    uint32_t *chosen;       /* A mask for each camera that this pass is for, or NULL for all. */
    struct scratch scratch; /* What the kernel may use. */

    const struct store *store;
    const struct tile *tile;
    const struct camera_lanes *world;
    struct parts written;
    unsigned char *kept;       /* A copy of the written parts. */
    uint32_t *listed, count;   /* The chosen cameras' lanes. */
    uint64_t left[TILE_WORDS]; /* The cameras that are yet to have their pass. */
    struct own_lanes own;
};

void shdi_first_pass(struct pass *pass);
bool shdi_next_pass(struct pass *pass);

static inline struct pass *begin_passes(struct pass *pass, const struct store *store,
                                        const struct tile *tile, const struct camera_lanes *world,
                                        struct parts written, struct scratch scratch) {
    pass->lanes = world;
    pass->clock = 0;
    pass->chosen = NULL;
    pass->scratch = scratch;
    if (!has_part(&tile->cameras, PART_CLOCK) && !has_part(&tile->cameras, PART_PROFILE))
        return pass;
    pass->store = store;
    pass->tile = tile;
    pass->world = world;
    pass->written = written;
    shdi_first_pass(pass);
    return pass;
}

/* The body may write the cameras' parts from `first` to before `end`, and may not `break`. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_PASSES(one, store, tile, world, first, end, scratch)                                   \
    for (struct pass one##_room, *one = begin_passes(&one##_room, store, tile, world,              \
                                                     (struct parts){first, end}, scratch);         \
         one; one = one->chosen && shdi_next_pass(one) ? one : NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
