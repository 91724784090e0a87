#include "takes/gltf_camera.h"

#include <stdlib.h>

#include "base/clock.h"
#include "defs/suggest.h"

enum { MAX_DEPTH = 64, MAX_CHANNEL_KEYS = 8 * MAX_PATH_KEYS /* in all channels together */ };
#define NO_NODE SIZE_MAX

enum property { TRANSLATION, ROTATION, SCALE, YFOV, PROPERTIES };
static const char *const property_names[] = {"translation", "rotation", "scale", "yfov"};
static const size_t widths[] = {3, 4, 3, 1};

enum interpolation { LINEAR, STEP, CUBICSPLINE };

/* One property of one node. It keeps its `rest` value unless it has keys. */
struct channel {
    double rest[4];
    struct accessor times, values;
    enum interpolation interpolation;
    size_t animation; /* the index of the one that gave it keys */
};

struct link {
    size_t node;
    struct channel channels[PROPERTIES]; /* Only the camera's own node has a YFOV. */
};

struct chain {
    struct gltf *gltf;
    json_t *nodes;
    size_t *parents; /* by node */
    json_t *camera;  /* its index in the file's cameras; NULL for a node that has none */

    struct link links[MAX_DEPTH]; /* from the camera up to the root */
    size_t depth, key_count;
    double *times; /* of every key of every channel, each once */
};

static const char *name_of(json_t *item) {
    const char *name = json_string_value(json_object_get(item, "name"));
    return name ? name : "";
}

static shd_status find_parents(struct chain *chain) {
    size_t count = json_array_size(chain->nodes);
    if (!(chain->parents = malloc((count + 1) * sizeof *chain->parents)))
        return NO_MEMORY(chain->gltf->error);
    for (size_t n = 0; n < count; n++) chain->parents[n] = NO_NODE;
    for (size_t n = 0; n < count; n++) {
        json_t *children = json_object_get(json_array_get(chain->nodes, n), "children"), *unused;
        for (size_t c = 0; c < json_array_size(children); c++) {
            json_t *child = json_array_get(children, c);
            TRY(shdf_gltf_item(chain->gltf, chain->gltf->json, "nodes", child, &unused));
            chain->parents[whole_number(child)] = n;
        }
    }
    return SHD_OK;
}

/* The higher the rank, the better a node fits the name; 0 is not at all. Older versions of Blender
 * put a camera on a child of the node that has its name. */
static int rank_of(const struct chain *chain, size_t n, const char *name) {
    json_t *node = json_array_get(chain->nodes, n), *index = json_object_get(node, "camera");
    if (!name) return index != NULL;
    if (!strcmp(name_of(node), name)) return index ? 4 : 1;
    if (!index) return 0;
    if (!strcmp(name_of(json_array_get(chain->nodes, chain->parents[n])), name)) return 3;
    json_t *cameras = json_object_get(chain->gltf->json, "cameras");
    return strcmp(name_of(json_array_get(cameras, (size_t)whole_number(index))), name) ? 0 : 2;
}

static shd_status find_node(const struct chain *chain, const char *name, size_t *found) {
    struct error *error = chain->gltf->error;
    struct suggestion hint = {.word = name ? name : ""};
    bool has_cameras = json_array_size(json_object_get(chain->gltf->json, "cameras"));
    int best = 0;
    size_t ties = 0;
    for (size_t n = 0; n < json_array_size(chain->nodes); n++) {
        json_t *node = json_array_get(chain->nodes, n);
        if (*name_of(node) && (!has_cameras || json_object_get(node, "camera")))
            shdi_consider(&hint, name_of(node));
        int rank = rank_of(chain, n, name);
        if (rank > best) {
            best = rank;
            ties = 0;
            *found = n;
        }
        ties += rank == best;
    }
    if (best && ties == 1) return SHD_OK;
    if (best && name)
        return FAIL(error, SHD_INVALID, ": has %zu nodes named \"%s\"; rename one", ties, name);
    if (best) {
        shdi_error_set(error, ": has %zu cameras, so the track needs a camera", ties);
    } else if (name) {
        shdi_error_set(error, ": has no node or camera named \"%s\"", name);
    } else {
        shdi_error_set(error,
                       ": has no camera; export it with cameras, or name a node as the camera");
    }
    if (hint.nearest) shdi_suggest(&hint, error);
    return SHD_INVALID;
}

