// A body within one step, and its leg: a straight, even motion whose ends lie on its true path.
//
// Hits are found exactly between legs, so nothing passes through. Under a pull, a leg is a chord of
// the parabola, and short enough to stay close to it.
#ifndef CRM_MOTION_STEP_MOVER_H
#define CRM_MOTION_STEP_MOVER_H

#include "world/world.h"

// No mover, link or contact.
#define CRM_NOBODY UINT32_MAX

enum {
    CRM_MOVER_BOUNCES = 1 << 0,
    CRM_MOVER_IDLE = 1 << 1,    // a sleeper that others may hit, and none has yet
    CRM_MOVER_HALTED = 1 << 2,  // it is a wall for the rest of the step
    CRM_MOVER_WAITING = 1 << 3, // halted for want of work, so it keeps its velocity
    CRM_MOVER_WALLED = 1 << 4,  // a wall is among its neighbours
    CRM_MOVER_FAR = 1 << 5,     // its region holds only the beginning of its leg
    CRM_MOVER_STALLED = 1 << 6, // its last leg got it almost nowhere

    // These belong to embedding correction.
    CRM_MOVER_EMBEDDED = 1 << 7,  // it began inside something
    CRM_MOVER_MASSED = 1 << 8,    // it has been found in a mass of such balls
    CRM_MOVER_CORRECTED = 1 << 9, // it is in that list of the stepper
    CRM_MOVER_SHIFTED = 1 << 10,  // it has been moved

    // These describe the leg.
    CRM_MOVER_STOPPING = 1 << 11,  // it ends where friction has taken all the speed
    CRM_MOVER_LEAVING = 1 << 12,   // it ends at the edge of the range of numbers
    CRM_MOVER_SUPPORTED = 1 << 13, // a contact takes some of the pull
    CRM_MOVER_PROPPED = 1 << 14,   // contacts take all of it, and the body is still
    CRM_MOVER_LEANING = 1 << 15,   // it is shared with other movers that press on each other
    CRM_MOVER_OF_LEG = 31 << 11,
};

// The first 64 bytes are all that its neighbours read of a circle.
typedef struct crm_mover {
    carom_vec origin, pace; // at the leg's start, and the change of it in a second
    double start, end;      // of the leg, in seconds since the step began
    double radius;          // of a circle; 0 for anything else
    uint32_t first_link;
    uint32_t changed_at; // the stepper's clock when the leg began: older events are void

    carom_vec velocity; // at the leg's start
    carom_vec pull;     // acceleration, less friction and supports
    crm_rect local;     // its bounds, from its origin
    crm_projectile *projectile;
    float top_speed; // in this step: what its rounding errors are relative to
    float stride;    // how much of its leg a region holds, if not all
    uint32_t slot;
    uint16_t flags;
    uint16_t crowd;                  // of neighbours, at its last horizon
    uint8_t refinements;             // of its legs, since it last hit
    uint8_t kicks;                   // from pushed solids
    uint32_t kicker;                 // the slot of the latest
    uint32_t work;                   // about how many rounds it has been in
    uint32_t instant, first_contact; // its contacts count only if that is the present instant
    uint32_t round;                  // the latest in which it changed, or was nudged
    uint32_t member;                 // its place in the huddle being solved; 0 outside it
} crm_mover;

CRM_INLINE void crm_clear_mover_flags(crm_mover *mover, unsigned flags) {
    mover->flags = (uint16_t)(mover->flags & ~flags);
}

CRM_INLINE carom_vec crm_mover_origin(const crm_mover *mover, double time) {
    return crm_add_scaled(mover->origin, mover->pace, time - mover->start);
}

// What it covers as its origin goes from one place to another.
CRM_INLINE carom_bounds crm_bounds_between(const crm_mover *mover, carom_vec from, carom_vec to,
                                           double padding) {
    carom_bounds local = crm_bounds_grown(crm_rect_bounds(mover->local), padding);
    return (carom_bounds){crm_add(crm_vec_min(from, to), local.min),
                          crm_add(crm_vec_max(from, to), local.max)};
}

CRM_INLINE bool crm_is_pulled(const crm_projectile *projectile) {
    return (projectile->acceleration.x != 0) | (projectile->acceleration.y != 0) |
           (projectile->friction != 0);
}

// What acceleration and friction do to a body with this velocity that touches nothing.
carom_vec crm_free_pull(const crm_projectile *projectile, carom_vec velocity);

