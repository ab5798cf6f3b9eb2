// Closed rings of points.
#ifndef CRM_SHAPE_RING_H
#define CRM_SHAPE_RING_H

#include <carom/base.h>

// Copies a ring of one or more points, from its top corner on, without the points that change it by
// less than `tolerance` in all. Returns how many are left. `ring` needs room for count + 1.
size_t crm_tidy_ring(const carom_vec *points, size_t count, double tolerance, carom_vec *ring);

#endif
