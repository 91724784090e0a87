/* Reading JSON into a struct, key by key through its table. */
#include <stdarg.h>
#include <stdio.h>

#include "base/hash.h"
#include "defs/signals.h"
#include "defs/suggest.h"
#include "json/json.h"

static shd_status read_number(struct error *error, const struct field *field, json_t *json,
                              double *value) {
    bool whole = field->kind == FIELD_INT || field->kind == FIELD_UINT;
    *value = json_number_value(json);
    /* A float's limit, once written out, may lie just past the limit that the table states. */
    double slack = field->kind == FIELD_FLOAT ? 1 + FLT_EPSILON / 4 : 1;
    if (json_is_number(json) && *value >= field->min * (field->min < 0 ? slack : 1) &&
        *value <= field->max * slack && (!whole || *value == (double)(int64_t)*value))
        return SHD_OK;
    char wanted[128];
    if (field->min == field->max) {
        snprintf(wanted, sizeof wanted, "%g", field->min);
        return shdf_wrong(error, wanted, json);
    }
    snprintf(wanted, sizeof wanted, "a %snumber from %.10g to %.10g%s%s", whole ? "whole " : "",
             field->min, field->max, field->unit ? " " : "", field->unit ? field->unit : "");
    return shdf_wrong(error, wanted, json);
}

static shd_status read_choice(struct error *error, const struct field *field, json_t *json,
                              double *value) {
    const char *word = json_is_string(json) ? json_string_value(json) : "";
    struct suggestion choices = {.word = word};
    for (int i = 0; field->choices[i]; i++) {
        *value = i;
        if (shdi_same_but_case(word, field->choices[i])) return SHD_OK;
        shdi_consider(&choices, field->choices[i]);
    }
    char wanted[sizeof choices.all + 16];
    snprintf(wanted, sizeof wanted, "one of %s", choices.all);
    return shdf_wrong(error, wanted, json);
}

static shd_status read_seed(struct error *error, json_t *json, void *seed) {
    double real = json_real_value(json);
    json_int_t whole = json_is_integer(json) ? json_integer_value(json) : -1;
    if (json_is_real(json) && real >= 0 && real < 0x1p53 && real == (double)(json_int_t)real)
        whole = (json_int_t)real;
    if (whole < 0) return shdf_wrong(error, "a whole number, 0 or more", json);
    memcpy(seed, &(uint64_t){(uint64_t)whole}, sizeof(uint64_t));
    return SHD_OK;
}

shd_status shdf_copy_text(struct reading *reading, const char *text, const char **copy) {
    char *memory = shdi_arena_take(reading->arena, strlen(text) + 1);
    if (!memory) return NO_MEMORY(reading->error);
    *copy = memcpy(memory, text, strlen(text) + 1);
    return SHD_OK;
}

shd_status shdf_append_text(struct reading *reading, text_list *list, const char *text) {
    if (!LIST_RESERVE(reading->arena->allocator, *list, list->count + 1))
        return NO_MEMORY(reading->error);
    TRY(shdf_copy_text(reading, text, &list->items[list->count]));
    list->count++;
    return SHD_OK;
}

shd_status shdf_warn(struct reading *reading, const char *format, ...) {
    text_list *warnings = reading->warnings;
    if (has_all_warnings(reading)) return SHD_OK;
    struct error warning;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(warning.text, sizeof warning.text, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < warnings->count; i++)
        if (!strcmp(warnings->items[i], warning.text)) return SHD_OK;
    return shdf_append_text(reading, warnings,
                            warnings->count < MOST_WARNINGS ? warning.text
                                                            : "there are more warnings");
}

/* `key` is the field's name or, in a list of names, the list's. */
static shd_status read_name(struct reading *reading, const struct field *field, const char *key,
                            json_t *json, void *def) {
    const char *text = json_is_null(json) ? "" : json_string_value(json), *copy = NULL;
    if (!text) return shdf_wrong(reading->error, "text in quotes", json);
    if (!*text && field->flags & REQUIRED)
        return FAIL(reading->error, SHD_INVALID, ": may not be empty");
    if ((double)strlen(text) > field->max)
        return FAIL(reading->error, SHD_LIMIT, ": is longer than the limit of %.0f bytes",
                    field->max);
    if (*text) {
        if (field->flags & IS_SIGNAL) TRY(shdi_signal_check(text, reading->error));
        TRY(shdf_copy_text(reading, text, &copy));
        if (reading->check_name) TRY(reading->check_name(reading, key, copy));
    }
    shdi_field_set_items(field, def, 0, copy, 0);
    return SHD_OK;
}

