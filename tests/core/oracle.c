/* Random games, played by the library and by its oracle: a build in which no shortcut is taken. The
 * two must agree on every bit after every move, although only the library's games change worlds,
 * backends and threads.
 *
 * This file is linked to each of them. The oracle's program prints where its games stand, and the
 * library's is given the path of that program, runs it and compares. SHUDDER_GAMES says how many to
 * play, and SHUDDER_FIRST_SEED where to start. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include "game.h"
#include "validate.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOVES = 120, MOST_FAILURES = 10 };

/* The marks of each move, and last that of the game's end. */
typedef struct game_mark game_marks[MOVES + 1];

/* Most games are small, since those are cheap. Some fill words of 64 lanes, and a few fill tiles.
 */
static struct game_def game_for(uint64_t seed) {
    struct dice dice = {~seed, 0};
    uint32_t cameras = seed % 32 == 0  ? 513 + roll_below(&dice, 600)
                       : seed % 8 == 0 ? 64 + roll_below(&dice, 100)
                       : seed % 2 == 0 ? 9 + roll_below(&dice, 32)
                                       : 1 + roll_below(&dice, 8);
    return (struct game_def){.seed = seed, .moves = MOVES, .cameras = cameras, .validates = true};
}

static struct game_result play_marked(struct game_def def, game_marks marks) {
    def.marks = marks;
    struct game_result result = play_game(def);
    marks[MOVES] = (struct game_mark){result.seen, result.state, "the end"};
    if (*result.broken) fprintf(stderr, "seed %" PRIu64 ", %s\n", def.seed, result.broken);
    return result;
}

static int print_games(uint64_t first, uint64_t count) {
    for (uint64_t seed = first; seed < first + count; seed++) {
        game_marks marks = {{0}};
        struct game_result result = play_marked(game_for(seed), marks);
        if (result.layouts >> DENSE_POOL & 1) {
            fputs("this is no oracle: it takes shortcuts\n", stderr);
            return EXIT_FAILURE;
        }
        for (size_t m = 0; m <= MOVES; m++)
            printf("%" PRIx64 " %" PRIx64 "\n", marks[m].seen, marks[m].state);
    }
    return EXIT_SUCCESS;
}

static bool read_marks(FILE *oracle, game_marks marks) {
    for (size_t m = 0; m <= MOVES; m++) {
        char line[64];
        char *rest;
        if (!fgets(line, sizeof line, oracle)) return false;
        marks[m].seen = strtoull(line, &rest, 16);
        marks[m].state = strtoull(rest, NULL, 16);
    }
    return true;
}

/* Plays a game, says where it first goes wrong, and adds the layouts that it met. */
static bool agrees(struct game_def def, const game_marks expected, uint32_t *layouts) {
    game_marks marks = {{0}};
    struct game_result result = play_marked(def, marks);
    *layouts |= result.layouts;
    for (size_t m = 0; m <= MOVES && !*result.broken; m++) {
        if (marks[m].seen == expected[m].seen && marks[m].state == expected[m].state) continue;
        fprintf(stderr,
                "seed %" PRIu64 ", move %u (%s): the %s differs from the oracle's (%u cameras, %s, "
                "%u workers, %s)\n",
                def.seed, (unsigned)m, marks[m].move,
                marks[m].state != expected[m].state ? "state" : "output", def.cameras, def.backend,
                def.workers, def.changes_worlds ? "changing worlds" : "in one world");
        return false;
    }
    return !*result.broken;
}

static bool check_game(uint64_t seed, const game_marks expected, uint32_t *layouts) {
    struct game_def def = game_for(seed);
    struct dice dice = {seed * 3, 0};
    uint32_t backends = 0;
    while (shd_backend_name(backends)) backends++;
    def.backend = shd_backend_name(one_in(&dice, 2) ? 0 : roll_below(&dice, backends));
    def.workers = one_in(&dice, 2) ? 2 : 0;
    def.changes_worlds = !one_in(&dice, 4);
    if (agrees(def, expected, layouts)) return true;
    if (!def.changes_worlds) return false;
    def.changes_worlds = false;
    if (agrees(def, expected, layouts)) fputs("  In one world it agrees.\n", stderr);
    return false;
}

static int compare_games(const char *program, uint64_t first, uint64_t count) {
    char command[4096];
    snprintf(command, sizeof command, "\"%s\"", program);
    FILE *oracle = popen(command, "r"); /* NOLINT(cert-env33-c) */
    uint64_t played = 0;
    uint32_t failures = 0;
    uint32_t layouts = 0;
    for (game_marks expected; oracle && failures < MOST_FAILURES && read_marks(oracle, expected);)
        failures += !check_game(first + played++, expected, &layouts);
    bool finished = oracle && pclose(oracle) == 0 && played == count;
    printf("%" PRIu64 " of %" PRIu64 " games played, and %u failed\n", played, count, failures);

    /* Games that met no shortcut would agree too. */
    bool thorough = count < 100 || layouts == (1u << LAYOUTS) - 1;
    if (!thorough) fprintf(stderr, "the games met only the layouts 0x%x\n", layouts);
    return finished && thorough && !failures ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    uint64_t first = setting_or("SHUDDER_FIRST_SEED", 1);
    uint64_t count = setting_or("SHUDDER_GAMES", 200);
    return argc > 1 ? compare_games(argv[1], first, count) : print_games(first, count);
}
