// Which pairs of a sensor and a body a change may concern. A few changed bodies search the index; a
// crowd is swept together with the whole world, and leaves the index alone.
#include "index/sort.h"
#include "world/sensor.h"

#include <string.h>

// A search of the index costs about as much as sweeping this many boxes.
#define SENSOR_SEARCH_COST 8

bool crm_watch_begin(carom_world *world, size_t count) {
    crm_sensor_scratch *scratch = &world->sensing;
    scratch->watched.count = 0;
    if (count >= CRM_MAX_IDS) {
        return carom_set_error(CAROM_ERROR_LIMIT, "count is %zu, over 2^29", count);
    }
    return CRM_RESERVE(&world->allocator, scratch->watched, count) &&
           CRM_RESERVE(&world->allocator, scratch->reaches, count) &&
           CRM_RESERVE(&world->allocator, scratch->origins, count);
}

// The groups of the index that can raise events with a role, as bits.
static uint64_t groups_across(const crm_broad *broad, crm_broad_role own) {
    unsigned wanted = (own.sides & CRM_SIDE_SENSOR ? CRM_SIDE_SOLID : 0U) |
                      (own.sides & CRM_SIDE_SOLID ? CRM_SIDE_SENSOR : 0U);
    uint64_t groups = 0;
    for (uint32_t i = 1; i < broad->group_count; i++) {
        const crm_group *other = &broad->groups[i];
        if (other->count && (other->role.sides & wanted) && crm_roles_meet(own, other->role)) {
            groups |= (uint64_t)1 << i;
        }
    }
    return groups;
}

// Two groups are compared only if one of them has a watched body.
static bool sweep_across(carom_world *world, const crm_rect *rects, const uint8_t *kinds,
                         size_t count) {
    const crm_broad *broad = world->broad;
    const crm_sensor_scratch *scratch = &world->sensing;
    uint64_t changed = 0;
    for (size_t i = 0; i < scratch->watched.count; i++) {
        changed |= (uint64_t)1 << broad->group_of[scratch->watched.items[i]];
    }
    uint64_t meets[CRM_MAX_KINDS] = {0};
    for (uint32_t i = 1; i < broad->group_count; i++) {
        if (broad->groups[i].count) {
            meets[i] = groups_across(broad, broad->groups[i].role) &
                       (changed >> i & 1 ? UINT64_MAX : changed);
        }
    }
    return crm_rows_sweep(&world->sensing.rows, &(crm_rows_input){rects, count, kinds, meets});
}

static bool sweep_whole_world(carom_world *world) {
    crm_sensor_scratch *scratch = &world->sensing;
    size_t count = world->broad->id_count;
    if (!CRM_RESERVE(&world->allocator, scratch->rects, count)) {
        return false;
    }
    memcpy(scratch->rects.items, world->broad->store.rects, count * sizeof(crm_rect));
    for (size_t i = 0; i < scratch->watched.count; i++) {
        scratch->rects.items[scratch->watched.items[i]] = scratch->reaches.items[i];
    }
    return sweep_across(world, scratch->rects.items, world->broad->group_of, count);
}

static bool sweep_the_watched(carom_world *world, int slot_bits) {
    crm_sensor_scratch *scratch = &world->sensing;
    const uint32_t *slots = scratch->watched.items;
    if (!CRM_RESERVE(&world->allocator, scratch->kinds, scratch->watched.count)) {
        return false;
    }
    for (size_t i = 0; i < scratch->watched.count; i++) {
        scratch->kinds.items[i] = world->broad->group_of[slots[i]];
    }
    if (!sweep_across(world, scratch->reaches.items, scratch->kinds.items,
                      scratch->watched.count)) {
        return false;
    }
    crm_rows *rows = &scratch->rows;
    for (size_t i = 0; i < rows->pairs.count; i++) {
        rows->pairs.items[i] = crm_rows_pair(slot_bits, slots[crm_rows_lower(rows, i)],
                                             slots[crm_rows_higher(rows, i)]);
    }
    return true;
}

typedef struct sensor_search {
    crm_rows *rows;
    uint32_t slot;
    bool failed;
} sensor_search;

static bool add_sensor_pair(void *context, uint32_t other) {
    sensor_search *search = context;
    crm_rows *rows = search->rows;
    search->failed =
        !CRM_PUSH(rows->allocator, rows->pairs, crm_rows_pair(rows->id_bits, search->slot, other));
    return !search->failed;
}

