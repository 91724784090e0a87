/* The arena: a shooter that uses the library as games do.
 *
 * Matches of 64 cameras share one world. Seven in eight are players, who walk, sprint, jump, aim,
 * fire bursts, get hit, and now and then leave and rejoin; the rest are spectators. Each match has
 * two volumes and a grenade every two seconds. Every step gives every shot and character, and reads
 * every view. Only the engine's calls are timed. */
#include "arena.h"
#include "workloads.h"

enum { HZ = STEPS_A_SECOND, MOST_ACTIONS_EACH = 4 };

static const struct weapon {
    const char *shake;
    uint32_t gap; /* steps between rounds */
} weapons[] = {
    {"weapon_pistol", 15}, {"weapon_rifle", 6}, {"weapon_shotgun", 50}, {"weapon_sniper", 90}};

static const char *const body_names[] = {"handheld_breathing", "body_walk", "body_sprint",
                                         "body_jump",          "body_lean", "state_aiming",
                                         "state_out_of_breath"};

struct player {
    float yaw, pitch, turn, speed, wanted_speed, rise;
    uint32_t weapon, rounds, next_round;
};

struct arena {
    shd_shake weapons[COUNT(weapons)], body[COUNT(body_names)], hit, grenade;
    struct player *players;
    struct action *actions; /* what the game asks of the engine in this step */
    uint32_t action_count;
    shd_volume volumes[SHD_MAX_VOLUMES]; /* a box and a sphere for each match, while they last */
    uint32_t volume_count;
};

double match_corner(uint32_t camera, int axis) {
    const uint32_t match = camera / MATCH_SIZE;
    const uint32_t place = axis ? match / MATCHES_IN_A_ROW : match % MATCHES_IN_A_ROW;
    return (double)MATCH_PITCH * place;
}

uint32_t player_near(struct crowd *crowd, uint32_t camera) {
    const uint32_t first = camera - camera % MATCH_SIZE, left = crowd->count - first;
    const uint32_t other = first + roll(crowd, left < MATCH_SIZE ? left : MATCH_SIZE);
    return spectates(other) ? other - 1 : other;
}

/* True about once in so many seconds of steps. */
static bool once_in(struct crowd *crowd, double seconds) {
    return !roll(crowd, (uint32_t)(seconds * HZ));
}

static void act(struct arena *arena, struct action action) {
    arena->actions[arena->action_count++] = action;
}

static void steer(struct crowd *crowd, struct player *player, shd_character *character) {
    if (once_in(crowd, 3)) {
        static const float speeds[] = {0, 150, 300, 600};
        player->wanted_speed = speeds[roll(crowd, COUNT(speeds))];
        character->flags &= ~(uint32_t)(SHD_CHARACTER_SPRINTING | SHD_CHARACTER_AIMING);
        if (player->wanted_speed > 400) character->flags |= SHD_CHARACTER_SPRINTING;
        if (player->wanted_speed < 200 && roll(crowd, 2)) character->flags |= SHD_CHARACTER_AIMING;
    }
    if (once_in(crowd, 0.5)) player->turn = between(crowd, -90, 90);
    player->speed += (player->wanted_speed - player->speed) * 0.125f;
    if (player->speed < 1 && player->wanted_speed == 0) player->speed = 0;
    player->yaw += player->turn / HZ;
    if (player->yaw > 180) player->yaw -= 360;
    if (player->yaw < -180) player->yaw += 360;
}

static void jump(struct crowd *crowd, struct player *player, shd_character *character) {
    if (character->flags & SHD_CHARACTER_GROUNDED && once_in(crowd, 10)) {
        character->flags &= ~(uint32_t)SHD_CHARACTER_GROUNDED;
        player->rise = 420;
    }
    if (!(character->flags & SHD_CHARACTER_GROUNDED)) player->rise -= 980.f / HZ;
    if (character->position[2] + player->rise / HZ < 0) {
        character->flags |= SHD_CHARACTER_GROUNDED;
        character->position[2] = 0;
        player->rise = 0;
    }
}

static void move(struct crowd *crowd, const struct player *player, shd_character *character,
                 shd_shot *shot) {
    const struct engine *engine = crowd->engine;
    float level[4];
    check(crowd, engine->rotation_from_angles(SHD_SPACE_UNREAL, 0, player->yaw, 0, level));
    character->velocity[0] = player->speed * (1 - 2 * level[2] * level[2]);
    character->velocity[1] = player->speed * 2 * level[2] * level[3];
    character->velocity[2] = player->rise;
    for (int axis = 0; axis < 3; axis++) {
        character->position[axis] += character->velocity[axis] / HZ;
        shot->position[axis] = character->position[axis];
    }
    shot->position[2] += 170;
    check(crowd, engine->rotation_from_angles(SHD_SPACE_UNREAL, player->pitch, player->yaw, 0,
                                              shot->rotation));
}

