// The orders in which the kernels go through the nodes of a tree: level by level, or nearest first.
#ifndef CRM_INDEX_TREE_WALK_H
#define CRM_INDEX_TREE_WALK_H

#include "index/tree.h"

enum {
    TREE_BREADTH = 96,
    TREE_QUEUE = TREE_BREADTH + 8 + CRM_TREE_STACK,
    TREE_BATCH = 64,
};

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

#endif
