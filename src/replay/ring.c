#include "replay/ring.h"

static struct part_head ring_head(const struct ring *ring, size_t offset) {
    struct part_head head;
    memcpy(&head, ring->parts.data + offset, HEAD_SIZE);
    return head;
}

static size_t stored_size(const struct part_head *head) {
    return HEAD_SIZE + (size_t)head->size + SEAL_SIZE;
}

/* Where the part after the one at `offset` is. */
static size_t ring_next(const struct ring *ring, size_t offset) {
    struct part_head head = ring_head(ring, offset);
    return offset + stored_size(&head);
}

/* Where playing has to start to show `time`, and where the definitions for that are. */
struct ring_start {
    size_t offset, definitions;
    struct part_head head;
};

static struct ring_start find_ring_start(const struct ring *ring, shd_time time) {
    struct ring_start start = {0};
    size_t definitions = 0;
    for (size_t offset = 0; offset < ring->parts.size; offset = ring_next(ring, offset)) {
        struct part_head head = ring_head(ring, offset);
        if (head.kind == PART_DEFINITIONS) definitions = offset;
        if (!is_start(head.kind)) continue;
        if (start.offset && head.time > time) break;
        start = (struct ring_start){offset, definitions, head};
    }
    return start;
}

/* Notes outlive the steps around them. */
static bool is_needed(const struct ring_start *start, size_t offset, const struct part_head *head) {
    return offset >= start->offset || offset == start->definitions || head->kind == PART_NOTE;
}

static void drop_parts_before(struct ring *ring, const struct ring_start *start) {
    size_t kept = 0;
    for (size_t offset = 0; offset < ring->parts.size;) {
        struct part_head head = ring_head(ring, offset);
        size_t size = stored_size(&head);
        if (is_needed(start, offset, &head)) {
            memmove(ring->parts.data + kept, ring->parts.data + offset, size);
            kept += size;
        }
        offset += size;
    }
    ring->parts.size = kept;
}

static void drop_names_before(struct ring *ring, shd_time time, shd_time now,
                              const struct camera_log *log) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ring->names.count; i++) {
        struct ring_name name = ring->names.items[i];
        if (name.camera.slot < log->generations.count &&
            log->generations.items[name.camera.slot] == name.camera.generation)
            name.last_seen = now;
        if (name.last_seen >= time) ring->names.items[kept++] = name;
    }
    ring->names.count = kept;
}

static void drop_note(struct ring *ring, uint64_t key) {
    for (size_t offset = 0; offset < ring->parts.size; offset = ring_next(ring, offset)) {
        struct part_head head = ring_head(ring, offset);
        if (head.kind != PART_NOTE || head.shortcut != key) continue;
        size_t end = offset + stored_size(&head);
        memmove(ring->parts.data + offset, ring->parts.data + end, ring->parts.size - end);
        ring->parts.size -= end - offset;
        return;
    }
}

/* The log of cameras has times of the whole recording, so the ring does not keep it. A player finds
 * the cameras of a few seconds by playing them. */
shd_status shdi_ring_add(struct ring *ring, const struct part_head *head, const void *body,
                         const struct camera_log *log) {
    if (head->kind == PART_END) return SHD_OK;
    if (head->kind == PART_NOTE) {
        if (head->shortcut == shd_name_id(CAMERA_LOG_KEY)) return SHD_OK;
        drop_note(ring, head->shortcut);
    }
    TRY(shdi_buffer_reserve(&ring->parts, stored_size(head)));
    memcpy(ring->parts.data + ring->parts.size, head, HEAD_SIZE);
    memcpy(ring->parts.data + ring->parts.size + HEAD_SIZE, body, (size_t)head->size);
    ring->parts.size += stored_size(head);
    if (!is_start(head->kind)) return SHD_OK;
    struct ring_start start = find_ring_start(ring, head->time - ring->length);
    drop_parts_before(ring, &start);
    drop_names_before(ring, start.head.time, head->time, log);
    return SHD_OK;
}

shd_status shdi_ring_name(struct ring *ring, shd_camera camera, const char *name, shd_time time) {
    if (!LIST_RESERVE(ring->parts.allocator, ring->names, ring->names.count + 1))
        return SHD_OUT_OF_MEMORY;
    struct ring_name *added = &ring->names.items[ring->names.count++];
    *added = (struct ring_name){.camera = camera, .last_seen = time};
    memcpy(added->text, name, strlen(name));
    return SHD_OK;
}

/* Puts a head on the clock of a recording that begins at `origin`. */
static struct part_head rebase(struct part_head head, const struct part_head *origin) {
    head.time = MAX(head.time, origin->time) - origin->time;
    head.steps = MAX(head.steps, origin->steps) - origin->steps;
    return head;
}

/* `log` is empty, and its entries become the whole part. */
static shd_status save_names(const struct ring *ring, struct part_head head, struct camera_log *log,
                             struct part_writer *writer, struct error *error) {
    TRY(shdi_append(&log->entries, &head, HEAD_SIZE));
    TRY(shdi_append(&log->entries, CAMERA_LOG_KEY, sizeof CAMERA_LOG_KEY));
    for (uint32_t i = 0; i < ring->names.count; i++)
        TRY(shdi_log_name(log, ring->names.items[i].camera, ring->names.items[i].text));
    TRY(shdi_buffer_reserve(&log->entries, SEAL_SIZE));
    head.kind = PART_NOTE;
    head.size = log->entries.size - HEAD_SIZE;
    head.shortcut = shd_name_id(CAMERA_LOG_KEY);
    return shdi_write_part(writer, head, log->entries.data, error);
}

shd_status shdi_ring_save(struct ring *ring, struct part_head end, struct part_writer *writer,
                          struct error *error) {
    struct ring_start start = find_ring_start(ring, end.time - ring->length);
    TRY(shdi_write_preamble(writer, error));
    for (size_t offset = 0; offset < ring->parts.size; offset = ring_next(ring, offset)) {
        struct part_head head = ring_head(ring, offset);
        if (!is_needed(&start, offset, &head)) continue;
        unsigned char *bytes = ring->parts.data + offset;
        shd_status status = shdi_write_part(writer, rebase(head, &start.head), bytes, error);
        memcpy(bytes, &head, HEAD_SIZE);
        TRY(status);
    }
    end = rebase(end, &start.head);
    if (ring->names.count) {
        struct camera_log log = {.entries.allocator = ring->parts.allocator};
        shd_status status = save_names(ring, end, &log, writer, error);
        shdi_camera_log_release(&log);
        TRY(status);
    }
    end.kind = PART_END;
    return shdi_write_part(writer, end, (unsigned char[HEAD_SIZE + SEAL_SIZE]){0}, error);
}

void shdi_ring_release(struct ring *ring) {
    LIST_RELEASE(ring->parts.allocator, ring->names);
    shdi_buffer_release(&ring->parts);
}
