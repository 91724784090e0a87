/* What a world has done before must not slow it now. Work is counted, not timed: this program has
 * its own build of the core, which calls the function below in each basic block that it enters. */
#include "stage.h"

enum { PLAYERS = 1024 };

static uint64_t blocks;
static shd_camera players[PLAYERS];

void __sanitizer_cov_trace_pc(void);              /* NOLINT(bugprone-reserved-identifier) */
void __sanitizer_cov_trace_pc(void) { blocks++; } /* NOLINT(bugprone-reserved-identifier) */

static shd_shake built_in(const char *name) {
    shd_shake shake;
    OK(shd_shake_from_library(world, name, &shake));
    return shake;
}

static void equip(const shd_camera *cameras, size_t count) {
    shd_shake body = built_in("body_walk");
    OK(shd_set_body(world, cameras, count, &body, 1));
    OK(shd_set_handheld(world, cameras, count, built_in("handheld_shoulder"), 0));
}

static void open_match(size_t count) {
    open_empty(world_def());
    OK(shd_camera_add_many(world, players, count, NULL, 0));
    equip(players, count);
}

/* The blocks that a second of play takes, in which every player takes two steps. With a shake, they
 * all play it ten times. */
static double work_of_a_second(size_t count, shd_shake shake) {
    static shd_view views[PLAYERS];
    shd_character walker = {.velocity = {180, 0, 0}, .flags = SHD_CHARACTER_GROUNDED};
    shd_shot shot = shot_at(0, 0, 0);
    uint64_t before = blocks;
    for (int frame = 0; frame < 30; frame++) {
        OK(shd_set_shots(world, players, count, &shot, 0));
        OK(shd_set_characters(world, players, count, &walker, 0));
        if (shake.id && frame % 3 == 0) OK(shd_play_many(world, players, count, shake, NULL, NULL));
        OK(shd_step(world, 1 / 30.0));
        OK(shd_apply(world, players, count, views, 0));
    }
    return (double)(blocks - before);
}

/* The same once whatever went before has eased away. */
static double settled_work(size_t count) {
    for (int second = 0; second < 2; second++) work_of_a_second(count, (shd_shake){0});
    return work_of_a_second(count, (shd_shake){0});
}

#define AT_MOST(work, times, usual) check_work(work, times, usual, HERE)
static void check_work(double work, double times, double usual, const char *file, int line) {
    print_message("%.0f blocks for %.0f: %.3f times\n", work, usual, work / usual);
    if (usual == 0 || work > times * usual) _fail(file, line);
}

TEST_ONCE(respawns_leave_no_lasting_cost) {
    open_match(PLAYERS);
    double usual = settled_work(PLAYERS);
    for (size_t i = 5; i < PLAYERS; i += 100) {
        OK(shd_camera_remove(world, players[i]));
        OK(shd_step(world, 1 / 30.0));
        players[i] = add_camera();
        equip(&players[i], 1);
    }
    AT_MOST(settled_work(PLAYERS), 1.01, usual);
}

TEST_ONCE(a_removed_volume_leaves_no_lasting_cost) {
    open_match(PLAYERS);
    double usual = settled_work(PLAYERS);
    shd_volume_def def = sphere_def(0, 500, 100);
    shd_volume volume;
    def.shake = "world_earthquake";
    def.on_enter = "enter";
    def.scales = &(shd_group_scale){"handheld", 0.5f};
    def.scale_count = 1;
    built_in(def.shake);
    OK(shd_volume_add(world, &def, &volume));
    assert_true(work_of_a_second(PLAYERS, (shd_shake){0}) > 1.1 * usual);
    OK(shd_volume_remove(world, volume));
    AT_MOST(settled_work(PLAYERS), 1.01, usual);
}

TEST_ONCE(a_scale_source_for_each_player_costs_what_one_for_all_does) {
    open_match(PLAYERS);
    OK(shd_push_scale(world, players, PLAYERS, "handheld", "menu", 0.5f));
    double usual = settled_work(PLAYERS);
    open_match(PLAYERS);
    for (int i = 0; i < PLAYERS; i++) {
        char source[32];
        snprintf(source, sizeof source, "player %d", i);
        OK(shd_push_scale(world, &players[i], 1, "handheld", source, 0.5f));
    }
    AT_MOST(settled_work(PLAYERS), 1.01, usual);
}

TEST_ONCE(shakes_that_have_ended_leave_no_lasting_cost) {
    open_match(PLAYERS);
    double usual = settled_work(PLAYERS);
    for (int i = 0; i < 40; i++) {
        char name[32];
        snprintf(name, sizeof name, "hit %d", i);
        shd_shake hit = add_one_off(name, full_layer_def(SHD_KIND_KICK));
        OK(shd_play_many(world, players, PLAYERS, hit, NULL, NULL));
        OK(shd_step(world, 0.25));
    }
    AT_MOST(settled_work(PLAYERS), 1.01, usual);
}

TEST_ONCE(a_peak_of_65536_cameras_leaves_four_no_lasting_cost) {
    static shd_camera crowd[65536 - 4];
    open_match(4);
    double usual = settled_work(4);
    OK(shd_camera_add_many(world, crowd, COUNT(crowd), NULL, 0));
    equip(crowd, COUNT(crowd));
    OK(shd_step(world, 1 / 30.0));
    OK(shd_camera_remove_many(world, crowd, COUNT(crowd)));
    AT_MOST(settled_work(4), 1.05, usual);
}

TEST_ONCE(a_copy_rule_keeps_a_batch_of_plays_cheap) {
    open_match(PLAYERS);
    shd_shake rifle = built_in("weapon_rifle");
    shd_shake_info info;
    shd_shake_info_init(&info, sizeof info);
    OK(shd_shake_get_info(world, rifle, &info));
    assert_true(info.def->most_at_once > 0);
    shd_shake_def uncapped = *info.def;
    uncapped.name = "uncapped";
    uncapped.most_at_once = 0;
    shd_shake shakes[] = {rifle, add_shake(uncapped)};
    double work[2];
    for (int i = 0; i < 2; i++) {
        work_of_a_second(PLAYERS, shakes[i]);
        uint64_t before = blocks;
        OK(shd_play_many(world, players, PLAYERS, shakes[i], NULL, NULL));
        work[i] = (double)(blocks - before);
    }
    AT_MOST(work[0], 2.5, work[1]);
}
