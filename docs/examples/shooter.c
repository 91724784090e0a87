/* The camera code of a four-player shooter with rollback. A server and a client run one match. The
 * client also has all that belongs to its screens: menus, a spectator and rumble. It prints what
 * each screen shows in each frame, and at the end both worlds' hashes. */
#include <inttypes.h>
#include <shudder/shudder.h>
#include <stdio.h>
#include <stdlib.h>

enum { RUNNER, DRIVER, SNIPER, PASSENGER, PLAYERS, SPECTATOR = PLAYERS, SCREENS };
static const char *const names[SCREENS] = {"runner", "driver", "sniper", "passenger", "spectator"};

/* The frames in which things happen. News from the server takes LAG frames to reach the client. */
enum {
    DUD = 60, /* A grenade that the client expects to go off, and that does not. */
    CRASH = 150,
    SHOT = 240,
    SLOW_SHOT = 360, /* The same shot, as the sniper's bullet time starts. */
    BLAST = 480,
    PAUSE = 486,
    RESUME = 560,
    FRAMES = 660,
    LAG = 6
};

struct peer {
    shd_world *world;
    shd_camera cameras[SCREENS];
    shd_shake rifle, grenade;
    struct snapshot {
        char bytes[1 << 15]; /* shd_snapshot_save with no buffer says how many a world needs. */
        size_t size;
    } before[LAG + 1];
};

static void check(const struct peer *peer, shd_status status) {
    if (status == SHD_OK) return;
    fprintf(stderr, "%s: %s\n", shd_status_text(status), shd_world_error(peer->world));
    exit(1);
}

/* ---- The match, which is the same on every peer ---- */

static shd_shake load(struct peer *peer, const char *name) {
    shd_shake shake;
    check(peer, shd_shake_from_library(peer->world, name, &shake));
    return shake;
}

static void join(struct peer *peer) {
    check(peer, shd_world_create(NULL, &peer->world));
    shd_world *world = peer->world;
    shd_camera *cameras = peer->cameras;
    check(peer, shd_camera_add_many(world, cameras, SCREENS, NULL, 0));
    shd_shake body[] = {load(peer, "handheld_breathing"), load(peer, "body_walk"),
                        load(peer, "impact_crash")};
    check(peer, shd_set_body(world, cameras, PLAYERS, body, 3));
    peer->rifle = load(peer, "weapon_rifle");
    peer->grenade = load(peer, "world_explosion");

    /* A blast is no larger on screen in a scope. */
    shd_group_def group;
    shd_group_def_init(&group, sizeof group);
    check(peer, shd_get_group(world, "world", &group));
    group.zoom_compensation = 1;
    check(peer, shd_set_group(world, &group));

    /* A vehicle shields its driver from most of it. */
    shd_profile_def vehicle;
    shd_profile_def_init(&vehicle, sizeof vehicle);
    check(peer, shd_get_group(world, "world", &group)); /* The mixer has changed since. */
    group.volume = 0.25f;
    vehicle.name = "vehicle";
    vehicle.groups = &group;
    vehicle.group_count = 1;
    check(peer, shd_profile_add(world, &vehicle));
    check(peer, shd_set_profile(world, &cameras[DRIVER], 1, "vehicle", 0));

    /* The sniper still looks about at full speed in bullet time. */
    shd_clock_def slow;
    shd_clock_def_init(&slow, sizeof slow);
    slow.name = "bullet time";
    slow.time_scale = 0.25;
    slow.real_time_shots = 1;
    check(peer, shd_clock_add(world, &slow));

    shd_ground train = {.velocity = {800, 0, 0}};
    check(peer, shd_set_grounds(world, &cameras[PASSENGER], 1, &train, 0));
}

