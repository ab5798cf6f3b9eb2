#include "index/broad.h"

#include "base/memory.h"

typedef struct broad_item {
    carom_bounds bounds;
    uint32_t layer;
} broad_item;

struct crm_broad {
    carom_allocator allocator;
    CRM_LIST(broad_item) items;
};

crm_broad *crm_broad_new(const carom_allocator *allocator) {
    crm_broad *broad = crm_allocate_zeroed(allocator, 1, sizeof *broad);
    if (broad) {
        broad->allocator = *allocator;
    }
    return broad;
}

void crm_broad_free(crm_broad *broad) {
    if (broad) {
        carom_allocator allocator = broad->allocator;
        CRM_LIST_FREE(&allocator, broad->items);
        crm_free(&allocator, broad, 1, sizeof *broad);
    }
}

bool crm_broad_reserve(crm_broad *broad, size_t id_count) {
    if (!CRM_RESERVE(&broad->allocator, broad->items, id_count)) {
        return false;
    }
    while (broad->items.count < id_count) {
        broad->items.items[broad->items.count++] = (broad_item){0};
    }
    return true;
}

void crm_broad_put(crm_broad *broad, uint32_t id, carom_bounds bounds, crm_broad_role role) {
    broad->items.items[id] = (broad_item){bounds, role.layer};
}

void crm_broad_move(crm_broad *broad, uint32_t id, carom_bounds bounds) {
    broad->items.items[id].bounds = bounds;
}

void crm_broad_remove(crm_broad *broad, uint32_t id) {
    broad->items.items[id].layer = 0;
}

bool crm_broad_refresh(crm_broad *broad, uint32_t layers) {
    (void)broad;
    (void)layers;
    return true;
}

void crm_broad_search(const crm_broad *broad, crm_reach *reach, uint32_t layers, crm_id_fn visitor,
                      void *context) {
    for (uint32_t id = 0; id < broad->items.count; id++) {
        const broad_item *item = &broad->items.items[id];
        if ((item->layer & layers) && crm_reach_touches(reach, item->bounds) &&
            !visitor(context, id)) {
            return;
        }
    }
}

void crm_broad_nearest(const crm_broad *broad, carom_vec point, const double *distance,
                       uint32_t layers, crm_id_fn visitor, void *context) {
    for (uint32_t id = 0; id < broad->items.count; id++) {
        const broad_item *item = &broad->items.items[id];
        if ((item->layer & layers) &&
            crm_bounds_distance(item->bounds, crm_bounds_at(point)) <= *distance &&
            !visitor(context, id)) {
            return;
        }
    }
}

void crm_broad_cells(const crm_broad *broad, carom_bounds view,
                     void (*visitor)(void *context, carom_bounds cell, int depth), void *context) {
    for (uint32_t id = 0; id < broad->items.count; id++) {
        const broad_item *item = &broad->items.items[id];
        if (item->layer && crm_bounds_touch(view, item->bounds)) {
            visitor(context, item->bounds, 0);
        }
    }
}
