#include "advice.h"

#include <stdlib.h>

#include "defs/types.h"
#include "show.h"

#define PI 3.14159265358979323846

static const char *const channel_names[] = {"move", "tilt", "lens"};

struct subject {
    const char *input;
    shd_world *world;
    shd_shake_info shake;
    shd_layer_info layers[SHD_MAX_LAYERS];
};

/* A curve's frequency is half the number of times a second that its busiest axis turns round. */
static double curve_hertz(const shd_channel *channel, int axes) {
    double most = 0;
    for (int a = 0; a < axes; a++) {
        const shd_key *keys = channel->keys[a];
        uint32_t count = channel->key_count[a], turns = 0;
        double heading = 0;
        for (uint32_t k = 1; k < count; k++) {
            double rise = keys[k].value - keys[k - 1].value;
            turns += rise * heading < 0;
            if (rise != 0) heading = rise;
        }
        if (turns > 1 && channel->amount[a] != 0)
            most = fmax(most, (turns + 1) / 2.0 / (keys[count - 1].time - keys[0].time));
    }
    return most;
}

/* A kick that hardly swings back is one push, and a held peak shows that at any rate. */
static double spring_hertz(const shd_layer_def *layer) {
    double overshoot = shdi_layer_overshoot(layer), settles_in = shdi_layer_settles_in(layer);
    if (overshoot < 0.3 || settles_in <= 0) return 0;
    double b = PI / -log(overshoot);
    return b * (4.7 + 2.9 / (1 + b)) / settles_in / (2 * PI);
}

/* Returns the fastest swing that carries a tenth of a channel's power or more, at a speed of 1. */
static double fastest_swing(const shd_layer_def *layer, const shd_channel *channel, int axes) {
    switch (layer->kind) {
    case SHD_KIND_NOISE: return layer->roughness > 2 / 3.0 ? 3.7 : 1;
    case SHD_KIND_SETTLE: return 1.47;
    case SHD_KIND_WAVE: return 1;
    case SHD_KIND_CURVE: return curve_hertz(channel, axes);
    case SHD_KIND_KICK:
    case SHD_KIND_RESPONSE: return spring_hertz(layer);
    default: return 0;
    }
}

static void check_aliasing(const struct subject *subject, uint32_t index, double fps) {
    const shd_layer_def *layer = &subject->shake.def->layers[index];
    const shd_channel *channels[] = {&layer->move, &layer->tilt, &layer->lens};
    const char *input = subject->input, *shake = subject->shake.def->name;
    for (int c = 0; c < 3; c++) {
        double speed = subject->layers[index].speed[c];
        double hertz = speed * fastest_swing(layer, channels[c], c == 2 ? 1 : 3);
        if (hertz >= fps / 2)
            warning("%s: %s: layers[%u].%s: aliases: it swings at %.3g Hz, and %g fps shows only "
                    "what is under %.3g Hz; keep its speed under %.3g",
                    input, shake, index, channel_names[c], hertz, fps, fps / 2,
                    speed * fps / 2 / hertz);
        /* Jitter jumps by design, and loses nothing while each pick gets a frame. */
        if (layer->kind == SHD_KIND_JITTER && speed > fps * 1.002)
            warning("%s: %s: layers[%u].%s: aliases: %g fps misses some of its %g picks a second; "
                    "lower its speed",
                    input, shake, index, channel_names[c], fps, speed);
    }
    if (layer->when == SHD_WHEN_REPEAT && layer->every > 0 && layer->every * fps <= 2)
        warning("%s: %s: layers[%u].every: aliases: it fires %.3g times a second, and %g fps shows "
                "only what is under %.3g",
                input, shake, index, 1 / layer->every, fps, fps / 2);
}

static void check_length(const struct subject *subject, uint32_t index) {
    const shd_shake_def *shake = subject->shake.def;
    double duration = subject->shake.duration, length = subject->layers[index].length;
    double delay = shake->layers[index].delay;
    if (subject->shake.plays != SHD_PLAYS_ONCE) return;
    if (delay > 0 && delay >= duration) {
        warning("%s: %s: layers[%u]: is cut short before it starts: its delay is %g s, and the "
                "shake's duration %g s",
                subject->input, shake->name, index, delay, duration);
    } else if (length > duration * (1 + 1e-6)) {
        warning("%s: %s: layers[%u]: is cut short: it lasts until %g s, and the shake's duration "
                "is %g s; raise that, or leave it out",
                subject->input, shake->name, index, length, duration);
    }
}

/* How a shake fared against one squeeze: a group's, or the ceiling. */
struct load {
    uint32_t squeezed[3]; /* samples that found it past the knee */
    double peak[3];
};

enum { CEILING = SHD_MAX_GROUPS, MOST_SAMPLES = 2400 };

struct trial {
    uint32_t moving; /* samples that found any motion */
    struct load loads[CEILING + 1];
};

static void squeeze_of(const shd_mixer_def *mixer, uint32_t stage, int channel, double *knee,
                       double *limit) {
    bool ceiling = stage == CEILING;
    *limit = (ceiling ? mixer->ceiling.limit : mixer->groups[stage].limit)[channel];
    *knee = (ceiling ? mixer->ceiling.knee : mixer->groups[stage].knee)[channel];
    *knee = *knee == SHD_AUTO ? 0.9 * *limit : fmin(*knee, *limit);
}

