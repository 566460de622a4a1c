/* Fetching the background, and the scroll counters that address it. */
#include <string.h>

#include "emu/video/ppu/internal.h"

enum { COLUMNS = 32, ROWS = 30, ATTRIBUTE_TABLE = COLUMNS * ROWS, PREFETCHED_TILES = 2 };
enum { DOT_STEP_DOWN = 256, DOT_RELOAD_VERTICAL = 280, DOT_RELOAD_VERTICAL_END = 305 };

static void step_right(Ppu *ppu, int columns) {
    int column = (ppu->v & V_COARSE_X) + columns;
    ppu->v = replace_bits(ppu->v, V_COARSE_X, column) ^ (column == COLUMNS ? V_NAMETABLE_X : 0);
}

/* Rows 30 and 31 are the attribute table; from there the count wraps within one nametable. */
static void step_down(Ppu *ppu) {
    ppu->v = replace_bits(ppu->v, V_FINE_Y, ppu->v + 0x1000);
    if (ppu->v & V_FINE_Y) return;
    if ((ppu->v & V_COARSE_Y) == (ROWS - 1) * COLUMNS)
        ppu->v = (ppu->v & ~V_COARSE_Y) ^ V_NAMETABLE_Y;
    else
        ppu->v = replace_bits(ppu->v, V_COARSE_Y, ppu->v + COLUMNS);
}

void ppu_step_both_ways(Ppu *ppu) {
    step_right(ppu, 1);
    step_down(ppu);
}

/* Fetches as many of `count` tiles as lie in the current nametable, and returns how many. */
static inline int fetch_from_nametable(Ppu *ppu, int first, int count, bool watched) {
    const uint8_t *nametable = ppu_memory_at(ppu, PPU_NAMETABLES | (ppu->v & 0x0C00));
    unsigned row = (ppu->v & V_COARSE_Y) / COLUMNS, column = ppu->v & V_COARSE_X;
    const uint8_t *names = nametable + row * COLUMNS;
    unsigned table = ppu->control & PPUCTRL_BACKGROUND_TABLE ? PPU_A12 : 0, fine_y = ppu->v >> 12;
    const uint8_t *const *pages = &ppu->memory.read[table / PPU_PAGE_SIZE];

    /* An attribute byte covers 4x4 tiles: two bits for each 2x2, and a nibble for each row. */
    const uint8_t *attributes = nametable + ATTRIBUTE_TABLE + row / 4 * 8;
    unsigned nibble = row & 2 ? 4 : 0;

    count = MIN(count, (int)(COLUMNS - column));
    for (int i = first; i < first + count; i++, column++) {
        unsigned offset = names[column] * PATTERN_SIZE + fine_y;
        const uint8_t *pattern = pages[offset / PPU_PAGE_SIZE] + offset % PPU_PAGE_SIZE;
        ppu->tiles[i].low = pattern[0];
        ppu->tiles[i].high = pattern[PATTERN_HIGH_PLANE];
        ppu->tiles[i].palette = attributes[column / 4] >> (nibble | (column & 2)) & 3;
        if (watched)
            ppu->memory.pattern_read(ppu->memory.watcher, table + offset + PATTERN_HIGH_PLANE);
    }
    step_right(ppu, count);
    return count;
}

static void fetch_tiles(Ppu *ppu, int first, int end) {
    while (first < end)
        first += ppu->memory.pattern_read ? fetch_from_nametable(ppu, first, end - first, true)
                                          : fetch_from_nametable(ppu, first, end - first, false);
}

static int line_tiles_before(int dot) {
    return fetches_before(dot, DOT_PICTURE + DOTS_PER_FETCH - 1, COLUMNS);
}

static int prefetched_tiles_before(int dot) {
    return fetches_before(dot, DOT_PREFETCH + DOTS_PER_FETCH - 1, PREFETCHED_TILES);
}

void ppu_fetch_line_tiles(Ppu *ppu, int from, int to) {
    fetch_tiles(ppu, PREFETCHED_TILES + line_tiles_before(from),
                PREFETCHED_TILES + line_tiles_before(to));
    if (span_has(from, to, DOT_STEP_DOWN)) step_down(ppu);
}

void ppu_prefetch_tiles(Ppu *ppu, int from, int to) {
    if (span_has(from, to, DOT_SPRITE_FETCH)) ppu->v = replace_bits(ppu->v, V_HORIZONTAL, ppu->t);
    if (ppu->line == ppu->prerender_line && from < DOT_RELOAD_VERTICAL_END &&
        to > DOT_RELOAD_VERTICAL)
        ppu->v = replace_bits(ppu->v, V_VERTICAL, ppu->t);
    fetch_tiles(ppu, prefetched_tiles_before(from), prefetched_tiles_before(to));
}

/* The shift registers stand still while rendering is off, so the two tiles that were in them come
 * out wherever it resumes. Meanwhile they wait at the head of the line. */
static int tile_in_shifters(const Ppu *ppu) {
    return ppu->dot < DOT_PREFETCH ? line_tiles_before(ppu->dot) : 0;
}

void ppu_pause_background(Ppu *ppu) {
    memmove(ppu->tiles, &ppu->tiles[tile_in_shifters(ppu)], PREFETCHED_TILES * sizeof *ppu->tiles);
}

void ppu_resume_background(Ppu *ppu) {
    memmove(&ppu->tiles[tile_in_shifters(ppu)], ppu->tiles, PREFETCHED_TILES * sizeof *ppu->tiles);
}
