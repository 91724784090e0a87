/* Each limit of a file works at the limit, and just past it is refused with the limit named. All of
 * it runs under the system's caps on memory and processor time, which no sanitizer fits in. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): for open_memstream */

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "common.h"

enum { MOST_MEMORY = 384 << 20, MOST_SECONDS = 60 };

#define SCENE(keys) "{'duration': 1, " keys "}"
#define LAYER(keys) "{'name': 'a', 'layers': [{'kind': " keys "}]}"
#define CROWD(count, keys) "{'cameras': [{'name': 'a', 'count': " #count "}], " keys "}"

/* With no `words` the scene must open and tick; else it must be refused with them. */
static void expect(shd_status status, shd_scene *scene, const shd_message *error,
                   const char *words) {
    if (words && (!status || !strstr(error->text, words)))
        fail_msg("wanted \"%s\" in: %s", words, error->text);
    if (!words && status) fail_msg("%s", error->text);
    if (!words) expect_ok(scene, shd_scene_tick(scene));
    shd_scene_destroy(scene);
}

static void expect_text(char *text, size_t size, const shd_scene_def *def, const char *words) {
    shd_scene *scene;
    shd_message error;
    for (size_t i = 0; i < size; i++) text[i] = text[i] == '\'' ? '"' : text[i];
    shd_status status = shd_scene_parse(text, size, NULL, def, &scene, &error);
    expect(status, scene, &error, words);
    free(text);
}

static void expect_file(const char *path, const char *words) {
    shd_scene *scene;
    shd_message error;
    shd_status status = shd_scene_open(path, NULL, &scene, &error);
    expect(status, scene, &error, words);
}

/* `pattern` is the text before a list, an entry, and the text after, with | between them. A # in
 * the entry is its number. */
static void expect_list(const char *pattern, uint32_t count, const char *words) {
    const char *entry = strchr(pattern, '|') + 1, *after = strchr(entry, '|') + 1;
    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fwrite(pattern, 1, (size_t)(entry - 1 - pattern), out);
    for (uint32_t i = 0; i < count; i++)
        for (const char *at = entry; at < after - 1; at++)
            *at == '#' ? fprintf(out, "%u", i) : fputc(*at, out);
    fputs(after, out);
    fclose(out);
    expect_text(text, size, NULL, words);
}

static void each_list_holds_its_limit(void **state) {
    (void)state;
    static const struct {
        const char *pattern;
        uint32_t most;
        const char *words;
    } lists[] = {
        {SCENE("'shakes': [|{'name': 's#'},|]"), 4096,
         "shakes: has 4097 entries; the limit is 4096"},
        {SCENE("'rigs': [|{'name': 'r#'},|]"), 4096, "the limit is 4096"},
        {SCENE("'timelines': [|{'name': 't#'},|]"), 4096, "the limit is 4096"},
        {SCENE("'timelines': [{'name': 't', 'clips': [|{'shake': 'weapon_rifle', 'end': 1},|]}]"),
         4096, "the limit is 4096"},
        {SCENE("'volumes': [|{'name': 'v#'},|]"), 1024, "the limit is 1024"},
        {SCENE("'cues': [|{'do': 'volume', 'name': 'v#'},|]"), 1024, "the limit is 1024"},
        {SCENE("'cues': [|{'do': 'add_shake', 'name': 's#'},|]"), 4096, "the limit is 4096"},
        {SCENE("'mixer': {'groups': [|{'name': 'g#'},|]}"), 16 - 7, "the limit of 16 groups"},
        {SCENE("'cameras': [{'name': 'a', 'values': {|'v#': 1,|}}]"), 64, "the limit is 64"},
        {SCENE("'cameras': [{'name': 'a', 'event_shakes': {|'e#': 'weapon_rifle',|}}]"), 64,
         "the limit is 64"},
        {SCENE("'cameras': [{'name': 'a', 'body': [|'body_walk',|]}]"), 16, "the limit is 16"},
        {SCENE("'cameras': [{'name': '|x|'}]"), 127, "the limit of 127 bytes"},
        {"{'name': 'a', 'about': '|\\u0041|'}", 4095, "the limit of 4095 bytes"},
        {"{'name': 'a', 'layers': [|{'kind': 'kick'},|]}", 32, "the limit is 32"},
        {LAYER("'kick', 'drivers': [|{'signal': 'age'},|]"), 8, "the limit is 8"},
        {LAYER("'curve', 'lens': {'keys': [|[#, 1],|]}"), 65536, "the limit is 65536"},
        {"{'duration':\n1.|0|}", 32768 - 2, "line 2: one value is longer than the limit of 32768"},
    };
    for (size_t i = 0; i < COUNT(lists); i++) {
        expect_list(lists[i].pattern, lists[i].most, NULL);
        expect_list(lists[i].pattern, lists[i].most + 1, lists[i].words);
    }
}

