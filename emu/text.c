#include "emu/text.h"

#include <string.h>
#include <unistr.h>

static bool is_printable(ucs4_t code) {
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool reorders_text = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return !control && !reorders_text;
}

void text_make_printable(char *text) {
    for (const char *end = text + strlen(text); text < end;) {
        ucs4_t code;
        int length = u8_mbtoucr(&code, (const uint8_t *)text, end - text);
        if (length > 0 && is_printable(code))
            text += length;
        else
            *text++ = '?';
    }
}