static void fight(struct crowd *crowd, struct player *player, uint32_t who) {
    const uint32_t gap = weapons[player->weapon].gap;
    if (!player->rounds && once_in(crowd, 4)) player->rounds = 1 + roll(crowd, 90 / gap);
    if (player->next_round) player->next_round--;
    if (player->rounds && !player->next_round) {
        player->rounds--;
        player->next_round = gap;
        act(crowd->state, (struct action){FIRE, who, .other = player->weapon});
    }
    if (once_in(crowd, 5)) {
        const float x = between(crowd, -1, 1);
        const float y = between(crowd, 0.1f, 1);
        act(crowd->state, (struct action){HIT, who, .x = x, .y = y});
    }
}

void arena_simulate(struct crowd *crowd) {
    struct arena *arena = crowd->state;
    arena->action_count = 0;
    for (uint32_t i = 0; i < crowd->count; i++) {
        if (i % MATCH_SIZE == 0 && once_in(crowd, 2)) {
            const float y = between(crowd, 0, MATCH_SIDE);
            const float x = between(crowd, 0, MATCH_SIDE);
            act(arena, (struct action){GRENADE, i, .x = x, .y = y});
        }
        if (spectates(i)) {
            if (once_in(crowd, 10))
                act(arena, (struct action){WATCH, i, .other = player_near(crowd, i)});
            continue;
        }
        struct player *player = &arena->players[i];
        steer(crowd, player, &crowd->characters[i]);
        jump(crowd, player, &crowd->characters[i]);
        move(crowd, player, &crowd->characters[i], &crowd->shots[i]);
        fight(crowd, player, i);
        if (once_in(crowd, 300)) act(arena, (struct action){REJOIN, .who = i});
    }
}

void arena_carry_out(struct crowd *crowd, const struct action *action) {
    const struct engine *engine = crowd->engine;
    const struct arena *arena = crowd->state;
    shd_world *world = crowd->world;
    shd_camera *camera = &crowd->cameras[action->who];
    shd_play_def def;
    shd_place_def place;
    switch (action->deed) {
    case FIRE:
        check(crowd, engine->play(world, *camera, arena->weapons[action->other], NULL, NULL));
        break;
    case HIT:
        engine->play_def_init(&def, sizeof def);
        def.direction[0] = action->x;
        def.direction[1] = action->y;
        check(crowd, engine->play(world, *camera, arena->hit, &def, NULL));
        break;
    case GRENADE:
        engine->place_def_init(&place, sizeof place);
        place.position[0] = match_corner(action->who, 0) + action->x;
        place.position[1] = match_corner(action->who, 1) + action->y;
        place.inner = 500;
        place.outer = 2500;
        place.speed = 34000;
        place.directional = 1;
        check(crowd, engine->play_at(world, arena->grenade, &place, NULL, NULL));
        break;
    case REJOIN:
        check(crowd, engine->camera_remove(world, *camera));
        check(crowd, engine->camera_add(world, NULL, camera));
        check(crowd, engine->set_body(world, camera, 1, arena->body, COUNT(arena->body)));
        break;
    case WATCH:
        check(crowd, engine->watch(world, camera, 1, crowd->cameras[action->other], 0.3));
        break;
    }
}

void arena_shake(struct crowd *crowd) {
    const struct engine *engine = crowd->engine;
    const struct arena *arena = crowd->state;
    const shd_camera *cameras = crowd->cameras;
    const uint32_t count = crowd->count;
    shd_world *world = crowd->world;
    for (uint32_t i = 0; i < arena->action_count; i++) arena_carry_out(crowd, &arena->actions[i]);
    check(crowd, engine->set_shots(world, cameras, count, crowd->shots, sizeof(shd_shot)));
    check(crowd,
          engine->set_characters(world, cameras, count, crowd->characters, sizeof(shd_character)));
    check(crowd, engine->step(world, 1.0 / HZ));
    check(crowd, engine->apply(world, cameras, count, crowd->views, sizeof(shd_view)));
}

shd_volume_def match_volume(struct crowd *crowd, uint32_t camera, shd_shape shape) {
    shd_volume_def def;
    shd_volume_def_init(&def, sizeof def);
    def.shape = shape;
    for (int axis = 0; axis < 2; axis++)
        def.position[axis] = match_corner(camera, axis) + between(crowd, 0, MATCH_SIDE);
    def.radius = def.half_size[0] = def.half_size[1] = def.half_size[2] = 800;
    def.blend = 300;
    def.shake = shape == SHD_SHAPE_BOX ? "world_earthquake" : "state_shiver";
    library_shake(crowd, def.shake);
    return def;
}

