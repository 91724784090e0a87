/* The summary is gathered as JSON, and the page of text is made from that. */
#include "summary.h"

#include <jansson.h>
#include <stdlib.h>

#include "defs/types.h"
#include "takes/transform.h"

enum { MOST_MOMENTS = 10, MOST_LINES = 40, MOST_STAYS_A_LINE = 4, LONGEST_NOTE = 200 };

/* With peaks held, this is often enough to see every hit. */
#define SAMPLE_EVERY ((shd_time)SHD_SECOND / 30)

/* Moments closer than this are one. */
#define MOMENT ((shd_time)SHD_SECOND)

struct moment {
    double size;
    shd_time time;
    uint32_t camera;
    shd_pose pose;
    char shake[SHD_MAX_NAME + 1]; /* the strongest on that camera, if it has any of its own */
};

struct scan {
    struct input *input;
    json_t *cameras;
    bool *present;
    shd_pose *poses;
    struct moment rising;                    /* the biggest of the last second */
    struct moment moments[MOST_MOMENTS + 1]; /* the biggest first */
    uint32_t moment_count;
};

/* A game's text need not be UTF-8, but JSON's must. */
static json_t *json_of_text(const char *text) {
    json_t *json = json_string(text);
    if (json) return json;
    struct printable plain = printable(text);
    for (char *at = plain.text; *at; at++)
        if (*at & 0x80) *at = '?';
    return json_string(plain.text);
}

static double move_of(const shd_pose *pose) {
    return sqrt((double)pose->forward * pose->forward + (double)pose->right * pose->right +
                (double)pose->up * pose->up);
}

static double tilt_of(const shd_pose *pose) {
    return sqrt((double)pose->pitch * pose->pitch + (double)pose->yaw * pose->yaw +
                (double)pose->roll * pose->roll);
}

/* This is about how many degrees a thing moves in the picture, if it is 2 m away. */
static double size_of(const shd_pose *pose) {
    return tilt_of(pose) + move_of(pose) / 200 / DEGREE + fabsf(pose->lens) / 2;
}

static void find_strongest_shake(shd_world *world, shd_camera camera, struct moment *moment) {
    shd_play_readout play = {.size = sizeof play};
    double strongest = 0;
    for (uint32_t i = 0; !shd_read_play(world, camera, i, &play); i++) {
        double size = 0;
        for (uint32_t l = 0; l < play.layer_count; l++) size += size_of(&play.layers[l]);
        if (size <= strongest) continue;
        strongest = size;
        snprintf(moment->shake, sizeof moment->shake, "%s", def_of(world, play.shake)->name);
    }
}

static void keep_moment(struct scan *scan) {
    if (scan->rising.size == 0) return;
    uint32_t at = scan->moment_count;
    for (; at && scan->moments[at - 1].size < scan->rising.size; at--)
        scan->moments[at] = scan->moments[at - 1];
    scan->moments[at] = scan->rising;
    scan->moment_count = MIN(scan->moment_count + 1, MOST_MOMENTS);
    scan->rising.size = 0;
}

static bool take_sample(struct scan *scan, shd_time time, shd_time since) {
    shd_scene *scene = scan->input->scene;
    shd_sample_def def = {sizeof def, .time = time, .poses = scan->poses,
                          .pose_stride = sizeof(shd_pose)};
    def.window = MIN(time - since, shd_time_from_seconds(LONGEST_WINDOW));
    if (!input_ok(scan->input, shd_scene_sample(scene, SHD_SEEK_ACCURATE, &def))) return false;
    if (time - scan->rising.time > MOMENT) keep_moment(scan);
    struct moment best = {.time = time};
    for (uint32_t i = 0; i < scan->input->info.camera_count; i++) {
        double size = size_of(&scan->poses[i]);
        if (size > best.size) best = (struct moment){size, time, i, .pose = scan->poses[i]};
    }
    if (best.size <= scan->rising.size) return true;
    find_strongest_shake(shd_scene_world(scene), shd_scene_cameras(scene)[best.camera], &best);
    scan->rising = best;
    return true;
}

/* A stay lasts to the end, until the camera is seen to have left. */
static void note_presence(struct scan *scan, shd_time time) {
    const shd_camera *cameras = shd_scene_cameras(scan->input->scene);
    double now = shd_time_to_seconds(time), end = shd_time_to_seconds(scan->input->info.duration);
    for (uint32_t i = 0; i < scan->input->info.camera_count; i++) {
        if (is_present(cameras[i]) == scan->present[i]) continue;
        scan->present[i] = !scan->present[i];
        json_t *stays = json_object_get(json_array_get(scan->cameras, i), "present");
        if (scan->present[i]) {
            json_array_append_new(stays, json_pack("[ff]", now, end));
        } else {
            json_array_set_new(json_array_get(stays, json_array_size(stays) - 1), 1,
                               json_real(now));
        }
    }
}

static bool play_through(struct scan *scan) {
    struct input *input = scan->input;
    shd_scene_info info = input->info;
    shd_time time = 0, sampled = 0;
    do {
        if (!input_ok(input, shd_scene_seek(input->scene, time, SHD_SEEK_ACCURATE, NULL)))
            return false;
        note_presence(scan, time);
        if (!time || time - sampled >= SAMPLE_EVERY) {
            if (!take_sample(scan, time, sampled)) return false;
            sampled = time;
        }
        shd_scene_get_info(input->scene, &info);
        time = info.step_end;
        show_progress("playing", (double)time / (double)MAX(info.duration, 1));
    } while (time < info.duration);
    end_progress();
    keep_moment(scan);
    return true;
}

