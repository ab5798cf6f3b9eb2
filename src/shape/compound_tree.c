// Builds the tree of a compound.
#include "base/digest.h"
#include "base/tolerance.h"
#include "shape/compound.h"
#include "shape/hull.h"

// Slabs pay once a point lies in the bounds of this many pieces, on average.
#define SLAB_OVERLAP 8

// What sorting moves about in place of a piece, which is larger and whose bounds cost something.
typedef struct piece_key {
    carom_vec middle;
    double rank; // along the axis of the cut in hand
    uint32_t piece;
} piece_key;

// Brings the half of the keys that lies first along an axis to the front.
static void halve_keys(piece_key *keys, int32_t count, carom_vec axis) {
    for (int32_t i = 0; i < count; i++) {
        keys[i].rank = crm_dot(keys[i].middle, axis);
    }
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t draw = 0; low < high;) {
        draw = crm_digest(draw, (uint64_t)high); // no regular layout defeats a scattered pivot
        double pivot = keys[low + (int32_t)(draw % (uint64_t)(high - low))].rank;
        int32_t i = low;
        int32_t j = high;
        while (i <= j) {
            while (keys[i].rank < pivot) {
                i++;
            }
            while (keys[j].rank > pivot) {
                j--;
            }
            if (i <= j) {
                piece_key kept = keys[i];
                keys[i++] = keys[j];
                keys[j--] = kept;
            }
        }
        low = j < count / 2 ? i : low;
        high = i > count / 2 ? j : high;
    }
}

// From one end of a convex piece to the other, roughly.
static carom_vec piece_span(const carom_shape *shape) {
    crm_hull hull;
    crm_hull_of(shape, crm_vec(0, 0), &hull);
    carom_vec from = crm_farthest_from(hull.points[0], hull.points, hull.count);
    return crm_sub(crm_farthest_from(from, hull.points, hull.count), from);
}

// How many times the pieces' middles spread wider along an axis than the pieces themselves do.
static double cut_worth(const piece_key *keys, uint32_t count, const carom_vec *spans,
                        carom_vec axis) {
    crm_range middles = {INFINITY, -INFINITY};
    double widths = CAROM_SLOP;
    for (uint32_t i = 0; i < count; i++) {
        double middle = crm_dot(keys[i].middle, axis);
        middles = (crm_range){crm_min(middles.low, middle), crm_max(middles.high, middle)};
        widths += fabs(crm_dot(spans[keys[i].piece], axis));
    }
    return (middles.high - middles.low) / widths;
}

// The axis across the way that the pieces mostly lie. A cut there parts slivers, which any other
// would leave crossing both halves.
static carom_vec axis_across_spans(const piece_key *keys, uint32_t count, const carom_vec *spans) {
    carom_vec doubled = {0, 0}; // in angle, so that opposite spans agree
    for (uint32_t i = 0; i < count; i++) {
        carom_vec span = spans[keys[i].piece];
        doubled = crm_add(doubled, crm_rotate(span, span));
    }
    double length = crm_length(doubled);
    return crm_unit(doubled.x > 0 ? crm_vec(-doubled.y, doubled.x + length)
                                  : crm_vec(doubled.x - length, doubled.y));
}

// `spans` is NULL where the tree has no slabs.
static void order_keys(piece_key *keys, uint32_t count, const carom_vec *spans) {
    if (count < 2) {
        return;
    }
    carom_bounds middles = crm_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        middles = crm_bounds_union(middles, crm_bounds_at(keys[i].middle));
    }
    carom_vec spread = crm_bounds_size(middles);
    carom_vec axis = spread.x < spread.y ? crm_vec(0, 1) : crm_vec(1, 0);
    if (spans) {
        carom_vec across = axis_across_spans(keys, count, spans);
        axis = cut_worth(keys, count, spans, across) > cut_worth(keys, count, spans, axis) ? across
                                                                                           : axis;
    }
    halve_keys(keys, (int32_t)count, axis);
    order_keys(keys, count / 2, spans);
    order_keys(keys + count / 2, count - count / 2, spans);
}

