// The model's tiles, items and objects.
#include "model.h"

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

bool crl_check_maps(level_loader *loader, const level_model *model, const char *offered) {
    if (!model->maps.count && loader->def->map) {
        return crl_fail(loader, CAROM_ERROR_ARGUMENT, NULL,
                        "no map is named \"%.200s\"; there is %s", loader->def->map,
                        offered[0] ? offered : "none");
    }
    return model->maps.count ? !loader->failed : crl_malformed(loader, NULL, "holds no map");
}