static json_t *list_moments(const struct scan *scan) {
    json_t *list = json_array();
    for (const struct moment *m = scan->moments; m < scan->moments + scan->moment_count; m++)
        json_array_append_new(
            list,
            json_pack("{sf so sf sf sf so?}", "time", shd_time_to_seconds(m->time), "camera",
                      json_of_text(shd_scene_camera_name(scan->input->scene, m->camera)), "move",
                      move_of(&m->pose), "tilt", tilt_of(&m->pose), "lens", fabsf(m->pose.lens),
                      "shake", *m->shake ? json_of_text(m->shake) : NULL));
    return list;
}

static int by_name(const void *left, const void *right) {
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* A world forgets no shake, so at the end it has them all. */
static json_t *list_shakes(shd_world *world) {
    const char **names = allocate(SHD_MAX_SHAKES, sizeof *names);
    uint32_t count = 0;
    for (shd_shake shake; !shd_shake_at(world, count, &shake); count++)
        names[count] = def_of(world, shake)->name;
    qsort((void *)names, count, sizeof *names, by_name);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) json_array_append_new(list, json_of_text(names[i]));
    free((void *)names);
    return list;
}

/* A note has a `text` if it is that, and not too long to be of use here. */
static json_t *list_notes(shd_scene *scene) {
    json_t *list = json_array();
    const char *key;
    const void *bytes;
    size_t size;
    for (uint32_t i = 0; !shd_scene_note(scene, i, &key, &bytes, &size); i++) {
        bool is_short = size <= LONGEST_NOTE && strlen(bytes) + 1 >= size;
        json_array_append_new(list, json_pack("{sosIso*}", "key", json_of_text(key), "size",
                                              (json_int_t)size, "text",
                                              is_short ? json_string(bytes) : NULL));
    }
    return list;
}

static json_t *summarise(struct input *input) {
    uint32_t count = input->info.camera_count;
    struct scan scan = {input, json_array(), allocate(count, sizeof(bool)),
                        .poses = allocate(count, sizeof(shd_pose))};
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(scan.cameras,
                              json_pack("{sos[]}", "name",
                                        json_of_text(shd_scene_camera_name(input->scene, i)),
                                        "present"));
    json_t *summary = NULL;
    if (play_through(&scan))
        summary =
            json_pack("{sf ss sO so so so}", "duration", shd_time_to_seconds(input->info.duration),
                      "space", shdi_world_type.fields->choices[input->info.space], "cameras",
                      scan.cameras, "shakes", list_shakes(shd_scene_world(input->scene)), "notes",
                      list_notes(input->scene), "moments", list_moments(&scan));
    json_decref(scan.cameras);
    free(scan.present);
    free(scan.poses);
    return summary;
}

static struct printable text_at(json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return printable(text ? text : "");
}

static double number_at(json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void print_camera(json_t *camera, FILE *file) {
    json_t *stays = json_object_get(camera, "present");
    size_t count = json_array_size(stays);
    fprintf(file, "%-24s %s", text_at(camera, "name").text, count ? "" : "never there");
    for (size_t i = 0; i < MIN(count, MOST_STAYS_A_LINE); i++) {
        json_t *stay = json_array_get(stays, i);
        fprintf(file, "%s%.3f to %.3f s", i ? ", " : "", json_number_value(json_array_get(stay, 0)),
                json_number_value(json_array_get(stay, 1)));
    }
    if (count > MOST_STAYS_A_LINE) fprintf(file, ", and %zu more", count - MOST_STAYS_A_LINE);
}

static void print_shake(json_t *name, FILE *file) {
    fputs(printable(json_string_value(name)).text, file);
}

static void print_note(json_t *note, FILE *file) {
    fprintf(file, "%-24s %s", text_at(note, "key").text, text_at(note, "text").text);
    if (!json_object_get(note, "text")) fprintf(file, "(%.0f bytes)", number_at(note, "size"));
}

static void print_moment(json_t *moment, FILE *file) {
    fprintf(file, "%9.3f s  %-16s move %5.1f cm, tilt %4.1f, lens %4.1f degrees  %s",
            number_at(moment, "time"), text_at(moment, "camera").text, number_at(moment, "move"),
            number_at(moment, "tilt"), number_at(moment, "lens"), text_at(moment, "shake").text);
}

static void print_list(const char *title, json_t *list, void (*print)(json_t *, FILE *),
                       FILE *file) {
    size_t count = json_array_size(list);
    if (count) fprintf(file, "\n%s:\n", title);
    for (size_t i = 0; i < MIN(count, MOST_LINES); i++) {
        fputs("  ", file);
        print(json_array_get(list, i), file);
        putc('\n', file);
    }
    if (count > MOST_LINES)
        fprintf(file, "  and %zu more, which --json lists\n", count - MOST_LINES);
}

static void *never_null(size_t size) { return allocate(size, 1); }

bool print_summary(struct input *input, bool as_json, FILE *file) {
    json_set_alloc_funcs(never_null, free);
    json_t *summary = summarise(input);
    if (!summary) return false;
    if (as_json) {
        json_dumpf(summary, file, JSON_INDENT(1) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(13));
        putc('\n', file);
    } else {
        fprintf(file, "%s: %.3f s, %u camera%s, %s space\n", printable(input->name).text,
                number_at(summary, "duration"), input->info.camera_count,
                input->info.camera_count == 1 ? "" : "s", text_at(summary, "space").text);
        print_list("cameras", json_object_get(summary, "cameras"), print_camera, file);
        print_list("shakes", json_object_get(summary, "shakes"), print_shake, file);
        print_list("notes", json_object_get(summary, "notes"), print_note, file);
        print_list("biggest moments", json_object_get(summary, "moments"), print_moment, file);
    }
    json_decref(summary);
    return true;
}
