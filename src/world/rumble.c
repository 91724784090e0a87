/* The shake is sampled at a fixed rate of real time, so the levels do not depend on the frame rate.
 * A high-pass filter takes away what stands still, a crossover splits the rest into a slow and a
 * fast part, and an envelope follows the size of each. */
#include "world/rumble.h"

#include "simd/geometry.h"
#include "state/watchers.h"
#include "world/world.h"

enum {
    INTERVAL = SHD_SECOND / 120,
    MOST_SAMPLES = 24 /* Of a longer step, only the end is measured. */
};

/* These are for one sample. */
#define STILL_DECAY 0.88f /* A corner at 2.4 Hz. */
#define CROSSOVER 0.41f   /* One at 10 Hz, which is taken twice. */
#define PAUSED_DECAY 0.8f
#define FASTEST_RISE 0.25f
#define RUN_DOWN 0.002f /* What a motor loses besides its decay, so that it stops. */

#define CM_A_DEGREE 2.f /* As in the default ducks. */

static const struct {
    float half_at; /* The cm that give a level of a half. */
    float decay;
} motors[2] = {{3, 0.965f}, {1, 0.92f}};

shd_status shdi_set_rumble(struct store *store, const struct command *command,
                           struct batch *batch) {
    float strength = ((const struct rumble_args *)command->args)->strength;
    if (strength > 0) TRY(shdi_batch_need(store, batch, PART_RUMBLE_SLIDER));
    FOR_BATCH (tile, lane, batch)
        if (has_part(&tile->cameras, PART_RUMBLE_SLIDER))
            tile->cameras.rumble_slider.strength[lane] = strength;
    return SHD_OK;
}

static bool rumbles(const struct tile *tile, uint32_t lane) {
    return tile->cameras.rumble_slider.strength[lane] > 0 && !is_disabled(tile, lane);
}

static void clear_filters(const struct rumble *rumble, uint32_t lane) {
    for (size_t axis = 0; axis < AXES; axis++)
        rumble->moving[axis][lane] = rumble->smoothed[axis][lane] = rumble->slow[axis][lane] = 0;
}

static void forget_shake(const struct rumble *rumble, uint32_t lane) {
    clear_filters(rumble, lane);
    for (size_t axis = 0; axis < AXES; axis++) rumble->last[axis][lane] = 0;
    rumble->level[0][lane] = rumble->level[1][lane] = 0;
    rumble->has_last[lane] = 0;
}

struct measurement {
    struct moment moment;
    bool is_baseline; /* It only tells the filters where the shake is. */
};

/* Takes one sample through a camera's filters. */
static void feel(const struct store *store, const struct tile *tile, uint32_t lane,
                 const float shake[AXES], const struct measurement *measurement, bool is_paused) {
    const struct rumble *rumble = &tile->cameras.rumble;
    float changes[AXES];
    for (size_t axis = 0; axis < AXES; axis++) {
        changes[axis] = rumble->has_last[lane] ? shake[axis] - rumble->last[axis][lane] : 0;
        rumble->last[axis][lane] = shake[axis];
    }
    rumble->has_last[lane] = 1;
    if (measurement->is_baseline) return;

    /* In a flat world a cm is a pixel, and shakes are larger in those. */
    const float weights[3] = {store->setting.space->flat ? 0.25f : 1, CM_A_DEGREE, 1};
    float squares[2] = {0, 0};
    bool has_moved = false;
    for (size_t axis = 0; axis < AXES; axis++) {
        float moving = flush_tiny(v_clamp(
            STILL_DECAY * (rumble->moving[axis][lane] + changes[axis]), -HUGE_NUMBER, HUGE_NUMBER));
        float smoothed = flush_tiny(v_lerp(rumble->smoothed[axis][lane], moving, CROSSOVER));
        float slow = flush_tiny(v_lerp(rumble->slow[axis][lane], smoothed, CROSSOVER));
        const float parts[2] = {slow, flush_tiny(moving - 2 * smoothed + slow)};
        for (size_t m = 0; m < 2; m++)
            squares[m] += parts[m] * weights[axis / 3] * (parts[m] * weights[axis / 3]);
        rumble->moving[axis][lane] = moving;
        rumble->smoothed[axis][lane] = smoothed;
        rumble->slow[axis][lane] = slow;
        has_moved |= changes[axis] != 0;
    }
    /* In a pause, the motors do not wait for the filters to run down. */
    bool is_frozen = !has_moved && is_paused;
    if (is_frozen) clear_filters(rumble, lane);
    for (size_t m = 0; m < 2; m++) {
        float size = is_frozen ? 0 : sqrtf(squares[m]);
        float *level = &rumble->level[m][lane];
        float decayed = *level * (is_frozen ? PAUSED_DECAY : motors[m].decay);
        float risen = MIN(size / (size + motors[m].half_at), *level + FASTEST_RISE);
        *level = flush_tiny(MAX(MAX(decayed, risen) - RUN_DOWN, 0));
    }
}

