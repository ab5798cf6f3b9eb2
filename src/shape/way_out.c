// The nearest free offset is the foot of a perpendicular on the rim of one obstacle, or a crossing
// of the rims of two. Such spots are tried nearest first, and an obstacle adds its own only once it
// has blocked one, so the work follows the depth and not the size of the mass.
#include "shape/way_search.h"

#include <stdlib.h>

static bool gather_obstacle(void *context, const crm_part_pair *pair) {
    way_search *search = context;
    if (!crm_way_counts(search->def, pair->part, pair->body) ||
        crm_bounds_distance(crm_shape_bounds(pair->own), crm_shape_bounds(&pair->part->shape)) >
            search->radius + 2 * SEAM_PROBE) {
        return true;
    }
    search->failed = !CRM_PUSH(search->allocator, search->obstacles, crm_obstacle_of(pair));
    search->crowded = search->obstacles.count > WAY_CROWD;
    return !search->failed && !search->crowded;
}

static void mark_entered_bodies(way_search *search) {
    way_obstacle *obstacles = search->obstacles.items;
    for (size_t first = 0, end = 0; first < search->obstacles.count; first = end) {
        bool entered = false;
        bool touched = false; // by something flat, which may be on an inner seam or an outer face
        for (; end < search->obstacles.count && obstacles[end].body == obstacles[first].body;
             end++) {
            const way_obstacle *next = &obstacles[end];
            entered = entered || crm_gap_is_below(&next->own, &next->part, -CAROM_SLOP);
            touched = touched || ((next->own_seamed || next->part_seamed) &&
                                  crm_gap_is_below(&next->own, &next->part, CRM_FLUSH));
        }
        entered =
            entered || (touched && crm_is_embedded(search->def->mover, search->solids,
                                                   obstacles[first].body, search->def->one_ways));
        for (size_t i = first; i < end; i++) {
            obstacles[i].entered = entered;
        }
    }
}

static bool spot_precedes(const way_search *search, const way_spot *a, const way_spot *b) {
    if (a->distance != b->distance) {
        return a->distance < b->distance;
    }
    return crm_way_is_preferred(a->offset, b->offset, search->def->up);
}

static void push_spot(way_search *search, way_spot spot) {
    spot.distance = crm_length(spot.offset);
    if (crm_dot(spot.offset, search->def->barred) > CAROM_SLOP || spot.distance < search->passed) {
        return;
    }
    if (spot.distance > search->radius) {
        search->beyond = crm_min(search->beyond, spot.distance);
        return;
    }
    if (!CRM_PUSH(search->allocator, search->spots, spot)) {
        search->failed = true;
        return;
    }
    way_spot *heap = search->spots.items;
    size_t place = search->spots.count - 1;
    for (; place > 0 && spot_precedes(search, &spot, &heap[(place - 1) / 2]);
         place = (place - 1) / 2) {
        heap[place] = heap[(place - 1) / 2];
    }
    heap[place] = spot;
}

static way_spot pop_spot(way_search *search) {
    way_spot *heap = search->spots.items;
    way_spot nearest = heap[0];
    size_t count = --search->spots.count;
    size_t place = 0;
    for (size_t child = 1; child < count; place = child, child = 2 * place + 1) {
        child += child + 1 < count && spot_precedes(search, &heap[child + 1], &heap[child]);
        if (!spot_precedes(search, &heap[child], &heap[count])) {
            break;
        }
        heap[place] = heap[child];
    }
    heap[place] = heap[count];
    return nearest;
}

// Something flat cannot tell the cusp beside a curve from a seam. So it is also offered the
// spots on the first rim, to either side, where the cusp has opened by the margin.
static void push_mouth_spots(way_search *search, const crm_rim_piece *a, const crm_rim_piece *b,
                             const way_spot *notch) {
    carom_vec normal = notch->normals[0];
    double sine = fabs(crm_cross(normal, notch->normals[1]));
    double curve = (a->round ? 1 / a->size : 0) + (b->round ? 1 / b->size : 0);
    double along = 2 * CRM_MARGIN / (sine + sqrt(sine * sine + 2 * curve * CRM_MARGIN));
    for (int side = -1; side <= 1 && along > SEAM_PROBE; side += 2) {
        carom_vec offset = crm_add_scaled(notch->offset, crm_perp(normal), side * along);
        offset = a->round ? crm_add_scaled(a->vector, crm_rim_normal(a, offset), a->size) : offset;
        carom_vec outward = crm_rim_normal(a, offset);
        size_t obstacle = notch->obstacles[0];
        push_spot(search, (way_spot){offset, 0, {outward, outward}, {obstacle, obstacle}});
    }
}

