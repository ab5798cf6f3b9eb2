// The way out of a crowd of parts, such as a mask's. Two masks make millions of pairs, so the mass
// is searched for just the obstacle that blocks each spot, and two masks go by their bits.

#include "shape/mask_pair.h"
#include "shape/way_search.h"

#include <stdlib.h>

// The parts that count, less those of some bodies: they are dropped before they are paired.
typedef struct crowd_view {
    crm_solids solids;
    const way_search *search;
    const carom_body *skipped;
    size_t skipped_count;
    double *margin; // if not NULL, it is set for each part to reach only the part's middle
} crowd_view;

typedef struct crowd_visit {
    const crowd_view *view;
    crm_solid_fn visitor;
    void *context;
} crowd_visit;

// `bodies` are in the order of their slots.
static bool is_among_bodies(carom_body body, const carom_body *bodies, size_t count) {
    return count > 0 && bsearch(&body, bodies, count, sizeof body, crm_compare_slots);
}

// Shrinks bounds to a strip along their middle, or grows thin ones by a little.
static double margin_of_middle(carom_bounds bounds) {
    carom_vec size = crm_bounds_size(bounds);
    return crm_min(1 - crm_min(size.x, size.y) / 2, 2 * SEAM_PROBE);
}

static bool offer_crowd_part(void *context, const carom_part *part, carom_body body) {
    const crowd_visit *visit = context;
    const crowd_view *view = visit->view;
    if (view->margin) {
        *view->margin = margin_of_middle(crm_shape_bounds(&part->shape));
    }
    return !crm_way_counts(view->search->def, part, body) ||
           is_among_bodies(body, view->skipped, view->skipped_count) ||
           visit->visitor(visit->context, part, body);
}

static void visit_crowd(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                        void *context) {
    crowd_visit visit = {(const crowd_view *)solids, visitor, context};
    const crm_solids *source = visit.view->search->solids;
    // A copy, because the margin of one part must not narrow the search for the others.
    crm_reach whole = *reach;
    source->visit(source, &whole, offer_crowd_part, &visit);
}

static crowd_view crowd_without(const way_search *search, const carom_body *bodies, size_t count) {
    return (crowd_view){{visit_crowd, search->allocator, NULL}, search, bodies, count, NULL};
}

typedef struct blocker_search {
    const way_search *search;
    const way_spot *spot;
    double margin; // of the search; when negative, only what is that deep counts
    bool crossing; // on the way to the spot, and not at it
    double depth;  // of the spot in the bounds of the best so far
    way_obstacle best;
} blocker_search;

// The deepest rules out the most, and unlike the first it does not depend on the order of finding.
static bool consider_blocker(void *context, const crm_part_pair *pair) {
    blocker_search *blocker = context;
    const carom_shape *mover = blocker->search->def->mover;
    carom_shape own = pair->local ? pair->local->shape : *mover;
    own.origin = pair->local ? crm_add(own.origin, mover->origin) : own.origin;
    carom_bounds moved = crm_bounds_moved(crm_shape_bounds(&own), blocker->spot->offset);
    carom_bounds other = crm_shape_bounds(&pair->part->shape);
    carom_vec depths = crm_vec_min(crm_sub(other.max, moved.min), crm_sub(moved.max, other.min));
    double depth = crm_min(depths.x, depths.y);
    if (depth < blocker->depth || (blocker->margin < 0 && depth < CRM_MARGIN - blocker->margin)) {
        return true;
    }
    way_obstacle obstacle =
        crm_obstacle_of(&(crm_part_pair){&own, pair->local, pair->part, pair->body});
    if ((depth > blocker->depth || crm_compare_obstacles(&obstacle, &blocker->best) < 0) &&
        (blocker->crossing ? crm_obstacle_is_crossed(&obstacle, blocker->spot)
                           : crm_obstacle_blocks(blocker->search, &obstacle, blocker->spot))) {
        blocker->best = obstacle;
        blocker->depth = depth;
    }
    return true;
}

// Looks among all but the body that `cleared` points to, if any.
static bool find_blocker(const way_search *search, const way_spot *spot, const carom_body *cleared,
                         way_obstacle *obstacle) {
    const double margin = 2 * SEAM_PROBE;
    carom_shape moved = *search->def->mover;
    moved.origin = crm_add(moved.origin, spot->offset);
    blocker_search blocker = {.search = search, .spot = spot, .depth = -INFINITY};
    crowd_view view = crowd_without(search, cleared, cleared != NULL);

    // First only the middle of the convex one of each pair, which is where the deepest lie.
    blocker.margin = crm_is_convex(&moved) ? margin_of_middle(crm_local_bounds(&moved)) : margin;
    view.margin = crm_is_convex(&moved) ? NULL : &blocker.margin;
    crm_visit_pairs(&moved, crm_vec(0, 0), &(double){0}, &blocker.margin, &view.solids,
                    consider_blocker, &blocker);
    blocker.margin = margin;
    view.margin = NULL;
    if (blocker.depth == -INFINITY) {
        crm_visit_pairs(&moved, crm_vec(0, 0), &(double){0}, &margin, &view.solids,
                        consider_blocker, &blocker);
    }
    if (blocker.depth == -INFINITY && search->def->guarded) {
        blocker.crossing = true;
        view = crowd_without(search, search->entered.items, search->entered.count);
        crm_visit_pairs(search->def->mover, spot->offset, &(double){1}, &margin, &view.solids,
                        consider_blocker, &blocker);
    }
    *obstacle = blocker.best;
    obstacle->entered =
        is_among_bodies(obstacle->body, search->entered.items, search->entered.count);
    return blocker.depth > -INFINITY;
}

