/* The arena's baseline: camera shake as engines usually do it. Each camera is an object with a list
 * of live shakes, whose layers and drivers are data, on 1-D Perlin noise and libm. It skips silent
 * layers, works out each signal once, and looks for volumes and blasts only within a match. It
 * stands in for the calls that the arena makes, and checks none of their arguments. */
#include "arena.h"
#include "arena_shakes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TAU 6.2831853f

enum { MOST_PLAYS = 24, MOST_FIRINGS = 4 };

struct firing {
    int layer;
    float age;
    float amount[AXES]; /* with the variation, which is rolled once */
};

struct volume {
    shd_volume_def def;
    const struct shake *shake;
};

struct play {
    const struct shake *shake;
    const struct volume *volume;
    float age, strength, seed, given, direction[4];
    float state[LAYERS][DRIVERS]; /* each driver's gain, or a spring's position and speed */
    int directed, begun, firing_count;
    struct firing firings[MOST_FIRINGS];
};

struct camera {
    shd_shot shot;
    shd_character character;
    float signals[SIGNALS], yaw, phase, gait, falling, duck[3], pose[AXES];
    uint32_t grounded, dice, play_count;
    const struct camera *watched;
    struct play *plays[MOST_PLAYS];
};

struct match {
    struct volume volumes[2];
    int volume_count;
};

struct shd_world {
    struct camera *cameras;
    struct match *matches;
    uint32_t count, freed;
};

/* The length of a step, and the shares of the way that it eases. */
static float dt, gait_share, hold_share, duck_share, release_share;

/* Arithmetic. */

static float clamp(float x, float low, float high) { return x < low ? low : x > high ? high : x; }

static float smooth(float x) {
    x = clamp(x, 0, 1);
    return x * x * (3 - 2 * x);
}

static float length(const float *v) { return sqrtf(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]); }

static float plus_or_minus(struct camera *camera) {
    camera->dice = camera->dice * 1664525 + 1013904223;
    return (int)camera->dice * 0x1p-31f;
}

static float slope(int cell) { return ((float)((uint32_t)cell * 2654435761u >> 24) - 127.5f) / 64; }

static float perlin(float x, float seed) {
    const float whole = floorf(x), t = x - whole;
    const int cell = (int)whole + (int)(seed * 7);
    const float a = slope(cell) * t, b = slope(cell + 1) * (t - 1);
    return .5f * (a + (b - a) * t * t * t * (t * (t * 6 - 15) + 10));
}

static float share(float over) { return over > 0 ? 1 - expf(-3 * dt / over) : 1; }

static float ease(float x, float to, float rise, float fall) {
    x += (to - x) * (to > x ? rise : fall);
    return fabsf(to - x) < 1e-4f ? to : x;
}

static void rotate(const float *q, float *v) {
    const float t[3] = {2 * (q[1] * v[2] - q[2] * v[1]), 2 * (q[2] * v[0] - q[0] * v[2]),
                        2 * (q[0] * v[1] - q[1] * v[0])};
    v[0] += q[3] * t[0] + q[1] * t[2] - q[2] * t[1];
    v[1] += q[3] * t[1] + q[2] * t[0] - q[0] * t[2];
    v[2] += q[3] * t[2] + q[0] * t[1] - q[1] * t[0];
}

static void multiply(const float *a, const float *b, float *q) {
    q[0] = a[3] * b[0] + b[3] * a[0] + a[1] * b[2] - a[2] * b[1];
    q[1] = a[3] * b[1] + b[3] * a[1] + a[2] * b[0] - a[0] * b[2];
    q[2] = a[3] * b[2] + b[3] * a[2] + a[0] * b[1] - a[1] * b[0];
    q[3] = a[3] * b[3] - a[0] * b[0] - a[1] * b[1] - a[2] * b[2];
}

static shd_status baseline_rotation_from_angles(shd_space space, float pitch, float yaw, float bank,
                                                float q[4]) {
    const float k = TAU / 720;
    const float sp = sinf(pitch * k), cp = cosf(pitch * k), sy = sinf(yaw * k), cy = cosf(yaw * k);
    multiply((float[]){sy * sp, -cy * sp, sy * cp, cy * cp},
             (float[]){-sinf(bank * k), 0, 0, cosf(bank * k)}, q);
    return SHD_OK;
}

