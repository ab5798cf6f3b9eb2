#include "motion/absolute_runner.h"

#include "shape/part_pairs.h"
#include "shape/sweep.h"
#include "shape/touch.h"
#include "world/selection.h"
#include "world/sensing.h"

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

bool crm_take_pixel(carom_world *world, uint32_t index, double seconds) {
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

bool crm_run_ahead(carom_world *world, uint32_t index, double seconds, carom_vec others,
                   uint32_t layers) {
    crm_pace_runner *runner = &world->pacing.runners.items[index];
    crm_world_solids blockers;
    if (!crm_world_solids_of(world, crm_blockers_of(world, crm_world_handle(world, runner->slot)),
                             &blockers)) {
        return false;
    }
    carom_shape shape = world->bodies.items[runner->slot].shape;
    carom_vec room = crm_add_scaled(crm_travel_of(&runner->pacer, seconds), others,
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
    } while (crm_plan_next_pixel(runner));
    return place_runner(world, runner->slot, &shape);
}
