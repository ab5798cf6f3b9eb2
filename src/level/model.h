// A level as the editors describe it, whatever the format. The readers fill it in, a choice gives
// things their roles, and building turns them into shapes.
//
// It lives in scratch memory. Only the `shown` parts, and the text that they point to, are kept.
#ifndef CRL_MODEL_H
#define CRL_MODEL_H

#include "tree.h"

// The top bits of a Tiled gid.
#define FLIP_X 0x80000000U
#define FLIP_Y 0x40000000U
#define FLIP_DIAGONAL 0x20000000U // on a hexagonal map, a turn of 60 degrees
#define TURN_120 0x10000000U
#define GID_BITS 0x0FFFFFFFU

typedef enum grid_kind {
    GRID_ORTHOGONAL,
    GRID_ISOMETRIC,
    GRID_STAGGERED,
    GRID_HEXAGONAL,
    GRID_OBLIQUE,
} grid_kind;

// How cells and objects are laid out on screen.
typedef struct model_grid {
    grid_kind kind;
    carom_vec cell_size;
    int32_t rows;                 // an isometric map's left corner is at x = 0
    bool stagger_x, stagger_even; // which axis shifts every other line, and which lines
    double hex_side;
    carom_vec skew;
} model_grid;

typedef struct model_tile model_tile;

// Something drawn in the editor: an object, a template, or one of a tile's collision shapes.
typedef struct model_figure {
    const tree_node *node;
    const char *name, *class_name, *iid;
    uint32_t id;
    carom_level_object_kind kind;
    carom_vec position, size;
    carom_vec pivot; // the fraction of its size at which an LDtk entity's position lies
    double rotation;
    const carom_vec *points; // from the position
    size_t point_count;
    carom_properties properties;
    const model_tile *tile;
    uint32_t flips;
} model_figure;

typedef struct model_tileset {
    const char *name;
    carom_vec tile_size, offset;
    model_grid grid; // in which its tiles' shapes are drawn
    bool aligned;
    carom_vec alignment; // if `aligned`, the fraction of its size by which a tile object is placed
    bool fits_grid, keeps_aspect;
    bool int_grid;     // its tiles are the values of an LDtk layer
    uint32_t id_limit; // any id below this is a tile, listed or not
    level_table tiles;
} model_tileset;

struct model_tile {
    carom_level_tile *shown;
    const model_tileset *tileset;
    carom_vec size; // zero if the file does not say
    const model_figure *figures;
    size_t figure_count;
};

// What a choice decides on: an object, or a tile with its flips wherever one layer has it.
typedef struct model_item {
    const model_figure *object; // NULL for a tile in cells
    const model_tile *tile;
    uint32_t flips;
    size_t count;            // of places
    carom_level_role *roles; // one for each of the tile's figures, or else one
} model_item;

// A rectangle of cells, each 0 or one more than the index of an item.
typedef struct model_chunk {
    carom_cell first, size;
    uint32_t *cells;
    size_t index; // in its layer
} model_chunk;

// An LDtk tile, which may lie off the grid or on top of another.
typedef struct model_stamp {
    carom_vec position;
    uint32_t item; // as in a chunk
} model_stamp;

typedef struct model_group {
    const char *name, *class_name;
    const char *path; // with its own name
    const struct model_group *parent;
} model_group;

typedef enum choice_reason {
    REASON_NONE,
    REASON_LAYER_NAME,
    REASON_LAYER_PROPERTY,
    REASON_PROPERTY,
    REASON_WALL_LAYER,
    REASON_TILE_SHAPES,
    REASON_TAG,
    REASON_ONLY_INT_GRID,
    REASON_RULE,
    // Those from here on do not count as having found the level's collision.
    REASON_ENTITY_FIELD,
    REASON_ONE_WAY,
    REASON_SENSOR_NAME,
    REASON_NAMED_OTHERWISE,
    REASON_SWITCHED_OFF,
    REASON_NO_GEOMETRY,
    REASON_COUNT,
} choice_reason;

typedef struct model_layer {
    carom_level_layer shown; // copied out once the number of layers is known
    const tree_node *node;
    const model_group *group;
    model_grid grid;
    carom_vec offset; // with its groups' and its map's
    bool int_grid;
    LIST_OF(model_item) items;
    level_table item_of_key;
    LIST_OF(model_chunk) chunks;
    LIST_OF(model_stamp) stamps;
    carom_cell size;              // of an LDtk layer, in cells
    size_t reasons[REASON_COUNT]; // to how many cells or objects each applied
} model_layer;

