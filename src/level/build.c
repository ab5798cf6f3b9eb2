// Lays out the maps, layers and objects that a game sees, and makes pieces of the chosen objects.
#include "build.h"

#include <math.h>

static carom_vec open_direction(carom_level_role role, level_affine map) {
    if (role != CAROM_LEVEL_ONE_WAY) {
        return (carom_vec){0, 0};
    }
    carom_vec down = map.y_axis;
    double length = sqrt(down.x * down.x + down.y * down.y);
    return length > 0 ? (carom_vec){(0 - down.x) / length, (0 - down.y) / length}
                      : (carom_vec){0, -1};
}

static level_affine place_item(const model_layer *layer, const model_item *item) {
    level_affine map = item->tile ? crl_place_tile(item, &layer->grid)
                                  : crl_place_figure(item->object, &layer->grid);
    return item->object ? crl_compose(crl_shift(layer->offset), map) : map;
}

// An item apart from any collision shapes of its tile: the object itself, or the cell.
static carom_shape whole_shape(level_builder *builder, const model_layer *layer,
                               const model_item *item) {
    if (!item->object && !crl_is_stamped(layer, item)) {
        carom_vec corners[CELL_CORNERS];
        model_figure cell = crl_cell_figure(&layer->grid, corners);
        return crl_figure_shape(builder, &cell, crl_shift((carom_vec){0, 0}));
    }
    if (!item->tile) {
        return crl_figure_shape(builder, item->object, place_item(layer, item));
    }
    model_figure picture = {.kind = CAROM_OBJECT_RECTANGLE, .size = crl_tile_size(item)};
    return crl_figure_shape(builder, &picture,
                            item->object ? place_item(layer, item) : crl_shift((carom_vec){0, 0}));
}

carom_level_piece crl_item_piece(level_builder *builder, const model_layer *layer,
                                 const model_item *item, size_t index) {
    const model_tile *tile = item->tile;
    const tree_node *at = item->object ? item->object->node : layer->node;
    carom_level_piece piece = {.role = item->roles[index]};
    level_affine facing = tile ? place_item(layer, item) : crl_turn(item->object->rotation);
    if (!tile || !tile->figure_count) {
        piece.shape = whole_shape(builder, layer, item);
    } else if (tile->size.x > 0 && tile->size.y > 0) {
        const model_figure *figure = &tile->figures[index];
        at = figure->node;
        piece.shape =
            crl_figure_shape(builder, figure, crl_compose(facing, crl_place_in_tile(figure, tile)));
        facing = crl_compose(facing, crl_turn(figure->rotation));
        if (item->object && piece.shape.kind == CAROM_NO_SHAPE) {
            // If the picture's box fails too, the object's place is at fault, and not the tileset.
            crl_require_shape(builder, whole_shape(builder, layer, item), item->object->node);
        }
    } else {
        crl_malformed(builder->loader, tile->figures[index].node,
                      "the tile's size was not saved: open the tileset in Tiled and save it again");
    }
    crl_require_shape(builder, piece.shape, at);
    piece.one_way = open_direction(piece.role, facing);
    return piece;
}

bool crl_expect_pieces(level_builder *builder, uint64_t count, const tree_node *at) {
    if (crl_afford(builder->loader, BUDGET_SHAPES, count, at)) {
        LIST_RESERVE(builder->loader, builder->pieces, (size_t)count);
        LIST_RESERVE(builder->loader, builder->sources, (size_t)count);
    }
    return !builder->loader->failed;
}

void crl_add_piece(level_builder *builder, carom_level_piece piece, piece_source source,
                   const tree_node *at) {
    if (!crl_require_shape(builder, piece.shape, at)) {
        return;
    }
    carom_level_piece *added = LIST_PUSH(builder->loader, builder->pieces);
    piece_source *behind = LIST_PUSH(builder->loader, builder->sources);
    if (added && behind) {
        *added = piece;
        *behind = source;
        crl_include(&builder->level->shown.bounds, carom_shape_bounds(piece.shape));
    }
}

