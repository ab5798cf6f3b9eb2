// All overlapping pairs: the broad phase's candidates, each put to the exact test.
#include "shape/touch.h"
#include "world/world.h"

// How many pairs ahead the bodies are fetched, since in a large world each is a cache miss.
#define PAIRS_LOOKAHEAD 48
#define PAIRS_SAMPLES 16

CRM_INLINE crm_broad_role pairing_role(const crm_body *body) {
    return (crm_broad_role){body->layer, body->hits, (body->flags & CRM_BODY_FIXED) != 0, 0};
}

CRM_INLINE void prefetch_for_pair(const crm_broad *broad, const crm_body *bodies, uint32_t slot,
                                  bool stamped) {
    if (stamped) {
        CRM_PREFETCH(&broad->stamps[slot]);
        CRM_PREFETCH(&broad->store.rects[slot]);
    } else {
        crm_prefetch_body(&bodies[slot]);
    }
}

// Writes the candidates that are pairs, and returns how many. With `stamped`, it tries to decide
// each from the index alone.
CRM_INLINE size_t judge_pairs(const carom_world *world, const crm_rows rows, bool look_ahead,
                              bool stamped) {
    const crm_body *bodies = world->bodies.items;
    const uint32_t *stamps = world->broad->stamps;
    const crm_rect *rects = world->broad->store.rects;
    const bool check_roles = crm_broad_mixes_roles(world->broad);
    carom_pair *pairs = world->pairs.items;
    size_t count = 0;
    for (size_t i = 0; i < rows.pairs.count; i++) {
        if (look_ahead && i + PAIRS_LOOKAHEAD < rows.pairs.count) {
            prefetch_for_pair(world->broad, bodies, crm_rows_lower(&rows, i + PAIRS_LOOKAHEAD),
                              stamped);
            prefetch_for_pair(world->broad, bodies, crm_rows_higher(&rows, i + PAIRS_LOOKAHEAD),
                              stamped);
        }
        uint32_t lower = crm_rows_lower(&rows, i);
        uint32_t higher = crm_rows_higher(&rows, i);
        if (stamped && stamps[lower] && stamps[higher] &&
            crm_edges_cross(crm_edges_core(quad_load(&rects[lower])), quad_load(&rects[higher]))) {
            pairs[count++] = (carom_pair){crm_handle_of(stamps[lower], lower),
                                          crm_handle_of(stamps[higher], higher)};
            continue;
        }
        const crm_body *a = &bodies[lower];
        const crm_body *b = &bodies[higher];
        carom_pair pair = {crm_world_handle(world, lower), crm_world_handle(world, higher)};
        if (a->ignore != pair.b && b->ignore != pair.a &&
            (!check_roles || crm_roles_meet(pairing_role(a), pairing_role(b)))) {
            pairs[count] = pair;
            count += crm_overlaps_in_line(&a->shape, &b->shape);
        }
    }
    return count;
}

// Stamps pay only if nearly all have one: a mixture would mispredict.
static bool are_mostly_stamped(const crm_broad *broad, const crm_rows *rows) {
    size_t samples = rows->pairs.count < PAIRS_SAMPLES ? rows->pairs.count : PAIRS_SAMPLES;
    size_t stamped = 0;
    for (size_t i = 0; i < samples; i++) {
        size_t pair = crm_sample_index(i, samples, rows->pairs.count);
        stamped +=
            broad->stamps[crm_rows_lower(rows, pair)] && broad->stamps[crm_rows_higher(rows, pair)];
    }
    return stamped >= samples - samples / 8 && !crm_broad_mixes_roles(broad);
}

carom_pairs carom_world_pairs(carom_world *world) {
    const crm_rows *rows = crm_check_pointer("world", world) ? crm_broad_pairs(world->broad) : NULL;
    if (!rows || !CRM_RESERVE(&world->allocator, world->pairs, rows->pairs.capacity)) {
        return (carom_pairs){.status = crm_last_status()};
    }
    bool large = world->bodies.count > CRM_CACHED_BODIES;
    bool stamped = are_mostly_stamped(world->broad, rows);
    unsigned shortages = crm_shortages();
    size_t count = large     ? judge_pairs(world, *rows, true, stamped)
                   : stamped ? judge_pairs(world, *rows, false, true)
                             : judge_pairs(world, *rows, false, false);
    if (crm_shortages() != shortages) {
        return (carom_pairs){.status = CAROM_ERROR_MEMORY};
    }
    return (carom_pairs){world->pairs.items, count, CAROM_OK};
}
