// The rim of the Minkowski sum of two convex shapes: the offsets at which one just touches the
// other.
#ifndef CRM_SHAPE_WAY_RIM_H
#define CRM_SHAPE_WAY_RIM_H

#include "shape/hull.h"

// A stretch of a line, or as much of a circle as lies in the bounds, which may be more than the rim
// holds.
typedef struct crm_rim_piece {
    carom_vec vector; // a line's outward normal, or a circle's centre
    double size;      // a line's level along that normal, or a circle's radius
    crm_range range;  // of a line, along crm_perp of its normal
    bool round;
    carom_bounds bounds; // with room for rounding
} crm_rim_piece;

crm_rim_piece crm_rim_line(carom_vec normal, double level, crm_range range);

// The room that a rim and its shadow may take.
CRM_INLINE size_t crm_most_rim_pieces(const carom_shape *a, const carom_shape *b) {
    int corners = (a->kind == CAROM_POLYGON ? crm_convex_of(a)->count : 4) +
                  (b->kind == CAROM_POLYGON ? crm_convex_of(b)->count : 4);
    return 2 * (size_t)corners + 2;
}

int crm_rim_of(const carom_shape *a, const carom_shape *b, crm_rim_piece *pieces);

// Adds the two lines from zero that just pass a rim, which lies `toward` from there: the edges of
// its shadow. Returns the new count.
int crm_rim_add_shadow(crm_rim_piece *pieces, int count, carom_vec toward);

// The outward normal of a piece at a point on it.
carom_vec crm_rim_normal(const crm_rim_piece *piece, carom_vec point);

// The foot of the perpendicular from zero, if the piece holds it. From a centre, it goes `up`.
bool crm_rim_foot(const crm_rim_piece *piece, carom_vec up, carom_vec *point);

// Writes where two pieces cross, and returns how often.
int crm_rim_crossings(const crm_rim_piece *a, const crm_rim_piece *b, carom_vec points[2]);

#endif
