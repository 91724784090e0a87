/* Frames as animated cameras in glTF 2.0, in one file. glTF wants the keys of each property side
 * by side, so they are gathered in memory and written at the end. */
#include <jansson.h>
#include <stdlib.h>

#include "defs/pace.h"
#include "frames.h"

enum { MOST_CAMERAS = 65536, MOST_BYTES = 1 << 30 };
enum { GL_FLOAT = 5126 };

/* Past this many metres from the origin, a float would round a position to over 0.1 mm. */
#define FAR_AWAY 1024.0

/* A camera's keys are all of its translations, then its rotations, then its fields of view. */
enum property { TRANSLATION, ROTATION, YFOV };
enum { FLOATS_A_KEY = 8 };
static const struct {
    const char *type;
    size_t after, width; /* in floats a key */
} properties[] = {{"VEC3", 0, 3}, {"VEC4", 3, 4}, {"SCALAR", 7, 1}};

/* A far camera hangs under a parent node, its anchor, which carries the distance. The anchor moves
 * up to the camera whenever that gets far from it. Both have a key at every sample, so their sum
 * blends as the camera's own position would. */
struct camera_node {
    float anchor[3];    /* at the key before; 0 if it has needed none */
    size_t anchor_keys; /* where in the buffer those start; 0 while the anchor has not moved */
    double rotation[4]; /* of the key before */
    bool seen, zooms;
    json_t *cuts; /* the keys with which a new shot starts; NULL while there are none */
};

struct animation {
    size_t keys, taken, bytes, capacity;
    float *buffer; /* the times, then each camera's keys, then those of moving anchors */
    struct camera_node *cameras;
};

static float *keys_of(const struct animation *animation, size_t camera, enum property property) {
    return animation->buffer +
           animation->keys * (1 + FLOATS_A_KEY * camera + properties[property].after);
}

static bool end(struct bake *bake, bool whole) {
    struct animation *animation = bake->state;
    for (uint32_t i = 0; i < bake->input->info.camera_count; i++)
        json_decref(animation->cameras[i].cuts);
    free(animation->buffer);
    free(animation->cameras);
    return whole;
}

/* These are the times of playback, so that --speed is slow motion and frames keep their numbers. */
static bool set_times(const struct input *input, struct animation *animation) {
    struct key_times times = key_times_of(input);
    double seconds = pace_of(input->rate.fps, 1).counts / SHD_SECOND;
    for (size_t k = 0; k < animation->keys; k++) {
        double part;
        uint64_t frame = frame_of_key(&times, k, &part);
        animation->buffer[k] = (float)(((double)frame + part) * seconds);
        if (k && animation->buffer[k] <= animation->buffer[k - 1])
            return fail("glTF's 32-bit times cannot tell the samples at %g s apart; use fewer "
                        "--samples, a wider --shutter, a lower --fps, or another format",
                        animation->buffer[k]);
    }
    return true;
}

static bool begin(struct bake *bake) {
    const struct input *input = bake->input;
    uint32_t cameras = input->info.camera_count;
    double keys = (double)key_times_of(input).count;
    double bytes = keys * (1 + FLOATS_A_KEY * (double)cameras) * sizeof(float);
    if (!cameras) return fail("there is no camera to write");
    if (cameras > MOST_CAMERAS || bytes > MOST_BYTES)
        return fail("%u cameras with %.0f MiB of keys pass the limits for glTF, %d cameras and %d "
                    "MiB; choose some with --camera or --frames, or bake to .npy",
                    cameras, ceil(bytes / (1 << 20)), MOST_CAMERAS, MOST_BYTES >> 20);
    struct animation *animation = bake->state = allocate(1, sizeof *animation);
    animation->keys = (size_t)keys;
    animation->bytes = animation->capacity = (size_t)bytes;
    animation->buffer = allocate(animation->bytes, 1);
    animation->cameras = allocate(cameras, sizeof *animation->cameras);
    begin_transforms(bake);
    return set_times(input, animation) || end(bake, false);
}

