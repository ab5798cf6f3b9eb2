// Every part has a left and a right wall, made of lines and arcs. Within a slice where no wall
// starts, ends or crosses another, the walls keep their order, and what is in both shapes lies
// between neighbours. Walls that coincide enclose nothing, so they need no care.
#include "shape/area_slices.h"

#include "base/memory.h"
#include "shape/hull.h"

#include <stdlib.h>

typedef struct slice_wall {
    double top, bottom;
    carom_vec at;  // a line's top, or an arc's centre
    double slope;  // of a line: x for each y
    double radius; // zero for a line
    double sum;    // the integral of x over the present slice
    size_t order;  // breaks ties, which qsort would break as it likes
    int side;      // -1 for a left wall, 1 for a right one
    int shape;     // 0 or 1
} slice_wall;

typedef struct slice_walls {
    CRM_LIST(slice_wall) list;
    const carom_allocator *allocator;
    carom_bounds window; // what the two shapes' bounds share; walls are measured from its corner
    int shape;
} slice_walls;

static bool add_slice_wall(slice_walls *walls, slice_wall wall) {
    wall.top = crm_max(wall.top, 0);
    wall.bottom = crm_min(wall.bottom, walls->window.max.y - walls->window.min.y);
    wall.order = walls->list.count;
    wall.shape = walls->shape;
    return wall.top >= wall.bottom || CRM_PUSH(walls->allocator, walls->list, wall);
}

static bool add_straight_wall(slice_walls *walls, carom_vec from, carom_vec to) {
    carom_vec top = from.y < to.y ? from : to;
    // Clockwise on screen, the right wall runs down.
    return from.y == to.y ||
           add_slice_wall(walls, (slice_wall){.top = top.y,
                                              .bottom = crm_max(from.y, to.y),
                                              .at = top,
                                              .slope = (to.x - from.x) / (to.y - from.y),
                                              .side = from.y < to.y ? 1 : -1});
}

// The arcs of a corner where the normal turns clockwise between two, by half a turn at most.
static bool add_corner_walls(slice_walls *walls, carom_vec center, double radius, carom_vec from,
                             carom_vec to) {
    for (int side = -1; side <= 1; side += 2) {
        bool starts = from.x * side > 0;
        bool ends = to.x * side > 0;
        if (!starts && !ends && !(from.x == 0 && to.x == 0 && (to.y - from.y) * side > 0)) {
            continue;
        }
        double first = center.y + (starts ? from.y : -side) * radius;
        double last = center.y + (ends ? to.y : side) * radius;
        slice_wall arc = {.top = side > 0 ? first : last,
                          .bottom = side > 0 ? last : first,
                          .at = center,
                          .radius = radius,
                          .side = side};
        if (!add_slice_wall(walls, arc)) {
            return false;
        }
    }
    return true;
}

static bool add_part_walls(void *context, const carom_part *part) {
    slice_walls *walls = context;
    double radius = part->shape.radius;
    crm_hull hull;
    crm_hull_of(&part->shape, crm_sub(part->shape.origin, walls->window.min), &hull);
    if (hull.face_count == 0) {
        return add_corner_walls(walls, hull.points[0], radius, crm_vec(0, -1), crm_vec(0, 1)) &&
               add_corner_walls(walls, hull.points[0], radius, crm_vec(0, 1), crm_vec(0, -1));
    }
    for (int i = 0; i < hull.count; i++) {
        int next = i + 1 < hull.count ? i + 1 : 0;
        carom_vec normal = hull.normals[i];
        if (!add_straight_wall(walls, crm_add_scaled(hull.points[i], normal, radius),
                               crm_add_scaled(hull.points[next], normal, radius)) ||
            (radius > 0 &&
             !add_corner_walls(walls, hull.points[next], radius, normal, hull.normals[next]))) {
            return false;
        }
    }
    return true;
}

CRM_INLINE double half_chord(double radius, double from_center) {
    return sqrt(crm_max((radius - from_center) * (radius + from_center), 0));
}

CRM_INLINE double wall_x(const slice_wall *wall, double y) {
    return wall->at.x + (wall->radius > 0 ? wall->side * half_chord(wall->radius, y - wall->at.y)
                                          : wall->slope * (y - wall->at.y));
}

// The area between an arc and its chord, given the ends from the centre. Archimedes' triangles
// halve the arc until a short series finishes it.
static double area_under_arc(double radius, carom_vec from, carom_vec to) {
    double half = crm_length(crm_sub(to, from)) / 2;
    double apothem = crm_length(crm_add(to, from)) / 2;
    double area = 0;
    double pieces = 1;
    while (half > radius / 32) {
        double height = half * half / (radius + apothem);
        area += pieces * half * height;
        pieces *= 2;
        half = crm_length(crm_vec(half, height)) / 2;
        apothem = half_chord(radius, half);
    }
    double sine = half / radius;
    double square = sine * sine;
    double series = 2.0 / 3 + square * (1.0 / 5 + square * (3.0 / 28 + square * (5.0 / 72)));
    return area + pieces * half * half * sine * series;
}

static double wall_sum(const slice_wall *wall, double top, double bottom) {
    carom_vec from = {wall_x(wall, top), top};
    carom_vec to = {wall_x(wall, bottom), bottom};
    double sum = (from.x + to.x) / 2 * (bottom - top);
    if (wall->radius > 0) {
        sum += wall->side *
               area_under_arc(wall->radius, crm_sub(from, wall->at), crm_sub(to, wall->at));
    }
    return sum;
}

