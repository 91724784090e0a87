#include "replay/contents.h"

#include <stdlib.h>

#include "replay/camera_log.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_offset(const void *left, const void *right) {
    const struct note_link *a = left, *b = right;
    return COMPARE(a->offset, b->offset);
}

static int by_key_then_latest(const void *left, const void *right) {
    const struct note_link *a = left, *b = right;
    return a->key != b->key ? COMPARE(a->key, b->key) : by_offset(b, a);
}

static void drop_replaced_notes(struct contents *contents) {
    struct note_link *notes = contents->notes.items;
    uint32_t kept = 1;
    qsort(notes, contents->notes.count, sizeof *notes, by_key_then_latest);
    for (uint32_t i = 1; i < contents->notes.count; i++)
        if (notes[i].key != notes[kept - 1].key) notes[kept++] = notes[i];
    contents->notes.count = kept;
    qsort(notes, kept, sizeof *notes, by_offset);
}

shd_status shdi_list_notes(struct contents *contents, const struct archive *archive) {
    if (contents->has_notes) return SHD_OK;
    contents->notes.count = contents->log_parts.count = 0;
    uint64_t log_key = shd_name_id(CAMERA_LOG_KEY);
    struct part part = archive->last;
    for (uint64_t at = part.head.kind == PART_NOTE ? part.offset : part.head.note; at;
         at = part.head.note) {
        TRY(shdi_read_head(archive, at, &part));
        if (!LIST_RESERVE(archive->allocator, contents->notes, contents->notes.count + 1) ||
            !LIST_RESERVE(archive->allocator, contents->log_parts, contents->log_parts.count + 1))
            return SHD_OUT_OF_MEMORY;
        if (part.head.shortcut == log_key) {
            contents->log_parts.items[contents->log_parts.count++] = at;
        } else {
            contents->notes.items[contents->notes.count++] =
                (struct note_link){part.head.shortcut, at};
        }
    }
    if (contents->notes.count) drop_replaced_notes(contents);
    contents->has_notes = true;
    return SHD_OK;
}

static shd_status add_name(struct contents *contents, const struct camera_entry *entry,
                           struct reader *log) {
    const void *bytes = read_in_place(log, entry->name_size);
    if (!bytes || entry->name_size > SHD_MAX_CAMERA_NAME || memchr(bytes, 0, entry->name_size))
        return SHD_DAMAGED;
    char *name = shdi_arena_take(&contents->text, entry->name_size + 1);
    uint32_t order = contents->names.count;
    if (!name || !LIST_RESERVE(contents->text.allocator, contents->names, order + 1))
        return SHD_OUT_OF_MEMORY;
    contents->names.items[contents->names.count++] = (struct camera_name){
        {entry->slot, entry->generation}, order, memcpy(name, bytes, entry->name_size)};
    return SHD_OK;
}

/* Every slot of an entry must change, so the player's limit on memory also bounds the work. */
static shd_status change_slots(struct contents *contents, const struct camera_entry *entry,
                               const struct archive *archive) {
    uint32_t end = entry->slot + entry->count;
    size_t stays = contents->stays.count + (size_t)(entry->generation ? entry->count : 0);
    if (!LIST_RESERVE(archive->allocator, contents->open_stays, end) ||
        !LIST_RESERVE(archive->allocator, contents->stays, stays))
        return SHD_OUT_OF_MEMORY;
    while (contents->open_stays.count < end)
        contents->open_stays.items[contents->open_stays.count++] = 0;
    for (uint32_t slot = entry->slot; slot < end; slot++) {
        uint32_t *open = &contents->open_stays.items[slot];
        if (!*open && !entry->generation) return SHD_DAMAGED;
        if (*open) {
            shd_camera_stay *stay = &contents->stays.items[*open - 1];
            if (entry->time < stay->start) return SHD_DAMAGED;
            stay->end = entry->time;
        }
        *open = 0;
        if (!entry->generation) continue;
        contents->stays.items[contents->stays.count++] = (shd_camera_stay){
            {slot, entry->generation}, entry->time, archive->last.head.time, NULL};
        *open = contents->stays.count;
    }
    return SHD_OK;
}

static shd_status read_entries(struct contents *contents, const struct archive *archive,
                               struct reader log) {
    const struct part_head *last = &archive->last.head;
    while (log.left) {
        struct camera_entry entry;
        read_bytes(&log, &entry, sizeof entry);
        if (log.failed || entry.time < 0 || entry.time > last->time) return SHD_DAMAGED;
        if (!entry.name_size && (uint64_t)entry.slot + entry.count > SHD_MAX_CAMERAS)
            return SHD_DAMAGED;
        TRY(entry.name_size ? add_name(contents, &entry, &log)
                            : change_slots(contents, &entry, archive));
    }
    return SHD_OK;
}

