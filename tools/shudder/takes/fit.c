/* `shudder fit`: a take becomes a procedural shake with the same spectrum. */
#include <stdlib.h>

#include "../engines/file_kind.h"
#include "../output.h"
#include "filter.h"
#include "fit_chart.h"
#include "shake_output.h"
#include "solve.h"
#include "take_input.h"

#define MIN_SECONDS 2.0
#define MAX_HZ 60.0

/* No shake can stand at an offset, so even --keep-all leaves out what is slower than this. */
#define MIN_CUTOFF 0.02

/* The fit is checked by playing it for about this many seconds in all, on several cameras, or for
 * so many samples if that is less. */
#define CHECK_SECONDS 640.0
enum { MAX_CHECK_SAMPLES = 40000, MIN_CHECK_CAMERAS = 3 };

static const double octave_edges[] = {0.2, 0.5, 1, 2, 4, 8};
enum { OCTAVES = COUNT_OF(octave_edges) - 1 };

struct job {
    struct shake_output output;
    struct take_input input;
    const char *chart_path;
    double tolerance;

    struct welch welch;
    double low, high;               /* the range that is fitted, in Hz */
    double *take_power, *fit_power; /* a spectrum for each axis */

    shd_shake_def shake;
    shd_layer_def layers[MAX_FITTED_LAYERS];
    char name[SHD_MAX_NAME + 1], about[320], layer_names[MAX_FITTED_LAYERS][24];
};

static void silence_still_axes(struct take *take, double tolerance) {
    for (int a = 0; a < POSE_AXES; a++) {
        double peak = 0;
        for (size_t i = 0; i < take->count; i++) peak = fmax(peak, fabs(take->samples[i].pose[a]));
        if (peak > fmax(tolerance, 1e-6)) continue;
        for (size_t i = 0; i < take->count; i++) take->samples[i].pose[a] = 0;
    }
}

static shd_status filter_poses(struct take poses, double cutoff, struct error *error) {
    double removed[3];
    poses.format = TAKE_POSES;
    return isolate_shake(&poses, cutoff, removed, NULL, error);
}

static shd_status measure_take(struct job *job, struct error *error) {
    struct take *take = &job->input.take;
    double seconds = take_length(take);
    if (seconds < MIN_SECONDS)
        return FAIL(error, SHD_INVALID,
                    ": lasts %.3g s, and a spectrum needs %g; `shudder import` keeps a short take "
                    "as it is",
                    seconds, MIN_SECONDS);
    double cutoff = job->input.keep_all ? MIN_CUTOFF : job->input.cutoff;
    if (job->input.keep_all) TRY(filter_poses(*take, cutoff, error));
    silence_still_axes(take, job->tolerance);
    welch_init(&job->welch, take, cutoff);
    job->low = fmax(0.8 * cutoff, 0.5 * job->welch.rate / (double)job->welch.segment);
    job->high = fmin(job->welch.rate / 2, MAX_HZ);
    if (job->high < 4 * job->low)
        return FAIL(error, SHD_INVALID,
                    ": has %.3g samples a second, which is too few to fit anything above %.3g Hz",
                    job->welch.rate, job->low);
    job->take_power = allocate(POSE_AXES * job->welch.bins, sizeof(double));
    job->fit_power = allocate(POSE_AXES * job->welch.bins, sizeof(double));
    welch_measure(&job->welch, take, 1, job->take_power);
    return SHD_OK;
}

/* The axes of a wave keep the take's timing, and its variation keeps it from repeating. */
static void shape_wave(const struct job *job, const struct fitted_layer *fitted,
                       shd_layer_def *layer) {
    int strongest = 0;
    for (int a = 1; a < POSE_AXES; a++)
        if (fitted->amount[a] > fitted->amount[strongest]) strongest = a;
    double turns[POSE_AXES];
    welch_phases(&job->welch, &job->input.take, fitted->speed, strongest, turns);
    for (int a = 0; a < POSE_AXES; a++)
        if (fitted->amount[a] > 0)
            channel_of(layer, a)->phase[a % 3] = flush_tiny((float)(round(100 * turns[a]) / 100));
    layer->random_phase = true;
    layer->variation.strength = 0.25f;
    layer->variation.speed = (float)round_to_digits(fmin(0.1, 0.08 / fitted->speed), 1);
}