/* Leaves `numbers` as they are if the node does not have the key. */
static shd_status read_numbers(const struct chain *chain, json_t *node, const char *key,
                               size_t count, double *numbers) {
    json_t *list = json_object_get(node, key);
    if (!list) return SHD_OK;
    for (size_t i = 0; i < count; i++) {
        json_t *number = json_array_get(list, i);
        numbers[i] = json_number_value(number);
        if (!json_is_number(number) || fabs(numbers[i]) > FLT_MAX || json_array_size(list) != count)
            return FAIL(chain->gltf->error, SHD_DAMAGED,
                        ": the %s of the node \"%.127s\" must be %zu numbers", key, name_of(node),
                        count);
    }
    return SHD_OK;
}

/* The matrix is by columns. A mirror goes into the scale along X. */
static void decompose(double m[4][4], struct channel *channels) {
    double *scale = channels[SCALE].rest, *q = channels[ROTATION].rest, determinant = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        channels[TRANSLATION].rest[i] = m[3][i];
        scale[i] = sqrt(m[i][0] * m[i][0] + m[i][1] * m[i][1] + m[i][2] * m[i][2]);
        determinant += m[0][i] * (m[1][j] * m[2][k] - m[1][k] * m[2][j]);
    }
    if (determinant <= 0) {
        scale[0] = -scale[0];
        return;
    }
    for (int i = 0; i < 9; i++) m[i / 3][i % 3] /= scale[i / 3];
    /* Any row of this table is a multiple of the quaternion, and the largest is the most exact. */
    double trace = m[0][0] + m[1][1] + m[2][2], table[4][4] = {[3][3] = 1 + trace};
    int best = 3;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        table[i][i] = 1 + 2 * m[i][i] - trace;
        table[i][j] = table[j][i] = m[i][j] + m[j][i];
        table[i][3] = table[3][i] = m[j][k] - m[k][j];
        if (table[i][i] > table[best][best]) best = i;
    }
    memcpy(q, table[best], sizeof table[best]);
}

static shd_status read_link(const struct chain *chain, struct link *link) {
    json_t *node = json_array_get(chain->nodes, link->node);
    struct channel *channels = link->channels;
    channels[ROTATION].rest[3] = 1;
    for (int i = 0; i < 3; i++) channels[SCALE].rest[i] = 1;
    for (int p = TRANSLATION; p <= SCALE; p++)
        TRY(read_numbers(chain, node, property_names[p], widths[p], channels[p].rest));
    if (json_object_get(node, "matrix")) {
        double numbers[16], matrix[4][4];
        TRY(read_numbers(chain, node, "matrix", 16, numbers));
        decompose(memcpy(matrix, numbers, sizeof matrix), channels);
    }
    shdf_normalise_rotation(channels[ROTATION].rest);
    return SHD_OK;
}

static shd_status read_links(struct chain *chain, size_t node) {
    struct gltf *gltf = chain->gltf;
    chain->camera = json_object_get(json_array_get(chain->nodes, node), "camera");
    for (; node != NO_NODE; node = chain->parents[node]) {
        if (chain->depth == MAX_DEPTH)
            return FAIL(gltf->error, SHD_LIMIT,
                        ": the camera hangs deeper than the limit of %d nodes, or in a circle",
                        MAX_DEPTH);
        chain->links[chain->depth].node = node;
        TRY(read_link(chain, &chain->links[chain->depth++]));
    }
    if (!chain->camera) return SHD_OK;
    json_t *camera;
    TRY(shdf_gltf_item(gltf, gltf->json, "cameras", chain->camera, &camera));
    chain->links->channels[YFOV].rest[0] =
        json_number_value(json_object_get(json_object_get(camera, "perspective"), "yfov"));
    return SHD_OK;
}

