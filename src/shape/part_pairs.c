#include "shape/part_pairs.h"

typedef struct pair_visit {
    const carom_shape *mover;
    const double *limit, *margin;
    carom_bounds extent;
    crm_reach outer, inner;
    crm_part_pair pair;
    crm_pair_fn visitor;
    void *context;
} pair_visit;

static bool offer_own_part(void *context, const carom_part *local) {
    pair_visit *visit = context;
    carom_shape own = local->shape;
    own.origin = crm_add(own.origin, visit->mover->origin);
    crm_part_pair pair = {&own, local, visit->pair.part, visit->pair.body};
    bool go_on = visit->visitor(visit->context, &pair);
    visit->inner.limit = *visit->limit;
    return go_on;
}

static bool offer_pairs_of_part(void *context, const carom_part *part, carom_body body) {
    pair_visit *visit = context;
    visit->pair = (crm_part_pair){visit->mover, NULL, part, body};
    bool go_on;
    if (crm_is_convex(visit->mover)) {
        go_on = visit->visitor(visit->context, &visit->pair);
    } else {
        // Seen from the mover, the part comes the other way.
        carom_shape local = *visit->mover;
        local.origin = crm_vec(0, 0);
        carom_bounds box =
            crm_bounds_moved(crm_shape_bounds(&part->shape), crm_neg(visit->mover->origin));
        visit->inner = (crm_reach){crm_bounds_grown(box, *visit->margin),
                                   crm_neg(visit->outer.delta), *visit->limit};
        go_on = crm_visit_parts(&local, &visit->inner, offer_own_part, visit);
    }
    visit->outer.limit = *visit->limit;
    visit->outer.box = crm_bounds_grown(visit->extent, *visit->margin);
    return go_on;
}

void crm_visit_pairs(const carom_shape *mover, carom_vec delta, const double *limit,
                     const double *margin, const crm_solids *solids, crm_pair_fn visitor,
                     void *context) {
    pair_visit visit;
    visit.mover = mover;
    visit.limit = limit;
    visit.margin = margin;
    visit.extent = crm_shape_extent(mover);
    visit.outer = (crm_reach){crm_bounds_grown(visit.extent, *margin), delta, *limit};
    visit.visitor = visitor;
    visit.context = context;
    solids->visit(solids, &visit.outer, offer_pairs_of_part, &visit);
}
