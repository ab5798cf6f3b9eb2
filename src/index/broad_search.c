// Questions to a broad phase, put to each group that they concern.
#include "index/broad.h"

// A search of a tree costs about as much as sweeping this many boxes.
#define BROAD_SEARCH_COST 8
// Giving a box a place costs more than comparing this many.
#define BROAD_UPKEEP_COST 8

// Order and the exact line pay only when the box moves far for its size, past several others.
CRM_INLINE bool is_worth_casting(const crm_group *group, const crm_reach *reach) {
    carom_vec size = crm_bounds_size(reach->box);
    return group->count > 2 &&
           (fabs(reach->delta.x) + fabs(reach->delta.y)) * reach->limit > size.x + size.y;
}

CRM_INLINE bool search_group(const crm_broad *broad, const crm_group *group, const crm_reach *reach,
                             crm_search *search) {
    const crm_kernels *kernels = broad->rows.kernels;
    const crm_tree *tree = &group->tree;
    const crm_hash *hash = &group->hash;
    if (is_worth_casting(group, reach)) {
        // The fuller one first, which is the likelier to cut the search short.
        bool hash_first = hash->count > tree->count;
        return (!hash_first || kernels->hash_cast(hash, reach, search)) &&
               (!tree->count || kernels->tree_cast(tree, reach, search)) &&
               (hash_first || !hash->count || kernels->hash_cast(hash, reach, search));
    }
    crm_finds finds;
    crm_start_finds(&finds, crm_edges_around(crm_edges_near(crm_reach_bounds(reach))),
                    crm_edges_empty(), crm_offer_finds, search);
    bool going = crm_group_find(kernels, group, &finds) && crm_offer_finds(&finds);
    search->tests += finds.tests;
    return going;
}

size_t crm_broad_search(const crm_broad *broad, crm_reach *reach, uint32_t layers,
                        crm_id_fn visitor, void *context) {
    crm_search search = {visitor, context, 0};
    for (uint32_t i = 1; i < broad->group_count; i++) {
        const crm_group *group = &broad->groups[i];
        if ((group->role.layer & layers) && !search_group(broad, group, reach, &search)) {
            break;
        }
    }
    return search.tests;
}

bool crm_broad_search_groups(crm_broad *broad, crm_reach *reach, uint64_t groups, crm_id_fn visitor,
                             void *context) {
    crm_search search = {visitor, context, 0};
    for (uint64_t rest = groups; rest; rest &= rest - 1) {
        crm_group *group = &broad->groups[crm_lowest_bit(rest)];
        if ((group->for_tree.count | group->for_hash.count) && !crm_group_settle(broad, group)) {
            return false;
        }
    }
    while (groups && search_group(broad, &broad->groups[crm_lowest_bit(groups)], reach, &search)) {
        groups &= groups - 1;
    }
    return true;
}

// Counts a glance at these groups, and says whether to go through every box for it. What is still
// has no say, since its upkeep is done only once.
static bool is_worth_scanning(crm_broad *broad, uint64_t groups) {
    uint64_t upkeep = 0;
    bool stale = false;
    for (; groups; groups &= groups - 1) {
        const crm_group *group = &broad->groups[crm_lowest_bit(groups)];
        if (!(group->role.sides & CRM_SIDE_STILL)) {
            upkeep += (uint64_t)group->count * BROAD_UPKEEP_COST;
            stale |= group->for_tree.count || group->for_hash.count;
        }
    }
    if (upkeep <= broad->id_count) {
        return false;
    }
    broad->glances++;
    uint64_t expected = broad->glances > broad->past_glances ? broad->glances : broad->past_glances;
    return stale && expected * broad->id_count < upkeep;
}

bool crm_broad_glance(crm_broad *broad, crm_rect area, uint64_t groups, crm_id_fn visitor,
                      void *context) {
    if (!is_worth_scanning(broad, groups)) {
        crm_reach reach = crm_reach_of(crm_rect_bounds(area));
        return crm_broad_search_groups(broad, &reach, groups, visitor, context);
    }
    const crm_rect *rects = broad->store.rects;
    const uint8_t *group_of = broad->group_of;
    const crm_quad edges = quad_load(&area);
    for (size_t id = 0, count = broad->id_count; id < count; id++) {
        bool found = (groups >> group_of[id] & 1) & crm_edges_cross(edges, quad_load(&rects[id]));
        if (CRM_UNLIKELY(found) && !visitor(context, (uint32_t)id)) {
            break;
        }
    }
    return true;
}

