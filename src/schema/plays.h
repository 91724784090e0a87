/* All that a play is, declared as cameras.h declares a camera. Every shake has the columns of
 * struct plays, and after them those that its plan lays out for its layers. */
#ifndef SHDI_SCHEMA_PLAYS_H
#define SHDI_SCHEMA_PLAYS_H

#include "base/chain.h"
#include "schema/cameras.h"

/* clang-format off */
#define PLAY_COLUMNS(ONE, MANY)                                                                    \
    ONE(lane,              BITS, DERIVED, 0) /* Its camera, within the tile. Saved apart. */       \
    ONE(next,              BITS, DERIVED, 0) /* The link of the pool's index. */                   \
    ONE(flags,             BITS, 1, PLAY_HOLE)                                                     \
    ONE(serial,            BITS, 2, 0)                                                             \
    ONE(key,               BITS, 3, 0)       /* All of its randomness. */                          \
    ONE(start_seconds,  SECONDS, 4, 0)                                                             \
    ONE(start_counts,    COUNTS, 5, 0)                                                             \
    ONE(strength,          GAIN, 6, 0)

#define ENDING_COLUMNS(ONE, MANY)                                                                  \
    ONE(seconds,        SECONDS, 7, NEVER_SECONDS)                                                 \
    ONE(counts,          COUNTS, 8, 0)                                                             \
    ONE(duration,        NUMBER, 9, FOREVER)

/* How far the eased strength is from play.strength. */
#define GAP_COLUMNS(ONE, MANY)                                                                     \
    ONE(before,           SMALL, 10, 0)                                                            \
    ONE(after,            SMALL, 11, 0)

/* A quaternion from our axes to the world's, or all 0 for none. */
#define DIRECTION_COLUMNS(ONE, MANY)                                                               \
    MANY(rotation, 4,      UNIT, 12, 0)

#define ORIGIN_COLUMNS(ONE, MANY)                                                                  \
    MANY(position, 3,  POSITION, 13, 0)                                                            \
    ONE(is_given,          BITS, 14, 0)

#define LAST_EVENT_COLUMNS(ONE, MANY)                                                              \
    ONE(strength,          GAIN, 15, 1)

#define PLAY_MEMBERS(ONE)                                                                          \
    ONE(play,       play,       PLAY_COLUMNS,       PLAY_PART)                                     \
    ONE(ending,     ending,     ENDING_COLUMNS,     ENDING_PART)                                   \
    ONE(fade,       ramp,       RAMP_COLUMNS,       FADE_PART)                                     \
    ONE(gap,        both_ends,  GAP_COLUMNS,        GAP_PART)                                      \
    ONE(direction,  direction,  DIRECTION_COLUMNS,  DIRECTION_PART)                                \
    ONE(origin,     origin,     ORIGIN_COLUMNS,     ORIGIN_PART)                                   \
    ONE(last_event, last_event, LAST_EVENT_COLUMNS, LAST_EVENT_PART)

/* The rest are laid out for each driver, spring or layer that needs them. */
#define DRIVER_COLUMNS(ONE, MANY)                                                                  \
    ONE(before,            GAIN, 20, 0)                                                            \
    ONE(after,             GAIN, 21, 0)

/* A delayed driver has a ring of these, a cell for each thirtieth of a second. */
#define DELAY_COLUMNS(ONE, MANY)                                                                   \
    ONE(target,            GAIN, 22, 0)

/* A spring shows `before` and `after`. Only one that lags has a value apart from what it shows. */
#define SPRING_COLUMNS(ONE, MANY)                                                                  \
    ONE(before,           SMALL, 23, 0)                                                            \
    ONE(after,            SMALL, 24, 0)                                                            \
    ONE(speed,            SMALL, 26, 0)
#define LAGGING_SPRING_COLUMNS(ONE, MANY)                                                          \
    SPRING_COLUMNS(ONE, MANY)                                                                      \
    ONE(value,            SMALL, 25, 0)

