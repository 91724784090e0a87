/* Checking a struct against its table. */
#include "defs/fields.h"
#include "defs/signals.h"

static shd_status check_number(const struct field *field, double value, struct error *error) {
    double max = field->kind == FIELD_FLOAT ? (float)field->max : field->max;
    if (value >= field->min && value <= max) return SHD_OK;
    if (value == SHD_AUTO && field->flags & MAY_BE_AUTO) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": must be from %.10g to %.10g%s%s, not %.7g", field->min,
                field->max, field->unit ? " " : "", field->unit ? field->unit : "", value);
}

static shd_status check_rotation(const struct field *field, const void *def, struct error *error) {
    double square = 0;
    for (size_t i = 0; i < 4; i++)
        square += shdi_field_get(field, def, i) * shdi_field_get(field, def, i);
    if (square >= 0.25 && square <= 4) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": must be a quaternion of length near 1, not %g",
                sqrt(square));
}

static shd_status check_text(const struct field *field, const char *text, struct error *error) {
    if ((double)strlen(text) > field->max)
        return FAIL(error, SHD_LIMIT, ": is longer than the limit of %.0f bytes", field->max);
    return field->flags & IS_SIGNAL ? shdi_signal_check(text, error) : SHD_OK;
}

/* Puts a dot before a message that starts with a field's name. */
static shd_status check_inner(const struct def_type *type, const void *def, struct error *error) {
    shd_status status = shdi_def_check(type, def, error);
    if (status && error->text[0] != ':') shdi_error_prefix(error, ".");
    return status;
}

static shd_status check_list(const struct field *field, const void *items, uint32_t count,
                             struct error *error) {
    if (count > field->max)
        return FAIL(error, SHD_LIMIT, ": has %u entries; the limit is %.0f", count, field->max);
    if (!items) return FAIL(error, SHD_INVALID, ": is NULL, but its count is %u", count);
    for (uint32_t i = 0; i < count; i++) {
        shd_status status =
            check_inner(field->type, shdi_def_element(field->type, items, i), error);
        if (status) {
            shdi_error_prefix(error, "[%u]", i);
            return status;
        }
    }
    return SHD_OK;
}

static shd_status check_value(const struct field *field, const void *def, size_t index,
                              struct error *error) {
    if (field->kind < FIELD_BITS)
        return check_number(field, shdi_field_get(field, def, index), error);
    if (field->kind == FIELD_BITS) return SHD_OK;
    if (field->kind == FIELD_STRUCT)
        return check_inner(field->type, (const char *)def + field->offset, error);
    uint32_t count;
    const void *items = shdi_field_items(field, def, index, &count);
    if (!count)
        return field->flags & REQUIRED ? FAIL(error, SHD_INVALID, ": is missing or empty") : SHD_OK;
    if (field->kind == FIELD_TEXT) return check_text(field, items, error);
    if (field->kind == FIELD_OPTION) return check_inner(field->type, items, error);
    return check_list(field, items, count, error);
}

static shd_status check_field(const struct field *field, const void *def, struct error *error) {
    for (unsigned i = 0; i < field->width; i++) {
        shd_status status = check_value(field, def, i, error);
        if (status && field->width > 1) shdi_error_prefix(error, "[%u]", i);
        if (status) return status;
    }
    return field->flags & IS_ROTATION ? check_rotation(field, def, error) : SHD_OK;
}

shd_status shdi_reserved_check(const uint32_t reserved[4], struct error *error) {
    if (!(reserved[0] | reserved[1] | reserved[2] | reserved[3])) return SHD_OK;
    return FAIL(error, SHD_INVALID, "reserved: must be 0");
}

shd_status shdi_def_check(const struct def_type *type, const void *def, struct error *error) {
    if (def && type->sized) {
        uint32_t size = *(const uint32_t *)def;
        if (!is_struct_size(size))
            return FAIL(error, SHD_INVALID, "size: is %u; fill the struct with shd_%s_def_init",
                        size, type->name);
    }
    union any_def whole;
    shdi_def_load(type, def, &whole);
    FOR_EACH_FIELD (field, type) {
        shd_status status = check_field(field, &whole, error);
        if (status) {
            shdi_error_prefix(error, "%s", field->name);
            return status;
        }
    }
    return type->check ? type->check(&whole, error) : SHD_OK;
}
