#include "curve_shake.h"

#include "filter.h"
#include "keys.h"

struct curve_shake {
    shd_layer_def layer;
    char about[256];
    uint32_t key_count;
    double worst; /* the largest distance of a sample from its curve */
};

static shd_status make_layer(struct take *take, struct curve_options options, struct arena *arena,
                             struct curve_shake *curve, struct error *error) {
    shd_layer_def_init(&curve->layer, sizeof curve->layer, SHD_KIND_CURVE);
    if (options.loop) TRY(close_loop(take, error));
    for (int a = 0; a < POSE_AXES; a++) {
        struct thinned axis;
        TRY(thin_axis(take, a, options.tolerance, options.loop, arena, &axis, error));
        channel_of(&curve->layer, a)->keys[a % 3] = axis.keys;
        channel_of(&curve->layer, a)->key_count[a % 3] = axis.count;
        curve->key_count += axis.count;
        curve->worst = fmax(curve->worst, axis.worst);
    }
    return SHD_OK;
}

/* A take is an operator's work, unless it is too large for that group. */
static const char *group_of(const struct take_input *input, const struct shake_output *output) {
    const struct take *take = &input->take;
    double peaks[3] = {0};
    for (size_t i = 0; i < take->count; i++) add_pose_to_peaks(take->samples[i].pose, peaks);
    return choose_group(output, input->path, "handheld", peaks, take->space && take->space->flat,
                        input->keep_all ? "leave out --keep-all, or " : "raise --cutoff, or ");
}

bool make_curve_shake(struct take_input *input, struct curve_options options,
                      const struct shake_output *output, struct arena *arena,
                      shd_shake_def *shake) {
    struct take *take = &input->take;
    struct curve_shake *curve = shdi_arena_take(arena, sizeof *curve);
    struct error error;
    if (!curve) return fail("out of memory");
    if (make_layer(take, options, arena, curve, &error))
        return fail("%s%s", input->path, error.text);
    char source[192];
    take_input_describe(input, source, sizeof source);
    snprintf(curve->about, sizeof curve->about, "A %s, within %g cm and degrees.", source,
             options.tolerance);

    shake->about = curve->about;
    shake->group = group_of(input, output);
    shake->layers = &curve->layer;
    shake->layer_count = 1;
    if (options.loop) {
        curve->layer.loop = true;
        curve->layer.random_phase = true;
        shake->plays = SHD_PLAYS_UNTIL_STOPPED;
    } else if (!input->keep_all) {
        /* A filtered take starts and ends away from rest, so it needs the shake's fades. */
        curve->layer.when = SHD_WHEN_CONTINUOUS;
        shake->duration = round(take_length(take) * 1e6) / 1e6;
        shake->fade_in = shake->fade_out = fmin(0.5, shake->duration / 8);
    }

    if (!curve->key_count) warning("%s: holds no shake larger than the tolerance", input->path);
    fprintf(output->report,
            "%s: %s\n%.4g s in the group %s; %u keys for %zu samples, at most %.3g off.\n",
            shake->name, shake->about, take_length(take), shake->group, curve->key_count,
            take->count, curve->worst);
    take_input_report_filter(input, output->report);
    return true;
}
