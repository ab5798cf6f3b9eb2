// A crowd of balls that was spawned on one spot is laid out like the seeds of a sunflower. That
// comes before any pairs are looked for, since in such a crowd every two are a pair.
#include "motion/step_nudge.h"

// For each ball, so many places may be out of its reach before the rest are left where they are.
#define SCATTER_TRIES 8

// With seed n at the root of n + 1 from the middle, no two are nearer than this.
#define SCATTER_SPACING 1.6

static bool covers_spot(const crm_stepper *stepper, const crm_mover *mover, carom_vec spot) {
    const crm_body *body = crm_mover_body(stepper, mover);
    carom_shape point = carom_point(spot.x, spot.y);
    return (mover->flags & CRM_MOVER_BOUNCES) && crm_is_convex(&body->shape) &&
           crm_is_zero(body->one_way) && crm_overlaps(&point, &body->shape);
}

// Where the run of balls ends that have the first one's layer and hits, and all cover its centre.
// Their group in the index will not do, since that depends on its history.
static uint32_t end_of_crowd(const crm_stepper *stepper, uint32_t first, carom_vec spot) {
    const crm_body *leader = crm_mover_body(stepper, &stepper->movers.items[first]);
    uint32_t end = first;
    for (; (leader->layer & leader->hits) && end < stepper->awake_count; end++) {
        const crm_mover *mover = &stepper->movers.items[end];
        const crm_body *body = crm_mover_body(stepper, mover);
        if (body->layer != leader->layer || body->hits != leader->hits ||
            !covers_spot(stepper, mover, spot)) {
            break;
        }
    }
    return end;
}

// Moves a ball's centre there, if its way is free.
static bool send_ball(crm_stepper *stepper, uint32_t index, carom_vec center) {
    crm_barriers view;
    if (!crm_open_barriers(stepper, index, 0, &view)) {
        return false;
    }
    crm_sweep_def def = {.mover = view.shape,
                         .delta = crm_sub(center, crm_mover_center(&stepper->movers.items[index])),
                         .up = {0, -1},
                         .stuck = true};
    crm_strike strike;
    crm_first_strike(&def, &view.all.solids, &strike);
    stepper->failed |= strike.hit.status != CAROM_OK;
    if (!strike.hit.hit) {
        crm_try_ball_at(stepper, index, strike.origin);
    }
    return !strike.hit.hit;
}

// Its members are in each other already, so they are out of the index while they pass each other.
static void scatter_crowd(crm_stepper *stepper, uint32_t first, uint32_t end, carom_vec spot) {
    carom_world *world = stepper->world;
    double width = 0;
    for (uint32_t i = first; i < end; i++) {
        const crm_mover *mover = &stepper->movers.items[i];
        carom_vec size = crm_bounds_size(crm_rect_bounds(mover->local));
        width = crm_max(width, mover->radius > 0 ? size.x : crm_length(size));
        crm_broad_remove(world->broad, mover->slot);
    }
    size_t seeds = (size_t)SCATTER_TRIES * (end - first);
    for (size_t seed = 0, next = first; seed < seeds && next < end && !stepper->failed; seed++) {
        carom_vec way = crm_nth_direction(seed);
        double distance = sqrt((double)seed + 1) * width / SCATTER_SPACING;
        next += send_ball(stepper, (uint32_t)next, crm_add_scaled(spot, way, distance));
    }
    for (uint32_t i = first; i < end; i++) {
        crm_world_file_body(world, stepper->movers.items[i].slot);
    }
}

void crm_scatter_crowds(crm_stepper *stepper) {
    for (uint32_t first = 0; first < stepper->awake_count && !stepper->failed;) {
        carom_vec spot = crm_mover_center(&stepper->movers.items[first]);
        uint32_t end = end_of_crowd(stepper, first, spot);
        if (end - first >= CRM_LEAST_CROWD) {
            scatter_crowd(stepper, first, end, spot);
        }
        first = end > first ? end : first + 1;
    }
    crm_adopt_shifts(stepper);
}
