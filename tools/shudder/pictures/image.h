/* A still picture on its way to a PNG or SVG file. */
#ifndef SHUDDER_IMAGE_H
#define SHUDDER_IMAGE_H

#include "draw.h"

/* Draws a picture, and returns how tall it came out. */
typedef double draw_fn(cairo_t *cr, void *context);

/* Writes the picture in the format that the extension of `path` names, whole or not at all. */
bool write_image(const char *path, int width, draw_fn *draw, void *context);

#endif
