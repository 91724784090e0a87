/* The scene that gives every command, over uneven steps, with a hitch and a rollback. */
#include "scenario.h"

#include <stdlib.h>

/* More cameras than the widest vector has lanes, and not a multiple of any. */
enum { CAMERAS = 19, FRAMES = 130, SAVE_AT = 70, ROLL_BACK_AT = 76, HITCH_AT = 120 };
enum { SAVE_AGAIN_AT = 101, EASE_BACK_AT = 104 };

struct game {
    struct run *run;
    uint32_t frame;
    shd_volume box, sphere;
    shd_playback engine;
    uint32_t events_seen, shakes_seen; /* a bit for each */
};

static const char *const built_in_events[] = {"footstep", "land", "jump",    "crouch",
                                              "stand",    "jolt", "whip_pan"};

/* `count` cameras from the `first`, as the leading arguments of a batch call. */
#define SOME(first, count) run->world, run->cameras + (first), (count)
#define ALL SOME(0, run->count)

static double in_units(const struct run *run, int cm) {
    const shd_space space = run->scene->space;
    return space == SHD_SPACE_UNREAL || space == SHD_SPACE_2D ? cm : cm / 100.0;
}

/* Centimetres forward, right and up as a vector of the scene's space. */
static void to_space(const struct run *run, int forward, int right, int up, double out[3]) {
    const int axes[][3] = {[SHD_SPACE_UNREAL] = {forward, right, up},
                           [SHD_SPACE_UNITY] = {right, up, forward},
                           [SHD_SPACE_GLTF] = {right, up, -forward},
                           [SHD_SPACE_BLENDER] = {right, forward, up},
                           [SHD_SPACE_2D] = {forward + right, -up, 0}};
    for (int i = 0; i < 3; i++) out[i] = in_units(run, axes[run->scene->space][i]);
}

static void to_floats(const struct run *run, int forward, int right, int up, float out[3]) {
    double exact[3];
    to_space(run, forward, right, up, exact);
    for (int i = 0; i < 3; i++) out[i] = (float)exact[i];
}

/* The whole scene stands 10,000 km from the origin. */
static void place(const struct run *run, int forward, int right, int up, double out[3]) {
    to_space(run, 1000000000 + forward, right, up, out);
}

static shd_shot shot_of(const struct run *run, int camera, int frame) {
    const int teleported = frame >= 50 && camera % 4 == 0;
    const int forward = frame * (3 + camera % 5) + 900 * teleported, right = 60 * camera;
    const int whipped = frame < 30 ? 0 : frame < 36 ? frame - 30 : 6;
    shd_shot shot = {.fov = (float)(200 + frame + 4 * camera) / 4};
    place(run, forward, right + frame * frame / 64, 170 + pick(camera, frame, 3), shot.position);
    place(run, forward + 30 * camera, right + 20, 150, shot.subject);
    shot.flags =
        (camera % 3 ? SHD_SHOT_HAS_SUBJECT : 0) | (teleported && frame == 50 ? SHD_SHOT_CUT : 0);
    MUST(run, shd_rotation_from_angles(run->scene->space, (float)(frame - 40 - camera) / 4,
                                       (float)(frame * (camera % 3) + 40 * whipped - 90) / 4,
                                       (float)pick(camera, frame / 8, 9), shot.rotation));
    return shot;
}

/* Each walks, jumps, lands, crouches, sprints into a wall and stands, at its own times. */
static shd_character character_of(const struct run *run, int camera, int frame) {
    const int beat = (frame + 7 * camera) % 100;
    const bool airborne = beat >= 20 && beat < 36, crouching = beat >= 40 && beat < 50;
    const bool sprinting = beat >= 55 && beat < 80, still = beat >= 80;
    shd_character character = {.heading = (float)(frame - camera) / 2};
    place(run, 4 * frame, 60 * camera, 0, character.position);
    to_floats(run,
              still       ? 0
              : sprinting ? 900
                          : 200 + 10 * camera,
              still ? 0 : 4 * (beat - 40), airborne ? 50 * (27 - beat) : 0, character.velocity);
    character.flags =
        (airborne ? 0 : SHD_CHARACTER_GROUNDED) |
        (crouching ? SHD_CHARACTER_CROUCHING | SHD_CHARACTER_AIMING : 0) |
        (sprinting ? SHD_CHARACTER_SPRINTING : 0) | (camera % 2 ? SHD_CHARACTER_HAS_POSITION : 0) |
        (camera % 3 ? SHD_CHARACTER_HAS_HEADING : 0) | (camera == 5 ? SHD_CHARACTER_SWIMMING : 0) |
        (camera == 6 ? SHD_CHARACTER_SENDS_FOOTSTEPS : 0) |
        (camera == 7 ? SHD_CHARACTER_ABSENT : 0) | (camera == 4 ? SHD_CHARACTER_RIDING : 0);
    return character;
}

