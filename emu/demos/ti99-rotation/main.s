; Harbour Lights for the TI-99/4A: more sprites on a line than its TMS9918 can draw.
;
; A row of numbered lanterns hangs from a rope, one hardware sprite each. The chip has room for
; four sprites on a line, so the program lists them in another order every frame and they take
; turns to vanish. order_9900.inc chooses the order; this file is the frame loop of any game.
; It needs no memory expansion and calls no firmware.

.linecont +
.include "ti99.inc"
.include "manifest.inc"

; The pictures, from art.z80. Each of its labels is an offset from `pictures`.
.scope art
        .define EQU =
        .include "ti99_art.sym"
.endscope

MAX_OBJECTS     = art::MAX_OBJECTS
COLUMNS         = art::COLUMNS
SPRITE_SIZE     = 4

; In bitmap mode each line of a tile has two colours of its own, and each third of the screen has
; its own patterns.
PATTERN_TABLE   = $0000
NAME_TABLE      = $1800
SPRITE_TABLE    = $1B00
COLOUR_TABLE    = $2000
SPRITE_PATTERNS = $3800
THIRD_SIZE      = $800

.segment "HEADER"
        cartridge_header "HARBOUR LIGHTS", reset

.segment "BSS"

workspace:      .res 2 * 16     ; the CPU's registers

; flickerd writes these before every frame. On a console they keep their power-on values.
settings:       .tag Policy
objects_wanted: .res 1

; flickerd reads these, to learn which object is in which sprite and what put it there.
declaration:
policy:         .tag Policy
object_count:   .res 1
order:          .res MAX_OBJECTS

first_column:   .res 2
spacing:        .res 2          ; columns from one lantern to the next
scenery_stale:  .res 2          ; not zero when the rope and labels have changed
label_row:      .res COLUMNS
sprite_list:    .res SPRITE_SIZE * MAX_OBJECTS + 2

.include "order_9900.inc"

.segment "BSS"
variables_end:

.segment "RODATA"

        manifest "TI-99/4A: four sprites on a line", \
                .concat("Numbered lanterns hang in a row, but the TI-99/4A draws only four ", \
                        "sprites on a line. The program reorders them every frame so that they ", \
                        "take turns to vanish."), \
                settings, declaration
        parameter "objects", 1, MAX_OBJECTS, 12, "How many lanterns share the same lines."
        end_manifest POLICY_ROTATE, 1, 0

pictures:
        .incbin "ti99_art.bin"

vdp_registers:
        .byte $02                       ; bitmap mode
        .byte R1_16K + R1_INTERRUPT     ; 8 x 8 sprites, and no picture yet
        .byte NAME_TABLE / $400
        .byte COLOUR_TABLE / $40 + $1F  ; The low bits are a mask: the thirds share their colours,
        .byte PATTERN_TABLE / $800 + 3  ; but not their patterns, which would clone sprites.
        .byte SPRITE_TABLE / $80
        .byte SPRITE_PATTERNS / $800
        .byte art::BLACK                ; the border

lantern_colours:
        .byte art::LANTERN_COLOUR_0, art::LANTERN_COLOUR_1
        .byte art::LANTERN_COLOUR_2, art::LANTERN_COLOUR_3

; Only whole registers can be loaded with a constant, so single bytes are kept here.
lantern_top:    .byte 8 * art::LANTERN_ROW - 1
end_of_list:    .byte END_OF_LIST
sky_tile:       .byte art::SKY_TILE

.segment "CODE"

        vdp_routines

; Copies one table of tiles, which takes most of a frame.
.macro load_tiles table, source
        copy_to_vdp table + 8 * art::FIRST_TILE, pictures + source, 8 * art::TILE_COUNT
        bl wait_for_blank
.endmacro

.proc reset
        limi 0
        lwpi workspace
        li r1, vdp_registers
        bl set_registers
        bl wait_for_blank

        li r1, settings                 ; RAM holds anything at power-on.
clear:  clr *r1+
        ci r1, variables_end
        jne clear
        bl seed_random
        li r1, power_on_settings
        li r2, settings
