// Ellipses, as polygons.
#include "base/check.h"
#include "base/memory.h"

#include <carom/polygon.h>

#define DEFAULT_ELLIPSE_TOLERANCE (1.0 / 200)

// A side of a regular n-gon lies under r * (pi / n)^2 / 2 inside its circle, and squashing the
// circle brings it no farther. A multiple of four puts a corner at each end of each axis.
static double ellipse_corner_count(double radius, double tolerance) {
    return 4 * crm_max(ceil(3.141592653589793 * sqrt(radius / (2 * tolerance)) / 4), 1);
}

carom_shape carom_ellipse_new(carom_vec center, carom_vec radii, const carom_ellipse_def *def) {
    carom_ellipse_def options = def ? *def : (carom_ellipse_def){0};
    if (!crm_check_vec("center", center) || !crm_check_size("radii.x", radii.x) ||
        !crm_check_size("radii.y", radii.y) ||
        !crm_check_size("def.tolerance", options.tolerance) ||
        !crm_check_field("center.x", " +- radii.x", fabs(center.x) + radii.x) ||
        !crm_check_field("center.y", " +- radii.y", fabs(center.y) + radii.y) ||
        !crm_check_allocator(&options.allocator)) {
        return (carom_shape){0};
    }
    if (radii.x == radii.y) {
        return carom_circle(center.x, center.y, radii.x);
    }
    if (crm_min(radii.x, radii.y) <= CAROM_SLOP / 2) {
        carom_vec half = radii.x > radii.y ? crm_vec(radii.x, 0) : crm_vec(0, radii.y);
        return carom_segment(crm_sub(center, half), crm_add(center, half));
    }
    double radius = crm_max(radii.x, radii.y);
    double corners = ellipse_corner_count(
        radius, options.tolerance > 0 ? options.tolerance : radius * DEFAULT_ELLIPSE_TOLERANCE);
    if (corners > CAROM_MAX_POINTS) {
        carom_set_error(CAROM_ERROR_LIMIT, "def.tolerance is %g, which needs over %d points",
                        options.tolerance, CAROM_MAX_POINTS);
        return (carom_shape){0};
    }
    size_t count = (size_t)corners;
    carom_vec *points = crm_allocate(&options.allocator, count, sizeof *points);
    if (!points) {
        return (carom_shape){0};
    }
    for (size_t i = 0; i < count; i++) {
        carom_vec way = carom_direction(360 * (double)i / corners);
        points[i] = crm_add(center, crm_vec(way.x * radii.x, way.y * radii.y));
    }
    carom_shape ellipse =
        carom_polygon_new(points, count, &(carom_polygon_def){.allocator = options.allocator});
    crm_free(&options.allocator, points, count, sizeof *points);
    return ellipse;
}
