// What is at a place, and what is nearest to it.
#include "world/filter.h"
#include "world/gather.h"

bool carom_world_prepare(carom_world *world) {
    return crm_check_pointer("world", world) && crm_broad_refresh(world->broad, CAROM_ALL_LAYERS);
}

CRM_INLINE size_t query_by_probe(carom_world *world, crm_probing probing, const carom_shape *probe,
                                 const carom_filter *filter, carom_body *bodies, size_t capacity) {
    crm_selection selection;
    if (!crm_select_by_filter(world, filter, CAROM_SENSORS_INCLUDE, &selection) ||
        !crm_check_array("bodies", bodies, capacity) ||
        !crm_broad_refresh(world->broad, selection.layers)) {
        return 0;
    }
    return crm_gather(world, &selection, probing, probe, bodies, capacity);
}

size_t carom_world_overlapping(carom_world *world, carom_shape shape, const carom_filter *filter,
                               carom_body *bodies, size_t capacity) {
    if (!crm_check_shape("shape", &shape)) {
        return 0;
    }
    unsigned shortages = crm_shortages();
    size_t count = query_by_probe(world, CRM_OVERLAP_PROBE, &shape, filter, bodies, capacity);
    return crm_shortages() == shortages ? count : 0;
}

size_t carom_world_at(carom_world *world, carom_vec point, const carom_filter *filter,
                      carom_body *bodies, size_t capacity) {
    if (!crm_check_vec("point", point)) {
        return 0;
    }
    carom_shape probe = carom_point(point.x, point.y);
    return query_by_probe(world, CRM_HOLD_PROBE, &probe, filter, bodies, capacity);
}

typedef struct nearest_search {
    const carom_world *world;
    crm_selection selection;
    carom_shape point;
    carom_nearest best;
    double radius; // a margin past the best, so that rounding hides no tie
} nearest_search;

static bool try_nearer_body(void *context, uint32_t slot) {
    nearest_search *search = context;
    if (!crm_selects(&search->selection, search->world, slot)) {
        return true;
    }
    carom_gap gap = crm_distance(&search->point, &search->world->bodies.items[slot].shape);
    if (gap.status != CAROM_OK) {
        search->best = (carom_nearest){.status = gap.status};
        return false;
    }
    const carom_nearest *best = &search->best;
    bool wins_tie = gap.distance == best->distance && slot < crm_body_slot(best->body);
    if (best->body ? gap.distance < best->distance || wins_tie : gap.distance < INFINITY) {
        search->best = (carom_nearest){crm_world_handle(search->world, slot), gap.distance,
                                       gap.point_b, CAROM_OK};
        search->radius = gap.distance + CRM_MARGIN;
    }
    return true;
}

carom_nearest carom_world_nearest(carom_world *world, carom_vec point, const carom_filter *filter) {
    nearest_search search = {
        .world = world, .point = carom_point(point.x, point.y), .radius = INFINITY};
    if (!crm_select_by_filter(world, filter, CAROM_SENSORS_INCLUDE, &search.selection) ||
        !crm_check_vec("point", point) ||
        !crm_broad_refresh(world->broad, search.selection.layers)) {
        return (carom_nearest){.status = crm_last_status()};
    }
    crm_broad_nearest(world->broad, point, &search.radius, search.selection.layers, try_nearer_body,
                      &search);
    return search.best;
}
