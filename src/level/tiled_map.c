// Tiled's maps with their layers, and worlds of several maps.
#include "tiled.h"

#include "place.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

#define MAX_GROUP_PATH 4096

// What a group hands down to the layers inside it.
typedef struct layer_scope {
    const model_group *group;
    carom_vec offset;
    bool visible;
    carom_properties properties;
} layer_scope;

typedef struct encoded_chunk {
    model_chunk chunk;
    size_t layer;
    gid_format format;
    const tree_node *holder; // of the data
} encoded_chunk;

typedef struct map_reader {
    level_loader *loader;
    model_map *map;
    model_grid grid;
    carom_cell size;
    bool infinite;
    tileset_list tilesets;
    LIST_OF(encoded_chunk) encoded;
} map_reader;

static bool check_document(level_loader *loader, const tree_node *document, const char *kind) {
    const char *found =
        document->type == NODE_ELEMENT ? document->name : crl_text(loader, document, "type", kind);
    return strcmp(found, kind) == 0 ||
           crl_malformed(loader, document, "expected a Tiled %s, but this is a \"%.40s\"", kind,
                         found);
}

bool crl_enter_file(level_loader *loader, const tree_node *from, level_file *file,
                    const char *kind) {
    if (file->entered) {
        return crl_malformed(loader, from, "%s includes itself", file->root.name);
    }
    if (loader->depth == CAROM_LEVEL_MAX_DEPTH) {
        return crl_too_deep(loader, from);
    }
    if (!check_document(loader, file->document, kind)) {
        return false;
    }
    loader->depth++;
    file->entered = true;
    return true;
}

void crl_leave_file(level_loader *loader, level_file *file) {
    loader->depth--;
    file->entered = false;
}

static uint32_t item_of_gid(level_loader *loader, model_layer *layer, void *tilesets,
                            uint32_t gid) {
    const model_tile *tile = crl_tile_of_gid(loader, *(tileset_list *)tilesets, gid);
    return tile ? crl_add_item(loader, layer, (model_item){.tile = tile, .flips = gid & ~GID_BITS})
                : 0;
}

static carom_cell read_cell(level_loader *loader, const tree_node *node, const char *x,
                            const char *y, carom_cell fallback) {
    int32_t first = crl_integer(loader, node, x, fallback.x);
    return (carom_cell){first, crl_integer(loader, node, y, fallback.y)};
}

static void add_chunk(map_reader *reader, model_layer *layer, gid_format format,
                      const tree_node *holder, carom_cell first, carom_cell size) {
    const model_chunk *chunk = crl_add_chunk(reader->loader, layer, holder, first, size);
    encoded_chunk *encoded = LIST_PUSH(reader->loader, reader->encoded);
    if (chunk && encoded) {
        *encoded = (encoded_chunk){*chunk, reader->map->layers.count - 1, format, holder};
    }
}

// Only once every size is known, so that a map past the limit is refused before any is inflated.
static void decode_chunks(map_reader *reader) {
    level_loader *loader = reader->loader;
    const cell_resolver resolver = {item_of_gid, &reader->tilesets, GID_BITS, "tile id"};
    for (size_t i = 0; i < reader->encoded.count && !loader->failed; i++) {
        const encoded_chunk *encoded = &reader->encoded.items[i];
        const model_chunk *chunk = &encoded->chunk;
        crl_read_gids(loader, encoded->format, encoded->holder, chunk->cells,
                      crl_cell_count(chunk->size));
        crl_resolve_cells(loader, &reader->map->layers.items[encoded->layer], encoded->holder,
                          chunk, &resolver);
    }
}

