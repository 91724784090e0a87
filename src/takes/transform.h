/* Where a camera stands and looks, in the one space that glTF and .chan share: metres,
 * right-handed, Y up, looking down -Z. Exports convert to it, and so do imported takes. What a
 * track needs of this reaches poses, and has the same bits on every machine; the two functions that
 * find angles use the C library's. */
#ifndef SHDF_TRANSFORM_H
#define SHDF_TRANSFORM_H

#include "base/common.h"
#include "defs/space.h"
#include "shudder/pose.h"

#define DEGREE (3.14159265358979323846 / 180)

struct transform {
    double position[3];
    double rotation[4]; /* x, y, z, w, of length 1 */
    double fov;         /* vertical, in degrees */
};

/* Axes (0 is X) in the order in which their turns are made, each about the fixed axis. */
struct rotation_order {
    int axis[3];
};

/* Reads "XYZ", "ZXY" and so on, in any letter case. */
bool shdf_parse_rotation_order(const char *text, struct rotation_order *order);

/* `rotation` is of any length but 0. */
struct transform shdf_transform_from(const struct space *space, const double position[3],
                                     const double rotation[4], double fov);

void shdf_transform_to(const struct space *space, const struct transform *transform,
                       double position[3], double rotation[4]);

/* `child` is given in the frame of `parent`, and keeps its field of view. */
struct transform shdf_transform_within(const struct transform *parent,
                                       const struct transform *child);

/* Blends two rotations the short way, at an even speed. `out` may be either of them. */
void shdf_slerp(const double from[4], const double to[4], double part, double out[4]);

/* The vector has a fourth number, 0. */
void shdf_rotate(const double rotation[4], double vector[4]);

/* Returns the field of view of a picture that is `factor` times as large, in degrees. */
double shdf_scale_fov(double fov, double factor);

/* The pose that takes `from` to `to`. Its angles are those nearest to the pose `before`. */
void shdf_pose_between(const struct transform *from, const struct transform *to,
                       const double before[7], double pose[7]);

/* Angles are degrees about X, Y and Z. Of all that give `rotation`, the second finds those nearest
 * to what `angles` holds, so that a camera that goes on turning never jumps. */
void shdf_rotation_of_angles(struct rotation_order order, const double angles[3],
                             double rotation[4]);
void shdf_follow_with_angles(struct rotation_order order, const double rotation[4],
                             double angles[3]);

/* A rotation and its negative are the same; this picks the one that blends the short way. */
void shdf_keep_beside(double rotation[4], const double other[4]);

void shdf_normalise_rotation(double rotation[4]);

/* The rotation that is `b` and then `a`. `out` may be either of them. */
void shdf_compose(const double a[4], const double b[4], double out[4]);

#define INVERSE(q) ((double[]){-(q)[0], -(q)[1], -(q)[2], (q)[3]})

#endif
