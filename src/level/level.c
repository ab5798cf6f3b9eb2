// A loaded level in use: its bodies in a world, and the way back from a hit to what was drawn.
#include "build.h"

#include <stdlib.h>
#include <string.h>

static bool check_given(const void *pointer, const char *name) {
    return pointer || carom_set_error(CAROM_ERROR_ARGUMENT, "%s is NULL", name);
}

static carom_body_def body_def_of(carom_level_piece piece, const carom_level_add_def *def) {
    carom_body_def body = piece.role == CAROM_LEVEL_SOLID     ? def->solid
                          : piece.role == CAROM_LEVEL_ONE_WAY ? def->one_way
                                                              : def->sensor;
    body.one_way = piece.one_way;
    body.sensor = piece.role == CAROM_LEVEL_SENSOR;
    body.fixed = true;
    return body;
}

static int compare_bodies(const void *first, const void *second) {
    const added_body *a = first;
    const added_body *b = second;
    return (a->body > b->body) - (a->body < b->body);
}

bool carom_level_add_to(carom_level *level, carom_world *world, const carom_level_add_def *def) {
    if (!check_given(level, "level") || !check_given(world, "world")) {
        return false;
    }
    const carom_level_add_def defaults = {0};
    def = def ? def : &defaults;
    level_storage *storage = (level_storage *)level;
    added_body *added = storage->added;
    size_t count = level->piece_count;
    for (size_t i = 0; i < count; i++) {
        carom_body_def body = body_def_of(level->pieces[i], def);
        added[i].pending = carom_world_add(world, level->pieces[i].shape, &body);
        if (!added[i].pending) {
            while (i-- > 0) {
                carom_body_remove(world, added[i].pending);
            }
            return false;
        }
    }
    for (size_t i = 0; i < count; i++) {
        added[i] = (added_body){.body = added[i].pending, .piece = i};
        if (def->bodies) {
            def->bodies[i] = added[i].body;
        }
    }
    qsort(added, count, sizeof *added, compare_bodies);
    storage->added_count = count;
    return true;
}

size_t carom_level_remove_from(carom_level *level, carom_world *world) {
    if (!check_given(level, "level") || !check_given(world, "world")) {
        return 0;
    }
    level_storage *storage = (level_storage *)level;
    size_t removed = 0;
    for (size_t i = 0; i < storage->added_count; i++) {
        removed += carom_body_remove(world, storage->added[i].body);
    }
    return removed;
}

carom_level_source carom_level_source_in(const carom_level *level, size_t piece, carom_cell cell) {
    const carom_level_source nothing = {0};
    if (!check_given(level, "level")) {
        return nothing;
    }
    if (piece >= level->piece_count) {
        carom_set_error(CAROM_ERROR_ARGUMENT, "piece is %zu, but the level has %zu", piece,
                        level->piece_count);
        return nothing;
    }
    const piece_source *behind = &((const level_storage *)level)->sources[piece];
    carom_level_source source = behind->source;
    if (!behind->tiles) {
        return source;
    }
    source.tile = behind->tiles[carom_tiles_get(level->pieces[piece].shape, cell)];
    if (!source.tile) {
        return nothing;
    }
    source.cell = (carom_cell){source.cell.x + cell.x, source.cell.y + cell.y};
    return source;
}

carom_level_source carom_level_source_of(const carom_level *level, carom_hit hit) {
    if (!check_given(level, "level")) {
        return (carom_level_source){0};
    }
    const level_storage *storage = (const level_storage *)level;
    const added_body *added = bsearch(&(added_body){.body = hit.body}, storage->added,
                                      storage->added_count, sizeof *added, compare_bodies);
    return added ? carom_level_source_in(level, added->piece, hit.cell) : (carom_level_source){0};
}

const carom_property *carom_properties_find(carom_properties properties, const char *name) {
    if (!check_given(name, "name")) {
        return NULL;
    }
    for (const carom_properties *list = &properties; list; list = list->inherited) {
        for (size_t i = 0; i < list->count; i++) {
            if (strcmp(list->items[i].name, name) == 0) {
                return &list->items[i];
            }
        }
    }
    return NULL;
}

const carom_property *carom_level_property(carom_level_source source, const char *name) {
    const carom_properties none = {0};
    // An object's list ends with its tile's.
    const carom_property *found = carom_properties_find(source.object ? source.object->properties
                                                        : source.tile ? source.tile->properties
                                                                      : none,
                                                        name);
    return found || !source.layer ? found : carom_properties_find(source.layer->properties, name);
}

const carom_level_object *carom_level_find(const carom_level *level, const char *name) {
    if (!check_given(level, "level") || !check_given(name, "name")) {
        return NULL;
    }
    const carom_level_object *by_class = NULL;
    for (size_t i = 0; i < level->object_count; i++) {
        const carom_level_object *object = &level->objects[i];
        if (strcmp(object->name, name) == 0) {
            return object;
        }
        by_class = !by_class && strcmp(object->class_name, name) == 0 ? object : by_class;
    }
    return by_class;
}
