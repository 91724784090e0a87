#include "coverage.h"

#include <stdio.h>

#include "replay/parts.h"
#include "world/observe.h"
#include "world/world.h"

enum { WIRE_IDS = 1 << 16 };

struct column_use {
    bool is_declared, is_saved;
};

static bool has_command[COMMAND_KINDS], has_part_kind[PART_KINDS];
static struct column_use camera_columns[WIRE_IDS], play_columns[WIRE_IDS];

static void note_command(void *user, const struct command *command) {
    (void)user;
    has_command[command->kind] = true;
}

void note_commands(shd_world *world) {
    *shdi_observer(world) = (struct observer){.accepted = note_command};
}

void note_parts(const struct tape *recording) {
    struct part_head head;
    for (size_t offset = sizeof(struct preamble); offset < recording->size;
         offset += HEAD_SIZE + (size_t)head.size + SEAL_SIZE) {
        memcpy(&head, recording->bytes + offset, HEAD_SIZE);
        has_part_kind[head.kind] = true;
    }
}

/* A snapshot leaves out a column whose cells are all at their default. */
static void note_table(const struct table *table, struct column_use uses[WIRE_IDS]) {
    const struct schema *schema = table->schema;
    for (uint32_t c = 0; c < schema->count; c++)
        uses[wire_id_of(&schema->columns[c])].is_declared = true;
    for (const uint16_t *c = table->present; c < table->present + table->present_count; c++) {
        const struct column *column = &schema->columns[*c];
        const uint32_t *words = table->view[*c];
        for (size_t i = 0; i < table->count * cell_size(column) / sizeof *words; i++)
            uses[wire_id_of(column)].is_saved |= words[i] != column->fallback.bits;
    }
}

void note_columns(const shd_world *world) {
    FOR_TILES (tile, &world->store) {
        note_table(&tile->cameras.table, camera_columns);
        FOR_POOLS (pool, tile) note_table(&pool->table, play_columns);
    }
}

static bool lacks(bool is_missing, const char *what, int number) {
    if (is_missing) printf("no kept file has %s %d\n", what, number);
    return is_missing;
}

int report_what_is_missing(void) {
    int missing = 0;
    for (int kind = 0; kind < COMMAND_KINDS; kind++)
        missing += lacks(!has_command[kind], "command", kind);
    for (int kind = 0; kind < PART_KINDS; kind++)
        missing += lacks(!has_part_kind[kind], "a part of kind", kind);
    for (int id = DERIVED + 1; id < WIRE_IDS; id++) {
        struct column_use camera = camera_columns[id], play = play_columns[id];
        missing += lacks(camera.is_declared && !camera.is_saved, "the cameras' column", id);
        missing += lacks(play.is_declared && !play.is_saved, "the plays' column", id);
    }
    return missing;
}
