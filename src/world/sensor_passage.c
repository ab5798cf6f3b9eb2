// When two shapes that go straight pass into and out of each other.
//
// Each two convex parts overlap along one stretch of the path, where it runs through their
// Minkowski sum shrunk by the slop, and the wholes overlap along the union of those stretches. At
// the end of the path crm_overlaps has the last word, so that sensors and queries agree.
#include "shape/cast.h"
#include "shape/hull_sum.h"
#include "shape/part_pairs.h"
#include "world/sensor.h"

#include <string.h>

// The subjects of the edges of stretches.
enum {
    PASSAGE_INSIDE,
    PASSAGE_ON_RIM, // a flat part touches a part of a whole: it may lie on an inner seam
};

// A box with no inside overlaps nothing by rule, but it can be crossed like the segment that it is.
static carom_shape crossable(const carom_shape *shape) {
    carom_shape segment = *shape;
    if (crm_is_empty_box(shape)) {
        segment.kind = CAROM_SEGMENT;
        segment.extent = crm_rotate(shape->extent, shape->turn);
        segment.turn = crm_vec(1, 0);
    }
    return segment;
}

// The shadow of the sum on an axis, measured from the mover.
static crm_range sum_shadow(const crm_sum *sum, carom_vec axis, double radius) {
    crm_range a = crm_hull_range(&sum->a, axis);
    crm_range b = crm_hull_range(&sum->b, axis);
    return (crm_range){b.low - a.high - radius, b.high - a.low + radius};
}

// The direction in which the sum of two flat shapes has no thickness, or zero.
static carom_vec thin_direction(const crm_sum *sum) {
    for (int i = 0; i < sum->count; i++) {
        crm_range shadow = sum_shadow(sum, sum->normals[i], sum->radius);
        if (shadow.high - shadow.low <= 2 * CAROM_SLOP) {
            return sum->normals[i];
        }
    }
    return crm_vec(0, 0);
}

static bool look_for_thin_touch(void *context, const crm_part_pair *pair) {
    bool *found = context;
    const carom_shape *other = &pair->part->shape;
    if (crm_is_flat(pair->own) && crm_is_flat(other) &&
        crm_gap_is_below(pair->own, other, CRM_TOUCHING)) {
        crm_sum sum;
        crm_sum_start(pair->own, other, &sum);
        crm_sum_faces(&sum);
        *found = !crm_is_zero(thin_direction(&sum));
    }
    return !*found;
}

bool crm_is_within(const carom_shape *a, const carom_shape *b, bool was_within) {
    if (!was_within) {
        return crm_overlaps(a, b);
    }
    carom_shape first = crossable(a);
    carom_shape second = crossable(b);
    bool found = crm_overlaps(&first, &second);
    if (!found && crm_may_have_flat_part(a) && crm_may_have_flat_part(b)) {
        crm_shape_solids mass = crm_solids_of(&second);
        crm_visit_pairs(&first, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, &mass.solids,
                        look_for_thin_touch, &found);
    }
    return found;
}

// How far along a line the mover enters the core of the sum, grown by `radius` or shrunk if that is
// negative. The line passes through the grown sum's shadow. Infinite if it runs outside a face.
static double entry_distance(const crm_sum *sum, carom_vec direction, double radius) {
    double entry = -INFINITY;
    carom_vec normal = crm_neg(direction);
    for (int i = 0; i < sum->count; i++) {
        double approach = -crm_dot(sum->normals[i], direction);
        double gap = sum->gaps[i] - radius;
        if (approach > CRM_PARALLEL && gap / approach > entry) {
            entry = gap / approach;
            normal = sum->normals[i];
        } else if (fabs(approach) <= CRM_PARALLEL && gap >= 0) {
            return INFINITY;
        }
    }
    if (radius <= 0) {
        return entry;
    }
    // Past the end of its face, the line meets the circle about that corner instead.
    crm_facing facing = crm_sum_facing(sum, normal, CRM_FLUSH);
    double shift = entry > -INFINITY ? crm_cross(normal, direction) * entry : 0;
    double aside = crm_facing_aside(&facing, shift);
    if (entry > -INFINITY && aside == 0) {
        return entry;
    }
    double beside = crm_clamp(shift, facing.b.low - facing.a.high, facing.b.high - facing.a.low);
    carom_vec corner = crm_add_scaled(crm_scale(normal, facing.b_level - facing.a_level),
                                      crm_perp(normal), beside);
    double miss = crm_cross(direction, corner);
    return crm_dot(direction, corner) - sqrt(crm_max((radius - miss) * (radius + miss), 0));
}

