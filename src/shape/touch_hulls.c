// How two hulls touch. Most are plainly apart, or meet where one corner stands before one face.
#include "base/quad.h"
#include "shape/touch_segments.h"
#include "shape/touch_standoff.h"

// The middle of a circle round a core, whose radius this adds to `*radius`.
CRM_INLINE crm_duo rough_middle(const carom_shape *shape, double *radius) {
    carom_vec half =
        shape->kind == CAROM_POLYGON ? crm_convex_of(shape)->middle : crm_scale(shape->extent, 0.5);
    *radius += shape->kind == CAROM_POLYGON ? crm_convex_of(shape)->reach : crm_length(half);
    return duo_add(duo_load(&shape->origin),
                   crm_in_turned_frame(duo_load(&shape->turn), half.x, half.y));
}

// A rough outline of a core: an upright box, grown by `*radius`.
CRM_INLINE crm_core rough_core(const carom_shape *shape, double *radius) {
    if (shape->kind != CAROM_POLYGON && crm_turn_bits(shape) == 0) {
        return crm_core_of(shape);
    }
    crm_duo middle = rough_middle(shape, radius);
    return (crm_core){middle, middle};
}

// Each distance is multiplied by the length of the segment, which spares a division.
CRM_INLINE bool is_beyond_segment(const carom_shape *polygon, const carom_shape *segment,
                                  double reach) {
    crm_duo offset = duo_sub(rough_middle(polygon, &reach), duo_load(&segment->origin));
    crm_duo extent = duo_load(&segment->extent);
    crm_duo square = duo_total(duo_mul(extent, extent));
    crm_duo along = duo_total(duo_mul(offset, extent));
    crm_duo side = duo_total(duo_mul(offset, crm_quick_perp(extent)));
    crm_duo past = duo_sub(along, duo_min(duo_max(along, duo_all(0)), square));
    return duo_x(duo_blend(past, past, side, side)) > reach * reach * duo_x(square);
}

CRM_INLINE bool are_plainly_apart(const carom_shape *a, const carom_shape *b, double limit) {
    double reach = a->radius + b->radius + (limit + CRM_MARGIN);
    if (a->kind == CAROM_POLYGON && crm_has_segment_core(b)) {
        return is_beyond_segment(a, b, reach);
    }
    if (b->kind == CAROM_POLYGON && crm_has_segment_core(a)) {
        return is_beyond_segment(b, a, reach);
    }
    crm_core core_a = rough_core(a, &reach);
    crm_core core_b = rough_core(b, &reach);
    return crm_gaps_square(crm_core_gaps(core_a, core_b)) > reach * reach;
}

typedef enum touch_wish {
    WISH_ALL,    // also where a miss is too hard to foresee for stopping early to pay
    WISH_WITHIN, // all, if the gap is within the limit
    WISH_SIDE,   // only a gap on the right side of the limit
} touch_wish;

// Two forms as floats, and what is known of each face: those of a, and then those of b.
typedef struct rough_pair {
    const float *rows[2];
    size_t pitches[2];
    float doubt;
    _Alignas(32) float way_xs[2 * CAROM_MAX_VERTICES]; // its normal, in the other's frame
    float way_ys[2 * CAROM_MAX_VERTICES];
    float fronts[2 * CAROM_MAX_VERTICES]; // along that, the level below which a corner may be the
                                          // nearest
    float gaps[2 * CAROM_MAX_VERTICES];
} rough_pair;

// Where one form stands in the frame of the other, the holder, which gives the lane.
typedef struct rough_frames {
    float cosines[2], sines[2], xs[2], ys[2];
} rough_frames;

CRM_INLINE void rough_frames_of(const crm_form forms[2], rough_frames *frames) {
    crm_duo first = duo_load(&forms[0].axis);
    crm_duo second = duo_load(&forms[1].axis);
    crm_duo cosines = duo_lows(first, second);
    crm_duo sines = duo_highs(first, second);
    crm_duo forth = duo_sub(duo_load(&forms[1].origin), duo_load(&forms[0].origin));
    crm_duo xs = duo_lows(forth, duo_neg(forth));
    crm_duo ys = duo_highs(forth, duo_neg(forth));
    crm_duo other_cosines = duo_lows(second, first);
    crm_duo other_sines = duo_highs(second, first);
    quad_store(frames,
               quad_from(duo_blend(other_cosines, cosines, other_sines, sines),
                         duo_sub(duo_mul(other_sines, cosines), duo_mul(other_cosines, sines))));
    quad_store((char *)frames + offsetof(rough_frames, xs),
               quad_from(duo_blend(xs, cosines, ys, sines),
                         duo_sub(duo_mul(ys, cosines), duo_mul(xs, sines))));
}

