// Builds the tree of a compound.
#include "base/digest.h"
#include "base/tolerance.h"
#include "shape/compound.h"
#include "shape/hull.h"

// Slabs pay once a point lies in the bounds of this many pieces, on average.
#define SLAB_OVERLAP 8

// What sorting moves about in place of a piece, which is larger and whose bounds cost something.
typedef struct piece_key {
    double middle[2];
    uint32_t piece;
} piece_key;

// Brings the half of the keys that lies first along an axis to the front.
static void halve_keys(piece_key *keys, int32_t count, int axis) {
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t draw = 0; low < high;) {
        draw = crm_digest(draw, (uint64_t)high); // no regular layout defeats a scattered pivot
        double pivot = keys[low + (int32_t)(draw % (uint64_t)(high - low))].middle[axis];
        int32_t i = low;
        int32_t j = high;
        while (i <= j) {
            while (keys[i].middle[axis] < pivot) {
                i++;
            }
            while (keys[j].middle[axis] > pivot) {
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

static void order_keys(piece_key *keys, uint32_t count) {
    carom_bounds middles = crm_bounds_empty();
    for (uint32_t i = 0; i < count; i++) {
        middles =
            crm_bounds_union(middles, crm_bounds_at(crm_vec(keys[i].middle[0], keys[i].middle[1])));
    }
    carom_vec spread = crm_bounds_size(middles);
    if (count > 1) {
        halve_keys(keys, (int32_t)count, spread.x < spread.y);
        order_keys(keys, count / 2);
        order_keys(keys + count / 2, count - count / 2);
    }
}

static bool order_pieces(crm_compound *compound) {
    crm_piece *pieces = compound->pieces;
    piece_key *keys = crm_allocate(&compound->data.allocator, compound->count, sizeof *keys);
    if (!keys) {
        return false;
    }
    for (uint32_t i = 0; i < compound->count; i++) {
        carom_vec middle = crm_bounds_middle(crm_shape_extent(&pieces[i].shape));
        keys[i] = (piece_key){{middle.x, middle.y}, i};
    }
    order_keys(keys, compound->count);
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
    crm_free(&compound->data.allocator, keys, compound->count, sizeof *keys);
    return true;
}

static double piece_bounds_area(carom_bounds bounds) {
    carom_vec size = crm_bounds_size(bounds);
    return size.x * size.y;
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
        area += piece_bounds_area(bounds);
    }
    return area > SLAB_OVERLAP * piece_bounds_area(all);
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
