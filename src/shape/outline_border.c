// Each edge of each part asks the shape for the parts along it, and keeps what they leave bare.
// Parts within the slop of each other are flush.
#include "shape/outline_border.h"

#include "base/tolerance.h"
#include "shape/hull.h"
#include "shape/orientation.h"

#include <stdlib.h>

#define CHORDS_PER_TURN 32

// A convex part as a polygon, clockwise on screen, with its first point again at the end.
typedef struct part_ring {
    int count;
    carom_vec points[2 * CAROM_MAX_VERTICES + CHORDS_PER_TURN + 1];
} part_ring;

// A point on the edge in hand, and how far along the edge it is.
typedef struct edge_mark {
    double at;
    carom_vec point;
} edge_mark;

typedef struct hidden_stretch {
    edge_mark from, to;
} hidden_stretch;

typedef struct border_search {
    const carom_shape *shape;
    const carom_outlines_def *def;
    crm_border *border;
    carom_vec spokes[CHORDS_PER_TURN];
    crm_border_edge edge; // in hand
    carom_vec along;
    double length;
    CRM_LIST(hidden_stretch) hidden;
    bool failed;
} border_search;

static void add_ring_point(part_ring *ring, carom_vec point) {
    if (ring->count == 0 ||
        crm_length(crm_sub(point, ring->points[ring->count - 1])) > 4 * CAROM_SLOP) {
        ring->points[ring->count++] = point;
    }
}

static bool spoke_is_between(carom_vec spoke, carom_vec from, carom_vec to) {
    return crm_cross(from, spoke) > 1e-9 && crm_cross(spoke, to) > 1e-9;
}

// Every curve has its points on the same spokes, so parts that share a corner agree on its arc.
static void add_ring_arc(const border_search *search, carom_vec center, double radius,
                         carom_vec from, carom_vec to, part_ring *ring) {
    const carom_vec *spokes = search->spokes;
    int first = 0;
    for (int i = 0; i < CHORDS_PER_TURN; i++) {
        if (!spoke_is_between(spokes[i], from, to)) {
            first = i;
        }
    }
    add_ring_point(ring, crm_add_scaled(center, from, radius));
    for (int i = 0; i < CHORDS_PER_TURN; i++) {
        carom_vec spoke = spokes[(first + i) % CHORDS_PER_TURN];
        if (spoke_is_between(spoke, from, to)) {
            add_ring_point(ring, crm_add_scaled(center, spoke, radius));
        }
    }
    add_ring_point(ring, crm_add_scaled(center, to, radius));
}

// False for a part that is left out.
static bool ring_of_part(const border_search *search, const carom_part *part, part_ring *ring) {
    const carom_shape *shape = &part->shape;
    if (crm_is_flat(shape) || (!search->def->one_ways && !crm_is_zero(part->one_way))) {
        return false;
    }
    crm_hull hull;
    crm_hull_of(shape, shape->origin, &hull);
    ring->count = 0;
    for (int i = 0; i < hull.face_count; i++) {
        if (shape->radius > 0) {
            add_ring_arc(search, hull.points[i], shape->radius,
                         hull.normals[(i + hull.count - 1) % hull.count], hull.normals[i], ring);
        } else {
            add_ring_point(ring, hull.points[i]);
        }
    }
    for (int i = 0; hull.face_count == 0 && i < CHORDS_PER_TURN; i++) {
        add_ring_point(ring, crm_add_scaled(shape->origin, search->spokes[i], shape->radius));
    }
    add_ring_point(ring, ring->points[0]);
    ring->points[--ring->count] = ring->points[0];
    return ring->count >= 3;
}

static bool edge_precedes(crm_border_edge a, crm_border_edge b) {
    int order = crm_compare_points(a.start, b.start);
    return (order ? order : crm_compare_points(a.end, b.end)) < 0;
}

// How far the ends of an edge stand outside the line of another: zero within the slop.
static carom_vec heights_over(crm_border_edge edge, crm_border_edge line, carom_vec along) {
    double start = crm_cross(crm_sub(edge.start, line.start), along);
    double end = crm_cross(crm_sub(edge.end, line.start), along);
    return crm_vec(fabs(start) > CAROM_SLOP ? start : 0, fabs(end) > CAROM_SLOP ? end : 0);
}

// The same bits whichever edge asks, and exact on an edge that lies along an axis.
static carom_vec crossing_of_edges(crm_border_edge one, crm_border_edge other) {
    crm_border_edge a = edge_precedes(one, other) ? one : other;
    crm_border_edge b = edge_precedes(one, other) ? other : one;
    carom_vec a_span = crm_sub(a.end, a.start);
    carom_vec b_span = crm_sub(b.end, b.start);
    double share = crm_cross(crm_sub(b.start, a.start), b_span);
    double whole = crm_cross(a_span, b_span);
    return crm_vec(b_span.x == 0 ? b.start.x : a.start.x + a_span.x * share / whole,
                   b_span.y == 0 ? b.start.y : a.start.y + a_span.y * share / whole);
}

