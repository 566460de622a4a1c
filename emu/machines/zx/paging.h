/* The 128K models' paging port, which we lack. It is watched only to tell who needs it.
 *
 * Many programs try the port to see which model they are on, and some leave music in one spare bank
 * on the chance. One that cannot do without it stays in several banks, or keeps on switching. */
#pragma once

#include "emu/formats/zx/snapshot.h"

typedef struct {
    uint8_t setting;
    uint8_t changes;
    uint8_t banks_stayed_in; /* a bit for each that was selected as a frame ended */
    bool in_use;             /* the program was running on a 128K, so any change counts */
    bool needed;
} ZxPaging;

static inline void zx_paging_write(ZxPaging *paging, uint8_t setting) {
    enum { MAX_PROBING_CHANGES = 32 };
    uint8_t changed =
        (setting ^ paging->setting) & (PAGING_BANK | PAGING_SECOND_SCREEN | PAGING_48K_ROM);
    if (changed && (paging->in_use || ++paging->changes > MAX_PROBING_CHANGES))
        paging->needed = true;
    paging->setting = setting;
}

static inline void zx_paging_end_frame(ZxPaging *paging) {
    paging->banks_stayed_in |= 1 << (paging->setting & PAGING_BANK);
    if (__builtin_popcount(paging->banks_stayed_in >> 1) > 1) paging->needed = true;
}
