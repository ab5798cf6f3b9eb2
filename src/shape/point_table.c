#include "shape/point_table.h"

#include "base/digest.h"

// Squares of 1/1024, set off so that round numbers fall well inside them.
CRM_INLINE int64_t point_square(double coordinate) {
    return (int64_t)floor(coordinate * 1024 + 0.4142);
}

CRM_INLINE size_t point_bucket(const crm_point_table *table, int64_t x, int64_t y) {
    return (size_t)(crm_digest(crm_digest(0, (uint64_t)x), (uint64_t)y) % table->count);
}

bool crm_point_table_build(crm_point_table *table, const carom_vec *first, size_t stride,
                           size_t count, const carom_allocator *allocator) {
    *table = (crm_point_table){crm_allocate(allocator, count, 2 * sizeof(size_t)), count};
    if (!table->links) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        table->links[i] = CRM_NO_ITEM;
    }
    for (size_t i = 0; i < count; i++) {
        const carom_vec *point = (const carom_vec *)((const char *)first + i * stride);
        size_t bucket = point_bucket(table, point_square(point->x), point_square(point->y));
        table->links[count + i] = table->links[bucket];
        table->links[bucket] = i;
    }
    return true;
}

void crm_point_table_free(crm_point_table *table, const carom_allocator *allocator) {
    crm_free(allocator, table->links, table->count, 2 * sizeof(size_t));
}

size_t crm_point_table_best(const crm_point_table *table, carom_vec point,
                            double (*rank)(const void *context, size_t item), const void *context) {
    carom_bounds near = crm_bounds_grown(crm_bounds_at(point), CRM_SAME_POINT);
    size_t best = CRM_NO_ITEM;
    double lowest = INFINITY;
    for (int64_t y = point_square(near.min.y); y <= point_square(near.max.y); y++) {
        for (int64_t x = point_square(near.min.x); x <= point_square(near.max.x); x++) {
            size_t item = table->links[point_bucket(table, x, y)];
            for (; item != CRM_NO_ITEM; item = table->links[table->count + item]) {
                double value = rank(context, item);
                if (value < lowest || (value == lowest && value < INFINITY && item < best)) {
                    lowest = value;
                    best = item;
                }
            }
        }
    }
    return best;
}
