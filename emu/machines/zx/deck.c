/* Plays the tape to a program's own loader. The Spectrum cannot switch the motor, so the tape runs
 * while the program reads the ULA's port as loaders do, and stops after a frame without that. */
#include "emu/machines/zx/spectrum.h"

/* A loader reads the port about a thousand times a frame, and gives up on an edge after fifty. */
enum { STREAK_TO_START = 8, READS_IN_A_BUSY_FRAME = 200 };

enum { IN_A = 0xDB, AND_N = 0xE6, OR_N = 0xF6 };

/* The mask of the first AND n or OR n soon after an IN, as the bits that it keeps; or 0. */
static uint8_t bits_tested(const Spectrum *zx, uint16_t pc) {
    enum { REACH = 6 };
    for (int i = 0; i < REACH; i++) {
        uint8_t opcode = zx_peek(zx, pc + i), mask = zx_peek(zx, pc + i + 1);
        if (opcode == AND_N || opcode == OR_N) return opcode == AND_N ? mask : ~mask;
    }
    return 0;
}

/* A loader picks out EAR, perhaps after a shift. Failing a mask, it counts its reads in B. */
static bool reads_like_loader(const Spectrum *zx, uint16_t pc, uint8_t b) {
    uint8_t mask = bits_tested(zx, pc), step = b - zx->deck.reader_b;
    if (mask) return mask == ZX_IN_EAR || mask == ZX_IN_EAR >> 1;
    return zx_peek(zx, pc - 2) == IN_A && pc == zx->deck.reader_pc && (step == 1 || step == 0xFF);
}

void zx_deck_notice_read(Spectrum *zx, uint16_t pc, uint8_t b) {
    ZxDeck *deck = &zx->deck;
    if (tape_has_ended(&zx->program->tape, &deck->position)) {
        deck->loader_streak = 0;
        return;
    }
    deck->loader_streak = reads_like_loader(zx, pc, b) ? deck->loader_streak + 1 : 0;
    deck->reader_pc = pc;
    deck->reader_b = b;
    if (deck->loader_streak < STREAK_TO_START) return;
    deck->loader_reads++;
    if (!deck->playing) deck->moved_until = zx->cycle;
    deck->playing = true;
}

static void catch_up(Spectrum *zx) {
    tape_advance(&zx->program->tape, &zx->deck.position, zx->cycle - zx->deck.moved_until);
    zx->deck.moved_until = zx->cycle;
}

bool zx_deck_level(Spectrum *zx) {
    catch_up(zx);
    return tape_level(&zx->program->tape, &zx->deck.position);
}

bool zx_deck_end_frame(Spectrum *zx) {
    ZxDeck *deck = &zx->deck;
    if (deck->playing) {
        catch_up(zx);
        deck->moved_until -= ULA_FRAME_CYCLES;
    }
    bool busy = deck->loader_reads >= READS_IN_A_BUSY_FRAME;
    deck->playing &= deck->loader_reads > 0;
    deck->loader_reads = deck->loader_streak = 0;
    return busy;
}
