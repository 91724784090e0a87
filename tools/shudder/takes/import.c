/* `shudder import`: a take becomes a shake with one curve layer. */
#include <stdlib.h>
#include <strings.h>

#include "../output.h"
#include "../show.h"
#include "defs/types.h"
#include "json/document.h"
#include "take.h"

enum { MOST_TAKE_BYTES = 256 << 20 };
#define USUAL_CUTOFF 0.25 /* Hz: pans and dollies lie below this, and an operator's sway above */

static const char *const space_names[] = {"unreal", "unity", "gltf", "blender", "2d", "optical"};

struct job {
    const char *path, *output, *name, *group;
    struct take_options options;
    double cutoff, tolerance;
    bool keep_all, loop;

    struct take take;
    struct thinned axes[POSE_AXES];
};

static const struct space *space_at(size_t index) {
    return index <= SHD_SPACE_2D ? &shdi_spaces[index] : &optical_space;
}

static const char *read_space(char *text, void *to) {
    for (size_t i = 0; i < COUNT_OF(space_names); i++)
        if (!strcasecmp(text, space_names[i]))
            return *(const struct space **)to = space_at(i), NULL;
    return "one of unreal, unity, gltf, blender, 2d, optical";
}

static const char *read_rate(char *text, void *to) {
    double *rate = to;
    return read_positive(text, to) || *rate < 0.001 || *rate > 1e6
               ? "a number from 0.001 to 1000000"
               : NULL;
}

static const char *read_tolerance(char *text, void *to) {
    return read_number(text, to) || *(double *)to < 0 ? "cm and degrees, 0 or more" : NULL;
}

static const char *read_name(char *text, void *to) {
    return read_text(text, to) || strlen(text) > SHD_MAX_NAME ? "a name of 1 to 127 bytes" : NULL;
}

static shd_status load(struct job *job, struct error *error) {
    FILE *file = stdin;
    if (strcmp(job->path, "-") != 0) TRY(shdf_open_file(job->path, &file, error));
    struct document bytes = {0};
    shd_status status = shdf_read_bytes(file, MOST_TAKE_BYTES + 1, &bytes, error);
    fclose(file);
    if (bytes.size > MOST_TAKE_BYTES)
        status =
            FAIL(error, SHD_LIMIT, ": is larger than the limit of %d MiB", MOST_TAKE_BYTES >> 20);
    if (!status) status = read_take(bytes.text, bytes.size, &job->options, &job->take, error);
    free(bytes.text);
    return status;
}

static shd_status make_keys(struct job *job, struct arena *arena, struct error *error) {
    TRY(load(job, error));
    TRY(isolate_shake(&job->take, job->cutoff, error));
    if (job->loop) TRY(close_loop(&job->take, error));
    for (int a = 0; a < POSE_AXES; a++)
        TRY(thin_axis(&job->take, a, job->tolerance, job->loop, arena, &job->axes[a], error));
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
    shdi_default_mixer(job->take.space && job->take.space->flat ? SHD_SPACE_2D : SHD_SPACE_UNREAL,
                       &mixer);
    if (!fits(&job->take, mixer.def.ceiling.limit, 0.9))
        warning("%s: moves more than the default mixer lets through; %sraise the mixer's limits",
                job->path, job->keep_all ? "leave out --keep-all, or " : "raise --cutoff, or ");
    if (job->group) return job->group;
    const shd_group_def *handheld = &mixer.groups[shdi_group_index(&mixer.def, "handheld")];
    return fits(&job->take, handheld->knee, 1) ? "handheld" : "cinematic";
}

/* How the take was read and treated, with all that had to be assumed. */
static void describe(const struct job *job, char *text, size_t size) {
    static const char *const formats[] = {".chan", "TUM", "applied CSV", "CSV of poses"};
    const struct take *take = &job->take;
    const int *axis = job->options.order.axis;
    char chan[64] = "", space[32] = "", filter[64] = "all of its motion kept";
    if (take->format == TAKE_CHAN)
        snprintf(chan, sizeof chan, " at %g fps, order %c%c%c", job->options.fps, 'X' + axis[0],
                 'X' + axis[1], 'X' + axis[2]);
    for (size_t i = 0; take->format != TAKE_POSES && i < COUNT_OF(space_names); i++)
        if (take->space == space_at(i)) snprintf(space, sizeof space, ", %s space", space_names[i]);
    if (!job->keep_all) snprintf(filter, sizeof filter, "high-passed at %g Hz", job->cutoff);
    snprintf(text, size, "A recorded take (%s%s%s), %s, within %g cm and degrees.",
             formats[take->format], chan, space, filter, job->tolerance);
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
    uint32_t keys = 0;
    double worst = 0;
    for (int a = 0; a < POSE_AXES; a++)
        keys += job->axes[a].count, worst = fmax(worst, job->axes[a].worst);
    if (job->take.repeats)
        warning("%s: %zu rows repeat the time of the row before, and were left out", job->path,
                job->take.repeats);
    if (!keys) warning("%s: holds no shake larger than the tolerance", job->path);
    fprintf(stderr, "%s: %s\n%.4g s in the group %s; %u keys for %zu samples, at most %.3g off.\n",
            shake->name, shake->about, job->take.samples[job->take.count - 1].time, shake->group,
            keys, job->take.count, worst);
}

