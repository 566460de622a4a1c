#include "emu/sound/scc.h"

/* The sixteen registers follow the waves, twice over. They cannot be read. */
enum { REGISTERS_START = 0x80, REGISTERS_END = 0xA0, REGISTER_COUNT = 16, UNREADABLE = 0xFF };
enum { FIRST_VOLUME = 2 * SCC_CHANNELS, ENABLE = FIRST_VOLUME + SCC_CHANNELS };

uint8_t scc_read(const Scc *scc, uint8_t address) {
    if (address >= REGISTERS_START) return UNREADABLE;
    return scc->waves[address / SCC_WAVE_LENGTH][address % SCC_WAVE_LENGTH];
}

static void write_register(Scc *scc, int number, uint8_t value) {
    if (number == ENABLE)
        scc->enabled = value & ((1 << SCC_CHANNELS) - 1);
    else if (number >= FIRST_VOLUME)
        scc->volume[number - FIRST_VOLUME] = value & 0x0F;
    else if (number % 2)
        scc->period[number / 2] = (value & 0x0F) << 8 | (scc->period[number / 2] & 0xFF);
    else
        scc->period[number / 2] = (scc->period[number / 2] & 0xF00) | value;
}

void scc_write(Scc *scc, uint8_t address, uint8_t value) {
    if (address < REGISTERS_START)
        scc->waves[address / SCC_WAVE_LENGTH][address % SCC_WAVE_LENGTH] = (int8_t)value;
    else if (address < REGISTERS_END)
        write_register(scc, address % REGISTER_COUNT, value);
}