static shd_status read_log_part(struct contents *contents, const struct archive *archive,
                                uint64_t offset, struct buffer *buffer) {
    struct part part;
    struct reader body;
    TRY(shdi_read_head(archive, offset, &part));
    TRY(shdi_read_body(archive, &part, buffer, &body));
    shd_status status = read_in_place(&body, sizeof CAMERA_LOG_KEY)
                            ? read_entries(contents, archive, body)
                            : SHD_DAMAGED;
    if (status != SHD_DAMAGED) return status;
    return shdi_damaged(archive, offset, "the log of cameras cannot be read");
}

/* A focus on one slot keeps every handle, and skips nearly all of the work. */
static shd_status log_by_playing(shd_player *scout, const struct archive *archive,
                                 struct camera_log *log) {
    shd_player_info info = {.size = sizeof info};
    TRY(shd_player_open(scout, archive->read, archive->user, archive->size));
    TRY(shd_player_set_cameras(scout, &(shd_camera){SHD_MAX_CAMERAS - 1, 1}, 1));
    do {
        shd_time time = info.step_end;
        /* A step's start may belong to the step before it, if the host restored there. */
        TRY(shd_player_seek(scout, MIN(time + 1, archive->last.head.time), NULL));
        TRY(shdi_log_cameras(log, shd_player_world(scout), time));
        TRY(shd_player_get_info(scout, &info));
    } while (info.step_end < info.duration);
    return SHD_OK;
}

static shd_status list_by_playing(struct contents *contents, const struct archive *archive,
                                  const shd_player_def *def) {
    struct camera_log log = {.entries.allocator = archive->allocator};
    shd_player *scout;
    TRY(shd_player_create(def, &scout));
    shd_status status = log_by_playing(scout, archive, &log);
    if (status) shdi_error_set(archive->error, "%s", shd_player_error(scout));
    shd_player_destroy(scout);
    if (!status)
        status = read_entries(contents, archive,
                              (struct reader){log.entries.data, log.entries.size, false});
    shdi_camera_log_release(&log);
    return status;
}

static int by_camera(const void *left, const void *right) {
    const shd_camera *a = left, *b = right;
    return a->slot != b->slot ? COMPARE(a->slot, b->slot) : COMPARE(a->generation, b->generation);
}

static int by_camera_then_latest(const void *left, const void *right) {
    const struct camera_name *a = left, *b = right;
    return by_camera(a, b) ? by_camera(a, b) : COMPARE(b->order, a->order);
}

static void name_stays(struct contents *contents) {
    struct camera_name *names = contents->names.items;
    uint32_t kept = 1;
    qsort(names, contents->names.count, sizeof *names, by_camera_then_latest);
    for (uint32_t i = 1; i < contents->names.count; i++)
        if (by_camera(&names[i], &names[kept - 1])) names[kept++] = names[i];
    for (uint32_t i = 0; i < contents->stays.count; i++) {
        shd_camera_stay *stay = &contents->stays.items[i];
        const struct camera_name *name =
            bsearch(&stay->camera, names, kept, sizeof *names, by_camera);
        if (name) stay->name = name->name;
    }
}

shd_status shdi_list_cameras(struct contents *contents, const struct archive *archive,
                             struct buffer *buffer, const shd_player_def *scout) {
    if (contents->has_cameras) return SHD_OK;
    TRY(shdi_list_notes(contents, archive));
    contents->stays.count = contents->open_stays.count = contents->names.count = 0;
    contents->text.allocator = archive->allocator;
    for (uint32_t i = contents->log_parts.count; i-- > 0;)
        TRY(read_log_part(contents, archive, contents->log_parts.items[i], buffer));
    if (!contents->stays.count) TRY(list_by_playing(contents, archive, scout));
    if (contents->names.count) name_stays(contents);
    contents->has_cameras = true;
    return SHD_OK;
}

void shdi_contents_release(struct contents *contents, struct allocator *allocator) {
    LIST_RELEASE(allocator, contents->notes);
    LIST_RELEASE(allocator, contents->log_parts);
    LIST_RELEASE(allocator, contents->stays);
    LIST_RELEASE(allocator, contents->open_stays);
    LIST_RELEASE(allocator, contents->names);
    shdi_arena_release(&contents->text);
    *contents = (struct contents){0};
}
