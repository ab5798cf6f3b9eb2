// Triangulates a polygon, and finds where it crosses itself, in one sweep from the top down.
//
// The edges that the sweep line cuts are kept from left to right, and the stretches between them
// are by turns inside and outside. Each inside stretch has a fringe, which makes the triangles.
#include "shape/mesh_fringe.h"

#include <stdlib.h>
#include <string.h>

// The most edges that may lie on top of each other: each is cut at the ends of all the others.
#define MOST_STACKED_EDGES 32

typedef struct ring_edge {
    carom_vec top, bottom;
    int32_t bottom_corner;
    int32_t weight;    // how many times the ring runs down it, less how many times up
    int32_t next;      // among the edges that wait at one corner
    crm_fringe inside; // to its right, if that is inside
} ring_edge;

typedef struct ring_corner {
    carom_vec point;
    int32_t index;   // in the ring
    int32_t waiting; // the first of the edges that start here
} ring_corner;

typedef struct ring_sweep {
    crm_mesh *mesh;
    CRM_LIST(ring_corner) corners;
    CRM_LIST(ring_edge) edges;
    CRM_LIST(ring_edge) fan; // the edges that leave the present corner
    crm_fringes fringes;
    CRM_LIST(int32_t) cut; // the edges on the sweep line
    crm_mesh_fault fault;
} ring_sweep;

static bool ring_crosses_at(ring_sweep *sweep, carom_vec place) {
    sweep->fault = (crm_mesh_fault){CAROM_ERROR_ARGUMENT, place};
    return false;
}

static int compare_ring_corners(const void *a, const void *b) {
    return crm_compare_points(((const ring_corner *)a)->point, ((const ring_corner *)b)->point);
}

static int compare_fan_edges(const void *first, const void *second) {
    const ring_edge *a = first;
    const ring_edge *b = second;
    int turn = crm_orientation(a->top, a->bottom, b->bottom);
    return turn ? turn : crm_compare_points(a->bottom, b->bottom);
}

static bool queue_ring_edge(ring_sweep *sweep, int32_t top, int32_t bottom, int32_t weight) {
    ring_corner *corners = sweep->corners.items;
    ring_edge edge = {
        corners[top].point, corners[bottom].point, bottom, weight, corners[top].waiting, {0}};
    corners[top].waiting = (int32_t)sweep->edges.count;
    return CRM_PUSH(sweep->mesh->allocator, sweep->edges, edge);
}

// Sorts the corners, makes one of those that coincide, and queues each edge at its top.
static bool queue_ring(ring_sweep *sweep, const carom_vec *ring, size_t count) {
    const carom_allocator *allocator = sweep->mesh->allocator;
    if (!CRM_RESERVE(allocator, sweep->corners, count) ||
        !CRM_RESERVE(allocator, sweep->cut, count) ||
        !CRM_RESERVE(allocator, sweep->edges, count)) {
        return false;
    }
    ring_corner *corners = sweep->corners.items;
    int32_t *corner_of = sweep->cut.items; // not yet in use
    for (size_t i = 0; i < count; i++) {
        corners[i] = (ring_corner){ring[i], (int32_t)i, -1};
    }
    qsort(corners, count, sizeof *corners, compare_ring_corners);
    int32_t last = 0;
    for (size_t i = 0; i < count; i++) {
        last += compare_ring_corners(&corners[last], &corners[i]) != 0;
        corners[last] = corners[i];
        corner_of[corners[i].index] = last;
    }
    sweep->corners.count = (size_t)last + 1;
    for (size_t i = 0; i < count; i++) {
        int32_t from = corner_of[i];
        int32_t to = corner_of[(i + 1) % count];
        if (from != to && !(from < to ? queue_ring_edge(sweep, from, to, 1)
                                      : queue_ring_edge(sweep, to, from, -1))) {
            return false;
        }
    }
    return true;
}

// The edge at a place on the sweep line.
CRM_INLINE ring_edge *cut_edge(const ring_sweep *sweep, size_t place) {
    return &sweep->edges.items[sweep->cut.items[place]];
}

