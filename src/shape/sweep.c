// Casts a mover against each part near its path, and keeps the first hit.
#include "shape/hull.h"
#include "shape/sweep_search.h"
#include "shape/way_out.h"

bool crm_find_precedes(const crm_find *a, const crm_find *b) {
    if (a->body != b->body) {
        return crm_body_slot(a->body) < crm_body_slot(b->body);
    }
    int order = crm_compare_parts(a->cell, a->index, b->cell, b->index);
    return order < 0;
}

bool crm_pair_is_thin(const crm_part_pair *pair, carom_vec across) {
    return crm_is_thin_along(pair->own, across) ||
           (pair->local && crm_is_thin_along(&pair->part->shape, across));
}

crm_meeting crm_cast_pair(crm_sweeping *search, const crm_part_pair *pair, crm_impact *impact) {
    crm_meeting meeting = crm_cast_convex(&search->cast, pair->own, &pair->part->shape, impact);
    search->sunk |= impact->sunk;
    if (meeting <= CRM_GRAZE) {
        return meeting;
    }
    if (!crm_is_zero(pair->part->one_way)) {
        return crm_one_way_blocks(search, pair, meeting, impact) ? meeting : CRM_MISS;
    }
    if (search->def->mutual &&
        (search->def->one_way || (pair->local && !crm_is_zero(pair->local->one_way)))) {
        return CRM_MISS;
    }
    if (meeting == CRM_INSIDE && search->def->stuck) {
        // With no gap to close it stays where it is.
        impact->gap = 0;
        impact->thin = true;
        return crm_dot(impact->normal, search->cast.direction) < -crm_parallel(search->cast.length)
                   ? CRM_FACE
                   : CRM_MISS;
    }
    return meeting;
}

static bool is_embedded_for(crm_sweeping *search, const carom_shape *shape,
                            const crm_solids *solids, carom_body body, bool one_ways) {
    unsigned shortages = crm_shortages();
    bool embedded = crm_is_embedded(shape, solids, body, one_ways);
    search->status = crm_shortages() != shortages ? CAROM_ERROR_MEMORY : search->status;
    return embedded;
}

// Something flat can lie on an inner seam: deep in a whole, though in none of its parts.
static bool starts_on_seam(crm_sweeping *search, const crm_find *find) {
    const carom_shape *mover = search->def->mover;
    return find->impact.time == 0 && !find->one_way && !find->whole && !search->def->stuck &&
           crm_is_flat(mover) && is_embedded_for(search, mover, search->solids, find->body, false);
}

// The same, where the whole is the mover. Makes the find an `inside` one if so.
static void look_for_part_on_seam(crm_sweeping *search, const crm_part_pair *pair, crm_find *find) {
    const carom_part *part = pair->part;
    if (search->def->stuck || !crm_is_zero(part->one_way) || !crm_is_flat(&part->shape) ||
        !crm_gap_is_below(pair->own, &part->shape, CRM_FLUSH)) {
        return;
    }
    crm_shape_solids whole = crm_solids_of(search->def->mover);
    if (is_embedded_for(search, &part->shape, &whole.solids, 0, true)) {
        crm_touch touch = crm_touch_of(pair->own, &part->shape);
        find->meeting = CRM_INSIDE;
        find->impact = (crm_impact){.normal = touch.normal, .point = touch.point};
    }
}

CRM_INLINE void consider_find(crm_sweeping *search, crm_find *find) {
    if (search->may_be_thin && find->meeting != CRM_INSIDE && starts_on_seam(search, find)) {
        find->meeting = CRM_INSIDE;
    }
    if (find->meeting == CRM_INSIDE) {
        find->impact.order = -1;
    }
    crm_find *best = &search->best;
    if (find->impact.order < best->impact.order ||
        (find->impact.order == best->impact.order && crm_find_precedes(find, best))) {
        *best = *find;
        search->cast.limit = crm_limit_past(&search->cast, find->impact.order);
    }
}

CRM_INLINE bool consider_pair(void *context, const crm_part_pair *pair) {
    crm_sweeping *search = context;
    crm_find find;
    find.meeting = crm_cast_pair(search, pair, &find.impact);
    if (pair->local && find.meeting != CRM_INSIDE) {
        look_for_part_on_seam(search, pair, &find);
    }
    if (find.meeting == CRM_GRAZE && search->may_be_thin &&
        crm_pair_is_thin(pair, crm_perp(search->cast.direction))) {
        int side = crm_graze_of(&search->cast, pair->own, &pair->part->shape).side;
        search->grazed[side > 0] |= side != 0;
    }
    if (find.meeting <= CRM_GRAZE) {
        return true;
    }
    crm_name_find(&find, pair);
    consider_find(search, &find);
    if (search->def->any) { // all that still matters is whether the mover begins sunk in something
        search->cast.limit = crm_limit_past(&search->cast, 0);
    }
    return true;
}

static bool consider_any_pair(void *context, const crm_part_pair *pair) {
    return consider_pair(context, pair);
}

static bool consider_part(void *context, const carom_part *part, carom_body body) {
    crm_sweeping *search = context;
    bool go_on = consider_pair(search, &(crm_part_pair){search->def->mover, NULL, part, body});
    search->reach->limit = search->cast.limit;
    return go_on;
}

static void search_path(crm_sweeping *search) {
    const carom_shape *mover = search->def->mover;
    search->best.meeting = CRM_MISS;
    search->best.impact.order = INFINITY;
    search->cast.limit = 1;
    search->grazed[0] = search->grazed[1] = false;
    if (crm_is_convex(mover)) {
        crm_reach reach = {crm_bounds_grown(crm_shape_bounds(mover), CRM_MARGIN),
                           search->cast.delta, 1};
        search->reach = &reach;
        search->solids->visit(search->solids, &reach, consider_part, search);
        search->reach = NULL;
    } else {
        crm_visit_pairs(mover, search->cast.delta, &search->cast.limit, &(double){CRM_MARGIN},
                        search->solids, consider_any_pair, search);
    }
}

