/* A game that shifts its origin moves as one that does not. */
#include "frames.h"

enum { FRAMES = 180, WATCHERS = 4 };

struct film {
    shd_view views[FRAMES][WATCHERS];
    shd_view halfway[FRAMES];
    int events;
};

static shd_shake add_fading_with_distance(void) {
    shd_layer_def layer = steady_def(ROLL, 3);
    shd_driver_def near = driver_def("distance", 4000, 0);
    layer.drivers = &near;
    layer.driver_count = 1;
    return add_lasting("near", layer);
}

/* The first camera drives through a volume and past a place. The second aims at a point and then at
 * another, the third at the first's character, and the fourth, which has no shot, at an interest.
 */
static void set_scene(shd_camera cameras[WATCHERS]) {
    open_plain(world_def());
    cameras[0] = camera;
    for (int i = 1; i < WATCHERS; i++) cameras[i] = add_camera();
    shd_place_def place = place_def(1500, 5000, 5000);
    OK(shd_play_at(world, add_fading_with_distance(), &place, NULL, NULL));
    play(from_library("handheld_follow"));
    add_lasting("hum", steady_def(UP, 4));
    shd_volume_def volume = sphere_def(1800, 300, 600);
    volume.shake = "hum";
    volume.on_enter = volume.on_exit = "door";
    OK(shd_volume_add(world, &volume, NULL));

    shd_aim_def aims[] = {aim_def(900, 300, 100), aim_def(900, -500, 0), aim_def(0, 0, 0)};
    aims[1].delay = 2;
    aims[2].at = SHD_AIM_AT_CAMERA;
    aims[2].camera = camera;
    OK(shd_aim(world, &cameras[1], 1, &aims[0], 0));
    OK(shd_aim(world, &cameras[1], 1, &aims[1], 0));
    OK(shd_aim(world, &cameras[2], 1, &aims[2], 0));
    shd_interest_def interest;
    shd_interest_def_init(&interest, sizeof interest);
    interest.position[0] = interest.position[1] = 700;
    interest.shake = "near";
    OK(shd_set_interest(world, &cameras[3], 1, &interest));
    shd_shot still = shot_at(0, -800, 50);
    OK(shd_set_shots(world, &cameras[1], 2, &still, 0));
}

static void shoot(bool shifts, struct film *film) {
    static const double shift[3] = {65536, -4096, 512};
    shd_camera cameras[WATCHERS];
    double origin[3] = {0, 0, 0};
    struct tally events = {0};
    set_scene(cameras);
    for (int frame = 0; frame < FRAMES; frame++) {
        shd_shot shot = shot_at(20.0 * frame - origin[0], -origin[1], 170 - origin[2]);
        shd_character character = {{shot.position[0], -origin[1], -origin[2]},
                                   {1200},
                                   .flags = GROUNDED | SHD_CHARACTER_HAS_POSITION};
        set_shot(shot);
        OK(shd_set_characters(world, &camera, 1, &character, 0));
        if (frame % 2) step(1.0 / 60);
        if (shifts && frame % 7 == 3) {
            OK(shd_shift_origin(world, shift));
            for (int axis = 0; axis < 3; axis++) origin[axis] += shift[axis];
        }
        if (frame % 2 == 0) step(1.0 / 60);
        shd_sample_def halfway;
        shd_sample_def_init(&halfway, sizeof halfway);
        halfway.time = world_info().time - SHD_SECOND / 120;
        halfway.views = &film->halfway[frame];
        OK(shd_sample(world, &camera, 1, &halfway));
        OK(shd_apply(world, cameras, WATCHERS, film->views[frame], 0));
        for (int axis = 0; axis < 3; axis++) {
            film->halfway[frame].position[axis] += origin[axis];
            for (int i = 0; i < WATCHERS; i++) film->views[frame][i].position[axis] += origin[axis];
        }
        tally("door", 0, &events);
        tally("jolt", 0, &events);
    }
    film->events = events.count;
}

static void compare(const shd_view *a, const shd_view *b) {
    for (int axis = 0; axis < 3; axis++) NEAR(a->position[axis], b->position[axis], 1e-6);
    assert_memory_equal(a->rotation, b->rotation, sizeof a->rotation);
}

TEST(shots_places_volumes_and_aims_follow_the_origin) {
    static struct film fixed, shifted;
    shoot(false, &fixed);
    shoot(true, &shifted);
    EXACTLY(fixed.events, 2);
    EXACTLY(shifted.events, 2);
    for (int frame = 0; frame < FRAMES; frame++) {
        compare(&fixed.halfway[frame], &shifted.halfway[frame]);
        for (int i = 0; i < WATCHERS; i++)
            compare(&fixed.views[frame][i], &shifted.views[frame][i]);
    }
}

TEST(a_place_finds_cameras_at_once_after_a_shift) {
    size_t reached;
    shd_place_def place = place_def(-5000, 10, 10);
    shd_shake shake = from_library("impact_hit");
    OK(shd_play_at(world, shake, &place, NULL, &reached));
    EXACTLY((double)reached, 0);
    OK(shd_shift_origin(world, (double[]){5000, 0, 0}));
    OK(shd_play_at(world, shake, &place, NULL, &reached));
    EXACTLY((double)reached, 1);
}

TEST_ONCE(a_bad_origin_is_refused_and_no_position_leaves_its_range) {
    REFUSED(SHD_INVALID, "origin", shd_shift_origin(world, NULL));
    REFUSED(SHD_INVALID, "origin", shd_shift_origin(world, (double[]){0, INFINITY, 0}));
    for (int i = 0; i < 2; i++) OK(shd_shift_origin(world, (double[]){1e12, 0, 0}));
    EXACTLY(view_of(camera).position[0], -1e12);
}
