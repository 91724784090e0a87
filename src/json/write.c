/* Writing a definition as JSON, laid out as a person would: Jansson gives 17 digits to a number,
 * and a line to each. */
#include <stdio.h>
#include <stdlib.h>

#include "json/json.h"

enum { KEYS_A_LINE = 6 };

struct page {
    char *buffer;
    size_t capacity, size; /* `size` counts what did not fit, too */
    int depth;
    shd_kind kind; /* of the layer that is being written */
    bool bad_text, no_memory;
};

static void put(struct page *page, const char *text) {
    for (; *text; text++, page->size++)
        if (page->size < page->capacity) page->buffer[page->size] = *text;
}

static void new_line(struct page *page) {
    put(page, "\n");
    for (int i = 0; i < page->depth; i++) put(page, "  ");
}

static int put_chunk(const char *bytes, size_t size, void *page) {
    for (size_t i = 0; i < size; i++) put(page, (char[]){bytes[i], 0});
    return 0;
}

static void put_text(struct page *page, const char *text) {
    json_t *json = json_string(text);
    if (!json || json_dump_callback(json, put_chunk, page, JSON_ENCODE_ANY)) {
        struct error why;
        bool is_bad = shdf_check_text(text, &why) == SHD_INVALID;
        page->bad_text |= is_bad, page->no_memory |= !is_bad;
    }
    json_decref(json);
}

/* With the fewest digits that read back the same, and a point in any locale. */
static void put_number(struct page *page, double value, bool single) {
    static const char plain[] = "0123456789e+-";
    char text[48];
    for (int digits = single ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, value);
        double back = strtod(text, NULL);
        if ((single ? (float)back : back) == value) break;
    }
    char *point = text + strspn(text, plain), *fraction = point + strcspn(point, plain);
    if (*point) *point = '.', memmove(point + 1, fraction, strlen(fraction) + 1);
    put(page, text);
}

static void put_object(struct page *page, const struct def_type *type, const void *def,
                       const void *defaults);
static void put_value(struct page *page, const struct field *field, const void *def,
                      const void *defaults, size_t index);

static void put_element(struct page *page, const struct def_type *type, const void *element) {
    union any_def whole, defaults;
    shdi_def_load(type, element, &whole);
    shdi_def_load(type, NULL, &defaults);
    if (type == &shdi_layer_type) {
        shd_layer_def *layer = (shd_layer_def *)&whole;
        page->kind = layer->kind;
        shd_layer_def_init((shd_layer_def *)&defaults, sizeof *layer, layer->kind);
        if (layer->when != SHD_WHEN_EVENT) layer->event = NULL;
        if (layer->when != SHD_WHEN_REPEAT) layer->every = layer->every_cm = 0;
        ((shd_layer_def *)&defaults)->kind = ~layer->kind; /* so that it is always written */
    }
    if (type == &shdi_name_type) {
        put_value(page, type->fields, &whole, &defaults, 0);
    } else if (type == &shdi_key_type) {
        for (int f = 0; f < (((shd_key *)&whole)->blend == SHD_BLEND_SMOOTH ? 2 : 3); f++) {
            put(page, f ? ", " : "[");
            put_value(page, &type->fields[f], &whole, &defaults, 0);
        }
        put(page, "]");
    } else {
        put_object(page, type, &whole, &defaults);
    }
}

static void put_list(struct page *page, const struct def_type *type, const void *items,
                     uint32_t count) {
    uint32_t a_line = type == &shdi_name_type ? count : type == &shdi_key_type ? KEYS_A_LINE : 1;
    bool broken = count > a_line || (count && a_line == 1);
    put(page, "[");
    page->depth++;
    for (uint32_t i = 0; i < count; i++) {
        if (i) put(page, i % a_line ? ", " : ",");
        if (broken && i % a_line == 0) new_line(page);
        put_element(page, type, shdi_def_element(type, items, i));
    }
    page->depth--;
    if (broken) new_line(page);
    put(page, "]");
}

