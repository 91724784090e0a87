/* The store: a world's definitions and all of its changing state. Whatever changes it first checks,
 * then reserves memory, and then applies without failing.
 *
 * A member that is marked "derived" can be worked out from the others. One file keeps each of them
 * up to date, and rebuilds it after a restore; the tests' validate() checks them all. */
#ifndef SHDI_STATE_STORE_H
#define SHDI_STATE_STORE_H

#include "defs/commands.h"
#include "kernels/backend.h"

enum { TILE_WORDS = TILE / 64, MOST_TILES = SHD_MAX_CAMERAS / TILE };

/* What the cameras of one pool have in common. */
struct pool_key {
    bool parked;   /* They are disabled, so their plays only age. */
    uint8_t clock; /* The slot of their clock. */
};

/* The plays of one shake on one tile's cameras. pools.h describes its rows. */
struct pool {
    uint64_t id; /* The shake's. */
    const struct plan *plan;
    struct pool_key key;
    struct table table;
    struct plays *plays; /* The table's view. */
    firing_nodes firings;

    /* Derived, by pools.c. */
    uint32_t dense; /* The rows before this one are laid out by lane. */
    uint32_t play_count, camera_count;
    /* The index of the other rows: a chain for each lane, modulo the count. */
    LIST(uint32_t) buckets;
    LIST(void *) view;   /* The memory of `plays`. */
    uint32_t idle_steps; /* How long it has been empty and unwanted. */
    bool pinned;         /* The host has reserved it. */
    struct {
        uint64_t command; /* The counts are of this command alone. */
        uint32_t rows, firings;
    } promised;
};

/* An event that was sent to a camera: waiting, or fired in the last step. */
struct event {
    uint32_t next;
    bool fired;
    uint64_t name;
    shd_time time;
    float strength;
    uint32_t direction; /* Packed, or 0 for none. */
};

/* A number that a camera keeps under a key. Snapshots hold the kinds' values. */
enum camera_entry {
    ENTRY_SCALE = 1,        /* By group and source. */
    ENTRY_EVENT_SHAKE = 2,  /* The strength, by event and shake. */
    ENTRY_VOLUME_SCALE = 3, /* The product of the volumes' scales, by group. */
    ENTRY_INSIDE = 4,       /* 1 inside a volume's shape, by its slot and generation. */
    ENTRY_HELD = 5,         /* The weight at which a volume holds a shake, by slot and shake. */
    ENTRY_PROFILE =
        6, /* The weight that a profile had when the cross-fade began, by 0 and its id. */
    ENTRY_KINDS
};

struct entry {
    uint32_t next;
    enum camera_entry kind;
    uint64_t key[2];
    float value;
};

/* One camera's share in what a watcher shows. The shares of a watcher add up to 1. */
struct share {
    uint32_t next;
    shd_camera source;
    float from, to, length;
    float elapsed_before, elapsed;

    /* Derived, by watchers.c. The source's tile leaves its shake in `pose`. */
    uint32_t watcher;     /* A slot. */
    uint32_t siblings[2]; /* The shares of the same source, before and after this one. */
    float pose[AXES];
};

/* How far a tile has come through a step; see world/step.c. */
struct progress {
    uint32_t stage;
    uint32_t tasks_done, tasks_seen;
    struct prefetch_list *ahead; /* Its worker's, while that has another tile to go on to. */
    bool ran_out;                /* Memory was refused, so some plays did not start. */
};

