; Talking to a TMS9918, or to the Master System's chip, which listens in the same way.
; The demo defines VDP_DATA and VDP_CONTROL, the two ports.
;
; While it draws, the chip has time for only one byte in about 29 cycles. These routines are faster,
; so call them only in the vertical blank or with the display off.

VRAM_WRITE      equ $4000
REGISTER_WRITE  equ $80

STATUS_FRAME    equ $80

R1_16K          equ $80
R1_DISPLAY      equ $40
R1_INTERRUPT    equ $20

COLUMNS         equ 32
ROWS            equ 24
END_OF_LIST     equ 208         ; as a sprite's Y, hides it and all that follow

; Sets registers 0 to B - 1 from the table at HL.
set_registers:
        in a, (VDP_CONTROL)     ; so that the chip expects the first byte of a pair
        ld d, REGISTER_WRITE
_next:  ld e, (hl)
        call send_command
        inc hl
        inc d
        djnz _next
        ret

; Returns as the next vertical blank begins. Reading the flag just as it rises can lose it, and so a
; frame, which is why a running game uses the interrupt.
wait_for_blank:
        in a, (VDP_CONTROL)     ; It may be up from an earlier blank.
_again: in a, (VDP_CONTROL)
        and STATUS_FRAME
        jr z, _again
        ret

; Sets register 1 to E.
set_register_1:
        ld d, REGISTER_WRITE + 1
        ; and on into send_command

; Sends DE to the control port: a register and its value, or VRAM_WRITE plus an address.
send_command:
        ld a, e
        out (VDP_CONTROL), a
        ld a, d
        out (VDP_CONTROL), a
        ret

; Copies `size` bytes, a multiple of 8, from `source` to where `command` points.
copy_to_vdp macro command, source, size
        ld de, command
        ld hl, source
        ld bc, 256 * (LOW (size)) + VDP_DATA
        ld a, HIGH (size + 255)
        call copy_pages
        endm

; OUTI counts B down, so A rounds send first the odd bytes and then whole pages of 256.
; Eight in a row are faster than OTIR.
copy_pages:
        push af
        call send_command
        pop af
_next:  rept 8
        outi
        endm
        jp nz, _next
        dec a
        jr nz, _next
        ret

; The SN76489 hums from power-on until each of its four channels is turned down.
silence_sn76489 macro port
        irp channel, 0, 1, 2, 3
        ld a, %10011111 + 32 * channel
        out (port), a
        endm
        endm
