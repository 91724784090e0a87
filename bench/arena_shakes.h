/* The arena's shakes as its baseline keeps them. They mirror the built-in shakes of the same names
 * in layers, axes, roughness and drivers, so that both engines have the same work, though not the
 * same motion. When one of those shakes changes, change it here too. */
#ifndef SHUDDER_BENCH_ARENA_SHAKES_H
#define SHUDDER_BENCH_ARENA_SHAKES_H

enum { AXES = 7, LAYERS = 4, DRIVERS = 2 };

enum kind { NO_LAYER, NOISE, WAVE, STRIDE, RESPONSE, KICK, SETTLE };
enum group { HANDHELD, BODY, POSTURE, RUMBLE, IMPACTS, WORLD, GROUPS, CEILING = GROUPS };
enum when { ALWAYS, ONCE, REPEAT, FOOTSTEP, JUMP, LAND };

enum signal {
    NO_SIGNAL,
    SPEED,
    STEP_RATE,
    STILL,
    SPRINT,
    AIM,
    FALL,
    ACROSS,
    AHEAD,
    TURN,
    EFFORT,
    FOCUS,
    FOV,
    GIVEN, /* a landing's strength or a blast's distance, which the play keeps */
    SIGNALS
};

struct driver {
    enum signal signal;
    float from, to, low, high;
    float rises_over, falls_over;
    float rise, fall; /* the shares of the way that one step eases */
};

struct layer {
    enum kind kind;
    enum group group;
    enum when when;
    float amount[AXES];
    float speed, length;
    float vary; /* of its strength */
    float cone;
    struct driver drivers[DRIVERS];
    float rough;
    float drift; /* of its speed */
    float delay, every, full_at;
    enum signal follows;
};

struct shake {
    const char *name;
    float fade, length;
    struct layer layers[LAYERS];
};

// clang-format off
#define DRIVER(signal, from, to, low, high, rises, falls) {signal, from, to, low, high, rises, falls, 0, 0}
#define AIMED {DRIVER(AIM, 0, 1, 0, 1, .6, .6), DRIVER(FOCUS, 0, 1, 1, .1, .8, .8)}
#define SPRINTS {DRIVER(SPRINT, 0, 1, 0, 1, .7, .7)}
#define SCOPED {DRIVER(FOV, 5, 60, .25, 1, .2, .2)}