#define FIRING_COLUMNS(ONE, MANY)                                                                  \
    ONE(count,             BITS, 27, 0)             /* How often the layer has fired. */           \
    ONE(first,             BITS, DERIVED, 0)        /* Its chain, in order of slot. */

#define REPEAT_COLUMNS(ONE, MANY)                                                                  \
    ONE(next_due,          TIME, 28, 0)             /* As an age of the play. */                   \
    ONE(travelled,       NUMBER, 29, 0)

/* What priority leaves of a layer. */
#define PRIORITY_COLUMNS(ONE, MANY)                                                                \
    ONE(before,            UNIT, 30, 1)                                                            \
    ONE(after,             UNIT, 31, 1)

struct play VIEW_OF(PLAY_COLUMNS);
struct ending VIEW_OF(ENDING_COLUMNS);
struct both_ends VIEW_OF(GAP_COLUMNS);
struct direction VIEW_OF(DIRECTION_COLUMNS);
struct origin VIEW_OF(ORIGIN_COLUMNS);
struct last_event VIEW_OF(LAST_EVENT_COLUMNS);
struct spring_state VIEW_OF(LAGGING_SPRING_COLUMNS);
struct firing_state VIEW_OF(FIRING_COLUMNS);
struct repeat_state VIEW_OF(REPEAT_COLUMNS);
/* clang-format on */

enum { NEVER_SECONDS = NEVER / SHD_SECOND, DELAY_RATE = 30, LONGEST_DELAY_RING = 32 };

enum play_part {
    PLAY_PART,
    ENDING_PART,
    FADE_PART,
    GAP_PART,
    DIRECTION_PART,
    ORIGIN_PART,
    LAST_EVENT_PART,
    PRIORITY_PART
};
#define PART(part) (1u << (part))
#define STOP_PARTS (PART(FADE_PART) | PART(ENDING_PART)) /* A play needs these to be stopped. */

/* A pool's plays. The columns of a missing part are NULL. */
struct plays {
    PLAY_MEMBERS(MEMBER_ONE)
};
enum { SHARED_PLAY_COLUMNS = sizeof(struct plays) / sizeof(void *) };

/* The view of the columns that a plan has laid out from `column` on. */
#define LAYER_STATE(type, plays, column) ((type const *)((void *const *)(plays) + (column)))

/* The bits of play.flags. Those from OWNER_SHIFT up say who holds the play, and 0 is nobody. */
enum {
    PLAY_FRESH = 1,   /* It has not started, so drivers and springs take their values at once. */
    PLAY_INSTANT = 2, /* It has no fade in. */
    PLAY_ONE_OFF = 4, /* It ends by itself, and nobody holds it. */
    PLAY_STOPPING = 8,
    PLAY_DROPPED = 16, /* Its handle is stale, and it counts toward no cap. */
    PLAY_JOINED = 32,  /* A later play carried it on. */
    PLAY_OWN_END = 64, /* Its length is the caller's, not the shake's. */
    PLAY_FROZEN = 128, /* It is on a paused timeline: as old all through the step as at its end. */
    PLAY_HOLE = 256,   /* The row holds no play. Kernels run over it, and it adds 0. */
    OWNER_SHIFT = 12
};

/* An owner is an shd_source, with the volume's slot or the clip's index above it. */
static inline uint32_t make_owner(uint32_t source, uint32_t index) { return source | index << 3; }
static inline uint32_t owner_source(uint32_t owner) { return owner & 7; }

/* One firing of an event or repeat layer. A layer sums its firings in order of slot. */
struct firing {
    uint32_t next;
    uint16_t lane; /* Its camera, within the tile. */
    uint8_t layer;
    uint8_t slot; /* Below SHD_MAX_FIRINGS, or below FIRING_SLOTS for one that is fading out. */
    struct instant time; /* The kernels load this and the next two as four words. */
    float strength;
    uint32_t key;
    float fades_at;     /* For one that is fading out, the age at which it began to. */
    uint32_t direction; /* Packed, or 0 for none. */
};
enum { FIRING_SLOTS = 2 * SHD_MAX_FIRINGS };
typedef NODES(struct firing) firing_nodes;

#endif
