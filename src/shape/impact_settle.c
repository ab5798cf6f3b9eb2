// Turns two parts that have met into a hit: its exact time, and its normal by the rules of sweeps.
#include "shape/impact.h"
#include "shape/pair.h"

// The length of the sweep that is asked about a touch.
#define PROBE_LENGTH (64 * CAROM_SLOP)

// One part as it stands at a moment, from the other's pivot with the other unrotated.
static carom_shape part_seen_by(crm_impact_search *search, const crm_duel *duel, int holder,
                                const crm_instant *moment) {
    crm_transit still = crm_transit_of(search->courses, holder, moment, moment);
    return crm_shape_in_frame(&duel->parts[!holder].shape, still.shifts[0], still.turns[0]);
}

crm_touch crm_duel_touch(crm_impact_search *search, const crm_duel *duel,
                         const crm_instant *moment) {
    carom_shape own = part_seen_by(search, duel, 1, moment);
    return crm_touch_of(&own, &duel->parts[1].shape);
}

// A touch, and how a's part moves there, in b's terms as crm_duel_touch gives them.
typedef struct duel_contact {
    crm_instant moment;
    crm_touch touch;
    carom_vec delta; // about PROBE_LENGTH long, unless it hardly moves
    double span;     // the seconds that this takes
} duel_contact;

// Looks ahead, or at the very end back, just far enough to see which way the touching point goes.
static duel_contact contact_at(crm_impact_search *search, const crm_duel *duel,
                               const crm_instant *moment) {
    duel_contact contact = {*moment, crm_duel_touch(search, duel, moment), {0, 0}, 0};
    carom_vec core = crm_add_scaled(contact.touch.point, contact.touch.normal,
                                    contact.touch.gap + duel->parts[0].shape.radius);
    double duration = search->duration;
    contact.span = duration * 1e-12;
    for (;;) {
        bool ahead = moment->time + contact.span <= duration;
        crm_instant other = crm_instant_at(
            search->courses, crm_max(moment->time + (ahead ? contact.span : -contact.span), 0));
        crm_transit transit = ahead ? crm_transit_of(search->courses, 1, moment, &other)
                                    : crm_transit_of(search->courses, 1, &other, moment);
        carom_vec point =
            crm_unrotate(crm_sub(core, transit.shifts[!ahead]), transit.turns[!ahead]);
        contact.delta =
            crm_sub(crm_transit_place(&transit, 1, point), crm_transit_place(&transit, 0, point));
        double length = crm_length(contact.delta);
        if (length >= PROBE_LENGTH / 2 || contact.span >= duration / 2 || !(contact.span > 0)) {
            return contact;
        }
        double growth = length > 0 ? crm_min(PROBE_LENGTH / length, 256) : 256;
        contact.span = crm_min(contact.span * growth, duration / 2);
    }
}

// The parts of a shape that lie at one spot.
typedef struct spot_solids {
    crm_solids solids;
    const carom_shape *shape;
    carom_shape spot;
} spot_solids;

typedef struct spot_visit {
    const carom_shape *spot;
    crm_solid_fn visitor;
    void *context;
} spot_visit;

static bool offer_part_at_spot(void *context, const carom_part *part) {
    const spot_visit *visit = context;
    return !crm_gap_is_below(visit->spot, &part->shape, 2 * PROBE_LENGTH) ||
           visit->visitor(visit->context, part, 0);
}

static void visit_spot_solids(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                              void *context) {
    const spot_solids *own = (const spot_solids *)solids;
    crm_visit_parts(own->shape, reach, offer_part_at_spot,
                    &(spot_visit){&own->spot, visitor, context});
}

// Sweeps one part against the other's whole shape, near the touch alone: elsewhere, a spinning part
// moves another way. The hit is in b's terms.
static carom_hit sweep_at_contact(crm_impact_search *search, const crm_duel *duel,
                                  const duel_contact *contact, carom_vec delta) {
    int holder = duel->parts[0].whole || !crm_is_flat(&duel->parts[1].shape) ||
                 !crm_is_zero(duel->parts[1].one_way);
    const crm_course *held = &search->courses[holder];
    crm_transit a = crm_transit_of(search->courses, 1, &contact->moment, &contact->moment);
    carom_vec spot = contact->touch.point;
    if (!holder) {
        spot = crm_unrotate(crm_sub(spot, a.shifts[0]), a.turns[0]);
        delta = crm_neg(crm_unrotate(delta, a.turns[0]));
    }
    carom_shape whole = held->shape;
    whole.origin = crm_sub(whole.origin, held->motion.pivot);
    carom_shape mover = part_seen_by(search, duel, holder, &contact->moment);
    spot_solids near = {
        {visit_spot_solids, crm_allocator_of(&whole), NULL}, &whole, carom_point(spot.x, spot.y)};
    carom_hit hit = crm_sweep(&mover, delta, &near.solids, false);
    search->found.status = hit.status ? hit.status : search->found.status;
    if (!holder) {
        hit.normal = crm_neg(crm_rotate(hit.normal, a.turns[0]));
        hit.point = crm_transit_place(&a, 0, hit.point);
        hit.cell = duel->parts[1].cell;
        hit.part = duel->parts[1].index;
    }
    return hit;
}

