/* Writing a definition as JSON, laid out as a person would: Jansson gives 17 digits to a number,
 * and a line to each. */
#include <stdio.h>
#include <stdlib.h>

#include "json/json.h"

enum { KEYS_A_LINE = 6 };

struct text_out {
    char *buffer;
    size_t capacity, size; /* `size` counts what did not fit, too */
    int depth;
    shd_kind kind; /* of the layer that is being written */
    bool bad_text, no_memory;
};

static int put_bytes(const char *bytes, size_t size, void *text_out) {
    struct text_out *out = text_out;
    if (out->size + size < out->capacity) memcpy(out->buffer + out->size, bytes, size);
    out->size += size;
    return 0;
}

static void put(struct text_out *out, const char *text) { put_bytes(text, strlen(text), out); }

static void new_line(struct text_out *out) {
    put(out, "\n");
    for (int i = 0; i < out->depth; i++) put(out, "  ");
}

static void put_text(struct text_out *out, const char *text) {
    json_error_t why = {0};
    json_t *json = json_pack_ex(&why, 0, "s", text);
    if (!json || json_dump_callback(json, put_bytes, out, JSON_ENCODE_ANY)) {
        bool is_bad = !json && json_error_code(&why) == json_error_invalid_utf8;
        out->bad_text |= is_bad;
        out->no_memory |= !is_bad;
    }
    json_decref(json);
}

/* Writes the fewest digits that read back the same, and a point in any locale. */
static void put_number(struct text_out *out, double value, bool single) {
    static const char plain[] = "0123456789e+-";
    char text[48];
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double back = strtod(text, NULL);
        if ((single ? (float)back : back) == value) break;
    }
    char *point = text + strspn(text, plain), *fraction = point + strcspn(point, plain);
    if (*point) {
        *point = '.';
        memmove(point + 1, fraction, strlen(fraction) + 1);
    }
    put(out, text);
}

static void put_object(struct text_out *out, const struct def_type *type, const void *def,
                       const void *defaults);
static void put_value(struct text_out *out, const struct field *field, const void *def,
                      const void *defaults, size_t index);

static void put_element(struct text_out *out, const struct def_type *type, const void *element) {
    union any_def whole, defaults;
    shdi_def_load(type, element, &whole);
    shdi_def_load(type, NULL, &defaults);
    if (type == &shdi_layer_type) {
        shd_layer_def *layer = (shd_layer_def *)&whole;
        out->kind = layer->kind;
        shd_layer_def_init((shd_layer_def *)&defaults, sizeof *layer, layer->kind);
        if (layer->when != SHD_WHEN_EVENT) layer->event = NULL;
        if (layer->when != SHD_WHEN_REPEAT) layer->every = layer->every_cm = 0;
        ((shd_layer_def *)&defaults)->kind = ~layer->kind; /* The kind is always written. */
    }
    if (type == &shdi_name_type) {
        put_value(out, type->fields, &whole, &defaults, 0);
    } else if (type == &shdi_key_type) {
        for (int f = 0; f < (((shd_key *)&whole)->blend == SHD_BLEND_SMOOTH ? 2 : 3); f++) {
            put(out, f ? ", " : "[");
            put_value(out, &type->fields[f], &whole, &defaults, 0);
        }
        put(out, "]");
    } else {
        put_object(out, type, &whole, &defaults);
    }
}

static void put_list(struct text_out *out, const struct def_type *type, const void *items,
                     uint32_t count) {
    uint32_t a_line = type == &shdi_name_type ? count : type == &shdi_key_type ? KEYS_A_LINE : 1;
    bool broken = count > a_line || (count && a_line == 1);
    put(out, "[");
    out->depth++;
    for (uint32_t i = 0; i < count; i++) {
        if (i) put(out, i % a_line ? ", " : ",");
        if (broken && i % a_line == 0) new_line(out);
        put_element(out, type, shdi_def_element(type, items, i));
    }
    out->depth--;
    if (broken) new_line(out);
    put(out, "]");
}

