// The whole picture: the stage, and round it the title, the facts, the keys and the timeline.
#ifndef APP_PLAY_SCREEN_H
#define APP_PLAY_SCREEN_H

#include "session.h"

#include <cairo.h>

#define SCREEN_WIDTH 1280.0
#define SCREEN_HEIGHT 720.0
#define STAGE_TOP 48.0

typedef enum overlay_level {
    OVERLAY_OFF,
    OVERLAY_SHAPES, // with contacts, hits and the trail
    OVERLAY_CELLS,  // and the index under them
    OVERLAY_LEVELS,
} overlay_level;

typedef struct screen_def {
    const char *title;
    const char *mode; // such as "paused"
    const char *notice;
    bool notice_is_error;
    overlay_level overlay;
} screen_def;

// Both draw from cairo's origin. The title and the notice may hold any bytes.
void draw_screen(cairo_t *cairo, const session *s, const screen_def *def);
void draw_stage(cairo_t *cairo, const session *s, overlay_level overlay);

#endif