/* TILE camera slots and what plays on them: the unit of cache and of threading. */
struct tile {
    uint32_t index;
    uint32_t lanes;              /* Derived, by slots.c: one more than the last lane in use. */
    uint64_t in_use[TILE_WORDS]; /* Derived, by slots.c. */
    uint64_t marked[TILE_WORDS]; /* The lanes that the open batch names, and how often. */
    uint32_t marked_count;
    struct progress progress;
    bool resting;    /* Derived, by world/evaluate.c: every pose and duck is 0. */
    bool has_spent;  /* Derived, by watchers.c: a share may have faded out. */
    bool is_located; /* Derived, by camera_index.c: `bounds` and the locations are up to date. */
    bool is_sampled; /* Within a sample: it is to be evaluated. */
    bool left_out;   /* A player's focus does not need it, so no work is done on it. */
    uint64_t plays_refused; /* For shd_world_info. It is no part of the state. */
    struct bounds bounds;
    uint64_t volumes_version;           /* Of the index that its clearances were measured in. */
    uint64_t strayed[TILE_WORDS];       /* Those that camera_index.c has to file anew. */
    uint32_t entry_counts[ENTRY_KINDS]; /* Derived, by entries.c. */

    LIST(struct pool *) pools; /* By shake, which fixes the order of summing. */
    uint8_t pool_hints[64];    /* Derived, by pools.c: where a shake's pool may be, by its id. */
    NODES(struct event) events;
    NODES(struct entry) entries;
    struct cameras cameras;
};

struct volume {
    struct region region;
    uint64_t shake, on_enter, on_exit;
    float scales[SHD_MAX_GROUPS];
    float strength;
    uint32_t generation; /* Odd while the slot is in use. */
};

/* Derived, by volume_index.c: which volumes touch each cell of space. Each level has cells of one
 * size, a power of two, and cells are hashed into buckets. */
struct volume_index {
    bool is_stale;
    uint64_t version;      /* How often it has been built. */
    uint64_t levels;       /* A bit for each that has a volume. */
    uint32_t mask;         /* Of a bucket's number. */
    LIST(uint32_t) starts; /* Where each bucket's slots start, and one more for the end. */
    LIST(uint16_t) slots;
    LIST(struct bounds) bounds;
};

struct ring_link {
    uint32_t before, after;
};

/* Derived, by camera_index.c: the cameras in each cell of space, at one level. */
struct camera_index {
    uint32_t tiles; /* How many it covers, which is 0 if there is no index. */
    uint32_t level;
    uint32_t buckets;             /* A power of two. */
    bool is_current;              /* No camera has come or moved since it was brought up to date. */
    size_t wasted;                /* The work that places have spent in vain, roughly in cameras. */
    LIST(uint32_t) hashes;        /* For each slot, that of the cell that it is filed under. */
    LIST(struct ring_link) links; /* For each slot, and then for each bucket. */
};

struct clip {
    uint64_t shake;
    shd_time start, end;
    float strength;
    struct curve curve;
};

/* A rig, a timeline or a profile. */
struct named_def {
    struct def_copy copy;
    struct arena arena;
    const struct clip *clips;
    struct profile_plan *profile;
};

struct definition {
    uint64_t id;
    union {
        struct plan *plan;
        struct named_def *named;
    };
};

typedef LIST(struct definition) catalog; /* It is sorted by id. */

struct named_clock {
    char name[SHD_MAX_NAME + 1];
    double time_scale; /* Times the world's. */
    struct tick tick;
};

/* The host's threads, and a scratch for each. */
struct workers {
    shd_parallel_for_fn parallel_for; /* Or NULL. */
    void *user;
    uint32_t count;
    unsigned char *scratches;
    size_t scratch_size;
    uint32_t lanes, groups, clocks; /* What a scratch has room for. */
    bool has_passes;                /* It also has room for the copy that world/passes.c keeps. */
};

struct store {
    struct allocator allocator;
    const struct backend *backend;
    struct workers workers;
    struct setting setting;
    shd_space space;
    shd_fov_axis fov_axis; /* These two are only passed on, to recordings. */
    float aspect;

    catalog shakes, rigs, timelines, profiles;
    LIST(struct plan *) retired; /* Replaced versions that are still fading out, by id and hash. */
    struct mixer_plan *mixer;
    struct value_names values;
    uint64_t catalogs_hash, thresholds_hash; /* Neither depends on the order of loading. */
    /* A replaced definition, kept until the recorder has seen the command. */
    struct arena discarded;

