/* One smooth game, played through a tidy host and through a sloppy one, must fire the same events
 * and move nearly the same. The sloppy host has a tick of its own, a noisy clock, a ground flag
 * that is early, late or flickers, and cuts that move and turn the whole game. */
#include "frames.h"

enum { SCENES = 8, SCENE_SECONDS = 3, MOST_FRAMES = (SCENES + 2) * SCENE_SECONDS * 240 };
#define GRAVITY 980.0

/* What happens a second into a scene. The game ends with a drive into a wall. */
enum stunt { NO_STUNT, JUMP, CROUCH, WHIP_PAN, TURN_ROUND, STAIRS, STUNTS };

struct scene {
    double speed, pan; /* eased to over its first second */
    enum stunt stunt;
    double size; /* of the stunt, from 0 to 1 */
};

struct game {
    struct scene scenes[SCENES + 2];
    double crash_time;
};

struct sloppiness {
    struct host host;
    double flag_lag; /* seconds */
    bool flickers;
    uint32_t cuts; /* a bit for each scene that has one */
};

/* The game at an instant. */
struct state {
    double time, position[3], yaw;
};

static double pick(uint32_t *random, const double *choices, size_t count) {
    return choices[(size_t)(next_random(random) * (double)count)];
}
#define PICK(random, ...)                                                                          \
    pick(random, (const double[]){__VA_ARGS__}, COUNT(((const double[]){__VA_ARGS__})))

static struct game roll_game(uint32_t *random) {
    struct game game = {0};
    for (struct scene *scene = game.scenes; scene < game.scenes + SCENES; scene++) {
        scene->speed = PICK(random, 0, 150, 300, 450, 600);
        scene->pan = next_random(random) < 0.3 ? 0 : 200 * next_random(random) - 100;
        scene->stunt = (enum stunt)(next_random(random) * STUNTS);
        scene->size = next_random(random);
    }
    game.scenes[SCENES].speed = game.scenes[SCENES + 1].speed = 1400 + 1000 * next_random(random);
    game.crash_time = (SCENES + 1) * SCENE_SECONDS + next_random(random);
    return game;
}

static struct sloppiness roll_sloppiness(uint32_t *random) {
    struct sloppiness sloppy = {.host.frame_rate = PICK(random, 30, 50, 60, 90, 120, 144, 240)};
    sloppy.host.tick_rate = PICK(random, 0, 20, 24, 30, 50, 60);
    if (sloppy.host.tick_rate > sloppy.host.frame_rate) sloppy.host.tick_rate = 0;
    sloppy.host.clock_noise = PICK(random, 0, 0.0005, 0.002);
    sloppy.host.ticks_only = next_random(random) < 0.5;
    sloppy.flag_lag = PICK(random, -1, 0, 1) /
                      (sloppy.host.tick_rate > 0 ? sloppy.host.tick_rate : sloppy.host.frame_rate);
    sloppy.flickers = next_random(random) < 0.7;
    sloppy.cuts = (uint32_t)(next_random(random) * (1 << SCENES));
    return sloppy;
}

static int scene_at(double time) { return (int)fmin(time / SCENE_SECONDS, SCENES + 1); }
static double stunt_time(double time) { return time - scene_at(time) * SCENE_SECONDS - 1; }

/* How far a stunt has got: 0 unless the scene has it. */
static double into(const struct game *game, double time, enum stunt stunt) {
    return game->scenes[scene_at(time)].stunt == stunt ? fmax(stunt_time(time), 0) : 0;
}

static double jump_speed(const struct game *game, double time) {
    return 300 + 300 * game->scenes[scene_at(time)].size;
}

static bool is_jumping(const struct game *game, double time) {
    double aloft = into(game, time, JUMP);
    return aloft > 0 && aloft < 2 * jump_speed(game, time) / GRAVITY;
}

/* Forward and up. */
static void find_speeds(const struct game *game, double time, double *forward, double *up) {
    const struct scene *scene = &game->scenes[scene_at(time)];
    double from = scene == game->scenes ? 0 : scene[-1].speed;
    double turning = into(game, time, TURN_ROUND);
    double sharpness = 4 + 40 * scene->size;
    *forward = from + (scene->speed - from) * smoothstep(stunt_time(time) + 1);
    *forward *= 1 - 2 * (smoothstep(turning * sharpness) - smoothstep((turning - 1) * sharpness));
    if (time > game->crash_time) *forward = 0;
    double stairs = into(game, time, STAIRS);
    *up = -0.5 * *forward * (smoothstep(4 * stairs) - smoothstep(4 * stairs - 6));
    if (is_jumping(game, time)) *up = jump_speed(game, time) - GRAVITY * into(game, time, JUMP);
}

static double pan_rate(const struct game *game, double time) {
    const struct scene *scene = &game->scenes[scene_at(time)];
    double from = scene == game->scenes ? 0 : scene[-1].pan;
    double whip = sin(PI * fmin(into(game, time, WHIP_PAN) / 0.5, 1));
    double rate = from + (scene->pan - from) * smoothstep(stunt_time(time) + 1);
    return rate + (into(game, time, WHIP_PAN) < 0.5 ? (500 + 300 * scene->size) * whip * whip : 0);
}

static void advance(const struct game *game, struct state *state, double until) {
    int parts = (int)ceil((until - state->time) * 1000);
    double length = parts > 0 ? (until - state->time) / parts : 0;
    for (int part = 0; part < parts; part++) {
        double middle = state->time + (part + 0.5) * length;
        double forward, up;
        find_speeds(game, middle, &forward, &up);
        double yaw = (state->yaw + pan_rate(game, middle) * length / 2) * RADIANS;
        state->position[0] += forward * cos(yaw) * length;
        state->position[1] += forward * sin(yaw) * length;
        state->position[2] += up * length;
        state->yaw += pan_rate(game, middle) * length;
    }
    state->time = until;
}