static void push_crossings(way_search *search, const crm_rim_piece *a, size_t a_obstacle,
                           const crm_rim_piece *b, size_t b_obstacle) {
    const way_obstacle *obstacle = &search->obstacles.items[a_obstacle];
    carom_vec points[2];
    for (int i = 0, count = crm_rim_crossings(a, b, points); i < count; i++) {
        if (crm_length(points[i]) < search->passed && !obstacle->own_seamed &&
            !obstacle->part_seamed) {
            continue;
        }
        carom_vec normal = crm_rim_normal(a, points[i]);
        carom_vec second = a_obstacle == b_obstacle ? normal : crm_rim_normal(b, points[i]);
        way_spot spot = {points[i], 0, {normal, second}, {a_obstacle, b_obstacle}};
        push_spot(search, spot);
        if (crm_dot(normal, second) < -0.999 && (a->round || b->round) &&
            (obstacle->own_seamed || obstacle->part_seamed)) {
            push_mouth_spots(search, a, b, &spot);
        }
    }
}

static void activate_obstacle(way_search *search, size_t index) {
    way_obstacle *obstacle = &search->obstacles.items[index];
    if (!CRM_RESERVE(search->allocator, search->pieces,
                     search->pieces.count + crm_most_rim_pieces(&obstacle->own, &obstacle->part))) {
        search->failed = true;
        return;
    }
    crm_rim_piece *pieces = search->pieces.items;
    obstacle->first_piece = search->pieces.count;
    int count = crm_rim_of(&obstacle->own, &obstacle->part, pieces + obstacle->first_piece);
    if (search->def->guarded && !obstacle->entered) {
        carom_vec toward = crm_neg(crm_touch_of(&obstacle->own, &obstacle->part).normal);
        count = crm_rim_add_shadow(pieces + obstacle->first_piece, count, toward);
    }
    search->pieces.count += (size_t)count;
    obstacle->piece_end = search->pieces.count;
    crm_rim_piece bar = crm_rim_line(search->def->barred, 0, (crm_range){-INFINITY, INFINITY});
    for (size_t i = obstacle->first_piece; i < obstacle->piece_end; i++) {
        carom_vec foot;
        if (crm_rim_foot(&pieces[i], search->def->up, &foot)) {
            carom_vec normal = crm_rim_normal(&pieces[i], foot);
            push_spot(search, (way_spot){foot, 0, {normal, normal}, {index, index}});
        }
        if (!crm_is_zero(bar.vector)) {
            push_crossings(search, &pieces[i], index, &bar, index);
        }
    }
    for (size_t k = search->first_live; k < search->obstacles.count; k++) {
        const way_obstacle *other = &search->obstacles.items[k];
        bool shadows = search->def->guarded && !(other->entered && obstacle->entered);
        if (!other->active ||
            (!shadows &&
             !crm_bounds_touch(other->offsets, crm_bounds_grown(obstacle->offsets, CAROM_SLOP)))) {
            continue;
        }
        for (size_t i = obstacle->first_piece; i < obstacle->piece_end; i++) {
            if (!shadows && !crm_bounds_touch(pieces[i].bounds, other->offsets)) {
                continue;
            }
            for (size_t j = other->first_piece; j < other->piece_end; j++) {
                if (crm_bounds_touch(pieces[i].bounds, pieces[j].bounds)) {
                    push_crossings(search, &pieces[i], index, &pieces[j], k);
                }
            }
        }
    }
    obstacle->active = true;
}

// Whether the spot is a way out. If a new obstacle is why not, that one gives its spots.
static bool try_spot(way_search *search, const way_spot *spot) {
    size_t blocker = SIZE_MAX;
    for (size_t i = search->first_live; i < search->obstacles.count; i++) {
        const way_obstacle *obstacle = &search->obstacles.items[i];
        bool near = crm_bounds_touch(obstacle->offsets, crm_bounds_at(spot->offset));
        if ((near || search->def->guarded) && (obstacle->active || blocker == SIZE_MAX) &&
            (crm_obstacle_blocks(search, obstacle, spot) ||
             (search->def->guarded && crm_obstacle_is_crossed(obstacle, spot)))) {
            if (obstacle->active) {
                return false;
            }
            blocker = i;
        }
    }
    if (search->crowded) {
        blocker = crm_add_blocker(search, spot);
    }
    if (blocker != SIZE_MAX) {
        activate_obstacle(search, blocker);
    }
    return blocker == SIZE_MAX && !search->failed;
}