/* Gives the anchor keys of its own, which so far all hold where it has stood. */
static bool start_anchor_keys(struct animation *animation, struct camera_node *state) {
    size_t bytes = animation->bytes + animation->keys * sizeof state->anchor;
    if (bytes > MOST_BYTES)
        return fail("cameras that travel far take the keys past glTF's limit of %d MiB; choose "
                    "some with --camera or --frames, or bake to .npy",
                    MOST_BYTES >> 20);
    if (bytes > animation->capacity) {
        float *grown = realloc(animation->buffer, animation->capacity = bytes + bytes / 4);
        if (!grown) return fail("out of memory");
        animation->buffer = grown;
    }
    state->anchor_keys = animation->bytes / sizeof(float);
    animation->bytes = bytes;
    for (size_t key = 0; key < animation->taken; key++)
        memcpy(animation->buffer + state->anchor_keys + 3 * key, state->anchor,
               sizeof state->anchor);
    return true;
}

static bool follow_with_anchor(struct animation *animation, struct camera_node *state,
                               const double position[3]) {
    for (int i = 0; i < 3; i++) {
        if (fabs(position[i] - state->anchor[i]) <= FAR_AWAY) continue;
        if (state->seen && !state->anchor_keys && !start_anchor_keys(animation, state))
            return false;
        state->anchor[i] = (float)round(position[i]);
    }
    return true;
}

static void set_key(struct animation *animation, size_t camera, size_t key,
                    struct transform transform) {
    struct camera_node *state = &animation->cameras[camera];
    shdf_keep_beside(transform.rotation, state->rotation);
    memcpy(state->rotation, transform.rotation, sizeof transform.rotation);
    float *translation = keys_of(animation, camera, TRANSLATION) + 3 * key;
    float *rotation = keys_of(animation, camera, ROTATION) + 4 * key;
    float *yfov = keys_of(animation, camera, YFOV);
    for (int i = 0; i < 3; i++) translation[i] = (float)(transform.position[i] - state->anchor[i]);
    for (int i = 0; i < 4; i++) rotation[i] = (float)transform.rotation[i];
    yfov[key] =
        (float)(fmin(fmax(transform.fov, 0.001), 179.9) * DEGREE); /* glTF's is inside 0..pi */
    state->zooms |= yfov[key] != yfov[0];
}

/* A node cannot come and go, so a camera waits where it will enter, and stays where it left. */
static bool take_view(struct animation *animation, size_t camera, bool present,
                      struct transform transform) {
    struct camera_node *state = &animation->cameras[camera];
    size_t key = animation->taken;
    if (present && !follow_with_anchor(animation, state, transform.position)) return false;
    if (state->anchor_keys)
        memcpy(animation->buffer + state->anchor_keys + 3 * key, state->anchor,
               sizeof state->anchor);
    if (state->seen && !present) {
        for (enum property p = TRANSLATION; p <= YFOV; p++) {
            size_t width = properties[p].width;
            float *next = keys_of(animation, camera, p) + width * key;
            memcpy(next, next - width, width * sizeof *next);
        }
        return true;
    }
    if (present && !state->seen) {
        state->seen = true;
        state->zooms = false;
        memset(state->rotation, 0, sizeof state->rotation);
        key = 0;
    }
    for (; key <= animation->taken; key++) set_key(animation, camera, key, transform);
    return true;
}

static bool note_cut(struct camera_node *state, size_t key) {
    if (!state->cuts) state->cuts = json_array();
    return !json_array_append_new(state->cuts, json_integer((json_int_t)key)) ||
           fail("out of memory");
}

static bool take_frame(struct bake *bake, const struct frame *frame) {
    struct animation *animation = bake->state;
    for (uint32_t i = 0; i < bake->input->info.camera_count; i++) {
        struct camera_node *state = &animation->cameras[i];
        bool present = is_present(frame->cameras[i]);
        if (frame->is_cut[i] && present && state->seen && !note_cut(state, animation->taken))
            return false;
        if (!take_view(animation, i, present, transform_of(bake, &frame->views[i]))) return false;
    }
    animation->taken++;
    return true;
}

