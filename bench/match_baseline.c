/* The match's baseline: the match as engines usually do it, with one object for each camera, a list
 * of layers behind function pointers, stb_perlin and libm. It has no handles, fades, comfort or
 * checks, and the compiler may fuse its arithmetic. */
#include "match.h"
#include "workloads.h"

#include <stdlib.h>

#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

struct camera;

struct layer {
    bool (*play)(struct layer *layer, struct camera *camera, float *sum); /* false once ended */
    int group, first_axis, axes;
    const float *amount;
    float age, speed, roughness, seed, gain, velocity;
    const float *driver;
};

struct camera {
    struct layer layers[12];
    int layer_count;
    float tension, steer, pace, phase, duck[3], pose[AXES];
};

static float drive(struct layer *layer) {
    if (!layer->driver) return 1;
    const float want = 0.5f + fminf(fmaxf(*layer->driver, 0), 1);
    return layer->gain += (want - layer->gain) * (want > layer->gain ? EASE(10) : EASE(4));
}

static bool noise(struct layer *layer, struct camera *camera, float *sum) {
    (void)camera;
    const float gain = drive(layer), x = layer->age * layer->speed;
    for (int axis = 0; axis < layer->axes; axis++) {
        const float y = layer->seed + axis * 7.3f;
        float value = stb_perlin_noise3(x, y, 0.5f, 0, 0, 0);
        if (layer->roughness > 0)
            value += layer->roughness * stb_perlin_noise3(x * 3.7f, y, 9.5f, 0, 0, 0);
        sum[layer->first_axis + axis] += value * gain * layer->amount[axis];
    }
    return true;
}

static bool stride(struct layer *layer, struct camera *camera, float *sum) {
    camera->phase = fmodf(camera->phase + camera->pace * DT * 2, 2);
    const float gain = drive(layer);
    const float each = -cosf(6.2831853f * camera->phase), pair = sinf(3.1415927f * camera->phase);
    for (int axis = 0; axis < 6; axis++)
        sum[axis] += gain * layer->amount[axis] * (axis == 1 || axis > 3 ? pair : each);
    return true;
}

static bool response(struct layer *layer, struct camera *camera, float *sum) {
    const float off = layer->gain - camera->steer;
    layer->gain = camera->steer + off * 0.985f + layer->velocity * 0.0145f;
    layer->velocity = off * -1.6f + layer->velocity * 0.76f;
    sum[5] += lean_amount[2] * layer->gain;
    return true;
}

static bool kick(struct layer *layer, struct camera *camera, float *sum) {
    (void)camera;
    const float x = layer->age * 19, value = layer->gain * 2 * sinf(1.95f * x) * expf(-x);
    for (int axis = 0; axis < AXES; axis++) sum[axis] += value * layer->amount[axis];
    return layer->age < 0.3f;
}

static bool settle(struct layer *layer, struct camera *camera, float *sum) {
    (void)camera;
    const float x = layer->age * 88, left = fmaxf(1 - layer->age * 4, 0);
    const float value =
        left * left * (0.55f * cosf(x) + 0.3f * cosf(1.47f * x) + 0.15f * cosf(2.13f * x));
    for (int axis = 0; axis < 3; axis++) sum[3 + axis] += value * layer->amount[axis];
    return layer->age < 0.25f;
}

static float soften(float x, float knee, float limit) {
    if (x <= knee) return x;
    const float u = (x - knee) / (limit - knee);
    return knee + (limit - knee) * u / sqrtf(1 + u * u);
}

