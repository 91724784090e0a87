/* What a recording holds besides its steps: its cameras and its notes. A player lists them when it
 * is first asked, since that reads the head of every note. */
#ifndef SHDI_CONTENTS_H
#define SHDI_CONTENTS_H

#include "replay/archive.h"

struct camera_name {
    shd_camera camera;
    uint32_t order; /* a later name replaces an earlier one */
    const char *name;
};

struct note_link {
    uint64_t key, offset; /* the hash of the key, and where the part is */
};

struct contents {
    bool has_notes, has_cameras;
    LIST(struct note_link) notes;   /* the host's, the latest for each key, in the file's order */
    LIST(uint64_t) log_parts;       /* the notes of the camera log, the latest first */
    LIST(shd_camera_stay) stays;    /* by time of arrival */
    LIST(uint32_t) open_stays;      /* by slot: 1 more than the index of its stay, or 0 */
    LIST(struct camera_name) names; /* by camera, once all are read */
    struct arena text;
};

/* Each fills its lists unless they are filled already. `buffer` is scratch. A recording whose log
 * has no stays is played through instead, by a second player that is made from `scout`. */
shd_status shdi_list_notes(struct contents *contents, const struct archive *archive);
shd_status shdi_list_cameras(struct contents *contents, const struct archive *archive,
                             struct buffer *buffer, const shd_player_def *scout);

/* Leaves the lists empty. */
void shdi_contents_release(struct contents *contents, struct allocator *allocator);

#endif