/* Full ones take a gigabyte. These get as far as their first entry. */
static void the_longest_lists_are_counted_before_they_are_read(void **state) {
    (void)state;
    expect_list(SCENE("'cameras': [|null,|]"), 1 << 20, "cameras[0]: must be an object");
    expect_list(SCENE("'cameras': [|null,|]"), (1 << 20) + 1, "the limit is 1048576");
    expect_list(SCENE("'cameras': [{'name': 'a', 'track': [|null,|]}]"), 1 << 20, "track[0]: must");
    expect_list(SCENE("'cameras': [{'name': 'a', 'track': [|null,|]}]"), (1 << 20) + 1, "1048576");
    expect_list(SCENE("'cues': [|null,|]"), (1 << 21) + 1, "the limit is 2097152");
    expect_list("|[|", 1000000, "maximum parsing depth");
}

static void numbers_and_work_go_up_to_their_limits(void **state) {
    (void)state;
    /* The text has a %s, for a number at the limit and then for one past it. */
    static const char *const cases[][4] = {
        {LAYER("'kick', 'lens': {'amount': %s}"), "-1e6", "-1000001", "to 1000000"},
        {LAYER("'kick', 'drivers': [{'signal': 'age', 'reacts_after': %s}]"), "1", "1.001",
         "from 0 to 1 s"},
        {SCENE("'cues': [{'do': 'play', 'shake': 'weapon_rifle', 'strength': %s}]"), "1000",
         "1000.1", "from 0 to 1000,"},
        {SCENE("'seed': %s"), "9223372036854775807", "9223372036854775808", "too big integer"},
        {SCENE("'tick_rate': %s"), "10000", "10001", "to 10000 a second"},
        {SCENE("'cues': [{'do': 'enable', 'every': %s}]"), "0.001", "1e-9", "the limit of 0.001 s"},
        {"{'tick_rate': 1, 'duration': %s}", "31536000", "31622401", "duration: must be a number"},
        {"{'tick_rate': 100, 'duration': %s}", "1e7", "10000001", "ticks; the limit is 1000000000"},
        {"{'duration': %s, 'cues': [{'do': 'enable', 'every': 0.001}]}", "999999.999", "1e6",
         "cues[0].every: takes the scene past the limit of 1000000000 firings"},
        {CROWD(10000, "'tick_rate': 100, 'duration': %s"), "1e6", "1000001",
         "duration: takes it past the limit of 1000000000000 visits"},
        {CROWD(10000, "'tick_rate': 0.001, 'duration': %s"), "1666666", "1666667", "visits"},
        {CROWD(10000, "'tick_rate': 100, 'duration': 5e5, 'cues': [{'do': 'enable', 'every': %s}]"),
         "0.0101", "0.01", "cues[0].every: takes it past the limit of 1000000000000 visits"},
        {CROWD(10000, "'tick_rate': 100, 'duration': 5e5, 'cues': [{'do': 'play_at', 'shake': "
                      "'weapon_rifle', 'every': %s}]"),
         "0.0101", "0.01", "visits"},
    };
    for (size_t i = 0; i < COUNT(cases); i++)
        for (int past = 0; past < 2; past++) {
            char *text = malloc(256);
            const char *hole = strstr(cases[i][0], "%s");
            int size = snprintf(text, 256, "%.*s%s%s", (int)(hole - cases[i][0]), cases[i][0],
                                cases[i][1 + past], hole + 2);
            expect_text(text, (size_t)size, NULL, past ? cases[i][3] : NULL);
        }
}

/* Its cameras alone would not fit under the cap. */
static void the_largest_crowd_is_refused_before_it_is_made_unless_few_are_chosen(void **state) {
    (void)state;
    expect_refusal(CROWD(4194305, "'duration': 1"), "from 1 to 4194304");
    expect_refusal("{'duration': 1, 'cameras': [{'name': 'a', 'count': 4194304}, {'name': 'b'}]}",
                   "the limit of 4194304 cameras");
    const char *day = CROWD(4194304, "'duration': 86400");
    expect_refusal(day, "play fewer of its cameras");
    shd_scene_def def = scene_def();
    def.cameras = (const char *const[]){"a.4194303"}, def.camera_count = 1;
    expect_text(strdup(day), strlen(day), &def, NULL);
}

