/* everything.json uses every key and cue that the tables have, and the manual names every cue. */
#include <stdlib.h>

#include "common.h"
#include "scene/script.h"

/* Rows that many tables share, such as a cue's `every`, count as one key. */
static const struct field *seen[1024];
static size_t seen_count;
static uint32_t kinds_seen;

static bool was_seen(const struct field *field) {
    for (size_t i = 0; i < seen_count; i++)
        if (!strcmp(seen[i]->name, field->name) && !strcmp(seen[i]->about, field->about) &&
            seen[i]->width == field->width)
            return true;
    return false;
}

static void walk(const struct def_type *type, json_t *json);

static void walk_file(const struct def_type *type, json_t *name) {
    char path[1024];
    snprintf(path, sizeof path, SOURCE_ROOT "/docs/examples/%s", json_string_value(name));
    struct error error;
    struct document document = {0};
    json_t *json;
    assert_int_equal(shdf_read_file(path, &document, &error), SHD_OK);
    assert_int_equal(shdf_parse(document.text, document.size, &json, &error), SHD_OK);
    free(document.text);
    walk(type, json);
    json_decref(json);
}

static const struct def_type *verb_type(json_t *cue) {
    const struct verb *verb = shdf_verbs;
    while (strcmp(verb->type.name, json_string_value(json_object_get(cue, "do"))) != 0) verb++;
    return &verb->type;
}

static const struct def_type *verbs_seen[VERB_COUNT];

static void walk(const struct def_type *type, json_t *json) {
    if (type == &shdf_track_type) type = &shdf_track_key_type;
    if (json_is_string(json) && type == &shdf_path_type) walk_file(&shdi_shake_type, json);
    if (json_is_string(json) && type == &shdf_track_key_type) walk_file(type, json);
    for (size_t i = 0; i < json_array_size(json); i++) walk(type, json_array_get(json, i));
    if (type == &shdf_cue_type && json_is_object(json)) {
        type = verb_type(json);
        verbs_seen[(const struct verb *)type - shdf_verbs] = type;
    }
    const char *key;
    json_t *value;
    json_object_foreach(json, key, value) {
        const struct field *field = shdf_find_field(type, key);
        if (!field) continue; /* a name in a list of pairs */
        if (!was_seen(field)) seen[seen_count++] = field;
        for (uint32_t k = 0; !strcmp(key, "kind") && field->choices[k]; k++)
            if (!strcmp(field->choices[k], json_string_value(value))) kinds_seen |= 1u << k;
        if (field->type) walk(field->type, value);
    }
}

static void for_each_key(const struct def_type *type, void (*visit)(const struct field *field)) {
    if (type == &shdi_name_type || type == &shdi_key_type) return; /* these have no keys */
    for (const struct field *field = type->fields; field < type->fields + type->field_count;
         field++) {
        enum form form = shdf_form(type, field);
        if (form != FORM_HIDDEN && form != FORM_INLINE) visit(field);
        if (field->type && form != FORM_PAIRS) for_each_key(field->type, visit);
    }
}

static void for_all_keys(void (*visit)(const struct field *field)) {
    for_each_key(&shdf_scene_type, visit);
    for_each_key(&shdf_track_key_type, visit);
    for (int v = 0; v < VERB_COUNT; v++) for_each_key(&shdf_verbs[v].type, visit);
}

static void expect_seen(const struct field *field) {
    if (!was_seen(field)) fail_msg("no %s: %s", field->name, field->about);
}

static void the_example_uses_every_key_and_every_cue(void **state) {
    (void)state;
    json_t *name = json_string("everything.json");
    walk_file(&shdf_scene_type, name);
    json_decref(name);
    for (int v = 0; v < VERB_COUNT; v++)
        if (!verbs_seen[v]) fail_msg("no cue does %s", shdf_verbs[v].type.name);
    for_all_keys(expect_seen);
    assert_int_equal(kinds_seen, (2u << SHD_KIND_JITTER) - 1);
}

static void the_manual_names_every_cue(void **state) {
    (void)state;
    static char page[65536];
    FILE *file = fopen(SOURCE_ROOT "/docs/command.md", "r");
    assert_non_null(file);
    assert_true(fread(page, 1, sizeof page - 1, file) > 0);
    fclose(file);
    for (int v = 0; v < VERB_COUNT; v++) {
        char name[64];
        snprintf(name, sizeof name, "`%s`", shdf_verbs[v].type.name);
        if (!strstr(page, name)) fail_msg("command.md does not name %s", name);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_example_uses_every_key_and_every_cue),
        cmocka_unit_test(the_manual_names_every_cue),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
