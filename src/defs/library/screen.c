/* Screen shake for 2D games, where a cm is a pixel. */
#include "defs/library/sketch.h"

static void screen_trauma(struct library_shake *s) {
    s->def.about = "Smooth noise times trauma squared, so small hits stay subtle and big ones add "
                   "up. Leave it running, and add 0.2 to 0.6 to trauma for each hit.";
    keeps_running(s, "impacts", 0.1);
    LAYER(s, NOISE, "shake", .speed = 9, .move = {0, 24, 24}, .tilt = {0, 0, 3});
    DRIVER(s, "trauma", .from = {0, 0}, .to = {1, 1}, .power = 2, .rises_over = 0.05);
}

static void screen_classic(struct library_shake *s) {
    s->def.about =
        "The arcade shake: a step of a pixel either way in each frame at 60 fps, then a "
        "slide back at 0.3 px a frame. Play it for each hit: the strength is the step in "
        "pixels, and the duration, five frames by default, is how long it steps.";
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    s->def.duration = 5.0 / 60;
    s->def.fade_in = s->def.fade_out = 0;
    /* Each step falls just after a frame, so that the first frame shows one and not two. */
    shd_layer_def *walk =
        LAYER(s, JITTER, "walk", .delay = 0.003, .duration = 60, .move = {0, 1, 1});
    walk->when = SHD_WHEN_CONTINUOUS;
    walk->pick = SHD_PICK_EITHER;
    walk->walk = 1;
}

static void screen_decay(struct library_shake *s) {
    s->def.about = "A new random offset 60 times a second, from 10 pixels and 0.01 rad down to "
                   "nothing. Play it for each hit: it starts over, and never piles up.";
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    LAYER(s, JITTER, "jitter", .move = {0, 10, 10}, .tilt = {0, 0, 0.5729578})->decay = 5;
}

static void screen_bump(struct library_shake *s) {
    s->def.about = "A push of 10 pixels and a spring back, for shots, dashes and wall hits. Play "
                   "it with the direction of the push; with none, a 2D view only twitches.";
    s->def.most_at_once = 3;
    LAYER(s, KICK, "push", .settles_in = 0.35, .overshoot = 0.3, .move = {10, 0, 0},
          .vary = {.strength = 0.1});
    LAYER(s, SETTLE, "twitch", .speed = 11, .settles_in = 0.2, .move = {0, 1.2, 1.2},
          .vary = {.direction = 90});
}

static void screen_punch(struct library_shake *s) {
    s->def.about = "A quick zoom of 5% with a twist, for pick-ups, kills and beats. Play it once. "
                   "It runs on unscaled time, so it also shows in a hit-stop or a menu.";
    s->def.unscaled_time = 1;
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    LAYER(s, KICK, "zoom", .settles_in = 0.4, .rises_in = 0.05, .lens = -2.1);
    LAYER(s, SETTLE, "twist", .speed = 6, .settles_in = 0.35, .tilt = {0, 0, 0.6},
          .vary = {.strength = 0.3});
}

const struct library_entry shdi_screen_family[] = {ENTRY(screen_trauma), ENTRY(screen_classic),
                                                   ENTRY(screen_decay),  ENTRY(screen_bump),
                                                   ENTRY(screen_punch),  {NULL, NULL}};
