; Finds the cartridge's programs. One starts at once; several get a menu.

PROGRAM_LIST    = CARTRIDGE + 6
ENTRY           = 2
NAME            = 4
MOST_PROGRAMS   = 9

.proc start_cartridge
        li r1, CARTRIDGE                ; QUIT can leave any bank in view.
search: cb CARTRIDGE, header_mark
        jne other
        mov PROGRAM_LIST, r9
        jne found
other:  clr *r1+
        ci r1, CARTRIDGE + $2000
        jne search
        b lost
found:  mov *r9, r0
        jne menu
.endproc

; r9: its entry in the list.
.proc start_program
        mov ENTRY(r9), r9
        bl *r9
        blwp 0
.endproc

.proc menu
        li r0, VRAM_WRITE + NAME_TABLE + 3 * COLUMNS + 2
        li r10, '1' << 8
line:   bl send_command
        movb r10, VDP_WRITE
        li r1, ' ' << 8
        movb r1, VDP_WRITE
        mov r9, r1
        ai r1, NAME
        movb *r1+, r2
        srl r2, 8
        jeq named
letter: movb *r1+, VDP_WRITE
        dec r2
        jne letter
named:  ai r0, 2 * COLUMNS
        ai r10, $100
        ci r10, ('1' + MOST_PROGRAMS) << 8
        jeq wait
        mov *r9, r9
        jne line

wait:   mov PROGRAM_LIST, r9
        li r1, JOYSTICK_COLUMN << 8     ; Fire stands for the first.
        bl read_column
        andi r2, FIRE
        jne start_program
        bl scan_keys
        movb key_code, r0
        srl r0, 8
        ai r0, -'1'
        ci r0, MOST_PROGRAMS
        jhe wait
count:  dec r0
        jlt start_program
        mov *r9, r9
        jne count
        jmp wait
.endproc

header_mark:
        .byte HEADER_MARK
        .align 2
