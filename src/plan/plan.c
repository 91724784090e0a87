#include "plan/plan.h"

#include "base/hash.h"

#define LN_20 2.995732273553991 /* exp(-LN_20) is the last 5% of a jump. */

int shdi_value_find(const struct value_names *values, uint64_t id) {
    for (uint32_t slot = 0; slot < values->count; slot++)
        if (values->ids[slot] == id) return (int)slot;
    return -1;
}

shd_status shdi_value_add(struct value_names *values, uint64_t id, uint32_t *slot,
                          struct error *error) {
    int found = shdi_value_find(values, id);
    if (found < 0 && values->count == SHD_MAX_VALUES)
        return FAIL(error, SHD_LIMIT, "one named value too many: the limit is %d in a world",
                    SHD_MAX_VALUES);
    *slot = found < 0 ? values->count++ : (uint32_t)found;
    values->ids[*slot] = id;
    return SHD_OK;
}

static shd_status listen_to(const struct plan_target *target, struct plan *plan, const char *name,
                            uint32_t *signal) {
    uint32_t kind = shdi_signal_find(name);
    uint32_t slot = 0;
    if (kind == SIGNAL_VALUE)
        TRY(shdi_value_add(target->values, shd_name_id(value_name(name)), &slot, target->error));
    plan->needs_origin |= kind == SIGNAL_DISTANCE;
    plan->needs_last_event |= kind == SIGNAL_EVENT_STRENGTH;
    plan->advances_by_age |= kind == SIGNAL_AGE;
    *signal = kind + slot;
    return SHD_OK;
}

static float easing_rate(double over) { return over > 0 ? (float)(LN_20 / over) : 0; }

static uint32_t ring_of(const shd_driver_def *def, const shd_layer_def *layer) {
    double latest = MIN(def->reacts_after + layer->variation.delay, 1);
    uint32_t ring = latest > 0 ? 2 : 0;
    while (ring && ring < (uint32_t)(latest * DELAY_RATE + 2.01)) ring *= 2;
    return ring;
}

/* Delayed drivers each roll a delay of their own, so they are never the same. */
static bool same_driver(const struct driver_plan *a, const struct driver_plan *b) {
    return !a->ring && !b->ring && a->signal == b->signal && a->power == b->power &&
           a->starts_at == b->starts_at && a->width == b->width && a->at_start == b->at_start &&
           a->at_full == b->at_full && a->rise_rate == b->rise_rate && a->fall_rate == b->fall_rate;
}

/* `number` salts the roll of its delay. */
static shd_status plan_driver(const struct plan_target *target, struct plan *plan,
                              struct layer_plan *layer, uint32_t index, uint32_t number) {
    const shd_driver_def *def = &layer->def->drivers[index];
    struct driver_plan *driver = &plan->drivers[plan->driver_count];
    *driver = (struct driver_plan){
        .power = def->power,
        .starts_at = def->starts_at,
        .width = flush_tiny(def->full_at - def->starts_at),
        .at_start = def->strength_at_start,
        .at_full = def->strength_at_full,
        .rise_rate = easing_rate(def->rises_over),
        .fall_rate = easing_rate(def->falls_over),
        .reacts_after = (float)def->reacts_after,
        .delay_varies_by = layer->def->variation.delay,
        .salt = layer->salt + number * GOLDEN,
        .ring = ring_of(def, layer->def),
    };
    TRY(listen_to(target, plan, def->signal, &driver->signal));
    const struct driver_plan *equal = plan->drivers;
    while (equal < driver && !same_driver(equal, driver)) equal++;
    if (equal == driver) {
        uint32_t element = layer->index * SHD_MAX_DRIVERS + index;
        driver->column =
            shdi_schema_add(&plan->schema, ROWS_OF(DRIVER_COLUMNS), PLAY_PART, element);
        for (uint32_t cell = 0; cell < driver->ring; cell++)
            shdi_schema_add(&plan->schema, ROWS_OF(DELAY_COLUMNS), PLAY_PART,
                            element * LONGEST_DELAY_RING + cell);
        plan->rates[2 * plan->driver_count] = driver->rise_rate;
        plan->rates[2 * plan->driver_count + 1] = driver->fall_rate;
        plan->driver_count++;
    }
    layer->drivers[layer->driver_count++] = (uint16_t)equal->column;
    return SHD_OK;
}

static const struct column_row *columns_of(const struct layer_plan *layer) {
    return layer->kind->columns ? layer->kind->columns(layer) : NULL;
}

/* Gives a layer its signals and its columns. `number` counts the words of state that the layers
 * before it take with nothing shared; it salts the rolls of drivers, so it is part of the motion.
 */
