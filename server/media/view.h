/* Turns a machine's frames into the pictures that a capture shows: blended, outlined, enlarged. */
#pragma once

#include "server/media/blend.h"

enum { VIEW_MAX_SCALE = 8 };

typedef struct View View;

/* `blend` is a number of frames: 1 for none. The display must outlive the view. */
View *view_new(const Display *display, int blend);
void view_free(View *view);

/* The pixels must stay as they are until the next call. */
void view_show(View *view, const Pixel *pixels);

/* These draw on the picture being shown, just outside a box or each dropped sprite. */
void view_outline(View *view, int x, int y, int width, int height);
void view_outline_dropped(View *view, const SpriteLog *log);

/* Valid until the view's next call. */
Picture view_picture(View *view, int scale);
