#include <string.h>

#include "emu/util.h"
#include "tests/unit/formats/samples.h"

static const LoadOptions none;

static const struct {
    const char *given, *kept;
} names[] = {
    {"", ""},
    {"GAME.NES", "GAME.NES"},
    {"Game (Europe) (PAL).sms", "Game (Europe) (PAL).sms"},
    {"really.zip", "really.zip"},
    {"C:\\roms/sub\\ゲーム é.nes", "ゲーム é.nes"},
    {"a\nb\033[2J\xE9.nes", "a?b?[2J?.nes"},
};

START_TEST(the_name_changes_nothing_but_the_name) {
    Program *program = assert_loads(names[_i].given, plain_rom(), none);
    ck_assert_str_eq(program->name, names[_i].kept);
    ck_assert_str_eq(program->system->id, "nes");
    ck_assert_int_eq(program->region, REGION_NTSC);
    ck_assert_int_eq(program->note_count, 0);
    ck_assert_ptr_null(program->demo);
    program_free(program);
}

START_TEST(a_long_name_is_not_cut_inside_a_character) {
    char name[601] = "";
    for (size_t i = 0; i + 1 < sizeof name; i++)
        name[i] = "é"[i % 2];
    Program *program = assert_loads(name, plain_rom(), none);
    ck_assert_mem_eq(program->name, name, PROGRAM_NAME_SIZE - 2);
    ck_assert_str_eq(program->name + PROGRAM_NAME_SIZE - 2, "?");
    program_free(program);
}

static const struct {
    const char *start, *words;
} others[] = {
    {"7z\xBC\xAF\x27\x1C", "7z archive"},
    {"Rar!\x1A\x07\x01", "RAR archive"},
    {"\x1F\x8B\x08", "gzip"},
    {"\3757zXZ", "xz"},
    {"FDS\x1A\2", "Famicom Disk System"},
    {"\1*NINTENDO-HVC*", "Famicom Disk System"},
    {"UNIF\7", "UNIF"},
    {"NESM\x1A\1", "NSF"},
    {"GCR-1541", "real drive"},
    {"C64-TAPE-RAW", "Commodore tape"},
    {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"},
    {"\x89PNG\r\n\x1A\n", "PNG"},
    {"", "empty"},
};

START_TEST(other_formats_are_named_whatever_they_are_called) {
    const char *start = others[_i].start, *words = others[_i].words;
    assert_refused("", bytes_of(start, strlen(start)), none, words);
    assert_refused("game.nes", bytes_of(start, strlen(start)), none, words);
    assert_refused("", bytes_of(start, strlen(start)), (LoadOptions){.system = "nes"}, words);
}

START_TEST(refuses_what_is_no_rom) {
    static const char page[] = "<!doctype html><title>Not found</title>";
    assert_refused("page.html", bytes_of(page, sizeof page), none, "not a ROM");
    assert_refused("game.Nes", bytes_of(page, sizeof page), none, "iNES header");
    assert_refused("", bytes_of(page, sizeof page), (LoadOptions){.system = "nes"}, "iNES header");
}

START_TEST(a_name_makes_no_rom_of_text) {
    static const char *const text_names[] = {"game.sms", "game.sg", "game.prg", "game.a26"};
    for (size_t i = 0; i < COUNT_OF(text_names); i++)
        assert_refused(text_names[i], text("<h1>404 – Not found</h1>\r\n"), none, "web page");
}

START_TEST(a_system_that_the_file_contradicts_is_obeyed_aloud) {
    Program *program = assert_loads("", plain_rom(), (LoadOptions){.system = "sms"});
    ck_assert_str_eq(program->system->id, "sms");
    assert_noted(program, "seems to be for the");
    program_free(program);
}

START_TEST(refuses_options_that_cannot_apply) {
    assert_refused("", plain_rom(), (LoadOptions){.system = "snes"}, "unknown system");
    assert_refused("", plain_rom(), (LoadOptions){.entry = "a.nes"}, "no zip");
}

START_TEST(takes_a_file_up_to_the_limit) {
    program_free(assert_loads("", SAMPLE_ROM(PROGRAM_MAX_SIZE - HEADER, 1, 1), none));
    Error error =
        assert_refused("", SAMPLE_ROM(PROGRAM_MAX_SIZE - HEADER + 1, 1, 1), none, "8 MiB");
    ck_assert_int_eq(error.kind, ERROR_LIMIT);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_name_changes_nothing_but_the_name, 0, COUNT_OF(names));
    tcase_add_test(tests, a_long_name_is_not_cut_inside_a_character);
    tcase_add_loop_test(tests, other_formats_are_named_whatever_they_are_called, 0,
                        COUNT_OF(others));
    tcase_add_test(tests, refuses_what_is_no_rom);
    tcase_add_test(tests, a_name_makes_no_rom_of_text);
    tcase_add_test(tests, a_system_that_the_file_contradicts_is_obeyed_aloud);
    tcase_add_test(tests, refuses_options_that_cannot_apply);
    tcase_add_test(tests, takes_a_file_up_to_the_limit);
}
