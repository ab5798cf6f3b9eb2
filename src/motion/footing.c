#include "motion/footing.h"

#include "shape/part_pairs.h"
#include "shape/sweep.h"
#include "shape/touch.h"

crm_range crm_shadow_of(const carom_shape *shape, carom_vec axis) {
    if (axis.x == 0 || axis.y == 0 || !crm_is_convex(shape)) {
        carom_bounds bounds = crm_local_bounds(shape);
        carom_vec low = {bounds.min.x * axis.x, bounds.min.y * axis.y};
        carom_vec high = {bounds.max.x * axis.x, bounds.max.y * axis.y};
        return (crm_range){crm_min(low.x, high.x) + crm_min(low.y, high.y),
                           crm_max(low.x, high.x) + crm_max(low.y, high.y)};
    }
    crm_hull hull;
    crm_hull_of(shape, crm_vec(0, 0), &hull);
    crm_range core = crm_hull_range(&hull, axis);
    return (crm_range){core.low - shape->radius, core.high + shape->radius};
}

// What a ray straight down hits, if that is a floor.
static carom_hit floor_below(carom_vec start, double length, const crm_gait *gait,
                             const crm_solids *solids) {
    carom_shape ray = carom_point(start.x, start.y);
    crm_strike strike;
    crm_first_strike(
        &(crm_sweep_def){.mover = &ray, .delta = crm_scale(gait->up, -length), .up = gait->up},
        solids, &strike);
    strike.hit.hit &= !strike.hit.inside && crm_surface_of(gait, strike.hit.normal) == CRM_FLOOR;
    return strike.hit;
}

// A stair is sounded four times for each step height of its length, and no more often than this.
#define MOST_SOUNDINGS 256

bool crm_is_step(const carom_shape *shape, const crm_gait *gait, const carom_hit *spot, double side,
                 const crm_solids *solids) {
    carom_vec up = gait->up;
    double height = crm_step_height_of(gait, shape) + 2 * CAROM_SLOP;
    double highest = crm_shadow_of(shape, up).low + height;
    // A foot that is not flat meets a stair some way up it. That counts if a box could climb to
    // there, so the stair is followed back down to the feet.
    bool overhangs = !crm_is_convex(shape) || crm_dot(spot->normal, up) > 1e-9;
    carom_vec back = crm_scale(crm_perp(up), copysign(height / 4, -side));
    carom_vec ground = spot->point;
    for (int i = 0; crm_dot(crm_sub(ground, shape->origin), up) > highest; i++) {
        if (!overhangs || i == MOST_SOUNDINGS) {
            return false;
        }
        carom_hit tread = floor_below(crm_add_scaled(crm_add(ground, back), up, height), 2 * height,
                                      gait, solids);
        if (!tread.hit) {
            return false;
        }
        ground = tread.point;
    }
    return true;
}

#define EVERY_SURFACE (1U << CRM_FLOOR | 1U << CRM_WALL | 1U << CRM_CEILING)

typedef struct footing_search {
    const carom_shape *shape;
    const crm_gait *gait;
    carom_vec request;
    const crm_solids *solids;
    crm_footing *footing;
    // A one-way whose open face is squarely under the feet is a floor, unless another may be
    // letting the character through. A hopeful search takes it for one, and doubts any other.
    bool hopeful;
    unsigned doubts; // a bit for each kind of surface that only a sweep can settle
} footing_search;

// The most level floor wins, but any true floor beats the edge of a step.
static bool floor_is_better(const crm_footing *held, carom_vec up, const carom_hit *floor,
                            bool on_corner) {
    if (on_corner != held->on_corner) {
        return !on_corner;
    }
    double higher = crm_dot(crm_sub(floor->normal, held->floor.normal), up);
    if (higher != 0) {
        return higher > 0;
    }
    if (floor->body != held->floor.body) {
        return crm_body_slot(floor->body) < crm_body_slot(held->floor.body);
    }
    return crm_compare_parts(floor->cell, floor->part, held->floor.cell, held->floor.part) < 0;
}

