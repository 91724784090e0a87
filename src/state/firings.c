#include "state/firings.h"

#include "base/hash.h"

#define LONGEST_EVICTION                                                                           \
    0.2 /* The seconds after which no sample can show a firing that fades out. */

static shd_time spent_before(const struct store *store, const struct pool *pool,
                             const struct layer_plan *layer) {
    return tick_of_pool(store, pool)->start[pool->plan->clock] - layer->kept;
}

/* Forgets one play's firings from before `spent`. */
static void prune(struct pool *pool, const struct layer_plan *layer, uint32_t row, shd_time spent) {
    for (uint32_t *link = &firings_of(pool, layer)->first[row]; *link;) {
        if (join_time(pool->firings.items[*link].time) < spent) {
            remove_firing(pool, link);
        } else {
            link = &pool->firings.items[*link].next;
        }
    }
}

/* It goes through the nodes as they lie in memory, and only a spent one leads to a chain. */
void shdi_firings_retire(const struct store *store, struct pool *pool) {
    shd_time spent[SHD_MAX_LAYERS];
    if (!pool->firings.counts.live) {
        pool->firings.counts = (struct node_counts){0};
        return;
    }
    spent[0] = 0; /* The nodes that are not in use name this layer. */
    FOR_EACH_BIT (l, pool->plan->event_layers | pool->plan->repeat_layers)
        spent[l] = spent_before(store, pool, &pool->plan->layers[l]);
    const struct firing *last = pool->firings.items + pool->firings.counts.highest;
    for (const struct firing *firing = pool->firings.items + 1; firing <= last; firing++) {
        if (join_time(firing->time) >= spent[firing->layer]) continue;
        const struct layer_plan *layer = &pool->plan->layers[firing->layer];
        FOR_ROWS (row, pool, firing->lane) prune(pool, layer, row, spent[layer->index]);
    }
}

void shdi_firing_put(struct pool *pool, const struct layer_plan *layer, uint32_t row,
                     struct firing firing) {
    uint32_t *link = &firings_of(pool, layer)->first[row];
    while (*link && pool->firings.items[*link].slot < firing.slot)
        link = &pool->firings.items[*link].next;
    if (*link && pool->firings.items[*link].slot == firing.slot) remove_firing(pool, link);
    firing.lane = (uint16_t)pool->plays->play.lane[row];
    firing.layer = (uint8_t)layer->index;
    CHAIN_INSERT(pool->firings, link, &firing);
}

/* How much a firing has left to show at `time`, if it dies away over the layer's length. */
static double left_to_show(const struct layer_plan *layer, const struct firing *firing,
                           shd_time time) {
    double share =
        1 - shd_time_to_seconds(MAX(time - join_time(firing->time), 0)) / MAX(layer->length, TINY);
    return share > 0 ? firing->strength * share * share : 0;
}

/* The first slot that is free, or else that of the firing with least left, and of equals the
 * oldest. It is SHD_MAX_FIRINGS if the new one has less than any. */
static uint32_t choose_slot(const struct pool *pool, const struct layer_plan *layer, uint32_t row,
                            shd_time time, float strength) {
    double least = strength;
    shd_time oldest = NEVER;
    uint32_t chosen = SHD_MAX_FIRINGS;
    uint32_t slot = 0;
    FOR_FIRINGS (firing, pool, layer, row) {
        if (firing->slot != slot || slot == SHD_MAX_FIRINGS) break;
        slot++;
    }
    if (slot < SHD_MAX_FIRINGS) return slot;
    FOR_FIRINGS (firing, pool, layer, row) {
        double left = left_to_show(layer, firing, time);
        if (firing->slot >= SHD_MAX_FIRINGS || left > least ||
            (left == least && join_time(firing->time) >= oldest))
            continue;
        chosen = firing->slot;
        least = left;
        oldest = join_time(firing->time);
    }
    return chosen;
}

/* Moves the firing in a slot, if there is one, to where it can fade out: a free slot of those past
 * SHD_MAX_FIRINGS, or else that of the one which began to fade first. */
