#include "motion/step_walls.h"

#include "motion/step_filter.h"
#include "motion/step_near.h"
#include "shape/way_out.h"

// Each refinement is a step of Newton's method, so a few reach a curved wall.
#define WALLS_MOST_REFINEMENTS 4

// Goes on along a chain of links to the next wall. False at the end.
CRM_INLINE bool next_wall(const crm_stepper *stepper, uint32_t *link, uint32_t *slot) {
    while (*link != CRM_NOBODY) {
        crm_neighbour neighbour = stepper->links.items[*link];
        *link = neighbour.next;
        if (neighbour.other & CRM_WALL_LINK) {
            *slot = neighbour.other ^ CRM_WALL_LINK;
            return true;
        }
    }
    return false;
}

typedef struct wall_visit {
    const carom_world *world;
    crm_selection blockers;
    crm_reach *reach;
    crm_solid_fn visitor;
    void *context;
} wall_visit;

CRM_INLINE bool offer_wall(const wall_visit *visit, uint32_t slot) {
    const crm_body *body = &visit->world->bodies.items[slot];
    return crm_visit_body(&body->shape, body->one_way, crm_world_handle(visit->world, slot),
                          visit->reach, visit->visitor, visit->context);
}

static bool offer_if_wall(void *context, uint32_t slot) {
    const wall_visit *visit = context;
    return (visit->world->bodies.items[slot].flags & CRM_BODY_BOUNCES) ||
           crm_is_awake(visit->world, slot) || !crm_selects(&visit->blockers, visit->world, slot) ||
           offer_wall(visit, slot);
}

static void visit_walls(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                        void *context) {
    const crm_walls *walls = (const crm_walls *)solids;
    crm_stepper *stepper = walls->stepper;
    const crm_mover *mover = &stepper->movers.items[walls->mover];
    wall_visit visit = {stepper->world, {0}, reach, visitor, context};
    carom_bounds swept = crm_reach_bounds(reach);
    if (!crm_bounds_hold(crm_rect_bounds(stepper->regions.rects.items[walls->mover]), swept)) {
        visit.blockers = crm_blockers_of(visit.world, crm_world_handle(visit.world, mover->slot));
        crm_search_still(stepper, reach, stepper->meets[stepper->regions.kinds.items[walls->mover]],
                         offer_if_wall, &visit);
        return;
    }
    for (uint32_t link = mover->first_link, slot; next_wall(stepper, &link, &slot);) {
        if (crm_bounds_touch(crm_rect_bounds(visit.world->broad->store.rects[slot]), swept) &&
            !offer_wall(&visit, slot)) {
            return;
        }
    }
}

static const carom_shape *shape_of_wall(const crm_solids *solids, carom_body body) {
    return &((const crm_walls *)solids)->stepper->world->bodies.items[crm_body_slot(body)].shape;
}

crm_walls crm_walls_of(crm_stepper *stepper, uint32_t index) {
    return (crm_walls){{visit_walls, stepper->allocator, shape_of_wall}, stepper, index};
}

double crm_sight(crm_stepper *stepper, const crm_sweep_def *def, const crm_solids *solids,
                 bool bounces, crm_sighting *sighting) {
    crm_sweep_def sweep = *def;
    sweep.up = crm_vec(0, -1);
    sweep.moves = true;
    crm_strike strike;
    crm_first_strike(&sweep, solids, &strike);
    if (CRM_UNLIKELY(strike.hit.inside)) {
        bool convex = strike.whole && crm_is_convex(def->mover);
        if (bounces && convex && !stepper->opening) {
            sweep.stuck = true;
            crm_first_strike(&sweep, solids, &strike);
        } else if (!bounces && !convex) {
            crm_point_way_out(def->mover, solids, &strike.hit);
        }
    }
    const carom_hit *hit = &strike.hit;
    stepper->failed |= hit->status != CAROM_OK;
    if (!hit->hit) {
        return -1;
    }
    CRM_PREFETCH(crm_projectile_of(stepper->world, crm_body_slot(hit->body)));
    *sighting = (crm_sighting){hit->normal,  hit->point, strike.origin,
                               hit->cell,    hit->part,  crm_body_slot(hit->body),
                               !hit->inside, hit->inside};
    return hit->time;
}

static bool end_at_first_part(void *context, const carom_part *part) {
    (void)context;
    (void)part;
    return false;
}

// `leg` holds all that the mover covers.
CRM_INLINE bool may_meet_wall(const crm_mover *mover, crm_rect leg, const crm_body *wall) {
    if (!crm_is_convex(&wall->shape)) {
        crm_reach reach = crm_reach_of(crm_rect_bounds(leg));
        return !crm_visit_parts(&wall->shape, &reach, end_at_first_part, NULL);
    }
    crm_mover still;
    still.origin = wall->shape.origin;
    still.pace = crm_vec(0, 0);
    still.start = mover->start;
    still.end = mover->end;
    still.radius = crm_plain_radius(wall);
    return (mover->radius * still.radius == 0) | crm_circles_may_meet(mover, &still, true);
}

