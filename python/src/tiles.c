// Tile maps.
#include "grid.h"
#include "shape.h"

static bool tile_of_character(const char *name, Py_UCS4 character, carom_tile *tile) {
    *tile = (carom_tile)(character == '#'                       ? 1
                         : character == '.' || character == ' ' ? 0
                                                                : character);
    return character <= CAROM_TILE_KIND_BITS ||
           PyErr_Format(PyExc_ValueError, "%s holds '%c', and no character past U+1FFF is a tile",
                        name, (int)character);
}

bool py_to_tile(const py_arg *arg, carom_tile *tile) {
    if (PyUnicode_Check(arg->value)) {
        return PyUnicode_GetLength(arg->value) == 1
                   ? tile_of_character(arg->name, PyUnicode_ReadChar(arg->value, 0), tile)
                   : PyErr_Format(PyExc_ValueError, "%s must be one character, not %R", arg->name,
                                  arg->value) != NULL;
    }
    long long whole = 0;
    bool read = py_to_whole(arg, 0, UINT16_MAX, &whole);
    *tile = (carom_tile)whole;
    return read;
}

typedef struct tile_legend {
    carom_tile_kind kinds[CAROM_TILE_KIND_BITS + 1];
    bool named[CAROM_TILE_KIND_BITS + 1];
    size_t count;
    carom_vec tile_size;
} tile_legend;

static int32_t cell_from_character(const py_grid *grid, Py_UCS4 character) {
    const tile_legend *legend = grid->context;
    carom_tile tile;
    bool known =
        tile_of_character("rows", character, &tile) &&
        (tile <= 1 || legend->named[tile] ||
         PyErr_Format(PyExc_ValueError, "rows holds '%c', which is not '#', '.', ' ' or in kinds",
                      (int)character));
    return known ? tile : -1;
}

// NumPy's arrays are of floats unless told otherwise.
static int32_t cell_from_number(const py_grid *grid, double number) {
    if (number >= 0 && number <= UINT16_MAX && number == (int32_t)number) {
        return (int32_t)number;
    }
    carom_set_error(CAROM_ERROR_ARGUMENT, "%s must be a whole number from 0 to %d, not %.10g",
                    grid->cell_name, UINT16_MAX, number);
    py_raise();
    return -1;
}

// A rectangle is a sequence too, but of numbers.
static bool is_one_shape(PyObject *value) {
    if (!PySequence_Check(value)) {
        return !Py_TYPE(value)->tp_iter;
    }
    PyObject *first = PySequence_GetItem(value, 0);
    bool numbers = first && PyNumber_Check(first) && !PySequence_Check(first);
    Py_XDECREF(first);
    PyErr_Clear(); // reading it in earnest meets the same error
    return numbers;
}

static bool give_kind_shapes(py_arg *arg, PyObject *value, tile_legend *legend,
                             carom_tile_kind *kind) {
    py_arg each = {is_one_shape(value) ? py_keep(arg, PyTuple_Pack(1, value)) : value, arg->name};
    if (!each.value) {
        return false;
    }
    each.kept = arg->kept; // lent, so that the shapes last as long as `arg`
    carom_shape *shapes = py_to_shapes(&each, &kind->part_count);
    arg->kept = each.kept;
    carom_tile_part *parts = shapes ? py_scratch(arg, kind->part_count, sizeof *parts) : NULL;
    for (size_t i = 0; parts && i < kind->part_count; i++) {
        parts[i].shape = shapes[i];
    }
    kind->parts = parts;
    return parts != NULL;
}

static bool give_kind_one_way(py_arg *arg, PyObject *value, tile_legend *legend,
                              carom_tile_kind *kind) {
    carom_vec open = {0};
    size_t count = kind->part_count ? kind->part_count : 1;
    carom_tile_part *parts = py_to_one_way(&(py_arg){value, "each of one_ways"}, &open)
                                 ? py_scratch(arg, count, sizeof *parts)
                                 : NULL;
    carom_shape full = carom_box(0, 0, legend->tile_size.x, legend->tile_size.y);
    for (size_t i = 0; parts && i < count; i++) {
        parts[i] = (carom_tile_part){kind->part_count ? kind->parts[i].shape : full, open};
    }
    *kind = (carom_tile_kind){parts, count};
    return parts != NULL;
}

