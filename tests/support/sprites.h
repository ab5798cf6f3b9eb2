// Masks for the tests and the benchmarks, with their pixels kept beside them as plain bytes.
#ifndef TESTS_SUPPORT_SPRITES_H
#define TESTS_SUPPORT_SPRITES_H

#include "support/random.h"

#include <carom/carom.h>

#include <stdlib.h>

typedef struct sprite {
    int width, height;
    uint8_t *alpha; // row by row: 255 or 0
    carom_shape mask;
} sprite;

typedef enum sprite_style {
    SPRITE_BLOB,  // a few discs in one lump, like most art
    SPRITE_NOISE, // every other pixel, at random
    SPRITE_DUST,  // one pixel in 32
    SPRITE_HILLS, // ground in the lower half, with caves
    SPRITE_STYLES,
} sprite_style;

static inline bool sprite_pixel(const sprite *art, int x, int y) {
    return x >= 0 && y >= 0 && x < art->width && y < art->height && art->alpha[y * art->width + x];
}

static inline void paint_disc(sprite *art, carom_vec center, double radius, uint8_t alpha) {
    for (int y = (int)fmax(center.y - radius, 0); y < fmin(center.y + radius, art->height); y++) {
        for (int x = (int)fmax(center.x - radius, 0); x < fmin(center.x + radius, art->width);
             x++) {
            double dx = x + 0.5 - center.x;
            double dy = y + 0.5 - center.y;
            if (dx * dx + dy * dy <= radius * radius) {
                art->alpha[y * art->width + x] = alpha;
            }
        }
    }
}

static inline void paint_discs(sprite *art, rng *random, int count, double spread, double size,
                               uint8_t alpha) {
    for (int i = 0; i < count; i++) {
        carom_vec at = random_vec(random, 0.5 - spread, 0.5 + spread);
        double radius = random_number(random, size / 2, size) * fmax(art->width, art->height);
        paint_disc(art, (carom_vec){at.x * art->width, at.y * art->height}, radius, alpha);
    }
}

static inline void paint_hills(sprite *art, rng *random) {
    double phase = random_number(random, 0, 360);
    for (int x = 0; x < art->width; x++) {
        double rise = carom_direction(phase + x * 0.6).y * 0.05 + carom_direction(x * 2.3).y * 0.01;
        for (int y = (int)(art->height * (0.5 + rise)); y < art->height; y++) {
            art->alpha[y * art->width + x] = 255;
        }
    }
    paint_discs(art, random, 40, 0.5, 0.04, 0);
}

static inline sprite sprite_new(rng *random, sprite_style style, int width, int height) {
    sprite art = {.width = width, .height = height};
    art.alpha = calloc((size_t)width * (size_t)height + 1, 1);
    if (style == SPRITE_BLOB) {
        paint_discs(&art, random, 7, 0.22, 0.33, 255);
    } else if (style == SPRITE_HILLS) {
        paint_hills(&art, random);
    } else {
        for (int i = 0; i < width * height; i++) {
            art.alpha[i] = random_bits(random) % (style == SPRITE_NOISE ? 2 : 32) ? 0 : 255;
        }
    }
    art.mask = carom_mask_new(&(carom_mask_def){
        .width = width, .height = height, .pixels = art.alpha, .format = CAROM_PIXELS_ALPHA});
    return art;
}

static inline void sprite_free(sprite *art) {
    carom_shape_release(art->mask);
    free(art->alpha);
}

static inline carom_shape standing_at(carom_shape shape, carom_vec origin) {
    shape.origin = origin;
    return shape;
}

#endif
