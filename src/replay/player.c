/* The player's public calls, and the limit on its memory. */
#include "replay/player.h"

#include "replay/version_1.h"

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
    for (uint32_t i = 0; shd_backend_name(i); i++)
        if (!strcmp(shd_backend_name(i), name)) return shd_backend_name(i);
    return NULL;
}

/* All that the player holds is counted against its limit. */
static void hand_out_allocator(shd_player *player) {
    struct allocator *allocator = &player->allocator;
    *allocator = (struct allocator){allocate_within_limit, release_to_host, .user = player};
    player->world_def.allocate = allocate_within_limit;
    player->world_def.release = release_to_host;
    player->world_def.allocator_user = player;
    player->copy.allocator = allocator;
    player->body.allocator = allocator;
    player->aside.allocator = allocator;
    player->listed.allocator = allocator;
    player->scratch.allocator = allocator;
    player->history.allocator = allocator;
    for (size_t i = 0; i < MOST_MARKS; i++) player->marks[i].allocator = allocator;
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
    if (world.backend) {
        world.backend = find_backend(world.backend);
        if (!world.backend) return SHD_UNSUPPORTED;
    }

    struct allocator host = shdi_default_allocator();
    if (world.allocate)
        host = (struct allocator){world.allocate, world.release, .user = world.allocator_user};
    shd_player *made = shdi_allocate(&host, sizeof *made);
    if (!made) return SHD_OUT_OF_MEMORY;
    made->host = host;
    made->memory_limit = def->memory_limit;
    made->world_def = world;
    made->check_hashes = def->check_hashes;
    hand_out_allocator(made);
    *player = made;
    return SHD_OK;
}

void shd_player_destroy(shd_player *player) {
    if (!player) return;
    shd_world_destroy(player->world);
    shd_player_set_cameras(player, NULL, 0);
    LIST_RELEASE(&player->allocator, player->viewer.links);
    shdi_arena_release(&player->viewer.comfort_arena);
    shdi_arena_release(&player->viewer.shake_arena);
    shdi_contents_release(&player->contents, &player->allocator);
    shdi_history_release(&player->history);
    shdi_arena_release(&player->scratch);
    for (size_t i = 0; i < MOST_MARKS; i++) shdi_buffer_release(&player->marks[i]);
    shdi_buffer_release(&player->copy);
    shdi_buffer_release(&player->body);
    shdi_buffer_release(&player->aside);
    shdi_buffer_release(&player->listed);
    struct allocator host = player->host;
    shdi_release(&host, player, sizeof *player);
}

static void close_recording(shd_player *player) {
    player->archive = (struct archive){0};
    player->has_world = false;
    player->definitions = 0;
    shdi_contents_release(&player->contents, &player->allocator);
}

static shd_status open_archive(shd_player *player) {
    TRY(shdi_archive_open(&player->archive, &player->body));
    bool is_version_1 = player->archive.format_version == 1;
    player->read_entry = is_version_1 ? shdi_read_entry_1 : shdi_read_entry;
    player->read_world = is_version_1 ? shdi_read_world_1 : shdi_read_world;
    return shdi_rewind(player);
}

shd_status shd_player_open(shd_player *player, shd_read_fn read, void *user, uint64_t size) {
    if (!player) return SHD_INVALID;
    if (!read) return FAIL(&player->error, SHD_INVALID, "read: is NULL");
    close_recording(player);
    player->archive = (struct archive){.read = read,
                                       .user = user,
                                       .size = size,
                                       .allocator = &player->allocator,
                                       .error = &player->error};
    shd_status status = open_archive(player);
    if (status) close_recording(player);
    return explain(player, status);
}

static shd_bool write_copy(const void *bytes, size_t size, void *copy) {
    return shdi_append(copy, bytes, size) == SHD_OK;
}

static shd_bool read_copy(uint64_t offset, void *bytes, size_t size, void *copy) {
    memcpy(bytes, ((const struct buffer *)copy)->data + offset, size);
    return 1;
}

