#include "emu/inputs/recorder.h"

#include <string.h>

static uint32_t next_frame(const Machine *machine) {
    return machine_frame(machine)->number + 1;
}

static void log_settings(EventLog *log, uint32_t frame, const Settings *old, const Settings *new) {
    if (!policy_equal(old->policy, new->policy))
        event_log_add(log, &(Event){frame, .kind = EVENT_POLICY, .policy = new->policy});
    for (size_t i = 0; i < sizeof new->parameters; i++)
        if (old->parameters[i] != new->parameters[i])
            event_log_add(log, &(Event){frame, .kind = EVENT_PARAMETER, .target = i,
                                        .value = new->parameters[i]});
    if (memcmp(&old->objects, &new->objects, sizeof new->objects) != 0)
        event_log_add(log, &(Event){frame, .kind = EVENT_OBJECTS, .objects = new->objects});
}

static void log_controls(EventLog *log, uint32_t frame, const Controls *old, const Controls *new) {
    for (int player = 0; player < PLAYER_COUNT; player++) {
        if (old->buttons[player] != new->buttons[player])
            event_log_add(log, &(Event){frame, .kind = EVENT_BUTTONS, .target = player,
                                        .buttons = new->buttons[player]});
        for (int i = 0; i < PADDLES_PER_PLAYER; i++)
            if (old->paddles[player][i] != new->paddles[player][i])
                event_log_add(log, &(Event){frame, .kind = EVENT_PADDLE,
                                            .target = player * PADDLES_PER_PLAYER + i,
                                            .value = new->paddles[player][i]});
    }
    if (memcmp(&old->keys, &new->keys, sizeof new->keys) != 0)
        event_log_add(log, &(Event){frame, .kind = EVENT_KEYS, .keys = new->keys});
}

void record_power_cycle(EventLog *log, Machine *machine, const Program *program) {
    machine_power_cycle(machine);
    event_log_clear(log);
    Settings defaults = settings_default(program), settings = machine_settings(machine);
    Controls at_rest = controls_at_rest(), controls = machine_controls(machine);
    log_settings(log, 0, &defaults, &settings);
    log_controls(log, 0, &at_rest, &controls);
}

void record_press_reset(EventLog *log, Machine *machine) {
    event_log_add(log, &(Event){next_frame(machine), .kind = EVENT_RESET});
    machine_press_reset(machine);
}

void record_configure(EventLog *log, Machine *machine, const Settings *settings) {
    Settings old = machine_settings(machine);
    log_settings(log, next_frame(machine), &old, settings);
    machine_configure(machine, settings);
}

void record_set_controls(EventLog *log, Machine *machine, const Controls *controls) {
    Controls old = machine_controls(machine);
    log_controls(log, next_frame(machine), &old, controls);
    machine_set_controls(machine, controls);
}

bool record_poke(EventLog *log, Machine *machine, uint16_t address, const uint8_t *bytes,
                 size_t size, Error *error) {
    if (!machine_poke(machine, address, bytes, size, error)) return false;
    event_log_add_poke(log, (Event){next_frame(machine), .kind = EVENT_POKE, .target = address},
                       bytes, size);
    return true;
}
