// The kernels, written once. kernels.c includes this file for each SIMD path, so it has no guard.
#include "base/lanes.h"

// Which of eight boxes cross one, as bits.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(crossing)(const float *left, const float *top,
                                                  const float *right, const float *bottom,
                                                  crm_rect rect) {
    lane_mask across = lanes_both(lanes_less(lanes_load(left), lanes_all(rect.right)),
                                  lanes_less(lanes_all(rect.left), lanes_load(right)));
    lane_mask down = lanes_both(lanes_less(lanes_load(top), lanes_all(rect.bottom)),
                                lanes_less(lanes_all(rect.top), lanes_load(bottom)));
    return lanes_bits(lanes_both(across, down));
}

CRM_KERNEL CRM_INLINE unsigned CRM_PATH(below)(const float *values, float limit) {
    return lanes_bits(lanes_less(lanes_load(values), lanes_all(limit)));
}

// Adds to the finds those of a leaf's boxes in `bits`, each to its list.
CRM_KERNEL CRM_INLINE void CRM_PATH(take_finds)(const crm_node *node, unsigned bits, crm_rect core,
                                                crm_finds *finds, size_t *deep, size_t *others) {
    unsigned inner = CRM_PATH(crossing)(node->left, node->top, node->right, node->bottom, core);
    *deep += lanes_pick(finds->deep + *deep, node->children, bits & inner);
    *others += lanes_pick(finds->others + *others, node->children, bits & ~inner);
}

CRM_KERNEL static bool CRM_PATH(tree_area)(const crm_tree *tree, crm_finds *finds) {
    const crm_node *nodes = tree->nodes.items;
    uint32_t queue[TREE_QUEUE];
    tree_walk walk = start_tree_walk(tree, finds->area, queue);
    while (walk.head < walk.tail) {
        const crm_rect area = finds->area;
        const crm_rect core = finds->core;
        size_t deep = finds->deep_count;
        size_t others = finds->other_count;
        size_t tests = 0;
        do {
            const crm_node *node = &nodes[queue[next_in_walk(&walk)]];
            unsigned bits =
                CRM_PATH(crossing)(node->left, node->top, node->right, node->bottom, area);
            tests += node->count;
            if (crm_node_is_leaf(node)) {
                CRM_PATH(take_finds)(node, bits, core, finds, &deep, &others);
            } else {
                walk.tail += lanes_pick(queue + walk.tail, node->children, bits);
            }
        } while (walk.head < walk.tail && deep + others < CRM_FINDS_BATCH);
        if (!crm_count_finds(finds, deep, others, tests)) {
            return false;
        }
    }
    return true;
}

// Writes when a cast enters each child, and returns those that it is in during a spell of time.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(cast_at_node)(const crm_node *node, const slab_axis *axes,
                                                      float from, float until, float *times) {
    lanes enter = lanes_all(0);
    lanes leave = lanes_all(until);
    for (int i = 0; i < 2; i++) {
        lanes near_edges = lanes_load(node_edges(node, axes[i].near_edges));
        lanes far_edges = lanes_load(node_edges(node, axes[i].far_edges));
        lanes ahead = lanes_sub(near_edges, lanes_all(axes[i].front));
        lanes beyond = lanes_sub(far_edges, lanes_all(axes[i].back));
        enter = lanes_max(enter, lanes_mul(ahead, lanes_all(axes[i].early)));
        leave = lanes_min(leave, lanes_mul(beyond, lanes_all(axes[i].late)));
    }
    lanes_store(times, enter);
    return lanes_bits(lanes_both(lanes_less(enter, leave), lanes_less(lanes_all(from), leave)));
}

