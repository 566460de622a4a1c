/* Turns fetched tiles and sprite units into pixels, eight at a time. */
#include <string.h>

#include "emu/video/ppu/internal.h"

/* While a line is put together, each pixel's spare bits say what is there. */
enum { COLOUR_BITS = 0x01FF, HAS_BACKGROUND = 0x4000, HAS_SPRITE = 0x8000 };

enum { SPRITE_PALETTES = 4, LEFT_COLUMN = 8 };

/* Spreads a byte of pattern over eight pixels, the top bit first: all ones for each bit set. */
#define LANE(byte, bit) ((byte) >> (bit)&1 ? 0xFFFF : 0)
#define SPREAD_1(n)                                                                                \
    {                                                                                              \
        LANE(n, 7), LANE(n, 6), LANE(n, 5), LANE(n, 4), LANE(n, 3), LANE(n, 2), LANE(n, 1),        \
            LANE(n, 0)                                                                             \
    }
#define SPREAD_4(n) SPREAD_1(n), SPREAD_1((n) + 1), SPREAD_1((n) + 2), SPREAD_1((n) + 3)
#define SPREAD_16(n) SPREAD_4(n), SPREAD_4((n) + 4), SPREAD_4((n) + 8), SPREAD_4((n) + 12)
#define SPREAD_64(n) SPREAD_16(n), SPREAD_16((n) + 16), SPREAD_16((n) + 32), SPREAD_16((n) + 48)
static const EightPixels spread[256]
    __attribute__((aligned(16))) = {SPREAD_64(0), SPREAD_64(64), SPREAD_64(128), SPREAD_64(192)};

static EightPixels load_eight(const Pixel *pixels) {
    EightPixels eight;
    memcpy(&eight, pixels, sizeof eight);
    return eight;
}

static void store_eight(Pixel *pixels, EightPixels eight) {
    memcpy(pixels, &eight, sizeof eight);
}

static Pixel pixel_of(const Ppu *ppu, uint16_t palette_address) {
    return ppu_colour_at(ppu, palette_address) | (ppu->mask & PPUMASK_EMPHASIS) << 1;
}

/* A palette's inks are its first colour and what each combination of planes XORs into that. */
static void mix_inks(Ppu *ppu) {
    for (int palette = 0; palette < (int)COUNT_OF(ppu->inks); palette++) {
        Pixel colours[4] = {pixel_of(ppu, 0)};
        for (int i = 1; i < 4; i++)
            colours[i] = pixel_of(ppu, palette * 4 + i) |
                         (palette < SPRITE_PALETTES ? HAS_BACKGROUND : HAS_SPRITE);
        const Pixel inks[4] = {colours[0], colours[0] ^ colours[1], colours[0] ^ colours[2],
                               colours[0] ^ colours[1] ^ colours[2] ^ colours[3]};
        for (int i = 0; i < 4; i++)
            ppu->inks[palette][i] = (EightPixels){0} + inks[i];
    }
    ppu->inks_current = true;
}

static EightPixels paint(const EightPixels *inks, uint8_t low, uint8_t high) {
    return inks[0] ^ (spread[low] & inks[1]) ^ (spread[high] & (inks[2] ^ (spread[low] & inks[3])));
}

static void fill(Pixel *pixels, int left, int right, Pixel colour) {
    for (int x = left; x < right; x++)
        pixels[x] = colour;
}

/* `line` is indexed by x, and has room for the tiles that overhang each end. */
static void draw_background(const Ppu *ppu, Pixel *line, int left, int right) {
    Pixel backdrop = ppu->inks[0][0][0];
    if (!(ppu->mask & PPUMASK_BACKGROUND)) {
        fill(line, left, right, backdrop);
        return;
    }
    Pixel *origin = line - ppu->fine_x;
    size_t last = (right - 1 + ppu->fine_x) / 8;
    for (size_t i = (left + ppu->fine_x) / 8; i <= last; i++)
        store_eight(origin + i * 8,
                    paint(ppu->inks[ppu->tiles[i].palette], ppu->tiles[i].low, ppu->tiles[i].high));
    if (!(ppu->mask & PPUMASK_LEFT_BACKGROUND)) fill(line, 0, LEFT_COLUMN, backdrop);
}

