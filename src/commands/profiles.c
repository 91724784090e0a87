/* Choosing a camera's profile. */
#include "state/profiles.h"

#include "commands/commands.h"

shd_status shdi_set_profile(struct store *store, const struct command *command,
                            struct batch *batch) {
    const struct profile_args *args = command->args;
    uint64_t id = shd_name_id(args->profile);
    if (id && !shdi_def_named(store, &store->profiles, "profile", args->profile))
        return SHD_NOT_FOUND;
    if (id) TRY(shdi_batch_need(store, batch, PART_PROFILE));
    FOR_BATCH_TILES (tile, batch)
        NEED(&store->error,
             args->blend == 0 || entries_reserve(store, tile, MIN(tile->marked_count, TILE)));
    FOR_BATCH (tile, lane, batch) shdi_fade_to_profile(tile, lane, id, (float)args->blend);
    return SHD_OK;
}
