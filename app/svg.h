// A renderer for the library's debug drawing that writes an SVG file.
#ifndef APP_SVG_H
#define APP_SVG_H

#include <carom/draw.h>

typedef struct svg svg;

// A picture of `view`, with a caption under it. Returns NULL and sets errno if it cannot write.
svg *svg_open(const char *path, carom_bounds view, const char *caption);

// Pass this to the carom_draw calls.
const carom_canvas *svg_canvas(const svg *picture);

// Text centred over a point of the world. Any bytes are safe: what XML cannot hold becomes U+FFFD.
void svg_label(svg *picture, carom_vec at, const char *text);

// Finishes the file. Returns false and sets errno if any of it could not be written.
bool svg_close(svg *picture);

#endif
