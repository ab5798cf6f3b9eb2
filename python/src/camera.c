// The Camera, and debug drawing as a list of marks.
#include "world.h"

typedef struct py_camera {
    PyObject_HEAD carom_camera camera; // always valid
} py_camera;

static bool check_camera(carom_camera camera) {
    if (camera.zoom == 0) { // to C that would mean 1
        return PyErr_Format(PyExc_ValueError, "zoom must be over 0");
    }
    carom_camera_view(camera);
    return py_succeeded();
}

METHOD(Camera, new) {
    carom_camera camera = {.zoom = 1};
    if (!py_to_vec(&a->screen_size, &camera.screen_size) || !py_to_number(&a->zoom, &camera.zoom) ||
        !check_camera(camera)) {
        return NULL;
    }
    camera.center = carom_camera_view(camera).max;
    py_camera *made = py_to_vec(&a->center, &camera.center) && check_camera(camera)
                          ? PyObject_New(py_camera, self)
                          : NULL;
    if (made) {
        made->camera = camera;
    }
    return (PyObject *)made;
}

METHOD(Camera, fit) {
    carom_bounds bounds = {0};
    if (!py_to_bounds(&a->bounds, &bounds)) {
        return NULL;
    }
    carom_camera camera = carom_camera_fit(bounds, self->camera.screen_size);
    if (!py_succeeded()) {
        return NULL;
    }
    self->camera = camera;
    Py_RETURN_NONE;
}

static PyObject *convert_point(py_camera *self, const py_arg *arg,
                               carom_vec (*convert)(carom_camera, carom_vec)) {
    carom_vec point = {0};
    if (!py_to_vec(arg, &point)) {
        return NULL;
    }
    point = convert(self->camera, point);
    return py_succeeded() ? py_vec(point) : NULL;
}

METHOD(Camera, to_world) {
    return convert_point(self, &a->point, carom_camera_to_world);
}

METHOD(Camera, to_screen) {
    return convert_point(self, &a->point, carom_camera_to_screen);
}

static const char *const role_names[CAROM_ROLE_COUNT + 1] = {
    "solid", "fixed", "one_way", "sensor", "character", "contact", "normal", "trail", "cell"};

static PyObject *py_box_color(void *context, const void *value) {
    const carom_color *color = value;
    return py_ints((long[]){color->r, color->g, color->b, color->a}, 4);
}

FUNCTION(role_color) {
    int role = 0;
    if (!py_to_choice(&a->role, role_names, &role)) {
        return NULL;
    }
    carom_color color = carom_role_color((carom_role)role);
    return py_box_color(NULL, &color);
}

typedef struct mark {
    const char *kind, *role;
    double radius;
    carom_color color;
} mark;

RECORD(Mark, mark, FIELD(mark, kind, text), {"points", py_box_first}, FIELD(mark, radius, number),
       FIELD(mark, role, text), FIELD(mark, color, color), {"body", py_box_second});

typedef struct drawing {
    carom_canvas canvas;
    py_world *world; // or NULL
    PyObject *marks;
    int was_collecting;
} drawing;

static void add_mark(drawing *sheet, const char *kind, const carom_vec *points, size_t count,
                     double radius, const carom_style *style) {
    mark made = {kind, role_names[style->role], radius, style->color};
    py_append(sheet->marks,
              py_record_new(&py_Mark_record, &made, PY_LIST_OF(py_box_vec, NULL, points, count),
                            sheet->world ? py_box_body(sheet->world, &style->body) : NULL));
}

static void add_polygon(void *user, const carom_vec *points, size_t count,
                        const carom_style *style) {
    add_mark(user, "polygon", points, count, 0, style);
}

static void add_line(void *user, const carom_vec *points, size_t count, const carom_style *style) {
    add_mark(user, "line", points, count, 0, style);
}

static void add_circle(void *user, carom_vec center, double radius, const carom_style *style) {
    add_mark(user, "circle", &center, 1, radius, style);
}

// Pauses the collector until end_drawing.
static const carom_canvas *begin_drawing(drawing *sheet, py_camera *camera, py_world *world) {
    int collecting = PyGC_Disable();
    *sheet = (drawing){{camera->camera, add_polygon, add_line, add_circle, sheet},
                       world,
                       PyList_New(0),
                       collecting};
    return &sheet->canvas;
}