/* Returns the channel of the chain that a target animates, or NULL. */
static struct channel *channel_for(struct chain *chain, json_t *target, enum property *property) {
    json_t *node = json_object_get(target, "node");
    json_t *extension =
        json_object_get(json_object_get(target, "extensions"), "KHR_animation_pointer");
    const char *pointer = json_string_value(json_object_get(extension, "pointer"));
    const char *path = json_string_value(json_object_get(target, "path"));
    char *end = NULL;
    long long index = whole_number(node);
    if (pointer && !strncmp(pointer, "/cameras/", 9)) {
        *property = YFOV;
        index = strtoll(pointer + 9, &end, 10);
        bool is_ours = chain->camera && index == whole_number(chain->camera);
        return is_ours && !strcmp(end, "/perspective/yfov") ? &chain->links->channels[YFOV] : NULL;
    }
    if (pointer && !strncmp(pointer, "/nodes/", 7)) {
        index = strtoll(pointer + 7, &end, 10);
        path = end + (*end == '/');
    }
    for (struct link *link = chain->links; link < chain->links + chain->depth; link++) {
        if (!path || (long long)link->node != index) continue;
        for (*property = TRANSLATION; *property <= SCALE; ++*property)
            if (!strcmp(path, property_names[*property])) return &link->channels[*property];
    }
    return NULL;
}

static shd_status read_sampler(struct chain *chain, json_t *sampler, enum property property,
                               struct channel *channel) {
    struct gltf *gltf = chain->gltf;
    const char *name = json_string_value(json_object_get(sampler, "interpolation"));
    if (name && !strcmp(name, "STEP")) {
        channel->interpolation = STEP;
    } else if (name && !strcmp(name, "CUBICSPLINE")) {
        channel->interpolation = CUBICSPLINE;
    } else if (name && strcmp(name, "LINEAR") != 0) {
        return FAIL(gltf->error, SHD_UNSUPPORTED, ": has the unknown interpolation \"%.40s\"",
                    name);
    }
    struct accessor *times = &channel->times;
    TRY(shdf_gltf_accessor(gltf, json_object_get(sampler, "input"), 1, MAX_PATH_KEYS, times));
    if ((chain->key_count += times->count) > MAX_CHANNEL_KEYS)
        return FAIL(gltf->error, SHD_LIMIT,
                    ": moves the camera with more keys than the limit of %d", MAX_CHANNEL_KEYS);
    TRY(shdf_gltf_accessor(gltf, json_object_get(sampler, "output"), widths[property],
                           3 * (size_t)MAX_PATH_KEYS, &channel->values));
    if (channel->values.count != times->count * (channel->interpolation == CUBICSPLINE ? 3 : 1))
        return FAIL(gltf->error, SHD_DAMAGED, ": has %zu values of %s for %zu times",
                    channel->values.count, property_names[property], times->count);
    for (size_t k = 0; k < times->count; k++) {
        double time = shdf_accessor_number(times, k, 0);
        if (fabs(time) > DAY)
            return FAIL(gltf->error, SHD_LIMIT, ": has a key at %g s; the limit is a day", time);
        if (k && time < shdf_accessor_number(times, k - 1, 0))
            return FAIL(gltf->error, SHD_INVALID, ": the times of its %s go back, to %g s",
                        property_names[property], time);
    }
    return SHD_OK;
}

