// A mass of balls that are deep in each other swells about its middle. Parted pair by pair, it
// would take a step for each of its layers.
#include "index/sort.h"
#include "motion/step_nudge.h"

#include <string.h>

// How many times over the balls' bounds cover those of a mass that swells.
#define SWELL_LEAST_COVER 2.0
// Afterwards they cover about 0.4 of a disc, which is this many times the square of its radius.
#define SWELL_AREA_OF_RADIUS 1.25

static carom_bounds bounds_of_mover(const crm_mover *mover) {
    return crm_bounds_between(mover, mover->origin, mover->origin, 0);
}

// Claims an awake, embedded mover for the mass, whose slots are listed as the batch.
static void join_mass(crm_stepper *stepper, uint32_t index) {
    if (index < stepper->awake_count) {
        crm_mover *mover = &stepper->movers.items[index];
        if ((mover->flags & (CRM_MOVER_EMBEDDED | CRM_MOVER_MASSED)) == CRM_MOVER_EMBEDDED) {
            mover->flags |= CRM_MOVER_MASSED;
            (void)CRM_STEP_PUSH(stepper, batch, mover->slot);
        }
    }
}

static bool gather_mass(crm_stepper *stepper, uint32_t first) {
    const crm_mover *movers = stepper->movers.items;
    const crm_neighbour *links = stepper->links.items;
    stepper->batch.count = 0;
    join_mass(stepper, first);
    for (size_t i = 0; i < stepper->batch.count; i++) {
        const crm_mover *mover = &movers[crm_mover_of(stepper, stepper->batch.items[i])];
        for (uint32_t link = mover->first_link; link != CRM_NOBODY; link = links[link].next) {
            uint32_t other = links[link].other;
            if (other < stepper->awake_count && !(movers[other].flags & CRM_MOVER_MASSED) &&
                crm_bounds_touch(bounds_of_mover(mover), bounds_of_mover(&movers[other]))) {
                join_mass(stepper, other);
            }
        }
    }
    return stepper->batch.count >= CRM_LEAST_CROWD;
}

static const crm_mover *mover_in_mass(crm_stepper *stepper, size_t place) {
    return &stepper->movers.items[crm_mover_of(stepper, stepper->batch.items[place])];
}

// Each ball goes straight out, to where those nearer the middle would have room. The outermost go
// first, so that they are in no one's way.
static void swell_mass(crm_stepper *stepper) {
    size_t count = stepper->batch.count;
    if (!crm_sort_slots(stepper, &stepper->batch)) {
        stepper->failed = true;
        return;
    }
    carom_bounds all = bounds_of_mover(mover_in_mass(stepper, 0));
    double area = 0;
    for (size_t i = 0; i < count; i++) {
        all = crm_bounds_union(all, bounds_of_mover(mover_in_mass(stepper, i)));
        area += crm_bounds_area(bounds_of_mover(mover_in_mass(stepper, i)));
    }
    if (area < SWELL_LEAST_COVER * crm_bounds_area(all)) {
        return;
    }
    carom_vec middle = crm_bounds_middle(all);
    uint64_t *keys = stepper->keys.items; // sorting the slots has made room
    for (size_t i = 0; i < count; i++) {
        float distance =
            (float)crm_length(crm_sub(crm_mover_center(mover_in_mass(stepper, i)), middle));
        uint32_t bits; // which are in the same order as the distances
        memcpy(&bits, &distance, sizeof bits);
        keys[i] = (uint64_t)bits << 32 | i;
    }
    keys = crm_sort_keys(keys, keys + count, count, 32, 32);
    stepper->round++;
    for (size_t i = count; i-- > 0 && !stepper->failed;) {
        const crm_mover *mover = mover_in_mass(stepper, (uint32_t)keys[i]);
        carom_vec out = crm_sub(crm_mover_center(mover), middle);
        double length = sqrt(crm_max(area, 0) / SWELL_AREA_OF_RADIUS) - crm_length(out);
        carom_vec way = crm_length(out) > CAROM_SLOP ? crm_unit(out) : crm_nth_direction(i);
        area -= crm_bounds_area(bounds_of_mover(mover));
        if (length > 0) {
            crm_nudge(stepper, (uint32_t)(mover - stepper->movers.items), crm_scale(way, length),
                      CRM_PAST_ENTERED_MOVERS);
        }
    }
}

void crm_swell_masses(crm_stepper *stepper) {
    for (size_t i = 0; i < stepper->embedded.count && !stepper->failed; i++) {
        if (gather_mass(stepper, crm_mover_of(stepper, stepper->embedded.items[i]))) {
            swell_mass(stepper);
        }
    }
}