/* Tips and moves the ground, says where heads are, sends directed events and shifts the origin. */
static void unsettle(struct run *run, int frame) {
    shd_ground ground;
    double origin[3];
    float way[3];
    to_floats(run, pick(frame, 6, 40) - 20, 30, 100, ground.up);
    to_floats(run, 80, 0, pick(frame, 7, 50), ground.velocity);
    to_floats(run, pick(frame, 8, 200) - 100, -40, pick(frame, 9, 90), way);
    for (int axis = 0; axis < 3; axis++) origin[axis] = in_units(run, 2 + axis);
    MUST(run, shd_set_grounds(SOME(1, 3), &ground, 0));
    MUST(run, shd_set_head_heights(ALL, &(float){(float)in_units(run, 160)}, 0));
    MUST(run, shd_send_directed_event(ALL, "backfire", 0.7f, 0.1, way));
    MUST(run, shd_shift_origin(run->world, origin));
}

static void feed(struct run *run, int frame) {
    shd_shot shots[CAMERAS];
    shd_character characters[CAMERAS];
    shd_angles heads[CAMERAS];
    float tension[CAMERAS];
    for (int i = 0; i < CAMERAS; i++) {
        shots[i] = shot_of(run, i, frame);
        characters[i] = character_of(run, i, frame);
        heads[i] = (shd_angles){(float)(pick(i, frame / 9, 60) - 30), (float)pick(frame, i, 5)};
        tension[i] = (float)pick(i, frame / 15, 100) / 100;
    }
    MUST(run, shd_set_shots(ALL, shots, sizeof *shots));
    MUST(run, shd_set_characters(ALL, characters, sizeof *characters));
    MUST(run, shd_set_heads(SOME(0, 8), heads, sizeof *heads));
    MUST(run, shd_set_values(ALL, "tension", tension, sizeof *tension));
    if (frame % 25 == 3) MUST(run, shd_set_focus(ALL, tension, sizeof *tension));
    if (frame % 40 == 9) MUST(run, shd_add_trauma(ALL, tension, 0));
    if (frame % 17 == 0) MUST(run, shd_send_event(SOME(6, 1), "footstep", 0.8f, 0.004));
    if (frame % 30 == 10) unsettle(run, frame);
    if (frame % 11 == 0) MUST(run, shd_mark_heads(SOME(0, 8), (shd_mark)(frame / 11 % 3)));
}

static void fire(struct run *run, int frame) {
    DEFAULTS(play_def, def);
    def.strength = (float)(50 + pick(frame, 1, 100)) / 100;
    def.delay = (pick(frame, 2, 100) - 50) / 1000.0;
    def.has_seed = frame % 3 == 0, def.seed = (uint32_t)frame;
    if (frame % 2) to_floats(run, pick(frame, 3, 200) - 100, 70, pick(frame, 4, 90), def.direction);
    MUST(run, shd_play_many(SOME(frame % 5 ? pick(frame, 5, CAMERAS - 3) : 0, 3),
                            shake_named(run, frame % 7 ? "rifle" : "arcade"), &def, NULL));
    if (frame % 45 != 12) return;
    DEFAULTS(place_def, at);
    place(run, 300, 500, 20, at.position);
    at.inner = (float)in_units(run, 200), at.outer = (float)in_units(run, 900);
    at.speed = (float)in_units(run, 3000), at.falloff = 1.7f, at.directional = 1, at.tags = 1;
    size_t reached;
    MUST(run, shd_play_at(run->world, shake_named(run, "blast"), &at, NULL, &reached));
    hash_bytes(&run->hashes[READINGS], &(uint32_t){(uint32_t)reached}, sizeof(uint32_t));
}

