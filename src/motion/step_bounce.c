// Solving the bodies that touch: first their velocities, then what is left of their pulls.
#include "motion/slide.h"
#include "motion/stepper.h"

// Each mover may take part in this many rounds of a step. After that it draws on the step's spare
// work, and much faster if it is getting nowhere, as in a jam.
#define BOUNCE_OWN_WORK 64
#define BOUNCE_STALLED_COST 128
// A slow body in a heap gets no more than this many.
#define BOUNCE_HEAP_WORK 24
// A round counts once more for each so many iterations of the solver.
#define BOUNCE_ITERATIONS_PER_ROUND 8

// A part of a result under this share of the figures that made it is rounding.
#define BOUNCE_ROUNDING 1e-12

void crm_note_support(crm_stepper *stepper, const crm_touching *contact, int side) {
    const crm_mover *movers = stepper->movers.items;
    if (movers[contact->movers[side]].flags & CRM_MOVER_PROPPED) {
        const uint32_t slots[2] = {movers[contact->movers[0]].slot, contact->b_slot};
        (void)CRM_STEP_PUSH(stepper, supports,
                            (crm_support){contact->movers[!side], slots[!side], slots[side]});
    }
}

CRM_INLINE bool side_yields(const crm_stepper *stepper, const crm_touching *contact, int side) {
    uint32_t index = contact->movers[side];
    if (index == CRM_NOBODY) {
        return false;
    }
    const crm_mover *mover = &stepper->movers.items[index];
    return crm_is_mobile(mover) &&
           (index != contact->anchor || !(mover->flags & CRM_MOVER_PROPPED));
}

// The member on one side of a contact, added if it is new.
CRM_INLINE uint32_t member_at(crm_stepper *stepper, const crm_touching *contact, int side) {
    if (!side_yields(stepper, contact, side)) {
        return 0;
    }
    uint32_t index = contact->movers[side];
    crm_mover *mover = &stepper->movers.items[index];
    if (!mover->member) {
        crm_catch_up(stepper, index);
        crm_member member = {
            .value = mover->velocity, .lightness = 1 / mover->projectile->mass, .mover = index};
        if (CRM_STEP_PUSH(stepper, huddle.members, member)) {
            mover->member = (uint32_t)stepper->huddle.members.count - 1;
        }
    }
    return mover->member;
}

CRM_INLINE void add_demand(crm_stepper *stepper, uint32_t index) {
    crm_touching *contact = &stepper->contacts.items[index];
    contact->solved_in = stepper->round;
    crm_demand demand = {.normal = contact->normal, .contact = index};
    demand.a = member_at(stepper, contact, 0);
    demand.b = member_at(stepper, contact, 1);
    if (!contact->inside) {
        (void)CRM_STEP_PUSH(stepper, huddle.demands, demand);
    }
}

// Gathers all that is joined to a contact by the hits of this round and by holding contacts.
static void gather_huddle(crm_stepper *stepper, uint32_t first) {
    crm_huddle *huddle = &stepper->huddle;
    huddle->members.count = huddle->demands.count = 0;
    if (!CRM_STEP_PUSH(stepper, huddle.members, (crm_member){.mover = CRM_NOBODY})) {
        return;
    }
    add_demand(stepper, first);
    for (size_t i = 1; i < huddle->members.count && stepper->contacts.count > 1; i++) {
        uint32_t mover = huddle->members.items[i].mover;
        for (uint32_t next = stepper->movers.items[mover].first_contact; next != CRM_NOBODY;) {
            const crm_touching *contact = &stepper->contacts.items[next];
            int side = contact->movers[0] != mover;
            if (contact->solved_in != stepper->round &&
                (contact->met_in == stepper->round || contact->holding) &&
                side_yields(stepper, contact, side)) {
                add_demand(stepper, next);
            }
            next = contact->next[side];
        }
    }
}

CRM_INLINE carom_vec without_rounding(carom_vec value, double scale) {
    double least = scale * BOUNCE_ROUNDING;
    return crm_vec(fabs(value.x) > least ? value.x : 0, fabs(value.y) > least ? value.y : 0);
}

