// The scheduler of absolute motion. Bodies are shifted as it goes, so that each pixel is tested
// against where all the others then are, and are put back if it fails.
#include "motion/absolute_runner.h"
#include "world/sensing.h"

CRM_INLINE bool turn_is_sooner(crm_pace_turn a, crm_pace_turn b) {
    return (a.left > b.left) | ((a.left == b.left) & (a.slot < b.slot));
}

// Puts a turn at or below a hole in the heap.
static void sink_turn(crm_pace_scratch *scratch, size_t hole, crm_pace_turn turn) {
    crm_pace_turn *queue = scratch->queue.items;
    for (size_t child; (child = 2 * hole + 1) < scratch->queue.count; hole = child) {
        child += child + 1 < scratch->queue.count && turn_is_sooner(queue[child + 1], queue[child]);
        if (!turn_is_sooner(queue[child], turn)) {
            break;
        }
        queue[hole] = queue[child];
    }
    queue[hole] = turn;
}

static bool make_runners(carom_world *world, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    size_t count = world->paced.count;
    scratch->runners.count = scratch->queue.count = scratch->pixels.count = 0;
    scratch->hits.count = 0;
    if (!CRM_RESERVE(&world->allocator, scratch->runners, count) ||
        !CRM_RESERVE(&world->allocator, scratch->queue, count)) {
        return false;
    }
    double pixels = 0;
    for (uint32_t i = 0; i < count; i++) {
        const crm_paced *paced = &world->paced.items[i];
        scratch->runners.items[scratch->runners.count++] =
            (crm_pace_runner){.pacer = paced->pacer,
                              .start = world->bodies.items[paced->slot].shape.origin,
                              .left = seconds,
                              .slot = paced->slot};
        pixels += (fabs(paced->pacer.speed.x) + fabs(paced->pacer.speed.y)) * seconds;
    }
    return pixels <= CAROM_MAX_PACE_PIXELS ||
           carom_set_error(CAROM_ERROR_LIMIT, "seconds is %g, which asks for %g pixels, over 2^24",
                           seconds, pixels);
}

static bool queue_runners(carom_world *world, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    carom_vec farthest = {0, 0};
    uint32_t layers = 0;
    for (size_t i = 0; i < scratch->runners.count; i++) {
        const crm_pace_runner *runner = &scratch->runners.items[i];
        farthest = crm_vec_max(farthest, crm_travel_of(&runner->pacer, seconds));
        layers |= world->bodies.items[runner->slot].layer;
    }
    for (uint32_t i = 0; i < scratch->runners.count; i++) {
        crm_pace_runner *runner = &scratch->runners.items[i];
        if (crm_plan_next_pixel(runner) && !crm_run_ahead(world, i, seconds, farthest, layers)) {
            return false;
        }
        if (crm_has_pixel(runner)) {
            scratch->queue.items[scratch->queue.count++] =
                (crm_pace_turn){runner->left, runner->slot, i};
        }
    }
    for (size_t at = scratch->queue.count / 2; at-- > 0;) {
        sink_turn(scratch, at, scratch->queue.items[at]);
    }
    return true;
}

static bool run_pixels(carom_world *world, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    while (scratch->queue.count) {
        crm_pace_turn turn = scratch->queue.items[0];
        crm_pace_runner *runner = &scratch->runners.items[turn.runner];
        if (crm_has_pixel(runner) && !crm_take_pixel(world, turn.runner, seconds)) {
            return false;
        }
        if (crm_plan_next_pixel(runner)) {
            turn.left = runner->left;
        } else {
            turn = scratch->queue.items[--scratch->queue.count];
        }
        sink_turn(scratch, 0, turn);
    }
    return true;
}

// A body stands still between its pixels, and takes each in no time.
static bool sense_pixels(carom_world *world) {
    crm_pace_scratch *scratch = &world->pacing;
    size_t count = scratch->runners.count;
    if (!CRM_RESERVE(&world->allocator, scratch->routes, count) ||
        !CRM_RESERVE(&world->allocator, scratch->waypoints, count + 2 * scratch->pixels.count)) {
        return false;
    }
    crm_waypoint *points = scratch->waypoints.items;
    for (size_t i = 0, first = 0; i < count; i++) {
        const crm_pace_runner *runner = &scratch->runners.items[i];
        points[first] = (crm_waypoint){0, runner->start};
        scratch->routes.items[i] = (crm_route){runner->slot, 1, points + first};
        first += 1 + 2 * (size_t)runner->pixels;
    }
    for (size_t i = 0; i < scratch->pixels.count; i++) {
        const crm_pace_pixel *pixel = &scratch->pixels.items[i];
        crm_route *route = &scratch->routes.items[pixel->runner];
        crm_waypoint *next = points + (route->points - points) + route->count;
        next[0] = (crm_waypoint){pixel->time, next[-1].origin};
        next[1] = (crm_waypoint){pixel->time, pixel->origin};
        route->count += 2;
    }
    return crm_sense_routes(world, scratch->routes.items, count);
}

carom_pace carom_world_pace(carom_world *world, double seconds) {
    if (!crm_check_pointer("world", world) || !crm_check_size("seconds", seconds) ||
        !make_runners(world, seconds)) {
        return (carom_pace){.status = crm_last_status()};
    }
    const crm_pace_scratch *scratch = &world->pacing;
    bool done = queue_runners(world, seconds) && run_pixels(world, seconds) &&
                (!scratch->pixels.count || sense_pixels(world));
    for (size_t i = 0; i < scratch->runners.count; i++) {
        const crm_pace_runner *runner = &scratch->runners.items[i];
        if (runner->pixels) {
            // From its start again, so that whatever rested on it there is woken.
            carom_vec end = world->bodies.items[runner->slot].shape.origin;
            crm_try_place(world, runner->slot, runner->start);
            if (done) {
                crm_world_place(world, runner->slot, end);
            }
        }
        if (done) {
            world->paced.items[i].pacer = runner->pacer;
        }
    }
    if (!done) {
        return (carom_pace){.status = crm_last_status()};
    }
    for (size_t i = 0; i < scratch->hits.count; i++) {
        crm_trail_hit(world, crm_body_slot(scratch->hits.items[i].body),
                      &scratch->hits.items[i].hit);
    }
    return (carom_pace){scratch->hits.items, scratch->hits.count, CAROM_OK};
}
