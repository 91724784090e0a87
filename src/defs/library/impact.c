/* Being hit, and hitting things. */
#include "defs/library/sketch.h"

static void impact_settle(struct library_shake *s) {
    s->def.about = "A plain knock that rings down: a slammed door, a dropped crate. Play it once, "
                   "with the strength as its size.";
    s->def.most_at_once = 4;
    LAYER(s, SETTLE, "knock", .speed = 10, .settles_in = 0.45, .move = {0.4, 0.6, -1.5},
          .tilt = {-0.8, 0.3, 0.5}, .vary = {.strength = 0.15, .speed = 0.1, .direction = 25});
}

static void impact_hit(struct library_shake *s) {
    s->def.about = "Taking a bullet or a jab. Play it with the direction in which the blow "
                   "travels, and the head is pushed and tipped that way.";
    s->def.most_at_once = 3;
    LAYER(s, KICK, "shove", .settles_in = 0.45, .overshoot = 0.15, .move = {5, 0, -0.8},
          .tilt = {-2.2, 0, 0}, .vary = {.strength = 0.2, .direction = 15});
    LAYER(s, SETTLE, "sting", .speed = 11, .settles_in = 0.25, .tilt = {0.2, 0.4, 0.5},
          .vary = {.direction = 90});
}

static void impact_heavy(struct library_shake *s) {
    s->def.about = "A blow that staggers: a shove, a ring and a second of reeling. Play it with "
                   "the direction in which the blow travels. Its priority holds recoil down if you "
                   "give the impacts group a held_down_by.";
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    s->def.priority = 1;
    LAYER(s, KICK, "shove", .settles_in = 0.9, .rises_in = 0.07, .overshoot = 0.25,
          .move = {14, 0, -4}, .tilt = {-5.5, 0, 2}, .lens = 3,
          .vary = {.strength = 0.1, .overshoot = 0.08, .direction = 15});
    LAYER(s, SETTLE, "ring", .speed = 9, .settles_in = 0.5, .tilt = {0.7, 0.9, 1.2},
          .vary = {.direction = 90});
    LAYER(s, NOISE, "reel", .delay = 0.15, .duration = 1.3, .fade_in = 0.3, .speed = 1.1,
          .move = {1.5, 3, 1.5}, .tilt = {1.2, 1.8, 2.8})
        ->when = SHD_WHEN_ONCE;
}

static void impact_crash(struct library_shake *s) {
    s->def.about = "A vehicle hitting something: thrown toward the impact, then rattled. Leave it "
                   "running and give the character's velocity, or else shots: it hears jolt, which "
                   "a sudden change of speed fires.";
    keeps_running(s, "impacts", 0.25);
    LAYER(s, KICK, "throw", .event = "jolt", .settles_in = 0.8, .overshoot = 0.35,
          .move = {15, 0, -3}, .tilt = {-5, 0, 0}, .lens = -2.5, .vary = {.direction = 20})
        ->directional = 1;
    LAYER(s, SETTLE, "wreck", .event = "jolt", .speed = 6, .roughness = 0.4, .settles_in = 0.9,
          .move = {0, 2, 2.5}, .tilt = {1, 1, 2}, .vary = {.speed = 0.1, .direction = 90});
}

static void impact_hit_stop(struct library_shake *s) {
    s->def.about = "The judder of a landed strike while the action is frozen. Play it as you set "
                   "the time scale to 0: it runs on unscaled time, and lasts 0.2 s.";
    s->def.unscaled_time = s->def.same_every_time = 1;
    s->def.only_one = SHD_ONLY_ONE_START_OVER;
    LAYER(s, WAVE, "judder", .duration = 0.2, .speed = 8, .move = {0, 1.6, 0.5},
          .tilt = {0, 0.35, 0.2})
        ->when = SHD_WHEN_ONCE;
    LAYER(s, KICK, "punch", .settles_in = 0.2, .rises_in = 0.035, .overshoot = 0.05, .lens = -2);
}

const struct library_entry shdi_impact_family[] = {ENTRY(impact_settle),   ENTRY(impact_hit),
                                                   ENTRY(impact_heavy),    ENTRY(impact_crash),
                                                   ENTRY(impact_hit_stop), {NULL, NULL}};