struct lists {
    json_t *roots, *nodes, *cameras, *accessors, *samplers, *channels;
    bool failed, uses_pointer;
};

/* Returns the new item's index. */
static int add(struct lists *lists, json_t *list, json_t *item) {
    lists->failed |= json_array_append_new(list, item) != 0;
    return (int)json_array_size(list) - 1;
}

static void animate(struct lists *lists, const struct animation *animation, const float *keys,
                    enum property property, json_t *target) {
    size_t offset = (size_t)(keys - animation->buffer) * sizeof(float);
    int accessor =
        add(lists, lists->accessors,
            json_pack("{sisisisiss}", "bufferView", 0, "byteOffset", (int)offset, "componentType",
                      GL_FLOAT, "count", (int)animation->keys, "type", properties[property].type));
    int sampler = add(lists, lists->samplers, json_pack("{sisi}", "input", 0, "output", accessor));
    add(lists, lists->channels, json_pack("{siso}", "sampler", sampler, "target", target));
}

static void add_camera(struct lists *lists, const struct animation *animation, int camera,
                       const char *name, double aspect) {
    const struct camera_node *state = &animation->cameras[camera];
    const float *t = keys_of(animation, camera, TRANSLATION),
                *q = keys_of(animation, camera, ROTATION);
    const float *anchor =
        state->anchor_keys ? animation->buffer + state->anchor_keys : state->anchor;
    add(lists, lists->cameras,
        json_pack("{sssss{sfsfso*}}", "name", name, "type", "perspective", "perspective", "yfov",
                  *keys_of(animation, camera, YFOV), "znear", 0.05, "aspectRatio",
                  aspect > 0 ? json_real(aspect) : NULL));
    int node =
        add(lists, lists->nodes,
            json_pack("{sssis[fff]s[ffff]so*}", "name", name, "camera", camera, "translation", t[0],
                      t[1], t[2], "rotation", q[0], q[1], q[2], q[3], "extras",
                      state->cuts ? json_pack("{sO}", "cuts", state->cuts) : NULL));
    int root = node;
    if (state->anchor_keys || anchor[0] != 0 || anchor[1] != 0 || anchor[2] != 0)
        root = add(lists, lists->nodes,
                   json_pack("{ss+s[fff]s[i]}", "name", name, " anchor", "translation", anchor[0],
                             anchor[1], anchor[2], "children", node));
    add(lists, lists->roots, json_integer(root));
    if (state->anchor_keys)
        animate(lists, animation, anchor, TRANSLATION,
                json_pack("{siss}", "node", root, "path", "translation"));

    animate(lists, animation, keys_of(animation, camera, TRANSLATION), TRANSLATION,
            json_pack("{siss}", "node", node, "path", "translation"));
    animate(lists, animation, keys_of(animation, camera, ROTATION), ROTATION,
            json_pack("{siss}", "node", node, "path", "rotation"));
    if (!state->zooms) return;
    lists->uses_pointer = true;
    animate(lists, animation, keys_of(animation, camera, YFOV), YFOV,
            json_pack("{sss{s{so}}}", "path", "pointer", "extensions", "KHR_animation_pointer",
                      "pointer", json_sprintf("/cameras/%d/perspective/yfov", camera)));
}

/* What a reader needs to turn the keys' times back into frames. */
static json_t *describe_rate(const struct input *input) {
    double fps = SHD_SECOND / pace_of(input->rate.fps, 1).counts;
    int samples = (int)MAX(2 * key_times_of(input).a_side, 1);
    return json_pack("{s{sfsfsi}}", "shudder", "fps", fps, "shutter", input->rate.shutter,
                     "samples", samples);
}

