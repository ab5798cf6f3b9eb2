// Where a shape stands: its bounds and anchors, and moving, rotating and insetting it.
#include "shape/shape.h"

carom_bounds crm_turned_bounds(const carom_shape *shape) {
    if (crm_has_data(shape)) {
        return shape->data->type->turned_bounds(shape->data, shape->turn);
    }
    carom_vec zero = {0, 0};
    carom_vec across = crm_scale(shape->turn, shape->extent.x);
    carom_vec down = crm_scale(crm_perp(shape->turn), shape->extent.y);
    return (carom_bounds){crm_add(crm_vec_min(across, zero), crm_vec_min(down, zero)),
                          crm_add(crm_vec_max(across, zero), crm_vec_max(down, zero))};
}

carom_bounds carom_shape_bounds(carom_shape shape) {
    return crm_check_shape("shape", &shape) ? crm_shape_bounds(&shape) : (carom_bounds){0};
}

carom_vec carom_shape_anchor(carom_shape shape, carom_anchor anchor) {
    if (!crm_check_shape("shape", &shape) || !crm_check_anchor(anchor)) {
        return crm_vec(0, 0);
    }
    return crm_add(shape.origin, crm_anchor_offset(&shape, anchor));
}

// Half a pixel rounds down for an odd size and up for an even one, so that a body that changes
// between the two about its middle comes back to where it was.
static double whole_edge(double edge, double size) {
    size = floor(size + 0.5);
    return size == 2 * floor(size / 2) ? floor(edge + 0.5) : ceil(edge - 0.5);
}

carom_vec crm_rounded_origin(const carom_shape *shape) {
    carom_bounds bounds = crm_local_bounds(shape);
    carom_vec size = crm_bounds_size(bounds);
    carom_vec corner = crm_add(shape->origin, bounds.min);
    return crm_sub(crm_vec(whole_edge(corner.x, size.x), whole_edge(corner.y, size.y)), bounds.min);
}

static carom_shape checked_result(carom_shape shape) {
    return crm_check_shape("result", &shape) ? shape : (carom_shape){0};
}

carom_shape carom_shape_placed(carom_shape shape, carom_anchor anchor, carom_vec at) {
    if (!crm_check_shape("shape", &shape) || !crm_check_anchor(anchor) ||
        !crm_check_vec("at", at)) {
        return (carom_shape){0};
    }
    shape.origin = crm_sub(at, crm_anchor_offset(&shape, anchor));
    return checked_result(shape);
}

carom_shape carom_shape_moved(carom_shape shape, carom_vec delta) {
    if (!crm_check_shape("shape", &shape) || !crm_check_vec("delta", delta)) {
        return (carom_shape){0};
    }
    shape.origin = crm_add(shape.origin, delta);
    return checked_result(shape);
}

carom_shape crm_shape_in_frame(const carom_shape *shape, carom_vec origin, carom_vec turn) {
    carom_shape placed = *shape;
    if (turn.x == 1 && turn.y == 0) {
        placed.origin = crm_add(origin, shape->origin);
        return placed;
    }
    placed.origin = crm_add(origin, crm_rotate(shape->origin, turn));
    if (shape->kind != CAROM_BOX && !crm_has_data(shape)) {
        placed.extent = crm_add(crm_rotate(shape->extent, turn), crm_vec(0, 0));
        return placed;
    }
    // Renormalized, so that turning a shape every frame never changes its size.
    placed.turn = crm_unit(crm_rotate(shape->turn, turn));
    if (shape->kind == CAROM_BOX && (placed.turn.x == 0 || placed.turn.y == 0)) {
        carom_bounds core = crm_turned_bounds(&placed);
        placed.origin = crm_add(placed.origin, core.min);
        placed.extent = crm_bounds_size(core);
        placed.turn = crm_vec(1, 0);
    }
    return placed;
}

carom_shape carom_shape_rotated_about(carom_shape shape, double degrees, carom_vec pivot) {
    if (!crm_check_shape("shape", &shape) || !crm_check_number("degrees", degrees) ||
        !crm_check_vec("pivot", pivot)) {
        return (carom_shape){0};
    }
    carom_vec turn = carom_direction(degrees);
    if (turn.x == 1 && turn.y == 0) {
        return shape;
    }
    if (crm_has_data(&shape) && !shape.data->type->turned_bounds) {
        carom_set_error(CAROM_ERROR_ARGUMENT,
                        "degrees is %g, but shape holds a tile map or a mask, which stay upright",
                        degrees);
        return (carom_shape){0};
    }
    shape.origin = crm_sub(shape.origin, pivot);
    return checked_result(crm_shape_in_frame(&shape, pivot, turn));
}

carom_shape carom_shape_rotated(carom_shape shape, double degrees) {
    return carom_shape_rotated_about(shape, degrees, carom_shape_anchor(shape, CAROM_CENTER));
}

carom_shape carom_box_inset(carom_shape picture, carom_inset inset) {
    if (!crm_check_kind("picture", &picture, CAROM_BOX) ||
        !crm_check_number("inset.left", inset.left) || !crm_check_number("inset.top", inset.top) ||
        !crm_check_number("inset.right", inset.right) ||
        !crm_check_number("inset.bottom", inset.bottom)) {
        return (carom_shape){0};
    }
    double radius = picture.radius;
    double width = picture.extent.x + 2 * radius - (inset.left + inset.right);
    double height = picture.extent.y + 2 * radius - (inset.top + inset.bottom);
    if (!crm_check_size("the width left by inset", width) ||
        !crm_check_size("the height left by inset", height)) {
        return (carom_shape){0};
    }
    carom_shape box =
        carom_rounded_box(inset.left - radius, inset.top - radius, width, height, radius);
    return checked_result(crm_shape_in_frame(&box, picture.origin, picture.turn));
}
