#include "json/document.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>

#include "json/system.h"

/* Jansson does not check that its buffer for a token grew, so it must never need much. This holds
 * the longest text of any field with every byte escaped. */
enum { LONGEST_TOKEN = 32768 };

shd_status shdf_open_file(const char *path, FILE **file, struct error *error) {
    *file = shdf_fopen(path);
    if (*file) return SHD_OK;
    if (errno == ENOMEM) return NO_MEMORY(error);
    shd_status status = errno == ENOENT ? SHD_NOT_FOUND : SHD_IO;
    return FAIL(error, status, ": cannot be opened: %s", strerror(errno));
}

shd_status shdf_read_bytes(FILE *file, size_t most, struct document *document,
                           struct error *error) {
    while (document->size < most && !feof(file)) {
        size_t capacity = MIN(most, 2 * document->size + 65536);
        char *text = realloc(document->text, capacity);
        if (!text) return NO_MEMORY(error);
        document->text = text;
        document->size += fread(text + document->size, 1, capacity - document->size, file);
        if (ferror(file)) return FAIL(error, SHD_IO, ": cannot be read: %s", strerror(errno));
    }
    return SHD_OK;
}

/* Skips the comment that starts at `at`, unless none does or it never ends. */
static char *skip_comment(char *at) {
    if (at[0] == '/' && at[1] == '/') return at + strcspn(at, "\r\n");
    char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? end + 2 : at;
}

static char *skip_string(char *at) {
    for (at++; *at && *at != '"'; at++) at += at[0] == '\\' && at[1];
    return *at ? at + 1 : at;
}

static char *skip_token(char *at) {
    if (*at == '"') return skip_string(at);
    return strchr("[]{},:/", *at) ? at + 1 : at + strcspn(at, "[]{},:/\" \t\r\n");
}

/* Jansson counts columns in characters, so one space stands for all the bytes of one. */
static char *blank_comment(char *to, const char *at, const char *end) {
    if (at[1] == '/') return to; /* Nothing follows it on its line. */
    for (; at < end; at++)
        if ((*at & 0xc0) != 0x80) *to++ = *at == '\n' ? '\n' : ' ';
    return to;
}

static shd_status refuse_token(const char *text, const char *token, struct error *error) {
    int line = 1;
    for (; text < token; text++) line += *text == '\n';
    return FAIL(error, SHD_LIMIT, ": line %d: one value is longer than the limit of %d bytes", line,
                LONGEST_TOKEN);
}

/* Jansson takes neither comments nor trailing commas. This takes them out in place, and keeps all
 * else on its line and column. */
static shd_status make_plain(char *text, size_t *size, struct error *error) {
    char *to = text, *comma = NULL, last = '[';
    /* Jansson stops at a stray slash, and so does this. */
    for (char *at = text, *end; *at && last != '/'; at = end) {
        if ((end = skip_comment(at)) > at) {
            to = blank_comment(to, at, end);
            continue;
        }
        if ((end = at + strspn(at, " \t\r\n")) == at) {
            end = skip_token(at);
            if (end - at > LONGEST_TOKEN) return refuse_token(text, to, error);
            if (comma && (*at == ']' || *at == '}')) *comma = ' ';
            comma = *at == ',' && !strchr("[{,:", last) ? to : NULL;
            last = *at;
        }
        while (at < end) *to++ = *at++;
    }
    *size = (size_t)(to - text);
    return SHD_OK;
}

shd_status shdf_parse_strictly(const char *text, size_t size, json_t **json, struct error *error) {
    json_error_t why = {0};
    errno = 0;
    *json = json_loadb(text, size, JSON_REJECT_DUPLICATES, &why);
    if (*json) return SHD_OK;
    /* With no memory for a value Jansson gives no reason, and for a string it blames the syntax. */
    if (!why.text[0] || errno == ENOMEM) return NO_MEMORY(error);
    enum json_error_code code = json_error_code(&why);
    bool holds_zero = code == json_error_null_character || code == json_error_null_byte_in_key;
    return FAIL(error, SHD_INVALID, ": line %d, column %d: %s%s", why.line, why.column,
                holds_zero ? "text may not hold \\u0000" : why.text,
                code == json_error_invalid_utf8 ? "; save the file as UTF-8" : "");
}

shd_status shdf_parse(const char *text, size_t size, json_t **json, struct error *error) {
    if (size > SHD_MAX_FILE_BYTES)
        return FAIL(error, SHD_LIMIT, ": is larger than the limit of 64 MiB");
    if (size >= 3 && !memcmp(text, "\xef\xbb\xbf", 3)) {
        text += 3;
        size -= 3;
    }
    if (!size) return FAIL(error, SHD_INVALID, ": is empty; it should hold JSON");
    if (memchr(text, 0, size))
        return FAIL(error, SHD_INVALID, ": is UTF-16, or no text at all; save it as JSON in UTF-8");
    char *plain = calloc(size + 1, 1);
    if (!plain) return NO_MEMORY(error);
    shd_status status = make_plain(memcpy(plain, text, size), &size, error);
    if (!status) status = shdf_parse_strictly(plain, size, json, error);
    free(plain);
    return status;
}

shd_status shdf_read_file(const char *path, struct document *document, struct error *error) {
    FILE *file;
    TRY(shdf_open_file(path, &file, error));
    shd_status status = shdf_read_bytes(file, SHD_MAX_FILE_BYTES + 1, document, error);
    fclose(file);
    return status;
}

#ifdef LC_NUMERIC_MASK
bool shdf_use_c_locale(void **before) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    *before = plain ? uselocale(plain) : NULL;
    return plain;
}

void shdf_restore_locale(void *before) {
    if (before) freelocale(uselocale(before));
}
#else /* Windows, whose narrow decimal points are the one byte that Jansson expects */
bool shdf_use_c_locale(void **before) {
    *before = NULL;
    return true;
}
void shdf_restore_locale(void *before) { (void)before; }
#endif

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