static void put_value(struct text_out *out, const struct field *field, const void *def,
                      const void *defaults, size_t index) {
    if (field->kind == FIELD_STRUCT) {
        put_object(out, field->type, (const char *)def + field->offset,
                   (const char *)defaults + field->offset);
    } else if (field->kind == FIELD_TEXT || field->kind == FIELD_LIST) {
        uint32_t count;
        const void *items = shdi_field_items(field, def, index, &count);
        if (field->kind == FIELD_TEXT) put_text(out, items);
        if (field->kind == FIELD_LIST) put_list(out, field->type, items, count);
    } else if (field->kind == FIELD_CHOICE) {
        put_text(out, field->choices[(int)shdi_field_get(field, def, index)]);
    } else if (field->kind == FIELD_BOOL) {
        put(out, shdi_field_get(field, def, index) != 0 ? "true" : "false");
    } else {
        put_number(out, shdi_field_get(field, def, index), field->kind == FIELD_FLOAT);
    }
}

/* Numbers share a line, and each list of keys starts its own. */
static void put_axes(struct text_out *out, const struct field *field, const void *def,
                     const void *defaults) {
    bool tall = field->kind == FIELD_LIST;
    put(out, "[");
    out->depth++;
    for (size_t i = 0; i < field->width; i++) {
        if (i) put(out, tall ? "," : ", ");
        if (tall) new_line(out);
        put_value(out, field, def, defaults, i);
    }
    out->depth--;
    if (tall) new_line(out);
    put(out, "]");
}

static bool is_written(const struct text_out *out, const struct field *field, const void *def,
                       const void *defaults) {
    if (field->only_for && !(field->only_for >> out->kind & 1)) return false;
    if (field->kind < FIELD_BITS) {
        for (size_t i = 0; i < field->width; i++)
            if (shdi_field_get(field, def, i) != shdi_field_get(field, defaults, i)) return true;
        return false;
    }
    if (field->kind != FIELD_STRUCT) return !shdi_field_is_default(field, def);
    FOR_EACH_FIELD (inner, field->type)
        if (is_written(out, inner, strided(def, 1, field->offset),
                       strided(defaults, 1, field->offset)))
            return true;
    return false;
}

static void put_object(struct text_out *out, const struct def_type *type, const void *def,
                       const void *defaults) {
    bool tall = type == &shdi_shake_type || type == &shdi_layer_type || type == &shdi_rig_type;
    const char *separator = "";
    put(out, "{");
    out->depth += tall;
    /* Plain values go first, although a table has its latest ones at its end. */
    for (int nested = 0; nested < 2; nested++) {
        FOR_EACH_FIELD (field, type) {
            bool is_nested = type != &shdi_rig_type && field->kind >= FIELD_STRUCT;
            if (is_nested != nested || !is_written(out, field, def, defaults)) continue;
            put(out, separator);
            separator = ",";
            tall ? new_line(out) : put(out, " ");
            put_text(out, field->name);
            put(out, ": ");
            if (field->width == 1) put_value(out, field, def, defaults, 0);
            if (field->width > 1) put_axes(out, field, def, defaults);
        }
    }
    out->depth -= tall;
    tall ? new_line(out) : put(out, " ");
    put(out, "}");
}

static shd_status write_def(const struct def_type *type, const void *def, struct text_out *out,
                            size_t *size, struct error *error) {
    if (!def || !size) return FAIL(error, SHD_INVALID, "def and size may not be NULL");
    TRY(shdi_def_check(type, def, error));
    put_element(out, type, def);
    put(out, "\n");
    if (out->bad_text) return FAIL(error, SHD_INVALID, "its text must be UTF-8");
    if (out->no_memory) return FAIL(error, SHD_OUT_OF_MEMORY, "out of memory");
    *size = out->size + 1;
    if (!out->buffer) return SHD_OK;
    if (*size > out->capacity) return FAIL(error, SHD_LIMIT, "the buffer is too small");
    out->buffer[out->size] = '\0';
    return SHD_OK;
}

static shd_status to_json(const struct def_type *type, const void *def, char *buffer,
                          size_t capacity, size_t *size, shd_message *message) {
    struct text_out out = {.buffer = buffer, .capacity = buffer ? capacity : 0};
    struct error error;
    return shdf_report(&error, message, write_def(type, def, &out, size, &error));
}

shd_status shd_shake_to_json(const shd_shake_def *def, char *buffer, size_t capacity, size_t *size,
                             shd_message *error) {
    return to_json(&shdi_shake_type, def, buffer, capacity, size, error);
}

shd_status shd_rig_to_json(const shd_rig_def *def, char *buffer, size_t capacity, size_t *size,
                           shd_message *error) {
    return to_json(&shdi_rig_type, def, buffer, capacity, size, error);
}
