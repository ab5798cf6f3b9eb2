// The event loop. A round takes the hits of one instant that are closing; solving them may bring on
// more at the same instant, which make the next round. So a blow travels along a cradle.
#include "motion/step_near.h"

// Whether its leg has got it almost nowhere.
CRM_INLINE bool is_stalled(const crm_stepper *stepper, const crm_mover *mover) {
    double gone = crm_manhattan(mover->pace) * (stepper->now - mover->start);
    return gone * 64 <= crm_rect_size(mover->local);
}

void crm_catch_up(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if (mover->round == stepper->round) {
        return;
    }
    mover->round = stepper->round;
    (void)CRM_STEP_PUSH(stepper, changed, index);
    crm_clear_mover_flags(mover, CRM_MOVER_STALLED);
    mover->flags |= is_stalled(stepper, mover) ? CRM_MOVER_STALLED : 0;
    // Refining a leg can bring on a hit with a neighbour, which must not earn it more of them.
    mover->refinements = stepper->now > mover->start ? 0 : mover->refinements;
    crm_follow_leg(mover, stepper->now);
    mover->top_speed = crm_maxf(mover->top_speed, (float)crm_manhattan(mover->velocity));
}

void crm_halt(crm_stepper *stepper, uint32_t index, bool waits) {
    crm_mover *mover = &stepper->movers.items[index];
    // One that stops without having begun to move is held up by what it hit.
    bool propped = !waits && crm_is_zero(mover->velocity);
    crm_clear_mover_flags(mover, CRM_MOVER_OF_LEG);
    mover->flags |= CRM_MOVER_HALTED | (waits ? CRM_MOVER_WAITING : 0) |
                    (propped ? CRM_MOVER_PROPPED : 0) | CRM_MOVER_SUPPORTED;
    stepper->waiting_count += waits;
    mover->velocity = waits ? mover->velocity : crm_vec(0, 0);
    mover->pace = mover->pull = crm_vec(0, 0);
    mover->end = stepper->seconds;
}

CRM_INLINE bool event_holds(const crm_stepper *stepper, const crm_event *event) {
    const crm_mover *movers = stepper->movers.items;
    return movers[event->a].changed_at <= event->clock &&
           (event->b == CRM_NOBODY || movers[event->b].changed_at <= event->clock);
}

CRM_INLINE void prefetch_mover(const crm_stepper *stepper, uint32_t index) {
    const crm_mover *mover = &stepper->movers.items[index];
    CRM_PREFETCH(&mover->origin);
    CRM_PREFETCH(&mover->member);
    CRM_PREFETCH(mover->projectile);
    CRM_PREFETCH(&crm_mover_body(stepper, mover)->generation);
    CRM_PREFETCH(&stepper->regions.rects.items[index]);
    if (mover->first_link != CRM_NOBODY) {
        CRM_PREFETCH(&stepper->links.items[mover->first_link]);
    }
}

// The soonest event that still holds; NULL if there is none.
CRM_INLINE const crm_event *next_event(crm_stepper *stepper) {
    crm_queue *queue = &stepper->queue;
    for (;;) {
        for (; queue->heap.count; crm_queue_pop(queue)) {
            if (event_holds(stepper, queue->heap.items)) {
                return queue->heap.items;
            }
        }
        if (queue->spell + 1 == queue->spells.count || stepper->failed) {
            return NULL;
        }
        for (uint32_t next = queue->spells.items[++queue->spell]; next;) {
            const crm_later_event *later = &queue->later.items[next - 1];
            next = later->next;
            if (event_holds(stepper, &later->event)) {
                prefetch_mover(stepper, later->event.a);
                prefetch_mover(stepper, later->event.b == CRM_NOBODY ? 0 : later->event.b);
                stepper->failed |= !crm_queue_admit(stepper->allocator, queue, &later->event);
            }
        }
    }
}

CRM_INLINE crm_sighting sight_circles(const crm_stepper *stepper, const crm_event *event) {
    const crm_mover *a = &stepper->movers.items[event->a];
    const crm_mover *b = &stepper->movers.items[event->b];
    carom_vec center = crm_mover_origin(b, stepper->now);
    carom_vec normal = crm_unit(crm_sub(crm_mover_origin(a, stepper->now), center));
    return (crm_sighting){.normal = normal,
                          .point = crm_add_scaled(center, normal, b->radius),
                          .landing = crm_add_scaled(center, normal, a->radius + b->radius),
                          .b_slot = b->slot,
                          .lands = crm_is_zero(b->pace)};
}

