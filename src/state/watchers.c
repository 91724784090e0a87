#include "state/watchers.h"

#include "kernels/carry.h"
#include "state/tiles.h"

/* A link between cameras is a slot plus one, and 0 is none. */
#define WATCH(store, of_slot, column)                                                              \
    (tile_of(store, of_slot)->cameras.watch.column[(of_slot) % TILE])

static shd_camera camera_in(const struct store *store, uint32_t slot) {
    return camera_at(tile_of(store, slot), slot % TILE);
}
static bool same_camera(shd_camera a, shd_camera b) {
    return a.slot == b.slot && a.generation == b.generation;
}
static bool is_marked(const struct store *store, uint32_t slot) {
    return has_bit(tile_of(store, slot)->marked, slot % TILE);
}

static void attach(struct store *store, uint32_t slot, shd_camera target) {
    WATCH(store, slot, slot) = target.slot;
    WATCH(store, slot, generation) = target.generation;
    if (!target.generation) return;
    uint32_t after = WATCH(store, target.slot, first_watcher);
    WATCH(store, slot, siblings[0]) = 0;
    WATCH(store, slot, siblings[1]) = after;
    if (after) WATCH(store, after - 1, siblings[0]) = slot + 1;
    WATCH(store, target.slot, first_watcher) = slot + 1;
}

static void detach(struct store *store, uint32_t slot) {
    if (!WATCH(store, slot, generation)) return;
    uint32_t before = WATCH(store, slot, siblings[0]);
    uint32_t after = WATCH(store, slot, siblings[1]);
    *(before ? &WATCH(store, before - 1, siblings[1])
             : &WATCH(store, WATCH(store, slot, slot), first_watcher)) = after;
    if (after) WATCH(store, after - 1, siblings[0]) = before;
    attach(store, slot, (shd_camera){0, 0});
}

/* The camera after `slot` in a walk over `root` and all that watch it, as a link. It does not go on
 * below a marked camera, other than the root. */