static void make_shake(struct job *job) {
    struct fitted_layers fitted;
    solve_layers(&job->welch, job->take_power, job->low, job->high, &fitted);
    int counts[2] = {0};
    for (uint32_t l = 0; l < fitted.count; l++) {
        const struct fitted_layer *from = &fitted.items[l];
        shd_layer_def *layer = &job->layers[l];
        shd_layer_def_init(layer, sizeof *layer, from->is_wave ? SHD_KIND_WAVE : SHD_KIND_NOISE);
        snprintf(job->layer_names[l], sizeof job->layer_names[l], "%s %d",
                 from->is_wave ? "rhythm" : "band", ++counts[from->is_wave]);
        layer->name = job->layer_names[l];
        for (int a = 0; a < POSE_AXES; a++) {
            if (from->amount[a] == 0) continue;
            shd_channel *channel = channel_of(layer, a);
            channel->amount[a % 3] = (float)round_to_digits(from->amount[a], 3);
            channel->speed = (float)round_to_digits(from->speed, 3);
        }
        if (from->is_wave) shape_wave(job, from, layer);
    }
    char source[192];
    take_input_describe(&job->input, source, sizeof source);
    snprintf(job->about, sizeof job->about, "Fitted from %.3g to %.3g Hz to a %s.", job->low,
             job->high, source);
    name_after_file(job->input.path, job->name);
    rename_for_output(&job->output, job->name);

    shd_shake_def *shake = &job->shake;
    shd_shake_def_init(shake, sizeof *shake);
    shake->name = job->name;
    shake->about = job->about;
    shake->plays = SHD_PLAYS_UNTIL_STOPPED;
    shake->only_one = SHD_ONLY_ONE_CARRY_ON;
    shake->fade_in = shake->fade_out = 0.5;
    shake->layers = job->layers;
    shake->layer_count = fitted.count;
    double peaks[3] = {0};
    estimate_peaks(shake, peaks);
    const struct space *space = job->input.take.space;
    shake->group = choose_group(&job->output, job->input.path, "handheld", peaks,
                                space && space->flat, "raise --cutoff, or ");
}

/* Fills `film` from a camera that has been playing the shake for a while. */
static shd_status film_camera(const struct job *job, shd_world *world, shd_shake shake,
                              struct take *film) {
    shd_camera camera;
    shd_play_def play;
    shd_play_def_init(&play, sizeof play);
    play.delay = -job->shake.fade_in;
    TRY(shd_camera_add(world, NULL, &camera));
    TRY(shd_play(world, camera, shake, &play, NULL));
    for (size_t i = 0; i < film->count; i++) {
        shd_pose pose;
        TRY(shd_step(world, 1 / job->welch.rate));
        TRY(shd_camera_pose(world, camera, &pose));
        film->samples[i] = (struct sample){.time = (double)i / job->welch.rate,
                                           .pose = {pose.forward, pose.right, pose.up, pose.pitch,
                                                    pose.yaw, pose.roll, pose.lens}};
    }
    return shd_camera_remove(world, camera);
}

/* The check plays the shake at the take's rate, and measures that as it did the take. */
static shd_status measure_plays(struct job *job, shd_world *world, struct take *film,
                                struct error *error) {
    shd_shake_def def = job->shake;
    def.name = "fit"; /* The name seeds the noise, and the figures should not depend on it. */
    shd_shake shake;
    shd_status status = shd_shake_add(world, &def, &shake);
    double samples = fmin(CHECK_SECONDS * job->welch.rate, MAX_CHECK_SAMPLES);
    int cameras = (int)fmax(samples / (double)film->count, MIN_CHECK_CAMERAS);
    for (int i = 0; i < cameras; i++) {
        if (!status) status = film_camera(job, world, shake, film);
        if (status) break;
        TRY(filter_poses(*film, job->welch.cutoff, error));
        welch_measure(&job->welch, film, 1.0 / cameras, job->fit_power);
    }
    return status ? FAIL(error, status, ": its fit: %s", shd_world_error(world)) : SHD_OK;
}

static shd_status measure_fit(struct job *job, struct error *error) {
    shd_world_def def;
    shd_world_def_init(&def, sizeof def);
    if (job->input.take.space && job->input.take.space->flat) def.space = SHD_SPACE_2D;
    shd_world *world;
    if (shd_world_create(&def, &world)) return NO_MEMORY(error);
    struct take film = {.count = MIN(job->welch.length, 4 * job->welch.segment)};
    film.samples = allocate(film.count, sizeof *film.samples);
    shd_status status = measure_plays(job, world, &film, error);
    free(film.samples);
    shd_world_destroy(world);
    return status;
}

static double channel_power(const struct job *job, const double *spectra, int channel, double low,
                            double high) {
    double sum = 0;
    for (int a = 3 * channel; a < MIN(3 * channel + 3, POSE_AXES); a++)
        sum += welch_band(&job->welch, spectra + a * job->welch.bins, low, high);
    return sum;
}

/* The fit over the take, in dB. It is NaN outside the range, and where both are all but still. */
static double octave_error(const struct job *job, int channel, int octave) {
    double low = octave_edges[octave];
    double high = octave_edges[octave + 1];
    if (sqrt(low * high) < job->low || sqrt(low * high) > job->high) return NAN;
    double take = channel_power(job, job->take_power, channel, low, high);
    double fit = channel_power(job, job->fit_power, channel, low, high);
    double silence = 1e-8 * channel_power(job, job->take_power, channel, 0, job->welch.rate);
    return fmax(take, fit) > 100 * silence ? 10 * log10((fit + silence) / (take + silence)) : NAN;
}

static double rms_error(const struct job *job) {
    double sum = 0;
    int count = 0;
    for (int c = 0; c < 3; c++) {
        for (int octave = 0; octave < OCTAVES; octave++) {
            double error = octave_error(job, c, octave);
            if (isnan(error)) continue;
            sum += error * error;
            count++;
        }
    }
    return count ? sqrt(sum / count) : 0;
}

