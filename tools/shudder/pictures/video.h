/* Frames on their way through ffmpeg to an MP4 or GIF file, which appears whole or not at all. */
#ifndef SHUDDER_VIDEO_H
#define SHUDDER_VIDEO_H

#include <cairo.h>
#include <sys/types.h>

#include "../output.h"

struct video {
    struct output output;
    FILE *frames; /* ffmpeg's standard input */
    pid_t ffmpeg;
    bool refused; /* It stopped taking frames. */
};

/* Each reports its own failure, but that of a write is left to video_close. */
bool video_open(struct video *video, const char *path, int width, int height, double fps);
bool video_write(struct video *video, cairo_surface_t *frame);
bool video_close(struct video *video, bool keep);

#endif
