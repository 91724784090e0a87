#include "game.h"

#include "readings.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>

struct snapshot {
    void *bytes;
    size_t size;
    uint64_t hash;
};

struct game {
    struct game_def def;
    struct game_result result;
    struct readings readings;
    struct player player, neighbour;
    struct dice mover; /* It decides on changes of world, which must not change the game. */
    shd_world_def world_def;
    uint32_t move;
    uint32_t frame; /* How many a steady host has run. */
    struct snapshot saved;
};

uint64_t setting_or(const char *name, uint64_t fallback) {
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : fallback;
}

static void expect(struct game *game, bool holds, const char *promise) {
    const struct player *player = &game->player;
    if (holds || *game->result.broken) return;
    snprintf(game->result.broken, sizeof game->result.broken, "move %u (%s): %s (last error: %s)",
             game->move, player->last_move, promise,
             player->world ? shd_world_error(player->world) : "");
}

static void check_world(struct game *game) {
    const char *broken = validate(game->player.world);
    expect(game, !broken, broken);
    game->result.layouts |= layouts_of(game->player.world);
}

static uint64_t hash_of(struct game *game) {
    uint64_t hash = 0;
    expect(game, shd_state_hash(game->player.world, &hash) == SHD_OK, "the state has a hash");
    return hash;
}

static shd_status save(struct game *game, struct snapshot *snapshot) {
    free(snapshot->bytes);
    shd_snapshot_save(game->player.world, NULL, 0, &snapshot->size);
    snapshot->bytes = take_memory(snapshot->size, 1);
    snapshot->hash = hash_of(game);
    return shd_snapshot_save(game->player.world, snapshot->bytes, snapshot->size, &snapshot->size);
}

/* Gives a world a past of its own. An idle one then loses its shakes, and comes to rest. */
static void live_a_while(struct game *game, shd_world *world, bool idle) {
    uint32_t count = 1 + roll_below(&game->mover, game->def.cameras * 3 / 2);
    struct player stranger = {world, {game->mover.state + 1, 0}, .most_cameras = count};
    add_cameras(&stranger, count);
    for (uint32_t move = 0; move < (idle ? 4 : 24); move++) {
        (move % 4 == 1 && !idle ? world_move : camera_move)(&stranger);
        if (move % 8 == 3) shd_step(world, 0.02);
    }
    if (idle) {
        shd_camera_remove_many(world, stranger.cameras, stranger.camera_count);
        add_cameras(&stranger, count);
        shd_step(world, 1);
        shd_step(world, 1);
    }
    free(stranger.cameras);
}

static shd_world *other_world(struct game *game) {
    enum { FRESH, IDLE, BUSY, PASTS };
    shd_world_def def = game->world_def;
    shd_world *world;
    def.seed = ~def.seed;
    def.hold_peaks = !def.hold_peaks;
    if (shd_world_create(&def, &world)) abort();
    expect(game, !copy_definitions(world, game->player.world), "definitions can be copied");
    uint32_t past = roll_below(&game->mover, PASTS);
    if (past != FRESH) live_a_while(game, world, past == IDLE);
    return world;
}

/* Only a restore that takes comfort too leaves nothing of the world that it goes into. */
static shd_status restore(struct game *game, const struct snapshot *snapshot, uint32_t flags) {
    shd_world *old = game->player.world;
    bool changes = game->def.changes_worlds && flags == SHD_RESTORE_COMFORT;
    shd_world *world = changes ? other_world(game) : old;
    shd_status status = shd_snapshot_restore(world, snapshot->bytes, snapshot->size, flags);
    expect(game, status != SHD_DAMAGED, "a world reads its own snapshot");
    if (changes) shd_world_destroy(status ? world : old);
    if (changes && status) return shd_snapshot_restore(old, snapshot->bytes, snapshot->size, flags);
    if (status) return status;
    game->player.world = game->neighbour.world = world;
    find_cameras(&game->player);
    expect(game, hash_of(game) == snapshot->hash, "a restore is exact");
    return SHD_OK;
}

static shd_status save_or_restore(struct game *game) {
    struct dice *dice = &game->player.dice;
    bool saves = !game->saved.bytes || one_in(dice, 3);
    game->player.last_move = saves ? "save" : "restore";
    if (saves) return save(game, &game->saved);
    static const uint32_t choices[] = {0, SHD_RESTORE_KEEP_VIEWER, SHD_RESTORE_COMFORT,
                                       SHD_RESTORE_EASE};
    uint32_t flags = choices[roll_below(dice, COUNT(choices))];
    /* The poses that it holds keep the ceiling that they were shown under. */
    if (flags == SHD_RESTORE_EASE)
        allow_ceiling(&game->player, &shd_get_mixer(game->player.world)->ceiling);
    shd_status status = restore(game, &game->saved, flags);
    if (!status && one_in(dice, 2)) read_step(&game->player, &game->readings);
    return status;
}

