; Rectangles of the name table. Positions are in cells, with a sign: D is the row and E the column.

COLUMNS         equ 32
ROWS            equ 24

; PX_TO_PTRN_POS. DE: pixels, with a sign. Returns cells in E, from -128 to 127. Keeps BC and HL.
px_to_ptrn_pos:
        rept 3
        sra d
        rr e
        endm
        ld a, e
        rla
        sbc a, a
        cp d
        ret z
        ld e, 127
        bit 7, d
        ret z
        inc e
        ret

; CALC_OFFSET. Returns the offset of a position in DE. Keeps BC and HL.
calc_offset:
        push hl
        ld l, d
        ld a, d
        rla
        sbc a, a
        ld h, a
        rept 5
        add hl, hl
        endm
        ld a, e
        rla
        sbc a, a
        ld d, a
        add hl, de
        ex de, hl
        pop hl
        ret

; Returns the address of a position in VRAM in DE. Keeps BC and HL.
cell_address:
        call calc_offset
        push hl
        ld hl, (VRAM_ADDR_TABLE + 2 * NAME_TABLE)
        add hl, de
        ex de, hl
        pop hl
        ret

; GET_BKGRND. Reads B rows of C names from the position to HL.
get_bkgrnd:
        push bc
        push de
        call cell_address
        ld b, 0
        call read_vram
        pop de
        pop bc
        inc d
        djnz get_bkgrnd
        ret

; PUT_FRAME. Writes B rows of C names from HL to the position, leaving out what is off the screen.
put_frame:
        push bc
        push de
        push hl
        ld a, d
        cp ROWS
        call c, put_row
        pop hl
        pop de
        pop bc
        ld a, c
        call add_a_to_hl
        inc d
        djnz put_frame
        ret

clip_left:
        inc e
        inc hl
        dec c
        ret z
put_row:
        bit 7, e
        jr nz, clip_left
        ld a, COLUMNS
        sub e
        ret c
        ret z
        cp c
        jr nc, row_clipped
        ld c, a
row_clipped:
        call cell_address
        ld b, 0
        jp write_vram