/* Starting and ending plays. */

static void fire(struct camera *camera, struct play *play, int index, float strength) {
    if (play->firing_count == MOST_FIRINGS) return;
    const struct layer *layer = &play->shake->layers[index];
    struct firing *firing = &play->firings[play->firing_count++];
    firing->layer = index;
    firing->age = -layer->delay;
    strength *= 1 + layer->vary * plus_or_minus(camera);
    for (int a = 0; a < AXES; a++) firing->amount[a] = layer->amount[a] * strength;
    if (!layer->cone) return;
    const float z = plus_or_minus(camera);
    const float around = TAU * plus_or_minus(camera);
    const float half = plus_or_minus(camera) * layer->cone * (TAU / 720);
    const float s = sinf(half), r = s * sqrtf(1 - z * z);
    const float q[4] = {r * cosf(around), r * sinf(around), s * z, cosf(half)};
    rotate(q, firing->amount);
    rotate(q, firing->amount + 3);
}

static void drop(struct camera *camera, uint32_t index) {
    free(camera->plays[index]);
    camera->plays[index] = camera->plays[--camera->play_count];
}

/* `way` is a direction in the world, or NULL. */
static struct play *start(struct camera *camera, const struct shake *shake, float strength,
                          const float *way) {
    if (camera->play_count == MOST_PLAYS) drop(camera, MOST_PLAYS - 1);
    struct play *play = camera->plays[camera->play_count++] = malloc(sizeof *play);
    *play = (struct play){shake, .strength = strength, .seed = 100 + 100 * plus_or_minus(camera),
                          .directed = way != NULL};
    if (way) {
        const float yaw = atan2f(way[1], way[0]) * (360 / TAU);
        baseline_rotation_from_angles(SHD_SPACE_UNREAL, 0, yaw, 0, play->direction);
    }
    for (int i = 0; i < LAYERS; i++)
        if (shake->layers[i].when == ONCE) fire(camera, play, i, 1);
    return play;
}

/* A step. */

/* Works out the signals, and returns a bit for each event that fired. */
static int sense(struct camera *camera) {
    const float *v = camera->character.velocity, *q = camera->shot.rotation;
    const uint32_t flags = camera->character.flags, grounded = flags & SHD_CHARACTER_GROUNDED;
    if (flags & SHD_CHARACTER_ABSENT) return 0;
    const float x = 1 - 2 * (q[1] * q[1] + q[2] * q[2]), y = 2 * (q[0] * q[1] + q[2] * q[3]);
    const float yaw = atan2f(y, x), turn = yaw - camera->yaw;
    const float per = 1 / sqrtf(x * x + y * y + 1e-12f);
    float *s = camera->signals;
    s[TURN] = (turn - TAU * rintf(turn / TAU)) * (360 / TAU) / dt;
    s[FOV] = camera->shot.fov;
    s[AHEAD] = (v[0] * x + v[1] * y) * per;
    s[ACROSS] = (v[1] * x - v[0] * y) * per;
    s[SPEED] = sqrtf(v[0] * v[0] + v[1] * v[1]);
    s[FALL] = v[2] < 0 ? -v[2] : 0;
    s[SPRINT] = !!(flags & SHD_CHARACTER_SPRINTING);
    s[AIM] = !!(flags & SHD_CHARACTER_AIMING);
    s[EFFORT] = clamp(s[EFFORT] + (s[SPRINT] ? dt / 8 : -dt / 12), 0, 1);
    s[STILL] = grounded && s[SPEED] <= 10 ? s[STILL] + dt : 0;
    s[STEP_RATE] = grounded && s[SPEED] > 10 ? s[SPEED] / (45 + .25f * s[SPEED]) : 0;

    const float phase = camera->phase + s[STEP_RATE] * dt;
    const int events = ((int)phase != (int)camera->phase) << FOOTSTEP |
                       (grounded && !camera->grounded && camera->falling > 50) << LAND |
                       (!grounded && camera->grounded && v[2] > 50) << JUMP;
    camera->gait = ease(camera->gait, s[STEP_RATE] > 0, gait_share, gait_share);
    camera->phase = phase < 2 ? phase : phase - 2;
    camera->yaw = yaw;
    camera->grounded = grounded;
    camera->falling = grounded ? camera->falling : s[FALL];
    return events;
}

