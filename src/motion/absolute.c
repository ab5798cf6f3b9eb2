// The scheduler of absolute motion. Bodies are shifted as it goes, so that each pixel is tested
// against where all the others then are, and are put back if it fails.
#include "motion/absolute_pacer.h"
#include "shape/part_pairs.h"
#include "shape/sweep.h"
#include "shape/touch.h"
#include "world/sensing.h"

static bool runs_sooner(const crm_pace_scratch *scratch, uint32_t a, uint32_t b) {
    const crm_pace_runner *first = &scratch->runners.items[a];
    const crm_pace_runner *second = &scratch->runners.items[b];
    return first->left != second->left ? first->left > second->left : first->slot < second->slot;
}

static void sink_runner(crm_pace_scratch *scratch, size_t at) {
    uint32_t *queue = scratch->queue.items;
    for (size_t child; (child = 2 * at + 1) < scratch->queue.count; at = child) {
        child += child + 1 < scratch->queue.count &&
                 runs_sooner(scratch, queue[child + 1], queue[child]);
        if (!runs_sooner(scratch, queue[child], queue[at])) {
            return;
        }
        uint32_t sooner = queue[child];
        queue[child] = queue[at];
        queue[at] = sooner;
    }
}

static bool plan_next_pixel(crm_pace_runner *runner) {
    runner->step = crm_pacer_next(&runner->pacer, &runner->left);
    return runner->step.x || runner->step.y;
}

static bool queue_runners(carom_world *world, double seconds) {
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
        crm_pace_runner *runner = &scratch->runners.items[scratch->runners.count++];
        *runner = (crm_pace_runner){.pacer = paced->pacer,
                                    .start = world->bodies.items[paced->slot].shape.origin,
                                    .left = seconds,
                                    .slot = paced->slot};
        pixels += (fabs(paced->pacer.speed.x) + fabs(paced->pacer.speed.y)) * seconds;
        if (plan_next_pixel(runner)) {
            scratch->queue.items[scratch->queue.count++] = i;
        }
    }
    for (size_t at = scratch->queue.count / 2; at-- > 0;) {
        sink_runner(scratch, at);
    }
    return pixels <= CAROM_MAX_PACE_PIXELS ||
           carom_set_error(CAROM_ERROR_LIMIT, "seconds is %g, which asks for %g pixels, over 2^24",
                           seconds, pixels);
}

typedef struct flat_meeting {
    const carom_shape *before;
    carom_hit *hit;
} flat_meeting;

// Two points, or a point and the tip of a segment, have no surface for a sweep to hit.
static bool meet_flat_part(void *context, const crm_part_pair *pair) {
    const flat_meeting *meeting = context;
    const carom_part *part = pair->part;
    carom_hit *hit = meeting->hit;
    if (part->whole && crm_is_flat(&part->shape) && crm_is_zero(part->one_way) &&
        (!hit->hit || crm_body_slot(pair->body) < crm_body_slot(hit->body)) &&
        crm_gap_is_below(pair->own, &part->shape, CRM_TOUCHING) &&
        !crm_gap_is_below(meeting->before, &part->shape, CRM_TOUCHING)) {
        *hit = (carom_hit){.body = pair->body,
                           .time = 1,
                           .point = crm_touch_of(pair->own, &part->shape).point,
                           .normal = crm_unit(crm_sub(meeting->before->origin, pair->own->origin)),
                           .hit = true};
    }
    return true;
}

static bool take_pixel(carom_world *world, uint32_t index, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    crm_pace_runner *runner = &scratch->runners.items[index];
    carom_body body = crm_world_handle(world, runner->slot);
    crm_world_solids blockers;
    if (!crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return false;
    }
    const carom_shape *before = &world->bodies.items[runner->slot].shape;
    carom_vec delta = crm_vec(runner->step.x, runner->step.y);
    carom_shape after = *before;
    after.origin = crm_add(after.origin, delta);
    crm_strike strike;
    crm_first_strike(
        &(crm_sweep_def){.mover = before, .delta = delta, .up = {0, -1}, .stuck = true},
        &blockers.solids, &strike);
    if (strike.hit.status) {
        return false;
    }
    if (!strike.hit.hit && crm_is_flat(&after)) {
        crm_visit_pairs(&after, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN},
                        &blockers.solids, meet_flat_part, &(flat_meeting){before, &strike.hit});
    }
    double time = seconds - runner->left;
    if (!strike.hit.hit || strike.hit.time >= 1) {
        if (!crm_check_shape("the body's end position", &after) ||
            (crm_has_sensors(world) && !CRM_PUSH(&world->allocator, scratch->pixels,
                                                 (crm_pace_pixel){time, after.origin, index}))) {
            return false;
        }
        crm_try_place(world, runner->slot, after.origin);
        runner->pixels++;
    }
    if (!strike.hit.hit) {
        return true;
    }
    if (runner->step.x) {
        runner->pacer.speed.x = runner->pacer.fraction.x = 0;
    } else {
        runner->pacer.speed.y = runner->pacer.fraction.y = 0;
    }
    strike.hit.time = time;
    return CRM_PUSH(&world->allocator, scratch->hits, (carom_pace_hit){body, strike.hit});
}

static bool run_pixels(carom_world *world, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    while (scratch->queue.count) {
        uint32_t index = scratch->queue.items[0];
        if (!take_pixel(world, index, seconds)) {
            return false;
        }
        if (!plan_next_pixel(&scratch->runners.items[index])) {
            scratch->queue.items[0] = scratch->queue.items[--scratch->queue.count];
        }
        sink_runner(scratch, 0);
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
        !queue_runners(world, seconds)) {
        return (carom_pace){.status = crm_last_status()};
    }
    const crm_pace_scratch *scratch = &world->pacing;
    bool done = run_pixels(world, seconds) && (!scratch->pixels.count || sense_pixels(world));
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
