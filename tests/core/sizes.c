/* Callers built against an earlier or a later release, whose structs are shorter or longer. */
#include "stage.h"

enum { UNTOUCHED = 0xff, LATER = 16 }; /* as a float, these bytes are a NaN */

union room {
    unsigned char bytes[sizeof(shd_play_readout) + 2 * LATER];
    uint32_t size;
    double align;
};

static void *soiled(union room *room) { return memset(room, UNTOUCHED, sizeof *room); }

/* That `room` has its own size, then as much of `whole` as fits, and is untouched past its end. */
static void check_filled(const union room *room, size_t size, const void *whole,
                         size_t whole_size) {
    assert_int_equal(room->size, size);
    for (size_t i = sizeof room->size; i < sizeof *room; i++) {
        int inside = i < whole_size ? ((const unsigned char *)whole)[i] : 0;
        assert_int_equal(room->bytes[i], i < size ? inside : UNTOUCHED);
    }
}

/* NOLINTBEGIN(bugprone-macro-parentheses) */

/* Runs `action` on the struct `out`: whole, and then at every size that a release could give it. */
#define AT_EVERY_SIZE(type, action)                                                                \
    do {                                                                                           \
        union room whole, other;                                                                   \
        size_t size = sizeof(type);                                                                \
        type *out = soiled(&whole);                                                                \
        action;                                                                                    \
        for (size = 8; size <= sizeof(type) + LATER; size += 8) {                                  \
            out = soiled(&other);                                                                  \
            action;                                                                                \
            check_filled(&other, size, &whole, sizeof(type));                                      \
        }                                                                                          \
    } while (0)
#define INIT(name) AT_EVERY_SIZE(shd_##name, shd_##name##_init(out, size))
#define GET(name, call) AT_EVERY_SIZE(shd_##name, (shd_##name##_init(out, size), OK(call)))

/* NOLINTEND(bugprone-macro-parentheses) */

TEST_ONCE(an_init_fills_exactly_the_size_that_it_is_given) {
    INIT(world_def);
    INIT(thresholds_def);
    INIT(camera_def);
    INIT(shake_def);
    AT_EVERY_SIZE(shd_layer_def, shd_layer_def_init(out, size, SHD_KIND_CURVE));
    INIT(driver_def);
    INIT(mixer_def);
    INIT(group_def);
    INIT(duck_def);
    INIT(comfort_def);
    INIT(play_def);
    INIT(place_def);
    INIT(rig_def);
    INIT(volume_def);
    INIT(interest_def);
    INIT(clip_def);
    INIT(timeline_def);
    INIT(aim_def);
    INIT(sample_def);
    INIT(recorder_def);
    INIT(player_def);
}

TEST_ONCE(a_world_hands_out_no_more_than_the_caller_has_room_for) {
    shd_shake shake = add_steady("world", UP, 1);
    play(shake);
    step(0.25);
    GET(world_info, shd_world_get_info(world, out));
    GET(shake_info, shd_shake_get_info(world, shake, out));
    GET(layer_info, shd_shake_get_layer_info(world, shake, 0, out));
    GET(thresholds_def, shd_get_thresholds(world, out));
    GET(comfort_def, shd_get_comfort(world, camera, out));
    GET(camera_readout, shd_read_camera(world, camera, out));
    GET(group_readout, shd_read_group(world, camera, WORLD, out));
    GET(play_readout, shd_read_play(world, camera, 0, out));
    GET(group_def, shd_def_at(shd_get_mixer(world)->groups, IMPACTS, out, size));
    REFUSED(SHD_INVALID, "_init", shd_world_get_info(world, &(shd_world_info){0}));
}

static struct {
    unsigned char bytes[1 << 16];
    size_t size;
} file;

static shd_bool append(const void *bytes, size_t size, void *user) {
    (void)user;
    if (size > sizeof file.bytes - file.size) return 0;
    memcpy(file.bytes + file.size, bytes, size);
    file.size += size;
    return 1;
}

static shd_bool read_at(uint64_t offset, void *bytes, size_t size, void *user) {
    (void)user;
    memcpy(bytes, file.bytes + offset, size);
    return 1;
}

