/* `shudder schema`: a JSON Schema of shake files and scenes, from the tables that read them. It
 * keeps to draft 7, which editors know best. */
#include <ctype.h>
#include <stdlib.h>

#include "command.h"
#include "defs/signals.h"
#include "output.h"
#include "scene/script.h"

#define FOR_FIELDS(each, type)                                                                     \
    for (const struct field *(each) = (type)->fields;                                              \
         (each) < (type)->fields + (type)->field_count; (each)++)

#define EITHER(first, second) json_pack("{s[oo]}", "anyOf", first, second)

static json_t *of_type(const char *type) { return json_pack("{ss}", "type", type); }

static json_t *with(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
    return object;
}

static json_t *number(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static json_t *list_of(json_t *items, double fewest, double most) {
    return json_pack("{sssoso*so}", "type", "array", "items", items, "minItems",
                     fewest > 0 ? number(fewest) : NULL, "maxItems", number(most));
}

/* Matches any of the words, then `tail`. These patterns have no flag for letter case. */
static json_t *in_any_case(const char *const *words, const char *tail) {
    char *text;
    size_t size;
    FILE *pattern = open_memstream(&text, &size);
    if (!pattern) return NULL;
    for (const char *const *word = words; *word; word++) {
        fputs(word == words ? "^(" : "|", pattern);
        for (const char *c = *word; *c; c++)
            isalpha(*c) ? fprintf(pattern, "[%c%c]", *c, toupper(*c))
                        : fprintf(pattern, *c == '.' ? "\\%c" : "%c", *c);
    }
    fprintf(pattern, "%s)$", tail);
    fclose(pattern);
    json_t *schema = json_pack("{ssss}", "type", "string", "pattern", text);
    free(text);
    return schema;
}

/* Editors complete from the enum, and the pattern lets the other spellings pass. */
static json_t *one_of(const char *const *words, const char *tail) {
    json_t *names = json_array();
    for (const char *const *word = words; *word; word++)
        json_array_append_new(names, json_string(*word));
    return EITHER(json_pack("{so}", "enum", names), in_any_case(words, tail));
}

static json_t *when_key_is(const char *key, const char *word, json_t *then) {
    return json_pack("{s{s{so}s[s]}so}", "if", "properties", key,
                     in_any_case((const char *[]){word, NULL}, ""), "required", key, "then", then);
}

static json_t *reference(const char *name) {
    return json_pack("{ss+}", "$ref", "#/definitions/", name);
}

static json_t *type_schema(json_t *definitions, const struct def_type *type);

static json_t *text_schema(const struct field *field) {
    json_t *text = field->flags & IS_SIGNAL
                       ? reference("signal")
                       : with(of_type("string"), "maxLength", number(field->max));
    if (field->flags & REQUIRED)
        return field->flags & IS_SIGNAL ? text : with(text, "minLength", number(1));
    return field->flags & IS_SIGNAL ? EITHER(text, json_pack("{s[sn]}", "enum", ""))
                                    : with(text, "type", json_pack("[ss]", "string", "null"));
}

/* One value of a field, which may have several. */
static json_t *value_schema(json_t *definitions, const struct field *field) {
    switch (field->kind) {
    case FIELD_BOOL: return of_type("boolean");
    case FIELD_CHOICE: return one_of(field->choices, "");
    case FIELD_BITS: return with(of_type("integer"), "minimum", number(0));
    case FIELD_TEXT: return text_schema(field);
    case FIELD_STRUCT:
    case FIELD_OPTION: return type_schema(definitions, field->type);
    case FIELD_LIST: return list_of(type_schema(definitions, field->type), 0, field->max);
    default:
        return json_pack("{sssoso}", "type", field->kind <= FIELD_DOUBLE ? "number" : "integer",
                         "minimum", number(field->min), "maximum", number(field->max));
    }
}

/* Says whether the field has a has_X beside it, which null clears. */
static bool may_be_null(const struct def_type *type, const struct field *field) {
    FOR_FIELDS (other, type) {
        if (!strncmp(other->name, "has_", 4) && !strcmp(other->name + 4, field->name)) return true;
    }
    return false;
}

static json_t *form_schema(json_t *definitions, const struct def_type *type,
                           const struct field *field) {
    enum form form = shdf_form(type, field);
    if (form == FORM_ANGLES) return list_of(of_type("number"), 3, 3);
    json_t *value = value_schema(definitions, field);
    if (form == FORM_PAIRS)
        return EITHER(json_pack("{sssoso}", "type", "object", "additionalProperties",
                                value_schema(definitions, &field->type->fields[1]), "maxProperties",
                                number(field->max)),
                      value);
    if (field->type == &shdf_cue_type) /* Any cue, or the whole list, may be the path of a log. */
        return EITHER(with(value, "items",
                           EITHER(type_schema(definitions, field->type),
                                  type_schema(definitions, &shdf_path_type))),
                      type_schema(definitions, &shdf_path_type));
    if (field->width > 1) return list_of(value, field->width, field->width);
    /* The one axis of a lens may be given as a list of axes. */
    if (field->type == &shdi_key_type || !strcmp(field->name, "amount") ||
        !strcmp(field->name, "phase"))
        return EITHER(value, list_of(json_incref(value), 1, 1));
    return value;
}

/* Returns the field's default if that holds wherever the key stands, and else NULL. */
static json_t *default_of(const struct field *field) {
    if (field->kind >= FIELD_BITS || field->width != 1 || field->flags & REQUIRED ||
        (field->flags & MAY_BE_AUTO && field->fallback == SHD_AUTO) ||
        !strcmp(field->name, "amount") || !strcmp(field->name, "kind"))
        return NULL;
    if (field->kind == FIELD_CHOICE) return json_string(field->choices[(int)field->fallback]);
    return field->kind == FIELD_BOOL ? json_boolean(field->fallback != 0) : number(field->fallback);
}

static json_t *key_schema(json_t *definitions, const struct def_type *type,
                          const struct field *field) {
    json_t *schema = form_schema(definitions, type, field), *fallback = default_of(field);
    if (may_be_null(type, field)) {
        schema = EITHER(schema, of_type("null"));
        json_decref(fallback);
        fallback = NULL;
    }
    /* Draft 7 ignores whatever stands beside a reference. */
    if (json_object_get(schema, "$ref")) schema = json_pack("{s[o]}", "allOf", schema);
    with(schema, "description",
         field->unit ? json_sprintf("%s (%s)", field->about, field->unit)
                     : json_string(field->about));
    return fallback ? with(schema, "default", fallback) : schema;
}

static void add_keys(json_t *definitions, const struct def_type *type, json_t *properties,
                     json_t *required) {
    FOR_FIELDS (field, type) {
        enum form form = shdf_form(type, field);
        if (form == FORM_INLINE) add_keys(definitions, field->type, properties, required);
        if (form == FORM_INLINE || form == FORM_HIDDEN) continue;
        if (json_object_get(properties, field->name)) continue;
        with(properties, field->name, key_schema(definitions, type, field));
        if (field->flags & REQUIRED) json_array_append_new(required, json_string(field->name));
    }
}

static json_t *object_schema(json_t *definitions, const struct def_type *type) {
    json_t *properties = json_object(), *required = json_array();
    add_keys(definitions, type, properties, required);
    if (type == &shdi_layer_type) json_array_append_new(required, json_string("kind"));
    return json_pack("{sssosos{s{}}sb}", "type", "object", "properties", properties, "required",
                     required, "patternProperties", "^\\$schema$", "additionalProperties", false);
}

/* Refuses the keys, its channels' too, that a kind of layer does not use. */
static json_t *without_unused(const struct def_type *type, shd_kind kind) {
    json_t *properties = json_object();
    FOR_FIELDS (field, type) {
        json_t *rule = field->kind == FIELD_STRUCT ? without_unused(field->type, kind) : NULL;
        if (!rule && field->only_for && !(field->only_for >> kind & 1)) rule = json_false();
        if (rule) with(properties, field->name, rule);
    }
    if (json_object_size(properties)) return json_pack("{so}", "properties", properties);
    json_decref(properties);
    return NULL;
}

static json_t *layer_schema(json_t *definitions) {
    const char *const *kinds = shdf_find_field(&shdi_layer_type, "kind")->choices;
    json_t *rules = json_array();
    for (shd_kind kind = 0; kinds[kind]; kind++)
        json_array_append_new(
            rules, when_key_is("kind", kinds[kind], without_unused(&shdi_layer_type, kind)));
    return with(object_schema(definitions, &shdi_layer_type), "allOf", rules);
}

static json_t *cue_schema(json_t *definitions) {
    const char *verbs[VERB_COUNT + 1] = {0};
    json_t *rules = json_array();
    for (int v = 0; v < VERB_COUNT; v++) {
        json_t *keys = object_schema(definitions, &shdf_verbs[v].type);
        with(json_object_get(keys, "properties"), "do",
             json_pack("{ss}", "description", shdf_verbs[v].about));
        verbs[v] = shdf_verbs[v].type.name;
        json_array_append_new(rules, when_key_is("do", verbs[v], keys));
    }
    return json_pack("{sss{so}s[s]so}", "type", "object", "properties", "do", one_of(verbs, ""),
                     "required", "do", "allOf", rules);
}

static json_t *curve_key_schema(json_t *definitions) {
    json_t *items = json_array();
    FOR_FIELDS (field, &shdi_key_type) {
        json_array_append_new(items, key_schema(definitions, &shdi_key_type, field));
    }
    return list_of(items, 2, 3);
}

static json_t *define(json_t *definitions, const struct def_type *type) {
    if (type == &shdi_name_type) return text_schema(type->fields);
    if (type == &shdi_key_type) return curve_key_schema(definitions);
    if (type == &shdi_layer_type) return layer_schema(definitions);
    if (type == &shdf_cue_type) return cue_schema(definitions);
    if (type == &shdf_path_type) return with(of_type("string"), "minLength", number(1));
    if (type == &shdf_track_type)
        return EITHER(list_of(type_schema(definitions, &shdf_track_key_type), 1, MOST_ENTRIES),
                      EITHER(type_schema(definitions, &shdf_path_type),
                             type_schema(definitions, &shdf_track_file_type)));
    if (type == &shdf_scene_type) /* Only a track can stand in for the duration. */
        return with(object_schema(definitions, type), "anyOf",
                    json_pack("[{s[s]}{s[s]s{s{s{s[s]}}}}]", "required", "duration", "required",
                              "cameras", "properties", "cameras", "contains", "required", "track"));
    if (type == &shdf_target_type)
        return EITHER(list_of(of_type("number"), 3, 3),
                      json_pack("{s[ss]}", "type", "string", "null"));
    return object_schema(definitions, type);
}

/* A reference to the type, which is defined on first use. */
static json_t *type_schema(json_t *definitions, const struct def_type *type) {
    if (!json_object_get(definitions, type->name))
        with(definitions, type->name, define(definitions, type));
    return reference(type->name);
}

static json_t *signal_schema(void) {
    const char *names[SIGNAL_VALUE + 1];
    for (uint32_t i = 0; i <= SIGNAL_VALUE; i++) names[i] = shd_signal_name(i);
    return one_of(names, "|[vV][aA][lL][uU][eE]\\..+");
}

static json_t *choose(json_t *condition, json_t *then, json_t *otherwise) {
    return json_pack("{sososo}", "if", condition, "then", then, "else", otherwise);
}

/* An object with a name or layers is a shake, and any other a scene. */
static json_t *whole_schema(void) {
    json_t *definitions = json_pack("{so}", "signal", signal_schema());
    json_t *shake = type_schema(definitions, &shdi_shake_type);
    json_t *is_shake =
        EITHER(json_pack("{s[s]}", "required", "name"), json_pack("{s[s]}", "required", "layers"));
    json_t *one = choose(is_shake, json_incref(shake), type_schema(definitions, &shdf_scene_type));
    json_t *schema = json_pack("{ssss}", "$schema", "http://json-schema.org/draft-07/schema#",
                               "title", "A Shudder shake, list of shakes, or scene");
    json_object_update_new(schema,
                           choose(of_type("array"), list_of(shake, 1, SHD_MAX_SHAKES), one));
    return with(schema, "definitions", definitions);
}

static void *never_null(size_t size) { return allocate(size, 1); }

static bool run(int argc, char **argv) {
    const char *path = NULL;
    const struct flag flags[] = {{"output", 'o', "FILE", "where to write", read_text, &path}, {0}};
    read_flags(argc, argv, flags);
    json_set_alloc_funcs(never_null, free);
    struct output output;
    if (!output_open(&output, path)) return false;
    json_t *schema = whole_schema();
    json_dumpf(schema, output.file, JSON_INDENT(1) | JSON_REAL_PRECISION(12));
    putc('\n', output.file);
    json_decref(schema);
    return output_close(&output, true);
}

const struct subcommand schema_subcommand = {
    "schema",
    "",
    0,
    0,
    "Print the JSON Schema of shake files and scenes.",
    "Editors complete and check a file whose \"$schema\" key gives the path of this schema.",
    run};
