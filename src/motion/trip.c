#include "motion/trip.h"

#include "shape/part_pairs.h"
#include "shape/touch.h"
#include "shape/way_out.h"
#include "world/sensing.h"

#include <stdlib.h>

CRM_INLINE crm_core local_extent(const crm_body *body) {
    const carom_shape *shape = &body->shape;
    if (body->flags & CRM_BODY_SIMPLE) {
        crm_core core =
            crm_core_swept((crm_core){duo_all(0), duo_all(0)}, duo_load(&shape->extent));
        return crm_core_grown(core, shape->radius);
    }
    return crm_core_from(shape->kind == CAROM_TILES ? shape->data->extent
                                                    : crm_local_bounds(shape));
}

bool crm_trip_begin(crm_trip *trip, carom_world *world, carom_body body, carom_vec delta,
                    double margin) {
    const crm_body *mover = &world->bodies.items[crm_body_slot(body)];
    const crm_actor *actor = crm_actor_of(world, crm_body_slot(body));
    if ((!actor && (mover->flags & CRM_BODY_PUSHABLE) && !crm_reserve_actors(world, 1)) ||
        !crm_open_nearby(&trip->nearby, world, body)) {
        return false;
    }
    trip->world = world;
    trip->body = body;
    trip->shape = mover->shape;
    trip->local = local_extent(mover);
    trip->thick = crm_is_convex(&mover->shape) && !crm_is_flat(&mover->shape);
    trip->start = mover->shape.origin;
    trip->up = crm_vec(0, -1);
    trip->barred = actor && actor->crusher ? actor->crusher_side : crm_vec(0, 0);
    trip->time = 0;
    trip->time_scale = 1;
    trip->settled = trip->stuck = trip->held = false;
    trip->status = CAROM_OK;
    trip->shortages = crm_shortages();
    world->move_hits.count = world->move_path.count = 0;

    // A long move does better to search along its path, which ends at the first hit.
    crm_duo size = duo_sub(trip->local.max, trip->local.min);
    if (fabs(delta.x) + fabs(delta.y) <= 2 * duo_x(duo_total(size))) {
        crm_core start = crm_core_grown(crm_trip_box(trip), 4 * CRM_MARGIN);
        crm_core region = crm_core_grown(crm_core_swept(start, duo_from(delta)), margin);
        crm_gather_nearby(&trip->nearby, region.min, region.max);
    }
    return true;
}

typedef struct inside_search {
    crm_trip *trip;
    size_t first; // of this search's hits
    bool in_composite;
} inside_search;

// Keeps one hit for each body. A search offers all the parts of one body together.
static bool report_inside(void *context, const crm_part_pair *pair) {
    inside_search *search = context;
    crm_trip *trip = search->trip;
    const carom_part *part = pair->part;
    bool seamed = crm_pair_may_be_on_seam(pair);
    if (!crm_is_zero(part->one_way) ||
        !crm_gap_is_below(pair->own, &part->shape, seamed ? CRM_FLUSH : -CAROM_SLOP)) {
        return true;
    }
    crm_touch touch = crm_touch_of(pair->own, &part->shape);
    if (touch.gap >= -CAROM_SLOP &&
        !crm_is_embedded(&trip->shape, &trip->nearby.solids, pair->body, false)) {
        return true;
    }
    search->in_composite |= !part->whole || pair->local;
    carom_hit hit = {
        pair->body,  trip->time, touch.point, touch.normal, crm_cell_of(part, touch.point),
        part->index, true,       true,        CAROM_OK};
    size_t count = trip->world->move_hits.count;
    carom_hit *last = count > search->first ? &trip->world->move_hits.items[count - 1] : NULL;
    if (!last || last->body != hit.body) {
        crm_trip_report(trip, &hit, 0);
    } else if (crm_compare_parts(hit.cell, hit.part, last->cell, last->part) < 0) {
        *last = hit;
    }
    return !trip->status;
}

void crm_trip_escape(crm_trip *trip) {
    carom_world *world = trip->world;
    inside_search search = {trip, world->move_hits.count, false};
    crm_visit_pairs(&trip->shape, crm_vec(0, 0), &(double){0}, &(double){CRM_MARGIN},
                    &trip->nearby.solids, report_inside, &search);
    if (world->move_hits.count > search.first) {
        qsort(world->move_hits.items + search.first, world->move_hits.count - search.first,
              sizeof(carom_hit), crm_compare_slots);
    }
    crm_way way = crm_way_out(&(crm_way_def){.mover = &trip->shape,
                                             .limit = crm_way_limit(&trip->shape),
                                             .up = trip->up,
                                             .guarded = true,
                                             .barred = trip->barred},
                              &trip->nearby.solids);
    trip->status = trip->status ? trip->status : way.status;
    trip->settled = true;
    trip->stuck = !way.found;
    trip->held = trip->stuck && search.in_composite;
    for (size_t i = search.first; i < world->move_hits.count && !trip->status; i++) {
        carom_hit *hit = &world->move_hits.items[i];
        if (way.found) {
            hit->normal = way.normal;
        } else if (search.in_composite) {
            crm_point_way_out(&trip->shape, &trip->nearby.solids, hit);
            trip->status = hit->status;
        }
    }
    if (way.found) {
        crm_trip_go(trip, way.origin);
    }
}

