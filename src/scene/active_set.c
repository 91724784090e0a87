#include "scene/active_set.h"

enum { LONGEST_CHAIN = 16 };

static bool follow(unsigned char *wanted, struct range from, uint32_t to, bool regardless) {
    if (to == NO_CAMERA || wanted[to]) return false;
    wanted[to] = regardless || memchr(wanted + from.first, 1, from.count);
    return wanted[to];
}

/* Past a long chain it keeps every target, which is never wrong and bounds the work. */
static void want_targets(const struct script *script, const struct camera_names *names,
                         unsigned char *wanted) {
    bool grew = true;
    for (int pass = 0; grew; pass++) {
        grew = false;
        for (uint32_t f = 0; f < names->family_count; f++)
            grew |= follow(wanted, names->families[f].cameras, script->cameras[f].watched,
                           pass == LONGEST_CHAIN);
        for (uint32_t c = 0; c < script->cue_count; c++) {
            const struct cue *cue = &script->cues[c];
            if (verb_of(cue) == DO_WATCH || verb_of(cue) == DO_AIM)
                grew |= follow(wanted, cue->cameras, cue->other, pass == LONGEST_CHAIN);
        }
    }
}

/* Counts the spans, and writes them once they have been allocated. */
static void find_spans(struct active_set *active, const struct camera_names *names,
                       const unsigned char *wanted) {
    active->span_count = active->camera_count = 0;
    for (uint32_t f = 0; f < names->family_count; f++) {
        struct range cameras = names->families[f].cameras;
        for (uint32_t copy = 0; copy < cameras.count; copy++) {
            struct span span = {f, cameras.first + copy, copy, active->camera_count, 0};
            for (; copy < cameras.count && wanted[cameras.first + copy]; copy++) span.count++;
            if (!span.count) continue;
            if (active->spans) active->spans[active->span_count] = span;
            active->span_count++;
            active->camera_count += span.count;
        }
    }
}

bool shdf_active_set_make(struct active_set *active, const struct script *script,
                          const struct camera_names *names, unsigned char *wanted,
                          struct arena *arena) {
    want_targets(script, names, wanted);
    active->spans = NULL;
    find_spans(active, names, wanted);
    active->spans = shdi_arena_take(arena, active->span_count * sizeof *active->spans);
    if (active->spans) find_spans(active, names, wanted);
    return active->spans;
}

uint32_t shdf_first_span(const struct active_set *active, uint32_t camera) {
    uint32_t low = 0, high = active->span_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (active->spans[middle].camera + active->spans[middle].count <= camera)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

uint32_t shdf_index_of(const struct active_set *active, uint32_t camera) {
    uint32_t index = shdf_first_span(active, camera);
    if (index == active->span_count || active->spans[index].camera > camera) return NO_CAMERA;
    return active->spans[index].index + (camera - active->spans[index].camera);
}
