// When two movers will meet.
#include "motion/step_filter.h"
#include "motion/step_walls.h"

// Bodies that friction slows are moving together if their legs close by less than this distance.
// Otherwise the last of their speed could be handed round for ever.
#define PAIR_LEAST_CLOSING 1e-13

// A bullet that stands still is a wall already, as it will be once it sleeps.
CRM_INLINE bool is_as_wall(const crm_mover *mover) {
    return !(mover->flags & CRM_MOVER_BOUNCES) && crm_is_zero(mover->pace) &&
           crm_is_zero(mover->pull);
}

// The one with the higher figure is swept at: a wall must be, a one-way then needs no second sweep,
// and a grid should name its cell.
static int target_fitness(const crm_stepper *stepper, const crm_mover *mover) {
    const crm_body *body = crm_mover_body(stepper, mover);
    return 16 * is_as_wall(mover) + 8 * !crm_is_zero(body->one_way) +
           4 * (body->shape.kind == CAROM_TILES) + 2 * !crm_is_convex(&body->shape) +
           crm_is_zero(mover->pace);
}

CRM_INLINE bool is_stopped_by_hits(const crm_mover *mover) {
    return !(mover->flags & CRM_MOVER_BOUNCES) && !crm_is_zero(mover->pace);
}

// Bodies that touch and close at less than this speed are moving together.
CRM_INLINE double rounding_of_pair(const crm_mover *a, const crm_mover *b) {
    double speeds = crm_manhattan(a->pace) + crm_manhattan(b->pace);
    double shared = crm_min(a->end, b->end) - crm_max(a->start, b->start);
    double rounding = speeds * crm_parallel(speeds * shared);
    return a->projectile->friction + b->projectile->friction > 0
               ? rounding + PAIR_LEAST_CLOSING / shared
               : rounding;
}

// The sleepers that bounce, as they stand beside one of them: they can form seams with it.
typedef struct idle_solids {
    crm_solids solids;
    const crm_stepper *stepper;
    crm_walls walls;
} idle_solids;

static void visit_idle(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                       void *context) {
    const idle_solids *idle = (const idle_solids *)solids;
    const crm_stepper *stepper = idle->stepper;
    const crm_neighbour *links = stepper->links.items;
    uint32_t link = stepper->movers.items[idle->walls.mover].first_link;
    for (; link != CRM_NOBODY; link = links[link].next) {
        if (links[link].other & CRM_WALL_LINK) {
            continue;
        }
        const crm_mover *other = &stepper->movers.items[links[link].other];
        carom_shape shape = crm_mover_shape(stepper, other, other->start);
        if (crm_is_zero(other->pace) &&
            !crm_visit_body(&shape, crm_mover_body(stepper, other)->one_way,
                            crm_world_handle(stepper->world, other->slot), reach, visitor,
                            context)) {
            return;
        }
    }
    idle->walls.solids.visit(&idle->walls.solids, reach, visitor, context);
}