typedef struct model_map {
    carom_level_map shown;
    LIST_OF(model_layer) layers;
} model_map;

typedef struct level_model {
    bool ldtk;
    bool worlds_stacked;
    LIST_OF(model_map) maps;
    bool *rule_fitted; // for each of the caller's rules
} level_model;

#define FOR_EACH_LAYER(layer, model)                                                               \
    for (size_t map_ = 0; map_ < (model)->maps.count; map_++)                                      \
        for (model_layer * (layer) = crl_next_layer(&(model)->maps.items[map_], NULL); layer;      \
             (layer) = crl_next_layer(&(model)->maps.items[map_], layer))

static inline model_layer *crl_next_layer(const model_map *map, const model_layer *layer) {
    size_t next = layer ? (size_t)(layer - map->layers.items) + 1 : 0;
    return next < map->layers.count ? &map->layers.items[next] : NULL;
}

static inline bool crl_has_chosen(const carom_level_layer *layer) {
    return layer->solid_count || layer->one_way_count || layer->sensor_count;
}

static inline bool crl_is_set(carom_optional_bits bits) {
    return bits.set || bits.value;
}

// ---- model.c ----

// The tile with that id, made plain if the tileset has not listed it.
model_tile *crl_tile(level_loader *loader, model_tileset *tileset, uint32_t id);

// NULL if the tileset has not listed it.
const model_tile *crl_listed_tile(level_loader *loader, model_tileset *tileset, uint32_t id);

// Adds an item, and returns what a cell holds for it, or 0 on failure.
uint32_t crl_add_item(level_loader *loader, model_layer *layer, model_item item);

void crl_add_object(level_loader *loader, model_layer *layer, model_figure figure);

// Points, text and markers of no size are not.
bool crl_is_geometry(const model_figure *figure);

// One for each collision shape of its tile, or else one.
size_t crl_role_count(const model_item *item);

// The firmest of an item's roles.
carom_level_role crl_item_role(const model_item *item);

// Whether a tile of the layer is placed by stamps, and not in its chunks.
bool crl_is_stamped(const model_layer *layer, const model_item *item);
carom_cell crl_stamp_cell(const model_layer *layer, model_stamp stamp);

// Refuses a load that found no map. `offered` lists the names that the file has.
bool crl_check_maps(level_loader *loader, const level_model *model, const char *offered);

// ---- model_cells.c ----

// The item for a key, such as a gid, that this layer has met before; otherwise 0. `crl_name_item`
// records one.
uint32_t crl_known_item(level_loader *loader, model_layer *layer, uint64_t key);
uint32_t crl_name_item(level_loader *loader, model_layer *layer, uint64_t key, uint32_t item);

// A chunk whose cells are not yet set, or NULL if its size is wrong or past the limits.
model_chunk *crl_add_chunk(level_loader *loader, model_layer *layer, const tree_node *at,
                           carom_cell first, carom_cell size);
size_t crl_cell_count(carom_cell size);

// How a format turns what it stores in a cell into an item.
typedef struct cell_resolver {
    // Adds the item for a value that the layer has not met, or returns 0 if it means nothing.
    uint32_t (*add_item)(level_loader *loader, model_layer *layer, void *context, uint32_t value);
    void *context;
    uint32_t id_bits; // a cell without any of these is empty
    const char *what; // the format's word for a value
} cell_resolver;

// Replaces the values in a chunk by items, and counts them.
void crl_resolve_cells(level_loader *loader, model_layer *layer, const tree_node *at,
                       const model_chunk *chunk, const cell_resolver *resolver);

// Copies a JSON array that must have exactly `count` whole numbers.
bool crl_cells_from_array(level_loader *loader, const tree_node *array, uint32_t *cells,
                          size_t count);
bool crl_check_cell_count(level_loader *loader, const tree_node *at, size_t found, size_t expected);

// ---- model_properties.c ----

bool crl_check_property_count(level_loader *loader, const tree_node *at, size_t count);

// A JSON value of any type as a property.
carom_property crl_json_property(level_loader *loader, const char *name, const tree_node *value);
carom_property crl_bool_property(const char *name, bool value);

// Has `list` fall back on a copy of `parent`.
void crl_inherit(level_loader *loader, carom_properties *list, carom_properties parent);

// ---- The readers ----

bool crl_read_tiled(level_loader *loader, const tree_node *document, level_model *model);
bool crl_read_ldtk(level_loader *loader, const tree_node *document, level_model *model);

#endif