// Trims a stretch of the edge in hand to what lies behind one face of a part. False if none does.
static bool trim_by_face(const border_search *search, crm_border_edge face,
                         hidden_stretch *stretch) {
    crm_border_edge edge = search->edge;
    carom_vec face_along = crm_unit(crm_sub(face.end, face.start));
    carom_vec ends = heights_over(edge, face, face_along);
    carom_vec face_ends = heights_over(face, edge, search->along);
    if (crm_is_zero(ends) || crm_is_zero(face_ends)) {
        // Face to face they hide each other. Side by side, the first hides the second.
        return crm_dot(face_along, search->along) < 0 || edge_precedes(face, edge);
    }
    if (ends.x * ends.y >= 0) {
        return ends.x + ends.y < 0;
    }
    carom_vec point = face_ends.x == 0   ? face.start
                      : face_ends.y == 0 ? face.end
                                         : crossing_of_edges(edge, face);
    edge_mark mark = {crm_dot(crm_sub(point, edge.start), search->along), point};
    if (ends.x > 0 && mark.at > stretch->from.at) {
        stretch->from = mark;
    } else if (ends.x < 0 && mark.at < stretch->to.at) {
        stretch->to = mark;
    }
    return stretch->from.at < stretch->to.at;
}

static bool hide_by_part(void *context, const carom_part *part) {
    border_search *search = context;
    part_ring ring;
    if (!ring_of_part(search, part, &ring)) {
        return true;
    }
    hidden_stretch stretch = {{0, search->edge.start}, {search->length, search->edge.end}};
    for (int i = 0; i < ring.count; i++) {
        if (!trim_by_face(search, (crm_border_edge){ring.points[i], ring.points[i + 1]},
                          &stretch)) {
            return true;
        }
    }
    search->failed = !CRM_PUSH(&search->def->allocator, search->hidden, stretch);
    return !search->failed && (stretch.from.at > 0 || stretch.to.at < search->length);
}

static int compare_edge_marks(const edge_mark *a, const edge_mark *b) {
    return a->at != b->at ? (a->at > b->at) - (a->at < b->at)
                          : crm_compare_points(a->point, b->point);
}

static int compare_hidden_stretches(const void *first, const void *second) {
    const hidden_stretch *a = first;
    const hidden_stretch *b = second;
    int order = compare_edge_marks(&a->from, &b->from);
    return order ? order : compare_edge_marks(&a->to, &b->to); // each libc orders ties its own way
}

static bool add_bare_stretch(border_search *search, edge_mark from, edge_mark to) {
    return to.at - from.at <= 2 * CAROM_SLOP || CRM_PUSH(&search->def->allocator, *search->border,
                                                         (crm_border_edge){from.point, to.point});
}

static bool add_bare_stretches(border_search *search, crm_border_edge edge) {
    carom_vec span = crm_sub(edge.end, edge.start);
    search->edge = edge;
    search->along = crm_unit(span);
    search->length = crm_length(span);
    search->hidden.count = 0;
    crm_reach reach = {crm_bounds_grown(crm_bounds_at(edge.start), CRM_MARGIN), span, 1};
    if (!crm_visit_parts(search->shape, &reach, hide_by_part, search)) {
        return !search->failed;
    }
    hidden_stretch *hidden = search->hidden.items;
    qsort(hidden, search->hidden.count, sizeof *hidden, compare_hidden_stretches);
    edge_mark bare = {0, edge.start};
    for (size_t i = 0; i < search->hidden.count; i++) {
        if (!add_bare_stretch(search, bare, hidden[i].from)) {
            return false;
        }
        bare = hidden[i].to.at > bare.at ? hidden[i].to : bare;
    }
    return add_bare_stretch(search, bare, (edge_mark){search->length, edge.end});
}

static bool add_border_of_part(void *context, const carom_part *part) {
    part_ring ring;
    bool counts = ring_of_part(context, part, &ring);
    for (int i = 0; counts && i < ring.count; i++) {
        if (!add_bare_stretches(context, (crm_border_edge){ring.points[i], ring.points[i + 1]})) {
            return false;
        }
    }
    return true;
}

bool crm_find_border(const carom_shape *shape, const carom_outlines_def *def, crm_border *border) {
    hidden_stretch few[16];
    border_search search = {
        .shape = shape, .def = def, .border = border, .hidden = CRM_LIST_ON(few)};
    for (int i = 0; i < CHORDS_PER_TURN; i++) {
        search.spokes[i] = carom_direction(360.0 * i / CHORDS_PER_TURN);
    }
    crm_reach all = crm_reach_over(shape);
    bool sound = crm_visit_parts(shape, &all, add_border_of_part, &search);
    CRM_LIST_FREE(&def->allocator, search.hidden);
    return sound;
}
