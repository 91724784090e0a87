#include "sources/watching.h"

#include "kernels/easing.h"

static bool same_camera(shd_camera a, shd_camera b) {
    return a.slot == b.slot && a.generation == b.generation;
}

shd_camera shdi_watch_target(const struct tile *tile, uint32_t lane) {
    return (shd_camera){word_at(&tile->cameras, WATCH, WATCH_SLOT, lane),
                        word_at(&tile->cameras, WATCH, WATCH_GENERATION, lane)};
}

static void set_target(struct tile *tile, uint32_t lane, shd_camera target) {
    words(&tile->cameras, WATCH, WATCH_SLOT)[lane] = target.slot;
    words(&tile->cameras, WATCH, WATCH_GENERATION)[lane] = target.generation;
}

static shd_camera next_in_chain(const struct store *store, shd_camera camera) {
    return shdi_watch_target(tile_of(store, camera), lane_of(camera));
}

/* A chain is never longer than the crowd; one in a damaged snapshot that loops stops there. */
static shd_camera end_of_chain(const struct store *store, shd_camera camera) {
    for (uint32_t left = store->camera_count;
         left && camera_is_live(store, next_in_chain(store, camera)); left--)
        camera = next_in_chain(store, camera);
    return camera;
}

float shdi_gaze_weight(const struct gaze *gaze, float fraction) {
    return ramp_value(gaze->from, gaze->to, between(gaze->elapsed_before, gaze->elapsed, fraction),
                      gaze->length);
}

static void add_gaze(struct tile *tile, uint32_t lane, shd_camera source, float from, float to,
                     float length) {
    tile->gazes.items[tile->gazes.count++] =
        (struct gaze){.lane = lane, .source = source, .from = from, .to = to, .length = length};
}

/* Drops the gazes that have faded out, and those of a camera that shows only itself. */
static void drop_spent(struct tile *tile) {
    uint32_t kept = 0;
    FOR_EACH (struct gaze, gaze, tile->gazes) {
        bool over = gaze->elapsed >= gaze->length,
             own = same_camera(gaze->source, camera_at(tile, gaze->lane));
        if (gaze->to == 0 ? over || gaze->from == 0 : over && own) continue;
        if (&tile->gazes.items[kept] != gaze) tile->gazes.items[kept] = *gaze;
        kept++;
    }
    tile->gazes_moved |= kept != tile->gazes.count;
    tile->gazes.count = kept;
}

/* Starts a cross-fade for each watcher of the tile whose chain now ends somewhere else. With
 * `selected_only`, no other chain can have changed. With `only_longer`, chains have changed only at
 * their ends, so each is followed from there. Adds up to two gazes a camera. */
static void follow_chains(const struct store *store, struct tile *tile, float blend,
                          bool selected_only, bool only_longer) {
    shd_camera shown[TILE];
    bool gazing[TILE] = {0}, turning[TILE] = {0}, found[TILE] = {0};
    uint32_t count = tile->cameras.count;
    for (uint32_t lane = 0; lane < count; lane++) shown[lane] = camera_at(tile, lane);
    FOR_EACH (const struct gaze, gaze, tile->gazes) {
        gazing[gaze->lane] = true;
        if (gaze->to > 0) shown[gaze->lane] = gaze->source;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        if (!tile->lanes[lane].marks && (selected_only || !gazing[lane])) continue;
        shd_camera end = end_of_chain(store, only_longer ? shown[lane] : camera_at(tile, lane));
        turning[lane] = !same_camera(end, shown[lane]), shown[lane] = end;
        if (end.slot != camera_at(tile, lane).slot) tile_of(store, end)->is_source = true;
        if (turning[lane] && !gazing[lane]) add_gaze(tile, lane, camera_at(tile, lane), 1, 1, 0);
    }
    FOR_EACH (struct gaze, gaze, tile->gazes) {
        if (!turning[gaze->lane]) continue;
        bool wanted = same_camera(gaze->source, shown[gaze->lane]);
        gaze->from = flush_tiny(shdi_gaze_weight(gaze, 1)), gaze->to = wanted ? 1.f : 0.f;
        gaze->length = blend, gaze->elapsed_before = gaze->elapsed = 0;
        found[gaze->lane] |= wanted;
    }
    for (uint32_t lane = 0; lane < count; lane++)
        if (turning[lane] && !found[lane]) add_gaze(tile, lane, shown[lane], 0, 1, blend);
    drop_spent(tile);
}

static void count_watcher(struct store *store, shd_camera target, int change) {
    if (!camera_is_live(store, target)) return;
    const struct table *cameras = &tile_of(store, target)->cameras;
    if (table_has(cameras, AUDIENCE))
        words(cameras, AUDIENCE, 0)[lane_of(target)] += (uint32_t)change;
}

/* Whether anybody watches the camera. A tile that lacks the count, as after a restore, may. */
static bool may_be_watched(const struct store *store, shd_camera camera) {
    const struct table *cameras = &tile_of(store, camera)->cameras;
    return store->watchers_uncounted || word_at(cameras, AUDIENCE, 0, lane_of(camera));
}

static shd_status check_target(struct store *store, shd_camera target, bool followed) {
    if (!camera_is_live(store, target))
        return FAIL(&store->error, SHD_STALE, "target: that camera has been removed");
    /* A cycle closes if the chain from the target passes one of the batch. */
    for (uint32_t left = followed ? store->camera_count : 1; left && camera_is_live(store, target);
         left--) {
        if (tile_of(store, target)->lanes[lane_of(target)].marks)
            return FAIL(&store->error, SHD_INVALID,
                        "target: the camera in slot %u would end up watching itself", target.slot);
        target = next_in_chain(store, target);
    }
    return SHD_OK;
}

