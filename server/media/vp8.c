#include "server/media/vp8.h"

#include <stdlib.h>
#include <string.h>
#include <vpx/vp8cx.h>
#include <vpx/vpx_encoder.h>

#include "emu/util.h"

enum { BLOCK = 8, QUANTISER = 8 };

struct Vp8Encoder {
    const Display *display;
    vpx_codec_ctx_t codec;
    vpx_image_t image;
    vpx_active_map_t changed;
    Pixel *previous;
    vpx_codec_pts_t count;
};

static bool codec_failed(Vp8Encoder *encoder, Error *error) {
    return FAIL(error, ERROR_INTERNAL, "the VP8 encoder failed: %s",
                vpx_codec_error(&encoder->codec));
}

Vp8Encoder *vp8_encoder_new(const Display *display, Error *error) {
    Vp8Encoder *encoder = allocate(sizeof *encoder);
    encoder->display = display;
    encoder->previous = allocate(sizeof(Pixel) * display->width * display->height);
    encoder->changed.cols = display->width / BLOCK;
    encoder->changed.rows = display->height / BLOCK;
    encoder->changed.active_map = allocate((size_t)encoder->changed.cols * encoder->changed.rows);

    vpx_codec_enc_cfg_t config;
    vpx_codec_enc_config_default(vpx_codec_vp8_cx(), &config, 0);
    config.g_w = 2 * display->width;
    config.g_h = 2 * display->height;
    config.g_profile = 3;
    config.g_lag_in_frames = 0;
    config.rc_min_quantizer = config.rc_max_quantizer = QUANTISER;
    config.kf_mode = VPX_KF_DISABLED;
    if (!vpx_img_alloc(&encoder->image, VPX_IMG_FMT_I420, config.g_w, config.g_h, 32) ||
        vpx_codec_enc_init(&encoder->codec, vpx_codec_vp8_cx(), &config, 0) ||
        vpx_codec_control(&encoder->codec, VP8E_SET_CPUUSED, -12)) {
        codec_failed(encoder, error);
        vp8_encoder_free(encoder);
        return NULL;
    }
    return encoder;
}

void vp8_encoder_free(Vp8Encoder *encoder) {
    if (!encoder) return;
    vpx_codec_destroy(&encoder->codec);
    vpx_img_free(&encoder->image);
    free(encoder->changed.active_map);
    free(encoder->previous);
    free(encoder);
}

static void convert_pixel(vpx_image_t *image, int x, int y, uint32_t rgb) {
    int r = rgb >> 16, g = rgb >> 8 & 255, b = rgb & 255;
    for (int row = 0; row < 2; row++)
        memset(image->planes[0] + (2 * y + row) * image->stride[0] + 2 * x,
               ((66 * r + 129 * g + 25 * b + 128) >> 8) + 16, 2);
    image->planes[1][y * image->stride[1] + x] = ((-38 * r - 74 * g + 112 * b + 128) >> 8) + 128;
    image->planes[2][y * image->stride[2] + x] = ((112 * r - 94 * g - 18 * b + 128) >> 8) + 128;
}

bool vp8_encode(Vp8Encoder *encoder, const Pixel *pixels, bool key, Vp8Packet *packet,
                Error *error) {
    const Display *display = encoder->display;
    vpx_active_map_t *changed = &encoder->changed;
    bool any = key |= encoder->count == 0;
    memset(changed->active_map, 0, (size_t)changed->cols * changed->rows);
    for (int y = 0, at = 0; y < display->height; y++)
        for (int x = 0; x < display->width; x++, at++) {
            if (!key && pixels[at] == encoder->previous[at]) continue;
            encoder->previous[at] = pixels[at];
            convert_pixel(&encoder->image, x, y, display->palette[pixels[at]]);
            changed->active_map[y / BLOCK * changed->cols + x / BLOCK] = any = true;
        }
    *packet = (Vp8Packet){0};
    if (!any) return true;

    if (vpx_codec_control(&encoder->codec, VP8E_SET_ACTIVEMAP, changed) ||
        vpx_codec_encode(&encoder->codec, &encoder->image, encoder->count++, 1,
                         key ? VPX_EFLAG_FORCE_KF : VP8_EFLAG_NO_REF_GF | VP8_EFLAG_NO_REF_ARF,
                         VPX_DL_REALTIME))
        return codec_failed(encoder, error);
    vpx_codec_iter_t cursor = NULL;
    const vpx_codec_cx_pkt_t *output = vpx_codec_get_cx_data(&encoder->codec, &cursor);
    if (!output) return FAIL(error, ERROR_INTERNAL, "the VP8 encoder dropped a frame");
    *packet = (Vp8Packet){output->data.frame.buf, output->data.frame.sz,
                          output->data.frame.flags & VPX_FRAME_IS_KEY};
    return true;
}