/* Writes the camera's offset from a place, and returns its length. */
static float offset_from(const struct camera *camera, const double *place, float *offset) {
    const bool has_position = camera->character.flags & SHD_CHARACTER_HAS_POSITION;
    const double *at = has_position ? camera->character.position : camera->shot.position;
    for (int a = 0; a < 3; a++) offset[a] = (float)(at[a] - place[a]);
    return length(offset);
}

static void feel_volume(struct camera *camera, const struct volume *volume) {
    const shd_volume_def *def = &volume->def;
    float offset[3];
    const float past_sphere = offset_from(camera, def->position, offset) - def->radius;
    for (int a = 0; a < 3; a++) offset[a] = clamp(fabsf(offset[a]) - def->half_size[a], 0, 1e9f);
    const float outside = def->shape == SHD_SHAPE_BOX ? length(offset) : past_sphere;
    const float weight = 1 - clamp(outside / def->blend, 0, 1);
    uint32_t k = 0;
    while (k < camera->play_count && camera->plays[k]->volume != volume) k++;
    if (k < camera->play_count) {
        struct play *play = camera->plays[k];
        play->strength = ease(play->strength, weight, hold_share, hold_share);
        if (!play->strength) drop(camera, k);
    } else if (weight > 0) {
        start(camera, volume->shake, weight, NULL)->volume = volume;
    }
}

static void add_layer(const struct camera *camera, const struct layer *layer, const float *amount,
                      float age, float seed, float gain, float *sum) {
    const float u = layer->length ? age / layer->length : 0;
    float x = age * layer->speed, value = 1;
    if (layer->when != ALWAYS && layer->kind <= WAVE) gain *= smooth(10 * u) * smooth(1 - u);
    switch (layer->kind) {
    case NOISE:
        for (int a = 0; a < AXES; a++) {
            if (amount[a])
                sum[a] +=
                    gain * amount[a] *
                    (perlin(x, seed) + (layer->rough ? layer->rough * perlin(x * 3.7f, -seed) : 0));
            seed += 7.3f;
        }
        return;
    case STRIDE:
        value = sinf(TAU / 2 * camera->phase);
        gain *= smooth(camera->gait);
        for (int a = 0; a < 6; a++)
            sum[a] += gain * amount[a] * (a == 1 || a > 3 ? value : 2 * value * value - 1);
        return;
    case WAVE:
        value = sinf(TAU * (x + (layer->drift ? layer->drift * perlin(age * .2f, seed + 9) : 0)));
        break;
    case KICK: value = 2 * sinf(11 * u) * expf(-5.7f * u) * smooth((1 - u) / .15f); break;
    case SETTLE:
        x *= TAU;
        value =
            (1 - u) * (1 - u) * (.55f * cosf(x) + .3f * cosf(1.47f * x) + .15f * cosf(2.1f * x));
        break;
    default: break;
    }
    for (int a = 0; a < AXES; a++) sum[a] += value * gain * amount[a];
}

/* Moves a layer's drivers or its spring on, and returns `gain` times what they give. */
static float drive(const struct camera *camera, struct play *play, int index, float gain) {
    const struct layer *layer = &play->shake->layers[index];
    float *state = play->state[index];
    for (int d = 0; d < DRIVERS && layer->drivers[d].signal; d++) {
        const struct driver *driver = &layer->drivers[d];
        const float signal =
            driver->signal == GIVEN ? play->given : camera->signals[driver->signal];
        const float along = clamp((signal - driver->from) / (driver->to - driver->from), 0, 1);
        const float to = driver->low + (driver->high - driver->low) * along;
        state[d] = play->begun ? ease(state[d], to, driver->rise, driver->fall) : to;
        gain *= state[d];
    }
    if (layer->kind != RESPONSE) return gain;
    const float to = clamp(camera->signals[layer->follows] / layer->full_at, -1, 1);
    const float x = 8 * dt / layer->length;
    state[1] += (to - state[0] - 1.5f * state[1]) * x;
    state[0] += state[1] * x;
    if (fabsf(to - state[0]) + fabsf(state[1]) < 1e-5f) {
        state[0] = to;
        state[1] = 0;
    }
    return gain * state[0];
}