static bool search_is_settled(const crm_sweeping *search) {
    return search->best.meeting == CRM_INSIDE ||
           (search->def->any && search->best.meeting != CRM_MISS);
}

// Where the mover's origin stops.
static carom_vec stopping_origin(const crm_sweeping *search) {
    const crm_impact *impact = &search->best.impact;
    carom_vec origin = crm_add_scaled(search->def->mover->origin, search->cast.delta, impact->time);
    if (search->best.meeting == CRM_INSIDE) {
        return origin;
    }
    if (!impact->thin && (impact->normal.x == 0 || impact->normal.y == 0)) {
        return crm_flush_origin(origin, search->best.own_bounds, impact->normal, impact->point);
    }
    // Rounding adds up over a long slide down a slope; this takes it out again.
    return impact->gap < -CRM_FLUSH ? crm_add_scaled(origin, impact->normal, -impact->gap) : origin;
}

CRM_NOINLINE static bool would_be_inside(const crm_sweeping *search, carom_vec origin) {
    carom_shape there = *search->def->mover;
    there.origin = origin;
    crm_strike strike;
    crm_first_strike(&(crm_sweep_def){.mover = &there, .up = search->def->up},
                     crm_surroundings(search), &strike);
    return strike.hit.inside;
}

// The hair by which a mover is set back from a face is not swept, and another may be right there.
CRM_INLINE carom_vec safe_stopping_origin(const crm_sweeping *search) {
    carom_vec origin = stopping_origin(search);
    carom_vec on_path =
        crm_add_scaled(search->def->mover->origin, search->cast.delta, search->best.impact.time);
    carom_vec hair = crm_sub(origin, on_path);
    return CRM_UNLIKELY(fabs(hair.x) + fabs(hair.y) > CRM_FLUSH) && would_be_inside(search, origin)
               ? on_path
               : origin;
}

CRM_INLINE bool is_still(carom_vec delta) {
    return crm_max(fabs(delta.x), fabs(delta.y)) < CRM_LEAST_MOTION;
}

void crm_first_strike(const crm_sweep_def *def, const crm_solids *solids, crm_strike *strike) {
    // With no motion only `inside` can come of it, which a probe in any direction shows.
    bool still = is_still(def->delta);
    crm_sweeping search;
    search.def = def;
    search.solids = solids;
    search.cast = crm_cast_of(still ? crm_vec(0, CAROM_SLOP) : def->delta);
    search.cast.clearance = def->moves ? CRM_CLEARANCE : 0;
    search.may_be_thin = !crm_is_convex(def->mover) || crm_is_flat(def->mover);
    search.sunk = false;
    search.status = CAROM_OK;
    search_path(&search);
    if (CRM_UNLIKELY(search.sunk) && search.best.meeting != CRM_INSIDE) {
        search.cast.shrink = CAROM_SLOP;
        search_path(&search);
    }
    bool one_side_will_do = def->around || search.best.meeting != CRM_MISS;
    if (search.grazed[0] + search.grazed[1] >= (one_side_will_do ? 1 : 2) &&
        !search_is_settled(&search)) {
        crm_find_pinch(&search);
    }
    bool may_be_pinched =
        def->moves && (search.grazed[0] || search.grazed[1]) && search.best.meeting != CRM_MISS;
    if ((search.best.meeting == CRM_CORNER || may_be_pinched) && !search_is_settled(&search)) {
        crm_resolve_corner(&search);
        if (search.may_be_thin && starts_on_seam(&search, &search.best)) {
            search.best.meeting = CRM_INSIDE;
        }
    }
    const crm_find *best = &search.best;
    if (best->meeting == CRM_MISS || (still && best->meeting != CRM_INSIDE) || search.status) {
        *strike = (crm_strike){.hit.status = search.status,
                               .origin = crm_add(def->mover->origin, def->delta)};
        return;
    }
    strike->hit = (carom_hit){.body = best->body,
                              .time = best->impact.time,
                              .point = best->impact.point,
                              .normal = best->impact.normal,
                              .cell = best->cell,
                              .part = best->index,
                              .hit = true,
                              .inside = best->meeting == CRM_INSIDE};
    strike->origin = def->moves ? safe_stopping_origin(&search) : def->mover->origin;
    strike->whole = best->whole;
    strike->one_way = best->one_way;
}

CRM_INLINE carom_hit first_hit_of(const crm_sweep_def *def, const crm_solids *solids) {
    crm_strike strike;
    crm_first_strike(def, solids, &strike);
    if (strike.hit.inside && !def->any && !(strike.whole && crm_is_convex(def->mover))) {
        crm_point_way_out(def->mover, solids, &strike.hit);
    }
    return strike.hit;
}

carom_hit crm_sweep(const carom_shape *mover, carom_vec delta, const crm_solids *solids, bool any) {
    // With no motion only `inside` counts, and the first part found may merely be touched.
    any = any && !is_still(delta);
    return first_hit_of(&(crm_sweep_def){.mover = mover, .delta = delta, .up = {0, -1}, .any = any},
                        solids);
}

carom_hit crm_sweep_among(const carom_shape *mover, carom_vec delta, const crm_shape_solids *target,
                          const crm_solids *around) {
    crm_sweep_def def = {
        .mover = mover, .delta = delta, .up = {0, -1}, .around = around, .target = target->body};
    return first_hit_of(&def, &target->solids);
}
