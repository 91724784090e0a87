/* The readers of the flags that say how to open an input. */
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

#include "input.h"
#include "scene/script.h"

enum { MOST_THREADS = 256 };

/* Appends `item` to the list that `list` points to. */
static void append(void *list, uint32_t *count, const void *item, size_t size) {
    char *old, *grown = allocate(*count + 1, size);
    memcpy(&old, list, sizeof old);
    if (old) memcpy(grown, old, *count * size);
    memcpy(grown + (*count)++ * size, item, size);
    memcpy(list, &grown, sizeof grown);
    free(old);
}

/* Cuts `text` at its last `separator`, and reads the number after that. */
static bool cut_number(char *text, char separator, double *number) {
    char *at = strrchr(text, separator);
    if (!at || at == text || read_number(at + 1, number)) return false;
    *at = '\0';
    return true;
}

const char *read_backend(char *text, void *to) {
    static char wanted[128] = "a backend that runs here:";
    const char **backend = &((struct input *)to)->world.backend;
    for (uint32_t i = 0; (*backend = shd_backend_name(i)); i++)
        if (!strcasecmp(text, *backend)) return NULL;
    for (uint32_t i = 0; shd_backend_name(i); i++)
        snprintf(wanted + strlen(wanted), sizeof wanted - strlen(wanted), "%s %s", i ? "," : "",
                 shd_backend_name(i));
    return wanted;
}

const char *read_threads(char *text, void *to) {
    uint32_t *workers = &((struct input *)to)->world.workers;
    return read_count(text, workers) || *workers > MOST_THREADS ? "a whole number from 1 to 256"
                                                                : NULL;
}

const char *read_camera(char *text, void *to) {
    shd_scene_def *def = &((struct input *)to)->def;
    append(&def->cameras, &def->camera_count, &text, sizeof text);
    return *text ? NULL : "the name of a camera";
}

const char *read_comfort(char *text, void *to) {
    struct input *input = to;
    shd_comfort_def *comfort = &input->comfort;
    input->def.comfort = comfort;
    double value = !strcasecmp(text, "level_horizon=true");
    if (value != 0 || !strcasecmp(text, "level_horizon=false")) {
        *strchr(text, '=') = '\0';
    } else if (!cut_number(text, '=', &value) || value < 0 || value > SHD_MAX_STRENGTH) {
        return "KEY=V, such as shake=0.5, with V from 0 to 1000";
    }
    if (!strcmp(text, "handheld")) {
        comfort->handheld = (float)value;
    } else if (!strcmp(text, "shake")) {
        comfort->shake = (float)value;
    } else if (!strcmp(text, "move")) {
        comfort->move = (float)value;
    } else if (!strcmp(text, "tilt")) {
        comfort->tilt = (float)value;
    } else if (!strcmp(text, "lens")) {
        comfort->lens = (float)value;
    } else if (!strcmp(text, "level_horizon")) {
        comfort->level_horizon = value != 0;
    } else if (comfort->group_count < SHD_MAX_GROUPS) {
        if (!strncmp(text, "groups.", strlen("groups."))) text += strlen("groups.");
        input->scales[comfort->group_count++] = (shd_group_scale){text, (float)value};
    } else {
        return "at most 16 groups";
    }
    return NULL;
}

const char *read_signal(char *text, void *to) {
    shd_scene_def *def = &((struct input *)to)->def;
    shd_staged_signal signal = {.signal = text};
    if (!cut_number(text, '=', &signal.value)) return "SIGNAL=V, such as character.speed=300";
    append(&def->signals, &def->signal_count, &signal, sizeof signal);
    return NULL;
}

const char *read_event(char *text, void *to) {
    shd_scene_def *def = &((struct input *)to)->def;
    shd_staged_event event = {.event = text};
    double strength;
    if (!cut_number(text, '=', &strength)) strength = 1;
    if (!cut_number(text, '@', &event.at) || event.at < 0 || strength < 0 ||
        strength > SHD_MAX_STRENGTH)
        return "NAME@T or NAME@T=V, such as land@0.5";
    event.strength = (float)strength;
    append(&def->events, &def->event_count, &event, sizeof event);
    return NULL;
}

