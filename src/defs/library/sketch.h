/* The shorthand in which the library's shakes are written. A sketch names only what differs from
 * the defaults; for a rarer field, or a real 0, set it on the definition that comes back. */
#ifndef SHDI_LIBRARY_SKETCH_H
#define SHDI_LIBRARY_SKETCH_H

#include "defs/library/library_shake.h"

struct layer_sketch {
    const char *group;
    const char *event; /* this, `every` or `every_cm` also sets `when` */
    double every, every_cm;
    double delay, duration, fade_in;
    double speed; /* of every channel that has an amount */
    double settles_in, rises_in, overshoot, roughness;
    const char *follows;
    double full_at;
    bool lags;
    double move[3]; /* forward, right, up: cm */
    double tilt[3]; /* pitch, yaw, roll: degrees */
    double lens;
    struct {
        double strength, speed, delay, overshoot, direction;
    } vary;
};

struct driver_sketch {
    struct {
        double signal, strength;
    } from, to; /* always stated */
    uint32_t power;
    double rises_over, falls_over, reacts_after;
};

shd_layer_def *shdi_sketch_layer(struct library_shake *shake, shd_kind kind, const char *name,
                                 const struct layer_sketch *sketch);
void shdi_sketch_driver(struct library_shake *shake, const char *signal,
                        const struct driver_sketch *sketch);

/* Gives one curve to every axis of the latest layer that has an amount. */
void shdi_sketch_keys(struct library_shake *shake, const shd_key *keys, uint32_t count);

/* LAYER adds a layer; DRIVER and KEYS add to the latest one. */
#define LAYER(shake, kind, name, ...)                                                              \
    shdi_sketch_layer(shake, SHD_KIND_##kind, name, &(struct layer_sketch){__VA_ARGS__})
#define DRIVER(shake, signal, ...)                                                                 \
    shdi_sketch_driver(shake, signal, &(struct driver_sketch){__VA_ARGS__})
#define KEYS(shake, keys) shdi_sketch_keys(shake, keys, COUNT_OF(keys))
#define KEY(time, value)                                                                           \
    { (float)(time), (float)(value), SHD_BLEND_SMOOTH }

/* For a shake that goes on in `group` until it is stopped, and is never wanted twice at once. */
static inline void keeps_running(struct library_shake *shake, const char *group, double fade) {
    shake->def.group = group;
    shake->def.plays = SHD_PLAYS_UNTIL_STOPPED;
    shake->def.only_one = SHD_ONLY_ONE_CARRY_ON;
    shake->def.fade_in = shake->def.fade_out = fade;
}

/* A family is a list of these that ends with a NULL name. */
struct library_entry {
    const char *name;
    void (*write)(struct library_shake *shake);
};
#define ENTRY(function)                                                                            \
    { #function, function }

extern const struct library_entry shdi_handheld_family[], shdi_body_family[], shdi_impact_family[],
    shdi_weapon_family[], shdi_world_family[], shdi_state_family[], shdi_screen_family[];

#endif
