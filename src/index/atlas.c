#include "index/atlas.h"

#include <string.h>

enum {
    ATLAS_FEWEST_PLACES = 16,  // a redraw may fill a quarter, and four blocks can hold any hash
    ATLAS_MOST_PLACES = 16384, // a very large hash must be lean, and takes larger blocks
    ATLAS_BOXES_A_PLACE = 8,
    ATLAS_PLACE_BYTES = sizeof(uint64_t) + sizeof(crm_rect) + sizeof(crm_link),
};

bool crm_atlas_reserve(crm_atlas *atlas, const carom_allocator *allocator, size_t boxes) {
    uint32_t places = ATLAS_FEWEST_PLACES;
    while (places < ATLAS_MOST_PLACES && places < boxes / ATLAS_BOXES_A_PLACE) {
        places *= 2;
    }
    if (places > atlas->capacity) {
        // Nodes that were split have three children or more, and an insertion wants a spare path.
        if (!CRM_RESERVE(allocator, atlas->tree.nodes, (size_t)places / 4 + 12)) {
            return false;
        }
        uint64_t *keys = crm_allocate(allocator, places, ATLAS_PLACE_BYTES);
        if (!keys) {
            return false;
        }
        crm_free(allocator, atlas->keys, atlas->capacity, ATLAS_PLACE_BYTES);
        crm_rect *rects = (crm_rect *)(void *)(keys + places);
        atlas->store = (crm_store){*allocator, rects, (crm_link *)(void *)(rects + places)};
        atlas->keys = keys;
        atlas->capacity = places;
    }
    atlas->places = places;
    return true;
}

void crm_atlas_free(crm_atlas *atlas, const carom_allocator *allocator) {
    CRM_LIST_FREE(allocator, atlas->tree.nodes);
    crm_free(allocator, atlas->keys, atlas->capacity, ATLAS_PLACE_BYTES);
}

void crm_atlas_clear(crm_atlas *atlas, int shift) {
    memset(atlas->keys, 0, atlas->places * sizeof *atlas->keys);
    crm_tree_clear(&atlas->tree);
    atlas->shift = shift;
}

bool crm_atlas_add(crm_atlas *atlas, uint32_t place, uint64_t key, crm_rect rect) {
    if (atlas->tree.count == atlas->places / 2) {
        return false;
    }
    atlas->keys[place] = key;
    atlas->store.rects[place] = rect;
    return crm_tree_insert(&atlas->tree, &atlas->store, place);
}