static void read_cells(map_reader *reader, model_layer *layer) {
    level_loader *loader = reader->loader;
    const tree_node *node = layer->node;
    const tree_node *data = node->type == NODE_ELEMENT ? crl_child(node, "data") : node;
    const tree_node *chunk = crl_first(loader, data, "chunks", "chunk");
    // Once: to look for a missing attribute is to pass over every chunk.
    gid_format format = crl_read_gid_format(loader, data);
    const carom_cell zero = {0, 0};
    carom_cell shift = read_cell(loader, node, "x", "y", zero);
    if (!chunk && !reader->infinite) {
        if (!data || data->type == NODE_TEXT) {
            crl_malformed(loader, node, "has no data");
            return;
        }
        add_chunk(reader, layer, format, data, shift,
                  read_cell(loader, node, "width", "height", reader->size));
    }
    for (; chunk && !loader->failed; chunk = crl_next(chunk)) {
        carom_cell first = read_cell(loader, chunk, "x", "y", zero);
        first = (carom_cell){first.x + shift.x, first.y + shift.y};
        carom_cell size = read_cell(loader, chunk, "width", "height", zero);
        add_chunk(reader, layer, format, chunk, first, size);
        crl_include(&reader->map->shown.bounds,
                    crl_cells_bounds(&layer->grid, layer->offset, first, size));
    }
}

static void read_objects(map_reader *reader, model_layer *layer) {
    level_loader *loader = reader->loader;
    for (const tree_node *node = crl_first(loader, layer->node, "objects", "object");
         node && !loader->failed; node = crl_next(node)) {
        crl_add_object(loader, layer, crl_read_object(loader, node, reader->tilesets));
    }
}

static const model_group *read_group(level_loader *loader, const tree_node *node,
                                     const model_group *parent) {
    model_group *group = crl_scratch(loader, 1, sizeof *group);
    if (!group) {
        return NULL;
    }
    group->name = crl_text(loader, node, "name", "");
    group->class_name = crl_text(loader, node, "class", "");
    group->parent = parent;
    char path[MAX_GROUP_PATH];
    if (snprintf(path, sizeof path, "%s%s%s", parent ? parent->path : "", parent ? "/" : "",
                 group->name) >= MAX_GROUP_PATH) {
        crl_fail(loader, CAROM_ERROR_LIMIT, node, "the groups' names are longer than %d bytes",
                 MAX_GROUP_PATH - 1);
    }
    group->path = crl_copy_text(loader, loader->kept, path);
    return group;
}

static layer_scope enter_scope(level_loader *loader, const tree_node *node, layer_scope outer) {
    carom_vec offset = crl_vec(loader, node, "offsetx", "offsety");
    layer_scope scope = {.group = outer.group,
                         .offset = {outer.offset.x + offset.x, outer.offset.y + offset.y}};
    scope.visible = crl_flag(loader, node, "visible", true) && outer.visible;
    scope.properties = crl_read_properties(loader, crl_child(node, "properties"));
    crl_inherit(loader, &scope.properties, outer.properties);
    return scope;
}

static model_layer *add_layer(map_reader *reader, const tree_node *node, layer_scope scope) {
    level_loader *loader = reader->loader;
    model_layer *layer = LIST_PUSH(loader, reader->map->layers);
    if (layer) {
        *layer = (model_layer){
            .node = node, .group = scope.group, .grid = reader->grid, .offset = scope.offset};
        layer->shown.name = crl_kept_text(loader, node, "name", "");
        layer->shown.class_name = crl_kept_text(loader, node, "class", "");
        layer->shown.group = scope.group ? scope.group->path : "";
        layer->shown.visible = scope.visible;
        layer->shown.properties = scope.properties;
    }
    return layer;
}

static void read_layers(map_reader *reader, const tree_node *parent, layer_scope outer) {
    level_loader *loader = reader->loader;
    bool xml = parent->type == NODE_ELEMENT;
    for (const tree_node *node = xml ? parent->child : crl_first(loader, parent, "layers", NULL);
         node && !loader->failed; node = node->next) {
        const char *kind = xml ? node->name : crl_text(loader, node, "type", "");
        bool group = strcmp(kind, "group") == 0;
        bool objects = strcmp(kind, "objectgroup") == 0;
        if (!group && !objects && strcmp(kind, xml ? "layer" : "tilelayer") != 0) {
            continue;
        }
        layer_scope scope = enter_scope(loader, node, outer);
        model_layer *layer = group ? NULL : add_layer(reader, node, scope);
        if (group) {
            scope.group = read_group(loader, node, outer.group);
            read_layers(reader, node, scope);
        } else if (layer && objects) {
            layer->shown.has_objects = true;
            read_objects(reader, layer);
        } else if (layer) {
            read_cells(reader, layer);
        }
    }
}

