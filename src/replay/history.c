#include "replay/history.h"

#include "base/hash.h"

/* Arguments that hash alike share a stream, which costs only size. This bounds their number. */
enum { STREAMS_A_KIND = 64 };

/* Lists the numbers that have `size` bytes. False if a field holds more than numbers. */
static bool list_numbers(const struct def_type *type, size_t size, struct record_layout *layout) {
    for (size_t f = 0; f < type->field_count; f++) {
        const struct field *field = &type->fields[f];
        if (field->kind > FIELD_BITS) return false;
        if (plain_size(field) != size * field->width) continue;
        if (layout->count + field->width > MOST_NUMBERS) return false;
        if (field->width == 3 && !strcmp(field->name, "position")) layout->position = layout->count;
        for (size_t i = 0; i < field->width; i++)
            layout->offsets[layout->count++] = (uint16_t)(field->offset + i * size);
    }
    return true;
}

/* A type that is always stored in the plain form gets no numbers. */
static struct record_layout lay_out_record(const struct def_type *type) {
    const struct record_layout none = {.position = MOST_NUMBERS};
    struct record_layout layout = none;
    if (!type || type->sized || !list_numbers(type, 8, &layout)) return none;
    layout.size = type->size;
    layout.wide_count = layout.count;
    return list_numbers(type, 4, &layout) ? layout : none;
}

void shdi_history_forget(struct history *history) {
    history->era++;
    history->is_deep = false;
}

void shdi_history_deepen(struct history *history) {
    if (history->is_deep) return;
    shdi_history_forget(history);
    history->is_deep = true;
}

static void release_stream(struct stream *stream, struct allocator *allocator) {
    for (uint32_t i = 0; i < stream->pages.count; i++)
        shdi_release(allocator, stream->pages.items[i].bytes, stream->pages.items[i].capacity);
    LIST_RELEASE(allocator, stream->pages);
    LIST_RELEASE(allocator, stream->cameras);
}

void shdi_history_release(struct history *history) {
    for (uint32_t i = 0; i < history->streams.count; i++)
        release_stream(&history->streams.items[i], history->allocator);
    release_stream(&history->moves, history->allocator);
    LIST_RELEASE(history->allocator, history->streams);
    *history = (struct history){.allocator = history->allocator};
}

static uint32_t stream_key(const struct command *command) {
    const struct def_type *args = shdi_command_types[command->kind].args;
    unsigned char bytes[256] = {0};
    struct writer writer = {.data = bytes, .capacity = sizeof bytes};
    if (args) shdi_def_encode(args, command->args, &writer);
    uint64_t hash = shdi_hash_bytes(bytes, MIN(writer.size, sizeof bytes), 0);
    return (uint32_t)command->kind * STREAMS_A_KIND + (uint32_t)(hash % STREAMS_A_KIND);
}

struct stream *shdi_stream_of(struct history *history, const struct command *command) {
    uint32_t key = stream_key(command);
    for (uint32_t i = 0; i < history->streams.count; i++)
        if (history->streams.items[i].key == key) return &history->streams.items[i];
    if (!LIST_RESERVE(history->allocator, history->streams, history->streams.count + 1))
        return NULL;
    struct stream *stream = &history->streams.items[history->streams.count++];
    *stream = (struct stream){.key = key,
                              .layout = lay_out_record(shdi_command_types[command->kind].record)};
    return stream;
}

void *shdi_page_of(struct history *history, struct stream *stream, uint32_t slot, size_t size) {
    uint32_t index = slot / PAGE_SLOTS;
    if (!LIST_RESERVE(history->allocator, stream->pages, index + 1)) return NULL;
    while (stream->pages.count <= index)
        stream->pages.items[stream->pages.count++] = (struct page){0};
    struct page *page = &stream->pages.items[index];
    if (page->capacity < size) {
        unsigned char *bytes = shdi_allocate(history->allocator, size);
        if (!bytes) return NULL;
        shdi_release(history->allocator, page->bytes, page->capacity);
        *page = (struct page){history->era, size, bytes};
    }
    if (page->era != history->era) memset(page->bytes, 0, size);
    page->era = history->era;
    return page->bytes;
}
