#include "scene/active_set.h"

enum { LONGEST_CHAIN = 16 };

static bool follow(unsigned char *wanted, struct range from, uint32_t to, bool regardless) {
    if (to == NO_CAMERA || wanted[to]) return false;
    wanted[to] = regardless || memchr(wanted + from.first, 1, from.count);
    return wanted[to];
}

/* Past a long chain it keeps every target, which is never wrong and bounds the work. */
static void want_targets(const struct script *script, const struct cast *cast,
                         unsigned char *wanted) {
    bool grew = true;
    for (int pass = 0; grew; pass++) {
        grew = false;
        for (uint32_t f = 0; f < cast->family_count; f++)
            grew |= follow(wanted, cast->families[f].cameras, script->cameras[f].watched,
                           pass == LONGEST_CHAIN);
        for (uint32_t c = 0; c < script->cue_count; c++) {
            const struct cue *cue = &script->cues[c];
            if (verb_of(cue) == DO_WATCH || verb_of(cue) == DO_AIM)
                grew |= follow(wanted, cue->cameras, cue->other, pass == LONGEST_CHAIN);
        }
    }
}

/* Counts the spans, and writes them if there is room for that. */
static void find_spans(struct roster *roster, const struct cast *cast,
                       const unsigned char *wanted) {
    roster->span_count = roster->slot_count = 0;
    for (uint32_t f = 0; f < cast->family_count; f++) {
        struct range cameras = cast->families[f].cameras;
        for (uint32_t copy = 0; copy < cameras.count; copy++) {
            struct span span = {f, cameras.first + copy, copy, roster->slot_count, 0};
            for (; copy < cameras.count && wanted[cameras.first + copy]; copy++) span.count++;
            if (!span.count) continue;
            if (roster->spans) roster->spans[roster->span_count] = span;
            roster->span_count++, roster->slot_count += span.count;
        }
    }
}

bool shdf_roster_make(struct roster *roster, const struct script *script, const struct cast *cast,
                      unsigned char *wanted, struct arena *arena) {
    want_targets(script, cast, wanted);
    roster->spans = NULL;
    find_spans(roster, cast, wanted);
    roster->spans = shdi_arena_take(arena, roster->span_count * sizeof *roster->spans);
    if (roster->spans) find_spans(roster, cast, wanted);
    return roster->spans;
}

uint32_t shdf_first_span(const struct roster *roster, uint32_t camera) {
    uint32_t low = 0, high = roster->span_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        const struct span *span = &roster->spans[middle];
        if (span->camera + span->count <= camera) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

uint32_t shdf_slot_of(const struct roster *roster, uint32_t camera) {
    uint32_t index = shdf_first_span(roster, camera);
    if (index == roster->span_count || roster->spans[index].camera > camera) return NO_CAMERA;
    return roster->spans[index].slot + (camera - roster->spans[index].camera);
}
