// The inside of a polygon as triangles, on its way to becoming convex parts.
#ifndef CRM_SHAPE_MESH_H
#define CRM_SHAPE_MESH_H

#include "base/memory.h"
#include "shape/orientation.h"

typedef struct crm_mesh {
    CRM_LIST(carom_vec) corners; // three for each triangle, clockwise on screen
    const carom_allocator *allocator;
} crm_mesh;

// CAROM_ERROR_ARGUMENT means that the ring crosses itself at `place`, and is left to the caller to
// record. Other errors are recorded already.
typedef struct crm_mesh_fault {
    carom_status why;
    carom_vec place;
} crm_mesh_fault;

// Fills the mesh from a closed ring of one or more points.
crm_mesh_fault crm_triangulate(const carom_vec *ring, size_t count, crm_mesh *mesh);

// Takes the corners of a convex part, as crm_convex_new wants them. False is a failure.
typedef bool (*crm_corners_fn)(void *context, const carom_vec *corners, int count);

// Joins the triangles into few, fat convex parts.
bool crm_merge_mesh(const crm_mesh *mesh, crm_corners_fn take, void *context);

#endif