static void record_impact(crm_impact_search *search, double time, const carom_hit *hit) {
    crm_stance b = crm_stance_at(&search->courses[1], time);
    carom_vec pivot = crm_add(search->courses[1].motion.pivot, b.shift);
    search->found = (carom_impact){.time = time,
                                   .point = crm_add(pivot, crm_rotate(hit->point, b.turn)),
                                   .normal = crm_turn_direction(hit->normal, b.turn),
                                   .cell = hit->cell,
                                   .part = hit->part,
                                   .hit = true,
                                   .status = search->found.status};
}

// A sweep along the contact's own motion. A slant too flat to tell from the rounding of so short a
// probe is no hit, and must not hide one beyond it.
static carom_hit probe_contact(crm_impact_search *search, const crm_duel *duel,
                               const duel_contact *contact) {
    carom_vec delta = contact->delta;
    for (int tries = 0; tries < 2; tries++) {
        carom_hit hit = sweep_at_contact(search, duel, contact, delta);
        double inward = -crm_dot(delta, hit.normal);
        if (!hit.hit || hit.inside || inward > CRM_FLUSH) {
            return hit;
        }
        delta = crm_add_scaled(delta, hit.normal, inward);
    }
    return (carom_hit){0};
}

bool crm_probe_touch(crm_impact_search *search, const crm_duel *duel, const crm_instant *moment) {
    duel_contact contact = contact_at(search, duel, moment);
    carom_hit hit = probe_contact(search, duel, &contact);
    double late = hit.time * crm_length(contact.delta) > CRM_FLUSH ? hit.time * contact.span : 0;
    double time = moment->time + late;
    if (!hit.hit || time > search->limit) {
        return false;
    }
    record_impact(search, time, &hit);
    search->limit = time;
    return true;
}

typedef struct gap_sample {
    double time, gap;
} gap_sample;

static gap_sample sample_gap(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                             double time) {
    crm_instant moment = crm_instant_at(search->courses, time);
    return (gap_sample){time, duel->flat ? crm_duel_gap_along(search, duel, axis, &moment)
                                         : crm_duel_touch(search, duel, &moment).gap};
}

// Goes back from too deep to where the gap was zero, or where a slide turned inward.
static double time_of_touch(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                            double deep_time, double stride) {
    gap_sample late = sample_gap(search, duel, axis, deep_time);
    gap_sample early = late;
    while (early.gap < 0 && early.time > 0) {
        gap_sample earlier = sample_gap(search, duel, axis, crm_max(early.time - stride, 0));
        if (earlier.gap <= early.gap && early.gap > -search->sunk - CRM_FLUSH) {
            break;
        }
        late = early.gap < earlier.gap - CRM_GAP_NOISE ? early : late;
        early = earlier;
        stride *= 2;
    }
    // So near the surface the gap is all but straight, and one round of false position often does.
    // Where the parts slid or grazed before, only halving finds the end of that.
    bool slid = early.gap < CRM_GAP_NOISE;
    double level = slid ? early.gap - CRM_GAP_NOISE : 0;
    int rounds = !slid ? 64 : early.time > 0 ? 12 : 0;
    for (int round = 0; round < rounds && late.gap < level; round++) {
        double share = slid || round % 2 ? 0.5 : early.gap / (early.gap - late.gap);
        gap_sample between =
            sample_gap(search, duel, axis, early.time + (late.time - early.time) * share);
        if (!slid && fabs(between.gap) < CRM_GAP_NOISE) {
            return between.time;
        }
        *(between.gap > level ? &early : &late) = between;
    }
    return early.time;
}

bool crm_settle_hit(crm_impact_search *search, const crm_duel *duel, crm_axis axis,
                    const crm_instant *deep) {
    duel_contact contact = contact_at(search, duel, deep);
    double stride = crm_max(contact.span / 64, deep->time * 1e-15 + 1e-300);
    crm_instant moment =
        crm_instant_at(search->courses, time_of_touch(search, duel, axis, deep->time, stride));
    contact.moment = moment;
    contact.touch = crm_duel_touch(search, duel, &moment);
    carom_vec normal = duel->flat ? crm_axis_from_b(axis, &moment) : contact.touch.normal;

    // The sweep knows inner edges from outer ones. Where it sees no hit, the slant is too flat.
    carom_hit hit = probe_contact(search, duel, &contact);
    if (hit.inside || !hit.hit) {
        carom_part part = duel->parts[1];
        if (!crm_is_zero(part.one_way) &&
            !sweep_at_contact(search, duel, &contact, crm_scale(normal, -PROBE_LENGTH)).hit) {
            return false;
        }
        hit = (carom_hit){.point = contact.touch.point,
                          .normal = normal,
                          .cell = crm_cell_of(&part, contact.touch.point),
                          .part = part.index};
    }
    record_impact(search, moment.time, &hit);
    search->limit = deep->time;
    return true;
}
