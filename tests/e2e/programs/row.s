; Twelve white squares on black, in slots 0 to 11, on lines 101 to 108, at x = 16 + 20 * slot.
; It never reorders them, so hardware always drops the last four.
.include "shell.inc"

start:  ldx #12 * 4 - 1
:       lda squares,x
        sta oam,x
        dex
        bpl :-
frame:  rts

squares:
.repeat 12, slot
        .byte 100, 1, 0, 16 + 20 * slot
.endrepeat

palette:
.repeat 8
        .byte $0F, $30, $30, $30
.endrepeat

.segment "CHR"
        .res 16, $00
        .res 16, $FF
