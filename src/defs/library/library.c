/* Finding a built-in shake by name or by place, and the rigs. */
#include "defs/library/library.h"

#include "defs/library/sketch.h"
#include "defs/suggest.h"

static const struct library_entry *const families[] = {
    shdi_handheld_family, shdi_body_family,  shdi_impact_family, shdi_weapon_family,
    shdi_world_family,    shdi_state_family, shdi_screen_family, NULL};

static const struct library_entry *entry_at(uint32_t index) {
    for (size_t family = 0; families[family]; family++)
        for (const struct library_entry *entry = families[family]; entry->name; entry++)
            if (index-- == 0) return entry;
    return NULL;
}

const char *shd_library_shake_name(uint32_t index) {
    const struct library_entry *entry = entry_at(index);
    return entry ? entry->name : NULL;
}

bool shdi_library_shake(const char *name, struct library_shake *out) {
    const struct library_entry *entry;
    for (uint32_t index = 0; name && (entry = entry_at(index)) != NULL; index++) {
        if (strcmp(entry->name, name) != 0) continue;
        shd_shake_def_init(&out->def, sizeof out->def);
        out->def.name = entry->name;
        out->def.layers = out->layers;
        entry->write(out);
        return true;
    }
    return false;
}

static const struct rig {
    const char *name, *handheld, *also_running[LIBRARY_RIG_SHAKES - 1];
    float transient_scale;
    const char *about;
} rigs[] = {
    {"tripod",
     "handheld_tripod",
     {NULL},
     0.5f,
     "Locked off: all but still, and hits arrive at half strength. For menus, wide shots and "
     "fixed spectators."},
    {"documentary",
     "handheld_shoulder",
     {"handheld_follow"},
     1,
     "A calm operator with the camera on a shoulder, a little behind each pan. Give the camera "
     "its shots."},
    {"action",
     "handheld_action",
     {"handheld_follow", "impact_crash"},
     1.3f,
     "A restless operator in the thick of it, thrown by sudden stops, and hits arrive 30% harder. "
     "Give the camera its shots."},
    {"roaming",
     "handheld_roam",
     {"handheld_follow"},
     1,
     "A loose operator who wanders about the scene, a little behind each pan. Give the camera its "
     "shots."},
    {"passenger",
     "handheld_car",
     {"handheld_follow", "impact_crash"},
     1,
     "An operator in a moving car, thrown by sudden stops. Give the camera its shots."},
    {"off_road",
     "handheld_off_road",
     {"impact_crash"},
     1.3f,
     "A rigid mount on a rough track, with no arms to soften it: hits arrive 30% harder. Give the "
     "camera its shots."},
    {"long_lens",
     "handheld_long_lens",
     {NULL},
     0.25f,
     "A distant operator with a narrow view, which magnifies every turn: hits arrive at a quarter "
     "of their strength."},
};

const char *shd_library_rig_name(uint32_t index) {
    return index < COUNT_OF(rigs) ? rigs[index].name : NULL;
}

bool shdi_library_rig(const char *name, shd_rig_def *out) {
    for (const struct rig *rig = rigs; name && rig < rigs + COUNT_OF(rigs); rig++) {
        if (strcmp(rig->name, name) != 0) continue;
        shd_rig_def_init(out, sizeof *out);
        out->name = rig->name;
        out->about = rig->about;
        out->handheld = rig->handheld;
        out->transient_scale = rig->transient_scale;
        out->also_running = rig->also_running;
        for (size_t i = 0; i < COUNT_OF(rig->also_running); i++)
            out->also_running_count += rig->also_running[i] != NULL;
        return true;
    }
    return false;
}

shd_status shdi_library_lacks(const char *what, const char *name,
                              const char *(*names)(uint32_t index), struct error *error) {
    struct suggestion hint = {.word = name};
    shdi_consider_all(&hint, names);
    shdi_error_set(error, "name: the library has no %s named \"%.127s\"", what, name);
    shdi_suggest(&hint, error);
    return SHD_NOT_FOUND;
}
