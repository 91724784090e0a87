#include "scene/names.h"

#include <stdlib.h>

#include "defs/suggest.h"
#include "json/document.h"

shd_status shdf_names_add(struct camera_names *names, const char *name, bool numbered,
                          uint32_t count, struct error *error) {
    if (count > SHD_MAX_CAMERAS - names->camera_count)
        return FAIL(error, SHD_LIMIT, "count: takes the scene past the limit of %d cameras",
                    SHD_MAX_CAMERAS);
    TRY(shdf_declare(names->by_name, name, names->family_count, true, error));
    names->families[names->family_count++] =
        (struct family){name, numbered, {names->camera_count, count}};
    names->camera_count += count;
    return SHD_OK;
}

static const struct family *find_family(const struct camera_names *names, const char *name) {
    json_t *index = json_object_get(names->by_name, name);
    return index ? &names->families[json_integer_value(index)] : NULL;
}

/* The numbered family that NAME.N would be in, with N in `copy`; or NULL. */
static const struct family *split_name(const struct camera_names *names, const char *name,
                                       uint32_t *copy) {
    const char *dot = strrchr(name, '.');
    if (!dot || dot - name > SHD_MAX_NAME) return NULL;
    size_t digits = strspn(dot + 1, "0123456789");
    if (!digits || digits > 9 || dot[1 + digits] || (digits > 1 && dot[1] == '0')) return NULL;
    char stem[SHD_MAX_NAME + 1] = {0};
    const struct family *family = find_family(names, memcpy(stem, name, (size_t)(dot - name)));
    *copy = (uint32_t)strtoul(dot + 1, NULL, 10);
    return family && family->numbered ? family : NULL;
}

shd_status shdf_names_check(const struct camera_names *names, struct error *error) {
    for (uint32_t f = 0, copy; f < names->family_count; f++) {
        const struct family *other = split_name(names, names->families[f].name, &copy);
        if (other && copy < other->cameras.count)
            return FAIL(error, SHD_INVALID, "[%u].name: \"%s\" is a copy of \"%s\" already", f,
                        names->families[f].name, other->name);
    }
    return SHD_OK;
}

shd_status shdf_names_find(const struct camera_names *names, const char *name,
                           struct range *cameras, struct error *error) {
    const struct family *family = find_family(names, name);
    if (family) {
        *cameras = family->cameras;
        return SHD_OK;
    }
    uint32_t copy = 0;
    family = split_name(names, name, &copy);
    *cameras = (struct range){family ? family->cameras.first + copy : 0, 1};
    if (family && copy < family->cameras.count) return SHD_OK;

    shdi_error_set(error, ": no camera is named \"%.140s\"", name);
    if (family && family->cameras.count) {
        shdi_error_append(error, "; the last copy is %s.%u", family->name,
                          family->cameras.count - 1);
        return SHD_NOT_FOUND;
    }
    struct suggestion hint = {.word = name};
    const char *other;
    json_t *index;
    json_object_foreach(names->by_name, other, index) shdi_consider(&hint, other);
    shdi_suggest(&hint, error);
    return SHD_NOT_FOUND;
}

shd_status shdf_names_find_one(const struct camera_names *names, const char *name, uint32_t *camera,
                               struct error *error) {
    struct range cameras;
    TRY(shdf_names_find(names, name, &cameras, error));
    *camera = cameras.first;
    if (cameras.count == 1) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": \"%s\" is %u cameras; name one, such as %s.0", name,
                cameras.count, name);
}

uint32_t shdf_family_of(const struct camera_names *names, uint32_t camera) {
    uint32_t low = 0, high = names->family_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (names->families[middle].cameras.first <= camera)
            low = middle;
        else
            high = middle;
    }
    return low;
}

const char *shdf_camera_name(const struct camera_names *names, uint32_t camera,
                             char name[CAMERA_NAME_SIZE]) {
    const struct family *family = &names->families[shdf_family_of(names, camera)];
    if (!family->numbered) return family->name;
    snprintf(name, CAMERA_NAME_SIZE, "%s.%u", family->name, camera - family->cameras.first);
    return name;
}