// Whether a leg within its region may meet one of the walls that are linked to it.
CRM_INLINE bool passes_near_wall(const crm_stepper *stepper, const crm_mover *mover) {
    const carom_world *world = stepper->world;
    crm_rect leg = crm_rect_around(
        crm_bounds_between(mover, mover->origin, crm_mover_origin(mover, mover->end), CRM_MARGIN));
    bool close = false;
    for (uint32_t link = mover->first_link, slot; next_wall(stepper, &link, &slot);) {
        close |= crm_rects_cross(leg, world->broad->store.rects[slot]) &
                 may_meet_wall(mover, leg, &world->bodies.items[slot]);
    }
    return close;
}

bool crm_may_touch_second_wall(const crm_stepper *stepper, const crm_mover *mover, uint32_t first) {
    const carom_world *world = stepper->world;
    crm_rect own =
        crm_rect_around(crm_bounds_between(mover, mover->origin, mover->origin, CRM_MARGIN));
    bool close = (mover->flags & CRM_MOVER_FAR) ||
                 !crm_is_convex(&world->bodies.items[first].shape) ||
                 !crm_is_convex(&crm_mover_body(stepper, mover)->shape);
    for (uint32_t link = mover->first_link, slot; next_wall(stepper, &link, &slot);) {
        close |= (slot != first) & crm_rects_cross(own, world->broad->store.rects[slot]);
    }
    return close;
}

static double sight_wall(crm_stepper *stepper, uint32_t index, crm_sighting *sighting) {
    const crm_mover *mover = &stepper->movers.items[index];
    bool bounces = mover->flags & CRM_MOVER_BOUNCES;
    if ((crm_is_zero(mover->pace) && !(bounces && stepper->opening)) ||
        !((mover->flags & CRM_MOVER_FAR) || passes_near_wall(stepper, mover))) {
        return -1;
    }
    carom_shape shape = crm_mover_shape(stepper, mover, mover->start);
    crm_walls walls = crm_walls_of(stepper, index);
    crm_sweep_def def = {.mover = &shape,
                         .delta = crm_scale(mover->pace, mover->end - mover->start)};
    return crm_sight(stepper, &def, &walls.solids, bounces, sighting);
}

bool crm_foresee_walls(crm_stepper *stepper, uint32_t index) {
    crm_sighting sighting;
    double share = sight_wall(stepper, index, &sighting);
    crm_mover *mover = &stepper->movers.items[index];
    bool refined = share > 0 && !crm_is_zero(mover->pull) &&
                   !(mover->flags & (CRM_MOVER_LEANING | CRM_MOVER_LEAVING)) &&
                   mover->refinements < WALLS_MOST_REFINEMENTS &&
                   crm_refine_leg(mover, sighting.landing, sighting.normal);
    if (refined) {
        mover->refinements++;
        mover->changed_at = ++stepper->clock;
        crm_keep_leg_in_range(mover);
        crm_cover_leg(stepper, index);
        share = sight_wall(stepper, index, &sighting);
        mover = &stepper->movers.items[index];
    }
    if (share < 0) {
        return refined;
    }
    if (sighting.inside && stepper->opening && (mover->flags & CRM_MOVER_BOUNCES)) {
        crm_note_embedded(stepper, index);
    } else {
        double time = share < 1 ? mover->start + share * (mover->end - mover->start) : mover->end;
        crm_queue_hit(stepper, index, CRM_NOBODY, crm_min(time, mover->end), &sighting);
    }
    return refined;
}

static void foresee_kicks_of(crm_stepper *stepper, uint32_t index) {
    const carom_world *world = stepper->world;
    const crm_mover *mover = &stepper->movers.items[index];
    for (uint32_t link = mover->first_link, slot; next_wall(stepper, &link, &slot);) {
        if (crm_is_zero(crm_surface_velocity(world, slot))) {
            continue;
        }
        carom_shape shape = crm_mover_shape(stepper, mover, 0);
        crm_shape_solids paddle = crm_solids_of(&world->bodies.items[slot].shape);
        paddle.one_way = world->bodies.items[slot].one_way;
        paddle.body = crm_world_handle(world, slot);
        crm_walls walls = crm_walls_of(stepper, index);
        carom_vec heading = crm_unit(crm_sub(mover->velocity, crm_surface_velocity(world, slot)));
        crm_sweep_def def = {.mover = &shape,
                             .delta = crm_scale(heading, CAROM_SLOP),
                             .around = &walls.solids,
                             .target = paddle.body};
        crm_sighting sighting;
        if (crm_sight(stepper, &def, &paddle.solids, true, &sighting) >= 0 && !sighting.inside) {
            crm_queue_hit(stepper, index, CRM_NOBODY, 0, &sighting);
        }
    }
}

void crm_foresee_kicks(crm_stepper *stepper) {
    const unsigned wanted = CRM_MOVER_BOUNCES | CRM_MOVER_WALLED;
    for (uint32_t i = 0; stepper->world->actors.count && i < stepper->awake_count; i++) {
        if ((stepper->movers.items[i].flags & wanted) == wanted && !stepper->failed) {
            foresee_kicks_of(stepper, i);
        }
    }
}
