#include "shape/ring.h"

#include "shape/orientation.h"

// How far `point` is from the edge that would take its place.
static double stray_from_edge(carom_vec start, carom_vec point, carom_vec end) {
    carom_vec along = crm_unit(crm_sub(end, start));
    carom_vec offset = crm_sub(point, start);
    double travel = crm_clamp(crm_dot(offset, along), 0, crm_length(crm_sub(end, start)));
    return crm_length(crm_add_scaled(offset, along, -travel));
}

// Products of coordinates this small would underflow, and exact tests would not be.
static carom_vec without_dust(carom_vec point) {
    return crm_vec(fabs(point.x) < 1e-100 ? 0 : point.x, fabs(point.y) < 1e-100 ? 0 : point.y);
}

size_t crm_tidy_ring(const carom_vec *points, size_t count, double tolerance, carom_vec *ring) {
    size_t top = 0;
    for (size_t i = 1; i < count; i++) {
        top = crm_compare_points(points[i], points[top]) < 0 ? i : top;
    }
    size_t kept = 0;
    double strayed = 0;
    for (size_t i = 0; i <= count; i++) {
        carom_vec point = without_dust(points[(top + i) % count]);
        strayed += kept < 2 ? INFINITY : stray_from_edge(ring[kept - 2], ring[kept - 1], point);
        if (strayed < tolerance) {
            kept--;
        } else {
            strayed = 0;
        }
        ring[kept++] = point;
    }
    // Rounding may have made the top corner of what is the middle of a level edge.
    if (kept > 4 && stray_from_edge(ring[kept - 2], ring[0], ring[1]) < tolerance) {
        ring[0] = ring[--kept - 1];
    }
    return kept - 1;
}
