// Turns a user's list of points into a shape.
#include "base/memory.h"
#include "shape/convex.h"

#include <carom/polygon.h>

carom_shape carom_polygon_new(const carom_vec *points, size_t count, const carom_polygon_def *def) {
    carom_polygon_def options = def ? *def : (carom_polygon_def){0};
    if (!crm_check_pointer("points", points) || !crm_check_size("def.radius", options.radius) ||
        !crm_check_allocator(&options.allocator)) {
        return (carom_shape){0};
    }
    if (count < 3 || count > CAROM_MAX_VERTICES) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "count is %zu, and must be from 3 to %d", count,
                        CAROM_MAX_VERTICES);
        return (carom_shape){0};
    }
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_vec("point", points[i])) {
            crm_blame_index("points", i);
            return (carom_shape){0};
        }
        area +=
            crm_cross(crm_sub(points[i], points[0]), crm_sub(points[(i + 1) % count], points[0]));
    }
    carom_vec ordered[CAROM_MAX_VERTICES];
    for (size_t i = 0; i < count; i++) {
        ordered[i] = points[area > 0 ? i : count - 1 - i];
    }
    for (size_t i = 0; i < count; i++) {
        carom_vec corner = ordered[(i + 1) % count];
        if (crm_cross(crm_sub(corner, ordered[i]), crm_sub(ordered[(i + 2) % count], corner)) <=
            0) {
            carom_set_error(CAROM_ERROR_ARGUMENT, "points are not convex at (%g, %g)", corner.x,
                            corner.y);
            return (carom_shape){0};
        }
    }
    return crm_convex_new(ordered, (int)count, options.radius, &options.allocator);
}
