// From the model, with its roles chosen, to the level that a game gets.
#ifndef CRL_BUILD_H
#define CRL_BUILD_H

#include "place.h"

// What lies behind a piece.
typedef struct piece_source {
    carom_level_source source;            // for a tile map, its layer and its first cell
    const carom_level_tile *const *tiles; // for a tile map, the tile of each kind
} piece_source;

typedef struct owned_shape {
    carom_shape shape;
    struct owned_shape *next;
} owned_shape;

typedef struct added_body {
    carom_body body;
    size_t piece;
    carom_body pending; // during an add, which leaves the rest alone unless it succeeds
} added_body;

typedef struct level_storage {
    carom_level shown; // first, so that a pointer to it is a pointer to this
    level_arena arena;
    owned_shape *owned;
    const piece_source *sources;
    added_body *added; // by the latest add, sorted by body
    size_t added_count;
} level_storage;

typedef struct level_builder {
    level_loader *loader;
    level_storage *level;
    LIST_OF(carom_level_piece) pieces;
    LIST_OF(piece_source) sources;
} level_builder;

// ---- figure.c ----

// The shape of a figure under a map. If the core refuses it, there is no shape and the core's error
// says why; only running out of memory or past a limit is a failure of the load.
carom_shape crl_figure_shape(level_builder *builder, const model_figure *figure, level_affine map);

// Has the level release a new shape in the end.
carom_shape crl_own(level_builder *builder, carom_shape shape);

// Fails the load, with the core's reason, if a shape that is needed is missing.
bool crl_require_shape(level_builder *builder, carom_shape shape, const tree_node *at);

// ---- build.c ----

// The `index`th of an item's shapes, measured from its cell's corner or, for a tile object, where
// it stands.
carom_level_piece crl_item_piece(level_builder *builder, const model_layer *layer,
                                 const model_item *item, size_t index);

// Makes room for that many more, unless they would be past the limit.
bool crl_expect_pieces(level_builder *builder, uint64_t count, const tree_node *at);

void crl_add_piece(level_builder *builder, carom_level_piece piece, piece_source source,
                   const tree_node *at);

bool crl_build(level_loader *loader, const level_model *model, level_storage *level);

// ---- build_cells.c ----

void crl_build_cells(level_builder *builder, const model_layer *layer,
                     const carom_level_layer *shown);

#endif
