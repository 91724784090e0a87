#include "store/planner.h"

#include "kernels/easing.h"
#include "store/catalog.h"
#include "store/layer_planner.h"

#define LN_20 2.995732273553991 /* exp(-LN_20) is the last 5% of a jump */

/* Hands out the columns of a play's LAYERS part. With no `columns`, it only counts. */
struct builder {
    struct column *columns;
    uint32_t count;
};

static uint32_t take(struct builder *builder, enum column_kind kind, uint32_t count) {
    for (uint32_t i = 0; builder->columns && i < count; i++)
        builder->columns[builder->count + i].kind = kind;
    builder->count += count;
    return builder->count - count;
}

static void lay_out_layer(struct builder *builder, struct layer_plan *layer) {
    for (uint32_t d = 0; d < layer->driver_count; d++)
        layer->drivers[d].column = take(builder, COLUMN_GAIN, DRIVER_RING + layer->drivers[d].ring);
    for (uint32_t s = 0; layer->def->kind == SHD_KIND_RESPONSE && s < layer->strand_count; s++)
        layer->strands[s].spring = take(builder, COLUMN_SMALL, SPRING_COLUMNS);
    if (!has_firings(layer)) return;
    layer->firings = take(builder, COLUMN_TIME, 2);
    take(builder, COLUMN_BITS, 1), take(builder, COLUMN_NUMBER, 1);
    for (int slot = 0; slot < SHD_MAX_FIRINGS; slot++) {
        take(builder, COLUMN_SECONDS, 1), take(builder, COLUMN_COUNTS, 1);
        take(builder, COLUMN_GAIN, 1), take(builder, COLUMN_BITS, 1);
    }
}

static uint64_t column_bit(uint32_t column) { return column < 64 ? (uint64_t)1 << column : 0; }

static bool lay_out(struct plan *plan) {
    struct builder measure = {0};
    for (uint32_t l = 0; l < plan->layer_count; l++) lay_out_layer(&measure, &plan->layers[l]);
    uint32_t holds = 2 * plan->layer_count;
    struct builder builder = {
        shdi_arena_take(&plan->arena, (measure.count + holds) * sizeof(struct column)), 0};
    if (!builder.columns) return false;
    for (uint32_t l = 0; l < plan->layer_count; l++) {
        const struct layer_plan *layer = &plan->layers[l];
        lay_out_layer(&builder, &plan->layers[l]);
        for (uint32_t d = 0; d < layer->driver_count; d++)
            plan->shown_columns |= column_bit(layer->drivers[d].column + EASED_AFTER);
        for (uint32_t s = 0; layer->def->kind == SHD_KIND_RESPONSE && s < layer->strand_count; s++)
            plan->shown_columns |= column_bit(layer->strands[s].spring + SPRING_AFTER);
    }
    struct column *hold = builder.columns + builder.count;
    for (uint32_t c = 0; c < holds; c++) hold[c] = (struct column){COLUMN_UNIT, {1}};
    shdi_play_schema(plan->layouts);
    plan->layouts[LAYERS] = (struct layout){builder.columns, builder.count};
    plan->layouts[HOLD] = (struct layout){hold, holds};
    return true;
}

static uint32_t news_of(uint32_t signal) {
    switch (signal) {
    case SIGNAL_VALUE:
    case SIGNAL_FOCUS: return VALUE_NEWS;
    case CHARACTER_SPEED:
    case CHARACTER_GROUND_SPEED:
    case CHARACTER_RISING_SPEED:
    case CHARACTER_FALLING_SPEED: return CHARACTER_NEWS;
    default:
        return signal >= CHARACTER_GROUNDED && signal <= CHARACTER_SWIMMING ? CHARACTER_NEWS
                                                                            : TIME_NEWS;
    }
}

static shd_status listen(struct store *store, struct plan *plan, const char *name, uint32_t *signal,
                         uint32_t *news) {
    uint32_t slot = 0, kind = shdi_signal_find(name);
    if (kind == SIGNAL_VALUE) TRY(shdi_value_add(store, shd_name_id(value_name(name)), &slot));
    plan->needs_origin |= kind == SIGNAL_DISTANCE;
    plan->needs_heard |= kind == SIGNAL_EVENT_STRENGTH;
    plan->advances_by_age |= kind == SIGNAL_AGE;
    *news |= news_of(kind), plan->hears |= *news;
    *signal = kind + slot;
    return SHD_OK;
}