shd_status shdi_watch(struct store *store, const struct command *command, struct tile *selected) {
    const struct watch_args *args = command->args;
    struct allocator *allocator = &store->allocator;
    bool followed = false, has_target = args->target.generation || args->target.slot;
    bool only_longer = true;
    for (size_t i = 0; i < command->count; i++) {
        followed |= may_be_watched(store, command->cameras[i]);
        only_longer &= !camera_is_live(store, next_in_chain(store, command->cameras[i]));
    }
    if (has_target) TRY(check_target(store, args->target, followed));
    NEED(store,
         !has_target || table_need(&tile_of(store, args->target)->cameras, allocator, AUDIENCE));
    FOR_SELECTED (tile, selected) NEED(store, table_need(&tile->cameras, allocator, WATCH));
    for (uint32_t t = 0; t < store->tile_count; t++) {
        struct tile *tile = store->tiles.items[t];
        size_t more = 2 * MIN(tile->selected[0] + tile->selected[1], TILE) +
                      (followed ? tile->gazes.count : 0);
        store->audiences_stale = true; /* growing moves the gazes */
        NEED(store, LIST_RESERVE(allocator, tile->gazes, tile->gazes.count + more));
    }
    for (size_t i = 0; i < command->count; i++) {
        count_watcher(store, next_in_chain(store, command->cameras[i]), -1);
        set_target(tile_of(store, command->cameras[i]), lane_of(command->cameras[i]), args->target);
        count_watcher(store, args->target, 1);
    }
    for (uint32_t t = 0; t < store->tile_count; t++) {
        struct tile *tile = store->tiles.items[t];
        if (tile->selected[0] || tile->selected[1] || (followed && tile->gazes.count))
            follow_chains(store, tile, (float)args->blend, !followed, only_longer);
    }
    store->watched = true;
    return SHD_OK;
}

static void mend_tile(struct store *store, struct tile *tile) {
    bool cut[TILE] = {0}, done[TILE] = {0};
    uint32_t kept = 0;
    FOR_EACH (const struct gaze, gaze, tile->gazes) {
        cut[gaze->lane] |=
            !lane_is_live(tile, gaze->lane) || !camera_is_live(store, gaze->source) ||
            (gaze->to > 0 &&
             !same_camera(gaze->source, end_of_chain(store, camera_at(tile, gaze->lane))));
    }
    FOR_EACH (struct gaze, gaze, tile->gazes) {
        uint32_t lane = gaze->lane;
        if (!cut[lane]) {
            tile->gazes.items[kept++] = *gaze;
        } else if (lane_is_live(tile, lane) && !done[lane]) {
            tile->gazes.items[kept++] =
                (struct gaze){.lane = lane,
                              .source = end_of_chain(store, camera_at(tile, lane)),
                              .from = 1,
                              .to = 1};
            done[lane] = true;
        }
    }
    tile->gazes.count = kept;
}

void shdi_watch_mend(struct store *store) {
    if (!store->watched) return;
    store->audiences_stale = true, store->watchers_uncounted = false;
    FOR_EACH (struct tile *, tile, store->tiles) {
        shdi_table_reset_part(&(*tile)->cameras, AUDIENCE, 0, (*tile)->cameras.count);
        (*tile)->is_source = false;
        mend_tile(store, *tile);
    }
    FOR_EACH (struct tile *, tile, store->tiles) {
        FOR_EACH (const struct gaze, gaze, (*tile)->gazes) {
            if (gaze->source.slot != camera_at(*tile, gaze->lane).slot)
                tile_of(store, gaze->source)->is_source = true;
        }
        for (uint32_t lane = 0;
             table_has(&(*tile)->cameras, WATCH) && lane < (*tile)->cameras.count; lane++) {
            shd_camera target = shdi_watch_target(*tile, lane);
            bool live = camera_is_live(store, target);
            if (!live) set_target(*tile, lane, (shd_camera){0, 0});
            store->watchers_uncounted |=
                live && !table_has(&tile_of(store, target)->cameras, AUDIENCE);
            count_watcher(store, target, 1);
        }
    }
}

bool shdi_watch_forget_selected(struct store *store, struct tile *tile) {
    bool needed = tile->is_source;
    uint32_t kept = 0;
    FOR_SELECTED_LANES (lane, tile) {
        needed |= may_be_watched(store, camera_at(tile, lane));
        count_watcher(store, shdi_watch_target(tile, lane), -1);
    }
    FOR_EACH (struct gaze, gaze, tile->gazes)
        if (!tile->lanes[gaze->lane].marks) tile->gazes.items[kept++] = *gaze;
    store->audiences_stale |= kept != tile->gazes.count;
    tile->gazes.count = kept;
    return needed;
}

void shdi_gazes_begin(const struct store *store, struct tile *tile) {
    drop_spent(tile);
    FOR_EACH (struct gaze, gaze, tile->gazes) {
        gaze->elapsed_before = gaze->elapsed;
        gaze->elapsed = MIN(gaze->elapsed + store->setting.tick.seconds[REAL_CLOCK], (float)YEAR);
    }
}

void shdi_link_audiences(struct store *store) {
    if (!store->audiences_stale) return;
    store->audiences_stale = false;
    FOR_EACH (struct tile *, tile, store->tiles)
        (*tile)->audience = NULL, (*tile)->gazes_moved = false;
    FOR_EACH (struct tile *, tile, store->tiles)
        FOR_EACH (struct gaze, gaze, (*tile)->gazes) {
            struct tile *source = tile_of(store, gaze->source);
            gaze->tile = *tile, gaze->next = source->audience;
            source->audience = gaze;
        }
}
