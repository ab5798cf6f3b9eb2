// Finding places for the boxes that wait. Over time, the work follows their number, not the size of
// the group.
#include "index/broad.h"

enum {
    UPKEEP_IDLE_ROUNDS = 8,         // a box found unmoved this often leaves the hash for the tree
    UPKEEP_SHORTEST_DIAL = 16,      // or a small hash would retire its boxes as fast as they came
    UPKEEP_SMALLEST_CROWD = 256,    // a tree of fewer boxes is as quick as a hash
    UPKEEP_SMALLEST_BUILD = 16,     // fewer boxes are inserted one by one
    UPKEEP_KEPT_SEEDS = 1 << 17,    // the scratch of a larger build is given back
    UPKEEP_QUICK_REBUILD = 1 << 17, // this many boxes are laid out anew in a few milliseconds
    UPKEEP_REBUILD_SHARE = 64,
    UPKEEP_DEAREST_TABLE = 100000, // in boxes; under a quick rebuild, so that any table can shrink
};

// A longer rebuild would drop a frame, so it waits for one that has work on that scale anyway.
// Meanwhile the tree takes, one by one, what the hash has no room for.
static bool may_rebuild(size_t boxes, size_t waiting) {
    return boxes <= UPKEEP_QUICK_REBUILD || waiting >= boxes / UPKEEP_REBUILD_SHARE;
}

static void send_to_tree(crm_broad *broad, crm_group *group, uint32_t id) {
    crm_chain_add(&group->for_tree, broad->store.links, id);
    broad->homes[id] = CRM_HOME_FOR_TREE;
}

// There is no clock, so time is told by the boxes that change cells: the hand moves on for them.
static void retire_idle(crm_broad *broad, crm_group *group, size_t steps) {
    crm_hash *hash = &group->hash;
    for (; steps > 0 && hash->count > 0; steps--) {
        size_t dial =
            hash->nodes.count > UPKEEP_SHORTEST_DIAL ? hash->nodes.count : UPKEEP_SHORTEST_DIAL;
        size_t at = group->hand++ % dial;
        if (at >= hash->nodes.count) {
            continue;
        }
        const crm_node *node = &hash->nodes.items[at];
        for (uint32_t lane = node->count; lane-- > 0;) {
            uint32_t id = node->children[lane] ^ CRM_CHILD_ID;
            if (++broad->homes[id] == CRM_HOME_HASH + UPKEEP_IDLE_ROUNDS) {
                crm_hash_remove(hash, &broad->store, id);
                send_to_tree(broad, group, id);
            }
        }
    }
}

// Whether the group is an even crowd, whose boxes belong in the hash even at rest.
static bool hash_takes_all(const crm_group *group) {
    const crm_hash_layout *layout = &group->hash.layout;
    return layout->even && layout->planned >= UPKEEP_SMALLEST_CROWD &&
           layout->planned > group->tree.count;
}

static void set_chain_homes(crm_broad *broad, crm_chain chain, uint8_t home) {
    for (uint32_t id = chain.first; id != CRM_NO_ID; id = broad->store.links[id].next) {
        broad->homes[id] = home;
    }
}

// Each time that a group has doubled, sees whether it is an even crowd, and if so empties the tree.
static bool survey_group(crm_broad *broad, crm_group *group) {
    group->surveyed = group->count < group->surveyed ? group->count : group->surveyed;
    if (group->count < UPKEEP_SMALLEST_CROWD || group->count / 2 < group->surveyed ||
        hash_takes_all(group)) {
        return true;
    }
    crm_hash_layout layout;
    crm_hash_guests guests = {
        {group->for_tree, group->for_hash}, &group->tree.nodes, group->count - group->hash.count};
    if (!crm_hash_survey(&group->hash, &broad->store, &guests, &layout)) {
        return false;
    }
    if (layout.even) {
        if (!crm_hash_lay_out(&group->hash, &broad->store, &layout, &group->for_hash)) {
            return false;
        }
        crm_tree_drain(&group->tree, &broad->store, &group->for_hash);
    }
    group->surveyed = group->count;
    return true;
}

static bool fill_hash(crm_broad *broad, crm_group *group) {
    size_t arrivals = group->for_hash.count;
    size_t waiting = arrivals + group->for_tree.count;
    if (broad->method == CAROM_INDEX_AUTO && may_rebuild(group->count, waiting) &&
        !survey_group(broad, group)) {
        return false;
    }
    while (group->for_tree.count && hash_takes_all(group)) {
        uint32_t id = group->for_tree.first;
        crm_chain_remove(&group->for_tree, broad->store.links, id);
        crm_chain_add(&group->for_hash, broad->store.links, id);
    }
    // Emptying a large table takes time too, however few it holds.
    size_t table = group->hash.layout.buckets / 2 < UPKEEP_DEAREST_TABLE
                       ? group->hash.layout.buckets / 2
                       : UPKEEP_DEAREST_TABLE;
    if (may_rebuild(table + group->hash.count + group->for_hash.count, waiting) &&
        !crm_hash_tune(&group->hash, &broad->store, &group->for_hash)) {
        set_chain_homes(broad, group->for_hash, CRM_HOME_FOR_HASH);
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
    if (broad->method != CAROM_INDEX_HASH && !hash_takes_all(group)) {
        retire_idle(broad, group, (arrivals + 7) / 8);
    }
    return true;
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
    group->for_tree = crm_chain_empty();
    for (size_t i = 0; i < count; i++) {
        if (built) {
            broad->homes[broad->seeds.items[i].id] = CRM_HOME_TREE;
        } else {
            send_to_tree(broad, group, broad->seeds.items[i].id);
        }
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
        crm_chain_remove(&group->for_tree, broad->store.links, id);
        if (!crm_tree_insert(&group->tree, &broad->store, id)) {
            send_to_tree(broad, group, id);
            return false;
        }
        broad->homes[id] = CRM_HOME_TREE;
    }
    return true;
}

bool crm_group_settle(crm_broad *broad, crm_group *group) {
    return fill_hash(broad, group) && fill_tree(broad, group);
}
