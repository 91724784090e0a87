#include "takes/gltf_file.h"

#include <ctype.h>
#include <stdlib.h>

/* As a tree, JSON can take 80 times its size. A buffer inside it costs little more than itself. */
enum { MAX_JSON_BYTES = SHD_MAX_FILE_BYTES };

enum { GLB_JSON = 0x4E4F534A, GLB_BIN = 0x004E4942 };
enum { GL_BYTE = 5120, GL_UNSIGNED_BYTE, GL_SHORT, GL_UNSIGNED_SHORT, GL_FLOAT = 5126 };

static size_t mark_size(const char *bytes, size_t size) {
    return size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3) ? 3 : 0;
}

static bool is_glb(const char *bytes, size_t size) {
    return size >= 4 && !memcmp(bytes, "glTF", 4);
}

bool shdf_is_gltf(const char *bytes, size_t size) {
    size_t at = mark_size(bytes, size);
    while (at < size && isspace((unsigned char)bytes[at])) at++;
    return is_glb(bytes, size) || (at < size && bytes[at] == '{');
}

static shd_status find_chunks(struct gltf *gltf, const char **text, size_t *size) {
    struct reader glb = {(const unsigned char *)*text + 4, *size - 4, false};
    uint32_t version = read_u32(&glb), length = read_u32(&glb);
    if (!glb.failed && version != 2)
        return FAIL(gltf->error, SHD_UNSUPPORTED, ": is glTF %u; only version 2 is read", version);
    if (length > *size)
        return FAIL(gltf->error, SHD_DAMAGED, ": is cut short: it has %zu of its %u bytes", *size,
                    length);
    *size = read_u32(&glb);
    uint32_t kind = read_u32(&glb);
    *text = read_in_place(&glb, *size);
    if (glb.failed || kind != GLB_JSON)
        return FAIL(gltf->error, SHD_DAMAGED, ": is damaged: it does not start with whole JSON");
    gltf->binary_size = read_u32(&glb);
    if (read_u32(&glb) == GLB_BIN) gltf->binary = read_in_place(&glb, gltf->binary_size);
    /* Some writers pad the JSON with zeros, where the format asks for spaces. */
    while (*size && !(*text)[*size - 1]) --*size;
    return SHD_OK;
}

shd_status shdf_gltf_open(struct gltf *gltf, const char *bytes, size_t size) {
    if (is_glb(bytes, size)) TRY(find_chunks(gltf, &bytes, &size));
    if (size > MAX_JSON_BYTES)
        return FAIL(gltf->error, SHD_LIMIT,
                    ": has more JSON than the limit of %d MiB; export the camera alone, or as .glb",
                    MAX_JSON_BYTES >> 20);
    size_t mark = mark_size(bytes, size);
    TRY(shdf_parse_strictly(bytes + mark, size - mark, &gltf->json, gltf->error));
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf->json, "asset"), "version"));
    if (!version)
        return FAIL(gltf->error, SHD_INVALID,
                    ": is neither glTF, which has an asset.version, nor a list of keys in [ ]");
    if (strncmp(version, "2.", 2) != 0)
        return FAIL(gltf->error, SHD_UNSUPPORTED, ": is glTF %.20s; only version 2 is read",
                    version);
    size_t buffers = json_array_size(json_object_get(gltf->json, "buffers"));
    gltf->buffers = calloc(buffers + 1, sizeof *gltf->buffers);
    return gltf->buffers ? SHD_OK : NO_MEMORY(gltf->error);
}

void shdf_gltf_close(struct gltf *gltf) {
    size_t buffers = gltf->buffers ? json_array_size(json_object_get(gltf->json, "buffers")) : 0;
    for (size_t i = 0; i < buffers; i++) free(gltf->buffers[i].text);
    free(gltf->buffers);
    json_decref(gltf->json);
}

shd_status shdf_gltf_item(const struct gltf *gltf, json_t *owner, const char *list, json_t *index,
                          json_t **item) {
    json_t *items = json_object_get(owner, list);
    json_int_t number = whole_number(index);
    bool is_inside = number >= 0 && (uint64_t)number < json_array_size(items);
    *item = is_inside ? json_array_get(items, (size_t)number) : NULL;
    if (json_is_object(*item)) return SHD_OK;
    if (number < 0)
        return FAIL(gltf->error, SHD_DAMAGED,
                    ": an index into its %s is missing, or no whole number", list);
    return FAIL(gltf->error, SHD_DAMAGED, ": refers to %s[%lld], which it does not have", list,
                (long long)number);
}

static shd_status decode_base64(const char *text, struct document *bytes, struct error *error) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = strspn(text, digits);
    if (text[length + strspn(text + length, "=")])
        return FAIL(error, SHD_DAMAGED, ": a buffer's data is not base64");
    if (!(bytes->text = malloc(length / 4 * 3 + 3))) return NO_MEMORY(error);
    uint32_t bits = 0;
    for (size_t i = 0; i < length; i++) {
        bits = bits << 6 | (uint32_t)(strchr(digits, text[i]) - digits);
        if (i % 4) bytes->text[bytes->size++] = (char)(bits >> (6 - 2 * (i % 4)));
    }
    return SHD_OK;
}

