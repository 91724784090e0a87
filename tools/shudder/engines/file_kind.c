#include "file_kind.h"

#include <stdio.h>
#include <strings.h>

#define FROM_UNREAL                                                                                \
    "export the shake as JSON, with FModel's Save Properties or with export_camera_shakes.py"

/* A file is told by so many of its first bytes. */
enum { HEAD_BYTES = 512 };

static const struct {
    const char *extensions; /* with a space after each */
    const char *refusal;
} unreadable[] = {
    {".uasset .uexp .umap .pak .utoc .ucas ", "is one of Unreal's binary files; " FROM_UNREAL},
    {".t3d .copy ", "is Unreal's text export, which leaves out what it inherits; " FROM_UNREAL},
    {".unity .prefab .meta .unitypackage ",
     "is no noise profile; give the NoiseSettings .asset that the camera's Noise Profile names"},
    {".fbx .glb .gltf .abc .usd .usda .usdc .usdz .blend .ma .mb .c4d .hip .nk .anim ",
     "is a 3D scene; export its camera as a .chan file, and import that"},
};

bool has_text(const char *text, size_t size, const char *wanted) {
    size_t length = strlen(wanted);
    for (size_t i = 0; i + length <= size; i++)
        if (!memcmp(text + i, wanted, length)) return true;
    return false;
}

static bool is_among(const char *extension, const char *list) {
    for (; *list; list += strcspn(list, " ") + 1)
        if (strcspn(list, " ") == strlen(extension) &&
            !strncasecmp(list, extension, strlen(extension)))
            return true;
    return false;
}

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

/* A take's title may start with a bracket too, but no object follows that. */
static bool is_json(const char *start) {
    if (*start == '[') start += 1 + strspn(start + 1, " \t\r\n");
    return *start == '{';
}

shd_status find_file_kind(const char *path, const char *text, size_t size, enum file_kind *kind,
                          struct error *error) {
    char head[HEAD_BYTES + 1] = "";
    if (size) memcpy(head, text, MIN(size, HEAD_BYTES));
    const char *start = starts_with(head, "\xef\xbb\xbf") ? head + 3 : head;
    start += strspn(start, " \t\r\n");
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') : "";
    if (starts_with(head, "\xc1\x83\x2a\x9e")) extension = ".uasset";
    if (starts_with(start, "Begin Object") || starts_with(start, "Begin Map")) extension = ".t3d";
    for (size_t i = 0; i < COUNT_OF(unreadable); i++)
        if (is_among(extension, unreadable[i].extensions))
            return FAIL(error, SHD_UNSUPPORTED, ": %s", unreadable[i].refusal);

    bool is_asset = is_among(extension, ".asset ");
    bool is_utf16 = starts_with(head, "\xff\xfe") || starts_with(head, "\xfe\xff");
    if (is_asset && strlen(head) < MIN(size, HEAD_BYTES))
        return FAIL(error, SHD_UNSUPPORTED, "%s",
                    is_utf16 ? ": is UTF-16; save it as text in UTF-8"
                             : ": is a binary asset; in Unity's Editor settings, set Asset "
                               "Serialization to Force Text, and save it again");
    if (is_asset || starts_with(start, "%YAML"))
        *kind = FILE_UNITY_YAML;
    else
        *kind = is_among(extension, ".json ") || is_json(start) ? FILE_UNREAL_JSON : FILE_TAKE;
    return SHD_OK;
}
