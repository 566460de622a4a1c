/* The 6526, against its data sheet and Lorenz's timing diagrams. */
#include "emu/io/cia.h"
#include "tests/unit/unit_test.h"

enum { MAINS = 1000, STARTED_AT = 100 };

static Cia cia;

static void start_timer_a(uint8_t latch, uint8_t control) {
    cia_power_on(&cia, MAINS);
    cia_write(&cia, CIA_ICR, CIA_IR | CIA_TA, 0);
    cia_write(&cia, CIA_TA_LO, latch, 10);
    cia_write(&cia, CIA_TA_HI, 0, 20);
    cia_write(&cia, CIA_CRA, CIA_START | control, STARTED_AT);
}

START_TEST(a_timer_starts_late_and_shows_its_latch_twice) {
    static const uint8_t expected[] = {3, 3, 2, 1, 3, 3, 2, 1, 3, 3};
    start_timer_a(3, 0);
    for (size_t i = 0; i < sizeof expected; i++)
        ck_assert_int_eq(cia_read(&cia, CIA_TA_LO, STARTED_AT + 1 + i), expected[i]);
}

START_TEST(the_interrupt_follows_the_flag_by_a_cycle_and_a_read_clears_both) {
    start_timer_a(50, CIA_ONE_SHOT);
    ck_assert_int_eq(cia_read(&cia, CIA_ICR, 200), CIA_IR | CIA_TA);
    ck_assert_int_eq(cia.irq.fell_at, STARTED_AT + 2 + 50 + 1);
    ck_assert_int_eq(cia_read(&cia, CIA_ICR, 900), 0);
    ck_assert(!interrupt_line_is_low(&cia.irq) && cia_read(&cia, CIA_CRA, 901) == CIA_ONE_SHOT);
}

START_TEST(timer_b_counts_the_underflows_of_a) {
    start_timer_a(9, 0);
    cia_write(&cia, CIA_CRB, CIA_START | CIA_CRB_COUNT_TA, STARTED_AT + 4);
    ck_assert_int_eq(cia_read(&cia, CIA_TB_LO, STARTED_AT + 7 + 200), 0xFF - 20);
}

START_TEST(a_read_just_before_timer_b_underflows_loses_its_flag) {
    cia_power_on(&cia, MAINS);
    cia_write(&cia, CIA_TB_LO, 50, 10);
    cia_write(&cia, CIA_TB_HI, 0, 20);
    cia_write(&cia, CIA_CRB, CIA_START | CIA_ONE_SHOT, STARTED_AT);
    cia_read(&cia, CIA_ICR, STARTED_AT + 50 + _i);
    ck_assert_int_eq(cia_read(&cia, CIA_ICR, 200), _i ? 0 : CIA_TB);
}

START_TEST(the_clock_turns_to_noon_and_rings) {
    static const uint8_t before[] = {0x09, 0x59, 0x59, 0x11}, noon[] = {0, 0, 0, 0x92};
    cia_power_on(&cia, MAINS);
    for (int place = CLOCK_HOURS, cycle = 0; place >= 0; place--) {
        cia_write(&cia, CIA_CRB, CIA_CRB_ALARM, cycle++);
        cia_write(&cia, CIA_TOD_10THS + place, noon[place], cycle++);
        cia_write(&cia, CIA_CRB, 0, cycle++);
        cia_write(&cia, CIA_TOD_10THS + place, before[place], cycle++);
    }
    ck_assert_int_eq(cia_read(&cia, CIA_ICR, 6 * MAINS - 1), 0);
    ck_assert_int_eq(cia_read(&cia, CIA_ICR, 6 * MAINS), CIA_ALRM);
    ck_assert_int_eq(cia_read(&cia, CIA_TOD_HR, 6 * MAINS + 1), 0x92);
    /* Reading the hours holds the time until the tenths are read. */
    ck_assert_int_eq(cia_read(&cia, CIA_TOD_10THS, 19 * MAINS), 0);
    ck_assert_int_eq(cia_read(&cia, CIA_TOD_10THS, 19 * MAINS + 1), 2);
}

START_TEST(skipping_agrees_with_stepping_and_no_interrupt_beats_the_forecast) {
    uint64_t seed = 7;
    Cia stepped;
    cia_power_on(&cia, MAINS);
    cia_power_on(&stepped, MAINS);
    int wrong = 0;
    for (Ticks cycle = 0; cycle < 1000000;) {
        Ticks forecast = cia_next_interrupt(&cia), last_fall = cia.irq.fell_at;
        for (Ticks end = cycle + 1 + random_below(&seed, 100); cycle < end;)
            cia_run(&stepped, ++cycle + 1);
        wrong += stepped.irq.fell_at != last_fall && stepped.irq.fell_at < forecast;
        int address = random_below(&seed, CIA_REGISTERS);
        uint8_t value = address == CIA_TA_HI || address == CIA_TB_HI ? 0 : random_below(&seed, 256);
        if (random_below(&seed, 2)) {
            wrong += cia_read(&cia, address, cycle) != cia_read(&stepped, address, cycle);
        } else {
            cia_write(&cia, address, value, cycle);
            cia_write(&stepped, address, value, cycle);
        }
        wrong += cia.irq.fell_at != stepped.irq.fell_at;
    }
    ck_assert_int_eq(wrong, 0);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_timer_starts_late_and_shows_its_latch_twice);
    tcase_add_test(tests, the_interrupt_follows_the_flag_by_a_cycle_and_a_read_clears_both);
    tcase_add_test(tests, timer_b_counts_the_underflows_of_a);
    tcase_add_loop_test(tests, a_read_just_before_timer_b_underflows_loses_its_flag, 0, 2);
    tcase_add_test(tests, the_clock_turns_to_noon_and_rings);
    tcase_add_test(tests, skipping_agrees_with_stepping_and_no_interrupt_beats_the_forecast);
}
