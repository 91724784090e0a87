#include "files/document.h"

#include <errno.h>
#include <stdlib.h>

shd_status shdf_open_file(const char *path, FILE **file, struct error *error) {
    *file = fopen(path, "rb");
    if (*file) return SHD_OK;
    shd_status status = errno == ENOENT ? SHD_NOT_FOUND : SHD_IO;
    return FAIL(error, status, ": cannot be opened: %s", strerror(errno));
}

shd_status shdf_read_bytes(FILE *file, size_t most, struct document *document,
                           struct error *error) {
    while (document->size < most && !feof(file)) {
        size_t room = LESSER(most, 2 * document->size + 65536);
        char *text = realloc(document->text, room);
        if (!text) return NO_MEMORY(error);
        document->text = text;
        document->size += fread(text + document->size, 1, room - document->size, file);
        if (ferror(file)) return FAIL(error, SHD_IO, ": cannot be read: %s", strerror(errno));
    }
    return SHD_OK;
}

/* Past the comment that starts at `at`; `at` if none does, or if it never ends. */
static char *skip_comment(char *at) {
    if (at[0] == '/' && at[1] == '/') return at + strcspn(at, "\r\n");
    char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

static char *skip_string(char *at) {
    for (at++; *at && *at != '"'; at++) at += at[0] == '\\' && at[1];
    return *at ? at + 1 : at;
}

/* Jansson takes neither comments nor trailing commas. Spaces in their place keep every line and
 * column where it was. */
static void blank_extras(char *at) {
    char *comma = NULL, last = '[';
    while (*at) {
        char *end = skip_comment(at);
        if (end == at && *at == '/') return; /* Jansson will point at it */
        for (; at < end; at++) *at = *at == '\n' ? '\n' : ' ';
        if (!*at || *at == '/') continue;
        if (!strchr(" \t\r\n", *at)) {
            if (comma && (*at == ']' || *at == '}')) *comma = ' ';
            comma = *at == ',' && !strchr("[{,:", last) ? at : NULL;
            last = *at;
        }
        at = *at == '"' ? skip_string(at) : at + 1;
    }
}

shd_status shdf_parse(const char *text, size_t size, json_t **json, struct error *error) {
    if (size > SHD_MAX_FILE_BYTES)
        return FAIL(error, SHD_LIMIT, ": is larger than the limit of 64 MiB");
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) text += 3, size -= 3;
    if (!size) return FAIL(error, SHD_INVALID, ": is empty; it should hold JSON");
    if (memchr(text, 0, size))
        return FAIL(error, SHD_INVALID, ": is UTF-16, or no text at all; save it as JSON in UTF-8");
    char *plain = calloc(size + 1, 1);
    if (!plain) return NO_MEMORY(error);
    blank_extras(memcpy(plain, text, size));
    json_error_t why;
    *json = json_loadb(plain, size, JSON_REJECT_DUPLICATES, &why);
    free(plain);
    if (*json) return SHD_OK;
    if (json_error_code(&why) == json_error_out_of_memory) return NO_MEMORY(error);
    if (json_error_code(&why) == json_error_null_character)
        snprintf(why.text, sizeof why.text, "text may not hold \\u0000");
    return FAIL(error, SHD_INVALID, ": line %d, column %d: %s%s", why.line, why.column, why.text,
                json_error_code(&why) == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
}

shd_status shdf_parse_file(const char *path, json_t **json, size_t *bytes, struct error *error) {
    FILE *file;
    TRY(shdf_open_file(path, &file, error));
    struct document document = {0};
    shd_status status = shdf_read_bytes(file, SHD_MAX_FILE_BYTES + 1, &document, error);
    fclose(file);
    if (!status) status = shdf_parse(document.text, document.size, json, error);
    free(document.text);
    *bytes += document.size;
    return status;
}

bool shdf_is_scene(json_t *json) {
    static const char *const scene_keys[] = {"cameras", "cues", "shakes", "include"};
    for (size_t i = 0; i < COUNT_OF(scene_keys); i++)
        if (json_object_get(json, scene_keys[i])) return true;
    return json_is_object(json) && !json_object_get(json, "layers") &&
           !json_object_get(json, "name");
}

shd_status shdf_declare(json_t *names, const char *name, size_t value, bool once,
                        struct error *error) {
    if (once && json_object_get(names, name))
        return FAIL(error, SHD_INVALID, "name: \"%s\" is there twice; give each its own", name);
    if (json_object_set_new_nocheck(names, name, json_integer((json_int_t)value)))
        return NO_MEMORY(error);
    return SHD_OK;
}
