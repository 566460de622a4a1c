#include "emu/sprites/sprite_log.h"

#include "emu/util.h"

SpriteUse sprite_left_out(int object, int x, int y, int width, int height) {
    SpriteUse use = {object, SPRITE_NONE, x, y, width, height, .blank = false};
    for (int field = 0; field < SPRITE_LOG_MAX_FIELDS; field++)
        use.fields[field] = SPRITE_NONE;
    return use;
}

void sprite_log_add_left_out(SpriteLog *log, SpriteUse use, int picture_height) {
    int first = MAX(use.y, 0), end = MIN(use.y + use.height, picture_height);
    if (first >= end) return;
    if (log->row_count + end - first > SPRITE_LOG_MAX_ROWS) {
        log->truncated = true;
        return;
    }
    int index = sprite_log_add_use(log, use);
    if (index == SPRITE_NONE) return;

    /* Merged from the back, so that each row moves once. */
    int from = log->row_count, to = log->row_count += end - first;
    for (int line = end - 1; line >= first; line--) {
        while (from && log->rows[from - 1].line > line)
            log->rows[--to] = log->rows[--from];
        log->rows[--to] = (SpriteRow){.line = line, .use = index, .dropped = true};
    }
}
