// The parts of the Tiled reader. Each takes XML and JSON alike.
#ifndef CRL_TILED_H
#define CRL_TILED_H

#include "model.h"

// The tilesets of a map or a template, by rising first gid.
typedef struct tileset_list {
    struct tileset_entry *entries;
    size_t count;
} tileset_list;

tileset_list crl_read_tilesets(level_loader *loader, const tree_node *first);

// The tile that a gid names, flips aside, or NULL if there is none.
const model_tile *crl_tile_of_gid(level_loader *loader, tileset_list tilesets, uint32_t gid);

// The figure of an object, with all that it takes from its template and its tile.
model_figure crl_read_object(level_loader *loader, const tree_node *node, tileset_list tilesets);

// An object's or a tile's class, which versions spell in two ways.
const char *crl_read_class(level_loader *loader, const tree_node *node, const char *fallback);

// From a `properties` node, which may be NULL.
carom_properties crl_read_properties(level_loader *loader, const tree_node *properties);

typedef enum gid_encoding {
    ENCODING_UNSTATED,
    ENCODING_CSV,
    ENCODING_BASE64,
} gid_encoding;

typedef enum gid_compression {
    COMPRESSION_NONE,
    COMPRESSION_ZLIB,
    COMPRESSION_GZIP,
    COMPRESSION_ZSTD,
} gid_compression;

// How all the chunks of a layer are stored.
typedef struct gid_format {
    gid_encoding encoding;
    gid_compression compression;
} gid_format;

// From an XML layer's `data`, or a JSON layer.
gid_format crl_read_gid_format(level_loader *loader, const tree_node *node);

// Reads `count` gids from a layer or a chunk.
bool crl_read_gids(level_loader *loader, gid_format format, const tree_node *holder, uint32_t *gids,
                   size_t count);

// Go round the reading of a tileset's or a template's file, and refuse one that is of another kind
// or that leads back to itself.
bool crl_enter_file(level_loader *loader, const tree_node *from, level_file *file,
                    const char *kind);
void crl_leave_file(level_loader *loader, level_file *file);

#endif
