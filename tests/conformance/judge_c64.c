/* VICE's test programs end by writing to $D7FF: 0 for a pass. Those that are judged by their looks
 * have a picture of the same name, in Pepto's colours, in the folder "references". */
#include <limits.h>
#include <png.h>
#include <stdio.h>
#include <stdlib.h>

#include "emu/formats/recognise.h"
#include "emu/machines/c64/computer.h"
#include "emu/util.h"
#include "tests/conformance/judge.h"

static const uint32_t pepto[16] = {0x000000, 0xFFFFFF, 0x68372B, 0x70A4B2, 0x6F3D86, 0x588D43,
                                   0x352879, 0xB8C76F, 0x6F4F25, 0x433900, 0x9A6759, 0x444444,
                                   0x6C6C6C, 0x9AD284, 0x6C5EB5, 0x959595};

static Pixel nearest_colour(const uint8_t *rgb) {
    int nearest = 0, least = INT_MAX;
    for (int colour = 0; colour < 16; colour++) {
        int distance = 0;
        for (int i = 0; i < 3; i++)
            distance += abs(rgb[i] - (uint8_t)(pepto[colour] >> (16 - 8 * i)));
        if (distance < least) least = distance, nearest = colour;
    }
    return nearest;
}

/* Returns false if it never comes. */
static bool await_exit_code(const Trial *trial) {
    const long frame_cycles = 63 * 312;
    for (long cycles = row_number(trial->row, "cycles", 30000000); cycles > 0;
         cycles -= frame_cycles) {
        machine_run_frame(trial->machine);
        if (peek_byte(trial->machine, C64_EXIT_CODE) != C64_NO_EXIT_CODE) return true;
    }
    conclude(trial, false, "no exit code");
    return false;
}

void judge_c64_exit(const Trial *trial) {
    if (!await_exit_code(trial)) return;
    uint8_t code = peek_byte(trial->machine, C64_EXIT_CODE);
    conclude(trial, code == 0, "exit code $%02X", code);
}

void judge_c64_picture(const Trial *trial) {
    char name[PATH_MAX];
    snprintf(name, sizeof name, "references/%s.png", file_base_name(trial->path));
    ProgramFile file;
    char *bytes = read_beside(trial, name, &file);
    if (!bytes) return;

    const Display *display = &trial->program->display;
    int size = display->width * display->height, wrong = 0;
    uint8_t *rgb = allocate(3 * size);
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool fits = png_image_begin_read_from_memory(&image, file.bytes, file.size) &&
                (int)image.width == display->width && (int)image.height == display->height;
    image.format = PNG_FORMAT_RGB;
    if (!fits || !png_image_finish_read(&image, NULL, rgb, 0, NULL)) {
        conclude(trial, false, "the reference is not a picture of our size");
    } else if (await_exit_code(trial)) {
        for (int i = 0; i < size; i++)
            wrong += machine_frame(trial->machine)->pixels[i] != nearest_colour(&rgb[3 * i]);
        conclude(trial, !wrong, "%d pixels differ", wrong);
    }
    png_image_free(&image);
    free(rgb);
    free(bytes);
}
