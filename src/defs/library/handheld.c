/* The camera operator. Real hands move far at a slow pace and a little at a quick one, so each of
 * these stacks bands of noise that shrink as they quicken. */
#include "defs/library/sketch.h"

static void handheld_tripod(struct library_shake *s) {
    s->def.about = "A hand resting on a tripod's pan bar: just enough to keep a still shot alive. "
                   "Use it as a handheld shake. It needs nothing else.";
    keeps_running(s, "handheld", 1);
    LAYER(s, NOISE, "creep", .speed = 0.15, .roughness = 0.2, .tilt = {0.06, 0.08, 0.01});
    LAYER(s, NOISE, "touch", .speed = 2, .tilt = {0.006, 0.006, 0});
}

static void handheld_breathing(struct library_shake *s) {
    s->def.about = "A steady operator standing still, for close-ups and dialogue. Use it as a "
                   "handheld shake. Raising focus holds the breath.";
    keeps_running(s, "handheld", 1);
    LAYER(s, NOISE, "drift", .speed = 0.08, .move = {0.42, 0.3, 0.22}, .tilt = {0.7, 0.9, 0.5});
    LAYER(s, NOISE, "sway", .speed = 0.3, .roughness = 0.45, .move = {0.4, 0.32, 0.15},
          .tilt = {0.32, 0.16, 0.22});
    LAYER(s, WAVE, "breath", .speed = 0.25, .move = {0.06, 0, 0.08}, .tilt = {0.08, 0, 0},
          .vary = {.strength = 0.3, .speed = 0.15})
        ->random_phase = 1;
    DRIVER(s, "focus", .from = {0, 1}, .to = {1, 0}, .rises_over = 1, .falls_over = 1);
    LAYER(s, NOISE, "tremor", .speed = 1.7, .roughness = 0.15, .move = {0.015, 0.012, 0.012},
          .tilt = {0.022, 0.012, 0.012});
}

static void handheld_shoulder(struct library_shake *s) {
    s->def.about = "A heavy camera on a shoulder, for news and documentary. Use it as a handheld "
                   "shake. It loosens as camera.speed rises to a walk.";
    keeps_running(s, "handheld", 1);
    LAYER(s, NOISE, "drift", .speed = 0.1, .move = {0.8, 0.9, 0.4}, .tilt = {0.8, 1, 0.8});
    LAYER(s, NOISE, "sway", .speed = 0.35, .roughness = 0.25, .move = {0.6, 0.7, 0.35},
          .tilt = {0.4, 0.3, 0.35});
    DRIVER(s, "camera.speed", .from = {0, 1}, .to = {150, 2.5}, .rises_over = 0.8,
           .falls_over = 1.5);
    LAYER(s, NOISE, "tremor", .speed = 1.6, .roughness = 0.15, .move = {0.04, 0.04, 0.04},
          .tilt = {0.04, 0.025, 0.025});
}

static void handheld_action(struct library_shake *s) {
    s->def.about = "A restless operator who keeps reframing, for fights and chases. Use it as a "
                   "handheld shake. Set value.tension from 0 to 1 to double its unrest.";
    keeps_running(s, "handheld", 0.6);
    LAYER(s, NOISE, "drift", .speed = 0.2, .move = {1.5, 2, 1}, .tilt = {1, 1.3, 1.4});
    LAYER(s, NOISE, "unrest", .speed = 0.8, .roughness = 0.3, .move = {0.5, 0.7, 0.6},
          .tilt = {0.6, 0.6, 0.5});
    DRIVER(s, "value.tension", .from = {0, 1}, .to = {1, 2}, .rises_over = 0.4, .falls_over = 2);
    LAYER(s, KICK, "reframe", .every = 2.3, .delay = 1, .settles_in = 1.6, .rises_in = 0.35,
          .overshoot = 0.1, .tilt = {0.3, 0.7, 0.2}, .lens = -0.5,
          .vary = {.strength = 0.6, .delay = 0.9, .direction = 180});
}

/* One wave with each footfall, and one at half the pace as the weight goes from foot to foot. They
 * keep a steady pace, and so stay in step with each other. */
