/* A log of cues is refused with a message, or each of its rows has a time and a verb. */
#include "scene/cue_log.h"
#include "fuzz.h"

static shd_status check_row(void *last_line, json_t *cue, uint32_t line) {
    REQUIRE(json_is_number(json_object_get(cue, "at")) &&
            json_is_string(json_object_get(cue, "do")));
    REQUIRE(line > *(uint32_t *)last_line);
    *(uint32_t *)last_line = line;
    json_decref(cue);
    return SHD_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    struct allocator allocator = shdi_default_allocator();
    struct arena arena = {&allocator, NULL};
    struct error error = {""};
    text_list warnings = {0};
    struct reading reading = {.arena = &arena, .error = &error, .warnings = &warnings};
    struct document bytes = {(char *)data, size};
    uint32_t last_line = 0;
    REQUIRE(!shdf_read_cue_log(&reading, "log", &bytes, check_row, &last_line) ||
            error.text[0] == ':');
    LIST_RELEASE(&allocator, warnings);
    shdi_arena_release(&arena);
    return 0;
}
