#include "stage.h"

#include "validate.h"

#define MOST_TESTS 512

shd_world *world;
shd_camera camera;
struct heap heap;

static const char *backend;
static struct test {
    const char *name;
    void (*body)(void);
    bool on_every_backend;
} tests[MOST_TESTS];
static size_t test_count;

void register_test(const char *name, void (*body)(void), bool on_every_backend) {
    if (test_count == MOST_TESTS) abort();
    tests[test_count++] = (struct test){name, body, on_every_backend};
}

static void run_on_stage(void **state) {
    const struct test *test = *state;
    flush_to_zero(false);
    open_plain(world_def());
    test->body();
    close_world();
}

/* The one argument, if given, is a pattern for the names of the tests to run. */
int main(int argc, char **argv) {
    static struct CMUnitTest chosen[MOST_TESTS];
    int failures = 0;
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    for (uint32_t b = 0; (backend = shd_backend_name(b)); b++) {
        size_t count = 0;
        for (struct test *test = tests; test < tests + test_count; test++)
            if (b == 0 || test->on_every_backend)
                chosen[count++] = (struct CMUnitTest){test->name, run_on_stage, NULL, NULL, test};
        print_message("Backend %s\n", backend);
        if (count) failures += _cmocka_run_group_tests(backend, chosen, count, NULL, NULL);
    }
    shd_world_destroy(world);
    return failures != 0;
}

void check_ok(shd_status status, const char *file, int line) {
    if (status == SHD_OK) return;
    print_error("%s: %s\n", shd_status_text(status), world ? shd_world_error(world) : "");
    _fail(file, line);
}

void check_near(double value, double expected, double tolerance, const char *file, int line) {
    if (fabs(value - expected) <= tolerance) return;
    print_error("%.9g is not %.9g, give or take %g\n", value, expected, tolerance);
    _fail(file, line);
}

void check_same(shd_pose a, shd_pose b, const char *file, int line) {
    if (same_bits(a, b)) return;
    for (int axis = 0; axis < AXES; axis++)
        print_error("axis %d: %.9g and %.9g\n", axis, axis_of(a, axis), axis_of(b, axis));
    _fail(file, line);
}

void check_refused(shd_status status, shd_status expected, const char *words, uint64_t before,
                   const char *file, int line) {
    const char *message = shd_world_error(world);
    if (status != expected || !*message || !strstr(message, words)) {
        print_error("wanted %s with \"%s\", got %s: %s\n", shd_status_text(expected), words,
                    shd_status_text(status), message);
        _fail(file, line);
    }
    _assert_int_equal(state_hash(), before, file, line);
}

void close_world(void) {
    const char *broken = world ? validate(world) : NULL;
    shd_world_destroy(world);
    struct heap left = heap;
    world = NULL;
    heap = (struct heap){0};
    if (broken) fail_msg("the store has broken a rule: %s", broken);
    assert_int_equal(left.blocks, 0);
    assert_int_equal(left.bytes, 0);
}

void open_empty(shd_world_def def) {
    close_world();
    if (!def.backend) def.backend = backend;
    use_heap(&def, &heap);
    OK(shd_world_create(&def, &world));
}

void open_world(shd_world_def def) {
    open_empty(def);
    camera = add_camera();
}

void open_plain(shd_world_def def) {
    def.hold_peaks = 0;
    open_world(def);
    shd_mixer_def mixer = *shd_get_mixer(world);
    shd_group_def groups[GROUPS];
    for (int g = 0; g < GROUPS; g++) {
        groups[g] = mixer.groups[g];
        groups[g].duck_count = 0;
        groups[g].keep_framed = 0;
        for (int c = 0; c < 3; c++)
            groups[g].knee[c] = groups[g].limit[c] = mixer.ceiling.limit[c] = SHD_MAX_AMOUNT;
    }
    mixer.groups = groups;
    OK(shd_set_mixer(world, &mixer));
}

shd_camera add_camera(void) {
    shd_camera added;
    OK(shd_camera_add(world, NULL, &added));
    return added;
}

shd_camera add_seeded_camera(uint32_t seed) {
    shd_camera_def def;
    shd_camera_def_init(&def, sizeof def);
    def.seed = seed;
    def.has_seed = 1;
    shd_camera added;
    OK(shd_camera_add(world, &def, &added));
    return added;
}

shd_shake add_shake(shd_shake_def def) {
    shd_shake shake;
    OK(shd_shake_add(world, &def, &shake));
    return shake;
}

shd_shake add_one_off(const char *name, shd_layer_def layer) {
    return add_shake(shake_def(name, &layer, 1));
}

shd_shake add_lasting(const char *name, shd_layer_def layer) {
    shd_shake_def def = shake_def(name, &layer, 1);
    def.fade_in = 0;
    def.plays = SHD_PLAYS_UNTIL_STOPPED;
    return add_shake(def);
}

