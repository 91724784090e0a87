/* What the host tells its cameras each frame. */
#include "simd/maths.h"
#include "sources/sources.h"
#include "store/shots.h"

shd_status shdi_set_tags(struct store *store, const struct command *command) {
    const struct tags_args *args = command->args;
    FOR_RUNS (run, store, command) {
        for (size_t i = 0; i < run.count; i++)
            words(run.cameras, CAMERA, TAGS)[run.lane + i] = args->tags;
    }
    return SHD_OK;
}

/* The records of a batch from `index` on: its whole vectors, and then its tail. */
struct split {
    const struct backend *backends[2];
    struct records records[2];
};

static struct split split_records(const struct store *store, const struct command *command,
                                  size_t index, size_t count) {
    size_t whole = count - count % store->backend->lanes;
    return (struct split){{store->backend, &shdi_backend_scalar},
                          {{record_of(command, index), command->stride, whole},
                           {record_of(command, index + whole), command->stride, count - whole}}};
}

static bool are_plain(struct store *store, const struct command *command, enum input input) {
    struct split split = split_records(store, command, 0, command->stride ? command->count : 1);
    store->batch_flags = split.backends[0]->survey[input](&split.records[0]) |
                         split.backends[1]->survey[input](&split.records[1]);
    return store->batch_flags != ODD_RECORDS;
}

bool shdi_shots_are_plain(struct store *store, const struct command *command) {
    return are_plain(store, command, SHOT_INPUT);
}
bool shdi_characters_are_plain(struct store *store, const struct command *command) {
    return are_plain(store, command, CHARACTER_INPUT);
}

bool shdi_values_are_plain(struct store *store, const struct command *command) {
    bool plain = true;
    (void)store;
    for (size_t i = 0; i < command->count; i++)
        plain &= fabsf(*(const float *)record_of(command, i)) <= (float)LARGEST;
    return plain;
}

/* The table of the run after this one, to be read ahead, or NULL. */
static const struct table *look_ahead(struct store *store, const struct command *command,
                                      const struct run *run) {
    store->scratch->ahead.next = store->scratch->ahead.count = 0;
    size_t next = run->index + run->count;
    return next < command->count ? &tile_of(store, command->cameras[next])->cameras : NULL;
}

static void tell(struct store *store, const struct command *command, const struct run *run,
                 enum input input) {
    struct lanes lanes = {&store->setting, NULL, store->scratch, run->cameras, .count = 0};
    struct split split = split_records(store, command, run->index, run->count);
    if (split.records[0].count)
        split.backends[0]->tell[input](&lanes, run->lane, &split.records[0]);
    if (split.records[1].count)
        split.backends[1]->tell[input](&lanes, run->lane + split.records[0].count,
                                       &split.records[1]);
}

shd_status shdi_set_shots(struct store *store, const struct command *command) {
    FOR_RUNS (run, store, command) NEED(store, shdi_need_shots(store, run.cameras));
    if (store->batch_flags & SHD_SHOT_HAS_SUBJECT) TRY(shdi_need_part(store, command, SUBJECT));
    FOR_RUNS (run, store, command) {
        const struct table *next = look_ahead(store, command, &run);
        if (next) {
            size_t room = shdi_room_to_tell(next);
            want_columns(&store->scratch->ahead, next, SHOT, room, room + ONE_SHOT);
            want_columns(&store->scratch->ahead, next, SHOT, SHOT_FLAGS, SHOT_VELOCITY);
            want_columns(&store->scratch->ahead, next, SHOT, SHOT_CELL, SHOT_COLUMNS);
        }
        shdi_open_shots(run.cameras, run.count == run.cameras->count);
        tell(store, command, &run, SHOT_INPUT);
    }
    return SHD_OK;
}

bool shdi_need_character(struct store *store, struct table *cameras, uint32_t flags) {
    struct allocator *allocator = &store->allocator;
    return table_need(cameras, allocator, CHARACTER) &&
           (!(flags & SHD_CHARACTER_HAS_POSITION) || table_need(cameras, allocator, WHEREABOUTS)) &&
           (!(flags & SHD_CHARACTER_HAS_HEADING) || table_need(cameras, allocator, HEADING));
}

/* The stride is left to coast to rest, as when the character stands. */
static void forget_character(struct table *cameras, uint32_t lane) {
    words(cameras, CHARACTER, CHARACTER_FLAGS)[lane] = IS_BUSY;
    shdi_table_reset_columns(cameras, CHARACTER, EFFORT, CHARACTER_COLUMNS, lane, 1);
    for (uint32_t part = WHEREABOUTS; part <= FOOTFALL; part++)
        shdi_table_reset_part(cameras, part, lane, 1);
}

shd_status shdi_set_characters(struct store *store, const struct command *command) {
    FOR_RUNS (run, store, command)
        NEED(store, shdi_need_character(store, run.cameras, store->batch_flags));
    FOR_RUNS (run, store, command) {
        const struct table *next = look_ahead(store, command, &run);
        if (next) {
            want_columns(&store->scratch->ahead, next, CHARACTER, CHARACTER_FLAGS, STEPS);
            want_columns(&store->scratch->ahead, next, CHARACTER, VELOCITY, LAST_VELOCITY);
            want_columns(&store->scratch->ahead, next, WHEREABOUTS, 0, WHEREABOUTS_COLUMNS);
        }
        tell(store, command, &run, CHARACTER_INPUT);
        run.tile->news |= CHARACTER_NEWS;
        for (size_t i = 0; store->batch_flags & SHD_CHARACTER_ABSENT && i < run.count; i++) {
            const shd_character *character = record_of(command, run.index + i);
            if (character->flags & SHD_CHARACTER_ABSENT)
                forget_character(run.cameras, (uint32_t)(run.lane + i));
        }
    }
    return SHD_OK;
}

static shd_status write_floats(struct store *store, const struct command *command, uint32_t part,
                               uint32_t column) {
    TRY(shdi_need_part(store, command, part));
    FOR_RUNS (run, store, command) {
        float *cells = floats(run.cameras, part, column) + run.lane;
        run.tile->news |= VALUE_NEWS;
        for (size_t i = 0; i < run.count; i++)
            cells[i] = flush_tiny(*(const float *)record_of(command, run.index + i));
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
    FOR_RUNS (run, store, command) {
        float *trauma = floats(run.cameras, MOOD, TRAUMA) + run.lane;
        for (size_t i = 0; i < run.count; i++)
            trauma[i] = flush_tiny(v_clamp(
                trauma[i] + flush_tiny(*(const float *)record_of(command, run.index + i)), 0, 1));
    }
    return SHD_OK;
}