static crm_way way_through(const way_search *search, const way_spot *spot) {
    crm_way way = {.found = true,
                   .depth = spot->distance,
                   .normal = crm_unit(spot->distance > CRM_FLUSH ? spot->offset : spot->normals[0]),
                   .origin = crm_add(search->def->mover->origin, spot->offset)};
    way.normal = crm_is_zero(way.normal) ? search->def->up : crm_add(way.normal, crm_vec(0, 0));
    for (int i = 1; i >= 0 && spot->obstacles[i] != SIZE_MAX; i--) {
        const way_obstacle *obstacle = &search->obstacles.items[spot->obstacles[i]];
        carom_shape own = obstacle->own;
        own.origin = crm_add(own.origin, spot->offset);
        way.point = crm_touch_of(&own, &obstacle->part).point;
        carom_bounds face = crm_shape_bounds(&obstacle->part);
        carom_vec normal = spot->normals[i];
        if (!crm_is_zero(normal)) {
            way.origin = crm_flush_origin(way.origin, obstacle->own_bounds, normal,
                                          crm_bounds_front(face, normal));
        }
    }
    return way;
}

static crm_way search_way_out(way_search *search, const crm_solids *solids) {
    search->obstacles.count = search->pieces.count = search->spots.count = 0;
    search->beyond = INFINITY;
    crm_visit_pairs(search->def->mover, crm_vec(0, 0), &(double){0},
                    &(double){search->radius + 2 * SEAM_PROBE}, solids, gather_obstacle, search);
    crm_way way;
    if (search->crowded && !search->failed && crm_enter_crowd(search, &way)) {
        return way;
    }
    qsort(search->obstacles.items, search->obstacles.count, sizeof(way_obstacle),
          crm_compare_obstacles);
    if (search->def->guarded) {
        mark_entered_bodies(search);
    }
    push_spot(search, (way_spot){.obstacles = {SIZE_MAX, SIZE_MAX}});
    while (search->spots.count > 0 && !search->failed) {
        way_spot spot = pop_spot(search);
        if (try_spot(search, &spot)) {
            return way_through(search, &spot);
        }
    }
    return (crm_way){0};
}

crm_way crm_way_out(const crm_way_def *def, const crm_solids *solids) {
    way_obstacle obstacles[32];
    crm_rim_piece pieces[160];
    way_spot spots[96];
    carom_body entered[8];
    way_search search = {.def = def,
                         .allocator = solids->allocator,
                         .radius = crm_min(SEAM_PROBE, def->limit),
                         .obstacles = CRM_LIST_ON(obstacles),
                         .pieces = CRM_LIST_ON(pieces),
                         .spots = CRM_LIST_ON(spots),
                         .solids = solids,
                         .entered = CRM_LIST_ON(entered)};
    unsigned shortages = crm_shortages();
    crm_way way = search_way_out(&search, solids);
    while (!way.found && !search.failed && search.beyond <= def->limit &&
           search.beyond < INFINITY) {
        search.radius = crm_min(2 * search.beyond, def->limit);
        way = search_way_out(&search, solids);
    }
    CRM_LIST_FREE(search.allocator, search.obstacles);
    CRM_LIST_FREE(search.allocator, search.pieces);
    CRM_LIST_FREE(search.allocator, search.spots);
    CRM_LIST_FREE(search.allocator, search.entered);
    return crm_shortages() == shortages ? way : (crm_way){.status = CAROM_ERROR_MEMORY};
}

bool crm_is_embedded(const carom_shape *shape, const crm_solids *solids, carom_body body,
                     bool one_ways) {
    crm_way_def def = {
        .mover = shape, .limit = SEAM_PROBE, .up = {0, -1}, .only = body, .one_ways = one_ways};
    crm_way way = crm_way_out(&def, solids);
    return !way.found && way.status == CAROM_OK;
}

void crm_point_way_out(const carom_shape *mover, const crm_solids *solids, carom_hit *hit) {
    crm_way way = crm_way_out(
        &(crm_way_def){.mover = mover, .limit = INFINITY, .up = {0, -1}, .only = hit->body},
        solids);
    if (way.status) {
        *hit = (carom_hit){.status = way.status};
    } else if (way.depth > CAROM_SLOP) {
        hit->normal = way.normal;
    }
}