static bool is_behind_search(const way_search *search, const way_obstacle *obstacle) {
    carom_vec farthest = crm_vec_max(crm_neg(obstacle->offsets.min), obstacle->offsets.max);
    bool is_disc = obstacle == search->obstacles.items && search->ruled_out > 0;
    return (is_disc ? search->ruled_out : crm_length(farthest)) < search->passed;
}

// An obstacle that covers all the offsets within a radius.
static way_obstacle disc_of_offsets(double radius) {
    carom_shape center = carom_point(0, 0);
    carom_part disc = {.shape = carom_circle(0, 0, radius), .whole = true};
    way_obstacle obstacle = crm_obstacle_of(&(crm_part_pair){&center, NULL, &disc, 0});
    obstacle.entered = true;
    return obstacle;
}

size_t crm_add_blocker(way_search *search, const way_spot *spot) {
    way_obstacle obstacle;
    if (search->obstacles.count == 0 && search->ruled_out > 0) {
        obstacle = disc_of_offsets(search->ruled_out);
    } else if (!find_blocker(search, spot, NULL, &obstacle)) {
        return SIZE_MAX;
    }
    // What may not be crossed rules out spots beyond it, and a later rim may then give a nearer
    // one.
    search->shadowed |= search->def->guarded && !obstacle.entered;
    search->passed = search->shadowed ? 0 : spot->distance - 2 * SEAM_PROBE;
    search->first_live = search->shadowed ? 0 : search->first_live;
    while (search->first_live < search->obstacles.count &&
           is_behind_search(search, &search->obstacles.items[search->first_live])) {
        search->first_live++;
    }
    search->failed = !CRM_PUSH(search->allocator, search->obstacles, obstacle);
    return search->failed ? SIZE_MAX : search->obstacles.count - 1;
}

typedef struct entry_search {
    way_search *search;
    crowd_view *view;
    carom_body outside; // the last body that proved to be only touched
} entry_search;

// Something flat that touches a part may be on an inner seam, or only on an outer face.
static bool is_in_body(entry_search *entry, const crm_part_pair *pair) {
    const way_search *search = entry->search;
    if (crm_gap_is_below(pair->own, &pair->part->shape, -CAROM_SLOP)) {
        return true;
    }
    if (!crm_pair_may_be_on_seam(pair) ||
        !crm_gap_is_below(pair->own, &pair->part->shape, CRM_FLUSH)) {
        return false;
    }
    if (!search->def->guarded ||
        (pair->body != entry->outside &&
         crm_is_embedded(search->def->mover, search->solids, pair->body, search->def->one_ways))) {
        return true;
    }
    entry->outside = pair->body;
    return false;
}

// The parts of a body come together, so it is enough to skip the last one that was noted.
static bool note_entered_body(void *context, const crm_part_pair *pair) {
    entry_search *entry = context;
    way_search *search = entry->search;
    crowd_view *view = entry->view;
    if (!is_among_bodies(pair->body, view->skipped, view->skipped_count) &&
        is_in_body(entry, pair)) {
        search->failed = !CRM_PUSH(search->allocator, search->entered, pair->body);
        *view = crowd_without(search, &search->entered.items[search->entered.count - 1], 1);
    }
    return !search->failed;
}

// The first body, by slot, that the mover starts inside and that is a mask; or NULL.
static const carom_body *first_entered_mask(const way_search *search) {
    const crm_solids *solids = search->solids;
    for (size_t i = 0; i < search->entered.count && solids->shape_of; i++) {
        const carom_shape *shape = solids->shape_of(solids, search->entered.items[i]);
        if (shape && shape->kind == CAROM_MASK) {
            return &search->entered.items[i];
        }
    }
    return NULL;
}

// No way is shorter than that of the mover's pixels out of one mask. For a mover that is a mask,
// it is the answer unless something else rules it out.
static bool leave_by_bits(way_search *search, const carom_body *body, crm_way *way) {
    const crm_way_def *def = search->def;
    bool is_mask = def->mover->kind == CAROM_MASK;
    carom_shape pixels = is_mask ? *def->mover : crm_mask_inscribed(def->mover, search->allocator);
    if (pixels.kind != CAROM_MASK) {
        search->failed = true;
        return false;
    }
    const carom_shape *solid = search->solids->shape_of(search->solids, *body);
    *way = crm_masks_way_out(&pixels, solid, def->limit + (is_mask ? 0 : SEAM_PROBE), def->up);
    if (!is_mask) {
        carom_shape_release(pixels);
    }
    search->ruled_out = way->depth > 1 ? way->depth - 4 * SEAM_PROBE : 0;
    way_spot spot = {.offset = crm_sub(way->origin, def->mover->origin),
                     .distance = way->depth,
                     .normals = {way->normal, way->normal}};
    way_obstacle obstacle;
    return !way->found || (is_mask && crm_dot(spot.offset, def->barred) <= CAROM_SLOP &&
                           !find_blocker(search, &spot, body, &obstacle));
}

bool crm_enter_crowd(way_search *search, crm_way *way) {
    const carom_shape *mover = search->def->mover;
    search->obstacles.count = 0;
    search->radius = search->def->limit;
    crowd_view view = crowd_without(search, NULL, 0);
    crm_visit_pairs(mover, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, &view.solids,
                    note_entered_body, &(entry_search){search, &view, 0});
    qsort(search->entered.items, search->entered.count, sizeof(carom_body), crm_compare_slots);
    bool has_pixels = mover->kind == CAROM_MASK || (crm_is_convex(mover) && !crm_is_flat(mover));
    const carom_body *mask = has_pixels && !search->failed ? first_entered_mask(search) : NULL;
    return mask && leave_by_bits(search, mask, way);
}
