#include "frames.h"

double next_random(uint32_t *state) {
    *state = *state * 1664525 + 1013904223;
    uint32_t mixed = (*state ^ *state >> 15) * 0x2c1b3c6dU;
    return (mixed ^ mixed >> 13) / 4294967296.0;
}

bool next_frame(struct frames *frames, double until) {
    const struct host *host = &frames->host;
    double time = (frames->count + 1) / host->frame_rate;
    if (time > until + 1e-9) return false;
    double tick_time =
        host->tick_rate > 0 ? floor(time * host->tick_rate + 1e-9) / host->tick_rate : time;
    double error = host->clock_noise * (next_random(&frames->random) - 0.5);
    frames->tells = !host->ticks_only || !frames->count || tick_time != frames->tick_time;
    frames->length = 1 / host->frame_rate + error - frames->clock_error;
    frames->clock_error = error;
    frames->tick_time = tick_time;
    frames->time = time;
    frames->count++;
    return true;
}

shd_pose show(const struct frames *frames, shd_shot shot) {
    if (frames->tells) set_shot(shot);
    return step(frames->length);
}

void tally(const char *name, double time, struct tally *tally) {
    shd_fired_event events[32];
    size_t count;
    OK(shd_get_events(world, &camera, 1, events, COUNT(events), &count));
    assert_true(count <= COUNT(events));
    for (size_t i = 0; i < count; i++) {
        if (events[i].name != shd_name_id(name) || tally->count++) continue;
        tally->strength = events[i].strength;
        tally->first_time = time;
    }
}

void check_for_host(struct host host, const char *what, double value, double low, double high,
                    const char *file, int line) {
    if (value >= low && value <= high) return;
    print_error("%s is %g, not %g to %g, at %g fps with ticks at %g Hz%s and %g s of clock noise\n",
                what, value, low, high, host.frame_rate, host.tick_rate,
                host.ticks_only ? " (told only then)" : "", host.clock_noise);
    _fail(file, line);
}

shd_shake from_library(const char *name) {
    shd_shake shake;
    OK(shd_shake_from_library(world, name, &shake));
    return shake;
}

struct vector in_view(const double point[3]) {
    shd_view view = view_of(camera);
    struct vector to = {point[0] - view.position[0], point[1] - view.position[1],
                        point[2] - view.position[2]};
    return (struct vector){dot(to, model_rotate(view.rotation, (struct vector){1, 0, 0})),
                           dot(to, model_rotate(view.rotation, (struct vector){0, 1, 0})),
                           dot(to, model_rotate(view.rotation, (struct vector){0, 0, 1}))};
}
