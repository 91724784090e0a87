/* How fields look in JSON, and the places in messages. */
#include "json/json.h"

#include <stdio.h>

static const char *presence_of(const struct field *field) {
    return strncmp(field->name, "has_", 4) ? NULL : field->name + 4;
}

enum form shdf_form(const struct def_type *type, const struct field *field) {
    if (presence_of(field)) return FORM_HIDDEN;
    if (type == &shdi_aim_type && field->offset < offsetof(shd_aim_def, offset)) return FORM_HIDDEN;
    if (field->kind == FIELD_STRUCT && !*field->name) return FORM_INLINE;
    if (field->flags & IS_ROTATION) return FORM_ANGLES;
    return field->flags & IS_PAIRS || field->type == &shdi_group_scale_type ? FORM_PAIRS
                                                                            : FORM_PLAIN;
}

const struct field *shdf_find_field(const struct def_type *type, const char *key) {
    FOR_EACH_FIELD (field, type) {
        enum form form = shdf_form(type, field);
        const struct field *inner = form == FORM_INLINE ? shdf_find_field(field->type, key) : NULL;
        if (inner) return inner;
        if (form != FORM_INLINE && form != FORM_HIDDEN && !strcmp(field->name, key)) return field;
    }
    return NULL;
}

uint32_t shdf_given(const struct def_type *type, json_t *object) {
    uint32_t given = 0;
    for (unsigned f = 0; f < type->field_count; f++) {
        const char *key = presence_of(&type->fields[f]);
        if (json_object_get(object, key ? key : type->fields[f].name)) given |= 1u << f;
    }
    return given;
}

void shdf_merge(const struct def_type *type, uint32_t given, const void *from, void *to) {
    FOR_EACH_BIT (f, given) {
        const struct field *field = &type->fields[f];
        if (field->kind >= FIELD_BITS) continue;
        for (size_t i = 0; i < field->width; i++)
            shdi_field_set(field, to, i, shdi_field_get(field, from, i));
    }
}

static const char *joint(const struct error *error) {
    return error->text[0] == ':' || error->text[0] == '[' ? "" : ".";
}

shd_status shdf_at_key(struct error *error, const char *key, shd_status status) {
    if (status) shdi_error_prefix(error, "%.127s%s", key, joint(error));
    return status;
}

shd_status shdf_at_index(struct error *error, size_t index, shd_status status) {
    if (status) shdi_error_prefix(error, "[%lu]%s", (unsigned long)index, joint(error));
    return status;
}

shd_status shdf_in_list(struct error *error, const char *key, size_t index, shd_status status) {
    return shdf_at_key(error, key, shdf_at_index(error, index, status));
}

shd_status shdf_in_file(struct error *error, const char *path, shd_status status) {
    if (status) shdi_error_prefix(error, "%.400s%s", path, error->text[0] == ':' ? "" : ": ");
    return status;
}

shd_status shdf_wrong(struct error *error, const char *wanted, json_t *json) {
    shdi_error_set(error, ": must be %s, not ", wanted);
    switch (json_typeof(json)) {
    case JSON_OBJECT: shdi_error_append(error, "an object"); break;
    case JSON_ARRAY:
        shdi_error_append(error, "a list of %lu", (unsigned long)json_array_size(json));
        break;
    case JSON_STRING:
        shdi_error_append(error, "the text \"%.60s\"", json_string_value(json));
        break;
    case JSON_TRUE: shdi_error_append(error, "true"); break;
    case JSON_FALSE: shdi_error_append(error, "false"); break;
    case JSON_NULL: shdi_error_append(error, "null"); break;
    default: shdi_error_append(error, "%.12g", json_number_value(json)); break;
    }
    return SHD_INVALID;
}

shd_status shdf_report(const struct error *error, shd_message *message, shd_status status) {
    if (message) snprintf(message->text, sizeof message->text, "%s", status ? error->text : "");
    return status;
}
