; The key scan. It is called in the GPL workspace, and changes r0 to r7 and r12.

CRU_ROWS        = 3
CRU_COLUMN      = 18
KEY_COLUMNS     = 6
JOYSTICK_COLUMN = 6

; Rows, as read_column gives them: of the first column, and of a joystick.
EQUALS          = $0100
FCTN            = $1000
SHIFT           = $2000
CTRL            = $4000
FIRE            = $0100

NO_KEY          = $FF
FIRE_KEY        = 18
NEW_KEY         = $2000         ; in gpl_status

; The top of r2 = the switches that are closed in the column in the top of r1.
.proc read_column
        li r12, 2 * CRU_COLUMN
        ldcr r1, 3
        li r12, 2 * CRU_ROWS
        seto r2
        stcr r2, 8
        inv r2
        rt
.endproc

; Equal if FCTN and 4 are both down. Changes only r12.
.proc test_break
        li r12, 2 * CRU_COLUMN
        ldcr zero, 3
        tb CRU_ROWS + 4 - CRU_COLUMN
        jeq not_down
        ldcr fourth_column, 3
        tb CRU_ROWS + 4 - CRU_COLUMN
        jeq not_down
        c r12, r12
        rt
not_down:
        mov r12, r12
        rt
fourth_column:
        .byte 3
        .align 2
.endproc

.proc scan_keys
        mov r11, scan_return
        movb key_unit, r5
        srl r5, 8                       ; r5: the unit
        jeq whole
        ci r5, 3
        jl half
        ai r5, -3                       ; 3 to 5 mean 0, and choose the case from now on.
        movb low_half(5), key_case
        clr r5
        movb r5, key_unit

whole:  clr r1                          ; r6: the table of codes
        bl read_column
        li r6, control_codes
        sla r2, 2
        joc search
        li r6, function_codes
        coc function_moved, r2
        jeq search
        li r6, shifted_codes
        sla r2, 1
        joc search
        li r6, plain_codes
        jmp search

half:   li r1, JOYSTICK_COLUMN - 1
        add r5, r1
        swpb r1
        bl read_column
        mov r2, r3
        srl r3, 9
        mov r3, r4
        andi r3, %11
        movb deflections(r3), joystick_x
        srl r4, 2
        andi r4, %11
        movb deflections(r4), joystick_y
        li r0, FIRE_KEY << 8
        andi r2, FIRE
        jne report
        li r6, left_codes
        ci r5, 1
        jeq search
        li r6, right_codes

search: clr r1
column: bl read_column
        mov r6, r3
        srl r2, 8
        jeq next_column
row:    movb *r3+, r0
        srl r2, 1
        jnc next_row
        cb r0, no_key
        jne fold
next_row:
        mov r2, r2
        jne row
next_column:
        ai r6, 8
        ai r1, $100
        ci r1, KEY_COLUMNS << 8
        jne column
        movb no_key, r0
        jmp report

fold:   andi r0, $FF00
        movb key_case, r1
        jne report
        ci r0, 'a' << 8
        jl report
        ci r0, 'z' << 8
        jh report
        ai r0, ('A' - 'a') * $100

report: movb r0, key_code
        clr r6
        cb r0, no_key
        jeq remember
        cb r0, last_keys(r5)
        jeq remember
        li r6, NEW_KEY
        clr idle_time
remember:
        movb r0, last_keys(r5)
        movb r6, gpl_status
        mov scan_return, r11
        rt
.endproc

function_moved: .dbyt FCTN << 2

.segment "RODATA"

deflections:    .byte 0, <-4, 4, 0      ; neither, left or down, right or up, both
no_key:         .byte NO_KEY

; A line for each column of keys.
__ = NO_KEY

plain_codes:
        .byte "= ", 13, __, __, __, __, __
        .byte ".lo92swx"
        .byte ",ki83dec"
        .byte "mju74frv"
        .byte "nhy65gtb"
        .byte "/;p01aqz"
shifted_codes:
        .byte "+ ", 13, __, __, __, __, __
        .byte ">LO(@SWX"
        .byte "<KI*#DEC"
        .byte "MJU&$FRV"
        .byte "NHY^%GTB"
        .byte "-:P)!AQZ"
function_codes:
        .byte $05, $20, $0D, __,  __,  __,  __,  __
        .byte $B9, $C2, $27, $0F, $04, $08, $7E, $0A
        .byte $B8, $C1, $3F, $06, $07, $09, $0B, $60
        .byte $C3, $C0, $5F, $01, $02, $7B, $5B, $7F
        .byte $C4, $BF, $C6, $0C, $0E, $7D, $5D, $BE
        .byte $BA, $BD, $22, $BC, $03, $7C, $C5, $5C
control_codes:
        .byte $9D, $20, $0D, __,  __,  __,  __,  __
        .byte $9B, $8C, $8F, $9F, $B2, $93, $97, $98
        .byte $80, $8B, $89, $9E, $B3, $84, $85, $83
        .byte $8D, $8A, $95, $B7, $B4, $86, $92, $96
        .byte $8E, $88, $99, $B6, $B5, $87, $94, $82
        .byte $BB, $9C, $90, $B0, $B1, $81, $91, $9A
left_codes:
        .byte __, __, __, __, __, __, __, __
        .byte __, __, __, __,  7,  2,  4,  0
        .byte __, __, __, __,  8,  3,  5, 14
        .byte __, __, __, __,  9, 12,  6, 13
        .byte __, __, __, __, 10, 17, 11, 16
        .byte __, __, __, __, 19,  1, 18, 15
right_codes:
        .byte __, __, __, __, __, __, __, __
        .byte 13, 12,  6,  9, __, __, __, __
        .byte 14,  3,  5,  8, __, __, __, __
        .byte  0,  2,  4,  7, __, __, __, __
        .byte 15,  1, 18, 19, __, __, __, __
        .byte 16, 17, 11, 10, __, __, __, __
