// Searches the tree of a compound: for the pieces within a reach, and for its bounds once rotated.
#include "base/duo.h"
#include "base/tolerance.h"
#include "shape/compound.h"

// More than the depth of a tree of CAROM_MAX_PARTS pieces.
#define PIECE_TREE_DEPTH 32

// Chooses by masks: which way a search goes cannot be foreseen.
CRM_INLINE crm_piece_run either_piece_run(bool choice, crm_piece_run yes, crm_piece_run no) {
    uint32_t mask = 0U - choice;
    return (crm_piece_run){no.node ^ ((no.node ^ yes.node) & mask),
                           no.first ^ ((no.first ^ yes.first) & mask),
                           no.count ^ ((no.count ^ yes.count) & mask)};
}

// Bounds that hold a node once it is rotated.
CRM_INLINE carom_bounds turned_node(carom_bounds node, carom_vec turn) {
    carom_vec middle = crm_rotate(crm_bounds_middle(node), turn);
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

// A reach in the compound's own frame, ready to be held against many nodes.
typedef struct piece_reach {
    crm_duo min, max; // of all that it sweeps
    crm_duo middle;   // of its box, doubled
    crm_duo size;     // of its box
    crm_duo delta, travel;
    crm_duo across; // perpendicular to that
    double width;   // of its box along `across`
} piece_reach;

CRM_INLINE piece_reach piece_reach_of(const carom_shape *shape, const crm_reach *reach) {
    crm_reach local = {crm_bounds_moved(reach->box, crm_neg(shape->origin)), reach->delta,
                       reach->limit};
    if (crm_is_turned(shape)) {
        local.box = turned_node(local.box, crm_vec(shape->turn.x, -shape->turn.y));
        local.delta = crm_unrotate(local.delta, shape->turn);
    }
    carom_bounds swept = crm_reach_bounds(&local);
    carom_vec size = crm_bounds_size(local.box);
    return (piece_reach){duo_from(swept.min),
                         duo_from(swept.max),
                         duo_from(crm_add(local.box.min, local.box.max)),
                         duo_from(size),
                         duo_from(local.delta),
                         duo_from(crm_scale(local.delta, local.limit)),
                         duo_from(crm_perp(local.delta)),
                         fabs(local.delta.y) * size.x + fabs(local.delta.x) * size.y};
}

CRM_INLINE bool piece_reach_meets_slab(const piece_reach *reach, const crm_slab *slab) {
    crm_duo normal = duo_load(&slab->normal);
    double level = duo_x(duo_total(duo_mul(normal, duo_add(reach->middle, reach->travel))));
    double width = duo_x(duo_total(duo_mul(duo_abs(normal), reach->size))) +
                   fabs(duo_x(duo_total(duo_mul(normal, reach->travel))));
    return fabs(level - 2 * slab->middle) <= width + 2 * slab->half_width;
}

// As crm_reach_touches, and by the node's slab too.
CRM_INLINE bool piece_reach_touches(const piece_reach *reach, const crm_compound *compound,
                                    uint32_t index, bool moving) {
    const carom_bounds *node = &compound->nodes[index];
    if (CRM_UNLIKELY(compound->slabs) && !piece_reach_meets_slab(reach, &compound->slabs[index])) {
        return false;
    }
    crm_duo min = duo_load(&node->min);
    crm_duo max = duo_load(&node->max);
    crm_duo touches = duo_and(duo_at_most(min, reach->max), duo_at_most(reach->min, max));
    if (moving) {
        crm_duo aside =
            duo_total(duo_mul(reach->across, duo_sub(duo_add(min, max), reach->middle)));
        crm_duo width = duo_total(duo_mul(duo_abs(reach->across), duo_sub(max, min)));
        touches =
            duo_and(touches, duo_at_most(duo_abs(aside), duo_add(width, duo_all(reach->width))));
    }
    return duo_bits(touches) == 3;
}

// Lower for the node that a search had better look at sooner.
CRM_INLINE double node_rank(const piece_reach *reach, const carom_bounds *node, bool moving) {
    crm_duo offset = duo_sub(duo_add(duo_load(&node->min), duo_load(&node->max)), reach->middle);
    return duo_x(duo_total(duo_mul(offset, moving ? reach->delta : offset)));
}

bool crm_compound_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                        void *context) {
    const crm_compound *compound = (const crm_compound *)shape->data;
    const carom_bounds *nodes = compound->nodes;
    const bool moving = !crm_is_zero(reach->delta);
    piece_reach local = piece_reach_of(shape, reach);
    crm_piece_run waiting[PIECE_TREE_DEPTH];
    waiting[0] = (crm_piece_run){0, 0, compound->count};
    for (int count = compound->count > 0; count > 0;) {
        crm_piece_run run = waiting[--count];
        bool touched = piece_reach_touches(&local, compound, run.node, moving);
        while (touched && run.count > 1) {
            crm_piece_run first = crm_first_half(run);
            crm_piece_run second = crm_second_half(run);
            bool in_first = piece_reach_touches(&local, compound, first.node, moving);
            bool in_second = piece_reach_touches(&local, compound, second.node, moving);
            touched = in_first | in_second;
            if (in_first & in_second) {
                in_first = node_rank(&local, &nodes[first.node], moving) <=
                           node_rank(&local, &nodes[second.node], moving);
                waiting[count++] = either_piece_run(in_first, second, first);
            }
            run = either_piece_run(in_first, first, second);
        }
        if (touched) {
            if (!offer_piece(shape, reach,
                             (piece_visit){&compound->pieces[run.first], visitor, context})) {
                return false;
            }
            // The visitor may have narrowed the reach.
            local = count > 0 ? piece_reach_of(shape, reach) : local;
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
static void push_out_bounds(const crm_compound *compound, crm_piece_run run, carom_vec turn,
                            carom_vec way, carom_bounds *found) {
    if (run.count == 1) {
        carom_shape piece =
            crm_shape_in_frame(&compound->pieces[run.first].shape, crm_vec(0, 0), turn);
        *found = crm_bounds_union(*found, crm_shape_bounds(&piece));
        return;
    }
    crm_piece_run halves[2] = {crm_first_half(run), crm_second_half(run)};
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
        push_out_bounds(compound, (crm_piece_run){0, 0, compound->count}, turn, way, &found);
    }
    return found;
}
