// Joins triangles into convex parts. Flips first make the triangles as fat as they can be
// (Delaunay); then every cut that convexity does not need is removed, longest first. That leaves
// short cuts, and but for the limit on corners at most four times the fewest parts possible.
#include "shape/mesh.h"

#include <carom/shape.h>

#include <stdlib.h>

// Flips only improve the parts, so the few polygons that could go on flipping for n^2 steps stop.
#define FLIPS_PER_SIDE 16

// One side of a part. The links run clockwise on screen.
typedef struct mesh_side {
    carom_vec start;
    int32_t next, previous; // `next` is -1 once the side is gone
    int32_t twin;           // the same cut in the part next door; -1 on the outline
    int32_t part;           // leads, step by step, to a side that leads to itself
    int32_t corners;        // at that side: how many true corners the part has
    bool queued;
} mesh_side;

typedef struct mesh_cut {
    carom_vec top, bottom;
    int32_t side;
} mesh_cut;

static int compare_mesh_cuts(const void *first, const void *second) {
    const mesh_cut *a = first;
    const mesh_cut *b = second;
    int order = crm_compare_points(a->top, b->top);
    order = order ? order : crm_compare_points(a->bottom, b->bottom);
    return order ? order : a->side - b->side;
}

static int compare_mesh_cut_lengths(const void *first, const void *second) {
    const mesh_cut *a = first;
    const mesh_cut *b = second;
    carom_vec a_span = crm_sub(a->bottom, a->top);
    carom_vec b_span = crm_sub(b->bottom, b->top);
    double longer = crm_dot(a_span, a_span) - crm_dot(b_span, b_span);
    return longer != 0 ? (longer < 0) - (longer > 0) : a->side - b->side;
}

static mesh_cut cut_along(const mesh_side *sides, int32_t side) {
    carom_vec start = sides[side].start;
    carom_vec end = sides[sides[side].next].start;
    return crm_compare_points(start, end) < 0 ? (mesh_cut){start, end, side}
                                              : (mesh_cut){end, start, side};
}

static void pair_mesh_sides(mesh_side *sides, int32_t side, int32_t twin) {
    sides[side].twin = twin;
    if (twin >= 0) {
        sides[twin].twin = side;
    }
}

static void link_mesh_sides(mesh_side *sides, int32_t side, int32_t next) {
    sides[side].next = next;
    sides[next].previous = side;
}

static void find_twins(mesh_side *sides, mesh_cut *cuts, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        cuts[i] = cut_along(sides, i);
    }
    qsort(cuts, (size_t)count, sizeof *cuts, compare_mesh_cuts);
    for (int32_t i = 1; i < count; i++) {
        if (crm_compare_points(cuts[i - 1].top, cuts[i].top) == 0 &&
            crm_compare_points(cuts[i - 1].bottom, cuts[i].bottom) == 0) {
            pair_mesh_sides(sides, cuts[i - 1].side, cuts[i].side);
        }
    }
}

// Whether the angles at c and d, across the cut from a to b, clearly add up to over a half turn.
static bool flip_is_fatter(carom_vec a, carom_vec b, carom_vec c, carom_vec d) {
    carom_vec at_c = crm_unrotate(crm_sub(b, c), crm_sub(a, c));
    carom_vec at_d = crm_unrotate(crm_sub(a, d), crm_sub(b, d));
    carom_vec sum = crm_rotate(at_c, at_d);
    return sum.y < -1e-12 * fabs(sum.x) && crm_orientation(c, a, d) > 0 &&
           crm_orientation(d, b, c) > 0;
}

// Turns a cut to the other diagonal of its two triangles, if that is better.
static bool flip_cut(mesh_side *sides, int32_t side) {
    int32_t twin = sides[side].twin;
    if (twin < 0) {
        return false;
    }
    int32_t before = sides[side].previous;
    int32_t twin_before = sides[twin].previous;
    if (!flip_is_fatter(sides[side].start, sides[twin].start, sides[before].start,
                        sides[twin_before].start)) {
        return false;
    }
    int32_t after = sides[side].next;
    int32_t twin_after = sides[twin].next;
    sides[side].start = sides[twin_before].start;
    sides[twin].start = sides[before].start;
    link_mesh_sides(sides, side, before);
    link_mesh_sides(sides, before, twin_after);
    link_mesh_sides(sides, twin_after, side);
    link_mesh_sides(sides, twin, twin_before);
    link_mesh_sides(sides, twin_before, after);
    link_mesh_sides(sides, after, twin);
    return true;
}