static bool order_pieces(crm_compound *compound) {
    crm_piece *pieces = compound->pieces;
    size_t each = sizeof(piece_key) + (compound->slabs ? sizeof(carom_vec) : 0);
    piece_key *keys = crm_allocate(&compound->data.allocator, compound->count, each);
    if (!keys) {
        return false;
    }
    carom_vec *spans = compound->slabs ? (carom_vec *)(keys + compound->count) : NULL;
    for (uint32_t i = 0; i < compound->count; i++) {
        carom_vec middle = crm_bounds_middle(crm_shape_extent(&pieces[i].shape));
        keys[i] = (piece_key){middle, 0, i};
        if (spans) {
            spans[i] = piece_span(&pieces[i].shape);
        }
    }
    order_keys(keys, compound->count, spans);
    // Follows each cycle of the new order, and marks the places that are done.
    for (uint32_t first = 0; first < compound->count; first++) {
        crm_piece kept = pieces[first];
        for (uint32_t place = first; keys[place].piece != place;) {
            uint32_t from = keys[place].piece;
            pieces[place] = from == first ? kept : pieces[from];
            keys[place].piece = place;
            place = from;
        }
    }
    crm_free(&compound->data.allocator, keys, compound->count, each);
    return true;
}

bool crm_pieces_need_slabs(const crm_piece *pieces, size_t count) {
    carom_bounds all = crm_bounds_at(count ? pieces[0].shape.origin : crm_vec(0, 0));
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        if (!crm_is_convex(&pieces[i].shape)) {
            return false;
        }
        carom_bounds bounds = crm_shape_bounds(&pieces[i].shape);
        all = crm_bounds_union(all, bounds);
        area += crm_bounds_area(bounds);
    }
    return area > SLAB_OVERLAP * crm_bounds_area(all);
}

static crm_slab slab_of_run(const crm_compound *compound, crm_piece_run run, carom_vec normal) {
    crm_range all = {INFINITY, -INFINITY};
    for (uint32_t i = run.first; i < run.first + run.count; i++) {
        const carom_shape *shape = &compound->pieces[i].shape;
        crm_hull hull;
        crm_hull_of(shape, shape->origin, &hull);
        crm_range range = crm_hull_range(&hull, normal);
        all = (crm_range){crm_min(all.low, range.low - shape->radius),
                          crm_max(all.high, range.high + shape->radius)};
    }
    return (crm_slab){normal, (all.low + all.high) / 2, (all.high - all.low) / 2 + CRM_FLUSH};
}

// The thinnest that lies along a face.
static crm_slab slab_of_piece(const crm_compound *compound, crm_piece_run run) {
    crm_hull hull;
    crm_hull_of(&compound->pieces[run.first].shape, crm_vec(0, 0), &hull);
    crm_slab best = slab_of_run(compound, run, crm_vec(1, 0));
    for (int i = 0; i < hull.face_count; i++) {
        crm_slab slab = slab_of_run(compound, run, hull.normals[i]);
        best = slab.half_width < best.half_width ? slab : best;
    }
    return best;
}

// Midway between the directions of its two halves.
static crm_slab slab_of_halves(const crm_compound *compound, crm_piece_run run) {
    carom_vec first = compound->slabs[crm_first_half(run).node].normal;
    carom_vec second = compound->slabs[crm_second_half(run).node].normal;
    return slab_of_run(
        compound, run,
        crm_unit(crm_add_scaled(first, second, crm_dot(first, second) < 0 ? -1 : 1)));
}

static void bound_piece_run(crm_compound *compound, crm_piece_run run) {
    carom_bounds *nodes = compound->nodes;
    if (run.count == 1) {
        nodes[run.node] = crm_shape_extent(&compound->pieces[run.first].shape);
    } else {
        bound_piece_run(compound, crm_first_half(run));
        bound_piece_run(compound, crm_second_half(run));
        nodes[run.node] =
            crm_bounds_union(nodes[crm_first_half(run).node], nodes[crm_second_half(run).node]);
    }
    if (compound->slabs) {
        compound->slabs[run.node] =
            run.count == 1 ? slab_of_piece(compound, run) : slab_of_halves(compound, run);
    }
}

bool crm_compound_build(crm_compound *compound) {
    if (!order_pieces(compound)) {
        return false;
    }
    bound_piece_run(compound, (crm_piece_run){0, 0, compound->count});
    return true;
}
