; Flashes the whole picture, four frames white and four black.
.include "shell.inc"

frame:  ldx #$0F
        lda frames
        and #4
        beq :+
        ldx #$30
:       seek $3F00
        stx PPUDATA
start:  rts

palette:
        .res 32, $0F