static void staggers_give_up_to_8388608_offsets(void **state) {
    (void)state;
    const char *cues = CROWD(65536, "'duration': 1, 'cues': [|{'at': 1, 'do': 'enable', "
                                    "'stagger': 1e-6},|]");
    expect_list(cues, 129, "cues[128].stagger: takes the scene past the limit of 8388608");
}

static shd_bool append(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static void a_recording_of_one_step_cannot_ask_for_endless_frames(void **state) {
    (void)state;
    for (size_t count = 528; count <= 529; count++) { /* a year has 1,892,160,000 frames */
        FILE *file = fopen("year.shudder", "wb");
        shd_world *world;
        shd_recorder *recorder;
        assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
        assert_int_equal(shd_recorder_create(world, NULL, append, file, &recorder), SHD_OK);
        assert_int_equal(shd_camera_add_many(world, (shd_camera[529]){{0}}, count, NULL, 0),
                         SHD_OK);
        assert_int_equal(shd_step(world, 365 * 86400.0), SHD_OK);
        shd_recorder_destroy(recorder);
        shd_world_destroy(world);
        assert_int_equal(fclose(file), 0);
        if (count == 528) shd_scene_destroy(open_scene("year.shudder", NULL));
    }
    expect_file("year.shudder", "the limit of 1000000000000 visits");
}

/* Writes `text`, and then spaces up to `size` bytes. */
static void write_file(const char *path, const char *text, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    fprintf(file, "%-*s", (int)size, quoted(text));
    assert_int_equal(fclose(file), 0);
}

static void a_file_holds_64_mib_and_includes_256(void **state) {
    (void)state;
    shd_shake_file *file;
    shd_message error;
    write_file("full.json", "{'name': 'a'} //", SHD_MAX_FILE_BYTES);
    write_file("small.json", "[]", 0);
    expect_file("full.json", NULL);
    expect_list(SCENE("'include': [|'full.json',|]"), 4, NULL);
    expect_list(SCENE("'include': ['small.json', |'full.json',|]"), 4095,
                "include[4]: full.json: takes includes and tracks past the limit of 256 MiB");
    expect_list(SCENE("'include': [|'small.json',|]"), 4096, NULL);
    expect_list(SCENE("'include': [|'small.json',|]"), 4097, "the limit of 4096");

    assert_int_equal(truncate("full.json", SHD_MAX_FILE_BYTES + 1), 0);
    expect_file("full.json", "the limit of 64 MiB");
    expect_list(SCENE("'include': [|'full.json'|]"), 1, "the limit of 64 MiB");
    expect_list(SCENE("'cameras': [{'name': 'a', 'track': |'full.json'|}]"), 1, "of 64 MiB");
    assert_int_equal(truncate("full.json", 2 * (off_t)MOST_MEMORY), 0);
    assert_int_equal(shd_shake_file_open("full.json", &file, &error), SHD_LIMIT);
    assert_non_null(strstr(error.text, "the limit of 64 MiB"));
}

static void includes_cannot_loop_and_a_replaced_shake_counts_once(void **state) {
    (void)state;
    write_file("small.json", SCENE("'include': ['small.json', 'small.json']"), 0);
    expect_file("small.json", "includes cannot loop");
    write_file("small.json", "{'name': 's0'}", 0);
    expect_list(SCENE("'include': 'small.json', 'shakes': [|{'name': 's#'},|]"), 4096, NULL);
    expect_list(SCENE("'include': 'small.json', 'shakes': [|{'name': 't#'},|]"), 4096,
                "the limit of 4096 shakes");
}

int main(void) {
    char folder[] = "limits-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder) ||
        setrlimit(RLIMIT_AS, &(struct rlimit){MOST_MEMORY, MOST_MEMORY}) ||
        setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS}))
        return perror("limits"), 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_list_holds_its_limit),
        cmocka_unit_test(the_longest_lists_are_counted_before_they_are_read),
        cmocka_unit_test(numbers_and_work_go_up_to_their_limits),
        cmocka_unit_test(the_largest_crowd_is_refused_before_it_is_made_unless_few_are_chosen),
        cmocka_unit_test(staggers_give_up_to_8388608_offsets),
        cmocka_unit_test(a_recording_of_one_step_cannot_ask_for_endless_frames),
        cmocka_unit_test(a_file_holds_64_mib_and_includes_256),
        cmocka_unit_test(includes_cannot_loop_and_a_replaced_shake_counts_once),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    remove("full.json"), remove("small.json"), remove("year.shudder");
    return chdir("..") || rmdir(folder) || failures;
}
