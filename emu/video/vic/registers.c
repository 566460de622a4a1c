/* The CPU's side of the chip. */
#include "emu/video/vic/internal.h"

/* How many pixels go out under the old value, once the cycle of a write has begun. */
enum {
    COLLISION_CLEAR_DELAY = 12,
    COLOUR_DELAY = 1,
    MODE_SET_DELAY = 4,
    MODE_CLEAR_DELAY = 6,
    SPRITE_MODE_DELAY = 6,
    SPRITE_MULTICOLOUR_DELAY = 7,
    SPRITE_X_DELAY = 8,
};

static void draw_before_change(Vic *vic, int delay) {
    vic_draw_to(vic, MIN(8 * cycle_in_line(vic) + delay, line_width(vic)));
}

uint8_t vic_peek(const Vic *vic, int address, Ticks cycle) {
    uint8_t value = vic->registers[address %= VIC_ADDRESSES];
    switch (address) {
    case VIC_CONTROL_1: return (value & ~VIC_RST8) | (vic_raster_at(vic, cycle) >> 8) * VIC_RST8;
    case VIC_RASTER: return vic_raster_at(vic, cycle);
    case VIC_CONTROL_2: return value | 0xC0;
    case VIC_POINTERS: return value | 0x01;
    case VIC_IRQ_LATCH: return value | 0x70 | interrupt_line_is_low(&vic->irq) * VIC_IRQ;
    case VIC_IRQ_ENABLE: return value | 0xF0;
    default: return address < VIC_EC ? value : address < VIC_REGISTERS ? value | 0xF0 : 0xFF;
    }
}

static void catch_up_with_collisions(Vic *vic) {
    if (vic->display | vic->armed | vic->shifting) draw_before_change(vic, 0);
}

uint8_t vic_read(Vic *vic, int address, Ticks cycle) {
    address %= VIC_ADDRESSES;
    bool is_collision = address == VIC_MXM || address == VIC_MXD;
    if (is_collision || address == VIC_IRQ_LATCH) {
        vic_run(vic, cycle + 1);
        catch_up_with_collisions(vic);
    }
    uint8_t value = vic_peek(vic, address, cycle);
    if (is_collision) { /* collisions are lost while it is being cleared */
        draw_before_change(vic, COLLISION_CLEAR_DELAY);
        vic->registers[address] = 0;
    }
    return value;
}

static void write_control_1(Vic *vic, uint8_t value) {
    uint8_t *control = &vic->registers[VIC_CONTROL_1];
    if (!((*control ^ value) & (VIC_ECM | VIC_BMM))) return;
    draw_before_change(vic, MODE_SET_DELAY);
    *control |= value;
    draw_before_change(vic, MODE_CLEAR_DELAY);
}

static void write_control_2(Vic *vic, uint8_t value) {
    if ((vic->registers[VIC_CONTROL_2] ^ value) & VIC_MCM) draw_before_change(vic, MODE_SET_DELAY);
    /* The character that was just fetched has yet to be scrolled. */
    int column = cycle_in_line(vic) - CYCLE_FIRST_GRAPHICS;
    if (within(column, 0, VIC_COLUMNS)) vic->cells[column].scroll = value & VIC_XSCROLL;
}

/* A new value is first compared in the next cycle, unless the counter changes then too. */
static void compare_new_raster(Vic *vic, Ticks cycle) {
    int raster = vic_raster_at(vic, cycle);
    if (raster == vic_raster_at(vic, cycle + 1)) vic_compare_raster(vic, raster, cycle + 1);
}

static void change_sprites(Vic *vic, uint8_t sprites, int delay) {
    if (sprites & (vic->dma | vic->display | vic->armed | vic->shifting))
        draw_before_change(vic, delay);
}

/* Does what must happen while the register still holds its old value. */
static void prepare_change(Vic *vic, int address, uint8_t value) {
    uint8_t changed = vic->registers[address] ^ value;
    switch (address) {
    case VIC_CONTROL_1: write_control_1(vic, value); break;
    case VIC_CONTROL_2: write_control_2(vic, value); break;
    case VIC_MXYE: vic_write_y_expansion(vic, value); break;
    case VIC_MX8: change_sprites(vic, changed, SPRITE_X_DELAY); break;
    case VIC_MXDP:
    case VIC_MXXE: change_sprites(vic, changed, SPRITE_MODE_DELAY); break;
    case VIC_MXMC:
        change_sprites(vic, changed, SPRITE_MULTICOLOUR_DELAY);
        for (unsigned set = changed; set;)
            vic->sprites[take_sprite(&set)].pair_starts_next = false;
        break;
    case VIC_EC: vic_output_to(vic, 8 * cycle_in_line(vic) + COLOUR_DELAY); break;
    default:
        if (address >= VIC_M0C)
            change_sprites(vic, 1 << (address - VIC_M0C), COLOUR_DELAY);
        else if (address > VIC_EC)
            draw_before_change(vic, COLOUR_DELAY);
        else if (address < VIC_MX8 && address % 2 == VIC_M0X)
            change_sprites(vic, 1 << address / 2, SPRITE_X_DELAY);
    }
}

static bool is_read_only(int address) {
    return address == VIC_LPX || address == VIC_LPY || address == VIC_MXM || address == VIC_MXD ||
           address >= VIC_REGISTERS;
}

static bool concerns_sprites(int address) {
    return address <= VIC_MX8 || address == VIC_MXE || address == VIC_MXYE ||
           within(address, VIC_MXDP, VIC_MXM) || address >= VIC_MM0;
}

void vic_write(Vic *vic, int address, uint8_t value, Ticks cycle) {
    if (is_read_only(address %= VIC_ADDRESSES)) return;
    if (concerns_sprites(address)) vic_log_event(vic, address, value, cycle);
    if (address >= VIC_EC || address == VIC_IRQ_ENABLE) value &= 0x0F;
    if (value == vic->registers[address] && address != VIC_IRQ_LATCH) return;

    vic_run(vic, cycle + 1);
    if (address == VIC_IRQ_LATCH || address == VIC_IRQ_ENABLE) {
        uint8_t acknowledged = address == VIC_IRQ_LATCH ? value : 0;
        if (address == VIC_IRQ_ENABLE) vic->registers[address] = value;
        if (value & (VIC_IMBC | VIC_IMMC)) catch_up_with_collisions(vic);
        vic_set_interrupts(vic, vic->registers[VIC_IRQ_LATCH] & ~acknowledged, cycle);
        return;
    }
    prepare_change(vic, address, value);
    vic->registers[address] = value;
    if (address == VIC_CONTROL_1 || address == VIC_RASTER) compare_new_raster(vic, cycle);
}

/* It latches once a frame, the position at the end of the cycle. */
void vic_trigger_light_pen(Vic *vic, Ticks cycle) {
    vic_run(vic, cycle + 1);
    if (vic->light_pen_latched) return;
    vic->light_pen_latched = true;
    int x = 8 * (cycle_in_line(vic) + 1) + 4 - PIXEL_OF_X0;
    vic->registers[VIC_LPX] = (x + vic->model.x_range) % vic->model.x_range / 2;
    vic->registers[VIC_LPY] = vic->line;
    vic_set_interrupts(vic, vic->registers[VIC_IRQ_LATCH] | VIC_ILP, cycle + 1);
}
