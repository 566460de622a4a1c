; Flashes the whole picture, eight frames white and eight black.
.include "shell.inc"

frame:  ldx #$0F
        lda frames
        and #8
        beq :+
        ldx #$30
:       seek $3F00
        stx PPUDATA
start:  rts

palette:
        .res 32, $0F
