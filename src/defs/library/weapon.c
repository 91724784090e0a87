/* Recoil. Each gun leads with a different motion, so that it is known without its sound: the pistol
 * flips up, the rifle drives back and buzzes, and the shotgun heaves and rolls. */
#include "defs/library/sketch.h"

static void weapon_pistol(struct library_shake *s) {
    s->def.about = "A light, springy flip of the muzzle. Play it once for each shot.";
    s->def.most_at_once = 3;
    LAYER(s, KICK, "flip", .settles_in = 0.34, .overshoot = 0.3, .move = {-0.6, 0, 0.2},
          .tilt = {1.8, 0.1, -0.15}, .vary = {.strength = 0.12, .direction = 10});
}

static void weapon_rifle(struct library_shake *s) {
    s->def.about = "A short, hard push into the shoulder, with the buzz of the action. Play it "
                   "once for each shot; it is over in time for automatic fire.";
    s->def.most_at_once = 4;
    LAYER(s, KICK, "recoil", .settles_in = 0.2, .rises_in = 0.025, .overshoot = 0.05,
          .move = {-3, 0.2, 0.2}, .tilt = {0.65, 0.1, 0}, .lens = 0.6,
          .vary = {.strength = 0.15, .direction = 15});
    LAYER(s, SETTLE, "action", .speed = 11, .settles_in = 0.22, .tilt = {0.12, 0.25, 0.35},
          .vary = {.strength = 0.3, .direction = 50});
}

static void weapon_shotgun(struct library_shake *s) {
    s->def.about = "A heave that lifts and rolls the view, a slow recovery, and the pump. Play it "
                   "once for each shot.";
    s->def.most_at_once = 2;
    LAYER(s, KICK, "heave", .settles_in = 0.75, .rises_in = 0.06, .overshoot = 0.12,
          .move = {-8, 0.6, 1.2}, .tilt = {4.4, 0.5, 1.8}, .lens = 2.5,
          .vary = {.strength = 0.1, .overshoot = 0.05, .direction = 10});
    LAYER(s, SETTLE, "blast", .speed = 9, .settles_in = 0.3, .tilt = {0.4, 0.5, 0.6},
          .vary = {.direction = 90});
    LAYER(s, KICK, "pump", .delay = 0.5, .settles_in = 0.35, .rises_in = 0.07, .overshoot = 0.4,
          .move = {-1, 0, -0.4}, .tilt = {-0.5, 0, -0.4});
}

static void weapon_sniper(struct library_shake *s) {
    s->def.about = "One great kick, and over a second to find the target again. Play it once for "
                   "each shot. It shrinks as camera.fov narrows, so it also serves in a scope.";
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    LAYER(s, KICK, "recoil", .settles_in = 1.3, .rises_in = 0.05, .overshoot = 0.03,
          .move = {-10, 0, 0.5}, .tilt = {3.2, 0.3, 0.3},
          .vary = {.strength = 0.08, .direction = 8});
    DRIVER(s, "camera.fov", .from = {5, 0.25}, .to = {60, 1}, .rises_over = 0.2, .falls_over = 0.2);
    LAYER(s, NOISE, "recover", .delay = 0.1, .duration = 1.4, .fade_in = 0.3, .speed = 1.3,
          .tilt = {0.5, 0.7, 0.3})
        ->when = SHD_WHEN_ONCE;
    DRIVER(s, "camera.fov", .from = {5, 0.25}, .to = {60, 1}, .rises_over = 0.2, .falls_over = 0.2);
}

static void weapon_machine_gun(struct library_shake *s) {
    s->def.about = "Sustained fire at 600 rounds a minute, which wanders more the longer it goes "
                   "on. Play it as the trigger is pulled, and stop it on release.";
    keeps_running(s, "impacts", 0.15);
    LAYER(s, KICK, "round", .every = 0.1, .settles_in = 0.22, .rises_in = 0.03, .overshoot = 0.15,
          .move = {-1.8, 0, 0.2}, .tilt = {0.6, 0, 0.15},
          .vary = {.strength = 0.25, .direction = 35});
    LAYER(s, NOISE, "wander", .speed = 1.6, .roughness = 0.4, .tilt = {0.7, 0.9, 0.5});
    DRIVER(s, "age", .from = {0, 0.2}, .to = {2, 1});
}

static void weapon_swing(struct library_shake *s) {
    static const shd_key arc[] = {KEY(0, 0), KEY(0.16, 0.45), KEY(0.3, -1), KEY(0.52, 0.1),
                                  KEY(0.7, 0)};
    static const shd_key lunge[] = {KEY(0, 0), KEY(0.16, -0.3), KEY(0.29, 1), KEY(0.65, 0)};
    s->def.about = "A sword or a bat swung from right to left: wind-up, cut and follow-through. "
                   "Play it as the swing starts; the cut lands 0.25 s later.";
    s->def.most_at_once = 2;
    LAYER(s, CURVE, "arc", .move = {0, 2.5, 0}, .tilt = {0.8, 2.8, 2.2},
          .vary = {.strength = 0.15, .direction = 12});
    KEYS(s, arc);
    LAYER(s, CURVE, "lunge", .move = {5, 0, -1}, .lens = 1);
    KEYS(s, lunge);
}

const struct library_entry shdi_weapon_family[] = {
    ENTRY(weapon_pistol),      ENTRY(weapon_rifle), ENTRY(weapon_shotgun), ENTRY(weapon_sniper),
    ENTRY(weapon_machine_gun), ENTRY(weapon_swing), {NULL, NULL}};
