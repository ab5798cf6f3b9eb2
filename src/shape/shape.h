// What the rest of the core asks of one shape. Apart from the checks, all take valid shapes.
#ifndef CRM_SHAPE_SHAPE_H
#define CRM_SHAPE_SHAPE_H

#include "base/check.h"
#include "shape/data.h"

#include <string.h>

CRM_INLINE bool crm_has_data(const carom_shape *shape) {
    return shape->kind >= CAROM_POLYGON;
}

CRM_INLINE bool crm_is_convex(const carom_shape *shape) {
    return shape->kind <= CAROM_POLYGON;
}

CRM_INLINE bool crm_is_turned(const carom_shape *shape) {
    return (shape->turn.x != 1) | (shape->turn.y != 0);
}

// Whether its core is an upright box, perhaps of no width or height: such pairs have short cuts.
CRM_INLINE bool crm_is_upright(const carom_shape *shape) {
    if (shape->kind <= CAROM_BOX) {
        return shape->turn.x == 1 && shape->turn.y == 0;
    }
    return shape->kind <= CAROM_CAPSULE && (shape->extent.x == 0 || shape->extent.y == 0);
}

CRM_INLINE uint64_t crm_bits_of(const double *number) {
    uint64_t bits;
    memcpy(&bits, number, sizeof bits);
    return bits;
}

// Zero for an unturned shape, by its bits, which is quicker. A turn of (1, -0) only misses short
// cuts.
CRM_INLINE uint64_t crm_turn_bits(const carom_shape *shape) {
    return (crm_bits_of(&shape->turn.x) ^ 0x3FF0000000000000U) | crm_bits_of(&shape->turn.y);
}

// A point, a circle or an unturned box: its core runs from its origin to origin + extent.
CRM_INLINE bool crm_is_plain(const carom_shape *shape) {
    return shape->kind <= CAROM_BOX && crm_turn_bits(shape) == 0;
}

// A box of zero width or height, which by rule overlaps nothing.
CRM_INLINE bool crm_is_empty_box(const carom_shape *shape) {
    return shape->kind == CAROM_BOX && shape->radius == 0 &&
           (shape->extent.x == 0 || shape->extent.y == 0);
}

// Whether it has no inside: a point, a segment, or nearly so.
CRM_INLINE bool crm_is_flat(const carom_shape *shape) {
    if (crm_has_data(shape) || shape->radius > CAROM_SLOP) {
        return false;
    }
    return shape->kind != CAROM_BOX || crm_min(shape->extent.x, shape->extent.y) <= CAROM_SLOP;
}

CRM_INLINE bool crm_is_turn(carom_vec turn) {
    return fabs(crm_dot(turn, turn) - 1) < 1e-14;
}

bool crm_check_shape_fully(const char *name, const carom_shape *shape);

// Passes the usual shapes at a glance.
CRM_INLINE bool crm_check_shape(const char *name, const carom_shape *shape) {
    double total = fabs(shape->origin.x) + fabs(shape->origin.y) + shape->radius;
    bool sound = shape->radius >= 0;
    if (shape->kind == CAROM_POLYGON) {
        sound = sound && shape->data && shape->data->type->kind == CAROM_POLYGON &&
                crm_is_turn(shape->turn);
    } else if (shape->kind >= CAROM_POINT && shape->kind <= CAROM_CAPSULE) {
        total += fabs(shape->extent.x) + fabs(shape->extent.y);
        sound = sound && !crm_is_turned(shape) &&
                (shape->kind > CAROM_BOX || crm_min(shape->extent.x, shape->extent.y) >= 0);
    } else {
        sound = false;
    }
    return (sound && total <= CAROM_MAX_NUMBER) || crm_check_shape_fully(name, shape);
}

bool crm_check_kind(const char *name, const carom_shape *shape, carom_shape_kind kind);

CRM_INLINE bool crm_check_anchor(carom_anchor anchor) {
    return (unsigned)anchor <= CAROM_BOTTOM_RIGHT ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "anchor is %d, not one of the nine", (int)anchor);
}

carom_bounds crm_turned_bounds(const carom_shape *shape);

