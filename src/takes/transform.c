#include "takes/transform.h"

#include <ctype.h>

bool shdf_parse_rotation_order(const char *text, struct rotation_order *order) {
    if (strlen(text) != 3) return false;
    unsigned seen = 0;
    for (int i = 0; i < 3; i++) {
        order->axis[i] = toupper((unsigned char)text[i]) - 'X';
        if (order->axis[i] >= 0 && order->axis[i] < 3) seen |= 1u << order->axis[i];
    }
    return seen == 7;
}

void shdf_compose(const double a[4], const double b[4], double out[4]) {
    double product[4] = {[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2]};
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        product[i] = a[3] * b[i] + a[i] * b[3] + a[j] * b[k] - a[k] * b[j];
    }
    memcpy(out, product, sizeof product);
}

void shdf_rotate(const double rotation[4], double vector[4]) {
    shdf_compose(rotation, vector, vector);
    shdf_compose(vector, INVERSE(rotation), vector);
}

/* The C library's sine differs between machines in its last bits, and these series do not. */
static void sine_and_cosine(double degrees, double *sine, double *cosine) {
    double quarters = round(degrees / 90), x = (degrees - 90 * quarters) * DEGREE;
    double s = 1, c = 1;
    for (int n = 18; n > 0; n -= 2) {
        s = 1 - s * x * x / (n * (n + 1));
        c = 1 - c * x * x / (n * (n - 1));
    }
    const double turned[] = {s * x, c, -s * x, -c};
    int quarter = (int)fmod(quarters, 4) & 3;
    *sine = turned[quarter];
    *cosine = turned[(quarter + 1) & 3];
}

/* This is atan2 in degrees, for a `y` of 0 or more. It halves the angle until a series will do. */
static double angle_of(double y, double x) {
    if (x < 0) return 180 - angle_of(y, -x);
    for (int halving = 0; halving < 4; halving++) x += sqrt(x * x + y * y);
    double tangent = x > 0 ? y / x : 0, sum = 0;
    for (int n = 17; n > 0; n -= 2) sum = 1.0 / n - sum * tangent * tangent;
    return 16 * tangent * sum / DEGREE;
}

static void turn_about(int axis, double degrees, double rotation[4]) {
    double turn[4] = {0};
    sine_and_cosine(degrees / 2, &turn[axis], &turn[3]);
    shdf_compose(turn, rotation, rotation);
}

void shdf_normalise_rotation(double rotation[4]) {
    const double *q = rotation;
    double length = sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    for (int i = 0; i < 4; i++) rotation[i] = length > 0 ? rotation[i] / length : i == 3;
}

void shdf_keep_beside(double rotation[4], const double other[4]) {
    double dot = 0;
    for (int i = 0; i < 4; i++) dot += rotation[i] * other[i];
    if (dot >= 0) return;
    for (int i = 0; i < 4; i++) rotation[i] = -rotation[i];
}

static void from_host_axes(const struct basis *basis, const double host[3], double scale,
                           double out[3]) {
    out[0] = scale * basis->sign[1] * host[basis->axis[1]];
    out[1] = scale * basis->sign[2] * host[basis->axis[2]];
    out[2] = -scale * basis->sign[0] * host[basis->axis[0]];
}

/* The turn from level is about an axis in the world, which a mirror reverses. */
struct transform shdf_transform_from(const struct space *space, const double position[3],
                                     const double rotation[4], double fov) {
    double turn[4];
    shdf_compose(rotation, INVERSE(space->level), turn);
    struct transform transform = {.rotation[3] = turn[3], .fov = fov};
    from_host_axes(&space->world, position, space->cm / 100.0, transform.position);
    from_host_axes(&space->world, turn, -space->handed, transform.rotation);
    shdf_normalise_rotation(transform.rotation);
    return transform;
}

static void to_host_axes(const struct basis *basis, const double own[3], double scale,
                         double host[3]) {
    host[basis->axis[1]] = scale * basis->sign[1] * own[0];
    host[basis->axis[2]] = scale * basis->sign[2] * own[1];
    host[basis->axis[0]] = -scale * basis->sign[0] * own[2];
}

void shdf_transform_to(const struct space *space, const struct transform *transform,
                       double position[3], double rotation[4]) {
    const float *level = space->level;
    double turn[4] = {[3] = transform->rotation[3]};
    to_host_axes(&space->world, transform->position, 100.0 / space->cm, position);
    to_host_axes(&space->world, transform->rotation, -space->handed, turn);
    shdf_compose(turn, (double[]){level[0], level[1], level[2], level[3]}, rotation);
}

