// A layer's chunks, and from what a format stores in a cell to the item that it stands for.
#include "model.h"

#include <inttypes.h>

uint32_t crl_known_item(level_loader *loader, model_layer *layer, uint64_t key) {
    void **slot = crl_table_slot(loader, &layer->item_of_key, key);
    return slot && *slot ? *(uint32_t *)*slot : 0;
}

uint32_t crl_name_item(level_loader *loader, model_layer *layer, uint64_t key, uint32_t item) {
    uint32_t *value = crl_scratch(loader, 1, sizeof *value);
    void **slot = crl_table_slot(loader, &layer->item_of_key, key);
    if (!value || !slot) {
        return 0;
    }
    *value = item;
    *slot = value;
    return item;
}

size_t crl_cell_count(carom_cell size) {
    return (size_t)size.x * (size_t)size.y;
}

model_chunk *crl_add_chunk(level_loader *loader, model_layer *layer, const tree_node *at,
                           carom_cell first, carom_cell size) {
    if (size.x < 0 || size.y < 0) {
        crl_malformed(loader, at, "a size of %d x %d cells is negative", size.x, size.y);
    } else if (size.x > CAROM_MAX_TILES_SIDE || size.y > CAROM_MAX_TILES_SIDE) {
        crl_fail(loader, CAROM_ERROR_LIMIT, at, "%d x %d cells is past the limit of %d a side",
                 size.x, size.y, CAROM_MAX_TILES_SIDE);
    } else {
        crl_spend(loader, BUDGET_CELLS, (uint64_t)size.x * (uint64_t)size.y, at);
    }
    // Untouched, so that a size which the data does not bear out costs no memory.
    uint32_t *cells = crl_reserve(loader, &loader->scratch, crl_cell_count(size), sizeof *cells);
    model_chunk *chunk = LIST_PUSH(loader, layer->chunks);
    if (chunk) {
        *chunk = (model_chunk){first, size, cells, layer->chunks.count - 1};
    }
    return chunk;
}

// Most cells repeat a value met lately, which spares them the layer's table.
#define RECENT_VALUES 256
typedef struct recent_value {
    uint32_t value, item;
} recent_value;

static uint32_t resolve(level_loader *loader, model_layer *layer, const cell_resolver *resolver,
                        uint32_t value) {
    uint32_t item = crl_known_item(loader, layer, value);
    return item ? item
                : crl_name_item(loader, layer, value,
                                resolver->add_item(loader, layer, resolver->context, value));
}

void crl_resolve_cells(level_loader *loader, model_layer *layer, const tree_node *at,
                       const model_chunk *chunk, const cell_resolver *resolver) {
    recent_value recent[RECENT_VALUES] = {{0, 0}};
    const uint32_t id_bits = resolver->id_bits;
    size_t count = loader->failed ? 0 : crl_cell_count(chunk->size);
    size_t filled = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t value = chunk->cells[i];
        if (!(value & id_bits)) {
            chunk->cells[i] = 0;
            continue;
        }
        recent_value *slot = &recent[(value ^ value >> 24) % RECENT_VALUES];
        if (slot->value != value) {
            *slot = (recent_value){value, resolve(loader, layer, resolver, value)};
        }
        if (!slot->item) {
            crl_malformed(loader, at, "cell (%d, %d) has the unknown %s %" PRIu32,
                          chunk->first.x + (int)(i % (size_t)chunk->size.x),
                          chunk->first.y + (int)(i / (size_t)chunk->size.x), resolver->what,
                          value & id_bits);
            return;
        }
        chunk->cells[i] = slot->item;
        layer->items.items[slot->item - 1].count++;
        filled++;
    }
    layer->shown.cell_count += filled;
}

bool crl_check_cell_count(level_loader *loader, const tree_node *at, size_t found,
                          size_t expected) {
    return found == expected ||
           crl_malformed(loader, at, "has %zu cells, but its width and height call for %zu", found,
                         expected);
}

bool crl_cells_from_array(level_loader *loader, const tree_node *array, uint32_t *cells,
                          size_t count) {
    bool empty = array->type == NODE_ARRAY && !array->child;
    if (array->type != NODE_NUMBERS && !empty) {
        return crl_malformed(loader, array, "expected a list of numbers");
    }
    if (!crl_check_cell_count(loader, array, empty ? 0 : array->count, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crl_check_unsigned(loader, array, array->numbers[i])) {
            return false;
        }
        cells[i] = (uint32_t)array->numbers[i];
    }
    return true;
}