TEST_ONCE(recorders_and_players_take_and_give_structs_of_any_size) {
    union room room;
    shd_recorder *recorder;
    shd_recorder_def_init(soiled(&room), 8);
    OK(shd_recorder_create(world, (void *)&room, append, NULL, &recorder));
    step(0.25);
    OK(shd_recorder_finish(recorder));
    GET(recorder_info, shd_recorder_get_info(recorder, out));
    shd_recorder_destroy(recorder);

    shd_player *player;
    shd_player_def_init(soiled(&room), 8);
    OK(shd_player_create((void *)&room, &player));
    OK(shd_player_open(player, read_at, NULL, file.size));
    OK(shd_player_verify(player)); /* so it has the default memory_limit, not 0 */
    GET(player_info, shd_player_get_info(player, out));
    shd_player_destroy(player);
}

TEST_ONCE(fields_past_the_end_of_an_earlier_struct_have_their_defaults) {
    union room room;
    shd_play_def *play = soiled(&room);
    shd_play_def_init(play, offsetof(shd_play_def, delay));
    play->strength = 2;
    OK(shd_play(world, camera, add_steady("world", UP, 1), play, NULL));
    EXACTLY(step(0.25).up, 2);

    shd_pose pose;
    shd_sample_def *instant = soiled(&room);
    shd_sample_def_init(instant, offsetof(shd_sample_def, views));
    instant->time = SHD_SECOND / 4;
    instant->poses = &pose;
    OK(shd_sample(world, &camera, 1, instant));
    EXACTLY(pose.up, 2);

    shd_thresholds_def *given = soiled(&room), kept;
    shd_thresholds_def_init(given, offsetof(shd_thresholds_def, step_length));
    given->walk_speed = 33;
    OK(shd_set_thresholds(world, given));
    shd_thresholds_def_init(&kept, sizeof kept);
    kept.step_length = 1;
    OK(shd_get_thresholds(world, &kept));
    EXACTLY(kept.walk_speed, 33);
    EXACTLY(kept.step_length, 45);
}

/* Two waves, along forward and right, `size` bytes apart. What this release lacks holds NaN. */
static shd_shake add_two_layers_of_size(size_t size) {
    union room room;
    unsigned char *layers = soiled(&room);
    for (size_t i = 0; i < 2; i++) {
        shd_layer_def *layer = (void *)(layers + i * size);
        shd_layer_def_init(layer, size < sizeof *layer ? size : sizeof *layer, SHD_KIND_WAVE);
        layer->size = (uint32_t)size;
        layer->move.amount[i] = 1;
    }
    return add_shake(shake_def("pair", (void *)layers, 2));
}

TEST_ONCE(an_array_goes_by_the_size_of_its_first_element) {
    _Static_assert(2 * (sizeof(shd_layer_def) + LATER) <= sizeof(union room), "two must fit");
    size_t sizes[] = {offsetof(shd_layer_def, tilt), sizeof(shd_layer_def) + LATER};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        open_plain(world_def());
        play(add_two_layers_of_size(sizes[i]));
        NEAR(distance_between(step(0.25), (shd_pose){.forward = 1, .right = 1}), 0, 1e-5);
    }
}

TEST_ONCE(a_copy_from_an_array_has_the_size_of_the_caller_and_can_be_given_back) {
    union room room;
    shd_group_def *earlier = soiled(&room), whole;
    OK(shd_def_at(shd_get_mixer(world)->groups, RUMBLE, earlier, offsetof(shd_group_def, knee)));
    assert_string_equal(earlier->name, "rumble");
    earlier->volume = 0.5f;
    OK(shd_set_group(world, earlier));
    OK(shd_def_at(shd_get_mixer(world)->groups, RUMBLE, &whole, sizeof whole));
    EXACTLY(whole.volume, 0.5);
    EXACTLY(whole.limit[0], 60);

    assert_int_equal(shd_def_at(NULL, 0, &whole, sizeof whole), SHD_INVALID);
    assert_int_equal(shd_def_at(earlier, 0, NULL, sizeof whole), SHD_INVALID);
    assert_int_equal(shd_def_at(earlier, 0, &whole, 2), SHD_INVALID);
}

TEST_ONCE(reserved_words_must_be_zero_so_that_a_release_can_use_them) {
    shd_layer_def layer = layer_def(SHD_KIND_KICK, 1);
    shd_shake_def def = shake_def("knock", &layer, 1);
    layer.variation.reserved[3] = 1;
    REFUSED(SHD_INVALID, "layers[0].variation.reserved", shd_shake_add(world, &def, NULL));
    layer.lens.reserved[0] = 1;
    REFUSED(SHD_INVALID, "layers[0].lens.reserved", shd_shake_add(world, &def, NULL));
    shd_mixer_def mixer = *shd_get_mixer(world);
    mixer.ceiling.reserved[1] = 1;
    REFUSED(SHD_INVALID, "ceiling.reserved", shd_set_mixer(world, &mixer));
}