static shd_character character_of(const struct game *game, const struct sloppiness *sloppy,
                                  const struct state *state) {
    double forward, up;
    find_speeds(game, state->time, &forward, &up);
    shd_character character = {.velocity = {(float)(forward * cos(state->yaw * RADIANS)),
                                            (float)(forward * sin(state->yaw * RADIANS)),
                                            (float)up}};
    double stairs = into(game, state->time, STAIRS);
    double crouch = into(game, state->time, CROUCH);
    bool skips = sloppy->flickers && stairs < 1.5 && fmod(stairs, 0.25) > 0.17;
    if (!skips && !is_jumping(game, fmax(state->time - sloppy->flag_lag, 0)))
        character.flags |= GROUNDED;
    if (crouch > 0 && crouch < 1) character.flags |= SHD_CHARACTER_CROUCHING;
    if (game->scenes[scene_at(state->time)].speed == 600)
        character.flags |= SHD_CHARACTER_SPRINTING;
    return character;
}

static const char *const event_names[] = {"footstep", "jump",     "land", "crouch",
                                          "stand",    "whip_pan", "jolt"};

/* The stride's phase drifts with each late flag, so only its size is compared. */
struct outcome {
    struct tally events[COUNT(event_names)][SCENES + 2];
    shd_pose poses[MOST_FRAMES];
    double stride;
    int frames;
};

static void play_game(const struct game *game, const struct sloppiness *sloppy,
                      struct outcome *out) {
    static const char *const shakes[] = {"body_lean", "body_crouch", "handheld_follow",
                                         "handheld_shoulder"};
    struct state state = {0};
    int scenes_cut = 0;
    memset(out, 0, sizeof *out);
    open_plain(world_def());
    for (size_t s = 0; s < COUNT(shakes); s++) play(from_library(shakes[s]));
    for (struct frames frames = {.host = sloppy->host};
         next_frame(&frames, (SCENES + 2) * SCENE_SECONDS);) {
        advance(game, &state, frames.tick_time);
        /* A cut comes after the scene's stunt. */
        bool cuts =
            state.time > scenes_cut * SCENE_SECONDS + 2.7 && sloppy->cuts >> scenes_cut++ & 1;
        if (cuts) state.position[0] += 1e5;
        if (cuts) state.yaw += 137;
        shd_shot shot = turned(shot_at(state.position[0], state.position[1], state.position[2]),
                               -10, (float)remainder(state.yaw, 360), 0);
        shot.flags = cuts ? SHD_SHOT_CUT : 0;
        shd_character character = character_of(game, sloppy, &state);
        if (frames.tells) OK(shd_set_characters(world, &camera, 1, &character, 0));
        out->poses[out->frames++] = show(&frames, shot);
        out->stride += read_camera().stride_weight;
        for (size_t e = 0; e < COUNT(event_names); e++)
            tally(event_names[e], frames.time, &out->events[e][scene_at(frames.time)]);
    }
}

/* The RMS of the difference, as a share of that of the tidy motion. */
static double difference(const struct outcome *tidy, const struct outcome *sloppy) {
    double apart = 0;
    double size = 0;
    for (int frame = 0; frame < tidy->frames; frame++)
        for (int axis = 0; axis < AXES; axis++) {
            double value = axis_of(tidy->poses[frame], axis);
            apart += pow(axis_of(sloppy->poses[frame], axis) - value, 2);
            size += value * value;
        }
    return sqrt(apart / size);
}

static void compare(struct host host, const struct game *game, const struct outcome *tidy,
                    const struct outcome *sloppy) {
    int footsteps = 0;
    for (int s = 0; s < SCENES + 2; s++) {
        enum stunt stunt = game->scenes[s].stunt;
        const int expected[] = {0,
                                stunt == JUMP,
                                stunt == JUMP,
                                stunt == CROUCH,
                                stunt == CROUCH,
                                stunt == WHIP_PAN,
                                s > SCENES};
        footsteps += sloppy->events[0][s].count - tidy->events[0][s].count;
        for (size_t e = 1; e < COUNT(event_names); e++) {
            EXPECT(host, tidy->events[e][s].count, expected[e], expected[e]);
            EXPECT(host, sloppy->events[e][s].count, expected[e], expected[e]);
            EXPECT(host, sloppy->events[e][s].first_time - tidy->events[e][s].first_time, -0.1,
                   0.15);
        }
    }
    EXPECT(host, footsteps, -4, 4);
    EXPECT(host, sloppy->stride / tidy->stride, 0.97, 1.03);
    EXPECT(host, difference(tidy, sloppy), 0, 0.2);
}

static uint32_t setting(const char *name, uint32_t otherwise) {
    const char *text = getenv(name);
    return text ? (uint32_t)strtoul(text, NULL, 10) : otherwise;
}

TEST_ONCE(a_sloppy_host_gets_the_events_and_nearly_the_motion_of_a_tidy_one) {
    static struct outcome tidy, sloppy;
    uint32_t first = setting("SHUDDER_FIRST_SEED", 1);
    for (uint32_t seed = first; seed - first < setting("SHUDDER_SEQUENCES", 30); seed++) {
        uint32_t random = seed * 0x9e3779b1U;
        struct game game = roll_game(&random);
        struct sloppiness sloppiness = roll_sloppiness(&random);
        print_message("Seed %u\n", seed);
        play_game(&game, &(struct sloppiness){.host.frame_rate = sloppiness.host.frame_rate},
                  &tidy);
        play_game(&game, &sloppiness, &sloppy);
        compare(sloppiness.host, &game, &tidy, &sloppy);
    }
}