static bool read_legend(py_arg *arg, tile_legend *legend,
                        bool (*give)(py_arg *, PyObject *, tile_legend *, carom_tile_kind *)) {
    if (!arg->value) {
        return true;
    }
    if (!PyObject_HasAttrString(arg->value, "keys")) {
        return py_wrong_type(arg, "a mapping");
    }
    PyObject *entries = py_keep(arg, PyDict_New());
    if (!entries || PyDict_Update(entries, arg->value) < 0) {
        return false;
    }
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(entries, &at, &key, &value);) {
        carom_tile tile;
        if (!py_to_tile(&(py_arg){key, "each kind"}, &tile)) {
            return false;
        }
        if (tile == 0 || tile > CAROM_TILE_KIND_BITS) {
            return PyErr_Format(PyExc_ValueError, "%s has the key %R, which is empty or flipped",
                                arg->name, key);
        }
        legend->named[tile] = true;
        legend->count = Py_MAX(legend->count, tile + 1U);
        if (!give(arg, value, legend, &legend->kinds[tile])) {
            return false;
        }
    }
    return true;
}

static bool read_tile_size(const py_arg *arg, carom_vec *size) {
    if (arg->value && PySequence_Check(arg->value)) {
        return py_to_vec(arg, size);
    }
    size->x = 16;
    bool read = py_to_number(arg, &size->x);
    size->y = size->x;
    return read;
}

METHOD(Tiles, new) {
    tile_legend *legend = py_scratch(&a->tile_size, 1, sizeof *legend);
    py_grid grid = {"each cell of rows", sizeof(carom_tile), CAROM_MAX_TILES_SIDE,
                    cell_from_character, cell_from_number,   legend};
    carom_vec top_left = {0};
    if (!legend || !read_tile_size(&a->tile_size, &legend->tile_size) ||
        !py_to_vec(&a->topleft, &top_left) || !read_legend(&a->kinds, legend, give_kind_shapes) ||
        !read_legend(&a->one_ways, legend, give_kind_one_way) || !py_to_grid(&a->rows, &grid)) {
        return NULL;
    }
    return py_shape_new(self, carom_tiles_new(&(carom_tiles_def){.columns = grid.columns,
                                                                 .rows = grid.rows,
                                                                 .tile_size = legend->tile_size,
                                                                 .top_left = top_left,
                                                                 .cells = grid.cells,
                                                                 .kinds = legend->kinds,
                                                                 .kind_count = legend->count}));
}

METHOD(Tiles, cell_at) {
    carom_vec point = {0};
    if (!py_to_vec(&a->point, &point)) {
        return NULL;
    }
    carom_cell cell = carom_tiles_cell_at(self->shape, point);
    return py_succeeded() ? py_box_cell(NULL, &cell) : NULL;
}

METHOD(Tiles, get) {
    carom_cell cell = {0};
    return py_to_cell(&a->cell, &cell) ? PyLong_FromLong(carom_tiles_get(self->shape, cell)) : NULL;
}

METHOD(Tiles, set) {
    carom_cell cell = {0};
    carom_tile tile;
    return py_to_cell(&a->cell, &cell) && py_to_tile(&a->tile, &tile)
               ? py_none_if(carom_tiles_set(&self->shape, cell, tile))
               : NULL;
}

static PyObject *tiles_count(PyObject *self, void *rows) {
    carom_shape tiles = ((py_shape *)self)->shape;
    return PyLong_FromLong(rows ? carom_tiles_rows(tiles) : carom_tiles_columns(tiles));
}

static PyObject *tiles_tile_size(PyObject *self, void *closure) {
    return py_vec(carom_tiles_tile_size(((py_shape *)self)->shape));
}

PyTypeObject py_tiles_type = {
    CLASS(Tiles, py_shape),
    CONSTRUCTOR(Tiles),
    .tp_base = &py_shape_type,
    .tp_getset = (PyGetSetDef[]){{"columns", tiles_count},
                                 {"rows", tiles_count, .closure = "rows"},
                                 {"tile_size", tiles_tile_size},
                                 {0}},
};