    uint64_t seed;
    double time_scale;
    bool hold_peaks;
    uint32_t cameras_added; /* Ever. */
    LIST(struct tile *) tiles;
    LIST(struct volume) volumes;
    NODES(struct share) shares;

    uint32_t clock_count;
    /* After a restore that eases, the real time until which the viewer waits; else 0. Meanwhile
     * each carry holds its camera's whole pose. */
    shd_time held_until;
    uint64_t command_count;
    uint32_t camera_count; /* Derived, by slots.c. */
    uint32_t tiles_in_use; /* Derived, by slots.c: one more than the last with a camera. */
    uint64_t full_tiles[MOST_TILES / 64]; /* Derived, by slots.c. */
    struct volume_index volume_index;
    struct camera_index camera_index;
    bool has_carries;     /* Derived, by tiles.c: some tile has that part. */
    bool has_rumble;      /* Derived, by tiles.c: some tile has that part. */
    bool poses_are_stale; /* After a restore, until somebody reads one. */

    LIST(struct tile *) batch_tiles, sampled_tiles; /* Room for a list of every tile. */
    LIST(struct reached) reached;                   /* Room for the cameras that a place reaches. */
    uint64_t built_in_events[8]; /* The ids of "footstep", then of each FIRED_ bit. */
    struct named_clock clocks[SHD_MAX_CLOCKS];
    struct error error, warning;
    struct camera_schema schema;
};

/* A camera that a place or a volume reaches. */
struct reached {
    uint32_t slot;
    float weight;
    float outside;   /* How far it is from the shape. */
    float offset[3]; /* From the centre. */
};

static inline struct tile *tile_of(const struct store *store, uint32_t slot) {
    return store->tiles.items[slot / TILE];
}

static inline bool has_bit(const uint64_t *bits, size_t index) {
    return bits[index / 64] >> index % 64 & 1;
}
static inline void set_bit(uint64_t *bits, size_t index) {
    bits[index / 64] |= (uint64_t)1 << index % 64;
}
static inline void clear_bit(uint64_t *bits, size_t index) {
    bits[index / 64] &= ~((uint64_t)1 << index % 64);
}

/* The first two visit each lane that has a bit. The third visits each camera whose cell in a column
 * of links is not 0. A `break` leaves none of them. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_LANES_BELOW(lane, bits, count)                                                         \
    for (uint32_t lane##_first = 0, lane = 0; lane##_first < (count); lane##_first += 64)          \
        for (uint64_t lane##_rest = (bits)[lane##_first / 64];                                     \
             lane##_rest && (lane = lane##_first + lowest_bit(lane##_rest), true);                 \
             lane##_rest &= lane##_rest - 1)
#define FOR_LANES(lane, bits) FOR_LANES_BELOW (lane, bits, TILE)
#define FOR_FLAGGED(lane, store, tile, links)                                                      \
    for (uint64_t lane##_bits[TILE_WORDS] = {0},                                                   \
                  lane##_once = (mark_flagged(store, tile, links, UINT32_MAX, lane##_bits), 1);    \
         lane##_once; lane##_once = 0)                                                             \
        FOR_LANES_BELOW (lane, lane##_bits, (tile)->lanes)
#define FOR_POINTERS(type, item, list)                                                             \
    for (type *const *item##_at = (list).items, *item = NULL;                                      \
         item##_at && item##_at < (list).items + (list).count && (item = *item##_at); item##_at++)
#define FOR_TILES(one, store) FOR_POINTERS (struct tile, one, (store)->tiles)
#define FOR_TILES_IN_USE(one, store)                                                               \
    for (struct tile **one##_at = (store)->tiles.items, *one = NULL;                               \
         (store)->tiles_in_use && one##_at < (store)->tiles.items + (store)->tiles_in_use &&       \
         (one = *one##_at);                                                                        \
         one##_at++)
#define FOR_POOLS(one, tile) FOR_POINTERS (struct pool, one, (tile)->pools)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The backend to call for a kernel that one_vector.c lists, over this many lanes of a tile. */
static inline const struct backend *backend_for(const struct store *store, const struct tile *tile,
                                                uint32_t lanes) {
    const struct backend *backend = store->backend;
    bool fits = lanes && MAX(lanes, tile->lanes) <= backend->one_vector_lanes;
    return SHORTCUT(fits) ? backend->one_vector : backend;
}

