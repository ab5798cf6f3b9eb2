// The first links of a step, made for all movers at once. The still bodies are gone through one by
// one if they are few, swept along with the movers if they are no more than those, and otherwise
// searched for by each mover.
#include "motion/step_near.h"

#define LINK_BATCH 16

CRM_INLINE bool scenery_is_sweepable(const crm_stepper *stepper) {
    return stepper->scenery.count <= 2 * stepper->awake_count + CRM_FEW_STILL_BODIES;
}

static bool list_scenery(void *context, uint32_t slot) {
    crm_stepper *stepper = context;
    return crm_is_awake(stepper->world, slot) ||
           (CRM_STEP_PUSH(stepper, scenery, slot) && scenery_is_sweepable(stepper));
}

static void link_to_all_near(crm_stepper *stepper, uint32_t slot) {
    const crm_quad edges = quad_load(&stepper->world->broad->store.rects[slot]);
    const crm_rect *regions = stepper->regions.rects.items;
    for (uint32_t i = 0, count = (uint32_t)stepper->awake_count; i < count; i++) {
        if (CRM_UNLIKELY(crm_edges_cross(edges, quad_load(&regions[i])))) {
            crm_neighbour_search search = crm_neighbour_search_of(stepper, i);
            crm_link_still_body(&search, slot);
            regions = stepper->regions.rects.items; // an idle mover may have been added
        }
    }
}

// Sweeps the regions together with so much of the scenery, and takes that out of the pairs.
static bool sweep_regions(crm_stepper *stepper, size_t scenery) {
    const crm_broad *broad = stepper->world->broad;
    crm_regions *regions = &stepper->regions;
    size_t awake = stepper->awake_count;
    size_t count = awake + scenery;
    if (!CRM_RESERVE(stepper->allocator, regions->rects, count) ||
        !CRM_RESERVE(stepper->allocator, regions->kinds, count)) {
        return false;
    }
    uint64_t present = stepper->awake_kinds;
    for (size_t i = awake; i < count; i++) {
        regions->rects.items[i] = broad->store.rects[stepper->scenery.items[i - awake]];
        regions->kinds.items[i] = broad->group_of[stepper->scenery.items[i - awake]];
        present |= (uint64_t)1 << regions->kinds.items[i];
    }
    uint64_t meets[CRM_MAX_KINDS] = {0};
    for (uint64_t kinds = present; kinds; kinds &= kinds - 1) {
        int kind = crm_lowest_bit(kinds);
        meets[kind] = stepper->meets[kind] &
                      (stepper->awake_kinds >> kind & 1 ? present : stepper->awake_kinds);
    }
    crm_rows *rows = &stepper->rows;
    crm_rows_input input = {regions->rects.items, count, regions->kinds.items, meets};
    if (!crm_rows_sweep(rows, &input)) {
        return false;
    }
    if (!scenery) {
        return true;
    }
    size_t kept = 0;
    for (size_t i = 0, pairs = rows->pairs.count; i < pairs; i++) {
        if (crm_rows_higher(rows, i) < awake) {
            rows->pairs.items[kept++] = rows->pairs.items[i];
        } else if (crm_rows_lower(rows, i) < awake) {
            crm_neighbour_search search = crm_neighbour_search_of(stepper, crm_rows_lower(rows, i));
            crm_link_still_body(&search, stepper->scenery.items[crm_rows_higher(rows, i) - awake]);
        }
    }
    rows->pairs.count = kept;
    return true;
}

static bool fetch_still_body(void *context, uint32_t slot) {
    crm_stepper *stepper = context;
    const crm_body *body = &stepper->world->bodies.items[slot];
    crm_prefetch_body(body);
    CRM_PREFETCH(&body->projectile);
    CRM_PREFETCH(&stepper->world->broad->store.rects[slot]);
    return CRM_STEP_PUSH(stepper, batch, slot);
}

// Searches for several movers before it looks at what it found, which meanwhile comes from memory.
static void link_batch(crm_stepper *stepper, uint32_t first, uint32_t count) {
    size_t ends[LINK_BATCH];
    stepper->batch.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        crm_reach reach = crm_reach_of(crm_rect_bounds(stepper->regions.rects.items[first + i]));
        crm_search_still(stepper, &reach, stepper->meets[stepper->regions.kinds.items[first + i]],
                         fetch_still_body, stepper);
        ends[i] = stepper->batch.count;
    }
    size_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        crm_neighbour_search search = crm_neighbour_search_of(stepper, first + i);
        while (next < ends[i]) {
            crm_link_still_body(&search, stepper->batch.items[next++]);
        }
    }
    stepper->found.count = 0;
}

// Kinds tell who meets whom, but for `ignore` and for the last kind, which may be a mixture.
static void drop_pairs_that_ignore(crm_stepper *stepper) {
    const carom_world *world = stepper->world;
    crm_rows *rows = &stepper->rows;
    size_t kept = 0;
    for (size_t i = 0; i < rows->pairs.count; i++) {
        uint32_t a = stepper->movers.items[crm_rows_lower(rows, i)].slot;
        crm_selection blockers = crm_blockers_of(world, crm_world_handle(world, a));
        if (crm_selects(&blockers, world, stepper->movers.items[crm_rows_higher(rows, i)].slot)) {
            rows->pairs.items[kept++] = rows->pairs.items[i];
        }
    }
    rows->pairs.count = kept;
}

static crm_rect union_of_rects(const crm_rect *rects, size_t count) {
    crm_quad least = quad_all(INFINITY);
    crm_quad most = quad_all(-INFINITY);
    for (size_t i = 0; i < count; i++) {
        least = quad_min(least, quad_load(&rects[i]));
        most = quad_max(most, quad_load(&rects[i]));
    }
    return crm_rect_of(quad_lows(least, quad_highs(most, most)));
}

bool crm_link_first_regions(crm_stepper *stepper) {
    uint32_t awake = (uint32_t)stepper->awake_count;
    uint64_t wanted = 0;
    for (uint64_t kinds = stepper->awake_kinds; kinds; kinds &= kinds - 1) {
        wanted |= stepper->meets[crm_lowest_bit(kinds)];
    }
    stepper->scene = union_of_rects(stepper->regions.rects.items, awake);
    crm_reach reach = crm_reach_of(crm_rect_bounds(stepper->scene));
    crm_search_still(stepper, &reach, wanted, list_scenery, stepper);
    bool few = stepper->scenery.count <= CRM_FEW_STILL_BODIES;
    bool many = !scenery_is_sweepable(stepper);
    if (stepper->failed || !sweep_regions(stepper, few || many ? 0 : stepper->scenery.count)) {
        return false;
    }
    for (size_t i = 0; few && i < stepper->scenery.count; i++) {
        link_to_all_near(stepper, stepper->scenery.items[i]);
    }
    for (uint32_t i = 0; many && i < awake && !stepper->failed; i += LINK_BATCH) {
        link_batch(stepper, i, awake - i < LINK_BATCH ? awake - i : LINK_BATCH);
    }
    if (stepper->picky) {
        drop_pairs_that_ignore(stepper);
    }
    return !stepper->failed;
}