static shd_status read_animation(struct chain *chain, json_t *animations, size_t index) {
    json_t *animation = json_array_get(animations, index), *sampler;
    json_t *list = json_object_get(animation, "channels");
    for (size_t c = 0; c < json_array_size(list); c++) {
        json_t *json = json_array_get(list, c);
        enum property property;
        struct channel *channel = channel_for(chain, json_object_get(json, "target"), &property);
        if (!channel) continue;
        if (channel->times.count)
            return FAIL(chain->gltf->error, SHD_INVALID,
                        ": both \"%.127s\" and \"%.127s\" animate the camera's %s, so the track "
                        "needs an animation",
                        name_of(json_array_get(animations, channel->animation)), name_of(animation),
                        property_names[property]);
        channel->animation = index;
        TRY(shdf_gltf_item(chain->gltf, animation, "samplers", json_object_get(json, "sampler"),
                           &sampler));
        TRY(read_sampler(chain, sampler, property, channel));
    }
    return SHD_OK;
}

/* With no name they all play together, since Blender writes one for each object. */
static shd_status read_animations(struct chain *chain, const char *name) {
    struct error *error = chain->gltf->error;
    json_t *animations = json_object_get(chain->gltf->json, "animations");
    struct suggestion hint = {.word = name};
    bool found = !name;
    for (size_t a = 0; a < json_array_size(animations); a++) {
        const char *own = name_of(json_array_get(animations, a));
        if (name) shdi_consider(&hint, own);
        if (name && strcmp(name, own) != 0) continue;
        found = true;
        TRY(read_animation(chain, animations, a));
    }
    if (chain->key_count) return SHD_OK;
    if (found)
        return FAIL(error, SHD_INVALID, ": does not animate the camera, nor any node above it");
    shdi_error_set(error, ": has no animation named \"%s\"", name);
    shdi_suggest(&hint, error);
    return SHD_INVALID;
}

static void read_element(const struct accessor *values, size_t element, double out[4]) {
    for (size_t i = 0; i < values->width; i++) out[i] = shdf_accessor_number(values, element, i);
}

/* Each key of a spline is three elements: the slope into it, its value, and the slope out of it. */
static void blend_spline(const struct accessor *values, size_t key, double seconds, double t,
                         double out[4]) {
    const double weights[] = {(1 + 2 * t) * (1 - t) * (1 - t), seconds * t * (1 - t) * (1 - t),
                              seconds * t * t * (t - 1), t * t * (3 - 2 * t)};
    for (size_t i = 0; i < values->width; i++) {
        out[i] = 0;
        for (size_t n = 0; n < 4; n++)
            out[i] += weights[n] * shdf_accessor_number(values, 3 * key + 1 + n, i);
    }
}

/* Evaluates the piece of a channel that holds `since` at `time`, which may be that piece's end. */
static void evaluate(const struct channel *channel, double since, double time, double out[4]) {
    const struct accessor *times = &channel->times, *values = &channel->values;
    memcpy(out, channel->rest, sizeof channel->rest);
    if (!times->count) return;
    size_t key = 0;
    for (size_t left = times->count; left > 1; left -= left / 2)
        if (shdf_accessor_number(times, key + left / 2, 0) <= since) key += left / 2;
    bool is_spline = channel->interpolation == CUBICSPLINE;
    read_element(values, is_spline ? 3 * key + 1 : key, out);
    double start = shdf_accessor_number(times, key, 0), next[4] = {0};
    if (key + 1 < times->count && since >= start && channel->interpolation != STEP) {
        double seconds = shdf_accessor_number(times, key + 1, 0) - start;
        double part = (time - start) / seconds;
        read_element(values, key + 1, next);
        if (is_spline) {
            blend_spline(values, key, seconds, part, out);
        } else if (values->width == 4) {
            shdf_slerp(out, next, part, out);
        } else {
            for (size_t i = 0; i < values->width; i++) out[i] += (next[i] - out[i]) * part;
        }
    }
    if (values->width == 4) shdf_normalise_rotation(out);
}

