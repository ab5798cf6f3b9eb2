// Putting boxes in order for the kernels: by when a cast enters them, or by their distance.
// A spell is a span of the time of a cast.
#ifndef CRM_INDEX_RANKING_H
#define CRM_INDEX_RANKING_H

#include "index/node.h"

// One axis of a cast. The box enters a node at time (near edge - front) * early, and leaves it at
// (far edge - back) * late; the two factors differ by more than floats can err.
typedef struct slab_axis {
    float front, back, early, late;
    size_t near_edges, far_edges; // offsets in a node
} slab_axis;

CRM_INLINE slab_axis slab_axis_of(float low, float high, double delta, size_t low_edges) {
    // Selected by index, because the direction of a ray is not predictable.
    const float ends[2] = {low, high};
    const size_t span = offsetof(crm_node, right) - offsetof(crm_node, left);
    size_t backward = signbit(delta) != 0;
    float inverse = copysignf(1 / (fabsf((float)delta) + 1e-30F), (float)delta);
    return (slab_axis){ends[1 - backward],          ends[backward],
                       inverse * (1 - 0x1p-20F),    inverse * (1 + 0x1p-20F),
                       low_edges + backward * span, low_edges + (1 - backward) * span};
}

// Narrows a spell of time to when a cast is between two edges, by the sums of cast_at_node.
CRM_INLINE void clip_spell(const slab_axis *axis, float low, float high, float *from,
                           float *until) {
    const float edges[2] = {low, high};
    size_t backward = axis->near_edges > axis->far_edges;
    *from = crm_maxf(*from, (edges[backward] - axis->front) * axis->early);
    *until = crm_minf(*until, (edges[1 - backward] - axis->back) * axis->late);
}

CRM_INLINE const float *node_edges(const crm_node *node, size_t offset) {
    return (const float *)(const void *)((const char *)node + offset);
}

// A float strictly above a number that is not negative.
CRM_INLINE float float_above(double value) {
    return (float)(value * (1 + 0x1p-20) + 1e-30);
}

// Holds the box from one time to another, with room for the error in the times of a cast.
CRM_INLINE crm_quad swept_edges(crm_rect box, const carom_vec *delta, float from, float until) {
    crm_quad way = quad_from(duo_load(delta), duo_load(delta));
    float half = (until - from) / 2 + until * 0x1p-16F;
    crm_quad moved = quad_add(crm_edges_spread(quad_load(&box), 0x1p-21F, 0),
                              quad_mul(way, quad_all((from + until) / 2)));
    return quad_add(moved, quad_mul(quad_abs(way), quad_of(-half, -half, half, half)));
}

// What puts boxes in order: the time when a cast along `axes` enters one or, with no axes, its
// squared distance from `box`. A visitor may lower the limit, which is a time or a distance.
typedef struct ranking {
    const slab_axis *axes;
    crm_rect box;
    const double *limit;
} ranking;

CRM_INLINE ranking by_time(const slab_axis *axes, const double *limit) {
    return (ranking){.axes = axes, .limit = limit};
}

CRM_INLINE ranking by_distance(carom_vec point, const double *limit) {
    return (ranking){NULL, crm_rect_around(crm_bounds_at(point)), limit};
}

CRM_INLINE float rank_limit(ranking by) {
    return float_above(by.axes ? *by.limit : *by.limit * *by.limit);
}

// Holds the parts of `rect` whose squared distance from `box` is below `until`.
CRM_INLINE crm_quad edges_within(crm_rect rect, crm_rect box, float until) {
    carom_bounds whole = crm_rect_bounds(rect);
    carom_bounds from = crm_rect_bounds(box);
    carom_vec gap = crm_vec_max(
        crm_vec_max(crm_sub(whole.min, from.max), crm_sub(from.min, whole.max)), crm_vec(0, 0));
    double square = until * (1 + 0x1p-18);
    carom_vec reach = {sqrt(crm_max(square - gap.y * gap.y, 0)),
                       sqrt(crm_max(square - gap.x * gap.x, 0))};
    carom_bounds near = {crm_sub(from.min, reach), crm_add(from.max, reach)};
    return crm_edges_around(crm_edges_near(crm_bounds_common(whole, near)));
}

// Offers ids, lowest rank first, as far as the limit. It spoils both arrays.
CRM_INLINE bool offer_in_order(uint32_t *children, float *ranks, size_t count, ranking by,
                               const crm_search *search) {
    while (count > 0) {
        size_t first = --count;
        float rank = ranks[first];
        for (size_t i = 0; i < count; i++) {
            first = ranks[i] < rank ? i : first;
            rank = crm_minf(ranks[i], rank);
        }
        if (rank >= rank_limit(by)) {
            break;
        }
        if (!search->visitor(search->context, children[first] ^ CRM_CHILD_ID)) {
            return false;
        }
        children[first] = children[count];
        ranks[first] = ranks[count];
    }
    return true;
}

#endif
