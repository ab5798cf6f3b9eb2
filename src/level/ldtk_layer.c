// A layer of an LDtk level: IntGrid values, tiles or entities.
#include "ldtk.h"

#include <inttypes.h>
#include <string.h>

// Sets a layer's tiles apart from its IntGrid values, and leaves room for two bits of flips.
#define TILE_KEY (UINT64_C(1) << 40)

static carom_vec read_pair(level_loader *loader, const tree_node *node, const char *name) {
    const tree_node *pair = crl_child(node, name);
    if (pair && pair->type == NODE_NUMBERS && pair->count == 2) {
        return (carom_vec){pair->numbers[0], pair->numbers[1]};
    }
    crl_malformed(loader, node, "needs two numbers as its \"%s\"", name);
    return (carom_vec){0, 0};
}

carom_properties crl_read_ldtk_fields(level_loader *loader, const tree_node *node) {
    const tree_node *field = crl_first(loader, node, "fieldInstances", NULL);
    const tree_node *tag = crl_first(loader, node, "__tags", NULL);
    size_t count = crl_count(field) + crl_count(tag);
    crl_check_property_count(loader, node, count);
    carom_property *items = crl_keep(loader, count, sizeof *items);
    if (!items) {
        return (carom_properties){0};
    }
    carom_property *item = items;
    for (; field; field = crl_next(field)) {
        const char *name = crl_kept_text(loader, field, "__identifier", "");
        *item++ = crl_json_property(loader, name, crl_child(field, "__value"));
    }
    for (; tag; tag = crl_next(tag)) {
        *item++ = crl_bool_property(crl_json_property(loader, "", tag).text, true);
    }
    return (carom_properties){.items = items, .count = count};
}

static void read_entities(level_loader *loader, model_layer *layer) {
    for (const tree_node *node = crl_first(loader, layer->node, "entityInstances", NULL);
         node && !loader->failed; node = crl_next(node)) {
        model_figure entity = {.node = node, .kind = CAROM_OBJECT_RECTANGLE};
        entity.name = entity.class_name = crl_kept_text(loader, node, "__identifier", "");
        entity.iid = crl_kept_text(loader, node, "iid", "");
        entity.position = read_pair(loader, node, "px");
        entity.size = crl_vec(loader, node, "width", "height");
        if (crl_child(node, "__pivot")) {
            entity.pivot = read_pair(loader, node, "__pivot");
        }
        entity.properties = crl_read_ldtk_fields(loader, node);
        crl_add_object(loader, layer, entity);
    }
}

// Before version 0.8 only filled cells were listed, each with a value one lower than today's.
static void read_sparse_values(level_loader *loader, const tree_node *node, model_chunk *chunk) {
    size_t count = crl_cell_count(chunk->size);
    memset(chunk->cells, 0, count * sizeof *chunk->cells);
    for (const tree_node *cell = crl_first(loader, node, "intGrid", NULL); cell;
         cell = crl_next(cell)) {
        uint32_t index = crl_unsigned(loader, cell, "coordId", 0);
        if (index >= count) {
            crl_malformed(loader, cell, "cell %" PRIu32 " is outside the layer", index);
            return;
        }
        chunk->cells[index] = crl_unsigned(loader, cell, "v", 0) + 1;
    }
}

static uint32_t item_of_value(level_loader *loader, model_layer *layer, void *values,
                              uint32_t value) {
    const model_tile *tile = crl_listed_tile(loader, values, value);
    return tile ? crl_add_item(loader, layer, (model_item){.tile = tile}) : 0;
}