// More than twice what floats can be wrong by in a gap, which is under 12 roundings of 2^-24 of
// the lengths that go into it.
CRM_INLINE double rough_doubt(const crm_form forms[2]) {
    crm_duo apart = duo_abs(duo_sub(duo_load(&forms[1].origin), duo_load(&forms[0].origin)));
    crm_duo sizes = duo_add(duo_load(&forms[0].size), duo_load(&forms[1].size));
    return duo_x(duo_total(duo_add(apart, sizes))) * 0x1p-19 + CRM_FLUSH;
}

// Whether the widest gap before a face, known to within the doubt, is answer enough.
CRM_INLINE bool gap_is_plain(double widest, double doubt, double radius, double limit,
                             touch_wish wish, crm_touch *touch) {
    double least = widest - (doubt + radius);
    double most = widest + doubt;
    if (least > limit) {
        *touch = (crm_touch){.gap = least};
        return true;
    }
    // Only where the cores overlap is it the true gap. Two lone points have no face.
    if (wish == WISH_SIDE && most < crm_min(limit + radius, -CAROM_SLOP) && most > -INFINITY) {
        *touch = (crm_touch){.gap = most - radius};
        return true;
    }
    return false;
}

CRM_INLINE bool is_one_bit(uint64_t bits) {
    return (bits ^ (bits - 1)) > bits - 1;
}

#if defined(CRM_HAS_SSE2)
#define CRM_LANES_SSE2
#define ON_BASELINE(name) name##_sse2
#elif defined(CRM_HAS_NEON)
#define CRM_LANES_NEON
#define ON_BASELINE(name) name##_neon
#else
#define CRM_LANES_SCALAR
#define ON_BASELINE(name) name##_scalar
#endif
#include "base/lanes.h"
#include "shape/touch_lanes.h"

#if defined(CRM_HAS_AVX2)
#define CRM_LANES_AVX2
#include "base/lanes.h"
#include "shape/touch_lanes.h"
#define ON_PATH(avx2, name) ((avx2) ? name##_avx2 : ON_BASELINE(name))
#else
#define ON_PATH(avx2, name) ((void)(avx2), ON_BASELINE(name))
#endif

#define CRM_LANES_DONE
#include "base/lanes.h"

int crm_touch_forms(const crm_form forms[2], bool avx2, crm_touch *touch) {
    return ON_PATH(avx2, touch_any_forms)(forms, INFINITY, WISH_ALL, touch);
}

CRM_INLINE bool touch_as_segments(const carom_shape *a, const carom_shape *b, crm_touch *touch) {
    return crm_has_segment_core(a) && crm_has_segment_core(b) && crm_touch_segments(a, b, touch);
}

void crm_touch_hulls(const carom_shape *a, const carom_shape *b, double limit, bool gap_only,
                     crm_touch *touch) {
    if (touch_as_segments(a, b, touch)) {
        return;
    }
    if (limit < INFINITY && are_plainly_apart(a, b, limit)) {
        *touch = (crm_touch){.gap = limit + CAROM_SLOP};
        return;
    }
    ON_PATH(crm_avx2_at_a_glance(), touch_hulls)
    (a, b, limit, gap_only ? WISH_SIDE : WISH_WITHIN, touch);
}

carom_penetration crm_hulls_contact(const carom_shape *a, const carom_shape *b) {
    crm_touch touch; // stays in registers
    if (touch_as_segments(a, b, &touch)) {
        return crm_penetration_of(&touch);
    }
    if (are_plainly_apart(a, b, -CAROM_SLOP)) {
        return (carom_penetration){0};
    }
    return ON_PATH(crm_avx2_at_a_glance(), hulls_contact)(a, b);
}