// 1 if the point is to the left of the edge, -1 to its right, 0 on it.
CRM_INLINE int side_of_edge(const ring_edge *edge, carom_vec point) {
    return crm_orientation(edge->top, edge->bottom, point);
}

// Makes one edge of each run in the fan that lies along one line, and queues what is left of the
// longer ones. Edges that cancel, as in a slit, are dropped.
static bool join_stacked_edges(ring_sweep *sweep) {
    ring_edge *fan = sweep->fan.items;
    size_t kept = 0;
    for (size_t first = 0, end = 1; first < sweep->fan.count; first = end++) {
        ring_edge joined = fan[first];
        for (; end < sweep->fan.count && side_of_edge(&joined, fan[end].bottom) == 0; end++) {
            if (end - first >= MOST_STACKED_EDGES) {
                sweep->fault.why = CAROM_ERROR_LIMIT;
                return carom_set_error(CAROM_ERROR_LIMIT,
                                       "points retrace one line over %d times at (%.10g, %.10g)",
                                       MOST_STACKED_EDGES, joined.top.x, joined.top.y);
            }
            joined.weight += fan[end].weight;
            if (fan[end].bottom_corner != joined.bottom_corner &&
                !queue_ring_edge(sweep, joined.bottom_corner, fan[end].bottom_corner,
                                 fan[end].weight)) {
                return false;
            }
        }
        fan[kept] = joined;
        kept += joined.weight != 0;
    }
    sweep->fan.count = kept;
    return true;
}

// Lists what leaves a corner from left to right: its own edges, and those that pass through it.
static bool gather_fan(ring_sweep *sweep, int32_t corner, size_t first, size_t end) {
    const carom_allocator *allocator = sweep->mesh->allocator;
    for (size_t i = first; i < end; i++) {
        ring_edge edge = *cut_edge(sweep, i);
        if (edge.bottom_corner != corner &&
            !queue_ring_edge(sweep, corner, edge.bottom_corner, edge.weight)) {
            return false;
        }
    }
    sweep->fan.count = 0;
    for (int32_t i = sweep->corners.items[corner].waiting; i >= 0; i = sweep->edges.items[i].next) {
        if (!CRM_PUSH(allocator, sweep->fan, sweep->edges.items[i])) {
            return false;
        }
        sweep->fan.items[sweep->fan.count - 1].next = i; // where it is kept
    }
    if (sweep->fan.count > 1) {
        qsort(sweep->fan.items, sweep->fan.count, sizeof(ring_edge), compare_fan_edges);
    }
    return join_stacked_edges(sweep);
}

// Whether all the inside that meets at a corner is wound the same way, once. Where it is not, the
// ring crosses itself through the corner.
static bool check_winding(ring_sweep *sweep, carom_vec point, size_t first, size_t end) {
    bool ways[2] = {false, false};
    size_t from = first - first % 2;
    for (size_t i = from; i < end; i++) {
        ways[(cut_edge(sweep, i)->weight > 0) == (i % 2 == 0)] = true;
    }
    for (size_t i = 0; i < sweep->fan.count; i++) {
        int32_t weight = sweep->fan.items[i].weight;
        ways[(weight > 0) == ((first + i) % 2 == 0)] = true;
        if (abs(weight) != 1) {
            return ring_crosses_at(sweep, point);
        }
    }
    return !(ways[0] && ways[1]) || ring_crosses_at(sweep, point);
}

// Checks the edge at a place on the sweep line against its left neighbour.
static bool check_neighbours(ring_sweep *sweep, size_t place) {
    if (place == 0 || place >= sweep->cut.count) {
        return true;
    }
    const ring_edge *a = cut_edge(sweep, place - 1);
    const ring_edge *b = cut_edge(sweep, place);
    if (side_of_edge(a, b->top) * side_of_edge(a, b->bottom) >= 0 ||
        side_of_edge(b, a->top) * side_of_edge(b, a->bottom) >= 0) {
        return true;
    }
    carom_vec along = crm_sub(a->bottom, a->top);
    double before = fabs(crm_cross(along, crm_sub(b->top, a->top)));
    double total = before + fabs(crm_cross(along, crm_sub(b->bottom, a->top)));
    return ring_crosses_at(
        sweep, crm_add_scaled(b->top, crm_sub(b->bottom, b->top), total > 0 ? before / total : 0));
}

