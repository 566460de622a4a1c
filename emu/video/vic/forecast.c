/* When the chip will next halt or interrupt the CPU, so that the CPU can run freely until then. */
#include "emu/video/vic/internal.h"

/* The next time, among the cycles not yet run, that the beam is at that place. */
static Ticks next_time_at(const Vic *vic, int line, int cycle) {
    Ticks time = vic->line_start + (line - vic->line) * vic->model.line_cycles + cycle;
    return time >= vic->cycle ? time : time + vic->model.lines * vic->model.line_cycles;
}

static int first_sprite_request(const Vic *vic) {
    return vic->model.sprite_fetch - BA_WARNING;
}

/* Bit n: whether sprite DMA holds BA low n cycles after this one. Each sprite takes two cycles and
 * gives three of warning. */
static uint32_t sprite_requests(const Vic *vic, int cycle) {
    int elapsed = cycle - first_sprite_request(vic);
    if (elapsed < 0) elapsed += vic->model.line_cycles;
    if (elapsed >= 2 * VIC_SPRITES + BA_WARNING) return 0;
    uint32_t spread = vic->dma; /* bit n goes to bit 2n */
    spread = (spread | spread << 4) & 0x0F0F;
    spread = (spread | spread << 2) & 0x3333;
    spread = (spread | spread << 1) & 0x5555;
    uint32_t pairs = spread | spread << 1;
    return (pairs | pairs << 2 | pairs << BA_WARNING) >> elapsed;
}

Ticks vic_wait_for_bus(Vic *vic, Ticks cycle) {
    for (;;) {
        vic_run(vic, cycle + 1);
        int now = cycle_in_line(vic);
        int wait = vic->bad_line && within(now, CYCLE_BAD_LINE_BA, CYCLE_MATRIX_END)
                       ? CYCLE_MATRIX_END - now
                       : __builtin_ctz(~sprite_requests(vic, now));
        if (!wait) return cycle;
        cycle += wait;
    }
}

static Ticks next_bad_line_request(const Vic *vic) {
    int scroll = vic->registers[VIC_CONTROL_1] & VIC_YSCROLL;
    int line = vic->line + (vic->cycle - vic->line_start >= CYCLE_MATRIX_END);
    line += (scroll - line) & VIC_YSCROLL;
    if (!within(line, FIRST_BAD_LINE, LAST_BAD_LINE + 1)) line = FIRST_BAD_LINE + scroll;
    if (line != vic->line) return next_time_at(vic, line, CYCLE_BAD_LINE_BA);
    return MAX(vic->cycle, vic->line_start + CYCLE_BAD_LINE_BA);
}

static Ticks next_sprite_request(const Vic *vic) {
    int first = first_sprite_request(vic), next = vic->cycle - vic->line_start;
    /* A sprite can start in two cycles of a line. */
    if (within(next, first, first + 2) && (vic->dma || vic->registers[VIC_MXE])) return vic->cycle;
    if (vic->dma) {
        uint32_t requests = sprite_requests(vic, next);
        if (requests) return vic->cycle + __builtin_ctz(requests);
        return vic->line_start + first + (next > first ? vic->model.line_cycles : 0);
    }

    Ticks soonest = NEVER;
    for (unsigned enabled = vic->registers[VIC_MXE]; enabled;) {
        int y = vic->registers[VIC_M0Y + 2 * take_sprite(&enabled)];
        for (int line = y; line < vic->model.lines; line += 256)
            soonest = MIN(soonest, next_time_at(vic, line, first));
    }
    return soonest;
}

Ticks vic_next_bus_request(const Vic *vic) {
    Ticks bad_line = next_bad_line_request(vic), sprite = next_sprite_request(vic);
    return MIN(bad_line, sprite);
}

/* Collisions cannot be foreseen, so while one could interrupt, the pixels keep up with the CPU. */
static bool awaits_collision(const Vic *vic) {
    uint8_t enabled = vic->registers[VIC_IRQ_ENABLE];
    return (enabled & VIC_IMMC && !vic->registers[VIC_MXM]) ||
           (enabled & VIC_IMBC && !vic->registers[VIC_MXD]);
}

Ticks vic_next_irq(const Vic *vic) {
    if (interrupt_line_is_low(&vic->irq)) return vic->irq.fell_at;
    Ticks soonest = NEVER;
    int line = raster_compare(vic);
    if (vic->registers[VIC_IRQ_ENABLE] & VIC_IRST && line < vic->model.lines)
        soonest = next_time_at(vic, line, line == 0);
    if (!awaits_collision(vic)) return soonest;
    if (vic->dma | vic->display | vic->armed | vic->shifting) return vic->cycle - 1;
    Ticks sprite = next_sprite_request(vic);
    return MIN(soonest, sprite);
}

bool vic_irq_was_low(Vic *vic, Ticks cycle) {
    if (!interrupt_line_is_low(&vic->irq) && vic_next_irq(vic) <= cycle) {
        vic_run(vic, cycle + 1);
        if (awaits_collision(vic)) vic_draw_to(vic, 8 * cycle_in_line(vic));
    }
    return interrupt_line_was_low(&vic->irq, cycle);
}
