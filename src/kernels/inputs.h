/* From the host's shots and characters to our columns. */
#ifndef SHDI_KERNELS_INPUTS_H
#define SHDI_KERNELS_INPUTS_H

#include "kernels/axes.h"
#include "kernels/records.h"

/* Points the lanes at the records from number `v * LANES` on. Past the last, they repeat it. */
INLINE void records_in_order(const void *first, size_t stride, size_t count, size_t v,
                             char *at[LANES]) {
    if (count - v * LANES >= LANES) {
        for (size_t lane = 0; lane < LANES; lane++)
            at[lane] = strided(first, stride, v * LANES + lane);
    } else {
        for (size_t lane = 0; lane < LANES; lane++)
            at[lane] = strided(first, stride, MIN(v * LANES + lane, count - 1));
    }
}

/* Lanes whose float is NaN, or further from 0 than `size`: its bits grow with its size. */
INLINE vu exceeds(vf x, float size) {
    return u_less(v_bits(v_splat(size)), v_bits(x) & 0x7fffffffu);
}

/* The same for the upper half of a position's double, a little early. */
INLINE vu is_far_out(vf upper) { return u_less(u_splat(0x426d1a93u), v_bits(upper) & 0x7fffffffu); }

INLINE vu has_flags_past(vf flags, uint32_t last) {
    return ~u_lacks(v_bits(flags), ~(2 * last - 1));
}

INLINE uint32_t union_of_lanes(vu bits) {
    uint32_t all = 0;
    for (size_t lane = 0; lane < LANES; lane++) all |= *u_lane(&bits, lane);
    return all;
}

/* These two pass only what the field tables would. Anything odd sends the caller to those. */
static inline uint32_t check_shots(const void *first, size_t stride, size_t count) {
    vu odd = u_splat(0);
    vu flags = u_splat(0);
    FOR_VECTORS (v, count) {
        char *shots[LANES];
        vf q[4], rest[4];
        records_in_order(first, stride, count, v, shots);
        for (size_t offset = 0; offset < offsetof(shd_shot, rotation); offset += 16) {
            v_load_fours(shots, offset, rest);
            odd |= is_far_out(rest[1]) | is_far_out(rest[3]);
        }
        v_load_fours(shots, offsetof(shd_shot, rotation), q);
        v_load_fours(shots, offsetof(shd_shot, rotation) + 8, rest);
        odd |= exceeds(q[0], 2) | exceeds(q[1], 2) | exceeds(q[2], 2) | exceeds(q[3], 2) |
               exceeds(rest[2], 360) | u_less(v_bits(rest[2]), u_splat(0)) |
               has_flags_past(rest[3], SHD_SHOT_HAS_SUBJECT);
        flags |= v_bits(rest[3]);
        if (v_any(odd)) return ODD_RECORDS; /* It leaves before any arithmetic on them. */
        vf square = q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
        odd = v_less(square, v_splat(0.3f)) | v_more(square, v_splat(3.9f));
    }
    return union_of_lanes(odd | flags);
}

static inline uint32_t check_characters(const void *first, size_t stride, size_t count) {
    const float fastest = (float)LARGEST;
    vu found = u_splat(0);
    FOR_VECTORS (v, count) {
        char *characters[LANES];
        vf a[4], b[4], c[4]; /* x and y; z and two of the velocity; its third, heading and flags. */
        records_in_order(first, stride, count, v, characters);
        v_load_fours(characters, 0, a);
        v_load_fours(characters, 16, b);
        v_load_fours(characters, 32, c);
        found |= is_far_out(a[1]) | is_far_out(a[3]) | is_far_out(b[1]) | exceeds(b[2], fastest) |
                 exceeds(b[3], fastest) | exceeds(c[0], fastest) | exceeds(c[1], 1e6f) |
                 has_flags_past(c[2], SHD_CHARACTER_RIDING) | v_bits(c[2]);
    }
    return union_of_lanes(found);
}

INLINE void put_where(vu mask, float *column, size_t v, vf x) {
    v_put(column, v, v_select(mask, x, v_at(column, v)));
}

/* Copies the three doubles at the start of some lanes' records. */
INLINE void take_positions(double *const columns[3], size_t v, uint32_t lanes,
                           char *const records[LANES]) {
    if (SHORTCUT(lanes == ALL_LANES)) {
        for (size_t axis = 0; axis < 3; axis++)
            v_take_doubles(columns[axis] + v * LANES, records, axis * sizeof(double));
        return;
    }
    FOR_EACH_BIT (lane, lanes)
        for (size_t axis = 0; axis < 3; axis++)
            columns[axis][v * LANES + lane] =
                flush_tiny_double(((const double *)records[lane])[axis]);
}

