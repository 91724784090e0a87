/* A look inside a world, which only the tests take. */
#ifndef SHUDDER_TESTS_VALIDATE_H
#define SHUDDER_TESTS_VALIDATE_H

#include <shudder/shudder.h>

/* Works out all derived state again, and checks the store's invariants. It changes nothing, and
 * returns the first rule that is broken, or NULL. */
const char *validate(shd_world *world);

/* Gives a world of the same space the mixer, thresholds, shakes, rigs and timelines of another. */
shd_status copy_definitions(shd_world *to, shd_world *from);

/* Which shortcuts a world is taking now, so that a test can tell that it has met them. */
enum { DENSE_POOL, PACKED_POOL, RESTING_TILE, SECOND_TILE, PARKED_POOL, OLD_VERSION, LAYOUTS };
uint32_t layouts_of(shd_world *world); /* It has a bit for each. */

#endif
