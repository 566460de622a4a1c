; Talking to a TMS9918, or to the Master System's chip, which listens in the same way.
; The demo defines VDP_DATA and VDP_CONTROL, the two ports.
;
; While it draws, the chip has time for only one byte in about 29 cycles. These routines are faster,
; so call them only in the vertical blank or with the display off.

VRAM_WRITE      equ $4000
REGISTER_WRITE  equ $80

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

; Copies `size` bytes from `source` to where `command` points.
copy_to_vdp macro command, source, size
        ld de, command
        ld hl, source
        ld bc, 256 * (LOW (size)) + VDP_DATA
        ld a, HIGH (size + 255)
        call copy_pages
        endm

; OTIR sends B bytes, where 0 means 256. So A rounds of it send the odd bytes, then whole pages.
copy_pages:
        push af
        call send_command
        pop af
_page:  otir
        dec a
        jr nz, _page
        ret

; The SN76489 hums from power-on until each of its four channels is turned down.
silence_sn76489 macro port
        irp channel, 0, 1, 2, 3
        ld a, %10011111 + 32 * channel
        out (port), a
        endm
        endm
