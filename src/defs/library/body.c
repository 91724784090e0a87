/* A first-person character. These are made to run together, as one camera's body. */
#include "defs/library/sketch.h"

static void body_walk(struct library_shake *s) {
    s->def.about = "Head bob, sway and a soft heel strike, locked to the footfalls. Put it in a "
                   "camera's body and give the character's velocity: it grows with "
                   "character.ground_speed and rests when the character stands.";
    keeps_running(s, "body", 0.4);
    LAYER(s, STRIDE, "bob", .move = {0.3, 0.8, 1}, .tilt = {0.42, 0.14, 0.4},
          .vary = {.strength = 0.2});
    DRIVER(s, "character.ground_speed", .from = {0, 0.8}, .to = {600, 1.6}, .rises_over = 0.5,
           .falls_over = 1.5);
    LAYER(s, NOISE, "weave", .speed = 0.25, .roughness = 0.9, .move = {2.2, 2.8, 0.8},
          .tilt = {1.3, 0.6, 1.3});
    /* An eased jump starts with a jerk. Two rises multiply into one that starts level, and the
     * quicker fall follows a ramp, so the weave sets out and ends with next to none. */
    DRIVER(s, "character.step_rate", .from = {0.2, 0}, .to = {1.45, 1}, .rises_over = 1.2,
           .falls_over = 4);
    DRIVER(s, "character.still_time", .from = {0, 1}, .to = {0.3, 0}, .rises_over = 1.2,
           .falls_over = 1.2);
    LAYER(s, KICK, "heel", .group = "rumble", .event = "footstep", .settles_in = 0.5,
          .rises_in = 0.1, .move = {0, 0, -0.2}, .tilt = {-0.06, 0, 0},
          .vary = {.strength = 0.3, .direction = 25});
    DRIVER(s, "character.ground_speed", .from = {50, 0.5}, .to = {600, 2.5}, .rises_over = 0.5,
           .falls_over = 1.5);
}

static void body_sprint(struct library_shake *s) {
    s->def.about = "What sprinting adds to body_walk: a heavier stride, harder steps and a wider "
                   "view. Put it in a camera's body and set the character's sprinting flag.";
    keeps_running(s, "body", 0.4);
    LAYER(s, STRIDE, "pump", .move = {0.4, 0.7, 0.6}, .tilt = {0.35, 0.3, 0.4},
          .vary = {.strength = 0.25});
    DRIVER(s, "character.sprinting", .from = {0, 0}, .to = {1, 1}, .rises_over = 0.7,
           .falls_over = 0.7);
    LAYER(s, SETTLE, "pound", .group = "rumble", .event = "footstep", .speed = 7,
          .settles_in = 0.25, .move = {0, 0, -0.25}, .tilt = {-0.12, 0.04, 0.06},
          .vary = {.strength = 0.3, .direction = 40});
    DRIVER(s, "character.sprinting", .from = {0, 0}, .to = {1, 1}, .rises_over = 0.7,
           .falls_over = 0.7);
    LAYER(s, RESPONSE, "rush", .group = "posture", .follows = "character.sprinting",
          .settles_in = 0.9, .lens = 5);
}

static void body_jump(struct library_shake *s) {
    s->def.about = "The push of a jump, the buffeting of a long fall and the knees taking a "
                   "landing. Put it in a camera's body: it hears jump and land, and follows "
                   "character.falling_speed.";
    keeps_running(s, "impacts", 0.25);
    LAYER(s, KICK, "push", .event = "jump", .settles_in = 0.6, .rises_in = 0.1,
          .move = {0, 0, -2.5}, .tilt = {-0.8, 0, 0});
    LAYER(s, NOISE, "air", .group = "rumble", .speed = 6, .tilt = {0.4, 0.3, 0.5});
    DRIVER(s, "character.falling_speed", .from = {500, 0}, .to = {2500, 1}, .rises_over = 0.4,
           .falls_over = 0.15);
    LAYER(s, KICK, "knees", .event = "land", .settles_in = 0.7, .rises_in = 0.09, .overshoot = 0.1,
          .move = {1.5, 0, -12}, .tilt = {-3.5, 0, 0.4}, .vary = {.direction = 10});
    LAYER(s, SETTLE, "bones", .event = "land", .speed = 10, .settles_in = 0.35,
          .tilt = {-0.6, 0.3, 0.5}, .vary = {.direction = 45});
    DRIVER(s, "event_strength", .from = {0.4, 0}, .to = {1, 1});
}

static void body_crouch(struct library_shake *s) {
    s->def.about = "A nod on the way down and a lift on the way up. Put it in a camera's body and "
                   "set the character's crouching flag: it hears crouch and stand. The game still "
                   "lowers the camera.";
    keeps_running(s, "body", 0.25);
    LAYER(s, KICK, "down", .group = "rumble", .event = "crouch", .settles_in = 0.65,
          .rises_in = 0.16, .move = {1, 0, -2}, .tilt = {-1.1, 0, 0.4},
          .vary = {.strength = 0.15, .direction = 15});
    LAYER(s, KICK, "up", .group = "rumble", .event = "stand", .settles_in = 0.7, .rises_in = 0.2,
          .move = {-0.5, 0, 1.2}, .tilt = {0.6, 0, -0.3},
          .vary = {.strength = 0.15, .direction = 15});
}

static void body_lean(struct library_shake *s) {
    s->def.about = "Weight: the head banks into strafes and turns, and leans into a run. "
                   "Put it in a camera's body: it follows character.right_speed, "
                   "character.turn_rate and character.forward_speed.";
    keeps_running(s, "posture", 0.4);
    LAYER(s, RESPONSE, "strafe", .follows = "character.right_speed", .full_at = 500,
          .settles_in = 0.5, .overshoot = 0.05, .move = {0, 1.5, 0}, .tilt = {0, 0, 1.8});
    LAYER(s, RESPONSE, "bank", .follows = "character.turn_rate", .full_at = 240, .settles_in = 0.6,
          .overshoot = 0.05, .tilt = {0, 0, 1.2});
    LAYER(s, RESPONSE, "lean", .follows = "character.forward_speed", .full_at = 600,
          .settles_in = 0.8, .overshoot = 0.15, .move = {2.5, 0, 0}, .tilt = {-0.6, 0, 0});
}

static void body_swim(struct library_shake *s) {
    s->def.about = "Floating, with a surge for each stroke. Put it in a camera's body and set the "
                   "character's swimming flag; the strokes grow with character.speed.";
    keeps_running(s, "body", 0.8);
    LAYER(s, NOISE, "float", .speed = 0.45, .move = {1.2, 1.6, 2.4}, .tilt = {1, 0.7, 2});
    DRIVER(s, "character.swimming", .from = {0, 0}, .to = {1, 1}, .rises_over = 1.2,
           .falls_over = 0.8);
    LAYER(s, WAVE, "stroke", .speed = 0.7, .move = {2.5, 0, 1.2}, .tilt = {0.9, 0, 0},
          .vary = {.speed = 0.1})
        ->move.phase[2] = 0.25f;
    DRIVER(s, "character.swimming", .from = {0, 0}, .to = {1, 1}, .rises_over = 1.2,
           .falls_over = 0.8);
    DRIVER(s, "character.speed", .from = {20, 0}, .to = {250, 1}, .rises_over = 1, .falls_over = 1);
}

const struct library_entry shdi_body_family[] = {
    ENTRY(body_walk), ENTRY(body_sprint), ENTRY(body_jump), ENTRY(body_crouch),
    ENTRY(body_lean), ENTRY(body_swim),   {NULL, NULL}};
