; Mouse in the Maze: more characters than the Atari 2600 has sprites.
;
; The TIA has two "players" of eight pixels. The mouse keeps one. All the ghosts share the other,
; and since they stand on the same lines it can be only one of them in each frame. The chip drops
; nothing here: this program chooses, with order_6502.inc, and draws whoever comes first.
;
; There is no frame buffer either. The program makes the whole television signal, line by line.

.linecont +
.include "manifest.inc"
.include "atari2600.inc"

MAX_OBJECTS = 6                 ; as many as can be shuffled in the overscan
SHAPE_WIDTH = 8

VSYNC_LINES    = 3
VBLANK_LINES   = 42
PICTURE_LINES  = 168
OVERSCAN_LINES = 49             ; 262 in all

.segment "VECTORS"
        .addr reset, reset

.struct LeftOut
        object  .byte
        left    .word
        top     .byte           ; in lines from the start of VSYNC
.endstruct

.segment "ZEROPAGE"

; flickerd writes these before every frame. On a console they keep their power-on values.
settings:       .tag Policy
objects_wanted: .res 1
layout_wanted:  .res 1

; flickerd reads these, to learn which ghost has the player and where the others would have been.
declaration:
policy:         .tag Policy
player_count:   .res 1
player_objects: .res 2          ; the hero's number, which follows the ghosts', and the ghost's
left_out_count: .res 1
left_out_size:  .res 2
left_out:       .res (MAX_OBJECTS - 1) * .sizeof(LeftOut)

object_count:   .res 1
order:          .res MAX_OBJECTS
place:          .res 1

hero_x:         .res 1
hero_row:       .res 1
hero_facing:    .res 1
heading:        .res 1
steered:        .res 1          ; not zero once the joystick has been moved
wanted_x:       .res 1
wanted_row:     .res 1
band:           .res 1

hero_countdown:  .res 1         ; rows until the last of the shape has been drawn
ghost_countdown: .res 1
ghost_pixels:    .res 1
row:             .res 1

.segment "RODATA"

        manifest "Atari 2600: four ghosts, one sprite", \
                .concat("The 2600 has two sprites, and the mouse takes one. The ghosts share the ", \
                        "other, so the program draws one of them in each frame. The joystick ", \
                        "steers the mouse."), \
                settings, declaration
        parameter "objects", 1, MAX_OBJECTS, 4, "How many ghosts share one player."
        parameter "layout", 0, 2, 0, \
                "0: a row. 1: staggered, which is no help with one ghost a frame. 2: a moving swarm."
        end_manifest POLICY_ROTATE, 1, 0

.include "art.inc"

; In pixels across and rows down. Being ghosts, they drift through the inner walls.
ROW_TOP        = GHOST_BAND * BAND_ROWS
STAGGER_TOP    = BAND_ROWS + 2
STAGGER_STEP   = 15
SWARM_LEFT     = CELL_WIDTH
SWARM_RIGHT    = SCREEN_WIDTH - CELL_WIDTH - SHAPE_WIDTH
SWARM_TOP      = BAND_ROWS
SWARM_BOTTOM   = 12 * BAND_ROWS - SHAPE_ROWS
FASTEST_ACROSS = 384
FASTEST_DOWN   = 128

; Where each ghost stands, spread evenly: MAX_OBJECTS bytes for each number of ghosts.
first_places:
        .repeat MAX_OBJECTS, others
                .byte others * MAX_OBJECTS
        .endrepeat
ghost_places:
        .repeat MAX_OBJECTS, others
                .repeat MAX_OBJECTS, i
                        .byte <(SCREEN_WIDTH * (i + 1) / (others + 2) - SHAPE_WIDTH / 2)
                .endrepeat
        .endrepeat

.include "order_6502.inc"
.include "layout_6502.inc"

.segment "CODE"

.include "hero.inc"

.proc reset
        cld
        ldx #0                  ; RAM and the TIA hold anything at power-on. The stack's page is
        txa                     ; a mirror of them both, so pushing 256 zeros clears them, and
clear:  dex                     ; leaves the stack pointer at $FF.
        txs
        pha
        bne clear
        jsr seed_random

        ldx #SETTINGS_SIZE - 1
copy:   lda power_on_settings, x
        sta settings, x
        dex
        bpl copy

        lda #WALL_COLOUR
        sta COLUPF
        lda #CTRLPF_REFLECT
        sta CTRLPF
        lda #HERO_COLOUR
        sta COLUP0
        lda #PACE_LEFT
        sta hero_x
        lda #HERO_BAND * BAND_ROWS
        sta hero_row

        lda #SIGNAL_ON          ; One blank frame, by the end of which flickerd has written its
        sta VBLANK              ; settings.
        sta WSYNC
        jsr vertical_sync
        ldx #VBLANK_LINES + PICTURE_LINES
