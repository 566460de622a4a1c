; Lantern Night: more sprites on a line than the NES can draw.
;
; A row of numbered lanterns hangs from a rope, one hardware sprite each. The PPU has room for
; eight sprites on a line, so the program lists them in another order every frame and they take
; turns to vanish. order_6502.inc chooses the order and layout_6502.inc the places; this file is the
; frame loop of any game.

.linecont +
.include "manifest.inc"
.include "nes.inc"

MAX_OBJECTS = 32

.segment "HEADER"
        nrom_header

.segment "VECTORS"
        .addr nmi, reset, irq

.segment "ZEROPAGE"

; flickerd writes these before every frame. On a console they keep their power-on values.
settings:       .tag Policy
objects_wanted: .res 1
layout_wanted:  .res 1

; flickerd reads these, to learn which object is in which sprite and what put it there.
declaration:
policy:         .tag Policy
object_count:   .res 1
order:          .res MAX_OBJECTS

frame_ready:    .res 1          ; not zero while the next frame waits for vertical blank
scenery_stale:  .res 1          ; not zero when the rope and labels have changed
spacing:        .res 1          ; columns from one lantern to the next

.segment "OAM"

shadow_oam:     .res 64 * .sizeof(Sprite)

.segment "BSS"

rope_row:       .res SCREEN_COLUMNS
label_row:      .res SCREEN_COLUMNS

.segment "RODATA"

        manifest "NES: eight sprites on a line", \
                .concat("Numbered lanterns hang in a row, but the NES draws only eight sprites ", \
                        "on a line. The program reorders them every frame so that they take ", \
                        "turns to vanish."), \
                settings, declaration
        parameter "objects", 1, MAX_OBJECTS, 12, "How many lanterns share the same lines."
        parameter "layout", 0, 2, 0, "0: a row. 1: staggered, so that all fit. 2: a moving swarm."
        end_manifest POLICY_ROTATE, 1, 0

.include "art.inc"

; In pixels, as OAM has them. The swarm keeps to a narrow band, so that it crowds its lines.
ROW_TOP        = 8 * LANTERN_ROW - 1
STAGGER_TOP    = ROW_TOP - 20
STAGGER_STEP   = 13
SWARM_LEFT     = 0
SWARM_RIGHT    = 8 * (SCREEN_COLUMNS - 1)
SWARM_TOP      = ROW_TOP - 8
SWARM_BOTTOM   = ROW_TOP + 7
FASTEST_ACROSS = 512
FASTEST_DOWN   = 128

.include "order_6502.inc"
.include "layout_6502.inc"

.segment "CODE"

.proc reset
        sei
        cld
        ldx #$FF
        txs
        lda #0
        sta APU_FRAME           ; starts the timer that wait_for_ppu reads
        bit APU_STATUS
        sta DMC_FREQ
        sta PPUCTRL
        sta PPUMASK

        tax                     ; RAM holds anything at power-on.
clear:  sta $00, x
        inx
        bne clear

        ldx #SETTINGS_SIZE - 1
copy:   lda power_on_settings, x
        sta settings, x
        dex
        bpl copy

        bit PPUSTATUS           ; The flag may be set at power-on.
blank:  bit PPUSTATUS           ; By the first blank, flickerd has put in its own settings.
        bpl blank               ; A read on the blank's very first dot misses it, and costs a frame.
        jsr seed_random
        jsr prepare_frame
        jsr wait_for_ppu
        jsr draw_scene
        bit PPUSTATUS           ; so that the first interrupt comes at the start of a blank
        lda #CTRL_NMI
        sta PPUCTRL

forever:
        lda frame_ready
        bne forever
        jsr prepare_frame
        jmp forever
.endproc

; The PPU ignores writes for a frame after power-on. Most games wait for a second vertical blank.
; The sound chip's frame timer runs out just after the PPU wakes, which is almost a frame sooner.
.proc wait_for_ppu
timer:  bit APU_STATUS
        bvc timer
        lda #APU_FRAME_QUIET
        sta APU_FRAME
        rts
.endproc

; Four bytes to each turn of the loop, to be done before the next blank.
.proc draw_scene
        ppu_seek NAMETABLE
        ldx #0
        .repeat 4, page
