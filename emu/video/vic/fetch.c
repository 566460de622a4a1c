/* The text and bitmap fetches, and the counters behind them: VC, RC and VMLI. */
#include "emu/video/vic/internal.h"

enum { VC_MASK = 0x3FF, VMLI_MASK = 0x3F, BITMAP_SIZE = 0x2000, CHARACTERS_SIZE = 0x800 };
enum { LAST_ADDRESS = VIC_BANK_SIZE - 1, GROUNDED_BY_ECM = 0x0600 };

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

/* Inlined, because a bad line calls it for each cycle. */
static inline __attribute__((always_inline)) void g_accesses(Vic *vic, int from, int to) {
    int first = MAX(from, CYCLE_FIRST_GRAPHICS) - CYCLE_FIRST_GRAPHICS;
    int count = MIN(to, CYCLE_GRAPHICS_END) - CYCLE_FIRST_GRAPHICS - first;
    if (count <= 0) return;
    VicCell *cells = &vic->cells[first];
    uint8_t scroll = vic->registers[VIC_CONTROL_2] & VIC_XSCROLL;
    unsigned mask = vic_idle_address(vic), vc = vic->vc, vmli = vic->vmli;

    if (vic->vertical_border || !vic->displaying) {
        VicCell cell = {.bits = read_memory(vic, mask), .scroll = scroll};
        if (vic->vertical_border) cell = first ? cells[-1] : vic->last_cell, cell.bits = 0;
        for (int i = 0; i < count; i++)
            cells[i] = cell;
    } else {
        unsigned base = vic_graphics_base(vic) | vic->rc;
        bool bitmap = vic->registers[VIC_CONTROL_1] & VIC_BMM;
        for (int i = 0; i < count; i++) {
            uint8_t code = vic->codes[(vmli + i) & VMLI_MASK];
            unsigned pattern = bitmap ? (vc + i) & VC_MASK : code;
            cells[i] = (VicCell){read_memory(vic, (base | pattern << 3) & mask), code,
                                 vic->colours[(vmli + i) & VMLI_MASK], scroll};
        }
    }
    if (!vic->displaying) return;
    vic->vc = (vc + count) & VC_MASK;
    vic->vmli = (vmli + count) & VMLI_MASK;
}

/* Until the CPU has had its warning it still drives the bus, and the chip reads no memory. */
static void c_access(Vic *vic, int cycle) {
    bool has_bus = vic->line_start + cycle >= vic->bus_ours_at;
    vic->codes[vic->vmli] = has_bus ? read_memory(vic, vic_matrix_base(vic) | vic->vc) : 0xFF;
    vic->colours[vic->vmli] = (has_bus ? vic->links.colour_ram[vic->vc] : vic->cpu_data) & 0x0F;
}

void vic_fetch_graphics(Vic *vic, int from, int to) {
    if (within(CYCLE_LOAD_VC, from, to)) {
        vic->vc = vic->vcbase;
        vic->vmli = 0;
        if (vic->bad_line) vic->rc = 0;
    }

    if (vic->bad_line) {
        for (int cycle = MAX(from, CYCLE_FIRST_MATRIX); cycle < MIN(to, CYCLE_GRAPHICS_END);
             cycle++) {
            g_accesses(vic, cycle, cycle + 1);
            vic->displaying = true;
            if (cycle < CYCLE_MATRIX_END) c_access(vic, cycle);
        }
        vic->displaying = true;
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
