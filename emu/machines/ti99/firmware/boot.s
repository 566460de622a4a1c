; A boot ROM for the TI-99/4A. It starts a cartridge that is written in machine code, and gives it
; what such programs expect of the console: the interrupt service, the key scan and a font.
; It has no GPL. docs/ti99.md lists what it offers.
;
; Source: Joel Odom, the libre99 book, appendices C, G, J and K.

.include "ti99.inc"
.include "scratchpad.inc"

.segment "VECTORS"
        .dbyt GPL_WORKSPACE, reset
        .dbyt INTERRUPT_WORKSPACE, interrupt_entry
        .dbyt 0, 0
        .dbyt $3000 + HEADER_MARK       ; the clock, in sixteenths of a megahertz
        b scan_keys

.segment "BREAK_ENTRY"
        b test_break

.segment "XOP_VECTORS"
        .dbyt $FFD8, $FFF8              ; XOP 1 and 2 lead into RAM, and are the program's.
        .dbyt $83A0, $8300

.segment "SCAN_ENTRY"
        b scan_keys

; A program that follows one of TI's pointers, which are zeros here, executes the vectors. This
; address is a harmless instruction, so it goes on to the zeros after them and is noticed.
.segment "INTERRUPT"
interrupt_entry:
        b interrupt

.segment "CODE"

; A program that calls what we lack slides down the zeros to here.
lost:   limi 0
        jmp lost

        vdp_routines

; The tables are where TI's menu leaves them.
NAME_TABLE      = $0000
SPRITE_TABLE    = $0300
COLOUR_TABLE    = $0380
MOTION_TABLE    = $0780
PATTERN_TABLE   = $0800
COLUMNS         = 32
ROWS            = 24
BLACK_ON_CYAN   = $17
R1_SHOWN        = R1_16K + R1_DISPLAY + R1_INTERRUPT

.proc reset
        limi 0
        li r1, vdp_registers
        bl set_registers

        li r0, %10011111 << 8           ; Each of the four voices is turned down.
quiet:  movb r0, SOUND
        ai r0, %00100000 << 8
        jnc quiet

        li r0, SCRATCHPAD
clear:  clr *r0+
        clr *r0+
        ci r0, GPL_WORKSPACE
        jne clear

        clr r12                         ; Only the video chip may interrupt.
        sbz CRU_CLOCK_MODE
        li r0, 1 << CRU_VDP
        ldcr r0, 16

        li r0, VRAM_WRITE + NAME_TABLE
        li r1, ' ' << 8
        li r2, COLUMNS * ROWS / 16
        bl fill_sixteens
        li r0, END_OF_LIST << 8         ; The sprite table follows.
        movb r0, VDP_WRITE
        li r0, VRAM_WRITE + COLOUR_TABLE
        li r1, BLACK_ON_CYAN << 8
        li r2, 2
        bl fill_sixteens
        copy_to_vdp PATTERN_TABLE + 8 * ' ', capitals, CAPITALS_SIZE

        li r0, R1_SHOWN << 8
        movb r0, vdp_register_1
        set_vdp_register 1, R1_SHOWN
        li r13, GROM_READ
        li r14, FRAME_STEP << 8
        li r15, VDP_CONTROL
        jmp start_cartridge
.endproc

; Sends the command r0, and then the byte r1, r2 times 16 times. Changes r3.
.proc fill_sixteens
        mov r11, r3
        bl send_command
        li r0, VDP_WRITE
next:   .repeat 16
                movb r1, *r0
        .endrepeat
        dec r2
        jne next
        b *r3
.endproc

.include "menu.inc"
.include "interrupt.inc"
.include "keys.inc"

.segment "RODATA"

vdp_registers:
        .byte 0, R1_16K, $F0, COLOUR_TABLE / $40, $F9, $86, $F8, $F7

.include "fonts.inc"
