// The event loop. A round takes the hits of one instant that are closing; solving them may bring on
// more at the same instant, which make the next round. So a blow travels along a cradle.
#include "motion/stepper.h"

// A contact that is met this often in one instant is in a collapse or a jam, and bounces no more.
#define INSTANT_LOSSY_REPEATS 8
#define INSTANT_ELASTIC_REPEATS 32

// A body that has been in this many rounds of a step, getting nowhere, is in a heap. There gravity
// presses it on its neighbours from every side.
#define INSTANT_HEAP_WORK 4

// A closing speed under this share of the bodies' speeds is rounding, and no hit.
#define INSTANT_ROUNDING 1e-12

void crm_catch_up(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if (mover->round == stepper->round) {
        return;
    }
    mover->round = stepper->round;
    (void)CRM_STEP_PUSH(stepper, changed, index);
    double gone = crm_manhattan(mover->pace) * (stepper->now - mover->start);
    crm_clear_mover_flags(mover, CRM_MOVER_STALLED);
    mover->flags |= gone * 64 <= crm_rect_size(mover->local) ? CRM_MOVER_STALLED : 0;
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

// The head of a mover's chain of contacts at this instant.
CRM_INLINE uint32_t *contacts_of_mover(crm_stepper *stepper, uint32_t index) {
    crm_mover *mover = &stepper->movers.items[index];
    if (mover->instant != stepper->instant) {
        mover->instant = stepper->instant;
        mover->first_contact = CRM_NOBODY;
    }
    return &mover->first_contact;
}

// The contact of a sighting, made if this instant has not seen it. NULL if memory ran out.
CRM_INLINE crm_touching *contact_for(crm_stepper *stepper, uint32_t a, uint32_t b,
                                     const crm_sighting *sighting) {
    uint32_t *head = contacts_of_mover(stepper, a);
    for (uint32_t i = *head; i != CRM_NOBODY;) {
        crm_touching *contact = &stepper->contacts.items[i];
        bool turned = contact->movers[0] != a;
        if ((turned ? contact->movers[0] == b : contact->b_slot == sighting->b_slot) &&
            crm_dot(contact->normal, sighting->normal) * (turned ? -1 : 1) > 1 - 1e-12) {
            return contact;
        }
        i = contact->next[turned];
    }
    uint32_t index = (uint32_t)stepper->contacts.count;
    if (!CRM_STEP_PUSH(stepper, contacts,
                       (crm_touching){.movers = {a, b}, .next = {*head, CRM_NOBODY}})) {
        return NULL;
    }
    crm_touching *contact = &stepper->contacts.items[index];
    *head = index;
    if (b != CRM_NOBODY) {
        head = contacts_of_mover(stepper, b);
        contact->next[1] = *head;
        *head = index;
    }
    return contact;
}

// Stands a mover flush on what it hit. Along an axis that is exact.
CRM_INLINE void land_mover(crm_mover *mover, const crm_sighting *sighting) {
    double rise = crm_dot(crm_sub(sighting->landing, mover->origin), sighting->normal);
    if (sighting->normal.y == 0) {
        mover->origin.x = sighting->landing.x;
    } else if (sighting->normal.x == 0) {
        mover->origin.y = sighting->landing.y;
    } else if (rise > CRM_FLUSH) {
        mover->origin = crm_add_scaled(mover->origin, sighting->normal, rise);
    }
}

// A pushed solid stands still during the step, so each kicks a mover once: between two of them it
// would otherwise gain speed without end.
static double kick_of_wall(const crm_stepper *stepper, crm_mover *mover,
                           const crm_sighting *sighting) {
    double speed =
        crm_dot(crm_surface_velocity(stepper->world, sighting->b_slot), sighting->normal);
    if (speed == 0 || mover->kicks == 2 || (mover->kicks && mover->kicker == sighting->b_slot)) {
        return 0;
    }
    mover->kicks++;
    mover->kicker = sighting->b_slot;
    return speed;
}

// What presses a mover toward others: its acceleration, unless something takes that already.
CRM_INLINE carom_vec pressure_of(const crm_mover *mover) {
    return mover->flags & CRM_MOVER_SUPPORTED ? mover->pull : mover->projectile->acceleration;
}

// Decides whether a contact bounces, and whether one side is only leant on.
CRM_INLINE void judge_contact(const crm_stepper *stepper, crm_touching *contact, double closing) {
    const crm_mover *a = &stepper->movers.items[contact->movers[0]];
    const crm_mover *b =
        contact->movers[1] == CRM_NOBODY ? NULL : &stepper->movers.items[contact->movers[1]];
    bool a_yields = crm_is_mobile(a) && !(a->flags & CRM_MOVER_PROPPED);
    bool b_yields = b && crm_is_mobile(b) && !(b->flags & CRM_MOVER_PROPPED);
    carom_vec pressure = a_yields && b_yields ? crm_sub(pressure_of(a), pressure_of(b))
                         : b_yields           ? crm_neg(b->projectile->acceleration)
                                              : a->projectile->acceleration;
    // The closing speed that the acceleration alone would give in a step.
    double gentle = -crm_dot(pressure, contact->normal) * stepper->seconds;
    const crm_mover *striker = b_yields && !a_yields ? b : a;
    if (CRM_UNLIKELY(striker->work >= INSTANT_HEAP_WORK && (striker->flags & CRM_MOVER_STALLED))) {
        gentle = crm_max(gentle, crm_heap_speed(stepper, striker));
    }
    contact->restitution = crm_min(a->projectile->restitution,
                                   b ? b->projectile->restitution
                                     : crm_restitution_of(stepper->world, contact->b_slot));
    uint32_t most = contact->restitution < 1 ? INSTANT_LOSSY_REPEATS : INSTANT_ELASTIC_REPEATS;
    contact->dead = 2 * contact->restitution * closing <= gentle || contact->restitution == 0 ||
                    ++contact->repeats > most;
    contact->holding = contact->dead;
    // Weight is not passed down a heap, so heaps settle from the bottom up, a body at a time.
    bool leans = a_yields != b_yields && gentle > 0 && closing <= gentle;
    contact->anchor = leans ? contact->movers[a_yields] : CRM_NOBODY;
    // A wall that draws back softens a bounce, but cannot be followed.
    double least = -closing * contact->restitution;
    contact->surface =
        contact->surface < 0 && contact->surface < least
            ? contact->surface + (least - contact->surface) / (1 + contact->restitution)
            : contact->surface;
}

CRM_INLINE carom_vec present_velocity(const crm_mover *mover) {
    return mover->flags & CRM_MOVER_HALTED ? crm_vec(0, 0) : mover->velocity;
}

CRM_INLINE bool is_about_to_stop(const crm_mover *mover) {
    return !(mover->flags & CRM_MOVER_BOUNCES) && !crm_is_zero(mover->velocity);
}

// Makes a hit a contact of this round, and reports it.
CRM_INLINE void meet(crm_stepper *stepper, uint32_t a_index, uint32_t b_index,
                     const crm_sighting *sighting) {
    crm_touching *contact = contact_for(stepper, a_index, b_index, sighting);
    if (!contact || contact->met_in == stepper->round) {
        return;
    }
    if (contact->movers[0] != a_index) {
        uint32_t next = contact->next[0];
        contact->next[0] = contact->next[1];
        contact->next[1] = next;
        contact->movers[0] = a_index;
        contact->movers[1] = b_index;
    }
    crm_mover *a = &stepper->movers.items[a_index];
    crm_mover *b = b_index == CRM_NOBODY ? NULL : &stepper->movers.items[b_index];
    contact->met_in = stepper->round;
    contact->normal = sighting->normal;
    contact->b_slot = sighting->b_slot;
    contact->inside = sighting->inside;
    contact->surface = b || !stepper->world->actors.count ? 0 : kick_of_wall(stepper, a, sighting);
    crm_catch_up(stepper, a_index);
    if (sighting->lands) {
        land_mover(a, sighting);
    }
    carom_vec velocity = present_velocity(a);
    float top_speed = a->top_speed;
    bool stops = is_about_to_stop(a);
    if (b && !crm_is_zero(b->pace)) {
        crm_catch_up(stepper, b_index);
        velocity = crm_sub(velocity, present_velocity(b));
        top_speed += b->top_speed;
        stops |= is_about_to_stop(b);
    }
    double closing = contact->surface - crm_dot(velocity, sighting->normal);
    judge_contact(stepper, contact, closing);
    (void)CRM_STEP_PUSH(stepper, batch, (uint32_t)(contact - stepper->contacts.items));
    if (stops || (closing > top_speed * INSTANT_ROUNDING && !sighting->inside)) {
        const carom_world *world = stepper->world;
        (void)CRM_STEP_PUSH(stepper, hits,
                            (carom_step_hit){crm_world_handle(world, a->slot),
                                             crm_world_handle(world, sighting->b_slot),
                                             stepper->now, sighting->point, sighting->normal,
                                             crm_max(closing, 0), sighting->cell, sighting->part,
                                             sighting->inside});
    }
}

// A sweep gives one wall, and a ball may arrive at two. Sliding along the first finds the other.
CRM_NOINLINE static void meet_walls(crm_stepper *stepper, uint32_t index, crm_sighting sighting) {
    meet(stepper, index, CRM_NOBODY, &sighting);
    const crm_mover *mover = &stepper->movers.items[index];
    carom_vec along = crm_perp(sighting.normal);
    double sliding = crm_dot(mover->pace, along);
    if (sighting.inside || !crm_is_mobile(mover) || sliding == 0) {
        return;
    }
    carom_shape shape = crm_mover_shape(stepper, mover, mover->start);
    crm_walls walls = crm_walls_of(stepper, index);
    crm_sweep_def def = {.mover = &shape, .delta = crm_scale(along, copysign(CRM_FLUSH, sliding))};
    if (crm_sight(stepper, &def, &walls.solids, true, &sighting) >= 0 && !sighting.inside &&
        crm_dot(sighting.normal, mover->pace) < 0) {
        meet(stepper, index, CRM_NOBODY, &sighting);
    }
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
            meet_walls(stepper, event.a, sighting);
        } else {
            meet(stepper, event.a, event.b, &sighting);
        }
    }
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
                crm_note_support(stepper, contact, side);
            }
        }
    }
    for (int side = 0; side < 2 && contact->inside && !stopped; side++) {
        uint32_t index = contact->movers[side];
        if (index != CRM_NOBODY && stepper->movers.items[index].round == stepper->round) {
            crm_halt(stepper, index, true);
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
