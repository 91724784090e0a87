/* What the host tells its cameras each frame. */
#include "simd/maths.h"
#include "sources/sources.h"

/* The next run of a batch: records from `index`, for `count` lanes from `lane`. */
struct run {
    struct table *cameras;
    size_t index, lane, count;
};

static bool next_run(struct store *store, const struct command *command, struct run *run) {
    run->index += run->count;
    if (run->index >= command->count) return false;
    const shd_camera *first = command->cameras + run->index;
    run->cameras = &tile_of(store, *first)->cameras, run->lane = lane_of(*first);
    run->count = shdi_run_length(store, first, command->count - run->index);
    return true;
}

#define FOR_RUNS(run, store, command)                                                              \
    for (struct run run = {0};                                                                     \
         next_run(store, command, &(run));) /* NOLINT(bugprone-macro-parentheses) */

shd_status shdi_set_tags(struct store *store, const struct command *command) {
    const struct tags_args *args = command->args;
    FOR_RUNS(run, store, command) {
        for (size_t i = 0; i < run.count; i++)
            words(run.cameras, CAMERA, TAGS)[run.lane + i] = args->tags;
    }
    return SHD_OK;
}

static bool position_is_valid(const double position[3]) {
    return (fabs(position[0]) <= FARTHEST) & (fabs(position[1]) <= FARTHEST) &
           (fabs(position[2]) <= FARTHEST);
}

static float square_length(const float q[4]) {
    return q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3];
}

bool shdi_shot_is_valid(const void *record) {
    const shd_shot *shot = record;
    const float *q = shot->rotation;
    bool small = (fabsf(q[0]) <= 2) & (fabsf(q[1]) <= 2) & (fabsf(q[2]) <= 2) & (fabsf(q[3]) <= 2);
    return small && square_length(q) > 0.3f && square_length(q) < 3.9f &&
           position_is_valid(shot->position) && position_is_valid(shot->subject) &&
           shot->fov >= 0 && shot->fov <= 360 && shot->flags < 2 * SHD_SHOT_HAS_SUBJECT;
}

static void write_shot(const struct table *cameras, size_t lane, const shd_shot *shot, float cm) {
    float *told = floats(cameras, SHOT, SHOT_TOLD) + lane, q[4];
    size_t column = cameras->capacity;
    for (size_t axis = 0; axis < 3; axis++) {
        double position = tidy_double(shot->position[axis]);
        float subject = shot->flags & SHD_SHOT_HAS_SUBJECT
                            ? (float)((tidy_double(shot->subject[axis]) - position) * cm)
                            : 0;
        doubles(cameras, SHOT, SHOT_TOLD + 2 * axis)[lane] = position;
        told[(SUBJECT_XYZ + axis) * column] = tidy(v_clamp(subject, -HUGE_NUMBER, HUGE_NUMBER));
    }
    for (size_t i = 0; i < 4; i++) q[i] = tidy(shot->rotation[i]);
    /* A rotation that is a unit already keeps its bits. */
    float square = square_length(q), scale = fabsf(square - 1) > 1e-6f ? 1 / sqrtf(square) : 1;
    for (size_t i = 0; i < 4; i++) told[(ROTATION_XYZW + i) * column] = q[i] * scale;
    told[FOV * column] = tidy(shot->fov);
    uint32_t *flags = words(cameras, SHOT, SHOT_FLAGS) + lane;
    *flags |= SHOT_GIVEN | (shot->flags & SHD_SHOT_CUT || !(*flags & SHOT_GIVEN) ? SHOT_CUT : 0);
}

shd_status shdi_set_shots(struct store *store, const struct command *command) {
    TRY(shdi_need_part(store, command, SHOT));
    FOR_RUNS(run, store, command) {
        for (size_t i = 0; i < run.count; i++)
            write_shot(run.cameras, run.lane + i, record_of(command, run.index + i),
                       store->setting.space->cm);
    }
    return SHD_OK;
}