static shd_volume_def volume_of(const struct run *run, shd_shape shape, int forward) {
    static const shd_group_scale quieter[] = {{"body", 0.4f}, {"impacts", 1.5f}};
    DEFAULTS(volume_def, def);
    def.shape = shape, def.strength = 0.8f, def.blend = (float)in_units(run, 150);
    place(run, forward, shape == SHD_SHAPE_BOX ? 200 : 800, 100, def.position);
    def.radius = def.half_size[0] = (float)in_units(run, 200);
    def.half_size[1] = def.half_size[2] = (float)in_units(run, 130);
    MUST(run, shd_rotation_from_angles(run->scene->space, 5, 30, 10, def.rotation));
    def.shake = shape == SHD_SHAPE_BOX ? "engine" : "take";
    def.on_enter = "backfire", def.on_exit = "left";
    def.scales = quieter, def.scale_count = COUNT(quieter);
    return def;
}

static void add_volume(struct run *run, shd_shape shape, shd_volume *volume) {
    const shd_volume_def def = volume_of(run, shape, 250);
    MUST(run, shd_volume_add(run->world, &def, volume));
}

static void move_box(struct game *game) {
    const shd_volume_def def = volume_of(game->run, SHD_SHAPE_BOX, 420);
    MUST(game->run, shd_volume_set(game->run->world, game->box, &def));
}

static void aim(struct run *run) {
    DEFAULTS(aim_def, def);
    shd_aim_def defs[] = {def, def, def, def};
    for (int i = 0; i < 3; i++) {
        defs[i].at = SHD_AIM_AT_POINT;
        place(run, 700 - 400 * i, 400, 400, defs[i].point);
    }
    defs[0].duration = 0.4, defs[0].delay = 0.05, defs[0].realign_at_start = 1;
    defs[1].speed = 100, defs[1].yaw_limit = 35, defs[1].pitch_limit = 12;
    defs[2].speed = 0.5f, defs[2].realign_continuously = 1;
    defs[3].at = SHD_AIM_AT_CAMERA, defs[3].camera = run->cameras[9];
    to_floats(run, 0, 0, 160, defs[3].offset);
    MUST(run, shd_aim(SOME(0, COUNT(defs)), defs, sizeof *defs));
}

static void hold_interest(struct run *run) {
    static const char *const suppresses[] = {"handheld", "body"};
    DEFAULTS(interest_def, def);
    place(run, 1200, -300, 500, def.position);
    def.shake = "engine", def.strength = 0.7f, def.speed = 2;
    def.suppresses = suppresses, def.suppress_count = COUNT(suppresses);
    MUST(run, shd_set_interest(SOME(4, 2), &def));
}

static void set_comfort(struct run *run, bool at_once) {
    static const shd_group_scale groups[] = {{"world", 0.3f}, {"Screen", 2}};
    DEFAULTS(comfort_def, def);
    def.handheld = 0.4f, def.shake = at_once ? 1.3f : 0.7f;
    def.level_horizon = 1, def.at_once = at_once;
    def.move = 1.2f;
    def.tilt = 0.6f;
    def.lens = 0;
    def.groups = groups, def.group_count = COUNT(groups);
    MUST(run, shd_set_comfort(SOME(at_once ? 1 : 15, 3), &def));
}

static void add_clock(struct run *run) {
    DEFAULTS(clock_def, def);
    def.name = "bullet time";
    def.time_scale = 0.43;
    def.real_time_shots = 1;
    MUST(run, shd_clock_add(run->world, &def));
}

static void add_profile(struct run *run) {
    DEFAULTS(group_def, impacts);
    DEFAULTS(thresholds_def, thresholds);
    DEFAULTS(profile_def, def);
    shd_ceiling ceiling = shd_get_mixer(run->world)->ceiling;
    MUST(run, shd_get_group(run->world, "impacts", &impacts));
    impacts.volume = 1.4f;
    impacts.held_down_by = 0.3f;
    impacts.zoom_compensation = 0.8f;
    ceiling.limit[1] = 3;
    thresholds.step_length = 70;
    def.name = "driver";
    def.groups = &impacts;
    def.group_count = 1;
    def.ceiling = &ceiling;
    def.thresholds = &thresholds;
    MUST(run, shd_profile_add(run->world, &def));
}

static void limit_moves(struct run *run) {
    DEFAULTS(move_limit_def, def);
    def.radius = (float)in_units(run, 4);
    def.down = def.left = (float)in_units(run, 1);
    MUST(run, shd_set_move_limits(SOME(14, 3), &def, 0));
}

