#include "state/snapshot.h"

static uint32_t bits_of(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

/* Whether every (word & mask) + bias is at most `most`. A float's bits grow with its size, and a
 * NaN's are larger than any. */
static bool words_within(const void *cells, size_t count, uint32_t mask, uint32_t bias,
                         uint32_t most) {
    uint32_t over = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t word;
        memcpy(&word, strided(cells, sizeof word, i), sizeof word);
        over |= (word & mask) + bias > most;
    }
    return !over;
}

static bool wide_cells_are_sound(const void *cells, size_t count, enum column_type type) {
    bool sound = true;
    for (size_t i = 0; i < count; i++) {
        shd_time time;
        double position;
        memcpy(&time, strided(cells, sizeof time, i), sizeof time);
        memcpy(&position, &time, sizeof position);
        sound &= type == COLUMN_TIME ? time == clamp_time(time) : fabs(position) <= FARTHEST;
    }
    return sound;
}

bool shdi_cells_are_sound(const void *cells, size_t count, enum column_type type) {
    const uint32_t all = UINT32_MAX;
    const uint32_t size = INT32_MAX;
    switch (type) {
    case COLUMN_SECONDS: return words_within(cells, count, all, NEVER_SECONDS, 2u * NEVER_SECONDS);
    case COLUMN_COUNTS: return words_within(cells, count, all, 0, SHD_SECOND - 1);
    case COLUMN_NUMBER: return words_within(cells, count, size, 0, bits_of(2e12f));
    case COLUMN_SMALL: return words_within(cells, count, size, 0, bits_of(2e6f));
    case COLUMN_GAIN: return words_within(cells, count, all, 0, bits_of(1.001e6f));
    case COLUMN_UNIT: return words_within(cells, count, size, 0, bits_of(1.001f));
    case COLUMN_TIME:
    case COLUMN_POSITION: return wide_cells_are_sound(cells, count, type);
    default: return true;
    }
}
