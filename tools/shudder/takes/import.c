/* `shudder import`: a take becomes a shake with one curve layer. */
#include <stdlib.h>

#include "../output.h"
#include "../show.h"
#include "defs/types.h"
#include "filter.h"
#include "keys.h"
#include "take_input.h"

struct job {
    const char *output, *name, *group;
    double tolerance;
    bool loop;
    struct take_input input;
    struct thinned axes[POSE_AXES];
};

static const char *read_tolerance(char *text, void *to) {
    return read_number(text, to) || *(double *)to < 0 ? "cm and degrees, 0 or more" : NULL;
}

static const char *read_name(char *text, void *to) {
    return read_text(text, to) || strlen(text) > SHD_MAX_NAME ? "a name of 1 to 127 bytes" : NULL;
}

static shd_status make_keys(struct job *job, struct arena *arena, struct error *error) {
    struct take *take = &job->input.take;
    if (job->loop) TRY(close_loop(take, error));
    for (int a = 0; a < POSE_AXES; a++)
        TRY(thin_axis(take, a, job->tolerance, job->loop, arena, &job->axes[a], error));
    return SHD_OK;
}

/* Whether the take passes a squeeze unchanged. */
static bool fits(const struct take *take, const float knee[3], double share) {
    for (size_t i = 0; i < take->count; i++) {
        const double *pose = take->samples[i].pose;
        if (hypot(pose[0], hypot(pose[1], pose[2])) > share * knee[0]) return false;
        for (int a = 3; a < POSE_AXES; a++)
            if (fabs(pose[a]) > share * knee[a / 3]) return false;
    }
    return true;
}

/* A take is an operator's work, unless it is too large for that group. */
static const char *choose_group(const struct job *job) {
    struct default_mixer mixer;
    shdi_default_mixer(job->input.take.space && job->input.take.space->flat ? SHD_SPACE_2D
                                                                            : SHD_SPACE_UNREAL,
                       &mixer);
    if (!fits(&job->input.take, mixer.def.ceiling.limit, 0.9))
        warning("%s: moves more than the default mixer lets through; %sraise the mixer's limits",
                job->input.path,
                job->input.keep_all ? "leave out --keep-all, or " : "raise --cutoff, or ");
    if (job->group) return job->group;
    const shd_group_def *handheld = &mixer.groups[shdi_group_index(&mixer.def, "handheld")];
    return fits(&job->input.take, handheld->knee, 1) ? "handheld" : "cinematic";
}

/* A file's name without its folder and extension, cut between characters if it is long. */
static void stem_of(const char *path, char name[SHD_MAX_NAME + 1]) {
    const char *slash = strrchr(path, '/'), *start = slash ? slash + 1 : path;
    const char *dot = strrchr(start, '.');
    size_t length = MIN(dot && dot > start ? (size_t)(dot - start) : strlen(start), SHD_MAX_NAME);
    while (length && (start[length] & 0xc0) == 0x80) length--;
    snprintf(name, SHD_MAX_NAME + 1, "%.*s", (int)length, start);
}

static void report(const struct job *job, const shd_shake_def *shake) {
    const struct take *take = &job->input.take;
    uint32_t keys = 0;
    double worst = 0;
    for (int a = 0; a < POSE_AXES; a++) {
        keys += job->axes[a].count;
        worst = fmax(worst, job->axes[a].worst);
    }
    if (!keys) warning("%s: holds no shake larger than the tolerance", job->input.path);
    fprintf(stderr, "%s: %s\n%.4g s in the group %s; %u keys for %zu samples, at most %.3g off.\n",
            shake->name, shake->about, take_length(take), shake->group, keys, take->count, worst);
    take_input_report_filter(&job->input);
}

static bool write_shake(const struct job *job) {
    shd_layer_def layer;
    shd_layer_def_init(&layer, sizeof layer, SHD_KIND_CURVE);
    shd_channel *channels[] = {&layer.move, &layer.tilt, &layer.lens};
    for (int a = 0; a < POSE_AXES; a++) {
        channels[a / 3]->keys[a % 3] = job->axes[a].keys;
        channels[a / 3]->key_count[a % 3] = job->axes[a].count;
    }
    char name[SHD_MAX_NAME + 1], source[192], about[256];
    const char *path = job->input.path;
    bool named_file = job->output && has_extension(job->output, ".json");
    stem_of(named_file ? job->output : strcmp(path, "-") != 0 ? path : "take", name);
    take_input_describe(&job->input, source, sizeof source);
    snprintf(about, sizeof about, "A %s, within %g cm and degrees.", source, job->tolerance);

    shd_shake_def shake;
    shd_shake_def_init(&shake, sizeof shake);
    shake.name = job->name ? job->name : name;
    shake.about = about;
    shake.group = choose_group(job);
    shake.layers = &layer;
    shake.layer_count = 1;
    if (job->loop) {
        layer.loop = true;
        shake.plays = SHD_PLAYS_UNTIL_STOPPED;
    } else if (!job->input.keep_all) {
        /* A filtered take starts and ends away from rest, so it needs the shake's fades. */
        layer.when = SHD_WHEN_CONTINUOUS;
        shake.duration = round(take_length(&job->input.take) * 1e6) / 1e6;
        shake.fade_in = shake.fade_out = fmin(0.5, shake.duration / 8);
    }

    char *json = json_of(&shake, NULL);
    struct output output;
    bool ok = json && output_open(&output, job->output);
    if (ok) {
        fputs(json, output.file);
        ok = output_close(&output, true);
    }
    if (ok) report(job, &shake);
    free(json);
    return ok;
}

static bool run(int argc, char **argv) {
    struct job job = {.tolerance = 0.01};
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write the shake", read_text, &job.output},
        {"name", 0, "NAME", "its name (that of the file)", read_name, &job.name},
        {"group", 0, "GROUP", "its mixer group (handheld, or cinematic if it is large)", read_name,
         &job.group},
        TAKE_FLAGS(&job.input),
        {"tolerance", 0, "ERROR",
         "how far the curve may be from a sample, in cm and degrees (0.01)", read_tolerance,
         &job.tolerance},
        {"loop", 0, NULL, "make a seamless loop, which plays until it is stopped", read_switch,
         &job.loop},
        {0},
    };
    const char *path = *read_flags(argc, argv, flags);
    take_input_settle(&job.input);

    struct allocator allocator = shdi_default_allocator();
    struct arena arena = {&allocator, NULL};
    struct document bytes = {0};
    struct error error;
    bool ok = read_source_file(path, &bytes) && take_input_read(&job.input, path, &bytes);
    free(bytes.text);
    if (ok)
        ok = make_keys(&job, &arena, &error) ? fail("%s%s", path, error.text) : write_shake(&job);
    shdi_arena_release(&arena);
    free(job.input.take.samples);
    return ok;
}

const struct subcommand import_subcommand = {
    "import",
    "TAKE",
    1,
    1,
    "Turn recorded camera motion into a shake.",
    "TAKE is a .chan file, a TUM trajectory (time x y z qx qy qz qw), CSV from bake, or a table\n"
    "whose header names such columns. Unless --space says otherwise, angles are in the space gltf\n"
    "and quaternions in optical (X right, Y down, Z forward); CSV from bake --applied needs it.\n"
    "Without -o, the shake goes to standard output.",
    run};
