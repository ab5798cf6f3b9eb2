// A renderer for the library's debug drawing that writes an SVG file.
#ifndef APP_SVG_H
#define APP_SVG_H

#include "program.h"

#include <carom/draw.h>

typedef struct svg svg;

// Draws what is in a picture. When it returns false, carom_last_error says why.
typedef bool svg_artist(svg *picture, void *user);

// Writes a picture of `view` with a caption under it, or complains.
exit_status svg_write(const char *path, carom_bounds view, const char *caption, svg_artist *draw,
                      void *user);

// Pass this to the carom_draw calls.
const carom_canvas *svg_canvas(const svg *picture);

// Text centred over a point of the world. Any bytes are safe: what XML cannot hold becomes U+FFFD.
void svg_label(svg *picture, carom_vec at, const char *text);

#endif
