/* From the host's shots and characters to our columns. These take whole vectors only; a run's tail
 * goes through the scalar build of the same code. */
#ifndef SHDI_KERNEL_INPUTS_H
#define SHDI_KERNEL_INPUTS_H

#include "kernels/cells.h"

#define RECORD(type, records, i) ((const type *)strided((records)->first, (records)->stride, i))

/* The processor's own guesses stop at the end of each page. */
INLINE void fetch_records(const struct records *records, size_t i, size_t size) {
    enum { LEAD = 48 };
    for (size_t byte = 0; LANES > 1 && byte < LANES * size; byte += 64)
        prefetch((uintptr_t)records->first + (i + LEAD) * records->stride + byte);
}

/* Lanes whose float is NaN, or further from 0 than `size`: its bits grow with its size. */
INLINE vu past(vf x, float size) { return u_less(v_bits(v_all(size)), v_bits(x) & 0x7fffffffu); }

/* The same for the upper half of a position's double, a little early. */
INLINE vu far_out(vf upper) { return u_less(u_all(0x426d1a93u), v_bits(upper) & 0x7fffffffu); }

INLINE vu flags_past(vf flags, uint32_t last) {
    return ~u_equal(v_bits(flags) & ~(2 * last - 1), u_all(0));
}

INLINE uint32_t verdict(vu odd, vu flags) {
    uint32_t lanes[LANES], all = 0;
    u_store(lanes, flags | odd);
    for (size_t lane = 0; lane < LANES; lane++) all |= lanes[lane];
    return all;
}

/* These two pass only what the field tables would; anything odd sends the caller to those. */
static inline uint32_t survey_shots(const struct records *shots) {
    vu odd = u_all(0), flags = u_all(0);
    FOR_VECTORS (i, shots->count) {
        const char *first = (const char *)RECORD(shd_shot, shots, i);
        vf q[4], rest[4];
        fetch_records(shots, i, sizeof(shd_shot));
        for (size_t pair = 0; pair < 3; pair++) { /* the position, then the subject */
            v_load_fours(first + 16 * pair, shots->stride, rest);
            odd |= far_out(rest[1]) | far_out(rest[3]);
        }
        v_load_fours(first + offsetof(shd_shot, rotation), shots->stride, q);
        v_load_fours(first + offsetof(shd_shot, rotation) + 8, shots->stride, rest);
        odd |= past(q[0], 2) | past(q[1], 2) | past(q[2], 2) | past(q[3], 2) | past(rest[2], 360) |
               u_less(v_bits(rest[2]), u_all(0)) | flags_past(rest[3], SHD_SHOT_HAS_SUBJECT);
        flags |= v_bits(rest[3]);
        if (v_any(odd)) return ODD_RECORDS; /* before any arithmetic on it */
        vf square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
        odd = v_less(square, v_all(0.3f)) | v_more(square, v_all(3.9f));
    }
    return verdict(odd, flags);
}

static inline uint32_t survey_characters(const struct records *characters) {
    const float fastest = (float)LARGEST;
    vu odd = u_all(0), flags = u_all(0);
    FOR_VECTORS (i, characters->count) {
        const char *first = (const char *)RECORD(shd_character, characters, i);
        vf a[4], b[4], c[4]; /* x and y; z and two of the velocity; its third, heading and flags */
        fetch_records(characters, i, sizeof(shd_character));
        v_load_fours(first, characters->stride, a);
        v_load_fours(first + 16, characters->stride, b);
        v_load_fours(first + 32, characters->stride, c);
        odd |= far_out(a[1]) | far_out(a[3]) | far_out(b[1]) | past(b[2], fastest) |
               past(b[3], fastest) | past(c[0], fastest) | past(c[1], 1e6f) |
               flags_past(c[2], SHD_CHARACTER_ABSENT);
        flags |= v_bits(c[2]);
    }
    return verdict(odd, flags);
}

/* Copies the three doubles at the start of each record. */
INLINE void take_positions(const struct records *records, const struct table *cameras, size_t part,
                           size_t lane) {
    double *x = doubles(cameras, part, 0) + lane;
    size_t next = cameras->capacity, count = records->count, stride = records->stride;
    const char *from = records->first;
    FOR_VECTORS (i, count) {
        for (size_t axis = 0; axis < 3; axis++)
            flush_tiny_doubles(x + axis * next + i, from + i * stride + axis * sizeof *x, stride);
    }
}

static inline void take_subjects(const struct records *shots, const struct table *cameras,
                                 size_t lane, float cm) {
    for (size_t axis = 0; axis < 3; axis++) {
        const double *position = doubles(cameras, SHOT_TOLD, 2 * axis) + lane;
        float *subject = floats(cameras, SUBJECT, SUBJECT_TOLD + axis) + lane;
        for (size_t i = 0; i < shots->count; i++) {
            const shd_shot *shot = RECORD(shd_shot, shots, i);
            subject[i] =
                shot->flags & SHD_SHOT_HAS_SUBJECT ? (float)(shot->subject[axis] - position[i]) : 0;
        }
        FOR_VECTORS (i, shots->count)
            v_store(subject + i,
                    v_clamp(v_flush_tiny(v_load(subject + i)) * cm, -HUGE_NUMBER, HUGE_NUMBER));
    }
}