static void run_play(struct camera *camera, struct play *play, int events, float sums[][AXES]) {
    const struct shake *shake = play->shake;
    const float was = play->age, age = was + dt;
    float gains[LAYERS] = {0}, own[AXES] = {0};
    play->age = age;
    if (age < 0) return;
    for (int i = 0; i < LAYERS && shake->layers[i].kind; i++) {
        const struct layer *layer = &shake->layers[i];
        float gain = play->strength * (age < shake->fade ? smooth(age / shake->fade) : 1);
        if (events >> layer->when & 1) {
            play->given = layer->when == LAND ? camera->falling / 1000 : 1;
            fire(camera, play, i, play->given);
        }
        if (layer->when == REPEAT && (int)(age / layer->every) != (int)(was / layer->every))
            fire(camera, play, i, 1);
        gain = gains[i] = drive(camera, play, i, gain);
        if (!gain || layer->when != ALWAYS || (layer->kind == STRIDE && !camera->gait)) continue;
        if (layer->vary) gain *= 1 + layer->vary * perlin(age * .2f, play->seed + i + 30);
        add_layer(camera, layer, layer->amount, age, play->seed + i, gain, sums[layer->group]);
    }
    for (int k = 0; k < play->firing_count; k++) {
        struct firing *firing = &play->firings[k];
        const struct layer *layer = &shake->layers[firing->layer];
        firing->age += dt;
        if (firing->age >= layer->length)
            play->firings[k--] = play->firings[--play->firing_count];
        else if (firing->age > 0 && gains[firing->layer])
            add_layer(camera, layer, firing->amount, firing->age, play->seed + firing->layer,
                      gains[firing->layer], play->directed ? own : sums[layer->group]);
    }
    play->begun = 1;
    if (!play->directed) return;
    const float *r = camera->shot.rotation;
    float q[4];
    multiply((float[]){-r[0], -r[1], -r[2], r[3]}, play->direction, q);
    rotate(q, own);
    rotate(q, own + 3);
    for (int a = 0; a < AXES; a++) sums[shake->layers[0].group][a] += own[a];
}

static float soften(float x, int group, int channel) {
    const float knee = bounds[group].knee[channel], room = bounds[group].limit[channel] - knee;
    const float over = x - knee;
    return knee + over * room / sqrtf(over * over + room * room);
}

static void squeeze(float *pose, int group) {
    const float size = length(pose);
    if (size > bounds[group].knee[0])
        for (int a = 0; a < 3; a++) pose[a] *= soften(size, group, 0) / size;
    for (int a = 3; a < AXES; a++)
        if (fabsf(pose[a]) > bounds[group].knee[a / 3])
            pose[a] = copysignf(soften(fabsf(pose[a]), group, a / 3), pose[a]);
}

static float loudness(const float *pose) {
    return clamp(clamp(length(pose) / 3, length(pose + 3) / 1.5f, 1), 0, 1);
}

static void mix(struct camera *camera, float sums[][AXES]) {
    for (int group = 0; group < GROUPS; group++) squeeze(sums[group], group);
    const float hit = loudness(sums[IMPACTS]);
    const float wanted[3] = {.6f * hit, .4f * hit, .4f * loudness(sums[WORLD])};
    float *duck = camera->duck;
    for (int d = 0; d < 3; d++) duck[d] = ease(duck[d], wanted[d], duck_share, release_share);
    for (int a = 0; a < AXES; a++)
        camera->pose[a] = sums[HANDHELD][a] * (1 - duck[0]) * (1 - duck[2]) +
                          sums[BODY][a] * (1 - duck[1]) + sums[POSTURE][a] + sums[RUMBLE][a] +
                          sums[IMPACTS][a] + sums[WORLD][a];
    squeeze(camera->pose, CEILING);
}

