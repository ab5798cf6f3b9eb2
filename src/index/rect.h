// Boxes in floats. They only filter, so each is strictly larger than the bounds that it stands for.
#ifndef CRM_INDEX_RECT_H
#define CRM_INDEX_RECT_H

#include "base/quad.h"
#include "base/tolerance.h"

#include <string.h>

typedef struct crm_rect {
    float left, top, right, bottom;
} crm_rect;

CRM_INLINE crm_rect crm_rect_of(crm_quad edges) {
    crm_rect rect;
    quad_store(&rect, edges);
    return rect;
}

CRM_INLINE crm_quad crm_edges_near(carom_bounds bounds) {
    return quad_from(duo_from(bounds.min), duo_from(bounds.max));
}

// Moves each edge out by `share` of its coordinate, and of `least` more.
CRM_INLINE crm_quad crm_edges_spread(crm_quad edges, float share, float least) {
    float more = share * least;
    return quad_add(edges,
                    quad_add(quad_mul(quad_abs(edges), quad_of(-share, -share, share, share)),
                             quad_of(-more, -more, more, more)));
}

// Moves rounded edges out by at least one step of a float, which is twice what rounding can lose.
CRM_INLINE crm_quad crm_edges_around(crm_quad edges) {
    return crm_edges_spread(edges, 0x1p-23F, 0x1p-20F);
}

// The same, and by a margin more.
CRM_INLINE crm_quad crm_edges_margin(crm_quad edges) {
    return crm_edges_spread(edges, 0x1p-22F, (float)(2 * CRM_MARGIN * 0x1p22));
}

// Moves each edge in by four slops, and by twice what two rects can be off. Where another rect
// crosses this core, the bounds that they stand for overlap by more than the slop, on both axes.
CRM_INLINE crm_quad crm_edges_core(crm_quad edges) {
    return crm_edges_spread(edges, -0x1p-20F, (float)(4 * CAROM_SLOP * 0x1p20));
}

CRM_INLINE bool crm_edges_cross(crm_quad a, crm_quad b) {
    return quad_all_less(quad_lows(a, b), quad_highs(b, a));
}

CRM_INLINE crm_rect crm_rect_around(carom_bounds bounds) {
    return crm_rect_of(crm_edges_around(crm_edges_near(bounds)));
}

CRM_INLINE carom_bounds crm_rect_bounds(crm_rect rect) {
    return (carom_bounds){{rect.left, rect.top}, {rect.right, rect.bottom}};
}

CRM_INLINE float crm_minf(float a, float b) {
    return a < b ? a : b;
}

CRM_INLINE float crm_maxf(float a, float b) {
    return a > b ? a : b;
}

CRM_INLINE crm_quad crm_edges_empty(void) {
    return quad_of(INFINITY, INFINITY, -INFINITY, -INFINITY);
}

CRM_INLINE crm_rect crm_rect_empty(void) {
    return crm_rect_of(crm_edges_empty());
}

CRM_INLINE crm_rect crm_rect_union(crm_rect a, crm_rect b) {
    return (crm_rect){crm_minf(a.left, b.left), crm_minf(a.top, b.top), crm_maxf(a.right, b.right),
                      crm_maxf(a.bottom, b.bottom)};
}

// Its longer side.
CRM_INLINE float crm_rect_size(crm_rect rect) {
    return crm_maxf(rect.right - rect.left, rect.bottom - rect.top);
}

// True whenever the bounds that they stand for touch.
CRM_INLINE bool crm_rects_cross(crm_rect a, crm_rect b) {
    return (a.left < b.right) & (b.left < a.right) & (a.top < b.bottom) & (b.top < a.bottom);
}

CRM_INLINE bool crm_rect_holds(crm_rect outer, crm_rect inner) {
    return (outer.left <= inner.left) & (outer.top <= inner.top) & (inner.right <= outer.right) &
           (inner.bottom <= outer.bottom);
}

// The mean of some sizes, with the giants left out. There is at least one.
static inline float crm_typical_size(const float *sizes, size_t count) {
    float mean = INFINITY;
    for (int round = 0; round < 3; round++) {
        float sum = 0;
        int taken = 0;
        for (size_t i = 0; i < count; i++) {
            bool usual = sizes[i] <= 4 * mean;
            sum += usual ? sizes[i] : 0;
            taken += usual;
        }
        mean = sum / (float)taken;
    }
    return mean;
}

// The index of sample `i` of `samples` among `count` things: one from each equal share, at an
// uneven place in it, so that things made in a pattern are sampled fairly.
CRM_INLINE size_t crm_sample_index(size_t i, size_t samples, size_t count) {
    uint64_t share = count / samples;
    uint64_t mixed = (uint32_t)((i + 1) * (i + 7) * 0x9E3779B1U);
    return (size_t)(i * share + (mixed * share >> 32));
}

#endif