/* The layers come from the stage, and the groups that they play into from the subject's world. */
static void add_sample(const struct subject *subject, const shd_play_readout *play,
                       struct trial *trial) {
    const shd_mixer_def *mixer = shd_get_mixer(subject->world);
    double sums[CEILING + 1][7] = {{0}};
    bool moving = false;
    for (uint32_t l = 0; l < play->layer_count; l++) {
        uint32_t group = subject->layers[l].group;
        float axes[7];
        memcpy(axes, &play->layers[l], sizeof axes);
        for (int a = 0; a < 7; a++) {
            double share = (double)axes[a] * mixer->groups[group].volume;
            sums[group][a] += share;
            sums[CEILING][a] += share;
            moving |= share != 0;
        }
    }
    trial->moving += moving;
    if (!moving) return;
    for (uint32_t stage = 0; stage <= CEILING; stage++) {
        const double *sum = sums[stage];
        double sizes[] = {hypot(sum[0], hypot(sum[1], sum[2])),
                          fmax(fabs(sum[3]), fmax(fabs(sum[4]), fabs(sum[5]))), fabs(sum[6])};
        for (int c = 0; c < 3; c++) {
            if (sizes[c] == 0) continue;
            double knee, limit;
            squeeze_of(mixer, stage, c, &knee, &limit);
            trial->loads[stage].squeezed[c] += sizes[c] > knee;
            trial->loads[stage].peak[c] = fmax(trial->loads[stage].peak[c], sizes[c]);
        }
    }
}

/* Plays the shake alone on a stage, which drives it to its full strength. */
static bool try_alone(const struct subject *subject, struct trial *trial) {
    char *json = json_of(subject->shake.def, NULL);
    shd_scene *stage = NULL;
    shd_scene_def def;
    shd_scene_def_init(&def, sizeof def);
    def.hold_peaks = true;
    shd_message error;
    if (json && shd_scene_parse(json, strlen(json), subject->shake.def->name, &def, &stage, &error))
        warning("%s: cannot be tried alone: %s", subject->input, error.text);
    free(json);
    if (!stage) return false;

    shd_scene_info info = {.size = sizeof info};
    shd_scene_get_info(stage, &info);
    uint64_t ticks = (uint64_t)(shd_time_to_seconds(info.duration) * info.tick_rate);
    for (uint64_t tick = 0; tick <= ticks; tick++) {
        shd_play_readout play = {.size = sizeof play};
        if (tick % (ticks / MOST_SAMPLES + 1) == 0 &&
            !shd_read_play(shd_scene_world(stage), *shd_scene_cameras(stage), 0, &play))
            add_sample(subject, &play, trial);
        if (shd_scene_tick(stage)) break;
    }
    shd_scene_destroy(stage);
    return true;
}

/* To touch the knee is fine. It is a fault to stay past it, or to ask for more than the limit. */
static void check_limiter(const struct subject *subject) {
    const shd_mixer_def *mixer = shd_get_mixer(subject->world);
    struct trial trial = {0};
    if (!try_alone(subject, &trial)) return;
    for (int c = 0; c < 3; c++)
        for (uint32_t stage = 0; stage <= CEILING; stage++) {
            const struct load *load = &trial.loads[stage];
            if (!load->squeezed[c]) continue;
            double share = (double)load->squeezed[c] / trial.moving, knee, limit;
            squeeze_of(mixer, stage, c, &knee, &limit);
            if (limit == 0 || (share < 0.1 && load->peak[c] <= limit)) continue;
            warning("%s: %s: sits in the limiter alone: its %s reaches %.3g %s and is squeezed for "
                    "%.0f%% of the time, as %s%s has a knee of %g and a limit of %g; lower its "
                    "amounts, or give it more room",
                    subject->input, subject->shake.def->name, channel_names[c], load->peak[c],
                    c ? "degrees" : "cm", ceil(100 * share),
                    stage == CEILING ? "the ceiling" : "the group ",
                    stage == CEILING ? "" : mixer->groups[stage].name, knee, limit);
            break; /* The ceiling never sees what a group has squeezed away. */
        }
}

/* Loading has warned of the first in each shake, but not in those that a cue or a game adds. */
static void check_group(const struct subject *subject, uint32_t index, const shd_scene *scene) {
    const shd_shake_def *shake = subject->shake.def;
    const shd_mixer_def *mixer = shd_get_mixer(subject->world);
    const char *group = shake->layers[index].group ? shake->layers[index].group : shake->group;
    if (!group || shdi_group_index(mixer, group) >= 0) return;
    char fault[SHD_MAX_NAME + 32];
    snprintf(fault, sizeof fault, "there is no group \"%s\"", group);
    for (uint32_t w = 0; shd_scene_warning(scene, w); w++)
        if (strstr(shd_scene_warning(scene, w), fault)) return;
    warning("%s: %s: layers[%u]: %s, so it plays into \"%s\"", subject->input, shake->name, index,
            fault, mixer->groups[subject->layers[index].group].name);
}

void advise(shd_scene *scene, const char *name, double fps) {
    shd_world *world = shd_scene_world(scene);
    shd_shake shake;
    for (uint32_t s = 0; !shd_shake_at(world, s, &shake); s++) {
        struct subject subject = {name, world, .shake.size = sizeof subject.shake};
        shd_shake_get_info(world, shake, &subject.shake);
        for (uint32_t l = 0; l < subject.shake.def->layer_count; l++) {
            shd_layer_info_init(&subject.layers[l], sizeof subject.layers[l]);
            shd_shake_get_layer_info(world, shake, l, &subject.layers[l]);
            check_aliasing(&subject, l, fps);
            check_length(&subject, l);
            check_group(&subject, l, scene);
        }
        check_limiter(&subject);
    }
}
