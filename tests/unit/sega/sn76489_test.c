#include "emu/sound/sn76489.h"
#include "tests/unit/unit_test.h"

START_TEST(a_period_takes_two_bytes_and_either_can_change_alone) {
    Sn76489 psg;
    sn76489_power_on(&psg);
    sn76489_write(&psg, 0xAE);
    sn76489_write(&psg, 0x0F);
    ck_assert_int_eq(psg.period[1], 0x0FE);
    sn76489_write(&psg, 0x7F);
    ck_assert_int_eq(psg.period[1], 0x3FE);
    sn76489_write(&psg, 0xA1);
    ck_assert_int_eq(psg.period[1], 0x3F1);
    ck_assert(!psg.period[0] && !psg.period[2]);
}

START_TEST(a_data_byte_replaces_a_short_register) {
    Sn76489 psg;
    sn76489_power_on(&psg);
    sn76489_write(&psg, 0xD3);
    ck_assert_int_eq(psg.attenuation[2], 3);
    sn76489_write(&psg, 0x35);
    ck_assert_int_eq(psg.attenuation[2], 5);
    sn76489_write(&psg, 0xED);
    ck_assert_int_eq(psg.noise_control, 5);
    sn76489_write(&psg, 0x02);
    ck_assert_int_eq(psg.noise_control, 2);
    ck_assert_int_eq(psg.attenuation[SN76489_NOISE], SN76489_SILENT);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_period_takes_two_bytes_and_either_can_change_alone);
    tcase_add_test(tests, a_data_byte_replaces_a_short_register);
}
