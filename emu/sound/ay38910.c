#include "emu/sound/ay38910.h"

/* Bits that a register lacks read as 0. */
static const uint8_t register_bits[AY38910_REGISTER_COUNT] = {
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0xFF, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F, 0xFF, 0xFF,
};

void ay38910_select(Ay38910 *psg, uint8_t address) {
    psg->selected = address % AY38910_REGISTER_COUNT;
}

void ay38910_write(Ay38910 *psg, uint8_t value) {
    int selected = psg->selected % AY38910_REGISTER_COUNT;
    psg->registers[selected] = value & register_bits[selected];
}

uint8_t ay38910_read(const Ay38910 *psg, uint8_t port_a) {
    int selected = psg->selected % AY38910_REGISTER_COUNT;
    return selected == AY38910_PORT_A ? port_a : psg->registers[selected];
}
