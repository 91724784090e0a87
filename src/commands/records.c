/* Checking the records that a command has for its cameras. */
#include "commands/commands.h"

shd_status shdi_check_stride(struct store *store, size_t stride, size_t size) {
    if (stride % 4 == 0 && (!stride || stride >= size)) return SHD_OK;
    return FAIL(&store->error, SHD_INVALID,
                "stride: must be 0, or the bytes from one entry to the next, which are at least "
                "%lu, not %lu",
                (unsigned long)size, (unsigned long)stride);
}

/* Most records are a float or two, for which the table's general check costs more than their use.
 */
static bool are_floats_in_range(const struct def_type *type, const struct command *command,
                                size_t count) {
    bool in_range = !type->sized && !type->check;
    for (const struct field *field = type->fields;
         in_range && field < type->fields + type->field_count; field++) {
        if (field->kind != FIELD_FLOAT || field->width != 1) return false;
        double least = field->min;
        double most = field->max;
        for (size_t i = 0, stride = command->stride; in_range && i < count; i++) {
            float x = *(const float *)((const char *)command->records + i * stride + field->offset);
            in_range = x >= least && x <= most;
        }
    }
    return in_range;
}

shd_status shdi_check_records(struct store *store, const struct command *command) {
    const struct command_type *type = &shdi_command_types[command->kind];
    size_t count = !command->records ? 0
                   : command->stride ? command->count
                                     : MIN(command->count, 1);
    if (SHORTCUT(are_floats_in_range(type->record, command, count))) return SHD_OK;
    for (size_t i = 0; i < count; i++) {
        shd_status status = shdi_def_check(type->record, record_of(command, i), &store->error);
        if (status == SHD_OK) continue;
        shdi_error_prefix(&store->error, "%s[%lu].", type->name, (unsigned long)i);
        return status;
    }
    return SHD_OK;
}
