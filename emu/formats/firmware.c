#include "emu/formats/firmware.h"

#include <string.h>

const uint8_t *firmware_supplied(const EmbeddedFile *supplied, const FirmwareSlot *slot) {
    for (; supplied && supplied->name; supplied++)
        if (!strcmp(supplied->name, slot->name)) return supplied->bytes;
    return NULL;
}
