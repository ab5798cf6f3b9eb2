// Conjugate gradients over the impulses, restarted whenever one of them starts or stops pushing.
#include "motion/step_solve.h"

// Of the largest shortfall at the start.
#define SOLVE_TOLERANCE 1e-14
// Of the values of a demand's own two members. No impulse could mend a smaller shortfall.
#define SOLVE_ROUNDING 1e-15
#define SOLVE_MOST_ITERATIONS 128

CRM_INLINE void push_apart(crm_huddle *huddle, const crm_demand *demand, double impulse) {
    crm_member *a = &huddle->members.items[demand->a];
    crm_member *b = &huddle->members.items[demand->b];
    a->value = crm_add_scaled(a->value, demand->normal, impulse * a->lightness);
    b->value = crm_add_scaled(b->value, demand->normal, -impulse * b->lightness);
}

// Sets each member's change to what the demands' directions would do to it as impulses. Returns
// twice the kinetic energy of those changes.
static double try_directions(crm_huddle *huddle) {
    crm_member *members = huddle->members.items;
    for (size_t i = 0; i < huddle->members.count; i++) {
        members[i].change = crm_vec(0, 0);
    }
    for (size_t i = 0; i < huddle->demands.count; i++) {
        const crm_demand *demand = &huddle->demands.items[i];
        carom_vec impulse = crm_scale(demand->normal, demand->direction);
        members[demand->a].change = crm_add(members[demand->a].change, impulse);
        members[demand->b].change = crm_sub(members[demand->b].change, impulse);
    }
    double energy = 0;
    for (size_t i = 0; i < huddle->members.count; i++) {
        energy += crm_dot(members[i].change, members[i].change) * members[i].lightness;
        members[i].change = crm_scale(members[i].change, members[i].lightness);
    }
    return energy;
}

static void take_changes(crm_huddle *huddle, double share) {
    for (size_t i = 1; i < huddle->members.count; i++) {
        crm_member *member = &huddle->members.items[i];
        member->value = crm_add_scaled(member->value, member->change, share);
    }
}

typedef struct shortfall_sum {
    double squares; // weighted
    double worst;   // beyond rounding
    bool fresh;     // a demand is short that the last direction left out
} shortfall_sum;

// A demand that is more than met counts only while it has an impulse to give back.
static shortfall_sum measure_shortfalls(crm_huddle *huddle) {
    shortfall_sum sum = {0, 0, false};
    for (size_t i = 0; i < huddle->demands.count; i++) {
        crm_demand *demand = &huddle->demands.items[i];
        double shortfall = -(crm_parting(huddle, demand) + demand->slack);
        shortfall *= (demand->weight > 0) & ((demand->impulse > 0) | (shortfall > 0));
        demand->shortfall = shortfall;
        sum.squares += shortfall * shortfall * demand->weight;
        carom_vec a = huddle->members.items[demand->a].value;
        carom_vec b = huddle->members.items[demand->b].value;
        sum.worst = crm_max(sum.worst, fabs(shortfall) -
                                           SOLVE_ROUNDING * (crm_manhattan(a) + crm_manhattan(b)));
        sum.fresh |= (demand->impulse == 0) & (shortfall > 0);
    }
    return sum;
}

// Goes along the next direction as far as it helps, or until an impulse is zero. Returns how much
// of that direction the one after may keep: none, or all; or -1 if nothing can be gained.
static int descend(crm_huddle *huddle, double carry) {
    crm_demand *demands = huddle->demands.items;
    double slope = 0;
    double unopposed = 0;
    double most = INFINITY;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        crm_demand *demand = &demands[i];
        demand->direction = demand->shortfall * demand->weight + carry * demand->direction;
        slope += demand->direction * demand->shortfall;
        unopposed += demand->direction * demand->direction * demand->lightness;
        if (CRM_UNLIKELY(demand->impulse < most * -demand->direction)) {
            most = demand->impulse / -demand->direction;
        }
    }
    double energy = try_directions(huddle);
    // Impulses that cancel each other would grow without end.
    double best = energy > unopposed * 1e-20 ? slope / energy : INFINITY;
    double share = crm_min(best, most);
    if (!(slope > 0 && share < INFINITY)) {
        return -1;
    }
    take_changes(huddle, share);
    for (size_t i = 0; i < huddle->demands.count; i++) {
        double given = demands[i].direction * share;
        demands[i].impulse =
            -given < demands[i].impulse * (1 - 1e-12) ? demands[i].impulse + given : 0;
    }
    return best < most;
}

int crm_meet_demands(crm_huddle *huddle) {
    const crm_member *members = huddle->members.items;
    crm_demand *demands = huddle->demands.items;
    size_t count = huddle->demands.count;
    for (size_t i = 0; i < count; i++) {
        double lightness = members[demands[i].a].lightness + members[demands[i].b].lightness;
        demands[i].lightness = lightness;
        demands[i].weight = lightness > 0 ? 1 / lightness : 0;
        demands[i].impulse = demands[i].direction = 0;
    }
    if (count == 1) {
        demands->impulse =
            crm_max(-(crm_parting(huddle, demands) + demands->slack), 0) * demands->weight;
        push_apart(huddle, demands, demands->impulse);
        return 1;
    }

    for (size_t i = 0; i < huddle->members.count; i++) {
        huddle->members.items[i].before = members[i].value;
    }
    shortfall_sum sum = measure_shortfalls(huddle);
    double tolerance = sum.worst * SOLVE_TOLERANCE;
    double carry = 0;
    int iterations = 0;
    while (sum.worst > tolerance && sum.squares > 0 && iterations++ < SOLVE_MOST_ITERATIONS) {
        int keep = descend(huddle, carry);
        if (keep < 0) {
            break;
        }
        double last = sum.squares;
        sum = measure_shortfalls(huddle);
        carry = keep && !sum.fresh ? sum.squares / last : 0;
    }
    return iterations;
}

void crm_rebound(crm_huddle *huddle) {
    crm_demand *demands = huddle->demands.items;
    if (huddle->demands.count == 1) {
        push_apart(huddle, demands, demands->impulse * demands->restitution);
        return;
    }
    // The energy that a share s of the rebound adds is s * (slope + s * curve / 2). With unequal
    // restitutions, all of it can be more than was lost.
    double lost = 0;
    double slope = 0;
    for (size_t i = 0; i < huddle->demands.count; i++) {
        crm_demand *demand = &demands[i];
        if (demand->impulse > 0) {
            const crm_member *members = huddle->members.items;
            double after = crm_parting(huddle, demand) + demand->slack;
            double before = demand->slack +
                            crm_dot(demand->normal,
                                    crm_sub(members[demand->a].before, members[demand->b].before));
            lost -= demand->impulse * (before + after) / 2;
            slope += demand->impulse * demand->restitution * after;
        }
        demand->direction = demand->impulse * demand->restitution;
    }
    double curve = try_directions(huddle);
    double share = 1;
    if (curve > 0 && slope + curve / 2 > lost * (1 + 1e-12)) {
        share = (sqrt(slope * slope + 2 * curve * crm_max(lost, 0)) - slope) / curve;
    }
    take_changes(huddle, crm_min(share, 1));
}