CRM_INLINE double cut_at(double y, double top, double bottom) {
    return y > top && y < bottom ? y : bottom;
}

// Where a line through `point` along the unit `along` meets an arc's circle.
static double cut_at_circle(const slice_wall *arc, carom_vec point, carom_vec along, double top,
                            double bottom) {
    carom_vec to_center = crm_sub(arc->at, point);
    double aside = fabs(crm_cross(along, to_center));
    if (aside >= arc->radius) {
        return bottom;
    }
    double middle = point.y + along.y * crm_dot(along, to_center);
    double half = along.y * half_chord(arc->radius, aside);
    return cut_at(middle + half, top, cut_at(middle - half, top, bottom));
}

// The first height in a slice at which two walls may cross, or its bottom. A needless cut does no
// harm, so an arc counts as its whole circle.
static double first_wall_crossing(const slice_wall *a, const slice_wall *b, double top,
                                  double bottom) {
    if (a->radius == 0 && b->radius == 0) {
        return a->slope == b->slope
                   ? bottom
                   : cut_at(a->at.y + (wall_x(b, a->at.y) - a->at.x) / (a->slope - b->slope), top,
                            bottom);
    }
    if (a->radius == 0 || b->radius == 0) {
        const slice_wall *line = a->radius == 0 ? a : b;
        return cut_at_circle(line == a ? b : a, line->at, crm_unit(crm_vec(line->slope, 1)), top,
                             bottom);
    }
    carom_vec between = crm_sub(b->at, a->at);
    double square = crm_dot(between, between);
    if (square < 1e-200) {
        return bottom;
    }
    double share = 0.5 + (a->radius - b->radius) * (a->radius + b->radius) / (2 * square);
    return cut_at_circle(a, crm_add_scaled(a->at, between, share), crm_perp(crm_unit(between)), top,
                         bottom);
}

// Puts the walls in order from the left, in a slice that starts at `top`, and returns its bottom.
// If no neighbours cross, no walls do.
static double order_slice(slice_wall *walls, size_t count, double top, double bottom) {
    for (;;) {
        // By insertion, as the last slice left them nearly in order.
        for (size_t i = 0; i < count; i++) {
            walls[i].sum = wall_sum(&walls[i], top, bottom);
            for (size_t j = i; j > 0 && walls[j - 1].sum > walls[j].sum; j--) {
                slice_wall moved = walls[j];
                walls[j] = walls[j - 1];
                walls[j - 1] = moved;
            }
        }
        double cut = bottom;
        for (size_t i = 1; i < count; i++) {
            cut = first_wall_crossing(&walls[i - 1], &walls[i], top, cut);
        }
        if (cut == bottom) {
            return bottom;
        }
        bottom = cut;
    }
}

static int compare_wall_tops(const void *first, const void *second) {
    const slice_wall *a = first;
    const slice_wall *b = second;
    if (a->top != b->top) {
        return a->top < b->top ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

// The walls that the slice crosses are kept at the front of the list, where it has been read.
static crm_common_region sum_slices(slice_wall *walls, size_t count) {
    crm_common_region common = {0};
    double largest = 0;
    size_t active = 0;
    double top = 0;
    for (size_t next = 0; next < count || active;) {
        size_t kept = 0;
        for (size_t i = 0; i < active; i++) {
            if (walls[i].bottom > top) {
                walls[kept++] = walls[i];
            }
        }
        for (active = kept; next < count && walls[next].top <= top; next++) {
            walls[active++] = walls[next];
        }
        double bottom = next < count ? walls[next].top : INFINITY;
        for (size_t i = 0; i < active; i++) {
            bottom = crm_min(bottom, walls[i].bottom);
        }
        bottom = order_slice(walls, active, top, bottom);
        int depths[2] = {0, 0};
        for (size_t i = 0; i + 1 < active; i++) {
            depths[walls[i].shape] -= walls[i].side;
            double area = depths[0] > 0 && depths[1] > 0 ? walls[i + 1].sum - walls[i].sum : 0;
            common.area += area;
            if (area > largest) {
                double y = (top + bottom) / 2;
                common.point = crm_vec((wall_x(&walls[i], y) + wall_x(&walls[i + 1], y)) / 2, y);
                largest = area;
            }
        }
        top = bottom;
    }
    return common;
}

bool crm_slice_common(const carom_shape *a, const carom_shape *b, const carom_allocator *allocator,
                      crm_common_region *common) {
    *common = (crm_common_region){0};
    carom_bounds first = crm_shape_extent(a);
    carom_bounds second = crm_shape_extent(b);
    carom_bounds window = crm_bounds_common(first, second);
    if (window.min.x >= window.max.x || window.min.y >= window.max.y) {
        return true;
    }
    // Enough for any two convex shapes.
    slice_wall room[4 * CAROM_MAX_VERTICES + 4];
    slice_walls walls = {CRM_LIST_ON(room), allocator, window, 0};
    crm_reach reach = crm_reach_of(window);
    bool listed = crm_visit_parts(a, &reach, add_part_walls, &walls);
    walls.shape = 1;
    listed = listed && crm_visit_parts(b, &reach, add_part_walls, &walls);
    if (listed) {
        qsort(walls.list.items, walls.list.count, sizeof(slice_wall), compare_wall_tops);
        *common = sum_slices(walls.list.items, walls.list.count);
        common->point = crm_add(common->point, window.min);
    }
    CRM_LIST_FREE(allocator, walls.list);
    return listed;
}
