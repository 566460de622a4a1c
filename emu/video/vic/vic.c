/* The raster counter, and all that is decided from it: bad lines, borders and interrupts. */
#include "emu/video/vic/internal.h"

void vic_power_on(Vic *vic, Region region) {
    VicModel model = vic_model(region);
    *vic = (Vic){
        .model = model,
        .irq = INTERRUPT_LINE_IDLE,
        .line = (model.first_picture_line + model.height) % model.lines,
        .vertical_border = true,
        .vertical_border_next = true,
        .main_border = true,
        .advancing = 0xFF,
    };
}

Ticks vic_begin_frame(Vic *vic, Pixel *pixels, SpriteLog *log) {
    vic->links.pixels = pixels;
    vic->links.log = log;
    for (int number = 0; number < VIC_SPRITES; number++)
        vic->sprites[number].use = SPRITE_NONE;
    /* A line's last pixels come out in the first cycle of the next. */
    int frame_cycles = vic->model.line_cycles * vic->model.lines;
    return (vic->cycle / frame_cycles + 1) * frame_cycles + 1;
}

Beam vic_beam_at(const Vic *vic, Ticks cycle) {
    int ahead = cycle - vic->line_start, line = vic->line + ahead / vic->model.line_cycles;
    while (line >= vic->model.lines)
        line -= vic->model.lines;
    return (Beam){line, ahead % vic->model.line_cycles};
}

/* The counter returns to 0 a cycle late. */
int vic_raster_at(const Vic *vic, Ticks cycle) {
    Beam beam = vic_beam_at(vic, cycle);
    return beam.line || beam.cycle ? beam.line : vic->model.lines - 1;
}

Ticks vic_next_raster_change(const Vic *vic, Ticks cycle) {
    Beam beam = vic_beam_at(vic, cycle);
    return cycle + (beam.line || beam.cycle ? vic->model.line_cycles - beam.cycle : 1);
}

void vic_set_interrupts(Vic *vic, uint8_t latch, Ticks cycle) {
    vic->registers[VIC_IRQ_LATCH] = latch;
    interrupt_line_drive(&vic->irq, latch & vic->registers[VIC_IRQ_ENABLE], cycle);
}

/* It is the start of a match that interrupts, however it comes about. */
void vic_compare_raster(Vic *vic, int raster, Ticks cycle) {
    bool matches = raster == raster_compare(vic);
    if (matches && !vic->raster_matched)
        vic_set_interrupts(vic, vic->registers[VIC_IRQ_LATCH] | VIC_IRST, cycle);
    vic->raster_matched = matches;
}

static void enable_bad_lines(Vic *vic) {
    if (vic->line == FIRST_BAD_LINE && vic->registers[VIC_CONTROL_1] & VIC_DEN)
        vic->bad_lines_enabled = true;
}

static void next_line(Vic *vic) {
    vic_finish_line(vic);
    enable_bad_lines(vic); /* a write in the line's last cycle still counts */
    if (vic->line == LAST_BAD_LINE) vic->bad_lines_enabled = false;
    vic->line_start += vic->model.line_cycles;
    if (++vic->line == vic->model.lines) {
        vic->line = 0;
        vic->vcbase = 0;
        vic->light_pen_latched = false;
    }
}

static void check_bad_line(Vic *vic, int cycle) {
    enable_bad_lines(vic);
    bool bad =
        vic->bad_lines_enabled && !((vic->line ^ vic->registers[VIC_CONTROL_1]) & VIC_YSCROLL);
    if (bad && !vic->bad_line) vic->bus_ours_at = vic->line_start + cycle + BA_WARNING;
    vic->bad_line = bad;
}

static void check_bottom_border(Vic *vic) {
    int bottom = vic->registers[VIC_CONTROL_1] & VIC_RSEL ? 251 : 247;
    if (vic->line == bottom) vic->vertical_border_next = true;
}

static void check_top_border(Vic *vic) {
    uint8_t control = vic->registers[VIC_CONTROL_1];
    if (vic->line == (control & VIC_RSEL ? 51 : 55) && control & VIC_DEN)
        vic->vertical_border = vic->vertical_border_next = false;
}

typedef struct {
    int cycle, x;
} Edge;

/* By CSEL. Each is compared in one cycle only, which is how a program dodges it. */
static const Edge left_edges[2] = {{17, 31}, {16, 24}}, right_edges[2] = {{55, 335}, {56, 344}};

static void pass_left_edge(Vic *vic, Edge edge) {
    vic->vertical_border = vic->vertical_border_next;
    if (vic->vertical_border || !vic->main_border) return;
    vic->main_border = false;
    vic->open_from = PIXEL_OF_X0 + edge.x;
    vic->open_to = line_width(vic);
}

static void pass_right_edge(Vic *vic, Edge edge) {
    if (!vic->main_border) vic->open_to = PIXEL_OF_X0 + edge.x;
    vic->main_border = true;
}

/* Runs cycles of one line in which no register changes. Returns how far it got. */
static int run_span(Vic *vic, int from, int to) {
    bool wide = vic->registers[VIC_CONTROL_2] & VIC_CSEL;
    Edge left = left_edges[wide], right = right_edges[wide];

    int raster_cycle = vic->line == 0;
    if (within(raster_cycle, from, to))
        vic_compare_raster(vic, vic->line, vic->line_start + raster_cycle);
    check_bad_line(vic, from);

    check_bottom_border(vic);
    if (from == left.cycle) pass_left_edge(vic, left);
    check_top_border(vic);
    if (from == 0) vic->vertical_border = vic->vertical_border_next;
    if (within(left.cycle, from + 1, to)) {
        if (vic->vertical_border == vic->vertical_border_next)
            pass_left_edge(vic, left);
        else
            to = left.cycle; /* the graphics stop there */
    }
    if (within(right.cycle, from, to)) pass_right_edge(vic, right);

    vic_fetch_graphics(vic, from, to);
    vic_run_sprite_dma(vic, from, to);
    return to;
}

void vic_run(Vic *vic, Ticks until) {
    while (vic->cycle < until) {
        if (vic->cycle == vic->line_start + vic->model.line_cycles) next_line(vic);
        int to = MIN(until - vic->line_start, vic->model.line_cycles);
        vic->cycle = vic->line_start + run_span(vic, vic->cycle - vic->line_start, to);
    }
}