typedef struct passage_trace {
    carom_world *world;
    crm_cast cast;
    double blur; // what happens this near an end of the path is rounding
    bool failed;
} passage_trace;

static void add_stretch(passage_trace *trace, double begin, double end, uint32_t kind) {
    const carom_allocator *allocator = &trace->world->allocator;
    crm_moments *edges = &trace->world->sensing.edges;
    begin = crm_max(begin, 0);
    end = crm_min(end, trace->cast.length);
    if (begin < end && !(CRM_PUSH(allocator, *edges, (crm_moment){begin, kind, 1}) &&
                         CRM_PUSH(allocator, *edges, (crm_moment){end, kind, -1}))) {
        trace->failed = true;
    }
}

// Adds the stretch along which the gap is below `limit`.
static void add_stretch_below(passage_trace *trace, const crm_sum *sum, double limit,
                              uint32_t kind) {
    carom_vec direction = trace->cast.direction;
    double radius = sum->radius + limit;
    crm_range sides = sum_shadow(sum, crm_perp(direction), radius);
    if (sides.low < 0 && sides.high > 0) {
        add_stretch(trace, entry_distance(sum, direction, radius),
                    -entry_distance(sum, crm_neg(direction), radius), kind);
    }
}

// A sum with no thickness is passed at one point. That is given a little length, so that a mover
// can stop on it and be counted once. The path must pass `margin` inside its ends.
static void add_thin_stretch(passage_trace *trace, const crm_sum *sum, carom_vec normal,
                             double margin) {
    double approach = crm_dot(normal, trace->cast.direction);
    if (fabs(approach) <= CRM_PARALLEL) {
        return;
    }
    crm_range across = sum_shadow(sum, normal, 0);
    crm_range along = sum_shadow(sum, crm_perp(normal), -margin);
    double distance = (across.low + across.high) / 2 / approach;
    double beside = distance * crm_cross(normal, trace->cast.direction);
    if (distance * fabs(approach) > CRM_FLUSH && beside > along.low && beside < along.high) {
        double half = CRM_SHRINK / fabs(approach);
        trace->blur = 0;
        add_stretch(trace, distance - half, distance + half, PASSAGE_INSIDE);
    }
}

static bool add_stretches_of_pair(void *context, const crm_part_pair *pair) {
    passage_trace *trace = context;
    const carom_part *part = pair->part;
    bool flat[2] = {crm_is_flat(pair->own), crm_is_flat(&part->shape)};
    crm_sum sum;
    crm_sum_start(pair->own, &part->shape, &sum);
    crm_sum_faces(&sum);
    carom_vec thin = flat[0] && flat[1] ? thin_direction(&sum) : crm_vec(0, 0);
    if (!crm_is_zero(thin)) {
        // The tip of a lone segment can be grazed, but nothing slips through a chain's joints.
        add_thin_stretch(trace, &sum, thin, part->whole && !pair->local ? CRM_SHRINK : -CRM_SHRINK);
    } else if (sum.count || sum.radius > CAROM_SLOP) {
        add_stretch_below(trace, &sum, -CAROM_SLOP, PASSAGE_INSIDE);
        if ((flat[0] && !part->whole) || (flat[1] && pair->local)) {
            add_stretch_below(trace, &sum, CRM_FLUSH, PASSAGE_ON_RIM);
        }
    }
    return !trace->failed;
}

