; An assembler for the TMS9900, made of ca65 macros. It reads like TI's, but for these:
;
;       TI's            ours
;       >8300           $8300
;       @TABLE          table
;       @TABLE(R1)      table(r1)
;       A, S, X         add, sub, exec          ca65 keeps the letters for itself
;       DATA            .dbyt                   words are big-endian
;       RT              rt, as usual
;
; The first operand is the source. A byte in a register is its top half.

.setcpu "none"

; Sets `found` to the number of the register that `tokens` name, or to -1.
.macro find_register found, tokens
        found .set -1
        .repeat 16, i
                .if .xmatch({tokens}, .ident(.sprintf("r%d", i)))
                        found .set i
                .endif
        .endrepeat
.endmacro

.macro need_register found, tokens
        find_register found, {tokens}
        .if found < 0
                .error "a register is expected"
        .endif
.endmacro

MODE_INDIRECT       = $10
MODE_INDEXED        = $20       ; by r0: not at all
MODE_AUTO_INCREMENT = $30

; Sets `field` to the six bits of mode and register that stand for a general operand.
.macro operand_field field, operand
        .if .xmatch({.left(1, {operand})}, *)
                need_register field, {.mid(1, 1, {operand})}
                .if .tcount({operand}) = 2
                        field .set field | ::MODE_INDIRECT
                .elseif .tcount({operand}) = 3 && .xmatch({.right(1, {operand})}, +)
                        field .set field | ::MODE_AUTO_INCREMENT
                .else
                        .error "*rN or *rN+ is expected"
                .endif
                .exitmacro
        .endif
        find_register field, {operand}
        .if field >= 0
                .exitmacro
        .endif
        .if .tcount({operand}) > 3
                find_register field, {.mid(.tcount({operand}) - 2, 1, {operand})}
        .endif
        .if field = 0
                .error "r0 cannot index"
        .endif
        field .set .max(field, 0) | ::MODE_INDEXED
.endmacro

; The word that follows the instruction, if the operand has one.
.macro operand_word field, operand
        .if field = ::MODE_INDEXED
                .dbyt operand
        .elseif field & $30 = ::MODE_INDEXED
                .dbyt .left(.tcount({operand}) - 3, {operand})
        .endif
.endmacro

.macro instruction_word word
        .assert * & 1 = 0, lderror, "an instruction must be at an even address"
        .dbyt word
.endmacro

; The formats.

.macro one_operand opcode, operand
        operand_field source_field, {operand}
        instruction_word (opcode) | source_field
        operand_word source_field, {operand}
.endmacro

.macro two_operands opcode, source, target
        operand_field target_field, {target}
        one_operand opcode | target_field << 6, {source}
        operand_word target_field, {target}
.endmacro

.macro operand_and_register opcode, source, register
        need_register target_field, {register}
        one_operand opcode | target_field << 6, {source}
.endmacro

.macro operand_and_count opcode, source, count
        one_operand opcode | ((count) & 15) << 6, {source}
.endmacro

.macro one_register opcode, register
        need_register target_field, {register}
        instruction_word (opcode) | target_field
.endmacro

.macro register_and_count opcode, register, count
        one_register opcode | ((count) & 15) << 4, {register}
.endmacro

.macro register_and_word opcode, register, word
        one_register opcode, {register}
        .dbyt (word) & $FFFF
.endmacro

.macro one_word opcode, word
        instruction_word opcode
        .dbyt word
.endmacro

.macro displaced opcode, displacement
        .assert (displacement) >= -128 && (displacement) < 128, error, "that is out of reach"
        instruction_word opcode | (displacement) & $FF
.endmacro

.macro jump opcode, target
        displaced opcode, ((target) - * - 2) / 2
.endmacro

; The instructions.

.define szc  two_operands $4000,        ; clear the bits that are set in the source
.define szcb two_operands $5000,
.define sub  two_operands $6000,
.define sb   two_operands $7000,
.define c    two_operands $8000,        ; compare
.define cb   two_operands $9000,
.define add  two_operands $A000,
.define ab   two_operands $B000,
.define mov  two_operands $C000,
.define movb two_operands $D000,
.define soc  two_operands $E000,        ; OR
.define socb two_operands $F000,

.define coc  operand_and_register $2000,        ; equal if the source's bits are all set
.define czc  operand_and_register $2400,        ; equal if they are all clear
.define xor  operand_and_register $2800,
.define mpy  operand_and_register $3800,        ; the product fills the register and the next
.define div  operand_and_register $3C00,        ; those two become the quotient and the remainder

.define xop  operand_and_count $2C00,
.define ldcr operand_and_count $3000,   ; send bits to the CRU, from the address in r12 on
.define stcr operand_and_count $3400,   ; read them

.define blwp one_operand $0400,
.define b    one_operand $0440,
.define exec one_operand $0480,
.define clr  one_operand $04C0,
.define neg  one_operand $0500,
.define inv  one_operand $0540,
.define inc  one_operand $0580,
.define inct one_operand $05C0,
.define dec  one_operand $0600,
.define dect one_operand $0640,
.define bl   one_operand $0680,         ; call, with the way back in r11
.define swpb one_operand $06C0,
.define seto one_operand $0700,
.define abs  one_operand $0740,
.define rt   b *r11

.define sra  register_and_count $0800,
.define srl  register_and_count $0900,
.define sla  register_and_count $0A00,
.define src  register_and_count $0B00,

.define li   register_and_word $0200,
.define ai   register_and_word $0220,
.define andi register_and_word $0240,
.define ori  register_and_word $0260,
.define ci   register_and_word $0280,
.define stwp one_register $02A0,
.define stst one_register $02C0,
.define lwpi one_word $02E0,
.define limi one_word $0300,
.define idle instruction_word $0340
.define rtwp instruction_word $0380

.define jmp  jump $1000,
.define jlt  jump $1100,                ; signed, like jgt
.define jle  jump $1200,                ; low or equal: unsigned, like jl, jh and jhe
.define jeq  jump $1300,
.define jhe  jump $1400,
.define jgt  jump $1500,
.define jne  jump $1600,
.define jnc  jump $1700,
.define joc  jump $1800,
.define jno  jump $1900,
.define jl   jump $1A00,
.define jh   jump $1B00,
.define jop  jump $1C00,

.define sbo  displaced $1D00,           ; set one CRU bit to one
.define sbz  displaced $1E00,
.define tb   displaced $1F00,           ; equal if it is one