static void add_volume(struct crowd *crowd, uint32_t index) {
    struct arena *arena = crowd->state;
    const shd_shape shape = index % 2 ? SHD_SHAPE_SPHERE : SHD_SHAPE_BOX;
    const shd_volume_def def = match_volume(crowd, index / 2 * MATCH_SIZE, shape);
    check(crowd, crowd->engine->volume_add(crowd->world, &def, &arena->volumes[index]));
}

void arena_replace_volume(struct crowd *crowd) {
    const struct arena *arena = crowd->state;
    const uint32_t index = roll(crowd, arena->volume_count);
    check(crowd, shd_volume_remove(crowd->world, arena->volumes[index]));
    add_volume(crowd, index);
}

static void spawn(struct crowd *crowd, uint32_t i) {
    const struct arena *arena = crowd->state;
    const shd_camera *camera = &crowd->cameras[i];
    shd_character *character = &crowd->characters[i];
    crowd->shots[i] = (shd_shot){.rotation = {0, 0, 0, 1}, .fov = 90};
    for (int axis = 0; axis < 2; axis++) {
        character->position[axis] = match_corner(i, axis) + between(crowd, 0, MATCH_SIDE);
        crowd->shots[i].position[axis] = character->position[axis];
    }
    if (spectates(i)) {
        const shd_camera watched = crowd->cameras[player_near(crowd, i)];
        character->flags = SHD_CHARACTER_ABSENT;
        check(crowd, crowd->engine->watch(crowd->world, camera, 1, watched, 0));
        return;
    }
    struct player *player = &arena->players[i];
    character->flags = SHD_CHARACTER_GROUNDED | SHD_CHARACTER_HAS_POSITION;
    player->yaw = between(crowd, -180, 180);
    player->pitch = between(crowd, -20, 20);
    player->weapon = roll(crowd, COUNT(weapons));
    player->wanted_speed = 150;
    check(crowd, crowd->engine->set_body(crowd->world, camera, 1, arena->body, COUNT(arena->body)));
}

void arena_set_up(struct crowd *crowd) {
    const uint32_t count = crowd->count;
    struct arena *arena = crowd->state = crowd_allocate(crowd, 1, sizeof *arena);
    arena->players = crowd_allocate(crowd, count, sizeof *arena->players);
    arena->actions = crowd_allocate(crowd, count, MOST_ACTIONS_EACH * sizeof *arena->actions);
    crowd->shots = crowd_allocate(crowd, count, sizeof *crowd->shots);
    crowd->characters = crowd_allocate(crowd, count, sizeof *crowd->characters);
    crowd->views = crowd_allocate(crowd, count, sizeof *crowd->views);

    for (size_t i = 0; i < COUNT(weapons); i++)
        arena->weapons[i] = library_shake(crowd, weapons[i].shake);
    for (size_t i = 0; i < COUNT(body_names); i++)
        arena->body[i] = library_shake(crowd, body_names[i]);
    arena->hit = library_shake(crowd, "impact_hit");
    arena->grenade = library_shake(crowd, "world_explosion");

    if (crowd->workload->variant & SHUFFLED) shuffle_cameras(crowd);
    for (uint32_t i = 0; i < count; i++) {
        if (i % MATCH_SIZE == 0 && arena->volume_count < SHD_MAX_VOLUMES) {
            add_volume(crowd, arena->volume_count++);
            add_volume(crowd, arena->volume_count++);
        }
        spawn(crowd, i);
    }
}

/* Players wander out of their matches in time, so the game starts again after ten seconds. */
#define ARENA                                                                                      \
    .set_up = arena_set_up, .prepare = arena_simulate, .run = arena_shake, .warm_up = 4 * HZ,      \
    .length = 10 * HZ

static const uint32_t sizes[] = {4, 64, 1024, 16384, 262144, 0};

const struct workload arena_workloads[] = {
    {"arena", "a shooter: shots, characters, weapons, grenades, volumes, spectators and rejoins",
     ARENA, .sizes = sizes, .every_backend = true},
    {"arena_baseline", "the arena on an engine with an object for each camera", ARENA,
     .sizes = sizes, .engine = &baseline_engine},
    {"arena_shuffled", "the arena with each match in slots all over the world", ARENA,
     .variant = SHUFFLED, .every_backend = true},
#ifdef _OPENMP
    {"arena_threads", "the arena on two threads, by the wall clock", ARENA, .threads = 2,
     .every_backend = true},
#endif
    {0},
};
