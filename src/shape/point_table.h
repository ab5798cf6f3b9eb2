// Finds numbered things by a point that is known only to within rounding.
#ifndef CRM_SHAPE_POINT_TABLE_H
#define CRM_SHAPE_POINT_TABLE_H

#include "base/memory.h"
#include "base/vec.h"

// A search finds all that is this near its point on both axes, and perhaps more.
#define CRM_SAME_POINT (8 * CAROM_SLOP)

#define CRM_NO_ITEM SIZE_MAX

typedef struct crm_point_table {
    size_t *links; // for each bucket its first item; then for each item the next
    size_t count;  // of items, and of buckets
} crm_point_table;

// The point of item i lies i * stride bytes after `first`.
bool crm_point_table_build(crm_point_table *table, const carom_vec *first, size_t stride,
                           size_t count, const carom_allocator *allocator);
void crm_point_table_free(crm_point_table *table, const carom_allocator *allocator);

// The item to which `rank` gives the lowest finite value, or else CRM_NO_ITEM.
size_t crm_point_table_best(const crm_point_table *table, carom_vec point,
                            double (*rank)(const void *context, size_t item), const void *context);

#endif
