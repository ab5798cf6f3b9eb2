// Ways to scatter boxes, among them those that an index finds hard, and the SIMD paths to try.
#ifndef TESTS_INDEX_LAYOUTS_H
#define TESTS_INDEX_LAYOUTS_H

#include "base/vec.h"
#include "support/random.h"

typedef enum layout {
    LAYOUT_EVEN,
    LAYOUT_CLUSTERS,
    LAYOUT_GIANTS,
    LAYOUT_OUTLIERS,
    LAYOUT_THIN,
    LAYOUT_POINTS,
    LAYOUT_FLUSH, // whole cells of a grid, so that many only just touch
    LAYOUT_FAR,   // where a float cannot tell the boxes apart
    LAYOUT_TINY,
    LAYOUT_COUNT,
} layout;

// `side` is the width of the field; usual boxes are about 16 wide.
static inline carom_bounds random_box(rng *random, layout kind, double side) {
    carom_vec at = random_vec(random, -side / 2, side / 2);
    carom_vec size = random_vec(random, 8, 24);
    bool rare = random_int(random, 0, 99) == 0;
    switch (kind) {
    case LAYOUT_CLUSTERS:
        at = crm_add_scaled(crm_vec(random_int(random, -2, 2) * 1e5, 0), at, 0.2);
        break;
    case LAYOUT_GIANTS:
        size = rare ? random_vec(random, 0, side) : size;
        break;
    case LAYOUT_OUTLIERS:
        at = rare ? random_vec(random, -1.6e7, 1.6e7) : at;
        break;
    case LAYOUT_THIN:
        size = random_int(random, 0, 1) ? crm_vec(size.x * 20, 0) : crm_vec(0.01, size.y * 20);
        break;
    case LAYOUT_POINTS:
        at = crm_vec(floor(at.x / 8) * 8, floor(at.y / 8) * 8);
        size = crm_vec(0, 0);
        break;
    case LAYOUT_FLUSH:
        at = crm_vec(floor(at.x / 16) * 16, floor(at.y / 16) * 16);
        size = crm_vec(16, 16);
        break;
    case LAYOUT_FAR:
        at = crm_add_scaled(crm_vec(1.6e7, -1.6e7), at, 0.05);
        size = crm_scale(size, 0.05);
        break;
    case LAYOUT_TINY:
        at = crm_scale(at, 1e-5);
        size = crm_scale(size, 1e-5);
        break;
    default:
        break;
    }
    return (carom_bounds){at, crm_add(at, size)};
}

// A path from a box toward another of the layout; often short, along an axis, or none at all.
static inline carom_vec random_path(rng *random, layout kind, double side, carom_bounds from) {
    carom_vec delta = crm_scale(crm_sub(random_box(random, kind, side).min, from.min), 0.5);
    switch (random_int(random, 0, 5)) {
    case 0:
        return crm_vec(0, 0);
    case 1:
        return crm_vec(delta.x, 0);
    case 2:
        return crm_vec(-0.0, delta.y);
    case 3:
        return crm_scale(delta, 0.05);
    default:
        return delta;
    }
}

// Takes `simd` through every path that can run here.
#define FOR_EACH_SIMD(simd)                                                                        \
    for (carom_simd simd = CAROM_SIMD_SCALAR; (simd) <= CAROM_SIMD_NEON; (simd)++)                 \
        if (carom_simd_name(simd))

#endif