static void replace_camera(struct run *run, size_t index) {
    DEFAULTS(camera_def, def);
    def.has_seed = 1, def.seed = 0xfeedbeef, def.tags = 3;
    MUST(run, shd_camera_remove_many(SOME(index, 1)));
    MUST(run, shd_camera_add(run->world, &def, &run->cameras[index]));
}

static void cue(struct game *game) {
    struct run *run = game->run;
    shd_world *world = run->world;
    const shd_camera *cameras = run->cameras;
    const shd_shake engine = shake_named(run, "engine"), take = shake_named(run, "take");
    const shd_shake body[] = {take, shake_named(run, "walk")};
    switch (game->frame) {
    case 2: MUST(run, shd_play(world, cameras[8], engine, NULL, &game->engine)); break;
    case 4: add_volume(run, SHD_SHAPE_BOX, &game->box); break;
    case 5: add_volume(run, SHD_SHAPE_SPHERE, &game->sphere); break;
    case 6: MUST(run, shd_set_timeline(SOME(10, 2), "intro", 0, 1)); break;
    case 8: start_recording(run); break;
    case 9: add_clock(run); break;
    case 10: MUST(run, shd_set_rig(SOME(11, 4), "vehicle", 0.3)); break;
    case 11: add_profile(run); break;
    case 12: MUST(run, shd_set_rumble_strength(SOME(14, 4), 0.9f)); break;
    case 14: MUST(run, shd_watch(SOME(16, 2), cameras[1], 0.25)); break;
    case 15: MUST(run, shd_watch(SOME(18, 1), cameras[17], 0)); break;
    case 16: aim(run); break;
    case 18: MUST(run, shd_play_many(SOME(7, 4), engine, NULL, NULL)); break;
    case 19: MUST(run, shd_set_clock(SOME(8, 4), "bullet time")); break;
    case 20: set_comfort(run, false); break;
    case 21: MUST(run, shd_set_profile(SOME(1, 9), "driver", 0.3)); break;
    case 22: MUST(run, shd_push_scale(SOME(0, 9), "handheld", "scope", 0.2f)); break;
    case 24: MUST(run, shd_push_scale(SOME(5, 9), NULL, "menu", 1.6f)); break;
    case 25: limit_moves(run); break;
    case 26: MUST(run, shd_send_event(ALL, "backfire", 1.2f, 0.05)); break;
    case 28: MUST(run, shd_set_strength(world, game->engine, 2.5f)); break;
    case 29: MUST(run, shd_set_profile(SOME(2, 2), NULL, 0.2)); break;
    case 32: hold_interest(run); break;
    case 34: MUST(run, shd_set_enabled(SOME(12, 2), 0)); break;
    case 38: MUST(run, shd_set_time_scale(world, 0.37)); break;
    case 42: MUST(run, shd_set_time_scale(world, 0)); break;
    case 46: MUST(run, shd_set_time_scale(world, 1)); break;
    case 48: MUST(run, shd_set_enabled(SOME(12, 2), 1)); break;
    case 52: MUST(run, shd_set_rig(SOME(12, 4), "crane", 0.2)); break;
    case 53: MUST(run, shd_set_clock_scale(world, "bullet time", 1.7)); break;
    case 54: MUST(run, shd_set_timeline(SOME(11, 1), "intro", 0.45, 0)); break;
    case 56: move_box(game); break;
    case 58: MUST(run, shd_pop_scale(SOME(0, 9), "handheld", "scope")); break;
    case 60: MUST(run, shd_stop(world, game->engine, SHD_AUTO)); break;
    case 62: MUST(run, shd_set_shake_strength(ALL, engine, 0.5f)); break;
    case 64: MUST(run, shd_set_body(SOME(2, 3), body, COUNT(body))); break;
    case 66: set_comfort(run, true); break;
    case 80: define_sway(run, 0); break;
    case 81: MUST(run, shd_set_clock(SOME(10, 1), NULL)); break;
    case 82: MUST(run, shd_set_move_limits(SOME(14, 1), NULL, 0)); break;
    case 84: replace_camera(run, 9); break;
    case 86: MUST(run, shd_set_interest(SOME(4, 1), NULL)); break;
    case 88: MUST(run, shd_aim(SOME(1, 1), NULL, 0)); break;
    case 90: MUST(run, shd_watch(SOME(16, 1), (shd_camera){0, 0}, 0.2)); break;
    case 92: MUST(run, shd_volume_remove(world, game->sphere)); break;
    case 94: MUST(run, shd_stop_shake(SOME(5, 5), (shd_shake){0}, 0.1)); break;
    case 96: MUST(run, shd_set_rig(SOME(11, 2), NULL, 0.1)); break;
    case 98: MUST(run, shd_set_timeline(SOME(11, 1), NULL, 0, 0)); break;
    default: break;
    }
}

