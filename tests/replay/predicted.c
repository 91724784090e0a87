/* Records that are stored as the residuals of predictions come back with every bit. */
#include "base/hash.h"
#include "replay/entries.h"
#include "take.h"

enum { CAMERAS = 40, BATCHES = 400 };

static uint64_t dice;

static uint64_t roll(uint64_t sides) {
    dice = hash_combine(dice, 0);
    return dice % sides;
}

/* Any bits at all, which are smooth, still or wild by turns. */
static void change_records(const struct def_type *type, unsigned char *records) {
    for (size_t camera = 0; camera < CAMERAS; camera++)
        for (size_t f = 0; f < type->field_count; f++) {
            unsigned char *at = records + camera * type->size + type->fields[f].offset;
            for (size_t byte = 0; byte < plain_size(&type->fields[f]); byte += 4) {
                uint32_t word;
                memcpy(&word, at + byte, sizeof word);
                uint64_t way = roll(40);
                if (way < 3) word = (uint32_t)(roll(UINT64_MAX) << roll(32));
                if (way == 3) word ^= 1u << 31;
                if (way > 25) word += (uint32_t)(camera * camera << camera % 20);
                memcpy(at + byte, &word, sizeof word);
            }
        }
}

static void assert_kept(const struct command *given, const struct command *read,
                        const struct slot_set *only) {
    size_t size = shdi_command_types[given->kind].record->size, count = 0;
    for (size_t i = 0; i < given->count; i++) {
        if (only && !has_slot(only, given->cameras[i].slot)) continue;
        assert_memory_equal(&read->cameras[count], &given->cameras[i], sizeof(shd_camera));
        assert_memory_equal(record_of(read, count), record_of(given, i), size);
        count++;
    }
    assert_int_equal(read->count, count);
}

/* Batches of every kind that can be predicted, in any order of cameras, with time going back. */
static void round_trip(const struct slot_set *only) {
    static unsigned char records[COMMAND_KINDS][CAMERAS * sizeof(union any_def)];
    struct allocator allocator = shdi_default_allocator();
    struct history writing = {.allocator = &allocator}, reading = writing;
    struct buffer buffer = {.allocator = &allocator};
    struct arena arena = {.allocator = &allocator};
    union any_def args = {0};
    shd_camera cameras[CAMERAS];
    for (uint32_t i = 0; i < CAMERAS; i++) cameras[i] = (shd_camera){i, 1};
    shd_time now = 0;
    size_t predicted = 0;
    for (int batch = 0; batch < BATCHES; batch++) {
        if (batch % 150 == 0) {
            shdi_history_forget(&writing);
            shdi_history_forget(&reading);
        }
        now += (shd_time)roll(3);
        if (now > 50 && !roll(20)) {
            now -= (shd_time)roll(50);
            shdi_history_deepen(&writing);
            shdi_history_deepen(&reading);
        }
        if (!roll(10)) cameras[roll(CAMERAS)] = (shd_camera){(uint32_t)roll(100), 2};
        for (enum command_kind kind = 0; kind < COMMAND_KINDS; kind++) {
            const struct command_type *type = &shdi_command_types[kind];
            if (!type->takes_cameras || !type->record || type->record->sized) continue;
            if (roll(3)) change_records(type->record, records[kind]);
            struct command given = {.kind = kind,
                                    .args = &args,
                                    .cameras = cameras,
                                    .count = roll(4) ? CAMERAS : 1 + roll(CAMERAS),
                                    .records = records[kind],
                                    .stride = type->record->size};
            buffer.size = 0;
            assert_int_equal(shdi_append_command(&buffer, &writing, now, &given), SHD_OK);
            if (buffer.data[0] % 2 == 0) continue; /* the plain form, which drops tiny numbers */
            struct reader reader = {buffer.data, buffer.size, false};
            struct decoding decoding = {&arena, only, now, &reading};
            struct entry_read entry;
            shdi_arena_reset(&arena);
            assert_int_equal(shdi_read_entry(&reader, &decoding, &entry), SHD_OK);
            assert_int_equal(reader.left, 0);
            assert_kept(&given, &entry.command, only);
            predicted++;
        }
    }
    assert_true(predicted > 5 * BATCHES);
    shdi_history_release(&writing);
    shdi_history_release(&reading);
    shdi_buffer_release(&buffer);
    shdi_arena_release(&arena);
    assert_int_equal(allocator.bytes, 0);
}

static void every_bit_comes_back(void **state) {
    (void)state;
    round_trip(NULL);
}

static void a_few_cameras_are_read_without_the_others(void **state) {
    (void)state;
    static struct slot_set only;
    add_slot(&only, 18);
    add_slot(&only, 70);
    round_trip(&only);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_bit_comes_back),
        cmocka_unit_test(a_few_cameras_are_read_without_the_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
