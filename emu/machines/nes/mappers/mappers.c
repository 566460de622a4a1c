#include "emu/machines/nes/mappers/mappers.h"

#include <stdio.h>

/* In order of number. */
static const Mapper *const mappers[] = {
    &mapper_nrom,       &mapper_mmc1,  &mapper_uxrom,        &mapper_cnrom,    &mapper_mmc3,
    &mapper_axrom,      &mapper_mmc2,  &mapper_color_dreams, &mapper_action53, &mapper_unrom512,
    &mapper_bnrom_nina, &mapper_gxrom, &mapper_camerica,
};

const Mapper *mapper_find(int number, Error *error) {
    char supported[128] = "";
    for (size_t i = 0; i < COUNT_OF(mappers); i++) {
        if (mappers[i]->number == number) return mappers[i];
        char name[16];
        snprintf(name, sizeof name, "%d", mappers[i]->number);
        name_list_append(supported, sizeof supported, name);
    }
    return FAIL_NULL(error, ERROR_INVALID,
                     "mapper %d is not supported; the supported mappers are %s", number, supported);
}
