// What the kernels share that is the same on every SIMD path. Only kernels.c includes it.
#ifndef CRM_INDEX_KERNEL_PARTS_H
#define CRM_INDEX_KERNEL_PARTS_H

#include "index/hash_walk.h"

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

// A search for the nearest boxes of a hash, block by block.
typedef struct near_blocks {
    const crm_hash *hash;
    ranking by;
    float from; // lower ranks have been offered
    crm_search *search;
    size_t walked; // cells so far
    bool going;    // false once the visitor has ended the search
} near_blocks;

// A search for when a cast is next in a block of an atlas.
typedef struct next_block {
    const crm_atlas *atlas;
    const slab_axis *axes;
    float from;
    double time;
} next_block;

// A block that the cast is already in ends the search.
static inline bool note_next_block(void *context, uint32_t id) {
    next_block *next = context;
    crm_rect rect = next->atlas->store.rects[id];
    float enter = next->from;
    float leave = INFINITY;
    clip_spell(&next->axes[0], rect.left, rect.right, &enter, &leave);
    clip_spell(&next->axes[1], rect.top, rect.bottom, &enter, &leave);
    next->time = crm_min(next->time, enter);
    return enter > next->from;
}

// A child that a walk has yet to visit.
typedef struct tree_step {
    uint32_t child;
    float rank;
} tree_step;

// Takes the nearest of the children in `bits`, which is not zero, and stacks the rest in order.
CRM_INLINE uint32_t take_nearest(const crm_node *node, unsigned bits, const float *ranks,
                                 tree_step *stack, size_t *count) {
    int lane = crm_lowest_bit(bits);
    bits &= bits - 1;
    size_t base = *count;
    for (; bits; bits &= bits - 1) {
        int other = crm_lowest_bit(bits);
        int swap = (lane ^ other) & -(int)(ranks[other] < ranks[lane]);
        lane ^= swap;
        other ^= swap;
        size_t at = (*count)++;
        for (; at > base && stack[at - 1].rank < ranks[other]; at--) {
            stack[at] = stack[at - 1];
        }
        stack[at] = (tree_step){node->children[other], ranks[other]};
    }
    return node->children[lane];
}

enum {
    TREE_BREADTH = 96,
    TREE_QUEUE = TREE_BREADTH + 8 + CRM_TREE_STACK,
    TREE_BATCH = 64,
};

// How many cells a cast through a hash looks ahead at a time.
#define HASH_SPELL 1.5F

// How far a search of a hash goes before it turns to the atlas: in spells, and in doublings.
#define HASH_FIRST_SPELLS 4
#define HASH_FIRST_SQUARES 3

// Positions in a queue of nodes to visit.
typedef struct tree_walk {
    size_t head, tail;
} tree_walk;

CRM_INLINE tree_walk start_tree_walk(const crm_tree *tree, crm_rect area, uint32_t *queue) {
    queue[0] = crm_tree_entrance(tree, area);
    return (tree_walk){0, 1};
}

// Breadth first, so that the nodes of a level load side by side; depth first once the queue is
// long.
CRM_INLINE size_t next_in_walk(tree_walk *walk) {
    return CRM_UNLIKELY(walk->tail > TREE_BREADTH) ? --walk->tail : walk->head++;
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