// Sweeps a at b over the time that their legs share.
static void foresee_shapes(crm_stepper *stepper, uint32_t a_index, uint32_t b_index) {
    const crm_mover *a = &stepper->movers.items[a_index];
    const crm_mover *b = &stepper->movers.items[b_index];
    double from = crm_max(a->start, b->start);
    double until = crm_min(a->end, b->end);
    carom_vec pace = crm_sub(a->pace, b->pace);
    bool stops = is_stopped_by_hits(a) || is_stopped_by_hits(b);
    bool corrects = stepper->opening && !stops && ((a->flags | b->flags) & CRM_MOVER_BOUNCES);
    if (until <= from || (crm_is_zero(pace) && !corrects)) {
        return;
    }
    carom_shape shape = crm_mover_shape(stepper, a, from);
    carom_shape target = crm_mover_shape(stepper, b, from);
    crm_shape_solids solids = crm_solids_of(&target);
    solids.solids.allocator = stepper->allocator;
    solids.one_way = crm_mover_body(stepper, b)->one_way;
    solids.body = crm_world_handle(stepper->world, b->slot);
    crm_sweep_def def = {.mover = &shape,
                         .delta = crm_scale(pace, until - from),
                         .mutual = !is_as_wall(b),
                         .one_way = !crm_is_zero(crm_mover_body(stepper, a)->one_way)};
    idle_solids around = {
        {visit_idle, stepper->allocator, NULL}, stepper, crm_walls_of(stepper, a_index)};
    if (crm_is_zero(b->pace) && crm_is_flat(&shape)) {
        def.around = &around.solids;
        def.target = solids.body;
    }
    crm_sighting sighting;
    double share = crm_sight(stepper, &def, &solids.solids, !stops, &sighting);
    for (int tries = 0; share == 0 && !sighting.inside &&
                        -crm_dot(pace, sighting.normal) <= rounding_of_pair(a, b);
         tries++) {
        def.delta =
            crm_add_scaled(def.delta, sighting.normal, -2 * crm_dot(def.delta, sighting.normal));
        share = tries < 2 ? crm_sight(stepper, &def, &solids.solids, !stops, &sighting) : -1;
    }
    if (share >= 0 && sighting.inside && corrects) {
        crm_note_embedded(stepper, a_index);
        crm_note_embedded(stepper, b_index);
    } else if (share >= 0) {
        double time = share < 1 ? crm_min(from + share * (until - from), until) : until;
        sighting.point = crm_add_scaled(sighting.point, b->pace, time - from);
        sighting.lands &= crm_is_zero(b->pace);
        crm_queue_hit(stepper, a_index, b_index, time, &sighting);
    }
}

CRM_NOINLINE static void foresee_any_pair(crm_stepper *stepper, uint32_t a, uint32_t b) {
    const crm_mover *movers = stepper->movers.items;
    if (stepper->opening && (movers[a].flags & movers[b].flags & CRM_MOVER_EMBEDDED)) {
        return; // both will foresee again once they have been corrected
    }
    int order = target_fitness(stepper, &movers[a]) - target_fitness(stepper, &movers[b]);
    bool swapped = order > 0 || (order == 0 && movers[a].slot > movers[b].slot);
    uint32_t swept = swapped ? b : a;
    uint32_t target = swapped ? a : b;
    foresee_shapes(stepper, swept, target);
    // Where the swept one is one-way, it may block the other.
    const crm_body *body = crm_mover_body(stepper, &movers[swept]);
    if ((!crm_is_zero(body->one_way) || body->shape.kind == CAROM_COMPOUND ||
         body->shape.kind == CAROM_TILES) &&
        !is_as_wall(&movers[target])) {
        foresee_shapes(stepper, target, swept);
    }
}

// The short cut keeps to the sweep's rules: a graze is a miss, and arriving is a hit.
CRM_NOINLINE void crm_foresee_likely_pair(crm_stepper *stepper, uint32_t a_index,
                                          uint32_t b_index) {
    const crm_mover *a = &stepper->movers.items[a_index];
    const crm_mover *b = &stepper->movers.items[b_index];
    crm_approach course = crm_approach_of(a, b, false);
    double radius = course.radius;
    if (a->radius * b->radius == 0 ||
        course.apart < (radius - CRM_SHRINK) * (radius - CRM_SHRINK)) {
        foresee_any_pair(stepper, a_index, b_index);
        return;
    }
    if (course.until <= course.from || course.along <= rounding_of_pair(a, b) * radius) {
        return;
    }
    double time = course.from;
    if (course.apart > (radius + CRM_FLUSH) * (radius + CRM_FLUSH)) {
        double closing = sqrt(radius * radius * course.speed - course.aside); // times the radius
        time += (course.apart - radius * radius) / (course.along + closing);
        if (!((time - course.until) * closing <= CRM_FLUSH * radius)) {
            return;
        }
    }
    const uint32_t indexes[2] = {a_index, b_index};
    const uint32_t slots[2] = {a->slot, b->slot};
    size_t first = a->slot > b->slot;
    first =
        CRM_UNLIKELY(crm_is_zero(a->pace) || crm_is_zero(b->pace)) ? crm_is_zero(a->pace) : first;
    crm_queue_event(stepper,
                    (crm_event){crm_min(time, course.until), indexes[first], indexes[1 - first],
                                slots[first], slots[1 - first], 0, CRM_EVENT_CIRCLES});
}
