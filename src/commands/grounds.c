/* What characters stand on. */
#include "commands/commands.h"
#include "kernels/ground.h"

static void set_grounds_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                                const void *command) {
    const struct space *space = store->setting.space;
    const struct ground *columns = &tile->cameras.ground;
    (void)scratch;
    FOR_LANES (lane, tile->marked) {
        const shd_ground *ground = record_of(command, tile->cameras.identity.record[lane]);
        quat tip = tip_toward(space, ground->up);
        vec3 velocity = vec3_scale(vec3_flush_tiny(vec3_splat(ground->velocity)), space->cm);
        vec3_put(columns->rotation, lane, tip.v);
        columns->rotation[3][lane] = tip.w;
        vec3_put(columns->velocity, lane, vec3_flush_tiny(to_own_axes(&space->world, velocity)));
    }
}

shd_status shdi_set_grounds(struct store *store, const struct command *command,
                            struct batch *batch) {
    TRY(shdi_check_records(store, command));
    TRY(shdi_batch_need(store, batch, PART_GROUND));
    shdi_batch_run(store, batch, set_grounds_of_tile, command);
    return SHD_OK;
}
