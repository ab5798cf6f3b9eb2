// Shapes: small values that know where they stand. None of this needs a world.
#ifndef CAROM_SHAPE_H
#define CAROM_SHAPE_H

#include <carom/base.h>

typedef enum carom_shape_kind {
    CAROM_NO_SHAPE, // what a failed call returns; every call refuses it
    CAROM_POINT,
    CAROM_CIRCLE,
    CAROM_BOX, // rounded when it has a radius
    CAROM_SEGMENT,
    CAROM_CAPSULE,
    CAROM_POLYGON, // convex; this kind and those below borrow data
    CAROM_COMPOUND,
    CAROM_TILES,
    CAROM_MASK,
} carom_shape_kind;

// The points, parts, cells or pixels of a shape. Reference-counted, atomically; never changed
// while it is shared.
typedef struct carom_data carom_data;

// Every convex shape is a core (a point, segment, box or polygon) grown by a radius. Read the
// fields freely, but make and change shapes through the calls below.
typedef struct carom_shape {
    // A circle's centre, a segment's start, a box core's corner, or the data's (0, 0).
    carom_vec origin;
    union {
        carom_vec extent; // a box core's size, or a segment's end less its start
        carom_data *data;
    };
    carom_vec turn; // cosine and sine of the rotation of a box or of data, about the origin
    double radius;
    carom_shape_kind kind;
} carom_shape;

// A column and row of a tile map or a mask.
typedef struct carom_cell {
    int32_t x, y;
} carom_cell;

// These six check nothing: the call that takes the shape refuses bad numbers.
CAROM_API carom_shape carom_point(double x, double y);
CAROM_API carom_shape carom_circle(double x, double y, double radius);
CAROM_API carom_shape carom_box(double x, double y, double width, double height);
// The size is the outer one. A radius over half the shorter side counts as that half.
CAROM_API carom_shape carom_rounded_box(double x, double y, double width, double height,
                                        double radius);
CAROM_API carom_shape carom_segment(carom_vec a, carom_vec b);
CAROM_API carom_shape carom_capsule(carom_vec a, carom_vec b, double radius);

// Whether calls will accept the shape. If not, carom_last_error says why.
CAROM_API bool carom_shape_is_valid(carom_shape shape);

// A call named `_new` returns a shape whose data you own: release it once, through any copy of the
// shape. Worlds and snapshots retain what they hold. Both calls ignore shapes without data.
CAROM_API void carom_shape_retain(carom_shape shape);
CAROM_API void carom_shape_release(carom_shape shape);

// The nine points of a shape's bounds by which it can be placed.
typedef enum carom_anchor {
    CAROM_TOP_LEFT,
    CAROM_MID_TOP,
    CAROM_TOP_RIGHT,
    CAROM_MID_LEFT,
    CAROM_CENTER,
    CAROM_MID_RIGHT,
    CAROM_BOTTOM_LEFT,
    CAROM_MID_BOTTOM,
    CAROM_BOTTOM_RIGHT,
} carom_anchor;

// The tightest upright box round the shape. For a tile map or a mask it is the whole grid, empty
// cells included, so that anchors agree with the picture.
CAROM_API carom_bounds carom_shape_bounds(carom_shape shape);
CAROM_API carom_vec carom_shape_anchor(carom_shape shape, carom_anchor anchor);

// Each returns a changed copy that borrows the same data.
//
//     carom_shape hero = carom_shape_placed(carom_box(0, 0, 12, 28), CAROM_MID_BOTTOM, spawn);
CAROM_API carom_shape carom_shape_placed(carom_shape shape, carom_anchor anchor, carom_vec at);
CAROM_API carom_shape carom_shape_moved(carom_shape shape, carom_vec delta);
// About the centre of its bounds, or about a pivot. Tile maps and masks stay upright, and refuse.
CAROM_API carom_shape carom_shape_rotated(carom_shape shape, double degrees);
CAROM_API carom_shape carom_shape_rotated_about(carom_shape shape, double degrees, carom_vec pivot);

// How far a hitbox lies inside each edge of its picture. Negative values reach outside it.
typedef struct carom_inset {
    double left, top, right, bottom;
} carom_inset;

// A box drawn in from a picture's box, which may be rounded or rotated.
//
//     carom_shape hitbox = carom_box_inset(carom_box(x, y, 32, 32), (carom_inset){8, 4, 8, 0});
CAROM_API carom_shape carom_box_inset(carom_shape picture, carom_inset inset);

// The most corners that one convex piece has.
#define CAROM_MAX_VERTICES 32

// Writes the corners of a convex shape's core, clockwise on screen, and returns how many it has:
// 1 for a point or circle, 2 for a segment or capsule. The shape is that core grown by its radius.
CAROM_API size_t carom_shape_vertices(carom_shape shape, carom_vec *vertices, size_t capacity);

// One convex piece of a shape. Neighbouring full cells of a grid come as one box.
typedef struct carom_part {
    carom_shape shape; // where it stands; borrows from the whole
    carom_vec one_way; // the open direction, or zero for a part that is solid from all sides
    carom_cell cell;   // in a grid: the first cell that it covers
    carom_cell cells;  // in a grid: how many columns and rows it covers; otherwise zero
    int32_t index;     // which part of its compound, or of its tile's kind
    bool whole;        // it is all of a convex shape
} carom_part;

// Writes the convex pieces that touch `region`, and returns how many there are. A shape
// always splits the same way, whatever the region.
CAROM_API size_t carom_shape_parts(carom_shape shape, carom_bounds region, carom_part *parts,
                                   size_t capacity);

#endif