/* The opaque pixels of a unit that starts at `x`, less those that PPUMASK hides. */
static uint8_t visible_bits(const Ppu *ppu, const PpuSpriteUnit *unit, int x) {
    uint8_t bits = unit->low | unit->high;
    return x < LEFT_COLUMN && !(ppu->mask & PPUMASK_LEFT_SPRITES) ? bits & 0xFF >> (LEFT_COLUMN - x)
                                                                  : bits;
}

static void detect_sprite0_hit(Ppu *ppu, const Pixel *line, int left, int right) {
    int x = left + ppu->units[0].delay;
    right = MIN(right, PPU_WIDTH - 1); /* the last column never hits */
    for (uint8_t bits = visible_bits(ppu, &ppu->units[0], x); bits && x < right; bits <<= 1, x++)
        if (bits & 0x80 && line[x] & HAS_BACKGROUND) {
            ppu_flag_sprite0_hit(ppu, x + DOT_PICTURE);
            return;
        }
}

/* The first opaque sprite takes a pixel even when the background then covers it. */
static void draw_sprites(const Ppu *ppu, const PpuSpriteUnit *units, int count, Pixel *line,
                         int left, int right) {
    for (const PpuSpriteUnit *unit = units; unit < units + count; unit++) {
        int x = left + unit->delay;
        if (x >= right) continue;
        EightPixels under = load_eight(line + x), opaque = spread[visible_bits(ppu, unit, x)];
        Pixel blockers = unit->attributes & OAM_BEHIND ? HAS_SPRITE | HAS_BACKGROUND : HAS_SPRITE;
        EightPixels shows = opaque & (EightPixels)((under & blockers) == 0);
        EightPixels colours = paint(ppu->inks[SPRITE_PALETTES + (unit->attributes & OAM_PALETTE)],
                                    unit->low, unit->high);
        store_eight(line + x, (under & ~shows) | (colours & shows) | (opaque & HAS_SPRITE));
    }
}

static void compose(Ppu *ppu, Pixel *row, int left, int right) {
    Pixel margins_and_line[8 + PPU_WIDTH + 8], *line = margins_and_line + 8;
    if (!ppu->inks_current) mix_inks(ppu);
    draw_background(ppu, line, left, right);
    if (ppu->mask & PPUMASK_SPRITES) {
        PpuSpriteReport *report = &ppu->report;
        report->visible = true;
        if (ppu->unit0_is_sprite0 && ppu->sprite0_hit_at == NEVER)
            detect_sprite0_hit(ppu, line, left, right);
        if (report->substitute_count)
            draw_sprites(ppu, report->substitutes, report->substitute_count, line, left, right);
        else
            draw_sprites(ppu, ppu->units, ppu->unit_count, line, left, right);
    }
    for (int x = left; x < right; x++)
        row[x] = line[x] & COLOUR_BITS;
}

/* The dot that a short frame skips delays the start of the sprites' counters, so for one pixel
 * every unit shifts. */
static void draw_first_pixel_early(Ppu *ppu, Pixel *row) {
    uint8_t delays[PPU_SPRITE_LIMIT];
    for (int i = 0; i < PPU_SPRITE_LIMIT; i++)
        delays[i] = ppu->units[i].delay;
    ppu_release_sprite_units(ppu);
    compose(ppu, row, 0, 1);
    ppu_advance_sprite_units(ppu, 1);
    for (int i = 0; i < PPU_SPRITE_LIMIT; i++)
        ppu->units[i].delay = delays[i];
}

void ppu_draw(Ppu *ppu, int left, int right) {
    Pixel *row = ppu->pixels + ppu->line * PPU_WIDTH;
    if (ppu_rendering_enabled(ppu)) {
        if (ppu->units_start_late) {
            draw_first_pixel_early(ppu, row);
            left++;
        }
        if (left < right) compose(ppu, row, left, right);
    } else {
        /* With nothing to render, the chip shows the palette entry that `v` points at, if any. */
        bool in_palettes = (ppu->v & PPU_PALETTES) == PPU_PALETTES;
        fill(row, left, right, pixel_of(ppu, in_palettes ? ppu->v : 0));
    }
    ppu->units_start_late = false;
    ppu_advance_sprite_units(ppu, right - left);
}
