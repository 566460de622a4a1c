; Where the lanterns are. The chip counts sprites line by line, so this decides whether any vanish.
;
; The demo defines `objects_wanted`, `layout_wanted` and `object_count`, and calls place_lanterns
; for each frame. A lantern's top is then `band_top` plus its own Y.

; A coordinate and its speed are counted in 256ths of a pixel, so the high byte is the pixel.
SPEED           equ 0
POSITION        equ 2
PIXEL           equ POSITION + 1
AXIS_SIZE       equ 4

LANTERN_Y       equ 0
LANTERN_X       equ AXIS_SIZE
LANTERN_SIZE    equ 2 * AXIS_SIZE

        variable layout, 1
        variable scenery_stale, 1       ; not zero when the rope and labels have changed
        variable rope_row, COLUMNS
        variable label_row, COLUMNS
        variable band_top, 1
        variable drift, AXIS_SIZE       ; of the whole swarm, up and down
        variable lanterns, LANTERN_SIZE * MAX_OBJECTS

; Lays the lanterns out afresh if a parameter has changed, and otherwise lets a swarm fly on.
place_lanterns:
        ld a, (objects_wanted)          ; B: brought within 1 to MAX_OBJECTS
        cp 1
        adc a, 0
        cp MAX_OBJECTS
        jr c, _few
        ld a, MAX_OBJECTS
_few:   ld b, a
        ld a, (layout_wanted)           ; C: a layout that exists
        cp LAYOUT_COUNT
        jr c, _known
        ld a, LAYOUT_ROW
_known: ld c, a

        ld a, (object_count)
        cp b
        jr nz, lay_out
        ld a, (layout)
        cp c
        jr nz, lay_out
        cp LAYOUT_SWARM
        jp z, move_swarm
        ret

; Starts layout C with B lanterns.
lay_out:
        ld a, b
        ld (object_count), a
        ld (scenery_stale), a
        ld a, c
        ld (layout), a
        cp LAYOUT_STAGGERED
        jr z, stagger_lanterns
        cp LAYOUT_SWARM
        jp z, release_swarm
        ; and on into hang_lanterns

; The row: spreads B lanterns along the rope, each with a hook above it and its number below.
hang_lanterns:
        ld a, 8 * LANTERN_ROW
        ld (band_top), a
        ld a, b
        fill rope_row, COLUMNS, ROPE_TILE
        fill label_row, COLUMNS, SKY_TILE
        call share_columns
        ld d, 0
        ld ix, lanterns
        ld a, LABEL_TILE
_hang:  ld hl, rope_row
        add hl, de
        ld (hl), HOOK_TILE
        ld hl, label_row
        add hl, de
        ld (hl), a
        inc a
        ld h, a
        xor a
        call stand_lantern
        ld a, h
        djnz _hang
        ret

; Staggered: the same columns, but each lantern a step lower than the last, STAIR_STEPS to a flight.
; No line then has more than MAX_OBJECTS / STAIR_STEPS, so none is dropped in any order.
stagger_lanterns:
        ld a, 8 * STAIR_ROW
        ld (band_top), a
        ld a, b
        call take_down_rope
        call share_columns
        ld ix, lanterns
        ld h, 0
_step:  ld a, h
        call stand_lantern
        ld a, h
        add a, 8
        and 8 * STAIR_STEPS - 1
        ld h, a
        djnz _step
        ret

; The hooks and the numbers below them mark places in the row, so the other layouts have none.
take_down_rope:
        fill rope_row, COLUMNS, SKY_TILE
        fill label_row, COLUMNS, SKY_TILE
        ret

; For A lanterns: B = A, C = the columns from one to the next, and E = the column of the first.
share_columns:
        ld b, a
        ld a, COLUMNS
        ld c, -1
_divide:
        inc c
        sub b
        jr nc, _divide
        add a, b                        ; The columns left over, and the gap after the last lantern,
        add a, c                        ; are split between the two ends.
        dec a
        srl a
        ld e, a
        ret

; Puts the lantern at IX in column E with A as its Y, and moves on to the next, C columns along.
stand_lantern:
        ld (ix + LANTERN_Y + PIXEL), a
        ld a, e
        add a, a
        add a, a
        add a, a
        ld (ix + LANTERN_X + PIXEL), a
        ld a, e
        add a, c
        ld de, LANTERN_SIZE
        add ix, de
        ld e, a
        ret

; The swarm: each lantern bounces about in a band, which itself drifts up and down the sky. The band
; is shallow, so that they often meet on a line.
release_swarm:
        call take_down_rope
        ld hl, swarm_at_start
        ld de, drift
        ld bc, AXIS_SIZE + LANTERN_SIZE * MAX_OBJECTS
        ldir
        ld a, SWARM_TOP
        ld (band_top), a
        ret

; Moves B lanterns.
move_swarm:
        ld hl, drift                    ; The lanterns follow it in RAM.
        ld c, SWARM_DRIFT
        call bounce
        ld a, (drift + PIXEL)
        add a, SWARM_TOP
        ld (band_top), a
_next:  ld c, SWARM_DEPTH
        call bounce
        ld c, SWARM_WIDTH
        call bounce
        djnz _next
        ret

; Adds the speed of the axis at HL to its position, which stays below C, and goes on to the next
; axis. A step below 0 wraps to 255 or so, and so one comparison does for both walls.
; IX would read better, but takes nearly twice as long, and the MSX has not that to spare.
bounce: ld e, (hl)                      ; DE: the speed
        inc hl
        ld d, (hl)
        inc hl
        ld a, (hl)
        add a, e
        ld (hl), a
        inc hl
        ld a, (hl)
        adc a, d
        cp c
        jr nc, _turn
        ld (hl), a
        inc hl
        ret

_turn:  push hl                         ; Stay on this pixel, with a speed of 0 - DE.
        rept PIXEL - SPEED
        dec hl
        endm
        xor a
        sub e
        ld (hl), a
        inc hl
        sbc a, a
        sub d
        ld (hl), a
        pop hl
        inc hl
        ret

flight macro range, start, speed, backwards
        dw (backwards) ? 0 - (speed) : speed, start
        endm

swarm_at_start:
        swarm_flights