void crm_trip_sweep(crm_trip *trip, carom_vec delta, crm_strike *strike) {
    crm_sweep_def def = {.mover = &trip->shape,
                         .delta = delta,
                         .up = trip->up,
                         .moves = true,
                         .stuck = trip->settled};
    if (!trip->held) {
        crm_first_strike(&def, &trip->nearby.solids, strike);
    }
    if (CRM_UNLIKELY(trip->held || strike->hit.inside)) {
        if (trip->settled) {
            *strike = (crm_strike){.origin = trip->shape.origin};
        } else {
            crm_trip_escape(trip);
            crm_trip_sweep(trip, delta, strike);
        }
    }
    trip->status = trip->status ? trip->status : strike->hit.status;
    trip->settled = true;
}

bool crm_check_move_def(const carom_move_def *def, carom_vec delta) {
    return crm_check_size("def.seconds", def->seconds) &&
           crm_check_size("def.sub_step", def->sub_step) &&
           (def->sub_step == 0 || crm_length(delta) <= def->sub_step * CAROM_MAX_SUB_STEPS ||
            carom_set_error(CAROM_ERROR_LIMIT,
                            "def.sub_step is %g, which cuts a move of %g into over %d pieces",
                            def->sub_step, crm_length(delta), CAROM_MAX_SUB_STEPS));
}

void crm_trip_cut(crm_trip *trip, carom_vec delta, const carom_move_def *def, crm_piece_fn piece,
                  void *context) {
    int count = def->sub_step > 0 ? (int)crm_max(ceil(crm_length(delta) / def->sub_step), 1) : 1;

    trip->time_scale = 1.0 / count;
    carom_vec done = {0, 0};
    bool go_on = true;
    for (int i = 1; i <= count && go_on && !trip->status && !trip->held; i++) {
        // Pieces end on multiples of 2^-26, so they add up to the whole without rounding.
        const double grain = 67108864.0;
        carom_vec goal = crm_scale(delta, grain * i / count);
        goal = i < count ? crm_vec((double)(int64_t)goal.x / grain, (double)(int64_t)goal.y / grain)
                         : delta;
        carom_vec step = crm_sub(goal, done);
        done = goal;
        trip->time = (double)(i - 1) / count;
        if (!def->axis_separated) {
            go_on = piece(trip, step, context);
        } else {
            carom_vec right = crm_perp(trip->up);
            double side = crm_dot(step, right);
            double rise = crm_dot(step, trip->up);
            // Under a tilted up, a move straight down has a sideways part that is only rounding.
            side = right.x != 0 && right.y != 0 && fabs(side) <= 1e-9 * fabs(rise) ? 0 : side;
            go_on = (side == 0 || piece(trip, crm_scale(right, side), context)) &&
                    ((rise == 0 && side != 0) || piece(trip, crm_scale(trip->up, rise), context));
        }
    }
}

// A body that moves of itself has left its carrier, and any crusher that it is no longer in.
static void remember_move(const crm_trip *trip, carom_vec request) {
    uint32_t slot = crm_body_slot(trip->body);
    if (trip->world->bodies.items[slot].flags & (CRM_BODY_CHARACTER | CRM_BODY_PUSHABLE)) {
        crm_actor *actor = crm_actor_of(trip->world, slot);
        actor = actor ? actor : crm_make_actor(trip->world, slot);
        actor->request = request;
        actor->request_origin = trip->shape.origin;
        actor->carrier = 0;
        actor->crusher = trip->stuck ? actor->crusher : 0;
    }
}

static void trail_move(const crm_trip *trip) {
    carom_world *world = trip->world;
    uint32_t slot = crm_body_slot(trip->body);
    for (size_t i = 0; i + 1 < world->move_path.count; i++) {
        crm_trail_point(world, slot, crm_add(trip->start, world->move_path.items[i]));
    }
    for (size_t i = 0; i < world->move_hits.count; i++) {
        crm_trail_hit(world, slot, &world->move_hits.items[i]);
    }
}

bool crm_trip_end(crm_trip *trip, carom_vec request, bool dry_run) {
    carom_world *world = trip->world;
    uint32_t slot = crm_body_slot(trip->body);
    carom_vec end = trip->shape.origin;
    bool simple = world->bodies.items[slot].flags & CRM_BODY_SIMPLE;
    trip->status = crm_shortages() != trip->shortages ? CAROM_ERROR_MEMORY : trip->status;
    if (trip->status) {
        return false;
    }
    bool in_range = (simple && fabs(end.x) + fabs(end.y) <= 2 * CRM_SIMPLE_RANGE) ||
                    crm_check_shape("the body's end position", &trip->shape);
    if (!in_range || (!dry_run && crm_has_sensors(world) &&
                      !crm_sense_path(world, slot, trip->start, world->move_path.items,
                                      world->move_path.count, end))) {
        trip->status = crm_last_status();
        return false;
    }
    if (dry_run) {
        return true;
    }
    if (CRM_UNLIKELY(world->trails.count)) {
        trail_move(trip);
    }
    crm_duo moved = duo_sub(duo_load(&trip->shape.origin), duo_load(&trip->start));
    if (duo_bits(duo_less(duo_all(0), duo_abs(moved)))) {
        carom_bounds local = {duo_vec(trip->local.min), duo_vec(trip->local.max)};
        crm_world_place_bounds(world, slot, end, simple ? &local : NULL);
    }
    remember_move(trip, request);
    return true;
}
