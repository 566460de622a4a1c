; The song player. A song is a list of notes for one channel. The program's SONG_LIST gives, for
; each song from 1, its notes and the area of RAM in which it plays. The areas follow each other
; and end with a 0; where several want one channel, the last is heard.

; An area. Its last seven bytes come from the note.
AREA_SONG       equ 0           ; the channel in the top two bits, or IDLE
AREA_NEXT_NOTE  equ 1
AREA_PERIOD     equ 3
AREA_VOLUME     equ 4           ; attenuation, above the period's top bits or the noise control
AREA_LENGTH     equ 5           ; in frames or, during a sweep of pitch, in steps
AREA_PITCH_PACE equ 6           ; frames a step, above the frames to the next
AREA_PITCH_STEP equ 7
AREA_FADE       equ 8           ; the step of attenuation, above the steps that remain
AREA_FADE_PACE  equ 9
AREA_SIZE       equ 10

IDLE            equ $FF
CHANNEL_BITS    equ $C0
SONG_BITS       equ $3F
SILENT          equ $F0

; The bits of a note's first byte, below the channel.
NOTE_SWEEPS     equ 0
NOTE_FADES      equ 1
NOTE_IS_EFFECT  equ 2
NOTE_REPEATS    equ 3           ; with NOTE_ENDS
NOTE_ENDS       equ 4
NOTE_RESTS      equ 5           ; the length is in the bits below

; TURN_OFF_SOUND. Changes only AF.
turn_off_sound:
        ld a, $9F
silence_channel:
        out (SOUND_PORT), a
        add a, $20
        jr nc, silence_channel
        ret

; SOUND_INIT. B: count of areas, HL: the list of songs, of which the first uses the first area.
sound_init:
        ld (SONG_LIST), hl
        ld a, 1
        call look_up_word
        ld de, AREA_SIZE
clear_area:
        ld (hl), IDLE
        add hl, de
        djnz clear_area
        ld (hl), b
        ld a, $FF
        ld (SAVE_CTRL), a
        call choose_areas
        jr turn_off_sound

; A: song. Returns the address of its entry in the list in HL. Keeps BC and DE.
find_song:
        dec a
        add a, a
        add a, a
        ld hl, (SONG_LIST)
        jp add_a_to_hl

; PLAY_IT. B: song. One that is playing already goes on undisturbed.
play_it:
        ld a, b
        call find_song
        ld a, 1
        call look_up_word
        ld a, (hl)
        and SONG_BITS
        cp b
        ret z
        push ix
        push hl
        pop ix
        call start_song
        pop ix
        jp choose_areas

; B: song, IX: its area.
start_song:
        ld a, b
        call find_song
        xor a
        call look_up_word

; HL: a note, B: song, IX: its area.
load_note:
        ld c, (hl)
        inc hl
        bit NOTE_RESTS, c
        jr nz, load_rest
        bit NOTE_ENDS, c
        jr nz, end_song
        bit NOTE_IS_EFFECT, c
        jr z, load_sound
        inc hl                  ; We do not run a program's own effects: skip the address of one.
        inc hl
        jr load_note

end_song:
        bit NOTE_REPEATS, c
        jr nz, start_song
        ld (ix + AREA_SONG), IDLE
        ret

take    macro field
        ld a, (hl)
        inc hl
        ld (ix + field), a
        endm

load_rest:
        ld a, c
        and (1 shl NOTE_RESTS) - 1
        ld (ix + AREA_LENGTH), a
        ld (ix + AREA_VOLUME), SILENT
        ld (ix + AREA_PITCH_STEP), 0
        ld (ix + AREA_FADE), 0
        jr note_loaded

load_sound:
        ld (ix + AREA_PITCH_STEP), 0
        ld (ix + AREA_FADE), 0
        ld a, c
        cp 1 shl NOTE_FADES     ; a noise that only fades has no byte for the period
        jr z, period_taken
        take AREA_PERIOD
period_taken:
        take AREA_VOLUME
        take AREA_LENGTH
        bit NOTE_SWEEPS, c
        jr z, sweep_taken
        take AREA_PITCH_PACE
        take AREA_PITCH_STEP
sweep_taken:
        bit NOTE_FADES, c
        jr z, note_loaded
        take AREA_FADE
        take AREA_FADE_PACE

note_loaded:
        ld (ix + AREA_NEXT_NOTE), l
        ld (ix + AREA_NEXT_NOTE + 1), h
        ld a, c
        and CHANNEL_BITS
        or b
        ld (ix + AREA_SONG), a
        ret

; Returns the first area in HL. Keeps BC and DE.
first_area:
        ld hl, (SONG_LIST)
        ld a, 1
        jp look_up_word

idle_area:
        db IDLE

; Fills CHANNEL_AREAS.
choose_areas:
        ld hl, idle_area
        rept 4, channel
        ld (CHANNEL_AREAS + 2 * channel), hl
        endm
        call first_area
offer_area:
        ld a, (hl)
        or a
        ret z
        cp IDLE
        jr z, area_offered
        ex de, hl
        and CHANNEL_BITS
        rlca
        rlca
        rlca
        ld hl, CHANNEL_AREAS - 1
        call add_a_to_hl
        call store_next_word
        ex de, hl
