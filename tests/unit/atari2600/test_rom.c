#include "tests/unit/atari2600/test_rom.h"

#include "emu/util.h"

void emit(TestRom *rom, const uint8_t *code, size_t length) {
    for (uint8_t *bank = rom->bytes; bank < rom->bytes + rom->size; bank += VCS_BANK_SIZE) {
        memcpy(bank + ORIGIN % VCS_BANK_SIZE + rom->length, code, length);
        bank[0] = 1; /* or the blank start would pass for a Superchip's */
        bank[M6502_RESET_VECTOR % VCS_BANK_SIZE + 1] = ORIGIN >> 8;
    }
    rom->length += length;
}

void emit_lines(TestRom *rom, int lines) {
    for (; lines > 0; lines -= UINT8_MAX)
        EMIT(rom, LDX, MIN(lines, UINT8_MAX), STA_ZP, WSYNC, DEX, BNE, -5);
}

void emit_vsync(TestRom *rom) {
    EMIT(rom, LDA, VSYNC_ON, STA_ZP, VSYNC);
    emit_lines(rom, TIA_VSYNC_LINES);
    EMIT(rom, LDA, 0, STA_ZP, VSYNC);
}

void emit_restart(TestRom *rom) {
    EMIT(rom, JMP, ORIGIN & 0xFF, ORIGIN >> 8);
}

Console console_of(Program *program) {
    ck_assert_ptr_nonnull(program);
    Settings settings = settings_default(program);
    return (Console){program, machine_new(program, &settings)};
}

Console console_with(const uint8_t *bytes, size_t size, const char *mapper) {
    Error error;
    LoadOptions options = {.system = "atari2600", .mapper = mapper};
    Program *program = program_load(&(ProgramFile){"", bytes, size}, &options, &error);
    ck_assert_msg(program, "%s", error.message);
    return console_of(program);
}

void console_free(Console *console) {
    machine_free(console->machine);
    program_free(console->program);
}

const Frame *console_run(Console *console, int frames) {
    while (frames-- > 0)
        machine_run_frame(console->machine);
    return machine_frame(console->machine);
}

uint8_t console_peek(const Console *console, uint16_t address) {
    uint8_t byte;
    machine_peek(console->machine, address, &byte, 1);
    return byte;
}

uint32_t button(const char *name) {
    int index = name_index(vcs_buttons, name);
    ck_assert_int_ge(index, 0);
    return 1U << index;
}
