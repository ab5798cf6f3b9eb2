// The module carom._carom: its classes and constants.
#include "level.h"

static PyTypeObject *const classes[] = {
    &py_vec_type,     &py_vecs_type,     &py_shape_type,   &py_point_type,     &py_box_type,
    &py_circle_type,  &py_segment_type,  &py_capsule_type, &py_polygon_type,   &py_chain_type,
    &py_ellipse_type, &py_compound_type, &py_mask_type,    &py_tiles_type,     &py_move_type,
    &py_watcher_type, &py_world_type,    &py_body_type,    &py_character_type, &py_bodies_type,
    &py_index_type,   &py_camera_type,   &py_level_type,   &py_sprites_type,   &py_pacer_type,
    &py_clock_type,   &py_snapshot_type,
};

static py_record_type *const records[] = {
    &py_Part_record,       &py_Outline_record,     &py_MaskEdit_record,    &py_Penetration_record,
    &py_Gap_record,        &py_Hit_record,         &py_Separation_record,  &py_Motion_record,
    &py_Impact_record,     &py_Correction_record,  &py_Nearest_record,     &py_PushHit_record,
    &py_Crush_record,      &py_Push_record,        &py_StepHit_record,     &py_Mark_record,
    &py_LevelTile_record,  &py_LevelObject_record, &py_LevelLayer_record,  &py_LevelMap_record,
    &py_LevelPiece_record, &py_LevelSource_record, &py_SensorEvent_record, &py_PaceHit_record,
    &py_Ticks_record,      &py_Trail_record,
};

// Takes over the value's reference.
static bool add_constant(PyObject *dict, const char *name, PyObject *value) {
    bool added = value && PyDict_SetItemString(dict, name, value) == 0;
    Py_XDECREF(value);
    return added;
}

static bool document_attributes(PyObject *module) {
    for (const py_attribute_doc *doc = py_attribute_docs; doc->name; doc++) {
        PyObject *type = PyObject_GetAttrString(module, doc->owner);
        PyObject *attribute = type ? PyObject_GetAttrString(type, doc->name) : NULL;
        Py_XDECREF(type);
        if (!attribute) {
            return false;
        }
        if (Py_IS_TYPE(attribute, &PyGetSetDescr_Type)) {
            ((PyGetSetDescrObject *)attribute)->d_getset->doc = doc->text;
        }
        Py_DECREF(attribute);
    }
    return true;
}

static bool fill_module(PyObject *module) {
    py_vec_type.tp_base = &PyTuple_Type; // on Windows its address is no constant
    py_name_level_parts();
    for (size_t i = 0; i < PY_COUNT(classes); i++) {
        if (PyModule_AddType(module, classes[i]) < 0) {
            return false;
        }
    }
    for (size_t i = 0; i < PY_COUNT(records); i++) {
        if (!py_record_ready(records[i]) || PyModule_AddType(module, &records[i]->type) < 0) {
            return false;
        }
    }
    py_removed_body_error = PyErr_NewExceptionWithDoc(
        "carom.RemovedBodyError", "A body was used after its removal.", PyExc_ValueError, NULL);
    PyObject *names = PyModule_GetDict(module), *tiles = py_tiles_type.tp_dict;
    return add_constant(names, "RemovedBodyError", Py_XNewRef(py_removed_body_error)) &&
           add_constant(names, "__version__", PyUnicode_FromString(CAROM_VERSION)) &&
           add_constant(names, "SLOP", PyFloat_FromDouble(CAROM_SLOP)) &&
           add_constant(names, "MAX_NUMBER", PyFloat_FromDouble(CAROM_MAX_NUMBER)) &&
           add_constant(tiles, "FLIP_X", PyLong_FromLong(CAROM_TILE_FLIP_X)) &&
           add_constant(tiles, "FLIP_Y", PyLong_FromLong(CAROM_TILE_FLIP_Y)) &&
           add_constant(tiles, "FLIP_DIAGONAL", PyLong_FromLong(CAROM_TILE_FLIP_DIAGONAL)) &&
           py_add_anchors(&py_shape_type) && py_add_anchors(&py_body_type) && py_add_options() &&
           py_start_hitboxes() && document_attributes(module);
}

PyMODINIT_FUNC PyInit__carom(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "carom._carom", py_module_doc, -1,
                                     py_module_methods};
    PyObject *module = PyModule_Create(&definition);
    if (module && !fill_module(module)) {
        Py_CLEAR(module);
    }
    return module;
}