CRM_INLINE void note_floor(footing_search *search, carom_hit floor, carom_vec flush, double leeway,
                           bool on_corner) {
    crm_footing *footing = search->footing;
    if (crm_rises_off(search->request, search->gait->up, floor.normal)) {
        return;
    }
    if (footing->floor.hit) {
        carom_hit rival = floor; // a copy, so that the usual lone floor can stay in registers
        if (!floor_is_better(footing, search->gait->up, &rival, on_corner)) {
            return;
        }
    }
    footing->floor = floor;
    footing->flush = flush;
    footing->leeway = leeway;
    footing->on_corner = on_corner;
}

static void note_wall(footing_search *search, carom_body body, carom_vec normal) {
    crm_footing *footing = search->footing;
    double facing = crm_cross(search->gait->up, normal);
    if (fabs(facing) > 1e-9) {
        footing->walls[facing < 0] = true;
    }
    carom_vec apart = crm_sub(normal, footing->wall_normal);
    if (!footing->on_wall || crm_body_slot(body) < crm_body_slot(footing->wall) ||
        (body == footing->wall && (apart.x != 0 ? apart.x : apart.y) < 0)) {
        footing->wall = body;
        footing->wall_normal = normal;
    }
    footing->on_wall = true;
}

// A round or pointed foot meets the edge of a step at a steep angle, but stands on it if the top is
// a floor.
static bool stands_on_step_edge(footing_search *search, carom_hit *edge) {
    const crm_gait *gait = search->gait;
    double side = -crm_cross(gait->up, edge->normal);
    if (!crm_is_step(search->shape, gait, edge, side, search->solids)) {
        return false;
    }
    const double inward = 256 * CAROM_SLOP;
    double above = inward * (gait->floor_slope + 1);
    carom_vec start = crm_add_scaled(edge->point, gait->up, above);
    start = crm_add_scaled(start, crm_perp(gait->up), copysign(inward, side));
    carom_hit top = floor_below(start, 2 * above, gait, search->solids);
    if (!top.hit) {
        return false;
    }
    edge->normal = top.normal;
    note_floor(search, *edge, search->shape->origin, 0, true);
    return true;
}

CRM_INLINE carom_hit hit_of_touch(const crm_part_pair *pair, const crm_touch *touch) {
    return (carom_hit){.body = pair->body,
                       .point = touch->point,
                       .normal = touch->normal,
                       .cell = crm_cell_of(pair->part, touch->point),
                       .part = pair->part->index,
                       .hit = true};
}

static void note_steep_contact(footing_search *search, crm_part_pair pair, crm_touch touch) {
    const crm_gait *gait = search->gait;
    double cosine = crm_dot(touch.normal, gait->up);
    bool on_face = touch.lap > CAROM_SLOP;
    if (!gait->top_down && cosine > 0 &&
        !(on_face && crm_has_face(&pair.part->shape, touch.normal))) {
        carom_hit edge = hit_of_touch(&pair, &touch);
        if (stands_on_step_edge(search, &edge)) {
            return;
        }
    }
    // Beside a seam in the steepest floor, the next piece's corner is touched at a hair more.
    if (on_face || gait->top_down ||
        fabs(cosine) < gait->floor_cosine -
                           sqrt(4 * CAROM_SLOP / (pair.own->radius + pair.part->shape.radius))) {
        note_wall(search, pair.body, touch.normal);
    }
}

// As crm_touch_within the slop. A round shape that meets a face is spared a square root.
CRM_INLINE crm_touch touch_of_pair(const carom_shape *own, const carom_shape *part) {
    if (!crm_is_plain(part) || !(crm_is_plain(own) || crm_is_upright(own))) {
        return crm_touch_within(own, part, CAROM_SLOP);
    }
    crm_core a = crm_core_of(own);
    crm_core b = crm_core_of(part);
    crm_duo gaps = crm_core_gaps(a, b);
    bool faces_only = own->radius + part->radius == 0 || duo_x(duo_least(gaps)) <= CRM_FLUSH;
    crm_touch touch;
    crm_touch_upright(a, b, own->radius, part->radius, faces_only, &touch);
    return touch;
}

