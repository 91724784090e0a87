/* Things that shake the ground or the vehicle, and so everyone there. */
#include "defs/library/sketch.h"

static void world_explosion(struct library_shake *s) {
    s->def.about = "A blast, a rattle and a long rumble. Play it at a place, directional and with "
                   "a travel speed. The rattle dies away with distance, so far ones only rumble.";
    s->def.group = "world";
    s->def.most_at_once = 3;
    LAYER(s, KICK, "blast", .settles_in = 0.7, .rises_in = 0.05, .overshoot = 0.3,
          .move = {12, 0, 3}, .tilt = {-3, 0, 0}, .lens = 3,
          .vary = {.strength = 0.1, .direction = 15});
    LAYER(s, NOISE, "rattle", .duration = 0.9, .fade_in = 0.04, .speed = 9, .move = {2, 4, 4},
          .tilt = {2, 1.6, 2.2})
        ->when = SHD_WHEN_ONCE;
    DRIVER(s, "distance", .from = {500, 1}, .to = {4000, 0.2});
    LAYER(s, NOISE, "rumble", .duration = 2.2, .fade_in = 0.15, .speed = 2.8, .roughness = 0.6,
          .move = {1.5, 2.5, 3.5}, .tilt = {0.9, 0.5, 0.9})
        ->when = SHD_WHEN_ONCE;
}

static void world_earthquake(struct library_shake *s) {
    s->def.about = "The ground heaving sideways, with a rattle on top and a lurch now and then. "
                   "Run it in a volume, or play it with a duration; the strength is its size.";
    keeps_running(s, "world", 1.2);
    LAYER(s, NOISE, "heave", .speed = 1.3, .move = {7, 10, 4}, .tilt = {0.7, 0.5, 1.6},
          .vary = {.strength = 0.4});
    LAYER(s, NOISE, "rattle", .speed = 7, .move = {1, 1.6, 2}, .tilt = {0.5, 0.35, 0.5},
          .vary = {.strength = 0.5});
    LAYER(s, SETTLE, "lurch", .every = 2.1, .delay = 1.6, .speed = 3, .settles_in = 1.1,
          .move = {0, 4, -4}, .tilt = {-0.8, 0, 1.2},
          .vary = {.strength = 0.5, .delay = 0.7, .direction = 90});
}

static void world_engine(struct library_shake *s) {
    s->def.about = "A car or a truck: a lumpy idle that tightens into a buzz, and the road. Leave "
                   "it running, set value.throttle from 0 to 1, and give shots for camera.speed.";
    keeps_running(s, "world", 0.5);
    LAYER(s, WAVE, "idle", .speed = 8, .move = {0, 0.04, 0.1}, .tilt = {0.02, 0, 0.05},
          .vary = {.strength = 0.3, .speed = 0.08})
        ->move.phase[1] = 0.25f;
    DRIVER(s, "value.throttle", .from = {0, 1}, .to = {0.6, 0.2}, .rises_over = 0.4,
           .falls_over = 0.4);
    LAYER(s, NOISE, "buzz", .speed = 10, .move = {0.1, 0.15, 0.25}, .tilt = {0.08, 0.05, 0.08});
    DRIVER(s, "value.throttle", .from = {0, 0.15}, .to = {1, 1}, .rises_over = 0.3,
           .falls_over = 0.8);
    LAYER(s, NOISE, "road", .speed = 2, .roughness = 0.5, .move = {0.3, 0.8, 1.8},
          .tilt = {0.35, 0.1, 0.45});
    DRIVER(s, "camera.speed", .from = {0, 0}, .to = {3000, 1}, .rises_over = 0.5,
           .falls_over = 0.5);
    LAYER(s, RESPONSE, "pull", .group = "posture", .follows = "value.throttle", .settles_in = 1.2,
          .overshoot = 0.15, .move = {-3, 0, 0}, .tilt = {0.6, 0, 0}, .lens = 2);
}

static void world_train(struct library_shake *s) {
    s->def.about = "A carriage rocking, and two axles crossing a rail joint every 12 m. Leave it "
                   "running and give the camera its shots: the beat keeps time with its travel.";
    keeps_running(s, "world", 1);
    LAYER(s, NOISE, "rock", .speed = 0.6, .roughness = 0.3, .move = {0.4, 2.2, 0.6},
          .tilt = {0.1, 0.15, 0.8});
    DRIVER(s, "camera.speed", .from = {0, 0.15}, .to = {2000, 1}, .rises_over = 1, .falls_over = 1);
    LAYER(s, SETTLE, "first axle", .every_cm = 1200, .speed = 8, .settles_in = 0.3,
          .move = {0, 0.1, 0.6}, .tilt = {0.15, 0, 0.08}, .vary = {.strength = 0.25});
    LAYER(s, SETTLE, "second axle", .every_cm = 1200, .delay = 0.14, .speed = 7, .settles_in = 0.35,
          .move = {0, -0.1, 0.45}, .tilt = {-0.12, 0, -0.08}, .vary = {.strength = 0.25});
}

static void world_stomp(struct library_shake *s) {
    s->def.about = "One footfall of something huge, felt through the floor. Play it at the foot, "
                   "with an outer radius and a travel speed.";
    s->def.group = "world";
    s->def.most_at_once = 3;
    LAYER(s, KICK, "drop", .settles_in = 0.6, .rises_in = 0.05, .overshoot = 0.45,
          .move = {0, 0, -6}, .tilt = {-0.8, 0, 0}, .vary = {.strength = 0.1, .overshoot = 0.08});
    LAYER(s, SETTLE, "floor", .delay = 0.04, .speed = 6, .roughness = 0.3, .settles_in = 1,
          .move = {0.3, 0.5, 1.2}, .tilt = {0.3, 0.1, 0.35}, .vary = {.direction = 30});
}

static void world_boat(struct library_shake *s) {
    s->def.about = "A deck rolling and pitching on a swell. Run it in a volume on the boat, and "
                   "set value.sea from 0 to 1 for chop. Slow swaying sickens some players, so "
                   "leave them the comfort sliders.";
    keeps_running(s, "world", 2);
    LAYER(s, WAVE, "roll", .speed = 0.13, .move = {0, 5, 0}, .tilt = {0, 0, 2.5},
          .vary = {.strength = 0.3, .speed = 0.15})
        ->random_phase = 1;
    shd_layer_def *swell = LAYER(s, WAVE, "swell", .speed = 0.17, .move = {0, 0, 8},
                                 .tilt = {1.2, 0, 0}, .vary = {.strength = 0.3, .speed = 0.15});
    swell->random_phase = 1;
    swell->tilt.phase[0] = 0.25f; /* the bow points up while the deck rises */
    LAYER(s, NOISE, "chop", .speed = 0.7, .roughness = 0.3, .move = {2, 3, 5},
          .tilt = {1.2, 0.6, 1.6});
    DRIVER(s, "value.sea", .from = {0, 0.15}, .to = {1, 1}, .rises_over = 3, .falls_over = 3);
}

const struct library_entry shdi_world_family[] = {
    ENTRY(world_explosion), ENTRY(world_earthquake), ENTRY(world_engine), ENTRY(world_train),
    ENTRY(world_stomp),     ENTRY(world_boat),       {NULL, NULL}};
