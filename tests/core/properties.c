/* The promises, held against random games. SHUDDER_SEQUENCES says how many to play, and
 * SHUDDER_FIRST_SEED where to start. */
#include "game.h"
#include "stage.h"

#include <inttypes.h>

/* Prints what is wrong, if anything, so that a long run lists every seed that fails. */
static bool agrees(struct game_def def, bool flush, const struct game_result *with) {
    flush_to_zero(flush);
    struct game_result result = play_game(def);
    flush_to_zero(false);
    const char *problem = *result.broken                                   ? result.broken
                          : result.seen != with->seen                      ? "the output differs"
                          : result.state != with->state && !def.neighbours ? "the state differs"
                                                                           : NULL;
    if (problem)
        print_error("seed %" PRIu64 " on %s, %u neighbours, flush-to-zero %d: %s\n", def.seed,
                    def.backend, def.neighbours, flush, problem);
    return !problem;
}

TEST_ONCE(random_games_keep_every_promise_on_every_backend) {
    uint64_t first = setting_or("SHUDDER_FIRST_SEED", 1), failures = 0;
    uint64_t count = setting_or("SHUDDER_SEQUENCES", 1000);
    uint64_t accepted = 0, refused = 0, moving = 0;
    uint32_t others = 0;
    while (shd_backend_name(others + 1)) others++;
    for (uint64_t seed = first; seed < first + count && failures < 20; seed++) {
        struct game_def def = {.seed = seed, .moves = 60, .backend = shd_backend_name(0)};
        def.checks_refusals = true;
        struct game_result result = play_game(def);
        accepted += result.accepted;
        refused += result.refused;
        moving += result.moving;
        bool good = !*result.broken;
        if (!good) print_error("seed %" PRIu64 ": %s\n", seed, result.broken);

        /* The other backends take turns, and so do crowds, to keep each game cheap. */
        def.checks_refusals = false;
        def.backend = shd_backend_name(others ? 1 + seed % others : 0);
        good = good && agrees(def, seed % 5 != 0, &result);
        def.neighbours = 1 + seed % 17;
        good = good && (seed % 7 > 1 || agrees(def, seed % 7, &result));
        failures += !good;
    }
    print_message("%" PRIu64 " calls accepted, %" PRIu64 " refused; %" PRIu64 " poses in motion\n",
                  accepted, refused, moving);
    assert_int_equal(failures, 0);
    /* Games that did nothing would keep every promise too. */
    if (count >= 100) assert_true(accepted > 2 * refused && refused > count && moving > 10 * count);
}

/* The square of a fainter one could be denormal, and so depend on flush-to-zero. */
TEST(a_duck_that_is_full_at_0_hears_no_motion_under_the_least_that_counts) {
    shd_duck_def duck = duck_def("body", 1);
    shd_group_def group = group_def("world");
    duck.full_at_move = 0;
    group.ducks = &duck;
    group.duck_count = 1;
    OK(shd_set_group(world, &group));
    play(add_steady("body", YAW, 1));
    shd_play_def faint = play_def();
    faint.strength = 1e-5f;
    shd_playback playback = play_with(add_steady("world", UP, 1e-5f), faint);
    EXACTLY(run(1).yaw, 1);
    OK(shd_set_strength(world, playback, 1));
    EXACTLY(run(1).yaw, 0);
}

TEST_ONCE(cameras_give_the_same_bits_alone_and_in_a_crowd_of_several_tiles) {
    static const uint32_t crowds[] = {510, 511, 512, 1023, 1200};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        struct game_def def = {.seed = seed, .moves = 300, .backend = shd_backend_name(0)};
        struct game_result alone = play_game(def);
        def.neighbours = crowds[seed % COUNT(crowds)];
        assert_true(agrees(def, false, &alone));
    }
}
