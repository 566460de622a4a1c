; The ports, and the addresses that Coleco's manual promises to programs.

SELECT_KEYPADS  equ $80
VDP_DATA        equ $BE
VDP_CONTROL     equ $BF
SELECT_STICKS   equ $C0
FIRST_PAD       equ $FC
SECOND_PAD      equ $FF
SOUND_PORT      equ $FF

; The cartridge's header. The four after its first word point to RAM that the program sets aside.
CARTRIDGE       equ $8000
LOCAL_SPR_TBL   equ $8002
SPRITE_ORDER    equ $8004
WORK_BUFFER     equ $8006
CONTROLLER_MAP  equ $8008
START_GAME      equ $800A
RESTART_VECTORS equ $800C       ; three bytes each, for RST $08 to RST $38
NMI_INT_VECT    equ $8021

; Our own RAM.
SONG_LIST       equ $7020
CHANNEL_AREAS   equ $7022       ; for the noise and each tone, the song area that is heard
SAVE_CTRL       equ $702A       ; what the noise control register holds
STACK           equ $73B9
VDP_MODE_WORD   equ $73C3       ; copies of registers 0 and 1
DEFER_WRITES    equ $73C6
MUX_SPRITES     equ $73C7       ; 1 sends PUT_VRAM's sprites to LOCAL_SPR_TBL
RAND_NUM        equ $73C8
TIMER_TABLE     equ $73D3
NEXT_TIMER_DATA equ $73D5
DBNCE_BUFF      equ $73D7       ; ten bytes a player
RAW_STICKS      equ $73EE       ; a byte a player; a closed switch is 1
RAW_KEYPADS     equ $73F0
VRAM_ADDR_TABLE equ $73F2       ; a word for each table code

; The codes of the video chip's tables.
SPRITE_TABLE    equ 0
SPRITE_PATTERNS equ 1
NAME_TABLE      equ 2
PATTERN_TABLE   equ 3
COLOUR_TABLE    equ 4

; Programs read the original's font straight from ROM, so ours is in the same place.
FIRST_GLYPH     equ $1D
glyphs          equ $15A3 - ' ' * 8
