/* Why a shake shows nothing on a camera. */
#include "kernels/gains.h"
#include "state/profiles.h"
#include "state/reach.h"
#include "state/watchers.h"
#include "world/move_limits.h"
#include "world/readout.h"
#include "world/world.h"

#define FAINT 0.01f /* a gain under this counts as turned off */
#define BECAUSE(reason, ...) (shdi_error_set(text, __VA_ARGS__), (shd_reason)(reason))

struct question {
    const struct store *store;
    const struct tile *tile;
    uint32_t lane;
    const struct plan *plan;
};

static const char *scaled_by(const struct question *q, uint32_t group) {
    if (shdi_entry_get(q->tile, q->lane, ENTRY_SCALE, group, INTEREST_SOURCE) < FAINT)
        return "a point of interest";
    if (shdi_entry_get(q->tile, q->lane, ENTRY_VOLUME_SCALE, group, 0) < FAINT)
        return "a volume's scale";
    return "a scale that has been pushed";
}

static shd_reason explain_group(const struct question *q, uint32_t group, enum clock clock,
                                struct error *text) {
    const struct mixer_plan *mixer = mixer_of(q->store, q->tile, q->lane);
    const shd_group_def *def = &mixer->def->groups[group];
    const struct cameras *cameras = &q->tile->cameras;
    struct camera_lanes lanes = camera_lanes(q->store, q->tile, &(struct moment){.fraction = 1});
    const char *cause = NULL;
    if (def->volume < FAINT) {
        cause = q->store->mixer->def->groups[group].volume < FAINT
                    ? "its volume in the mixer"
                    : "its volume in the camera's profile";
    } else if (cameras->scales[group].after[q->lane] < FAINT) {
        cause = scaled_by(q, group);
    } else if (cameras->group_comfort[group].after[q->lane] < FAINT) {
        cause = "the player's comfort scale for it";
    } else if (comfort_of_group(&lanes, group, q->lane) < FAINT) {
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
            cameras->ducks[d].after[q->lane] * MIN(comfort_of_group(&lanes, from, q->lane), 1) >
                1 - FAINT)
            return BECAUSE(SHD_REASON_TURNED_DOWN,
                           "the group \"%s\" is turned down by a duck from \"%s\"", def->name,
                           mixer->def->groups[from].name);
    }
    return BECAUSE(SHD_REASON_SHOWING, "it is showing");
}

/* What takes all of these channels away from the viewer, or NULL. */
static const char *hidden_by(const struct question *q, uint32_t channels) {
    const struct cameras *cameras = &q->tile->cameras;
    for (uint32_t c = 0; c < 3; c++)
        if (cameras->channels[c].after[q->lane] < FAINT) channels &= ~(1u << c);
    if (!channels) return "the player's comfort scale for move, tilt or lens";
    return channels == MOVE_CHANNEL && shdi_has_no_room(cameras, q->lane)
               ? "the camera's move limits"
               : NULL;
}

static shd_reason explain_layer(const struct question *q, const struct pool *pool, uint32_t row,
                                const struct layer_plan *layer, const shd_play_readout *play,
                                struct error *text) {
    const shd_layer_def *def = layer->def;
    const char *group = q->store->mixer->def->groups[layer->group].name;
    const float *left = LAYER_STATE(struct both_ends, pool->plays, layer->priority)->after;
    if (left && left[row] < FAINT)
        return BECAUSE(SHD_REASON_HELD_DOWN,
                       "it is held down by a shake of higher priority in the group \"%s\"", group);
    bool fresh = *flags_of(pool, row) & PLAY_FRESH;
    for (uint32_t d = 0; !fresh && d < layer->driver_count; d++)
        if (LAYER_STATE(struct both_ends, pool->plays, layer->drivers[d])->after[row] == 0)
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
        return *flags_of(pool, row) & PLAY_JOINED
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
    const char *cause = hidden_by(q, layer->channels);
    if (cause) return BECAUSE(SHD_REASON_TURNED_DOWN, "it is turned down by %s", cause);
    return explain_group(q, layer->group, pool->plan->clock, text);
}

/* Showing beats any reason, and any reason beats having ended. */
static void keep_better(shd_reason *best, struct error *best_text, shd_reason reason,
                        const struct error *text) {
    if (*best == SHD_REASON_SHOWING ||
        (*best != SHD_REASON_NOT_RUNNING && reason != SHD_REASON_SHOWING))
        return;
    *best = reason;
    *best_text = *text;
}

