#include "output.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *volatile unfinished;
static struct stat *inputs;
static size_t input_count;

static void remove_unfinished(void) {
    if (unfinished) unlink(unfinished);
}

static void on_signal(int number) {
    if (unfinished) unlink(unfinished);
    signal(number, SIG_DFL);
    raise(number);
}

static void remove_on_exit(const char *path) {
    static const int signals[] = {SIGHUP, SIGINT, SIGTERM};
    static bool prepared;
    unfinished = path;
    if (prepared) return;
    prepared = true;
    atexit(remove_unfinished);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], on_signal) == SIG_IGN) signal(signals[i], SIG_IGN);
}

static bool cannot_write(const struct output *output) {
    return fail("cannot write %s: %s", output->name, strerror(errno ? errno : EIO));
}

/* The temporary file lies beside the one that `path` leads to, so that a rename is all it takes and
 * a link stays a link. */
static FILE *open_temporary(struct output *output, const char *path, const struct stat *old) {
    output->path = old ? realpath(path, NULL) : strdup(path);
    if (!output->path || (old && access(path, W_OK))) return NULL;
    size_t size = strlen(output->path) + sizeof ".XXXXXX";
    output->temporary = allocate(size, 1);
    snprintf(output->temporary, size, "%s.XXXXXX", output->path);
    int descriptor = mkstemp(output->temporary);
    if (descriptor < 0) return NULL;
    remove_on_exit(output->temporary);
    mode_t mask = umask(0);
    umask(mask);
    fchmod(descriptor, old ? old->st_mode & 0777 : 0666 & ~mask);
    return fdopen(descriptor, "wb");
}

static void forget(struct output *output) {
    if (output->temporary) remove_unfinished();
    if (output->temporary) unfinished = NULL;
    free(output->temporary);
    free(output->path);
    *output = (struct output){0};
}

static bool is_input(const struct stat *file) {
    for (size_t i = 0; i < input_count; i++)
        if (inputs[i].st_dev == file->st_dev && inputs[i].st_ino == file->st_ino) return true;
    return false;
}

void output_spare(const char *path) {
    struct stat file;
    if (!path || (strcmp(path, "-") ? stat(path, &file) : fstat(STDIN_FILENO, &file))) return;
    if (!S_ISREG(file.st_mode) || is_input(&file)) return;
    struct stat *longer = allocate(input_count + 1, sizeof *longer);
    if (inputs) memcpy(longer, inputs, input_count * sizeof *inputs);
    free(inputs);
    inputs = longer;
    inputs[input_count++] = file;
}

bool output_open(struct output *output, const char *path) {
    *output = (struct output){.file = stdout, .name = "standard output"};
    bool is_standard = !path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout");
    if (!is_standard) output->name = path;
    struct stat old;
    bool exists = !(is_standard ? fstat(STDOUT_FILENO, &old) : stat(path, &old));
    if (exists && is_input(&old)) return fail("cannot write %s: it is an input", output->name);
    if (is_standard) return true;
    output->file = exists && !S_ISREG(old.st_mode)
                       ? fopen(path, "wb")
                       : open_temporary(output, path, exists ? &old : NULL);
    if (output->file) return true;
    cannot_write(output);
    forget(output);
    return false;
}

bool output_ok(const struct output *output) {
    return !ferror(output->file) || cannot_write(output);
}

bool output_close(struct output *output, bool keep) {
    if (keep && (fflush(output->file) || ferror(output->file))) keep = cannot_write(output);
    if (keep && output->temporary && fsync(fileno(output->file))) keep = cannot_write(output);
    if (output->file != stdout && fclose(output->file) && keep) keep = cannot_write(output);
    if (keep && output->temporary && rename(output->temporary, output->path))
        keep = cannot_write(output);
    forget(output);
    return keep;
}
