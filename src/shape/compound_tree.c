// The tree of a compound: building it, and searching it.
#include "base/digest.h"
#include "base/tolerance.h"
#include "shape/compound.h"

// A node, and the run of pieces under it.
typedef struct piece_run {
    uint32_t node, first, count;
} piece_run;

// More than the depth of a tree of CAROM_MAX_PARTS pieces.
#define PIECE_TREE_DEPTH 32

CRM_INLINE piece_run first_piece_run(piece_run run) {
    return (piece_run){run.node + 1, run.first, run.count / 2};
}

CRM_INLINE piece_run second_piece_run(piece_run run) {
    uint32_t half = run.count / 2;
    return (piece_run){run.node + 2 * half, run.first + half, run.count - half};
}

CRM_INLINE carom_vec middle_of_bounds(carom_bounds bounds) {
    return crm_scale(crm_add(bounds.min, bounds.max), 0.5);
}

CRM_INLINE double piece_place(const crm_piece *piece, carom_vec axis) {
    return crm_dot(middle_of_bounds(crm_shape_extent(&piece->shape)), axis);
}

// Brings the half of the pieces that lies first along an axis to the front.
static void halve_pieces(crm_piece *pieces, int32_t count, carom_vec axis) {
    int32_t low = 0;
    int32_t high = count - 1;
    for (uint64_t draw = 0; low < high;) {
        draw = crm_digest(draw, (uint64_t)high); // no regular layout defeats a scattered pivot
        double pivot = piece_place(&pieces[low + (int32_t)(draw % (uint64_t)(high - low))], axis);
        int32_t i = low;
        int32_t j = high;
        while (i <= j) {
            while (piece_place(&pieces[i], axis) < pivot) {
                i++;
            }
            while (piece_place(&pieces[j], axis) > pivot) {
                j--;
            }
            if (i <= j) {
                crm_piece kept = pieces[i];
                pieces[i++] = pieces[j];
                pieces[j--] = kept;
            }
        }
        low = j < count / 2 ? i : low;
        high = i > count / 2 ? j : high;
    }
}

static carom_bounds build_piece_run(crm_compound *compound, piece_run run) {
    crm_piece *pieces = compound->pieces + run.first;
    if (run.count == 1) {
        return compound->nodes[run.node] = crm_shape_extent(&pieces->shape);
    }
    carom_bounds middles = crm_bounds_empty();
    for (uint32_t i = 0; i < run.count; i++) {
        carom_vec middle = middle_of_bounds(crm_shape_extent(&pieces[i].shape));
        middles = crm_bounds_union(middles, crm_bounds_at(middle));
    }
    carom_vec spread = crm_bounds_size(middles);
    halve_pieces(pieces, (int32_t)run.count, spread.x >= spread.y ? crm_vec(1, 0) : crm_vec(0, 1));
    carom_bounds first = build_piece_run(compound, first_piece_run(run));
    carom_bounds second = build_piece_run(compound, second_piece_run(run));
    return compound->nodes[run.node] = crm_bounds_union(first, second);
}

void crm_compound_build(crm_compound *compound) {
    build_piece_run(compound, (piece_run){0, 0, compound->count});
}

// Bounds that hold a node once it is rotated.
CRM_INLINE carom_bounds turned_node(carom_bounds node, carom_vec turn) {
    carom_vec middle = crm_rotate(middle_of_bounds(node), turn);
    carom_vec size = crm_bounds_size(crm_bounds_grown(node, CRM_FLUSH));
    carom_vec span = crm_turned_span(crm_scale(size, 0.5), turn);
    return (carom_bounds){crm_sub(middle, span), crm_add(middle, span)};
}

typedef struct piece_visit {
    const crm_piece *piece;
    crm_part_fn visitor;
    void *context;
} piece_visit;

static bool offer_grid_piece_part(void *context, const carom_part *part) {
    const piece_visit *visit = context;
    carom_part named = *part;
    named.index = visit->piece->index;
    named.one_way = crm_is_zero(visit->piece->one_way) ? part->one_way : visit->piece->one_way;
    return visit->visitor(visit->context, &named);
}