bool crm_sort_moments(const carom_allocator *allocator, crm_moments *moments) {
    size_t count = moments->count;
    if (!CRM_RESERVE(allocator, *moments, 2 * count)) {
        return false;
    }
    crm_moment *items = moments->items;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t middle = width; middle < count; middle += 2 * width) {
            // The first run goes to the spare half, and is merged back with the second.
            crm_moment *first = items + count;
            crm_moment *out = items + middle - width;
            memcpy(first, out, width * sizeof *out);
            size_t end = middle + width < count ? middle + width : count;
            for (size_t i = 0, j = middle; i < width;) {
                *out++ = j < end && items[j].at < first[i].at ? items[j++] : first[i++];
            }
        }
    }
    return true;
}

static bool cross_at(carom_world *world, crm_passage *passage, double fraction, bool within) {
    if (within == passage->within) {
        return true;
    }
    passage->within = within;
    double span = passage->end_time - passage->start_time;
    double time = crm_min(passage->start_time + span * fraction, passage->end_time);
    return CRM_PUSH(&world->allocator, world->sensing.crossings,
                    (crm_moment){time, passage->pair, within ? 1 : -1});
}

// Goes along the path of a, as b sees it, from one edge of a stretch to the next.
static bool cross_along(carom_world *world, crm_passage *passage, carom_vec delta) {
    passage_trace trace = {world, crm_cast_of(delta), CRM_FLUSH, false};
    crm_moments *edges = &world->sensing.edges;
    carom_shape mover = crossable(&passage->a);
    carom_shape other = crossable(&passage->b);
    crm_shape_solids mass = crm_solids_of(&other);
    edges->count = 0;
    crm_visit_pairs(&mover, delta, &(double){1}, &(double){CRM_MARGIN}, &mass.solids,
                    add_stretches_of_pair, &trace);
    if (trace.failed || !crm_sort_moments(&world->allocator, edges)) {
        return false;
    }
    double length = trace.cast.length;
    double from = 0;
    int32_t open[2] = {0, 0};
    for (size_t i = 0; i <= edges->count; i++) {
        double to = i < edges->count ? edges->items[i].at : length;
        if (to > crm_max(from, trace.blur) && from < length - trace.blur) {
            mover.origin = crm_add_scaled(passage->a.origin, trace.cast.direction, (from + to) / 2);
            bool within =
                open[PASSAGE_INSIDE] || (open[PASSAGE_ON_RIM] && crm_overlaps(&mover, &other));
            if (!cross_at(world, passage, from / length, within)) {
                return false;
            }
        }
        if (i < edges->count) {
            open[edges->items[i].subject] += edges->items[i].change;
        }
        from = to;
    }
    return true;
}

bool crm_trace_passage(carom_world *world, crm_passage *passage) {
    carom_shape a = passage->a;
    carom_shape b = passage->b;
    carom_vec delta = crm_sub(crm_sub(passage->a_end, a.origin), crm_sub(passage->b_end, b.origin));
    crm_reach reach = {crm_bounds_grown(crm_shape_extent(&a), CRM_MARGIN), delta, 1};
    bool near = passage->within || crm_reach_touches(&reach, crm_shape_extent(&b));
    a.origin = passage->a_end;
    b.origin = passage->b_end;
    // Convex shapes that overlap at both ends do so all the way.
    bool stays = passage->within && crm_is_convex(&a) && crm_is_convex(&b) && crm_overlaps(&a, &b);
    if (near && !stays) {
        bool moves = crm_max(fabs(delta.x), fabs(delta.y)) >= CRM_LEAST_MOTION;
        if ((moves && !cross_along(world, passage, delta)) ||
            !cross_at(world, passage, 1, crm_is_within(&a, &b, passage->within))) {
            return false;
        }
    }
    passage->a.origin = a.origin;
    passage->b.origin = b.origin;
    passage->start_time = passage->end_time;
    return true;
}
