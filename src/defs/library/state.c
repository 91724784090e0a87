/* How the character is doing. */
#include "defs/library/sketch.h"

static void state_out_of_breath(struct library_shake *s) {
    s->def.about = "Heavy breathing after a sprint. Put it in a camera's body: it grows with "
                   "effort, and shows most once character.ground_speed drops.";
    keeps_running(s, "body", 0.8);
    LAYER(s, WAVE, "gasp", .speed = 0.8, .move = {0.5, 0, 1.2}, .tilt = {0.8, 0, 0},
          .vary = {.strength = 0.2, .speed = 0.12})
        ->tilt.phase[0] = 0.1f;
    DRIVER(s, "effort", .from = {0, 0}, .to = {0.8, 1}, .rises_over = 0.5, .falls_over = 0.5);
    DRIVER(s, "character.ground_speed", .from = {0, 1}, .to = {400, 0.4}, .rises_over = 1,
           .falls_over = 1);
    LAYER(s, NOISE, "unsteady", .speed = 0.5, .roughness = 0.3, .tilt = {0.4, 0.5, 0.6});
    DRIVER(s, "effort", .from = {0, 0}, .to = {1, 1}, .power = 2, .rises_over = 0.5,
           .falls_over = 0.5);
}

static void state_heartbeat(struct library_shake *s) {
    static const shd_key beat[] = {KEY(0, 0),      KEY(0.07, 1), KEY(0.18, 0.1),
                                   KEY(0.27, 0.6), KEY(0.48, 0), KEY(0.75, 0)};
    s->def.about = "A double pulse at 80 beats a minute, for low health or fear. Play it while "
                   "that lasts; value.danger from 0 to 1 makes it up to three times as strong.";
    keeps_running(s, "body", 0.6);
    LAYER(s, CURVE, "beat", .move = {0.3, 0, 0}, .tilt = {0.06, 0, 0}, .lens = -0.5)->loop = 1;
    KEYS(s, beat);
    DRIVER(s, "value.danger", .from = {0, 1}, .to = {1, 3}, .rises_over = 0.5, .falls_over = 2);
}

static void state_dizzy(struct library_shake *s) {
    s->def.about = "Drunk, poisoned or concussed: the view circles and swells. Play it while that "
                   "lasts, with the strength as the dose. It is meant to unsettle, so leave "
                   "players the comfort sliders.";
    keeps_running(s, "body", 1.5);
    shd_layer_def *circle = LAYER(s, WAVE, "circle", .speed = 0.18, .move = {0, 3, 1.2},
                                  .tilt = {1.3, 1.8, 3}, .vary = {.strength = 0.2, .speed = 0.25});
    circle->random_phase = 1;
    circle->move.phase[2] = circle->tilt.phase[0] = 0.25f;
    circle->tilt.phase[2] = 0.1f;
    LAYER(s, NOISE, "swim", .speed = 0.45, .move = {2, 1, 1}, .tilt = {0.8, 1, 1.2}, .lens = 4);
}

static void state_aiming(struct library_shake *s) {
    s->def.about = "The figure of eight of a held aim. Put it in a camera's body and set the "
                   "character's aiming flag; raising focus steadies it.";
    keeps_running(s, "handheld", 0.4);
    const struct layer_sketch sways[] = {{.speed = 0.22, .tilt = {0, 0.35, 0}},
                                         {.speed = 0.44, .tilt = {0.18, 0, 0}},
                                         {.speed = 0.9, .roughness = 0.4, .tilt = {0.08, 0.08, 0}}};
    const char *const names[] = {"across", "up and down", "waver"};
    for (int i = 0; i < 3; i++) {
        shdi_sketch_layer(s, i < 2 ? SHD_KIND_WAVE : SHD_KIND_NOISE, names[i], &sways[i]);
        DRIVER(s, "character.aiming", .from = {0, 0}, .to = {1, 1}, .rises_over = 0.6,
               .falls_over = 0.6);
        DRIVER(s, "focus", .from = {0, 1}, .to = {1, 0.1}, .rises_over = 0.8, .falls_over = 0.8);
    }
}

static void state_shiver(struct library_shake *s) {
    s->def.about = "Cold or terror: a fine tremble, with a shudder every few seconds. Play it "
                   "while that lasts, or run it in a volume.";
    keeps_running(s, "body", 0.8);
    LAYER(s, NOISE, "tremble", .speed = 8, .move = {0, 0.08, 0.06}, .tilt = {0.06, 0.06, 0.1},
          .vary = {.strength = 0.5});
    LAYER(s, WAVE, "shudder", .every = 2.8, .delay = 1, .duration = 0.9, .fade_in = 0.25,
          .speed = 9, .move = {0, 0.2, 0}, .tilt = {0.05, 0.12, 0.25},
          .vary = {.strength = 0.4, .speed = 0.15, .delay = 0.9});
}

const struct library_entry shdi_state_family[] = {
    ENTRY(state_out_of_breath), ENTRY(state_heartbeat), ENTRY(state_dizzy),
    ENTRY(state_aiming),        ENTRY(state_shiver),    {NULL, NULL}};