static void evict(struct pool *pool, const struct layer_plan *layer, uint32_t row, uint32_t slot,
                  shd_time time) {
    uint32_t *link = &firings_of(pool, layer)->first[row];
    while (*link && pool->firings.items[*link].slot != slot)
        link = &pool->firings.items[*link].next;
    if (!*link) return;
    struct firing evicted = pool->firings.items[*link];
    remove_firing(pool, link);
    uint32_t free_slot = SHD_MAX_FIRINGS;
    double earliest = HUGE_VAL;
    FOR_FIRINGS (firing, pool, layer, row) {
        if (firing->slot != free_slot) continue;
        double began = shd_time_to_seconds(join_time(firing->time) - time) + firing->fades_at;
        if (began < earliest) evicted.slot = firing->slot;
        earliest = MIN(earliest, began);
        free_slot++;
    }
    if (free_slot < FIRING_SLOTS && earliest > -LONGEST_EVICTION) evicted.slot = (uint8_t)free_slot;
    evicted.fades_at =
        flush_tiny((float)shd_time_to_seconds(MAX(time - join_time(evicted.time), 0)));
    shdi_firing_put(pool, layer, row, evicted);
}

void shdi_fire(const struct store *store, struct pool *pool, const struct layer_plan *layer,
               uint32_t row, shd_time time, float strength, uint32_t direction) {
    if (time < start_of(pool, row) || time >= end_of(pool, row) || strength == 0) return;
    uint32_t number = firings_of(pool, layer)->count[row]++;
    /* A clip must sum in the same order whether it was played to here or scrubbed. */
    bool is_clip = owner_source(owner_of(pool, row)) == SHD_SOURCE_TIMELINE;
    uint32_t slot =
        is_clip ? number % SHD_MAX_FIRINGS : choose_slot(pool, layer, row, time, strength);
    if (slot == SHD_MAX_FIRINGS) return;
    /* A late event must not start the fade in the past. A timed repeat has faded already. */
    bool is_timed = layer->when == SHD_WHEN_REPEAT && layer->every > 0;
    if (!is_timed)
        evict(pool, layer, row, slot,
              MAX(time, tick_of_pool(store, pool)->start[pool->plan->clock]));
    uint32_t key = (uint32_t)hash_combine(pool->plays->play.key[row], number);
    shdi_firing_put(pool, layer, row,
                    (struct firing){.slot = (uint8_t)slot,
                                    .time = split_time(time),
                                    .strength = strength,
                                    .key = key,
                                    .direction = direction});
    shd_time spent = spent_before(store, pool, layer);
    if (time < spent) prune(pool, layer, row, spent);
}

void shdi_firings_shift(struct pool *pool, uint32_t row, shd_time shift) {
    FOR_LAYERS (layer, pool->plan) {
        if (!has_firings(layer)) continue;
        FOR_FIRINGS (firing, pool, layer, row)
            firing->time = split_time(clamp_time(join_time(firing->time) + shift));
    }
}

void shdi_firings_copy(struct pool *to, uint32_t to_row, const struct pool *from, uint32_t row) {
    for (uint32_t l = 0; l < MIN(to->plan->layer_count, from->plan->layer_count); l++) {
        const struct layer_plan *old = &from->plan->layers[l];
        const struct layer_plan *layer = &to->plan->layers[l];
        if (!has_firings(old) || old->when != layer->when || old->event != layer->event) continue;
        bool same_clock = to->plan->clock == from->plan->clock;
        if (layer->when == SHD_WHEN_REPEAT) {
            const struct repeat_state *was =
                LAYER_STATE(struct repeat_state, from->plays, old->repeat);
            const struct repeat_state *repeat =
                LAYER_STATE(struct repeat_state, to->plays, layer->repeat);
            repeat->next_due[to_row] = was->next_due[row];
            if (same_clock) repeat->travelled[to_row] = was->travelled[row];
        }
        if (!same_clock) continue;
        firings_of(to, layer)->count[to_row] = firings_of(from, old)->count[row];
        FOR_FIRINGS (firing, from, old, row) shdi_firing_put(to, layer, to_row, *firing);
    }
}
