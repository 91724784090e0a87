/* The binary form of a struct: for each field that is not at its default, its tag (its place in the
 * table, from 1) and its values; then a tag of 0. */
#include "base/hash.h"
#include "defs/fields.h"

static void encode_items(const struct field *field, const void *def, size_t index,
                         struct writer *writer) {
    uint32_t count;
    const void *items = shdi_field_items(field, def, index, &count);
    if (field->kind == FIELD_TEXT) {
        shdi_write_varint(writer, strlen(items));
        write_bytes(writer, items, strlen(items));
        return;
    }
    shdi_write_varint(writer, count);
    for (uint32_t i = 0; i < count; i++)
        shdi_def_encode(field->type, shdi_def_element(field->type, items, i), writer);
}

void shdi_def_encode(const struct def_type *type, const void *def, struct writer *writer) {
    union any_def whole;
    shdi_def_load(type, def, &whole);
    for (size_t f = 0; f < type->field_count; f++) {
        const struct field *field = &type->fields[f];
        if (shdi_field_is_default(field, &whole)) continue;
        shdi_write_varint(writer, f + 1);
        if (field->kind <= FIELD_BITS) {
            write_bytes(writer, whole.bytes + field->offset, plain_size(field));
        } else if (field->kind == FIELD_STRUCT) {
            shdi_def_encode(field->type, whole.bytes + field->offset, writer);
        } else {
            for (size_t i = 0; i < field->width; i++) encode_items(field, &whole, i, writer);
        }
    }
    shdi_write_varint(writer, 0);
}

static shd_status decode_items(const struct field *field, struct reader *reader,
                               struct arena *arena, void *whole, size_t index) {
    uint64_t count = shdi_read_varint(reader);
    /* Every item takes at least a byte, so a short input cannot ask for much memory. */
    if (count > reader->left || (double)count > (field->kind == FIELD_OPTION ? 1 : field->max))
        return SHD_DAMAGED;
    if (!count) return SHD_OK;
    bool text = field->kind == FIELD_TEXT;
    void *items = shdi_arena_take(arena, (size_t)(text ? count + 1 : count * field->type->size));
    if (!items) return SHD_OUT_OF_MEMORY;
    shdi_field_set_items(field, whole, index, items, (uint32_t)count);
    if (text) {
        read_bytes(reader, items, (size_t)count);
        return SHD_OK;
    }
    for (size_t i = 0; i < count; i++)
        TRY(shdi_def_decode(field->type, reader, arena, strided(items, field->type->size, i)));
    return SHD_OK;
}

shd_status shdi_def_decode(const struct def_type *type, struct reader *reader, struct arena *arena,
                           void *whole) {
    shdi_def_load(type, NULL, whole);
    for (uint64_t last = 0, tag; (tag = shdi_read_varint(reader)) != 0; last = tag) {
        if (tag <= last || tag > type->field_count) return SHD_DAMAGED;
        const struct field *field = &type->fields[tag - 1];
        if (field->kind <= FIELD_BITS) {
            read_bytes(reader, (char *)whole + field->offset, plain_size(field));
        } else if (field->kind == FIELD_STRUCT) {
            TRY(shdi_def_decode(field->type, reader, arena, (char *)whole + field->offset));
        } else {
            for (size_t i = 0; i < field->width; i++)
                TRY(decode_items(field, reader, arena, whole, i));
        }
    }
    return reader->failed ? SHD_DAMAGED : SHD_OK;
}

shd_status shdi_def_copy(const struct def_type *type, const void *def, struct arena *arena,
                         struct def_copy *copy) {
    struct writer measure = {0};
    shdi_def_encode(type, def, &measure);
    struct writer writer = {.data = shdi_arena_take(arena, measure.size), .capacity = measure.size};
    void *whole = shdi_arena_take(arena, type->size);
    if (!writer.data || !whole) return SHD_OUT_OF_MEMORY;
    shdi_def_encode(type, def, &writer);
    *copy = (struct def_copy){whole, writer.data, writer.size,
                              shdi_hash_bytes(writer.data, writer.size, 0)};
    return shdi_def_decode(type, &(struct reader){writer.data, writer.size, false}, arena, whole);
}
