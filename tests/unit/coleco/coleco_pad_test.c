#include "emu/io/coleco_pad.h"
#include "emu/util.h"
#include "tests/unit/unit_test.h"

static uint32_t button(const char *name) {
    return UINT32_C(1) << name_index(coleco_pad_buttons, name);
}

/* The table of CV-Tech.txt, by code. */
START_TEST(each_key_has_its_code) {
    static const char keys[] = " 845 7#2 *09316";
    for (int code = 0; keys[code]; code++)
        if (keys[code] != ' ')
            ck_assert_int_eq(coleco_pad_read_keypad(button((char[]){keys[code], 0})), 0x70 | code);
    ck_assert_int_eq(coleco_pad_read_keypad(button("start")), coleco_pad_read_keypad(button("1")));
    ck_assert_int_eq(coleco_pad_read_keypad(button("1") | button("2")), 0x70 | (0xD & 0x7));
}
END_TEST

START_TEST(each_side_has_its_own_switches) {
    uint32_t stick_side = button("up") | button("left") | button("a");
    ck_assert_int_eq(coleco_pad_read_stick(stick_side), 0x36);
    ck_assert_int_eq(coleco_pad_read_keypad(stick_side), 0x7F);
    ck_assert_int_eq(coleco_pad_read_stick(button("b") | button("5")), 0x7F);
    ck_assert_int_eq(coleco_pad_read_keypad(button("b")), 0x3F);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, each_key_has_its_code);
    tcase_add_test(tests, each_side_has_its_own_switches);
}
