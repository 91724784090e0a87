/* A scripted player who uses everything that depends on time, a mixer or thresholds. */
#ifndef SHUDDER_TESTS_PLAYER_H
#define SHUDDER_TESTS_PLAYER_H

#include "core/stage.h"

enum { RATE = 60, FRAME = SHD_SECOND / RATE, MATCH = 4 * RATE };

/* Opens a world with the default mixer, priorities, the script's shakes and a volume. */
void open_match(shd_world_def def);

/* Adds a player. Those with the same seed move alike. */
shd_camera join(uint32_t seed);

/* Gives what the script has for a frame, before its step. */
void act(shd_camera player, int frame);

/* What a frame showed. It has no padding, so two can be compared as bytes. */
struct shown {
    shd_pose pose, sampled;
    shd_angles aim;
    shd_rumble rumble;
    float event_strengths, turn_rate;
    uint32_t events, plays;
};
struct shown look_at(shd_camera player);
#define SHOWS_THE_SAME(a, b)                                                                       \
    do {                                                                                           \
        struct shown this_one = (a);                                                               \
        struct shown that_one = (b);                                                               \
        SAME_BITS(this_one.pose, that_one.pose);                                                   \
        SAME_BITS(this_one.sampled, that_one.sampled);                                             \
        assert_memory_equal(&this_one, &that_one, sizeof this_one);                                \
    } while (0)

shd_shake library_shake(const char *name);
void add_clock(const char *name, double scale, bool real_time_shots);
shd_group_def group_of_world(const char *name);
shd_profile_def profile_def(const char *name, const shd_group_def *groups, uint32_t count);
shd_thresholds_def thresholds_def(void);

shd_move_limit_def move_limit_def(void);
shd_rumble rumble_of(shd_camera player);

/* How often an event fired on a camera in the last step. */
int times_fired(shd_camera player, const char *event);

struct saved {
    char bytes[1 << 17];
    size_t size;
};
void save(struct saved *saved);
shd_status restore(const struct saved *saved, uint32_t flags);

#endif
