// Pixel masks, from pygame's surfaces and masks, arrays, rows and other shapes.
#include "grid.h"
#include "shape.h"

// Whether an object is of a class of pygame's. If that was never imported, none is.
static bool is_pygame_object(PyObject *object, const char *module_name, const char *class_name) {
    PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), module_name);
    PyObject *type = module ? PyObject_GetAttrString(module, class_name) : NULL;
    bool is = type && PyType_Check(type) && PyObject_TypeCheck(object, (PyTypeObject *)type);
    Py_XDECREF(type);
    PyErr_Clear();
    return is;
}

// Its buffer is strips of columns, a word wide, each with a word for every row.
static bool read_pygame_mask(py_arg *arg, PyObject *mask, carom_mask_def *def) {
    PyObject *answer = py_keep(arg, PyObject_CallMethod(mask, "get_size", NULL));
    carom_cell size;
    if (!answer || !py_to_cell(&(py_arg){answer, "the mask's size"}, &size)) {
        return false;
    }
    *def = (carom_mask_def){size.x, size.y, .region = def->region, .top_left = def->top_left};
    if (size.x <= 0 || size.y <= 0) {
        return true;
    }
    const Py_buffer *view = py_to_view(arg, mask);
    if (!view || view->ndim != 2 || (view->itemsize != 4 && view->itemsize != 8) ||
        view->shape[0] * view->itemsize * 8 < size.x || view->shape[1] != size.y) {
        return PyErr_Format(PyExc_ValueError, "source is a Mask whose size and bits disagree");
    }
    def->pixels = view->buf;
    def->format = view->itemsize == 8 ? CAROM_PIXELS_BITS_64 : CAROM_PIXELS_BITS_32;
    def->step = view->strides[0];
    def->stride = view->strides[1];
    return true;
}

// Only the frame of a sheet is converted. A region that pygame refuses is left for Carom to name.
static PyObject *frame_of_surface(py_arg *arg, carom_mask_def *def) {
    const carom_region *part = def->region;
    PyObject *frame = part && part->width > 0 && part->height > 0
                          ? PyObject_CallMethod(arg->value, "subsurface", "iiii", part->x, part->y,
                                                part->width, part->height)
                          : NULL;
    if (!py_keep(arg, frame)) {
        PyErr_Clear();
        return arg->value;
    }
    def->region = NULL;
    return frame;
}

// pygame knows its own pixel formats, palettes and colour keys.
static bool read_surface(py_arg *arg, carom_mask_def *def) {
    PyObject *frame = frame_of_surface(arg, def);
    PyObject *module = py_keep(arg, PyImport_ImportModule("pygame.mask"));
    unsigned threshold = def->threshold.set ? def->threshold.value : 127;
    PyObject *mask =
        module ? PyObject_CallMethod(module, "from_surface", "OI", frame, threshold) : NULL;
    return py_keep(arg, mask) && read_pygame_mask(arg, mask, def);
}

// Takes an array of bytes or of RGBA as it is. False, with no error, for any other.
static bool read_byte_array(py_arg *arg, carom_mask_def *def) {
    const Py_buffer *view = py_to_view(arg, arg->value);
    if (!view || view->ndim < 2 ||
        (strcmp(view->format, "B") != 0 && strcmp(view->format, "?") != 0)) {
        return false;
    }
    bool rgba = view->ndim == 3 && view->shape[2] == 4 && view->strides[2] == 1;
    if ((view->ndim != 2 && !rgba) || !view->strides[0] || !view->strides[1]) {
        return false;
    }
    def->height = (int32_t)Py_MIN(view->shape[0], INT32_MAX);
    def->width = (int32_t)Py_MIN(view->shape[1], INT32_MAX);
    def->pixels = view->buf;
    def->format = rgba ? CAROM_PIXELS_RGBA : CAROM_PIXELS_ALPHA;
    def->stride = view->strides[0];
    def->step = view->strides[1];
    def->threshold.set |= !rgba;
    return true;
}

static int32_t pixel_from_character(const py_grid *grid, Py_UCS4 character) {
    if (character == '#' || character == '.' || character == ' ') {
        return character == '#' ? 255 : 0;
    }
    PyErr_Format(PyExc_ValueError, "source holds '%c', which is not '#', '.' or ' '",
                 (int)character);
    return -1;
}

static int32_t pixel_from_number(const py_grid *grid, double value) {
    const carom_mask_def *def = grid->context;
    bool solid = def->color_key.set ? value != def->color_key.value : value > def->threshold.value;
    return solid ? 255 : 0;
}

static bool read_mask_rows(py_arg *arg, carom_mask_def *def) {
    if (PyUnicode_Check(arg->value) ||
        !(py_is_iterable(arg->value) || PyObject_CheckBuffer(arg->value))) {
        return py_wrong_type(arg, "a Surface, a pygame Mask, an array, a list of rows or a shape");
    }
    py_grid grid = {"each pixel of source", 1,  CAROM_MAX_MASK_SIDE, pixel_from_character,
                    pixel_from_number,      def};
    if (!py_to_grid(arg, &grid)) {
        return false;
    }
    *def = (carom_mask_def){grid.columns,
                            grid.rows,
                            grid.cells,
                            CAROM_PIXELS_ALPHA,
                            .region = def->region,
                            .top_left = def->top_left};
    return true;
}

