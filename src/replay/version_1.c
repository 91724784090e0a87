/* In version 1 an entry is a 0 and a hash of the state, or 1 more than a kind of command and then
 * the command's plain form. A step is such a command. A rollback is a cut to where it led. */
#include "replay/version_1.h"

#include "replay/plain.h"

enum { KINDS_IN_VERSION_1 = COMMAND_MARK + 1 };

shd_status shdi_read_entry_1(struct reader *entries, const struct decoding *decoding,
                             struct entry_read *entry) {
    uint64_t code = shdi_read_varint(entries);
    if (!code) {
        *entry = (struct entry_read){.kind = ENTRY_STATE_HASH, .number = read_u64(entries)};
        return entries->failed ? SHD_DAMAGED : SHD_OK;
    }
    if (code > KINDS_IN_VERSION_1) return SHD_DAMAGED;
    *entry = (struct entry_read){.kind = ENTRY_COMMAND};
    entry->command.kind = (enum command_kind)(code - 1);
    TRY(shdi_plain_decode(entries, decoding->arena, decoding->only, &entry->command));
    if (entry->command.kind != COMMAND_STEP) return SHD_OK;
    const struct step_args *step = entry->command.args;
    *entry = (struct entry_read){.kind = ENTRY_STEP, .number = (uint64_t)step->time};
    return SHD_OK;
}

shd_status shdi_read_world_1(struct reader *body, struct arena *arena, shd_world_def *world) {
    (void)arena;
    shd_world_def_init(world, sizeof *world);
    world->space = read_u32(body);
    return body->failed ? SHD_DAMAGED : SHD_OK;
}
