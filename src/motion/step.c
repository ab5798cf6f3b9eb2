// A step from beginning to end, and the scratch memory that it keeps. stepper.h has the map.
#include "motion/step_walls.h"

// Rounds that the busiest movers may share, beyond their own.
#define STEP_SPARE_WORK (1U << 20)

// The lists that each step starts afresh.
// clang-format off
#define STEP_LISTS(X)                                                                              \
    X(movers) X(sensors) X(beds) X(woken)                                                          \
    X(regions.rects) X(regions.kinds) X(scenery) X(links) X(found)                                 \
    X(embedded) X(corrected) X(shifts) X(nudges)                                                   \
    X(queue.heap) X(queue.later) X(queue.spells) X(sightings)                                      \
    X(contacts) X(batch) X(changed) X(huddle.members) X(huddle.demands) X(supports)                \
    X(roused) X(footprints) X(waypoints) X(routes) X(flown) X(keys) X(hits) X(waiting)
// clang-format on
#define STEP_FREE_LIST(name) CRM_LIST_FREE(allocator, stepper->name);
#define STEP_EMPTY_LIST(name) stepper->name.count = 0;

static void free_stepper(crm_stepper *stepper) {
    const carom_allocator *allocator = stepper->allocator;
    crm_rows_free(&stepper->rows);
    crm_grid_free(&stepper->grid);
    CRM_LIST_FREE(allocator, stepper->mover_of);
    STEP_LISTS(STEP_FREE_LIST)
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
    STEP_LISTS(STEP_EMPTY_LIST)
    stepper->failed = stepper->grid.filled = false;
    stepper->opening = true;
    stepper->tracing = crm_has_sensors(world);
    stepper->seconds = seconds;
    stepper->now = 0;
    stepper->clock = stepper->round = 0;
    stepper->instant = 1;
    stepper->spare_work = STEP_SPARE_WORK;
    stepper->spare_link = CRM_NOBODY;
    stepper->waiting_count = 0;
    return stepper;
}

// Works out the whole step, and leaves the world as it was but for the sleepers that it woke.
static bool work_out_step(crm_stepper *stepper) {
    unsigned shortages = crm_shortages();
    if (!crm_wake_the_disturbed(stepper) || !crm_enlist_movers(stepper)) {
        return false;
    }
    if (stepper->awake_count) {
        if (!crm_link_first_regions(stepper) || !crm_foresee_first_legs(stepper) ||
            !crm_correct_embedding(stepper)) {
            return false;
        }
        crm_foresee_kicks(stepper);
        crm_run_events(stepper);
    }
    return !stepper->failed && crm_shortages() == shortages;
}

carom_step carom_world_step(carom_world *world, double seconds) {
    if (!crm_check_pointer("world", world) || !crm_check_size("seconds", seconds)) {
        return (carom_step){.status = crm_last_status()};
    }
    if (seconds == 0) {
        return (carom_step){.status = CAROM_OK};
    }
    crm_stepper *stepper = fresh_stepper(world, seconds);
    if (!stepper) {
        return (carom_step){.status = crm_last_status()};
    }
    if (!work_out_step(stepper) || !crm_finish_step(stepper)) {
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
