; Ready-made screens.

WHITE_ON_BLACK  equ $F0
WHITE_ON_BLUE   equ $F4

MODE_1_NAMES    equ $1800
MODE_1_COLOURS  equ $2000

; By table code.
mode_1_tables:
        dw $1B00, $3800, MODE_1_NAMES, $0000, MODE_1_COLOURS

; MODE_1. Graphics I with the standard tables, a black backdrop, and the display and NMI off.
mode_1: ld bc, $0000
        call write_register
        ld bc, $0180
        call write_register
        xor a
next_table:
        push af
        ld hl, mode_1_tables
        call look_up_word
        pop af
        push af
        call init_table
        pop af
        inc a
        cp COLOUR_TABLE + 1
        jr nz, next_table
        ld bc, $0700
        jp write_register

; LOAD_ASCII. Loads the font into the pattern table, and makes pattern 0 a space.
load_ascii:
        push iy
        ld hl, glyphs + FIRST_GLYPH * 8
        ld de, FIRST_GLYPH
        ld iy, 96
        ld a, PATTERN_TABLE
        call put_vram
        ld hl, glyphs + ' ' * 8
        ld de, 0
        ld iy, 1
        ld a, PATTERN_TABLE
        call put_vram
        pop iy
        ret

; An empty screen in MODE_1 with the font loaded. A: the colours of the text.
text_screen:
        push af
        xor a
        ld h, a
        ld l, a
        ld de, $4000
        call fill_vram
        call mode_1
        call load_ascii
        pop af
        ld hl, MODE_1_COLOURS
        ld de, 32
        jp fill_vram

text_at macro row, column, text
        local last
        dw MODE_1_NAMES + row * COLUMNS + column
        db last - $ - 1
        db text
last:
        endm

options:
        text_at 3, 5, "PRESS A KEY TO BEGIN"
        text_at 6, 5, "1  ONE PLAYER,  SKILL 1"
        text_at 8, 5, "2  ONE PLAYER,  SKILL 2"
        text_at 10, 5, "3  ONE PLAYER,  SKILL 3"
        text_at 12, 5, "4  ONE PLAYER,  SKILL 4"
        text_at 15, 5, "5  TWO PLAYERS, SKILL 1"
        text_at 17, 5, "6  TWO PLAYERS, SKILL 2"
        text_at 19, 5, "7  TWO PLAYERS, SKILL 3"
        text_at 21, 5, "8  TWO PLAYERS, SKILL 4"
OPTION_LINES    equ 9

; GAME_OPT. Shows the menu of skills and players. The program then reads the keypad itself.
game_opt:
        ld a, WHITE_ON_BLUE
        call text_screen
        ld hl, options
        ld b, OPTION_LINES
show_option:
        push bc
        ld e, (hl)
        inc hl
        ld d, (hl)
        inc hl
        ld c, (hl)
        inc hl
        ld b, 0
        call write_vram
        pop bc
        djnz show_option
        ld bc, $0700 + (WHITE_ON_BLUE and $0F)
        call write_register
        ld bc, $01C0
        jp write_register
