#include "take.h"

shd_recorder_def dense_def(void) {
    shd_recorder_def def;
    shd_recorder_def_init(&def, sizeof def);
    def.snapshot_every = 1, def.flush_every = 0.1;
    return def;
}

void take_begin(struct take *take, const shd_recorder_def *def) {
    assert_int_equal(
        shd_recorder_create(take->match.world, def, tape_write, &take->tape, &take->recorder),
        SHD_OK);
}

void take_note_step(struct take *take, shd_time length) {
    take->duration += length, take->steps++;
    for (uint32_t i = 0; i < take->match.count; i++)
        if (take->match.cameras[i].slot >= take->slots)
            take->slots = take->match.cameras[i].slot + 1;
    if (!length) return;
    /* Every third frame is on the boundary where its step starts. */
    shd_time before_end = length - length / 3 * (take->frame_count % 3);
    if (take->restored && before_end == length) before_end--;
    take->restored = false;
    assert_true(take->frame_count < COUNT(take->frames));
    take->frames[take->frame_count++] =
        (struct frame){take->duration - before_end, take->steps, state_hash(take->match.world),
                       picture(take->match.world, take->match.time - before_end)};
}

void take_advance(struct take *take, uint32_t steps) {
    while (steps--) take_note_step(take, match_advance(&take->match));
}

void take_restore(struct take *take, const struct tape *snapshot, const struct match *then) {
    assert_int_equal(shd_snapshot_restore(then->world, snapshot->bytes, snapshot->size, 0), SHD_OK);
    take->match = *then;
    take->restored = true;
}

void take_end(struct take *take) {
    assert_int_equal(shd_recorder_finish(take->recorder), SHD_OK);
    shd_recorder_destroy(take->recorder);
    shd_world_destroy(take->match.world);
}

void take_match(struct take *take, const shd_recorder_def *def, uint64_t dice, uint32_t steps) {
    *take = (struct take){.match = match_begin(NULL, dice)};
    take_begin(take, def);
    take_advance(take, steps / 2);
    match_revise(&take->match);
    take_advance(take, steps - steps / 2);
    take_end(take);
}

shd_player_def player_def(void) {
    shd_player_def def;
    shd_player_def_init(&def, sizeof def);
    return def;
}

shd_player *new_player(const shd_player_def *def) {
    shd_player *player;
    assert_int_equal(shd_player_create(def, &player), SHD_OK);
    return player;
}

shd_player *open_player(const shd_player_def *def, struct tape *tape) {
    shd_player *player = new_player(def);
    assert_player(player, shd_player_open(player, tape_read, tape, tape->size), SHD_OK);
    return player;
}

shd_player_info info_of(const shd_player *player) {
    shd_player_info info;
    shd_player_info_init(&info, sizeof info);
    assert_int_equal(shd_player_get_info(player, &info), SHD_OK);
    return info;
}

void check_player(shd_player *player, shd_status got, shd_status wanted, const char *file,
                  int line) {
    if (got == wanted) return;
    print_error("%s, not %s: %s\n", shd_status_text(got), shd_status_text(wanted),
                shd_player_error(player));
    _fail(file, line);
}

void assert_shows(shd_player *player, const struct frame *frame) {
    shd_time time;
    assert_player(player, shd_player_seek(player, frame->time, &time), SHD_OK);
    assert_int_equal(info_of(player).step, frame->step);
    assert_int_equal(state_hash(shd_player_world(player)), frame->hash);
    assert_int_equal(picture(shd_player_world(player), time), frame->picture);
}

void assert_plays_back(struct take *take) {
    shd_player *player = open_player(NULL, &take->tape);
    shd_player_info info = info_of(player);
    assert_false(info.cut_short);
    assert_int_equal(info.duration, take->duration);
    assert_int_equal(info.step_count, take->steps);
    assert_in_range(info.slot_count, take->slots, MOST_PLAYERS);
    for (uint32_t i = 0; i < take->frame_count; i++) assert_shows(player, &take->frames[i]);
    for (uint32_t i = 0; i < take->frame_count; i += 3)
        assert_shows(player, &take->frames[i * 7919 % take->frame_count]);
    assert_player(player, shd_player_verify(player), SHD_OK);
    shd_player_destroy(player);
    tape_release(&take->tape);
}
