/* Text from a file may hold a terminal's escape codes, or line breaks that forge other lines. */
#include "command.h"

struct printable printable(const char *text) {
    struct printable out;
    size_t used = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (used + sizeof "\\u0000" > sizeof out.text) break;
        bool is_c1 = at[0] == 0xc2 && at[1] >= 0x80 && at[1] < 0xa0; /* U+0080 to U+009F */
        at += is_c1;
        if (is_c1 || *at < ' ' || *at == 0x7f) {
            used += (size_t)snprintf(out.text + used, sizeof "\\u0000", "\\u%04x", *at);
        } else {
            out.text[used++] = (char)*at;
        }
    }
    out.text[used] = '\0';
    return out;
}