shd_status shdf_take_list(struct reading *reading, json_t *json, size_t most, size_t item_size,
                          void *items) {
    size_t count = json_is_object(json) ? json_object_size(json) : json_array_size(json);
    if (count > most)
        return FAIL(reading->error, SHD_LIMIT, ": has %lu entries; the limit is %lu",
                    (unsigned long)count, (unsigned long)most);
    void *memory = count ? shdi_arena_take(reading->arena, count * item_size) : NULL;
    memcpy(items, &memory, sizeof memory);
    return count && !memory ? NO_MEMORY(reading->error) : SHD_OK;
}

static shd_status read_value(struct reading *reading, const struct field *field, json_t *json,
                             void *def, size_t index);

static shd_status read_pair(struct reading *reading, const struct def_type *type, const char *key,
                            json_t *json, void *def) {
    json_t *first = json_string(key);
    if (!first) return NO_MEMORY(reading->error);
    shdi_def_init(type, def, type->size);
    shd_status status = read_value(reading, &type->fields[0], first, def, 0);
    json_decref(first);
    return status ? status : read_value(reading, &type->fields[1], json, def, 0);
}

static shd_status read_list(struct reading *reading, const struct field *field, json_t *json,
                            void *def, size_t axis) {
    const struct def_type *type = field->type;
    bool pairs = shdf_form(NULL, field) == FORM_PAIRS;
    if (!json_is_array(json) && !(pairs && json_is_object(json)))
        return shdf_wrong(reading->error, pairs ? "an object in { }" : "a list in [ ]", json);
    char *items;
    TRY(shdf_take_list(reading, json, (size_t)field->max, type->size, &items));
    size_t count = 0;
    const char *key;
    json_t *item;
    json_object_foreach(json, key, item) {
        TRY(shdf_at_key(reading->error, key,
                        read_pair(reading, type, key, item, items + type->size * count++)));
    }
    for (; count < json_array_size(json); count++) {
        item = json_array_get(json, count);
        void *element = items + type->size * count;
        TRY(shdf_at_index(reading->error, count,
                          type == &shdi_name_type
                              ? read_name(reading, type->fields, field->name, item, element)
                              : shdf_read_new(reading, type, item, element)));
    }
    shdi_field_set_items(field, def, axis, items, (uint32_t)count);
    return SHD_OK;
}

static shd_status read_value(struct reading *reading, const struct field *field, json_t *json,
                             void *def, size_t index) {
    void *member = (char *)def + field->offset;
    double value = json_is_true(json);
    switch (field->kind) {
    case FIELD_BITS: return read_seed(reading->error, json, member);
    case FIELD_TEXT: return read_name(reading, field, field->name, json, def);
    case FIELD_STRUCT: return shdf_read_object(reading, field->type, json, member);
    case FIELD_LIST: return read_list(reading, field, json, def, index);
    case FIELD_OPTION:
        member = shdi_arena_take(reading->arena, field->type->size);
        if (!member) return NO_MEMORY(reading->error);
        shdi_field_set_items(field, def, 0, member, 1);
        return shdf_read_new(reading, field->type, json, member);
    case FIELD_BOOL:
        if (!json_is_boolean(json)) return shdf_wrong(reading->error, "true or false", json);
        break;
    case FIELD_CHOICE: TRY(read_choice(reading->error, field, json, &value)); break;
    default: TRY(read_number(reading->error, field, json, &value)); break;
    }
    shdi_field_set(field, def, index, value);
    return SHD_OK;
}

/* The one axis of a lens may be given as a list of axes, as move's and tilt's are. */
static bool is_wrapped(const struct field *field, json_t *json) {
    if (json_array_size(json) != 1) return false;
    json_t *first = json_array_get(json, 0);
    if (field->type == &shdi_key_type) return json_is_array(json_array_get(first, 0));
    return field->kind == FIELD_FLOAT &&
           (!strcmp(field->name, "amount") || !strcmp(field->name, "phase"));
}

