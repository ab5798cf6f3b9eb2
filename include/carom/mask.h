// Pixel masks: shapes that collide as the union of their solid pixels, each one unit square.
//
// A mask may stand at any position, fractions included, and goes wherever a shape does: into every
// query, into a world, and as the body that moves. Release each new one with carom_shape_release.
#ifndef CAROM_MASK_H
#define CAROM_MASK_H

#include <carom/shape.h>

// The most columns, and the most rows.
#define CAROM_MAX_MASK_SIDE 32768

// A rectangle of pixels, counted from the top-left of a picture or a mask.
typedef struct carom_region {
    int32_t x, y, width, height;
} carom_region;

typedef enum carom_pixel_format {
    CAROM_PIXELS_RGBA,  // four bytes, in that order
    CAROM_PIXELS_ALPHA, // one byte: with `step`, the alpha of any other layout
    // One bit, set where solid, in words of the machine's byte order. A word's lowest bit is its
    // leftmost pixel.
    CAROM_PIXELS_BITS_8,
    CAROM_PIXELS_BITS_32,
    CAROM_PIXELS_BITS_64,
} carom_pixel_format;

typedef struct carom_mask_def {
    int32_t width, height; // of the picture
    const void *pixels;    // its top-left pixel; NULL for an empty mask
    carom_pixel_format format;
    ptrdiff_t stride; // bytes from a row to the next, of either sign; default no gap
    ptrdiff_t step;   // bytes from a pixel, or a word of bits, to the next; default its size
    carom_optional_bits threshold; // solid where alpha is over this; default 127
    // If set, all but this colour is solid, and alpha is not read. It is 0xRRGGBB, or for one-byte
    // pixels that byte, such as an index into a palette.
    carom_optional_bits color_key;
    const carom_region *region; // the frame to take from a sprite sheet; default all
    carom_vec top_left;         // where the mask stands
    carom_allocator allocator;
} carom_mask_def;

//     carom_mask_def picture = {.width = 32, .height = 32, .pixels = rgba};
//     carom_shape ship = carom_mask_new(&picture);
CAROM_API carom_shape carom_mask_new(const carom_mask_def *def);

// The pixels, on whole coordinates, whose centres a shape contains. `allocator` may be NULL.
CAROM_API carom_shape carom_mask_from_shape_new(carom_shape shape,
                                                const carom_allocator *allocator);

// Each new pixel is the old one under its centre. A flipped or scaled mask keeps the top-left; a
// rotated one keeps the centre, and grows to hold the corners.
CAROM_API carom_shape carom_mask_flipped_new(carom_shape mask, bool flip_x, bool flip_y);
CAROM_API carom_shape carom_mask_scaled_new(carom_shape mask, int32_t width, int32_t height);
CAROM_API carom_shape carom_mask_rotated_new(carom_shape mask, double degrees);

// How many columns and rows it has, and how many of its pixels are solid.
CAROM_API carom_cell carom_mask_size(carom_shape mask);
CAROM_API size_t carom_mask_count(carom_shape mask);

// The smallest region that holds every solid pixel; zero for an empty mask.
CAROM_API carom_region carom_mask_solid_region(carom_shape mask);

// Whether a pixel is solid. All is empty outside the mask.
CAROM_API bool carom_mask_get(carom_shape mask, carom_cell pixel);

// Writes a byte for each pixel of a region of the mask: 255 where solid and 0 elsewhere. `bytes` is
// the place of the region's top-left pixel; `stride` and `step` are as in carom_mask_def, so a step
// of 4 writes a picture's alpha.
CAROM_API bool carom_mask_read(carom_shape mask, carom_region region, uint8_t *bytes,
                               ptrdiff_t stride, ptrdiff_t step);

// The outward unit normal of the surface near a point, smoothed over `radius` pixels each way: what
// to bounce by, since a hit's own normal is that of one pixel's side. 4 to 8 suits most art. Zero
// where no direction is outward, as deep inside or far outside.
CAROM_API carom_vec carom_mask_normal(carom_shape mask, carom_vec point, double radius);

typedef struct carom_mask_edit {
    size_t count;        // how many pixels changed
    carom_region region; // the smallest that holds them; zero if none did
    carom_status status; // on failure nothing changed
} carom_mask_edit;

// Empties, or makes solid, the pixels whose centres `brush` contains, in a mask that you own. Data
// that others hold too is left as it is: `mask` then gets its own, which shares every untouched
// chunk. A mask never grows. For a body's mask, use carom_body_carve and carom_body_fill.
CAROM_API carom_mask_edit carom_mask_carve(carom_shape *mask, carom_shape brush);
CAROM_API carom_mask_edit carom_mask_fill(carom_shape *mask, carom_shape brush);

#endif
