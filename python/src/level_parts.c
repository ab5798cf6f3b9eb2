// The maps, layers, objects, tiles and properties of a level.
#include "level.h"

static PyObject *box_property(void *context, const void *value);

// Earlier names win, as they do in carom_properties_find.
static bool merge_properties(PyObject *dict, const carom_properties *properties) {
    for (; properties; properties = properties->inherited) {
        for (size_t i = 0; i < properties->count; i++) {
            PyObject *name = py_box_text(NULL, &properties->items[i].name);
            PyObject *value = name ? box_property(NULL, &properties->items[i]) : NULL;
            bool merged = value && PyDict_SetDefault(dict, name, value);
            Py_XDECREF(name);
            Py_XDECREF(value);
            if (!merged) {
                return false;
            }
        }
    }
    return true;
}

static PyObject *dict_of_properties(const carom_properties *const *lists, size_t count) {
    PyObject *dict = PyDict_New();
    for (size_t i = 0; dict && i < count; i++) {
        if (!merge_properties(dict, lists[i])) {
            Py_CLEAR(dict);
        }
    }
    return dict;
}

static PyObject *py_box_properties(void *context, const void *value) {
    const carom_properties *properties = value;
    return dict_of_properties(&properties, 1);
}

static PyObject *box_property(void *context, const void *value) {
    const carom_property *property = value;
    double number = property->number;
    switch (property->kind) {
    case CAROM_PROPERTY_TEXT:
        return py_box_text(NULL, &property->text);
    case CAROM_PROPERTY_NUMBER: // a whole one can then count and index
        return fabs(number) < 1e15 && number == floor(number) ? PyLong_FromDouble(number)
                                                              : PyFloat_FromDouble(number);
    case CAROM_PROPERTY_BOOL:
        return PyBool_FromLong(number != 0);
    case CAROM_PROPERTY_RECORD:
        return py_box_properties(NULL, &property->members);
    case CAROM_PROPERTY_LIST:
        return PY_LIST_OF(box_property, NULL, property->members.items, property->members.count);
    default:
        Py_RETURN_NONE;
    }
}

static PyObject *part_of_level(py_record_type *type, void *level, const void *part) {
    return part ? py_record_new(type, part, Py_NewRef(level), NULL) : Py_NewRef(Py_None);
}

static void *level_of_record(void *record) {
    return ((py_record *)record)->objects[0];
}

// Defines py_box_NAME, for a field that points to another part.
#define LINK(name, type)                                                                           \
    static PyObject *py_box_##name(void *record, const void *field) {                              \
        return part_of_level(&(type), level_of_record(record), *(const void *const *)field);       \
    }

LINK(tile_link, py_LevelTile_record)
LINK(object_link, py_LevelObject_record)
LINK(layer_link, py_LevelLayer_record)
LINK(map_link, py_LevelMap_record)

PyObject *py_box_level_object(void *level, const void *value) {
    return part_of_level(&py_LevelObject_record, level, value);
}

static PyObject *box_level_layer(void *level, const void *value) {
    return part_of_level(&py_LevelLayer_record, level, value);
}

PyObject *py_box_level_map(void *level, const void *value) {
    return part_of_level(&py_LevelMap_record, level, value);
}

PyObject *py_box_level_piece(void *level, const void *value) {
    return part_of_level(&py_LevelPiece_record, level, value);
}

PyObject *py_box_level_source(void *level, const void *value) {
    const carom_level_source *source = value;
    return part_of_level(&py_LevelSource_record, level, source->layer ? source : NULL);
}

const char *const py_level_role_names[] = {"ignored", "solid", "one_way", "sensor", NULL};

static PyObject *py_box_level_role(void *record, const void *field) {
    return PyUnicode_FromString(py_level_role_names[*(const carom_level_role *)field]);
}

static PyObject *py_box_object_kind(void *record, const void *field) {
    static const char *const names[] = {"point",   "rectangle", "ellipse", "capsule",
                                        "polygon", "polyline",  "tile",    "text"};
    return PyUnicode_FromString(names[*(const carom_level_object_kind *)field]);
}

