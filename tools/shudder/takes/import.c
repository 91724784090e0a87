/* `shudder import`: each file becomes a shake. */
#include <stdlib.h>

#include "../output.h"
#include "curve_shake.h"

enum { MAX_FILES = SHD_MAX_SHAKES };

struct job {
    struct shake_output output;
    struct take_input input;
    struct curve_options curve;
    struct arena arena;

    char **paths;
    size_t count;
    shd_shake_def *shakes;
    json_t *names; /* those that are taken, as a set */
};

/* Files in different folders often have one name, and then the later shakes get a number. */
static bool set_name(struct job *job, size_t index, const char *wanted) {
    char *name = shdi_arena_take(&job->arena, SHD_MAX_NAME + 1);
    if (!name) return fail("out of memory");
    snprintf(name, SHD_MAX_NAME + 1, "%s", wanted);
    for (int number = 2; json_object_get(job->names, name); number++)
        snprintf(name, SHD_MAX_NAME + 1, "%.*s_%d", whole_characters(wanted, SHD_MAX_NAME - 8),
                 wanted, number);
    if (strcmp(name, wanted) != 0)
        warning("%s: an earlier shake is called \"%s\", so this one is \"%s\"", job->paths[index],
                wanted, name);
    job->shakes[index].name = name;
    return !json_object_set_new_nocheck(job->names, name, json_true()) || fail("out of memory");
}

static bool import_take(struct job *job, size_t index, const struct document *bytes) {
    struct take_input input = job->input;
    char name[SHD_MAX_NAME + 1];
    if (job->count == 1)
        choose_name(&job->output, job->paths[index], name);
    else
        name_after_file(job->paths[index], name);
    bool ok = take_input_read(&input, job->paths[index], bytes) && set_name(job, index, name) &&
              make_curve_shake(&input, job->curve, &job->output, &job->arena, &job->shakes[index]);
    free(input.take.samples);
    return ok;
}

/* It goes on past a bad file, so that one run names every fault. */
static bool import_files(struct job *job) {
    char *report = NULL;
    size_t report_size;
    job->output.report = open_memstream(&report, &report_size);
    if (!job->output.report) return fail("out of memory");
    bool ok = true;
    for (size_t i = 0; i < job->count; i++) {
        struct document bytes = {0};
        shd_shake_def_init(&job->shakes[i], sizeof job->shakes[i]);
        ok &= read_source_file(job->paths[i], &bytes) && import_take(job, i, &bytes);
        free(bytes.text);
    }
    ok = ok && write_shakes(&job->output, job->shakes, job->count);
    if (!fclose(job->output.report) && ok) fputs(report, stderr);
    free(report);
    return ok;
}

static bool run(int argc, char **argv) {
    struct allocator allocator = shdi_default_allocator();
    struct job job = {.curve.tolerance = 0.01, .arena = {&allocator, NULL}};
    const struct flag flags[] = {
        SHAKE_OUTPUT_FLAGS(&job.output),
        TAKE_FLAGS(&job.input),
        {"tolerance", 0, "ERROR",
         "how far a take's curve may be from a sample, in cm and degrees (0.01)", read_tolerance,
         &job.curve.tolerance},
        {"loop", 0, NULL, "make a seamless loop of a take, which plays until it is stopped",
         read_switch, &job.curve.loop},
        {0},
    };
    job.paths = read_flags(argc, argv, flags);
    take_input_settle(&job.input);
    for (; job.paths[job.count]; job.count++) output_spare(job.paths[job.count]);
    if (job.output.name && job.count > 1) bad_usage("--name is for one file, not %zu", job.count);

    job.shakes = allocate(job.count, sizeof *job.shakes);
    job.names = json_object();
    bool ok = import_files(&job);
    json_decref(job.names);
    free(job.shakes);
    shdi_arena_release(&job.arena);
    return ok;
}

const struct subcommand import_subcommand = {
    "import",
    "FILE...",
    1,
    MAX_FILES,
    "Turn recorded camera motion into shakes.",
    "A take is a .chan file, a TUM trajectory (time x y z qx qy qz qw), CSV from bake, or a table\n"
    "whose header names such columns. Unless --space says otherwise, angles are in the space gltf\n"
    "and quaternions in optical (X right, Y down, Z forward); CSV from bake --applied needs it.\n"
    "Several files give a list of shakes. Without -o, the result goes to standard output.",
    run};
