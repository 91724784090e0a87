/* Scales that the game pushes on groups, and the player's comfort. */
#include "base/hash.h"
#include "commands/commands.h"
#include "kernels/carry.h"

/* How many a camera would hold after a push. Those of its point of interest are not pushed. */
static uint32_t scales_after(const struct tile *tile, uint32_t lane, uint32_t groups,
                             uint64_t source) {
    uint32_t count = bit_count(groups);
    FOR_ENTRIES (entry, tile, lane, ENTRY_SCALE) {
        bool is_replaced = entry->key[1] == source && groups >> entry->key[0] & 1;
        count += !is_replaced && entry->key[1] != INTEREST_SOURCE;
    }
    return count;
}

/* A pop is a push of 1. */
shd_status shdi_set_scale(struct store *store, const struct command *command, struct batch *batch) {
    const struct scale_args *args = command->args;
    uint64_t source = shd_name_id(args->source);
    float scale = command->kind == COMMAND_PUSH_SCALE ? args->scale : 1;
    uint32_t groups = (1u << store->mixer->group_count) - 1;
    if (shd_name_id(args->group)) {
        TRY(shdi_group_find(store, args->group, &groups));
        groups = 1u << groups;
    }
    for (size_t i = 0; scale != 1 && i < command->count; i++)
        if (scales_after(tile_of(store, command->cameras[i].slot), command->cameras[i].slot % TILE,
                         groups, source) > SHD_MAX_SCALES)
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d pushed scales on a camera, one for each "
                        "group and source; pop some",
                        (unsigned long)i, SHD_MAX_SCALES);
    FOR_BATCH_TILES (tile, batch)
        NEED(&store->error,
             scale == 1 || shdi_scales_reserve(store, tile, groups, MIN(tile->marked_count, TILE)));
    FOR_BATCH (tile, lane, batch)
        FOR_EACH_BIT (group, groups) shdi_entry_set(tile, lane, ENTRY_SCALE, group, source, scale);
    return SHD_OK;
}

static void set_setting(const struct eased *setting, uint32_t lane, float target, bool at_once) {
    setting->target[lane] = target;
    if (at_once) setting->before[lane] = setting->after[lane] = target;
}

/* Adds settings whose default is 1 to a stamp, which stays 0 while all are at their defaults. */
static uint32_t add_to_stamp(uint32_t stamp, const float *settings, size_t count) {
    bool all_default = !stamp;
    for (size_t s = 0; s < count; s++) all_default &= settings[s] == 1;
    return all_default ? 0
                       : (uint32_t)shdi_hash_bytes(settings, count * sizeof *settings, stamp) | 1;
}

static uint32_t stamp_of(const shd_comfort_def *def, const float scales[SHD_MAX_GROUPS]) {
    float settings[3 + SHD_MAX_GROUPS] = {def->shake, def->handheld,
                                          def->level_horizon ? 0.f : 1.f};
    memcpy(settings + 3, scales, SHD_MAX_GROUPS * sizeof *scales);
    uint32_t of_channels = add_to_stamp(0, (const float[]){def->move, def->tilt, def->lens}, 3);
    return add_to_stamp(of_channels, settings, COUNT_OF(settings));
}

shd_status shdi_set_comfort(struct store *store, const struct command *command,
                            struct batch *batch) {
    const shd_comfort_def *def = command->args;
    float scales[SHD_MAX_GROUPS];
    TRY(shdi_group_scales(store, def->groups, def->group_count, scales));
    uint32_t stamp = stamp_of(def, scales);
    const float channels[3] = {def->move, def->tilt, def->lens};
    TRY(shdi_batch_need(store, batch, PART_COMFORT));
    if (def->move != 1 || def->tilt != 1 || def->lens != 1)
        TRY(shdi_batch_need(store, batch, PART_CHANNELS));
    for (uint32_t g = 0; g < SHD_MAX_GROUPS; g++)
        if (scales[g] != 1) TRY(shdi_batch_need(store, batch, PART_GROUP_COMFORT + g));
    FOR_BATCH (tile, lane, batch) {
        const struct cameras *cameras = &tile->cameras;
        set_setting(&cameras->sliders[SHD_SLIDER_SHAKE], lane, def->shake, def->at_once);
        set_setting(&cameras->sliders[SHD_SLIDER_HANDHELD], lane, def->handheld, def->at_once);
        set_setting(&cameras->levelling, lane, (float)def->level_horizon, def->at_once);
        for (size_t c = 0; c < 3 && has_part(cameras, PART_CHANNELS); c++)
            set_setting(&cameras->channels[c], lane, channels[c], def->at_once);
        /* A carry goes on under settings that ease, and ends under those that come at once. */
        if (!def->at_once && cameras->carry.left[lane] > 0 && is_carried(cameras, lane))
            cameras->carry.comfort[lane] = stamp;
        cameras->comfort.stamp[lane] = stamp;
        for (uint32_t g = 0; g < store->mixer->group_count; g++)
            if (has_part(cameras, PART_GROUP_COMFORT + g))
                set_setting(&cameras->group_comfort[g], lane, scales[g], def->at_once);
    }
    return SHD_OK;
}