blank:  sta WSYNC
        dex
        bne blank
        ; falls through
.endproc

; The work between two pictures takes a time that varies, so the timer keeps the count of lines.
.proc frame
        start_timer OVERSCAN_LINES
        jsr read_policy
        jsr read_layout
        beq placed
        jsr space_ghosts
        jsr arrange
placed: jsr choose_order        ; order + 0 gets the player in the coming frame
        jsr declare
        wait_for_timer

        jsr vertical_sync
        start_timer VBLANK_LINES - 1
        jsr move_hero
        jsr set_up_players
        jsr move_swarm          ; for the frame after, since the overscan has no time to spare
        wait_for_timer
        jmp draw_picture
.endproc

.proc vertical_sync
        lda #SIGNAL_ON
        sta VSYNC
        .repeat ::VSYNC_LINES
                sta WSYNC
        .endrepeat
        lda #0
        sta VSYNC
        rts
.endproc

.proc space_ghosts
        ldx object_count
        ldy first_places - 1, x
        ldx #0
next:   lda ghost_places, y
        sta left_of, x
        iny
        inx
        cpx object_count
        bne next
        rts
.endproc

; Only flickerd needs this: the chip never hears of the ghosts that were left out.
.proc declare
        lda #2
        sta player_count
        lda order
        sta player_objects + 1
        lda #SHAPE_WIDTH
        sta left_out_size
        lda #2 * SHAPE_ROWS
        sta left_out_size + 1
        ldy object_count
        sty player_objects
        dey
        sty left_out_count
        beq done

        ldx #0
        ldy #1
next:   sty place
        lda order, y
        sta left_out + LeftOut::object, x
        tay
        lda left_of, y
        sta left_out + LeftOut::left, x
        lda top_of, y
        asl a                   ; two lines to a row
        adc #VSYNC_LINES + VBLANK_LINES
        sta left_out + LeftOut::top, x
        .repeat .sizeof(LeftOut)
                inx
        .endrepeat
        ldy place
        iny
        cpy object_count
        bne next
done:   rts
.endproc

; Player 1 takes on this frame's ghost: its colour and its place.
.proc set_up_players
        ldx order
        lda ghost_colours, x
        sta COLUP1
        lda top_of, x
        clc
        adc #SHAPE_ROWS
        sta ghost_countdown
        lda left_of, x
        ldx #1
        jsr position_player
        lda hero_x
        dex
        jsr position_player
        sta WSYNC
        sta HMOVE

        lda hero_facing
        sta REFP0
        lda hero_row
        clc
        adc #SHAPE_ROWS
        sta hero_countdown
        lda #0
        sta row
        sta PF0
        sta PF1
        sta PF2
        rts
.endproc

.segment "KERNEL"

; Puts player X at pixel A, once HMOVE has been written. A player has no x register: it goes where
; the beam is when RESP is written. The beam moves 15 pixels in each pass of the loop, and HMOVE
; makes up the remainder.
.proc position_player
        LEFTMOST = 3            ; where the shortest wait leaves it

        sec
        sbc #LEFTMOST
        sta WSYNC
        sec
wait:   sbc #15
        bcs wait
        eor #%0111              ; the remainder, -15 to -1, becomes 6 to -8 pixels to the left
        .repeat 4
                asl a
        .endrepeat
        sta HMP0, x
        sta RESP0, x
        rts
.endproc

; A = the next row of a shape, which is blank until its countdown is nearly over.
.macro next_shape_row shape, countdown
        .local within
        ldy countdown
        dec countdown
        cpy #SHAPE_ROWS + 1
        bcc within
        ldy #0
within: lda shape, y
.endmacro

; The kernel. It works out a row while the line before is drawn, and has the 22 cycles of the
; horizontal blank to hand it to the TIA. The TIA then repeats it for a second line by itself.
.proc draw_picture
        lda #0
        sta VBLANK
next:   lda row
        lsr a
        lsr a
        tax                     ; X: the maze's band
        next_shape_row ghost_shape, ghost_countdown
        sta ghost_pixels
        next_shape_row hero_shape, hero_countdown

        sta WSYNC               ; The numbers are cycles since this.
        sta GRP0                ; 3
        lda ghost_pixels
        sta GRP1                ; 9
        lda maze_pf0, x
        sta PF0                 ; 16
        lda maze_pf1, x
        sta PF1                 ; 23: the beam needs it at 28
        lda maze_pf2, x
        sta PF2                 ; 30: and this at 38

        inc row
        lda row
        cmp #BANDS * BAND_ROWS
        sta WSYNC
        bne next

        lda #SIGNAL_ON
        sta WSYNC
        sta VBLANK
        jmp frame
        .assert 2 * BANDS * BAND_ROWS = PICTURE_LINES, error, "the maze must fill the picture"
.endproc
