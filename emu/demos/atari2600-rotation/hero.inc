; The hero paces its own corridor until the joystick is first moved, and obeys that from then on.

PACE_LEFT  = 56
PACE_RIGHT = 96

.proc move_hero
        lda SWCHA
        eor #$FF
        and #STICK_UP | STICK_DOWN | STICK_LEFT | STICK_RIGHT
        beq untouched
        sta steered
        bne go
untouched:
        ldx steered
        bne go
        jsr pace
go:     sta heading

        ldx hero_x              ; Across and down are tried apart, so that it slides along a wall.
        ldy hero_row
        bit heading             ; right is bit 7 and left bit 6
        bpl not_right
        inx
        lda #0
        sta hero_facing
not_right:
        bvc across
        dex
        lda #REFP_MIRROR
        sta hero_facing
across: jsr step_if_clear

        ldx hero_x
        ldy hero_row
        lda heading
        and #STICK_DOWN
        beq not_down
        iny
not_down:
        lda heading
        and #STICK_UP
        beq step_if_clear
        dey
        ; falls through
.endproc

; Moves the hero to pixel X of row Y, unless a wall is there. The walls are thinner than the hero,
; so its middle is tried as well as its corners.
.proc step_if_clear
        stx wanted_x
        sty wanted_row
        tya
        jsr wall_across_row
        bne blocked
        lda wanted_row
        clc
        adc #SHAPE_ROWS / 2
        jsr wall_across_row
        bne blocked
        lda wanted_row
        clc
        adc #SHAPE_ROWS - 1
        jsr wall_across_row
        bne blocked
        lda wanted_x
        sta hero_x
        lda wanted_row
        sta hero_row
blocked:
        rts
.endproc

; Clears Z if row A has a wall under the hero's left edge, middle or right edge.
.proc wall_across_row
        lsr a
        lsr a
        .assert BAND_ROWS = 4, error, "two shifts divide by BAND_ROWS"
        sta band
        lda #0
        jsr wall_at
        bne done
        lda #SHAPE_WIDTH / 2
        jsr wall_at
        bne done
        lda #SHAPE_WIDTH - 1
        jmp wall_at
done:   rts
.endproc

; Clears Z if `band` has a wall A pixels right of wanted_x.
.proc wall_at
        clc
        adc wanted_x
        lsr a
        lsr a
        .assert CELL_WIDTH = 4, error, "two shifts divide by CELL_WIDTH"
        cmp #BAND_CELLS
        bcc left_half
        eor #$FF                ; the mirror image: 39 - A, since the carry is set
        adc #2 * BAND_CELLS - 1
left_half:
        tax
        lda cell_tables, x
        clc
        adc band
        tay
        lda maze_pf0, y
        and cell_bits, x
        rts
.endproc

; A = the way to go: straight on, and back at either end of the walk.
.proc pace
        lda #STICK_RIGHT
        ldx hero_x
        cpx #PACE_LEFT + 1
        bcc done
        lda #STICK_LEFT
        cpx #PACE_RIGHT
        bcs done
        lda heading
done:   rts
.endproc
