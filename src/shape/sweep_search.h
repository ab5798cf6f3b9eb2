// The state of one sweep, shared by the search and by the rules for seams and one-ways.
#ifndef CRM_SHAPE_SWEEP_SEARCH_H
#define CRM_SHAPE_SWEEP_SEARCH_H

#include "shape/cast.h"
#include "shape/part_pairs.h"
#include "shape/sweep.h"

// A hit on one part.
typedef struct crm_find {
    crm_meeting meeting;
    crm_impact impact;
    carom_body body;
    carom_cell cell;
    int32_t index;
    carom_bounds own_bounds;
    bool whole, one_way;
} crm_find;

typedef struct crm_sweeping {
    const crm_sweep_def *def;
    const crm_solids *solids;
    crm_cast cast;
    crm_reach *reach; // of a convex mover's search, while that runs
    crm_find best;
    bool may_be_thin; // the mover, or a part of it
    bool grazed[2];   // something thin passed a solid on this side
    bool sunk;
    carom_status status;
} crm_sweeping;

// The mass in which seams and flush one-ways are looked for.
CRM_INLINE const crm_solids *crm_surroundings(const crm_sweeping *search) {
    return search->def->around ? search->def->around : search->solids;
}

// Fills in what a find says about the pair, once its impact is there.
CRM_INLINE void crm_name_find(crm_find *find, const crm_part_pair *pair) {
    find->body = pair->body;
    find->cell = crm_cell_of(pair->part, find->impact.point);
    find->index = pair->part->index;
    find->own_bounds = crm_own_bounds(pair);
    find->whole = pair->part->whole;
    find->one_way = !crm_is_zero(pair->part->one_way);
}

// The order that breaks ties, whatever order the parts were found in.
bool crm_find_precedes(const crm_find *a, const crm_find *b);

// Casts a pair and applies the rules of one-ways and of being stuck.
crm_meeting crm_cast_pair(crm_sweeping *search, const crm_part_pair *pair, crm_impact *impact);

// Whether a one-way part blocks this hit. At a corner, it drops the face that does not block.
bool crm_one_way_blocks(const crm_sweeping *search, const crm_part_pair *pair, crm_meeting meeting,
                        crm_impact *impact);

// Whether one of the pair has no width along a unit vector, and so could slip into a seam.
bool crm_pair_is_thin(const crm_part_pair *pair, carom_vec across);

// Spots along the path this near each other are one.
#define CRM_SAME_SPOT (2 * CAROM_SLOP)

// A graze as a hit at its start. False if the rules of one-ways leave it out.
bool crm_find_from_graze(crm_sweeping *search, const crm_part_pair *pair, crm_graze *graze,
                         crm_find *find);

// Looks for a place, before the best hit so far, where something thin has solids on both sides.
void crm_find_pinch(crm_sweeping *search);

// Gives a hit at a corner the normal of the surface that all the parts there make together.
void crm_resolve_corner(crm_sweeping *search);

#endif