static shd_status read_axes(struct reading *reading, const struct field *field, json_t *json,
                            void *def) {
    if (field->width == 1)
        return read_value(reading, field, is_wrapped(field, json) ? json_array_get(json, 0) : json,
                          def, 0);
    if (json_array_size(json) != field->width) {
        char wanted[64];
        snprintf(wanted, sizeof wanted, "a list of %d %s", field->width,
                 field->kind == FIELD_LIST ? "lists, one for each axis" : "numbers");
        return shdf_wrong(reading->error, wanted, json);
    }
    for (size_t i = 0; i < field->width; i++)
        TRY(shdf_at_index(reading->error, i,
                          read_value(reading, field, json_array_get(json, i), def, i)));
    return SHD_OK;
}

/* Reads the turn from level, which is not a camera's rotation where a level camera is itself
 * turned. */
static shd_status read_turn(struct reading *reading, json_t *json, float *turn) {
    static const struct field three = {"", FIELD_FLOAT, .width = 3, RANGE(-1e6, 1e6, 0),
                                       .unit = "degrees"};
    float angles[3] = {0}, a[4], b[4];
    TRY(read_axes(reading, &three, json, angles));
    TRY(shd_rotation_from_angles(reading->space, angles[0], angles[1], angles[2], a));
    TRY(shd_rotation_from_angles(reading->space, 0, 0, 0, b));
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        turn[i] = a[i] * b[3] - a[3] * b[i] - a[j] * b[k] + a[k] * b[j];
    }
    turn[3] = a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
    return SHD_OK;
}

static bool is_used(const struct reading *reading, const struct field *field) {
    return !field->only_for || field->only_for >> reading->kind & 1;
}

static shd_status refuse_unused(const struct reading *reading, const struct field *field) {
    const char *const *kinds = shdf_find_field(&shdi_layer_type, "kind")->choices;
    shdi_error_set(reading->error, ": a %s layer does not use this key; it is for",
                   kinds[reading->kind]);
    FOR_EACH_BIT (kind, field->only_for) {
        shdi_error_append(reading->error, " %s%s", kinds[kind],
                          field->only_for >> kind > 1 ? "," : "");
    }
    return SHD_INVALID;
}

/* Finds the has_X that goes with a field X, if it has one. */
static const struct field *presence_for(const struct def_type *type, const struct field *field) {
    for (const struct field *other = field + 1; other < type->fields + type->field_count; other++)
        if (!strncmp(other->name, "has_", 4) && !strcmp(other->name + 4, field->name)) return other;
    return NULL;
}

static shd_status read_field(struct reading *reading, const struct def_type *type,
                             const struct field *field, json_t *json, void *def) {
    if (!json && field->flags & REQUIRED)
        return FAIL(reading->error, SHD_INVALID, ": is missing (%c%.*s)", field->about[0] | ' ',
                    (int)strlen(field->about) - 2, field->about + 1);
    if (!json) return SHD_OK;
    if (!is_used(reading, field)) return refuse_unused(reading, field);
    const struct field *presence = presence_for(type, field);
    if (presence) shdi_field_set(presence, def, 0, !json_is_null(json));
    if (presence && json_is_null(json)) return SHD_OK;
    if (shdf_form(type, field) == FORM_ANGLES)
        return read_turn(reading, json, strided(def, 1, field->offset));
    return read_axes(reading, field, json, def);
}

shd_status shdf_read_key(struct reading *reading, const struct def_type *type, const char *key,
                         json_t *object, void *def) {
    return shdf_at_key(
        reading->error, key,
        read_field(reading, type, shdf_find_field(type, key), json_object_get(object, key), def));
}