shd_status shd_player_open_last(shd_player *player, shd_recorder *recorder) {
    if (!player) return SHD_INVALID;
    close_recording(player);
    player->copy.size = 0;
    shd_status status = shd_recorder_save_last(recorder, write_copy, &player->copy);
    shd_recorder_info info = {.size = sizeof info};
    shd_recorder_get_info(recorder, &info);
    /* A write that fails without stopping the recorder is one for which the copy had no room. */
    if (status == SHD_IO && info.status == SHD_OK) return explain(player, SHD_OUT_OF_MEMORY);
    if (status) return FAIL(&player->error, status, "%s", shd_recorder_error(recorder));
    return shd_player_open(player, read_copy, &player->copy, player->copy.size);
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
    if (sample_time) *sample_time = player->pace.now - (player->step_end - time);
    return SHD_OK;
}

static shd_status verify(shd_player *player) {
    const struct archive *archive = &player->archive;
    TRY(shdi_rewind(player));
    TRY(shdi_play_to(player, archive->last.head.time, false));
    for (struct part part = player->at.part; part_end(&part) < archive->size;) {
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
    player->viewer.wanted = sets;
    player->viewer.kept = sets ? sets + 1 : NULL;
    player->can_go_on = false;
    return SHD_OK;
}

shd_status shd_player_set_comfort(shd_player *player, const shd_comfort_def *def) {
    if (!player) return SHD_INVALID;
    TRY(shdi_def_check(&shdi_comfort_type, def, &player->error));
    struct arena arena = {.allocator = &player->allocator};
    struct def_copy copy = {0};
    shd_status status = def ? shdi_def_copy(&shdi_comfort_type, def, &arena, &copy) : SHD_OK;
    if (status) {
        shdi_arena_release(&arena);
        return explain(player, status);
    }
    if (def) ((shd_comfort_def *)copy.def)->at_once = 1;
    shdi_arena_release(&player->viewer.comfort_arena);
    player->viewer.comfort_arena = arena;
    player->viewer.comfort = copy.def;
    player->can_go_on = false;
    return SHD_OK;
}

shd_status shd_player_set_rumble(shd_player *player, shd_bool on) {
    if (!player) return SHD_INVALID;
    if (player->viewer.rumble != (on != 0)) player->can_go_on = false;
    player->viewer.rumble = on;
    return SHD_OK;
}

static shd_status check_shakes(const shd_shake_def *defs, uint32_t count, struct error *error) {
    if (count && !defs) return FAIL(error, SHD_INVALID, "defs: is NULL");
    if (count > SHD_MAX_SHAKES)
        return FAIL(error, SHD_LIMIT, "count: the limit is %d shakes", SHD_MAX_SHAKES);
    for (uint32_t i = 0; i < count; i++) {
        const void *def = shdi_def_element(&shdi_shake_type, defs, i);
        shd_status status = shdi_def_check(&shdi_shake_type, def, error);
        if (status) shdi_error_prefix(error, "defs[%u].", i);
        TRY(status);
    }
    return SHD_OK;
}

shd_status shd_player_set_shakes(shd_player *player, const shd_shake_def *defs, uint32_t count) {
    if (!player) return SHD_INVALID;
    TRY(check_shakes(defs, count, &player->error));
    struct viewer viewer = player->viewer;
    viewer.shake_arena = (struct arena){.allocator = &player->allocator};
    viewer.shake_count = 0;
    shd_status status = shdi_viewer_copy_shakes(&viewer, defs, count, &player->error);
    shdi_arena_release(status ? &viewer.shake_arena : &player->viewer.shake_arena);
    TRY(explain(player, status));
    player->viewer = viewer;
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
                             .step_end = player->step_end + player->holds_end,
                             .slot_count = last->slots,
                             .format_version = player->archive.format_version,
                             .motion_version = player->archive.motion_version,
                             .bytes_left_out = player->archive.left_out,
                             .can_check_hashes = can_check_hashes(&player->archive)};
    return shdi_def_hand_out(info, &whole, sizeof whole) ? SHD_OK : SHD_INVALID;
}

const char *shd_player_error(const shd_player *player) {
    return player ? player->error.text : "the player is NULL";
}

const char *shd_player_warning(const shd_player *player) {
    return player ? player->archive.warning.text : "";
}
