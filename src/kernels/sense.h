/* The first stage of a step: what the cameras make of the shots and characters that they were
 * given. */
#ifndef SHDI_KERNELS_SENSE_H
#define SHDI_KERNELS_SENSE_H

#include "kernels/character.h"
#include "kernels/shots.h"

/* Shots that move in real time are measured by a step of that length. */
static void sense_shots_on_their_clock(const struct camera_lanes *tile) {
    struct camera_lanes lanes = *tile;
    struct setting setting;
    if (clock_of_shots(&tile->setting->tick) == REAL_CLOCK) {
        setting = *tile->setting;
        setting.tick.seconds[WORLD_CLOCK] = setting.tick.seconds[REAL_CLOCK];
        lanes.setting = &setting;
    }
    sense_shots(&lanes);
}

static void sense(const struct camera_lanes *tile) {
    const struct cameras *cameras = tile->cameras;
    uint32_t *status = cameras->identity.status;
    FOR_VECTORS (v, tile->count)
        u_put(status, v, u_at(status, v) & ~(uint32_t)(FIRED_ANY | CAMERA_NEW | CAMERA_CUT));
    if (has_part(cameras, PART_SHOT)) sense_shots_on_their_clock(tile);
    if (has_part(cameras, PART_HEADING)) sense_headings(tile);
    if (has_part(cameras, PART_MOOD)) drain_trauma(tile);
    if (has_part(cameras, PART_CHARACTER)) sense_characters(tile);
}

#endif
