// The ids of a broad phase: their memory, their groups, and what a change does to them.
#include "index/broad.h"

#include <string.h>

static const struct {
    size_t offset, item_size;
} id_arrays[CRM_BROAD_ARRAYS] = {
    {offsetof(crm_broad, store.rects), sizeof(crm_rect)},
    {offsetof(crm_broad, store.links), sizeof(crm_link)},
    {offsetof(crm_broad, stamps), sizeof(uint32_t)},
    {offsetof(crm_broad, homes), 1},
    {offsetof(crm_broad, group_of), 1},
};

crm_broad *crm_broad_new(const carom_allocator *allocator, carom_simd simd) {
    const crm_kernels *kernels = crm_kernels_for(simd);
    crm_broad *broad = kernels ? crm_allocate_zeroed(allocator, 1, sizeof *broad) : NULL;
    if (broad) {
        broad->store.allocator = *allocator;
        broad->rows.allocator = &broad->store.allocator;
        broad->rows.kernels = kernels;
        broad->group_count = 1;
        for (int i = 0; i < CRM_MAX_KINDS; i++) {
            broad->groups[i].for_tree = broad->groups[i].for_hash = crm_chain_empty();
        }
    }
    return broad;
}

void crm_broad_free(crm_broad *broad) {
    if (!broad) {
        return;
    }
    carom_allocator allocator = broad->store.allocator;
    for (uint32_t i = 0; i < broad->group_count; i++) {
        CRM_LIST_FREE(&allocator, broad->groups[i].tree.nodes);
        crm_hash_free(&broad->groups[i].hash, &allocator);
    }
    CRM_LIST_FREE(&allocator, broad->seeds);
    crm_rows_free(&broad->rows);
    for (size_t i = 0; i < CRM_BROAD_ARRAYS; i++) {
        void *items;
        memcpy(&items, (char *)broad + id_arrays[i].offset, sizeof items);
        crm_free(&allocator, items, broad->capacities[i], id_arrays[i].item_size);
    }
    crm_free(&allocator, broad, 1, sizeof *broad);
}

bool crm_broad_reserve(crm_broad *broad, size_t id_count) {
    if (id_count <= broad->id_capacity) {
        return true;
    }
    if (id_count > CRM_MAX_IDS) {
        return carom_set_error(CAROM_ERROR_LIMIT, "%zu boxes are more than 2^29", id_count);
    }
    // Each array keeps its own capacity, since a failure may come between them.
    size_t least = SIZE_MAX;
    for (size_t i = 0; i < CRM_BROAD_ARRAYS; i++) {
        size_t *capacity = &broad->capacities[i];
        if (id_count > *capacity &&
            !crm_grow(&broad->store.allocator, (char *)broad + id_arrays[i].offset, capacity,
                      &(bool){false}, broad->id_capacity, id_count, id_arrays[i].item_size)) {
            return false;
        }
        least = *capacity < least ? *capacity : least;
    }
    memset(broad->homes + broad->id_capacity, CRM_HOME_NONE, least - broad->id_capacity);
    memset(broad->group_of + broad->id_capacity, 0, least - broad->id_capacity);
    broad->id_capacity = least < CRM_MAX_IDS ? least : CRM_MAX_IDS;
    return true;
}

static bool roles_are_equal(crm_broad_role a, crm_broad_role b) {
    return a.layer == b.layer && a.hits == b.hits && a.fixed == b.fixed && a.sides == b.sides;
}

// The group of that role; failing that a new one, an empty one, or the last, widened.
static uint32_t group_for(crm_broad *broad, crm_broad_role role) {
    const uint32_t last = CRM_MAX_KINDS - 1;
    uint32_t chosen = last;
    for (uint32_t i = 1; i < broad->group_count; i++) {
        if (roles_are_equal(broad->groups[i].role, role)) {
            return i;
        }
        chosen = chosen == last && broad->groups[i].count == 0 ? i : chosen;
    }
    if (chosen == last && broad->group_count <= last) {
        chosen = broad->group_count++;
    }
    crm_group *group = &broad->groups[chosen];
    if (group->count) {
        role.layer |= group->role.layer;
        role.hits |= group->role.hits;
        // A side is the group's if any member has it, but "only" must hold for all.
        int disputed = (role.sides ^ group->role.sides) & CRM_SIDE_POINTS_ONLY;
        role.sides = (uint8_t)((role.sides | group->role.sides) ^ disputed);
        role.fixed = role.fixed && group->role.fixed;
    }
    group->role = role;
    return chosen;
}

static void start_waiting(crm_broad *broad, crm_group *group, uint32_t id, bool for_hash) {
    crm_chain_add(for_hash ? &group->for_hash : &group->for_tree, broad->store.links, id);
    broad->homes[id] = for_hash ? CRM_HOME_FOR_HASH : CRM_HOME_FOR_TREE;
    broad->stale_layers |= group->role.layer;
}

void crm_broad_put(crm_broad *broad, uint32_t id, carom_bounds bounds, crm_broad_role role) {
    if (broad->homes[id] && roles_are_equal(broad->groups[broad->group_of[id]].role, role)) {
        crm_broad_move(broad, id, bounds);
        return;
    }
    crm_broad_remove(broad, id);
    uint32_t index = group_for(broad, role);
    broad->groups[index].count++;
    broad->group_of[id] = (uint8_t)index;
    broad->store.rects[id] = crm_rect_around(bounds);
    broad->id_count = id < broad->id_count ? broad->id_count : (size_t)id + 1;
    // A box counts as still until it has moved out of a place.
    start_waiting(broad, &broad->groups[index], id, broad->method == CAROM_INDEX_HASH);
}

void crm_broad_remove(crm_broad *broad, uint32_t id) {
    crm_group *group = &broad->groups[broad->group_of[id]];
    switch (broad->homes[id]) {
    case CRM_HOME_NONE:
        return;
    case CRM_HOME_FOR_TREE:
        crm_chain_remove(&group->for_tree, broad->store.links, id);
        break;
    case CRM_HOME_FOR_HASH:
        crm_chain_remove(&group->for_hash, broad->store.links, id);
        break;
    case CRM_HOME_TREE:
        crm_tree_remove(&group->tree, &broad->store, id);
        break;
    default:
        crm_hash_remove(&group->hash, &broad->store, id);
    }
    group->count--;
    broad->homes[id] = CRM_HOME_NONE;
    broad->group_of[id] = 0;
}

void crm_broad_follow(crm_broad *broad, uint32_t id) {
    crm_group *group = &broad->groups[broad->group_of[id]];
    if (broad->homes[id] == CRM_HOME_TREE) {
        if (crm_tree_update(&group->tree, &broad->store, id)) {
            return;
        }
        crm_tree_remove(&group->tree, &broad->store, id);
    } else if (crm_hash_update(&group->hash, &broad->store, id)) {
        broad->homes[id] = CRM_HOME_HASH;
        return;
    } else {
        crm_hash_remove(&group->hash, &broad->store, id);
    }
    start_waiting(broad, group, id, broad->method != CAROM_INDEX_BVH);
}

bool crm_broad_settle(crm_broad *broad, uint32_t layers) {
    uint32_t still_stale = 0;
    for (uint32_t i = 1; i < broad->group_count; i++) {
        crm_group *group = &broad->groups[i];
        if (group->for_tree.count == 0 && group->for_hash.count == 0) {
            continue;
        }
        if (!(group->role.layer & layers)) {
            still_stale |= group->role.layer;
        } else if (!crm_group_settle(broad, group)) {
            return false;
        }
    }
    broad->stale_layers = still_stale;
    return true;
}
