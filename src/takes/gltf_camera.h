/* The path of an animated camera in a glTF file, through all of the nodes that carry it. */
#ifndef SHDF_GLTF_CAMERA_H
#define SHDF_GLTF_CAMERA_H

#include "shudder/scene.h"
#include "takes/gltf_file.h"
#include "takes/path.h"

/* Uses `camera`, `animation`, `fps` and `cut_ratio` of `def`. The path is finished, at the file's
 * times.
 */
shd_status shdf_read_gltf_camera(struct gltf *gltf, const shd_track_def *def, struct path *path);

#endif
