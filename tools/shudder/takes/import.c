/* `shudder import`: each file becomes a shake. */
#include <stdlib.h>

#include "../engines/cinemachine.h"
#include "../engines/file_kind.h"
#include "../engines/unreal.h"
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
    bool has_take;

    struct unreal_class *classes;      /* for each file; only Unreal's have properties */
    struct engine_shake *engine_shake; /* the one that is being made */
};

/* `own` is the name that the file gives, or is empty. Files in different folders often have one
 * name, and then the later shakes get a number. */
static bool set_name(struct job *job, size_t index, const char *own) {
    char wanted[SHD_MAX_NAME + 1];
    snprintf(wanted, sizeof wanted, "%s", own);
    if (!*own) name_after_file(job->paths[index], wanted);
    if (job->count == 1) rename_for_output(&job->output, wanted);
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
    job->has_take = true;
    bool ok = take_input_read(&input, job->paths[index], bytes) && set_name(job, index, "") &&
              make_curve_shake(&input, job->curve, &job->output, &job->arena, &job->shakes[index]);
    free(input.take.samples);
    return ok;
}

static bool fail_in(const char *path, struct error *error) {
    shdf_in_file(error, path, SHD_INVALID);
    return fail("%s", error->text);
}

static void warn_in(void *path, const char *text) { warning("%s: %s", (const char *)path, text); }

static struct engine_shake *begin_engine_shake(struct job *job, size_t index) {
    *job->engine_shake = (struct engine_shake){.warn = warn_in, .user = job->paths[index]};
    return job->engine_shake;
}

static bool finish_engine_shake(struct job *job, size_t index, const char *name) {
    const char *path = job->paths[index];
    shd_shake_def *shake = &job->shakes[index];
    struct error error;
    if (!set_name(job, index, name)) return false;
    if (make_layers(job->engine_shake, &job->arena, shake, &error)) return fail_in(path, &error);
    double peaks[3] = {0};
    estimate_peaks(shake, peaks);
    bool is_endless = shake->plays == SHD_PLAYS_UNTIL_STOPPED;
    shake->group = choose_group(&job->output, path, is_endless ? "handheld" : "impacts", peaks,
                                false, "play it at a lower strength, or ");
    shake->about = job->engine_shake->about;
    fprintf(job->output.report, "%s: %s\n%u layer%s in the group %s; it plays %s.\n", shake->name,
            shake->about, shake->layer_count, shake->layer_count == 1 ? "" : "s", shake->group,
            is_endless ? "until it is stopped" : "once");
    return true;
}

static bool import_noise_settings(struct job *job, size_t index, const struct document *bytes) {
    char name[SHD_MAX_NAME + 1];
    struct error error;
    if (read_noise_settings(bytes->text, bytes->size, name, begin_engine_shake(job, index), &error))
        return fail_in(job->paths[index], &error);
    return finish_engine_shake(job, index, name);
}

static bool import_unreal_class(struct job *job, size_t index) {
    struct unreal_class whole;
    struct error error;
    bool ok =
        !inherit_unreal_class(&job->classes[index], job->classes, job->count, &whole, &error) &&
        !read_unreal_shake(&whole, begin_engine_shake(job, index), &error);
    release_unreal_class(&whole);
    return ok ? finish_engine_shake(job, index, whole.name) : fail_in(job->paths[index], &error);
}

/* An Unreal class is only read here, since a later file may hold its parent. */
static bool import_file(struct job *job, size_t index, const struct document *bytes) {
    const char *path = job->paths[index];
    enum file_kind kind;
    struct error error;
    if (find_file_kind(path, bytes->text, bytes->size, &kind, &error)) return fail_in(path, &error);
    if (kind == FILE_TAKE) return import_take(job, index, bytes);
    if (kind == FILE_UNITY_YAML) return import_noise_settings(job, index, bytes);
    if (!read_unreal_class(bytes->text, bytes->size, &job->classes[index], &error)) return true;
    release_unreal_class(&job->classes[index]);
    return fail_in(path, &error);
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
        ok &= read_source_file(job->paths[i], &bytes) && import_file(job, i, &bytes);
        free(bytes.text);
    }
    for (size_t i = 0; i < job->count; i++)
        if (job->classes[i].properties) ok &= import_unreal_class(job, i);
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
    bool shapes_takes = job.curve.loop || job.input.keep_all || job.input.cutoff > 0 ||
                        job.input.options.fps > 0 || job.input.options.space;
    take_input_settle(&job.input);
    for (; job.paths[job.count]; job.count++) output_spare(job.paths[job.count]);
    if (job.output.name && job.count > 1) bad_usage("--name is for one file, not %zu", job.count);

    job.shakes = allocate(job.count, sizeof *job.shakes);
    job.names = json_object();
    job.classes = allocate(job.count, sizeof *job.classes);
    job.engine_shake = allocate(1, sizeof *job.engine_shake);
    bool ok = import_files(&job);
    if (ok && shapes_takes && !job.has_take)
        warning("no file is a take, so the options for takes were not used");
    for (size_t i = 0; i < job.count; i++) release_unreal_class(&job.classes[i]);
    free(job.classes);
    free(job.engine_shake);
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
    "Turn recorded camera motion, or Unreal's or Cinemachine's shakes, into shakes.",
    "A FILE is a take, FModel's JSON of an Unreal camera shake, or a Cinemachine NoiseSettings\n"
    ".asset.\n\n"
    "A take is a .chan file, a TUM trajectory (time x y z qx qy qz qw), CSV from bake, or a table\n"
    "whose header names such columns. Unless --space says otherwise, angles are in the space gltf\n"
    "and quaternions in optical (X right, Y down, Z forward); CSV from bake --applied needs it.\n"
    "Several files give a list of shakes. Without -o, the result goes to standard output.",
    run};