/* All of the JSON but `buffers`, from malloc; or NULL. */
static char *describe(const struct bake *bake) {
    const struct animation *animation = bake->state;
    struct lists lists = {json_array(), json_array(), json_array(), json_array(),
                          json_array(), json_array(), false,        false};
    add(&lists, lists.accessors,
        json_pack("{sisisisss[f]s[f]}", "bufferView", 0, "componentType", GL_FLOAT, "count",
                  (int)animation->keys, "type", "SCALAR", "min", animation->buffer[0], "max",
                  animation->buffer[animation->keys - 1]));
    for (uint32_t i = 0; i < bake->input->info.camera_count; i++)
        add_camera(&lists, animation, (int)i, shd_scene_camera_name(bake->input->scene, i),
                   bake->input->info.aspect);
    json_t *json =
        json_pack("{s{ssss+} so* si s[{so}] so so s[{sssososo}] so s[{sisi}]}", "asset", "version",
                  "2.0", "generator", "Shudder ", shd_version(), "extensionsUsed",
                  lists.uses_pointer ? json_pack("[s]", "KHR_animation_pointer") : NULL, "scene", 0,
                  "scenes", "nodes", lists.roots, "nodes", lists.nodes, "cameras", lists.cameras,
                  "animations", "name", "shake", "samplers", lists.samplers, "channels",
                  lists.channels, "extras", describe_rate(bake->input), "accessors",
                  lists.accessors, "bufferViews", "buffer", 0, "byteLength", (int)animation->bytes);
    char *text = lists.failed ? NULL : json_dumps(json, JSON_COMPACT | JSON_EMBED);
    json_decref(json);
    if (!text) fail("cannot describe the cameras: out of memory, or a name is not UTF-8");
    return text;
}

/* The buffer's description is written by hand, so that its bytes can stream into it. */
#define UP_TO_BUFFER "{%s,\"buffers\":[{\"byteLength\":%zu"

static void put_base64(FILE *file, const unsigned char *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++) bits = bits << 8 | (at + i < size ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=', file);
    }
}

static void put_gltf(FILE *file, const char *json, const struct animation *animation) {
    fprintf(file, UP_TO_BUFFER ",\"uri\":\"data:application/octet-stream;base64,", json,
            animation->bytes);
    put_base64(file, (const unsigned char *)animation->buffer, animation->bytes);
    fputs("\"}]}\n", file);
}

/* A header and two chunks, each a multiple of 4 bytes. Spaces pad the JSON. */
static void put_glb(FILE *file, const char *json, const struct animation *animation) {
    enum { GLTF = 0x46546C67, JSON = 0x4E4F534A, BIN = 0x004E4942 };
    uint32_t length = (uint32_t)snprintf(NULL, 0, UP_TO_BUFFER "}]}", json, animation->bytes);
    uint32_t padded = (length + 3) / 4 * 4, bytes = (uint32_t)animation->bytes;
    fwrite((uint32_t[]){GLTF, 2, 12 + 8 + padded + 8 + bytes, padded, JSON}, 4, 5, file);
    fprintf(file, UP_TO_BUFFER "}]}%*s", json, animation->bytes, (int)(padded - length), "");
    fwrite((uint32_t[]){bytes, BIN}, 4, 2, file);
    fwrite(animation->buffer, 1, bytes, file);
}

static bool finish(struct bake *bake, bool whole,
                   void (*put)(FILE *, const char *, const struct animation *)) {
    char *json = whole ? describe(bake) : NULL;
    whole = json;
    if (whole) put(bake->file, json, bake->state);
    free(json);
    return end(bake, whole);
}

static bool end_gltf(struct bake *bake, bool whole) { return finish(bake, whole, put_gltf); }
static bool end_glb(struct bake *bake, bool whole) { return finish(bake, whole, put_glb); }

const struct format gltf_format = {".gltf", begin, take_frame, end_gltf, true};
const struct format glb_format = {".glb", begin, take_frame, end_glb, true};
