#include "scene/playback.h"

#include <stdlib.h>

#include "json/system.h"
#include "scene/warnings.h"

/* {"duration": COUNTS, "cameras": [NAME, or [NAME, COUNT] for copies, ...], "named": true}.
 * The last key says that handles may have names, which none did in release 1.0. */
#define SCENE_NOTE "shudder.scene"

shd_status shdf_add_scene_note(shd_recorder *recorder, const struct camera_names *names,
                               shd_time duration) {
    json_t *cameras = json_array();
    bool whole = true;
    for (const struct family *f = names->families; f < names->families + names->family_count; f++)
        whole &= !json_array_append_new(
            cameras, json_pack(f->numbered ? "[si]" : "s", f->name, (int)f->cameras.count));
    json_t *note =
        json_pack("{sIsosb}", "duration", (json_int_t)duration, "cameras", cameras, "named", 1);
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

static shd_status checked(struct playback *playback, shd_status status) {
    if (status) shdi_error_set(playback->error, ": %s", shd_player_error(playback->player));
    return status;
}

/* Damage need not keep the rest of a recording from playing, so it only draws a warning here. */
static shd_status list_stays(struct playback *playback, struct stays *stays,
                             struct reading *reading) {
    stays->slot_count = playback->slot_count;
    shd_status status = shd_player_list_cameras(playback->player, &stays->items, &stays->count);
    if (status != SHD_DAMAGED && status != SHD_MISMATCH) return checked(playback, status);
    stays->count = 0;
    return shdf_warn(reading,
                     "its cameras go by their slots, which several may have held in turn, as they "
                     "cannot be listed: %s",
                     shd_player_error(playback->player));
}

static shd_status read_note(struct playback *playback, json_t *note, struct camera_names *names,
                            struct reading *reading) {
    json_t *cameras = json_object_get(note, "cameras");
    json_int_t duration = json_integer_value(json_object_get(note, "duration"));
    if (!json_array_size(cameras) || duration < 0) return SHD_DAMAGED;
    playback->duration = MIN(playback->duration, duration);
    TRY(shdf_take_list(reading, cameras, SHD_MAX_CAMERAS, sizeof *names->families,
                       &names->families));
    for (size_t i = 0; i < json_array_size(cameras); i++) {
        json_t *entry = json_array_get(cameras, i);
        const char *name = json_string_value(entry);
        json_int_t count = 1;
        if (!name && json_unpack(entry, "[sI]", &name, &count)) return SHD_DAMAGED;
        if (strlen(name) > SHD_MAX_NAME || count < 1 || count > SHD_MAX_CAMERAS) return SHD_DAMAGED;
        TRY(shdf_copy_text(reading, name, &name));
        TRY(shdf_names_add(names, name, json_is_array(entry), (uint32_t)count, reading->error));
    }
    struct stays stays = {0};
    if (json_object_get(note, "named")) TRY(list_stays(playback, &stays, reading));
    return shdf_find_holders(&playback->holders, stays, names, reading);
}

static shd_status name_cameras(struct playback *playback, struct camera_names *names,
                               struct reading *reading) {
    const void *text;
    size_t size;
    shd_status status = shd_player_find_note(playback->player, SCENE_NOTE, &text, &size);
    if (status == SHD_NOT_FOUND) {
        struct stays stays;
        TRY(list_stays(playback, &stays, reading));
        return shdf_name_holders(&playback->holders, stays, names, reading);
    }
    TRY(checked(playback, status));
    playback->is_of_scene = true;
    json_t *note = NULL;
    status = shdf_parse(text, size, &note, reading->error);
    if (!status) status = read_note(playback, note, names, reading);
    json_decref(note);
    if (status == SHD_OK || status == SHD_OUT_OF_MEMORY) return status;
    return FAIL(reading->error, SHD_DAMAGED, ": the note that names its cameras is damaged");
}

static shd_bool read_file(uint64_t offset, void *bytes, size_t size, void *file) {
    return shdf_seek_to(file, offset) && fread(bytes, 1, size, file) == size;
}

shd_status shdf_playback_open(struct playback *playback, FILE *file, const shd_scene_def *def,
                              struct camera_names *names, struct reading *reading) {
    playback->file = file;
    playback->error = reading->error;
    uint64_t size;
    if (!shdf_file_size(file, &size))
        return FAIL(reading->error, SHD_IO, ": a recording must be a file, not a pipe");
    shd_player_def player;
    shd_player_def_init(&player, sizeof player);
    player.world = def->world;
    shd_status status = shd_player_create(&player, &playback->player);
    if (status) return FAIL(reading->error, status, ": no player: %s", shd_status_text(status));
    TRY(checked(playback, shd_player_open(playback->player, read_file, file, size)));
    TRY(checked(playback, shd_player_set_comfort(playback->player, def->comfort)));
    TRY(checked(playback, shd_player_set_rumble(playback->player, def->rumble)));

    shd_player_info info = {.size = sizeof info};
    TRY(checked(playback, shd_player_get_info(playback->player, &info)));
    playback->cut_short = info.cut_short;
    /* The step that starts at the very end of a file cut short is lost, and its frame with it. */
    playback->duration = MAX(0, info.duration - info.cut_short);
    playback->slot_count = info.slot_count;
    TRY(name_cameras(playback, names, reading));
    playback->camera_count = names->camera_count;
    size_t most = (size_t)info.slot_count + playback->holders.count + names->camera_count;
    TAKE(reading, playback->listed, most);
    TAKE(reading, playback->handles, names->camera_count);
    return SHD_OK;
}

void shdf_playback_release(struct playback *playback) {
    shd_player_destroy(playback->player);
    if (playback->file) fclose(playback->file);
}

shd_status shdf_playback_focus(struct playback *playback, const unsigned char *wanted) {
    size_t count = 0;
    const struct holders *holders = &playback->holders;
    uint32_t by_slot = holders->by_slot ? MIN(playback->camera_count, playback->slot_count) : 0;
    for (uint32_t camera = 0; camera < by_slot; camera++)
        if (wanted[camera]) playback->listed[count++] = (shd_camera){camera, 1};
    for (const struct holder *h = holders->items; h < holders->items + holders->count; h++)
        if (h->camera < playback->camera_count && wanted[h->camera])
            playback->listed[count++] = h->handle;
    /* No camera at all would mean every one. */
    if (!count) playback->listed[count++] = (shd_camera){0, 1};
    return checked(playback, shd_player_set_cameras(playback->player, playback->listed, count));
}

static shd_status find_handles(struct playback *playback) {
    size_t count = 0;
    shd_camera_list(shd_player_world(playback->player), playback->listed, playback->slot_count,
                    &count);
    if (count > playback->slot_count)
        return FAIL(playback->error, SHD_DAMAGED, ": has more cameras than it says");
    shdf_place_handles(&playback->holders, playback->listed, count, playback->handles,
                       playback->camera_count);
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

/* A world forgets no shake, so one that the start lacks is looked for at the end. */
shd_status shdf_playback_replace(struct playback *playback, struct shakes shakes,
                                 struct reading *reading) {
    shd_player *player = playback->player;
    for (const shd_shake_def *def = shakes.items; def < shakes.items + shakes.count; def++) {
        shd_shake found;
        if (!shd_shake_find(shd_player_world(player), def->name, &found)) continue;
        TRY(checked(playback, shd_player_seek(player, playback->duration, NULL)));
        if (shd_shake_find(shd_player_world(player), def->name, &found))
            TRY(shdf_warn_of_replacement(def->name, shd_player_world(player), reading));
    }
    return checked(playback, shd_player_set_shakes(player, shakes.items, shakes.count));
}

shd_status shdf_playback_note(struct playback *playback, uint32_t index, const char **key,
                              const void **bytes, size_t *size) {
    index += playback->is_of_scene && index < UINT32_MAX; /* A scene's own note is the first. */
    TRY(checked(playback, shd_player_note_at(playback->player, index, key)));
    snprintf(playback->note_key, sizeof playback->note_key, "%s", *key);
    *key = playback->note_key;
    return checked(playback, shd_player_find_note(playback->player, *key, bytes, size));
}
