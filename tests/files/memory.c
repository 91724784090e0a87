/* Failing each allocation in turn, once and from then on. The linker sends the libraries' calls to
 * the C library's allocator here, and Jansson is given an allocator of its own. */
#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/common.h"
#include "base/hash.h"
#include "common.h"

static struct heap heap;
static bool jansson_may_fail;

static bool refuses(void) {
    heap.calls++;
    if (!heap.fail_at || heap.calls < heap.fail_at) return false;
    if (heap.calls > heap.fail_at && !heap.keep_failing) return false;
    return heap.refusals++, errno = ENOMEM, true;
}

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void real_free(void *memory) __asm__("__real_free");
void *our_malloc(size_t size) __asm__("__wrap_malloc");
void *our_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *our_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void our_free(void *memory) __asm__("__wrap_free");

void *our_malloc(size_t size) { return refuses() ? NULL : (heap.blocks++, real_malloc(size)); }
void our_free(void *memory) { heap.blocks -= memory != NULL, real_free(memory); }

void *our_calloc(size_t count, size_t size) {
    return refuses() ? NULL : (heap.blocks++, real_calloc(count, size));
}

void *our_realloc(void *memory, size_t size) {
    return refuses() ? NULL : (heap.blocks += !memory, real_realloc(memory, size));
}

/* Its blocks are moved, so that one which is handed to free() shows. */
static void *jansson_malloc(size_t size) {
    if (jansson_may_fail && refuses()) return NULL;
    return heap.blocks++, (char *)real_malloc(size + 16) + 16;
}

static void jansson_free(void *memory) { our_free((char *)memory - 16); }

/* A refusal must be for memory, and say so. */
static shd_status checked(shd_status status, const char *message) {
    if (status && (status != SHD_OUT_OF_MEMORY || !strstr(message, "memory") || !heap.fail_at))
        fail_msg("allocation %" PRIu64 ": status %d: %s", heap.fail_at, status, message);
    return status;
}

/* After a refusal there is memory again, and the same call must then work. */
#define RETRY(call, message)                                                                       \
    for (shd_status refused = (call); checked(refused, message); refused = (call)) heap.fail_at = 0

/* `job` returns a hash of what it saw, which no failure may change. */
static void fail_each_allocation(uint64_t (*job)(void), bool janssons_too) {
    jansson_may_fail = janssons_too;
    heap = (struct heap){0};
    uint64_t clean = job(), calls = heap.calls;
    assert_true(calls > 5);
    for (uint64_t call = 1; call <= calls; call++)
        for (int keep_failing = 1; keep_failing >= 0; keep_failing--) {
            heap = (struct heap){.fail_at = call, .keep_failing = keep_failing};
            uint64_t seen = job();
            if (heap.blocks || seen != clean)
                fail_msg("allocation %" PRIu64 ": %s", call, heap.blocks ? "leaks" : "shows");
            assert_true(heap.refusals > 0);
            if (heap.refusals == 1) break; /* failing once would be this very run */
        }
    heap = (struct heap){0};
}

static uint64_t look(shd_scene *scene, double seconds, shd_seek how, uint64_t hash) {
    shd_pose poses[32] = {{0}};
    shd_sample_def def = {.size = sizeof def, .poses = poses};
    def.time = shd_time_from_seconds(seconds);
    assert_true(shown_count(scene) <= COUNT(poses));
    RETRY(shd_scene_sample(scene, how, &def), shd_scene_error(scene));
    return how == SHD_SEEK_FAST ? hash : shdi_hash_bytes(poses, sizeof poses, hash);
}

static uint64_t play_everything(void) {
    shd_scene_def def = scene_def();
    def.snapshot_bytes = 1 << 20;
    shd_scene *scene;
    shd_message error;
    RETRY(shd_scene_open(EVERYTHING, &def, &scene, &error), error.text);
    uint64_t hash = look(scene, 3.9, SHD_SEEK_ACCURATE, 0);
    hash = look(scene, 3.2, SHD_SEEK_ACCURATE, hash);
    shd_scene_destroy(scene);
    return hash;
}

static void a_scene_with_every_key_and_cue(void **state) {
    (void)state;
    fail_each_allocation(play_everything, false);
}

static uint64_t load_shakes(void) {
    shd_world *world;
    shd_message error;
    RETRY(shd_world_create(NULL, &world), "memory");
    RETRY(shd_shakes_from_file(world, SOURCE_ROOT "/docs/examples/everything_shakes.json", &error),
          error.text);
    shd_world_info info = {.size = sizeof info};
    shd_world_get_info(world, &info);
    shd_world_destroy(world);
    return info.shake_count;
}

static void a_file_of_shakes(void **state) {
    (void)state;
    fail_each_allocation(load_shakes, false);
}

/* From here on Jansson's allocations fail too. It does not check those that grow its buffer for a
 * token, so no token in these texts is longer than the 15 bytes that the buffer starts with. */
#define SHAKE                                                                                      \
    "{'name': 'a', 'group': 'odd', 'layers': [{'kind': 'noise', 'lens': {'amount': 1}, "           \
    "'drivers': [{'signal': 'value.x'}]}, {'kind': 'kick', 'event': 'hit'}]}"

static shd_scene *open_text(const char *text, const shd_scene_def *def) {
    shd_scene *scene;
    shd_message error;
    RETRY(shd_scene_parse(quoted(text), strlen(text), NULL, def, &scene, &error), error.text);
    return scene;
}

