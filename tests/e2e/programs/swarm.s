; Hard work for an encoder: a noisy background in clashing colours scrolls diagonally, under 64
; moving sprites that crowd each other's lines.
.include "shell.inc"

start:  seek $2000
        ldy #8
        lda #1
:       asl             ; a maximal 8-bit shift register fills both name tables
        bcc :+
        eor #$1D
:       sta PPUDATA
        inx
        bne :--
        dey
        bne :--
:       lda sprites,x
        sta oam,x
        inx
        bne :-
        rts

frame:  inc scroll_x
        inc scroll_x
        lda frames
        and #$7F
        sta scroll_y
        ldx #0
@move:  txa
        and #%00001100
        beq :+
        inc oam,x
:       dec oam+3,x
        inx
        inx
        inx
        inx
        bne @move
        rts

sprites:
.repeat 64, n
        .byte 40 + n * 7 .mod 48, n, n & 3, <(n * 53)
.endrepeat

palette:
        .byte $0F, $16, $2A, $30, $0F, $12, $28, $24, $0F, $2C, $06, $38, $0F, $14, $1A, $27
        .byte $0F, $30, $15, $21, $0F, $29, $03, $26, $0F, $11, $37, $19, $0F, $25, $2B, $08

.segment "CHR"
.repeat 4096, n
        .byte <((n * n * 31 + n * 77) / 13)
.endrepeat
