#include "world/passes.h"

#include "state/profiles.h"

/* A time inside or just before the last step, from the real clock to the world's. */
static shd_time world_time_at(const struct tick *tick, shd_time time) {
    shd_time real = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK];
    shd_time scaled = tick->end[WORLD_CLOCK] - tick->start[WORLD_CLOCK];
    shd_time ago = tick->end[REAL_CLOCK] - time;
    if (tick->paused[WORLD_CLOCK]) return tick->end[WORLD_CLOCK];
    if (ago == real) return tick->start[WORLD_CLOCK];
    if (real == scaled) return tick->end[WORLD_CLOCK] - ago;
    double scaled_ago = (double)ago * ((double)scaled / (double)MAX(real, 1));
    return tick->end[WORLD_CLOCK] - nearest_count(MIN(scaled_ago, (double)LONGEST_LIFE));
}

struct moment shdi_moment_at(const struct tick *tick, shd_time time, shd_time window) {
    shd_time length = tick->end[REAL_CLOCK] - tick->start[REAL_CLOCK];
    return (struct moment){
        .now = {split_time(world_time_at(tick, time)), split_time(time)},
        .earlier = {split_time(world_time_at(tick, time - window)), split_time(time - window)},
        .fraction =
            length ? flush_tiny((float)((double)(time - tick->start[REAL_CLOCK]) / (double)length))
                   : 1,
    };
}

const struct camera_lanes *shdi_own_lanes(const struct store *store,
                                          const struct camera_lanes *world, uint32_t clock,
                                          uint64_t profile, struct own_lanes *own) {
    own->setting = *world->setting;
    own->setting.mixer = shdi_mixer_with(store, profile);
    own->setting.thresholds = *shdi_thresholds_with(store, profile);
    own->setting.tick = *tick_on(store, clock);
    own->lanes = *world;
    own->lanes.setting = &own->setting;
    if (!clock || !world->moment) return &own->lanes;
    shd_time time = join_time(world->moment->now[REAL_CLOCK]);
    shd_time window = time - join_time(world->moment->earlier[REAL_CLOCK]);
    own->moment = shdi_moment_at(&own->setting.tick, time, window);
    own->lanes.moment = &own->moment;
    return &own->lanes;
}

/* Chooses the first camera that is left, and all with its setting. False if none is left. */
static bool choose_cameras(struct pass *pass) {
    const struct cameras *cameras = &pass->tile->cameras;
    uint64_t profile = 0;
    pass->count = 0;
    memset(pass->chosen, 0, padded(pass->tile->lanes) * sizeof *pass->chosen);
    FOR_LANES (lane, pass->left) {
        if (!pass->count) {
            pass->clock = cameras->clock.slot[lane];
            profile = cameras->profile.id[lane];
        }
        if (cameras->clock.slot[lane] != pass->clock || cameras->profile.id[lane] != profile)
            continue;
        pass->chosen[lane] = UINT32_MAX;
        pass->listed[pass->count++] = lane;
        clear_bit(pass->left, lane);
    }
    if (pass->count)
        pass->lanes = shdi_own_lanes(pass->store, pass->world, pass->clock, profile, &pass->own);
    return pass->count > 0;
}

static bool is_written(const struct pass *pass, const struct column *column) {
    return column->part >= pass->written.first && column->part < pass->written.end;
}

void shdi_first_pass(struct pass *pass) {
    static const uint64_t none[TILE_WORDS];
    const struct table *table = &pass->tile->cameras.table;
    pass->chosen = take_rows(&pass->scratch, 1, pass->tile->lanes);
    pass->listed = take_rows(&pass->scratch, 1, pass->tile->lanes);
    memcpy(pass->left, pass->tile->in_use, sizeof pass->left);
    choose_cameras(pass);
    if (SHORTCUT(!memcmp(pass->left, none, sizeof none))) {
        pass->chosen = NULL;
        return;
    }
    pass->kept = pass->scratch.next;
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++) {
        const struct column *column = &table->schema->columns[*c];
        size_t size = padded(pass->tile->lanes) * cell_size(column);
        if (is_written(pass, column))
            memcpy(take_bytes(&pass->scratch, size), table->view[*c], size);
    }
}

/* The copy takes the chosen cameras' cells, and the others get theirs back from it. */
static inline void merge_cells(unsigned char *cells, unsigned char *kept, const struct pass *pass,
                               size_t count, size_t size) {
    for (const uint32_t *lane = pass->listed, *end = lane + pass->count; lane < end; lane++)
        memcpy(kept + *lane * size, cells + *lane * size, size);
    memcpy(cells, kept, count * size);
}

bool shdi_next_pass(struct pass *pass) {
    const struct table *table = &pass->tile->cameras.table;
    size_t count = padded(pass->tile->lanes);
    unsigned char *kept = pass->kept;
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++) {
        const struct column *column = &table->schema->columns[*c];
        if (!is_written(pass, column)) continue;
        /* Other tiles may be reading a column that the kernel left alone, so that is not written.
         */
        if (memcmp(table->view[*c], kept, count * cell_size(column)) != 0) {
            if (cell_size(column) == sizeof(float)) {
                merge_cells(table->view[*c], kept, pass, count, sizeof(float));
            } else {
                merge_cells(table->view[*c], kept, pass, count, sizeof(double));
            }
        }
        kept += count * cell_size(column);
    }
    return choose_cameras(pass);
}
