/* The TIA's registers and their bits, by the names in the Stella Programmer's Guide. */
#pragma once

// clang-format off
#define TIA_WRITE_REGISTERS(X)                                                                    \
    X(VSYNC)  X(VBLANK) X(WSYNC)  X(RSYNC)  X(NUSIZ0) X(NUSIZ1) X(COLUP0) X(COLUP1)               \
    X(COLUPF) X(COLUBK) X(CTRLPF) X(REFP0)  X(REFP1)  X(PF0)    X(PF1)    X(PF2)                  \
    X(RESP0)  X(RESP1)  X(RESM0)  X(RESM1)  X(RESBL)  X(AUDC0)  X(AUDC1)  X(AUDF0)                \
    X(AUDF1)  X(AUDV0)  X(AUDV1)  X(GRP0)   X(GRP1)   X(ENAM0)  X(ENAM1)  X(ENABL)                \
    X(HMP0)   X(HMP1)   X(HMM0)   X(HMM1)   X(HMBL)   X(VDELP0) X(VDELP1) X(VDELBL)               \
    X(RESMP0) X(RESMP1) X(HMOVE)  X(HMCLR)  X(CXCLR)

#define TIA_ENUMERATE(name) name,
enum { TIA_WRITE_REGISTERS(TIA_ENUMERATE) TIA_WRITE_ADDRESSES = 64 };

enum {
    CXM0P, CXM1P, CXP0FB, CXP1FB, CXM0FB, CXM1FB, CXBLPF, CXPPMM,
    INPT0, INPT1, INPT2,  INPT3,  INPT4,  INPT5,
    TIA_READ_ADDRESSES = 16,
};
// clang-format on

enum { VSYNC_ON = 0x02 };
enum { VBLANK_ON = 0x02, VBLANK_LATCH_TRIGGERS = 0x40, VBLANK_DUMP_PADDLES = 0x80 };
enum { CTRLPF_REFLECT = 0x01, CTRLPF_SCORE = 0x02, CTRLPF_PRIORITY = 0x04 };
enum { NUSIZ_LAYOUT = 0x07, NUSIZ_DOUBLE = 5, NUSIZ_QUADRUPLE = 7 };
enum { WIDTH_SHIFT = 4 }; /* of a missile in NUSIZ, and of the ball in CTRLPF */
enum { REFP_ON = 0x08, ENABLE_ON = 0x02, VDEL_ON = 0x01, RESMP_ON = 0x02 };

/* A read drives only these. */
enum { TIA_D7 = 0x80, TIA_D6 = 0x40 };
