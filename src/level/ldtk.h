// The parts of the LDtk reader.
#ifndef CRL_LDTK_H
#define CRL_LDTK_H

#include "model.h"

// What a project defines once for all its levels, by uid.
typedef struct ldtk_definitions {
    level_table tilesets;   // of model_tileset
    level_table int_values; // of model_tileset, with a tile for each value of an IntGrid layer
} ldtk_definitions;

ldtk_definitions crl_read_ldtk_definitions(level_loader *loader, const tree_node *defs);

// What the uid in the child `name` refers to. It is a failure if nothing does.
model_tileset *crl_ldtk_defined(level_loader *loader, level_table *table, const tree_node *node,
                                const char *name);

// The fields and tags of a level or an entity.
carom_properties crl_read_ldtk_fields(level_loader *loader, const tree_node *node);

void crl_read_ldtk_layer(level_loader *loader, ldtk_definitions *definitions, const tree_node *node,
                         carom_vec origin, model_layer *layer);

#endif