/* As glTF asks, scales move the camera but do not distort its view. */
static struct transform transform_at(const struct chain *chain, double since, double time) {
    struct transform transform = {.rotation[3] = 1};
    double position[4] = {0}, value[PROPERTIES][4];
    for (const struct link *link = chain->links; link < chain->links + chain->depth; link++) {
        for (int p = 0; p < PROPERTIES; p++) evaluate(&link->channels[p], since, time, value[p]);
        for (int i = 0; i < 3; i++) position[i] *= value[SCALE][i];
        shdf_rotate(value[ROTATION], position);
        for (int i = 0; i < 3; i++) position[i] += value[TRANSLATION][i];
        shdf_compose(value[ROTATION], transform.rotation, transform.rotation);
        if (link == chain->links) transform.fov = value[YFOV][0] / DEGREE;
    }
    memcpy(transform.position, position, sizeof transform.position);
    return transform;
}

static struct transform transform_between(const void *user, size_t key, double part) {
    const struct chain *chain = user;
    const double *times = chain->times + key;
    return transform_at(chain, times[0], times[0] + (times[1] - times[0]) * part);
}

static bool is_mirrored(const struct chain *chain, double time) {
    for (const struct link *link = chain->links; link < chain->links + chain->depth; link++) {
        double scale[4];
        evaluate(&link->channels[SCALE], time, time, scale);
        if (scale[0] < 0 || scale[1] < 0 || scale[2] < 0) return true;
    }
    return false;
}

static int by_value(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* The path has a key wherever any channel has one. It curves between them along a spline, or when
 * a node above the camera turns or grows. */
static shd_status make_path(struct chain *chain, const shd_track_def *def, struct path *path) {
    struct error *error = chain->gltf->error;
    struct path_curve curve = {transform_between, chain, true};
    if (!(chain->times = malloc(chain->key_count * sizeof *chain->times))) return NO_MEMORY(error);
    size_t count = 0;
    for (size_t i = 0; i < chain->depth * PROPERTIES; i++) {
        const struct channel *channel = &chain->links[i / PROPERTIES].channels[i % PROPERTIES];
        for (size_t k = 0; k < channel->times.count; k++)
            chain->times[count++] = shdf_accessor_number(&channel->times, k, 0);
        bool swings = i >= PROPERTIES && i % PROPERTIES != TRANSLATION && channel->times.count > 1;
        if (swings || channel->interpolation == CUBICSPLINE) curve.is_straight = false;
    }
    qsort(chain->times, count, sizeof *chain->times, by_value);
    for (size_t i = 0; i < count; i++) {
        double time = chain->times[i];
        if (path->count && time == chain->times[path->count - 1]) continue;
        chain->times[path->count] = time;
        if (is_mirrored(chain, time))
            return FAIL(error, SHD_INVALID,
                        ": a negative scale mirrors the camera at %g s; apply it before exporting",
                        time);
        TRY(shdf_path_add(path, (struct path_key){time, transform_at(chain, time, time), false},
                          error));
    }
    return shdf_path_finish(path, def->fps, def->cut_ratio, &curve, error);
}

static shd_status read_chain(struct chain *chain, const shd_track_def *def, struct path *path) {
    size_t node = NO_NODE;
    TRY(find_parents(chain));
    TRY(find_node(chain, def->camera, &node));
    TRY(read_links(chain, node));
    TRY(read_animations(chain, def->animation));
    return make_path(chain, def, path);
}

shd_status shdf_read_gltf_camera(struct gltf *gltf, const shd_track_def *def, struct path *path) {
    struct chain *chain = calloc(1, sizeof *chain);
    if (!chain) return NO_MEMORY(gltf->error);
    chain->gltf = gltf;
    chain->nodes = json_object_get(gltf->json, "nodes");
    shd_status status = read_chain(chain, def, path);
    free(chain->parents);
    free(chain->times);
    free(chain);
    return status;
}
