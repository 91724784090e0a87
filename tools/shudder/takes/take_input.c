#include "take_input.h"

#include <strings.h>

#include "../output.h"
#include "filter.h"

#define DEFAULT_FPS 24

/* Pans and dollies lie below this many Hz, and an operator's sway lies above. */
#define DEFAULT_CUTOFF 0.25

static const struct {
    const char *name;
    const struct space *space;
} spaces[] = {
    {"unreal", &shdi_spaces[SHD_SPACE_UNREAL]},
    {"unity", &shdi_spaces[SHD_SPACE_UNITY]},
    {"gltf", &shdi_spaces[SHD_SPACE_GLTF]},
    {"blender", &shdi_spaces[SHD_SPACE_BLENDER]},
    {"2d", &shdi_spaces[SHD_SPACE_2D]},
    {"optical", &shdf_optical_space},
    {"euroc", &shdf_euroc_space},
};

const char *read_take_space(char *text, void *to) {
    for (size_t i = 0; i < COUNT_OF(spaces); i++) {
        if (strcasecmp(text, spaces[i].name) != 0) continue;
        *(const struct space **)to = spaces[i].space;
        return NULL;
    }
    return "one of unreal, unity, gltf, blender, 2d, optical, euroc";
}

const char *read_take_rate(char *text, void *to) {
    const double *rate = to;
    if (read_positive(text, to) || *rate < 0.001 || *rate > 1e6)
        return "a number from 0.001 to 1000000";
    return NULL;
}

void take_input_settle(struct take_input *input) {
    if (input->keep_all && input->cutoff > 0)
        bad_usage("give either --cutoff or --keep-all, not both");
    if (!input->keep_all && input->cutoff == 0) input->cutoff = DEFAULT_CUTOFF;
    input->has_fps = input->options.fps > 0;
    if (!input->has_fps) input->options.fps = DEFAULT_FPS;
    struct rotation_order *order = &input->options.order;
    if (order->axis[0] == order->axis[1]) *order = (struct rotation_order){{0, 1, 2}};
}

bool read_source_file(const char *path, struct document *bytes) {
    FILE *file = stdin;
    struct error error;
    if (strcmp(path, "-") != 0 && shdf_open_file(path, &file, &error))
        return fail("%s%s", path, error.text);
    shd_status status = shdf_read_bytes(file, MAX_TAKE_BYTES + 1, bytes, &error);
    if (file != stdin) fclose(file);
    return !status || fail("%s%s", path, error.text);
}

bool take_input_read(struct take_input *input, const char *path, const struct document *bytes) {
    struct take *take = &input->take;
    struct error error;
    struct take_cuts cuts = {0};
    input->path = path;
    input->options.is_chan = has_extension(path, ".chan");
    if (shdf_read_take(bytes->text, bytes->size, &input->options, take, &error) ||
        isolate_shake(take, input->cutoff, input->removed, input->keep_cuts ? NULL : &cuts, &error))
        return fail("%s%s", path, error.text);
    if (cuts.count)
        warning("%s: has %zu cut%s, %sat %.3f s; its shots were joined, and --keep-cuts keeps such "
                "jumps as shake",
                path, cuts.count, cuts.count > 1 ? "s" : "", cuts.count > 1 ? "the first " : "",
                take->start + cuts.first);
    if (take->repeats)
        warning("%s: %zu rows repeat the time of the row before, and were left out", path,
                take->repeats);
    if (*take->unknown_columns)
        warning("%s: these columns are not understood, and were left out: %s", path,
                take->unknown_columns);
    if (take->counts_frames && !input->has_fps)
        warning("%s: does not say its frame rate; it was read at %d fps, and --fps gives another",
                path, DEFAULT_FPS);
    if (!take->counts_frames && input->has_fps)
        warning("%s: has times of its own, so --fps was not used", path);
    return true;
}

void take_input_describe(const struct take_input *input, char *text, size_t size) {
    static const char *const formats[] = {[TAKE_CHAN] = ".chan",
                                          [TAKE_TUM] = "TUM",
                                          [TAKE_APPLIED] = "applied CSV",
                                          [TAKE_POSES] = "CSV of poses"};
    const struct take *take = &input->take;
    const int *axis = input->options.order.axis;
    char rate[32] = "";
    char order[16] = "";
    char space[32] = "";
    char filter[64] = "all of its motion kept";
    if (take->counts_frames) snprintf(rate, sizeof rate, " at %g fps", input->options.fps);
    if (take->format == TAKE_CHAN)
        snprintf(order, sizeof order, ", order %c%c%c", 'X' + axis[0], 'X' + axis[1],
                 'X' + axis[2]);
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (take->format != TAKE_POSES && take->space == spaces[i].space)
            snprintf(space, sizeof space, ", %s space", spaces[i].name);
    if (!input->keep_all) snprintf(filter, sizeof filter, "high-passed at %g Hz", input->cutoff);
    bool has_timed_angles = take->format == TAKE_CHAN && !take->counts_frames;
    snprintf(text, size, "recorded take (%s%s%s%s), %s",
             has_timed_angles ? "times and angles" : formats[take->format], rate, order, space,
             filter);
}

void take_input_report_filter(const struct take_input *input, FILE *report) {
    static const char *const channels[] = {"move", "tilt", "lens"};
    if (input->keep_all) return;
    int shown = 0;
    for (int c = 0; c < 3; c++) {
        if (isnan(input->removed[c])) continue;
        fprintf(report, "%s %.0f%% of the %s", shown ? "," : "The filter took",
                100 * input->removed[c], channels[c]);
        shown++;
    }
    if (shown) fputs(", by RMS; a lower --cutoff keeps more.\n", report);
}
