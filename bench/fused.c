/* The second yardstick: the match fused by hand for AVX2, with every constant known to the
 * compiler. That is about the limit for a general evaluator. It has no handles, fades, comfort or
 * checks and, like Shudder, uses no fused multiply-add. */
#include "match.h"
#include "workloads.h"

#include <immintrin.h>
#include <stdlib.h>
#include <string.h>

#define HOT static inline __attribute__((always_inline))

typedef float floats __attribute__((vector_size(32)));
typedef int32_t ints __attribute__((vector_size(32)));
typedef uint32_t words __attribute__((vector_size(32)));

enum { LANES = 8, TILE = 256, BLOCKS = TILE / LANES };

struct block {
    words seed;
    floats tension, steer, pace, phase, drift_gain, stride_gain, lean, lean_speed, duck[3];
};

/* The oldest stand first. */
struct rifles {
    int count;
    _Alignas(floats) int camera[2 * TILE];
    float age[2 * TILE], gain[2 * TILE];
};

struct tile {
    struct block blocks[BLOCKS];
    struct rifles rifles;
    words quake_seed[BLOCKS / QUAKE_EVERY];
    int quake_camera[TILE / QUAKE_EVERY];
};

/* The tiles are followed by a pose for each camera. A bus also holds one pose a camera. */
struct fused {
    floats impacts_bus[TILE], world_bus[TILE];
    struct tile tiles[];
};

HOT floats all(float x) { return _mm256_set1_ps(x); }
HOT floats lesser(floats a, floats b) { return _mm256_min_ps(a, b); }
HOT floats greater(floats a, floats b) { return _mm256_max_ps(a, b); }
HOT floats magnitude(floats a) { return (floats)((words)a & 0x7fffffff); }
HOT floats nearest(floats a) { return _mm256_round_ps(a, _MM_FROUND_NO_EXC); }
HOT floats to_floats(words a) { return __builtin_convertvector((ints)a, floats); }
HOT floats pick(ints mask, floats a, floats b) { return _mm256_blendv_ps(b, a, (floats)mask); }
HOT int lanes_set(ints mask) { return _mm256_movemask_ps((floats)mask); }
HOT floats squared_length(const floats *v) { return v[0] * v[0] + v[1] * v[1] + v[2] * v[2]; }

HOT floats ease(floats now, floats want, float up, float down) {
    return now + (want - now) * pick(want > now, all(up), all(down));
}

HOT floats drive(floats gain, floats signal) {
    return ease(gain, 0.5f + lesser(greater(signal, all(0)), all(1)), EASE(10), EASE(4));
}

HOT words hash(words x) {
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

HOT floats cos_turns(floats x) {
    const floats r = 0.25f - magnitude(x - nearest(x)), q = r * r;
    return r * (6.283164f + q * (-41.33714f + q * (81.34077f + q * -70.99343f)));
}

/* 2 to the power of -x. */
HOT floats halvings(floats x) {
    const floats n = nearest(x), r = n - x;
    const floats p =
        1 +
        r * (0.6931472f + r * (0.2402212f + r * (0.0555071f + r * (0.0096755f + r * 0.0013276f))));
    return (floats)((ints)p - (__builtin_convertvector(n, ints) << 23));
}

/* A quadratic B-spline for three axes, from one hash at each lattice point. */
HOT void add_noise(words seed, double cycles, floats gain, const float *amount, floats *sum) {
    const uint32_t golden = 0x9e3779b1u;
    const words phase = seed + (uint32_t)(int64_t)(cycles * (65536 / 0.215));
    const floats t = to_floats(phase & 0xffff) * 0x1p-16f, s = 1 - t;
    const floats weight[3] = {s * s, 2 - s * s - t * t, t * t};
    const words cell = (seed + (phase >> 16)) * golden;
    words point[3];
    for (int k = 0; k < 3; k++) point[k] = hash(cell + k * golden);
    for (int axis = 0; axis < 3; axis++) {
        floats value = weight[0] * to_floats(point[0] << 10 * axis);
        for (int k = 1; k < 3; k++) value += weight[k] * to_floats(point[k] << 10 * axis);
        sum[axis] += value * (gain * (amount[axis] * 0x1p-32f));
    }
}

HOT void transpose(floats *rows) {
    floats pairs[LANES], fours[LANES];
    for (int i = 0; i < LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < LANES; i += 4)
        for (int k = 0; k < 2; k++) {
            fours[i + 2 * k] = _mm256_shuffle_ps(pairs[i + k], pairs[i + k + 2], 0x44);
            fours[i + 2 * k + 1] = _mm256_shuffle_ps(pairs[i + k], pairs[i + k + 2], 0xee);
        }
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(fours[i], fours[i + 4], 0x31);
    }
}