static bool offer_piece(const carom_shape *whole, crm_reach *reach, piece_visit visit) {
    carom_part part = {.shape = crm_shape_in_frame(&visit.piece->shape, whole->origin, whole->turn),
                       .one_way = crm_turn_direction(visit.piece->one_way, whole->turn),
                       .index = visit.piece->index};
    return crm_is_convex(&part.shape)
               ? visit.visitor(visit.context, &part)
               : crm_visit_parts(&part.shape, reach, offer_grid_piece_part, &visit);
}

// Lower for the node that a search had better look at sooner.
CRM_INLINE double node_rank(const carom_shape *shape, const crm_reach *reach, carom_bounds node) {
    carom_vec middle = crm_add(shape->origin, crm_rotate(middle_of_bounds(node), shape->turn));
    carom_vec offset = crm_sub(middle, middle_of_bounds(reach->box));
    return crm_dot(offset, crm_is_zero(reach->delta) ? offset : reach->delta);
}

bool crm_compound_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                        void *context) {
    const crm_compound *compound = (const crm_compound *)shape->data;
    const carom_bounds *nodes = compound->nodes;
    bool turned = crm_is_turned(shape);
    piece_run waiting[PIECE_TREE_DEPTH];
    waiting[0] = (piece_run){0, 0, compound->count};
    for (int count = compound->count > 0; count > 0;) {
        piece_run run = waiting[--count];
        carom_bounds node = turned ? turned_node(nodes[run.node], shape->turn) : nodes[run.node];
        if (!crm_reach_touches(reach, crm_bounds_moved(node, shape->origin))) {
            continue;
        }
        if (run.count > 1) {
            piece_run first = first_piece_run(run);
            piece_run second = second_piece_run(run);
            bool in_order = node_rank(shape, reach, nodes[first.node]) <=
                            node_rank(shape, reach, nodes[second.node]);
            waiting[count++] = in_order ? second : first;
            waiting[count++] = in_order ? first : second;
        } else if (!offer_piece(shape, reach,
                                (piece_visit){&compound->pieces[run.first], visitor, context})) {
            return false;
        }
    }
    return true;
}

// How far bounds reach in the direction of one of the axes.
CRM_INLINE double bounds_extreme(carom_bounds bounds, carom_vec way) {
    carom_vec corner = way.x + way.y > 0 ? bounds.max : crm_neg(bounds.min);
    return way.x != 0 ? corner.x : corner.y;
}

// Grows `found` until no rotated piece of the run sticks out of it in one direction.
static void push_out_bounds(const crm_compound *compound, piece_run run, carom_vec turn,
                            carom_vec way, carom_bounds *found) {
    if (run.count == 1) {
        carom_shape piece =
            crm_shape_in_frame(&compound->pieces[run.first].shape, crm_vec(0, 0), turn);
        *found = crm_bounds_union(*found, crm_shape_bounds(&piece));
        return;
    }
    piece_run halves[2] = {first_piece_run(run), second_piece_run(run)};
    double extremes[2];
    for (int i = 0; i < 2; i++) {
        extremes[i] = bounds_extreme(turned_node(compound->nodes[halves[i].node], turn), way);
    }
    for (int i = 0; i < 2; i++) {
        int half = i ^ (extremes[1] > extremes[0]);
        if (extremes[half] > bounds_extreme(*found, way)) {
            push_out_bounds(compound, halves[half], turn, way, found);
        }
    }
}

carom_bounds crm_compound_turned_bounds(const carom_data *data, carom_vec turn) {
    const crm_compound *compound = (const crm_compound *)data;
    if (compound->count == 0) {
        return data->bounds;
    }
    carom_bounds found = crm_bounds_empty();
    carom_vec way = {1, 0};
    for (int side = 0; side < 4; side++, way = crm_perp(way)) {
        push_out_bounds(compound, (piece_run){0, 0, compound->count}, turn, way, &found);
    }
    return found;
}
