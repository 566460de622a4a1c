#include "emu/demos/declaration.h"

#include "emu/util.h"

typedef struct {
    const System *system;
    const void *core;
    uint16_t address;
} Cursor;

static uint8_t next_byte(Cursor *cursor) {
    return cursor->system->peek(cursor->core, cursor->address++);
}

static void read_left_out(Declaration *declaration, Cursor *cursor) {
    int count = next_byte(cursor), width = next_byte(cursor), height = next_byte(cursor);
    declaration->left_out_count = MIN(count, DECLARATION_MAX_LEFT_OUT);
    for (int i = 0; i < declaration->left_out_count; i++) {
        int object = next_byte(cursor) % OVERRIDE_MAX_SLOTS, x = next_byte(cursor);
        x |= (next_byte(cursor) & 1) << 8;
        declaration->left_out[i] = sprite_left_out(object, x, next_byte(cursor), width, height);
    }
}

void declaration_read(Declaration *declaration, const System *system, const void *core,
                      uint16_t address) {
    Cursor cursor = {system, core, address};
    declaration->policy.mode = next_byte(&cursor);
    declaration->policy.step = next_byte(&cursor);
    declaration->policy.pinned = next_byte(&cursor);

    int slot_count = next_byte(&cursor);
    for (int slot = 0; slot < OVERRIDE_MAX_SLOTS; slot++)
        declaration->object_of_slot[slot] =
            slot < slot_count ? next_byte(&cursor) % OVERRIDE_MAX_SLOTS : slot;

    declaration->left_out_count = 0;
    if (system->place_left_out && slot_count) read_left_out(declaration, &cursor);
}
