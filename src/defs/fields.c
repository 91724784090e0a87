/* Reading and writing a struct through its table. */
#include "defs/fields.h"

static void *member(const struct field *field, const void *def, size_t index, size_t size) {
    return (char *)def + field->offset + index * size;
}

double shdi_field_get(const struct field *field, const void *def, size_t index) {
    switch (field->kind) {
    case FIELD_FLOAT: return *(float *)member(field, def, index, 4);
    case FIELD_DOUBLE: return *(double *)member(field, def, index, 8);
    case FIELD_INT: return *(int32_t *)member(field, def, index, 4);
    default: return *(uint32_t *)member(field, def, index, 4);
    }
}

void shdi_field_set(const struct field *field, void *def, size_t index, double value) {
    switch (field->kind) {
    case FIELD_FLOAT: *(float *)member(field, def, index, 4) = (float)value; break;
    case FIELD_DOUBLE: *(double *)member(field, def, index, 8) = value; break;
    case FIELD_INT: *(int32_t *)member(field, def, index, 4) = (int32_t)value; break;
    default: *(uint32_t *)member(field, def, index, 4) = (uint32_t)value; break;
    }
}

double shdi_field_fallback(const struct field *field, size_t index) {
    if (field->flags & IS_ROTATION) return index == 3;
    double value = field->fallbacks ? field->fallbacks[index] : field->fallback;
    return field->kind == FIELD_FLOAT ? (float)value : value;
}

static uint32_t *counter(const struct field *field, const void *def, size_t index) {
    return (uint32_t *)((char *)def + field->count_offset) + index;
}

const void *shdi_field_items(const struct field *field, const void *def, size_t index,
                             uint32_t *count) {
    const void *items;
    memcpy(&items, member(field, def, index, sizeof items), sizeof items);
    if (field->kind == FIELD_LIST) {
        *count = *counter(field, def, index);
    } else {
        *count = items && (field->kind == FIELD_OPTION || *(const char *)items);
    }
    return items;
}

void shdi_field_set_items(const struct field *field, void *def, size_t index, const void *items,
                          uint32_t count) {
    memcpy(member(field, def, index, sizeof items), &items, sizeof items);
    if (field->kind == FIELD_LIST) *counter(field, def, index) = count;
}

static bool is_default(const struct field *field, const void *def, size_t index) {
    static const unsigned char zeros[8];
    if (field->kind < FIELD_BITS)
        return shdi_field_get(field, def, index) == shdi_field_fallback(field, index);
    if (field->kind == FIELD_BITS) return !memcmp(member(field, def, index, 8), zeros, 8);
    if (field->kind == FIELD_STRUCT) {
        for (size_t f = 0; f < field->type->field_count; f++)
            if (!shdi_field_is_default(&field->type->fields[f], member(field, def, 0, 0)))
                return false;
        return true;
    }
    uint32_t count;
    shdi_field_items(field, def, index, &count);
    return count == 0;
}

bool shdi_field_is_default(const struct field *field, const void *def) {
    for (size_t i = 0; i < field->width; i++)
        if (!is_default(field, def, i)) return false;
    return true;
}

static void fill_defaults(const struct def_type *type, void *whole) {
    memset(whole, 0, type->size);
    if (type->sized) *(uint32_t *)whole = type->size;
    FOR_EACH_FIELD (field, type)
        if (field->kind == FIELD_STRUCT) {
            fill_defaults(field->type, member(field, whole, 0, 0));
        } else if (field->fallback != 0 || field->fallbacks || field->flags & IS_ROTATION) {
            for (size_t i = 0; i < field->width; i++)
                shdi_field_set(field, whole, i, shdi_field_fallback(field, i));
        }
}

void shdi_def_init(const struct def_type *type, void *def, size_t size) {
    union any_def whole;
    if (!def) return;
    fill_defaults(type, &whole);
    if (type->sized) memcpy(&whole, &(uint32_t){(uint32_t)size}, sizeof(uint32_t));
    memset(def, 0, size);
    memcpy(def, &whole, MIN(size, type->size));
}

static void flush_tiny_fields(const struct def_type *type, void *whole) {
    FOR_EACH_FIELD (field, type)
        if (field->kind == FIELD_STRUCT) {
            flush_tiny_fields(field->type, member(field, whole, 0, 0));
        } else if (field->kind <= FIELD_DOUBLE) {
            for (size_t i = 0; i < field->width; i++)
                if (fabs(shdi_field_get(field, whole, i)) < TINY)
                    shdi_field_set(field, whole, i, 0);
        }
}

void shdi_def_load(const struct def_type *type, const void *def, void *whole) {
    size_t size = !def ? 0 : type->sized ? *(const uint32_t *)def : type->size;
    if (size < type->size) fill_defaults(type, whole);
    if (!size) return;
    memcpy(whole, def, MIN(size, type->size));
    if (type->sized) *(uint32_t *)whole = type->size;
    flush_tiny_fields(type, whole);
}

bool shdi_def_hand_out(void *out, const void *whole, size_t size) {
    uint32_t capacity = out ? *(const uint32_t *)out : 0;
    if (!is_struct_size(capacity)) return false;
    memcpy(out, whole, MIN(capacity, size));
    *(uint32_t *)out = capacity;
    return true;
}

const void *shdi_def_element(const struct def_type *type, const void *first, size_t index) {
    return strided(first, type->sized ? *(const uint32_t *)first : type->size, index);
}
