/* Notices, between frames, that a program has stopped for want of something that we lack. */
#include "emu/machines/c64/computer.h"
#include "emu/machines/c64/kernal.h"

/* Good loaders give their drive code a moment to answer, and then fall back on the KERNAL. */
enum { FRAMES_TO_FALL_BACK = 100 };

/* The port also selects the VIC's bank, but a program that reads it for that writes it next. */
enum { POLLS_OF_A_WAIT = 200 };

static bool screen_shows(const C64 *c64, const char *word) {
    char codes[16];
    size_t length = strlen(word);
    for (size_t i = 0; i < length; i++)
        codes[i] = word[i] & 0x3F;
    return memmem(&c64->ram[KERNAL_SCREEN], KERNAL_SCREEN_SIZE, codes, length);
}

static bool firmware_gave_up(const C64 *c64) {
    if (c64->cpu.phase == M6502_JAMMED) {
        const uint8_t *page = c64->read_pages[c64->cpu.pc / C64_PAGE_SIZE];
        const uint8_t *rom =
            c64->cpu.pc >= C64_KERNAL_START ? c64->setup->kernal : c64->setup->basic;
        return page == rom + (c64->cpu.pc & C64_PAGE_SIZE);
    }
    return c64_is_at_prompt(c64) && (screen_shows(c64, " ERROR") || screen_shows(c64, "BRK AT"));
}

void c64_watch_needs(C64 *c64) {
    bool awaits_drive = c64->drive.told_to_run_code || c64->serial_polls >= POLLS_OF_A_WAIT;
    c64->serial_polls = 0;
    if (c64->need) return;
    c64->frames_without_drive = awaits_drive ? c64->frames_without_drive + 1 : 0;
    bool is_stuck =
        c64->cpu.phase == M6502_JAMMED || c64->frames_without_drive == FRAMES_TO_FALL_BACK;
    if (awaits_drive && is_stuck)
        c64->need = NEED_DRIVE;
    else if (c64->setup->has_open_roms && firmware_gave_up(c64))
        c64->need = NEED_FIRMWARE;
}

const char *c64_describe_need(const C64 *c64) {
    static const char *const sentences[] = {
        [NEED_DRIVE] = "the program's loader needs a real disk drive, which is not emulated; "
                       "use a cartridge or single-file version",
        [NEED_DISK] =
            "the program tried to load another file; upload the .d64 or .t64 that holds them all",
        [NEED_FIRMWARE] = "the program stopped inside Open ROMs, and probably needs Commodore's "
                          "own BASIC and KERNAL, which the operator can supply",
    };
    return sentences[c64->need];
}
