/* The Intel 8255 programmable peripheral interface, in mode 0 with ports A and C as outputs and
 * port B as an input, which is the only way that an MSX can use it.
 *
 * Not modelled: other modes and directions. */
#pragma once

#include <stdint.h>

typedef enum { I8255_PORT_A, I8255_PORT_B, I8255_PORT_C, I8255_CONTROL, I8255_PORTS } I8255Port;

typedef struct {
    uint8_t port_a, port_c;
} I8255;

/* `port_b` is what the machine puts on those pins. */
uint8_t i8255_read(const I8255 *ppi, I8255Port port, uint8_t port_b);
void i8255_write(I8255 *ppi, I8255Port port, uint8_t value);
