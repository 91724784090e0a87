/* The player's public calls, and the limit on its memory. */
#include "replay/player.h"

#define DEFAULT_MEMORY_LIMIT ((uint64_t)4 << 30)

#define OWNER shd_player_def
static const struct field player_fields[] = {{BOOLEAN(check_hashes, 1)}};
static const struct def_type player_type = DEF_TYPE("player", true, player_fields, NULL);
#undef OWNER

void shd_player_def_init(shd_player_def *def, size_t size) {
    shdi_def_init(&player_type, def, size);
    if (def && size >= offsetof(shd_player_def, memory_limit) + sizeof def->memory_limit)
        def->memory_limit = DEFAULT_MEMORY_LIMIT;
}

static void *allocate_within_limit(size_t size, size_t alignment, void *user) {
    shd_player *player = user;
    struct allocator *host = &player->host;
    player->over_limit = size > player->memory_limit || host->bytes > player->memory_limit - size;
    void *memory = player->over_limit ? NULL : host->allocate(size, alignment, host->user);
    if (memory) host->bytes += size;
    return memory;
}

static void release_to_host(void *memory, size_t size, void *user) {
    shdi_release(&((shd_player *)user)->host, memory, size);
}

/* Gives a failed allocation, wherever it was, its message. */
static shd_status explain(shd_player *player, shd_status status) {
    if (status != SHD_OUT_OF_MEMORY) return status;
    if (!player->over_limit) return FAIL(&player->error, status, "the player is out of memory");
    return FAIL(&player->error, SHD_LIMIT,
                "the recording needs more than the player's memory_limit of %llu bytes",
                (unsigned long long)player->memory_limit);
}

/* The name of a backend that runs here, in the library's own copy; else NULL. */
static const char *find_backend(const char *name) {
    const char *backend;
    for (uint32_t i = 0; (backend = shd_backend_name(i)) && strcmp(backend, name) != 0;) i++;
    return backend;
}

shd_status shd_player_create(const shd_player_def *def, shd_player **player) {
    if (!player) return SHD_INVALID;
    *player = NULL;
    struct error error;
    TRY(shdi_def_check(&player_type, def, &error));
    shd_player_def whole;
    shd_player_def_init(&whole, sizeof whole);
    if (def) memcpy(&whole, def, MIN(def->size, sizeof whole));
    def = &whole;
    TRY(shdi_def_check(&shdi_world_type, def->world, &error));
    shd_world_def world;
    shdi_def_load(&shdi_world_type, def->world, &world);
    if (world.backend && !(world.backend = find_backend(world.backend))) return SHD_UNSUPPORTED;

    struct allocator host = shdi_default_allocator();
    if (world.allocate)
        host = (struct allocator){world.allocate, world.release, world.allocator_user, 0};
    shd_player *made = shdi_allocate(&host, sizeof *made);
    if (!made) return SHD_OUT_OF_MEMORY;
    world.allocate = allocate_within_limit, world.release = release_to_host;
    world.allocator_user = made;
    made->host = host;
    made->allocator = (struct allocator){allocate_within_limit, release_to_host, made, 0};
    made->memory_limit = def->memory_limit;
    made->world_def = world;
    made->check_hashes = def->check_hashes;
    made->scratch.allocator = made->viewer.comfort_arena.allocator = &made->allocator;
    *player = made;
    return SHD_OK;
}

void shd_player_destroy(shd_player *player) {
    if (!player) return;
    shd_world_destroy(player->world);
    shd_player_set_cameras(player, NULL, 0);
    shd_player_set_comfort(player, NULL);
    shdi_contents_release(&player->contents, &player->allocator);
    shdi_arena_release(&player->scratch);
    shdi_buffer_release(&player->body, &player->allocator);
    shdi_buffer_release(&player->aside, &player->allocator);
    struct allocator host = player->host;
    shdi_release(&host, player, sizeof *player);
}

shd_status shd_player_open(shd_player *player, shd_read_fn read, void *user, uint64_t size) {
    if (!player) return SHD_INVALID;
    if (!read) return FAIL(&player->error, SHD_INVALID, "read: is NULL");
    player->archive = (struct archive){.read = read,
                                       .user = user,
                                       .size = size,
                                       .allocator = &player->allocator,
                                       .error = &player->error};
    player->definitions = 0;
    shdi_contents_release(&player->contents, &player->allocator);
    shd_status status = shdi_archive_open(&player->archive, &player->body);
    if (!status) status = shdi_rewind(player);
    if (status) player->archive.read = NULL, player->has_world = false;
    return explain(player, status);
}

static shd_status check_open(shd_player *player) {
    if (!player) return SHD_INVALID;
    return player->archive.read ? SHD_OK : FAIL(&player->error, SHD_STALE, "no recording is open");
}

shd_status shd_player_seek(shd_player *player, shd_time time, shd_time *sample_time) {
    TRY(check_open(player));
    shd_time duration = player->archive.last.head.time;
    if (time < 0 || time > duration)
        return FAIL(&player->error, SHD_INVALID, "time: must be from 0 to %.10g s, not %.10g",
                    shd_time_to_seconds(duration), shd_time_to_seconds(time));
    TRY(explain(player, shdi_play_to(player, time, true)));
    if (sample_time) *sample_time = player->world_clock - (player->step_end - time);
    return SHD_OK;
}