/* This stands for the game's physics. The driver is rammed from the left. */
static shd_character character_of(int player, int frame) {
    static const float speeds[PLAYERS] = {400, 2000, 0, 800};
    int played = frame < PAUSE ? frame : frame < RESUME ? PAUSE - 1 : frame - (RESUME - PAUSE);
    shd_character character = {.position = {speeds[player] * played / 60.0, 500.0 * player, 0},
                               .velocity = {speeds[player], 0, 0},
                               .flags = SHD_CHARACTER_GROUNDED | SHD_CHARACTER_HAS_POSITION};
    if (player == DRIVER) character.flags |= SHD_CHARACTER_RIDING;
    if (player == DRIVER && played >= CRASH) {
        character.velocity[1] = 1200;
        character.position[1] += 1200 * (played - CRASH + 1) / 60.0;
    }
    return character;
}

/* The sniper pans at 90 degrees a second through a scope. */
static shd_shot shot_of(int player, int frame) {
    shd_character character = character_of(player, frame);
    shd_shot shot = {.position = {character.position[0], character.position[1], 170},
                     .fov = player == SNIPER ? 10 : 60};
    float yaw = player == SNIPER ? 1.5f * (float)(frame < PAUSE ? frame : PAUSE - 1) : 0;
    shd_rotation_from_angles(SHD_SPACE_UNREAL, 0, yaw, 0, shot.rotation);
    return shot;
}

static void explode(struct peer *peer) {
    shd_place_def place;
    shd_place_def_init(&place, sizeof place);
    place.inner = 20000;
    place.outer = 50000;
    check(peer, shd_play_at(peer->world, peer->grenade, &place, NULL, NULL));
}

static void simulate(struct peer *peer, int frame, shd_bool expects_dud) {
    shd_world *world = peer->world;
    shd_camera *cameras = peer->cameras;
    struct snapshot *saved = &peer->before[frame % (LAG + 1)];
    check(peer, shd_snapshot_save(world, saved->bytes, sizeof saved->bytes, &saved->size));

    shd_shot shots[PLAYERS];
    shd_character characters[PLAYERS];
    for (int player = 0; player < PLAYERS; player++) {
        shots[player] = shot_of(player, frame);
        characters[player] = character_of(player, frame);
    }
    check(peer, shd_set_shots(world, cameras, PLAYERS, shots, sizeof *shots));
    check(peer, shd_set_characters(world, cameras, PLAYERS, characters, sizeof *characters));

    shd_bool is_slowed = frame >= SLOW_SHOT && frame < BLAST;
    check(peer, shd_set_clock(world, &cameras[SNIPER], 1, is_slowed ? "bullet time" : NULL));
    check(peer, shd_set_time_scale(world, frame >= PAUSE && frame < RESUME ? 0 : 1));
    if (frame == SHOT || frame == SLOW_SHOT) {
        check(peer, shd_play(world, cameras[RUNNER], peer->rifle, NULL, NULL));
        check(peer, shd_play(world, cameras[SNIPER], peer->rifle, NULL, NULL));
    }
    if (frame == BLAST || (frame == DUD && expects_dud)) explode(peer);
    check(peer, shd_step_time(world, SHD_SECOND / 60));
}

/* Goes back to a frame that was mispredicted. What the screens showed of it fades away. */
static void roll_back(struct peer *peer, int wrong, int now) {
    const struct snapshot *saved = &peer->before[wrong % (LAG + 1)];
    check(peer, shd_snapshot_restore(peer->world, saved->bytes, saved->size, SHD_RESTORE_EASE));
    for (int frame = wrong; frame < now; frame++) simulate(peer, frame, 0);
}

/* ---- The client's screens, which change no hash ---- */

static const struct menu {
    float shake, sway, lens_effects, rumble; /* These are sliders, from 0 to 1. */
    shd_bool level_horizon;
    float extra_fov;
} menus[SCREENS] = {[RUNNER] = {1, 1, 1, 1, 0, 0},
                    [DRIVER] = {1, 1, 1, 1, 0, 0},
                    [SNIPER] = {1, 1, 1, 0, 0, 0},
                    [PASSENGER] = {0.3f, 0, 0, 1, 1, 30},
                    [SPECTATOR] = {0.5f, 0.5f, 1, 1, 0, 0}};

