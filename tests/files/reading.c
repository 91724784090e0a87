/* Reading and writing JSON: what is taken, what is refused, and what the refusal says. */
#include <locale.h>

#include "common.h"

#define LAYER(keys) "{'name': 'a', 'layers': [{" keys "}]}"
#define CUE(keys) "{'duration': 1, 'cues': [{" keys "}]}"

static shd_shake_file *parse_shakes(const char *text) {
    shd_shake_file *file;
    shd_message error;
    if (shd_shake_file_parse(quoted(text), strlen(text), NULL, &file, &error))
        fail_msg("%s", error.text);
    return file;
}

static void expect_written(const char *text, const char *wanted) {
    shd_shake_file *file = parse_shakes(text);
    char json[1024];
    size_t size;
    assert_int_equal(
        shd_shake_to_json(shd_shake_file_shake(file, 0), json, sizeof json, &size, NULL), SHD_OK);
    assert_string_equal(json, quoted(wanted));
    assert_int_equal(size, strlen(wanted) + 1);
    assert_int_equal(shd_shake_to_json(shd_shake_file_shake(file, 0), json, size - 1, &size, NULL),
                     SHD_LIMIT);
    shd_shake_file_destroy(file);
}

static void files_as_people_save_them_read_alike(void **state) {
    (void)state;
    const char *clean = "{\n  'name': 'a//b,]',\n  'layers': [\n    {\n      'kind': 'kick',\n"
                        "      'overshoot': 0.9,\n      'lens': { 'amount': 0.1 }\n    }\n  ]\n}\n";
    expect_written(clean, clean);
    expect_written("\xef\xbb\xbf// it's a shake\r\n[{'$schema': 's', 'name': 'a//b,]', /* , */\r\n"
                   "'fade_in': 0.1, 'layers': [{'lens': {'amount': [1e-1],}, 'kind': 'Kick', "
                   "'overshoot': 0.9, /**//* x */ }, // last\r\n]},]",
                   clean);
}

static void numbers_ignore_the_locale(void **state) {
    static const char *const locales[] = {"comma", "two_bytes"};
    for (size_t i = 0; i < COUNT(locales); i++) {
        if (!setlocale(LC_NUMERIC, locales[i])) skip();
        files_as_people_save_them_read_alike(state);
        expect_refusal(LAYER("'kind': 'kick', 'overshoot': 0.95"), "from 0 to 0.9, not 0.95");
        assert_string_not_equal(localeconv()->decimal_point, ".");
        setlocale(LC_NUMERIC, "C");
    }
}

static void the_hosts_text_must_be_utf8(void **state) {
    (void)state;
    shd_message error;
    shd_shake_def shake = shake_def("caf\xe9", NULL, 0);
    assert_int_equal(shd_shake_to_json(&shake, NULL, 0, &(size_t){0}, &error), SHD_INVALID);
    assert_non_null(strstr(error.text, "UTF-8"));
}

static void what_fires_a_layer_says_when(void **state) {
    (void)state;
    shd_shake_file *file = parse_shakes(
        "{'name': 'a', 'layers': [{'kind': 'kick', 'event': 'land'}, {'kind': 'noise', 'every': 0},"
        "{'kind': 'curve', 'every_cm': 9, 'lens': {'keys': [[0, 1, 'Step'], [2, 3]]}}]}");
    const shd_layer_def *layers = shd_shake_file_shake(file, 0)->layers;
    assert_int_equal(layers[0].when, SHD_WHEN_EVENT);
    assert_int_equal(layers[1].when, SHD_WHEN_REPEAT);
    assert_int_equal(layers[2].when, SHD_WHEN_REPEAT);
    assert_true(layers[2].lens.amount[0] == 1 && layers[2].lens.keys[0][1].value == 3);
    assert_int_equal(layers[2].lens.keys[0][0].blend, SHD_BLEND_STEP);
    assert_null(shd_shake_file_shake(file, 1));
    shd_shake_file_destroy(file);
}

