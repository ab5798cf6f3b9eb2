// An LDtk project: which levels are wanted, and where each stands.
#include "ldtk.h"

#include "place.h"
#include "text.h"

#include <stdio.h>
#include <string.h>

// Worlds share no coordinates, so each after the first is put this far below the one before.
#define WORLD_GAP 1024

typedef struct project_reader {
    level_loader *loader;
    level_model *model;
    ldtk_definitions definitions;
    level_message offered; // the names of the levels
    size_t named;          // how many levels the caller's name has fitted
    carom_bounds bounds;   // of the worlds so far
} project_reader;

static bool is_named(level_loader *loader, const tree_node *level, const char *world) {
    const char *wanted = loader->def->map;
    const char *name = crl_text(loader, level, "identifier", "");
    char path[512];
    (void)snprintf(path, sizeof path, "%.200s/%.200s", world, name);
    return crl_same_name(wanted, name) || crl_same_name(wanted, path) ||
           crl_same_name(wanted, crl_text(loader, level, "iid", "/"));
}

static carom_bounds level_bounds(level_loader *loader, const tree_node *level, carom_vec origin) {
    carom_vec size = crl_size(loader, level, "pxWid", "pxHei");
    return (carom_bounds){origin, {origin.x + size.x, origin.y + size.y}};
}

static void read_level(project_reader *reader, const tree_node *level, const char *world,
                       carom_vec origin) {
    level_loader *loader = reader->loader;
    model_map *map = LIST_PUSH(loader, reader->model->maps);
    if (!map) {
        return;
    }
    map->shown.name = crl_kept_text(loader, level, "identifier", "");
    map->shown.world = world;
    map->shown.bounds = level_bounds(loader, level, origin);
    map->shown.depth = crl_integer(loader, level, "worldDepth", 0);
    crl_include(&reader->bounds, map->shown.bounds);

    const char *path = crl_text(loader, level, "externalRelPath", NULL);
    if (path && !crl_child(level, "layerInstances")) {
        level_file *file = crl_open(loader, level, path);
        if (!file || !crl_reuse(loader, level, file)) {
            return;
        }
        level = file->document;
    }
    if (!crl_child(level, "layerInstances")) {
        crl_malformed(loader, level, "the level has no \"layerInstances\"");
    }
    map->shown.properties = crl_read_ldtk_fields(loader, level);
    for (const tree_node *node = crl_first(loader, level, "layerInstances", NULL); node;
         node = crl_next(node)) {
        model_layer *layer = LIST_PUSH(loader, map->layers);
        if (layer) {
            crl_read_ldtk_layer(loader, &reader->definitions, node, origin, layer);
        }
    }
}

typedef struct world_layout {
    bool row, column; // the linear layouts, which store no positions
    carom_vec next;
} world_layout;

static world_layout start_layout(level_loader *loader, const tree_node *world) {
    const char *name = crl_text(loader, world, "worldLayout", "");
    return (world_layout){.row = strcmp(name, "LinearHorizontal") == 0,
                          .column = strcmp(name, "LinearVertical") == 0};
}

static carom_bounds lay_out(level_loader *loader, world_layout *layout, const tree_node *level) {
    bool linear = layout->row || layout->column;
    carom_bounds bounds = level_bounds(
        loader, level, linear ? layout->next : crl_vec(loader, level, "worldX", "worldY"));
    layout->next = (carom_vec){layout->row ? bounds.max.x : 0, layout->column ? bounds.max.y : 0};
    return bounds;
}

// How far down a world must go to clear those already read.
static double stacking_shift(project_reader *reader, const tree_node *world) {
    level_loader *loader = reader->loader;
    const tree_node *level = crl_first(loader, world, "levels", NULL);
    if (!reader->model->maps.count || !level) {
        return 0;
    }
    carom_bounds bounds = crl_no_bounds();
    for (world_layout layout = start_layout(loader, world); level; level = crl_next(level)) {
        crl_include(&bounds, lay_out(loader, &layout, level));
    }
    reader->model->worlds_stacked = true;
    return reader->bounds.max.y + WORLD_GAP - bounds.min.y;
}

static void read_world(project_reader *reader, const tree_node *world, const char *name) {
    level_loader *loader = reader->loader;
    const char *wanted = loader->def->map;
    bool whole = !wanted || (name[0] && crl_same_name(wanted, name));
    double shift = whole ? stacking_shift(reader, world) : 0;
    world_layout layout = start_layout(loader, world);
    for (const tree_node *level = crl_first(loader, world, "levels", NULL);
         level && !loader->failed; level = crl_next(level)) {
        carom_vec origin = lay_out(loader, &layout, level).min;
        crl_say(&reader->offered, "%s\"%.200s%s%.200s\"", reader->offered.length ? ", " : "", name,
                name[0] ? "/" : "", crl_text(loader, level, "identifier", ""));
        if (whole) {
            read_level(reader, level, name, (carom_vec){origin.x, origin.y + shift});
        } else if (is_named(loader, level, name) && !reader->named++) {
            read_level(reader, level, name, (carom_vec){0, 0});
        }
    }
}

bool crl_read_ldtk(level_loader *loader, const tree_node *document, level_model *model) {
    model->ldtk = true;
    if (!crl_child(document, "defs")) {
        return crl_malformed(loader, document,
                             "this is one level of an LDtk project, which holds its definitions: "
                             "load the project and name the level");
    }
    project_reader reader = {.loader = loader, .model = model, .bounds = crl_no_bounds()};
    reader.definitions = crl_read_ldtk_definitions(loader, crl_child(document, "defs"));
    read_world(&reader, document, "");
    for (const tree_node *world = crl_first(loader, document, "worlds", NULL); world;
         world = crl_next(world)) {
        read_world(&reader, world, crl_kept_text(loader, world, "identifier", ""));
    }
    if (reader.named > 1) {
        return crl_fail(loader, CAROM_ERROR_ARGUMENT, NULL,
                        "%zu levels are named \"%.200s\"; choose one of %s", reader.named,
                        loader->def->map, reader.offered.text);
    }
    return crl_check_maps(loader, model, reader.offered.text);
}