/* Comfort eases in real time, so turning it down levels the view behind a pause menu. */
static void apply_menus(struct peer *client, shd_bool paused, shd_bool at_once) {
    for (int screen = 0; screen < SCREENS; screen++) {
        const struct menu *menu = &menus[screen];
        shd_comfort_def comfort;
        shd_comfort_def_init(&comfort, sizeof comfort);
        comfort.shake = paused ? 0 : menu->shake;
        comfort.handheld = paused ? 0 : menu->sway;
        comfort.lens = menu->lens_effects;
        comfort.level_horizon = menu->level_horizon;
        comfort.at_once = at_once;
        check(client, shd_set_comfort(client->world, &client->cameras[screen], 1, &comfort));
        check(client,
              shd_set_rumble_strength(client->world, &client->cameras[screen], 1, menu->rumble));
    }
}

static void print_events(struct peer *client, shd_camera camera) {
    static const char *const shown[] = {"footstep", "jolt", "whip_pan"};
    shd_fired_event events[16];
    size_t count;
    check(client, shd_get_events(client->world, &camera, 1, events, 16, &count));
    for (size_t e = 0; e < count && e < 16; e++)
        for (int s = 0; s < 3; s++)
            if (events[e].name == shd_name_id(shown[s])) printf(" %s", shown[s]);
}

static void draw(struct peer *client, int frame) {
    shd_pose poses[SCREENS];
    shd_rumble motors[SCREENS];
    check(client, shd_camera_pose_many(client->world, client->cameras, SCREENS, poses, 0));
    check(client, shd_get_rumble(client->world, client->cameras, SCREENS, motors, 0));
    for (int screen = 0; screen < SCREENS; screen++) {
        /* A mouse look that was read after the tick would go into this shot too. */
        shd_shot shot = shot_of(screen == SPECTATOR ? RUNNER : screen, frame);
        shot.fov += menus[screen].extra_fov;
        shd_compose_def how;
        shd_compose_def_init(&how, sizeof how);
        how.level_horizon = menus[screen].level_horizon;
        shd_view view;
        check(client, shd_compose(SHD_SPACE_UNREAL, &shot, &poses[screen], &how, &view));

        printf("%3d %-9s right %7.3f pitch %7.3f roll %7.3f fov %6.2f low %.3f high %.3f", frame,
               names[screen], poses[screen].right, poses[screen].pitch, poses[screen].roll,
               view.fov, motors[screen].low, motors[screen].high);
        print_events(client, client->cameras[screen]);
        putchar('\n');
    }
}

static uint64_t hash_of(struct peer *peer) {
    uint64_t hash;
    check(peer, shd_state_hash(peer->world, &hash));
    return hash;
}

int main(void) {
    static struct peer server, client;
    int frames_apart = 0;
    join(&server);
    join(&client);
    apply_menus(&client, 0, 1);
    check(&client,
          shd_watch(client.world, &client.cameras[SPECTATOR], 1, client.cameras[RUNNER], 0));

    for (int frame = 0; frame < FRAMES; frame++) {
        if (frame == DUD + LAG) roll_back(&client, DUD, frame);
        if (frame == PAUSE || frame == RESUME) apply_menus(&client, frame == PAUSE, 0);
        simulate(&server, frame, 0);
        simulate(&client, frame, 1);
        draw(&client, frame);
        frames_apart += hash_of(&client) != hash_of(&server);
    }
    printf("server %016" PRIx64 " client %016" PRIx64 " apart for %d frames\n", hash_of(&server),
           hash_of(&client), frames_apart);
    shd_world_destroy(server.world);
    shd_world_destroy(client.world);
    return 0;
}
