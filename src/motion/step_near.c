#include "motion/step_near.h"

#define REGION_MOST_CROWD 1024

void crm_match_kinds(crm_stepper *stepper) {
    const crm_broad *broad = stepper->world->broad;
    stepper->awake_kinds = stepper->still_kinds = 0;
    for (uint32_t i = 1; i < broad->group_count; i++) {
        crm_broad_role role = broad->groups[i].role;
        role.fixed = false;
        stepper->meets[i] = 0;
        if (!broad->groups[i].count || !(role.sides & CRM_SIDE_SOLID)) {
            continue;
        }
        for (uint32_t j = 1; j < broad->group_count; j++) {
            const crm_group *other = &broad->groups[j];
            if (other->count && (other->role.sides & CRM_SIDE_SOLID) &&
                crm_roles_meet(role, other->role)) {
                stepper->meets[i] |= (uint64_t)1 << j;
            }
        }
        bool still = role.sides & CRM_SIDE_STILL;
        stepper->still_kinds |= (uint64_t)still << i;
        // The last kind may be a mixture.
        stepper->awake_kinds |= (uint64_t)(!still || i == CRM_MAX_KINDS - 1) << i;
    }
}

void crm_search_still(crm_stepper *stepper, crm_reach *reach, uint64_t kinds, crm_id_fn visitor,
                      void *context) {
    if (!crm_broad_search_groups(stepper->world->broad, reach, kinds & stepper->still_kinds,
                                 visitor, context)) {
        stepper->failed = true;
    }
}

// A few times the mover's size, or a few dozen pixels for something tiny.
static float first_stride(const crm_mover *mover) {
    float size = crm_rect_size(mover->local);
    return size > CAROM_SLOP ? crm_maxf(4 * size, crm_minf(32 * size, 32)) : 32;
}

// Whether it can meet nothing but walls, which it finds without a region.
static bool meets_only_walls(const crm_stepper *stepper, uint32_t index) {
    const carom_world *world = stepper->world;
    return !(stepper->meets[stepper->regions.kinds.items[index]] & stepper->awake_kinds) &&
           world->projectiles.count == world->wakefulness.awake;
}

CRM_NOINLINE void crm_set_fast_region(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    mover->stride = mover->stride > 0 ? mover->stride : first_stride(mover);
    double speed = crm_manhattan(mover->pace);
    double horizon = mover->end;
    if (speed * (mover->end - stepper->now) > mover->stride) {
        mover->flags |= CRM_MOVER_FAR;
        horizon = stepper->now;
        if (!meets_only_walls(stepper, index)) {
            horizon += crm_max(mover->stride / speed, stepper->now * 0x1p-50);
            crm_queue_own_event(stepper, index, horizon, CRM_EVENT_HORIZON);
        }
    }
    stepper->regions.rects.items[index] = crm_rect_around(
        crm_bounds_between(mover, crm_mover_origin(mover, stepper->now),
                           crm_mover_origin(mover, horizon), 2 * CRM_REGION_MARGIN));
}

static void link_neighbour(crm_stepper *stepper, uint32_t index, uint32_t other) {
    crm_mover *mover = &stepper->movers.items[index];
    crm_neighbour neighbour = {other, mover->first_link};
    mover->flags |= other & CRM_WALL_LINK ? CRM_MOVER_WALLED : 0;
    if (stepper->spare_link != CRM_NOBODY) {
        mover->first_link = stepper->spare_link;
        stepper->spare_link = stepper->links.items[mover->first_link].next;
        stepper->links.items[mover->first_link] = neighbour;
    } else if (CRM_STEP_PUSH(stepper, links, neighbour)) {
        mover->first_link = (uint32_t)stepper->links.count - 1;
    }
}

static void unlink_neighbours(crm_stepper *stepper, crm_mover *mover) {
    while (mover->first_link != CRM_NOBODY) {
        uint32_t link = mover->first_link;
        mover->first_link = stepper->links.items[link].next;
        stepper->links.items[link].next = stepper->spare_link;
        stepper->spare_link = link;
    }
    crm_clear_mover_flags(mover, CRM_MOVER_WALLED);
}

uint32_t crm_mover_of(crm_stepper *stepper, uint32_t slot) {
    const carom_world *world = stepper->world;
    const crm_body *body = &world->bodies.items[slot];
    uint32_t *known = &stepper->mover_of.items[body->projectile - 1];
    size_t count = stepper->movers.count;
    if (*known < count && stepper->movers.items[*known].slot == slot) {
        return *known;
    }
    if (!CRM_RESERVE(stepper->allocator, stepper->movers, count + 1) ||
        !CRM_STEP_PUSH(stepper, regions.rects, world->broad->store.rects[slot]) ||
        !CRM_STEP_PUSH(stepper, regions.kinds, world->broad->group_of[slot])) {
        stepper->failed = true;
        return CRM_NOBODY;
    }
    crm_mover *mover = &stepper->movers.items[stepper->movers.count++];
    crm_start_mover(mover, body, crm_projectile_of(world, slot));
    mover->pace = mover->pull = crm_vec(0, 0);
    mover->end = stepper->seconds;
    mover->flags |= CRM_MOVER_IDLE;
    if (!crm_stays_put(mover->projectile)) {
        mover->flags |= CRM_MOVER_SUPPORTED | CRM_MOVER_PROPPED;
    }
    return *known = (uint32_t)count;
}

