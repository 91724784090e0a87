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
    LAYER(s, NOISE, "drift", .speed = 0.19, .move = {0.66, 0.5, 0.3}, .tilt = {0.8, 0.68, 0.52});
    LAYER(s, NOISE, "sway", .speed = 0.38, .move = {0.2, 0.15, 0.1}, .tilt = {0.17, 0.08, 0.11});
    LAYER(s, WAVE, "breath", .speed = 0.25, .move = {0.16, 0, 0.14}, .tilt = {0.14, 0, 0},
          .vary = {.strength = 0.3, .speed = 0.15})
        ->random_phase = 1;
    DRIVER(s, "focus", .from = {0, 1}, .to = {1, 0}, .rises_over = 1, .falls_over = 1);
    LAYER(s, NOISE, "tremor", .speed = 1.1, .roughness = 0.2, .move = {0.046, 0.036, 0.036},
          .tilt = {0.049, 0.025, 0.025});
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
    bob.speed = steps_a_second;
    rock.speed = steps_a_second / 2;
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

static void handheld_roam(struct library_shake *s) {
    s->def.about = "A loose operator who drifts about the scene and looks around. Use it as a "
                   "handheld shake. It needs nothing else.";
    keeps_running(s, "handheld", 1.2);
    LAYER(s, NOISE, "roam", .speed = 0.21, .move = {2.6, 3.8, 3.4}, .tilt = {0.9, 0.9, 0.8});
    LAYER(s, NOISE, "look", .speed = 0.55, .move = {0.35, 0.42, 0.35}, .tilt = {0.4, 0.36, 0.32});
    LAYER(s, NOISE, "hands", .speed = 1.4, .roughness = 0.15, .move = {0.07, 0.1, 0.06},
          .tilt = {0.1, 0.17, 0.13});
    LAYER(s, NOISE, "tremor", .speed = 5, .move = {0.02, 0.025, 0.016},
          .tilt = {0.008, 0.012, 0.012});
}

static void handheld_car(struct library_shake *s) {
    s->def.about = "A camera held in a moving car: the float of the suspension, softened by the "
                   "arms. Use it as a handheld shake. It needs nothing else; world_engine adds the "
                   "motor.";
    keeps_running(s, "handheld", 0.8);
    LAYER(s, NOISE, "sway", .speed = 0.22, .move = {2.2, 1.1, 1.5}, .tilt = {0.9, 0.35, 0.25});
    shd_layer_def *bounce = LAYER(s, WAVE, "suspension", .speed = 1.3, .move = {0.35, 0.4, 0.7},
                                  .tilt = {0.5, 0.1, 0}, .vary = {.strength = 0.9, .speed = 0.25});
    bounce->random_phase = 1;
    bounce->move.phase[0] = bounce->tilt.phase[0] = 0.25f; /* The nose dips before the body. */
    LAYER(s, NOISE, "road", .speed = 1.2, .move = {0.3, 0.25, 0.65}, .tilt = {0.45, 0.16, 0.1});
    LAYER(s, NOISE, "rattle", .speed = 4.5, .move = {0.06, 0.04, 0.06}, .tilt = {0.08, 0.05, 0.08});
}

static void handheld_off_road(struct library_shake *s) {
    s->def.about = "A camera bolted to a bike or a truck on a rough track: ruts, stones and "
                   "potholes. Use it as a handheld shake. It needs nothing else; lower the "
                   "strength for gravel.";
    keeps_running(s, "handheld", 0.5);
    LAYER(s, NOISE, "track", .speed = 0.4, .move = {0.6, 1.6, 1.2}, .tilt = {0.9, 1, 1.5});
    LAYER(s, NOISE, "ruts", .speed = 1.6, .move = {0.3, 0.5, 1}, .tilt = {0.9, 0.55, 0.8});
    LAYER(s, NOISE, "stones", .speed = 5.5, .move = {0.1, 0.15, 0.4}, .tilt = {0.55, 0.35, 0.4});
    LAYER(s, SETTLE, "pothole", .every = 2.7, .delay = 1.2, .speed = 4, .settles_in = 0.7,
          .move = {0, 0, -1}, .tilt = {-0.9, 0, 0.4},
          .vary = {.strength = 0.7, .delay = 1.1, .direction = 40});
}

static void handheld_long_lens(struct library_shake *s) {
    s->def.about = "An operator holding a distant subject with a long lens: small turns that the "
                   "lens makes large, and slow corrections. Use it as a handheld shake, at a field "
                   "of view of 5 to 20 degrees.";
    keeps_running(s, "handheld", 1);
    LAYER(s, NOISE, "drift", .speed = 0.2, .move = {0.25, 0.25, 0.15}, .tilt = {0.36, 0.42, 0.22});
    LAYER(s, KICK, "correction", .every = 3.1, .delay = 1.5, .settles_in = 2.6, .rises_in = 0.8,
          .overshoot = 0.15, .tilt = {0.08, 0.14, 0},
          .vary = {.strength = 0.6, .delay = 1.3, .direction = 180});
    LAYER(s, NOISE, "hold", .speed = 0.8, .move = {0.015, 0.015, 0.012},
          .tilt = {0.04, 0.035, 0.02});
    LAYER(s, NOISE, "tremor", .speed = 5, .move = {0.002, 0.002, 0.002},
          .tilt = {0.006, 0.005, 0.003});
}

const struct library_entry shdi_handheld_family[] = {
    ENTRY(handheld_tripod),    ENTRY(handheld_breathing), ENTRY(handheld_shoulder),
    ENTRY(handheld_action),    ENTRY(handheld_walk),      ENTRY(handheld_run),
    ENTRY(handheld_roam),      ENTRY(handheld_car),       ENTRY(handheld_off_road),
    ENTRY(handheld_long_lens), ENTRY(handheld_follow),    {NULL, NULL}};
