; The three fonts that programs fetch from GROM. All are the one that we drew for the ColecoVision,
; which has eight lines. Here there are seven, so a letter with a descender loses its empty second.

COLECO_SPACE = $15A3            ; where that BIOS must keep it

.macro glyphs first, last, empty_lines
        .repeat last - first + 1, i
                .res empty_lines, 0
                code .set first + i
                descends .set code = 'g' || code = 'j' || code = 'p' || code = 'q' || code = 'y'
                .incbin "coleco.rom", COLECO_SPACE + 8 * (code - ' '), 1
                .incbin "coleco.rom", COLECO_SPACE + 8 * (code - ' ') + 1 + descends, 6
        .endrepeat
.endmacro

capitals:
        glyphs ' ', '_', 1
CAPITALS_SIZE = * - capitals

; A careful program finds a font through the GPL routine that loads it: it follows a branch at a
; fixed address, and takes the routine's first operand. That much of each is here.
GPL_BRANCH = $4000

.macro font_routine font
        .byte $BF, $80, $D0
        .dbyt font
.endmacro

.segment "GROM_LINKS"
        .org 0
        .byte HEADER_MARK, 2
        .res $16 - *, 0
        .dbyt GPL_BRANCH + load_large, GPL_BRANCH + load_small
        .res $4A - *, 0
        .dbyt GPL_BRANCH + load_lower
load_large:     font_routine large_font
load_small:     font_routine small_font
load_lower:     font_routine lower_font
        .reloc

.segment "GROM_FONTS"
large_font:     glyphs ' ', '_', 1
small_font:     glyphs ' ', '_', 0
lower_font:     glyphs '`', '~', 0
        .assert small_font = $06B4 && lower_font = $0874, lderror, "programs know these addresses"