bool shdi_character_is_valid(const void *record) {
    const shd_character *character = record;
    const float *v = character->velocity, fastest = (float)LARGEST;
    return position_is_valid(character->position) & (fabsf(v[0]) <= fastest) &
           (fabsf(v[1]) <= fastest) & (fabsf(v[2]) <= fastest) &
           (fabsf(character->heading) <= 1e6f) & (character->flags < 2 * SHD_CHARACTER_ABSENT);
}

static void write_character(struct table *cameras, uint32_t lane, const shd_character *character,
                            const struct space *space) {
    enum { GIVEN_BITS = 0xffff };
    uint32_t *flags = words(cameras, CHARACTER, CHARACTER_FLAGS) + lane;
    if (character->flags & SHD_CHARACTER_ABSENT) {
        for (uint32_t part = CHARACTER; part <= FOOTFALL; part++)
            shdi_table_reset_part(cameras, part, lane, 1);
        return;
    }
    *flags = (*flags & ~(uint32_t)GIVEN_BITS) | character->flags | IS_PRESENT | IS_TOLD |
             (character->flags & SHD_CHARACTER_SENDS_FOOTSTEPS ? HOST_STEPS : 0);
    for (size_t axis = 0; axis < 3; axis++)
        floats(cameras, CHARACTER, VELOCITY + axis)[lane] =
            tidy(tidy(character->velocity[space->world.axis[axis]]) *
                 (space->world.sign[axis] * space->cm));
    for (size_t axis = 0; character->flags & SHD_CHARACTER_HAS_POSITION && axis < 3; axis++)
        doubles(cameras, WHEREABOUTS, 2 * axis)[lane] = tidy_double(character->position[axis]);
    if (character->flags & SHD_CHARACTER_HAS_HEADING)
        floats(cameras, HEADING, FACING)[lane] = tidy(character->heading);
}

shd_status shdi_set_characters(struct store *store, const struct command *command) {
    FOR_RUNS(run, store, command) {
        uint32_t flags = 0;
        for (size_t i = 0; i < run.count; i++)
            flags |= ((const shd_character *)record_of(command, run.index + i))->flags;
        NEED(store, table_need(run.cameras, &store->allocator, CHARACTER));
        NEED(store, !(flags & SHD_CHARACTER_HAS_POSITION) ||
                        table_need(run.cameras, &store->allocator, WHEREABOUTS));
        NEED(store, !(flags & SHD_CHARACTER_HAS_HEADING) ||
                        table_need(run.cameras, &store->allocator, HEADING));
    }
    FOR_RUNS(run, store, command) {
        for (size_t i = 0; i < run.count; i++)
            write_character(run.cameras, (uint32_t)(run.lane + i),
                            record_of(command, run.index + i), store->setting.space);
    }
    return SHD_OK;
}

bool shdi_value_is_valid(const void *record) {
    return fabsf(*(const float *)record) <= (float)LARGEST;
}

static shd_status write_floats(struct store *store, const struct command *command, uint32_t part,
                               uint32_t column) {
    TRY(shdi_need_part(store, command, part));
    FOR_RUNS(run, store, command) {
        float *cells = floats(run.cameras, part, column) + run.lane;
        for (size_t i = 0; i < run.count; i++)
            cells[i] = tidy(*(const float *)record_of(command, run.index + i));
    }
    return SHD_OK;
}

shd_status shdi_set_values(struct store *store, const struct command *command) {
    const struct values_args *args = command->args;
    uint32_t slot, values = store->value_count;
    TRY(shdi_value_add(store, shd_name_id(args->name), &slot));
    shd_status status = write_floats(store, command, VALUE + slot, 0);
    if (status != SHD_OK) store->value_count = values;
    return status;
}

shd_status shdi_set_focus(struct store *store, const struct command *command) {
    return write_floats(store, command, MOOD, FOCUS);
}

shd_status shdi_add_trauma(struct store *store, const struct command *command) {
    TRY(shdi_need_part(store, command, MOOD));
    FOR_RUNS(run, store, command) {
        float *trauma = floats(run.cameras, MOOD, TRAUMA) + run.lane;
        for (size_t i = 0; i < run.count; i++)
            trauma[i] = tidy(
                v_clamp(trauma[i] + tidy(*(const float *)record_of(command, run.index + i)), 0, 1));
    }
    return SHD_OK;
}