HOT floats knee_gain(floats x, float knee, float limit) {
    const floats u = (x - knee) * (1 / (limit - knee)), root = _mm256_sqrt_ps(1 + u * u);
    return pick(x > knee, (knee * root + (x - knee)) / (root * x), all(1));
}

HOT void squeeze(floats *pose, int group) {
    const float *knee = bounds[group].knee, *limit = bounds[group].limit;
    const floats move = squared_length(pose);
    if (lanes_set(move > knee[0] * knee[0])) {
        const floats gain = knee_gain(_mm256_sqrt_ps(move), knee[0], limit[0]);
        for (int axis = 0; axis < 3; axis++) pose[axis] *= gain;
    }
    const floats tilt =
        greater(greater(magnitude(pose[3]), magnitude(pose[4])), magnitude(pose[5]));
    if (lanes_set((tilt > knee[1]) | (magnitude(pose[6]) > knee[2])))
        for (int axis = 3; axis < AXES; axis++)
            pose[axis] *= knee_gain(magnitude(pose[axis]), knee[axis / 3], limit[axis / 3]);
}

HOT floats level(const floats *pose) {
    const floats move = squared_length(pose) * (1 / 9.0f),
                 tilt = squared_length(pose + 3) * (1 / 2.25f);
    return _mm256_sqrt_ps(lesser(all(1), greater(move, tilt)));
}

static void play_rifles(struct rifles *rifles, int first, floats *bus) {
    for (int camera = first; camera < TILE; camera += FIRE_EVERY) {
        const int n = rifles->count++;
        rifles->camera[n] = camera;
        rifles->age[n] = 0;
        rifles->gain[n] = 0.85f + (camera * 2654435761u >> 8) * (0.3f / (1 << 24));
    }
    int ended = 0;
    for (int n = 0; n < rifles->count; n += LANES) {
        const floats age = *(floats *)&rifles->age[n] += DT, x = age * 19, y = age * 14;
        const floats kick = *(floats *)&rifles->gain[n] * 2 * cos_turns(x * 0.31f - 0.25f) *
                            halvings(x * 1.442695f);
        const floats left = greater(1 - age * 4, all(0));
        const floats settle =
            left * left *
            (0.55f * cos_turns(y) + 0.3f * cos_turns(1.47f * y) + 0.15f * cos_turns(2.13f * y));
        floats rows[LANES] = {0};
        for (int axis = 0; axis < AXES; axis++) rows[axis] = kick * kick_amount[axis];
        for (int axis = 0; axis < 3; axis++) rows[3 + axis] += settle * settle_amount[axis];
        transpose(rows);
        const int live = rifles->count - n < LANES ? rifles->count - n : LANES;
        for (int k = 0; k < live; k++) bus[rifles->camera[n + k]] += rows[k];
        ended += __builtin_popcount(lanes_set(age >= 0.3f) & ((1 << live) - 1));
    }
    rifles->count -= ended;
    memmove(rifles->camera, rifles->camera + ended, rifles->count * sizeof(int));
    memmove(rifles->age, rifles->age + ended, rifles->count * sizeof(float));
    memmove(rifles->gain, rifles->gain + ended, rifles->count * sizeof(float));
}

static void play_quakes(const struct tile *tile, double now, floats *bus) {
    for (int n = 0; n < BLOCKS / QUAKE_EVERY; n++) {
        const words seed = tile->quake_seed[n];
        floats rows[LANES] = {0};
        add_noise(seed, now * 6, all(1), quake_amount, rows);
        add_noise(seed * 3, now * 22.2, all(0.25f), quake_amount, rows);
        add_noise(seed * 5, now * 5, all(1), quake_amount + 3, rows + 3);
        add_noise(seed * 7, now * 18.5, all(0.25f), quake_amount + 3, rows + 3);
        transpose(rows);
        for (int k = 0; k < LANES; k++) bus[tile->quake_camera[n * LANES + k]] += rows[k];
    }
}

HOT void play_operator(struct block *block, double now, floats *sum) {
    const floats drift = block->drift_gain = drive(block->drift_gain, block->tension);
    add_noise(block->seed, now * 0.3, all(1), breath_amount, sum);
    add_noise(block->seed * 3, now * 0.25, all(1), breath_amount + 3, sum + 3);
    add_noise(block->seed * 5, now * 0.6, drift, drift_amount, sum + 3);
    add_noise(block->seed * 7, now * 2.22, drift * 0.2f, drift_amount, sum + 3);
}