static shd_status read_fields(struct reading *reading, const struct def_type *type, json_t *object,
                              void *def) {
    /* The groups that a shake names need not exist: the world warns of those. */
    struct reading unchecked = *reading;
    unchecked.check_name = NULL;
    if (type == &shdi_shake_type) reading = &unchecked;

    FOR_EACH_FIELD (field, type) {
        enum form form = shdf_form(type, field);
        if (form == FORM_INLINE) {
            TRY(read_fields(reading, field->type, object, (char *)def + field->offset));
        } else if (form != FORM_HIDDEN && !(field->flags & READ_LATER)) {
            json_t *json = json_object_get(object, field->name);
            TRY(shdf_at_key(reading->error, field->name,
                            read_field(reading, type, field, json, def)));
        }
    }
    return type->check ? type->check(def, reading->error) : SHD_OK;
}

static void consider_keys(const struct reading *reading, const struct def_type *type,
                          struct suggestion *keys) {
    FOR_EACH_FIELD (field, type)
        if (shdf_form(type, field) == FORM_INLINE) {
            consider_keys(reading, field->type, keys);
        } else if (shdf_form(type, field) != FORM_HIDDEN && is_used(reading, field)) {
            shdi_consider(keys, field->name);
        }
}

static shd_status check_keys(const struct reading *reading, const struct def_type *type,
                             json_t *object) {
    const char *key;
    json_t *json;
    json_object_foreach(object, key, json) {
        if (shdf_find_field(type, key) || !strcmp(key, "$schema")) continue;
        struct suggestion keys = {.word = key};
        consider_keys(reading, type, &keys);
        shdi_error_set(reading->error, ": unknown key \"%.127s\"", key);
        shdi_suggest(&keys, reading->error);
        return SHD_INVALID;
    }
    return SHD_OK;
}

shd_status shdf_read_object(struct reading *reading, const struct def_type *type, json_t *json,
                            void *def) {
    if (!json_is_object(json)) return shdf_wrong(reading->error, "an object in { }", json);
    TRY(check_keys(reading, type, json));
    return read_fields(reading, type, json, def);
}

static shd_status read_curve_key(struct reading *reading, json_t *json, shd_key *key) {
    if (json_array_size(json) < 2 || json_array_size(json) > 3)
        return shdf_wrong(reading->error, "a key: [time, value] or [time, value, \"step\"]", json);
    for (size_t i = 0; i < json_array_size(json); i++)
        TRY(shdf_at_index(
            reading->error, i,
            read_value(reading, &shdi_key_type.fields[i], json_array_get(json, i), key, 0)));
    return SHD_OK;
}

/* A layer's defaults and keys depend on its kind, and what fires it says when it plays. */
static shd_status read_layer(struct reading *reading, json_t *json, shd_layer_def *layer) {
    TRY(shdf_read_key(reading, &shdi_layer_type, "kind", json, layer));
    reading->kind = layer->kind;
    shd_layer_def_init(layer, sizeof *layer, layer->kind);
    if (!json_object_get(json, "kind")) {
        TRY(check_keys(reading, &shdi_layer_type, json));
        return FAIL(reading->error, SHD_INVALID, "kind: is missing; use noise, kick or another");
    }
    bool repeats = json_object_get(json, "every") || json_object_get(json, "every_cm");
    if (json_string_length(json_object_get(json, "event"))) layer->when = SHD_WHEN_EVENT;
    TRY(shdf_read_object(reading, &shdi_layer_type, json, layer));
    if (layer->when == SHD_WHEN_AUTO && (layer->event || repeats))
        layer->when = layer->event ? SHD_WHEN_EVENT : SHD_WHEN_REPEAT;
    if (layer->event && layer->when != SHD_WHEN_EVENT)
        return FAIL(reading->error, SHD_INVALID,
                    "when: must be \"event\" in a layer with an event");
    if ((layer->every > 0 || layer->every_cm > 0) && layer->when != SHD_WHEN_REPEAT)
        return FAIL(reading->error, SHD_INVALID,
                    "when: must be \"repeat\" in a layer with every or every_cm");
    return SHD_OK;
}

shd_status shdf_read_new(struct reading *reading, const struct def_type *type, json_t *json,
                         void *def) {
    shdi_def_init(type, def, type->size);
    if (type == &shdi_key_type) return read_curve_key(reading, json, def);
    if (type == &shdi_layer_type && json_is_object(json)) return read_layer(reading, json, def);
    return shdf_read_object(reading, type, json, def);
}