shd_shake add_steady(const char *group, enum axis axis, float amount) {
    char name[SHD_MAX_NAME];
    snprintf(name, sizeof name, "%s %d", group, (int)axis);
    shd_layer_def layer = steady_def(axis, amount);
    layer.group = group;
    return add_lasting(name, layer);
}

shd_playback play_on(shd_camera target, shd_shake shake) {
    shd_playback playback;
    OK(shd_play(world, target, shake, NULL, &playback));
    return playback;
}

shd_playback play_with(shd_shake shake, shd_play_def def) {
    shd_playback playback;
    OK(shd_play(world, camera, shake, &def, &playback));
    return playback;
}

shd_playback play(shd_shake shake) { return play_on(camera, shake); }
shd_playback play_layer(shd_layer_def layer) { return play(add_lasting("layer", layer)); }

shd_pose pose_of(shd_camera target) {
    shd_pose pose;
    OK(shd_camera_pose(world, target, &pose));
    return pose;
}

shd_view view_of(shd_camera target) {
    shd_view view;
    OK(shd_apply(world, &target, 1, &view, sizeof view));
    return view;
}

shd_pose step(double seconds) {
    OK(shd_step(world, seconds));
    return pose_of(camera);
}

shd_pose run(double seconds) {
    const shd_time tick = SHD_SECOND / 120;
    for (shd_time left = shd_time_from_seconds(seconds); left > 0; left -= tick)
        OK(shd_step_time(world, left < tick ? left : tick));
    return pose_of(camera);
}

shd_pose sample(double time, double window) {
    shd_pose pose;
    shd_sample_def def;
    shd_sample_def_init(&def, sizeof def);
    def.time = shd_time_from_seconds(time);
    def.window = shd_time_from_seconds(window);
    def.poses = &pose;
    def.pose_stride = sizeof pose;
    OK(shd_sample(world, &camera, 1, &def));
    return pose;
}

void set_shot(shd_shot shot) { OK(shd_set_shots(world, &camera, 1, &shot, 0)); }

void set_character(float forward, float right, float up, uint32_t flags) {
    shd_character character = {.velocity = {forward, right, up}, .flags = flags};
    OK(shd_set_characters(world, &camera, 1, &character, 0));
}

void set_value(const char *name, float value) {
    OK(shd_set_values(world, &camera, 1, name, &value, 0));
}

void set_comfort(shd_camera target, shd_comfort_def def) {
    OK(shd_set_comfort(world, &target, 1, &def));
}

void send_event(const char *name, float strength) {
    OK(shd_send_event(world, &camera, 1, name, strength, 0));
}

shd_shot turned(shd_shot shot, float pitch, float yaw, float roll) {
    OK(shd_rotation_from_angles(world_info().space, pitch, yaw, roll, shot.rotation));
    return shot;
}

float signal_now(const char *name) {
    float value;
    OK(shd_read_signal(world, camera, name, &value));
    return value;
}

shd_world_info world_info(void) {
    shd_world_info info;
    shd_world_info_init(&info, sizeof info);
    OK(shd_world_get_info(world, &info));
    return info;
}

shd_camera_readout read_camera(void) {
    shd_camera_readout readout;
    shd_camera_readout_init(&readout, sizeof readout);
    OK(shd_read_camera(world, camera, &readout));
    return readout;
}

shd_group_readout read_group(uint32_t group) {
    shd_group_readout readout;
    shd_group_readout_init(&readout, sizeof readout);
    OK(shd_read_group(world, camera, group, &readout));
    return readout;
}

shd_play_readout read_play(uint32_t index) {
    shd_play_readout readout;
    shd_play_readout_init(&readout, sizeof readout);
    OK(shd_read_play(world, camera, index, &readout));
    return readout;
}

uint64_t state_hash(void) {
    uint64_t hash;
    OK(shd_state_hash(world, &hash));
    return hash;
}

bool same_bits(shd_pose a, shd_pose b) {
    uint32_t bits[2][AXES];
    memcpy(bits[0], &a, sizeof a);
    memcpy(bits[1], &b, sizeof b);
    return !memcmp(bits[0], bits[1], sizeof bits[0]);
}

double distance_between(shd_pose a, shd_pose b) {
    double largest = 0;
    for (int axis = 0; axis < AXES; axis++)
        largest = fmax(largest, fabs((double)axis_of(a, axis) - axis_of(b, axis)));
    return largest;
}

double largest_jump(double seconds) {
    double largest = 0;
    for (long ms = lround(seconds * 1000); ms > 0; ms--) {
        shd_pose before = pose_of(camera);
        largest = fmax(largest, distance_between(before, step(0.001)));
    }
    return largest;
}