:               .repeat 4
                        lda scene + 256 * page, x
                        sta PPUDATA
                        inx
                .endrepeat
                bne :-
        .endrepeat
        rts
.endproc

; Runs while the PPU draws one frame, and gets the next one ready in RAM.
.proc prepare_frame
        jsr move_swarm
        jsr read_settings
        jsr choose_order
        jsr fill_shadow_oam
        inc frame_ready
        rts
.endproc

.proc read_settings
        jsr read_policy
        jsr read_layout
        beq done
        inc scenery_stale
        jsr space_lanterns
        jsr arrange
        jmp hang_rope
done:   rts
.endproc

; Spreads the lanterns evenly over the columns.
.proc space_lanterns
        ldx #$FF
        lda #SCREEN_COLUMNS     ; spacing = columns / lanterns
        sec
divide: inx
        sbc object_count
        bcs divide
        stx spacing
        adc object_count        ; The columns left over, and the gap after the last lantern,
        clc                     ; are split between the two ends.
        adc spacing
        sec
        sbc #1
        lsr a

        ldy #0                  ; Y: the object
place:  tax                     ; X: its column
        asl a
        asl a
        asl a
        sta left_of, y
        txa
        clc
        adc spacing
        iny
        cpy object_count
        bne place
        rts
.endproc

; A row hangs from a rope, with a hook above each lantern and its number below. In the other
; layouts the lanterns float free.
.proc hang_rope
        ldy #SKY_TILE
        lda layout
        bne free
        ldy #ROPE_TILE
free:   ldx #SCREEN_COLUMNS - 1
clear:  tya
        sta rope_row, x
        lda #SKY_TILE
        sta label_row, x
        dex
        bpl clear
        cpy #SKY_TILE
        beq done

        ldy object_count
        dey                     ; Y: the object
hook:   lda left_of, y
        lsr a
        lsr a
        lsr a
        tax                     ; X: its column
        lda #HOOK_TILE
        sta rope_row, x
        tya
        ora #LABEL_TILE
        sta label_row, x
        dey
        bpl hook
done:   rts
.endproc

; Writes one sprite for each entry of `order`.
.proc fill_shadow_oam
        ldx #0                  ; X: the offset in OAM
sprite: txa
        lsr a
        lsr a
        cmp object_count
        beq hide
        tay
        lda order, y
        tay                     ; Y: the object
        ora #LANTERN_TILE
        sta shadow_oam + Sprite::tile, x
        and #%11                ; Neighbours differ in colour.
        sta shadow_oam + Sprite::attributes, x
        lda left_of, y
        sta shadow_oam + Sprite::left, x
        lda top_of, y
        sta shadow_oam + Sprite::top, x
        .repeat .sizeof(Sprite)
                inx
        .endrepeat
        bne sprite

hide:   lda #OFF_SCREEN         ; A sprite cannot be switched off, only moved away.
unused: sta shadow_oam, x
        inx
        bne unused
        rts
.endproc

; Copies `size` bytes from `source` to `address` in the PPU.
.macro ppu_copy address, source, size
        .local next
        ppu_seek address
        ldx #0
next:   lda source, x
        sta PPUDATA
        inx
        cpx #size
        bne next
.endmacro

; Vertical blank: about 2,270 cycles in which the PPU's memory may be written.
.proc nmi
        pha
        txa
        pha
        lda frame_ready         ; Half a list would be worse than the old one.
        beq done

        lda #0
        sta OAMADDR
        lda #>shadow_oam
        sta OAMDMA

        lda scenery_stale
        beq show
        ppu_copy PALETTE_RAM, palettes, PALETTES_SIZE   ; at any other time it would show
        ppu_copy NAMETABLE + SCREEN_COLUMNS * ROPE_ROW, rope_row, SCREEN_COLUMNS
        ppu_copy NAMETABLE + SCREEN_COLUMNS * LABEL_ROW, label_row, SCREEN_COLUMNS

show:   lda #CTRL_NMI           ; PPUADDR shares a register with the scroll, so set that again.
        sta PPUCTRL
        lda #0
        sta PPUSCROLL
        sta PPUSCROLL
        sta scenery_stale
        sta frame_ready
        lda #MASK_SHOW_ALL
        sta PPUMASK

done:   pla
        tax
        pla
        rti
.endproc

.proc irq
        rti
.endproc
