#include "defs/signals.h"

#include "base/hash.h"
#include "shudder/shake.h"

#define SIGNAL_NAME(constant, name, function) name,
static const char *const names[SIGNAL_VALUE] = {SIGNALS_OF_CAMERAS(SIGNAL_NAME)
                                                    SIGNALS_OF_PLAYS(SIGNAL_NAME)};

const char *shd_signal_name(uint32_t index) { return index < SIGNAL_VALUE ? names[index] : NULL; }

enum signal shdi_signal_find(const char *name) {
    char family[sizeof "value."] = {0};
    for (size_t i = 0; i < sizeof family - 1 && name[i]; i++) family[i] = name[i];
    if (shdi_same_but_case(family, "value.") && *value_name(name)) return SIGNAL_VALUE;
    for (int i = 0; i < SIGNAL_VALUE; i++)
        if (shdi_same_but_case(name, names[i])) return (enum signal)i;
    return SIGNAL_UNKNOWN;
}

shd_status shdi_signal_check(const char *name, struct error *error) {
    if (shdi_signal_find(name) != SIGNAL_UNKNOWN) return SHD_OK;
    /* List the family that the name starts with; with none, list the families. */
    size_t family = strcspn(name, ".") + 1;
    bool listed = false;
    shdi_error_set(error, ": \"%s\" is not a signal; use ", name);
    for (int i = 0; i < SIGNAL_EFFORT; i++)
        if (!strncmp(name, names[i], family)) {
            shdi_error_append(error, "%s, ", names[i]);
            listed = true;
        }
    if (!listed) shdi_error_append(error, "camera.speed or another camera.*, character.*, ");
    for (int i = SIGNAL_EFFORT; !listed && i < SIGNAL_VALUE; i++)
        shdi_error_append(error, "%s, ", names[i]);
    shdi_error_append(error, "or value.NAME for a number that the game feeds in");
    return SHD_INVALID;
}

const char *const shdi_built_in_events[8] = {"footstep", "land", "jump", "crouch",
                                             "stand",    "jolt", "jolt", "whip_pan"};