// Whether it is still, and stays so without a support.
CRM_INLINE bool crm_stays_put(const crm_projectile *projectile) {
    return crm_is_zero(projectile->velocity) &&
           crm_is_zero(crm_free_pull(projectile, projectile->velocity));
}

// When a leg from `start` with the mover's velocity and pull should end, in a step of `seconds`.
// Notes whether friction stops it there.
double crm_leg_end(crm_mover *mover, double seconds);

// Aims the leg at where the velocity and pull lead by `end`.
CRM_INLINE void crm_aim_leg(crm_mover *mover, double end) {
    mover->end = end;
    mover->pace = crm_add_scaled(mover->velocity, mover->pull, (end - mover->start) / 2);
}

void crm_cut_leg_at_edge(crm_mover *mover);

// Ends the leg early if it would leave the range of numbers.
CRM_INLINE void crm_keep_leg_in_range(crm_mover *mover) {
    carom_vec last = crm_mover_origin(mover, mover->end);
    // Half of the range for each, which is quicker to check than their sum.
    if (CRM_UNLIKELY(
            crm_manhattan(last) > CAROM_MAX_NUMBER / 2 - 1 ||
            !quad_all_less(quad_abs(quad_load(&mover->local)), quad_all(CAROM_MAX_NUMBER / 2)))) {
        crm_cut_leg_at_edge(mover);
    }
}

// Plans a leg from `start` as though the body touched nothing.
CRM_INLINE void crm_plan_leg(crm_mover *mover, double seconds) {
    crm_clear_mover_flags(mover, CRM_MOVER_OF_LEG);
    if (crm_is_pulled(mover->projectile)) {
        mover->pull = crm_free_pull(mover->projectile, mover->velocity);
        crm_aim_leg(mover, crm_leg_end(mover, seconds));
    } else {
        mover->pull = crm_vec(0, 0);
        mover->pace = mover->velocity;
        mover->end = seconds;
    }
    crm_keep_leg_in_range(mover);
}

CRM_INLINE carom_bounds crm_extent_from_origin(carom_shape shape) {
    shape.origin = crm_vec(0, 0);
    return crm_shape_extent(&shape);
}

// The radius of a circle that needs none of the rules for thin things and one-ways; otherwise 0.
CRM_INLINE double crm_plain_radius(const crm_body *body) {
    bool plain = (body->shape.kind == CAROM_CIRCLE) & (body->shape.radius > CRM_MARGIN) &
                 (body->one_way.x == 0) & (body->one_way.y == 0);
    return plain ? body->shape.radius : 0;
}

// The mover of a body, standing at the start of a step with no leg yet.
CRM_INLINE void crm_start_mover(crm_mover *mover, const crm_body *body,
                                crm_projectile *projectile) {
    carom_bounds local = body->flags & CRM_BODY_SIMPLE ? crm_simple_bounds(body)
                                                       : crm_extent_from_origin(body->shape);
    mover->origin = body->shape.origin;
    mover->start = 0;
    mover->radius = crm_plain_radius(body);
    mover->first_link = CRM_NOBODY;
    mover->changed_at = 0;
    mover->velocity = projectile->velocity;
    mover->local = crm_rect_around(local);
    mover->projectile = projectile;
    mover->top_speed = mover->stride = 0;
    mover->slot = projectile->slot;
    mover->flags = body->flags & CRM_BODY_BOUNCES ? CRM_MOVER_BOUNCES : 0;
    mover->refinements = mover->kicks = 0;
    mover->crowd = 0;
    mover->kicker = mover->work = mover->instant = mover->first_contact = 0;
    mover->round = mover->member = 0;
}

// The velocity at a time on a leg that has a pull, or ends at the edge.
carom_vec crm_velocity_on_leg(const crm_mover *mover, double time);

// Moves the start of the leg on to a time within it. The rest of the leg must be planned anew.
CRM_INLINE void crm_follow_leg(crm_mover *mover, double time) {
    if (!crm_is_zero(mover->pull) || (mover->flags & CRM_MOVER_LEAVING)) {
        mover->velocity = crm_velocity_on_leg(mover, time);
    }
    mover->origin = crm_mover_origin(mover, time);
    mover->start = time;
}

// Shortens a curved leg to end when the true path meets the plane through `landing`, which the
// chord crosses. Returns whether it did.
bool crm_refine_leg(crm_mover *mover, carom_vec landing, carom_vec normal);

#endif