static bool search_round_the_watched(carom_world *world, const crm_broad_role *role) {
    crm_sensor_scratch *scratch = &world->sensing;
    int slot_bits = crm_bit_count(world->bodies.capacity);
    scratch->rows.pairs.count = 0;
    if (!role && scratch->watched.count > 1 && !sweep_the_watched(world, slot_bits)) {
        return false;
    }
    scratch->rows.id_bits = slot_bits;
    for (size_t i = 0; i < scratch->watched.count; i++) {
        sensor_search search = {&scratch->rows, scratch->watched.items[i], false};
        const crm_broad *broad = world->broad;
        uint64_t groups =
            groups_across(broad, role ? *role : broad->groups[broad->group_of[search.slot]].role);
        if (!crm_broad_glance(world->broad, scratch->reaches.items[i], groups, add_sensor_pair,
                              &search) ||
            search.failed) {
            return false;
        }
    }
    return true;
}

static bool add_present_stays(carom_world *world) {
    crm_sensor_scratch *scratch = &world->sensing;
    sensor_search search = {&scratch->rows, 0, false};
    if (world->stays.count <= scratch->watched.count) {
        for (size_t i = 0; i < world->stays.count && !search.failed; i++) {
            search.slot = world->stays.items[i].slots[CRM_SENSOR_END];
            add_sensor_pair(&search, world->stays.items[i].slots[CRM_VISITOR_END]);
        }
        return !search.failed;
    }
    for (size_t i = 0; i < scratch->watched.count; i++) {
        search.slot = scratch->watched.items[i];
        uint32_t place =
            search.slot < world->bodies.count ? world->bodies.items[search.slot].stay : 0;
        while (place && !search.failed) {
            const crm_stay *stay = &world->stays.items[place - 1];
            add_sensor_pair(&search, crm_stay_partner(stay, search.slot));
            place = crm_older_stay(stay, search.slot);
        }
    }
    return !search.failed;
}

// Marks are never cleared: crm_watched_place tells a stale one by the list.
static bool mark_the_watched(carom_world *world) {
    crm_sensor_scratch *scratch = &world->sensing;
    if (!CRM_RESERVE(&world->allocator, scratch->marks, world->bodies.capacity)) {
        return false;
    }
    while (scratch->marks.count < world->bodies.capacity) {
        scratch->marks.items[scratch->marks.count++] = 0;
    }
    for (size_t i = 0; i < scratch->watched.count; i++) {
        scratch->marks.items[scratch->watched.items[i]] = (uint32_t)i + 1;
    }
    return true;
}

// Sorts the pairs, and drops repeats and those without a watched body.
static bool tidy_sensor_pairs(carom_world *world) {
    crm_sensor_scratch *scratch = &world->sensing;
    crm_rows *rows = &scratch->rows;
    if (rows->pairs.count == 0) {
        return true;
    }
    if (!mark_the_watched(world) || !crm_rows_sort(rows)) {
        return false;
    }
    size_t kept = 0;
    for (size_t i = 0; i < rows->pairs.count; i++) {
        if ((kept == 0 || rows->pairs.items[i] != rows->pairs.items[kept - 1]) &&
            (crm_watched_place(scratch, crm_rows_lower(rows, i)) ||
             crm_watched_place(scratch, crm_rows_higher(rows, i)))) {
            rows->pairs.items[kept++] = rows->pairs.items[i];
        }
    }
    rows->pairs.count = kept;
    return true;
}

bool crm_find_sensor_pairs(carom_world *world, const crm_broad_role *role) {
    size_t watched = world->sensing.watched.count;
    bool crowd =
        !role && watched > SENSOR_SEARCH_COST && watched * SENSOR_SEARCH_COST > world->bodies.count;
    return (crowd ? sweep_whole_world(world) : search_round_the_watched(world, role)) &&
           add_present_stays(world) && tidy_sensor_pairs(world);
}

bool crm_find_near_sensor_pairs(carom_world *world) {
    return search_round_the_watched(world, NULL) && tidy_sensor_pairs(world);
}

void crm_free_sensing(carom_world *world) {
    const carom_allocator *allocator = &world->allocator;
    crm_sensor_scratch *scratch = &world->sensing;
    CRM_LIST_FREE(allocator, scratch->watched);
    CRM_LIST_FREE(allocator, scratch->reaches);
    CRM_LIST_FREE(allocator, scratch->origins);
    CRM_LIST_FREE(allocator, scratch->marks);
    CRM_LIST_FREE(allocator, scratch->rects);
    CRM_LIST_FREE(allocator, scratch->kinds);
    CRM_LIST_FREE(allocator, scratch->edges);
    CRM_LIST_FREE(allocator, scratch->crossings);
    CRM_LIST_FREE(allocator, scratch->read);
    crm_rows_free(&scratch->rows);
}
