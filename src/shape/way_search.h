// The state of one search for a way out, shared by the way_ files.
#ifndef CRM_SHAPE_WAY_SEARCH_H
#define CRM_SHAPE_WAY_SEARCH_H

#include "base/memory.h"
#include "shape/part_pairs.h"
#include "shape/touch.h"
#include "shape/way_out.h"
#include "shape/way_rim.h"

// Up to this many obstacles, going through them all beats searching the mass for each spot.
#define WAY_CROWD 96

// A flat shape touches both sides of a seam and overlaps neither, so it is tested a little further
// out, where it must be clear: by the shrink off a face, and by this much out of a notch.
#define SEAM_PROBE (16 * CAROM_SLOP)

// One part of the mover against one part of the mass.
typedef struct way_obstacle {
    carom_bounds offsets; // at which the two may touch
    carom_shape own, part;
    carom_bounds own_bounds;
    carom_body body;
    carom_cell cell, own_cell;
    int32_t index, own_index;
    bool own_seamed;  // the mover's part is flat, and the other is one of many
    bool part_seamed; // the same, the other way round
    bool entered;     // the mover starts inside this body
    bool active;      // its rim gives spots
    size_t first_piece, piece_end;
} way_obstacle;

typedef struct way_spot {
    carom_vec offset;
    double distance;
    carom_vec normals[2];
    size_t obstacles[2]; // that it lies on; the same twice for a foot
} way_spot;

typedef struct way_search {
    const crm_way_def *def;
    const carom_allocator *allocator;
    double radius; // all obstacles within this are known
    double beyond; // the nearest spot left out for lying past the radius
    CRM_LIST(way_obstacle) obstacles;
    CRM_LIST(crm_rim_piece) pieces;
    CRM_LIST(way_spot) spots; // a heap, nearest first
    bool failed;
    const crm_solids *solids;
    // There were too many obstacles to gather, so each is looked up when it blocks a spot.
    bool crowded;
    bool shadowed;     // one of those may not be crossed
    size_t first_live; // the obstacles before this one lie wholly nearer than any spot still to try
    double passed;     // no spot nearer than this is free
    double ruled_out;  // a mask's bits showed that no way is this short
    CRM_LIST(carom_body) entered; // in a crowd: the bodies that the mover starts inside, by slot
} way_search;

CRM_INLINE bool crm_way_counts(const crm_way_def *def, const carom_part *part, carom_body body) {
    return (!def->only || body == def->only) && (def->one_ways || crm_is_zero(part->one_way));
}

// Of two equally long ways, whether the first is taken.
CRM_INLINE bool crm_way_is_preferred(carom_vec a, carom_vec b, carom_vec up) {
    carom_vec apart = crm_sub(a, b);
    double higher = crm_dot(apart, up);
    return higher != 0 ? higher > 0 : crm_cross(up, apart) < 0;
}

way_obstacle crm_obstacle_of(const crm_part_pair *pair);
int crm_compare_obstacles(const void *left, const void *right);
bool crm_obstacle_blocks(const way_search *search, const way_obstacle *obstacle,
                         const way_spot *spot);
bool crm_obstacle_is_crossed(const way_obstacle *obstacle, const way_spot *spot);

// Turns a search into a crowded one. True if that settles it, and then `way` is the answer.
bool crm_enter_crowd(way_search *search, crm_way *way);

// Adds an obstacle that rules out a spot which no known one does, and returns its index, or
// SIZE_MAX if there is none.
size_t crm_add_blocker(way_search *search, const way_spot *spot);

#endif
