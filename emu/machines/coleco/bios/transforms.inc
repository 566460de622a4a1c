; Patterns made from other patterns, in VRAM. For all four routines
;   A: table code, DE: first source entry, HL: first destination entry, BC: count.
; In Graphics II the colours of the pattern table follow. They work in the program's WORK_BUFFER:
; eight bytes as read, then the result, which is eight bytes or for ENLARGE 32.

; A recipe is the routine for a pattern, the routine for its colours, and the patterns made of each.
; Those routines take the source in HL and the place for the result in DE.
RECIPE_PATTERN  equ 0
RECIPE_COLOURS  equ 2
RECIPE_YIELD    equ 4

recipe  macro pattern, colours, yield
        local bytes
        push ix
        ld ix, bytes
        jr transform
bytes:  dw pattern, colours
        db yield
        endm

reflect_vertical:               ; swaps left and right
        recipe mirror_rows, copy_rows, 1
reflect_horizontal:             ; swaps top and bottom
        recipe reverse_rows, reverse_rows, 1
rotate_90:                      ; clockwise
        recipe turn_rows, copy_rows, 1
enlarge:                        ; into four patterns, in the order of a large sprite's
        recipe double_pixels, double_colours, 4

transform:
        push iy
transform_next:
        push bc
        push af
        ld c, (ix + RECIPE_PATTERN)
        ld b, (ix + RECIPE_PATTERN + 1)
        call transform_entry
        cp PATTERN_TABLE
        jr nz, entry_done
        call test_graphics_2
        ld a, COLOUR_TABLE
        ld c, (ix + RECIPE_COLOURS)
        ld b, (ix + RECIPE_COLOURS + 1)
        call nz, transform_entry
entry_done:
        inc de
        ld a, (ix + RECIPE_YIELD)
        call add_a_to_hl
        pop af
        pop bc
        dec hl
        cpi                     ; counts BC down and leaves A alone
        jp pe, transform_next
        pop iy
        pop ix
        ret

; A: table code, DE: source entry, HL: destination entry, BC: routine. Keeps A, DE and HL.
transform_entry:
        push de
        push hl
        push af
        push bc
        ld hl, (WORK_BUFFER)
        ld iy, 1
        call get_vram
        ex de, hl
        ld hl, (WORK_BUFFER)
        pop bc
        push de
        call call_bc
        ld c, (ix + RECIPE_YIELD)
        ld iyl, c
        pop hl
        pop af
        pop de
        push de
        push af
        call put_in_vram
        pop af
        pop hl
        pop de
        ret

call_bc:
        push bc
        ret

copy_rows:
        ld bc, 8
        ldir
        ret

reverse_rows:
        ld h, d
        ld l, e
        ld b, 8
reverse_row:
        dec hl
        ld a, (hl)
        ld (de), a
        inc de
        djnz reverse_row
        ret

mirror_rows:
        ld c, 8
mirror_row:
        ld b, 8
mirror_pixel:
        rrc (hl)
        rla
        djnz mirror_pixel
        ld (de), a
        inc hl
        inc de
        dec c
        jr nz, mirror_row
        ret

; Each new row is the leftmost column that remains, read from the bottom up.
turn_rows:
        ld c, 8
turn_row:
        push hl
        ld b, 8
turn_pixel:
        rlc (hl)
        rra
        inc hl
        djnz turn_pixel
        pop hl
        ld (de), a
        inc de
        dec c
        jr nz, turn_row
        ret

; Each pass uses up the left four pixels of every row.
double_pixels:
        call double_half
double_half:
        push hl
        ld c, 8
double_row:
        ld b, 4
double_pixel:
        add a, a
        add a, a
        sla (hl)
        jr nc, pixel_doubled
        or %11
pixel_doubled:
        djnz double_pixel
        call store_twice
        jr nz, double_row
        pop hl
        ret

double_colours:
        call double_colour_half
double_colour_half:
        push hl
        ld c, 8
double_colour:
        ld a, (hl)
        call store_twice
        jr nz, double_colour
        pop hl
        ret

; Stores A as two rows of the result, and counts one row of the source off C.
store_twice:
        ld (de), a
        inc de
        ld (de), a
        inc de
        inc hl
        dec c
        ret
