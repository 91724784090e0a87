/* Scales that the game pushes on groups, and the player's comfort. */
#include "kernels/drivers.h"
#include "sources/sources.h"

/* A bit for the named group, or for every group. */
static shd_status groups_named(struct store *store, const char *name, uint32_t *groups) {
    uint32_t group = 0;
    if (shd_name_id(name)) TRY(shdi_group_find(store, name, &group));
    *groups = shd_name_id(name) ? 1u << group : (1u << store->mixer->group_count) - 1;
    return SHD_OK;
}

bool shdi_scale_reserve(struct store *store, struct tile *tile, uint32_t groups) {
    uint32_t count = 0;
    FOR_EACH_BIT (group, groups) {
        if (!table_need(&tile->cameras, &store->allocator, SCALE + (uint32_t)group)) return false;
        count++;
    }
    return sheets_reserve(store, tile, SCALE_SHEETS, count);
}

/* How many a camera would hold after a push. Those of volumes and its interest are not pushed. */
static uint32_t scales_after(const struct store *store, const struct tile *tile, uint32_t lane,
                             uint32_t groups, uint64_t source) {
    uint32_t count = shdi_sheets_saying(tile, SCALE_SHEETS, lane);
    for (uint32_t g = 0; g < store->mixer->group_count; g++) {
        count += groups >> g & 1 && !shdi_sheet_says(tile, SCALE_SHEETS, g, source, lane);
        count -= shdi_sheet_says(tile, SCALE_SHEETS, g, VOLUME_SOURCE, lane);
        count -= shdi_sheet_says(tile, SCALE_SHEETS, g, INTEREST_SOURCE, lane);
    }
    return count;
}

static shd_status check_room(struct store *store, const struct command *command, uint32_t groups) {
    uint64_t source = shd_name_id(((const struct scale_args *)command->args)->source);
    for (size_t i = 0; i < command->count; i++) {
        const struct tile *tile = tile_of(store, command->cameras[i]);
        if (tile->sheets[SCALE_SHEETS].count + SHD_MAX_GROUPS > SHD_MAX_SCALES &&
            scales_after(store, tile, lane_of(command->cameras[i]), groups, source) >
                SHD_MAX_SCALES)
            return FAIL(&store->error, SHD_LIMIT,
                        "cameras[%lu]: the limit is %d pushed scales on a camera, one for each "
                        "group and source; pop some",
                        (unsigned long)i, SHD_MAX_SCALES);
    }
    return SHD_OK;
}

static shd_status set_scale(struct store *store, const struct command *command,
                            struct tile *selected, float scale) {
    const struct scale_args *args = command->args;
    uint32_t groups;
    TRY(groups_named(store, args->group, &groups));
    if (scale != 1) TRY(check_room(store, command, groups));
    FOR_SELECTED (tile, selected)
        NEED(store, scale == 1 || shdi_scale_reserve(store, tile, groups));
    FOR_SELECTED (tile, selected)
        FOR_EACH_BIT (group, groups) {
            shdi_sheet_set_selected(tile, SCALE_SHEETS, group, shd_name_id(args->source), scale);
        }
    return SHD_OK;
}

shd_status shdi_push_scale(struct store *store, const struct command *command,
                           struct tile *selected) {
    const struct scale_args *args = command->args;
    return set_scale(store, command, selected, args->scale);
}

shd_status shdi_pop_scale(struct store *store, const struct command *command,
                          struct tile *selected) {
    return set_scale(store, command, selected, 1);
}

void shdi_ease_scales(const struct store *store, struct tile *tile, const struct lanes *cameras) {
    float *product = cameras->scratch->gain;
    for (uint32_t group = 0; group < store->mixer->group_count; group++) {
        if (!table_has(&tile->cameras, SCALE + group)) continue;
        const float *target = NULL;
        FOR_EACH (const struct sheet, sheet, tile->sheets[SCALE_SHEETS]) {
            if (sheet->key[0] != group) continue;
            for (uint32_t lane = 0; target && lane < cameras->count; lane++)
                product[lane] = bounded_gain(target[lane] * sheet->values[lane]);
            target = target ? product : sheet->values;
        }
        store->backend->ease(cameras, SCALE + group, 0, target, WORLD_CLOCK);
    }
}

static void set_setting(struct tile *tile, uint32_t part, uint32_t column, float target,
                        bool at_once) {
    if (!table_has(&tile->cameras, part)) return;
    for (uint32_t c = at_once ? EASED_BEFORE : EASED_TARGET; c < EASED_COLUMNS; c++)
        FOR_SELECTED_LANES (lane, tile) floats(&tile->cameras, part, column + c)[lane] = target;
}

shd_status shdi_set_comfort(struct store *store, const struct command *command,
                            struct tile *selected) {
    const shd_comfort_def *def = command->args;
    float scales[SHD_MAX_GROUPS];
    for (int g = 0; g < SHD_MAX_GROUPS; g++) scales[g] = 1;
    for (uint32_t i = 0, group; i < def->group_count; i++) {
        TRY(shdi_group_find(store, def->groups[i].group, &group));
        scales[group] = flush_tiny(def->groups[i].scale);
    }
    FOR_SELECTED (tile, selected) {
        NEED(store, table_need(&tile->cameras, &store->allocator, COMFORT));
        for (uint32_t g = 0; g < SHD_MAX_GROUPS; g++)
            NEED(store, scales[g] == 1 ||
                            table_need(&tile->cameras, &store->allocator, GROUP_COMFORT + g));
    }
    FOR_SELECTED (tile, selected) {
        set_setting(tile, COMFORT, COMFORT_SHAKE, def->shake, def->at_once);
        set_setting(tile, COMFORT, COMFORT_HANDHELD, def->handheld, def->at_once);
        set_setting(tile, COMFORT, COMFORT_LEVEL, (float)def->level_horizon, def->at_once);
        for (uint32_t g = 0; g < SHD_MAX_GROUPS; g++)
            set_setting(tile, GROUP_COMFORT + g, 0, scales[g], def->at_once);
    }
    return SHD_OK;
}

static void ease_setting_at(const struct store *store, const struct lanes *cameras, uint32_t part,
                            uint32_t column) {
    if (table_has(cameras->cameras, part))
        store->backend->ease(cameras, part, column,
                             floats(cameras->cameras, part, column + EASED_TARGET), REAL_CLOCK);
}

void shdi_ease_comfort(const struct store *store, struct tile *tile, const struct lanes *cameras) {
    if (!table_has(&tile->cameras, COMFORT)) return;
    for (uint32_t column = 0; column < COMFORT_COLUMNS; column += EASED_COLUMNS)
        ease_setting_at(store, cameras, COMFORT, column);
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        ease_setting_at(store, cameras, GROUP_COMFORT + g, 0);
}
