; The manifest tells flickerd what a demo is called, what can be changed, and where in RAM the two
; of them talk. A real console ignores it. docs/demos.md lists its bytes.
;
;       manifest "Title", "Summary.", settings, declaration
;       parameter "objects", 1, 32, 12, "What it means."
;       end_manifest POLICY_ROTATE, 1, 0

; The policies that a demo applies in its own code.
POLICY_FIXED   = 1
POLICY_ROTATE  = 2
POLICY_REVERSE = 3
POLICY_SHUFFLE = 4

; The settings block and the declaration both start with one of these.
.struct Policy
        mode    .byte
        step    .byte           ; how much later POLICY_ROTATE starts each frame
        pinned  .byte           ; how many objects always go first
.endstruct

.macro manifest title, summary, settings_address, declaration_address
        .byte "flickerd demo", 1
        .addr settings_address, declaration_address
        .asciiz title
        .asciiz summary
        parameter_count .set 0
.endmacro

; Parameters follow the policy in the settings block, a byte each, in the order of these lines.
.macro parameter name, least, most, default, description
        .assert least <= default && default <= most, error, "the default is out of range"
        .asciiz name
        .asciiz description
        .byte least, most
        .ident(.sprintf("parameter_default_%d", parameter_count)) = default
        parameter_count .set parameter_count + 1
.endmacro

; Ends with power_on_settings, SETTINGS_SIZE bytes that the demo copies to its settings block at
; reset. A downloaded ROM has the user's own settings patched in there.
.macro end_manifest mode, step, pinned
        .assert parameter_count <= 8, error, "a demo has at most eight parameters"
        .byte 0
power_on_settings:
        .byte mode, step, pinned
        .repeat parameter_count, i
                .byte .ident(.sprintf("parameter_default_%d", i))
        .endrepeat
        SETTINGS_SIZE = * - power_on_settings
.endmacro