// Whether a hit is so soon that its bodies are as good as touching already.
CRM_INLINE bool is_due(const crm_stepper *stepper, const crm_event *event) {
    const crm_mover *movers = stepper->movers.items;
    carom_vec pace = movers[event->a].pace;
    pace = event->b == CRM_NOBODY ? pace : crm_sub(pace, movers[event->b].pace);
    double wait = event->time - stepper->now;
    // A slow pair is that near long before it hits, and has its own instant.
    return wait * crm_manhattan(pace) <= CRM_FLUSH && wait <= stepper->seconds * 1e-6;
}

static void gather_round(crm_stepper *stepper) {
    const crm_event *next;
    while ((next = next_event(stepper)) && next->detail >= CRM_EVENT_CIRCLES &&
           is_due(stepper, next)) {
        crm_event event = *next;
        crm_queue_pop(&stepper->queue);
        crm_sighting sighting = event.detail == CRM_EVENT_CIRCLES
                                    ? sight_circles(stepper, &event)
                                    : stepper->sightings.items[event.detail - CRM_EVENT_SIGHTINGS];
        if (event.b == CRM_NOBODY) {
            crm_meet_walls(stepper, event.a, sighting);
        } else {
            crm_meet(stepper, event.a, event.b, &sighting);
        }
    }
}

// A still bullet that is struck from above is not held up by that.
static void prop_if_held(crm_stepper *stepper, const crm_touching *contact, int side) {
    crm_mover *mover = &stepper->movers.items[contact->movers[side]];
    double pressing = crm_dot(mover->projectile->acceleration, contact->normal) * (side ? 1 : -1);
    crm_clear_mover_flags(mover, pressing > 0 || contact->inside ? 0 : CRM_MOVER_PROPPED);
    crm_note_support(stepper, contact, side);
}

// Stops the bullets, and holds a ball that is stuck where no direction is sure to lead out.
static void halt_at_contact(crm_stepper *stepper, const crm_touching *contact) {
    bool stopped = false;
    for (int side = 0; side < 2 && contact->movers[side] != CRM_NOBODY; side++) {
        const crm_mover *mover = &stepper->movers.items[contact->movers[side]];
        if (!(mover->flags & CRM_MOVER_BOUNCES) && mover->round == stepper->round) {
            stopped = true;
            if (!(mover->flags & CRM_MOVER_HALTED)) {
                crm_halt(stepper, contact->movers[side], false);
                prop_if_held(stepper, contact, side);
            }
        }
    }
    for (int side = 0; side < 2 && contact->inside && !stopped; side++) {
        uint32_t index = contact->movers[side];
        if (index != CRM_NOBODY && stepper->movers.items[index].round == stepper->round) {
            crm_halt(stepper, index, !crm_is_zero(stepper->movers.items[index].velocity));
            crm_note_support(stepper, contact, side);
        }
    }
}

static void run_round(crm_stepper *stepper) {
    stepper->round++;
    stepper->batch.count = stepper->changed.count = 0;
    gather_round(stepper);
    for (size_t i = 0; i < stepper->batch.count; i++) {
        halt_at_contact(stepper, &stepper->contacts.items[stepper->batch.items[i]]);
    }
    for (size_t i = 0; i < stepper->batch.count && !stepper->failed; i++) {
        crm_bounce(stepper, stepper->batch.items[i]);
    }
    for (size_t i = 0; i < stepper->changed.count; i++) {
        crm_begin_leg(stepper, stepper->changed.items[i]);
    }
    for (size_t i = 0; i < stepper->changed.count && !stepper->failed; i++) {
        crm_foresee(stepper, stepper->changed.items[i]);
    }
}

static void turn_mover(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    // Finding its supports again is no sign of a jam.
    mover->work -=
        (mover->flags & CRM_MOVER_SUPPORTED) && mover->work && !is_stalled(stepper, mover);
    crm_follow_leg(mover, stepper->now);
    if (mover->flags & CRM_MOVER_LEAVING) {
        crm_halt(stepper, index, false);
    } else {
        crm_plan_leg(mover, stepper->seconds);
    }
    crm_begin_leg(stepper, index);
    crm_foresee(stepper, index);
}

void crm_run_events(crm_stepper *stepper) {
    const crm_event *next;
    while (!stepper->failed && (next = next_event(stepper))) {
        crm_event event = *next;
        if (event.time > stepper->now) {
            stepper->now = event.time;
            stepper->instant++;
            stepper->contacts.count = 0;
        }
        if (event.detail >= CRM_EVENT_CIRCLES) {
            run_round(stepper);
            continue;
        }
        crm_queue_pop(&stepper->queue);
        if (event.detail == CRM_EVENT_TURN) {
            turn_mover(stepper, event.a);
        } else {
            crm_pass_horizon(stepper, event.a);
        }
    }
}