/* A space in a file's name is %20 here. */
static shd_status load_uri(struct gltf *gltf, const char *uri, struct document *bytes) {
    char path[1024];
    size_t length = 0;
    if (strstr(uri, "://") || strlen(uri) >= sizeof path)
        return FAIL(gltf->error, SHD_UNSUPPORTED,
                    ": has its keys at \"%.100s\"; they must be inside it, or in a file beside it",
                    uri);
    for (; *uri; uri++) {
        bool is_escape =
            *uri == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        path[length++] = is_escape ? (char)strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : *uri;
        if (is_escape) uri += 2;
    }
    path[length] = '\0';
    return gltf->load(gltf->user, path, bytes);
}

static shd_status find_buffer(struct gltf *gltf, json_t *index, struct reader *bytes) {
    json_t *buffer;
    TRY(shdf_gltf_item(gltf, gltf->json, "buffers", index, &buffer));
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    struct document *loaded = &gltf->buffers[whole_number(index)];
    if (uri && !loaded->text) {
        const char *data = strncmp(uri, "data:", 5) ? NULL : strchr(uri, ',');
        TRY(data ? decode_base64(data + 1, loaded, gltf->error) : load_uri(gltf, uri, loaded));
    }
    *bytes = uri ? (struct reader){(const unsigned char *)loaded->text, loaded->size, false}
                 : (struct reader){gltf->binary, gltf->binary_size, false};
    return bytes->at ? SHD_OK : FAIL(gltf->error, SHD_DAMAGED, ": lacks the data of a buffer");
}

/* What is no size becomes one that is past any buffer's end. */
static uint64_t size_in(json_t *object, const char *key) {
    json_t *size = json_object_get(object, key);
    return size ? (uint64_t)whole_number(size) : 0;
}

static size_t component_size(json_int_t component) {
    if (component == GL_FLOAT) return 4;
    if (component == GL_SHORT || component == GL_UNSIGNED_SHORT) return 2;
    return component == GL_BYTE || component == GL_UNSIGNED_BYTE;
}

static shd_status locate(struct gltf *gltf, json_t *json, struct accessor *accessor) {
    json_t *view;
    struct reader bytes;
    TRY(shdf_gltf_item(gltf, gltf->json, "bufferViews", json_object_get(json, "bufferView"),
                       &view));
    json_t *extensions = json_object_get(view, "extensions");
    if (json_object_get(extensions, "EXT_meshopt_compression") ||
        json_object_get(extensions, "KHR_meshopt_compression"))
        return FAIL(gltf->error, SHD_UNSUPPORTED,
                    ": has its keys compressed by meshopt; export it without that");
    TRY(find_buffer(gltf, json_object_get(view, "buffer"), &bytes));
    read_in_place(&bytes, size_in(view, "byteOffset"));
    bytes.left = (size_t)MIN(bytes.left, size_in(view, "byteLength"));
    read_in_place(&bytes, size_in(json, "byteOffset"));
    size_t size = accessor->width * component_size(accessor->component);
    uint64_t stride = size_in(view, "byteStride");
    accessor->stride = stride ? (size_t)stride : size;
    accessor->first = read_in_place(&bytes, accessor->stride * (accessor->count - 1) + size);
    if (accessor->first && stride <= 252) return SHD_OK;
    return FAIL(gltf->error, SHD_DAMAGED,
                ": is damaged or cut short: keys lie outside their buffer");
}

shd_status shdf_gltf_accessor(struct gltf *gltf, json_t *index, size_t width, size_t most,
                              struct accessor *accessor) {
    json_t *json;
    TRY(shdf_gltf_item(gltf, gltf->json, "accessors", index, &json));
    long long number = whole_number(index);
    const char *type = json_string_value(json_object_get(json, "type"));
    const char *wanted = width == 1 ? "SCALAR" : width == 3 ? "VEC3" : "VEC4";
    json_int_t component = whole_number(json_object_get(json, "componentType"));
    uint64_t count = size_in(json, "count");
    /* Only rotations may be stored as whole numbers. */
    if (!type || strcmp(type, wanted) != 0 || !count ||
        !(width == 4 ? component_size(component) : component == GL_FLOAT))
        return FAIL(gltf->error, SHD_DAMAGED, ": accessors[%lld] must hold floats of the type %s",
                    number, wanted);
    if (count > most)
        return FAIL(gltf->error, SHD_LIMIT, ": accessors[%lld] has more keys than the limit of %zu",
                    number, most);
    if (json_object_get(json, "sparse"))
        return FAIL(gltf->error, SHD_UNSUPPORTED,
                    ": accessors[%lld] is sparse; export it without sparse accessors", number);
    *accessor = (struct accessor){.count = (size_t)count, .width = width, .component = component};
    TRY(locate(gltf, json, accessor));
    for (size_t i = 0; i < accessor->count * width; i++)
        if (!isfinite(shdf_accessor_number(accessor, i / width, i % width)))
            return FAIL(gltf->error, SHD_INVALID, ": accessors[%lld] holds a NaN or an infinity",
                        number);
    return SHD_OK;
}

double shdf_accessor_number(const struct accessor *accessor, size_t element, size_t index) {
    union {
        float real;
        int8_t byte;
        uint8_t unsigned_byte;
        int16_t half;
        uint16_t unsigned_half;
    } number = {0};
    size_t size = component_size(accessor->component);
    memcpy(&number, accessor->first + accessor->stride * element + size * index, size);
    switch (accessor->component) {
    case GL_BYTE: return MAX(number.byte / 127.0, -1);
    case GL_UNSIGNED_BYTE: return number.unsigned_byte / 255.0;
    case GL_SHORT: return MAX(number.half / 32767.0, -1);
    case GL_UNSIGNED_SHORT: return number.unsigned_half / 65535.0;
    default: return number.real;
    }
}
