/* Sega's video display processor, 315-5246: a TMS9918 with mode 4, counters and a line interrupt.
 *
 * This is only what Sega added. Each function also takes the Tms9918 that holds the rest, and that
 * draws the legacy modes. Times are dots since power-on.
 *
 * Sources: Charles MacDonald, "Sega Master System VDP documentation"; the notes that come with
 * FluBBa's SmsVdpTest, for the times within a line.
 * Not modelled: a change within a line, which shows from the next one; a change of the border's
 * colour within the border; the dots that a write to the palette leaves; the invalid text mode; the
 * earlier 315-5124's table masks and partial zoom. */
#pragma once

#include "emu/video/tms9918/tms9918.h"

enum {
    SMS_VDP_HEIGHT = 240, /* of the picture. Shorter modes are centred in it, on the border. */
    SMS_VDP_SPRITE_COUNT = 64,
    SMS_VDP_SPRITE_LIMIT = 8,
    SMS_VDP_CRAM_SIZE = 32,
    SMS_VDP_FIRST_COLOUR = TMS9918_COLOURS, /* pixels of the legacy modes come before it */
};

enum { SMS_VDP_X_SCROLL = TMS9918_REGISTER_COUNT, SMS_VDP_Y_SCROLL, SMS_VDP_LINE_INTERVAL };

enum {
    SMS_VDP_R0_MODE_4 = 0x04,
    SMS_VDP_R0_SHIFT_SPRITES = 0x08,
    SMS_VDP_R0_LINE_INTERRUPT = 0x10,
    SMS_VDP_R0_MASK_LEFT = 0x20,
    SMS_VDP_R0_LOCK_TOP = 0x40,
    SMS_VDP_R0_LOCK_RIGHT = 0x80,

    SMS_VDP_COMMAND_CRAM = 0xC0,
};

typedef struct {
    uint8_t command; /* the last one's top two bits */
    uint8_t x_scroll, y_scroll, line_interval;
    uint8_t line_counter;
    Ticks line_interrupt_at; /* from when it is pending, or NEVER */
    uint8_t new_flags;       /* that this line has added to the status register */
    uint8_t h_counter;       /* as last latched */

    /* Latched on line 0. */
    uint8_t active_lines, frame_y_scroll;
    bool picture_complete;

    /* The colour RAM, as pixels. For speed each palette has every pair of its colours, with the
     * left one's number in the low four bits of the index. */
    Pixel colour_pairs[2][256][2];
} SmsVdp;

enum { SMS_VDP_LOG_LEGACY_MODE = TMS9918_LOG_FIELD_COUNT };
extern const ChipField sms_vdp_frame_fields[];

void sms_vdp_describe_display(Region region, Display *display);

/* Follows tms9918_power_on. The chip arrives zeroed. */
void sms_vdp_power_on(SmsVdp *vdp, Tms9918 *tms);

/* A frame lasts until `picture_complete`. Its length depends on the mode. */
void sms_vdp_begin_frame(SmsVdp *vdp, Tms9918 *tms, Pixel *pixels, SpriteLog *log,
                         const Override *override);
void sms_vdp_run(SmsVdp *vdp, Tms9918 *tms, Ticks now);

/* Until this time the picture stays incomplete and the interrupt line does not fall, unless a
 * register is written. */
Ticks sms_vdp_next_event(const SmsVdp *vdp, const Tms9918 *tms, Ticks now);

uint8_t sms_vdp_read(SmsVdp *vdp, Tms9918 *tms, Tms9918Port port, Ticks now);
void sms_vdp_write(SmsVdp *vdp, Tms9918 *tms, Tms9918Port port, uint8_t value, Ticks now);
uint8_t sms_vdp_v_counter(SmsVdp *vdp, Tms9918 *tms, Ticks now);
void sms_vdp_latch_h_counter(SmsVdp *vdp, Tms9918 *tms, Ticks now);

static inline bool sms_vdp_in_mode_4(const Tms9918 *tms) {
    return tms->registers[TMS9918_MODE_0] & SMS_VDP_R0_MODE_4;
}

static inline bool sms_vdp_interrupt(const SmsVdp *vdp, const Tms9918 *tms, Ticks now) {
    return tms9918_interrupt(tms) || (now >= vdp->line_interrupt_at &&
                                      tms->registers[TMS9918_MODE_0] & SMS_VDP_R0_LINE_INTERRUPT);
}
