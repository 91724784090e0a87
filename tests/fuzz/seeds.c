/* `seeds FOLDER` writes the first inputs of the snapshot and recording targets into its subfolders
 * of those names. */
#include "fuzz.h"

static void store(struct tape *tape, const char *folder, const char *target, int number) {
    char name[64];
    snprintf(name, sizeof name, "%s/seed-%d", target, number);
    tape_store(tape, folder, name);
    tape_release(tape);
}

static struct tape record_a_moment(struct match *match) {
    struct tape tape = {0};
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    def.hash_every = 3, def.snapshot_every = 0.15;
    shd_recorder *recorder;
    REQUIRE(shd_recorder_create(match->world, &def, tape_write, &tape, &recorder) == SHD_OK);
    shd_recorder_add_note(recorder, "map", "dunes", 5);
    shd_recorder_name_camera(recorder, match->cameras[0], "ada");
    for (int round = 0; round < 3; round++) {
        struct match then = *match;
        struct tape saved = tape_of_snapshot(match->world);
        match_advance(match);
        if (round == 1) {
            REQUIRE(shd_snapshot_restore(match->world, saved.bytes, saved.size, 0) == SHD_OK);
            *match = then;
        }
        tape_release(&saved);
        for (int step = 0; step < 3; step++) match_advance(match);
    }
    shd_recorder_destroy(recorder);
    return tape;
}

int main(int count, char **arguments) {
    if (count != 2) return 2;
    for (int number = 0; number < 16; number++) {
        struct match match = match_begin(NULL, (uint64_t)number);
        while (match.steps < (uint32_t)(number * number)) match_advance(&match);
        struct tape tape = tape_of_snapshot(match.world);
        store(&tape, arguments[1], "snapshot", number);
        if (number % 4 == 1) match_revise(&match);
        tape = record_a_moment(&match);
        store(&tape, arguments[1], "recording", number);
        shd_world_destroy(match.world);
    }
    return 0;
}
