// What a character touches where it stands: floors, walls and ceilings.
#ifndef CRM_MOTION_FOOTING_H
#define CRM_MOTION_FOOTING_H

#include "motion/nearby.h"
#include "shape/hull.h"

typedef enum crm_surface {
    CRM_FLOOR,
    CRM_WALL,
    CRM_CEILING,
} crm_surface;

CRM_INLINE crm_surface crm_surface_of(const crm_gait *gait, carom_vec normal) {
    double cosine = crm_dot(normal, gait->up);
    if (gait->top_down || fabs(cosine) < gait->floor_cosine) {
        return CRM_WALL;
    }
    return cosine > 0 ? CRM_FLOOR : CRM_CEILING;
}

// Whether a motion points up and off a floor, by more than rounding.
CRM_INLINE bool crm_rises_off(carom_vec motion, carom_vec up, carom_vec normal) {
    double rise = crm_dot(motion, up);
    return rise > 0 &&
           crm_min(rise, crm_dot(motion, normal)) > 1e-9 * (fabs(motion.x) + fabs(motion.y));
}

// The height of the lips that editors' rounding leaves, for a body of this shape.
CRM_INLINE double crm_lip_of(const carom_shape *shape) {
    carom_vec size = crm_bounds_size(crm_local_bounds(shape));
    return crm_max(size.x, size.y) / 256;
}

CRM_INLINE double crm_step_height_of(const crm_gait *gait, const carom_shape *shape) {
    return gait->step_height < 0 ? crm_lip_of(shape) : gait->step_height;
}

// The shadow of a shape on a unit axis, measured from its origin. Of a composite, that of its
// bounds.
crm_range crm_shadow_of(const carom_shape *shape, carom_vec axis);

// Whether a spot that the shape has run into, on its way toward `side`, is low enough to step on.
bool crm_is_step(const carom_shape *shape, const crm_gait *gait, const carom_hit *spot, double side,
                 const crm_solids *solids);

typedef struct crm_footing {
    carom_hit floor; // at time 0
    carom_vec flush; // the origin, stood on that floor to the bit
    double leeway;   // how far it can slide either way, and still be flush on that floor's face
    bool on_corner;  // the floor is the edge of a step that a round or pointed foot is part way up
    bool on_wall, on_ceiling;
    bool walls[2]; // on its left, and on its right
    bool inside;   // it overlaps a solid
    carom_body wall;
    carom_vec wall_normal;
} crm_footing;

// A floor that `request` rises off does not count.
void crm_find_footing(const carom_shape *shape, const crm_gait *gait, carom_vec request,
                      const crm_solids *solids, crm_footing *footing);

// The same for a convex shape that is not flat, from the items that crm_nearby_touching found
// within the margin.
void crm_find_footing_nearby(const carom_shape *shape, const crm_gait *gait, carom_vec request,
                             const crm_nearby *nearby, uint64_t items, crm_footing *footing);

// The footing of one who touches nothing.
CRM_INLINE void crm_clear_footing(crm_footing *footing) {
    footing->floor.hit = footing->on_corner = footing->on_wall = footing->on_ceiling = false;
    footing->walls[0] = footing->walls[1] = footing->inside = false;
    footing->wall = 0;
    footing->wall_normal = crm_vec(0, 0);
}

#endif