static void read_int_grid(level_loader *loader, ldtk_definitions *definitions, model_layer *layer) {
    const tree_node *node = layer->node;
    model_tileset *values = crl_ldtk_defined(loader, &definitions->int_values, node, "layerDefUid");
    model_chunk *chunk = crl_add_chunk(loader, layer, node, (carom_cell){0, 0}, layer->size);
    if (!chunk) {
        return;
    }
    const tree_node *list = crl_child(node, "intGridCsv");
    if (list) {
        crl_cells_from_array(loader, list, chunk->cells, crl_cell_count(chunk->size));
    } else if (crl_child(node, "intGrid")) {
        read_sparse_values(loader, node, chunk);
    } else {
        crl_malformed(loader, node, "has no \"intGridCsv\"");
    }
    crl_resolve_cells(loader, layer, node, chunk,
                      &(cell_resolver){item_of_value, values, UINT32_MAX, "IntGrid value"});
}

static void read_stamp(level_loader *loader, const tree_node *node, model_tileset *tileset,
                       model_layer *layer) {
    uint32_t id = crl_unsigned(loader, node, "t", 0);
    uint32_t flips = crl_unsigned(loader, node, "f", 0) & 3;
    uint64_t key = TILE_KEY | (uint64_t)flips << 32 | id;
    uint32_t item = crl_known_item(loader, layer, key);
    if (!item) {
        model_item added = {.tile = crl_tile(loader, tileset, id),
                            .flips = (flips & 1 ? FLIP_X : 0) | (flips & 2 ? FLIP_Y : 0)};
        item = crl_name_item(loader, layer, key, crl_add_item(loader, layer, added));
    }
    carom_vec position = read_pair(loader, node, "px");
    model_stamp *stamp = LIST_PUSH(loader, layer->stamps);
    if (stamp) {
        *stamp = (model_stamp){position, item};
        layer->items.items[item - 1].count++;
    }
}

static size_t count_stamped_cells(level_loader *loader, model_layer *layer) {
    level_table seen = {0};
    size_t count = 0;
    for (size_t i = 0; i < layer->stamps.count; i++) {
        carom_cell cell = crl_stamp_cell(layer, layer->stamps.items[i]);
        void **slot =
            crl_table_slot(loader, &seen, (uint64_t)(uint32_t)cell.x << 32 | (uint32_t)cell.y);
        if (slot && !*slot) {
            *slot = layer;
            count++;
        }
    }
    return count;
}

static void read_stamps(level_loader *loader, ldtk_definitions *definitions, model_layer *layer,
                        const char *list) {
    const tree_node *node = crl_first(loader, layer->node, list, NULL);
    model_tileset *tileset =
        node ? crl_ldtk_defined(loader, &definitions->tilesets, layer->node, "__tilesetDefUid")
             : NULL;
    for (; node && !loader->failed; node = crl_next(node)) {
        read_stamp(loader, node, tileset, layer);
    }
}

void crl_read_ldtk_layer(level_loader *loader, ldtk_definitions *definitions, const tree_node *node,
                         carom_vec origin, model_layer *layer) {
    carom_vec offset = crl_vec(loader, node, "__pxTotalOffsetX", "__pxTotalOffsetY");
    const char *type = crl_text(loader, node, "__type", "");
    layer->node = node;
    layer->offset = (carom_vec){origin.x + offset.x, origin.y + offset.y};
    layer->grid.cell_size = crl_size(loader, node, "__gridSize", "__gridSize");
    layer->size.x = crl_integer(loader, node, "__cWid", 0);
    layer->size.y = crl_integer(loader, node, "__cHei", 0);
    layer->int_grid = strcmp(type, "IntGrid") == 0;
    layer->shown = (carom_level_layer){
        .class_name = "", .group = "", .has_objects = strcmp(type, "Entities") == 0};
    layer->shown.name = crl_kept_text(loader, node, "__identifier", "");
    layer->shown.visible = crl_flag(loader, node, "visible", true);
    if (layer->shown.has_objects) {
        read_entities(loader, layer);
        return;
    }
    read_stamps(loader, definitions, layer, "gridTiles");
    read_stamps(loader, definitions, layer, "autoLayerTiles");
    if (layer->int_grid) {
        read_int_grid(loader, definitions, layer);
    } else {
        layer->shown.cell_count = count_stamped_cells(loader, layer);
    }
}
