// What an LDtk project defines: tilesets with their tags, and the values of IntGrid layers.
#include "ldtk.h"

static model_tileset *define(level_loader *loader, level_table *table, const tree_node *node) {
    model_tileset *tileset = crl_scratch(loader, 1, sizeof *tileset);
    void **slot = crl_table_slot(loader, table, crl_unsigned(loader, node, "uid", 0));
    if (!tileset || !slot) {
        return NULL;
    }
    tileset->name = "";
    *slot = tileset;
    return tileset;
}

model_tileset *crl_ldtk_defined(level_loader *loader, level_table *table, const tree_node *node,
                                const char *name) {
    void **slot = crl_table_slot(loader, table, crl_unsigned(loader, node, name, 0));
    if (!slot || !*slot) {
        crl_malformed(loader, node, "the project defines nothing with its \"%s\"", name);
    }
    return slot ? *slot : NULL;
}

// Tags come tag by tag, not tile by tile, so a tile's list doubles whenever it is full.
static void add_to_tile(level_loader *loader, const tree_node *at, model_tileset *tileset,
                        double id, carom_property property) {
    bool valid = crl_check_unsigned(loader, at, id) && crl_spend(loader, BUDGET_SHAPES, 1, at);
    model_tile *tile = valid ? crl_tile(loader, tileset, (uint32_t)id) : NULL;
    if (!tile || !crl_check_property_count(loader, at, tile->shown->properties.count + 1)) {
        return;
    }
    carom_properties *list = &tile->shown->properties;
    carom_property *items = (carom_property *)list->items;
    if ((list->count & (list->count - 1)) == 0) {
        items = crl_keep(loader, list->count ? list->count * 2 : 1, sizeof *items);
        for (size_t i = 0; items && i < list->count; i++) {
            items[i] = list->items[i];
        }
    }
    if (items) {
        items[list->count++] = property;
        list->items = items;
    }
}

static void read_tileset(level_loader *loader, const tree_node *node, model_tileset *tileset) {
    tileset->name = crl_kept_text(loader, node, "identifier", "");
    tileset->tile_size = crl_size(loader, node, "tileGridSize", "tileGridSize");
    for (const tree_node *tag = crl_first(loader, node, "enumTags", NULL); tag;
         tag = crl_next(tag)) {
        const char *name = crl_kept_text(loader, tag, "enumValueId", "");
        const tree_node *ids = crl_child(tag, "tileIds");
        for (size_t i = 0; ids && ids->type == NODE_NUMBERS && i < ids->count; i++) {
            add_to_tile(loader, ids, tileset, ids->numbers[i], crl_bool_property(name, true));
        }
    }
    for (const tree_node *data = crl_first(loader, node, "customData", NULL); data;
         data = crl_next(data)) {
        carom_property text = crl_json_property(loader, "customData", crl_child(data, "data"));
        add_to_tile(loader, data, tileset, crl_number(loader, data, "tileId", 0), text);
    }
}

// A value's class is the name of its group.
static void read_int_values(level_loader *loader, const tree_node *node, model_tileset *values) {
    level_table groups = {0};
    for (const tree_node *group = crl_first(loader, node, "intGridValuesGroups", NULL); group;
         group = crl_next(group)) {
        void **slot = crl_table_slot(loader, &groups, crl_unsigned(loader, group, "uid", 0));
        if (slot) {
            *slot = (void *)crl_kept_text(loader, group, "identifier", "");
        }
    }
    uint32_t position = 0; // old files number the values by their order
    for (const tree_node *value = crl_first(loader, node, "intGridValues", NULL); value;
         value = crl_next(value)) {
        model_tile *tile =
            crl_tile(loader, values, crl_unsigned(loader, value, "value", ++position));
        void **group = crl_table_slot(loader, &groups, crl_unsigned(loader, value, "groupUid", 0));
        if (tile && group) {
            tile->shown->name = crl_kept_text(loader, value, "identifier", "");
            tile->shown->class_name = *group ? *group : "";
        }
    }
}

ldtk_definitions crl_read_ldtk_definitions(level_loader *loader, const tree_node *defs) {
    ldtk_definitions definitions = {0};
    for (const tree_node *node = crl_first(loader, defs, "tilesets", NULL); node;
         node = crl_next(node)) {
        model_tileset *tileset = define(loader, &definitions.tilesets, node);
        if (tileset) {
            read_tileset(loader, node, tileset);
        }
    }
    for (const tree_node *node = crl_first(loader, defs, "layers", NULL); node;
         node = crl_next(node)) {
        model_tileset *values = define(loader, &definitions.int_values, node);
        if (values) {
            values->int_grid = true;
            read_int_values(loader, node, values);
        }
    }
    return definitions;
}
