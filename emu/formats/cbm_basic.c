#include "emu/formats/cbm_basic.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "emu/formats/cbm_files.h"

enum {
    TOKEN_LET = 0x88,
    TOKEN_REM = 0x8F,
    TOKEN_POKE = 0x97,
    TOKEN_PRINT = 0x99,
    TOKEN_CLR = 0x9C,
    TOKEN_SYS = 0x9E,
    TOKEN_PLUS = 0xAA,
    TOKEN_MINUS = 0xAB,
    TOKEN_TIMES = 0xAC,
    TOKEN_DIVIDE = 0xAD,
    TOKEN_EQUALS = 0xB2,
    TOKEN_PEEK = 0xC2,
    TOKEN_PI = 0xFF,
};

enum { LINE_HEADER_SIZE = 4, MAX_LINE_SIZE = 256, MAX_PENDING = 16, BASIC_END = 0xA000 };
enum { BASIC_ROM_END = 0xC000, KERNAL_START = 0xE000 };
enum { LETTERS = 26, DIGITS = 10 };

bool cbm_basic_begins(const uint8_t *file, size_t size) {
    if (size <= 2 + LINE_HEADER_SIZE || !file[3]) return false;
    const uint8_t *line = file + 2, *text = line + LINE_HEADER_SIZE;
    const uint8_t *end = memchr(text, 0, file + size - text);
    if (!end || end - text >= MAX_LINE_SIZE) return false;
    /* Packers often leave the link to the next line wrong, and then SYS comes first. */
    return cbm_word(line) == cbm_word(file) + (end + 1 - line) || *text == TOKEN_SYS;
}

typedef struct {
    const uint8_t *ram;
    int at;
    double variables[LETTERS][1 + DIGITS + LETTERS];
} Reader;

/* BASIC ignores spaces, even within a number. */
static uint8_t next(Reader *reader) {
    while (reader->at < BASIC_END && reader->ram[reader->at] == ' ')
        reader->at++;
    return reader->at < BASIC_END ? reader->ram[reader->at] : 0;
}

static bool accept(Reader *reader, uint8_t token) {
    bool found = next(reader) == token;
    reader->at += found;
    return found;
}

static bool is_address(double value) {
    return value >= 0 && value < ADDRESS_SPACE_SIZE;
}

/* Only the first two characters of a name count. */
static double *variable(Reader *reader) {
    int first = reader->ram[reader->at++] - 'A', second = 0;
    for (uint8_t c; isupper(c = next(reader)) || isdigit(c); reader->at++)
        if (!second) second = 1 + (isdigit(c) ? c - '0' : DIGITS + c - 'A');
    return &reader->variables[first][second];
}

/* Here and below, NAN stands for anything that we cannot work out. */
static double number(Reader *reader) {
    if (accept(reader, TOKEN_PI)) return M_PI;
    if (isupper(next(reader))) {
        double value = *variable(reader);
        return next(reader) == '(' || next(reader) == '%' ? NAN : value;
    }
    if (!isdigit(next(reader))) return NAN;
    double value = 0, scale = 1;
    while (isdigit(next(reader)))
        value = value * 10 + (reader->ram[reader->at++] - '0');
    for (bool point = accept(reader, '.'); point && isdigit(next(reader));)
        value += (reader->ram[reader->at++] - '0') * (scale /= 10);
    return next(reader) == 'E' ? NAN : value;
}

/* A sum of products, as far as it has been read. */
typedef struct {
    double sum, product;
    bool divides, is_peeked;
} Sum;

static double expression(Reader *reader) {
    Sum pending[MAX_PENDING] = {{.product = 1}}, *top = pending;
    for (;;) {
        bool peeks = accept(reader, TOKEN_PEEK);
        if (accept(reader, '(')) {
            if (++top == pending + MAX_PENDING) return NAN;
            *top = (Sum){.product = 1, .is_peeked = peeks};
            continue;
        }
        for (double value = peeks ? NAN : number(reader);; top--) {
            top->product = top->divides ? top->product / value : top->product * value;
            value = top->sum + top->product;
            if (top == pending || !accept(reader, ')')) break;
            if (top->is_peeked) value = is_address(value) ? reader->ram[(int)value] : NAN;
        }

        uint8_t operation = next(reader);
        if (operation < TOKEN_PLUS || operation > TOKEN_DIVIDE)
            return top == pending ? top->sum + top->product : NAN;
        reader->at++;
        top->divides = operation == TOKEN_DIVIDE;
        if (operation <= TOKEN_MINUS) {
            top->sum += top->product;
            top->product = operation == TOKEN_PLUS ? 1 : -1;
        }
    }
}

static void skip_statement(Reader *reader, bool to_end_of_line) {
    bool quoted = false;
    for (uint8_t token; (token = next(reader)) && (token != ':' || quoted || to_end_of_line);
         reader->at++)
        quoted ^= token == '"';
}

static bool read_poke(Reader *reader, CbmStub *stub) {
    double address = expression(reader), value = accept(reader, ',') ? expression(reader) : NAN;
    if (!is_address(address) || !(value >= 0 && value < 256) ||
        stub->poke_count == CBM_STUB_MAX_POKES)
        return false;
    stub->pokes[stub->poke_count].address = (uint16_t)address;
    stub->pokes[stub->poke_count++].value = (uint8_t)value;
    return true;
}

static bool read_assignment(Reader *reader) {
    if (!isupper(next(reader))) return false;
    double *target = variable(reader);
    return accept(reader, TOKEN_EQUALS) && !isnan(*target = expression(reader));
}

/* Any but SYS. Returns false if it takes a real interpreter. */
static bool read_statement(Reader *reader, CbmStub *stub) {
    uint8_t token = next(reader);
    reader->at += !isupper(token);
    switch (token) {
    case TOKEN_REM:
    case TOKEN_PRINT: skip_statement(reader, token == TOKEN_REM); return true;
    case TOKEN_CLR: memset(reader->variables, 0, sizeof reader->variables); return true;
    case TOKEN_POKE: return read_poke(reader, stub);
    case TOKEN_LET:
    case 'A' ... 'Z': return read_assignment(reader);
    default: return token == ':';
    }
}

/* A program that calls the firmware, to clear the screen say, goes on in BASIC. */
static bool read_sys(Reader *reader, CbmStub *stub) {
    double entry = expression(reader);
    if (!is_address(entry)) return false;
    stub->entry = (uint16_t)entry;
    return entry < BASIC_END || (entry >= BASIC_ROM_END && entry < KERNAL_START);
}

bool cbm_basic_read_stub(const uint8_t *ram, CbmStub *stub) {
    stub->poke_count = 0;
    for (Reader reader = {.ram = ram, .at = CBM_BASIC_START};
         reader.at < BASIC_END && ram[reader.at + 1]; reader.at++) {
        reader.at += LINE_HEADER_SIZE;
        while (next(&reader)) {
            if (accept(&reader, TOKEN_SYS)) return read_sys(&reader, stub);
            if (!read_statement(&reader, stub)) return false;
        }
    }
    return false;
}