// The bounds measured from the shape's origin.
CRM_INLINE carom_bounds crm_local_bounds(const carom_shape *shape) {
    carom_bounds core;
    if (CRM_UNLIKELY(crm_is_turned(shape))) {
        core = crm_turned_bounds(shape);
    } else if (crm_has_data(shape)) {
        core = shape->data->bounds;
    } else {
        core = crm_bounds_union(crm_bounds_at(crm_vec(0, 0)), crm_bounds_at(shape->extent));
    }
    return crm_bounds_grown(core, shape->radius);
}

// The bounds that anchors go by.
CRM_INLINE carom_bounds crm_shape_bounds(const carom_shape *shape) {
    return crm_bounds_moved(crm_local_bounds(shape), shape->origin);
}

// Bounds that hold every part: what an index or a search must go by.
CRM_INLINE carom_bounds crm_shape_extent(const carom_shape *shape) {
    if (CRM_UNLIKELY(shape->kind == CAROM_TILES)) {
        return crm_bounds_moved(shape->data->extent, shape->origin);
    }
    return crm_shape_bounds(shape);
}

// A reach that takes in every part.
CRM_INLINE crm_reach crm_reach_over(const carom_shape *shape) {
    return crm_reach_of(crm_bounds_grown(crm_shape_extent(shape), 1));
}

CRM_INLINE double crm_bounds_area(carom_bounds bounds) {
    carom_vec size = crm_bounds_size(bounds);
    return size.x * size.y;
}

CRM_INLINE carom_vec crm_bounds_middle(carom_bounds bounds) {
    return crm_scale(crm_add(bounds.min, bounds.max), 0.5);
}

CRM_INLINE carom_vec crm_bounds_anchor(carom_bounds bounds, carom_anchor anchor) {
    int column = (int)anchor % 3;
    int row = (int)anchor / 3;
    return crm_vec(bounds.min.x * (1 - 0.5 * column) + bounds.max.x * (0.5 * column),
                   bounds.min.y * (1 - 0.5 * row) + bounds.max.y * (0.5 * row));
}

// From the shape's origin to one of its anchors. Placing sets origin = at - offset.
CRM_INLINE carom_vec crm_anchor_offset(const carom_shape *shape, carom_anchor anchor) {
    return crm_bounds_anchor(crm_local_bounds(shape), anchor);
}

// The origin that puts a shape's top-left corner on the nearest whole numbers.
carom_vec crm_rounded_origin(const carom_shape *shape);

// Offers the convex parts within reach; a convex shape is its own part, and is always offered.
CRM_INLINE bool crm_visit_parts(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor,
                                void *context) {
    if (crm_is_convex(shape)) {
        carom_part whole = {.shape = *shape, .whole = true};
        return visitor(context, &whole);
    }
    return shape->data->type->visit(shape, reach, visitor, context);
}

// A shape given in the frame of a whole (a compound, say) that stands at `origin` with `turn`.
carom_shape crm_shape_in_frame(const carom_shape *shape, carom_vec origin, carom_vec turn);

// The order of one shape's parts that breaks ties.
CRM_INLINE int crm_compare_parts(carom_cell a, int32_t a_index, carom_cell b, int32_t b_index) {
    if (a.y != b.y) {
        return a.y < b.y ? -1 : 1;
    }
    if (a.x != b.x) {
        return a.x < b.x ? -1 : 1;
    }
    return (a_index > b_index) - (a_index < b_index);
}

// Of the cells that a part covers, the one that holds a point or lies nearest to it.
CRM_INLINE carom_cell crm_cell_of(const carom_part *part, carom_vec point) {
    carom_cell cell = part->cell;
    carom_vec offset = crm_sub(point, part->shape.origin);
    if (part->cells.x > 1) {
        double column = offset.x * part->cells.x / part->shape.extent.x;
        cell.x += (int32_t)crm_clamp(column, 0, part->cells.x - 1);
    }
    if (part->cells.y > 1) {
        double row = offset.y * part->cells.y / part->shape.extent.y;
        cell.y += (int32_t)crm_clamp(row, 0, part->cells.y - 1);
    }
    return cell;
}

uint64_t crm_digest_shape(uint64_t digest, const carom_shape *shape);

#endif
