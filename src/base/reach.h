// The region that a search looks through: a box, swept along a line.
#ifndef CRM_BASE_REACH_H
#define CRM_BASE_REACH_H

#include "base/vec.h"

// A search offers its visitor at least all that the box touches as it moves by delta * [0, limit].
// The visitor may lower `limit`, or shrink `box`, to end the search sooner.
typedef struct crm_reach {
    carom_bounds box;
    carom_vec delta;
    double limit;
} crm_reach;

CRM_INLINE crm_reach crm_reach_of(carom_bounds box) {
    return (crm_reach){box, {0, 0}, 0};
}

CRM_INLINE carom_bounds crm_reach_bounds(const crm_reach *reach) {
    carom_vec travel = crm_scale(reach->delta, reach->limit);
    return crm_bounds_union(reach->box, crm_bounds_moved(reach->box, travel));
}

// Exact but for rounding, which the caller covers by growing the box by a slop or two.
CRM_INLINE bool crm_reach_touches(const crm_reach *reach, carom_bounds bounds) {
    carom_vec low = crm_sub(bounds.min, reach->box.max);
    carom_vec high = crm_sub(bounds.max, reach->box.min);
    carom_vec delta = reach->delta;
    double aside = fabs(crm_cross(delta, crm_add(low, high)));
    double width = fabs(delta.x) * (high.y - low.y) + fabs(delta.y) * (high.x - low.x);
    return crm_bounds_touch(crm_reach_bounds(reach), bounds) && aside <= width;
}

#endif
