// What the readers share in filling in the model.
#include "model.h"

#include <inttypes.h>
#include <math.h>

model_tile *crl_tile(level_loader *loader, model_tileset *tileset, uint32_t id) {
    void **slot = crl_table_slot(loader, &tileset->tiles, id);
    if (!slot || *slot) {
        return slot ? *slot : NULL;
    }
    model_tile *tile = crl_scratch(loader, 1, sizeof *tile);
    carom_level_tile *shown = crl_keep(loader, 1, sizeof *shown);
    if (!tile || !shown) {
        return NULL;
    }
    *shown = (carom_level_tile){.tileset = tileset->name, .name = "", .class_name = "", .id = id};
    *tile = (model_tile){.shown = shown, .tileset = tileset, .size = tileset->tile_size};
    *slot = tile;
    return tile;
}

const model_tile *crl_listed_tile(level_loader *loader, model_tileset *tileset, uint32_t id) {
    void **slot = crl_table_slot(loader, &tileset->tiles, id);
    return slot ? *slot : NULL;
}

carom_level_role crl_item_role(const model_item *item) {
    carom_level_role firmest = CAROM_LEVEL_IGNORED;
    for (size_t i = 0; i < crl_role_count(item); i++) {
        carom_level_role role = item->roles[i];
        firmest = role && (!firmest || role < firmest) ? role : firmest;
    }
    return firmest;
}

bool crl_is_stamped(const model_layer *layer, const model_item *item) {
    return layer->stamps.count && !item->tile->tileset->int_grid;
}

static int32_t cell_along(double position, double size) {
    return (int32_t)fmax(-INT32_MAX, fmin(INT32_MAX, floor(position / size)));
}

carom_cell crl_stamp_cell(const model_layer *layer, model_stamp stamp) {
    carom_vec size = layer->grid.cell_size;
    return (carom_cell){cell_along(stamp.position.x, size.x), cell_along(stamp.position.y, size.y)};
}

size_t crl_role_count(const model_item *item) {
    return item->tile && item->tile->figure_count ? item->tile->figure_count : 1;
}

uint32_t crl_add_item(level_loader *loader, model_layer *layer, model_item item) {
    if (!crl_spend(loader, BUDGET_SHAPES, crl_role_count(&item), layer->node)) {
        return 0;
    }
    item.roles = crl_scratch(loader, crl_role_count(&item), sizeof *item.roles);
    model_item *added = LIST_PUSH(loader, layer->items);
    if (!added) {
        return 0;
    }
    *added = item;
    return (uint32_t)layer->items.count;
}

void crl_add_object(level_loader *loader, model_layer *layer, model_figure figure) {
    model_figure *object = crl_scratch(loader, 1, sizeof *object);
    if (object) {
        *object = figure;
        model_item item = {
            .object = object, .tile = figure.tile, .flips = figure.flips, .count = 1};
        layer->shown.object_count += crl_add_item(loader, layer, item) != 0;
    }
}

bool crl_is_geometry(const model_figure *figure) {
    switch (figure->kind) {
    case CAROM_OBJECT_POINT:
    case CAROM_OBJECT_TEXT:
        return false;
    case CAROM_OBJECT_POLYGON:
    case CAROM_OBJECT_POLYLINE:
        return figure->point_count > 1;
    case CAROM_OBJECT_TILE:
        return true;
    default:
        return figure->size.x != 0 || figure->size.y != 0;
    }
}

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

bool crl_check_property_count(level_loader *loader, const tree_node *at, size_t count) {
    return count <= CAROM_LEVEL_MAX_PROPERTIES ||
           crl_fail(loader, CAROM_ERROR_LIMIT, at, "%zu properties are past the limit of %d", count,
                    CAROM_LEVEL_MAX_PROPERTIES);
}

carom_property crl_bool_property(const char *name, bool value) {
    return (carom_property){.name = name,
                            .kind = CAROM_PROPERTY_BOOL,
                            .text = value ? "true" : "false",
                            .number = value};
}

static carom_properties json_members(level_loader *loader, const tree_node *value) {
    size_t count = value->type == NODE_NUMBERS ? value->count : 0;
    for (const tree_node *member = value->child; member; member = member->next) {
        count++;
    }
    carom_property *items = crl_spend(loader, BUDGET_NODES, value->child ? 0 : count, value)
                                ? crl_keep(loader, count, sizeof *items)
                                : NULL;
    const tree_node *member = value->child;
    for (size_t i = 0; items && i < count; i++) {
        if (member) {
            const char *name = crl_copy_text(loader, loader->kept, member->name);
            items[i] = crl_json_property(loader, name, member);
            member = member->next;
        } else {
            items[i] = (carom_property){
                .name = "", .kind = CAROM_PROPERTY_NUMBER, .text = "", .number = value->numbers[i]};
        }
    }
    return (carom_properties){.items = items, .count = items ? count : 0};
}

carom_property crl_json_property(level_loader *loader, const char *name, const tree_node *value) {
    carom_property property = {.name = name, .text = ""};
    switch (value ? value->type : NODE_NULL) {
    case NODE_BOOL:
        return crl_bool_property(name, value->number != 0);
    case NODE_NUMBER:
        property.kind = CAROM_PROPERTY_NUMBER;
        property.number = value->number;
        break;
    case NODE_TEXT:
        property.kind = CAROM_PROPERTY_TEXT;
        property.text = crl_copy_text(loader, loader->kept, value->text);
        break;
    case NODE_OBJECT:
    case NODE_ARRAY:
    case NODE_NUMBERS:
        property.kind = value->type == NODE_OBJECT ? CAROM_PROPERTY_RECORD : CAROM_PROPERTY_LIST;
        property.members = json_members(loader, value);
        break;
    default:
        break;
    }
    return property;
}

void crl_inherit(level_loader *loader, carom_properties *list, carom_properties parent) {
    if (!list->count) {
        *list = parent;
    } else if (parent.count) {
        list->inherited = crl_keep_copy(loader, &parent, 1, sizeof parent);
    }
}

bool crl_check_maps(level_loader *loader, const level_model *model, const char *offered) {
    if (!model->maps.count && loader->def->map) {
        return crl_fail(loader, CAROM_ERROR_ARGUMENT, NULL,
                        "no map is named \"%.200s\"; there is %s", loader->def->map,
                        offered[0] ? offered : "none");
    }
    return model->maps.count ? !loader->failed : crl_malformed(loader, NULL, "holds no map");
}
