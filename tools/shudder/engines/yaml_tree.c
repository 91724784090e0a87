#include "yaml_tree.h"

#include <stdlib.h>
#include <yaml.h>

enum { MAX_DEPTH = 16 };

struct yaml_reader {
    yaml_parser_t parser;
    yaml_event_t event; /* the latest */
    struct error *error;
};

static shd_status next_event(struct yaml_reader *reader) {
    const yaml_parser_t *parser = &reader->parser;
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) return SHD_OK;
    if (parser->error == YAML_MEMORY_ERROR) return NO_MEMORY(reader->error);
    if (parser->error == YAML_READER_ERROR)
        return FAIL(reader->error, SHD_INVALID, ": byte %zu: %s; save it as text in UTF-8",
                    parser->problem_offset, parser->problem);
    return FAIL(reader->error, SHD_INVALID, ": line %zu, column %zu: %s",
                parser->problem_mark.line + 1, parser->problem_mark.column + 1, parser->problem);
}

static shd_status refuse(const struct yaml_reader *reader, const char *why) {
    return FAIL(reader->error, SHD_INVALID, ": line %zu: %s", reader->event.start_mark.line + 1,
                why);
}

static json_t *scalar_value(const yaml_event_t *event) {
    const char *text = (const char *)event->data.scalar.value;
    char *end;
    double number = strtod(text, &end);
    bool is_plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
    if (is_plain && *text && !*end && isfinite(number) && !strpbrk(text, "xX"))
        return json_real(number);
    return json_string_nocheck(text);
}

static shd_status read_node(struct yaml_reader *reader, int depth, json_t **node);

static shd_status read_sequence(struct yaml_reader *reader, int depth, json_t *list) {
    for (;;) {
        TRY(next_event(reader));
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) return SHD_OK;
        json_t *item = NULL;
        shd_status status = read_node(reader, depth + 1, &item);
        if (json_array_append_new(list, item) && !status) return NO_MEMORY(reader->error);
        TRY(status);
    }
}

static shd_status read_member(struct yaml_reader *reader, int depth, json_t *object,
                              const char *key) {
    if (json_object_get(object, key)) return refuse(reader, "this key is there twice");
    TRY(next_event(reader));
    json_t *value = NULL;
    shd_status status = read_node(reader, depth + 1, &value);
    if (json_object_set_new_nocheck(object, key, value) && !status) return NO_MEMORY(reader->error);
    return status;
}

static shd_status read_mapping(struct yaml_reader *reader, int depth, json_t *object) {
    for (;;) {
        TRY(next_event(reader));
        if (reader->event.type == YAML_MAPPING_END_EVENT) return SHD_OK;
        if (reader->event.type != YAML_SCALAR_EVENT) return refuse(reader, "a key must be a name");
        char *key = strdup((const char *)reader->event.data.scalar.value);
        shd_status status =
            key ? read_member(reader, depth, object, key) : NO_MEMORY(reader->error);
        free(key);
        TRY(status);
    }
}

/* Reads the node that the latest event starts. The caller releases it, after a failure too. */
static shd_status read_node(struct yaml_reader *reader, int depth, json_t **node) {
    yaml_event_type_t type = reader->event.type;
    if (depth > MAX_DEPTH) return refuse(reader, "is nested deeper than the limit of 16");
    if (type == YAML_ALIAS_EVENT) return refuse(reader, "has an alias, which Unity does not write");
    if (type == YAML_SEQUENCE_START_EVENT)
        *node = json_array();
    else if (type == YAML_MAPPING_START_EVENT)
        *node = json_object();
    else if (type == YAML_SCALAR_EVENT)
        *node = scalar_value(&reader->event);
    else
        return refuse(reader, "the file ends too soon");
    if (!*node) return NO_MEMORY(reader->error);
    if (type == YAML_SEQUENCE_START_EVENT) return read_sequence(reader, depth, *node);
    return type == YAML_MAPPING_START_EVENT ? read_mapping(reader, depth, *node) : SHD_OK;
}

static shd_status read_document(struct yaml_reader *reader, json_t **tree) {
    do {
        TRY(next_event(reader));
    } while (reader->event.type == YAML_STREAM_START_EVENT ||
             reader->event.type == YAML_DOCUMENT_START_EVENT);
    TRY(read_node(reader, 0, tree));
    TRY(next_event(reader)); /* the document's end */
    if (!next_event(reader) && reader->event.type == YAML_STREAM_END_EVENT) return SHD_OK;
    return FAIL(reader->error, SHD_INVALID, ": holds more than one object");
}

shd_status read_yaml(const char *text, size_t size, json_t **tree, struct error *error) {
    struct yaml_reader reader = {.error = error};
    *tree = NULL;
    if (!yaml_parser_initialize(&reader.parser)) return NO_MEMORY(error);
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)text, size);
    shd_status status = read_document(&reader, tree);
    yaml_event_delete(&reader.event);
    yaml_parser_delete(&reader.parser);
    return status;
}
