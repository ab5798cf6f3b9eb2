// All overlapping pairs: the broad phase's candidates, each put to the exact test.
#include "shape/touch.h"
#include "world/world.h"

// How many pairs ahead the bodies are fetched, since in a large world each is a cache miss.
#define PAIRS_LOOKAHEAD 24
#define PAIRS_CACHED_BODIES 16384 // a smaller world gains nothing by it

CRM_INLINE crm_broad_role pairing_role(const crm_body *body) {
    return (crm_broad_role){body->layer, body->hits, (body->flags & CRM_BODY_FIXED) != 0, 0};
}

// Writes the candidates that are pairs, and returns how many.
CRM_INLINE size_t judge_pairs(const carom_world *world, const crm_rows rows, bool look_ahead) {
    const crm_body *bodies = world->bodies.items;
    const bool check_roles = crm_broad_mixes_roles(world->broad);
    carom_pair *pairs = world->pairs.items;
    size_t count = 0;
    for (size_t i = 0; i < rows.pairs.count; i++) {
        if (look_ahead && i + PAIRS_LOOKAHEAD < rows.pairs.count) {
            crm_prefetch_body(&bodies[crm_rows_lower(&rows, i + PAIRS_LOOKAHEAD)]);
            crm_prefetch_body(&bodies[crm_rows_higher(&rows, i + PAIRS_LOOKAHEAD)]);
        }
        uint32_t lower = crm_rows_lower(&rows, i);
        uint32_t higher = crm_rows_higher(&rows, i);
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

carom_pairs carom_world_pairs(carom_world *world) {
    const crm_rows *rows = crm_check_pointer("world", world) ? crm_broad_pairs(world->broad) : NULL;
    if (!rows || !CRM_RESERVE(&world->allocator, world->pairs, rows->pairs.capacity)) {
        return (carom_pairs){.status = crm_last_status()};
    }
    size_t count = world->bodies.count > PAIRS_CACHED_BODIES ? judge_pairs(world, *rows, true)
                                                             : judge_pairs(world, *rows, false);
    return (carom_pairs){world->pairs.items, count, CAROM_OK};
}
