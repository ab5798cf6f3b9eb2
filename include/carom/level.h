// Collision from levels made in Tiled or LDtk. A library of its own: link carom::level.
//
//     carom_level *level = carom_level_load("level1.tmx", NULL);
//     if (!level || !carom_level_add_to(level, world, NULL)) puts(carom_last_error().message);
//
// Positions are the editor's pixels, where it draws them. All text is UTF-8 and never NULL; what a
// file leaves out is "". Everything reached through a level is read-only and lasts as long as it.
#ifndef CAROM_LEVEL_H
#define CAROM_LEVEL_H

#include <carom/collide.h>
#include <carom/world.h>

// Past any of these, a load fails with CAROM_ERROR_LIMIT. Each counts all that one load reads.
#define CAROM_LEVEL_MAX_BYTES 268435456 // in files
#define CAROM_LEVEL_MAX_FILES 16384
#define CAROM_LEVEL_MAX_NODES 8388608   // XML elements and attributes; JSON members and items
#define CAROM_LEVEL_MAX_DEPTH 128       // of XML elements or JSON values, one inside another
#define CAROM_LEVEL_MAX_CELLS 67108864  // in all layers, empty or not, once decompressed
#define CAROM_LEVEL_MAX_SHAPES 2097152  // outside tile maps; each corner of a polygon counts as one
#define CAROM_LEVEL_MAX_PROPERTIES 1024 // of any one thing

// ---- What to load ----

typedef enum carom_level_role {
    CAROM_LEVEL_IGNORED, // becomes no body
    CAROM_LEVEL_SOLID,
    CAROM_LEVEL_ONE_WAY, // open upward; flipping or turning a tile turns that too
    CAROM_LEVEL_SENSOR,
} carom_level_role;

// Gives a role to every tile and object that fits all the fields that are set. Letters A to Z match
// in either case.
typedef struct carom_level_rule {
    carom_level_role role;
    const char *layer;      // a layer's or a group's name, or a path such as "Cave/Walls"
    const char *name;       // of an object, an LDtk entity or an IntGrid value
    const char *class_name; // of an object, a tile, a tile's shape or a layer; or an LDtk tag
    const char *property;   // must be true, unless `value` is given
    const char *value;
    const char *tileset;
    carom_optional_bits tile;     // an id within its tileset, as the editor shows it
    carom_optional_bits int_grid; // an LDtk IntGrid value
} carom_level_rule;

typedef struct carom_bytes {
    const void *data;
    size_t size;
} carom_bytes;

// Hands over a file, or returns false if there is none. Paths come with forward slashes, and with
// "." and ".." resolved. The bytes stay yours, and must last until the next call or the load's end.
typedef bool carom_level_reader(const char *path, carom_bytes *bytes, void *user);

typedef struct carom_level_def {
    // Your own choice of solids, which replaces the default one. The last rule that fits decides.
    // The report names any rule that fits nothing.
    const carom_level_rule *rules;
    size_t rule_count;
    // From a file of several maps, one map, which then stands at (0, 0): its name, "world/name" or
    // its iid. Or an LDtk world's name. By default all maps, each in its place.
    const char *map;
    bool allow_no_solids;     // otherwise that is an error, which lists what the file has
    carom_level_reader *read; // by default files come from disk
    void *read_user;
    carom_allocator allocator; // expat, Jansson, zlib and zstd use malloc while loading
} carom_level_def;

// ---- What was loaded ----

typedef struct carom_property carom_property;

typedef struct carom_properties {
    const carom_property *items;
    size_t count;
    // Where to look next, or NULL: from an object to its template and on to its tile, and from a
    // layer to its group.
    const struct carom_properties *inherited;
} carom_properties;

typedef enum carom_property_kind {
    CAROM_PROPERTY_NULL, // an LDtk field left empty
    CAROM_PROPERTY_TEXT, // also a colour, a file or an enum
    CAROM_PROPERTY_NUMBER,
    CAROM_PROPERTY_BOOL,
    CAROM_PROPERTY_RECORD, // a Tiled class, or an LDtk point or reference
    CAROM_PROPERTY_LIST,
} carom_property_kind;

struct carom_property {
    const char *name;
    carom_property_kind kind;
    const char *text;         // of text; "true" or "false" for a bool; otherwise ""
    double number;            // of a number; 1 or 0 for a bool
    carom_properties members; // of a record or a list
};

// A tile of a tileset, or an IntGrid value.
typedef struct carom_level_tile {
    const char *tileset; // "" for an IntGrid value
    const char *name;    // of an IntGrid value
    const char *class_name;
    uint32_t id;                 // within its tileset, or the IntGrid value
    carom_properties properties; // LDtk's enum tags are properties that are true
} carom_level_tile;

typedef struct carom_level_layer carom_level_layer;

