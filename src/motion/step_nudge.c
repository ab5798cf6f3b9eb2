#include "motion/step_nudge.h"

#include "motion/slide.h"

#define NUDGE_MOST_SLIDES 2

typedef struct barrier_visit {
    const crm_barriers *view;
    crm_solid_fn visitor;
    void *context;
    carom_body judged; // the parts of a body come together
    bool left_out;
} barrier_visit;

// Whether a shape that overlaps a solid does so by more than its one-way parts.
static bool starts_in(const carom_shape *shape, const carom_shape *solid) {
    crm_shape_solids mass = crm_solids_of(solid);
    return crm_is_convex(solid) || crm_sweep(shape, crm_vec(0, 0), &mass.solids, true).inside;
}

bool crm_solid_parts_overlap(const carom_shape *a, const carom_shape *b) {
    return crm_overlaps(a, b) && starts_in(a, b) && starts_in(b, a);
}

static bool is_left_out(const crm_barriers *view, uint32_t slot) {
    const crm_body *body = &view->all.world->bodies.items[slot];
    bool ball = body->flags & CRM_BODY_BOUNCES;
    bool wall = !ball && !(crm_is_awake(view->all.world, slot) &&
                           !crm_stays_put(crm_projectile_of(view->all.world, slot)));
    return (ball && (view->past & CRM_PAST_BALLS)) ||
           ((view->past & (wall ? CRM_PAST_ENTERED_WALLS : CRM_PAST_ENTERED_MOVERS)) &&
            (wall ? crm_overlaps(view->shape, &body->shape) && starts_in(view->shape, &body->shape)
                  : crm_solid_parts_overlap(view->shape, &body->shape)));
}

static bool offer_barrier(void *context, const carom_part *part, carom_body body) {
    barrier_visit *visit = context;
    if (visit->judged != body) {
        visit->judged = body;
        visit->left_out = is_left_out(visit->view, crm_body_slot(body));
    }
    return visit->left_out || visit->visitor(visit->context, part, body);
}

static void visit_barriers(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                           void *context) {
    const crm_barriers *view = (const crm_barriers *)solids;
    crm_visit_world(&view->all, reach, reach, offer_barrier,
                    &(barrier_visit){view, visitor, context, 0, false});
}

bool crm_open_barriers(crm_stepper *stepper, uint32_t index, unsigned past, crm_barriers *view) {
    carom_world *world = stepper->world;
    uint32_t slot = stepper->movers.items[index].slot;
    view->solids = (crm_solids){visit_barriers, stepper->allocator, NULL};
    view->shape = &world->bodies.items[slot].shape;
    view->past = past;
    stepper->failed |= !crm_world_solids_of(
        world, crm_blockers_of(world, crm_world_handle(world, slot)), &view->all);
    return !stepper->failed;
}

void crm_note_corrected(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if (!(mover->flags & CRM_MOVER_CORRECTED) && CRM_STEP_PUSH(stepper, corrected, index)) {
        mover->flags |= CRM_MOVER_CORRECTED;
    }
}

void crm_try_ball_at(crm_stepper *stepper, uint32_t index, carom_vec origin) {
    const crm_mover *mover = &stepper->movers.items[index];
    carom_shape shape = crm_mover_body(stepper, mover)->shape;
    bool moves = !crm_is_zero(crm_sub(origin, shape.origin));
    shape.origin = origin;
    carom_bounds range = crm_bounds_grown(crm_bounds_at(crm_vec(0, 0)), CAROM_MAX_NUMBER);
    if (moves &&
        crm_bounds_hold(range, crm_bounds_union(crm_shape_extent(&shape), crm_bounds_at(origin)))) {
        crm_note_corrected(stepper, index);
        crm_leave_footprint(stepper, index, (crm_waypoint){0, origin});
        if (!stepper->failed) {
            crm_try_place(stepper->world, mover->slot, origin);
        }
    }
}

// The ball in a slot, if this round has yet to nudge it. Otherwise nobody.
static uint32_t claim_ball(crm_stepper *stepper, uint32_t slot) {
    bool ball = stepper->world->bodies.items[slot].flags & CRM_BODY_BOUNCES;
    uint32_t index = ball ? crm_mover_of(stepper, slot) : CRM_NOBODY;
    if (index == CRM_NOBODY || stepper->movers.items[index].round == stepper->round) {
        return CRM_NOBODY;
    }
    stepper->movers.items[index].round = stepper->round;
    return index;
}

// Takes the last nudge on the stack up to the next thing in its way.
static void advance_nudge(crm_stepper *stepper, unsigned past) {
    crm_nudging *top = &stepper->nudges.items[stepper->nudges.count - 1];
    crm_barriers view;
    if (!crm_open_barriers(stepper, top->mover, past, &view)) {
        return;
    }
    crm_strike strike;
    crm_first_strike(
        &(crm_sweep_def){.mover = view.shape, .delta = top->shift, .up = {0, -1}, .moves = true},
        &view.solids, &strike);
    const carom_hit *hit = &strike.hit;
    stepper->failed |= hit->status != CAROM_OK;
    // Wedged between two others, a ball may sink by a hair with each sweep, and there are many.
    carom_shape there = *view.shape;
    there.origin = strike.origin;
    if (!crm_is_zero(crm_sub(there.origin, view.shape->origin)) &&
        crm_sweep(&there, crm_vec(0, 0), &view.solids, true).inside) {
        stepper->nudges.count--;
        return;
    }
    crm_try_ball_at(stepper, top->mover, strike.origin);
    top->shift = crm_scale(top->shift, hit->hit && !hit->inside ? 1 - hit->time : 0);
    double depth = -crm_dot(top->shift, hit->normal);
    uint32_t other =
        depth > CAROM_SLOP ? claim_ball(stepper, crm_body_slot(hit->body)) : CRM_NOBODY;
    if (other != CRM_NOBODY) {
        (void)CRM_STEP_PUSH(stepper, nudges,
                            (crm_nudging){crm_scale(hit->normal, -depth), other, 0});
        return;
    }
    top->shift = crm_along_surface(top->shift, hit->normal);
    stepper->nudges.count -= crm_is_zero(top->shift) || ++top->slides > NUDGE_MOST_SLIDES;
}

size_t crm_nudge(crm_stepper *stepper, uint32_t index, carom_vec shift, unsigned past) {
    size_t sweeps = 0;
    stepper->movers.items[index].round = stepper->round;
    stepper->nudges.count = 0;
    (void)CRM_STEP_PUSH(stepper, nudges, (crm_nudging){shift, index, 0});
    for (; stepper->nudges.count && !stepper->failed; sweeps++) {
        advance_nudge(stepper, stepper->nudges.count == 1 ? past : CRM_PAST_ENTERED_MOVERS);
    }
    return sweeps;
}

void crm_adopt_shifts(crm_stepper *stepper) {
    for (size_t i = 0; i < stepper->corrected.count; i++) {
        crm_mover *mover = &stepper->movers.items[stepper->corrected.items[i]];
        carom_vec origin = crm_mover_body(stepper, mover)->shape.origin;
        crm_try_place(stepper->world, mover->slot, mover->origin);
        crm_clear_mover_flags(mover, CRM_MOVER_CORRECTED);
        mover->flags |= crm_is_zero(crm_sub(origin, mover->origin)) ? 0 : CRM_MOVER_SHIFTED;
        mover->origin = origin;
        mover->changed_at = ++stepper->clock;
        crm_plan_leg(mover, stepper->seconds);
    }
}
