/* A world: the store, and what its public calls need beside it. */
#ifndef SHDI_WORLD_WORLD_H
#define SHDI_WORLD_WORLD_H

#include "commands/commands.h"
#include "world/observe.h"

struct shd_world {
    struct store store;
    struct observer observer;
    LIST(struct play_record) play_records;          /* Room for shd_play_each's arguments. */
    struct error explanation;                       /* What shd_explain points to. */
    shd_group_scale comfort_groups[SHD_MAX_GROUPS]; /* What shd_get_comfort points to. */
};

/* Copies a whole struct to a caller's, of whichever release's size. */
shd_status shdi_hand_out(shd_world *world, const char *name, void *out, const void *whole,
                         size_t size);

#define NOT_NULL(world, pointer)                                                                   \
    do {                                                                                           \
        if (!(world)) return SHD_INVALID;                                                          \
        if (!(pointer)) return FAIL(&(world)->store.error, SHD_INVALID, #pointer ": is NULL");     \
    } while (0)

#endif