static inline shd_camera camera_at(const struct tile *tile, uint32_t lane) {
    return (shd_camera){tile->index * TILE + lane, tile->cameras.identity.generation[lane]};
}

static inline bool camera_is_live(const struct store *store, shd_camera camera) {
    if (camera.slot / TILE >= store->tiles.count || camera.generation % 2 == 0) return false;
    const struct tile *tile = tile_of(store, camera.slot);
    return camera.slot % TILE < tile->lanes &&
           tile->cameras.identity.generation[camera.slot % TILE] == camera.generation;
}

/* Call when a tile's cameras come, go or move. It is not for workers. */
static inline void note_moves(struct store *store, struct tile *tile) {
    tile->is_located = false;
    store->camera_index.is_current = false;
}

static inline bool is_disabled(const struct tile *tile, uint32_t lane) {
    return tile->cameras.identity.status[lane] & CAMERA_DISABLED;
}

/* The last step on the clock in a slot, where 0 is the world's. */
static inline const struct tick *tick_on(const struct store *store, uint32_t clock) {
    return clock ? &store->clocks[clock - 1].tick : &store->setting.tick;
}

static inline const struct tick *tick_of(const struct store *store, const struct tile *tile,
                                         uint32_t lane) {
    return tick_on(store, tile->cameras.clock.slot[lane]);
}

static inline const struct tick *tick_of_pool(const struct store *store, const struct pool *pool) {
    return tick_on(store, pool->key.clock);
}

/* Between steps, a change takes effect at the end of the last. */
static inline void finish_ticks(struct store *store) {
    memcpy(store->setting.tick.now, store->setting.tick.end, sizeof store->setting.tick.now);
    for (struct named_clock *clock = store->clocks; clock < store->clocks + store->clock_count;
         clock++)
        memcpy(clock->tick.now, clock->tick.end, sizeof clock->tick.now);
}

/* That of the pools which hold a camera's plays. */
static inline struct pool_key pool_key_of(const struct tile *tile, uint32_t lane) {
    return (struct pool_key){is_disabled(tile, lane), (uint8_t)tile->cameras.clock.slot[lane]};
}

/* Keys as numbers, to compare and sort them. */
static inline uint32_t rank_of_key(struct pool_key key) { return 2u * key.clock + key.parked; }
static inline struct pool_key key_of_rank(uint32_t rank) {
    return (struct pool_key){rank % 2, (uint8_t)(rank / 2)};
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_POOL_KEYS(key, store)                                                                  \
    for (struct pool_key key = {false, 0}; key.clock <= (store)->clock_count;                      \
         key = key_of_rank(rank_of_key(key) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Sets a bit in `lanes` for each camera whose cell in a column has a bit of `mask`. */
static inline void mark_flagged(const struct store *store, const struct tile *tile,
                                const uint32_t *column, uint32_t mask, uint64_t lanes[TILE_WORDS]) {
    store->backend->find_flagged(column, tile->lanes, mask, lanes);
}

/* A tile's cameras as the lanes of a kernel. */
static inline struct camera_lanes camera_lanes(const struct store *store, const struct tile *tile,
                                               const struct moment *moment) {
    return (struct camera_lanes){&store->setting, moment, &tile->cameras,
                                 tile->lanes,     NULL,   tile->progress.ahead};
}

#endif
