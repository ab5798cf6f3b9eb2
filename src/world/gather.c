// A handle is twice as wide as a slot, so the caller's buffer has room for the slots that are found
// and for a second copy to sort them through.
#include "world/gather.h"

#include "shape/touch.h"

#include <string.h>

// Up to this many slots are ranked against each other, which takes no branches.
#define FEW_SLOTS 64

#define CANDIDATE_BATCH 128

#define BEAM_SLENDERNESS 4

// By memcpy, since the buffer's own type is carom_body.
CRM_INLINE uint32_t packed_slot(const void *slots, size_t index) {
    uint32_t slot;
    memcpy(&slot, (const char *)slots + index * sizeof slot, sizeof slot);
    return slot;
}

CRM_INLINE void pack_slot(void *slots, size_t index, uint32_t slot) {
    memcpy((char *)slots + index * sizeof slot, &slot, sizeof slot);
}

// Puts `slot` at or below `hole` in a heap that has its highest slot on top.
static void sink_slot(void *slots, size_t count, size_t hole, uint32_t slot) {
    for (size_t child = 2 * hole + 1; child < count; child = 2 * hole + 1) {
        if (child + 1 < count) {
            child += packed_slot(slots, child + 1) > packed_slot(slots, child);
        }
        if (packed_slot(slots, child) < slot) {
            break;
        }
        pack_slot(slots, hole, packed_slot(slots, child));
        hole = child;
    }
    pack_slot(slots, hole, slot);
}

typedef struct gathering {
    const carom_world *world;
    const crm_selection *selection;
    const crm_probe *probe;
    void *slots;
    size_t count, capacity;
    uint32_t *candidates;
    size_t candidate_count;
    crm_rect core;
} gathering;

// Once the buffer is full it becomes a heap, where a lower slot pushes out the highest.
CRM_NOINLINE static void keep_lowest_slots(const gathering *found, uint32_t slot) {
    if (found->count == found->capacity) {
        for (size_t i = found->capacity / 2; i-- > 0;) {
            sink_slot(found->slots, found->capacity, i, packed_slot(found->slots, i));
        }
    }
    if (slot < packed_slot(found->slots, 0)) {
        sink_slot(found->slots, found->capacity, 0, slot);
    }
}

CRM_INLINE void keep_slot(gathering *found, uint32_t slot) {
    if (found->count < found->capacity) {
        pack_slot(found->slots, found->count, slot);
    } else if (found->capacity) {
        keep_lowest_slots(found, slot);
    }
    found->count++;
}

CRM_INLINE bool probe_finds(const crm_probe *probe, const carom_shape *shape) {
    if (probe->kind == CRM_PROBE_SHAPE) {
        return crm_overlaps_in_line(probe->shape, shape);
    }
    if (probe->kind == CRM_PROBE_POINT) {
        return crm_contains(shape, probe->box.min);
    }
    return crm_bounds_touch(probe->box, crm_shape_extent(shape));
}

// A convex body whose rect is all in the core overlaps the probe, whatever its outline.
CRM_INLINE bool is_sunk_in_probe(const gathering *found, uint32_t slot) {
    const carom_shape *shape = &found->world->bodies.items[slot].shape;
    return !crm_is_plain(shape) && found->probe->kind == CRM_PROBE_SHAPE && crm_is_convex(shape) &&
           !crm_is_empty_box(shape) &&
           crm_rect_holds(found->core, found->world->broad->store.rects[slot]);
}

CRM_NOINLINE static void judge_candidates(gathering *found) {
    const carom_world *world = found->world;
    size_t kept = 0;
    for (size_t i = 0; i < found->candidate_count; i++) {
        uint32_t slot = found->candidates[i];
        found->candidates[kept] = slot;
        kept += crm_selects(found->selection, world, slot) &&
                (is_sunk_in_probe(found, slot) ||
                 probe_finds(found->probe, &world->bodies.items[slot].shape));
    }
    for (size_t i = 0; i < kept; i++) {
        keep_slot(found, found->candidates[i]);
    }
    found->candidate_count = 0;
}

// In a large world each body is a cache miss. Judging them in batches lets the misses overlap.
static bool gather_slot(void *context, uint32_t slot) {
    gathering *found = context;
    crm_prefetch_body(&found->world->bodies.items[slot]);
    found->candidates[found->candidate_count++] = slot;
    if (found->candidate_count == CANDIDATE_BATCH) {
        judge_candidates(found);
    }
    return true;
}

// A stamped body that is deep in the probe needs no judging.
static void gather_deep_slots(void *context, const uint32_t *ids, size_t count) {
    gathering *found = context;
    const uint32_t *stamps = found->world->broad->stamps;
    uint32_t ignored =
        found->selection->ignore ? crm_body_slot(found->selection->ignore) : CRM_NO_ID;
    for (size_t i = 0; i < count; i++) {
        uint32_t slot = ids[i] ^ CRM_CHILD_ID;
        if (stamps[slot] && slot != ignored) {
            keep_slot(found, slot);
        } else {
            gather_slot(found, slot);
        }
    }
}

