#include "emu/error.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "emu/text.h"
#include "emu/util.h"

void error_set(Error *error, ErrorKind kind, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error->kind = kind;
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    text_make_printable(error->message);
}

bool parse_choice(const char *what, const char *const *names, const char *name, int *index,
                  Error *error) {
    *index = name_index(names, name);
    if (*index >= 0) return true;
    char choices[256] = "";
    for (; *names; names++)
        name_list_append(choices, sizeof choices, *names);
    return FAIL(error, ERROR_INVALID, "unknown %s \"%.40s\"; choose from %s", what, name, choices);
}

bool check_range(const char *what, double value, long min, long max, Error *error) {
    if (value >= (double)min && value <= (double)max && value == (double)(long)value) return true;
    return FAIL(error, ERROR_INVALID, "%s must be a whole number from %ld to %ld, not %.15g", what,
                min, max, value);
}

bool parse_integer(const char *what, const char *text, long min, long max, long *value,
                   Error *error) {
    char *end;
    /* Not base 0, which would read a typed 010 as eight. */
    const char *digits = text + (*text == '$');
    *value = strtol(digits, &end, digits != text || !strncasecmp(text, "0x", 2) ? 16 : 10);
    if (end != digits && !*end) return check_range(what, (double)*value, min, max, error);
    return FAIL(error, ERROR_INVALID, "%s must be a whole number from %ld to %ld, not \"%.40s\"",
                what, min, max, text);
}

bool parse_address(const char *what, const char *text, long *value, Error *error) {
    if (text[0] == '0' && isxdigit((uint8_t)text[1]))
        return FAIL(error, ERROR_INVALID,
                    "%s is %.10s, which looks like hex: write 0x%.10s, or leave out the zero", what,
                    text, text);
    return parse_integer(what, text, 0, UINT16_MAX, value, error);
}
