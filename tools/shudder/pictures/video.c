#include "video.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "defs/pace.h"

extern char **environ;

enum { MAX_ARGUMENTS = 48 };

/* ffmpeg holds frames back until it has the palette, so that comes from the first hundred. */
static const char gif_filters[] = "split[a][b];[a]trim=end_frame=100,palettegen[palette];"
                                  "[b][palette]paletteuse=dither=none";

/* The colour tags are set on the frames, since newer ffmpeg ignores them as options. */
static const char mp4_filters[] =
    "scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
    "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1";

/* clang-format off */
static const char *const gif_options[] = {"-filter_complex", gif_filters, "-f", "gif", NULL};
static const char *const mp4_options[] = {
    "-vf", mp4_filters, "-c:v", "libx264", "-preset", "veryfast", "-crf", "18", "-f", "mp4", NULL};
/* clang-format on */

/* No name of the user's reaches ffmpeg, which would read options and protocols into it: it is
 * handed the open file. An MP4 is finished by seeking back, or in a pipe is cut into fragments. */
static const char *const to_file[] = {"-y", "file:/dev/fd/1", NULL};
static const char *const to_pipe[] = {"-movflags", "frag_keyframe+empty_moov", "pipe:1", NULL};

static const char **append(const char **end, const char *const *words) {
    while (*words) *end++ = *words++;
    return end;
}

/* Returns 0 or an error number. */
static int spawn(struct video *video, const char **arguments) {
    int ends[2];
    if (pipe(ends)) return errno;
    fcntl(ends[1], F_SETFD,
          FD_CLOEXEC); /* Otherwise ffmpeg would never see the end of its input. */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(video->output.file), STDOUT_FILENO);
    video->frames = fdopen(ends[1], "wb");
    int error = video->frames ? posix_spawnp(&video->ffmpeg, *arguments, &actions, NULL,
                                             (char *const *)arguments, environ)
                              : ENOMEM;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    if (error && video->frames) fclose(video->frames);
    return error;
}

bool video_open(struct video *video, const char *path, int width, int height, double fps) {
    *video = (struct video){0};
    if (!output_open(&video->output, path)) return false;
    char size[32], rate[64];
    snprintf(size, sizeof size, "%dx%d", width, height);
    snprintf(rate, sizeof rate, "%d/%.0f", SHD_SECOND, pace_of(fps, 1).counts);
    const char *arguments[MAX_ARGUMENTS] = {0};
    const char **end = arguments;
    end = append(end, (const char *[]){"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-f",
                                       "rawvideo", "-pixel_format", "bgr0", "-video_size", size,
                                       "-framerate", rate, "-i", "pipe:0", NULL});
    end = append(end, has_extension(path, ".gif") ? gif_options : mp4_options);
    append(end, video->output.temporary ? to_file : to_pipe);

    int error = spawn(video, arguments);
    if (!error) return true;
    output_close(&video->output, false);
    if (error == ENOENT) return fail("preview needs the program ffmpeg, which is not on the PATH");
    return fail("cannot start ffmpeg: %s", strerror(error));
}

bool video_write(struct video *video, cairo_surface_t *frame) {
    cairo_surface_flush(frame);
    const unsigned char *pixels = cairo_image_surface_get_data(frame);
    size_t rows = cairo_image_surface_get_height(frame);
    video->refused |=
        fwrite(pixels, cairo_image_surface_get_stride(frame), rows, video->frames) != rows;
    return !video->refused;
}

static bool ended_well(const struct video *video, int status) {
    const char *name = video->output.name;
    struct stat file;
    if (WIFSIGNALED(status))
        return fail("cannot write %s: ffmpeg was stopped by signal %d", name, WTERMSIG(status));
    if (WEXITSTATUS(status))
        return fail("cannot write %s: ffmpeg failed with status %d", name, WEXITSTATUS(status));
    if (video->refused) return fail("cannot write %s: ffmpeg did not take every frame", name);
    if (video->output.temporary && !stat(video->output.temporary, &file) && !file.st_size)
        return fail("cannot write %s: ffmpeg wrote nothing", name);
    return true;
}

bool video_close(struct video *video, bool keep) {
    if (!keep) kill(video->ffmpeg, SIGKILL);
    video->refused |= fclose(video->frames) != 0;
    int status = 0;
    while (waitpid(video->ffmpeg, &status, 0) < 0 && errno == EINTR) continue;
    return output_close(&video->output, keep && ended_well(video, status));
}
