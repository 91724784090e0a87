/* Plays that the host starts at a place, on the cameras in its reach. */
#include "sources/sources.h"
#include "store/reach.h"

/* Those of store->reached that are on one tile. */
struct cluster {
    struct tile *tile;
    const struct reached *items;
    uint32_t count;
};

static bool next_cluster(const struct store *store, struct cluster *cluster) {
    const struct reached *end = store->reached.items + store->reached.count;
    cluster->items += cluster->count, cluster->count = 0;
    if (cluster->items == end) return false;
    cluster->tile = store->tiles.items[cluster->items->slot / TILE];
    while (cluster->items + cluster->count < end &&
           cluster->items[cluster->count].slot / TILE == cluster->tile->index)
        cluster->count++;
    return true;
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_CLUSTERS(one, store)                                                                   \
    for (struct cluster one = {.items = (store)->reached.items};                                   \
         (store)->reached.count && next_cluster(store, &(one));)
/* NOLINTEND(bugprone-macro-parentheses) */

static bool reserve_cluster(struct store *store, const struct cluster *cluster,
                            const struct start *start) {
    struct tile *tile = cluster->tile;
    uint32_t more[2] = {0, 0};
    tile->crowded = false;
    FOR_EACH (const struct reached, camera, *cluster) {
        more[is_disabled(tile, camera->slot % TILE)]++;
        tile->crowded |= tile->plays[camera->slot % TILE] >= SHD_MAX_PLAYS;
    }
    if (!shdi_start_reserve(store, tile, start, more)) return false;
    fetch_next_row(tile->reserved[!more[false]]);
    return !tile->crowded || shdi_reserve_drops(store, tile);
}

/* The start that one camera in reach gets. */
static struct start start_in_reach(const struct store *store, struct start start,
                                   const shd_place_def *place, const struct reached *camera) {
    start.strength = flush_tiny(start.strength * camera->weight);
    const float *offset = camera->offset;
    float distance = sqrtf(offset[0] * offset[0] + offset[1] * offset[1] + offset[2] * offset[2]);
    if (place->speed > 0)
        start.time += shd_time_from_seconds(MIN((double)distance / place->speed, DAY));
    if (place->directional && distance > 0) shdi_start_toward(store, &start, offset);
    return start;
}

/* Returns how many it started. */
static size_t start_each(struct store *store, const struct cluster *cluster,
                         const struct start *start, const shd_place_def *place) {
    size_t started = 0;
    FOR_EACH (const struct reached, camera, *cluster) {
        uint32_t lane = camera->slot % TILE;
        struct start own = start_in_reach(store, *start, place, camera);
        struct pool *pool = cluster->tile->reserved[is_disabled(cluster->tile, lane)];
        started += shdi_start(store, cluster->tile, pool, lane, &own).camera.generation != 0;
    }
    return started;
}

/* The same, where nothing is in the way and they differ only in strength. */
static size_t start_together(const struct cluster *cluster, const struct start *start) {
    struct pool *pool = cluster->tile->reserved[false];
    shd_camera cameras[TILE];
    for (uint32_t i = 0; i < cluster->count; i++)
        cameras[i] = (shd_camera){cluster->items[i].slot, 0};
    float *strength = floats(&pool->plays, PLAY, STRENGTH) + pool->plays.count;
    shdi_add_plays(cluster->tile, pool, cameras, cluster->count, start);
    FOR_EACH (const struct reached, camera, *cluster)
        *strength++ = flush_tiny(start->strength * camera->weight);
    return cluster->count;
}

shd_status shdi_play_at(struct store *store, const struct command *command) {
    const struct play_args *args = command->args;
    struct start start;
    shd_place_def place;
    TRY(shdi_read_start(store, args, &start));
    shdi_def_load(&shdi_place_type, args->place, &place);
    struct region region = {
        .position = {place.position[0], place.position[1], place.position[2]},
        .radius = MIN(place.inner, place.outer > 0 ? place.outer : place.inner),
        .blend = MAX(place.outer - place.inner, 0),
        .falloff = place.falloff,
        .tags = place.tags,
    };
    start.origin = place.position;
    struct start widest = start;
    widest.directed |= place.directional;
    NEED(store, shdi_reach_all(store, &region));
    FOR_CLUSTERS (cluster, store) fetch_pools(cluster.tile);
    FOR_CLUSTERS (cluster, store) NEED(store, reserve_cluster(store, &cluster, &widest));

    bool alike = place.speed == 0 && !place.directional && !has_copy_rules(start.plan);
    size_t played = 0;
    FOR_CLUSTERS (cluster, store) {
        played += alike && !cluster.tile->crowded && !cluster.tile->reserved[true]
                      ? start_together(&cluster, &start)
                      : start_each(store, &cluster, &start, &place);
    }
    shdi_plan_of(store, args->shake)->last_place = region;
    if (command->result) *(size_t *)command->result = played;
    return SHD_OK;
}