// Lists as found the movers that are new neighbours.
static void link_movers(const crm_neighbour_search *search, uint32_t other) {
    crm_stepper *stepper = search->stepper;
    link_neighbour(stepper, search->index, other);
    if (!crm_rects_cross(search->old_region, stepper->regions.rects.items[other])) {
        if (!(stepper->movers.items[other].flags & CRM_MOVER_IDLE)) {
            link_neighbour(stepper, other, search->index);
        }
        (void)CRM_STEP_PUSH(stepper, found, other);
    }
}

bool crm_link_still_body(void *context, uint32_t slot) {
    const crm_neighbour_search *search = context;
    crm_stepper *stepper = search->stepper;
    const carom_world *world = stepper->world;
    if (!crm_rects_cross(search->region, world->broad->store.rects[slot]) ||
        crm_is_awake(world, slot) || !crm_selects(&search->blockers, world, slot)) {
        return true;
    }
    if (!(world->bodies.items[slot].flags & CRM_BODY_BOUNCES)) {
        link_neighbour(stepper, search->index, CRM_WALL_LINK | slot);
        return true;
    }
    uint32_t other = crm_mover_of(stepper, slot);
    if (other != CRM_NOBODY && (stepper->movers.items[other].flags & CRM_MOVER_IDLE)) {
        link_movers(search, other);
    }
    return !stepper->failed;
}

static void link_still_bodies(crm_neighbour_search *search) {
    crm_stepper *stepper = search->stepper;
    if (stepper->scenery.count <= CRM_FEW_STILL_BODIES &&
        crm_rect_holds(stepper->scene, search->region)) {
        for (size_t i = 0; i < stepper->scenery.count; i++) {
            crm_link_still_body(search, stepper->scenery.items[i]);
        }
        return;
    }
    crm_reach reach = crm_reach_of(crm_rect_bounds(search->region));
    crm_search_still(stepper, &reach, stepper->meets[stepper->regions.kinds.items[search->index]],
                     crm_link_still_body, search);
}

static bool link_found_mover(void *context, uint32_t other) {
    crm_neighbour_search *search = context;
    const crm_stepper *stepper = search->stepper;
    if (crm_selects(&search->blockers, stepper->world, stepper->movers.items[other].slot)) {
        link_movers(search, other);
        search->crowd++;
    }
    return true;
}

// Returns how many movers it has for neighbours, idle ones aside.
static size_t renew_region(crm_stepper *stepper, uint32_t index) {
    crm_grid *grid = &stepper->grid;
    stepper->found.count = 0;
    if (stepper->failed ||
        (!grid->filled && !crm_grid_fill(grid, stepper->awake_count, stepper->awake_kinds))) {
        stepper->failed = true;
        return 0;
    }
    crm_mover *mover = &stepper->movers.items[index];
    if (!(mover->flags & CRM_MOVER_IDLE)) {
        crm_grid_remove(grid, index);
    }
    crm_clear_mover_flags(mover, CRM_MOVER_IDLE);
    unlink_neighbours(stepper, mover);
    crm_rect old_region = stepper->regions.rects.items[index];
    crm_set_region(stepper, index, mover, crm_mover_origin(mover, stepper->now));
    crm_neighbour_search search = crm_neighbour_search_of(stepper, index);
    search.old_region = old_region;
    uint64_t kinds = stepper->meets[stepper->regions.kinds.items[index]];
    if (!crm_grid_search(grid, search.region, kinds, link_found_mover, &search) ||
        !crm_grid_put(grid, index)) {
        stepper->failed = true;
        return 0;
    }
    link_still_bodies(&search);
    return search.crowd;
}

void crm_cover_leg(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    carom_bounds leg = crm_bounds_between(mover, mover->origin, crm_mover_origin(mover, mover->end),
                                          CRM_REGION_MARGIN);
    crm_clear_mover_flags(mover, CRM_MOVER_FAR);
    if (CRM_UNLIKELY(!crm_bounds_hold(crm_rect_bounds(stepper->regions.rects.items[index]), leg) ||
                     (mover->flags & CRM_MOVER_IDLE))) {
        mover->stride = 0;
        renew_region(stepper, index);
    }
}

void crm_pass_horizon(crm_stepper *stepper, uint32_t index) {
    size_t crowd = renew_region(stepper, index);
    for (size_t i = 0; i < stepper->found.count; i++) {
        crm_foresee_pair(stepper, index, stepper->found.items[i]);
    }
    // A longer stride pays unless the crowd grows faster than it, as round a slanting path.
    crm_mover *mover = &stepper->movers.items[index];
    bool pays = 2 * crowd <= 5 * (size_t)mover->crowd && crowd < REGION_MOST_CROWD;
    mover->stride = crm_maxf(mover->stride * (crowd < 8 ? 4.0F
                                              : pays    ? 2.0F
                                                        : 0.5F),
                             first_stride(mover));
    mover->crowd = (uint16_t)(crowd < REGION_MOST_CROWD ? crowd : REGION_MOST_CROWD);
}
