#include "replay/parts.h"

#include "base/hash.h"

_Static_assert(sizeof(struct preamble) == 24 && HEAD_SIZE == 64, "the format has no padding");

static const char marker[3] = {'P', 'R', 'T'};

static uint64_t preamble_checksum(const struct preamble *preamble) {
    return shdi_hash_bytes(preamble, offsetof(struct preamble, checksum), 0);
}

shd_status shdi_preamble_check(const struct preamble *preamble, struct error *error) {
    if (memcmp(preamble->magic, SHD_RECORDING_MAGIC, sizeof preamble->magic) != 0)
        return FAIL(error, SHD_DAMAGED, "not a recording: it does not start as one does");
    if (preamble->checksum != preamble_checksum(preamble))
        return FAIL(error, SHD_DAMAGED, "damaged at byte 0: the versions fail their checksum");
    if (!preamble->format_version || preamble->format_version > SHD_RECORDING_VERSION)
        return FAIL(error, SHD_UNSUPPORTED,
                    "the recording has format version %u, and this release reads 1 to %d",
                    preamble->format_version, SHD_RECORDING_VERSION);
    if (!preamble->motion_version || preamble->motion_version > SHD_MOTION_VERSION)
        return FAIL(error, SHD_UNSUPPORTED,
                    "the recording has motion version %u, and this release plays 1 to %d",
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
           (!is_start(head->kind) || head->shortcut < offset);
}

uint64_t shdi_seal(const struct part_head *head, const void *body) {
    return shdi_hash_bytes(body, (size_t)head->size, head->checksum) | (uint64_t)1 << 63;
}

static shd_status write_out(struct part_writer *writer, const void *bytes, size_t size,
                            struct error *error) {
    if (!writer->write(bytes, size, writer->user))
        return FAIL(error, SHD_IO, "writing the recording failed after %llu bytes",
                    (unsigned long long)writer->written);
    writer->written += size;
    return SHD_OK;
}

shd_status shdi_write_preamble(struct part_writer *writer, struct error *error) {
    struct preamble preamble = {{0}, SHD_RECORDING_VERSION, SHD_MOTION_VERSION, 0};
    memcpy(preamble.magic, SHD_RECORDING_MAGIC, sizeof preamble.magic);
    preamble.checksum = preamble_checksum(&preamble);
    return write_out(writer, &preamble, sizeof preamble, error);
}

/* Numbers the snapshot or cut that is about to be written, and returns its shortcut. */
static uint64_t number_start(struct part_writer *writer) {
    uint64_t number = writer->starts++;
    if (!number) {
        writer->first_start = writer->written;
        return 0;
    }
    writer->start_by_bit[lowest_bit(number)] = writer->written;
    uint64_t target = number & (number - 1);
    return target ? writer->start_by_bit[lowest_bit(target)] : writer->first_start;
}

shd_status shdi_write_part(struct part_writer *writer, struct part_head head, unsigned char *bytes,
                           struct error *error) {
    unsigned char *body = bytes + HEAD_SIZE;
    head.snapshot = writer->snapshot;
    head.note = writer->note;
    if (holds_state(head.kind)) memcpy(body, &writer->definitions, sizeof writer->definitions);
    if (head.kind == PART_DEFINITIONS) writer->definitions = writer->written;
    if (head.kind == PART_NOTE) writer->note = writer->written;
    if (is_start(head.kind)) {
        head.shortcut = number_start(writer);
        writer->snapshot = writer->written;
    }
    shdi_head_sign(&head, writer->written);
    uint64_t seal = shdi_seal(&head, body);
    memcpy(bytes, &head, HEAD_SIZE);
    memcpy(body + head.size, &seal, SEAL_SIZE);
    return write_out(writer, bytes, HEAD_SIZE + (size_t)head.size + SEAL_SIZE, error);
}
