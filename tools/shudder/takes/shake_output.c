#include "shake_output.h"

#include <stdlib.h>

#include "../output.h"
#include "../show.h"
#include "defs/types.h"

/* The standard deviation of noise with an amount of 1. */
#define NOISE_DEVIATION 0.428

const char *read_shake_name(char *text, void *to) {
    return read_text(text, to) || strlen(text) > SHD_MAX_NAME ? "a name of 1 to 127 bytes" : NULL;
}

const char *read_tolerance(char *text, void *to) {
    return read_number(text, to) || *(double *)to < 0 ? "cm and degrees, 0 or more" : NULL;
}

void name_after_file(const char *path, char name[SHD_MAX_NAME + 1]) {
    if (!strcmp(path, "-")) path = "take";
    const char *slash = strrchr(path, '/');
    const char *start = slash ? slash + 1 : path;
    const char *dot = strrchr(start, '.');
    size_t length = MIN(dot && dot > start ? (size_t)(dot - start) : strlen(start), SHD_MAX_NAME);
    snprintf(name, SHD_MAX_NAME + 1, "%.*s", whole_characters(start, length), start);
}

void rename_for_output(const struct shake_output *output, char name[SHD_MAX_NAME + 1]) {
    if (output->name)
        snprintf(name, SHD_MAX_NAME + 1, "%s", output->name);
    else if (output->path && has_extension(output->path, ".json"))
        name_after_file(output->path, name);
}

void add_pose_to_peaks(const double pose[POSE_AXES], double peaks[3]) {
    peaks[0] = fmax(peaks[0], hypot(pose[0], hypot(pose[1], pose[2])));
    for (int a = 3; a < POSE_AXES; a++) peaks[a / 3] = fmax(peaks[a / 3], fabs(pose[a]));
}

/* Waves reach their amounts, and a sum of noise seldom passes two deviations. */
void estimate_peaks(const shd_shake_def *shake, double peaks[3]) {
    double pose[POSE_AXES] = {0}, variance[POSE_AXES] = {0};
    for (uint32_t l = 0; l < shake->layer_count; l++) {
        shd_layer_def layer = shake->layers[l];
        for (int a = 0; a < POSE_AXES; a++) {
            double amount = fabsf(channel_of(&layer, a)->amount[a % 3]);
            if (layer.kind == SHD_KIND_NOISE)
                variance[a] += pow(NOISE_DEVIATION * amount, 2);
            else
                pose[a] += amount;
        }
    }
    for (int a = 0; a < POSE_AXES; a++) pose[a] += 2 * sqrt(variance[a]);
    add_pose_to_peaks(pose, peaks);
}

static bool is_under(const double peaks[3], const float knee[3]) {
    return peaks[0] <= knee[0] && peaks[1] <= knee[1] && peaks[2] <= knee[2];
}

const char *choose_group(const struct shake_output *output, const char *input, const char *wanted,
                         const double peaks[3], bool is_flat, const char *remedy) {
    static const char *const channels[] = {"move", "tilt", "lens"};
    struct default_mixer mixer;
    shdi_default_mixer(is_flat ? SHD_SPACE_2D : SHD_SPACE_UNREAL, &mixer);
    const char *name = output->group;
    if (!name) {
        bool fits = is_under(peaks, mixer.groups[shdi_group_index(&mixer.def, wanted)].knee);
        name = fits || !strcmp(wanted, "impacts") ? wanted : "cinematic";
    }
    int group = shdi_group_index(&mixer.def, name);
    for (int c = 0; c < 3; c++) {
        double knee = 0.9 * mixer.def.ceiling.limit[c];
        if (group >= 0) knee = fmin(knee, mixer.groups[group].knee[c]);
        if (peaks[c] > knee)
            warning("%s: moves more than the default mixer lets through: its %s reaches %.3g %s, "
                    "and is squeezed from %g; %sraise the mixer's knees and limits",
                    input, channels[c], peaks[c], c ? "degrees" : "cm", knee, remedy);
    }
    return name;
}

bool write_shakes(const struct shake_output *output, const shd_shake_def *shakes, size_t count) {
    struct output file;
    if (!output_open(&file, output->path)) return false;
    if (count > 1) fputs("[", file.file);
    for (size_t i = 0; i < count; i++) {
        char *json = json_of(&shakes[i], NULL);
        if (!json) return output_close(&file, false);
        json[strlen(json) - 1] = '\0'; /* its newline */
        fprintf(file.file, "%s%s", i ? ",\n" : "", json);
        free(json);
    }
    fputs(count > 1 ? "]\n" : "\n", file.file);
    return output_close(&file, true);
}