static uint32_t next_in_tree(const struct store *store, uint32_t root, uint32_t slot) {
    if ((slot == root || !is_marked(store, slot)) && WATCH(store, slot, first_watcher))
        return WATCH(store, slot, first_watcher);
    while (slot != root && !WATCH(store, slot, siblings[1])) slot = WATCH(store, slot, slot);
    return slot == root ? 0 : WATCH(store, slot, siblings[1]);
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define FOR_TREE(slot, store, root)                                                                \
    for (uint32_t slot = (root); slot != UINT32_MAX; slot = next_in_tree(store, root, slot) - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

float shdi_share_weight(const struct share *share, float fraction) {
    return ramp_value(share->from, share->to,
                      between(share->elapsed_before, share->elapsed, fraction), share->length);
}

static void link_to_source(struct store *store, uint32_t index) {
    struct share *share = &store->shares.items[index];
    uint32_t *first = &WATCH(store, share->source.slot, shown_in);
    share->siblings[0] = 0;
    share->siblings[1] = *first;
    if (*first) store->shares.items[*first].siblings[0] = index;
    *first = index;
}

/* It needs reserved room. */
static void add_share(struct store *store, uint32_t slot, shd_camera source, float from,
                      float length) {
    struct share share = {
        .source = source, .from = from, .to = 1, .length = length, .watcher = slot};
    link_to_source(store, CHAIN_APPEND(store->shares, &WATCH(store, slot, shown), &share));
}

static void remove_share(struct store *store, uint32_t *link) {
    struct share *shares = store->shares.items;
    const struct share *share = &shares[*link];
    *(share->siblings[0] ? &shares[share->siblings[0]].siblings[1]
                         : &WATCH(store, share->source.slot, shown_in)) = share->siblings[1];
    if (share->siblings[1]) shares[share->siblings[1]].siblings[0] = share->siblings[0];
    CHAIN_REMOVE(store->shares, link);
}

/* The camera that it shows, or will once its cross-fade is over. */
static shd_camera shown_by(const struct store *store, uint32_t slot) {
    FOR_SHARES (share, store, tile_of(store, slot), slot % TILE)
        if (share->to > 0) return share->source;
    return camera_in(store, slot);
}

/* Drops the shares that have faded out, and that of a camera which shows only itself. */
static void drop_spent(struct store *store, uint32_t slot) {
    for (uint32_t *link = &WATCH(store, slot, shown); *link;) {
        struct share *share = &store->shares.items[*link];
        bool over = share->elapsed >= share->length;
        if (share->to == 0 ? over || share->from == 0 : over && share->source.slot == slot) {
            remove_share(store, link);
        } else {
            link = &share->next;
        }
    }
}

void shdi_watchers_retire(struct store *store, struct tile *tile) {
    FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown)
        drop_spent(store, tile->index * TILE + lane);
    tile->has_spent = false;
}

/* The leap from one camera's shake to another's is no motion for a gamepad to feel. */
static void skip_rumble(struct store *store, uint32_t slot) {
    const struct cameras *cameras = &tile_of(store, slot)->cameras;
    if (has_part(cameras, PART_RUMBLE)) cameras->rumble.has_last[slot % TILE] = 0;
}

/* It adds up to two shares, in reserved room. */
static void fade_to(struct store *store, uint32_t slot, shd_camera source, float blend) {
    if (same_camera(shown_by(store, slot), source)) return;
    if (blend == 0) skip_rumble(store, slot);
    if (!WATCH(store, slot, shown)) add_share(store, slot, camera_in(store, slot), 1, 0);
    bool found = false;
    FOR_SHARES (share, store, tile_of(store, slot), slot % TILE) {
        bool wanted = same_camera(share->source, source);
        share->from = flush_tiny(shdi_share_weight(share, 1));
        share->to = wanted ? 1.f : 0.f;
        share->length = blend;
        share->elapsed_before = share->elapsed = 0;
        found |= wanted;
    }
    if (!found) add_share(store, slot, source, 0, blend);
    drop_spent(store, slot);
}

/* Shows only `source` from now on. With `eases`, that fades in while the last pose is carried over.
 * Only a watcher that had no share, as in a damaged snapshot, can find no room for the new one. */
static void cut_to(struct store *store, uint32_t slot, shd_camera source, bool eases) {
    const struct cameras *cameras = &tile_of(store, slot)->cameras;
    skip_rumble(store, slot);
    while (WATCH(store, slot, shown)) remove_share(store, &WATCH(store, slot, shown));
    if ((source.slot != slot || eases) && NODES_RESERVE(&store->allocator, store->shares, 1))
        add_share(store, slot, source, eases ? 0 : 1, eases ? CARRY_SECONDS : 0);
    if (!eases) return;
    for (size_t axis = 0; axis < AXES; axis++)
        cameras->carry.axes[axis][slot % TILE] = cameras->pose.axes[axis][slot % TILE];
    cameras->carry.left_before[slot % TILE] = cameras->carry.left[slot % TILE] = 1;
    cameras->carry.comfort[slot % TILE] = cameras->comfort.stamp[slot % TILE];
}

static shd_status check_target(struct store *store, const struct batch *batch, shd_camera target) {
    if (!camera_is_live(store, target))
        return FAIL(&store->error, SHD_STALE, "target: that camera has been removed");
    bool any_is_watched = false;
    FOR_BATCH (tile, lane, batch) any_is_watched |= tile->cameras.watch.first_watcher[lane] != 0;
    /* A cycle closes if the chain from the target passes one of the batch. */
    do {
        if (is_marked(store, target.slot))
            return FAIL(&store->error, SHD_INVALID,
                        "target: the camera in slot %u would end up watching itself", target.slot);
        target = watch_target(tile_of(store, target.slot), target.slot % TILE);
    } while (any_is_watched && target.generation);
    return SHD_OK;
}

shd_status shdi_watchers_redirect(struct store *store, const struct batch *batch, shd_camera target,
                                  float blend) {
    if (target.generation || target.slot) {
        TRY(check_target(store, batch, target));
        NEED(&store->error, need_part(store, tile_of(store, target.slot), PART_WATCH));
    }
    TRY(shdi_batch_need(store, batch, PART_WATCH));
    size_t affected = 0;
    FOR_BATCH (tile, lane, batch)
        FOR_TREE (slot, store, tile->index * TILE + lane)
            affected += slot == tile->index * TILE + lane || !is_marked(store, slot);
    NEED(&store->error, NODES_RESERVE(&store->allocator, store->shares, 2 * affected));

    FOR_BATCH (tile, lane, batch) {
        detach(store, tile->index * TILE + lane);
        attach(store, tile->index * TILE + lane, target);
    }
    FOR_BATCH (tile, lane, batch) {
        shd_camera source =
            target.generation ? shown_by(store, target.slot) : camera_at(tile, lane);
        FOR_TREE (slot, store, tile->index * TILE + lane) fade_to(store, slot, source, blend);
    }
    return SHD_OK;
}

/* Has a camera that watches nobody, and all that watch it, show that camera. Returns how many
 * watch. */
static uint32_t cut_tree(struct store *store, uint32_t root, bool eases) {
    uint32_t count = 0;
    FOR_TREE (slot, store, root) {
        if (!same_camera(shown_by(store, slot), camera_in(store, root)))
            cut_to(store, slot, camera_in(store, root), eases && !is_marked(store, slot));
        count += slot != root;
    }
    return count;
}

shd_status shdi_watchers_reserve(struct store *store, const struct batch *batch) {
    FOR_BATCH (tile, lane, batch) {
        FOR_TREE (slot, store, tile->index * TILE + lane) {
            if (is_marked(store, slot)) continue;
            NEED(&store->error, need_part(store, tile_of(store, slot), PART_CARRY));
        }
        for (uint32_t link = tile->cameras.watch.shown_in[lane]; link;
             link = store->shares.items[link].siblings[1]) {
            NEED(&store->error,
                 need_part(store, tile_of(store, store->shares.items[link].watcher), PART_CARRY));
        }
    }
    return SHD_OK;
}

void shdi_watchers_forget(struct store *store, const struct batch *batch) {
    FOR_BATCH (tile, lane, batch) {
        detach(store, tile->index * TILE + lane);
        cut_to(store, tile->index * TILE + lane, camera_at(tile, lane), false);
    }
    FOR_BATCH (tile, lane, batch)
        for (uint32_t link; (link = tile->cameras.watch.first_watcher[lane]) != 0;) {
            detach(store, link - 1);
            cut_tree(store, link - 1, true);
        }
    FOR_BATCH (tile, lane, batch)
        for (uint32_t link; (link = tile->cameras.watch.shown_in[lane]) != 0;) {
            uint32_t watcher = store->shares.items[link].watcher;
            cut_to(store, watcher, shown_by(store, watcher), true);
        }
}

/* Links one camera to its target and its shares to their sources. Returns whether it has a target.
 */
static bool relink(struct store *store, struct tile *tile, uint32_t lane, bool keeps_target) {
    uint32_t slot = tile->index * TILE + lane;
    uint32_t *shown = &tile->cameras.watch.shown[lane];
    shd_camera target = watch_target(tile, lane);
    attach(store, slot,
           keeps_target && camera_is_live(store, target) ? target : (shd_camera){0, 0});
    bool all_live = true;
    uint32_t wanted = 0;
    FOR_SHARES (share, store, tile, lane) {
        all_live &= camera_is_live(store, share->source);
        wanted += share->to > 0;
    }
    while (*shown && (!all_live || wanted != 1)) CHAIN_REMOVE(store->shares, shown);
    FOR_SHARES (share, store, tile, lane) {
        share->watcher = slot;
        link_to_source(store, (uint32_t)(share - store->shares.items));
    }
    return watch_target(tile, lane).generation;
}

/* False if some watchers are in no tree, which means that they watch each other in a cycle. */
static bool relink_all(struct store *store, bool keeps_targets) {
    uint32_t unreached = 0;
    FOR_TILES (tile, store) {
        if (!has_part(&tile->cameras, PART_WATCH)) continue;
        memset(tile->cameras.watch.first_watcher, 0, tile->lanes * sizeof(uint32_t));
        memset(tile->cameras.watch.shown_in, 0, tile->lanes * sizeof(uint32_t));
        tile->has_spent = true;
    }
    FOR_TILES (tile, store)
        if (has_part(&tile->cameras, PART_WATCH))
            FOR_LANES (lane, tile->in_use) unreached += relink(store, tile, lane, keeps_targets);
    FOR_TILES (tile, store)
        if (has_part(&tile->cameras, PART_WATCH))
            FOR_LANES (lane, tile->in_use) {
                if (!watch_target(tile, lane).generation)
                    unreached -= cut_tree(store, tile->index * TILE + lane, false);
            }
    return !unreached;
}

void shdi_watchers_relink(struct store *store) {
    if (!relink_all(store, true)) relink_all(store, false);
}