static float length(const float *v) { return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

static void squeeze(float *pose, const struct bounds *by) {
    const float move = length(pose);
    if (move > by->knee[0]) {
        const float scale = soften(move, by->knee[0], by->limit[0]) / move;
        for (int axis = 0; axis < 3; axis++) pose[axis] *= scale;
    }
    for (int axis = 3; axis < AXES; axis++)
        pose[axis] = copysignf(soften(fabsf(pose[axis]), by->knee[axis / 3], by->limit[axis / 3]),
                               pose[axis]);
}

static float level(const float *pose) {
    return fminf(1, fmaxf(length(pose) / 3, length(pose + 3) / 1.5f));
}

static void mix(struct camera *camera, float sum[GROUPS][AXES]) {
    for (int group = 0; group < GROUPS; group++) squeeze(sum[group], &bounds[group]);
    const float hit = level(sum[IMPACTS]);
    const float want[3] = {0.6f * hit, 0.4f * hit, 0.4f * level(sum[WORLD])};
    float *duck = camera->duck;
    for (int i = 0; i < 3; i++)
        duck[i] += (want[i] - duck[i]) * (want[i] > duck[i] ? EASE(40) : EASE(3));
    const float hand = (1 - duck[0]) * (1 - duck[2]), body = 1 - duck[1];
    for (int axis = 0; axis < AXES; axis++)
        camera->pose[axis] = sum[HANDHELD][axis] * hand + sum[BODY][axis] * body +
                             sum[POSTURE][axis] + sum[IMPACTS][axis] + sum[WORLD][axis];
    squeeze(camera->pose, &bounds[CEILING]);
}

static void add(struct camera *camera, struct layer layer) {
    camera->layers[camera->layer_count++] = layer;
}

static void set_up(struct crowd *crowd) {
    struct camera *cameras = crowd->state = crowd_allocate(crowd, crowd->count, sizeof *cameras);
    crowd->own_bytes = crowd->count * sizeof *cameras;
    for (uint32_t i = 0; i < crowd->count; i++) {
        struct camera *camera = &cameras[i];
        const float seed = drand48() * 200;
        camera->tension = drand48(), camera->steer = drand48(), camera->pace = drand48();
        add(camera,
            (struct layer){noise, HANDHELD, 0, 3, breath_amount, .speed = 0.3f, .seed = seed});
        add(camera, (struct layer){noise, HANDHELD, 3, 3, breath_amount + 3, .speed = 0.25f,
                                   .seed = seed + 1});
        add(camera,
            (struct layer){noise, HANDHELD, 3, 3, drift_amount, .speed = 0.6f, .roughness = 0.2f,
                           .seed = seed + 2, .driver = &camera->tension});
        add(camera, (struct layer){stride, BODY, .amount = stride_amount, .driver = &camera->pace});
        add(camera, (struct layer){response, .group = POSTURE});
        if (i % QUAKE_EVERY) continue;
        add(camera, (struct layer){noise, WORLD, 0, 3, quake_amount, .speed = 6, .roughness = 0.25f,
                                   .seed = seed + 3});
        add(camera, (struct layer){noise, WORLD, 3, 3, quake_amount + 3, .speed = 5,
                                   .roughness = 0.25f, .seed = seed + 4});
    }
}

static void run(struct crowd *crowd) {
    const uint32_t count = crowd->count, turn = crowd->runs % FIRE_EVERY;
    struct camera *cameras = crowd->state;
    for (uint32_t i = 0; i < count; i++) {
        struct camera *camera = &cameras[i];
        if (i % FIRE_EVERY == turn) {
            add(camera, (struct layer){kick, IMPACTS, .amount = kick_amount,
                                       .gain = 0.85f + 0.3f * drand48()});
            add(camera, (struct layer){settle, IMPACTS, .amount = settle_amount});
        }
        float sum[GROUPS][AXES] = {0};
        for (int k = 0; k < camera->layer_count; k++) {
            struct layer *layer = &camera->layers[k];
            layer->age += DT;
            if (!layer->play(layer, camera, sum[layer->group]))
                camera->layers[k--] = camera->layers[--camera->layer_count];
        }
        mix(camera, sum);
    }
}

const struct workload match_baseline_workloads[] = {
    {"match_baseline", "the match with an object for each camera, on stb_perlin and libm", set_up,
     run, .sizes = match_sizes, .warm_up = FIRE_EVERY, .worldless = true},
    {0},
};
