#include "draw.h"

#include <stdarg.h>

#define FONT "Inter" /* If it is missing, fontconfig uses the system's own. */
#define ELLIPSIS "…"
enum { MAX_TEXT = 1200 };

static const cairo_user_data_key_t diverted;

colour blend(colour from, colour to, double part) {
    colour mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double a = from >> shift & 255;
        double b = to >> shift & 255;
        mixed |= (colour)lround(a + (b - a) * clamp(part, 0, 1)) << shift;
    }
    return mixed;
}

colour group_colour(uint32_t group) {
    static const colour colours[] = {0x5cc8ff, 0x5fe0a8, 0xc5e36b, 0xffd866,
                                     0xff7a85, 0xf58be0, 0xa895ff, 0xd8dcea};
    return blend(colours[group % COUNT_OF(colours)], PAPER, group < COUNT_OF(colours) ? 0 : 0.35);
}

void use_colour(cairo_t *cr, colour ink, double alpha) {
    cairo_set_source_rgba(cr, (ink >> 16) / 255.0, (ink >> 8 & 255) / 255.0, (ink & 255) / 255.0,
                          alpha);
}

void outline_box(cairo_t *cr, struct box box, double radius) {
    double r = MIN(radius, MIN(box.w, box.h) / 2);
    if (r <= 0) {
        cairo_rectangle(cr, box.x, box.y, box.w, box.h);
        return;
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, box.x + box.w - r, box.y + r, r, -M_PI_2, 0);
    cairo_arc(cr, box.x + box.w - r, box.y + box.h - r, r, 0, M_PI_2);
    cairo_arc(cr, box.x + r, box.y + box.h - r, r, M_PI_2, M_PI);
    cairo_arc(cr, box.x + r, box.y + r, r, M_PI, 3 * M_PI_2);
    cairo_close_path(cr);
}

void fill_box(cairo_t *cr, struct box box, double radius, colour ink, double alpha) {
    if (box.w <= 0 || box.h <= 0) return;
    use_colour(cr, ink, alpha);
    outline_box(cr, box, radius);
    cairo_fill(cr);
}

void fill_disc(cairo_t *cr, double x, double y, double radius, colour ink, double alpha) {
    fill_box(cr, (struct box){x - radius, y - radius, 2 * radius, 2 * radius}, radius, ink, alpha);
}

static bool is_continuation(char byte) { return (byte & 0xc0) == 0x80; }

/* Returns the bytes in the character at `text`, or 0 if cairo or XML refuses it, which spoils the
 * whole picture. File names need not be UTF-8 at all. */
static size_t character_length(const char *text) {
    static const uint32_t min_code[] = {0, 0x20, 0x80, 0x800, 0x10000};
    uint32_t first = (unsigned char)*text;
    size_t length = first < 0x80 ? 1 : first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    uint32_t code = length == 1 ? first : first & 0xffU >> length;
    for (size_t i = 1; i < length; i++) {
        if (!is_continuation(text[i])) return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    bool reserved = (code >= 0xd800 && code < 0xe000) || (code >= 0xfdd0 && code < 0xfdf0) ||
                    (code & 0xfffe) == 0xfffe || code > 0x10ffff;
    return is_continuation(*text) || code < min_code[length] || reserved ? 0 : length;
}

void make_printable(char *text) {
    while (*text) {
        size_t length = character_length(text);
        if (!length) *text = (unsigned char)*text < ' ' ? ' ' : '?';
        text += MAX(length, 1);
    }
}

static double advance(cairo_t *cr, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cr, text, &extents);
    return extents.x_advance;
}

/* Chooses the font, and cleans and shortens `text`, whose buffer must hold an ellipsis more. */
static double prepare(cairo_t *cr, struct style style, char *text) {
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    cairo_select_font_face(cr, FONT, CAIRO_FONT_SLANT_NORMAL,
                           style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cr, style.size);
    make_printable(text);
    double width = advance(cr, text);
    if (style.max_width == 0) return width;
    for (size_t end = strlen(text); width > style.max_width && end;) {
        while (--end && is_continuation(text[end])) continue;
        memcpy(text + end, ELLIPSIS, sizeof ELLIPSIS);
        width = advance(cr, text);
    }
    return width;
}

double text_width(cairo_t *cr, struct style style, const char *text) {
    char copy[MAX_TEXT + sizeof ELLIPSIS];
    snprintf(copy, MAX_TEXT, "%s", text);
    return prepare(cr, style, copy);
}

void divert_text(cairo_t *cr, FILE *file) { cairo_set_user_data(cr, &diverted, file, NULL); }

static void write_element(FILE *file, double x, double y, struct style style, const char *text) {
    static const char *const anchors[] = {"start", "middle", "end"};
    fprintf(file,
            "<text x=\"%.1f\" y=\"%.1f\" font-family=\"" FONT ",Helvetica,Arial,sans-serif\" "
            "font-size=\"%g\" font-weight=\"%s\" text-anchor=\"%s\" fill=\"#%06x\">",
            x, y, style.size, style.bold ? "bold" : "normal", anchors[lround(2 * style.align)],
            style.ink);
    for (; *text; text++) {
        const char *entity = *text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;";
        if (strchr("<>&", *text))
            fputs(entity, file);
        else
            fputc(*text, file);
    }
    fputs("</text>\n", file);
}

double draw_text(cairo_t *cr, double x, double y, struct style style, const char *format, ...) {
    char text[MAX_TEXT + sizeof ELLIPSIS];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, MAX_TEXT, format, arguments);
    va_end(arguments);
    double width = prepare(cr, style, text);
    FILE *svg = cairo_get_user_data(cr, &diverted);
    if (svg) {
        write_element(svg, x, y, style, text);
        return width;
    }
    use_colour(cr, style.ink, 1);
    cairo_move_to(cr, round(x - style.align * width), round(y));
    cairo_show_text(cr, text);
    cairo_new_path(cr);
    return width;
}

/* Returns how many bytes of `text` fill a line with whole words, which is at least one word. */
static int line_length(cairo_t *cr, struct style style, const char *text) {
    char line[MAX_TEXT];
    double max_width = style.max_width;
    int fits = 0;
    style.max_width = 0;
    while (text[fits]) {
        int next = fits + 1 + (int)strcspn(text + fits + 1, " ");
        snprintf(line, sizeof line, "%.*s", next, text);
        if (fits && text_width(cr, style, line) > max_width) break;
        fits = next;
    }
    return fits;
}

double draw_paragraph(cairo_t *cr, double x, double y, struct style style, int lines,
                      const char *text) {
    double height = 0;
    for (; *text && lines > 0; lines--) {
        int length = lines > 1 ? line_length(cr, style, text) : MAX_TEXT / 2;
        draw_text(cr, x, y + height, style, "%.*s", length, text);
        text += strnlen(text, length);
        text += strspn(text, " ");
        height += round(style.size * 1.45);
    }
    return height;
}