static shd_status plan_state(const struct plan_target *target, struct plan *plan,
                             struct layer_plan *layer, uint32_t *number) {
    enum { DRIVER_WORDS = 2, SPRING_WORDS = 4, FIRING_WORDS = 4 + 4 * SHD_MAX_FIRINGS };
    const shd_layer_def *def = layer->def;
    struct schema *schema = &plan->schema;
    for (uint32_t d = 0; d < def->driver_count; d++) {
        TRY(plan_driver(target, plan, layer, d, *number));
        *number += DRIVER_WORDS + ring_of(&def->drivers[d], def);
    }
    if (layer->kind->advance) {
        TRY(listen_to(target, plan, def->follows, &layer->follows));
        plan->advancing_layers |= 1u << layer->index;
        plan->advances_by_age |= def->variation.overshoot > 0 || def->variation.speed > 0;
    }
    for (uint32_t g = 0; g < layer->axis_group_count; g++) {
        struct axis_group *group = &layer->axis_groups[g];
        if (columns_of(layer))
            group->column =
                shdi_schema_add(schema, columns_of(layer), PLAY_PART, layer->index * 3 + g);
        if (layer->kind->advance) *number += SPRING_WORDS;
    }
    if (has_firings(layer)) {
        layer->firings = shdi_schema_add(schema, ROWS_OF(FIRING_COLUMNS), PLAY_PART, layer->index);
        *number += FIRING_WORDS;
    }
    if (layer->when == SHD_WHEN_REPEAT)
        layer->repeat = shdi_schema_add(schema, ROWS_OF(REPEAT_COLUMNS), PLAY_PART, layer->index);
    layer->priority =
        shdi_schema_add(schema, ROWS_OF(PRIORITY_COLUMNS), PRIORITY_PART, layer->index);
    return SHD_OK;
}

static uint32_t columns_in(const struct column_row *rows) {
    uint32_t count = 0;
    for (; rows && rows->count; rows++) count += rows->count;
    return count;
}

/* Takes room for the drivers and columns, as if none were shared. */
static bool reserve_state(struct plan *plan) {
    size_t drivers = 0;
    size_t columns = SHARED_PLAY_COLUMNS;
    FOR_LAYERS (layer, plan) {
        drivers += layer->def->driver_count;
        columns += columns_in(ROWS_OF(PRIORITY_COLUMNS)) +
                   columns_in(columns_of(layer)) * layer->axis_group_count;
        if (has_firings(layer))
            columns += columns_in(ROWS_OF(FIRING_COLUMNS)) + columns_in(ROWS_OF(REPEAT_COLUMNS));
        for (uint32_t d = 0; d < layer->def->driver_count; d++)
            columns +=
                columns_in(ROWS_OF(DRIVER_COLUMNS)) + ring_of(&layer->def->drivers[d], layer->def);
    }
    plan->drivers = shdi_arena_take(&plan->arena, drivers * sizeof *plan->drivers);
    plan->rates = shdi_arena_take(&plan->arena, padded(2 * drivers) * sizeof *plan->rates);
    plan->schema.columns = shdi_arena_take(&plan->arena, columns * sizeof(struct column));
    plan->schema.by_key = shdi_arena_take(&plan->arena, columns * sizeof(uint16_t));
    return plan->drivers && plan->rates && plan->schema.columns && plan->schema.by_key;
}

/* A degree counts as two cm, as it does for a duck. */
static float size_of_layer(const struct layer_plan *layer) {
    float size = 0;
    FOR_AXIS_GROUPS (group, layer)
        FOR_EACH_BIT (axis, group->axes) {
            const shd_channel *channel = axis < PITCH  ? &layer->def->move
                                         : axis < LENS ? &layer->def->tilt
                                                       : &layer->def->lens;
            float reach = layer->kind->has_keys ? 0 : 1;
            for (uint32_t k = 0; layer->kind->has_keys && k < channel->key_count[axis % 3]; k++)
                reach = MAX(reach, fabsf(channel->keys[axis % 3][k].value));
            size = MAX(size, fabsf(group->amount[axis]) * reach * (axis < PITCH ? 1.f : 2.f));
        }
    return size;
}

/* With no fade out, the end of a play would cut a continuous walk off, so it goes home instead. */
static void plan_way_home(struct plan *plan, struct layer_plan *layer) {
    const shd_layer_def *def = layer->def;
    layer->goes_home = def->kind == SHD_KIND_JITTER && def->walk && def->returns_at > 0 &&
                       layer->when == SHD_WHEN_CONTINUOUS && plan->fade_out == 0;
    if (!layer->goes_home) return;
    FOR_AXIS_GROUPS (group, layer)
        FOR_EACH_BIT (axis, group->axes) {
            double a_pick = fabsf(group->amount[axis]) / (double)def->returns_at;
            plan->way_home = MAX(plan->way_home, a_pick);
            plan->way_home_a_second = MAX(plan->way_home_a_second, a_pick * group->speed);
        }
}

