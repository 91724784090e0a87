/* The names of a scene's cameras. Cameras are numbered in the file's order, and a name is stored
 * once for all of its copies. */
#ifndef SHDF_NAMES_H
#define SHDF_NAMES_H

#include "json/json.h"

#define NO_CAMERA UINT32_MAX
enum { CAMERA_NAME_SIZE = SHD_MAX_NAME + sizeof ".4294967295" };
enum { LONGEST_CAMERA_NAME = SHD_MAX_CAMERA_NAME + sizeof "#4294967295" }; /* in a recording */

struct range {
    uint32_t first, count;
};

/* One camera, or the copies NAME.0, NAME.1 and so on. */
struct family {
    const char *name;
    bool numbered;
    struct range cameras;
};

struct camera_names {
    struct family *families; /* the owner allocates enough */
    uint32_t family_count, camera_count;
    json_t *by_name; /* the owner makes and releases it */
};

/* `name` is kept, not copied. */
shd_status shdf_names_add(struct camera_names *names, const char *name, bool numbered,
                          uint32_t count, struct error *error);

/* Checks that no camera is named as a copy of another is. */
shd_status shdf_names_check(const struct camera_names *names, struct error *error);

/* Finds the cameras that a name covers. The second wants exactly one. */
shd_status shdf_names_find(const struct camera_names *names, const char *name,
                           struct range *cameras, struct error *error);
shd_status shdf_names_find_one(const struct camera_names *names, const char *name, uint32_t *camera,
                               struct error *error);

uint32_t shdf_family_of(const struct camera_names *names, uint32_t camera);

/* The name of a copy is written to `name`. */
const char *shdf_camera_name(const struct camera_names *names, uint32_t camera,
                             char name[CAMERA_NAME_SIZE]);

#endif
