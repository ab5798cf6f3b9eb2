// The state of one search for a time of impact, shared by the steps that it goes through.
#ifndef CRM_SHAPE_IMPACT_H
#define CRM_SHAPE_IMPACT_H

#include "shape/course.h"
#include "shape/hull.h"
#include "shape/touch.h"

// A gap this near its goal has reached it.
#define CRM_NEAR_ENOUGH (CAROM_SLOP / 16)

// What rounding can do to a gap at the largest coordinates.
#define CRM_GAP_NOISE (CAROM_SLOP / 256)

// A part of a and a part of b, each measured from its own pivot and unrotated.
typedef struct crm_duel {
    carom_part parts[2];
    crm_hull hulls[2];
    double arms[2][CAROM_MAX_VERTICES]; // how far each corner is from its pivot
    bool flat; // both are, so a gap cannot tell which side of each other they are on
} crm_duel;

// A direction from a part toward the other, fixed to the holder.
typedef struct crm_axis {
    carom_vec normal;
    int holder;
} crm_axis;

// The axis as it would be given by b: from b toward a, with b unrotated.
CRM_INLINE carom_vec crm_axis_from_b(crm_axis axis, const crm_instant *moment) {
    carom_vec turn = crm_unrotate(moment->stances[0].turn, moment->stances[1].turn);
    return axis.holder ? axis.normal : crm_neg(crm_rotate(axis.normal, turn));
}

#define CRM_MOST_TOUCHED 8

typedef struct crm_impact_search {
    crm_course courses[2];
    carom_bounds extents[2]; // of the shapes as given
    double duration;
    double sunk;  // how deep in each other the shapes begin, within the slop
    double depth; // parts that go this deep have hit; less is rounding, as over a seam
    carom_vec touched[CRM_MOST_TOUCHED]; // the distinct normals along which they begin touching
    int touched_count;
    double limit;       // the search need not look past this time
    carom_impact found; // the earliest so far
} crm_impact_search;

CRM_INLINE bool crm_impact_has_failed(const crm_impact_search *search) {
    return search->courses[0].status || search->courses[1].status || search->found.status;
}

// `normal` is from b toward a, with b unrotated.
CRM_INLINE bool crm_began_touching_along(const crm_impact_search *search, carom_vec normal) {
    bool found = false;
    for (int i = 0; i < search->touched_count; i++) {
        found |= crm_dot(search->touched[i], normal) > 1 - 1e-6;
    }
    return found;
}

// The seconds, within the duration, in which the pivots may be within `reach`. Empty if none.
crm_range crm_time_within(const crm_course courses[2], double reach, double duration);

// The general path of crm_time_of_impact.
carom_impact crm_impact_by_search(const crm_course courses[2], double duration);

// For two convex shapes with no path, of which one has an inside. False if it cannot tell.
bool crm_impact_by_short_cut(const crm_course courses[2], double duration, carom_impact *impact);

// Follows two parts from one moment to another, or to the search's limit, and records what it
// finds.
void crm_follow_duel(crm_impact_search *search, const crm_duel *duel, const crm_instant *from,
                     const crm_instant *to);

// How near the parts are at a moment, from b's pivot with b unrotated.
crm_touch crm_duel_touch(crm_impact_search *search, const crm_duel *duel,
                         const crm_instant *moment);

// The gap between the parts along an axis.
double crm_duel_gap_along(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                          const crm_instant *moment);

// For parts that touch: records a hit if a short sweep, which knows of seams, finds one there.
bool crm_probe_touch(crm_impact_search *search, const crm_duel *duel, const crm_instant *moment);

// For parts that have gone too deep along an axis: records the hit at the time when they first
// touched. False if it is a one-way part that lets the other through.
bool crm_settle_hit(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                    const crm_instant *deep);

#endif
