; The video chip: its registers, its memory by address and by table, and the order of sprites.

FOR_WRITING     equ $40
FOR_REGISTER    equ $80
GRAPHICS_2_BIT  equ 1           ; of register 0

; WRITE_REGISTER. B: register, C: value. Changes only AF.
write_register:
        ld a, c
        out (VDP_CONTROL), a
        ld a, b
        or FOR_REGISTER
        out (VDP_CONTROL), a
        ld a, b
        cp 2
        ret nc
        push hl
        ld hl, VDP_MODE_WORD
        call add_a_to_hl
        ld (hl), c
        pop hl
        ret

; READ_REGISTER. Returns the status in A, and changes nothing else.
read_register:
        in a, (VDP_CONTROL)
        ret

; Z unless the mode is Graphics II. Keeps A and the other registers.
test_graphics_2:
        push hl
        ld hl, VDP_MODE_WORD
        bit GRAPHICS_2_BIT, (hl)
        pop hl
        ret

; DE: address in VRAM, A: FOR_WRITING or 0. Changes only AF.
set_address:
        push af
        ld a, e
        out (VDP_CONTROL), a
        pop af
        add a, d
        out (VDP_CONTROL), a
        ret

; Moves BC bytes with `instruction`, slowly enough for the active display. As in the original, a
; count above 256 that is no multiple of it falls 256 short. Programs allow for that.
transfer macro instruction
        local next_byte
        ld d, b
        ld b, c
        ld c, VDP_DATA
next_byte:
        instruction
        nop
        jr nz, next_byte
        ld a, d
        dec d
        cp 2
        jr nc, next_byte
        endm

; WRITE_VRAM. HL: source, DE: address in VRAM, BC: count. Leaves HL past the source.
write_vram:
        ld a, FOR_WRITING
        call set_address
        transfer outi
        ret

; READ_VRAM. HL: destination, DE: address in VRAM, BC: count. Leaves HL past the destination.
read_vram:
        xor a
        call set_address
        transfer ini
        ret

; FILL_VRAM. HL: address in VRAM, DE: count, A: value. Ends by reading the status. Keeps B and HL.
fill_vram:
        ld c, a
        ex de, hl
        ld a, FOR_WRITING
        call set_address
        ex de, hl
fill_next:
        ld a, c
        out (VDP_DATA), a
        dec de
        ld a, d
        or e
        jr nz, fill_next
        jr read_register

; For each table code: its register, and how many low bits of an address that leaves out.
table_registers:
        db 5, 7,  6, 11,  2, 10,  4, 11,  3, 6

; INIT_TABLE. A: table code, HL: its address in VRAM.
init_table:
        ex de, hl
        ld c, a
        add a, a
        ld hl, VRAM_ADDR_TABLE
        call add_a_to_hl
        ld (hl), e
        inc hl
        ld (hl), d

        ld a, c
        ld hl, table_registers
        call look_up_word
        ld b, l
scale_address:
        srl d
        rr e
        dec h
        jr nz, scale_address

        ; In Graphics II the low bits of these two registers are a mask, which must be all ones.
        ld a, c
        ld c, e
        call test_graphics_2
        jr z, set_table_register
        cp PATTERN_TABLE
        jr c, set_table_register
        ld a, $03
        jr z, add_mask
        ld a, $7F
add_mask:
        or c
        ld c, a
set_table_register:
        jp write_register

; A: table code, DE: first entry, IY: count of entries.
; Returns the address in VRAM in DE and the count of bytes in BC. Keeps HL.
locate_entries:
        push hl
        push iy
        pop hl
        ld b, 2                 ; a sprite has four bytes
        or a
        jr z, scale_entries
        cp NAME_TABLE
        jr z, entries_scaled
        inc b                   ; a pattern has eight
        cp COLOUR_TABLE
        jr nz, scale_entries
        call test_graphics_2    ; and so do its colours, but only in Graphics II
        jr z, entries_scaled
scale_entries:
        add hl, hl
        sla e
        rl d
        djnz scale_entries
entries_scaled:
        ld b, h
        ld c, l
        ld hl, VRAM_ADDR_TABLE
        call look_up_word
        add hl, de
        ex de, hl
        pop hl
        ret

; GET_VRAM. A: table code, DE: first entry, IY: count of entries, HL: destination.
get_vram:
        call locate_entries
        jp read_vram

; PUT_VRAM. The same, with HL the source.
put_vram:
        or a
        jr nz, put_in_vram
        ld a, (MUX_SPRITES)
        dec a
        jr z, put_local_sprites
        xor a
put_in_vram:
        call locate_entries
        jp write_vram

put_local_sprites:
        push hl
        ld a, e
        call find_local_sprite
        ex de, hl
        push iy
        pop hl
        add hl, hl
        add hl, hl
        ld b, h
        ld c, l
        pop hl
        ldir
        ret

; A: sprite. Returns its entry in the program's own table in HL. Keeps BC and DE.
find_local_sprite:
        add a, a
        add a, a
        ld hl, (LOCAL_SPR_TBL)
        jp add_a_to_hl

; INIT_SPR_ORDER. A: count of sprites. Numbers them from 0.
init_spr_order:
        ld b, a
        ld hl, (SPRITE_ORDER)
        xor a
number_sprite:
        ld (hl), a
        inc hl
        inc a
        djnz number_sprite
        ret

; WR_SPR_NM_TBL. A: count of sprites. Sends the program's own table to the chip in the order of
; SPRITE_ORDER, which a game shuffles to share out the flicker.
wr_spr_nm_tbl:
        ld b, a
        ld de, (VRAM_ADDR_TABLE + 2 * SPRITE_TABLE)
        ld a, FOR_WRITING
        call set_address
        ld de, (SPRITE_ORDER)
send_sprite:
        ld a, (de)
        inc de
        call find_local_sprite
        ld c, 4
send_sprite_byte:
        ld a, (hl)
        out (VDP_DATA), a
        inc hl
        dec c
        jr nz, send_sprite_byte
        djnz send_sprite
        ret
