// Listing the corners and the convex parts of a shape.
#include "shape/hull.h"
#include "shape/touch.h"

size_t carom_shape_vertices(carom_shape shape, carom_vec *vertices, size_t capacity) {
    if (!crm_check_shape("shape", &shape) || !crm_check_array("vertices", vertices, capacity)) {
        return 0;
    }
    if (!crm_is_convex(&shape)) {
        return carom_set_error(CAROM_ERROR_ARGUMENT,
                               "shape is not convex: take its carom_shape_parts first");
    }
    crm_hull hull;
    crm_hull_of(&shape, shape.origin, &hull);
    for (size_t i = 0; i < (size_t)hull.count && i < capacity; i++) {
        vertices[i] = hull.points[i];
    }
    return (size_t)hull.count;
}

typedef struct part_listing {
    carom_bounds region;
    carom_shape box; // the same
    carom_part *parts;
    size_t capacity, count;
} part_listing;

static bool list_part(void *context, const carom_part *part) {
    part_listing *listing = context;
    carom_bounds bounds = crm_shape_bounds(&part->shape);
    if (crm_bounds_hold(listing->region, bounds) ||
        (crm_bounds_touch(listing->region, bounds) &&
         crm_gap_is_below(&listing->box, &part->shape, CRM_TOUCHING))) {
        if (listing->count < listing->capacity) {
            listing->parts[listing->count] = *part;
        }
        listing->count++;
    }
    return true;
}

size_t carom_shape_parts(carom_shape shape, carom_bounds region, carom_part *parts,
                         size_t capacity) {
    if (!crm_check_shape("shape", &shape) || !crm_check_bounds("region", region) ||
        !crm_check_array("parts", parts, capacity)) {
        return 0;
    }
    // The region may be infinite; a reach may not.
    carom_bounds extent = crm_shape_extent(&shape);
    if (!crm_bounds_touch(extent, region)) {
        return 0;
    }
    carom_bounds box = crm_bounds_common(region, extent);
    carom_vec size = crm_bounds_size(box);
    crm_reach reach = crm_reach_of(crm_bounds_grown(box, CRM_MARGIN));
    part_listing listing = {region, carom_box(box.min.x, box.min.y, size.x, size.y), parts,
                            capacity, 0};
    crm_visit_parts(&shape, &reach, list_part, &listing);
    return listing.count;
}