static void refusals_name_the_place_and_the_remedy(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"{\n/* a\nb */ 'name' 1}", "line 3, column 13"},
        {"{ // \xe9\n/* \xc3\xa9 */ 'name' 1}", "line 2, column 16"},
        {"{'a\\u0000': 1}", "text may not hold \\u0000"},
        {"{'name': 'a', 'name': 'b'}", "duplicate object key"},
        {"{'name': 'caf\xe9'}", "save the file as UTF-8"},
        {"[,]", "line 1"},
        {"{} /* open", "line 1"},
        {"[]", "no shake"},
        {"[{'name': 'a'}, {'name': 'a'}]", "[1].name: 'a' is there twice"},
        {"{'layers': []}", "name: is missing"},
        {LAYER(""), "layers[0].kind: is missing"},
        {LAYER("'kind': 'kik'"), "layers[0].kind: must be one of noise, kick,"},
        {LAYER("'kind': 'kick', 'setles_in': 1"), "did you mean 'settles_in'?"},
        {LAYER("'kind': 'kick', 'zzzzzz': 1"), "use one of: kind, name,"},
        {LAYER("'kind': 'kick', 'roughness': 1"), "a kick layer does not use this key; it is for "
                                                  "noise, settle"},
        {LAYER("'kind': 'kick', 'move': {'phase': [0, 0, 0]}"), "move.phase: a kick layer"},
        {LAYER("'kind': 'kick', 'overshoot': 0.95"), "overshoot: must be a number from 0 to 0.9"},
        {LAYER("'kind': 'kick', 'overshoot': -1"), "not -1"},
        {LAYER("'kind': 'kick', 'delay': '1'"), "not the text '1'"},
        {LAYER("'kind': 'kick', 'move': {'amount': [1, 2]}"),
         "a list of 3 numbers, not a list of 2"},
        {LAYER("'kind': 'kick', 'move': {'amount': [1, 2, 1e300]}"), "amount[2]: must be"},
        {LAYER("'kind': 'kick', 'when': 'once', 'event': 'e'"), "when: must be 'event'"},
        {LAYER("'kind': 'curve', 'lens': {'keys': [[1, 0], [1, 1]]}"), "lens.keys[1]: its time"},
        {LAYER("'kind': 'noise', 'drivers': [{'signal': 'speed'}]"), "drivers[0].signal: 'speed'"},
        {"{'name': 'a', 'priority': 1.5}", "a whole number"},
        {"{'cues': []}", "duration: is missing"},
        {"{'duration': 1, 'version': 2}", "version: must be"},
        {"{'duration': 1, 'cameras': [{'name': 'a', 'count': 2}, {'name': 'a.1'}]}",
         "cameras[1].name: 'a.1' is a copy of 'a'"},
        {"{'duration': 1, 'cameras': [{'name': 'a', 'watches': 'b'}, {'name': 'b', 'count': 2}]}",
         "cameras[0].watches: 'b' is 2 cameras"},
        {"{'duration': 1, 'cameras': [{'name': 'a', 'watches': 'b'}, {'name': 'b', 'watches': "
         "'a'}]}",
         "cameras: "},
        {"{'duration': 1, 'cameras': [{'name': 'a', 'body': ['body_wlak']}]}",
         "cameras[0].body[0]: no shake is named 'body_wlak'; did you mean 'body_walk'?"},
        {"{'duration': 1, 'cameras': [{'name': 'a', 'track': [{'time': 1}, {'time': 1}]}]}",
         "cameras[0].track[1].time: must be after"},
        {"{'duration': 1, 'mixer': {'groups': [{'name': 'x', 'ducks': [{'quietens': 'bdy'}]}]}}",
         "mixer.groups[0].ducks[0].quietens: no group is named 'bdy'"},
        {"{'duration': 1, 'include': ['missing.json']}",
         "include[0]: missing.json: cannot be opened"},
        {CUE("'do': 'ply'"), "cues[0].do: no cue does 'ply'; did you mean 'play'?"},
        {CUE("'do': 'play'"), "cues[0].shake: is missing"},
        {CUE("'do': 'enable', 'camera': 'mian'"), "did you mean 'main'?"},
        {CUE("'do': 'push_scale', 'group': 'nope', 'scale': 1"), "cues[0].group: no group"},
        {CUE("'do': 'remove_volume', 'name': 'v'"), "no volume is named 'v'"},
        {CUE("'do': 'enable', 'at': 1, 'until': 0.5"), "until: must not be before at"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) expect_refusal(cases[i][0], cases[i][1]);
}

static void every_library_shake_shows_and_survives_its_json(void **state) {
    (void)state;
    for (uint32_t i = 0; shd_library_shake_name(i); i++) {
        shd_scene *scene = open_scene(shd_library_shake_name(i), NULL), *copy;
        shd_shake_info info = {.size = sizeof info};
        shd_shake_get_info(shd_scene_world(scene), shd_scene_staged_shake(scene, 0), &info);
        static char json[65536];
        size_t size;
        assert_int_equal(shd_shake_to_json(info.def, json, sizeof json, &size, NULL), SHD_OK);
        assert_int_equal(shd_scene_parse(json, size - 1, NULL, NULL, &copy, NULL), SHD_OK);

        /* Every layer sounds at some time, not merely one of them. */
        uint32_t silent = (uint32_t)((1ull << info.def->layer_count) - 1);
        shd_play_readout play = {.size = sizeof play};
        for (int tick = 0; silent && tick < 1200; tick += 3) {
            if (shd_scene_seek(scene, tick * (shd_time)SHD_SECOND / 120, SHD_SEEK_ACCURATE, NULL) ||
                shd_read_play(shd_scene_world(scene), *shd_scene_cameras(scene), 0, &play))
                break;
            for (uint32_t l = 0; l < play.layer_count; l++)
                for (int axis = 0; axis < AXES; axis++)
                    if (axis_of(play.layers[l], axis) != 0) silent &= ~(1u << l);
        }
        if (silent) fail_msg("%s: the layers %#x never sound", shd_library_shake_name(i), silent);
        assert_int_equal(hash_scene(copy, 30), hash_scene(scene, 30));
    }
}

static void a_file_of_shakes_loads_into_a_world(void **state) {
    (void)state;
    shd_world *world;
    shd_shake shake;
    shd_message error;
    assert_int_equal(shd_world_create(NULL, &world), SHD_OK);
    assert_int_equal(shd_shakes_from_file(world, EVERYTHING, &error), SHD_INVALID);
    assert_int_equal(shd_shake_at(world, 0, &shake), SHD_NOT_FOUND);
    assert_int_equal(
        shd_shakes_from_file(world, SOURCE_ROOT "/docs/examples/everything_shakes.json", &error),
        SHD_OK);
    assert_int_equal(shd_shake_find(world, "judder", &shake), SHD_OK);
    shd_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_alike),
        cmocka_unit_test(numbers_ignore_the_locale),
        cmocka_unit_test(what_fires_a_layer_says_when),
        cmocka_unit_test(refusals_name_the_place_and_the_remedy),
        cmocka_unit_test(the_hosts_text_must_be_utf8),
        cmocka_unit_test(every_library_shake_shows_and_survives_its_json),
        cmocka_unit_test(a_file_of_shakes_loads_into_a_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
