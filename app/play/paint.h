// Drawing, through cairo. Positions are in the camera's world; line widths, and the sizes of dots
// and text, are in pixels of the screen.
#ifndef APP_PLAY_PAINT_H
#define APP_PLAY_PAINT_H

#include "program.h"

#include <carom/draw.h>

// The demo's part of the window.
#define STAGE_WIDTH 960.0
#define STAGE_HEIGHT 640.0

typedef uint32_t color; // 0xAARRGGBB

#define NIGHT 0xFF0F121AU
#define PANEL 0xFF181C28U
#define RULE 0xFF262C3DU
#define ROCK 0xFF29324AU
#define EDGE 0xFF566894U
#define DIM 0xFF8F99B3U
#define WHITE 0xFFE9ECF5U
#define TEAL 0xFF4FD6BEU
#define BLUE 0xFF6EA8FEU
#define VIOLET 0xFFB794F6U
#define RED 0xFFFF6B81U
#define AMBER 0xFFFFC777U
#define GREEN 0xFF9ECE6AU
#define LEDGE 0xFFC9A26CU

color faded(color c, double opacity);
color mixed(color a, color b, double share_of_b);

typedef struct painter {
    struct _cairo *cairo;
    carom_camera camera;
    bool overlay; // the user has switched it on
} painter;

// The camera whose world is the screen itself.
carom_camera flat_camera(double width, double height);

void paint_shape(painter *p, carom_shape shape, color fill);
// A shape with a rim round the whole of it. One-way parts are amber.
void paint_solid(painter *p, carom_shape shape, color fill, color rim);
void paint_outline(painter *p, carom_shape shape, color line, double width);
// Only the outer edge, also of a shape of many parts.
void paint_rim(painter *p, carom_shape shape, color line);
// A thin rectangle on whole pixels.
void paint_frame(painter *p, carom_bounds bounds, color line);
void paint_line(painter *p, carom_vec from, carom_vec to, color line, double width);
void paint_arrow(painter *p, carom_vec from, carom_vec to, color line);
// Faint lines every `spacing` units, over all that is in view.
void paint_grid(painter *p, double spacing);
// Fills an outline of any form with light that fades out at `reach` from `source`.
void paint_glow(painter *p, const carom_vec *outline, size_t count, carom_vec source, double reach,
                color light);
// Small dots by the thousand, far faster than as circles.
void paint_dots(painter *p, const carom_vec *centers, size_t count, double radius, color fill);
// A picture whose pixels are one unit square. Its colours are as `premultiplied` returns them.
void paint_pixels(painter *p, carom_vec top_left, carom_cell size, uint32_t *pixels);
uint32_t premultiplied(color c);

typedef struct text_style {
    double size;
    color ink;
    double align; // 0 starts at the point, 0.5 is centred on it, and 1 ends there
    bool bold;
} text_style;

// One line, with its middle at the height of `at`. Returns its width in pixels.
double paint_text(painter *p, carom_vec at, text_style style, const char *format, ...)
    PRINTF_LIKE(4);
double text_width(painter *p, text_style style, const char *text);
// Whether it is UTF-8. Cairo stops drawing for good at the first text that is not.
bool text_is_valid(painter *p, const char *text);

// The canvas that carom/draw.h draws the overlay on.
carom_canvas overlay_canvas(painter *p);
// For demos without bodies: draws a shape as the overlay would, if that is on.
void overlay_shape(painter *p, carom_shape shape);

#endif