CRM_INLINE void note_contact(footing_search *search, const crm_part_pair *pair) {
    const carom_part *part = pair->part;
    crm_touch touch = touch_of_pair(pair->own, &part->shape);
    bool one_way = !crm_is_zero(part->one_way);
    double leeway = fabs(touch.gap) <= CRM_FLUSH ? touch.lap - CRM_MARGIN : 0;
    if (one_way && search->hopeful) {
        if (leeway <= 0 || !crm_is_zero(crm_sub(touch.normal, part->one_way)) ||
            crm_surface_of(search->gait, touch.normal) != CRM_FLOOR) {
            search->doubts = EVERY_SURFACE;
            return;
        }
        one_way = false;
    }
    if (fabs(touch.gap) > CAROM_SLOP) {
        search->footing->inside |= touch.gap < 0 && !one_way;
        return;
    }
    bool flat = crm_is_flat(pair->own);
    if (touch.lap <= CAROM_SLOP && pair->own->radius + part->shape.radius <= CAROM_SLOP) {
        // Corner to corner. Two upright boxes that meet so leave no doubt: other parts show all.
        bool boxes = !flat && crm_is_upright(pair->own) && crm_is_upright(&part->shape);
        search->doubts |= boxes ? 0 : EVERY_SURFACE;
        return;
    }
    crm_surface surface = crm_surface_of(search->gait, touch.normal);
    if (one_way) {
        search->doubts |= crm_dot(touch.normal, part->one_way) > 0 ? 1U << surface : 0;
        return;
    }
    search->footing->on_ceiling |= surface == CRM_CEILING;
    if (surface == CRM_FLOOR) {
        carom_vec origin = search->shape->origin;
        note_floor(search, hit_of_touch(pair, &touch),
                   flat ? origin
                        : crm_flush_origin(origin, crm_own_bounds(pair), touch.normal, touch.point),
                   leeway, false);
    } else if (surface == CRM_WALL) {
        note_steep_contact(search, *pair, touch);
    }
}

static bool note_any_contact(void *context, const crm_part_pair *pair) {
    note_contact(context, pair);
    return true;
}

// Presses one way by the slop, and notes what blocks if it is the surface that was looked for.
static void settle_doubt(footing_search *search, carom_vec direction, crm_surface wanted) {
    if (!(search->doubts & 1U << wanted)) {
        return;
    }
    crm_sweep_def def = {.mover = search->shape,
                         .delta = crm_scale(direction, CAROM_SLOP),
                         .up = search->gait->up,
                         .moves = true};
    crm_strike strike;
    crm_first_strike(&def, search->solids, &strike);
    if (!strike.hit.hit || strike.hit.inside ||
        crm_surface_of(search->gait, strike.hit.normal) != wanted) {
        return;
    }
    strike.hit.time = 0;
    if (wanted == CRM_FLOOR) {
        bool level = strike.hit.normal.x == 0 || strike.hit.normal.y == 0;
        note_floor(search, strike.hit, level ? strike.origin : search->shape->origin, 0, false);
    } else if (wanted == CRM_WALL) {
        note_wall(search, strike.hit.body, strike.hit.normal);
    } else {
        search->footing->on_ceiling = true;
    }
}

void crm_find_footing(const carom_shape *shape, const crm_gait *gait, carom_vec request,
                      const crm_solids *solids, crm_footing *footing) {
    crm_clear_footing(footing);
    footing_search search = {shape, gait, request, solids, footing, false, 0};
    crm_visit_pairs(shape, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN}, solids,
                    note_any_contact, &search);
    if (CRM_UNLIKELY(search.doubts)) {
        carom_vec right = crm_perp(gait->up);
        settle_doubt(&search, crm_neg(gait->up), gait->top_down ? CRM_WALL : CRM_FLOOR);
        settle_doubt(&search, gait->up, gait->top_down ? CRM_WALL : CRM_CEILING);
        settle_doubt(&search, right, CRM_WALL);
        settle_doubt(&search, crm_neg(right), CRM_WALL);
    }
}

void crm_find_footing_nearby(const carom_shape *shape, const crm_gait *gait, carom_vec request,
                             const crm_nearby *nearby, uint64_t items, crm_footing *footing) {
    crm_clear_footing(footing);
    footing_search search = {shape, gait, request, &nearby->solids, footing, true, 0};
    for (; items && !search.doubts; items &= items - 1) {
        const crm_nearby_part *item = &nearby->items[crm_lowest_bit(items)];
        note_contact(&search, &(crm_part_pair){shape, NULL, &item->part, item->body});
    }
    if (CRM_UNLIKELY(search.doubts)) {
        crm_find_footing(shape, gait, request, &nearby->solids, footing);
    }
}