// Writes each child's squared distance from a box, and returns which are below `limit`.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(measure_node)(const crm_node *node, crm_rect from,
                                                      float limit, float *ranks) {
    lanes x = lanes_max(lanes_sub(lanes_load(node->left), lanes_all(from.right)),
                        lanes_sub(lanes_all(from.left), lanes_load(node->right)));
    lanes y = lanes_max(lanes_sub(lanes_load(node->top), lanes_all(from.bottom)),
                        lanes_sub(lanes_all(from.top), lanes_load(node->bottom)));
    x = lanes_max(x, lanes_all(0));
    y = lanes_max(y, lanes_all(0));
    lanes squared = lanes_add(lanes_mul(x, x), lanes_mul(y, y));
    lanes_store(ranks, squared);
    return lanes_bits(lanes_less(squared, lanes_all(limit)));
}

// Writes each child's rank, and returns those that are below `until`; of a cast, only those that it
// has not left by `from`.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(rank_node)(const crm_node *node, ranking by, float from,
                                                   float until, float *ranks) {
    return by.axes ? CRM_PATH(cast_at_node)(node, by.axes, from, until, ranks)
                   : CRM_PATH(measure_node)(node, by.box, until, ranks);
}

// Goes down to the child of the lowest rank first, and offers the ids whose ranks are `least` or
// more.
CRM_KERNEL CRM_INLINE bool CRM_PATH(tree_by_rank)(const crm_tree *tree, ranking by, float from,
                                                  float least, crm_search *search) {
    tree_step stack[CRM_TREE_STACK];
    size_t count = 0;
    uint32_t child = tree->root;
    float until = rank_limit(by);
    for (;;) {
        if (child & CRM_CHILD_ID) {
            if (!search->visitor(search->context, child ^ CRM_CHILD_ID)) {
                return false;
            }
            until = rank_limit(by);
        } else {
            const crm_node *node = &tree->nodes.items[child];
            float ranks[8];
            unsigned bits = CRM_PATH(rank_node)(node, by, from, until, ranks);
            if (least > 0 && crm_node_is_leaf(node)) {
                bits &= ~CRM_PATH(below)(ranks, least);
            }
            search->tests += node->count;
            if (bits) {
                child = take_nearest(node, bits, ranks, stack, &count);
                continue;
            }
        }
        do {
            if (count == 0) {
                return true;
            }
        } while (stack[--count].rank >= until);
        child = stack[count].child;
    }
}

// For the first spell, about a leaf long, it sorts only the ids: sorting the children of every
// node would mispredict more than it saves. The boxes that are entered later come nearest first.
CRM_KERNEL static bool CRM_PATH(tree_cast)(const crm_tree *tree, const crm_reach *reach,
                                           crm_search *search) {
    const crm_node *nodes = tree->nodes.items;
    crm_rect box = crm_rect_around(reach->box);
    const slab_axis axes[2] = {
        slab_axis_of(box.left, box.right, reach->delta.x, offsetof(crm_node, left)),
        slab_axis_of(box.top, box.bottom, reach->delta.y, offsetof(crm_node, top)),
    };
    const ranking by = by_time(axes, &reach->limit);
    float spell = 1.25F * tree->leaf_size * crm_minf(fabsf(axes[0].early), fabsf(axes[1].early));
    float until =
        crm_minf(spell > 0 && tree->count > TREE_BATCH ? spell : INFINITY, rank_limit(by));
    uint32_t queue[TREE_QUEUE];
    uint32_t children[TREE_BATCH + 8];
    float times[TREE_BATCH + 8];
    tree_walk walk =
        start_tree_walk(tree, crm_rect_of(swept_edges(box, &reach->delta, 0, until)), queue);
    while (walk.head < walk.tail) {
        size_t found = 0;
        size_t tests = 0;
        do {
            const crm_node *node = &nodes[queue[next_in_walk(&walk)]];
            float entered[8];
            unsigned bits = CRM_PATH(cast_at_node)(node, axes, 0, until, entered);
            tests += node->count;
            if (crm_node_is_leaf(node)) {
                lanes_pick(times + found, entered, bits);
                found += lanes_pick(children + found, node->children, bits);
            } else {
                walk.tail += lanes_pick(queue + walk.tail, node->children, bits);
            }
        } while (walk.head < walk.tail && found < TREE_BATCH);
        search->tests += tests;
        if (!offer_in_order(children, times, found, by, search)) {
            return false;
        }
        until = crm_minf(until, rank_limit(by));
    }
    return until >= rank_limit(by) || CRM_PATH(tree_by_rank)(tree, by, until, until, search);
}

