#include "input.h"
#include "output.h"

static shd_bool write_bytes(const void *bytes, size_t size, void *file) {
    return fwrite(bytes, 1, size, file) == size;
}

static bool record(struct input *input, const shd_recorder_def *def, const struct output *output) {
    shd_recorder *recorder;
    shd_status status = shd_scene_record(input->scene, def, write_bytes, output->file, &recorder);
    if (status) return output_ok(output) && input_ok(input, status);
    bool ok = input_play_to(input, input->info.duration, "recording");
    if (ok && shd_recorder_finish(recorder))
        ok = output_ok(output) && fail("%s: %s", output->name, shd_recorder_error(recorder));
    shd_recorder_destroy(recorder);
    return ok;
}

static bool run(int argc, char **argv) {
    struct input input;
    input_init(&input);
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    const char *path = NULL;
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write, such as match.shudder", read_text, &path},
        {"snapshot-every", 0, "SECONDS", "the most that a seek has to replay (30)", read_seconds,
         &def.snapshot_every},
        {"hash-every", 0, "N", "steps between the hashes that a player checks (1)", read_count,
         &def.hash_every},
        STAGE_FLAGS(&input),
        MACHINE_FLAGS(&input),
        {0},
    };
    const char *name = *read_flags(argc, argv, flags);
    if (!path) bad_usage("record needs -o FILE.shudder");
    struct output output;
    bool ok = input_open(&input, name) && output_open(&output, path) &&
              output_close(&output, record(&input, &def, &output));
    input_close(&input);
    return ok;
}

const struct subcommand record_subcommand = {
    "record",
    "SCENE -o FILE",
    1,
    1,
    "Play a scene into a recording.",
    "The recording needs no other file, and bakes to the same rows as the scene on any machine.",
    run};
