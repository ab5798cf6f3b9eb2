// Turning a hit into a contact: where it leaves the bodies, whether it bounces, and its report.
#include "motion/step_walls.h"

// A contact that is met this often in one instant is in a collapse or a jam, and bounces no more.
#define CONTACT_LOSSY_REPEATS 8
#define CONTACT_ELASTIC_REPEATS 32

// A body that has been in this many rounds of a step, getting nowhere, is in a heap. There gravity
// presses it on its neighbours from every side.
#define CONTACT_HEAP_WORK 4

// A closing speed under this share of the bodies' speeds is rounding, and no hit.
#define CONTACT_ROUNDING 1e-12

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

// Whether a mover that is put at an origin would be in a neighbour that it is now clear of.
CRM_NOINLINE static bool would_enter_neighbour(const crm_stepper *stepper, const crm_mover *mover,
                                               carom_vec origin) {
    carom_shape here = crm_mover_shape(stepper, mover, stepper->now);
    carom_shape there = here;
    there.origin = origin;
    const crm_neighbour *links = stepper->links.items;
    for (uint32_t link = mover->first_link; link != CRM_NOBODY; link = links[link].next) {
        uint32_t other = links[link].other;
        carom_shape shape =
            other & CRM_WALL_LINK
                ? stepper->world->bodies.items[other ^ CRM_WALL_LINK].shape
                : crm_mover_shape(stepper, &stepper->movers.items[other], stepper->now);
        if (crm_overlaps(&there, &shape) && !crm_overlaps(&here, &shape)) {
            return true;
        }
    }
    return false;
}

// Stands a mover flush on what it hit. Along an axis that is exact. The hair by which that may set
// it back is not swept, and another body may be right there.
CRM_INLINE void land_mover(const crm_stepper *stepper, crm_mover *mover,
                           const crm_sighting *sighting) {
    double rise = crm_dot(crm_sub(sighting->landing, mover->origin), sighting->normal);
    if (CRM_UNLIKELY(rise > CRM_FLUSH) &&
        would_enter_neighbour(stepper, mover,
                              crm_add_scaled(mover->origin, sighting->normal, rise))) {
        return;
    }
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
    if (CRM_UNLIKELY(striker->work >= CONTACT_HEAP_WORK && (striker->flags & CRM_MOVER_STALLED))) {
        gentle = crm_max(gentle, crm_heap_speed(stepper, striker));
    }
    contact->restitution = crm_min(a->projectile->restitution,
                                   b ? b->projectile->restitution
                                     : crm_restitution_of(stepper->world, contact->b_slot));
    uint32_t most = contact->restitution < 1 ? CONTACT_LOSSY_REPEATS : CONTACT_ELASTIC_REPEATS;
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

void crm_meet(crm_stepper *stepper, uint32_t a_index, uint32_t b_index,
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
        land_mover(stepper, a, sighting);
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
    if (stops || (closing > top_speed * CONTACT_ROUNDING && !sighting->inside)) {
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
void crm_meet_walls(crm_stepper *stepper, uint32_t index, crm_sighting sighting) {
    crm_meet(stepper, index, CRM_NOBODY, &sighting);
    const crm_mover *mover = &stepper->movers.items[index];
    carom_vec along = crm_perp(sighting.normal);
    double sliding = crm_dot(mover->pace, along);
    if (sighting.inside || !crm_is_mobile(mover) || sliding == 0 ||
        !crm_may_touch_second_wall(stepper, mover, sighting.b_slot)) {
        return;
    }
    carom_shape shape = crm_mover_shape(stepper, mover, mover->start);
    crm_walls walls = crm_walls_of(stepper, index);
    crm_sweep_def def = {.mover = &shape, .delta = crm_scale(along, copysign(CRM_FLUSH, sliding))};
    if (crm_sight(stepper, &def, &walls.solids, true, &sighting) >= 0 && !sighting.inside &&
        crm_dot(sighting.normal, mover->pace) < 0) {
        crm_meet(stepper, index, CRM_NOBODY, &sighting);
    }
}
