#include "world/gather.h"

#include "shape/touch.h"
#include "world/handles.h"

// A probe is a beam if it runs this many times its own thickness along both axes.
#define BEAM_SLENDERNESS 4

typedef struct gathering {
    const carom_world *world;
    const crm_selection *selection;
    crm_probing probing;
    const carom_shape *probe;
    crm_id_list kept;
} gathering;

// A convex body whose rect is all in the core overlaps the probe, whatever its outline.
CRM_INLINE bool is_sunk_in_probe(const carom_world *world, uint32_t slot, crm_rect core) {
    const carom_shape *shape = &world->bodies.items[slot].shape;
    return !crm_is_plain(shape) && crm_is_convex(shape) && !crm_is_empty_box(shape) &&
           crm_rect_holds(core, world->broad->store.rects[slot]);
}

CRM_INLINE bool probe_finds(const gathering *found, uint32_t slot, crm_rect core) {
    const carom_shape *shape = &found->world->bodies.items[slot].shape;
    if (found->probing == CRM_OVERLAP_PROBE) {
        return is_sunk_in_probe(found->world, slot, core) ||
               crm_overlaps_in_line(found->probe, shape);
    }
    if (found->probing == CRM_HOLD_PROBE) {
        return crm_contains(shape, found->probe->origin);
    }
    return crm_bounds_touch(crm_shape_extent(found->probe), crm_shape_extent(shape));
}

// Whether a body that is deep in the probe needs no judging.
CRM_INLINE bool is_found_by_stamp(const gathering *found, uint32_t slot) {
    uint32_t stamp = found->world->broad->stamps[slot];
    return stamp && crm_handle_of(stamp, slot) != found->selection->ignore;
}

// In a large world each body is a cache miss, so all are fetched before the first is judged.
CRM_NOINLINE static bool judge_finds(crm_finds *finds) {
    gathering *found = finds->context;
    const carom_world *world = found->world;
    uint32_t *others = finds->others;
    size_t count = finds->other_count;
    for (size_t i = 0; i < finds->deep_count; i++) {
        uint32_t slot = finds->deep[i] ^ CRM_CHILD_ID;
        if (is_found_by_stamp(found, slot)) {
            crm_keep_id(&found->kept, slot);
        } else {
            others[count++] = finds->deep[i];
        }
    }
    for (size_t i = 0; i < count; i++) {
        crm_prefetch_body(&world->bodies.items[others[i] ^ CRM_CHILD_ID]);
    }
    size_t passed = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = others[i] ^ CRM_CHILD_ID;
        others[passed] = slot;
        passed +=
            crm_selects(found->selection, world, slot) && probe_finds(found, slot, finds->core);
    }
    for (size_t i = 0; i < passed; i++) {
        crm_keep_id(&found->kept, others[i]);
    }
    return true;
}

// Whether a shape is long, thin and slanted, so that its box is mostly empty. If so, gives a reach
// that holds it.
static bool is_beam(const carom_shape *shape, crm_reach *beam) {
    if (crm_has_data(shape)) {
        return false;
    }
    carom_vec along = shape->extent;
    carom_vec across = {0, 0};
    if (shape->kind == CAROM_BOX) {
        carom_vec sides[2] = {crm_scale(shape->turn, shape->extent.x),
                              crm_scale(crm_perp(shape->turn), shape->extent.y)};
        along = sides[shape->extent.y > shape->extent.x];
        across = sides[shape->extent.y <= shape->extent.x];
    }
    carom_bounds end = crm_bounds_union(crm_bounds_at(shape->origin),
                                        crm_bounds_at(crm_add(shape->origin, across)));
    *beam = (crm_reach){crm_bounds_grown(end, shape->radius + CRM_MARGIN), along, 1};
    carom_vec size = crm_bounds_size(beam->box);
    return crm_min(fabs(along.x), fabs(along.y)) > BEAM_SLENDERNESS * (size.x + size.y);
}

static bool find_in_beam(void *context, uint32_t slot) {
    crm_finds *finds = context;
    finds->others[finds->other_count] = slot | CRM_CHILD_ID;
    return crm_count_finds(finds, 0, finds->other_count + 1, 0);
}

// Tells a search where a probe is. A stamped body that crosses its core is surely found, so the
// core is empty unless the probe is plain and the selection takes every such body but `ignore`.
CRM_INLINE void start_gathering(crm_finds *finds, gathering *found) {
    const carom_shape *probe = found->probe;
    const crm_selection *selection = found->selection;
    if (CRM_UNLIKELY(!crm_is_plain(probe))) {
        crm_start_finds(finds, crm_edges_margin(crm_edges_near(crm_shape_extent(probe))),
                        crm_edges_empty(), judge_finds, found);
        return;
    }
    crm_duo low = duo_load(&probe->origin);
    crm_duo high = duo_add(low, duo_load(&probe->extent));
    crm_duo radius = duo_all(probe->radius);
    crm_duo inner = duo_mul(radius, duo_all(0.7)); // to within the rounded corners
    bool sure = !selection->self && !(selection->skip_flags & ~(uint32_t)CRM_BODY_SENSOR) &&
                !crm_broad_mixes_roles(found->world->broad) && !crm_is_empty_box(probe);
    crm_start_finds(finds, crm_edges_margin(quad_from(duo_sub(low, radius), duo_add(high, radius))),
                    sure ? crm_edges_core(quad_from(duo_sub(low, inner), duo_add(high, inner)))
                         : crm_edges_empty(),
                    judge_finds, found);
}

size_t crm_gather(const carom_world *world, const crm_selection *selection, crm_probing probing,
                  const carom_shape *probe, carom_body *bodies, size_t capacity) {
    gathering found = {world, selection, probing, probe, {bodies, 0, capacity}};
    crm_finds finds;
    crm_reach beam;
    start_gathering(&finds, &found);
    if (CRM_UNLIKELY(!crm_is_plain(probe)) && is_beam(probe, &beam)) {
        crm_broad_search(world->broad, &beam, selection->layers, find_in_beam, &finds);
    } else {
        crm_broad_find(world->broad, selection->layers, &finds);
    }
    // The usual answers, none or one, need no list.
    if ((found.kept.count | finds.other_count) == 0 && finds.deep_count <= 1) {
        if (finds.deep_count == 0) {
            return 0;
        }
        uint32_t slot = finds.deep[0] ^ CRM_CHILD_ID;
        if (capacity && is_found_by_stamp(&found, slot)) {
            bodies[0] = crm_handle_of(world->broad->stamps[slot], slot);
            return 1;
        }
    }
    judge_finds(&finds);
    crm_slots_to_handles(world, &found.kept);
    return found.kept.count;
}
