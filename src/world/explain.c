/* Why a shake shows nothing on a camera. */
#include "kernels/mixer.h"
#include "sources/watching.h"
#include "store/reach.h"
#include "world/readout.h"

#define FAINT 0.01f /* a gain under this counts as turned off */
#define BECAUSE(reason, ...) (shdi_error_set(text, __VA_ARGS__), (shd_reason)(reason))

struct question {
    shd_world *world;
    const struct tile *tile;
    uint32_t lane;
    const struct plan *plan;
};

static const char *scaled_by(const struct question *q, uint32_t group) {
    const char *source = "a scale that has been pushed";
    FOR_EACH (const struct sheet, sheet, q->tile->sheets[SCALE_SHEETS]) {
        if (sheet->key[0] != group || sheet->values[q->lane] >= FAINT) continue;
        if (sheet->key[1] == VOLUME_SOURCE) source = "a volume's scale";
        if (sheet->key[1] == INTEREST_SOURCE) source = "a point of interest";
    }
    return source;
}

static shd_reason explain_group(const struct question *q, uint32_t group, enum clock clock,
                                struct error *text) {
    const struct mixer_plan *mixer = q->world->store.mixer;
    const shd_group_def *def = &mixer->def->groups[group];
    const struct table *cameras = &q->tile->cameras;
    struct lanes lanes = {&q->world->store.setting,
                          &(struct moment){.fraction = 1},
                          NULL,
                          cameras,
                          &q->lane,
                          .count = 1};
    const char *cause = NULL;
    if (def->volume < FAINT) {
        cause = "its volume in the mixer";
    } else if (camera_eased(&lanes, SCALE + group, 0, 0) < FAINT) {
        cause = scaled_by(q, group);
    } else if (camera_eased(&lanes, GROUP_COMFORT + group, 0, 0) < FAINT) {
        cause = "the player's comfort scale for it";
    } else if (comfort_of_group(&lanes, group, 0) < FAINT) {
        cause = def->slider == SHD_SLIDER_HANDHELD ? "the handheld comfort slider"
                                                   : "the shake comfort slider";
    } else if (def->limit[0] + def->limit[1] + def->limit[2] == 0) {
        cause = "a limit of 0";
    }
    if (cause)
        return BECAUSE(SHD_REASON_TURNED_DOWN, "the group \"%s\" is turned down by %s", def->name,
                       cause);
    for (uint32_t d = 0; clock == WORLD_CLOCK && d < mixer->duck_count; d++) {
        uint32_t from = mixer->ducks[d].from;
        if (mixer->ducks[d].to == group &&
            camera_eased(&lanes, DUCK + d, 0, 0) * MIN(comfort_of_group(&lanes, from, 0), 1) >
                1 - FAINT)
            return BECAUSE(SHD_REASON_TURNED_DOWN,
                           "the group \"%s\" is turned down by a duck from \"%s\"", def->name,
                           mixer->def->groups[from].name);
    }
    return BECAUSE(SHD_REASON_SHOWING, "it is showing");
}

static shd_reason explain_layer(const struct question *q, const struct pool *pool, uint32_t row,
                                const struct layer_plan *layer, const shd_play_readout *play,
                                struct error *text) {
    const shd_layer_def *def = layer->def;
    const char *group = q->world->store.mixer->def->groups[layer->group].name;
    if (float_at(&pool->plays, HOLD, 2 * layer->index + EASED_AFTER, row) < FAINT)
        return BECAUSE(SHD_REASON_HELD_DOWN,
                       "it is held down by a shake of higher priority in the group \"%s\"", group);
    bool fresh = flags_of(pool)[row] & PLAY_FRESH;
    for (uint32_t d = 0; !fresh && d < layer->driver_count; d++)
        if (floats(&pool->plays, LAYERS, layer->drivers[d].column + EASED_AFTER)[row] == 0)
            return BECAUSE(SHD_REASON_DRIVERS_AT_ZERO, "its driver on %s is at zero",
                           def->drivers[d].signal);
    if (play->levels[layer->index] == 0 && layer->when == SHD_WHEN_EVENT)
        return BECAUSE(SHD_REASON_WAITING_FOR_EVENT, "it is waiting for the event \"%s\"",
                       def->event);
    if (play->levels[layer->index] == 0 && layer->when == SHD_WHEN_REPEAT)
        return BECAUSE(SHD_REASON_WAITING_FOR_EVENT, "it is waiting to repeat");
    if (play->levels[layer->index] == 0 && play->age <= layer->delay + def->variation.delay)
        return BECAUSE(SHD_REASON_NOT_YET,
                       "it has only just been played, or its layer's delay has not passed");
    if (play->levels[layer->index] == 0)
        return flags_of(pool)[row] & PLAY_JOINED
                   ? BECAUSE(SHD_REASON_CARRIED_ON,
                             "a play carried on a running copy, whose layers have ended")
                   : BECAUSE(SHD_REASON_NOT_RUNNING, "its layers have ended");
    const shd_pose *pose = &play->layers[layer->index];
    bool still = pose->forward == 0 && pose->right == 0 && pose->up == 0 && pose->pitch == 0 &&
                 pose->yaw == 0 && pose->roll == 0 && pose->lens == 0;
    if (still && def->kind == SHD_KIND_STRIDE)
        return BECAUSE(SHD_REASON_DRIVERS_AT_ZERO,
                       "its stride is at rest, since no character is walking");
    if (still && def->kind == SHD_KIND_RESPONSE)
        return BECAUSE(SHD_REASON_DRIVERS_AT_ZERO, "its response to %s is at rest", def->follows);
    return explain_group(q, layer->group, pool->plan->clock, text);
}