area_offered:
        ld de, AREA_SIZE
        add hl, de
        jr offer_area

; SOUND_MAN. Moves every song on by a frame.
sound_man:
        push ix
        call first_area
        push hl
        pop ix
advance_area:
        ld a, (ix + AREA_SONG)
        or a
        jr z, areas_advanced
        inc a
        call nz, advance_note
        ld de, AREA_SIZE
        add ix, de
        jr advance_area
areas_advanced:
        pop ix
        ret

advance_note:
        call atn_sweep
        call freq_sweep
        ret nz
        ld a, (ix + AREA_SONG)
        push af
        and SONG_BITS
        ld b, a
        ld l, (ix + AREA_NEXT_NOTE)
        ld h, (ix + AREA_NEXT_NOTE + 1)
        call load_note
        pop af
        cp (ix + AREA_SONG)
        ret z
        jr choose_areas

; A: field of the area at IX. Counts its low half down, and at 0 reloads that from its high half.
; Returns Z then, and the field's address in HL.
count_pace:
        push ix
        pop hl
        call add_a_to_hl
        call declsn
        ret nz
        call msntolsn
        xor a
        ret

; FREQ_SWEEP. IX: area. Counts the note's length down and sweeps its pitch. Returns Z at its end.
freq_sweep:
        ld a, (ix + AREA_PITCH_STEP)
        or a
        jr nz, sweep_pitch
        dec (ix + AREA_LENGTH)
        ret
sweep_pitch:
        ld a, AREA_PITCH_PACE
        call count_pace
        ret nz
        dec (ix + AREA_LENGTH)
        ret z
        ld de, AREA_PERIOD - AREA_PITCH_PACE
        add hl, de
        ld b, (ix + AREA_VOLUME)
        ld a, (ix + AREA_PITCH_STEP)
        call add816
        ld a, (ix + AREA_VOLUME)
        xor b
        and %11                 ; the period wraps at ten bits
        xor b
        ld (ix + AREA_VOLUME), a
        or $FF
        ret

; ATN_SWEEP. IX: area. Fades the note. Returns Z once the fade is over.
atn_sweep:
        ld a, (ix + AREA_FADE)
        or a
        ret z
        ld a, AREA_FADE_PACE
        call count_pace
        ret nz
        dec hl
        call declsn
        jr nz, step_volume
        ld (hl), 0
        ret
step_volume:
        ld a, (hl)
        and $F0
        add a, (ix + AREA_VOLUME)
        ld (ix + AREA_VOLUME), a
        or $FF
        ret

; The chip's commands.
SET_FIRST_TONE  equ $80
SET_NOISE       equ $E0
AND_VOLUME      equ $10         ; added to one of those
NEXT_CHANNEL    equ $20

; PLAY_SONGS. Sends each channel's area to the chip.
play_songs:
        push ix
        ld c, SET_FIRST_TONE
        rept 3, tone
        ld ix, (CHANNEL_AREAS + 2 + 2 * tone)
        call play_tone
        endm
        ld ix, (CHANNEL_AREAS)
        call send_volume
        call nz, send_noise
        pop ix
        ret

; Writing the register restarts the noise, so it is written only to change it.
send_noise:
        ld a, (ix + AREA_VOLUME)
        and $0F
        ld hl, SAVE_CTRL
        cp (hl)
        ret z
        ld (hl), a
        or SET_NOISE
        out (SOUND_PORT), a
        ret

; C: the channel's command, which moves on to the next one's. IX: area.
play_tone:
        call send_volume
        jr z, tone_played
        ld a, (ix + AREA_PERIOD)
        ld b, a
        and $0F
        or c
        out (SOUND_PORT), a
        ld a, (ix + AREA_VOLUME)
        xor b
        and $0F
        xor b
        call swap_halves
        and $3F
        out (SOUND_PORT), a
tone_played:
        ld a, c
        add a, NEXT_CHANNEL
        ld c, a
        ret

; C: the channel's command, IX: area. Returns Z if that is idle.
send_volume:
        ld b, (ix + AREA_SONG)
        inc b
        ld a, SILENT
        jr z, volume_chosen
        and (ix + AREA_VOLUME)
volume_chosen:
        call swap_halves
        or c
        or AND_VOLUME
        out (SOUND_PORT), a
        ld a, b
        or a
        ret

swap_halves:
        rrca
        rrca
        rrca
        rrca
        ret

; DECLSN and DECMSN. Decrement the low or high half of the byte at HL. Return Z if that half is now
; 0. Like the next two, they change only AF.
declsn: ld a, (hl)
        dec a
        xor (hl)
        and $0F
        xor (hl)
        ld (hl), a
        and $0F
        ret

decmsn: ld a, (hl)
        sub $10
        ld (hl), a
        and $F0
        ret

; MSNTOLSN. Copies the high half of the byte at HL to its low half.
msntolsn:
        ld a, (hl)
        call swap_halves
        xor (hl)
        and $0F
        xor (hl)
        ld (hl), a
        ret

; ADD816. Adds A, with its sign, to the word at HL.
add816: push bc
        ld c, a
        rla
        sbc a, a
        ld b, a
        ld a, (hl)
        add a, c
        ld (hl), a
        inc hl
        ld a, (hl)
        adc a, b
        ld (hl), a
        dec hl
        pop bc
        ret