static void step_camera(struct camera *camera, const struct match *match) {
    float sums[GROUPS][AXES] = {{0}};
    const int events = sense(camera);
    for (int v = 0; v < match->volume_count; v++) feel_volume(camera, &match->volumes[v]);
    for (uint32_t k = 0; k < camera->play_count; k++) {
        struct play *play = camera->plays[k];
        run_play(camera, play, events, sums);
        if (play->shake->length && play->age >= play->shake->length) drop(camera, k--);
    }
    mix(camera, sums);
}

static void set_step_length(float seconds) {
    dt = seconds;
    gait_share = share(.375f);
    hold_share = share(.15f);
    duck_share = share(.075f);
    release_share = share(1);
    for (size_t s = 0; s < COUNT(shakes); s++)
        for (int i = 0; i < LAYERS * DRIVERS; i++) {
            struct driver *driver = &shakes[s].layers[i / DRIVERS].drivers[i % DRIVERS];
            driver->rise = share(driver->rises_over);
            driver->fall = share(driver->falls_over);
        }
}

/* The calls. */

static shd_status baseline_step(shd_world *world, double seconds) {
    if (dt != (float)seconds) set_step_length((float)seconds);
    for (uint32_t i = 0; i < world->count; i++)
        step_camera(&world->cameras[i], &world->matches[i / MATCH_SIZE]);
    return SHD_OK;
}

static shd_status baseline_apply(shd_world *world, const shd_camera *cameras, size_t count,
                                 shd_view *views, size_t stride) {
    for (size_t i = 0; i < count; i++) {
        const struct camera *camera = &world->cameras[cameras[i].slot];
        const float *pose = (camera->watched ? camera->watched : camera)->pose;
        const shd_shot *shot = &camera->shot;
        float move[3] = {pose[0], pose[1], pose[2]}, q[4];
        baseline_rotation_from_angles(SHD_SPACE_UNREAL, pose[3], pose[4], pose[5], q);
        rotate(shot->rotation, move);
        multiply(shot->rotation, q, views[i].rotation);
        for (int a = 0; a < 3; a++) views[i].position[a] = shot->position[a] + move[a];
        views[i].fov = clamp(shot->fov + pose[6], 0, 360);
        views[i].zoom = 1;
    }
    return SHD_OK;
}

static uint32_t match_at(const double *position) {
    return (int)(position[1] / MATCH_PITCH) * MATCHES_IN_A_ROW + (int)(position[0] / MATCH_PITCH);
}

static shd_status baseline_play_at(shd_world *world, shd_shake shake, const shd_place_def *place,
                                   const shd_play_def *def, size_t *reached) {
    const uint32_t first = match_at(place->position) * MATCH_SIZE;
    for (uint32_t i = first; i < first + MATCH_SIZE && i < world->count; i++) {
        float way[3];
        const float distance = offset_from(&world->cameras[i], place->position, way);
        const float weight = clamp((place->outer - distance) / (place->outer - place->inner), 0, 1);
        if (weight <= 0) continue;
        struct play *play = start(&world->cameras[i], &shakes[shake.id], weight, way);
        play->age = -distance / place->speed;
        play->given = distance;
    }
    return SHD_OK;
}

static shd_status baseline_play(shd_world *world, shd_camera camera, shd_shake shake,
                                const shd_play_def *def, shd_playback *playback) {
    start(&world->cameras[camera.slot], &shakes[shake.id], 1, def ? def->direction : NULL);
    return SHD_OK;
}

static shd_status baseline_set_shots(shd_world *world, const shd_camera *cameras, size_t count,
                                     const shd_shot *shots, size_t stride) {
    for (size_t i = 0; i < count; i++) world->cameras[cameras[i].slot].shot = shots[i];
    return SHD_OK;
}