const char *read_strength(char *text, void *to) {
    double strength;
    if (read_number(text, &strength) || strength < 0 || strength > SHD_MAX_STRENGTH)
        return "a number from 0 to 1000";
    ((struct input *)to)->def.strength = (float)strength;
    return NULL;
}

const char *read_seed(char *text, void *to) {
    uint32_t *seed = &((struct input *)to)->def.seed;
    *seed = 0;
    return strcmp(text, "0") != 0 && read_count(text, seed) ? "a whole number, 0 or more" : NULL;
}

const char *read_burst(char *text, void *to) {
    shd_scene_def *def = &((struct input *)to)->def;
    if (!cut_number(text, '@', &def->burst_interval) || def->burst_interval < 0 ||
        def->burst_interval > 600 || read_count(text, &def->burst_count) || def->burst_count > 1000)
        return "N@T, such as 10@0.1, with N up to 1000 and T up to 600";
    return NULL;
}

static bool read_frame(const char *text, uint64_t *frame) {
    if (!*text) return true;
    errno = 0;
    *frame = strtoull(text, NULL, 10);
    return !errno && !text[strspn(text, "0123456789")];
}

const char *read_range(char *text, void *to) {
    struct input *input = to;
    char *colon = strchr(text, ':');
    if (colon) *colon = '\0';
    input->has_range = true;
    input->first = 0;
    input->last = UINT64_MAX;
    if ((colon || *text) && read_frame(text, &input->first) &&
        read_frame(colon ? colon + 1 : text, &input->last) && input->first <= input->last)
        return NULL;
    return "A:B, two frame numbers with A no later than B";
}

const char *read_seconds_range(char *text, void *to) {
    struct input *input = to;
    char *colon = strchr(text, ':');
    if (colon) *colon = '\0';
    input->has_seconds = true;
    input->seconds[0] = 0;
    input->seconds[1] = INFINITY;
    if (colon && (!*text || !read_seconds(text, &input->seconds[0])) &&
        (!colon[1] || !read_seconds(colon + 1, &input->seconds[1])) &&
        input->seconds[0] <= input->seconds[1])
        return NULL;
    return "A:B, two numbers of seconds with A no later than B";
}

const char *read_fov_axis(char *text, void *to) {
    bool is_vertical = !strcasecmp(text, "vertical");
    *(shd_fov_axis *)to = is_vertical ? SHD_FOV_VERTICAL : SHD_FOV_HORIZONTAL;
    return is_vertical || !strcasecmp(text, "horizontal") ? NULL : "vertical or horizontal";
}

const char *read_fps(char *text, void *to) {
    struct input *input = to;
    input->has_fps = true;
    return read_positive(text, &input->rate.fps);
}

static void set_track_key(struct input *input, const char *key, json_t *value) {
    if (!input->track_keys) input->track_keys = json_object();
    if (json_object_set_new_nocheck(input->track_keys, key, value)) bad_usage("out of memory");
}

const char *read_track(char *text, void *to) {
    set_track_key(to, "file", json_string_nocheck(text));
    return *text ? NULL : "the path of a file";
}

const char *read_track_option(char *text, void *to) {
    char *value = strchr(text, '=');
    if (!value) return "KEY=V, such as rotation_order=ZXY";
    *value++ = '\0';
    for (char *dash; (dash = strchr(text, '-'));) *dash = '_';
    const struct field *field = shdf_find_field(&shdf_track_file_type, text);
    double number;
    bool is_number = field && field->kind == FIELD_DOUBLE &&
                     (!read_number(value, &number) || !read_positive(value, &number));
    set_track_key(to, text, is_number ? json_real(number) : json_string_nocheck(value));
    return NULL;
}

/* A file of frames has the rate that is baked at, unless an option says otherwise. */
void input_settle_track(struct input *input) {
    if (!input->track_keys || input->def.track) return;
    if (!json_object_get(input->track_keys, "file")) bad_usage("--track-option needs --track FILE");
    struct error error;
    struct reading reading = {.arena = &input->arena, .error = &error};
    if (shdf_read_new(&reading, &shdf_track_file_type, input->track_keys, &input->track))
        bad_usage("--track-option%s%s", error.text[0] == ':' ? "" : " ", error.text);
    if (input->has_fps && input->track.fps == 0) input->track.fps = input->rate.fps;
    input->def.track = &input->track;
}