static float easing_rate(double over) { return over > 0 ? (float)(LN_20 / over) : 0; }

static struct driver_plan plan_driver(const shd_driver_def *def, const shd_layer_def *layer) {
    double latest = MIN(def->reacts_after + layer->variation.delay, 1);
    uint32_t ring = latest > 0 ? 2 : 0;
    while (ring && ring < (uint32_t)(latest * RING_RATE + 2.01)) ring *= 2;
    return (struct driver_plan){
        .power = def->power,
        .starts_at = def->starts_at,
        .width = flush_tiny(def->full_at - def->starts_at),
        .at_start = def->strength_at_start,
        .at_full = def->strength_at_full,
        .rise_rate = easing_rate(def->rises_over),
        .fall_rate = easing_rate(def->falls_over),
        .reacts_after = (float)def->reacts_after,
        .ring = ring,
        .news = ring ? TIME_NEWS : 0,
    };
}

static shd_status plan_layer(struct store *store, struct plan *plan, uint32_t index) {
    const shd_layer_def *def = &plan->def->layers[index];
    struct layer_plan *layer = &plan->layers[index];
    NEED(store, shdi_layer_plan(layer, def, index, &plan->arena));
    layer->drivers = shdi_arena_take(&plan->arena, def->driver_count * sizeof *layer->drivers);
    layer->driver_count = def->driver_count;
    NEED(store, layer->drivers);
    for (uint32_t d = 0; d < def->driver_count; d++) {
        layer->drivers[d] = plan_driver(&def->drivers[d], def);
        TRY(listen(store, plan, def->drivers[d].signal, &layer->drivers[d].signal,
                   &layer->drivers[d].news));
    }
    if (def->kind == SHD_KIND_RESPONSE) {
        TRY(listen(store, plan, def->follows, &layer->follows, &layer->news));
        plan->advances_by_age |= def->variation.overshoot > 0 || def->variation.speed > 0;
    }
    plan->continuous |= layer->when == SHD_WHEN_CONTINUOUS;
    plan->peaks |= layer->peaks;
    plan->fires |= has_firings(layer);
    plan->shows_by_age |= !layer->plain || def->variation.direction > 0 ||
                          (def->kind != SHD_KIND_STRIDE && def->kind != SHD_KIND_RESPONSE);
    if (plan->fires) plan->hears |= TIME_NEWS;
    return SHD_OK;
}

static void plan_length(struct plan *plan) {
    const shd_shake_def *def = plan->def;
    double longest = plan->continuous ? 1 : 0;
    for (uint32_t l = 0; l < plan->layer_count; l++) {
        const struct layer_plan *layer = &plan->layers[l];
        longest = MAX(longest, layer->length);
        if (layer->when == SHD_WHEN_ONCE)
            plan->linger =
                MAX(plan->linger, shd_time_from_seconds(layer->kept - (float)layer->length));
    }
    plan->once = def->plays == SHD_PLAYS_AUTO ? !plan->fires : def->plays == SHD_PLAYS_ONCE;
    plan->duration = def->duration == SHD_AUTO ? longest : def->duration;
}

static shd_status fill_plan(struct store *store, struct plan *plan, const shd_shake_def *given) {
    NEED(store, shdi_def_copy(&shdi_shake_type, given, &plan->arena, &plan->copy) == SHD_OK);
    const shd_shake_def *def = plan->def = plan->copy.def;
    plan->id = shd_name_id(def->name);
    plan->clock = def->unscaled_time ? REAL_CLOCK : WORLD_CLOCK;
    plan->fade_in = (float)def->fade_in, plan->fade_out = (float)def->fade_out;
    plan->settles_after = shd_time_from_seconds(def->fade_in * 1.001 + 0.001);
    plan->wander = shdi_band(0.5, 0);
    plan->layer_count = def->layer_count;
    plan->layers = shdi_arena_take(&plan->arena, def->layer_count * sizeof *plan->layers);
    NEED(store, plan->layers);
    for (uint32_t l = 0; l < def->layer_count; l++) TRY(plan_layer(store, plan, l));
    NEED(store, lay_out(plan));
    plan_length(plan);
    shdi_plan_route(plan, store->mixer, NULL);
    return SHD_OK;
}