static int solve_velocities(crm_stepper *stepper) {
    crm_huddle *huddle = &stepper->huddle;
    crm_demand *demands = huddle->demands.items;
    double liveliest = 0;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        const crm_touching *contact = &stepper->contacts.items[demands[i].contact];
        if (contact->met_in == stepper->round) {
            demands[i].slack = -contact->surface;
            demands[i].restitution = contact->dead ? 0 : contact->restitution;
            liveliest = crm_max(liveliest, demands[i].restitution);
        }
    }
    // A contact that only holds gives back a blow as readily as the contact that struck it.
    for (size_t i = 0; i < huddle->demands.count && huddle->demands.count > 1; i++) {
        const crm_touching *contact = &stepper->contacts.items[demands[i].contact];
        if (contact->met_in != stepper->round) {
            demands[i].restitution = crm_min(contact->restitution, liveliest);
        }
    }
    int iterations = crm_meet_demands(huddle);
    crm_rebound(huddle);
    float top_speed = 0;
    for (size_t i = 1; i < huddle->members.count; i++) {
        top_speed =
            crm_maxf(top_speed, stepper->movers.items[huddle->members.items[i].mover].top_speed);
    }
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_member *member = &huddle->members.items[i];
        crm_mover *mover = &stepper->movers.items[member->mover];
        mover->top_speed = top_speed;
        // A heap also carries over the rounding of all its earlier steps.
        double pulled = crm_manhattan(mover->projectile->acceleration) * stepper->seconds;
        carom_vec velocity = without_rounding(member->value, top_speed + 1000 * pulled);
        mover->velocity = velocity;
        member->value = velocity;
    }
    return iterations;
}

// Friction at a standstill acts against what is left of the pull, and may hold the body. Gives the
// members their pulls afresh, and returns whether friction had a say.
static bool apply_standing_friction(crm_stepper *stepper) {
    bool any = false;
    for (size_t i = 1; i < stepper->huddle.members.count; i++) {
        crm_member *member = &stepper->huddle.members.items[i];
        const crm_mover *mover = &stepper->movers.items[member->mover];
        double friction = crm_is_zero(mover->velocity) ? mover->projectile->friction : 0;
        carom_vec left = member->value;
        member->change = mover->pull;
        if (friction > 0) {
            bool held = crm_length(left) <= friction;
            member->lightness = held ? 0 : member->lightness;
            member->change =
                held ? crm_vec(0, 0)
                     : crm_add_scaled(mover->projectile->acceleration, crm_unit(left), -friction);
            any = true;
        }
    }
    for (size_t i = 1; any && i < stepper->huddle.members.count; i++) {
        stepper->huddle.members.items[i].value = stepper->huddle.members.items[i].change;
    }
    return any;
}

// Marks the members whose pull a contact takes. Returns whether any two press on each other.
static bool note_pressing(crm_stepper *stepper) {
    const crm_huddle *huddle = &stepper->huddle;
    bool leaning = false;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        const crm_demand *demand = &huddle->demands.items[i];
        const uint32_t ends[2] = {demand->a, demand->b};
        for (int side = 0; side < 2 && demand->impulse > 0; side++) {
            if (ends[side]) {
                stepper->movers.items[huddle->members.items[ends[side]].mover].flags |=
                    CRM_MOVER_SUPPORTED;
            }
        }
        stepper->contacts.items[demand->contact].holding |= demand->impulse > 0;
        leaning |= demand->a && demand->b && demand->impulse > 0;
    }
    return leaning;
}

// The members have free legs. Cuts their pulls to what keeps those legs out of the contacts.
static int solve_pulls(crm_stepper *stepper, double end) {
    crm_huddle *huddle = &stepper->huddle;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        crm_demand *demand = &huddle->demands.items[i];
        demand->slack = 2 * crm_max(crm_parting(huddle, demand), 0) / (end - stepper->now);
    }
    double strongest = 0;
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_member *member = &huddle->members.items[i];
        const crm_mover *mover = &stepper->movers.items[member->mover];
        member->value =
            crm_is_zero(mover->velocity) ? mover->projectile->acceleration : mover->pull;
        strongest = crm_max(strongest, crm_manhattan(member->value));
    }
    int iterations = crm_meet_demands(huddle);
    bool leaning = note_pressing(stepper);
    if (apply_standing_friction(stepper)) {
        iterations += crm_meet_demands(huddle);
        leaning |= note_pressing(stepper);
    }
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_mover *mover = &stepper->movers.items[huddle->members.items[i].mover];
        carom_vec pull = without_rounding(huddle->members.items[i].value, strongest);
        if (crm_is_zero(pull) && crm_is_zero(mover->velocity) && !crm_is_zero(mover->pull)) {
            mover->flags |= CRM_MOVER_PROPPED | CRM_MOVER_SUPPORTED;
        }
        crm_clear_mover_flags(mover, CRM_MOVER_LEAVING);
        mover->flags |= leaning ? CRM_MOVER_LEANING : 0;
        mover->pull = pull;
        mover->end = crm_leg_end(mover, stepper->seconds);
        end = crm_min(end, mover->end);
    }
    // The legs end together, or their chords would not keep to the contacts, and no later than
    // free ones would, since a support may end on the way.
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_mover *mover = &stepper->movers.items[huddle->members.items[i].mover];
        // The same stop, worked out from the cut pull, may come a rounding later.
        bool later = mover->end - end > (end - stepper->now) * 1e-9;
        crm_clear_mover_flags(mover, later ? CRM_MOVER_STOPPING : 0);
        crm_aim_leg(mover, mover->flags & CRM_MOVER_PROPPED ? stepper->seconds : end);
    }
    return iterations;
}