static PyObject *end_drawing(drawing *sheet, bool drawn) {
    if (!drawn || PyErr_Occurred()) {
        Py_XSETREF(sheet->marks, py_raise());
    }
    return py_resume(sheet->was_collecting, sheet->marks);
}

METHOD(Camera, draw_world) {
    py_world *world;
    carom_draw_def def = {0};
    drawing sheet;
    if (!py_to_world(&a->world, &world) || !py_to_layers(world, &a->layer, false, &def.layer) ||
        !py_to_flag(&a->contacts, &def.contacts) || !py_to_flag(&a->cells, &def.cells) ||
        !py_to_flag(&a->hide_shapes, &def.hide_shapes)) {
        return NULL;
    }
    return end_drawing(&sheet,
                       carom_draw_world(begin_drawing(&sheet, self, world), world->world, &def));
}

METHOD(Camera, draw_shape) {
    int role = CAROM_ROLE_SOLID;
    drawing sheet;
    const carom_shape *shape = py_to_shape(&a->shape);
    if (!shape || !py_to_choice(&a->role, role_names, &role)) {
        return NULL;
    }
    return end_drawing(
        &sheet, carom_draw_shape(begin_drawing(&sheet, self, NULL), *shape, (carom_role)role));
}

METHOD(Camera, draw_hits) {
    PyObject *items = py_keep(&a->hits, py_to_tuple(&a->hits, "an iterable of hits"));
    size_t count = items ? (size_t)PyTuple_GET_SIZE(items) : 0;
    carom_hit *hits = items ? py_scratch(&a->hits, count, sizeof *hits) : NULL;
    if (!hits) {
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        PyObject *item = PyTuple_GET_ITEM(items, (Py_ssize_t)i);
        if (Py_IS_TYPE(item, &py_Hit_record.type)) {
            memcpy(&hits[i], ((py_record *)item)->data, sizeof *hits);
        } else if (item != Py_None) {
            py_wrong_type(&(py_arg){item, "each of hits"}, "a Hit or None");
            return NULL;
        }
    }
    drawing sheet;
    return end_drawing(&sheet, carom_draw_hits(begin_drawing(&sheet, self, NULL), hits, count));
}

METHOD(Camera, draw_trail) {
    drawing sheet;
    py_vecs *points = py_to_vecs(&a->points);
    return points ? end_drawing(&sheet, carom_draw_trail(begin_drawing(&sheet, self, NULL),
                                                         points->items, (size_t)Py_SIZE(points)))
                  : NULL;
}

static PyObject *camera_field(PyObject *self, void *closure) {
    const py_field *field = closure;
    return field->box(NULL, (char *)&((py_camera *)self)->camera + field->offset);
}

static int camera_set_field(PyObject *self, PyObject *value, void *closure) {
    const py_field *field = closure;
    carom_camera camera = ((py_camera *)self)->camera;
    void *target = (char *)&camera + field->offset;
    py_arg arg;
    if (!py_assigned(value, field->name, &arg) ||
        !(field->box == py_box_vec ? py_to_vec(&arg, target) : py_to_number(&arg, target)) ||
        !check_camera(camera)) {
        return -1;
    }
    ((py_camera *)self)->camera = camera;
    return 0;
}

static PyObject *camera_view(PyObject *self, void *closure) {
    carom_bounds view = carom_camera_view(((py_camera *)self)->camera);
    return py_box_bounds(NULL, &view);
}

#define CAMERA_FIELD(name, box)                                                                    \
    { #name, camera_field, camera_set_field, NULL, &(py_field)FIELD(carom_camera, name, box) }

PyTypeObject py_camera_type = {
    CLASS(Camera, py_camera),
    CONSTRUCTOR(Camera),
    .tp_getset = (PyGetSetDef[]){CAMERA_FIELD(screen_size, vec),
                                 CAMERA_FIELD(center, vec),
                                 CAMERA_FIELD(zoom, number),
                                 {"view", camera_view},
                                 {0}},
};
