#include "scene/playback.h"

#include <stdlib.h>

/* {"duration": COUNTS, "cameras": [NAME, or [NAME, COUNT] for copies, ...]}, in order of slot. */
#define SCENE_NOTE "shudder.scene"

shd_status shdf_add_scene_note(shd_recorder *recorder, const struct cast *cast, shd_time duration) {
    json_t *cameras = json_array();
    bool whole = true;
    for (const struct family *f = cast->families; f < cast->families + cast->family_count; f++)
        whole &= !json_array_append_new(
            cameras, json_pack(f->numbered ? "[si]" : "s", f->name, (int)f->cameras.count));
    json_t *note = json_pack("{sIso}", "duration", (json_int_t)duration, "cameras", cameras);
    /* Not json_dumps, whose text would come from whatever allocator the host gave Jansson. */
    size_t size = whole ? json_dumpb(note, NULL, 0, JSON_COMPACT) : 0;
    char *text = size ? malloc(size) : NULL;
    shd_status status = text && json_dumpb(note, text, size, JSON_COMPACT) == size
                            ? shd_recorder_add_note(recorder, SCENE_NOTE, text, size)
                            : SHD_OUT_OF_MEMORY;
    free(text);
    json_decref(note);
    return status;
}

static shd_status read_note(struct playback *playback, json_t *note, struct cast *cast,
                            struct reading *reading) {
    json_t *cameras = json_object_get(note, "cameras");
    json_int_t duration = json_integer_value(json_object_get(note, "duration"));
    if (!json_array_size(cameras) || duration < 0) return SHD_DAMAGED;
    playback->duration = MIN(playback->duration, duration);
    TRY(shdf_take_list(reading, cameras, SHD_MAX_CAMERAS, sizeof *cast->families, &cast->families));
    for (size_t i = 0; i < json_array_size(cameras); i++) {
        json_t *entry = json_array_get(cameras, i);
        const char *name = json_string_value(entry);
        json_int_t count = 1;
        if (!name && json_unpack(entry, "[sI]", &name, &count)) return SHD_DAMAGED;
        if (strlen(name) > SHD_MAX_NAME || count < 1 || count > SHD_MAX_CAMERAS) return SHD_DAMAGED;
        TRY(shdf_copy_text(reading, name, &name));
        TRY(shdf_cast_add(cast, name, json_is_array(entry), (uint32_t)count, reading->error));
    }
    return SHD_OK;
}

static shd_status checked(struct playback *playback, shd_status status) {
    return status ? FAIL(playback->error, status, ": %s", shd_player_error(playback->player))
                  : SHD_OK;
}

static shd_status name_cameras(struct playback *playback, uint32_t slots, struct cast *cast,
                               struct reading *reading) {
    const void *text;
    size_t size;
    shd_status status = shd_player_find_note(playback->player, SCENE_NOTE, &text, &size);
    if (status == SHD_NOT_FOUND) {
        cast->families = shdi_arena_take(reading->arena, sizeof *cast->families);
        if (!cast->families) return NO_MEMORY(reading->error);
        return shdf_cast_add(cast, "camera", true, slots, reading->error);
    }
    TRY(checked(playback, status));
    json_t *note = NULL;
    status = shdf_parse(text, size, &note, reading->error);
    if (!status) status = read_note(playback, note, cast, reading);
    json_decref(note);
    if (status == SHD_OK || status == SHD_OUT_OF_MEMORY) return status;
    return FAIL(reading->error, SHD_DAMAGED, ": the note that names its cameras is damaged");
}

static shd_bool read_file(uint64_t offset, void *bytes, size_t size, void *file) {
    return !fseeko(file, (off_t)offset, SEEK_SET) && fread(bytes, 1, size, file) == size;
}

shd_status shdf_playback_open(struct playback *playback, FILE *file, const shd_scene_def *def,
                              struct cast *cast, struct reading *reading) {
    playback->file = file, playback->error = reading->error;
    if (fseeko(file, 0, SEEK_END))
        return FAIL(reading->error, SHD_IO, ": a recording must be a file, not a pipe");
    shd_player_def player;
    shd_player_def_init(&player, sizeof player);
    player.world = def->world;
    shd_status status = shd_player_create(&player, &playback->player);
    if (status) return FAIL(reading->error, status, ": no player: %s", shd_status_text(status));
    TRY(checked(playback,
                shd_player_open(playback->player, read_file, file, (uint64_t)ftello(file))));
    TRY(checked(playback, shd_player_set_comfort(playback->player, def->comfort)));

    shd_player_info info = {.size = sizeof info};
    TRY(checked(playback, shd_player_get_info(playback->player, &info)));
    playback->cut_short = info.cut_short;
    /* The step that starts at the very end of a file cut short is lost, and its frame with it. */
    playback->duration = MAX(0, info.duration - info.cut_short);
    TRY(name_cameras(playback, info.slot_count, cast, reading));
    playback->slots = MAX(info.slot_count, cast->camera_count);
    playback->handles = shdi_arena_take(reading->arena, playback->slots * sizeof(shd_camera));
    return playback->handles ? SHD_OK : NO_MEMORY(reading->error);
}

void shdf_playback_release(struct playback *playback) {
    shd_player_destroy(playback->player);
    if (playback->file) fclose(playback->file);
}

shd_status shdf_playback_focus(struct playback *playback, const uint32_t *slots, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) playback->handles[i] = (shd_camera){slots[i], 1};
    return checked(playback, shd_player_set_cameras(playback->player, playback->handles, count));
}

/* The world lists its cameras without gaps; this spreads them out to their slots, from the back. */
static shd_status find_handles(struct playback *playback) {
    shd_camera *handles = playback->handles;
    size_t count = 0;
    shd_camera_list(shd_player_world(playback->player), handles, playback->slots, &count);
    if (count > playback->slots || (count && handles[count - 1].slot >= playback->slots))
        return FAIL(playback->error, SHD_DAMAGED, ": has more cameras than it says");
    for (size_t slot = playback->slots; slot > count;) {
        slot--;
        handles[slot] =
            count && handles[count - 1].slot == slot ? handles[--count] : (shd_camera){0, 0};
    }
    return SHD_OK;
}

shd_status shdf_playback_seek(struct playback *playback, shd_time time, shd_time *sample_time) {
    TRY(checked(playback, shd_player_seek(playback->player, time, sample_time)));
    return find_handles(playback);
}

shd_status shdf_playback_verify(struct playback *playback) {
    TRY(checked(playback, shd_player_verify(playback->player)));
    return find_handles(playback);
}
