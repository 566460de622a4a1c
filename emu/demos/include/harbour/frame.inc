; Harbour Lights: more sprites on a line than the chip can draw.
;
; A row of numbered lanterns hangs from a rope, one hardware sprite each. The chip has room for
; only a few sprites on a line, so the program lists them in another order every frame and they
; take turns to vanish. order_z80.inc chooses the order; this file is the frame loop of any game.
;
; Four machines share it. Each sets up a stack and jumps to `main`, and calls `vertical_blank` from
; its interrupt. Each also includes its chip's half, which has `load_tiles`, `write_names`,
; `put_sprite`, `end_sprites` and `upload_sprites`.

MAX_OBJECTS     equ 32

variables       equ free_ram

; flickerd writes these before every frame. On a console they keep their power-on values.
        variable settings, POLICY_SIZE
        variable objects_wanted, 1
SETTINGS_SIZE   equ free_ram - settings

; flickerd reads these, to learn which object is in which sprite and what put it there.
declaration     equ free_ram
        variable policy, POLICY_SIZE
        variable object_count, 1
        variable order, MAX_OBJECTS

        variable frame_ready, 1         ; not zero while the next frame waits for vertical blank
        variable scenery_stale, 1       ; not zero when the rope and labels have changed
        variable left_of_object, MAX_OBJECTS
        variable rope_row, COLUMNS
        variable label_row, COLUMNS

        include "order_z80.inc"

VARIABLES_SIZE  equ free_ram - variables

        manifest settings, declaration
        machine_name
        db ": "
        sprite_limit
        db " sprites on a line", 0
        db "Numbered lanterns hang in a row, but the "
        machine_name
        db " draws only "
        sprite_limit
        db " sprites on a line. The program reorders them every frame so that they take turns "
        db "to vanish.", 0
        parameter "objects", 1, MAX_OBJECTS, "How many lanterns share the same lines."
        end_manifest POLICY_ROTATE, 1, 0
        db 12

fill macro address, size, value
        ld hl, address
        ld de, address + 1
        ld bc, size - 1
        ld (hl), value
        ldir
        endm

main:   ld hl, vdp_registers            ; The display and its interrupt go off.
        ld b, VDP_REGISTER_COUNT
        call set_registers
        fill variables, VARIABLES_SIZE, 0       ; RAM holds anything at power-on.
        call seed_random
        ld hl, power_on_settings
        ld de, settings
        ld bc, SETTINGS_SIZE
        ldir

        call draw_scene
        call wait_for_blank
        ld e, R1_16K + R1_INTERRUPT
        call set_register_1
        ei

_wait:  ld a, (frame_ready)
        or a
        call z, prepare_frame
        jr _wait

; Runs while the chip draws one frame, and gets the next one ready in RAM.
prepare_frame:
        call read_policy
        call read_object_count
        call choose_order
        call list_sprites
        ld hl, frame_ready
        inc (hl)
        ret

read_object_count:
        ld a, (objects_wanted)          ; brought within 1 to MAX_OBJECTS
        cp 1
        adc a, 0
        cp MAX_OBJECTS
        jr c, _few
        ld a, MAX_OBJECTS
_few:   ld hl, object_count
        cp (hl)
        ret z
        ld (hl), a
        ; and on into hang_lanterns

; Spreads A lanterns along the rope, each with a hook above it and its number below.
hang_lanterns:
        ld (scenery_stale), a
        fill rope_row, COLUMNS, ROPE_TILE
        fill label_row, COLUMNS, SKY_TILE

        ld b, a
        ld a, COLUMNS                   ; C, the spacing = columns / lanterns
        ld c, -1
_divide:
        inc c
        sub b
        jr nc, _divide
        add a, b                        ; The columns left over, and the gap after the last lantern,
        add a, c                        ; are split between the two ends.
        dec a
        srl a

        ld e, a                         ; DE: the column
        ld d, 0
        ld ix, left_of_object
        ld a, LABEL_TILE
_hang:  ld hl, rope_row
        add hl, de
        ld (hl), HOOK_TILE
        ld hl, label_row
        add hl, de
        ld (hl), a
        ld h, a
        ld a, e
        add a, a
        add a, a
        add a, a
        ld (ix + 0), a
        inc ix
        ld a, e
        add a, c
        ld e, a
        ld a, h
        inc a
        djnz _hang
        ret

; Writes one sprite for each entry of `order`. Only its place in the list ever changes.
list_sprites:
        ld a, (object_count)
        ld b, a
        ld de, order
        ld ix, sprite_list
_next:  ld a, (de)
        inc de
        ld c, a
        ld hl, left_of_object
        call add_to_hl
        ld a, (hl)
        call put_sprite
        djnz _next
        jp end_sprites

; Vertical blank: about 16,000 cycles in which the chip takes data as fast as we can send it.
; The caller has read the status register, which ends the interrupt.
vertical_blank:
        ld a, (frame_ready)             ; Half a list would be worse than the old one.
        or a
        ret z
        push bc
        push de
        push hl
        call upload_sprites

        ld a, (scenery_stale)
        or a
        jr z, _done
        ld de, VRAM_WRITE + NAME_TABLE + NAME_ROW_SIZE * ROPE_ROW
        call send_command
        ld hl, rope_row
        call write_names
        ld de, VRAM_WRITE + NAME_TABLE + NAME_ROW_SIZE * LABEL_ROW
        call send_command
        ld hl, label_row
        call write_names
        ld e, R1_16K + R1_INTERRUPT + R1_DISPLAY
        call set_register_1

_done:  xor a
        ld (scenery_stale), a
        ld (frame_ready), a
        pop hl
        pop de
        pop bc
        ret

draw_scene:
        call load_tiles
        ld de, VRAM_WRITE + NAME_TABLE
        call send_command
        ld hl, scene
        ld e, ROWS
_row:   call write_names
        dec e
        jr nz, _row
        ret
