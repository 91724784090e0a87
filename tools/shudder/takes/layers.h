/* Small helpers for code that writes shakes which a person will read. */
#ifndef SHUDDER_LAYERS_H
#define SHUDDER_LAYERS_H

#include "base/common.h"
#include "shudder/shake.h"

/* Returns the channel that holds one of the seven axes. The axis is number `axis % 3` in it. */
static inline shd_channel *channel_of(shd_layer_def *layer, int axis) {
    return axis < 3 ? &layer->move : axis < 6 ? &layer->tilt : &layer->lens;
}

/* Rounds to a number of significant digits. */
static inline double round_to_digits(double value, int digits) {
    if (fabs(value) < TINY) return 0;
    double scale = pow(10, digits - ceil(log10(fabs(value))));
    return round(value * scale) / scale;
}

/* Returns the length of as many of the text's UTF-8 characters as fit in `capacity` bytes. */
static inline int whole_characters(const char *text, size_t capacity) {
    size_t length = strnlen(text, capacity);
    while (length && (text[length] & 0xc0) == 0x80) length--;
    return (int)length;
}

#endif
