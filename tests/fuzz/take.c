/* A take that is read and thinned is within its tolerance, and makes a shake that a world takes.
 * The first byte chooses the options. */
#include "../../tools/shudder/takes/filter.h"
#include "../../tools/shudder/takes/keys.h"
#include "fuzz.h"

static void thin(const struct take *take, double tolerance, bool loops, struct arena *arena) {
    shd_layer_def layer;
    shd_layer_def_init(&layer, sizeof layer, SHD_KIND_CURVE);
    shd_channel *channels[] = {&layer.move, &layer.tilt, &layer.lens};
    for (int a = 0; a < POSE_AXES; a++) {
        struct thinned axis;
        struct error error;
        if (thin_axis(take, a, tolerance, loops, arena, &axis, &error)) return;
        REQUIRE(axis.worst <= tolerance);
        REQUIRE(!loops || !axis.count || axis.keys[0].value == axis.keys[axis.count - 1].value);
        channels[a / 3]->keys[a % 3] = axis.keys;
        channels[a / 3]->key_count[a % 3] = axis.count;
    }
    shd_shake_def shake;
    shd_shake_def_init(&shake, sizeof shake);
    shake.name = "take";
    shake.layers = &layer;
    shake.layer_count = 1;
    layer.loop = loops;
    shd_world *world;
    REQUIRE(shd_world_create(NULL, &world) == SHD_OK);
    REQUIRE(shd_shake_add(world, &shake, NULL) == SHD_OK);
    shd_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!size) return 0;
    bool loops = *data & 1;
    struct take_options options = {.is_chan = *data & 2,
                                   .fps = 24,
                                   .order = {{2, 0, 1}},
                                   .space = *data & 4 ? &shdi_spaces[SHD_SPACE_2D] : NULL,
                                   .camera = *data & 8 ? "main" : NULL,
                                   .columns = *data & 128 ? "time(ms),-,x,y,z,rx,ry,rz" : NULL};
    struct allocator allocator = shdi_default_allocator();
    struct arena arena = {&allocator, NULL};
    struct take take;
    double removed[3];
    struct error error = {""};
    shd_status status = shdf_read_take((const char *)data + 1, size - 1, &options, &take, &error);
    if (!status)
        status =
            isolate_shake(&take, *data & 16 ? 0 : 0.25, removed, &(struct take_cuts){0}, &error);
    if (!status && loops) status = close_loop(&take, &error);
    if (!status) thin(&take, *data & 32 ? 0 : 0.01, loops, &arena);
    REQUIRE(!status || error.text[0] == ':');
    shdi_arena_release(&arena);
    free(take.samples);
    return 0;
}
