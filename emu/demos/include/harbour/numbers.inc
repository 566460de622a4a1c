; The lanterns, each with its number cut out of it, and the same numbers as labels. See art.inc.

; A digit is five lines of three pixels; pasmo ignores the "$" between them. To leave the lantern
; an edge, the tens are only two pixels wide.
ONES_0  equ %111$101$101$101$111
ONES_1  equ %010$110$010$010$010
ONES_2  equ %111$001$111$100$111
ONES_3  equ %111$001$011$001$111
ONES_4  equ %101$101$111$001$001
ONES_5  equ %111$100$111$001$111
ONES_6  equ %111$100$111$101$111
ONES_7  equ %111$001$001$010$010
ONES_8  equ %111$101$111$101$111
ONES_9  equ %111$101$111$001$111
TENS_0  equ 0
TENS_1  equ %001$011$001$001$001
TENS_2  equ %011$001$011$010$011
TENS_3  equ %011$001$011$001$011

OBJECT  defl 0

; Defines the next object's lantern and label.
numbered macro tens, ones
INK     defl OBJECT & 1 ? LANTERN_COLOUR_1 : LANTERN_COLOUR_0
INK     defl OBJECT & 2 ? (OBJECT & 1 ? LANTERN_COLOUR_3 : LANTERN_COLOUR_2) : INK
LINE    defl 0
        irp shape, %01111110, $FF, $FF, $FF, $FF, $FF, %01111110, %00011000
DIGITS  defl 0
        if LINE >= 1 && LINE <= 5
DIGITS  defl ((ones >> (15 - 3 * LINE)) & 7) << (tens ? 1 : 2)
DIGITS  defl DIGITS | (((tens >> (15 - 3 * LINE)) & 7) << 5)
        endif
        lantern_line OBJECT, LINE, shape XOR DIGITS, INK
        tile_line LABEL_TILE + OBJECT, LINE, DIGITS, (OBJECT & 1 ? GREY : WHITE), BLACK
LINE    defl LINE + 1
        endm
OBJECT  defl OBJECT + 1
        endm

        irp tens, TENS_0, TENS_1, TENS_2, TENS_3
        irp ones, ONES_0, ONES_1, ONES_2, ONES_3, ONES_4, ONES_5, ONES_6, ONES_7, ONES_8, ONES_9
        if OBJECT < MAX_OBJECTS
        numbered tens, ones
        endif
        endm
        endm
