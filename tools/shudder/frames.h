/* Running through an input's frames, and the formats that `bake` writes them in. */
#ifndef SHUDDER_FRAMES_H
#define SHUDDER_FRAMES_H

#include "input.h"
#include "takes/transform.h"

/* One sample of one frame. Each array has an entry for every camera that the scene shows. */
struct frame {
    uint64_t number;
    shd_time time;             /* on the scene's clock */
    const shd_camera *cameras; /* null where a camera is not in the world */
    const shd_pose *poses;     /* NULL if applied */
    const shd_view *views;     /* NULL unless applied */
    const shd_rumble *rumble;  /* NULL unless it was asked for */
    const bool *is_cut;        /* since the key before; NULL unless the format is animated */
};

struct bake {
    struct input *input; /* open, with its frames settled */
    bool applied;        /* views in place of poses; `begin` may set it */
    FILE *file;          /* its errors are checked after every frame */
    void *state;         /* the format's own, from allocate; write_frames frees it */

    struct rotation_order order; /* of the angles in a .chan file */
};

/* Each call reports its own failure. `begin` and `end` may be NULL. If `begin` went well, `end`
 * follows, with `whole` false after a failure. */
struct format {
    const char *extension;
    bool (*begin)(struct bake *bake);
    bool (*write)(struct bake *bake, const struct frame *frame);
    bool (*end)(struct bake *bake, bool whole);
    bool is_animated; /* it gets the keys below in place of each frame's samples */
};

/* A renderer blends between the keys of an animation, under a shutter that is centred on the frame.
 * So with more than one sample, keys lie evenly on both sides of each frame and on the frame
 * itself, and hold no peaks, which would stand out from their neighbours. None is before time 0. */
struct key_times {
    uint64_t first_frame, count;
    uint32_t a_side;  /* keys before each frame's own */
    uint32_t a_frame; /* a shutter that is always open shares its last key with the next frame */
    uint32_t skipped; /* of the first frame's */
    double spacing;   /* in frames */
};

struct key_times key_times_of(const struct input *input);

/* The frame that a key belongs to, and how far from it the key is, in frames. */
uint64_t frame_of_key(const struct key_times *times, uint64_t key, double *offset);

extern const struct format csv_format, npy_format, glb_format, gltf_format, chan_format;

/* The flags that bake and hash share. */
/* clang-format off */
#define BAKE_FLAGS(bake)                                                                           \
    {"applied", 0, NULL, "the shot with the shake applied, in place of the pose", read_switch,     \
     &(bake)->applied},                                                                            \
    FRAME_FLAGS((bake)->input), SHUTTER_FLAGS((bake)->input), INPUT_FLAGS((bake)->input)
/* clang-format on */

/* Gives a format every frame, with `path` (NULL: standard output) as its file. */
bool write_frames(struct bake *bake, const struct format *format, const char *path);

/* For the formats that hold cameras in glTF's space, with a vertical field of view. The first
 * turns `applied` on, and warns if the input leaves the field of view in doubt. */
void begin_transforms(struct bake *bake);
struct transform transform_of(const struct bake *bake, const shd_view *view);

/* A view's last column: its field of view, or in 2D its zoom. */
static inline float fov_or_zoom(const struct bake *bake, const shd_view *view) {
    return bake->input->info.space == SHD_SPACE_2D ? view->zoom : view->fov;
}

#endif
