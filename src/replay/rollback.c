#include "replay/rollback.h"

uint32_t shdi_find_mark(const struct marks *marks, uint64_t checksum) {
    for (uint32_t i = 0; i < marks->count; i++)
        if (marks->items[i].checksum == checksum) return i;
    return NO_MARK;
}

static uint32_t choose_mark(struct marks *marks, shd_time now, shd_time oldest) {
    uint32_t earliest = 0;
    for (uint32_t i = 0; i < marks->count; i++) {
        const struct mark *mark = &marks->items[i];
        if (mark->time < oldest || (mark->is_abandoned && mark->time <= now)) return i;
        if (mark->time < marks->items[earliest].time) earliest = i;
    }
    return marks->count < MOST_MARKS ? marks->count++ : earliest;
}

uint32_t shdi_take_mark(struct marks *marks, uint64_t checksum, shd_time now, shd_time oldest) {
    uint32_t index = shdi_find_mark(marks, checksum);
    if (index == NO_MARK) index = choose_mark(marks, now, oldest);
    marks->items[index] = (struct mark){.checksum = checksum, .time = now};
    return index;
}

void shdi_abandon_marks_after(struct marks *marks, shd_time time) {
    for (uint32_t i = 0; i < marks->count; i++)
        if (marks->items[i].time > time) marks->items[i].is_abandoned = true;
}
