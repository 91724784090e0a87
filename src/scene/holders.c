#include "scene/holders.h"

#include <stdlib.h>

#include "json/document.h"

static int by_handle(const void *left, const void *right) {
    const shd_camera *a = left, *b = right;
    if (a->slot != b->slot) return a->slot < b->slot ? -1 : 1;
    return (a->generation > b->generation) - (a->generation < b->generation);
}

/* Lists each handle once, with no camera yet. */
static shd_status list_handles(struct holders *holders, struct stays stays,
                               struct reading *reading) {
    TAKE(reading, holders->items, stays.count);
    struct holder *items = holders->items;
    for (size_t i = 0; i < stays.count; i++)
        items[i] = (struct holder){stays.items[i].camera, NO_CAMERA};
    qsort(items, stays.count, sizeof *items, by_handle);
    for (size_t i = 0; i < stays.count; i++)
        if (!i || by_handle(&items[i], &items[i - 1])) items[holders->count++] = items[i];
    return SHD_OK;
}

static struct holder *holder_of(const struct holders *holders, const shd_camera_stay *stay) {
    return bsearch(&stay->camera, holders->items, holders->count, sizeof *holders->items,
                   by_handle);
}

shd_status shdf_find_holders(struct holders *holders, struct stays stays,
                             const struct camera_names *names, struct reading *reading) {
    holders->by_slot = true;
    TRY(list_handles(holders, stays, reading));
    for (size_t i = 0; i < stays.count; i++) {
        const shd_camera_stay *stay = &stays.items[i];
        uint32_t *camera = &holder_of(holders, stay)->camera;
        *camera = stay->camera.slot;
        if (stay->name) TRY(shdf_names_find_one(names, stay->name, camera, reading->error));
    }
    return SHD_OK;
}

struct naming {
    struct camera_names *names;
    struct reading *reading;
    bool by_slot;
    bool *was_held;   /* by slot */
    shd_time *left;   /* by camera: when its latest stay ended */
    json_t *suffixes; /* for each name that clashed, the last N of its NAME#N */
};

static shd_status add_camera(struct naming *naming, const char *stem, bool is_taken,
                             uint32_t *camera) {
    char numbered[LONGEST_CAMERA_NAME + 1];
    const char *name = stem;
    struct error *error = naming->reading->error;
    for (; is_taken || json_object_get(naming->names->by_name, name); is_taken = false) {
        size_t last = (size_t)json_integer_value(json_object_get(naming->suffixes, stem));
        TRY(shdf_declare(naming->suffixes, stem, MAX(last, 1) + 1, false, error));
        snprintf(numbered, sizeof numbered, "%s#%u", stem, (unsigned)MAX(last, 1) + 1);
        name = numbered;
    }
    *camera = naming->names->camera_count;
    TRY(shdf_copy_text(naming->reading, name, &name));
    return shdf_names_add(naming->names, name, false, 1, error);
}

/* A name that comes back is the same player, unless its first bearer is still there. */
static shd_status find_camera(struct naming *naming, const shd_camera_stay *stay,
                              uint32_t *camera) {
    if (stay->name) {
        json_t *family = json_object_get(naming->names->by_name, stay->name);
        *camera = family ? naming->names->families[json_integer_value(family)].cameras.first : 0;
        if (family && naming->left[*camera] <= stay->start) return SHD_OK;
        return add_camera(naming, stay->name, false, camera);
    }
    bool *was_held = &naming->was_held[stay->camera.slot];
    if (naming->by_slot && !*was_held) {
        *was_held = true;
        *camera = stay->camera.slot;
        return SHD_OK;
    }
    char stem[CAMERA_NAME_SIZE];
    snprintf(stem, sizeof stem, "camera.%u", stay->camera.slot);
    return add_camera(naming, stem, naming->by_slot, camera);
}

static shd_status name_all(struct holders *holders, struct stays stays, struct naming *naming) {
    for (size_t i = 0; i < stays.count; i++) {
        const shd_camera_stay *stay = &stays.items[i];
        if (stay->camera.slot >= stays.slot_count)
            return FAIL(naming->reading->error, SHD_DAMAGED, ": has more cameras than it says");
        if (stay->start == stay->end) continue; /* It never took a step. */
        uint32_t *camera = &holder_of(holders, stay)->camera;
        if (*camera == NO_CAMERA) TRY(find_camera(naming, stay, camera));
        naming->left[*camera] = MAX(naming->left[*camera], stay->end);
    }
    return SHD_OK;
}

/* Where a game names none, camera i is the first to hold slot i, and later holders follow. */
shd_status shdf_name_holders(struct holders *holders, struct stays stays,
                             struct camera_names *names, struct reading *reading) {
    holders->by_slot = true;
    for (size_t i = 0; i < stays.count; i++) holders->by_slot &= !stays.items[i].name;
    struct naming naming = {names, reading, .by_slot = holders->by_slot};
    TRY(list_handles(holders, stays, reading));
    TAKE(reading, names->families, holders->count + 1);
    TAKE(reading, naming.was_held, stays.slot_count);
    TAKE(reading, naming.left, (size_t)stays.slot_count + holders->count);
    if (holders->by_slot)
        TRY(shdf_names_add(names, "camera", true, stays.slot_count, reading->error));
    naming.suffixes = json_object();
    shd_status status = name_all(holders, stays, &naming);
    json_decref(naming.suffixes);
    return status;
}

void shdf_place_handles(const struct holders *holders, const shd_camera *listed, size_t count,
                        shd_camera *handles, uint32_t camera_count) {
    memset(handles, 0, camera_count * sizeof *handles);
    uint32_t h = 0;
    for (const shd_camera *handle = listed; handle < listed + count; handle++) {
        while (h < holders->count && by_handle(&holders->items[h], handle) < 0) h++;
        uint32_t camera = holders->by_slot ? handle->slot : NO_CAMERA;
        if (h < holders->count && !by_handle(&holders->items[h], handle) &&
            holders->items[h].camera != NO_CAMERA)
            camera = holders->items[h].camera;
        if (camera < camera_count) handles[camera] = *handle;
    }
}
