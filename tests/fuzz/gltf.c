/* A glTF file is refused with a message, or gives a path whose times never go back and whose
 * rotations are finite. The first byte chooses the options. */
#include "fuzz.h"
#include "takes/gltf_camera.h"

static shd_status load_nothing(void *error, const char *path, struct document *bytes) {
    (void)bytes;
    return FAIL(error, SHD_IO, ": %s: cannot be opened", path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    shd_track_def def;
    shd_track_def_init(&def, sizeof def);
    def.camera = *data & 1 ? "main" : NULL;
    def.animation = *data & 2 ? "shake" : NULL;
    def.fps = *data & 4 ? 29.97 : 0;
    struct error error = {""};
    struct gltf gltf = {load_nothing, &error, .error = &error};
    struct path path = {0};
    shd_status status = shdf_gltf_open(&gltf, (const char *)data + 1, size - 1);
    if (!status) status = shdf_read_gltf_camera(&gltf, &def, &path);
    shdf_gltf_close(&gltf);
    REQUIRE(status ? error.text[0] == ':' : path.count > 0);
    for (size_t k = 0; !status && k < path.count; k++) {
        REQUIRE(!k || path.keys[k].time >= path.keys[k - 1].time);
        for (int i = 0; i < 4; i++) REQUIRE(isfinite(path.keys[k].transform.rotation[i]));
    }
    free(path.keys);
    return 0;
}
