/* One camera's frames as a .chan file, for Nuke and Blender: a line of frame, position, rotation
 * and vertical field of view for each frame in which it is in the world. */
#include <inttypes.h>

#include "frames.h"

static bool begin(struct bake *bake) {
    const struct input *input = bake->input;
    if (input->rate.samples > 1)
        bad_usage("a .chan file has one line a frame; in place of --samples, raise --fps");
    if (input->info.camera_count != 1)
        return fail("a .chan file holds one camera, not %u; choose one, as with --camera \"%s\"",
                    input->info.camera_count,
                    input->info.camera_count ? shd_scene_camera_name(input->scene, 0) : "NAME");
    begin_transforms(bake);
    bake->state = allocate(3, sizeof(double)); /* the angles of the line before */
    return true;
}

static bool write_line(struct bake *bake, const struct frame *frame) {
    if (!is_present(*frame->cameras)) return true;
    struct transform transform = transform_of(bake, frame->views);
    double *angles = bake->state;
    shdf_follow_with_angles(bake->order, transform.rotation, angles);
    const double *at = transform.position;
    const double numbers[] = {at[0], at[1], at[2], angles[0], angles[1], angles[2], transform.fov};
    fprintf(bake->file, "%" PRIu64, frame->number);
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        fprintf(bake->file, "\t%.8f", fabs(numbers[i]) <= 5e-9 ? 0 : numbers[i]);
    putc('\n', bake->file);
    return true;
}

const struct format chan_format = {".chan", begin, write_line, NULL, false};