static void gait(struct library_shake *s, double steps_a_second, struct layer_sketch bob,
                 struct layer_sketch rock) {
    bob.speed = steps_a_second, rock.speed = steps_a_second / 2;
    bob.vary.strength = rock.vary.strength = 0.4;
    shd_layer_def *layer = shdi_sketch_layer(s, SHD_KIND_WAVE, "bob", &bob);
    layer->move.phase[0] = 0.25f; /* the body surges before it rises */
    layer->tilt.phase[0] = 0.15f; /* and the lens nods after it */
    shdi_sketch_layer(s, SHD_KIND_WAVE, "rock", &rock);
}

static void handheld_walk(struct library_shake *s) {
    s->def.about = "An operator walking slowly with the camera, at 1.4 steps a second. It needs no "
                   "character: play it over a dolly move. For a player's own steps, use body_walk.";
    keeps_running(s, "handheld", 0.8);
    shd_layer_def *weave = LAYER(s, WAVE, "weave", .speed = 0.18, .move = {2.4, 3.4, 0},
                                 .vary = {.strength = 0.2, .speed = 0.3});
    weave->random_phase = 1;
    weave->move.phase[0] = 0.25f;
    LAYER(s, NOISE, "drift", .speed = 0.2, .move = {1.2, 1.1, 1}, .tilt = {0.3, 0.5, 0.9});
    LAYER(s, NOISE, "hands", .speed = 0.8, .roughness = 0.03, .move = {1.1, 0.75, 0.45},
          .tilt = {1.2, 0.3, 1.05});
    gait(s, 1.4, (struct layer_sketch){.move = {0.25, 0, 0.9}, .tilt = {0.45, 0, 0}},
         (struct layer_sketch){.move = {0, 0.6, 0}, .tilt = {0, 0.12, 0.3}});
}

static void handheld_run(struct library_shake *s) {
    s->def.about = "An operator running with a light camera, at 2.4 steps a second: rough, for "
                   "found footage and chases. It needs no character. Lower the strength for a jog.";
    keeps_running(s, "handheld", 0.6);
    LAYER(s, NOISE, "weave", .speed = 0.5, .move = {0.8, 5, 0.8}, .tilt = {1.2, 2, 2.6});
    LAYER(s, NOISE, "hands", .speed = 1.6, .roughness = 0.8, .move = {0.3, 0.6, 1},
          .tilt = {2.2, 2.2, 2.4});
    gait(s, 2.4, (struct layer_sketch){.move = {0.3, 0, 1.7}, .tilt = {1.9, 0, 0}},
         (struct layer_sketch){.move = {0, 0.4, 0}, .tilt = {0, 1.4, 1.3}});
}

static void handheld_follow(struct library_shake *s) {
    s->def.about = "An operator who is late into each pan and runs past its end. Run it beside a "
                   "handheld shake and give the camera its shots: it follows camera.yaw_rate and "
                   "camera.pitch_rate, and wobbles on whip_pan.";
    keeps_running(s, "handheld", 0.5);
    LAYER(s, RESPONSE, "pan", .follows = "camera.yaw_rate", .full_at = 120, .settles_in = 0.9,
          .overshoot = 0.25, .tilt = {0, -2, 0.8});
    LAYER(s, RESPONSE, "tilt", .follows = "camera.pitch_rate", .full_at = 90, .settles_in = 0.8,
          .overshoot = 0.25, .tilt = {-1.4, 0, 0});
    LAYER(s, NOISE, "hurry", .speed = 1.5, .tilt = {0.3, 0.2, 0.3});
    DRIVER(s, "camera.turn_rate", .from = {10, 0}, .to = {180, 1}, .rises_over = 0.3,
           .falls_over = 0.9, .reacts_after = 0.15);
    LAYER(s, SETTLE, "whip", .event = "whip_pan", .delay = 0.1, .speed = 3, .settles_in = 0.9,
          .tilt = {0.5, 0, 0.7}, .vary = {.strength = 0.3, .direction = 60});
}

const struct library_entry shdi_handheld_family[] = {
    ENTRY(handheld_tripod),   ENTRY(handheld_breathing),
    ENTRY(handheld_shoulder), ENTRY(handheld_action),
    ENTRY(handheld_walk),     ENTRY(handheld_run),
    ENTRY(handheld_follow),   {NULL, NULL}};