shd_status shdi_plan_create(struct store *store, const shd_shake_def *def, struct plan **plan) {
    struct arena arena = {&store->allocator, NULL};
    uint32_t values = store->value_count;
    NEED(store, *plan = shdi_arena_take(&arena, sizeof **plan));
    (*plan)->arena = arena;
    shd_status status = fill_plan(store, *plan, def);
    if (status == SHD_OK) return SHD_OK;
    store->value_count = values;
    shdi_arena_release(&(*plan)->arena);
    return status;
}

void shdi_plan_route(struct plan *plan, const struct mixer_plan *mixer, struct error *warning) {
    int impacts = shdi_group_index(mixer->def, "impacts"), fallback = MAX(impacts, 0);
    plan->groups = 0;
    memset(plan->group_axes, 0, sizeof plan->group_axes);
    if (warning) warning->text[0] = '\0';
    for (struct layer_plan *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++) {
        const char *name = layer->def->group ? layer->def->group : plan->def->group;
        int group = name ? shdi_group_index(mixer->def, name) : fallback;
        if (group < 0 && warning && !warning->text[0])
            shdi_error_set(warning, "layers[%u]: there is no group \"%s\", so it plays into \"%s\"",
                           layer->index, name, mixer->def->groups[fallback].name);
        layer->group = (uint32_t)(group < 0 ? fallback : group);
        if (layer->axes) plan->groups |= 1u << layer->group;
        plan->group_axes[layer->group] |= (uint8_t)layer->axes;
    }
}

static struct squeeze plan_squeeze(const float knee[3], const float limit[3]) {
    struct squeeze squeeze;
    for (int c = 0; c < 3; c++) {
        squeeze.knee[c] = knee[c] == SHD_AUTO ? (float)(0.9 * limit[c]) : MIN(knee[c], limit[c]);
        squeeze.limit[c] = limit[c];
    }
    return squeeze;
}

static float per_square(float full_at) {
    return full_at > 0 ? 1 / (full_at * full_at) : 1 / (TINY * TINY);
}

void shdi_plan_ducks(struct mixer_plan *mixer, float seconds) {
    if (seconds == mixer->eased_over) return;
    mixer->eased_over = seconds;
    for (struct duck_plan *duck = mixer->ducks; duck < mixer->ducks + mixer->duck_count; duck++) {
        duck->arrives = easing_share(duck->def->arrives_at, seconds);
        duck->lets_go = easing_share(duck->def->lets_go_at, seconds);
    }
}

static shd_status fill_mixer(struct store *store, struct mixer_plan *mixer,
                             const shd_mixer_def *given) {
    NEED(store, shdi_def_copy(&shdi_mixer_type, given, &mixer->arena, &mixer->copy) == SHD_OK);
    const shd_mixer_def *def = mixer->def = mixer->copy.def;
    mixer->group_count = def->group_count, mixer->eased_over = -1;
    mixer->ceiling = plan_squeeze(def->ceiling.knee, def->ceiling.limit);
    for (uint32_t g = 0; g < def->group_count; g++) {
        const shd_group_def *group = &def->groups[g];
        mixer->squeezes[g] = plan_squeeze(group->knee, group->limit);
        if (group->held_down_by > 0) mixer->holding |= 1u << g;
        if (mixer->duck_count + group->duck_count > SHD_MAX_DUCKS)
            return FAIL(&store->error, SHD_LIMIT, "groups[%u].ducks: the limit is %d in a mixer", g,
                        SHD_MAX_DUCKS);
        for (uint32_t d = 0; d < group->duck_count; d++) {
            const shd_duck_def *duck = &group->ducks[d];
            uint32_t quietened = (uint32_t)shdi_group_index(def, duck->quietens);
            mixer->ducks_on[quietened] |= (uint64_t)1 << mixer->duck_count;
            mixer->ducks[mixer->duck_count++] =
                (struct duck_plan){.from = g,
                                   .to = quietened,
                                   .def = duck,
                                   .per_move = per_square(duck->full_at_move),
                                   .per_tilt = per_square(duck->full_at_tilt)};
        }
    }
    return SHD_OK;
}

shd_status shdi_mixer_plan_create(struct store *store, const shd_mixer_def *def,
                                  struct mixer_plan **mixer) {
    struct arena arena = {&store->allocator, NULL};
    NEED(store, *mixer = shdi_arena_take(&arena, sizeof **mixer));
    (*mixer)->arena = arena;
    shd_status status = fill_mixer(store, *mixer, def);
    if (status != SHD_OK) shdi_arena_release(&(*mixer)->arena);
    return status;
}
