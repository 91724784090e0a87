/* Events with a direction, and the layers and event shakes that follow them. */
#include "frames.h"

#define FRAME (1.0 / 60)

static shd_layer_def push_on(const char *event, bool directional) {
    shd_layer_def layer = layer_def(SHD_KIND_KICK, 0);
    layer.move.amount[0] = 10;
    layer.tilt.amount[0] = -2;
    layer.settles_in = 1;
    layer.when = SHD_WHEN_EVENT;
    layer.event = event;
    layer.directional = directional;
    return layer;
}

static void send(const float direction[3], double delay) {
    OK(shd_send_directed_event(world, &camera, 1, "hit", 1, delay, direction));
}

/* The degrees between the way that the view has moved from a shot and a vector. */
static double degrees_from(shd_shot shot, struct vector way) {
    shd_view view = view_of(camera);
    struct vector moved = {view.position[0] - shot.position[0], view.position[1] - shot.position[1],
                           view.position[2] - shot.position[2]};
    assert_true(dot(moved, moved) > 1e-4);
    return acos(fmin(dot(moved, way) / sqrt(dot(moved, moved) * dot(way, way)), 1)) / RADIANS;
}

/* The velocity changes at 0.5 s, for a character or for shots alone. Returns the last shot. */
static shd_shot crash(struct vector before, struct vector after, float yaw, bool has_character) {
    shd_shot shot = turned(shot_at(0, 0, 0), 0, yaw, 0);
    for (int frame = 0; frame < 35; frame++) {
        struct vector velocity = frame < 30 ? before : after;
        shot.position[0] += velocity.x * FRAME;
        shot.position[1] += velocity.y * FRAME;
        set_shot(shot);
        if (has_character)
            set_character((float)velocity.x, (float)velocity.y, 0, GROUNDED | SHD_CHARACTER_RIDING);
        step(FRAME);
    }
    return shot;
}

static const struct {
    struct vector before, after;
} crashes[] = {{{2000, 0, 0}, {0, 0, 0}},
               {{300, 0, 0}, {2000, 0, 0}},
               {{1000, 0, 0}, {1000, 1600, 0}},
               {{1500, 1500, 0}, {300, -200, 0}}};

TEST(a_jolt_throws_the_camera_the_way_that_it_was_going) {
    for (size_t c = 0; c < COUNT(crashes); c++)
        for (int k = 0; k < 4; k++) {
            open_plain(world_def());
            play_layer(push_on("jolt", true));
            shd_shot shot = crash(crashes[c].before, crashes[c].after, k / 2 ? 70 : 0, k % 2);
            NEAR(degrees_from(shot, plus(crashes[c].before, -1, crashes[c].after)), 0, 0.05);
        }
}

TEST(impact_crash_tells_head_on_rear_and_side_crashes_apart) {
    for (size_t c = 0; c < COUNT(crashes); c++) {
        open_plain(world_def());
        play(from_library("impact_crash"));
        shd_shot shot = crash(crashes[c].before, crashes[c].after, 0, true);
        NEAR(degrees_from(shot, plus(crashes[c].before, -1, crashes[c].after)), 0, 45);
    }
}

TEST(what_is_not_directional_ignores_a_jolts_direction) {
    shd_layer_def once = layer_def(SHD_KIND_KICK, 0);
    once.move.amount[0] = 10;
    play_layer(push_on("jolt", false));
    OK(shd_set_event_shake(world, &camera, 1, "jolt", add_one_off("once", once), 1));
    shd_shot shot = crash(crashes[2].before, crashes[2].after, 0, true);
    NEAR(degrees_from(shot, (struct vector){1, 0, 0}), 0, 0.01);
}

TEST(a_layer_and_an_event_shake_move_as_a_play_in_the_events_direction) {
    static const float ways[][3] = {{0, 0, 0}, {0, 3, 0}, {-1, 0, 0}, {0, 0, 1}, {-2, -5, -1}};
    for (shd_space space = 0; space <= SHD_SPACE_2D; space++)
        for (size_t w = 0; w < COUNT(ways); w++) {
            shd_world_def def = world_def();
            def.space = space;
            open_plain(def);
            shd_camera cameras[] = {camera, add_camera(), add_camera()};
            shd_layer_def layer = push_on("hit", true);
            play_layer(layer);
            layer.when = SHD_WHEN_ONCE;
            layer.directional = 0;
            shd_shake once = add_one_off("once", layer);
            shd_play_def played = play_def();
            memcpy(played.direction, ways[w], sizeof played.direction);
            OK(shd_play(world, cameras[2], once, &played, NULL));
            OK(shd_set_event_shake(world, &cameras[1], 1, "hit", once, 1));
            OK(shd_send_directed_event(world, cameras, 2, "hit", 1, 0, ways[w]));
            for (int frame = 0; frame < 8; frame++) {
                shd_shot shot = shot_at(0, 0, 0);
                OK(shd_rotation_from_angles(space, 10, 9 * (float)frame, 0, shot.rotation));
                OK(shd_set_shots(world, cameras, 3, &shot, 0));
                assert_true(distance_between(step(FRAME), (shd_pose){0}) > 0.05);
                NEAR(distance_between(pose_of(cameras[0]), pose_of(cameras[2])), 0, 2e-3);
                NEAR(distance_between(pose_of(cameras[1]), pose_of(cameras[2])), 0, 2e-3);
            }
        }
}

TEST(each_firing_keeps_its_own_direction_whatever_the_plays_is) {
    shd_play_def upward = play_def();
    upward.direction[2] = 1;
    play_with(add_lasting("push", push_on("hit", true)), upward);
    send((float[]){1, 0, 0}, 0);
    send((float[]){0, -1, 0}, 0);
    send(NULL, 0);
    step(0.05);
    NEAR(degrees_from(shot_at(0, 0, 0), (struct vector){1, -1, 1}), 0, 0.05);
}

TEST(directions_of_waiting_events_and_of_firings_are_in_a_snapshot) {
    static char snapshot[1 << 14];
    size_t size;
    play_layer(push_on("hit", true));
    send((float[]){0, 1, 0}, 0);
    send((float[]){0, 0, -1}, 0.06);
    step(0.05);
    OK(shd_snapshot_save(world, snapshot, sizeof snapshot, &size));
    shd_pose pose = step(0.05);
    assert_true(pose.right > 1 && pose.up < -1);
    OK(shd_snapshot_restore(world, snapshot, size, 0));
    SAME_BITS(step(0.05), pose);
}

TEST_ONCE(a_bad_direction_and_a_directional_layer_with_no_event_are_refused) {
    REFUSED(SHD_INVALID, "direction",
            shd_send_directed_event(world, &camera, 1, "hit", 1, 0, (float[]){0, NAN, 0}));
    shd_layer_def layer = layer_def(SHD_KIND_KICK, 1);
    layer.directional = 1;
    shd_shake_def def = shake_def("kick", &layer, 1);
    REFUSED(SHD_INVALID, "directional", shd_shake_add(world, &def, NULL));
}
