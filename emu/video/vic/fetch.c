/* The text and bitmap fetches, and the counters behind them: VC, RC and VMLI. */
#include "emu/video/vic/internal.h"

enum { VC_MASK = 0x3FF, BITMAP_SIZE = 0x2000, CHARACTERS_SIZE = 0x800 };
enum { LAST_ADDRESS = VIC_BANK_SIZE - 1, GROUNDED_BY_ECM = 0x0600 };

/* What a 6569 reads in the cycle in which a late bad line wakes it (measured by "vsp-tester"). */
enum { WAKING_ADDRESS = 0x38FF };

int vic_matrix_base(const Vic *vic) {
    return (vic->registers[VIC_POINTERS] & 0xF0) << 6;
}

int vic_graphics_size(const Vic *vic) {
    return vic->registers[VIC_CONTROL_1] & VIC_BMM ? BITMAP_SIZE : CHARACTERS_SIZE;
}

int vic_graphics_base(const Vic *vic) {
    return (vic->registers[VIC_POINTERS] & 0x0E) << 10 & -vic_graphics_size(vic);
}

/* Every address line high, except those that ECM holds low: so it is also the mask for the rest. */
int vic_idle_address(const Vic *vic) {
    return vic->registers[VIC_CONTROL_1] & VIC_ECM ? LAST_ADDRESS - GROUNDED_BY_ECM : LAST_ADDRESS;
}

static void fetch_idly(Vic *vic, int first, int count) {
    VicCell cell = {.bits = read_memory(vic, vic_idle_address(vic)),
                    .scroll = vic->registers[VIC_CONTROL_2] & VIC_XSCROLL};
    if (vic->vertical_border) { /* nothing reaches the sequencer */
        cell = first ? vic->cells[first - 1] : vic->last_cell;
        cell.bits = 0;
    }
    for (int i = 0; i < count; i++)
        vic->cells[first + i] = cell;
}

static void fetch_patterns(Vic *vic, VicCell *restrict cells, int count) {
    const VicCell *restrict matrix = &vic->matrix[vic->vmli];
    uint8_t scroll = vic->registers[VIC_CONTROL_2] & VIC_XSCROLL;
    for (int i = 0; i < count; i++)
        cells[i] = (VicCell){0, matrix[i].code, matrix[i].colour, scroll};

    unsigned mask = vic_idle_address(vic), base = vic_graphics_base(vic) | vic->rc, vc = vic->vc;
    if (vic->registers[VIC_CONTROL_1] & VIC_BMM) {
        for (int i = 0; i < count; i++)
            cells[i].bits = read_memory(vic, (base | ((vc + i) & VC_MASK) << 3) & mask);
    } else { /* a character set lies within one page */
        const uint8_t *row = vic->links.pages[base / VIC_PAGE_SIZE] + base % VIC_PAGE_SIZE;
        for (int i = 0; i < count; i++)
            cells[i].bits = row[matrix[i].code << 3 & mask];
    }
}

static void g_accesses(Vic *vic, int from, int to) {
    int first = MAX(from, CYCLE_FIRST_GRAPHICS) - CYCLE_FIRST_GRAPHICS;
    int count = MIN(to, CYCLE_GRAPHICS_END) - CYCLE_FIRST_GRAPHICS - first;
    if (count <= 0) return;
    if (vic->vertical_border || !vic->displaying)
        fetch_idly(vic, first, count);
    else
        fetch_patterns(vic, &vic->cells[first], count);
    if (!vic->displaying) return;
    vic->vc = (vic->vc + count) & VC_MASK;
    vic->vmli += count;
}

/* Each fetches for the g-access of the next cycle. So they can all go first, if they allow for the
 * counters that the g-accesses among them will have advanced. */
static void c_accesses(Vic *vic, int from, int to) {
    int first = MAX(from, CYCLE_FIRST_MATRIX), count = MIN(to, CYCLE_MATRIX_END) - first;
    int ahead = first >= CYCLE_FIRST_GRAPHICS && vic->displaying;
    VicCell *matrix = &vic->matrix[vic->vmli + ahead];
    unsigned base = vic_matrix_base(vic), vc = vic->vc + ahead;
    /* Until the CPU has had its warning it still drives the bus, and the chip reads no memory. */
    Ticks blind = vic->bus_ours_at - vic->line_start - first;
    for (int i = 0; i < count; i++, vc++) {
        matrix[i].code = i < blind ? 0xFF : read_memory(vic, base | (vc & VC_MASK));
        matrix[i].colour = (i < blind ? vic->cpu_data : vic->links.colour_ram[vc & VC_MASK]) & 0x0F;
    }
}

void vic_fetch_graphics(Vic *vic, int from, int to) {
    if (within(CYCLE_LOAD_VC, from, to)) {
        vic->vc = vic->vcbase;
        vic->vmli = 0;
        if (vic->bad_line) vic->rc = 0;
    }

    if (vic->bad_line) c_accesses(vic, from, to);
    if (vic->bad_line && !vic->displaying) { /* it leaves the idle state only after a g-access */
        g_accesses(vic, from, from + 1);
        if (within(from, CYCLE_FIRST_GRAPHICS, CYCLE_GRAPHICS_END) && !vic->vertical_border)
            vic->cells[from - CYCLE_FIRST_GRAPHICS].bits = read_memory(vic, WAKING_ADDRESS);
        vic->displaying = true;
        g_accesses(vic, from + 1, to);
    } else {
        g_accesses(vic, from, to);
    }

    if (within(CYCLE_ADVANCE_RC, from, to)) {
        if (vic->rc == 7) {
            vic->vcbase = vic->vc;
            vic->displaying = vic->bad_line;
        }
        if (vic->displaying) vic->rc = (vic->rc + 1) & 7;
    }
}

uint8_t vic_floating_bus(Vic *vic, Ticks cycle) {
    vic_run(vic, cycle + 1);
    int now = cycle_in_line(vic);
    if (within(now, CYCLE_FIRST_GRAPHICS, CYCLE_GRAPHICS_END))
        return vic->vertical_border ? read_memory(vic, vic_idle_address(vic))
                                    : vic->cells[now - CYCLE_FIRST_GRAPHICS].bits;
    if (within(now, CYCLE_FIRST_REFRESH, CYCLE_FIRST_GRAPHICS))
        return read_memory(vic,
                           LAST_ADDRESS - (uint8_t)(5 * vic->line + now - CYCLE_FIRST_REFRESH));

    int turn = (now - vic->model.sprite_fetch + vic->model.line_cycles) % vic->model.line_cycles;
    if (turn >= 2 * VIC_SPRITES) return read_memory(vic, LAST_ADDRESS);
    if (turn % 2)
        return vic->sprites[turn / 2].fetched_by_dma ? vic->sprites[turn / 2].fetched >> 8
                                                     : read_memory(vic, LAST_ADDRESS);
    return read_memory(vic, vic_matrix_base(vic) + VIC_SPRITE_POINTERS + turn / 2);
}
