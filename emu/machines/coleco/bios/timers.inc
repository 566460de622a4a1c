; Timers that count calls of TIME_MGR. Each is three bytes of the program's table: flags, then
;   for a short one     the count, and the length to repeat
;   for a long one      the count, in a word
;   for a long one that repeats, the address of those two words in the program's data block.

TIMER_LONG      equ 3
TIMER_LAST      equ 4
TIMER_FREE      equ 5
TIMER_REPEATS   equ 6
TIMER_DONE      equ 7

HAS_DATA        equ (1 shl TIMER_LONG) or (1 shl TIMER_REPEATS)
LAST_AND_FREE   equ (1 shl TIMER_LAST) or (1 shl TIMER_FREE)

; INIT_TIMER. HL: the table, DE: the data block.
init_timer:
        ld (TIMER_TABLE), hl
        ld (NEXT_TIMER_DATA), de
        ld (hl), LAST_AND_FREE
        ret

; Steps HL to the next timer. Returns NZ if there is none. Keeps the other registers.
next_timer:
        bit TIMER_LAST, (hl)
        inc hl
        inc hl
        inc hl
        ret

; Z if the timer at HL is in use and has words in the data block.
test_has_data:
        ld a, (hl)
        and HAS_DATA or (1 shl TIMER_FREE)
        cp HAS_DATA
        ret

; Returns in DE the word after HL.
timer_word:
        inc hl
        ld e, (hl)
        inc hl
        ld d, (hl)
        dec hl
        dec hl
        ret

; Stores DE after HL, and leaves HL at its high byte.
store_next_word:
        inc hl
        ld (hl), e
        inc hl
        ld (hl), d
        ret

; TIME_MGR. Keeps BC.
time_mgr:
        ld hl, (TIMER_TABLE)
tick_next:
        push hl
        bit TIMER_FREE, (hl)
        call z, tick
        pop hl
        call next_timer
        jr z, tick_next
        ret

tick:   push hl
        bit TIMER_LONG, (hl)
        jr nz, tick_long
        inc hl
        dec (hl)
        jr nz, still_counting
        inc hl
        ld a, (hl)
        dec hl
        ld (hl), a
timer_ends:
        pop hl
        set TIMER_DONE, (hl)
        ret
still_counting:
        pop hl
        ret

tick_long:
        call test_has_data
        jr z, tick_data
        call count_down_word
        jr z, timer_ends
        jr still_counting
tick_data:
        call timer_word
        ex de, hl
        dec hl
        call count_down_word
        jr nz, still_counting
        call timer_word         ; the length, which follows the count
        dec hl
        dec hl
        call store_next_word
        jr timer_ends

; Decrements the word after HL, and leaves HL at its high byte. Returns Z if it is now 0.
count_down_word:
        call timer_word
        dec de
        ld a, d
        or e
        jr store_next_word

; REQUEST_SIGNAL. HL: length, A: 0 for once only. Returns the timer's number in A.
request_signal:
        ex de, hl
        ld c, 0
        or a
        jr z, repeat_chosen
        set TIMER_REPEATS, c
repeat_chosen:
        ld hl, (TIMER_TABLE)
        ld b, 0
seek_free:
        bit TIMER_FREE, (hl)
        jr nz, start_timer
        inc b
        bit TIMER_LAST, (hl)
        res TIMER_LAST, (hl)
        inc hl
        inc hl
        inc hl
        jr z, seek_free
        ld (hl), LAST_AND_FREE

start_timer:
        ld a, d
        or a
        jr z, length_is_short
        set TIMER_LONG, c
        bit TIMER_REPEATS, c
        call nz, add_timer_data
        jr timer_ready
length_is_short:
        ld d, e
timer_ready:
        push hl
        call store_next_word
        pop hl
        ld a, (hl)              ; the flags go last, in case TIME_MGR interrupts
        and 1 shl TIMER_LAST
        or c
        ld (hl), a
        ld a, b
        ret

; Adds the length in DE to the data block twice, and returns their address in DE. Keeps BC and HL.
add_timer_data:
        push hl
        ld hl, (NEXT_TIMER_DATA)
        push hl
        dec hl
        call store_next_word
        call store_next_word
        inc hl
        ld (NEXT_TIMER_DATA), hl
        pop de
        pop hl
        ret

; A: number. Returns that timer in HL, and NZ if it is not in use.
find_timer:
        ld hl, (TIMER_TABLE)
        inc a
count_timers:
        dec a
        jr z, timer_found
        call next_timer
        jr z, count_timers
        ret
timer_found:
        bit TIMER_FREE, (hl)
        ret

; TEST_SIGNAL. A: number. Returns A = 1 and NZ if the timer has ended since the last test, and then
; frees it unless it repeats. Otherwise returns A = 0 and Z. Keeps BC and DE.
test_signal:
        call find_timer
        ld a, 0
        jr nz, signal_tested
        bit TIMER_DONE, (hl)
        ret z
        inc a
        res TIMER_DONE, (hl)
        bit TIMER_REPEATS, (hl)
        jr nz, signal_tested
        set TIMER_FREE, (hl)
signal_tested:
        or a
        ret

; FREE_SIGNAL. A: number.
free_signal:
        call find_timer
        ret nz
        call test_has_data
        set TIMER_FREE, (hl)
        ret nz

        ; The last words of the data block move into the gap, and their timer follows them.
        call timer_word
        push de
        ld hl, (NEXT_TIMER_DATA)
        ld bc, -4
        add hl, bc
        ld (NEXT_TIMER_DATA), hl
        ld bc, 4
        ldir
        pop bc
        ld hl, (TIMER_TABLE)
seek_moved:
        call test_has_data
        jr nz, not_moved
        call timer_word
        ld a, (NEXT_TIMER_DATA)
        cp e                    ; the low byte tells up to 64 such timers apart
        jr nz, not_moved
        ld d, b
        ld e, c
        jp store_next_word
not_moved:
        call next_timer
        jr z, seek_moved
        ret
