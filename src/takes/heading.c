/* A heading is cut into words at punctuation and at capitals. Units and filler are set aside, and
 * the rest is joined and looked up, so that "pos_x", "PosX" and "pose.pos.x (m)" are one name. */
#include "takes/heading.h"

#include "takes/table.h"

#define RADIAN (180 / 3.14159265358979323846)

/* Every list of words here is in lower case, with a space after each word. */
static const struct unit units[] = {
    {MEASURE_SECONDS, 60, "min minutes "},
    {MEASURE_SECONDS, 1, "s sec secs second seconds "},
    {MEASURE_SECONDS, 1e-3, "ms msec millis milliseconds "},
    {MEASURE_SECONDS, 1e-6, "us µs μs usec micros microseconds "},
    {MEASURE_SECONDS, 1e-9, "ns nsec nanos nanoseconds "},
    {MEASURE_FRAMES, 1, "frames "},
    {MEASURE_CM, 0.1, "mm millimetres millimeters "},
    {MEASURE_CM, 1, "cm centimetres centimeters "},
    {MEASURE_CM, 100, "m metre meter metres meters "},
    {MEASURE_CM, 100000, "km kilometres kilometers "},
    {MEASURE_CM, 2.54, "inch inches in "},
    {MEASURE_CM, 30.48, "ft feet "},
    {MEASURE_DEGREES, 1, "deg degree degrees ° "},
    {MEASURE_DEGREES, RADIAN, "rad radian radians "},
};

static const char filler[] = "cam camera world global local field pose transform vertical ";

static const struct {
    const char *name, *other_names;
    enum measure measure;
} columns[COLUMN_UNKNOWN] = {
    [COLUMN_FRAME] = {"frame", "framenumber frameno frameindex ", MEASURE_FRAMES},
    [COLUMN_TIME] = {"time", "t timestamp ts stamp elapsed elapsedtime ", MEASURE_SECONDS},
    [COLUMN_CAMERA] = {"camera", "", MEASURE_NONE},
    [COLUMN_X] = {"x", "", MEASURE_CM},
    [COLUMN_Y] = {"y", "", MEASURE_CM},
    [COLUMN_Z] = {"z", "", MEASURE_CM},
    [COLUMN_QX] = {"qx", "", MEASURE_NONE},
    [COLUMN_QY] = {"qy", "", MEASURE_NONE},
    [COLUMN_QZ] = {"qz", "", MEASURE_NONE},
    [COLUMN_QW] = {"qw", "", MEASURE_NONE},
    [COLUMN_RX] = {"rx", "", MEASURE_DEGREES},
    [COLUMN_RY] = {"ry", "", MEASURE_DEGREES},
    [COLUMN_RZ] = {"rz", "", MEASURE_DEGREES},
    [COLUMN_RW] = {"rw", "", MEASURE_NONE},
    [COLUMN_FOV] = {"fov", "vfov fovy yfov ofview ", MEASURE_DEGREES}, /* "Field" is filler. */
    [COLUMN_FORWARD] = {"forward", "", MEASURE_CM},
    [COLUMN_RIGHT] = {"right", "", MEASURE_CM},
    [COLUMN_UP] = {"up", "", MEASURE_CM},
    [COLUMN_PITCH] = {"pitch", "", MEASURE_DEGREES},
    [COLUMN_YAW] = {"yaw", "", MEASURE_DEGREES},
    [COLUMN_ROLL] = {"roll", "", MEASURE_DEGREES},
    [COLUMN_LENS] = {"lens", "", MEASURE_DEGREES},
};

/* These names take an axis before or after them. EuRoC writes p_RS_R_x and q_RS_w. */
static const struct {
    enum column first;
    const char *axes, *names;
} vectors[] = {
    {COLUMN_X, "xyz", "p pos position t trans translate translation loc location prsr "},
    {COLUMN_QX, "xyzw", "q quat quaternion qrs "},
    {COLUMN_RX, "xyzw", "r rot rotate rotation orientation euler eulerangles angle "},
};

const char *shdf_column_name(enum column column) { return columns[column].name; }

enum measure shdf_column_measure(enum column column) { return columns[column].measure; }

static bool is_listed(const char *list, const char *word, size_t length) {
    for (; *list; list += strcspn(list, " ") + 1)
        if (strcspn(list, " ") == length && !memcmp(list, word, length)) return true;
    return false;
}

static const struct unit *find_unit(const char *word, size_t length) {
    for (size_t i = 0; i < COUNT_OF(units); i++)
        if (is_listed(units[i].names, word, length)) return &units[i];
    return NULL;
}

static enum column find_column(const char *name, size_t length) {
    for (enum column c = 0; c < COLUMN_UNKNOWN; c++)
        if (!strcmp(name, columns[c].name) || is_listed(columns[c].other_names, name, length))
            return c;
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        for (int a = 0; vectors[i].axes[a]; a++) {
            char axis = vectors[i].axes[a];
            if ((name[length - 1] == axis && is_listed(vectors[i].names, name, length - 1)) ||
                (name[0] == axis && is_listed(vectors[i].names, name + 1, length - 1)))
                return vectors[i].first + a;
        }
    }
    return COLUMN_UNKNOWN;
}

/* These do not use <ctype.h>, which depends on the locale. */
static bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
static bool is_in_word(char c) {
    return is_upper(c) || is_lower(c) || (c >= '0' && c <= '9') || (c & 0x80);
}

/* Copies the word that `text` starts with, in lower case, and returns its length. */
static size_t copy_word(const char *text, char *word) {
    size_t length = 0;
    do {
        word[length] = (char)(is_upper(text[length]) ? text[length] - 'A' + 'a' : text[length]);
        length++;
    } while (is_in_word(text[length]) && !(is_lower(text[length - 1]) && is_upper(text[length])));
    word[length] = '\0';
    return length;
}

struct heading shdf_parse_heading(const char *text) {
    struct heading heading = {.column = COLUMN_UNKNOWN};
    char name[CELL_BYTES] = "", word[CELL_BYTES] = "";
    size_t name_length = 0, words = 0;
    bool in_brackets = false;
    while (*text) {
        if (!is_in_word(*text)) {
            if (strchr("([", *text)) in_brackets = true;
            if (strchr(")]", *text)) in_brackets = false;
            text++;
            continue;
        }
        size_t length = copy_word(text, word);
        text += length;
        words++;
        /* The "in" of "time in ticks" is no unit. */
        if (is_listed(filler, word, length) || (!strcmp(word, "in") && *text == ' ')) continue;
        const struct unit *unit = find_unit(word, length);
        if (unit) {
            heading.unit = unit;
        } else if (in_brackets) {
            heading.has_unknown_unit = true;
        } else {
            memcpy(name + name_length, word, length + 1);
            name_length += length;
        }
    }
    heading.mentions_time = strstr(name, "time");
    if (name_length)
        heading.column = find_column(name, name_length);
    else if (words == 1 && !strcmp(word, "camera"))
        heading.column = COLUMN_CAMERA;
    else if (heading.unit && heading.unit->measure == MEASURE_SECONDS)
        heading.column = COLUMN_TIME;
    if (heading.unit && heading.unit->measure == MEASURE_FRAMES &&
        (heading.column == COLUMN_TIME || !name_length))
        heading.column = COLUMN_FRAME;
    return heading;
}