static inline void tell_shots(const struct lanes *lanes, size_t lane, const struct records *shots) {
    const struct table *cameras = lanes->cameras;
    float *told = floats(cameras, SHOT_TOLD, 0) + lane;
    uint32_t *flags = words(cameras, SHOT, SHOT_FLAGS) + lane;
    size_t column = cameras->capacity, stride = shots->stride;
    struct claim ahead = claim_ahead(lanes->scratch, shots->count, HEAVIEST_LOOP);
    vu subjects = u_all(0);
    FOR_VECTORS (i, shots->count) {
        const float *rotation = RECORD(shd_shot, shots, i)->rotation;
        vf q[4], rest[4];
        read_ahead(ahead, i);
        fetch_records(shots, i, sizeof(shd_shot));
        v_load_fours(rotation, stride, q);
        v_load_fours((const char *)rotation + 8, stride, rest);
        for (size_t k = 0; k < 4; k++) q[k] = v_flush_tiny(q[k]);
        /* A rotation that is a unit already keeps its bits. */
        vf square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
        vu off = v_more(v_abs(square - 1.f), v_all(1e-6f));
        vf scale = v_any(off) ? v_select(off, 1.f / v_sqrt(square), v_all(1)) : v_all(1);
        for (size_t k = 0; k < 4; k++)
            v_store(told + (ROTATION_XYZW + k) * column + i, q[k] * scale);
        v_store(told + FOV * column + i, v_flush_tiny(rest[2]));
        vu given = v_bits(rest[3]), was = u_load(flags + i);
        u_store(flags + i, was | SHOT_GIVEN |
                               ((u_has(given, SHD_SHOT_CUT) | ~u_has(was, SHOT_GIVEN)) & SHOT_CUT));
        subjects |= u_has(given, SHD_SHOT_HAS_SUBJECT);
    }
    take_positions(shots, cameras, SHOT_TOLD, lane);
    find_cells(lanes->setting->space, doubles(cameras, SHOT_TOLD, 0) + lane, column, shots->count,
               words(cameras, SHOT, SHOT_CELL) + lane);
    if (v_any(subjects)) {
        take_subjects(shots, cameras, lane, lanes->setting->space->cm);
    } else if (table_has(cameras, SUBJECT)) {
        for (size_t axis = 0; axis < 3; axis++)
            fill_row(floats(cameras, SUBJECT, SUBJECT_TOLD + axis) + lane, shots->count, 0);
    }
}

static inline void tell_characters(const struct lanes *lanes, size_t lane,
                                   const struct records *characters) {
    enum { GIVEN_BITS = 0xffff };
    const struct table *cameras = lanes->cameras;
    const struct space *space = lanes->setting->space;
    uint32_t *flags = words(cameras, CHARACTER, CHARACTER_FLAGS) + lane;
    float *velocity = floats(cameras, CHARACTER, VELOCITY) + lane;
    float *facing = table_has(cameras, HEADING) ? floats(cameras, HEADING, FACING) + lane : NULL;
    size_t column = cameras->capacity, stride = characters->stride;
    struct claim ahead = claim_ahead(lanes->scratch, characters->count, HEAVIEST_LOOP);
    vu unplaced = u_all(0);
    FOR_VECTORS (i, characters->count) {
        const char *first = (const char *)RECORD(shd_character, characters, i)->velocity;
        vf v[4], rest[4];
        read_ahead(ahead, i);
        fetch_records(characters, i, sizeof(shd_character));
        v_load_fours(first, stride, v);
        v_load_fours(first + 8, stride, rest);
        vu given = v_bits(rest[2]);
        vec3 own = to_own_axes(
            &space->world, vec3_scale(vec3_flush_tiny((vec3){v[0], v[1], v[2]}), v_all(space->cm)));
        vec3_store(velocity + i, column, vec3_flush_tiny(own));
        u_store(flags + i, (u_load(flags + i) & ~(uint32_t)GIVEN_BITS) | given |
                               (IS_PRESENT | IS_TOLD) |
                               (u_has(given, SHD_CHARACTER_SENDS_FOOTSTEPS) & HOST_STEPS));
        if (facing)
            v_store(facing + i,
                    v_keep(u_has(given, SHD_CHARACTER_HAS_HEADING), v_flush_tiny(v[3])));
        unplaced |= ~u_has(given, SHD_CHARACTER_HAS_POSITION);
    }
    if (!table_has(cameras, WHEREABOUTS)) return;
    take_positions(characters, cameras, WHEREABOUTS, lane);
    for (size_t i = 0; v_any(unplaced) && i < characters->count; i++)
        for (size_t axis = 0; axis < 3 && !(flags[i] & SHD_CHARACTER_HAS_POSITION); axis++)
            doubles(cameras, WHEREABOUTS, 2 * axis)[lane + i] = 0;
    find_cells(space, doubles(cameras, WHEREABOUTS, 0) + lane, column, characters->count,
               words(cameras, WHEREABOUTS, CHARACTER_CELL) + lane);
}

#endif