static inline void take_subjects(const struct camera_lanes *tile, size_t v, vu marked,
                                 vu has_subject, char *const shots[LANES]) {
    for (size_t axis = 0; axis < 3; axis++) {
        double subjects[LANES];
        for (size_t lane = 0; lane < LANES; lane++)
            subjects[lane] = ((const shd_shot *)shots[lane])->subject[axis];
        vf offset = v_flush_tiny(
            v_difference(subjects, tile->cameras->shots[PENDING].position[axis] + v * LANES));
        offset = v_clamp(offset * tile->setting->space->cm, -HUGE_NUMBER, HUGE_NUMBER);
        put_where(marked, tile->cameras->subjects[PENDING].offset[axis], v,
                  v_keep(has_subject, offset));
    }
}

static inline void set_shots(const struct camera_lanes *tile, const struct records *records) {
    static const shd_shot spare = {.rotation = {0, 0, 0, 1}};
    const struct cameras *cameras = tile->cameras;
    const struct shot *pending = &cameras->shots[PENDING];
    FOR_VECTORS (v, tile->count) {
        uint32_t lanes = marked_lanes(records, v);
        if (!lanes) continue;
        char *shots[LANES];
        vf q[4], rest[4];
        find_records(cameras, records, v, lanes, &spare, shots);
        v_load_fours(shots, offsetof(shd_shot, rotation), q);
        v_load_fours(shots, offsetof(shd_shot, rotation) + 8, rest);
        make_unit(q);

        vu marked = u_mask_of(lanes);
        for (size_t k = 0; k < 4; k++) put_where(marked, pending->rotation[k], v, q[k]);
        put_where(marked, pending->fov, v, v_flush_tiny(rest[2]));
        vu given = v_bits(rest[3]);
        vu was = u_at(cameras->motion.flags, v);
        vu cut = u_has(given, SHD_SHOT_CUT) | u_lacks(was, SHOT_GIVEN);
        vu flags = (SHOT_GIVEN | SHOT_GIVEN_ANEW) | (cut & SHOT_CUT) |
                   (u_has(given, SHD_SHOT_CUT) & SHOT_FLAGGED);
        u_put(cameras->motion.flags, v, was | (marked & flags));
        take_positions(pending->position, v, lanes, shots);
        if (has_part(cameras, PART_SUBJECT))
            take_subjects(tile, v, marked, u_has(given, SHD_SHOT_HAS_SUBJECT), shots);
    }
}

static inline void set_characters(const struct camera_lanes *tile, const struct records *records,
                                  uint64_t *departed) {
    static const shd_character spare = {.flags = 0};
    const struct cameras *cameras = tile->cameras;
    const struct character *character = &cameras->character;
    const struct space *space = tile->setting->space;
    FOR_VECTORS (v, tile->count) {
        uint32_t lanes = marked_lanes(records, v);
        if (!lanes) continue;
        char *characters[LANES];
        vf first[4], rest[4];
        find_records(cameras, records, v, lanes, &spare, characters);
        v_load_fours(characters, offsetof(shd_character, velocity), first);
        v_load_fours(characters, offsetof(shd_character, velocity) + 8, rest);
        vu given = v_bits(rest[2]);
        vu was = u_at(character->flags, v);
        vu absent = u_has(given, SHD_CHARACTER_ABSENT);
        vu present = u_mask_of(lanes) & ~absent;
        departed[v * LANES / 64] |= (uint64_t)v_mask_bits(absent & u_has(was, IS_PRESENT))
                                    << v * LANES % 64;

        vec3 velocity =
            vec3_scale(vec3_flush_tiny((vec3){first[0], first[1], first[2]}), v_splat(space->cm));
        velocity = vec3_flush_tiny(to_own_axes(&space->world, velocity));
        vec3_put(character->velocity, v,
                 vec3_select(present, velocity, vec3_at(character->velocity, v)));
        vu flags = (was & ~(uint32_t)HOST_FLAGS) | given | IS_PRESENT |
                   (u_has(given, SHD_CHARACTER_SENDS_FOOTSTEPS) & HOST_STEPS);
        u_put(character->flags, v, u_select(present, flags, was));
        if (has_part(cameras, PART_HEADING))
            put_where(present, cameras->heading.angle, v,
                      v_keep(u_has(given, SHD_CHARACTER_HAS_HEADING), v_flush_tiny(first[3])));
        if (!has_part(cameras, PART_PLACEMENT)) continue;
        u_put(cameras->placement.is_given, v,
              u_at(character->flags, v) & SHD_CHARACTER_HAS_POSITION);
        FOR_EACH_BIT (lane, v_mask_bits(absent | u_lacks(given, SHD_CHARACTER_HAS_POSITION)))
            characters[lane] = (char *)&spare;
        take_positions(cameras->placement.position, v, lanes, characters);
    }
}

#endif
