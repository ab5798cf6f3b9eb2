// Compiles the kernels once for each SIMD path.
#include "index/kernels.h"

#include "base/simd.h"

#include <string.h>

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
    size_t backward = delta < 0;
    float inverse = 1 / crm_maxf(fabsf((float)delta), 1e-30F) * (1 - 2 * (float)backward);
    return (slab_axis){ends[1 - backward],          ends[backward],
                       inverse * (1 - 0x1p-20F),    inverse * (1 + 0x1p-20F),
                       low_edges + backward * span, low_edges + (1 - backward) * span};
}

CRM_INLINE const float *node_edges(const crm_node *node, size_t offset) {
    return (const float *)(const void *)((const char *)node + offset);
}

// A float strictly above a number that is not negative.
CRM_INLINE float float_above(double value) {
    return (float)(value * (1 + 0x1p-20) + 1e-30);
}

// A child that a walk has yet to visit, and the time or squared distance at which it begins.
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

// Writes the children in `bits`, and perhaps two more, and returns the end of the real ones. Most
// nodes give two at most, which then cost no branch.
CRM_INLINE uint32_t *take_children(const crm_node *node, unsigned bits, uint32_t *to) {
    for (int i = 0; i < 2; i++) {
        *to = node->children[crm_lowest_bit(bits | 0x80)];
        to += bits != 0;
        bits &= bits - 1;
    }
    for (; bits; bits &= bits - 1) {
        *to++ = node->children[crm_lowest_bit(bits)];
    }
    return to;
}

#define CRM_LANES_SCALAR
#include "index/kernel_bodies.h"

#ifdef CRM_HAS_SSE2
#define CRM_LANES_SSE2
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#ifdef CRM_HAS_AVX2
#define CRM_LANES_AVX2
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#ifdef CRM_HAS_NEON
#define CRM_LANES_NEON
#include "index/kernel_bodies.h" // NOLINT(readability-duplicate-include)
#endif

#define CRM_LANES_DONE
#include "base/lanes.h"

const crm_kernels *crm_kernels_for(carom_simd simd) {
    switch (crm_simd_path(simd)) {
    case CAROM_SIMD_SCALAR:
        return &kernels_scalar;
#ifdef CRM_HAS_SSE2
    case CAROM_SIMD_SSE2:
        return &kernels_sse2;
#endif
#ifdef CRM_HAS_AVX2
    case CAROM_SIMD_AVX2:
        return &kernels_avx2;
#endif
#ifdef CRM_HAS_NEON
    case CAROM_SIMD_NEON:
        return &kernels_neon;
#endif
    default:
        carom_set_error(CAROM_ERROR_ARGUMENT, "def.simd is %d, not a path that can run here",
                        (int)simd);
        return NULL;
    }
}