static PyObject *mask_from_shape(py_Mask_new_args *a, carom_vec top_left) {
    if (a->threshold.value || a->color_key.value || a->region.value) {
        return PyErr_Format(PyExc_TypeError, "a shape takes no threshold, color_key or region");
    }
    carom_shape mask = carom_mask_from_shape_new(((py_shape *)a->source.value)->shape, NULL);
    if (a->topleft.value && mask.kind) {
        mask.origin = top_left;
    }
    return py_shape_new(&py_mask_type, mask);
}

METHOD(Mask, new) {
    carom_region region;
    carom_mask_def def = {.region = a->region.value ? &region : NULL};
    if (!py_to_vec(&a->topleft, &def.top_left) || !py_to_region(&a->region, &region) ||
        !py_to_optional_bits(&a->threshold, 255, &def.threshold) ||
        !py_to_optional_bits(&a->color_key, 0xFFFFFF, &def.color_key)) {
        return NULL;
    }
    PyObject *source = a->source.value;
    if (py_is_shape(source)) {
        return mask_from_shape(a, def.top_left);
    }
    bool surface = is_pygame_object(source, "pygame.surface", "Surface");
    if (surface && def.color_key.set) {
        return PyErr_Format(PyExc_TypeError, "color_key is for arrays: a Surface has set_colorkey");
    }
    bool read = surface ? read_surface(&a->source, &def)
                : is_pygame_object(source, "pygame.mask", "Mask")
                    ? read_pygame_mask(&a->source, source, &def)
                    : read_byte_array(&a->source, &def) || read_mask_rows(&a->source, &def);
    return read ? py_shape_new(self, carom_mask_new(&def)) : NULL;
}

METHOD(Mask, get) {
    carom_cell pixel = {0};
    return py_to_cell(&a->pixel, &pixel) ? py_answer(carom_mask_get(self->shape, pixel)) : NULL;
}

METHOD(Mask, read) {
    carom_cell size = carom_mask_size(self->shape);
    carom_region region = {0, 0, size.x, size.y};
    if (!py_to_region(&a->region, &region)) {
        return NULL;
    }
    // Carom refuses a region that is not within the mask, and then writes nothing.
    Py_ssize_t length = (Py_ssize_t)Py_MAX(0, Py_MIN(region.width, size.x)) *
                        Py_MAX(0, Py_MIN(region.height, size.y));
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, length);
    if (bytes && !carom_mask_read(self->shape, region, (uint8_t *)PyBytes_AS_STRING(bytes), 0, 0)) {
        Py_SETREF(bytes, py_raise());
    }
    return bytes;
}

METHOD(Mask, flipped) {
    bool x = false, y = false;
    return py_to_flag(&a->flip_x, &x) && py_to_flag(&a->flip_y, &y)
               ? py_shape_new(&py_mask_type, carom_mask_flipped_new(self->shape, x, y))
               : NULL;
}

METHOD(Mask, scaled) {
    carom_cell size = {0};
    return py_to_cell(&a->size, &size)
               ? py_shape_new(&py_mask_type, carom_mask_scaled_new(self->shape, size.x, size.y))
               : NULL;
}

METHOD(Mask, rotated) {
    double degrees = 0;
    return py_to_number(&a->degrees, &degrees)
               ? py_shape_new(&py_mask_type, carom_mask_rotated_new(self->shape, degrees))
               : NULL;
}

METHOD(Mask, normal) {
    carom_vec point = {0};
    double radius = 6;
    if (!py_to_vec(&a->point, &point) || !py_to_number(&a->radius, &radius)) {
        return NULL;
    }
    carom_vec normal = carom_mask_normal(self->shape, point, radius);
    return py_succeeded() ? py_vec(normal) : NULL;
}

RECORD(MaskEdit, carom_mask_edit, FIELD(carom_mask_edit, count, size),
       FIELD(carom_mask_edit, region, region));

PyObject *py_mask_edit(carom_mask_edit edit) {
    return edit.status ? py_raise() : py_record_new(&py_MaskEdit_record, &edit, NULL, NULL);
}

// The brush is a copy with a reference of its own, since it may be this very mask.
METHOD(Mask, carve) {
    const carom_shape *brush = py_to_other_shape(&a->brush);
    return brush ? py_mask_edit(carom_mask_carve(&self->shape, *brush)) : NULL;
}

METHOD(Mask, fill) {
    const carom_shape *brush = py_to_other_shape(&a->brush);
    return brush ? py_mask_edit(carom_mask_fill(&self->shape, *brush)) : NULL;
}

static PyObject *mask_count(PyObject *self, void *closure) {
    return PyLong_FromSize_t(carom_mask_count(((py_shape *)self)->shape));
}

static PyObject *mask_solid_region(PyObject *self, void *closure) {
    carom_region region = carom_mask_solid_region(((py_shape *)self)->shape);
    return py_box_region(NULL, &region);
}

PyTypeObject py_mask_type = {
    CLASS(Mask, py_shape),
    CONSTRUCTOR(Mask),
    .tp_base = &py_shape_type,
    .tp_getset = (PyGetSetDef[]){{"count", mask_count}, {"solid_region", mask_solid_region}, {0}},
};
