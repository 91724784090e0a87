#include "move.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void *take_memory(size_t count, size_t size) {
    void *memory = calloc(count + 1, size);
    if (!memory) abort();
    return memory;
}

void find_cameras(struct player *player) {
    size_t count = 0;
    size_t capacity = player->first_slot + player->most_cameras;
    if (!player->cameras) player->cameras = take_memory(capacity, sizeof *player->cameras);
    shd_camera_list(player->world, player->cameras, capacity, &count);
    player->camera_count = (uint32_t)(count < capacity ? count : capacity) - player->first_slot;
    memmove(player->cameras, player->cameras + player->first_slot,
            player->camera_count * sizeof *player->cameras);
}

void allow_ceiling(struct player *player, const shd_ceiling *ceiling) {
    for (int c = 0; c < 3; c++) player->widest[c] = fmaxf(player->widest[c], ceiling->limit[c]);
}

shd_status add_cameras(struct player *player, uint32_t count) {
    shd_camera_def *defs = take_memory(count, sizeof *defs);
    shd_camera *added = take_memory(count, sizeof *added);
    for (shd_camera_def *def = defs; def < defs + count; def++) {
        shd_camera_def_init(def, sizeof *def);
        def->seed = roll_below(&player->dice, UINT32_MAX);
        def->has_seed = 1;
    }
    shd_status status = shd_camera_add_many(player->world, added, count, defs, sizeof *defs);
    free(defs);
    free(added);
    find_cameras(player);
    return status;
}

shd_camera any_camera(struct move *m) {
    const shd_camera forged[] = {{0, 0}, {UINT32_MAX, 1}, {0, UINT32_MAX}, m->player->removed};
    if (one_in(m->dice, 20) || !m->player->camera_count)
        return forged[roll_below(m->dice, COUNT(forged))];
    return m->player->cameras[roll_below(m->dice, m->player->camera_count)];
}

shd_shake any_shake(struct move *m) {
    return (shd_shake){one_in(m->dice, 15) ? 0 : shd_name_id(roll_shake_name(m->dice))};
}

shd_play_def any_play(struct move *m) {
    shd_play_def def = play_def();
    def.strength = roll_strength(m->dice);
    def.plays = roll_below(m->dice, 3);
    if (one_in(m->dice, 3)) def.delay = roll(m->dice, 0.2, -DAY, DAY);
    if (one_in(m->dice, 4)) def.duration = roll(m->dice, 2, 0, DAY);
    if (one_in(m->dice, 3)) roll_floats(m->dice, def.direction, 3, 1, -1e12, 1e12);
    def.has_seed = one_in(m->dice, 3);
    def.seed = roll_below(m->dice, UINT32_MAX);
    return def;
}

const char *any_name(struct move *m) {
    static const char *const names[] = {"driver", "driver", "sniper", NULL};
    return names[roll_below(m->dice, COUNT(names))];
}

/* A batch is all of the cameras, a run of them, a scattered few, or one camera many times. */
static void choose_batch(struct move *m) {
    uint32_t all = m->player->camera_count;
    uint32_t first = roll_below(m->dice, all);
    uint32_t stride = 1;
    uint32_t shape = roll_below(m->dice, 30);
    m->count = 1 + roll_below(m->dice, shape % 2 || all < 8 ? all : 8);
    if (shape == 0 || !all) {
        m->count = 0;
    } else if (shape == 1) {
        m->count = 1 + roll_below(m->dice, 2 * SHD_MAX_PLAYS);
        stride = 0;
    } else if (shape < 8) {
        stride = roll_below(m->dice, all);
    } else if (shape < 16) {
        first = 0;
        m->count = all;
    }
    m->cameras = take_memory(m->count, sizeof *m->cameras);
    for (uint32_t i = 0; i < m->count; i++)
        m->cameras[i] = m->player->cameras[(first + i * stride) % all];
    if (m->count && one_in(m->dice, 6)) m->cameras[m->count - 1] = any_camera(m);
}

shd_status make_one_of(struct player *player, const struct named_move *moves, size_t count) {
    struct move move = {.player = player, .world = player->world, .dice = &player->dice};
    uint32_t total = 0;
    for (size_t i = 0; i < count; i++) total += moves[i].weight;
    for (uint32_t pick = roll_below(move.dice, total); pick >= moves->weight; moves++)
        pick -= moves->weight;
    choose_batch(&move);
    move.records = take_memory(move.count, sizeof(union record));
    move.dice->spoil_in = one_in(move.dice, 6) ? 1 + roll_below(move.dice, 8) : 0;
    player->last_move = moves->name;
    shd_status status = moves->make(&move);
    move.dice->spoil_in = 0;
    free(move.cameras);
    free(move.records);
    return status;
}
