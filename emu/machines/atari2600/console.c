#include "emu/machines/atari2600/console.h"

void vcs_insert(Vcs *vcs, const VcsBoard *board) {
    vcs->cartridge = (VcsCartridge){.board = board, .state = &vcs->cartridge_state};
    vcs_cartridge_map(&vcs->cartridge);
    vcs_map_pages(vcs);
}

void vcs_power_on(Vcs *vcs, const VcsBoard *board, Region region) {
    vcs->cpu = m6502_powered_on();
    vcs->released_at = NEVER;
    memset(vcs->ports.controls.paddles, PADDLE_MAX / 2, sizeof vcs->ports.controls.paddles);
    riot_power_on(&vcs->riot);
    tia_power_on(&vcs->tia, region);
    vcs_cartridge_reset(&vcs->cartridge_state, board->scheme);
    vcs_insert(vcs, board);
}

void vcs_run_frame(Vcs *vcs, Pixel *pixels, SpriteLog *log) {
    vcs_ports_drive(&vcs->ports, &vcs->tia, &vcs->riot);
    tia_begin_frame(&vcs->tia, pixels, log);
    vcs->deadline = tia_frame_deadline(&vcs->tia) / TIA_CLOCKS_PER_CYCLE;
    vcs_run_to_deadline(vcs);
    tia_end_frame(&vcs->tia, vcs->cycle * TIA_CLOCKS_PER_CYCLE);
}