void crm_broad_nearest(const crm_broad *broad, carom_vec point, const double *distance,
                       uint32_t layers, crm_id_fn visitor, void *context) {
    crm_search search = {visitor, context, 0};
    for (uint32_t i = 1; i < broad->group_count; i++) {
        const crm_group *group = &broad->groups[i];
        if (!(group->role.layer & layers)) {
            continue;
        }
        if ((group->tree.count &&
             !broad->rows.kernels->tree_near(&group->tree, point, distance, &search)) ||
            (group->hash.count &&
             !broad->rows.kernels->hash_near(&group->hash, point, distance, &search))) {
            return;
        }
    }
}

void crm_broad_cells(const crm_broad *broad, carom_bounds view, crm_index_cell_fn visitor,
                     void *context) {
    for (uint32_t i = 1; i < broad->group_count; i++) {
        crm_tree_cells(&broad->groups[i].tree, view, visitor, context);
        crm_hash_cells(&broad->groups[i].hash, view, visitor, context);
    }
}

// Fills in which groups meet. Returns, as bits, the scenery that is better searched by the few
// boxes that meet it than swept.
static uint64_t match_groups(const crm_broad *broad, uint64_t *meets) {
    uint64_t searched = 0;
    for (uint32_t i = 1; i < broad->group_count; i++) {
        const crm_group *group = &broad->groups[i];
        size_t partners = 0;
        for (uint32_t j = 1; j < broad->group_count && group->count; j++) {
            crm_broad_role other = broad->groups[j].role;
            if (broad->groups[j].count && crm_roles_meet(group->role, other) &&
                !(group->role.sides & other.sides & CRM_SIDE_POINTS_ONLY)) {
                meets[i] |= (uint64_t)1 << j;
                partners += broad->groups[j].count;
            }
        }
        if (group->role.fixed && partners && partners * BROAD_SEARCH_COST < group->count) {
            searched |= (uint64_t)1 << i;
        }
    }
    return searched;
}

typedef struct partner_search {
    crm_rows *rows;
    uint32_t id;
} partner_search;

static bool add_partner(void *context, uint32_t id) {
    const partner_search *search = context;
    crm_rows *rows = search->rows;
    return CRM_PUSH(rows->allocator, rows->pairs, crm_rows_pair(rows->id_bits, search->id, id));
}

static bool pair_with_scenery(crm_broad *broad, const uint64_t *meets, uint64_t searched) {
    for (uint64_t groups = searched; groups; groups &= groups - 1) {
        if (!crm_group_settle(broad, &broad->groups[crm_lowest_bit(groups)])) {
            return false;
        }
    }
    partner_search partner = {&broad->rows, 0};
    crm_search search = {add_partner, &partner, 0};
    const uint8_t *group_of = broad->group_of;
    for (size_t id = 0, count = broad->id_count; id < count; id++) {
        for (uint64_t groups = meets[group_of[id]] & searched; groups; groups &= groups - 1) {
            crm_reach reach = crm_reach_of(crm_rect_bounds(broad->store.rects[id]));
            partner.id = (uint32_t)id;
            if (!search_group(broad, &broad->groups[crm_lowest_bit(groups)], &reach, &search)) {
                return false;
            }
        }
    }
    return true;
}

const crm_rows *crm_broad_pairs(crm_broad *broad) {
    uint64_t meets[CRM_MAX_KINDS] = {0};
    uint64_t searched = match_groups(broad, meets);
    uint64_t swept[CRM_MAX_KINDS] = {0};
    for (uint32_t i = 1; i < broad->group_count; i++) {
        swept[i] = searched >> i & 1 ? 0 : meets[i] & ~searched;
    }
    crm_rows_input input = {broad->store.rects, broad->id_count, broad->group_of, swept};
    bool found = crm_rows_sweep(&broad->rows, &input) &&
                 (!searched || pair_with_scenery(broad, meets, searched)) &&
                 crm_rows_sort(&broad->rows);
    return found ? &broad->rows : NULL;
}
