// Finding places for the boxes that wait. The work follows their number, not the group's size.
#include "index/broad.h"

enum {
    UPKEEP_IDLE_ROUNDS = 8,      // a box found unmoved this often leaves the hash for the tree
    UPKEEP_SMALLEST_BUILD = 16,  // fewer boxes are inserted one by one
    UPKEEP_KEPT_SEEDS = 1 << 17, // the scratch of a larger build is given back
};

static void send_to_tree(crm_broad *broad, crm_group *group, uint32_t id) {
    crm_chain_add(&group->for_tree, broad->store.links, id);
    broad->homes[id] = CRM_HOME_FOR_TREE;
}

// There is no clock, so time is told by the boxes that change cells: the hand moves on for each.
static void retire_idle(crm_broad *broad, crm_group *group, size_t steps) {
    crm_hash *hash = &group->hash;
    for (; steps > 0 && hash->count > 0; steps--) {
        uint32_t id = hash->buckets.items[group->hand++ & (hash->buckets.count - 1)].first;
        while (id != CRM_NO_ID) {
            uint32_t next = broad->store.links[id].next;
            if (++broad->homes[id] == CRM_HOME_HASH + UPKEEP_IDLE_ROUNDS) {
                crm_hash_remove(hash, &broad->store, id);
                send_to_tree(broad, group, id);
            }
            id = next;
        }
    }
}

static bool fill_hash(crm_broad *broad, crm_group *group) {
    size_t arrivals = group->for_hash.count;
    if (!crm_hash_tune(&group->hash, &broad->store, &group->for_hash)) {
        return false;
    }
    for (uint32_t id = group->for_hash.first; id != CRM_NO_ID;) {
        uint32_t next = broad->store.links[id].next;
        if (crm_hash_insert(&group->hash, &broad->store, id)) {
            broad->homes[id] = CRM_HOME_HASH;
        } else {
            send_to_tree(broad, group, id);
        }
        id = next;
    }
    group->for_hash = crm_chain_empty();
    if (broad->method != CAROM_INDEX_HASH) {
        retire_idle(broad, group, (arrivals + 3) / 4);
    }
    return true;
}

static void set_homes(crm_broad *broad, size_t seed_count, uint8_t home) {
    for (size_t i = 0; i < seed_count; i++) {
        broad->homes[broad->seeds.items[i].id] = home;
    }
}

static bool rebuild_tree(crm_broad *broad, crm_group *group) {
    crm_store *store = &broad->store;
    size_t count = (size_t)group->tree.count + group->for_tree.count;
    if (!CRM_RESERVE(&store->allocator, broad->seeds, count)) {
        return false;
    }
    crm_tree_drain(&group->tree, store, &group->for_tree);
    crm_tree_seed *seed = broad->seeds.items;
    for (uint32_t id = group->for_tree.first; id != CRM_NO_ID; id = store->links[id].next) {
        seed++->id = id;
    }
    bool built = crm_tree_build(&group->tree, store, broad->seeds.items, count);
    set_homes(broad, count, built ? CRM_HOME_TREE : CRM_HOME_FOR_TREE);
    if (built) {
        group->for_tree = crm_chain_empty();
    }
    if (count > UPKEEP_KEPT_SEEDS) {
        CRM_LIST_FREE(&store->allocator, broad->seeds);
        broad->seeds.items = NULL;
        broad->seeds.capacity = 0;
    }
    return built;
}

static bool fill_tree(crm_broad *broad, crm_group *group) {
    // Building costs about half as much a box as inserting, and makes a better tree.
    size_t waiting = group->for_tree.count;
    if (waiting >= UPKEEP_SMALLEST_BUILD && waiting >= group->tree.count / 2) {
        return rebuild_tree(broad, group);
    }
    while (group->for_tree.count) {
        uint32_t id = group->for_tree.first;
        if (!crm_tree_insert(&group->tree, &broad->store, id)) {
            return false;
        }
        crm_chain_remove(&group->for_tree, broad->store.links, id);
        broad->homes[id] = CRM_HOME_TREE;
    }
    return true;
}

bool crm_group_settle(crm_broad *broad, crm_group *group) {
    return fill_hash(broad, group) && fill_tree(broad, group);
}
