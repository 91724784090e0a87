/* A file of Unreal's or Cinemachine's is refused with a message, or makes a shake that a world
 * takes and that can be written as JSON. An Unreal class may have a parent after a form feed. */
#include "../../tools/shudder/engines/cinemachine.h"
#include "../../tools/shudder/engines/file_kind.h"
#include "../../tools/shudder/engines/unreal.h"
#include "fuzz.h"

static void check_warning(void *user, const char *text) {
    (void)user;
    REQUIRE(*text);
}

static shd_status read_unreal(const char *text, size_t size, struct engine_shake *shake,
                              struct error *error) {
    const char *feed = memchr(text, '\f', size);
    size_t first = feed ? (size_t)(feed - text) : size;
    struct unreal_class classes[2] = {0};
    struct unreal_class whole = {0};
    shd_status status = read_unreal_class(text, first, &classes[0], error);
    if (!status && feed) status = read_unreal_class(feed + 1, size - first - 1, &classes[1], error);
    if (!status) status = inherit_unreal_class(classes, classes, 2, &whole, error);
    if (!status) status = read_unreal_shake(&whole, shake, error);
    release_unreal_class(&whole);
    release_unreal_class(&classes[0]);
    release_unreal_class(&classes[1]);
    return status;
}

static void check_shake(const shd_shake_def *def) {
    shd_world *world;
    size_t size;
    REQUIRE(shd_world_create(NULL, &world) == SHD_OK);
    REQUIRE(shd_shake_add(world, def, NULL) == SHD_OK);
    REQUIRE(shd_shake_to_json(def, NULL, 0, &size, NULL) == SHD_OK);
    shd_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static struct engine_shake shake;
    shake = (struct engine_shake){.warn = check_warning};
    const char *text = (const char *)data;
    char name[SHD_MAX_NAME + 1];
    enum file_kind kind;
    struct error error = {""};
    if (find_file_kind("file", text, size, &kind, &error) || kind == FILE_TAKE) return 0;
    shd_status status = kind == FILE_UNREAL_JSON
                            ? read_unreal(text, size, &shake, &error)
                            : read_noise_settings(text, size, name, &shake, &error);
    struct allocator allocator = shdi_default_allocator();
    struct arena arena = {&allocator, NULL};
    shd_shake_def def;
    shd_shake_def_init(&def, sizeof def);
    def.name = "imported";
    if (!status) status = make_layers(&shake, &arena, &def, &error);
    if (!status) check_shake(&def);
    REQUIRE(!status || *error.text);
    shdi_arena_release(&arena);
    return 0;
}