// `queue` has room for every side.
static void fatten_triangles(mesh_side *sides, mesh_cut *queue, int32_t count) {
    int32_t waiting = 0;
    for (; waiting < count; waiting++) {
        queue[waiting].side = waiting;
        sides[waiting].queued = true;
    }
    for (int32_t flips = FLIPS_PER_SIDE * count + 1024; waiting > 0 && flips > 0;) {
        int32_t side = queue[--waiting].side;
        sides[side].queued = false;
        if (!flip_cut(sides, side)) {
            continue;
        }
        flips--;
        const mesh_side *twin = &sides[sides[side].twin];
        int32_t around[4] = {sides[side].next, sides[side].previous, twin->next, twin->previous};
        for (int i = 0; i < 4; i++) {
            if (!sides[around[i]].queued) {
                sides[around[i]].queued = true;
                queue[waiting++].side = around[i];
            }
        }
    }
}

static int32_t part_of_side(mesh_side *sides, int32_t side) {
    while (sides[side].part != side) {
        side = sides[side].part = sides[sides[side].part].part;
    }
    return side;
}

// How the outline turns from the end of side `before`, through the start of side `after`.
static int turn_between(const mesh_side *sides, int32_t before, int32_t after) {
    return crm_orientation(sides[before].start, sides[after].start, sides[sides[after].next].start);
}

static void remove_cut_if_needless(mesh_side *sides, int32_t side) {
    mesh_side a = sides[side];
    mesh_side b = sides[a.twin];
    int at_start = turn_between(sides, a.previous, b.next);
    int at_end = turn_between(sides, b.previous, a.next);
    int32_t part = part_of_side(sides, side);
    int32_t other = part_of_side(sides, a.twin);
    int32_t corners = sides[part].corners + sides[other].corners - 4 + at_start + at_end;
    if (at_start >= 0 && at_end >= 0 && corners <= CAROM_MAX_VERTICES) {
        link_mesh_sides(sides, a.previous, b.next);
        link_mesh_sides(sides, b.previous, a.next);
        sides[side].next = sides[a.twin].next = -1;
        sides[other].part = part;
        sides[part].corners = corners;
    }
}

static void remove_needless_cuts(mesh_side *sides, mesh_cut *cuts, int32_t count) {
    size_t cut_count = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t lowest = sides[i].next < sides[i].previous ? sides[i].next : sides[i].previous;
        sides[i].part = lowest < i ? lowest : i;
        sides[i].corners = 3;
        if (sides[i].twin > i) {
            cuts[cut_count++] = cut_along(sides, i);
        }
    }
    qsort(cuts, cut_count, sizeof *cuts, compare_mesh_cut_lengths);
    for (size_t i = 0; i < cut_count; i++) {
        remove_cut_if_needless(sides, cuts[i].side);
    }
}

static bool hand_out_part(mesh_side *sides, int32_t first, crm_corners_fn take, void *context) {
    carom_vec corners[CAROM_MAX_VERTICES];
    int count = 0;
    int32_t side = first;
    do {
        if (turn_between(sides, sides[side].previous, side) > 0) {
            corners[count++] = sides[side].start;
        }
        side = sides[side].next;
    } while (side != first);
    sides[part_of_side(sides, first)].corners = 0;
    return take(context, corners, count);
}

bool crm_merge_mesh(const crm_mesh *mesh, crm_corners_fn take, void *context) {
    int32_t count = (int32_t)mesh->corners.count;
    size_t bytes = sizeof(mesh_side) + sizeof(mesh_cut);
    mesh_side *sides = crm_allocate(mesh->allocator, (size_t)count, bytes);
    if (!sides) {
        return false;
    }
    mesh_cut *cuts = (mesh_cut *)(sides + count);
    for (int32_t i = 0; i < count; i++) {
        int32_t first = i - i % 3;
        sides[i] = (mesh_side){.start = mesh->corners.items[i],
                               .next = first + (i + 1) % 3,
                               .previous = first + (i + 2) % 3,
                               .twin = -1};
    }
    find_twins(sides, cuts, count);
    fatten_triangles(sides, cuts, count);
    remove_needless_cuts(sides, cuts, count);
    bool sound = true;
    for (int32_t i = 0; sound && i < count; i++) {
        if (sides[i].next >= 0 && sides[part_of_side(sides, i)].corners > 0) {
            sound = hand_out_part(sides, i, take, context);
        }
    }
    crm_free(mesh->allocator, sides, (size_t)count, bytes);
    return sound;
}
