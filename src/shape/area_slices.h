// The region that two shapes share, measured by cutting it into horizontal slices.
#ifndef CRM_SHAPE_AREA_SLICES_H
#define CRM_SHAPE_AREA_SLICES_H

#include "shape/shape.h"

typedef struct crm_common_region {
    double area;
    carom_vec point; // well inside it, if it has any area
} crm_common_region;

// Parts of one shape may cover each other. False if memory ran out.
bool crm_slice_common(const carom_shape *a, const carom_shape *b, const carom_allocator *allocator,
                      crm_common_region *common);

#endif
