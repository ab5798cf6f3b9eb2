// Sliding: what is left of a request, turned along each surface that it meets.
#ifndef CRM_MOTION_SLIDE_H
#define CRM_MOTION_SLIDE_H

#include "motion/trip.h"

typedef struct crm_slide {
    carom_vec request;
    carom_vec goal; // the origin, on each axis where nothing has deflected the request
    bool free_x, free_y;
    double left; // the fraction of the request still to do
    // The latest surfaces, newest first. The first `touching` are met where the body stands.
    struct {
        carom_vec normal;
        carom_body body;
    } surfaces[3];
    int known, touching;
} crm_slide;

CRM_INLINE void crm_slide_start(crm_slide *slide, const crm_trip *trip, carom_vec request) {
    slide->request = request;
    slide->goal = crm_add(trip->shape.origin, request);
    slide->free_x = slide->free_y = true;
    slide->left = 1;
    slide->known = slide->touching = 0;
}

// Goes along a probed leg to its end or its hit. Returns whether it hit.
CRM_INLINE bool crm_slide_advance(crm_slide *slide, crm_trip *trip, const crm_strike *strike) {
    carom_vec origin = strike->origin;
    if (!strike->hit.hit && slide->left < 1 && !trip->held) {
        // The legs' lengths were rounded; their sum should not be.
        carom_vec off = crm_sub(slide->goal, origin);
        origin.x = slide->free_x && fabs(off.x) <= CRM_FLUSH ? slide->goal.x : origin.x;
        origin.y = slide->free_y && fabs(off.y) <= CRM_FLUSH ? slide->goal.y : origin.y;
    }
    carom_vec gone = crm_sub(origin, trip->shape.origin);
    slide->touching = fabs(gone.x) + fabs(gone.y) > 2 * CAROM_SLOP ? 0 : slide->touching;
    slide->left *= strike->hit.hit ? 1 - strike->hit.time : 0;
    crm_trip_go(trip, origin);
    return strike->hit.hit;
}

// Takes note of a surface, and reports its hit unless it is only being met again.
void crm_slide_meet(crm_slide *slide, crm_trip *trip, const carom_hit *hit);

// A motion without its part that runs into a surface.
CRM_INLINE carom_vec crm_along_surface(carom_vec motion, carom_vec normal) {
    if (crm_dot(motion, normal) >= 0) {
        return motion;
    }
    // What is left of a head-on motion is rounding, and would make the body creep.
    double along = crm_cross(normal, motion);
    bool head_on =
        fabs(along) <= 1e-9 * (fabs(motion.x) + fabs(motion.y)) && normal.x != 0 && normal.y != 0;
    return head_on ? crm_vec(0, 0) : crm_add(crm_scale(crm_perp(normal), along), crm_vec(0, 0));
}

// Whether a next leg is worth taking: it has some length, and leads into nothing that is touched.
bool crm_slide_allows(const crm_slide *slide, carom_vec leg);

#endif