static void show_object(level_builder *builder, const model_layer *layer, const model_item *item,
                        carom_level_object *object) {
    const model_figure *figure = item->object;
    level_affine map =
        crl_compose(crl_shift(layer->offset), crl_place_figure(figure, &layer->grid));
    model_figure anchor = {.position = figure->position};
    carom_vec *points = crl_keep(builder->loader, figure->point_count, sizeof *points);
    for (size_t i = 0; points && i < figure->point_count; i++) {
        points[i] = crl_apply(map, figure->points[i]);
    }
    *object =
        (carom_level_object){.name = figure->name,
                             .class_name = figure->class_name,
                             .id = figure->id,
                             .iid = figure->iid,
                             .kind = figure->kind,
                             .role = crl_item_role(item),
                             .position = crl_apply(crl_shift(layer->offset),
                                                   crl_place_figure(&anchor, &layer->grid).origin),
                             .rotation = figure->rotation,
                             .points = figure->point_count ? points : NULL,
                             .point_count = figure->point_count,
                             .properties = figure->properties,
                             .tile = item->tile ? item->tile->shown : NULL};
}

static void build_object(level_builder *builder, const model_layer *layer, const model_item *item,
                         const carom_level_layer *shown, carom_level_object *object) {
    show_object(builder, layer, item, object);
    object->layer = shown;
    piece_source source = {{.layer = shown, .object = object, .tile = object->tile}, NULL};
    for (size_t i = 0; i < crl_role_count(item) && !builder->loader->failed; i++) {
        if (item->roles[i] != CAROM_LEVEL_IGNORED) {
            carom_level_piece piece = crl_item_piece(builder, layer, item, i);
            crl_add_piece(builder, piece, source, item->object->node);
            object->shape = piece.shape;
        }
    }
    if (item->tile || object->role == CAROM_LEVEL_IGNORED) {
        object->shape = whole_shape(builder, layer, item);
    }
}

// Returns where the next map's objects go.
static carom_level_object *build_map(level_builder *builder, const model_map *map,
                                     carom_level_map *shown, carom_level_object *objects) {
    carom_level_layer *layers = crl_keep(builder->loader, map->layers.count, sizeof *layers);
    *shown = map->shown;
    shown->layers = layers;
    shown->layer_count = map->layers.count;
    crl_include(&builder->level->shown.bounds, shown->bounds);
    for (size_t i = 0; i < map->layers.count && !builder->loader->failed; i++) {
        const model_layer *layer = &map->layers.items[i];
        layers[i] = layer->shown;
        layers[i].map = shown;
        layers[i].objects = objects;
        for (size_t k = 0; k < layer->shown.object_count && !builder->loader->failed; k++) {
            build_object(builder, layer, &layer->items.items[k], &layers[i], objects++);
        }
        if (!layer->shown.has_objects) {
            crl_build_cells(builder, layer, &layers[i]);
        }
    }
    return objects;
}

static uint64_t count_corners(const model_item *item) {
    uint64_t count = item->object->point_count;
    for (size_t i = 0; item->tile && i < item->tile->figure_count; i++) {
        count += item->roles[i] ? item->tile->figures[i].point_count : 0;
    }
    return count;
}

bool crl_build(level_loader *loader, const level_model *model, level_storage *level) {
    level_builder builder = {.loader = loader, .level = level};
    carom_level *shown = &level->shown;
    uint64_t corners = 0;
    FOR_EACH_LAYER(layer, model) {
        shown->object_count += layer->shown.object_count;
        for (size_t i = 0; i < layer->shown.object_count; i++) {
            corners += count_corners(&layer->items.items[i]);
        }
    }
    // A template can multiply one large polygon. That is refused before any is made.
    crl_afford(loader, BUDGET_SHAPES, corners, NULL);
    carom_level_map *maps = crl_keep(loader, model->maps.count, sizeof *maps);
    carom_level_object *objects = crl_keep(loader, shown->object_count, sizeof *objects);
    shown->maps = maps;
    shown->map_count = model->maps.count;
    shown->objects = objects;
    shown->bounds = crl_no_bounds();
    for (size_t i = 0; i < model->maps.count && !loader->failed; i++) {
        objects = build_map(&builder, &model->maps.items[i], &maps[i], objects);
    }
    size_t count = builder.pieces.count;
    shown->piece_count = count;
    shown->pieces = crl_keep_copy(loader, builder.pieces.items, count, sizeof *shown->pieces);
    level->sources = crl_keep_copy(loader, builder.sources.items, count, sizeof *level->sources);
    level->added = crl_keep(loader, count, sizeof *level->added);
    return !loader->failed;
}
