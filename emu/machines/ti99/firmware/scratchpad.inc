; Where programs expect the console to keep things.

SCRATCHPAD          = $8300

key_unit            = $8374     ; 0 the whole keyboard; 1 and 2 a half, with its joystick
key_code            = $8375
joystick_y          = $8376
joystick_x          = $8377
frame_count         = $8379
moving_sprites      = $837A
vdp_status_copy     = $837B
gpl_status          = $837C

INTERRUPT_WORKSPACE = $83C0
duties_off          = $83C2     ; from its top bit down: all, motion, sound, QUIT
user_hook           = $83C4
key_case            = $83C6     ; 0 for capitals only
last_keys           = $83C8     ; for each key unit
sound_list          = $83CC
sound_countdown     = $83CE
vdp_register_1      = $83D4
idle_time           = $83D6
scan_return         = $83D8

GPL_WORKSPACE       = $83E0
timer_flags         = GPL_WORKSPACE + 2 * 1
timer_handler       = GPL_WORKSPACE + 2 * 6

; The top of r14 in that workspace is FRAME_STEP. These are in its bottom.
FRAME_STEP          = 1
SOUND_IN_VRAM       = $01
TIMER_IN_USE        = $20

; The bottom half of a register in that workspace.
.define low_half(number) GPL_WORKSPACE + 2 * number + 1
