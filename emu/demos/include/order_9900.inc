; The rotation itself: which object gets which place in the sprite list.
;
; Only the first few objects in `order` find room on a line. Whoever is late in it is invisible,
; so a policy is no more than a rule for filling that list.
;
; The demo defines `settings` and `policy` (each a Policy), `object_count` (never zero) and `order`
; (a byte an object). It clears its RAM and calls seed_random at reset, and calls read_policy and
; choose_order for each frame. They change r0 to r7.

.segment "BSS"

        .align 2
start:          .res 2          ; rotate: which of the unpinned objects goes first
backwards:      .res 2          ; reverse: flips every frame
random:         .res 4          ; shuffle: the generator's state

.segment "CODE"

; Takes a copy of the policy, made safe: any byte at all may have been written to the settings.
.proc read_policy
        movb settings + Policy::step, policy + Policy::step
        movb settings + Policy::pinned, policy + Policy::pinned
        clr r0
        movb settings + Policy::mode, r0
        jeq unknown
        ci r0, POLICY_SHUFFLE << 8
        jle known
unknown:
        li r0, POLICY_FIXED << 8
known:  movb r0, policy + Policy::mode
        rt
.endproc

; Fills `order` for the next frame.
.proc choose_order
        clr r0                          ; Start with list order: 0, 1, 2...
        li r1, order
list:   movb r0, *r1+
        ai r0, $100
        cb r0, object_count
        jne list

        mov r0, r2                      ; The pinned objects keep those places. The others take
        srl r2, 8                       ; turns, if there are any.
        movb policy + Policy::pinned, r3
        srl r3, 8
        sub r3, r2
        jlt fixed
        jeq fixed
        sub r2, r1

        clr r0                          ; Each policy gets r2, how many objects take turns;
        movb policy + Policy::mode, r0  ; r3, the first of them; and r1, its place in `order`.
        ci r0, POLICY_ROTATE << 8
        jeq rotate
        ci r0, POLICY_REVERSE << 8
        jeq reverse
        ci r0, POLICY_SHUFFLE << 8
        jeq shuffle
fixed:  rt
.endproc

; Start `step` objects later than last time, and wrap around at the end of the list.
.proc rotate
        movb policy + Policy::step, r5
        srl r5, 8
        add start, r5
        clr r4
        div r2, r4                      ; r5: the remainder
        mov r5, start

        mov r2, r4
place:  mov r5, r0
        add r3, r0
        swpb r0
        movb r0, *r1+
        inc r5
        c r5, r2
        jne next
        clr r5
next:   dec r4
        jne place
        rt
.endproc

; Forwards and backwards in turn. It is cheap, but the middle of a long list is never drawn.
.proc reverse
        inv backwards
        jne done
        movb object_count, r0
place:  ai r0, -$100
        movb r0, *r1+
        dec r2
        jne place
done:   rt
.endproc

; The Fisher-Yates shuffle: swap each place with itself or any later one.
; It is fair in the long run, but an unlucky object can vanish for many frames.
;
; The TMS9900 can multiply, so the random numbers come from a multiply-with-carry generator: the low
; word of `random` times a constant, plus its high word. MULTIPLIER * 65536 - 1 is a safe prime,
; which makes the sequence over two thousand million long.
.proc shuffle
        MULTIPLIER = 65184

place:  li r4, MULTIPLIER
        mpy random + 2, r4
        add random, r5
        jnc stored
        inc r4
stored: mov r4, random
        mov r5, random + 2

        mpy r2, r5                      ; r5: that fraction of the places that are left
        add r1, r5
        movb *r5, r0
        movb *r1, *r5
        movb r0, *r1+
        dec r2
        jne place
        rt
.endproc

; The same seed at every reset, so that a run can be repeated.
.proc seed_random
        li r0, $A7A7
        mov r0, random
        mov r0, random + 2
        rt
.endproc