static shd_status take_step(struct game *game, double seconds) {
    shd_status status = shd_step(game->player.world, seconds);
    game->result.diverged |= status == SHD_OUT_OF_MEMORY;
    if (status && status != SHD_OUT_OF_MEMORY) return status;
    if (game->def.changes_worlds && one_in(&game->mover, 24)) {
        struct snapshot now = {0};
        expect(game, !save(game, &now) && !restore(game, &now, SHD_RESTORE_COMFORT),
               "a snapshot goes into another world");
        free(now.bytes);
    }
    read_step(&game->player, &game->readings);
    return SHD_OK;
}

static shd_status any_step(struct game *game) {
    struct dice *dice = &game->player.dice;
    game->player.last_move = "step";
    dice->spoil_in = one_in(dice, 40);
    return take_step(game, roll(dice, 0.1, 0, one_in(dice, 8) ? 30 * 86400 : 10));
}

/* Each camera runs to and fro at its own pace, and now and then jumps or stands still. */
static shd_status set_steady_inputs(const struct game *game) {
    const struct player *player = &game->player;
    shd_shot *shots = take_memory(player->camera_count, sizeof *shots);
    shd_character *characters = take_memory(player->camera_count, sizeof *characters);
    for (uint32_t i = 0; i < player->camera_count; i++) {
        uint32_t frame = (game->frame + 7 * i) % 40;
        double pace = i % 5 * 2.5;
        double along = pace * (frame < 20 ? frame : 40 - frame);
        bool jumps = i % 3 == 1 && frame >= 30 && frame < 36;
        shots[i] = shot_at(along, i % 16 * 40.0, 0);
        shd_rotation_from_angles(game->world_def.space, 0, (float)along, 0, shots[i].rotation);
        characters[i].velocity[0] = (float)(frame < 20 ? 60 * pace : -60 * pace);
        characters[i].velocity[2] = jumps ? 120.f * (33 - (float)frame) : 0;
        characters[i].flags = i % 7 == 6 ? SHD_CHARACTER_ABSENT
                              : jumps    ? 0
                                         : SHD_CHARACTER_GROUNDED;
    }
    shd_status status =
        shd_set_shots(player->world, player->cameras, player->camera_count, shots, sizeof *shots);
    if (!status)
        status = shd_set_characters(player->world, player->cameras, player->camera_count,
                                    characters, sizeof *characters);
    free(shots);
    free(characters);
    return status;
}

/* Random inputs never settle, so this runs some frames as a real host would. */
static shd_status steady_frames(struct game *game) {
    struct dice *dice = &game->player.dice;
    uint32_t frames_a_tick = one_in(dice, 4) ? 2 : 1;
    game->player.last_move = "steady frames";
    for (uint32_t left = 1 + roll_below(dice, 24); left; left--, game->frame++) {
        if (game->frame % frames_a_tick == 0 && set_steady_inputs(game))
            game->result.diverged = true;
        take_step(game, 1 / 60.0);
    }
    return SHD_OK;
}

static shd_status on_cameras(struct game *game) { return camera_move(&game->player); }
static shd_status on_world(struct game *game) { return world_move(&game->player); }
static shd_status on_definitions(struct game *game) { return defining_move(&game->player); }

static shd_status inspect(struct game *game) {
    game->player.last_move = "inspect";
    return read_closely(&game->player, &game->readings);
}

static void attempt(struct game *game, shd_status (*call)(struct game *)) {
    struct heap *heap = game->def.heap;
    uint64_t refusals = heap ? heap->refusals : 0;
    uint64_t before = game->def.checks_refusals ? hash_of(game) : 0;
    struct dice dice = game->player.dice;
    shd_status status = call(game);
    if (status) expect(game, *shd_world_error(game->player.world), "a refusal gives its reason");
    if (game->def.checks_refusals && (status || call == inspect))
        expect(game, hash_of(game) == before, "a refusal or a read changes nothing");
    if (game->def.validates) check_world(game);
    if (status == SHD_OUT_OF_MEMORY) {
        expect(game, heap && heap->refusals > refusals, "memory runs out only when it is refused");
        if (heap && !heap->keep_failing) {
            game->player.dice = dice;
            status = call(game);
        }
    }
    expect(game, !game->readings.broken, game->readings.broken);
    game->result.accepted += !status;
    game->result.refused += !!status;
    note_bytes(&game->readings, &status, sizeof status);
}

