// Levels as objects. The records of a level's parts point into it, so each has it as first object.
#ifndef PY_LEVEL_H
#define PY_LEVEL_H

#include "world.h"

#include <carom/level.h>

typedef struct py_level {
    PyObject_HEAD carom_level *level;
} py_level;

extern py_record_type py_LevelTile_record, py_LevelObject_record, py_LevelLayer_record,
    py_LevelMap_record, py_LevelPiece_record, py_LevelSource_record;

extern const char *const py_level_role_names[];

// With the Level as context. A NULL object is None, and so is a source without a layer.
py_boxer py_box_level_object, py_box_level_map, py_box_level_piece, py_box_level_source;

// Call it before the records are made ready.
void py_name_level_parts(void);

#endif
