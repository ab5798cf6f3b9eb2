// All that may come of a leg: hits on its neighbours and walls, and its end.
#include "motion/step_filter.h"
#include "motion/step_near.h"
#include "motion/step_walls.h"

void crm_queue_own_event(crm_stepper *stepper, uint32_t index, double time, uint32_t detail) {
    uint32_t slot = stepper->movers.items[index].slot;
    crm_queue_event(stepper, (crm_event){time, index, CRM_NOBODY, slot, slot, 0, detail});
}

void crm_queue_hit(crm_stepper *stepper, uint32_t a, uint32_t b, double time,
                   const crm_sighting *sighting) {
    uint32_t detail = CRM_EVENT_SIGHTINGS + (uint32_t)stepper->sightings.count;
    uint32_t slot = stepper->movers.items[a].slot;
    if (CRM_STEP_PUSH(stepper, sightings, *sighting)) {
        crm_queue_event(stepper, (crm_event){time, a, b, slot, sighting->b_slot, 0, detail});
    }
}

CRM_INLINE void foresee_pair(crm_stepper *stepper, uint32_t a, uint32_t b) {
    if (CRM_UNLIKELY(crm_may_meet(&stepper->movers.items[a], &stepper->movers.items[b], false))) {
        crm_foresee_likely_pair(stepper, a, b);
    }
}

void crm_foresee_pair(crm_stepper *stepper, uint32_t a, uint32_t b) {
    foresee_pair(stepper, a, b);
}

// A mover that is often hit drops on the way the links to regions that have moved off.
static void foresee_neighbours(crm_stepper *stepper, uint32_t index) {
    const crm_rect *regions = stepper->regions.rects.items;
    uint32_t *place = &stepper->movers.items[index].first_link;
    bool busy = stepper->movers.items[index].work > 2;
    while (*place != CRM_NOBODY) {
        uint32_t link = *place;
        crm_neighbour *neighbour = &stepper->links.items[link];
        if (neighbour->other & CRM_WALL_LINK) {
            place = &neighbour->next;
        } else if (CRM_UNLIKELY(busy &&
                                !crm_rects_cross(regions[index], regions[neighbour->other]))) {
            *place = neighbour->next;
            neighbour->next = stepper->spare_link;
            stepper->spare_link = link;
        } else {
            foresee_pair(stepper, index, neighbour->other);
            place = &neighbour->next;
        }
    }
}

CRM_INLINE void foresee_turn(crm_stepper *stepper, uint32_t index) {
    const crm_mover *mover = &stepper->movers.items[index];
    if (mover->end < stepper->seconds) {
        crm_queue_own_event(stepper, index, mover->end, CRM_EVENT_TURN);
    }
}

CRM_INLINE bool may_hit_wall(const crm_stepper *stepper, uint32_t index) {
    return stepper->movers.items[index].flags & (CRM_MOVER_WALLED | CRM_MOVER_FAR);
}

void crm_foresee(crm_stepper *stepper, uint32_t index) {
    crm_cover_leg(stepper, index);
    if (may_hit_wall(stepper, index)) {
        crm_foresee_walls(stepper, index);
    }
    foresee_neighbours(stepper, index);
    foresee_turn(stepper, index);
}

static void link_swept_pairs(crm_stepper *stepper) {
    crm_rows *rows = &stepper->rows;
    size_t pairs = rows->pairs.count;
    size_t first = stepper->links.count;
    if (pairs > (CRM_NOBODY - first) / 4) {
        stepper->failed = !carom_set_error(CAROM_ERROR_LIMIT, "%zu pairs are over 2^30", pairs);
        return;
    }
    if (!CRM_RESERVE(stepper->allocator, stepper->links, first + 2 * pairs) ||
        !CRM_RESERVE(stepper->allocator, stepper->found, pairs)) {
        stepper->failed = true;
        return;
    }
    crm_mover *movers = stepper->movers.items;
    crm_neighbour *links = stepper->links.items;
    uint32_t link = (uint32_t)first;
    const crm_rows swept = *rows;
    uint32_t *likely = stepper->found.items;
    size_t count = 0;
    for (size_t i = 0; i < pairs; i++, link += 2) {
        uint32_t a = crm_rows_lower(&swept, i);
        uint32_t b = crm_rows_higher(&swept, i);
        likely[count] = (uint32_t)i;
        count += crm_may_meet(&movers[a], &movers[b], true);
        links[link] = (crm_neighbour){b, movers[a].first_link};
        links[link + 1] = (crm_neighbour){a, movers[b].first_link};
        movers[a].first_link = link;
        movers[b].first_link = link + 1;
    }
    stepper->links.count = link;
    for (size_t i = 0; i < count; i++) {
        crm_foresee_likely_pair(stepper, crm_rows_lower(rows, likely[i]),
                                crm_rows_higher(rows, likely[i]));
    }
}

bool crm_foresee_first_legs(crm_stepper *stepper) {
    // So far a mover is linked to still bodies alone. Those near any are listed as changed.
    stepper->changed.count = 0;
    for (uint32_t i = 0; i < stepper->awake_count; i++) {
        const crm_mover *mover = &stepper->movers.items[i];
        if (mover->first_link != CRM_NOBODY) {
            foresee_neighbours(stepper, i);
        }
        if (may_hit_wall(stepper, i)) {
            (void)CRM_STEP_PUSH(stepper, changed, i);
        }
        foresee_turn(stepper, i);
    }
    link_swept_pairs(stepper);
    for (size_t i = 0; i < stepper->changed.count && !stepper->failed; i++) {
        uint32_t index = stepper->changed.items[i];
        if (crm_foresee_walls(stepper, index)) {
            foresee_neighbours(stepper, index);
            foresee_turn(stepper, index);
        }
    }
    return !stepper->failed;
}