CRM_KERNEL static bool CRM_PATH(tree_near)(const crm_tree *tree, carom_vec point,
                                           const double *distance, crm_search *search) {
    return CRM_PATH(tree_by_rank)(tree, by_distance(point, distance), 0, 0, search);
}

#include "index/kernel_hash.h"

CRM_KERNEL CRM_INLINE size_t CRM_PATH(sweep_along)(const crm_row a, const crm_row b, bool same,
                                                   int32_t skip, crm_row_cursor *cursor,
                                                   crm_crossing *found, size_t capacity) {
    crm_crossing *end = found;
    crm_crossing *full = found + capacity;
    size_t start = cursor->start;
    size_t next = cursor->next;
    size_t steps = 0;
    size_t box = cursor->box;
    for (; box < a.count; box++, next = 0) {
        // Most boxes meet none past the next eight, and those go by in a tighter loop.
        size_t stop = box + (size_t)(full - end) < a.count ? box + (size_t)(full - end) : a.count;
        if (same && next == 0) {
            size_t from = box;
            for (; box < stop && a.keys[box + 9] > a.reach[box]; box++) {
                crm_rect rect = {a.left[box], a.top[box], a.right[box], a.bottom[box]};
                size_t at = box + 1;
                unsigned bits =
                    CRM_PATH(crossing)(a.left + at, a.top + at, a.right + at, a.bottom + at, rect);
                *end = (crm_crossing){(uint32_t)box, (uint32_t)at, bits};
                end += bits != 0;
            }
            steps += box - from;
            if (box == a.count) {
                break;
            }
        }
        if (same) {
            start = box + 1;
        }
        while (!same && b.keys[start] < a.keys[box] + skip) {
            start++;
        }
        crm_rect rect = {a.left[box], a.top[box], a.right[box], a.bottom[box]};
        size_t at = start + next;
        do {
            if (CRM_UNLIKELY(end == full)) {
                *cursor = (crm_row_cursor){(uint32_t)box, (uint32_t)start, (uint32_t)(at - start),
                                           cursor->tests + 8 * steps};
                return capacity;
            }
            unsigned bits =
                CRM_PATH(crossing)(b.left + at, b.top + at, b.right + at, b.bottom + at, rect);
            // Kept only if any bit is set, since a branch on that would often be mispredicted.
            *end = (crm_crossing){(uint32_t)box, (uint32_t)at, bits};
            end += bits != 0;
            at += 8;
            steps++;
        } while (b.keys[at] <= a.reach[box]);
    }
    *cursor = (crm_row_cursor){.box = a.count, .tests = cursor->tests + 8 * steps};
    return (size_t)(end - found);
}

CRM_KERNEL static size_t CRM_PATH(sweep_row)(const crm_row *a, const crm_row *b, int32_t skip,
                                             crm_row_cursor *cursor, crm_crossing *found,
                                             size_t capacity) {
    return a == b ? CRM_PATH(sweep_along)(*a, *a, true, 0, cursor, found, capacity)
                  : CRM_PATH(sweep_along)(*a, *b, false, skip, cursor, found, capacity);
}

static const crm_kernels CRM_PATH(kernels) = {
    CRM_PATH(tree_area), CRM_PATH(tree_cast), CRM_PATH(tree_near), CRM_PATH(hash_area),
    CRM_PATH(hash_cast), CRM_PATH(hash_near), CRM_PATH(sweep_row)};
