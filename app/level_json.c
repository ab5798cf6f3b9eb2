#include "level_json.h"

#ifdef APP_HAVE_JANSSON

#include <jansson.h>
#include <math.h>

// The level's text is all valid UTF-8, so in this file only memory can run out.
static void append(json_t *array, json_t *value) {
    or_exit(json_array_append_new(array, value) == 0 ? array : NULL);
}

// JSON has no infinity, which an absurd scale can make of a position.
static json_t *number(double value) {
    if (!isfinite(value)) {
        return json_null();
    }
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

static json_t *record(carom_properties properties);

static json_t *property_value(const carom_property *property) {
    switch (property->kind) {
    case CAROM_PROPERTY_TEXT:
        return json_string(property->text);
    case CAROM_PROPERTY_NUMBER:
        return number(property->number);
    case CAROM_PROPERTY_BOOL:
        return json_boolean(property->number != 0);
    case CAROM_PROPERTY_RECORD:
        return record(property->members);
    case CAROM_PROPERTY_LIST: {
        json_t *list = json_array();
        for (size_t i = 0; i < property->members.count; i++) {
            append(list, property_value(&property->members.items[i]));
        }
        return list;
    }
    default:
        return json_null();
    }
}

static json_t *record(carom_properties properties) {
    json_t *object = json_object();
    for (const carom_properties *list = &properties; list; list = list->inherited) {
        for (size_t i = 0; i < list->count; i++) {
            const carom_property *item = &list->items[i];
            if (!json_object_get(object, item->name)) {
                or_exit(json_object_set_new(object, item->name, property_value(item)) == 0 ? object
                                                                                           : NULL);
            }
        }
    }
    return object;
}

static json_t *describe_layer(const carom_level_layer *layer) {
    return json_pack("{ss ss sb sI sI sI sI}", "name", layer->name, "group", layer->group,
                     "visible", layer->visible, layer->has_objects ? "objects" : "cells",
                     (json_int_t)(layer->has_objects ? layer->object_count : layer->cell_count),
                     "solids", (json_int_t)layer->solid_count, "one_ways",
                     (json_int_t)layer->one_way_count, "sensors", (json_int_t)layer->sensor_count);
}

static json_t *describe_map(const carom_level_map *map) {
    json_t *layers = json_array();
    for (size_t i = 0; i < map->layer_count; i++) {
        append(layers, describe_layer(&map->layers[i]));
    }
    carom_bounds bounds = map->bounds;
    return json_pack("{ss ss s[oooo] so}", "name", map->name, "world", map->world, "bounds",
                     number(bounds.min.x), number(bounds.min.y), number(bounds.max.x),
                     number(bounds.max.y), "layers", layers);
}

static json_t *describe_object(const carom_level_object *object) {
    static const char *const kinds[] = {"point",   "rectangle", "ellipse", "capsule",
                                        "polygon", "polyline",  "tile",    "text"};
    static const char *const roles[] = {"ignored", "solid", "one_way", "sensor"};
    return json_pack("{ss ss ss ss ss ss s[oo] so}", "level", object->layer->map->name, "layer",
                     object->layer->name, "name", object->name, "class", object->class_name, "kind",
                     kinds[object->kind], "role", roles[object->role], "position",
                     number(object->position.x), number(object->position.y), "properties",
                     record(object->properties));
}

// In ASCII, so that no name can act on a terminal. main reports a failure to write.
static void print_value(FILE *file, const char *before, json_t *value) {
    fputs(before, file);
    json_dumpf(or_exit(value), file, JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
}

// A map or an object to a line, each freed before the next is made.
exit_status level_json_print(const carom_level *level, FILE *file) {
    fputs("{\"levels\": [", file);
    for (size_t i = 0; i < level->map_count; i++) {
        print_value(file, i ? ",\n  " : "\n  ", describe_map(&level->maps[i]));
    }
    fputs("],\n \"objects\": [", file);
    for (size_t i = 0; i < level->object_count; i++) {
        print_value(file, i ? ",\n  " : "\n  ", describe_object(&level->objects[i]));
    }
    print_value(file, "],\n \"bodies\": ", json_integer((json_int_t)level->piece_count));
    print_value(file, ",\n \"report\": ", json_string(level->report));
    fputs("}\n", file);
    return STATUS_OK;
}

#else

exit_status level_json_print(const carom_level *level, FILE *file) {
    (void)level;
    (void)file;
    return complain("this build cannot write JSON: install libjansson-dev and rebuild");
}

#endif