copy:   movb *r1+, *r2+
        ci r2, settings + SETTINGS_SIZE
        jne copy

        copy_to_vdp NAME_TABLE, pictures + art::scene, 24 * COLUMNS
        bl wait_for_blank
        load_tiles COLOUR_TABLE, art::tile_colours
        .repeat 3, third
                load_tiles PATTERN_TABLE + third * THIRD_SIZE, art::tile_patterns
        .endrepeat
        copy_to_vdp SPRITE_PATTERNS, pictures + art::lantern_patterns, 8 * MAX_OBJECTS

; While the chip draws one frame, get the next one ready in RAM. Then hand it over in the vertical
; blank, which lasts about 13,000 cycles.
forever:
        bl read_policy
        bl read_object_count
        bl choose_order
        bl list_sprites

        bl wait_for_blank
        copy_to_vdp SPRITE_TABLE, sprite_list, SPRITE_SIZE * MAX_OBJECTS
        mov scenery_stale, r0
        jeq forever
        bl draw_rope
        copy_to_vdp NAME_TABLE + COLUMNS * art::LABEL_ROW, label_row, COLUMNS
        set_vdp_register 1, R1_16K + R1_INTERRUPT + R1_DISPLAY
        clr scenery_stale
        jmp forever
.endproc

; Watches the chip's interrupt line. Polling its status could lose a frame, as a read at the very
; moment that the flag rises clears it unseen.
.proc wait_for_blank
        clr r12
wait:   tb CRU_VDP
        jeq wait
        movb VDP_STATUS, r0
        rt
.endproc

.proc read_object_count
        movb objects_wanted, r1         ; brought within 1 to MAX_OBJECTS
        srl r1, 8
        jne some
        inc r1
some:   ci r1, MAX_OBJECTS
        jle few
        li r1, MAX_OBJECTS
few:    mov r1, r0
        swpb r0
        cb r0, object_count
        jne hang_lanterns
        rt
.endproc

; Spreads r1 lanterns along the rope, each with its number below. The top of r0 is that count too.
.proc hang_lanterns
        movb r0, object_count
        seto scenery_stale

        li r2, COLUMNS
clear:  movb sky_tile, label_row - 1(r2)
        dec r2
        jne clear

        li r3, COLUMNS                  ; spacing = columns / lanterns
        div r1, r2
        mov r2, spacing
        add r2, r3                      ; The columns left over, and the gap after the last lantern,
        dec r3                          ; are split between the two ends.
        srl r3, 1
        mov r3, first_column

        li r0, art::LABEL_TILE << 8
hang:   movb r0, label_row(r3)
        add r2, r3
        ai r0, $100
        dec r1
        jne hang
        rt
.endproc

; Writes one sprite for each entry of `order`. Only its place in the list ever changes.
.proc list_sprites
        li r1, order
        li r2, sprite_list
        movb object_count, r3
        srl r3, 8
next:   movb *r1+, r0                   ; the object
        mov r0, r4
        srl r4, 8
        mov r4, r5
        mpy spacing, r5                 ; r6: its column, and then its left edge
        add first_column, r6
        sla r6, 3 + 8
        andi r4, %11                    ; Neighbours differ in colour.

        movb lantern_top, *r2+
        movb r6, *r2+
        movb r0, *r2+                   ; the pattern
        movb lantern_colours(r4), *r2+
        dec r3
        jne next
        movb end_of_list, *r2
        rt
.endproc

; The rope has a hook above each label.
.proc draw_rope
        mov r11, r10
        li r0, VRAM_WRITE + NAME_TABLE + COLUMNS * art::ROPE_ROW
        bl send_command
        li r1, label_row
        li r2, art::ROPE_TILE << 8
        li r3, art::HOOK_TILE << 8
        li r4, art::SKY_TILE << 8
next:   cb *r1+, r4
        jeq rope
        movb r3, VDP_WRITE
        jmp placed
rope:   movb r2, VDP_WRITE
placed: ci r1, label_row + COLUMNS
        jne next
        b *r10
.endproc
