#include "scene/names.h"

#include <stdlib.h>

#include "json/document.h"
#include "json/suggest.h"

shd_status shdf_cast_add(struct cast *cast, const char *name, bool numbered, uint32_t count,
                         struct error *error) {
    if (count > SHD_MAX_CAMERAS - cast->camera_count)
        return FAIL(error, SHD_LIMIT, "count: takes the scene past the limit of %d cameras",
                    SHD_MAX_CAMERAS);
    TRY(shdf_declare(cast->by_name, name, cast->family_count, true, error));
    cast->families[cast->family_count++] =
        (struct family){name, numbered, {cast->camera_count, count}};
    cast->camera_count += count;
    return SHD_OK;
}

static const struct family *find_family(const struct cast *cast, const char *name) {
    json_t *index = json_object_get(cast->by_name, name);
    return index ? &cast->families[json_integer_value(index)] : NULL;
}

/* The numbered family that NAME.N would be in, with N in `copy`; or NULL. */
static const struct family *split_name(const struct cast *cast, const char *name, uint32_t *copy) {
    const char *dot = strrchr(name, '.');
    if (!dot || dot - name > SHD_MAX_NAME) return NULL;
    size_t digits = strspn(dot + 1, "0123456789");
    if (!digits || digits > 9 || dot[1 + digits] || (digits > 1 && dot[1] == '0')) return NULL;
    char stem[SHD_MAX_NAME + 1] = {0};
    const struct family *family = find_family(cast, memcpy(stem, name, (size_t)(dot - name)));
    *copy = (uint32_t)strtoul(dot + 1, NULL, 10);
    return family && family->numbered ? family : NULL;
}

shd_status shdf_cast_check(const struct cast *cast, struct error *error) {
    for (uint32_t f = 0, copy; f < cast->family_count; f++) {
        const struct family *other = split_name(cast, cast->families[f].name, &copy);
        if (other && copy < other->cameras.count)
            return FAIL(error, SHD_INVALID, "[%u].name: \"%s\" is a copy of \"%s\" already", f,
                        cast->families[f].name, other->name);
    }
    return SHD_OK;
}

shd_status shdf_cast_find(const struct cast *cast, const char *name, struct range *cameras,
                          struct error *error) {
    const struct family *family = find_family(cast, name);
    if (family) return *cameras = family->cameras, SHD_OK;
    uint32_t copy;
    family = split_name(cast, name, &copy);
    if (family && copy < family->cameras.count)
        return *cameras = (struct range){family->cameras.first + copy, 1}, SHD_OK;

    shdi_error_set(error, ": no camera is named \"%.140s\"", name);
    if (family && family->cameras.count) {
        shdi_error_append(error, "; the last copy is %s.%u", family->name,
                          family->cameras.count - 1);
        return SHD_NOT_FOUND;
    }
    struct suggestion names = {.word = name};
    const char *other;
    json_t *index;
    json_object_foreach(cast->by_name, other, index) shdf_consider(&names, other);
    shdf_suggest(&names, error);
    return SHD_NOT_FOUND;
}

shd_status shdf_cast_find_one(const struct cast *cast, const char *name, uint32_t *camera,
                              struct error *error) {
    struct range cameras;
    TRY(shdf_cast_find(cast, name, &cameras, error));
    *camera = cameras.first;
    if (cameras.count == 1) return SHD_OK;
    return FAIL(error, SHD_INVALID, ": \"%s\" is %u cameras; name one, such as %s.0", name,
                cameras.count, name);
}

uint32_t shdf_family_of(const struct cast *cast, uint32_t camera) {
    uint32_t low = 0, high = cast->family_count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        *(cast->families[middle].cameras.first <= camera ? &low : &high) = middle;
    }
    return low;
}

const char *shdf_copy_name(const struct family *family, uint32_t copy,
                           char name[CAMERA_NAME_SIZE]) {
    if (!family->numbered) return family->name;
    snprintf(name, CAMERA_NAME_SIZE, "%s.%u", family->name, copy);
    return name;
}
