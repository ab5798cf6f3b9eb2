// What one pair of parts means to a search for a way out: which spots it rules out.
#include "shape/cast.h"
#include "shape/way_search.h"

way_obstacle crm_obstacle_of(const crm_part_pair *pair) {
    const carom_part *part = pair->part;
    carom_bounds own = crm_shape_bounds(pair->own);
    carom_bounds other = crm_shape_bounds(&part->shape);
    carom_bounds offsets = {crm_sub(other.min, own.max), crm_sub(other.max, own.min)};
    // Two points make no seam, and have no rim to leave by.
    bool seamed =
        crm_pair_may_be_on_seam(pair) && crm_length(crm_bounds_size(offsets)) > CAROM_SLOP;
    way_obstacle obstacle = {.offsets = crm_bounds_grown(offsets, seamed ? 2 * SEAM_PROBE : 0),
                             .own = *pair->own,
                             .part = part->shape,
                             .own_bounds = crm_own_bounds(pair),
                             .body = pair->body,
                             .cell = part->cell,
                             .index = part->index,
                             .own_seamed = seamed && crm_own_may_be_on_seam(pair),
                             .part_seamed = seamed && crm_part_may_be_on_seam(pair)};
    if (pair->local) {
        obstacle.own_cell = pair->local->cell;
        obstacle.own_index = pair->local->index;
    }
    return obstacle;
}

// A fixed order, so that the result does not depend on the order of finding.
int crm_compare_obstacles(const void *left, const void *right) {
    const way_obstacle *a = left;
    const way_obstacle *b = right;
    if (a->body != b->body) {
        return crm_body_slot(a->body) < crm_body_slot(b->body) ? -1 : 1;
    }
    int order = crm_compare_parts(a->cell, a->index, b->cell, b->index);
    order = order ? order : crm_compare_parts(a->own_cell, a->own_index, b->own_cell, b->own_index);
    // The pieces of one concave part share an index.
    double keys[] = {a->offsets.min.x - b->offsets.min.x, a->offsets.min.y - b->offsets.min.y,
                     a->offsets.max.x - b->offsets.max.x, a->offsets.max.y - b->offsets.max.y};
    for (size_t i = 0; i < sizeof keys / sizeof *keys && order == 0; i++) {
        order = (keys[i] > 0) - (keys[i] < 0);
    }
    return order;
}

// A mover of many parts may fit exactly between flat things, or round a solid, and a probe then
// meets one side or the other. Only a flat part that is on a seam by itself rules out the spot.
static bool is_on_seam_at(const way_search *search, const way_obstacle *obstacle,
                          const way_spot *spot, bool own) {
    if (crm_is_convex(search->def->mover)) {
        return true;
    }
    carom_shape moved = own ? obstacle->own : *search->def->mover;
    moved.origin = crm_add(moved.origin, spot->offset);
    if (own) {
        return crm_is_embedded(&moved, search->solids, search->def->only, search->def->one_ways);
    }
    crm_shape_solids whole = crm_solids_of(&moved);
    return crm_is_embedded(&obstacle->part, &whole.solids, 0, true);
}

bool crm_obstacle_blocks(const way_search *search, const way_obstacle *obstacle,
                         const way_spot *spot) {
    if (!crm_bounds_touch(obstacle->offsets, crm_bounds_at(spot->offset))) {
        return false;
    }
    carom_shape own = obstacle->own;
    own.origin = crm_add(own.origin, spot->offset);
    if (crm_gap_is_below(&own, &obstacle->part, -CRM_SHRINK)) {
        return true;
    }
    if (!obstacle->own_seamed && !obstacle->part_seamed) {
        return false;
    }
    double probe = spot->obstacles[0] == spot->obstacles[1] ? CRM_SHRINK : SEAM_PROBE;
    own.origin =
        crm_add_scaled(own.origin, crm_unit(crm_add(spot->normals[0], spot->normals[1])), probe);
    crm_touch touch = crm_touch_of(&own, &obstacle->part);
    return touch.gap <= CRM_FLUSH &&
           ((obstacle->own_seamed && crm_is_thin_along(&own, touch.normal) &&
             is_on_seam_at(search, obstacle, spot, true)) ||
            (obstacle->part_seamed && crm_is_thin_along(&obstacle->part, touch.normal) &&
             is_on_seam_at(search, obstacle, spot, false)));
}

bool crm_obstacle_is_crossed(const way_obstacle *obstacle, const way_spot *spot) {
    if (obstacle->entered || spot->distance <= CAROM_SLOP) {
        return false;
    }
    crm_cast cast = crm_cast_of(spot->offset);
    crm_impact impact;
    return crm_cast_convex(&cast, &obstacle->own, &obstacle->part, &impact) > CRM_GRAZE &&
           (impact.time - 1) * crm_dot(impact.normal, spot->offset) - impact.gap > CAROM_SLOP;
}