// Brings the fringes that meet at a corner down to it, and gives one to each stretch below it.
static void lower_fringes(ring_sweep *sweep, carom_vec point, size_t first, size_t end) {
    crm_fringes *fringes = &sweep->fringes;
    crm_fringe *left = first % 2 ? &cut_edge(sweep, first - 1)->inside : NULL;
    crm_fringe right = {0};
    if (end % 2) {
        right = first == end ? crm_fringe_split(fringes, left) : cut_edge(sweep, end - 1)->inside;
        crm_fringe_extend_left(fringes, &right, point);
    }
    for (size_t i = first - first % 2; i < end; i += 2) {
        if (i < first || i + 1 < end) {
            crm_fringe_extend_right(fringes, &cut_edge(sweep, i)->inside, point);
        }
    }
    size_t count = sweep->fan.count;
    if (count == 0 && left) {
        crm_fringe_join(fringes, left, right);
    }
    for (size_t i = first % 2; i < count; i += 2) {
        sweep->fan.items[i].inside = i + 1 < count ? crm_fringe_start(fringes, point) : right;
    }
}

// The place of the first edge that the point is not to the right of.
static size_t place_on_sweep_line(const ring_sweep *sweep, carom_vec point) {
    size_t low = 0;
    for (size_t high = sweep->cut.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (side_of_edge(cut_edge(sweep, middle), point) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool sweep_past_corner(ring_sweep *sweep, int32_t corner) {
    carom_vec point = sweep->corners.items[corner].point;
    size_t first = place_on_sweep_line(sweep, point);
    size_t end = first;
    while (end < sweep->cut.count && side_of_edge(cut_edge(sweep, end), point) == 0) {
        end++;
    }
    if (!gather_fan(sweep, corner, first, end) || !check_winding(sweep, point, first, end) ||
        !crm_fringes_reserve(&sweep->fringes, sweep->fan.count + end - first + 3)) {
        return false;
    }
    size_t count = sweep->fan.count;
    if (count == 0 && first == end) {
        return true;
    }
    lower_fringes(sweep, point, first, end);
    int32_t *cut = sweep->cut.items;
    if (count != end - first) {
        memmove(cut + first + count, cut + end, (sweep->cut.count - end) * sizeof *cut);
        sweep->cut.count = sweep->cut.count + count - (end - first);
    }
    for (size_t i = 0; i < count; i++) {
        cut[first + i] = sweep->fan.items[i].next;
        *cut_edge(sweep, first + i) = sweep->fan.items[i];
    }
    return check_neighbours(sweep, first) && check_neighbours(sweep, first + count);
}

crm_mesh_fault crm_triangulate(const carom_vec *ring, size_t count, crm_mesh *mesh) {
    ring_sweep sweep = {
        .mesh = mesh, .fringes = {.mesh = mesh}, .fault = {.why = CAROM_ERROR_MEMORY}};
    bool sound = queue_ring(&sweep, ring, count) && crm_fringes_reserve(&sweep.fringes, 2 * count);
    for (size_t i = 0; sound && i < sweep.corners.count; i++) {
        sound = sweep_past_corner(&sweep, (int32_t)i);
    }
    CRM_LIST_FREE(mesh->allocator, sweep.corners);
    CRM_LIST_FREE(mesh->allocator, sweep.edges);
    CRM_LIST_FREE(mesh->allocator, sweep.fan);
    CRM_LIST_FREE(mesh->allocator, sweep.fringes.nodes);
    CRM_LIST_FREE(mesh->allocator, sweep.cut);
    return sound ? (crm_mesh_fault){.why = CAROM_OK} : sweep.fault;
}