static void put_value(struct page *page, const struct field *field, const void *def,
                      const void *defaults, size_t index) {
    if (field->kind == FIELD_STRUCT) {
        put_object(page, field->type, (const char *)def + field->offset,
                   (const char *)defaults + field->offset);
    } else if (field->kind == FIELD_TEXT || field->kind == FIELD_LIST) {
        uint32_t count;
        const void *items = shdi_field_items(field, def, index, &count);
        if (field->kind == FIELD_TEXT) put_text(page, items);
        if (field->kind == FIELD_LIST) put_list(page, field->type, items, count);
    } else if (field->kind == FIELD_CHOICE) {
        put_text(page, field->choices[(int)shdi_field_get(field, def, index)]);
    } else if (field->kind == FIELD_BOOL) {
        put(page, shdi_field_get(field, def, index) != 0 ? "true" : "false");
    } else {
        put_number(page, shdi_field_get(field, def, index), field->kind == FIELD_FLOAT);
    }
}

/* Numbers share a line, and each list of keys starts its own. */
static void put_axes(struct page *page, const struct field *field, const void *def,
                     const void *defaults) {
    bool tall = field->kind == FIELD_LIST;
    put(page, "[");
    page->depth++;
    for (size_t i = 0; i < field->width; i++) {
        if (i) put(page, tall ? "," : ", ");
        if (tall) new_line(page);
        put_value(page, field, def, defaults, i);
    }
    page->depth--;
    if (tall) new_line(page);
    put(page, "]");
}

static bool is_written(const struct page *page, const struct field *field, const void *def,
                       const void *defaults) {
    if (field->only_for && !(field->only_for >> page->kind & 1)) return false;
    if (field->kind != FIELD_STRUCT && field->kind >= FIELD_BITS)
        return !shdi_field_is_default(field, def);
    for (size_t f = 0; field->kind == FIELD_STRUCT && f < field->type->field_count; f++)
        if (is_written(page, &field->type->fields[f], (const char *)def + field->offset,
                       (const char *)defaults + field->offset))
            return true;
    for (size_t i = 0; field->kind != FIELD_STRUCT && i < field->width; i++)
        if (shdi_field_get(field, def, i) != shdi_field_get(field, defaults, i)) return true;
    return false;
}

static void put_object(struct page *page, const struct def_type *type, const void *def,
                       const void *defaults) {
    bool tall = type == &shdi_shake_type || type == &shdi_layer_type || type == &shdi_rig_type;
    const char *separator = "";
    put(page, "{");
    page->depth += tall;
    for (const struct field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        if (!is_written(page, field, def, defaults)) continue;
        put(page, separator);
        separator = ",";
        tall ? new_line(page) : put(page, " ");
        put_text(page, field->name);
        put(page, ": ");
        if (field->width == 1) put_value(page, field, def, defaults, 0);
        if (field->width > 1) put_axes(page, field, def, defaults);
    }
    page->depth -= tall;
    tall ? new_line(page) : put(page, " ");
    put(page, "}");
}

static shd_status write_def(const struct def_type *type, const void *def, struct page *page,
                            size_t *size, struct error *error) {
    if (!def || !size) return FAIL(error, SHD_INVALID, "def and size may not be NULL");
    TRY(shdi_def_check(type, def, error));
    put_element(page, type, def);
    put(page, "\n");
    if (page->bad_text) return FAIL(error, SHD_INVALID, "its text must be UTF-8");
    if (page->no_memory) return FAIL(error, SHD_OUT_OF_MEMORY, "out of memory");
    *size = page->size + 1;
    if (!page->buffer) return SHD_OK;
    if (*size > page->capacity) return FAIL(error, SHD_LIMIT, "the buffer is too small");
    page->buffer[page->size] = '\0';
    return SHD_OK;
}

static shd_status to_json(const struct def_type *type, const void *def, char *buffer,
                          size_t capacity, size_t *size, shd_message *message) {
    struct page page = {.buffer = buffer, .capacity = buffer ? capacity : 0};
    struct error error;
    return shdf_report(&error, message, write_def(type, def, &page, size, &error));
}

shd_status shd_shake_to_json(const shd_shake_def *def, char *buffer, size_t capacity, size_t *size,
                             shd_message *error) {
    return to_json(&shdi_shake_type, def, buffer, capacity, size, error);
}

shd_status shd_rig_to_json(const shd_rig_def *def, char *buffer, size_t capacity, size_t *size,
                           shd_message *error) {
    return to_json(&shdi_rig_type, def, buffer, capacity, size, error);
}
