/* A stand-in for libvpx that decodes to exactly what was painted, so that hits are certain. */
#include "server/media/replay.h"

#include <string.h>

#include "tests/unit/unit_test.h"

enum { WIDTH = 16, HEIGHT = 8, LEFT = 0, RIGHT = BLOCK_SIDE };

static BlockGrid grid;
static Replay *replay;
static vpx_image_t reference;
static YuvColour palette[PALETTE_MAX];
static Pixel pixels[WIDTH * HEIGHT];

static void set_up(void) {
    grid_init(&grid, &(Display){.width = WIDTH, .height = HEIGHT});
    replay = replay_new(&grid);
    for (int i = 0; i < PALETTE_MAX; i++)
        palette[i] = (YuvColour){.luma_pair = (i & 255) * 0x101, .chroma_pair = i >> 8};
    ck_assert(vpx_img_alloc(&reference, VPX_IMG_FMT_I420, 2 * WIDTH, 2 * HEIGHT, 1));
    memset(pixels, 0, sizeof pixels);
    grid_update(&grid, pixels, true);
    yuv_paint_changes(&reference, &grid, palette);
}

static void tear_down(void) {
    vpx_img_free(&reference);
    replay_free(replay);
    grid_release(&grid);
}

/* Changes one pixel and says whether that was replayed. The packet spells out the step. */
static bool send(int x, Pixel colour) {
    Pixel step[] = {pixels[LEFT], pixels[RIGHT], x, colour};
    pixels[x] = colour;
    grid_update(&grid, pixels, false);
    Vp8Packet packet;
    if (replay_find(replay, &packet)) {
        ck_assert_uint_eq(packet.size, sizeof step);
        ck_assert_mem_eq(packet.bytes, step, sizeof step);
        return true;
    }
    if (replay_is_ahead(replay)) replay_catch_up(replay, &reference);
    ck_assert_int_eq(reference.planes[VPX_PLANE_Y][2 * LEFT], step[0] & 255);
    ck_assert_int_eq(reference.planes[VPX_PLANE_Y][2 * RIGHT], step[1] & 255);
    yuv_paint_changes(&reference, &grid, palette);
    packet = (Vp8Packet){.bytes = (uint8_t *)step, .size = sizeof step};
    if (replay_change_repeats(replay))
        replay_keep(replay, &packet, &reference);
    else
        replay_forget(replay);
    return false;
}

static int replayed_in_loop(int length) {
    int count = 0;
    for (int colour = 1; colour <= length; colour++)
        count += send(LEFT, colour);
    return count;
}

/* One round shows that it repeats, and the next is kept, all but its join to the third. */
static void learn_loop(int length) {
    for (int round = 0; round < 3; round++)
        replayed_in_loop(length);
}

START_TEST(a_loop_is_replayed_from_its_fourth_round) {
    static const int lengths[] = {2, 12, 255};
    learn_loop(lengths[_i]);
    ck_assert_int_eq(replayed_in_loop(lengths[_i]), lengths[_i]);
}

START_TEST(a_loop_that_is_too_long_is_encoded_as_usual) {
    learn_loop(300);
    ck_assert_int_eq(replayed_in_loop(300), 0);
}

START_TEST(a_packet_is_not_replayed_over_another_picture) {
    send(RIGHT, 9);
    send(RIGHT, 8);
    learn_loop(3);
    send(RIGHT, 9); /* not new, so the loop is not forgotten */
    ck_assert_int_eq(replayed_in_loop(3), 0);
}

START_TEST(nothing_is_replayed_across_a_key_frame) {
    learn_loop(3);
    yuv_paint_changes(&reference, &grid, palette);
    replay_forget(replay);
    ck_assert_int_eq(replayed_in_loop(3), 0);
}

/* send() checks each packet and each catching up. The walk overflows the memory many times. */
START_TEST(a_random_walk_gets_only_the_right_packets) {
    uint64_t seed = 1;
    int replayed = 0;
    for (int i = 0; i < 20000; i++) {
        int x = random_below(&seed, 2) ? LEFT : RIGHT;
        replayed += send(x, (pixels[x] + 1 + random_below(&seed, 5)) % 6);
    }
    ck_assert_int_gt(replayed, 1000);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_loop_is_replayed_from_its_fourth_round, 0, 3);
    tcase_add_test(tests, a_loop_that_is_too_long_is_encoded_as_usual);
    tcase_add_test(tests, a_packet_is_not_replayed_over_another_picture);
    tcase_add_test(tests, nothing_is_replayed_across_a_key_frame);
    tcase_add_test(tests, a_random_walk_gets_only_the_right_packets);
}
