/* A spectator's camera shows another's shake. */
#include "commands/commands.h"
#include "state/watchers.h"

shd_status shdi_watch(struct store *store, const struct command *command, struct batch *batch) {
    const struct watch_args *args = command->args;
    return shdi_watchers_redirect(store, batch, args->target, (float)args->blend);
}
