// Tiled's tilesets, and the tiles that gids name.
#include "tiled.h"

#include "text.h"

#include <math.h>
#include <stdlib.h>

typedef struct tileset_entry {
    uint32_t first_gid;
    size_t order; // in the file, to settle ties
    model_tileset *tileset;
} tileset_entry;

static carom_vec image_size(level_loader *loader, const tree_node *owner) {
    return owner->type == NODE_ELEMENT
               ? crl_vec(loader, crl_child(owner, "image"), "width", "height")
               : crl_vec(loader, owner, "imagewidth", "imageheight");
}

// Old JSON keys tiles by their ids; everything else gives each an `id`.
static model_tile *listed_tile(level_loader *loader, const tree_node *node,
                               model_tileset *tileset) {
    double id = 0;
    if (node->parent->type != NODE_OBJECT) {
        id = crl_number(loader, node, "id", 0);
    } else if (!crl_parse_number(node->name, &id)) {
        crl_malformed(loader, node, "expected a tile's id");
    }
    return crl_check_unsigned(loader, node, id) ? crl_tile(loader, tileset, (uint32_t)id) : NULL;
}

static void read_shapes(level_loader *loader, const tree_node *group, model_tile *tile) {
    const tree_node *node = crl_first(loader, group, "objects", "object");
    model_figure *figures = crl_scratch(loader, crl_count(node), sizeof *figures);
    size_t count = 0;
    for (; figures && node; node = crl_next(node)) {
        figures[count] = crl_read_object(loader, node, (tileset_list){0});
        // A tile may carry markers too, such as the point where a torch's flame goes.
        count += crl_is_geometry(&figures[count]);
    }
    tile->figures = figures;
    tile->figure_count = count;
}

// Returns whether the tile has an image of its own, as those of a collection do.
static bool read_tile(level_loader *loader, const tree_node *node, model_tileset *tileset) {
    model_tile *tile = listed_tile(loader, node, tileset);
    if (!tile) {
        return false;
    }
    tile->shown->class_name = crl_read_class(loader, node, "");
    tile->shown->properties = crl_read_properties(loader, crl_child(node, "properties"));
    read_shapes(loader, crl_child(node, "objectgroup"), tile);
    if (!crl_child(node, "image")) {
        return false;
    }
    carom_vec whole = image_size(loader, node);
    tile->size.x = crl_number(loader, node, "width", whole.x);
    tile->size.y = crl_number(loader, node, "height", whole.y);
    return true;
}

// Returns whether the tileset is a collection of images.
static bool read_tiles(level_loader *loader, const tree_node *node, model_tileset *tileset) {
    const tree_node *keyed = crl_child(node, "tiles");
    keyed = keyed && keyed->type == NODE_OBJECT ? keyed : NULL;
    bool collection = false;
    for (const tree_node *tile = keyed ? keyed->child : crl_first(loader, node, "tiles", "tile");
         tile; tile = keyed ? tile->next : crl_next(tile)) {
        collection |= read_tile(loader, tile, tileset);
    }
    const tree_node *old = crl_child(node, "tileproperties");
    for (const tree_node *list = old ? old->child : NULL; list; list = list->next) {
        model_tile *tile = listed_tile(loader, list, tileset);
        if (tile) {
            tile->shown->properties = crl_read_properties(loader, list);
        }
    }
    return collection;
}

// Old files have no tile count, and Tiled itself goes by the image.
static uint32_t count_tiles(level_loader *loader, const tree_node *node, carom_vec tile_size) {
    double count = crl_unsigned(loader, node, "tilecount", 0);
    carom_vec image = image_size(loader, node);
    double spacing = crl_number(loader, node, "spacing", 0);
    double border = crl_number(loader, node, "margin", 0) - spacing;
    if (image.x > 0 && image.y > 0 && tile_size.x + spacing > 0 && tile_size.y + spacing > 0) {
        count = fmax(count, floor((image.x - border) / (tile_size.x + spacing)) *
                                floor((image.y - border) / (tile_size.y + spacing)));
    }
    return count >= 1 && count <= GID_BITS ? (uint32_t)count : GID_BITS + 1;
}