struct transform shdf_transform_within(const struct transform *parent,
                                       const struct transform *child) {
    struct transform whole = *child;
    double offset[4] = {child->position[0], child->position[1], child->position[2]};
    shdf_rotate(parent->rotation, offset);
    for (int i = 0; i < 3; i++) whole.position[i] = parent->position[i] + offset[i];
    shdf_compose(parent->rotation, child->rotation, whole.rotation);
    return whole;
}

/* The sum of two rotations lies halfway between them. After a few such halvings, the arc that holds
 * `part` is as good as straight. */
void shdf_slerp(const double from[4], const double to[4], double part, double out[4]) {
    double ends[2][4], middle[4];
    shdf_normalise_rotation(memcpy(ends[0], from, sizeof middle));
    shdf_normalise_rotation(memcpy(ends[1], to, sizeof middle));
    shdf_keep_beside(ends[1], ends[0]);
    for (int halving = 0; halving < 7; halving++) {
        for (int i = 0; i < 4; i++) middle[i] = ends[0][i] + ends[1][i];
        shdf_normalise_rotation(middle);
        bool is_early = part < 0.5;
        memcpy(ends[is_early], middle, sizeof middle);
        part = 2 * part - !is_early;
    }
    for (int i = 0; i < 4; i++) out[i] = ends[0][i] + (ends[1][i] - ends[0][i]) * part;
    shdf_normalise_rotation(out);
}

double shdf_scale_fov(double fov, double factor) {
    double sine, cosine;
    sine_and_cosine(fov / 2, &sine, &cosine);
    return 2 * angle_of(sine * factor, cosine);
}

void shdf_rotation_of_angles(struct rotation_order order, const double angles[3],
                             double rotation[4]) {
    memcpy(rotation, (double[]){0, 0, 0, 1}, sizeof(double[4]));
    for (int n = 0; n < 3; n++) turn_about(order.axis[n], angles[order.axis[n]], rotation);
}

/* Adds whole turns to bring `angles` near `before`, and returns how far off they still are. */
static double unwrap(double angles[3], const double before[3]) {
    double distance = 0;
    for (int i = 0; i < 3; i++) {
        angles[i] += 360 * round((before[i] - angles[i]) / 360);
        distance += fabs(angles[i] - before[i]);
    }
    return distance;
}

/* The first turn leaves its own axis alone, so where that axis ends up gives the other two turns.
 * In gimbal lock it gives only the second, and the third stays as it was. */
void shdf_follow_with_angles(struct rotation_order order, const double rotation[4],
                             double angles[3]) {
    int i = order.axis[0], j = order.axis[1], k = order.axis[2];
    double parity = j == (i + 1) % 3 ? 1 : -1, axis[4] = {0}, rest[4], one[3], other[3];
    axis[i] = 1;
    shdf_rotate(rotation, axis);
    double across = hypot(axis[i], axis[j]);
    one[j] = atan2(-parity * axis[k], across) / DEGREE;
    one[k] = across > 1e-6 ? atan2(parity * axis[j], axis[i]) / DEGREE : angles[k];
    memcpy(rest, rotation, sizeof rest);
    turn_about(k, -one[k], rest);
    turn_about(j, -one[j], rest);
    one[i] = 2 * atan2(rest[i], rest[3]) / DEGREE;

    other[i] = one[i] + 180;
    other[j] = 180 - one[j];
    other[k] = one[k] + 180;
    memcpy(angles, unwrap(one, angles) <= unwrap(other, angles) ? one : other, sizeof one);
}

void shdf_pose_between(const struct transform *from, const struct transform *to,
                       const double before[7], double pose[7]) {
    static const struct rotation_order roll_pitch_yaw = {{2, 0, 1}};
    double move[4] = {0}, turn[4], angles[3] = {before[3], -before[4], -before[5]};
    for (int i = 0; i < 3; i++) move[i] = 100 * (to->position[i] - from->position[i]);
    shdf_rotate(INVERSE(from->rotation), move);
    shdf_compose(INVERSE(from->rotation), to->rotation, turn);
    shdf_follow_with_angles(roll_pitch_yaw, turn, angles);
    pose[0] = -move[2];
    pose[1] = move[0];
    pose[2] = move[1];
    pose[3] = angles[0];
    pose[4] = -angles[1];
    pose[5] = -angles[2];
    pose[6] = to->fov - from->fov;
}
