// The public index: a broad phase with one role, and the exact bounds that decide its answers.
#include "base/check.h"
#include "index/broad.h"
#include "index/sort.h"

enum {
    INDEX_LAYER = 1,
    INDEX_MOST_ROWS_SHOWN = 4096,
};

struct carom_index {
    carom_allocator allocator;
    crm_broad *broad;
    CRM_LIST(carom_bounds) bounds; // by id
    CRM_LIST(uint64_t) found;
    CRM_LIST(carom_id_pair) pairs;
    uint64_t tests; // apart from the row sweep's
};

carom_index *carom_index_new(const carom_index_def *def) {
    carom_index_def options = def ? *def : (carom_index_def){0};
    if ((unsigned)options.method > CAROM_INDEX_ROWS) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "def.method is %d, not one of the four",
                        (int)options.method);
        return NULL;
    }
    if (!crm_check_allocator(&options.allocator)) {
        return NULL;
    }
    crm_broad *broad = crm_broad_new(&options.allocator, options.simd);
    carom_index *index = broad ? crm_allocate(&options.allocator, 1, sizeof *index) : NULL;
    if (!index) {
        crm_broad_free(broad);
        return NULL;
    }
    broad->method = options.method;
    *index = (carom_index){.allocator = options.allocator, .broad = broad};
    return index;
}

void carom_index_free(carom_index *index) {
    if (index) {
        carom_allocator allocator = index->allocator;
        crm_broad_free(index->broad);
        CRM_LIST_FREE(&allocator, index->bounds);
        CRM_LIST_FREE(&allocator, index->found);
        CRM_LIST_FREE(&allocator, index->pairs);
        crm_free(&allocator, index, 1, sizeof *index);
    }
}

static bool check_index_box(const char *name, carom_bounds box) {
    return crm_check_field(name, ".min.x", box.min.x) &&
           crm_check_field(name, ".min.y", box.min.y) &&
           crm_check_field(name, ".max.x", box.max.x) &&
           crm_check_field(name, ".max.y", box.max.y) && crm_check_bounds(name, box);
}

static bool index_has(const carom_index *index, uint32_t id) {
    return id < index->broad->id_count && index->broad->homes[id] != CRM_HOME_NONE;
}

bool carom_index_set(carom_index *index, uint32_t id, carom_bounds bounds) {
    if (!crm_check_pointer("index", index) || !check_index_box("bounds", bounds)) {
        return false;
    }
    if (id > CAROM_MAX_INDEX_ID) {
        return carom_set_error(CAROM_ERROR_LIMIT, "id is %lu, and must be below 2^24",
                               (unsigned long)id);
    }
    size_t needed = (size_t)id + 1;
    if (!CRM_RESERVE(&index->allocator, index->bounds, needed) ||
        !crm_broad_reserve(index->broad, needed)) {
        return false;
    }
    index->bounds.items[id] = bounds;
    crm_broad_put(index->broad, id, bounds, (crm_broad_role){INDEX_LAYER, INDEX_LAYER, false, 0});
    index->bounds.count = index->broad->id_count;
    return true;
}

bool carom_index_remove(carom_index *index, uint32_t id) {
    if (!crm_check_pointer("index", index) || !index_has(index, id)) {
        return false;
    }
    crm_broad_remove(index->broad, id);
    return true;
}

typedef struct index_search {
    carom_index *index;
    crm_reach reach;
    uint32_t lowest; // lower ids are passed over
    bool failed;
} index_search;

static bool keep_if_met(void *context, uint32_t id) {
    index_search *search = context;
    carom_index *index = search->index;
    if (id < search->lowest) {
        return true;
    }
    carom_bounds bounds = index->bounds.items[id];
    bool met = search->reach.limit > 0 ? crm_reach_touches(&search->reach, bounds)
                                       : crm_bounds_touch(search->reach.box, bounds);
    search->failed = met && !CRM_PUSH(&index->allocator, index->found, id);
    return !search->failed;
}

// Leaves in `found` the ids from `lowest` up that are within reach, in order.
static bool find_ids(carom_index *index, crm_reach reach, uint32_t lowest) {
    crm_broad *broad = index->broad;
    index_search search = {index, reach, lowest, false};
    index->found.count = 0;
    if (broad->method == CAROM_INDEX_ROWS) {
        for (uint32_t id = 0; id < broad->id_count && !search.failed; id++) {
            index->tests += index_has(index, id) && keep_if_met(&search, id);
        }
        return !search.failed;
    }
    if (!crm_broad_refresh(broad, INDEX_LAYER)) {
        return false;
    }
    reach.box = crm_bounds_grown(reach.box, CAROM_SLOP); // for the rounding in keep_if_met
    index->tests += crm_broad_search(broad, &reach, INDEX_LAYER, keep_if_met, &search);
    size_t count = index->found.count;
    if (search.failed || !CRM_RESERVE(&index->allocator, index->found, 2 * count)) {
        return false;
    }
    if (count > 1) {
        uint64_t *ids = index->found.items;
        uint64_t *sorted =
            crm_sort_keys(ids, ids + count, count, 0, crm_bit_count(broad->id_count));
        for (size_t i = 0; i < count; i++) {
            ids[i] = sorted[i];
        }
    }
    return true;
}