static shd_reason explain_play(const struct question *q, struct pool *pool, uint32_t row,
                               struct error *text) {
    shd_play_readout play;
    shdi_measure_play(q->store, q->tile, (struct play_at){pool, row}, &play);
    const struct tick *tick = tick_of_pool(q->store, pool);
    struct instant now = split_time(tick->now[WORLD_CLOCK]);
    if (play.age <= 0 && pool->key.clock && tick->paused[pool->plan->clock])
        return BECAUSE(SHD_REASON_NOT_YET, "it has not started, and the clock \"%s\" is paused",
                       q->store->clocks[pool->key.clock - 1].name);
    if (play.age < 0) return BECAUSE(SHD_REASON_NOT_YET, "it starts in %.3g s", -play.age);
    if (play.strength == 0)
        return BECAUSE(SHD_REASON_TURNED_DOWN, "it is turned down by the play's strength");
    if (*flags_of(pool, row) & PLAY_ONE_OFF &&
        ramp_at(&q->tile->cameras.transient_scale, NULL, q->lane, now) < FAINT)
        return BECAUSE(SHD_REASON_TURNED_DOWN, "it is turned down by the rig's transient scale");
    shd_reason best = BECAUSE(SHD_REASON_NOT_RUNNING, "it has no layer with an amount");
    struct error own;
    FOR_LAYERS (layer, pool->plan)
        if (layer->channels)
            keep_better(&best, text, explain_layer(q, pool, row, layer, &play, &own), &own);
    if (best == SHD_REASON_SHOWING && *flags_of(pool, row) & PLAY_JOINED)
        return BECAUSE(SHD_REASON_CARRIED_ON,
                       "a play carried on the copy that was running, and so did not start anew");
    return best;
}

static bool reaches(const struct question *q, const struct region *region) {
    return shdi_reach(region, q->tile, q->lane).weight > 0;
}

static shd_reason explain_absence(const struct question *q, struct error *text) {
    const struct region *place = &q->plan->last_place;
    if (place->tags && !reaches(q, place))
        return BECAUSE(
            SHD_REASON_OUT_OF_RANGE,
            "it was last played at (%g, %g, %g), and the camera is out of range or lacks the tags",
            place->position[0], place->position[1], place->position[2]);
    FOR_EACH (const struct volume, volume, q->store->volumes) {
        if (volume->shake == q->plan->id && !reaches(q, &volume->region))
            return BECAUSE(SHD_REASON_OUT_OF_RANGE,
                           "a volume runs it, and the camera is out of range or lacks the tags");
    }
    FOR_ENTRIES (entry, q->tile, q->lane, ENTRY_EVENT_SHAKE) {
        if (entry->key[1] == q->plan->id)
            return BECAUSE(SHD_REASON_WAITING_FOR_EVENT,
                           "it is an event shake, waiting for its event");
    }
    return BECAUSE(SHD_REASON_NOT_RUNNING, "it is not running");
}

static shd_reason explain(const struct question *q, struct error *text) {
    if (is_disabled(q->tile, q->lane))
        return BECAUSE(SHD_REASON_DISABLED, "the camera is disabled");
    if (watch_target(q->tile, q->lane).generation)
        return BECAUSE(
            SHD_REASON_WATCHING,
            "the camera is watching another, and shows that one's shake in place of its own");
    shd_reason best = SHD_REASON_NOT_RUNNING;
    bool running = false;
    struct error own;
    FOR_POOLS (pool, q->tile)
        FOR_ROWS (row, pool, q->lane) {
            if (pool->id != q->plan->id || !is_running(q->store, pool, row)) continue;
            keep_better(&best, text, explain_play(q, pool, row, &own), &own);
            running = true;
        }
    return running ? best : explain_absence(q, text);
}

shd_status shd_explain(shd_world *world, shd_camera camera, shd_shake shake, shd_reason *reason,
                       const char **text) {
    NOT_NULL(world, reason);
    TRY(shdi_check_cameras(&world->store, &camera, 1));
    struct question question = {&world->store, tile_of(&world->store, camera.slot),
                                camera.slot % TILE, shdi_plan_of(&world->store, shake)};
    if (!question.plan) return SHD_STALE;
    *reason = explain(&question, &world->explanation);
    if (text) *text = world->explanation.text;
    return SHD_OK;
}
