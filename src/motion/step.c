// A step from its beginning to its end: who takes part, and the scratch memory that it keeps.
#include "motion/stepper.h"

#include <string.h>

// Rounds that the busiest movers may share, beyond their own.
#define STEP_SPARE_WORK (1U << 20)

#define STEP_MOVERS_PER_SPELL 16

static void free_stepper(crm_stepper *stepper) {
    const carom_allocator *allocator = stepper->allocator;
    crm_rows_free(&stepper->rows);
    crm_grid_free(&stepper->grid);
    CRM_LIST_FREE(allocator, stepper->movers);
    CRM_LIST_FREE(allocator, stepper->mover_of);
    CRM_LIST_FREE(allocator, stepper->regions.rects);
    CRM_LIST_FREE(allocator, stepper->regions.kinds);
    CRM_LIST_FREE(allocator, stepper->links);
    CRM_LIST_FREE(allocator, stepper->queue.heap);
    CRM_LIST_FREE(allocator, stepper->queue.later);
    CRM_LIST_FREE(allocator, stepper->queue.spells);
    CRM_LIST_FREE(allocator, stepper->sightings);
    CRM_LIST_FREE(allocator, stepper->contacts);
    CRM_LIST_FREE(allocator, stepper->huddle.members);
    CRM_LIST_FREE(allocator, stepper->huddle.demands);
    crm_indexes *lists[] = {&stepper->found,    &stepper->batch,   &stepper->changed,
                            &stepper->embedded, &stepper->woken,   &stepper->sensors,
                            &stepper->roused,   &stepper->scenery, &stepper->beds,
                            &stepper->corrected};
    for (size_t i = 0; i < sizeof lists / sizeof lists[0]; i++) {
        CRM_LIST_FREE(allocator, *lists[i]);
    }
    CRM_LIST_FREE(allocator, stepper->shifts);
    CRM_LIST_FREE(allocator, stepper->supports);
    CRM_LIST_FREE(allocator, stepper->nudges);
    CRM_LIST_FREE(allocator, stepper->footprints);
    CRM_LIST_FREE(allocator, stepper->waypoints);
    CRM_LIST_FREE(allocator, stepper->routes);
    CRM_LIST_FREE(allocator, stepper->flown);
    CRM_LIST_FREE(allocator, stepper->keys);
    CRM_LIST_FREE(allocator, stepper->hits);
    CRM_LIST_FREE(allocator, stepper->waiting);
    crm_free(allocator, stepper, 1, sizeof *stepper);
}

// The world's stepper, made by its first step, with nothing left of the last. NULL if memory ran
// out.
static crm_stepper *fresh_stepper(carom_world *world, double seconds) {
    if (!world->stepper) {
        crm_stepper *made = crm_allocate_zeroed(&world->allocator, 1, sizeof *made);
        if (!made) {
            return NULL;
        }
        made->world = world;
        made->allocator = made->rows.allocator = made->grid.allocator = &world->allocator;
        made->rows.kernels = world->broad->rows.kernels;
        made->grid.regions = &made->regions;
        world->stepper = made;
        world->free_stepper = free_stepper;
    }
    crm_stepper *stepper = world->stepper;
    stepper->failed = stepper->grid.filled = false;
    stepper->opening = true;
    stepper->seconds = seconds;
    stepper->now = 0;
    stepper->clock = stepper->round = 0;
    stepper->instant = 1;
    stepper->spare_work = STEP_SPARE_WORK;
    stepper->spare_link = CRM_NOBODY;
    stepper->waiting_count = 0;
    stepper->movers.count = stepper->regions.rects.count = stepper->regions.kinds.count = 0;
    stepper->links.count = stepper->sightings.count = stepper->beds.count =
        stepper->corrected.count = 0;
    stepper->contacts.count = stepper->embedded.count = stepper->supports.count = 0;
    stepper->sensors.count = stepper->footprints.count = stepper->waypoints.count = 0;
    stepper->flown.count = stepper->hits.count = stepper->waiting.count = 0;
    return stepper;
}

