#include "emu/io/nes_pad.h"

#include "tests/unit/unit_test.h"

static NesPad latched(uint8_t buttons) {
    NesPad pad = {.held = buttons};
    nes_pad_strobe(&pad, true);
    nes_pad_strobe(&pad, false);
    return pad;
}

START_TEST(shifts_out_what_was_held_at_the_strobe_then_ones) {
    NesPad pad = latched(0x5C);
    pad.held = 0;
    int bits = 0;
    for (int i = 0; i < 12; i++)
        bits |= nes_pad_read(&pad, 10 + 4 * i) << i;
    ck_assert_int_eq(bits, 0xF5C);
}
END_TEST

START_TEST(repeats_the_first_button_while_strobed) {
    NesPad pad = {.held = 1};
    nes_pad_strobe(&pad, true);
    ck_assert(nes_pad_read(&pad, 10) && nes_pad_read(&pad, 20));
}
END_TEST

START_TEST(consecutive_reads_clock_once) {
    NesPad pad = latched(0x05);
    ck_assert(nes_pad_read(&pad, 10) && nes_pad_read(&pad, 11));
    ck_assert(!nes_pad_read(&pad, 13));
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, shifts_out_what_was_held_at_the_strobe_then_ones);
    tcase_add_test(tests, repeats_the_first_button_while_strobed);
    tcase_add_test(tests, consecutive_reads_clock_once);
}