static shd_status verify(shd_player *player) {
    const struct archive *archive = &player->archive;
    TRY(shdi_rewind(player));
    TRY(shdi_play_to(player, archive->last.head.time, false));
    for (struct part part = player->part; part_end(&part) < archive->size;) {
        TRY(shdi_read_head(archive, part_end(&part), &part));
        TRY(shdi_read_body(archive, &part, &player->aside, &(struct reader){0}));
    }
    return SHD_OK;
}

shd_status shd_player_verify(shd_player *player) {
    TRY(check_open(player));
    return explain(player, verify(player));
}

shd_world *shd_player_world(shd_player *player) {
    return player && player->has_world ? player->world : NULL;
}

shd_status shd_player_set_cameras(shd_player *player, const shd_camera *cameras, size_t count) {
    if (!player) return SHD_INVALID;
    if (count && !cameras) return FAIL(&player->error, SHD_INVALID, "cameras: is NULL");
    for (size_t i = 0; i < count; i++)
        if (cameras[i].slot >= SHD_MAX_CAMERAS)
            return FAIL(&player->error, SHD_STALE, "cameras[%lu]: no world has slot %u",
                        (unsigned long)i, cameras[i].slot);
    struct slot_set *sets = count ? shdi_allocate(&player->allocator, 2 * sizeof *sets) : NULL;
    if (count && !sets) return explain(player, SHD_OUT_OF_MEMORY);
    for (size_t i = 0; i < count; i++) add_slot(sets, cameras[i].slot);
    shdi_release(&player->allocator, player->viewer.wanted, 2 * sizeof *sets);
    player->viewer.wanted = sets, player->viewer.kept = sets ? sets + 1 : NULL;
    player->can_go_on = false;
    return SHD_OK;
}

shd_status shd_player_set_comfort(shd_player *player, const shd_comfort_def *def) {
    if (!player) return SHD_INVALID;
    TRY(shdi_def_check(&shdi_comfort_type, def, &player->error));
    struct arena arena = {.allocator = &player->allocator};
    struct def_copy copy = {0};
    shd_status status = def ? shdi_def_copy(&shdi_comfort_type, def, &arena, &copy) : SHD_OK;
    if (status) return shdi_arena_release(&arena), explain(player, status);
    if (def) ((shd_comfort_def *)copy.def)->at_once = 1;
    shdi_arena_release(&player->viewer.comfort_arena);
    player->viewer.comfort_arena = arena, player->viewer.comfort = copy.def;
    player->can_go_on = false;
    return SHD_OK;
}

shd_status shd_player_find_note(shd_player *player, const char *key, const void **bytes,
                                size_t *size) {
    TRY(check_open(player));
    if (!key || !bytes)
        return FAIL(&player->error, SHD_INVALID, "%s: is NULL", key ? "bytes" : "key");
    struct reader note;
    TRY(explain(player, shdi_find_note(&player->archive, key, &player->aside, &note)));
    *bytes = note.at;
    if (size) *size = note.left;
    return SHD_OK;
}

shd_status shd_player_note_at(shd_player *player, uint32_t index, const char **key) {
    TRY(check_open(player));
    if (!key) return FAIL(&player->error, SHD_INVALID, "key: is NULL");
    TRY(explain(player, shdi_list_notes(&player->contents, &player->archive)));
    if (index >= player->contents.notes.count)
        return FAIL(&player->error, SHD_NOT_FOUND, "index: is past the last note");
    struct part part;
    struct reader body;
    TRY(shdi_read_head(&player->archive, player->contents.notes.items[index].offset, &part));
    TRY(explain(player, shdi_read_body(&player->archive, &part, &player->aside, &body)));
    *key = (const char *)body.at;
    return SHD_OK;
}

shd_status shd_player_list_cameras(shd_player *player, const shd_camera_stay **stays,
                                   size_t *count) {
    TRY(check_open(player));
    if (!stays || !count)
        return FAIL(&player->error, SHD_INVALID, "%s: is NULL", stays ? "count" : "stays");
    shd_player_def scout;
    shd_player_def_init(&scout, sizeof scout);
    scout.world = &player->world_def;
    scout.memory_limit = player->memory_limit;
    TRY(explain(player,
                shdi_list_cameras(&player->contents, &player->archive, &player->aside, &scout)));
    *stays = player->contents.stays.items;
    *count = player->contents.stays.count;
    return SHD_OK;
}

shd_status shd_player_get_info(const shd_player *player, shd_player_info *info) {
    if (!player || !info) return SHD_INVALID;
    if (!player->archive.read) return SHD_STALE;
    const struct part_head *last = &player->archive.last.head;
    shd_player_info whole = {.cut_short = last->kind != PART_END,
                             .duration = last->time,
                             .step_count = last->steps,
                             .step = player->step,
                             .step_end = player->step_end,
                             .slot_count = last->slots};
    return shdi_def_hand_out(info, &whole, sizeof whole) ? SHD_OK : SHD_INVALID;
}

const char *shd_player_error(const shd_player *player) {
    return player ? player->error.text : "the player is NULL";
}