static struct shake shakes[] = {
    {"handheld_breathing", .fade = 1, .layers = {
        {NOISE, HANDHELD, ALWAYS, {.66, .5, .3, .8, .68, .52}, .speed = .19},
        {NOISE, HANDHELD, ALWAYS, {.2, .15, .1, .17, .08, .11}, .speed = .38},
        {WAVE, HANDHELD, ALWAYS, {.16, 0, .14, .14}, .speed = .25, .vary = .3, .drift = .15,
         .drivers = {DRIVER(FOCUS, 0, 1, 1, 0, 1, 1)}},
        {NOISE, HANDHELD, ALWAYS, {.046, .036, .036, .049, .025, .025}, .speed = 1.1,
         .rough = .2}}},
    {"body_walk", .fade = .4, .layers = {
        {NOISE, BODY, ALWAYS, {2.2, 2.8, .8, 1.3, .6, 1.3}, .speed = .25, .rough = .9,
         .drivers = {DRIVER(STEP_RATE, .2, 1.45, 0, 1, 1.2, 4),
                     DRIVER(STILL, 0, .3, 1, 0, 1.2, 1.2)}},
        {STRIDE, BODY, ALWAYS, {.3, .8, 1, .42, .14, .4}, .vary = .2,
         .drivers = {DRIVER(SPEED, 0, 600, .8, 1.6, .5, 1.5)}},
        {KICK, RUMBLE, FOOTSTEP, {0, 0, -.2, -.06}, .length = .5, .vary = .3, .cone = 25,
         .drivers = {DRIVER(SPEED, 50, 600, .5, 2.5, .5, 1.5)}}}},
    {"body_sprint", .fade = .4, .layers = {
        {STRIDE, BODY, ALWAYS, {.4, .7, .6, .35, .3, .4}, .vary = .25, .drivers = SPRINTS},
        {SETTLE, RUMBLE, FOOTSTEP, {0, 0, -.25, -.12, .04, .06}, .speed = 7, .length = .25,
         .vary = .3, .cone = 40, .drivers = SPRINTS},
        {RESPONSE, POSTURE, ALWAYS, {[6] = 5}, .length = .9, .full_at = 1, .follows = SPRINT}}},
    {"body_jump", .fade = .25, .layers = {
        {KICK, BODY, JUMP, {0, 0, -2.5, -.8}, .length = .6},
        {NOISE, RUMBLE, ALWAYS, {0, 0, 0, .4, .3, .5}, .speed = 6,
         .drivers = {DRIVER(FALL, 500, 2500, 0, 1, .4, .15)}},
        {KICK, IMPACTS, LAND, {1.5, 0, -12, -3.5, 0, .4}, .length = .7, .cone = 10},
        {SETTLE, IMPACTS, LAND, {0, 0, 0, -.6, .3, .5}, .speed = 10, .length = .35, .cone = 45,
         .drivers = {DRIVER(GIVEN, .4, 1, 0, 1, 0, 0)}}}},
    {"body_lean", .fade = .4, .layers = {
        {RESPONSE, POSTURE, ALWAYS, {0, 1.5, 0, 0, 0, 1.8}, .length = .5, .full_at = 500,
         .follows = ACROSS},
        {RESPONSE, POSTURE, ALWAYS, {[5] = 1.2}, .length = .6, .full_at = 240, .follows = TURN},
        {RESPONSE, POSTURE, ALWAYS, {2.5, 0, 0, -.6}, .length = .8, .full_at = 600,
         .follows = AHEAD}}},
    {"state_aiming", .fade = .4, .layers = {
        {WAVE, HANDHELD, ALWAYS, {[4] = .35}, .speed = .22, .drivers = AIMED},
        {WAVE, HANDHELD, ALWAYS, {[3] = .18}, .speed = .44, .drivers = AIMED},
        {NOISE, HANDHELD, ALWAYS, {0, 0, 0, .08, .08}, .speed = .9, .rough = .4,
         .drivers = AIMED}}},
    {"state_out_of_breath", .fade = .8, .layers = {
        {WAVE, BODY, ALWAYS, {.5, 0, 1.2, .8}, .speed = .8, .vary = .2, .drift = .12,
         .drivers = {DRIVER(EFFORT, 0, .8, 0, 1, .5, .5), DRIVER(SPEED, 0, 400, 1, .4, 1, 1)}},
        {NOISE, BODY, ALWAYS, {0, 0, 0, .4, .5, .6}, .speed = .5, .rough = .3,
         .drivers = {DRIVER(EFFORT, 0, 1, 0, 1, .5, .5)}}}},
    {"weapon_pistol", .length = .34, .layers = {
        {KICK, IMPACTS, ONCE, {-.6, 0, .2, 1.8, .1, -.15}, .length = .34, .vary = .12,
         .cone = 10}}},
    {"weapon_rifle", .length = .22, .layers = {
        {KICK, IMPACTS, ONCE, {-3, .2, .2, .65, .1, 0, .6}, .length = .2, .vary = .15, .cone = 15},
        {SETTLE, IMPACTS, ONCE, {0, 0, 0, .12, .25, .35}, .speed = 11, .length = .22, .vary = .3,
         .cone = 50}}},
    {"weapon_shotgun", .length = .85, .layers = {
        {KICK, IMPACTS, ONCE, {-8, .6, 1.2, 4.4, .5, 1.8, 2.5}, .length = .75, .vary = .1,
         .cone = 10},
        {SETTLE, IMPACTS, ONCE, {0, 0, 0, .4, .5, .6}, .speed = 9, .length = .3, .cone = 90},
        {KICK, IMPACTS, ONCE, {-1, 0, -.4, -.5, 0, -.4}, .length = .35, .delay = .5}}},
    {"weapon_sniper", .length = 1.5, .layers = {
        {KICK, IMPACTS, ONCE, {-10, 0, .5, 3.2, .3, .3}, .length = 1.3, .vary = .08, .cone = 8,
         .drivers = SCOPED},
        {NOISE, IMPACTS, ONCE, {0, 0, 0, .5, .7, .3}, .speed = 1.3, .length = 1.4, .delay = .1,
         .drivers = SCOPED}}},
    {"impact_hit", .length = .45, .layers = {
        {KICK, IMPACTS, ONCE, {5, 0, -.8, -2.2}, .length = .45, .vary = .2, .cone = 15},
        {SETTLE, IMPACTS, ONCE, {0, 0, 0, .2, .4, .5}, .speed = 11, .length = .25, .cone = 90}}},
    {"world_explosion", .length = 2.2, .layers = {
        {KICK, WORLD, ONCE, {12, 0, 3, -3, 0, 0, 3}, .length = .7, .vary = .1, .cone = 15},
        {NOISE, WORLD, ONCE, {2, 4, 4, 2, 1.6, 2.2}, .speed = 9, .length = .9,
         .drivers = {DRIVER(GIVEN, 500, 4000, 1, .2, 0, 0)}},
        {NOISE, WORLD, ONCE, {1.5, 2.5, 3.5, .9, .5, .9}, .speed = 2.8, .length = 2.2,
         .rough = .6}}},
    {"world_earthquake", .fade = 1.2, .layers = {
        {NOISE, WORLD, ALWAYS, {7, 10, 4, .7, .5, 1.6}, .speed = 1.3, .vary = .4},
        {NOISE, WORLD, ALWAYS, {1, 1.6, 2, .5, .35, .5}, .speed = 7, .vary = .5},
        {SETTLE, WORLD, REPEAT, {0, 4, -4, -.8, 0, 1.2}, .speed = 3, .length = 1.1, .vary = .5,
         .cone = 90, .every = 2.1}}},
    {"state_shiver", .fade = .8, .layers = {
        {NOISE, BODY, ALWAYS, {0, .08, .06, .06, .06, .1}, .speed = 8, .vary = .5},
        {WAVE, BODY, REPEAT, {0, .2, 0, .05, .12, .25}, .speed = 9, .length = .9, .vary = .4,
         .every = 2.8}}},
};
// clang-format on

/* The default mixer's bounds on move, tilt and lens. */
static const struct bounds {
    float knee[3], limit[3];
} bounds[] = {
    [HANDHELD] = {{7, 6, 10}, {14, 13, 20}},     [BODY] = {{7, 6, 10}, {14, 13, 20}},
    [POSTURE] = {{7, 6, 10}, {14, 13, 20}},      [RUMBLE] = {{10, 6, 10}, {20, 13, 20}},
    [IMPACTS] = {{45, 22.5f, 15}, {60, 30, 30}}, [WORLD] = {{45, 22.5f, 15}, {60, 30, 30}},
    [CEILING] = {{36, 22.5f, 27}, {40, 25, 30}},
};

#endif