static PyObject *box_object_points(void *record, const void *whole) {
    const carom_level_object *object = whole;
    return PY_LIST_OF(py_box_vec, NULL, object->points, object->point_count);
}

static PyObject *box_layer_objects(void *record, const void *whole) {
    const carom_level_layer *layer = whole;
    return PY_LIST_OF(py_box_level_object, level_of_record(record), layer->objects,
                      layer->object_count);
}

static PyObject *box_map_layers(void *record, const void *whole) {
    const carom_level_map *map = whole;
    return PY_LIST_OF(box_level_layer, level_of_record(record), map->layers, map->layer_count);
}

// In the order in which carom_level_property looks.
static PyObject *box_source_properties(void *record, const void *whole) {
    const carom_level_source *source = whole;
    const carom_properties *lists[] = {source->object ? &source->object->properties : NULL,
                                       source->tile ? &source->tile->properties : NULL,
                                       &source->layer->properties};
    return dict_of_properties(lists, PY_COUNT(lists));
}

RECORD(LevelTile, carom_level_tile, FIELD(carom_level_tile, tileset, text),
       FIELD(carom_level_tile, name, text), FIELD(carom_level_tile, class_name, text),
       FIELD(carom_level_tile, id, uint32), FIELD(carom_level_tile, properties, properties));

RECORD(LevelObject, carom_level_object, FIELD(carom_level_object, name, text),
       FIELD(carom_level_object, class_name, text), FIELD(carom_level_object, id, uint32),
       FIELD(carom_level_object, iid, text), FIELD(carom_level_object, kind, object_kind),
       FIELD(carom_level_object, role, level_role), FIELD(carom_level_object, position, vec),
       FIELD(carom_level_object, rotation, number), FIELD(carom_level_object, shape, shape),
       {"points", box_object_points}, FIELD(carom_level_object, properties, properties),
       FIELD(carom_level_object, tile, tile_link), FIELD(carom_level_object, layer, layer_link));

RECORD(LevelLayer, carom_level_layer, FIELD(carom_level_layer, name, text),
       FIELD(carom_level_layer, class_name, text), FIELD(carom_level_layer, group, text),
       FIELD(carom_level_layer, visible, flag), FIELD(carom_level_layer, has_objects, flag),
       FIELD(carom_level_layer, cell_count, size), {"objects", box_layer_objects},
       FIELD(carom_level_layer, solid_count, size), FIELD(carom_level_layer, one_way_count, size),
       FIELD(carom_level_layer, sensor_count, size),
       FIELD(carom_level_layer, properties, properties), FIELD(carom_level_layer, map, map_link));

RECORD(LevelMap, carom_level_map, FIELD(carom_level_map, name, text),
       FIELD(carom_level_map, world, text), FIELD(carom_level_map, depth, int32),
       FIELD(carom_level_map, bounds, bounds), FIELD(carom_level_map, properties, properties),
       {"layers", box_map_layers});

RECORD(LevelPiece, carom_level_piece, FIELD(carom_level_piece, shape, shape),
       FIELD(carom_level_piece, role, level_role), FIELD(carom_level_piece, one_way, one_way));

RECORD(LevelSource, carom_level_source, FIELD(carom_level_source, layer, layer_link),
       FIELD(carom_level_source, object, object_link), FIELD(carom_level_source, tile, tile_link),
       FIELD(carom_level_source, cell, cell), {"properties", box_source_properties});

// Maps, layers and objects point at each other, so each shows only its name.
static PyObject *named_part_repr(PyObject *self) {
    PyObject *name = PyObject_GetAttrString(self, "name");
    PyObject *text = name ? PyUnicode_FromFormat("<%s %R>", Py_TYPE(self)->tp_name, name) : NULL;
    Py_XDECREF(name);
    return text;
}

void py_name_level_parts(void) {
    py_LevelObject_record.type.tp_repr = named_part_repr;
    py_LevelLayer_record.type.tp_repr = named_part_repr;
    py_LevelMap_record.type.tp_repr = named_part_repr;
}
