; Runs for a few frames, then meets an opcode that stops the CPU.
.include "shell.inc"

frame:  lda frames
        cmp #5
        bne start
        .byte $02
start:  rts

palette:
        .res 32, $21
