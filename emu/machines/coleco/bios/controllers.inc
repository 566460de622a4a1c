; The hand controllers. The console is left reading the sticks.

FIRE            equ $40
DIRECTIONS      equ $0F

; The bits of a player's first byte in CONTROLLER_MAP, which say what POLLER is to report.
POLL_FIRE       equ 0
POLL_STICK      equ 1
POLL_ARM        equ 3
POLL_KEYPAD     equ 4
POLL_PLAYER     equ 7

; The offsets in a player's five bytes of results there.
RESULT_FIRE     equ 0
RESULT_STICK    equ 1
RESULT_ARM      equ 3
RESULT_KEY      equ 4

; The key for each pattern of closed lines: 10 is *, 11 is #, 15 is none.
key_numbers:
        db 15, 6, 1, 3, 9, 0, 10, 15, 2, 11, 7, 15, 5, 4, 8, 15

init_controllers:
        out (SELECT_STICKS), a
        ld hl, (CONTROLLER_MAP)
        inc hl
        inc hl
        ld b, 10
        call clear_bytes
        ld hl, DBNCE_BUFF
        ld b, VRAM_ADDR_TABLE - DBNCE_BUFF
; HL: address, B: count.
clear_bytes:
        ld (hl), 0
        inc hl
        djnz clear_bytes
        ret

; UPDATE_SPINNER. The controllers here have no spinner, so its counts never change.
update_spinner:
        ret

scan    macro port, result
        in a, (port)
        cpl
        ld (result), a
        endm

; CONTROLLER_SCAN. Fills RAW_STICKS and RAW_KEYPADS. Changes only AF.
controller_scan:
        out (SELECT_KEYPADS), a
        call settle
        scan FIRST_PAD, RAW_KEYPADS
        scan SECOND_PAD, RAW_KEYPADS + 1
        out (SELECT_STICKS), a
        call settle
        scan FIRST_PAD, RAW_STICKS
        scan SECOND_PAD, RAW_STICKS + 1
; The lines take a few microseconds to follow a change of side.
settle: ret

; A: a raw keypad. Returns the key's number in A, and keeps the other registers.
decode_key:
        push hl
        and $0F
        ld hl, key_numbers
        call add_a_to_hl
        ld a, (hl)
        pop hl
        ret

; H: player. Returns the selected side's closed switches in A, and its fire button in H.
read_player:
        dec h
        in a, (SECOND_PAD)
        jr z, player_read
        in a, (FIRST_PAD)
player_read:
        cpl
        ld l, a
        and FIRE
        ld h, a
        ld a, l
        ret

; DECODER. H: player, 0 or 1. With L = 0, returns the left button in H, the stick in L and the
; spinner's count in E. With L = 1, the right button in H and the key in L. Keeps BC and D.
decoder:
        dec l
        jr z, decode_keypad
        out (SELECT_STICKS), a
        call read_player
        and DIRECTIONS
        ld l, a
        ld e, 0
        ret
decode_keypad:
        out (SELECT_KEYPADS), a
        call read_player
        out (SELECT_STICKS), a
        call decode_key
        ld l, a
        ret

; POLLER. Reports in CONTROLLER_MAP each control that has read the same in two calls running.
poller: call controller_scan
        push ix
        ld ix, (CONTROLLER_MAP)
        ld b, (ix + 0)
        ld c, (ix + 1)
        inc ix
        inc ix
        ld hl, DBNCE_BUFF
        ld a, (RAW_STICKS)
        ld d, a
        ld a, (RAW_KEYPADS)
        call poll_player

        ld b, c
        ld de, 5
        add ix, de
        ld hl, DBNCE_BUFF + 10
        ld a, (RAW_STICKS + 1)
        ld d, a
        ld a, (RAW_KEYPADS + 1)
        call poll_player
        pop ix
        ret

; Steps HL to the next control's history. Returns Z if A is to be reported.
poll    macro wanted, raw, lines
        ld a, raw
        and lines
        bit wanted, b
        call debounce
        endm

report  macro result
        local unsettled
        jr nz, unsettled
        ld (ix + result), a
unsettled:
        endm

; B: what to report, D: raw stick, A: raw keypad, HL: histories, IX: results. Keeps BC.
poll_player:
        bit POLL_PLAYER, b
        ret z
        ld e, a
        poll POLL_FIRE, d, FIRE
        report RESULT_FIRE
        poll POLL_STICK, d, DIRECTIONS
        report RESULT_STICK
        inc hl                  ; past the spinner's
        inc hl
        poll POLL_ARM, e, FIRE
        report RESULT_ARM
        poll POLL_KEYPAD, e, $0F
        ret nz
        call decode_key
        ld (ix + RESULT_KEY), a
        ret

; A history is the last sample, and 1 once that has been reported. A: sample, NZ if it is wanted.
debounce:
        jr z, not_polled
        cp (hl)
        ld (hl), a
        inc hl
        jr nz, sample_changed
        bit 0, (hl)
        ld (hl), 1
        inc hl
        ret
sample_changed:
        ld (hl), 0
        inc hl
        ret
not_polled:
        inc hl
        inc hl
        or $FF
        ret
