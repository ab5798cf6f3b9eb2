// The stretches of the edges of a shape's parts that no other part hides.
#ifndef CRM_SHAPE_OUTLINE_BORDER_H
#define CRM_SHAPE_OUTLINE_BORDER_H

#include "base/memory.h"
#include "shape/shape.h"

#include <carom/outline.h>

// The solid is to its right on screen.
typedef struct crm_border_edge {
    carom_vec start, end;
} crm_border_edge;

typedef CRM_LIST(crm_border_edge) crm_border;

// Parts that are just the same each give their edges. False if memory ran out.
bool crm_find_border(const carom_shape *shape, const carom_outlines_def *def, crm_border *border);

#endif
