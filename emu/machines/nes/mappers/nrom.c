/* Mapper 0: NROM, which switches nothing. */
#include "emu/machines/nes/mappers/mappers.h"

const Mapper mapper_nrom = {.number = 0};
