/* The world as a recorder or a player sees it: commands going in. */
#ifndef SHDI_WORLD_OBSERVE_H
#define SHDI_WORLD_OBSERVE_H

#include "defs/commands.h"

/* Checks and applies one command. Every public call that changes a world comes through here. */
shd_status shdi_submit(shd_world *world, const struct command *command);

struct observer {
    void (*accepted)(void *user, const struct command *command); /* after it has been applied */
    /* These follow the public calls, and get the snapshot's checksum. `saved` may be NULL. */
    void (*saved)(void *user, uint64_t checksum);
    void (*restored)(void *user, uint64_t checksum, uint32_t flags);
    void (*destroyed)(void *user);
    void *user;
};

/* A world has one slot, which is all NULL when free. */
struct observer *shdi_observer(shd_world *world);
struct allocator *shdi_allocator(shd_world *world);
struct error *shdi_error(shd_world *world);

/* Visits the commands that give a new world of the same space this world's definitions. */
void shdi_each_definition(shd_world *world,
                          void (*visit)(void *user, const struct command *command), void *user);

#endif