static uint64_t read_and_write(void) {
    shd_shake_file *file;
    shd_message error;
    char json[512];
    size_t size;
    RETRY(shd_shake_file_parse(quoted("[" SHAKE "]"), sizeof SHAKE + 1, NULL, &file, &error),
          error.text);
    RETRY(shd_shake_to_json(shd_shake_file_shake(file, 0), json, sizeof json, &size, &error),
          error.text);
    shd_shake_file_destroy(file);
    return shdi_hash_bytes(json, size, 0);
}

static uint64_t stage_a_shake(void) {
    shd_scene_def def = scene_def();
    def.duration = 0.01;
    def.events = &(shd_staged_event){.event = "hit", .strength = 1}, def.event_count = 1;
    shd_scene *scene = open_text(SHAKE, &def);
    uint64_t hash = look(scene, 0.01, SHD_SEEK_ACCURATE, shd_name_id(shd_scene_warning(scene, 0)));
    shd_scene_destroy(scene);
    return hash;
}

static uint64_t follow_a_path(void) {
    shd_scene *scene = open_text("{'cameras': [{'name': 'a', 'rig': 'action', 'track': "
                                 "'memory.gltf'}], 'cues': 'memory.csv'}",
                                 NULL);
    uint64_t hash = look(scene, 0.05, SHD_SEEK_ACCURATE, 0);
    shd_scene_destroy(scene);
    return hash;
}

static void write_text(const char *path, const char *text) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fputs(quoted(text), file);
    assert_int_equal(fclose(file), 0);
}

static void a_track_and_a_log(void **state) {
    (void)state;
    static const float keys[] = {0, 0.1f, 0, 0, 0, 1, 0, 0};
    FILE *file = fopen("memory.bin", "wb");
    assert_int_equal(fwrite(keys, sizeof keys, 1, file), 1);
    fclose(file);
    write_text(
        "memory.gltf",
        "{'asset': {'version': '2.0'}, 'cameras': [{}], 'nodes': [{'camera': 0}], "
        "'buffers': [{'uri': 'memory.bin'}], 'bufferViews': [{'buffer': 0, 'byteLength': 32}], "
        "'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'}, "
        "{'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}], "
        "'animations': [{'samplers': [{'input': 0, 'output': 1}], 'channels': [{'sampler': 0, "
        "'target': {'node': 0, 'path': 'translation'}}]}]}");
    write_text("memory.csv", "time,shake,x,y,z,outer,odd\n0,weapon_rifle,0,0,1,900,1\n");
    shd_scene *scene;
    shd_message error;
    const char *text = quoted("{'duration': 1, 'cues': 'memory.csv'}");
    shd_status status = shd_scene_parse(text, strlen(text), NULL, NULL, &scene, &error);
    shd_scene_destroy(scene);
    if (status != SHD_UNSUPPORTED) fail_each_allocation(follow_a_path, true); /* It needs libcsv. */
    remove("memory.bin");
    remove("memory.gltf");
    remove("memory.csv");
}

static shd_bool write_file(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static const char *recording = "memory.shudder";

static shd_status record(shd_scene *scene) {
    FILE *file = fopen(recording, "wb");
    assert_non_null(file);
    shd_recorder *recorder = NULL;
    shd_status status = shd_scene_record(scene, NULL, write_file, file, &recorder);
    if (!status) status = shd_scene_seek(scene, 3LL * SHD_SECOND, SHD_SEEK_ACCURATE, NULL);
    checked(status, shd_scene_error(scene));
    if (!status) status = shd_recorder_finish(recorder);
    shd_recorder_destroy(recorder);
    fclose(file);
    return status;
}

static uint64_t record_and_play(void) {
    shd_comfort_def comfort = comfort_def();
    shd_scene_def def = scene_def();
    def.comfort = &comfort;
    shd_scene *scene = open_text(
        "{'duration': 3, 'tick_rate': 4, 'cameras': [{'name': 'a', 'count': 2, 'values': {'x': 1}},"
        "{'name': 'b', 'watches': 'a.1'}], 'cues': [{'at': 2.9, 'do': 'play', 'shake': "
        "'weapon_rifle', 'stagger': 0.01}]}",
        &def);
    RETRY(shd_scene_verify(scene), shd_scene_error(scene));
    RETRY(record(scene), "memory");
    look(scene, 2.5, SHD_SEEK_FAST, 0);
    shd_scene_destroy(scene);

    shd_message error;
    def.cameras = (const char *const[]){"b"}, def.camera_count = 1;
    RETRY(shd_scene_open(recording, &def, &scene, &error), error.text);
    RETRY(shd_scene_verify(scene), shd_scene_error(scene));
    uint64_t hash = look(scene, 2.95, SHD_SEEK_ACCURATE, 0);
    shd_scene_destroy(scene);
    return hash;
}

static void reading_and_writing_json(void **state) {
    (void)state;
    fail_each_allocation(read_and_write, true);
}

static void a_staged_shake(void **state) {
    (void)state;
    fail_each_allocation(stage_a_shake, true);
}

static void a_scene_and_its_recording(void **state) {
    (void)state;
    fail_each_allocation(record_and_play, true);
    remove(recording);
}

int main(void) {
    json_set_alloc_funcs(jansson_malloc, jansson_free);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_with_every_key_and_cue),
        cmocka_unit_test(a_file_of_shakes),
        cmocka_unit_test(reading_and_writing_json),
        cmocka_unit_test(a_staged_shake),
        cmocka_unit_test(a_track_and_a_log),
        cmocka_unit_test(a_scene_and_its_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