static void report(const struct job *job) {
    static const char *const channels[] = {"move", "tilt", "lens"};
    fprintf(stderr, "%s: %s\n%u layer%s in the group %s, for %.4g s of take.\n", job->name,
            job->about, job->shake.layer_count, job->shake.layer_count == 1 ? "" : "s",
            job->shake.group, take_length(&job->input.take));
    fputs("The shake over the take, in dB:\n  Hz  ", stderr);
    for (int octave = 0; octave < OCTAVES; octave++) {
        char label[32];
        snprintf(label, sizeof label, "%g-%g", octave_edges[octave], octave_edges[octave + 1]);
        fprintf(stderr, "%9s", label);
    }
    for (int c = 0; c < 3; c++) {
        if (channel_power(job, job->take_power, c, 0, job->welch.rate) == 0) continue;
        fprintf(stderr, "\n  %s", channels[c]);
        for (int octave = 0; octave < OCTAVES; octave++) {
            double error = octave_error(job, c, octave);
            if (isnan(error))
                fprintf(stderr, "%9s", "-");
            else
                fprintf(stderr, "%+9.1f", error);
        }
    }
    fprintf(stderr, "\nThe error is %.1f dB RMS.\n", rms_error(job));
}

static bool draw_chart(const struct job *job) {
    struct fit_chart *chart = allocate(1, sizeof *chart);
    chart->name = job->name;
    chart->take_name = job->input.path;
    chart->low = job->low;
    chart->high = job->high / exp2(1.0 / 6);
    chart->error = rms_error(job);
    for (int i = 0; i < FIT_CHART_POINTS; i++) {
        double low = fit_chart_hz(chart, i) / exp2(1.0 / 6);
        double high = fit_chart_hz(chart, i) * exp2(1.0 / 6);
        for (int a = 0; a < POSE_AXES; a++) {
            size_t first = a * job->welch.bins;
            chart->take[a][i] = sqrt(welch_band(&job->welch, job->take_power + first, low, high));
            chart->fit[a][i] = sqrt(welch_band(&job->welch, job->fit_power + first, low, high));
        }
    }
    bool ok = write_fit_chart(job->chart_path, chart);
    free(chart);
    return ok;
}

static shd_status fit(struct job *job, struct error *error) {
    TRY(measure_take(job, error));
    make_shake(job);
    if (!job->shake.layer_count)
        return FAIL(error, SHD_INVALID, ": holds no shake larger than the tolerance");
    return measure_fit(job, error);
}

static bool is_take(const char *path, const struct document *bytes) {
    enum file_kind kind;
    struct error error;
    if (find_file_kind(path, bytes->text, bytes->size, &kind, &error))
        return fail("%s%s", path, error.text);
    return kind == FILE_TAKE ||
           fail("%s: is no take; `shudder import` reads the shakes of other engines", path);
}

static bool fit_file(struct job *job, const char *path) {
    struct document bytes = {0};
    bool ok = read_source_file(path, &bytes) && is_take(path, &bytes) &&
              take_input_read(&job->input, path, &bytes);
    free(bytes.text);
    if (!ok) return false;
    struct error error;
    if (fit(job, &error)) return fail("%s%s", path, error.text);
    if (job->chart_path && !draw_chart(job)) return false;
    if (!write_shakes(&job->output, &job->shake, 1)) return false;
    report(job);
    return true;
}

static bool run(int argc, char **argv) {
    struct job job = {.tolerance = 0.01};
    bool loop;
    const struct flag flags[] = {
        SHAKE_OUTPUT_FLAGS(&job.output),
        {"plot", 0, "FILE", "draw both spectra in a .png or .svg file", read_text, &job.chart_path},
        TAKE_FLAGS(&job.input),
        {"tolerance", 0, "SIZE",
         "an axis that stays within this many cm or degrees is still (0.01)", read_tolerance,
         &job.tolerance},
        {"loop", 0, NULL, "is not needed: a fitted shake plays until it is stopped", read_switch,
         &loop},
        {0},
    };
    const char *path = *read_flags(argc, argv, flags);
    take_input_settle(&job.input);
    if (job.chart_path && !has_extension(job.chart_path, ".png") &&
        !has_extension(job.chart_path, ".svg"))
        bad_usage("--plot takes FILE.png or FILE.svg");
    if (job.chart_path && job.output.path && !strcmp(job.chart_path, job.output.path))
        bad_usage("--plot and --output name the same file");
    bool ok = fit_file(&job, path);
    welch_release(&job.welch);
    free(job.take_power);
    free(job.fit_power);
    free(job.input.take.samples);
    return ok;
}

const struct subcommand fit_subcommand = {
    "fit",
    "TAKE",
    1,
    1,
    "Make a shake of noise and waves that moves like a recorded take.",
    "TAKE is as for import. The shake has up to ten layers, never repeats, and differs on each\n"
    "camera. Its error in each octave goes to standard error. Without -o, the shake goes to\n"
    "standard output.",
    run};
