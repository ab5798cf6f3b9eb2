// Who takes part in a step: each awake solid becomes a mover, with its first leg and region.
#include "motion/step_nudge.h"

#include <string.h>

#define ENLIST_MOVERS_PER_SPELL 16
#define ENLIST_SAMPLES 24

static bool make_room_for_movers(crm_stepper *stepper) {
    const carom_world *world = stepper->world;
    const carom_allocator *allocator = stepper->allocator;
    size_t solids = world->wakefulness.awake;
    for (uint32_t i = 1; i < world->broad->group_count; i++) {
        const crm_group *group = &world->broad->groups[i];
        unsigned sides = group->role.sides & (CRM_SIDE_SOLID | CRM_SIDE_STILL);
        solids -= sides ? 0 : group->count;
    }
    size_t spells = 1 + solids / ENLIST_MOVERS_PER_SPELL;
    crm_queue *queue = &stepper->queue;
    if (!CRM_RESERVE(allocator, stepper->sensors, world->wakefulness.awake) ||
        !CRM_RESERVE(allocator, stepper->mover_of, world->projectiles.count) ||
        !CRM_RESERVE(allocator, stepper->movers, solids) ||
        !CRM_RESERVE(allocator, stepper->regions.rects, solids) ||
        !CRM_RESERVE(allocator, stepper->regions.kinds, solids) ||
        !CRM_RESERVE(allocator, queue->spells, spells)) {
        return false;
    }
    while (stepper->mover_of.count < world->projectiles.count) {
        stepper->mover_of.items[stepper->mover_of.count++] = 0;
    }
    memset(queue->spells.items, 0, spells * sizeof *queue->spells.items);
    queue->spells.count = spells;
    queue->spell = 0;
    queue->per_second = (double)spells / crm_max(stepper->seconds, 1e-100);
    return true;
}

static double sample_usual_speed(const carom_world *world) {
    size_t awake = world->wakefulness.awake;
    size_t samples = awake < ENLIST_SAMPLES ? awake : ENLIST_SAMPLES;
    float speeds[ENLIST_SAMPLES];
    for (size_t i = 0; i < samples; i++) {
        speeds[i] = (float)crm_manhattan(
            world->projectiles.items[crm_sample_index(i, samples, awake)].velocity);
    }
    return samples ? crm_typical_size(speeds, samples) : 0;
}

// Returns whether so many in a row stand on about one spot that they may be a crowd.
static bool enlist_the_awake(crm_stepper *stepper) {
    const carom_world *world = stepper->world;

    carom_body ignores = 0;
    uint32_t flags = 0;
    uint32_t count = 0;
    carom_vec last_origin = {0, 0};
    uint32_t run = 0;
    bool crowded = false;
    for (uint32_t i = 0, awake = world->wakefulness.awake; i < awake; i++) {
        crm_projectile *projectile = &world->projectiles.items[i];
        const crm_body *body = &world->bodies.items[projectile->slot];
        if (body->flags & CRM_BODY_SENSOR) {
            stepper->sensors.items[stepper->sensors.count++] = i;
            continue;
        }
        ignores |= body->ignore;
        flags |= body->flags;
        stepper->regions.kinds.items[count] = world->broad->group_of[projectile->slot];
        crm_mover *mover = &stepper->movers.items[count];
        crm_start_mover(mover, body, projectile);
        crm_plan_leg(mover, stepper->seconds);
        crm_set_region(stepper, count++, mover, mover->origin);
        double apart = crm_manhattan(crm_sub(mover->origin, last_origin));
        run = run * (apart < 0.9F * (mover->local.right - mover->local.left)) + 1;
        crowded |= run == CRM_LEAST_CROWD;
        last_origin = mover->origin;
    }
    stepper->awake_count = stepper->movers.count = count;
    stepper->regions.rects.count = stepper->regions.kinds.count = count;

    stepper->bearing = flags & CRM_BODY_BEARS;
    stepper->picky = ignores || crm_broad_mixes_roles(world->broad);
    return crowded;
}

bool crm_enlist_movers(crm_stepper *stepper) {
    stepper->awake_count = 0;
    if (!stepper->world->wakefulness.awake) {
        return true;
    }
    if (!make_room_for_movers(stepper)) {
        return false;
    }
    crm_match_kinds(stepper);
    stepper->usual_speed = sample_usual_speed(stepper->world);
    bool crowded = enlist_the_awake(stepper);
    stepper->tracing |= stepper->sensors.count > 0;
    if (crowded) {
        crm_scatter_crowds(stepper);
        for (size_t i = 0; i < stepper->corrected.count; i++) {
            uint32_t index = stepper->corrected.items[i];
            crm_mover *mover = &stepper->movers.items[index];
            crm_set_region(stepper, index, mover, mover->origin);
        }
        stepper->corrected.count = 0;
    }
    return !stepper->failed;
}
