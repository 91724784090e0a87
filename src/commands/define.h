/* Adding and replacing definitions. Where a change has two halves, the first may fail and changes
 * nothing that shows, and the second cannot fail. */
#ifndef SHDI_COMMANDS_DEFINE_H
#define SHDI_COMMANDS_DEFINE_H

#include "state/store.h"

/* The definition is checked and whole. `new_names` counts those of the shakes prepared so far. */
shd_status shdi_shake_prepare(struct store *store, const shd_shake_def *def, uint32_t *new_names,
                              struct plan **plan);
void shdi_shake_install(struct store *store, struct plan *plan, double fade);

/* Both of those. The plays of a shake that it replaces cross-fade over `fade` seconds. */
shd_status shdi_define_shake(struct store *store, const shd_shake_def *def, double fade);

/* Frees the shakes that were prepared, and goes back to this count of named values. */
void shdi_shakes_abandon(struct store *store, uint32_t values);

/* Adds a rig whose shakes have been prepared, and are about to be installed. */
shd_status shdi_add_rig_ahead(struct store *store, const shd_rig_def *def);

shd_status shdi_mixer_prepare(struct store *store, const shd_mixer_def *def,
                              struct mixer_plan **mixer);
void shdi_mixer_install(struct store *store, struct mixer_plan *mixer);

/* Adds a rig, a timeline or a profile to its catalog. Unless the catalog has the same already,
 * `finish` (which may be NULL) gets its copy first, and nothing after that can fail. */
typedef shd_status finish_fn(struct store *store, struct named_def *named);
shd_status shdi_add_named(struct store *store, const struct command *command, catalog *list,
                          const char *name, finish_fn *finish);

/* Checks a profile against the mixer, plans it, and makes room for what it needs. */
finish_fn shdi_profile_prepare;

#endif
