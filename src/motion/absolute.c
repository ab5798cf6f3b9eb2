// The scheduler of absolute motion. Bodies are shifted as it goes, so that each pixel is tested
// against where all the others then are, and are put back if it fails.
#include "motion/absolute_pacer.h"
#include "shape/part_pairs.h"
#include "shape/sweep.h"
#include "shape/touch.h"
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

CRM_INLINE bool has_pixel(const crm_pace_runner *runner) {
    return runner->step.x || runner->step.y;
}

static bool plan_next_pixel(crm_pace_runner *runner) {
    runner->step = crm_pacer_next(&runner->pacer, &runner->left);
    return has_pixel(runner);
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

typedef struct flat_meeting {
    const carom_shape *before, *after;
    carom_hit *hit;
} flat_meeting;

// Two points, or a point and the tip of a segment, have no surface for a sweep to hit.
static bool meet_flat_part(void *context, const crm_part_pair *pair) {
    const flat_meeting *meeting = context;
    const carom_part *part = pair->part;
    if (!part->whole || !crm_is_flat(&part->shape) || !crm_is_zero(part->one_way) ||
        !crm_gap_is_below(pair->own, &part->shape, CRM_TOUCHING) ||
        crm_gap_is_below(meeting->before, &part->shape, CRM_TOUCHING)) {
        return true;
    }
    // A point that is off the grid is met part way through the pixel.
    double time = crm_gap_is_below(meeting->after, &part->shape, CRM_TOUCHING) ? 1 : 0;
    carom_hit *hit = meeting->hit;
    if (!hit->hit || time < hit->time ||
        (time == hit->time && crm_body_slot(pair->body) < crm_body_slot(hit->body))) {
        *hit = (carom_hit){.body = pair->body,
                           .time = time,
                           .point = crm_touch_of(pair->own, &part->shape).point,
                           .normal =
                               crm_unit(crm_sub(meeting->before->origin, meeting->after->origin)),
                           .hit = true};
    }
    return true;
}

static carom_hit meet_flat_parts(const carom_shape *before, const carom_shape *after,
                                 const crm_solids *solids) {
    carom_hit hit = {0};
    carom_shape path =
        crm_is_zero(before->extent) ? carom_segment(before->origin, after->origin) : *after;
    crm_visit_pairs(&path, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, solids,
                    meet_flat_part, &(flat_meeting){before, after, &hit});
    return hit;
}

// Stops a runner on the axis of a pixel, with any such pixel that it has planned.
static bool stop_runner(carom_world *world, crm_pace_runner *runner, carom_cell step,
                        carom_hit hit) {
    if (step.x) {
        runner->pacer.speed.x = runner->pacer.fraction.x = 0;
        runner->step.x = 0;
    } else {
        runner->pacer.speed.y = runner->pacer.fraction.y = 0;
        runner->step.y = 0;
    }
    return CRM_PUSH(&world->allocator, world->pacing.hits,
                    (carom_pace_hit){crm_world_handle(world, runner->slot), hit});
}

// Once two flat things share a place, nothing shows which side each came from. So one that is
// coming the other way stops at the same time.
static bool stop_oncoming(carom_world *world, carom_body body, carom_cell step, carom_hit hit) {
    uint32_t place = world->bodies.items[crm_body_slot(hit.body)].paced;
    crm_pace_runner *other = place ? &world->pacing.runners.items[place - 1] : NULL;
    if (!other || crm_dot(other->pacer.speed, hit.normal) <= 0) {
        return true;
    }
    hit.body = body;
    hit.normal = crm_neg(hit.normal);
    return stop_runner(world, other, step, hit);
}

// Counts a pixel that is taken, and keeps it for the sensors.
CRM_INLINE bool note_pixel(carom_world *world, uint32_t index, double seconds, carom_vec origin) {
    crm_pace_runner *runner = &world->pacing.runners.items[index];
    runner->pixels++;
    return !crm_has_sensors(world) ||
           CRM_PUSH(&world->allocator, world->pacing.pixels,
                    (crm_pace_pixel){seconds - runner->left, origin, index});
}

static bool place_runner(carom_world *world, uint32_t slot, const carom_shape *shape) {
    if (!crm_check_shape("the body's end position", shape)) {
        return false;
    }
    crm_try_place(world, slot, shape->origin);
    return true;
}

static bool take_pixel(carom_world *world, uint32_t index, double seconds) {
    crm_pace_runner *runner = &world->pacing.runners.items[index];
    carom_body body = crm_world_handle(world, runner->slot);
    crm_world_solids blockers;
    if (!crm_world_solids_of(world, crm_blockers_of(world, body), &blockers)) {
        return false;
    }
    const carom_shape *before = &world->bodies.items[runner->slot].shape;
    carom_cell step = runner->step;
    carom_vec delta = crm_vec(step.x, step.y);
    carom_shape after = *before;
    after.origin = crm_add(after.origin, delta);
    crm_strike strike;
    crm_first_strike(
        &(crm_sweep_def){.mover = before, .delta = delta, .up = {0, -1}, .stuck = true},
        &blockers.solids, &strike);
    if (strike.hit.status) {
        return false;
    }
    bool flat = !strike.hit.hit && crm_is_flat(before);
    carom_hit hit = flat ? meet_flat_parts(before, &after, &blockers.solids) : strike.hit;
    if ((!hit.hit || hit.time >= 1) && !(note_pixel(world, index, seconds, after.origin) &&
                                         place_runner(world, runner->slot, &after))) {
        return false;
    }
    hit.time = seconds - runner->left;
    return !hit.hit || (stop_runner(world, runner, step, hit) &&
                        (!flat || stop_oncoming(world, body, step, hit)));
}

static bool note_any_part(void *context, const carom_part *part, carom_body body) {
    (void)part, (void)body;
    *(bool *)context = true;
    return false;
}

// The most that a body can move on each axis in this call.
static carom_vec travel_of(const carom_pacer *pacer, double seconds) {
    return crm_vec(fabs(pacer->speed.x) * seconds + 2, fabs(pacer->speed.y) * seconds + 2);
}

// A runner that can meet nothing in this call need not wait its turn, and takes all its pixels now.
// `others` is how far any runner on `layers`, which are all of theirs, can come toward it.
static bool run_ahead(carom_world *world, uint32_t index, double seconds, carom_vec others,
                      uint32_t layers) {
    crm_pace_runner *runner = &world->pacing.runners.items[index];
    crm_world_solids blockers;
    if (!crm_world_solids_of(world, crm_blockers_of(world, crm_world_handle(world, runner->slot)),
                             &blockers)) {
        return false;
    }
    carom_shape shape = world->bodies.items[runner->slot].shape;
    carom_vec room = crm_add_scaled(travel_of(&runner->pacer, seconds), others,
                                    (blockers.selection.layers & layers) != 0);
    carom_bounds extent = crm_shape_extent(&shape);
    crm_reach reach =
        crm_reach_of((carom_bounds){crm_sub(extent.min, room), crm_add(extent.max, room)});
    bool near = false;
    blockers.solids.visit(&blockers.solids, &reach, note_any_part, &near);
    if (near) {
        return true;
    }
    do {
        shape.origin = crm_add(shape.origin, crm_vec(runner->step.x, runner->step.y));
        if (!note_pixel(world, index, seconds, shape.origin)) {
            return false;
        }
    } while (plan_next_pixel(runner));
    return place_runner(world, runner->slot, &shape);
}

static bool queue_runners(carom_world *world, double seconds) {
    crm_pace_scratch *scratch = &world->pacing;
    carom_vec farthest = {0, 0};
    uint32_t layers = 0;
    for (size_t i = 0; i < scratch->runners.count; i++) {
        const crm_pace_runner *runner = &scratch->runners.items[i];
        farthest = crm_vec_max(farthest, travel_of(&runner->pacer, seconds));
        layers |= world->bodies.items[runner->slot].layer;
    }
    for (uint32_t i = 0; i < scratch->runners.count; i++) {
        crm_pace_runner *runner = &scratch->runners.items[i];
        if (plan_next_pixel(runner) && !run_ahead(world, i, seconds, farthest, layers)) {
            return false;
        }
        if (has_pixel(runner)) {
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
        if (has_pixel(runner) && !take_pixel(world, turn.runner, seconds)) {
            return false;
        }
        if (plan_next_pixel(runner)) {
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