/* Showing beats any reason, and any reason beats having ended. */
static void keep_better(shd_reason *best, struct error *best_text, shd_reason reason,
                        const struct error *text) {
    if (*best == SHD_REASON_SHOWING ||
        (*best != SHD_REASON_NOT_RUNNING && reason != SHD_REASON_SHOWING))
        return;
    *best = reason, *best_text = *text;
}

static shd_reason explain_play(const struct question *q, const struct pool *pool, uint32_t row,
                               struct error *text) {
    shd_play_readout play;
    shdi_measure_play(q->world, q->tile, pool, row, &play);
    shd_time now = store_now(&q->world->store, WORLD_CLOCK);
    if (play.age < 0) return BECAUSE(SHD_REASON_NOT_YET, "it starts in %.3g s", -play.age);
    if (play.strength == 0)
        return BECAUSE(SHD_REASON_TURNED_DOWN, "it is turned down by the play's strength");
    if (flags_of(pool)[row] & PLAY_ONE_OFF &&
        shdi_ramp_at(&q->tile->cameras, RIG, q->lane, now) < FAINT)
        return BECAUSE(SHD_REASON_TURNED_DOWN, "it is turned down by the rig's transient scale");
    shd_reason best = BECAUSE(SHD_REASON_NOT_RUNNING, "it has no layer with an amount");
    struct error own;
    for (const struct layer_plan *layer = pool->plan->layers;
         layer < pool->plan->layers + pool->plan->layer_count; layer++)
        if (layer->axes)
            keep_better(&best, text, explain_layer(q, pool, row, layer, &play, &own), &own);
    if (best == SHD_REASON_SHOWING && flags_of(pool)[row] & PLAY_JOINED)
        return BECAUSE(SHD_REASON_CARRIED_ON,
                       "a play carried on the copy that was running, and so did not start anew");
    return best;
}

static bool reaches(const struct question *q, const struct region *region) {
    const struct store *store = &q->world->store;
    struct reached reached[TILE];
    for (uint32_t i = shdi_reach_tile(store, q->tile, region, reached); i-- > 0;)
        if (reached[i].slot % TILE == q->lane) return true;
    return false;
}

static shd_reason explain_absence(const struct question *q, struct error *text) {
    const struct region *place = &q->plan->last_place;
    if (place->tags && !reaches(q, place))
        return BECAUSE(
            SHD_REASON_OUT_OF_RANGE,
            "it was last played at (%g, %g, %g), and the camera is out of range or lacks the tags",
            place->position[0], place->position[1], place->position[2]);
    FOR_EACH (const struct volume, volume, q->world->store.volumes) {
        if (volume->shake == q->plan->id && !reaches(q, &volume->region))
            return BECAUSE(SHD_REASON_OUT_OF_RANGE,
                           "a volume runs it, and the camera is out of range or lacks the tags");
    }
    FOR_EACH (const struct sheet, sheet, q->tile->sheets[EVENT_SHAKE_SHEETS]) {
        if (sheet->key[1] == q->plan->id && sheet->values[q->lane] > 0)
            return BECAUSE(SHD_REASON_WAITING_FOR_EVENT,
                           "it is an event shake, waiting for its event");
    }
    return BECAUSE(SHD_REASON_NOT_RUNNING, "it is not running");
}

static shd_reason explain(const struct question *q, struct error *text) {
    const struct store *store = &q->world->store;
    if (is_disabled(q->tile, q->lane))
        return BECAUSE(SHD_REASON_DISABLED, "the camera is disabled");
    if (shdi_watch_target(q->tile, q->lane).generation)
        return BECAUSE(
            SHD_REASON_WATCHING,
            "the camera is watching another, and shows that one's shake in place of its own");
    shd_reason best = SHD_REASON_NOT_RUNNING;
    bool running = false;
    struct error own;
    FOR_EACH (const struct pool, pool, q->tile->pools)
        FOR_ROWS_ON (row, pool, q->lane) {
            if (pool->id != q->plan->id || end_of(pool, row) <= store_now(store, pool->plan->clock))
                continue;
            keep_better(&best, text, explain_play(q, pool, row, &own), &own);
            running = true;
        }
    return running ? best : explain_absence(q, text);
}

shd_status shd_explain(shd_world *world, shd_camera camera, shd_shake shake, shd_reason *reason,
                       const char **text) {
    NOT_NULL(world, reason);
    TRY(shdi_check_cameras(&world->store, &camera, 1));
    struct question question = {world, tile_of(&world->store, camera), lane_of(camera),
                                shdi_plan_of(&world->store, shake)};
    if (!question.plan) return SHD_STALE;
    *reason = explain(&question, &world->explanation);
    if (text) *text = world->explanation.text;
    return SHD_OK;
}
