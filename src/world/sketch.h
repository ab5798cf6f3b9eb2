// Marks in screen coordinates, recorded first and handed to the canvas afterwards: no callback runs
// while a world or a shape is being walked.
#ifndef CRM_WORLD_SKETCH_H
#define CRM_WORLD_SKETCH_H

#include "base/memory.h"
#include "world/camera.h"

typedef enum crm_mark_kind {
    CRM_MARK_POLYGON,
    CRM_MARK_LINE,
    CRM_MARK_CIRCLE, // its two points are the centre and (radius, radius)
} crm_mark_kind;

typedef struct crm_mark {
    carom_style style;
    size_t point_count;
    crm_mark_kind kind;
} crm_mark;

typedef struct crm_sketch {
    carom_canvas canvas;
    carom_bounds frame; // the screen and its margin, in pixels
    carom_bounds view;  // the same, in the world
    carom_style style;  // of the marks that are added next
    CRM_LIST(crm_mark) marks;
    CRM_LIST(carom_vec) points; // of every mark in turn, then of the one being made
    size_t first;               // the first point of the one being made
    bool failed;                // memory ran out; the rest is then harmless, and nothing is drawn
} crm_sketch;

// Checks the canvas. If that succeeds, crm_sketch_finish must follow.
bool crm_sketch_begin(crm_sketch *sketch, const carom_canvas *canvas);
// Draws and frees the marks. False if the sketch failed.
bool crm_sketch_finish(crm_sketch *sketch);

void crm_sketch_style(crm_sketch *sketch, carom_role role, carom_body body);

// These take world coordinates, and keep only what is within the frame.
void crm_sketch_line(crm_sketch *sketch, const carom_vec *points, size_t count);
// With an arrow toward `one_way`, unless that is zero.
void crm_sketch_convex(crm_sketch *sketch, const carom_shape *shape, carom_vec one_way);
void crm_sketch_dot(crm_sketch *sketch, carom_vec point);
void crm_sketch_arrow(crm_sketch *sketch, carom_vec point, carom_vec direction);

#endif
