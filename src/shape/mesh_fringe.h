// Triangulating behind a line that sweeps down a polygon (Hertel and Mehlhorn).
//
// A fringe is the lower border of the triangles made so far between two edges, from the top of the
// left edge to the top of the right one. It never bulges upward: a new point makes a triangle with
// each link that it can see.
#ifndef CRM_SHAPE_MESH_FRINGE_H
#define CRM_SHAPE_MESH_FRINGE_H

#include "shape/mesh.h"

typedef struct crm_fringe_node {
    carom_vec point;
    int32_t left, right; // -1 at the ends
} crm_fringe_node;

typedef struct crm_fringes {
    CRM_LIST(crm_fringe_node) nodes;
    crm_mesh *mesh;
} crm_fringes;

typedef struct crm_fringe {
    int32_t first, last, lowest;
} crm_fringe;

// Each call below adds at most one node, and each triangle uses one up.
static inline bool crm_fringes_reserve(crm_fringes *fringes, size_t more) {
    crm_mesh *mesh = fringes->mesh;
    return CRM_RESERVE(mesh->allocator, fringes->nodes, fringes->nodes.count + more) &&
           CRM_RESERVE(mesh->allocator, mesh->corners, 3 * (fringes->nodes.count + more));
}

static inline crm_fringe crm_fringe_start(crm_fringes *fringes, carom_vec point) {
    int32_t node = (int32_t)fringes->nodes.count++;
    fringes->nodes.items[node] = (crm_fringe_node){point, -1, -1};
    return (crm_fringe){node, node, node};
}

static inline void crm_fringe_link(crm_fringes *fringes, int32_t left, int32_t right) {
    fringes->nodes.items[left].right = right;
    if (right >= 0) {
        fringes->nodes.items[right].left = left;
    }
}

// Cuts off the triangle that a node makes with its neighbours, if there is one.
static inline bool crm_fringe_clip(crm_fringes *fringes, int32_t index) {
    const crm_fringe_node *nodes = fringes->nodes.items;
    crm_fringe_node node = nodes[index];
    if (node.left < 0 || node.right < 0 ||
        crm_orientation(nodes[node.left].point, node.point, nodes[node.right].point) <= 0) {
        return false;
    }
    crm_mesh *mesh = fringes->mesh;
    mesh->corners.items[mesh->corners.count++] = nodes[node.left].point;
    mesh->corners.items[mesh->corners.count++] = node.point;
    mesh->corners.items[mesh->corners.count++] = nodes[node.right].point;
    crm_fringe_link(fringes, node.left, node.right);
    return true;
}

static inline void crm_fringe_extend_left(crm_fringes *fringes, crm_fringe *fringe,
                                          carom_vec point) {
    int32_t node = crm_fringe_start(fringes, point).first;
    crm_fringe_link(fringes, node, fringe->first);
    fringe->first = fringe->lowest = node;
    while (crm_fringe_clip(fringes, fringes->nodes.items[node].right)) {
    }
}

static inline void crm_fringe_extend_right(crm_fringes *fringes, crm_fringe *fringe,
                                           carom_vec point) {
    int32_t node = crm_fringe_start(fringes, point).first;
    crm_fringe_link(fringes, fringe->last, node);
    fringe->last = fringe->lowest = node;
    while (crm_fringe_clip(fringes, fringes->nodes.items[node].left)) {
    }
}

// Parts a fringe at its lowest node, which any new point below can see. Returns the right half.
static inline crm_fringe crm_fringe_split(crm_fringes *fringes, crm_fringe *fringe) {
    crm_fringe_node lowest = fringes->nodes.items[fringe->lowest];
    crm_fringe right = crm_fringe_start(fringes, lowest.point);
    crm_fringe_link(fringes, right.first, lowest.right);
    right.last = lowest.right < 0 ? right.first : fringe->last;
    crm_fringe_link(fringes, fringe->lowest, -1);
    fringe->last = fringe->lowest;
    return right;
}

// Adds a fringe that begins at the point where this one ends.
static inline void crm_fringe_join(crm_fringes *fringes, crm_fringe *fringe, crm_fringe right) {
    crm_fringe_link(fringes, fringe->last, fringes->nodes.items[right.first].right);
    fringe->last = right.last;
}

#endif