HOT void play_walk(struct block *block, floats *body, floats *posture) {
    block->stride_gain = drive(block->stride_gain, block->pace);
    block->phase += block->pace * DT;
    block->phase -= _mm256_floor_ps(block->phase);
    const floats pair = cos_turns(block->phase - 0.25f), each = 2 * pair * pair - 1;
    for (int axis = 0; axis < 6; axis++)
        body[axis] =
            block->stride_gain * stride_amount[axis] * (axis == 1 || axis > 3 ? pair : each);
    const floats off = block->lean - block->steer;
    block->lean = block->steer + off * 0.985f + block->lean_speed * 0.0145f;
    block->lean_speed = off * -1.6f + block->lean_speed * 0.76f;
    posture[5] = lean_amount[2] * block->lean;
}

HOT void take_from_bus(floats *bus, floats *rows) {
    for (int k = 0; k < LANES; k++) rows[k] = bus[k], bus[k] = all(0);
    transpose(rows);
}

static void mix(struct block *block, double now, floats *impacts_bus, floats *world_bus,
                floats *poses) {
    floats hand[AXES] = {0}, body[AXES] = {0}, posture[AXES] = {0}, impacts[LANES], world[LANES];
    play_operator(block, now, hand);
    play_walk(block, body, posture);
    take_from_bus(impacts_bus, impacts);
    take_from_bus(world_bus, world);
    squeeze(hand, HANDHELD), squeeze(body, BODY), squeeze(posture, POSTURE);
    squeeze(impacts, IMPACTS), squeeze(world, WORLD);

    const floats hit = level(impacts), want[3] = {0.6f * hit, 0.4f * hit, 0.4f * level(world)};
    floats *duck = block->duck;
    for (int i = 0; i < 3; i++) duck[i] = ease(duck[i], want[i], EASE(40), EASE(3));
    const floats hand_gain = (1 - duck[0]) * (1 - duck[2]), body_gain = 1 - duck[1];
    floats pose[LANES] = {0};
    for (int axis = 0; axis < AXES; axis++)
        pose[axis] = hand[axis] * hand_gain + body[axis] * body_gain + posture[axis] +
                     impacts[axis] + world[axis];
    squeeze(pose, CEILING);
    transpose(pose);
    memcpy(poses, pose, sizeof pose);
}

static void set_up(struct crowd *crowd) {
    crowd->memory_size = sizeof(struct fused) + crowd->count / TILE * sizeof(struct tile) +
                         crowd->count * sizeof(floats);
    struct fused *fused = crowd->memory = allocate(crowd->memory_size, 1);
    for (struct tile *tile = fused->tiles; tile < fused->tiles + crowd->count / TILE; tile++) {
        for (int camera = 0; camera < TILE; camera++) {
            struct block *block = &tile->blocks[camera / LANES];
            const int lane = camera % LANES;
            block->seed[lane] = mrand48();
            block->tension[lane] = drand48(), block->steer[lane] = drand48(),
            block->pace[lane] = drand48();
        }
        for (int n = 0; n < TILE / QUAKE_EVERY; n++) {
            tile->quake_seed[n / LANES][n % LANES] = mrand48();
            tile->quake_camera[n] = n * QUAKE_EVERY;
        }
    }
}

static void run(struct crowd *crowd) {
    const unsigned mode = _mm_getcsr(), flush_denormals = 0x8040;
    _mm_setcsr(mode | flush_denormals);
    struct fused *fused = crowd->memory;
    struct tile *const end = fused->tiles + crowd->count / TILE;
    floats *poses = (floats *)end;
    const double now = crowd->frame * (double)DT;
    const int turn = (int)(crowd->frame++ % FIRE_EVERY);
    for (struct tile *tile = fused->tiles; tile < end; tile++, poses += TILE) {
        play_rifles(&tile->rifles, turn, fused->impacts_bus);
        play_quakes(tile, now, fused->world_bus);
        for (int at = 0; at < TILE; at += LANES)
            mix(&tile->blocks[at / LANES], now, fused->impacts_bus + at, fused->world_bus + at,
                poses + at);
    }
    _mm_setcsr(mode);
}

const struct workload fused_workloads[] = {
    {"fused", "the match fused by hand for AVX2", set_up, run,
     .sizes = (const uint32_t[]){256, 1024, 4096, 16384, 65536, 262144, 1048576, 0},
     .yardstick = true},
    {0},
};
