/* What the library holds, and what it says about itself. */
#include <string.h>

#include "stage.h"

static void families_come_in_order_with_five_shakes_or_more(void **state) {
    static const char *const families[] = {"handheld_", "body_",  "impact_", "weapon_",
                                           "world_",    "state_", "screen_"};
    (void)state;
    uint32_t index = 0;
    for (size_t family = 0; family < COUNT(families); family++) {
        uint32_t first = index;
        const char *name;
        while ((name = shd_library_shake_name(index)) && strstr(name, families[family]) == name) {
            for (uint32_t other = first; other < index; other++)
                assert_string_not_equal(name, shd_library_shake_name(other));
            index++;
        }
        assert_true(index - first >= 5);
    }
    assert_null(shd_library_shake_name(index));
    assert_null(shd_library_shake_name(UINT32_MAX));
}

static void only_whole_names_are_found(void **state) {
    (void)state;
    struct stage *stage = stage_open("weapon_rifle", 0);
    assert_int_equal(shd_shake_from_library(stage->world, "weapon_", NULL), SHD_NOT_FOUND);
    assert_int_equal(shd_shake_from_library(stage->world, "tripod", NULL), SHD_NOT_FOUND);
    assert_int_equal(shd_rig_from_library(stage->world, "weapon_rifle"), SHD_NOT_FOUND);
    assert_int_equal(shd_shake_from_library(stage->world, "weapon_riffle", NULL), SHD_NOT_FOUND);
    assert_non_null(strstr(shd_world_error(stage->world), "did you mean \"weapon_rifle\"?"));
    assert_int_equal(shd_rig_from_library(stage->world, "Documentery"), SHD_NOT_FOUND);
    assert_non_null(strstr(shd_world_error(stage->world), "did you mean \"documentary\"?"));
    stage_close(stage);
}

static void expect_mention(const shd_shake_def *def, const char *word) {
    if (!strstr(def->about, word)) fail_msg("%s: its about never mentions %s", def->name, word);
}

/* Nobody can guess a value's name, and the host must set focus and trauma itself. */
static void expect_mention_if_fed(const shd_shake_def *def, const char *signal) {
    if (strstr(signal, "value.") || !strcmp(signal, "focus") || !strcmp(signal, "trauma"))
        expect_mention(def, signal);
}

static void each_about_names_what_the_host_must_feed(void **state) {
    (void)state;
    for (uint32_t i = 0; shd_library_shake_name(i); i++) {
        struct stage *stage = stage_open(shd_library_shake_name(i), 0);
        const shd_shake_def *def = stage->def;
        assert_non_null(def->about);
        assert_non_null(strstr(def->about, ". ")); /* what it is for, then how to drive it */
        for (const shd_layer_def *layer = def->layers; layer < def->layers + def->layer_count;
             layer++) {
            if (layer->follows) expect_mention_if_fed(def, layer->follows);
            if (layer->event && strcmp(layer->event, "footstep") != 0)
                expect_mention(def, layer->event);
            for (uint32_t d = 0; d < layer->driver_count; d++)
                expect_mention_if_fed(def, layer->drivers[d].signal);
        }
        stage_close(stage);
    }
}

static void every_kind_and_every_way_to_fire_has_an_example(void **state) {
    (void)state;
    unsigned kinds = 0, events = 0, timed = 0, spaced = 0, driven = 0, varied = 0;
    for (uint32_t i = 0; shd_library_shake_name(i); i++) {
        struct stage *stage = stage_open(shd_library_shake_name(i), 0);
        for (uint32_t l = 0; l < stage->def->layer_count; l++) {
            const shd_layer_def *layer = &stage->def->layers[l];
            kinds |= 1u << layer->kind;
            events += layer->when == SHD_WHEN_EVENT;
            timed += layer->when == SHD_WHEN_REPEAT && layer->every > 0;
            spaced += layer->when == SHD_WHEN_REPEAT && layer->every_cm > 0;
            driven += layer->driver_count > 0;
            varied += layer->variation.strength > 0;
        }
        stage_close(stage);
    }
    assert_int_equal(kinds, (2u << SHD_KIND_JITTER) - 1);
    assert_true(events && timed && spaced && driven && varied);
}

static void rigs_grow_livelier_from_tripod_to_action(void **state) {
    static const char *const rigs[] = {"tripod", "documentary", "action"};
    (void)state;
    double calmer_peak = 0, calmer_scale = 0;
    for (uint32_t i = 0; i < COUNT(rigs); i++) {
        assert_string_equal(shd_library_rig_name(i), rigs[i]);
        struct stage *stage = stage_open("impact_settle", 0);
        const shd_rig_def *rig;
        OK(shd_stop(stage->world, stage->playback, 0));
        OK(shd_rig_from_library(stage->world, rigs[i]));
        OK(shd_rig_find(stage->world, rigs[i], &rig));
        OK(shd_set_rig(stage->world, &stage->camera, 1, rigs[i], 0));
        stage_run(stage, 30);
        double peak = stage_peak(stage, PITCH, 3);
        assert_non_null(rig->about);
        assert_true(peak > 1.3 * calmer_peak);
        assert_true(rig->transient_scale > calmer_scale);
        calmer_peak = peak, calmer_scale = rig->transient_scale;
        stage_close(stage);
    }
}

static void every_rig_loads_and_moves_its_camera(void **state) {
    (void)state;
    uint32_t count = 0;
    for (const char *name; (name = shd_library_rig_name(count)); count++) {
        struct stage *stage = stage_open("impact_settle", 0);
        OK(shd_stop(stage->world, stage->playback, 0));
        OK(shd_rig_from_library(stage->world, name));
        OK(shd_set_rig(stage->world, &stage->camera, 1, name, 0));
        stage_run(stage, 3);
        assert_true(stage_peak(stage, PITCH, 3) > 0.005);
        stage_close(stage);
    }
    assert_int_equal(count, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(families_come_in_order_with_five_shakes_or_more),
        cmocka_unit_test(only_whole_names_are_found),
        cmocka_unit_test(each_about_names_what_the_host_must_feed),
        cmocka_unit_test(every_kind_and_every_way_to_fire_has_an_example),
        cmocka_unit_test(rigs_grow_livelier_from_tripod_to_action),
        cmocka_unit_test(every_rig_loads_and_moves_its_camera),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
