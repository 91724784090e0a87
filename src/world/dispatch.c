/* The one path that every change takes: it is checked against its table, applied, and shown to the
 * observer. */
#include "world/evaluate.h"
#include "world/world.h"

#define COMMAND_HANDLER(number, kind, handler, ...) [number] = handler,
static command_fn *const handlers[COMMAND_KINDS] = {COMMANDS(COMMAND_HANDLER)};

static shd_status check_layout(struct store *store, const struct command *command,
                               const struct command_type *type) {
    if (!command->records)
        return type->record->sized || !command->count
                   ? SHD_OK
                   : FAIL(&store->error, SHD_INVALID, "%s: is NULL", type->name);
    return shdi_check_stride(store, command->stride, type->record->sized ? 8 : type->record->size);
}

static shd_status apply(struct store *store, const struct command *command,
                        const struct command_type *type) {
    struct batch batch;
    TRY(shdi_batch_open(store, command->cameras, type->takes_cameras ? command->count : 0, &batch));
    shd_status status = type->record ? check_layout(store, command, type) : SHD_OK;
    store->command_count++;
    if (status == SHD_OK) status = handlers[command->kind](store, command, &batch);
    shdi_batch_close(&batch);
    return status;
}

shd_status shdi_submit(shd_world *world, const struct command *command) {
    if (!world || (uint32_t)command->kind >= COMMAND_KINDS) return SHD_INVALID;
    struct store *store = &world->store;
    const struct command_type *type = &shdi_command_types[command->kind];
    /* Handlers and the observer see the arguments whole, whichever release the caller was built
     * with. */
    union any_def args;
    struct command whole = *command;
    if (type->args) {
        TRY(shdi_def_check(type->args, command->args, &store->error));
        shdi_def_load(type->args, command->args, &args);
        whole.args = &args;
    }
    /* The poses of a restored step must not depend on when they are first read. */
    if (command->kind != COMMAND_STEP) refresh_poses(store);

    shd_status status = apply(store, &whole, type);
    bool taken = status == SHD_OK || (status == SHD_OUT_OF_MEMORY && command->kind == COMMAND_STEP);
    if (taken && world->observer.accepted) world->observer.accepted(world->observer.user, &whole);
    if (store->discarded.blocks) shdi_arena_release(&store->discarded);
    return status;
}

struct observer *shdi_observer(shd_world *world) {
    return &world->observer;
}
struct allocator *shdi_allocator(shd_world *world) {
    return &world->store.allocator;
}
struct error *shdi_error(shd_world *world) {
    return &world->store.error;
}

void shdi_each_definition(shd_world *world,
                          void (*visit)(void *user, const struct command *command), void *user) {
    const struct store *store = &world->store;
    visit(user, &(struct command){COMMAND_MIXER, .args = store->mixer->def});
    visit(user, &(struct command){COMMAND_THRESHOLDS, .args = &store->setting.thresholds});
    FOR_EACH (const struct definition, profile, store->profiles)
        visit(user, &(struct command){COMMAND_ADD_PROFILE, .args = profile->named->copy.def});
    FOR_EACH (const struct definition, shake, store->shakes)
        visit(user, &(struct command){COMMAND_ADD_SHAKE, .args = shake->plan->def});
    FOR_EACH (const struct definition, rig, store->rigs)
        visit(user, &(struct command){COMMAND_ADD_RIG, .args = rig->named->copy.def});
    FOR_EACH (const struct definition, timeline, store->timelines)
        visit(user, &(struct command){COMMAND_ADD_TIMELINE, .args = timeline->named->copy.def});
}
