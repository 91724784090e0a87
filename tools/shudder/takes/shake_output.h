/* Naming, grouping and writing the shakes that `import` and `fit` make. */
#ifndef SHUDDER_SHAKE_OUTPUT_H
#define SHUDDER_SHAKE_OUTPUT_H

#include "../command.h"
#include "layers.h"
#include "takes/take.h"

struct shake_output {
    const char *path, *name, *group; /* Each is NULL unless its flag was given. */
    FILE *report;                    /* what to say once the shakes have been written */
};

read_flag_fn read_shake_name, read_tolerance;

/* Rows for a table of flags. */
/* clang-format off */
#define SHAKE_OUTPUT_FLAGS(output)                                                                 \
    {"output", 'o', "FILE", "where to write the shake", read_text, &(output)->path},               \
    {"name", 0, "NAME", "its name (that of the file)", read_shake_name, &(output)->name},          \
    {"group", 0, "GROUP", "its mixer group (one that suits its kind and size)", read_shake_name,   \
     &(output)->group}
/* clang-format on */

/* Gives a file's name without its folder and extension, cut between characters if it is long. */
void name_after_file(const char *path, char name[SHD_MAX_NAME + 1]);

/* Replaces the name of a lone shake by that from the flag, or else by that of the output. */
void rename_for_output(const struct shake_output *output, char name[SHD_MAX_NAME + 1]);

/* Peaks are the largest move, tilt and lens, as the mixer measures them. These raise them. */
void add_pose_to_peaks(const double pose[POSE_AXES], double peaks[3]);

/* This one takes a shake of noise and waves, and gives a size that it seldom passes. */
void estimate_peaks(const shd_shake_def *shake, double peaks[3]);

/* Returns the group from the flag, or else `wanted`, or else cinematic if `wanted` would squeeze
 * the shake. It warns if the default mixer squeezes the shake all the same, and adds `remedy`. */
const char *choose_group(const struct shake_output *output, const char *input, const char *wanted,
                         const double peaks[3], bool is_flat, const char *remedy);

/* Writes one shake, or a list of several, and reports a failure. */
bool write_shakes(const struct shake_output *output, const shd_shake_def *shakes, size_t count);

#endif