static void plan_length(struct plan *plan) {
    const shd_shake_def *def = plan->def;
    double longest = 0;
    for (uint32_t l = 0; l < plan->layer_count; l++) plan_way_home(plan, &plan->layers[l]);
    FOR_LAYERS (layer, plan) {
        plan->size += size_of_layer(layer);
        plan->continuous |= layer->when == SHD_WHEN_CONTINUOUS;
        plan->peaks |= layer->kind->peak != NULL;
        plan->fires |= has_firings(layer);
        plan->event_layers |= (uint32_t)(layer->when == SHD_WHEN_EVENT) << layer->index;
        plan->repeat_layers |= (uint32_t)(layer->when == SHD_WHEN_REPEAT) << layer->index;
        longest = MAX(longest, layer->when == SHD_WHEN_CONTINUOUS ? 1 : layer->length);
        shd_time linger = shd_time_from_seconds(shdi_layer_kept(layer) - (float)layer->length);
        if (layer->when == SHD_WHEN_ONCE) plan->linger = MAX(plan->linger, linger);
    }
    plan->once = def->plays == SHD_PLAYS_AUTO ? !plan->fires : def->plays == SHD_PLAYS_ONCE;
    plan->duration = def->duration == SHD_AUTO ? longest : def->duration;
}

static bool plan_layers(const struct plan_target *target, struct plan *plan,
                        const shd_shake_def *given) {
    if (shdi_def_copy(&shdi_shake_type, given, &plan->arena, &plan->copy) != SHD_OK) return false;
    const shd_shake_def *def = plan->copy.def;
    plan->def = def;
    plan->id = shd_name_id(def->name);
    plan->clock = def->unscaled_time ? REAL_CLOCK : WORLD_CLOCK;
    plan->fade_in = (float)def->fade_in;
    plan->fade_out = (float)def->fade_out;
    plan->fade_shape = def->fade_shape;
    plan->wander = shdi_band(0.5, 0);
    plan->layer_count = def->layer_count;
    plan->layers = shdi_arena_take(&plan->arena, def->layer_count * sizeof *plan->layers);
    if (!plan->layers) return false;
    for (uint32_t l = 0; l < def->layer_count; l++)
        if (!shdi_layer_plan(&plan->layers[l], &def->layers[l], target->kinds[def->layers[l].kind],
                             l, &plan->arena))
            return false;
    return true;
}

#define ADD_MEMBER(name, type, rows, part) shdi_schema_add(&plan->schema, ROWS_OF(rows), part, 0);

static shd_status fill_plan(const struct plan_target *target, struct plan *plan,
                            const shd_shake_def *given) {
    NEED(target->error, plan_layers(target, plan, given) && reserve_state(plan));
    PLAY_MEMBERS(ADD_MEMBER)
    uint32_t number = 0;
    for (uint32_t l = 0; l < plan->layer_count; l++)
        TRY(plan_state(target, plan, &plan->layers[l], &number));
    shdi_schema_sort(&plan->schema);
    plan_length(plan);
    shdi_plan_route(plan, target->mixer, NULL);
    return SHD_OK;
}

shd_status shdi_plan_create(const struct plan_target *target, const shd_shake_def *def,
                            struct plan **plan) {
    struct arena arena = {target->allocator, NULL};
    uint32_t values = target->values->count;
    *plan = shdi_arena_take(&arena, sizeof **plan);
    NEED(target->error, *plan);
    (*plan)->arena = arena;
    shd_status status = fill_plan(target, *plan, def);
    if (status == SHD_OK) return SHD_OK;
    target->values->count = values;
    shdi_arena_release(&(*plan)->arena);
    return status;
}

void shdi_plan_route(struct plan *plan, const struct mixer_plan *mixer, struct error *warning) {
    int impacts = shdi_group_index(mixer->def, "impacts");
    int fallback = MAX(impacts, 0);
    int own = plan->def->group ? shdi_group_index(mixer->def, plan->def->group) : fallback;
    plan->own_group = (uint32_t)(own < 0 ? fallback : own);
    plan->groups = 0;
    memset(plan->group_channels, 0, sizeof plan->group_channels);
    memset(plan->group_layers, 0, sizeof plan->group_layers);
    if (warning) warning->text[0] = '\0';
    for (struct layer_plan *layer = plan->layers; layer < plan->layers + plan->layer_count;
         layer++) {
        const char *name = layer->def->group ? layer->def->group : plan->def->group;
        int group = name ? shdi_group_index(mixer->def, name) : fallback;
        if (group < 0 && warning && !warning->text[0])
            shdi_error_set(warning, "layers[%u]: there is no group \"%s\", so it plays into \"%s\"",
                           layer->index, name, mixer->def->groups[fallback].name);
        layer->group = (uint32_t)(group < 0 ? fallback : group);
        if (!layer->channels) continue;
        plan->groups |= 1u << layer->group;
        plan->group_layers[layer->group] |= 1u << layer->index;
        plan->group_channels[layer->group] |= (uint8_t)layer->channels;
    }
}