static struct pose mix_for_motors(const struct store *store, const struct tile *tile,
                                  const struct moment *moment, struct scratch scratch) {
    struct camera_lanes cameras = camera_lanes(store, tile, moment);
    struct pose shake = take_pose(&scratch, tile->lanes);
    struct buses buses;
    uint32_t felt = 0;
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        felt |= (uint32_t)(store->mixer->def->groups[g].slider != SHD_SLIDER_HANDHELD) << g;
    shdi_take_buses(store, tile, &buses, &scratch);
    shdi_sum_tile(store, &cameras, tile, (struct chosen_shakes){felt, felt}, &buses, scratch);
    for (uint32_t g = 0; g < store->mixer->group_count; g++)
        if (!(felt >> g & 1))
            buses.of[g][WORLD_CLOCK].channels = buses.of[g][REAL_CLOCK].channels = 0;
    shdi_mix(store, tile, &cameras, &buses,
             &(struct viewers){.count = tile->lanes, .is_felt = true}, &shake, scratch);
    return shake;
}

/* Leaves each camera's shake with its watchers, and has it felt by those that watch nobody. */
static void measure_tile(struct store *store, struct tile *tile, struct scratch scratch,
                         const void *context) {
    const struct measurement *measurement = context;
    struct pose shake = mix_for_motors(store, tile, &measurement->moment, scratch);
    FOR_LANES (lane, tile->in_use) {
        float axes[AXES];
        for (size_t axis = 0; axis < AXES; axis++) axes[axis] = shake.axes[axis][lane];
        if (rumbles(tile, lane) && !tile->cameras.watch.shown[lane])
            feel(store, tile, lane, axes, measurement,
                 tick_of(store, tile, lane)->paused[WORLD_CLOCK]);
        if (!tile->cameras.watch.shown_in[lane]) continue;
        FOR_SHARES_OF_SOURCE (share, store, tile, lane) memcpy(share->pose, axes, sizeof axes);
    }
}

static void measure_watchers(struct store *store, struct tile *tile, struct scratch scratch,
                             const void *context) {
    const struct measurement *measurement = context;
    (void)scratch;
    FOR_FLAGGED (lane, store, tile, tile->cameras.watch.shown) {
        if (!rumbles(tile, lane)) continue;
        float sum[AXES] = {0};
        bool is_paused = true;
        FOR_SHARES (share, store, tile, lane) {
            uint32_t slot = share->source.slot;
            float weight = flush_tiny(shdi_share_weight(share, measurement->moment.fraction));
            for (size_t axis = 0; axis < AXES; axis++)
                sum[axis] = flush_tiny(sum[axis] + weight * share->pose[axis]);
            is_paused &= tick_of(store, tile_of(store, slot), slot % TILE)->paused[WORLD_CLOCK];
        }
        feel(store, tile, lane, sum, measurement, is_paused);
    }
}

/* Lists the tiles of the cameras that rumble, and of those that they watch. Others come to rest. */
static void list_felt_tiles(struct store *store, bool skips_samples) {
    store->sampled_tiles.count = 0;
    FOR_TILES (tile, store) {
        if (tile->left_out || !has_part(&tile->cameras, PART_RUMBLE)) continue;
        FOR_LANES (lane, tile->in_use) {
            if (!rumbles(tile, lane) || skips_samples) forget_shake(&tile->cameras.rumble, lane);
            if (rumbles(tile, lane)) list_for_sampling(store, tile, lane);
        }
    }
    FOR_POINTERS (struct tile, tile, store->sampled_tiles) tile->is_sampled = false;
}

static void measure(struct store *store, shd_time sample, bool is_baseline) {
    struct measurement measurement = {shdi_moment_at(&store->setting.tick, sample * INTERVAL, 0),
                                      is_baseline};
    struct tile *const *tiles = store->sampled_tiles.items;
    uint32_t count = store->sampled_tiles.count;
    shdi_for_tiles(store, tiles, count, (size_t)count * TILE, measure_tile, &measurement);
    if (store->shares.counts.live)
        shdi_for_tiles(store, tiles, count, (size_t)count * TILE, measure_watchers, &measurement);
}

void shdi_advance_rumble(struct store *store, const struct tick *viewer) {
    shd_time last = viewer->end[REAL_CLOCK] / INTERVAL;
    shd_time count = last - viewer->start[REAL_CLOCK] / INTERVAL;
    list_felt_tiles(store, count > MOST_SAMPLES);
    if (!store->sampled_tiles.count) return;
    /* A rollback may have changed the shake at the last instant that was felt, which is no motion.
     */
    shd_time resumes = store->held_until / INTERVAL;
    if (resumes > store->setting.tick.start[REAL_CLOCK] / INTERVAL && resumes <= last &&
        count <= MOST_SAMPLES)
        measure(store, resumes, true);
    for (shd_time back = MIN(count, MOST_SAMPLES); back-- > 0;) measure(store, last - back, false);
}

shd_status shd_get_rumble(shd_world *world, const shd_camera *cameras, size_t count,
                          shd_rumble *levels, size_t stride) {
    if (!count) return world ? SHD_OK : SHD_INVALID;
    NOT_NULL(world, levels);
    struct store *store = &world->store;
    if (!stride) stride = sizeof *levels;
    TRY(shdi_check_stride(store, stride, sizeof *levels));
    TRY(shdi_check_cameras(store, cameras, count));
    for (size_t i = 0; i < count; i++) {
        const struct cameras *own = &tile_of(store, cameras[i].slot)->cameras;
        uint32_t lane = cameras[i].slot % TILE;
        float strength = own->rumble_slider.strength[lane];
        *(shd_rumble *)strided(levels, stride, i) =
            (shd_rumble){flush_tiny(MIN(own->rumble.level[0][lane] * strength, 1)),
                         flush_tiny(MIN(own->rumble.level[1][lane] * strength, 1))};
    }
    return SHD_OK;
}
