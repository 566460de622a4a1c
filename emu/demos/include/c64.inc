; The Commodore 64's registers and colours.

NMI_VECTOR      = $0318         ; where the KERNAL goes when RESTORE is pressed
SCREEN          = $0400         ; 40 x 25 bytes: characters or, in a bitmap, each cell's colours
SPRITE_POINTERS = SCREEN + $3F8 ; each sprite's shape, as its address divided by 64

VIC_SPRITE_X      = $D000       ; X and Y of each sprite, in turn
VIC_SPRITE_Y      = $D001
VIC_SPRITE_X_HIGH = $D010       ; a ninth bit of X for each sprite
VIC_CONTROL       = $D011       ; reading it gives the ninth bit of the raster line in bit 7
VIC_RASTER        = $D012
VIC_SPRITE_ENABLE = $D015
VIC_MEMORY        = $D018       ; where the screen and the characters or bitmap are
VIC_BORDER        = $D020
VIC_SPRITE_COLOUR = $D027

CONTROL_BITMAP = %00111011      ; shown, 25 rows, not scrolled

HARDWARE_SPRITES = 8
SPRITE_WIDTH     = 24
SPRITE_HEIGHT    = 21
SPRITE_SIZE      = 64
SCREEN_COLUMNS   = 40
SCREEN_ROWS      = 25
SCREEN_LEFT      = 24           ; the X of a sprite in the top left corner,
SCREEN_TOP       = 50           ; and its Y. It begins on the raster line after that.

.enum
        BLACK
        WHITE
        RED
        CYAN
        PURPLE
        GREEN
        BLUE
        YELLOW
        ORANGE
        BROWN
        PINK
        DARK_GREY
        GREY
        LIGHT_GREEN
        LIGHT_BLUE
        LIGHT_GREY
.endenum

; The file's load address, and a BASIC program, "10 SYS4096", that runs the STARTUP segment.
.macro basic_header
        .local first_line, last_line
        .segment "LOAD_ADDRESS"
        .addr first_line
        .segment "BASIC"
first_line:
        .addr last_line
        .word 10
        .byte $9E, "4096", 0
last_line:
        .addr 0
.endmacro
