/* Keep framed: the subject holds its place on screen while the world behind it shakes. */
#include "model.h"

static void frame_group(float keep_framed) {
    shd_group_def group = shd_get_mixer(world)->groups[HANDHELD];
    group.keep_framed = keep_framed;
    OK(shd_set_group(world, &group));
}

static shd_shot with_subject(double x, double y, double z) {
    shd_shot shot = shot_at(0, 0, 0);
    shot.subject[0] = x;
    shot.subject[1] = y;
    shot.subject[2] = z;
    shot.flags = SHD_SHOT_HAS_SUBJECT;
    return shot;
}

/* Where the subject is on screen, as the tangents of its angles. */
static struct vector on_screen(const shd_shot *shot) {
    shd_view view = view_of(camera);
    struct vector to = {shot->subject[0] - view.position[0], shot->subject[1] - view.position[1],
                        shot->subject[2] - view.position[2]};
    double depth = dot(to, model_rotate(view.rotation, (struct vector){1, 0, 0}));
    return (struct vector){dot(to, model_rotate(view.rotation, (struct vector){0, 1, 0})) / depth,
                           dot(to, model_rotate(view.rotation, (struct vector){0, 0, 1})) / depth,
                           0};
}

static double drift(shd_shot shot, float keep_framed, enum axis axis, float amount) {
    open_plain(world_def());
    frame_group(keep_framed);
    set_shot(shot);
    step(0.1);
    struct vector still = on_screen(&shot);
    play(add_steady("handheld", axis, amount));
    step(0.1);
    struct vector moved = plus(on_screen(&shot), -1, still);
    return sqrt(dot(moved, moved));
}

TEST(keep_framed_cancels_its_share_of_the_drift_of_the_subject) {
    const shd_shot shots[] = {with_subject(300, 60, -40),
                              turned(with_subject(-50, 400, 200), 20, 85, 30)};
    for (size_t s = 0; s < COUNT(shots); s++)
        for (enum axis axis = FORWARD; axis <= YAW; axis++) {
            float amount = axis < PITCH ? 2 : 0.5f;
            double whole = drift(shots[s], 0, axis, amount);
            assert_true(whole > 5e-4);
            NEAR(drift(shots[s], 1, axis, amount) / whole, 0, 0.05);
            NEAR(drift(shots[s], 0.6f, axis, amount) / whole, 0.4, 0.05);
        }
}

TEST(a_turn_answers_movement_and_an_orbit_answers_a_turn) {
    frame_group(0.5f);
    set_shot(with_subject(400, 0, 0));
    shd_playback sideways = play(add_steady("handheld", RIGHT, 4));
    shd_pose pose = step(0.1);
    EXACTLY(pose.right, 4);
    NEAR(pose.yaw, -0.5 * 4 / 400 / RADIANS, 1e-4);
    OK(shd_stop(world, sideways, 0));
    play(add_steady("handheld", PITCH, 1));
    play(add_steady("handheld", ROLL, 3));
    pose = step(0.1);
    NEAR(pose.up, -0.5 * 400 * RADIANS, 1e-3);
    SAME_BITS(pose, ((shd_pose){.up = pose.up, .pitch = 1, .roll = 3}));
}

TEST(the_orbit_about_a_far_subject_is_squeezed_by_its_group) {
    open_world(world_def());
    set_shot(with_subject(1000, 0, 0));
    play(add_steady("handheld", YAW, 2));
    NEAR(step(0.1).right, -model_squeeze(0.6 * 1000 * 2 * RADIANS, 7, 14), 1e-3);
}

TEST(keep_framed_fades_in_from_50_to_150_cm) {
    frame_group(1);
    play(add_steady("handheld", YAW, 1));
    for (int cm = 0; cm <= 200; cm += 25) {
        set_shot(with_subject(cm, 0, 0));
        NEAR(step(0.1).right, -smoothstep((cm - 50) / 100.0) * cm * RADIANS, 1e-4);
    }
}

TEST(keep_framed_is_off_behind_the_camera_with_no_subject_and_in_other_groups) {
    const shd_pose untouched = {.yaw = 1};
    frame_group(1);
    shd_playback framed = play(add_steady("handheld", YAW, 1));
    set_shot(with_subject(-300, 10, 0));
    SAME_BITS(step(0.1), untouched);
    shd_shot shot = with_subject(300, 0, 0);
    shot.flags = 0;
    set_shot(shot);
    SAME_BITS(step(0.1), untouched);
    set_shot(with_subject(300, 0, 0));
    OK(shd_stop(world, framed, 0));
    play(add_steady("world", YAW, 1));
    SAME_BITS(step(0.1), untouched);
}

TEST(keep_framed_measures_in_cm_whatever_the_space_and_is_off_in_2d) {
    shd_world_def def = world_def();
    def.space = SHD_SPACE_GLTF;
    open_world(def);
    set_shot(with_subject(0, 0, -3));
    play(add_steady("handheld", YAW, 1));
    NEAR(step(0.1).right, -0.6 * 300 * RADIANS, 1e-3);
    def.space = SHD_SPACE_2D;
    open_world(def);
    play(add_steady("handheld", RIGHT, 3));
    for (int sign = -1; sign <= 1; sign += 2) {
        set_shot(with_subject(300, 0, sign * 300));
        SAME_BITS(step(0.1), (shd_pose){.right = 3});
    }
}

TEST(keep_framed_works_on_what_comfort_leaves) {
    frame_group(1);
    set_shot(with_subject(200, 0, 0));
    play(add_steady("handheld", YAW, 1));
    shd_comfort_def comfort = comfort_def();
    comfort.handheld = 0.5f;
    set_comfort(camera, comfort);
    NEAR(step(5).right, -100 * RADIANS, 1e-4);
    comfort.handheld = 0;
    set_comfort(camera, comfort);
    AT_REST(step(5));
}
