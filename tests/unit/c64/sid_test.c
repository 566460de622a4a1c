/* What a program can read from the SID, against the data sheet's arithmetic. */
#include "emu/sound/sid.h"
#include "tests/unit/unit_test.h"

enum { VOICE_3 = 2 * SID_VOICE_REGISTERS };

static Sid sid;

static void play(uint8_t frequency_high, uint8_t control) {
    sid_power_on(&sid);
    sid_write(&sid, VOICE_3 + SID_FREQ_HI, frequency_high, -1);
    sid_write(&sid, VOICE_3 + SID_PW_HI, 0x04, -1);
    sid_write(&sid, VOICE_3 + SID_SUSTAIN_RELEASE, 0xA0, -1);
    sid_write(&sid, VOICE_3 + SID_CONTROL, control, -1);
}

/* A frequency of $1000 gives a period of 4096 cycles. */
START_TEST(the_waveforms_have_their_shapes) {
    static const struct {
        uint8_t control, eighths[4];
    } waves[] = {
        {SID_SAWTOOTH, {0x20, 0x60, 0xA0, 0xE0}},
        {SID_TRIANGLE, {0x40, 0xC0, 0xBF, 0x3F}},
        {SID_PULSE, {0x00, 0xFF, 0xFF, 0xFF}},
    };
    play(0x10, waves[_i].control);
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(sid_read(&sid, SID_OSC3, 512 * (2 * i + 1) - 1), waves[_i].eighths[i]);
}

START_TEST(noise_is_a_23_bit_shift_register) {
    play(0x10, SID_NOISE);
    uint32_t expected = 0x7FFFFF;
    for (int shifts = 1; shifts <= 1000; shifts++) {
        expected = (expected << 1 | ((expected >> 22 ^ expected >> 17) & 1)) & 0x7FFFFF;
        if (shifts % 50) continue;
        sid_run(&sid, 256 * shifts);
        ck_assert_uint_eq(sid.voices[2].noise, expected);
    }
}

/* The fastest attack takes about 2 ms, and its release three times that. */
START_TEST(the_envelope_rises_holds_and_falls) {
    play(0, SID_GATE);
    ck_assert_int_eq(sid_read(&sid, SID_ENV3, 9 * 128), 128);
    ck_assert_int_eq(sid_read(&sid, SID_ENV3, 9 * 255), 255);
    ck_assert_int_eq(sid_read(&sid, SID_ENV3, 90000), 0xAA);
    sid_write(&sid, VOICE_3 + SID_CONTROL, 0, 90001);
    ck_assert_int_gt(sid_read(&sid, SID_ENV3, 95000), 0);
    ck_assert_int_eq(sid_read(&sid, SID_ENV3, 97000), 0);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_waveforms_have_their_shapes, 0, 3);
    tcase_add_test(tests, noise_is_a_23_bit_shift_register);
    tcase_add_test(tests, the_envelope_rises_holds_and_falls);
}
