/* HMOVE. It lengthens the blank by eight pixels, which holds every object back by as much, and then
 * gives each from 0 to 15 extra clocks: one every four, until a counter matches its HM register. */
#include "emu/video/tia/internal.h"

enum { HMOVE_DELAY = 6, PULSE_CLOCKS = 4, COUNTER_STATES = 16, ENDLESS = TIA_LINE_CLOCKS };

static int pulses_between(int first, int end) {
    return end > first ? (end - first + PULSE_CLOCKS - 1) / PULSE_CLOCKS : 0;
}

/* A register that is rewritten behind the counter never matches, unless it is to the value at
 * which the counter comes to rest. */
static int pulses_wanted(const Tia *tia, int slot) {
    int target = (tia->registers[HMP0 + slot] >> 4) ^ 8, count = tia->motion.count;
    if (target >= count) return target - count;
    return target ? ENDLESS : COUNTER_STATES - count;
}

/* Only pulses in the blank move anything: later ones coincide with the objects' own clock. */
static void send_pulses(Tia *tia, int clock) {
    TiaMotion *motion = &tia->motion;
    int pulses = pulses_between(motion->next_pulse, clock);
    if (!pulses || !motion->moving) return;
    int in_blank = pulses_between(motion->next_pulse, MIN(clock, TIA_HBLANK + tia->blank_width));
    for (int slot = 0; slot < TIA_OBJECT_COUNT; slot++) {
        if (!(motion->moving >> slot & 1)) continue;
        int wanted = pulses_wanted(tia, slot);
        if (wanted && in_blank) tia_stuff_clocks(tia, slot, MIN(wanted, in_blank));
        if (wanted >= pulses) continue;
        if (wanted >= in_blank)
            tia_draw_object(tia, slot, motion->next_pulse + wanted * PULSE_CLOCKS);
        motion->moving &= ~(1 << slot);
    }
    motion->count = MIN(motion->count + pulses, COUNTER_STATES);
    motion->next_pulse += pulses * PULSE_CLOCKS;
}

static void begin(Tia *tia) {
    int clock = tia->motion.begins_at;
    send_pulses(tia, clock);
    if (clock < TIA_HBLANK) tia->blank_width = TIA_COMB_WIDTH;
    for (int slot = TIA_M0; clock > TIA_HBLANK && slot <= TIA_BL; slot++)
        tia_draw_object(tia, slot, clock);
    tia->motion = (TiaMotion){
        .next_pulse = pulses_between(0, clock) * PULSE_CLOCKS,
        .moving = (1 << TIA_OBJECT_COUNT) - 1,
    };
}

/* A strobe that arrives just as the line ends sends its pulses, but the new line clears its comb.
 */
void tia_run_active_motion(Tia *tia, int clock) {
    if (tia->motion.begins_at && tia->motion.begins_at <= clock) begin(tia);
    send_pulses(tia, clock);
}

void tia_strobe_hmove(Tia *tia, int clock) {
    tia_run_motion(tia, clock);
    if (!tia->motion.begins_at) tia->motion.begins_at = clock + HMOVE_DELAY;
}