// Takes the rounding out of a slide along what cannot move, which would be a hit again.
static void keep_to_ground(crm_stepper *stepper, const crm_demand *demand) {
    crm_mover *mover =
        &stepper->movers.items[stepper->huddle.members.items[demand->a | demand->b].mover];
    carom_vec normal = demand->a ? demand->normal : crm_neg(demand->normal);
    double scale = mover->top_speed +
                   crm_manhattan(mover->projectile->acceleration) * (mover->end - mover->start);
    if (crm_dot(mover->pace, normal) >= -1e-9 * scale) {
        mover->pace = crm_along_surface(mover->pace, normal);
    }
}

// Makes the mover wait if it cannot afford the work. In a `heap`, all have an acceleration.
CRM_INLINE void charge_mover(crm_stepper *stepper, uint32_t index, uint32_t work, bool heap) {
    crm_mover *mover = &stepper->movers.items[index];
    mover->work += work;
    if (mover->work <= BOUNCE_HEAP_WORK) {
        return;
    }
    bool stalled = mover->flags & CRM_MOVER_STALLED;
    uint32_t cost = stalled ? work * BOUNCE_STALLED_COST : work;
    if (heap && stalled && crm_length(mover->velocity) < crm_heap_speed(stepper, mover)) {
        // It is only being jostled. If something holds it up and it has not moved at all, the next
        // step would be the same.
        bool unmoved =
            (mover->flags & CRM_MOVER_SUPPORTED) && crm_is_zero(mover->projectile->velocity) &&
            crm_is_zero(crm_sub(mover->origin, crm_mover_body(stepper, mover)->shape.origin));
        mover->velocity = crm_vec(0, 0);
        crm_halt(stepper, index, true);
        mover->flags |= unmoved ? CRM_MOVER_PROPPED : 0;
    } else if (mover->work > BOUNCE_OWN_WORK && cost > stepper->spare_work) {
        crm_halt(stepper, index, true);
    } else if (mover->work > BOUNCE_OWN_WORK) {
        stepper->spare_work -= cost;
    }
}

void crm_bounce(crm_stepper *stepper, uint32_t contact) {
    if (stepper->contacts.items[contact].solved_in == stepper->round) {
        return;
    }
    crm_huddle *huddle = &stepper->huddle;
    gather_huddle(stepper, contact);
    if (huddle->members.count < 2 || stepper->failed) {
        return;
    }
    int iterations = solve_velocities(stepper);
    bool pulled = false;
    bool heap = true;
    double end = stepper->seconds;
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_mover *mover = &stepper->movers.items[huddle->members.items[i].mover];
        crm_plan_leg(mover, stepper->seconds);
        pulled |= !crm_is_zero(mover->pull);
        heap &= !crm_is_zero(mover->projectile->acceleration);
        end = crm_min(end, mover->end);
    }
    pulled &= end > stepper->now && huddle->demands.count;
    iterations += pulled ? solve_pulls(stepper, end) : 0;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        if (!huddle->demands.items[i].a != !huddle->demands.items[i].b) {
            keep_to_ground(stepper, &huddle->demands.items[i]);
        }
    }
    for (size_t i = 1; i < huddle->members.count; i++) {
        uint32_t index = huddle->members.items[i].mover;
        stepper->movers.items[index].member = 0;
        if (pulled) {
            crm_keep_leg_in_range(&stepper->movers.items[index]);
        }
        charge_mover(stepper, index, 1 + (uint32_t)iterations / BOUNCE_ITERATIONS_PER_ROUND, heap);
    }
    for (size_t i = 0; pulled && i < huddle->demands.count; i++) {
        const crm_demand *demand = &huddle->demands.items[i];
        for (int side = 0; side < 2; side++) {
            if (side ? demand->b : demand->a) {
                crm_note_support(stepper, &stepper->contacts.items[demand->contact], side);
            }
        }
    }
}
