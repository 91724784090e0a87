/* Holds a build of the core to the golden hashes. With no arguments, it checks them. */
#include "flush.h"
#include "scenario.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "usage: shudder-goldens check [BACKEND]...  every scene on every backend; those named must be "
    "there\n"
    "       shudder-goldens record FILE         writes a recording\n"
    "       shudder-goldens play FILE...        plays recordings, from any platform\n"
    "       shudder-goldens print FILE          a new goldens.h, recording into FILE on the way\n";

/* One row for each scene, and a last one for the recording. */
static const struct golden goldens[] = {
#include "goldens.h"
};

static bool matches(const char *scene, const uint64_t hashes[COLUMNS], const char *where) {
    static const char *const columns[COLUMNS] = {"poses", "views", "readings", "states",
                                                 "snapshots"};
    const struct golden *golden = goldens;
    while (golden < goldens + COUNT(goldens) - 1 && strcmp(golden->scene, scene) != 0) golden++;
    bool same = true;
    for (int column = 0; column < COLUMNS; column++) {
        if (hashes[column] == golden->hashes[column]) continue;
        printf("%s: scene %s: the %s hash to %016" PRIx64 ", not %016" PRIx64 "\n", where, scene,
               columns[column], hashes[column], golden->hashes[column]);
        same = false;
    }
    return same;
}

static bool flushes(void) {
    volatile float smallest_normal = FLT_MIN, half = smallest_normal / 2;
    return half * 2 == 0;
}

static bool check_backend(const char *backend, bool flush) {
    char where[64];
    snprintf(where, sizeof where, "%s, flush-to-zero %s", backend, flush ? "on" : "off");
    bool same = true;
    for (size_t i = 0; i < scene_count; i++) {
        uint64_t hashes[COLUMNS];
        run_scene(&scenes[i], backend, NULL, hashes);
        same &= matches(scenes[i].name, hashes, where);
    }
    if (flushes() != flush) {
        printf("%s: the processor is not in that mode\n", where);
        same = false;
    }
    printf("%s: %s\n", where, same ? "same bits" : "DIFFERENT");
    return same;
}

static bool check(char **required) {
    for (; *required; required++) {
        uint32_t i = 0;
        while (shd_backend_name(i) && strcmp(shd_backend_name(i), *required) != 0) i++;
        if (shd_backend_name(i)) continue;
        printf("this build has no %s backend that runs here\n", *required);
        return false;
    }
    bool same = true;
    for (uint32_t i = 0; shd_backend_name(i); i++)
        for (int flush = 1; flush >= 0; flush--)
            if (flush_to_zero(flush)) same &= check_backend(shd_backend_name(i), flush);
    if (!same) puts("If the motion was meant to change, run: tools/test --refresh-goldens");
    return same;
}

static FILE *opened(FILE *file, const char *name) {
    if (file) return file;
    perror(name);
    exit(1);
}

static bool record(const char *path) {
    FILE *file = opened(fopen(path, "wb"), path);
    uint64_t hashes[COLUMNS];
    run_scene(&scenes[0], NULL, file, hashes);
    if (fclose(file) == 0) return matches(scenes[0].name, hashes, "while recording");
    perror(path);
    return false;
}

static bool play(char **paths) {
    int played = 0, same = 0;
    for (; paths[played]; played++) {
        FILE *file = opened(fopen(paths[played], "rb"), paths[played]);
        uint64_t hashes[COLUMNS];
        run_recording(file, hashes);
        fclose(file);
        same += matches("recording", hashes, paths[played]);
    }
    printf("%d of %d recordings play to the same bits\n", same, played);
    return same == played;
}

static void print_row(const char *scene, const uint64_t hashes[COLUMNS]) {
    printf("{\"%s\", {", scene);
    for (int column = 0; column < COLUMNS; column++)
        printf("0x%016" PRIx64 "u%s", hashes[column], column + 1 < COLUMNS ? ", " : "}},\n");
}

static bool print(const char *scratch) {
    puts("/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. "
         "*/\n"
         "/* clang-format off */");
    uint64_t hashes[COLUMNS];
    FILE *file = opened(fopen(scratch, "w+b"), scratch);
    for (size_t i = 0; i < scene_count; i++) {
        run_scene(&scenes[i], "scalar", i == 0 ? file : NULL, hashes);
        print_row(scenes[i].name, hashes);
    }
    run_recording(file, hashes);
    print_row("recording", hashes);
    return fclose(file) == 0;
}

int main(int argc, char **argv) {
    if (argc == 1) return !check(argv + 1);
    if (!strcmp(argv[1], "check")) return !check(argv + 2);
    if (!strcmp(argv[1], "record") && argc == 3) return !record(argv[2]);
    if (!strcmp(argv[1], "play") && argc > 2) return !play(argv + 2);
    if (!strcmp(argv[1], "print") && argc == 3) return !print(argv[2]);
    fputs(usage, stderr);
    return 2;
}
