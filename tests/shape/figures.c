#include "figures.h"

#include <stdlib.h>

static double turn_of(carom_vec a, carom_vec b, carom_vec c) {
    return crm_cross(crm_sub(b, a), crm_sub(c, a));
}

double ring_area(const carom_vec *points, size_t count) {
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += turn_of(points[0], points[i - 1], points[i]) / 2;
    }
    return area;
}

int ring_winding(const carom_vec *points, size_t count, carom_vec point) {
    int winding = 0;
    for (size_t i = 0; i < count; i++) {
        carom_vec a = points[i];
        carom_vec b = points[(i + 1) % count];
        winding += a.y <= point.y && point.y < b.y && turn_of(a, b, point) > 0;
        winding -= b.y <= point.y && point.y < a.y && turn_of(a, b, point) < 0;
    }
    return winding;
}

carom_part *all_parts(carom_shape shape, size_t *count) {
    *count = carom_shape_parts(shape, EVERYWHERE, NULL, 0);
    carom_part *parts = calloc(*count + 1, sizeof *parts);
    assert_int_equal(carom_shape_parts(shape, EVERYWHERE, parts, *count), *count);
    return parts;
}

double parts_area(carom_shape shape) {
    size_t count;
    carom_part *parts = all_parts(shape, &count);
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        carom_vec corners[CAROM_MAX_VERTICES];
        size_t n = carom_shape_vertices(parts[i].shape, corners, COUNT(corners));
        for (size_t k = 0; n > 2 && k < n; k++) {
            assert_true(turn_of(corners[k], corners[(k + 1) % n], corners[(k + 2) % n]) > 0);
        }
        area += ring_area(corners, n);
    }
    free(parts);
    return area;
}

int parts_holding(carom_shape shape, carom_vec point) {
    carom_part parts[256];
    size_t count = carom_shape_parts(shape, (carom_bounds){point, point}, parts, COUNT(parts));
    assert_true(count <= COUNT(parts));
    int holding = 0;
    for (size_t i = 0; i < count; i++) {
        carom_vec corners[CAROM_MAX_VERTICES];
        size_t n = carom_shape_vertices(parts[i].shape, corners, COUNT(corners));
        holding += ring_winding(corners, n, point);
    }
    return holding;
}

static bool undo_crossing(carom_vec *points, size_t count, size_t i, size_t j) {
    carom_vec a = points[i];
    carom_vec b = points[i + 1];
    carom_vec c = points[j];
    carom_vec d = points[(j + 1) % count];
    if (turn_of(a, b, c) * turn_of(a, b, d) >= 0 || turn_of(c, d, a) * turn_of(c, d, b) >= 0) {
        return false;
    }
    for (i++; i < j; i++, j--) {
        carom_vec kept = points[i];
        points[i] = points[j];
        points[j] = kept;
    }
    return true;
}

void random_simple_ring(rng *random, carom_vec *points, size_t count, double size) {
    for (size_t i = 0; i < count; i++) {
        points[i] = random_vec(random, 0, size);
    }
    for (bool crossed = true; crossed;) {
        crossed = false;
        for (size_t j = 2; j < count; j++) {
            for (size_t i = 0; i + 1 < j; i++) {
                crossed |= undo_crossing(points, count, i, j);
            }
        }
    }
}