static void set_up(struct run *run) {
    define_everything(run);
    const shd_shake body[] = {shake_named(run, "walk"), shake_named(run, "senses")};
    MUST(run, shd_world_reserve(run->world, CAMERAS, shake_named(run, "rifle"), 2));
    add_cameras(run, CAMERAS);
    MUST(run, shd_set_tags(SOME(13, 2), 2));
    MUST(run, shd_set_body(ALL, body, COUNT(body)));
    MUST(run, shd_set_handheld(ALL, shake_named(run, "sway"), 0));
    MUST(run, shd_set_event_shake(ALL, "land", shake_named(run, "rifle"), 1.5f));
    MUST(run, shd_set_event_shake(SOME(0, 9), "jolt", shake_named(run, "arcade"), 1));
    MUST(run, shd_set_event_shake(ALL, "left", shake_named(run, "take"), 0.5f));
    if (run->scene->aged) MUST(run, shd_step(run->world, 30 * 86400.0));
}

static void hash_events(struct game *game) {
    struct run *run = game->run;
    static shd_fired_event events[CAMERAS * 32];
    size_t fired;
    MUST(run, shd_get_events(ALL, events, COUNT(events), &fired));
    must(run, fired <= COUNT(events), "room for the events");
    hash_bytes(&run->hashes[READINGS], events, fired * sizeof *events);
    for (size_t i = 0; i < fired; i++)
        for (size_t k = 0; k < COUNT(built_in_events); k++)
            if (events[i].name == shd_name_id(built_in_events[k])) game->events_seen |= 1u << k;
}

static void hash_rumble(struct run *run) {
    shd_rumble levels[CAMERAS];
    MUST(run, shd_get_rumble(ALL, levels, 0));
    hash_bytes(&run->hashes[READINGS], levels, sizeof levels);
}

/* Returns how many shakes there are. */
static uint32_t hash_reasons(struct game *game, shd_camera camera) {
    struct run *run = game->run;
    uint32_t count = 0;
    for (shd_shake shake; shd_shake_at(run->world, count, &shake) == SHD_OK; count++) {
        shd_reason reason;
        MUST(run, shd_explain(run->world, camera, shake, &reason, NULL));
        hash_bytes(&run->hashes[READINGS], &reason, sizeof reason);
        if (reason == SHD_REASON_SHOWING) game->shakes_seen |= 1u << count;
    }
    return count;
}

void play_everything(struct run *run) {
    static const double steps[] = {1.0 / 60, 1.0 / 144, 1001.0 / 30000, 0.0171,
                                   1.0 / 60, 0,         1.0 / 24};
    struct game game = {.run = run};
    void *saved = NULL;
    size_t saved_size = 0, size;
    uint32_t shakes = 0;
    set_up(run);
    for (; game.frame < FRAMES; game.frame++) {
        const uint32_t frame = game.frame;
        if (frame == SAVE_AT) saved = hash_state(run, &saved_size);
        if (frame == ROLL_BACK_AT)
            MUST(run, shd_snapshot_restore(run->world, saved, saved_size, 0));
        if (frame == SAVE_AGAIN_AT) {
            free(saved);
            saved = hash_state(run, &saved_size);
        }
        if (frame == EASE_BACK_AT)
            MUST(run, shd_snapshot_restore(run->world, saved, saved_size, SHD_RESTORE_EASE));
        feed(run, (int)frame);
        fire(run, (int)frame);
        cue(&game);
        MUST(run, shd_step(run->world, frame == HITCH_AT ? 2.5 : steps[frame % COUNT(steps)]));
        hash_motion(run);
        hash_events(&game);
        hash_rumble(run);
        if (frame % 10 != 9) continue;
        const shd_camera camera = run->cameras[frame / 10 * 3 % CAMERAS];
        hash_readout(run, camera);
        shakes = hash_reasons(&game, camera);
        free(hash_state(run, &size));
    }
    free(saved);

    /* A hash of silence would guard nothing. */
    must(run, game.shakes_seen == (1u << shakes) - 1, "every shake shows");
    if (run->scene->space != SHD_SPACE_2D)
        must(run, game.events_seen == (1u << COUNT(built_in_events)) - 1, "every event fires");
}