// Makes a mover of each awake solid, and lists the awake sensors.
static bool enlist_the_awake(crm_stepper *stepper) {
    const carom_world *world = stepper->world;
    const carom_allocator *allocator = stepper->allocator;
    uint32_t awake = world->wakefulness.awake;
    if (!CRM_RESERVE(allocator, stepper->sensors, awake) ||
        !CRM_RESERVE(allocator, stepper->mover_of, world->projectiles.count)) {
        return false;
    }
    while (stepper->mover_of.count < world->projectiles.count) {
        stepper->mover_of.items[stepper->mover_of.count++] = 0;
    }
    uint64_t kinds = 0;
    carom_body ignores = 0;
    uint32_t flags = 0;
    double speeds = 0;
    carom_vec last_origin = {0, 0};
    size_t run = 0;
    stepper->huddled = false;
    for (uint32_t i = 0; i < awake; i++) {
        crm_projectile *projectile = &world->projectiles.items[i];
        const crm_body *body = &world->bodies.items[projectile->slot];
        if (body->flags & CRM_BODY_SENSOR) {
            stepper->sensors.items[stepper->sensors.count++] = i;
            continue;
        }
        size_t count = stepper->movers.count;
        if (!CRM_RESERVE(allocator, stepper->movers, count + 1) ||
            !CRM_PUSH(allocator, stepper->regions.kinds,
                      world->broad->group_of[projectile->slot])) {
            return false;
        }
        crm_mover *mover = &stepper->movers.items[stepper->movers.count++];
        crm_start_mover(mover, body, projectile);
        crm_plan_leg(mover, stepper->seconds);
        kinds |= (uint64_t)1 << world->broad->group_of[projectile->slot];
        ignores |= body->ignore;
        flags |= body->flags;
        bool huddles = crm_manhattan(crm_sub(mover->origin, last_origin)) <
                       0.9F * (mover->local.right - mover->local.left);
        run = huddles ? run + 1 : 1;
        stepper->huddled |= run == CRM_LEAST_CROWD;
        last_origin = mover->origin;
        speeds += crm_manhattan(mover->pace);
    }
    stepper->awake_count = stepper->movers.count;
    stepper->tracing = stepper->sensors.count || crm_has_sensors(world);
    stepper->awake_kinds = kinds;
    stepper->awake_flags = flags;
    stepper->picky = ignores || crm_broad_mixes_roles(world->broad);
    stepper->usual_speed = stepper->awake_count ? speeds / (double)stepper->awake_count : 0;
    return CRM_RESERVE(allocator, stepper->regions.rects, stepper->awake_count);
}

static bool open_queue(crm_stepper *stepper) {
    crm_queue *queue = &stepper->queue;
    size_t spells = 1 + stepper->awake_count / STEP_MOVERS_PER_SPELL;
    queue->heap.count = queue->later.count = queue->spells.count = queue->spell = 0;
    if (!CRM_RESERVE(stepper->allocator, queue->spells, spells)) {
        return false;
    }
    memset(queue->spells.items, 0, spells * sizeof *queue->spells.items);
    queue->spells.count = spells;
    queue->per_second = (double)spells / crm_max(stepper->seconds, 1e-100);
    return true;
}

static bool move_the_solids(crm_stepper *stepper) {
    if (!open_queue(stepper)) {
        return false;
    }
    if (stepper->huddled) {
        crm_scatter_crowds(stepper);
    }
    if (!stepper->failed) {
        crm_open_regions(stepper);
    }
    if (!stepper->failed) {
        crm_foresee_all(stepper);
    }
    if (!stepper->failed) {
        crm_correct_embedding(stepper);
    }
    for (uint32_t i = 0; stepper->world->actors.count && i < stepper->awake_count; i++) {
        unsigned wanted = CRM_MOVER_BOUNCES | CRM_MOVER_WALLED;
        if ((stepper->movers.items[i].flags & wanted) == wanted && !stepper->failed) {
            crm_foresee_kicks(stepper, i);
        }
    }
    crm_run_events(stepper);
    return !stepper->failed;
}

carom_step carom_world_step(carom_world *world, double seconds) {
    if (!crm_check_pointer("world", world) || !crm_check_size("seconds", seconds)) {
        return (carom_step){.status = crm_last_status()};
    }
    if (seconds == 0) {
        return (carom_step){.status = CAROM_OK};
    }
    unsigned shortages = crm_shortages();
    crm_stepper *stepper = fresh_stepper(world, seconds);
    if (!stepper) {
        return (carom_step){.status = crm_last_status()};
    }
    if ((world->wakefulness.disturbance_count && !crm_wake_the_disturbed(stepper)) ||
        !enlist_the_awake(stepper) || (stepper->awake_count && !move_the_solids(stepper)) ||
        crm_shortages() != shortages || !crm_finish_step(stepper)) {
        crm_undo_waking(stepper);
        return (carom_step){.status = crm_last_status()};
    }
    world->step_count++;
    for (size_t i = 0; world->trails.count && i < stepper->hits.count; i++) {
        crm_trail_step_hit(world, &stepper->hits.items[i]);
    }
    return (carom_step){stepper->hits.items,
                        stepper->hits.count,
                        stepper->waiting.items,
                        stepper->waiting.count,
                        seconds,
                        CAROM_OK};
}

bool carom_world_is_at_rest(const carom_world *world) {
    if (!crm_check_pointer("world", world)) {
        return false;
    }
    for (uint32_t i = 0; i < world->wakefulness.awake; i++) {
        if (!crm_stays_put(&world->projectiles.items[i])) {
            return false;
        }
    }
    return !world->wakefulness.support_lost;
}
