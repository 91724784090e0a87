#include "unreal_class.h"

#include <stdio.h>
#include <stdlib.h>

#include "../takes/layers.h"
#include "json/document.h"

#define DEFAULT_OBJECT "Default__"

/* The first also ends a pattern that holds itself. */
enum { MAX_PATTERN_DEPTH = 8, MAX_PATTERNS = 128, MAX_ANCESTORS = 16 };

static const char *text_at(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static bool is_pattern(json_t *entry) {
    return strstr(text_at(entry, "Type"), "CameraShakePattern");
}

/* Takes Name from the likes of Class'Name', "Class Name" and Class'/Game/Folder/Name.Name_C'. */
static void copy_class_name(const char *text, char name[SHD_MAX_NAME + 1]) {
    size_t end = strlen(text);
    if (end && text[end - 1] == '\'') end--;
    size_t start = end;
    while (start && !strchr("'./: ", text[start - 1])) start--;
    if (end - start > 2 && !strncmp(text + end - 2, "_C", 2)) end -= 2;
    snprintf(name, SHD_MAX_NAME + 1, "%.*s",
             whole_characters(text + start, MIN(end - start, SHD_MAX_NAME)), text + start);
}

struct linker {
    json_t *exports;
    json_t *used; /* the indices of the exports that were referred to, as a set */
    uint32_t patterns;
    struct error *error;
};

static shd_status link_patterns(struct linker *linker, json_t *properties, int depth);

static shd_status copy_pattern(struct linker *linker, size_t index, int depth, json_t **pattern) {
    if (depth > MAX_PATTERN_DEPTH || ++linker->patterns > MAX_PATTERNS)
        return FAIL(linker->error, SHD_LIMIT, ": is past the limit of %d patterns, %d deep",
                    MAX_PATTERNS, MAX_PATTERN_DEPTH);
    json_t *entry = json_array_get(linker->exports, index);
    json_t *given = NULL;
    TRY(read_object_key(entry, "Properties", &given, linker->error));
    char key[24];
    snprintf(key, sizeof key, "%zu", index);
    json_t *properties = given ? json_copy(given) : json_object();
    *pattern = json_pack("{ssssso}", "Type", text_at(entry, "Type"), "Name", text_at(entry, "Name"),
                         "Properties", properties);
    if (!*pattern || json_object_set_new(linker->used, key, json_true()))
        return NO_MEMORY(linker->error);
    return link_patterns(linker, properties, depth + 1);
}

/* A reference's ObjectPath ends in the index of its export. The caller releases the pattern. */
static shd_status follow_reference(struct linker *linker, json_t *reference, int depth,
                                   json_t **pattern) {
    *pattern = json_null();
    if (json_is_null(reference)) return SHD_OK;
    const char *path = text_at(reference, "ObjectPath");
    const char *dot = strrchr(path, '.');
    bool has_index = dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")];
    size_t index = has_index ? strtoul(dot + 1, NULL, 10) : SIZE_MAX;
    json_t *entry = json_array_get(linker->exports, index);
    const char *object_name = text_at(reference, "ObjectName");
    if (!entry || (*object_name && !strstr(object_name, text_at(entry, "Name"))))
        return FAIL(linker->error, SHD_INVALID,
                    ": its ObjectPath \"%.200s\" leads to no such export; save all of the asset's "
                    "properties, in their order",
                    path);
    return copy_pattern(linker, index, depth, pattern);
}

static shd_status link_children(struct linker *linker, json_t *references, int depth,
                                json_t *patterns) {
    if (!json_is_array(references)) return shdf_wrong(linker->error, "a list", references);
    for (size_t i = 0; i < json_array_size(references); i++) {
        json_t *pattern;
        shd_status status =
            follow_reference(linker, json_array_get(references, i), depth, &pattern);
        if (json_array_append_new(patterns, pattern) && !status) status = NO_MEMORY(linker->error);
        TRY(shdf_at_index(linker->error, i, status));
    }
    return SHD_OK;
}

/* `properties` is a shallow copy, whose references this replaces. */
static shd_status link_patterns(struct linker *linker, json_t *properties, int depth) {
    const char *key = depth ? "ChildPatterns" : "RootShakePattern";
    json_t *reference = json_object_get(properties, key);
    if (!reference) return SHD_OK;
    json_t *linked = depth ? json_array() : NULL;
    shd_status status = depth ? link_children(linker, reference, depth, linked)
                              : follow_reference(linker, reference, depth, &linked);
    if (json_object_set_new(properties, key, linked) && !status) status = NO_MEMORY(linker->error);
    return shdf_at_key(linker->error, key, status);
}

/* A pattern that the parent class makes is not referred to, but it is inside the default object. */
static shd_status link_implied_root(struct linker *linker, json_t *properties, const char *outer) {
    if (json_object_get(properties, "RootShakePattern")) return SHD_OK;
    for (size_t i = 0; i < json_array_size(linker->exports); i++) {
        json_t *entry = json_array_get(linker->exports, i);
        if (!is_pattern(entry) || strcmp(text_at(entry, "Outer"), outer) != 0) continue;
        json_t *pattern = NULL;
        shd_status status = copy_pattern(linker, i, 0, &pattern);
        if (json_object_set_new(properties, "RootShakePattern", pattern) && !status)
            status = NO_MEMORY(linker->error);
        return status;
    }
    return SHD_OK;
}

static shd_status read_exports(struct linker *linker, struct unreal_class *blueprint) {
    json_t *default_object = NULL;
    uint32_t patterns = 0;
    for (size_t i = 0; i < json_array_size(linker->exports); i++) {
        json_t *entry = json_array_get(linker->exports, i);
        const char *type = text_at(entry, "Type");
        patterns += is_pattern(entry);
        blueprint->has_functions |= !strcmp(type, "Function");
        if (!strcmp(type, "BlueprintGeneratedClass")) {
            json_t *super = json_object_get(entry, "SuperStruct");
            const char *parent =
                text_at(super ? super : json_object_get(entry, "Super"), "ObjectName");
            copy_class_name(parent, blueprint->parent);
            blueprint->has_blueprint_parent = starts_with(parent, "BlueprintGeneratedClass");
        } else if (starts_with(text_at(entry, "Name"), DEFAULT_OBJECT)) {
            if (default_object)
                return FAIL(linker->error, SHD_INVALID,
                            ": holds several classes; save each asset in a file of its own");
            default_object = entry;
        }
    }
    if (!default_object) {
        const char *type = text_at(json_array_get(linker->exports, 0), "Type");
        return FAIL(linker->error, SHD_INVALID,
                    ": is JSON, but not of a camera shake%s%.64s%s; export the shake's Blueprint "
                    "with FModel's Save Properties, or with export_camera_shakes.py",
                    *type ? " (it starts with a " : "", type, *type ? ")" : "");
    }
    const char *name = text_at(default_object, "Name");
    copy_class_name(name + strlen(DEFAULT_OBJECT), blueprint->name);
    json_t *given = NULL;
    TRY(read_object_key(default_object, "Properties", &given, linker->error));
    blueprint->properties = given ? json_copy(given) : json_object();
    if (!blueprint->properties) return NO_MEMORY(linker->error);
    TRY(link_patterns(linker, blueprint->properties, 0));
    TRY(link_implied_root(linker, blueprint->properties, name));
    blueprint->unused_patterns = patterns - MIN(patterns, (uint32_t)json_object_size(linker->used));
    return SHD_OK;
}

shd_status read_unreal_class(const char *text, size_t size, struct unreal_class *blueprint,
                             struct error *error) {
    *blueprint = (struct unreal_class){0};
    if (size > MAX_ENGINE_FILE_BYTES)
        return FAIL(
            error, SHD_LIMIT,
            ": is larger than the limit of 1 MiB for JSON, so it is no camera shake; export "
            "only the shake's Blueprint");
    json_t *json;
    TRY(shdf_parse(text, size, &json, error));
    json_t *wrapped = json_object_get(json, "Exports");
    struct linker linker = {wrapped ? wrapped : json, json_object(), 0, error};
    json_t *first = json_is_array(json) ? json_array_get(json, 0) : json;
    shd_status status =
        json_object_get(first, "layers") || json_object_get(first, "cameras")
            ? FAIL(error, SHD_INVALID, ": is one of Shudder's own files, and needs no import")
            : read_exports(&linker, blueprint);
    json_decref(linker.used);
    json_decref(json);
    return status;
}

void release_unreal_class(struct unreal_class *blueprint) {
    json_decref(blueprint->properties);
    blueprint->properties = NULL;
}

/* A pattern inherits only from the one that it was copied from, which has its type and name. */
static bool is_copy_of(json_t *own, json_t *parent) {
    return json_is_object(own) && !strcmp(text_at(own, "Type"), text_at(parent, "Type")) &&
           !strcmp(text_at(own, "Name"), text_at(parent, "Name"));
}

static json_t *find_original(json_t *pattern, json_t *patterns) {
    for (size_t i = 0; i < MIN(json_array_size(patterns), MAX_PATTERNS); i++)
        if (is_copy_of(pattern, json_array_get(patterns, i))) return json_array_get(patterns, i);
    return NULL;
}

/* Members are inherited one by one. Returns false if there is no memory. */
static bool fill_from_parent(json_t *own, json_t *parent) {
    for (size_t i = 0; i < MIN(json_array_size(own), MAX_PATTERNS); i++) {
        json_t *child = json_array_get(own, i);
        if (is_pattern(child) && !fill_from_parent(child, find_original(child, parent)))
            return false;
    }
    if (!is_copy_of(own, parent)) return true;
    for (void *at = json_object_iter(parent); at; at = json_object_iter_next(parent, at)) {
        const char *key = json_object_iter_key(at);
        json_t *inherited = json_object_iter_value(at);
        json_t *given = json_object_get(own, key);
        if (given ? !fill_from_parent(given, inherited)
                  : json_object_set_new(own, key, json_deep_copy(inherited)) != 0)
            return false;
    }
    return true;
}

shd_status inherit_unreal_class(const struct unreal_class *blueprint,
                                const struct unreal_class *others, size_t count,
                                struct unreal_class *whole, struct error *error) {
    *whole = *blueprint;
    whole->properties = json_deep_copy(blueprint->properties);
    if (!whole->properties) return NO_MEMORY(error);
    for (int ancestors = 0; whole->has_blueprint_parent; ancestors++) {
        const struct unreal_class *parent = NULL;
        size_t found = 0;
        for (const struct unreal_class *other = others; other < others + count; other++) {
            if (other == blueprint || !other->properties || strcmp(other->name, whole->parent) != 0)
                continue;
            parent = other;
            found++;
        }
        if (found != 1 || ancestors == MAX_ANCESTORS)
            return FAIL(error, SHD_NOT_FOUND,
                        ": holds only what differs from the Blueprint %s; give that one's JSON in "
                        "the same run, once, or export with export_camera_shakes.py",
                        whole->parent);
        if (!fill_from_parent(whole->properties, parent->properties)) return NO_MEMORY(error);
        memcpy(whole->parent, parent->parent, sizeof whole->parent);
        whole->has_blueprint_parent = parent->has_blueprint_parent;
        whole->has_functions |= parent->has_functions;
    }
    return SHD_OK;
}