static shd_status baseline_set_characters(shd_world *world, const shd_camera *cameras, size_t count,
                                          const shd_character *characters, size_t stride) {
    for (size_t i = 0; i < count; i++) world->cameras[cameras[i].slot].character = characters[i];
    return SHD_OK;
}

static shd_status baseline_watch(shd_world *world, const shd_camera *cameras, size_t count,
                                 shd_camera target, double blend) {
    for (size_t i = 0; i < count; i++)
        world->cameras[cameras[i].slot].watched = &world->cameras[target.slot];
    return SHD_OK;
}

static shd_status baseline_set_body(shd_world *world, const shd_camera *cameras, size_t count,
                                    const shd_shake *body, size_t shake_count) {
    for (size_t i = 0; i < count; i++)
        for (size_t s = 0; s < shake_count; s++)
            start(&world->cameras[cameras[i].slot], &shakes[body[s].id], 1, NULL);
    return SHD_OK;
}

/* The arena adds all of its cameras in one call. */
static shd_status baseline_camera_add_many(shd_world *world, shd_camera *cameras, size_t count,
                                           const shd_camera_def *defs, size_t stride) {
    world->cameras = calloc(count, sizeof *world->cameras);
    world->matches = calloc(count / MATCH_SIZE + 1, sizeof *world->matches);
    world->count = count;
    for (uint32_t i = 0; i < count; i++) {
        world->cameras[i].dice = i;
        cameras[i] = (shd_camera){i, 1};
    }
    return SHD_OK;
}

static shd_status baseline_camera_remove(shd_world *world, shd_camera handle) {
    struct camera *camera = &world->cameras[handle.slot];
    for (uint32_t k = 0; k < camera->play_count; k++) free(camera->plays[k]);
    *camera = (struct camera){.dice = camera->dice};
    world->freed = handle.slot;
    return SHD_OK;
}

/* The arena adds a single camera only after removing one. */
static shd_status baseline_camera_add(shd_world *world, const shd_camera_def *def,
                                      shd_camera *camera) {
    camera->slot = world->freed;
    return SHD_OK;
}

static shd_status baseline_shake_from_library(shd_world *world, const char *name,
                                              shd_shake *shake) {
    for (shake->id = 0; shake->id < COUNT(shakes); shake->id++)
        if (!strcmp(shakes[shake->id].name, name)) return SHD_OK;
    return SHD_NOT_FOUND;
}

static shd_status baseline_volume_add(shd_world *world, const shd_volume_def *def,
                                      shd_volume *volume) {
    struct match *match = &world->matches[match_at(def->position)];
    shd_shake shake;
    if (baseline_shake_from_library(world, def->shake, &shake)) return SHD_NOT_FOUND;
    match->volumes[match->volume_count++] = (struct volume){*def, &shakes[shake.id]};
    return SHD_OK;
}

static shd_status baseline_world_get_info(shd_world *world, shd_world_info *info) {
    info->play_count = 0;
    for (uint32_t i = 0; i < world->count; i++) info->play_count += world->cameras[i].play_count;
    info->bytes = world->count * sizeof(struct camera) + info->play_count * sizeof(struct play);
    info->backend = "baseline";
    return SHD_OK;
}

static shd_status baseline_world_create(const shd_world_def *def, shd_world **world) {
    *world = calloc(1, sizeof **world);
    return *world ? SHD_OK : SHD_OUT_OF_MEMORY;
}

static void baseline_world_destroy(shd_world *world) {
    for (uint32_t i = 0; i < world->count; i++) baseline_camera_remove(world, (shd_camera){i, 1});
    free(world->cameras);
    free(world->matches);
    free(world);
}

static const char *baseline_world_error(const shd_world *world) { return "no such shake"; }

static void baseline_play_def_init(shd_play_def *def, size_t size) { memset(def, 0, size); }
static void baseline_place_def_init(shd_place_def *def, size_t size) { memset(def, 0, size); }

#define BASELINE_CALL(name) baseline_##name,
const struct engine baseline_engine = {ENGINE_CALLS(BASELINE_CALL)};