static bool write_shake(const struct job *job) {
    shd_layer_def layer;
    shd_layer_def_init(&layer, sizeof layer, SHD_KIND_CURVE);
    shd_channel *channels[] = {&layer.move, &layer.tilt, &layer.lens};
    for (int a = 0; a < POSE_AXES; a++) {
        channels[a / 3]->keys[a % 3] = job->axes[a].keys;
        channels[a / 3]->key_count[a % 3] = job->axes[a].count;
    }
    char name[SHD_MAX_NAME + 1], about[256];
    bool named_file = job->output && has_extension(job->output, ".json");
    stem_of(named_file ? job->output : strcmp(job->path, "-") != 0 ? job->path : "take", name);
    describe(job, about, sizeof about);

    shd_shake_def shake;
    shd_shake_def_init(&shake, sizeof shake);
    shake.name = job->name ? job->name : name, shake.about = about;
    shake.group = choose_group(job);
    shake.layers = &layer, shake.layer_count = 1;
    if (job->loop) {
        layer.loop = true, shake.plays = SHD_PLAYS_UNTIL_STOPPED;
    } else if (!job->keep_all) {
        /* A filtered take starts and ends away from rest, so it needs the shake's fades. */
        layer.when = SHD_WHEN_CONTINUOUS;
        shake.duration = round(job->take.samples[job->take.count - 1].time * 1e6) / 1e6;
        shake.fade_in = shake.fade_out = fmin(0.5, shake.duration / 8);
    }

    char *json = json_of(&shake, NULL);
    struct output output;
    bool ok = json && output_open(&output, job->output);
    if (ok) fputs(json, output.file), ok = output_close(&output, true);
    if (ok) report(job, &shake);
    free(json);
    return ok;
}

static bool run(int argc, char **argv) {
    struct job job = {.options = {.fps = 24, .order = {{0, 1, 2}}}, .tolerance = 0.01};
    const struct flag flags[] = {
        {"output", 'o', "FILE", "where to write the shake", read_text, &job.output},
        {"name", 0, "NAME", "its name (that of the file)", read_name, &job.name},
        {"group", 0, "GROUP", "its mixer group (handheld, or cinematic if it is large)", read_name,
         &job.group},
        {"fps", 0, "RATE", "of a .chan file's frames (24)", read_rate, &job.options.fps},
        {"rotation-order", 0, "ORDER", "of a .chan file's angles (XYZ; Nuke's is ZXY)",
         read_rotation_order, &job.options.order},
        {"space", 0, "SPACE", "the take's axes and units: a scene's space, or optical", read_space,
         &job.options.space},
        {"camera", 0, "NAME", "the camera to take from a CSV that has several", read_text,
         &job.options.camera},
        {"cutoff", 0, "HZ", "slower motion is the intended move, and is left out (0.25)", read_rate,
         &job.cutoff},
        {"keep-all", 0, NULL, "leave nothing out", read_switch, &job.keep_all},
        {"tolerance", 0, "ERROR",
         "how far the curve may be from a sample, in cm and degrees (0.01)", read_tolerance,
         &job.tolerance},
        {"loop", 0, NULL, "make a seamless loop, which plays until it is stopped", read_switch,
         &job.loop},
        {0},
    };
    job.path = *read_flags(argc, argv, flags);
    job.options.is_chan = has_extension(job.path, ".chan");
    if (job.keep_all && job.cutoff > 0) bad_usage("give either --cutoff or --keep-all, not both");
    if (!job.keep_all && job.cutoff == 0) job.cutoff = USUAL_CUTOFF;

    struct allocator allocator = shdi_default_allocator();
    struct arena arena = {&allocator, NULL};
    struct error error;
    bool ok =
        make_keys(&job, &arena, &error) ? fail("%s%s", job.path, error.text) : write_shake(&job);
    shdi_arena_release(&arena);
    free(job.take.samples);
    return ok;
}

const struct subcommand import_subcommand = {
    "import",
    "TAKE",
    1,
    1,
    "Turn recorded camera motion into a shake.",
    "TAKE is a .chan file, a TUM trajectory (time x y z qx qy qz qw), or CSV from bake, plain or\n"
    "--applied. Unless --space says otherwise, .chan is in the space gltf, TUM in optical (X "
    "right,\n"
    "Y down, Z forward) and applied CSV in unreal. Without -o, the shake goes to standard output.",
    run};
