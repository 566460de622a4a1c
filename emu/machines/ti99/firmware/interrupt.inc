; The interrupt service. With all duties off it changes no register but r11 and r12 of the GPL
; workspace, so that a program can use the others.

.proc interrupt
        lwpi GPL_WORKSPACE
        clr r12
        coc timer_in_use, r14
        jeq timer_interrupt
        tb CRU_VDP
        jeq leave
        movb duties_off, r12
        jlt count

        sla r12, 2
        joc :+
        bl move_sprites
:       movb duties_off, r12
        sla r12, 3
        joc :+
        bl play_sound
:       movb duties_off, r12
        sla r12, 4
        joc count
        clr r1
        bl read_column
        coc quit_keys, r2
        jne count
        blwp 0

count:  movb VDP_STATUS, vdp_status_copy        ; which ends the interrupt
        inct idle_time
        ab r14, frame_count
        mov user_hook, r12
        jeq leave
        bl *r12
leave:  lwpi INTERRUPT_WORKSPACE
        rtwp
.endproc

; A program that has claimed the 9901's timer gets every interrupt. One that waits in a jump to
; itself is let go; otherwise it goes on at its handler.
.proc timer_interrupt
        sbz CRU_CLOCK_MODE
        sbo CRU_TIMER
        lwpi INTERRUPT_WORKSPACE
        c timer_flags, zero
        jlt divert
        c *r14, jump_to_itself
        jne divert
        inct r14
        rtwp
divert: mov timer_handler, r14
        rtwp
.endproc

timer_in_use:   .dbyt TIMER_IN_USE
quit_keys:      .dbyt FCTN | EQUALS
zero:           .dbyt 0
jump_to_itself: jmp jump_to_itself

; Each moving sprite has four bytes in the motion table: its speeds down and across, in sixteenths
; of a pixel a frame, and the sixteenths that are left over.
.proc move_sprites
        BELOW_SCREEN = 192 << 8
        ABOVE_SCREEN = 224 << 8

        mov r11, r10
        movb moving_sprites, r9
        srl r9, 8
        jeq done
        li r8, MOTION_TABLE
next:   mov r8, r0
        bl send_command
        clr r2
        clr r3
        movb VDP_READ, r2
        movb VDP_READ, r3
        movb VDP_READ, low_half(4)
        movb VDP_READ, low_half(5)
        ai r0, SPRITE_TABLE - MOTION_TABLE
        bl send_command
        sra r2, 4                       ; r2 and r3 become the speeds,
        sra r3, 4
        movb VDP_READ, r4               ; and r4 and r5 the place, in 256ths.
        movb VDP_READ, r5
        add r3, r5
        add r2, r4

        ci r4, BELOW_SCREEN + $100      ; It must never stop at END_OF_LIST.
        jl store
        ci r4, ABOVE_SCREEN
        jhe store
        ai r4, ABOVE_SCREEN - BELOW_SCREEN
        mov r2, r2
        jgt store
        ai r4, 2 * (BELOW_SCREEN - ABOVE_SCREEN)

store:  ai r0, VRAM_WRITE
        bl send_command
        movb r4, VDP_WRITE
        movb r5, VDP_WRITE
        ai r0, MOTION_TABLE - SPRITE_TABLE + 2
        bl send_command
        movb low_half(4), VDP_WRITE
        movb low_half(5), VDP_WRITE
        ai r8, 4
        dec r9
        jne next
done:   b *r10
.endproc

; A sound list, in GROM or video memory, is a run of steps: a count, that many bytes for the chip,
; and how many frames they last, or 0 to stop. A count of 0 is followed by an address to go on from,
; and one of $FF by an address in the other memory.
.proc play_sound
        mov r11, r10
        movb sound_countdown, r0
        jeq done
        sb r14, sound_countdown
        jne done

        movb GROM_ADDRESS, r4           ; The program may be half way through reading GROM.
        movb GROM_ADDRESS, low_half(4)
        dec r4
        mov sound_list, r0
        li r3, VDP_READ
        coc sound_in_vram, r14
        jne in_grom
        bl send_command
        jmp step
in_grom:
        li r3, GROM_READ
        movb r0, GROM_SEEK
        movb low_half(0), GROM_SEEK

step:   movb *r3, r2
        srl r2, 8
        jeq go_on
        ci r2, $FF
        jeq other_memory
        add r2, r0
        inct r0
        mov r0, sound_list
send:   movb *r3, SOUND
        dec r2
        jne send
        movb *r3, sound_countdown
        jmp restore

other_memory:
        xor sound_in_vram, r14
go_on:  movb *r3, sound_list
        movb *r3, sound_list + 1
        movb r14, sound_countdown
restore:
        movb r4, GROM_SEEK
        movb low_half(4), GROM_SEEK
done:   b *r10
.endproc

sound_in_vram:  .dbyt SOUND_IN_VRAM
