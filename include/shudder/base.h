/* Statuses, time, handles and limits, and the rules that every call follows.
 *
 * Statuses. A call that does not return SHD_OK has changed nothing, unless its comment says
 * otherwise, and shd_world_error says which field was wrong and what would be right.
 *
 * Threads. A world is used by one thread at a time, for reads too; it spreads its own work through
 * the host's parallel_for. Worlds share nothing, and calls that take no world are thread-safe.
 *
 * Ownership. The library copies what it is given and keeps no pointer to it.
 *
 * Structs are of three sorts.
 * - One that starts with `size` is filled by its shd_..._init(&def, sizeof def), and grows at its
 *   end in later releases. The library touches no more than `size` bytes: fields past them have
 *   their defaults, and fields that it does not know are ignored. In an array the first `size` is
 *   the stride, so read the library's own through shd_def_at. Where the struct is optional, NULL
 *   stands for its defaults.
 * - One that lies inside another grows into its `reserved` words, which must be 0.
 * - One marked "Fixed" is a handle or a plain value, and never changes.
 *
 * Batches. A call that changes or reads many cameras takes `cameras, count` after the world; for
 * one, pass `&camera, 1`. Where there is also a call for one camera, the batch has its name and
 * `_many`. Data for each camera follows as a pointer and a stride in bytes; a stride of 0 gives
 * every camera the same input, and packs outputs one after another. A batch is all or nothing, and
 * its error names the first bad index. A camera that is listed twice is played on, sent to or added
 * to twice. A batch lists 16,777,216 cameras at most.
 *
 * Numbers. NaN and infinity are refused. A magnitude under 1e-9 counts as 0. */
#ifndef SHUDDER_BASE_H
#define SHUDDER_BASE_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SHD_BUILD_SHARED)
#define SHD_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SHD_API __attribute__((visibility("default")))
#else
#define SHD_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

#define SHD_VERSION_MAJOR 1
#define SHD_VERSION_MINOR 1
#define SHD_VERSION_PATCH 0
/* Releases with one motion version give the same bits for the same commands. */
#define SHD_MOTION_VERSION 2

#define SHD_MAX_CAMERAS 4194304 /* per world */
#define SHD_MAX_SHAKES 4096     /* per world; as many rigs and timelines */
#define SHD_MAX_GROUPS 16       /* per world */
#define SHD_MAX_DUCKS 64        /* per world */
#define SHD_MAX_CLOCKS 16       /* per world */
#define SHD_MAX_PROFILES 64     /* per world */
#define SHD_MAX_VALUES 64       /* named values per world */
#define SHD_MAX_VOLUMES 1024    /* per world */
#define SHD_MAX_LAYERS 32       /* per shake */
#define SHD_MAX_DRIVERS 8       /* per layer */
#define SHD_MAX_KEYS 65536      /* per axis of a curve */
#define SHD_MAX_PLAYS 64        /* per camera */
#define SHD_MAX_SCALES 256      /* pushed on a camera: one for each group and source */
#define SHD_MAX_EVENT_SHAKES 64 /* per camera */
#define SHD_MAX_FIRINGS 8       /* per layer of a play */
#define SHD_MAX_NAME 127        /* bytes of UTF-8 in a name */
#define SHD_MAX_AMOUNT 1000000  /* cm or degrees */
#define SHD_MAX_STRENGTH 1000   /* strengths and scales */

/* In a field that allows it: work the value out, as the field describes. */
#define SHD_AUTO (-1)

typedef int32_t shd_status;
enum {
    SHD_OK = 0,
    SHD_INVALID = 1,       /* a value is missing, not finite or out of range */
    SHD_STALE = 2,         /* a handle is null, or what it named has ended */
    SHD_NOT_FOUND = 3,     /* nothing has that name */
    SHD_LIMIT = 4,         /* a limit was reached, or the caller's buffer is too small */
    SHD_OUT_OF_MEMORY = 5, /* the allocator returned NULL */
    SHD_UNSUPPORTED = 6,   /* a backend that does not run here, or data from a later release */
    SHD_DAMAGED = 7,       /* a snapshot or recording fails its checks */
    SHD_MISMATCH = 8,      /* a snapshot made with other definitions, or a replay that diverged */
    SHD_IO = 9             /* a file, or one of the host's read and write callbacks, failed */
};

typedef uint32_t shd_bool; /* 0 or 1 */

/* A count of 1/705,600,000 s, which the usual frame rates divide. */
typedef int64_t shd_time;
#define SHD_SECOND 705600000

typedef struct shd_world shd_world;

/* Handles. All zero is null, and every call checks them. Fixed. */
typedef struct shd_camera {
    uint32_t slot; /* the lowest free one when it was added, so a host may index by it */
    uint32_t generation;
} shd_camera;

typedef struct shd_shake {
    uint64_t id; /* shd_name_id of its name, so the same in every world */
} shd_shake;

typedef struct shd_playback {
    shd_camera camera;
    uint32_t shake; /* these two mean nothing outside the world */
    uint32_t serial;
} shd_playback;

typedef struct shd_volume {
    uint32_t slot;
    uint32_t generation;
} shd_volume;

/* The version of the library that is linked, such as "1.1.0". */
SHD_API const char *shd_version(void);

/* Its SHD_MOTION_VERSION, which peers and the workers of a farm must share. */
SHD_API uint32_t shd_motion_version(void);

/* A few words for a status, such as "out of memory". */
SHD_API const char *shd_status_text(shd_status status);

/* The nearest count to `seconds`, held to 100 years either way; 0 for NaN. */
SHD_API shd_time shd_time_from_seconds(double seconds);
SHD_API double shd_time_to_seconds(shd_time time);

/* The 64-bit hash by which a world knows a name; 0 only for NULL and "". */
SHD_API uint64_t shd_name_id(const char *name);

/* Copies element `index` of an array of structs that start with `size` to one of the caller's, of
 * `size` bytes; for a lone struct, `index` is 0. A later release's are longer than the caller's, so
 * `defs[index]` would miss, and an assignment would bring the wrong `size` along. The caller keeps
 * `index` under the array's count. What the struct points to is not copied. */
SHD_API shd_status shd_def_at(const void *defs, uint32_t index, void *def, size_t size);

#ifdef __cplusplus
}
#endif
#endif
