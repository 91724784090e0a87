#include "replay/parts.h"

#include "base/hash.h"

_Static_assert(sizeof(struct preamble) == 24 && HEAD_SIZE == 64, "the format has no padding");

static const char marker[3] = {'P', 'R', 'T'};

static uint64_t preamble_checksum(const struct preamble *preamble) {
    return shdi_hash_bytes(preamble, offsetof(struct preamble, checksum), 0);
}

struct preamble shdi_preamble(void) {
    struct preamble preamble = {{0}, SHD_RECORDING_VERSION, SHD_MOTION_VERSION, 0};
    memcpy(preamble.magic, SHD_RECORDING_MAGIC, sizeof preamble.magic);
    preamble.checksum = preamble_checksum(&preamble);
    return preamble;
}

shd_status shdi_preamble_check(const struct preamble *preamble, struct error *error) {
    if (memcmp(preamble->magic, SHD_RECORDING_MAGIC, sizeof preamble->magic) != 0)
        return FAIL(error, SHD_DAMAGED, "not a recording: it does not start as one does");
    if (preamble->checksum != preamble_checksum(preamble))
        return FAIL(error, SHD_DAMAGED, "damaged at byte 0: the versions fail their checksum");
    if (preamble->format_version != SHD_RECORDING_VERSION)
        return FAIL(error, SHD_UNSUPPORTED,
                    "the recording has format version %u, and this release reads version %d",
                    preamble->format_version, SHD_RECORDING_VERSION);
    if (preamble->motion_version != SHD_MOTION_VERSION)
        return FAIL(error, SHD_UNSUPPORTED,
                    "the recording has motion version %u, and this release plays version %d",
                    preamble->motion_version, SHD_MOTION_VERSION);
    return SHD_OK;
}

static uint64_t head_checksum(const struct part_head *head, uint64_t offset) {
    return shdi_hash_bytes(head, offsetof(struct part_head, checksum), offset);
}

void shdi_head_sign(struct part_head *head, uint64_t offset) {
    memcpy(head->marker, marker, sizeof marker);
    head->checksum = head_checksum(head, offset);
}

bool shdi_head_is_sound(const struct part_head *head, uint64_t offset) {
    return !memcmp(head->marker, marker, sizeof marker) &&
           head->checksum == head_checksum(head, offset) && head->kind < PART_KINDS &&
           head->slots <= SHD_MAX_CAMERAS && head->time >= 0 && head->time <= INT64_MAX / 2 &&
           head->snapshot < offset && head->note < offset &&
           (!holds_state(head->kind) || head->shortcut < offset);
}

uint64_t shdi_seal(const struct part_head *head, const void *body) {
    return shdi_hash_bytes(body, (size_t)head->size, head->checksum) | (uint64_t)1 << 63;
}

bool shdi_buffer_reserve(struct buffer *buffer, struct allocator *allocator, uint64_t size) {
    if (size <= buffer->capacity) return true;
    if (size > SIZE_MAX / 2) return false;
    /* With some to spare, since one snapshot is seldom quite the size of the last. */
    struct buffer grown = {.capacity = (size_t)(size + size / 2)};
    grown.data = shdi_allocate(allocator, grown.capacity);
    if (!grown.data) return false;
    if (buffer->data) memcpy(grown.data, buffer->data, buffer->capacity);
    shdi_buffer_release(buffer, allocator);
    *buffer = grown;
    return true;
}

void shdi_buffer_release(struct buffer *buffer, struct allocator *allocator) {
    shdi_release(allocator, buffer->data, buffer->capacity);
    *buffer = (struct buffer){0};
}
