/* What the host sets on its cameras each frame. */
#include "commands/commands.h"
#include "simd/maths.h"

enum { CHECKS_A_JOB = 2048, MOST_CHECK_JOBS = 32 };

typedef uint32_t check_fn(const void *first, size_t stride, size_t count);

struct quick_check {
    const struct command *command;
    check_fn *kernel;
    size_t count, per_job;
    uint32_t flags[MOST_CHECK_JOBS];
};

static void check_some(uint32_t job, uint32_t worker, void *context) {
    struct quick_check *check = context;
    size_t first = job * check->per_job;
    (void)worker;
    check->flags[job] = check->kernel(record_of(check->command, first), check->command->stride,
                                      MIN(check->per_job, check->count - first));
}

/* Checks the records with a kernel, and gives at least the flags that any of them has. */
static shd_status check_quickly(struct store *store, const struct command *command,
                                check_fn *kernel, uint32_t *flags) {
    struct quick_check check;
    check.command = command;
    check.kernel = kernel;
    check.count = command->stride ? command->count : MIN(command->count, 1);
    check.per_job = MAX(check.count / MOST_CHECK_JOBS + 1, CHECKS_A_JOB);
    uint32_t jobs = (uint32_t)((check.count + check.per_job - 1) / check.per_job);
    shdi_run_jobs(store, check_some, jobs, &check);
    *flags = 0;
    for (uint32_t job = 0; job < jobs; job++) *flags |= check.flags[job];
    return SHORTCUT(*flags != ODD_RECORDS) ? SHD_OK : shdi_check_records(store, command);
}

static struct records records_for(const struct command *command, const struct tile *tile) {
    return (struct records){(char *)command->records, command->stride, tile->marked};
}

static void set_shots_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                              const void *command) {
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    struct records shots = records_for(command, tile);
    (void)scratch;
    store->backend->set_shots(&cameras, &shots);
}

shd_status shdi_set_shots(struct store *store, const struct command *command, struct batch *batch) {
    uint32_t flags;
    TRY(check_quickly(store, command, store->backend->check_shots, &flags));
    TRY(shdi_batch_need(store, batch, flags & SHD_SHOT_HAS_SUBJECT ? PART_SUBJECT : PART_SHOT));
    FOR_BATCH_TILES (tile, batch) note_moves(store, tile);
    shdi_batch_run(store, batch, set_shots_of_tile, command);
    return SHD_OK;
}

static void set_characters_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                                   const void *command) {
    /* A character that leaves takes these with it. Its stride is left to coast to rest. */
    static const uint32_t parts[] = {PART_CHARACTER, PART_PLACEMENT, PART_HEADING, PART_FOOTFALL};
    struct camera_lanes cameras = camera_lanes(store, tile, NULL);
    struct records characters = records_for(command, tile);
    uint64_t departed[TILE_WORDS] = {0};
    (void)scratch;
    store->backend->set_characters(&cameras, &characters, departed);
    FOR_LANES (lane, departed)
        for (size_t p = 0; p < COUNT_OF(parts); p++)
            shdi_table_reset_part(&tile->cameras.table, parts[p], lane, 1);
}

shd_status shdi_set_characters(struct store *store, const struct command *command,
                               struct batch *batch) {
    uint32_t flags;
    TRY(check_quickly(store, command, store->backend->check_characters, &flags));
    FOR_BATCH_TILES (tile, batch) NEED(&store->error, shdi_need_character(store, tile, flags));
    FOR_BATCH_TILES (tile, batch) note_moves(store, tile);
    shdi_batch_run(store, batch, set_characters_of_tile, command);
    return SHD_OK;
}

/* A number for each camera, and the column that takes it: a named value's, or else the mood's. */
struct numbers {
    const struct command *command;
    uint32_t value_slot;
};

static void set_numbers_of_tile(struct store *store, struct tile *tile, struct scratch scratch,
                                const void *context) {
    const struct numbers *numbers = context;
    const struct cameras *cameras = &tile->cameras;
    enum command_kind kind = numbers->command->kind;
    float *column = kind == COMMAND_VALUES  ? cameras->values[numbers->value_slot].number
                    : kind == COMMAND_FOCUS ? cameras->mood.focus
                                            : cameras->mood.trauma;
    (void)store;
    (void)scratch;
    const struct command command = *numbers->command;
    FOR_LANES (lane, tile->marked) {
        float number = *(const float *)record_of(&command, cameras->identity.record[lane]);
        if (kind == COMMAND_TRAUMA) number = v_clamp(column[lane] + flush_tiny(number), 0, 1);
        column[lane] = flush_tiny(number);
    }
}

static shd_status set_numbers(struct store *store, struct batch *batch, uint32_t part,
                              struct numbers numbers) {
    TRY(shdi_check_records(store, numbers.command));
    TRY(shdi_batch_need(store, batch, part));
    shdi_batch_run(store, batch, set_numbers_of_tile, &numbers);
    return SHD_OK;
}

shd_status shdi_set_values(struct store *store, const struct command *command,
                           struct batch *batch) {
    const struct values_args *args = command->args;
    uint32_t known = store->values.count;
    uint32_t slot;
    TRY(shdi_value_add(&store->values, shd_name_id(args->name), &slot, &store->error));
    shd_status status =
        set_numbers(store, batch, PART_VALUE + slot, (struct numbers){command, slot});
    if (status != SHD_OK) store->values.count = known;
    return status;
}

shd_status shdi_set_focus(struct store *store, const struct command *command, struct batch *batch) {
    return set_numbers(store, batch, PART_MOOD, (struct numbers){command, 0});
}

shd_status shdi_add_trauma(struct store *store, const struct command *command,
                           struct batch *batch) {
    return set_numbers(store, batch, PART_MOOD, (struct numbers){command, 0});
}
