/* Single calls in the middle of the arena, in a small world and a large one, to show whether the
 * cost of a call grows with the world. A step of the arena goes before each handful of calls, so
 * they find the cache as a game leaves it. */
#include "arena.h"
#include "workloads.h"

enum { CALLS = 16, GRENADES = 4 };

static void set_up_calls(struct crowd *crowd) {
    arena_set_up(crowd);
    crowd->units = CALLS;
}

static void play_a_step(struct crowd *crowd) {
    arena_simulate(crowd);
    arena_shake(crowd);
}

static uint32_t any_player(struct crowd *crowd) {
    return player_near(crowd, roll(crowd, crowd->count));
}

static void run_play(struct crowd *crowd) {
    for (int i = 0; i < CALLS; i++)
        arena_carry_out(crowd, &(struct action){FIRE, .who = any_player(crowd)});
}

static void run_rejoin(struct crowd *crowd) {
    for (int i = 0; i < CALLS; i++)
        arena_carry_out(crowd, &(struct action){REJOIN, .who = any_player(crowd)});
}

static void run_watch(struct crowd *crowd) {
    for (int i = 0; i < CALLS; i++) {
        const uint32_t spectator = any_player(crowd) | 7;
        if (spectator >= crowd->count) continue;
        arena_carry_out(crowd,
                        &(struct action){WATCH, spectator, .other = player_near(crowd, spectator)});
    }
}

/* Grenades last, so as many as the other calls would soon swamp the small world. */
static void set_up_grenades(struct crowd *crowd) {
    arena_set_up(crowd);
    crowd->units = GRENADES;
}

static void run_grenades(struct crowd *crowd) {
    for (int i = 0; i < GRENADES; i++) {
        struct action grenade = {GRENADE, .who = any_player(crowd)};
        grenade.x = between(crowd, 0, MATCH_SIDE);
        grenade.y = between(crowd, 0, MATCH_SIDE);
        arena_carry_out(crowd, &grenade);
    }
}

static void run_volume(struct crowd *crowd) {
    for (int i = 0; i < CALLS; i++) arena_replace_volume(crowd);
}

static void run_settings(struct crowd *crowd) {
    shd_world *world = crowd->world;
    shd_comfort_def comfort;
    shd_comfort_def_init(&comfort, sizeof comfort);
    comfort.shake = 0.5f;
    for (int i = 0; i < CALLS; i++) {
        const shd_camera *camera = &crowd->cameras[any_player(crowd)];
        check(crowd, shd_set_rig(world, camera, 1, "documentary", 0.3));
        check(crowd, shd_push_scale(world, camera, 1, "body", "menu", 0.5f));
        check(crowd, shd_set_comfort(world, camera, 1, &comfort));
        check(crowd, shd_send_event(world, camera, 1, "land", 1, 0));
        check(crowd, shd_stop_shake(world, camera, 1, (shd_shake){0}, 0.1));
    }
}

/* Some cameras everywhere have settings already, so that the world has grown to hold them. */
static void set_up_settings(struct crowd *crowd) {
    set_up_calls(crowd);
    check(crowd, shd_rig_from_library(crowd->world, "documentary"));
    for (uint32_t done = 0; done < crowd->count / 32; done += CALLS) run_settings(crowd);
}

/* The cameras that are kept at the cap are spread over the world. */
static shd_camera full_camera(const struct crowd *crowd, uint32_t index) {
    return crowd->cameras[(uint64_t)index * crowd->count / CALLS];
}

static void run_full(struct crowd *crowd) {
    const shd_shake drone = {shd_name_id("drone")};
    for (uint32_t i = 0; i < CALLS; i++)
        check(crowd, shd_play(crowd->world, full_camera(crowd, i), drone, NULL, NULL));
}

static void set_up_full(struct crowd *crowd) {
    set_up_calls(crowd);
    shd_layer_def layer = layer_of(SHD_KIND_SETTLE, NULL, (const float[]){0.1f, 0.1f, 0.1f});
    layer.settles_in = 3600;
    add_shake(crowd, "drone", "world", SHD_PLAYS_ONCE, &layer, 1);
    for (int i = 0; i < SHD_MAX_PLAYS; i++) run_full(crowd);
}

static const uint32_t sizes[] = {4096, 131072, 0};

#define IN_THE_ARENA .prepare = play_a_step, .sizes = sizes, .warm_up = 20, .iterations = 4

const struct workload call_workloads[] = {
    {"call_play", "one shd_play", set_up_calls, run_play, IN_THE_ARENA},
    {"call_play_full", "one shd_play on a camera that has 64 plays", set_up_full, run_full,
     IN_THE_ARENA},
    {"call_play_at", "one grenade", set_up_grenades, run_grenades, IN_THE_ARENA},
    {"call_play_at_shuffled", "one grenade, with shuffled slots", set_up_grenades, run_grenades,
     IN_THE_ARENA, .variant = SHUFFLED},
    {"call_rejoin", "a player removed, added and given a body", set_up_calls, run_rejoin,
     IN_THE_ARENA},
    {"call_watch", "a spectator sent to another player", set_up_calls, run_watch, IN_THE_ARENA},
    {"call_volume", "a volume removed, and one added elsewhere", set_up_calls, run_volume,
     IN_THE_ARENA},
    {"call_settings", "a rig, a scale, comfort, an event and a stop for one camera",
     set_up_settings, run_settings, IN_THE_ARENA},
    {0},
};