typedef enum carom_level_object_kind {
    CAROM_OBJECT_POINT,
    CAROM_OBJECT_RECTANGLE, // also an LDtk entity
    CAROM_OBJECT_ELLIPSE,
    CAROM_OBJECT_CAPSULE,
    CAROM_OBJECT_POLYGON,
    CAROM_OBJECT_POLYLINE,
    CAROM_OBJECT_TILE,
    CAROM_OBJECT_TEXT,
} carom_level_object_kind;

// A wall, a spawn point, a coin, a trigger.
typedef struct carom_level_object {
    const char *name, *class_name; // an LDtk entity has its identifier as both
    uint32_t id;                   // in Tiled
    const char *iid;               // in LDtk
    carom_level_object_kind kind;
    carom_level_role role;
    carom_vec position; // the point that the editor places it by and turns it about
    double rotation;
    // Where it stands. A marker of no size is a point, and a tile or text is its picture's box. A
    // polygon that crosses itself has CAROM_NO_SHAPE.
    carom_shape shape;
    const carom_vec *points; // of a polygon or polyline, where they stand
    size_t point_count;
    carom_properties properties;  // LDtk's fields, and its tags as properties that are true
    const carom_level_tile *tile; // of a tile object; otherwise NULL
    const carom_level_layer *layer;
} carom_level_object;

// A Tiled map, or one level of an LDtk project.
typedef struct carom_level_map {
    const char *name;
    const char *world; // in LDtk
    int32_t depth;     // in LDtk, where levels of different depths may overlap
    carom_bounds bounds;
    carom_properties properties;
    const carom_level_layer *layers; // in the file's order
    size_t layer_count;
} carom_level_map;

struct carom_level_layer {
    const char *name, *class_name;
    const char *group; // the groups round it, as "outer/inner"
    bool visible;      // hidden layers are read like any other
    bool has_objects;  // otherwise it has cells
    size_t cell_count; // those that are not empty
    const carom_level_object *objects;
    size_t object_count;
    size_t solid_count, one_way_count, sensor_count; // of its cells or objects, as chosen
    carom_properties properties;
    const carom_level_map *map;
};

// What becomes one body: a layer's cells of one role, an object's shape, or a tile that is off any
// upright grid.
typedef struct carom_level_piece {
    carom_shape shape;
    carom_level_role role;
    carom_vec one_way; // the open direction; zero for a tile map, whose parts have their own
} carom_level_piece;

typedef struct carom_level {
    const char *report;  // what was chosen and why, in lines of text without control characters
    carom_bounds bounds; // round all maps and pieces
    const carom_level_map *maps;
    size_t map_count;
    const carom_level_object *objects; // of all layers, chosen or not
    size_t object_count;
    const carom_level_piece *pieces;
    size_t piece_count;
} carom_level;

// Reads a Tiled map or world, or an LDtk project, and the files that it names. Contents decide the
// format, not the extension, and no image is opened. Returns NULL on failure. After
// CAROM_ERROR_FILE, errno holds the system's reason, or 0 if it gave none.
CAROM_API carom_level *carom_level_load(const char *path, const carom_level_def *def);

// Bodies that were added stay in their world.
CAROM_API void carom_level_free(carom_level *level);

// ---- Using it ----

typedef struct carom_level_add_def {
    carom_body_def solid, one_way, sensor; // layers and users; the level sets role and `fixed`
    carom_body *bodies;                    // if given, receives the body of each piece
} carom_level_add_def;

// Adds every piece as a fixed body, or on failure none. The level remembers the bodies of its
// latest add, for the next two calls.
CAROM_API bool carom_level_add_to(carom_level *level, carom_world *world,
                                  const carom_level_add_def *def);

// Takes those bodies out of that world again, and returns how many were still there.
CAROM_API size_t carom_level_remove_from(carom_level *level, carom_world *world);

// What the designer placed at some spot.
typedef struct carom_level_source {
    const carom_level_layer *layer;   // NULL when the level put nothing there
    const carom_level_object *object; // NULL for a cell of a layer
    const carom_level_tile *tile;     // NULL for an object that is not a tile
    carom_cell cell;                  // as the editor counts it
} carom_level_source;

// Reads the hit's body and cell, so `(carom_hit){.body = sensor}` serves for an object.
//
//     carom_level_source floor = carom_level_source_of(level, move.hits[0]);
//     const carom_property *damage = carom_level_property(floor, "damage");
CAROM_API carom_level_source carom_level_source_of(const carom_level *level, carom_hit hit);

// The same from a piece's index and a hit's cell, for a level in several worlds or in none.
CAROM_API carom_level_source carom_level_source_in(const carom_level *level, size_t piece,
                                                   carom_cell cell);

// The first property of that name on the object, its template, the tile, the layer or its groups.
CAROM_API const carom_property *carom_level_property(carom_level_source source, const char *name);

// The first of that name in a list or in what it inherits, or NULL.
CAROM_API const carom_property *carom_properties_find(carom_properties properties,
                                                      const char *name);

// The first object with that name, or else with that class, or NULL. It looks at each in turn.
CAROM_API const carom_level_object *carom_level_find(const carom_level *level, const char *name);

#endif