static size_t answer_index_query(carom_index *index, crm_reach reach, uint32_t *ids,
                                 size_t capacity) {
    if (!crm_check_pointer("index", index) || !crm_check_array("ids", ids, capacity) ||
        !find_ids(index, reach, 0)) {
        return 0;
    }
    for (size_t i = 0; i < index->found.count && i < capacity; i++) {
        ids[i] = (uint32_t)index->found.items[i];
    }
    return index->found.count;
}

size_t carom_index_query(carom_index *index, carom_bounds region, uint32_t *ids, size_t capacity) {
    if (!check_index_box("region", region)) {
        return 0;
    }
    return answer_index_query(index, crm_reach_of(region), ids, capacity);
}

size_t carom_index_query_along(carom_index *index, carom_bounds box, carom_vec delta, uint32_t *ids,
                               size_t capacity) {
    if (!check_index_box("box", box) || !crm_check_vec("delta", delta)) {
        return 0;
    }
    return answer_index_query(index, (crm_reach){box, delta, 1}, ids, capacity);
}

static bool pair_by_sweep(carom_index *index) {
    const crm_rows *rows = crm_broad_pairs(index->broad);
    if (!rows || !CRM_RESERVE(&index->allocator, index->pairs, rows->pairs.capacity)) {
        return false;
    }
    for (size_t i = 0; i < rows->pairs.count; i++) {
        carom_id_pair pair = {crm_rows_lower(rows, i), crm_rows_higher(rows, i)};
        index->pairs.items[index->pairs.count] = pair;
        index->pairs.count +=
            crm_bounds_touch(index->bounds.items[pair.a], index->bounds.items[pair.b]);
    }
    return true;
}

static bool pair_by_queries(carom_index *index) {
    for (uint32_t id = 0; id < index->broad->id_count; id++) {
        if (!index_has(index, id)) {
            continue;
        }
        if (!find_ids(index, crm_reach_of(index->bounds.items[id]), id + 1)) {
            return false;
        }
        for (size_t i = 0; i < index->found.count; i++) {
            carom_id_pair pair = {id, (uint32_t)index->found.items[i]};
            if (!CRM_PUSH(&index->allocator, index->pairs, pair)) {
                return false;
            }
        }
    }
    return true;
}

carom_id_pairs carom_index_pairs(carom_index *index) {
    if (crm_check_pointer("index", index)) {
        carom_index_method method = index->broad->method;
        bool by_queries = method == CAROM_INDEX_HASH || method == CAROM_INDEX_BVH;
        index->pairs.count = 0;
        if (by_queries ? pair_by_queries(index) : pair_by_sweep(index)) {
            return (carom_id_pairs){index->pairs.items, index->pairs.count, CAROM_OK};
        }
    }
    return (carom_id_pairs){.status = crm_last_status()};
}

uint64_t carom_index_test_count(const carom_index *index) {
    return crm_check_pointer("index", index) ? index->tests + index->broad->rows.tests : 0;
}

static void show_rows(double height, carom_bounds view, crm_index_cell_fn visitor, void *context) {
    if (height == 0 || view.max.y - view.min.y > INDEX_MOST_ROWS_SHOWN * height) {
        return;
    }
    double first = floor(view.min.y / height + 0.5) - 0.5; // a row is centred on a multiple
    int more = (int)(view.max.y / height - first);
    for (int i = 0; i <= more; i++) {
        double top = (first + i) * height;
        visitor(context, (carom_bounds){{view.min.x, top}, {view.max.x, top + height}}, 0);
    }
}

bool carom_index_cells(carom_index *index, carom_bounds view,
                       void (*visitor)(void *user, carom_bounds cell, int depth), void *user) {
    if (!crm_check_pointer("index", index) || !check_index_box("view", view)) {
        return false;
    }
    if (!visitor) {
        return crm_check_pointer("visitor", NULL);
    }
    if (index->broad->method == CAROM_INDEX_ROWS) {
        show_rows(index->broad->rows.height, view, visitor, user);
        return true;
    }
    if (!crm_broad_refresh(index->broad, INDEX_LAYER)) {
        return false;
    }
    crm_broad_cells(index->broad, view, visitor, user);
    return true;
}