static void read_placement(level_loader *loader, const tree_node *node, model_tileset *tileset) {
    static const char *const alignments[] = {"unspecified", "topleft",     "top",   "topright",
                                             "left",        "center",      "right", "bottomleft",
                                             "bottom",      "bottomright", NULL};
    static const char *const render_sizes[] = {"tile", "grid", NULL};
    static const char *const fill_modes[] = {"stretch", "preserve-aspect-fit", NULL};
    int anchor = crl_option(loader, node, "objectalignment", alignments) - 1;
    int row = anchor / 3;
    tileset->aligned = anchor >= 0;
    tileset->alignment = (carom_vec){(anchor % 3) * 0.5, row * 0.5};
    tileset->fits_grid = crl_option(loader, node, "tilerendersize", render_sizes);
    tileset->keeps_aspect = crl_option(loader, node, "fillmode", fill_modes);
    tileset->offset = crl_vec(loader, crl_child(node, "tileoffset"), "x", "y");

    const tree_node *grid = crl_child(node, "grid");
    if (crl_same_name(crl_text(loader, grid, "orientation", ""), "isometric")) {
        tileset->grid = (model_grid){.kind = GRID_ISOMETRIC,
                                     .cell_size = crl_size(loader, grid, "width", "height"),
                                     .rows = 1};
    }
}

static model_tileset *read_tileset(level_loader *loader, const tree_node *node) {
    model_tileset *tileset = crl_scratch(loader, 1, sizeof *tileset);
    if (!tileset) {
        return NULL;
    }
    tileset->name = crl_kept_text(loader, node, "name", "");
    tileset->tile_size = crl_vec(loader, node, "tilewidth", "tileheight");
    read_placement(loader, node, tileset);
    if (!read_tiles(loader, node, tileset) || crl_child(node, "image")) {
        tileset->id_limit = count_tiles(loader, node, tileset->tile_size);
    }
    return tileset;
}

static model_tileset *open_tileset(level_loader *loader, const tree_node *reference) {
    const char *source = crl_text(loader, reference, "source", NULL);
    if (!source) {
        return read_tileset(loader, reference);
    }
    level_file *file = crl_open(loader, reference, source);
    if (file && !file->tileset && crl_enter_file(loader, reference, file, "tileset")) {
        if (crl_child(file->document, "source")) {
            crl_malformed(loader, file->document, "a tileset's file cannot name another source");
        }
        file->tileset = read_tileset(loader, file->document);
        crl_leave_file(loader, file);
    }
    return file ? file->tileset : NULL;
}

static int compare_entries(const void *first, const void *second) {
    const tileset_entry *a = first;
    const tileset_entry *b = second;
    if (a->first_gid != b->first_gid) {
        return a->first_gid < b->first_gid ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

tileset_list crl_read_tilesets(level_loader *loader, const tree_node *first) {
    tileset_list list = {crl_scratch(loader, crl_count(first), sizeof(tileset_entry)), 0};
    for (const tree_node *node = first; node && list.entries; node = crl_next(node)) {
        uint32_t first_gid = crl_unsigned(loader, node, "firstgid", 1);
        list.entries[list.count] =
            (tileset_entry){first_gid, list.count, open_tileset(loader, node)};
        list.count++;
    }
    if (loader->failed || !list.entries) {
        return (tileset_list){0};
    }
    qsort(list.entries, list.count, sizeof(tileset_entry), compare_entries);
    return list;
}

const model_tile *crl_tile_of_gid(level_loader *loader, tileset_list tilesets, uint32_t gid) {
    gid &= GID_BITS;
    size_t low = 0;
    for (size_t high = tilesets.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (tilesets.entries[middle].first_gid <= gid) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    if (!low) {
        return NULL;
    }
    model_tileset *tileset = tilesets.entries[low - 1].tileset;
    uint32_t id = gid - tilesets.entries[low - 1].first_gid;
    return id < tileset->id_limit ? crl_tile(loader, tileset, id)
                                  : crl_listed_tile(loader, tileset, id);
}
