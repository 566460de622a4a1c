; How the SG-1000 and the Master System start up and take their interrupts.

SOUND_PORT      equ $7F

reset:  im 1                    ; An interrupt calls $0038.
        ld sp, $C400
        silence_sn76489 SOUND_PORT
        jp main

interrupt:
        push af
        in a, (VDP_CONTROL)
        call vertical_blank
        pop af
        ei
        ret