static shd_status load_shake(struct game *game) {
    uint32_t index = game->def.neighbours ? SHAKE_NAMES - 1 - game->move : game->move;
    struct dice dice = {game->def.seed * 31 + index + 0x9e3779b97f4a7c15u, 0};
    struct rolled_shake shake;
    roll_shake(&dice, shake_name(index), &shake);
    shd_status status = shd_shake_add(game->player.world, &shake.def, NULL);
    return status == SHD_OUT_OF_MEMORY ? status : SHD_OK; /* The order of refusals may differ. */
}

static shd_status fill_world(struct game *game) {
    return add_cameras(&game->player, game->def.cameras - game->player.camera_count);
}

static bool set_up(struct game *game) {
    struct player *player = &game->player;
    uint32_t crowd = game->def.neighbours;
    *player = (struct player){.dice = {game->def.seed, 0},
                              .first_slot = crowd,
                              .most_cameras = game->def.cameras,
                              .last_move = "setting up"};
    shd_world_def *def = &game->world_def;
    *def = world_def();
    def->backend = game->def.backend;
    def->seed = game->def.seed;
    def->space = roll_below(&player->dice, 5);
    def->hold_peaks = one_in(&player->dice, 2);
    if (game->def.heap) use_heap(def, game->def.heap);
    if (game->def.workers) use_threads(def, game->def.workers);
    shd_status status = shd_world_create(def, &player->world);
    if (status == SHD_OUT_OF_MEMORY && game->def.heap && game->def.heap->keep_failing) return false;
    if (status == SHD_OUT_OF_MEMORY) status = shd_world_create(def, &player->world);
    expect(game, status == SHD_OK, "a world can be created");
    if (status) return false;

    game->neighbour = (struct player){player->world, {~game->def.seed, 0}, .most_cameras = crowd};
    if (crowd) expect(game, !add_cameras(&game->neighbour, crowd), "a crowd fits");
    for (game->move = 0; game->move < SHAKE_NAMES; game->move++) attempt(game, load_shake);
    for (int i = 0; i < 8; i++) attempt(game, i % 4 ? on_definitions : on_world);
    attempt(game, fill_world);
    return true;
}

/* Whatever came before, a camera that nothing shakes comes to rest. */
static void wind_down(struct game *game) {
    shd_world *world = game->player.world;
    const shd_camera *cameras = game->player.cameras;
    uint32_t count = game->player.camera_count;
    if (game->def.heap || shd_set_time_scale(world, 1)) return;
    game->player.last_move = "winding down";
    shd_set_characters(world, cameras, count, &(shd_character){.flags = SHD_CHARACTER_ABSENT}, 0);
    shd_set_clock(world, cameras, count, NULL);
    shd_watch(world, cameras, count, (shd_camera){0}, 0);
    shd_stop_shake(world, cameras, count, (shd_shake){0}, SHD_AUTO);
    take_step(game, 2 * 86400);
    take_step(game, 0.01);
    for (const shd_camera *camera = cameras; camera < cameras + count; camera++) {
        shd_pose pose;
        shd_camera_pose(game->player.world, *camera, &pose);
        expect(game, shd_is_shaking(game->player.world, *camera) || is_at_rest(pose),
               "rest is exact");
    }
}

static void make_move(struct game *game) {
    for (uint32_t i = 0; i < game->def.neighbours; i += 400) camera_move(&game->neighbour);
    uint32_t kind = roll_below(&game->player.dice, 50);
    attempt(game, kind < 23   ? on_cameras
                  : kind < 29 ? on_world
                  : kind < 32 ? on_definitions
                  : kind < 43 ? any_step
                  : kind < 44 ? steady_frames
                  : kind < 47 ? inspect
                              : save_or_restore);
    if (game->def.marks)
        game->def.marks[game->move] =
            (struct game_mark){game->readings.hash, hash_of(game), game->player.last_move};
}

struct game_result play_game(struct game_def def) {
    if (!def.cameras) def.cameras = 3;
    struct game game = {.def = def, .mover = {def.seed * 77 + 5, 0}};
    if (!set_up(&game)) return game.result;
    for (game.move = 0; game.move < def.moves && !*game.result.broken; game.move++)
        make_move(&game);
    wind_down(&game);
    check_world(&game);
    expect(&game, !game.readings.broken, game.readings.broken);
    game.result.seen = game.readings.hash;
    game.result.moving = game.readings.moving;
    game.result.state = hash_of(&game);
    shd_world_destroy(game.player.world);
    free(game.saved.bytes);
    free(game.player.cameras);
    free(game.neighbour.cameras);
    return game.result;
}
