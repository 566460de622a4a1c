#include "emu/text.h"

#include <stdbool.h>
#include <stdint.h>

static bool is_printable(uint32_t code) {
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return !control && !reorders_text && !surrogate && code <= 0x10FFFF;
}

/* The length of the printable character at `text` (RFC 3629), or 0. The C library's decoders
 * would make the answer depend on the host's locale. */
static int printable_length(const uint8_t *text) {
    static const uint32_t least_code[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    if (text[0] < 0x80) return is_printable(text[0]);
    if (text[0] < 0xC0 || text[0] >= 0xF8) return 0;

    int length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & 0x7F >> length;
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        code = code << 6 | (text[i] & 0x3F);
    }
    return code >= least_code[length] && is_printable(code) ? length : 0;
}

void text_make_printable(char *text) {
    while (*text) {
        int length = printable_length((const uint8_t *)text);
        if (length)
            text += length;
        else
            *text++ = '?';
    }
}
