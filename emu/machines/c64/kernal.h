/* Where the KERNAL keeps things. Open ROMs uses the original's places. */
#pragma once

enum {
    KERNAL_VARTAB = 0x2D, /* the end of the BASIC program, then of its variables and arrays */
    KERNAL_STATUS = 0x90,
    KERNAL_LDTND = 0x98, /* how many files are open */
    KERNAL_DFLTN = 0x99, /* the input device */
    KERNAL_DFLTO = 0x9A, /* the output device */
    KERNAL_EAL = 0xAE,   /* where the last load ended */
    KERNAL_FNLEN = 0xB7,
    KERNAL_LA = 0xB8, /* logical file, secondary address and device of the file in hand */
    KERNAL_SA = 0xB9,
    KERNAL_FA = 0xBA,
    KERNAL_FNADR = 0xBB,
    KERNAL_MEMUSS = 0xC3, /* where a relocating load is to go */
    KERNAL_NDX = 0xC6,    /* how many keys are waiting */
    KERNAL_BLNSW = 0xCC,  /* zero while the cursor blinks */
    KERNAL_BUF = 0x0200,  /* the line that was typed */
    KERNAL_LAT = 0x0259,  /* the tables of open files */
    KERNAL_FAT = 0x0263,
    KERNAL_SAT = 0x026D,
    KERNAL_KEYD = 0x0277,
    KERNAL_COLOR = 0x0286, /* of new text, then of what is under the cursor */
    KERNAL_GDCOL = 0x0287,
    KERNAL_IMAIN = 0x0302,
    KERNAL_IBSOUT = 0x0326,
    KERNAL_ISTOP = 0x0328,
    KERNAL_ICLALL = 0x032C,
    KERNAL_SCREEN = 0x0400,
    KERNAL_SCREEN_SIZE = 1000,
};

enum { KERNAL_MAX_FILES = 10, KERNAL_MAX_KEYS = 10, KERNAL_TAPE = 1, KERNAL_DRIVE = 8 };
