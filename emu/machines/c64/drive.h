/* A disk drive as its DOS appears to a program: sixteen channels onto a write-protected disk.
 *
 * Sources: the 1541 User's Guide.
 * Not modelled: the drive's own CPU and memory, the wires of the serial bus, the "$" listing and
 * relative files. */
#pragma once

#include "emu/formats/cbm_files.h"

enum { DRIVE_CHANNELS = 16, DRIVE_COMMAND_CHANNEL = 15, DRIVE_COMMAND_SIZE = 64 };

/* The bits of the KERNAL's status byte that a read can set. */
enum { DRIVE_TIMED_OUT = 0x02, DRIVE_END_OF_FILE = 0x40 };

typedef struct {
    enum { CHANNEL_CLOSED, CHANNEL_FILE, CHANNEL_BLOCK } kind;
    int index; /* of the file or the block */
    uint32_t position;
} DriveChannel;

typedef struct {
    DriveChannel channels[DRIVE_CHANNELS];
    uint8_t message; /* what the command channel has to say */

    /* What is being sent: a command, or the name of a file to open. */
    uint8_t channel, length;
    bool opening;
    uint8_t text[DRIVE_COMMAND_SIZE];

    bool told_to_run_code; /* and has not been asked for a file since */
} Drive;

/* A secondary address: the channel in its low four bits, and one of these. */
enum { DRIVE_USE = 0x60, DRIVE_CLOSE = 0xE0, DRIVE_OPEN = 0xF0 };

/* The steps of the bus's protocol: address a channel, read or write it, and let go. */
void drive_select(Drive *drive, uint8_t secondary_address);
uint8_t drive_read(Drive *drive, const CbmImage *image, uint8_t *status);
void drive_write(Drive *drive, uint8_t byte);
void drive_release(Drive *drive, const CbmImage *image);