// The part of a probe in which a stamped body is surely found. It is empty where that is not known.
CRM_INLINE crm_rect probe_core(const gathering *found) {
    carom_bounds box = found->probe->box;
    const crm_selection *selection = found->selection;
    const carom_shape *shape = found->probe->shape;
    if (selection->self || (selection->skip_flags & ~(uint32_t)CRM_BODY_SENSOR) ||
        crm_broad_mixes_roles(found->world->broad)) {
        return crm_rect_empty();
    }
    if (found->probe->kind == CRM_PROBE_SHAPE) {
        if (!crm_is_plain(shape) || crm_is_empty_box(shape)) {
            return crm_rect_empty();
        }
        if (shape->radius > 0) { // to within the rounded corners
            box = crm_bounds_grown(box, -0.3 * shape->radius);
        }
    }
    return crm_rect_of(crm_edges_core(crm_edges_near(box)));
}

// Whether the probe is long, thin and slanted, so that its box is mostly empty. If so, gives a
// reach that holds it.
CRM_INLINE bool is_beam(const crm_probe *probe, crm_reach *beam) {
    const carom_shape *shape = probe->shape;
    if (crm_is_plain(shape) || crm_has_data(shape)) {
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

CRM_INLINE carom_body gathered_handle(const carom_world *world, uint32_t slot) {
    uint32_t stamp = world->broad->stamps[slot];
    return stamp ? crm_handle_of(stamp, slot) : crm_world_handle(world, slot);
}

// `width` is a constant, from `count` up to FEW_SLOTS.
CRM_INLINE void order_few_slots(const carom_world *world, carom_body *bodies, size_t count,
                                size_t width) {
    int32_t slots[FEW_SLOTS];
    for (size_t i = 0; i < width; i++) {
        slots[i] = INT32_MAX;
    }
    for (size_t i = 0; i < count; i++) {
        slots[i] = (int32_t)packed_slot(bodies, i);
    }
    for (size_t i = 0; i < count; i++) {
        int32_t rank = 0;
        for (size_t j = 0; j < width; j++) {
            rank += slots[j] < slots[i];
        }
        bodies[rank] = gathered_handle(world, (uint32_t)slots[i]);
    }
}

// A radix sort, a byte at a time.
static void order_many_slots(const carom_world *world, carom_body *bodies, size_t count) {
    char *from = (char *)bodies;
    char *to = from + count * sizeof(uint32_t);
    for (unsigned shift = 0; (world->bodies.count - 1) >> shift; shift += 8) {
        uint32_t starts[257] = {0};
        for (size_t i = 0; i < count; i++) {
            starts[(packed_slot(from, i) >> shift & 255) + 1]++;
        }
        for (size_t digit = 1; digit < 256; digit++) {
            starts[digit] += starts[digit - 1];
        }
        for (size_t i = 0; i < count; i++) {
            uint32_t slot = packed_slot(from, i);
            pack_slot(to, starts[slot >> shift & 255]++, slot);
        }
        char *sorted = to;
        to = from;
        from = sorted;
    }
    // Widening starts at the end that is clear of the slots still to be read.
    for (size_t step = 0; step < count; step++) {
        size_t i = from < to ? count - 1 - step : step;
        bodies[i] = gathered_handle(world, packed_slot(from, i));
    }
}

size_t crm_gather(const carom_world *world, const crm_selection *selection, const crm_probe *probe,
                  carom_body *bodies, size_t capacity) {
    uint32_t candidates[CANDIDATE_BATCH];
    gathering found = {world,    selection,  probe, bodies,          0,
                       capacity, candidates, 0,     crm_rect_empty()};
    crm_reach beam;
    if (CRM_UNLIKELY(probe->kind == CRM_PROBE_SHAPE && is_beam(probe, &beam))) {
        crm_broad_search(world->broad, &beam, selection->layers, gather_slot, &found);
    } else {
        found.core = probe_core(&found);
        crm_area area = {crm_rect_around(crm_bounds_grown(probe->box, CRM_MARGIN)), found.core};
        crm_broad_gather(world->broad, &area, selection->layers,
                         &(crm_search){gather_slot, &found, 0, gather_deep_slots});
    }
    if (found.candidate_count) {
        judge_candidates(&found);
    }
    size_t kept = found.count < capacity ? found.count : capacity;
    if (kept <= 3) {
        order_few_slots(world, bodies, kept, 3);
    } else if (kept <= FEW_SLOTS / 2) {
        order_few_slots(world, bodies, kept, FEW_SLOTS / 2);
    } else if (kept <= FEW_SLOTS) {
        order_few_slots(world, bodies, kept, FEW_SLOTS);
    } else {
        order_many_slots(world, bodies, kept);
    }
    return found.count;
}