static model_grid read_grid(level_loader *loader, const tree_node *node) {
    static const char *const kinds[] = {"orthogonal", "isometric", "staggered",
                                        "hexagonal",  "oblique",   NULL};
    static const char *const axes[] = {"y", "x", NULL};
    static const char *const indices[] = {"odd", "even", NULL};
    model_grid grid = {.kind = (grid_kind)crl_option(loader, node, "orientation", kinds)};
    grid.cell_size = crl_size(loader, node, "tilewidth", "tileheight");
    grid.rows = crl_integer(loader, node, "height", 0);
    grid.stagger_x = crl_option(loader, node, "staggeraxis", axes);
    grid.stagger_even = crl_option(loader, node, "staggerindex", indices);
    if (grid.kind == GRID_HEXAGONAL) {
        grid.hex_side = crl_number(loader, node, "hexsidelength", 0);
    } else if (grid.kind == GRID_OBLIQUE) {
        grid.skew = crl_vec(loader, node, "skewx", "skewy");
    }
    return grid;
}

// A file's name without its folder or extension.
static level_message name_of_file(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    level_message stem = {0};
    crl_say(&stem, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
    return stem;
}

static void read_map(level_loader *loader, const tree_node *node, carom_vec origin,
                     level_model *model) {
    map_reader reader = {.loader = loader, .map = LIST_PUSH(loader, model->maps)};
    if (!reader.map || !check_document(loader, node, "map")) {
        return;
    }
    reader.grid = read_grid(loader, node);
    reader.size = read_cell(loader, node, "width", "height", (carom_cell){0, 0});
    reader.infinite = crl_flag(loader, node, "infinite", false);
    reader.tilesets = crl_read_tilesets(loader, crl_first(loader, node, "tilesets", "tileset"));
    carom_level_map *shown = &reader.map->shown;
    level_message name = name_of_file(crl_file_of(node));
    shown->name = crl_copy_text(loader, loader->kept, name.text);
    shown->world = "";
    shown->properties = crl_read_properties(loader, crl_child(node, "properties"));
    shown->bounds = crl_cells_bounds(&reader.grid, origin, (carom_cell){0, 0},
                                     reader.infinite ? (carom_cell){0, 0} : reader.size);
    read_layers(&reader, node, (layer_scope){.offset = origin, .visible = true});
    decode_chunks(&reader);
    if (shown->bounds.min.x > shown->bounds.max.x) {
        shown->bounds = (carom_bounds){origin, origin};
    }
}

// Returns whether the caller wants this map, and adds its name to those on offer.
static bool is_wanted(level_loader *loader, const char *path, level_message *offered) {
    level_message name = name_of_file(path);
    crl_say(offered, "%s\"%s\"", offered->length ? ", " : "", name.text);
    return !loader->def->map || crl_same_name(loader->def->map, name.text);
}

static void read_world(level_loader *loader, const tree_node *world, level_model *model,
                       level_message *offered) {
    if (crl_first(loader, world, "patterns", NULL)) {
        crl_malformed(
            loader, world,
            "a world that finds its maps by pattern cannot be read: list them in \"maps\", "
            "or load them one by one");
    }
    for (const tree_node *entry = crl_first(loader, world, "maps", NULL); entry && !loader->failed;
         entry = crl_next(entry)) {
        const char *path = crl_text(loader, entry, "fileName", "");
        level_file *file = is_wanted(loader, path, offered) ? crl_open(loader, entry, path) : NULL;
        if (file && crl_reuse(loader, entry, file)) {
            carom_vec origin = crl_position(loader, entry);
            read_map(loader, file->document, loader->def->map ? (carom_vec){0, 0} : origin, model);
        }
    }
}

bool crl_read_tiled(level_loader *loader, const tree_node *document, level_model *model) {
    level_message offered = {0};
    if (crl_child(document, "maps") || crl_child(document, "patterns")) {
        read_world(loader, document, model, &offered);
    } else if (document->type == NODE_OBJECT && !crl_child(document, "layers")) {
        check_document(loader, document, "map");
        crl_malformed(loader, document, "neither a Tiled map nor an LDtk project");
    } else if (is_wanted(loader, crl_file_of(document), &offered)) {
        read_map(loader, document, (carom_vec){0, 0}, model);
    }
    return crl_check_maps(loader, model, offered.text);
}
