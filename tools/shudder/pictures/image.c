#include "image.h"

#include <cairo-svg.h>
#include <stdlib.h>

#include "../output.h"

enum { MAX_PNG_HEIGHT = 32767 }; /* cairo's limit */

struct image {
    int width, height;
    draw_fn *draw;
    void *context;
};

static cairo_status_t write_bytes(void *file, const unsigned char *bytes, unsigned int size) {
    return fwrite(bytes, 1, size, file) == size ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_WRITE_ERROR;
}

static cairo_status_t paint(struct image *image, cairo_surface_t *surface, FILE *text) {
    cairo_t *cr = cairo_create(surface);
    divert_text(cr, text);
    fill_box(cr, (struct box){0, 0, image->width, image->height}, 0, PAPER, 1);
    image->height = (int)ceil(image->draw(cr, image->context));
    cairo_status_t status = cairo_status(cr);
    cairo_destroy(cr);
    return status;
}

/* With no file, this only finds the height. */
static cairo_status_t write_png(struct image *image, FILE *file) {
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, image->width, image->height);
    cairo_status_t status = paint(image, surface, NULL);
    if (!status && file) status = cairo_surface_write_to_png_stream(surface, write_bytes, file);
    cairo_surface_destroy(surface);
    return status;
}

/* cairo draws the shapes, and the text goes in before its closing tag. */
static cairo_status_t write_svg(struct image *image, FILE *file) {
    char *shapes = NULL, *text = NULL;
    size_t shapes_size, text_size;
    FILE *shapes_file = open_memstream(&shapes, &shapes_size);
    FILE *text_file = open_memstream(&text, &text_size);
    cairo_status_t status = CAIRO_STATUS_NO_MEMORY;
    if (shapes_file && text_file) {
        cairo_surface_t *surface = cairo_svg_surface_create_for_stream(write_bytes, shapes_file,
                                                                       image->width, image->height);
        cairo_svg_surface_set_document_unit(surface, CAIRO_SVG_UNIT_PX);
        status = paint(image, surface, text_file);
        cairo_surface_finish(surface);
        if (!status) status = cairo_surface_status(surface);
        cairo_surface_destroy(surface);
    }
    if (shapes_file && fclose(shapes_file)) status = CAIRO_STATUS_NO_MEMORY;
    if (text_file && fclose(text_file)) status = CAIRO_STATUS_NO_MEMORY;
    const char *end = status ? NULL : strstr(shapes, "</svg>");
    if (end) fprintf(file, "%.*s%s%s", (int)(end - shapes), shapes, text, end);
    free(shapes);
    free(text);
    return status || end ? status : CAIRO_STATUS_WRITE_ERROR;
}

bool write_image(const char *path, int width, draw_fn *draw, void *context) {
    struct image image = {width, 1, draw, context};
    bool svg = has_extension(path, ".svg");
    cairo_status_t status = write_png(&image, NULL);
    if (!svg && image.height > MAX_PNG_HEIGHT)
        return fail("%s would pass the limit of %d pixels in height; use --camera, --brief or SVG",
                    path, MAX_PNG_HEIGHT);
    struct output output;
    if (!output_open(&output, path)) return false;
    if (!status) status = (svg ? write_svg : write_png)(&image, output.file);
    bool ok = output_ok(&output) &&
              (!status || fail("cannot draw %s: %s", path, cairo_status_to_string(status)));
    return output_close(&output, ok);
}
