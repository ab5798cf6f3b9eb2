// What every file of the extension shares: calls, conversions, results and errors.
//
// Reading an argument can run any Python code (__float__, say), and so can a garbage collection or
// the release of an object. So every function works in this order:
//
//   1. read all arguments;
//   2. look up bodies and shapes, and call Carom;
//   3. turn the answer into objects, with the collector paused while it reads Carom's memory.
//
// Nothing lets go of the GIL in steps 2 and 3, which makes them atomic to other threads too.
#ifndef PY_BINDING_H
#define PY_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <carom/carom.h>

#define PY_COUNT(array) (sizeof(array) / sizeof *(array))

// ---- Calls (arguments.c) ----

typedef struct py_arg {
    PyObject *value; // borrowed; NULL if left out, or None where that is the default
    const char *name;
    PyObject *kept; // what reading it made; released when the call ends
} py_arg;

// The keywords that go to a `**name` parameter.
typedef struct py_keywords {
    size_t count;
    py_arg items[24];
} py_keywords;

typedef struct py_signature {
    const char *title;
    const char *const *names;
    PyObject **interned; // filled in when first needed
    Py_ssize_t count, positional, required;
    unsigned nullable; // a bit for each parameter whose default is None
} py_signature;

bool py_parse_keywords(const py_signature *signature, PyObject *const *args, Py_ssize_t count,
                       PyObject *keys, py_arg *all, py_keywords *rest);

static inline bool py_parse(const py_signature *signature, PyObject *const *args, Py_ssize_t count,
                            PyObject *keys, py_arg *all, py_keywords *rest) {
    bool usual = !keys && count >= signature->required && count <= signature->positional;
    for (Py_ssize_t i = 0; i < signature->count; i++) {
        all[i] = (py_arg){i < count ? args[i] : NULL, signature->names[i], NULL};
    }
    if (rest) {
        rest->count = 0;
    }
    if (!usual && !py_parse_keywords(signature, args, count, keys, all, rest)) {
        return false;
    }
    for (Py_ssize_t i = 0; i < signature->count; i++) {
        if ((signature->nullable >> i & 1) && all[i].value == Py_None) {
            all[i].value = NULL;
        }
    }
    return true;
}

static inline PyObject *py_finish(const py_signature *signature, py_arg *all, py_keywords *rest,
                                  PyObject *result) {
    for (Py_ssize_t i = 0; i < signature->count; i++) {
        Py_XDECREF(all[i].kept);
    }
    for (size_t i = 0; rest && i < rest->count; i++) {
        Py_XDECREF(rest->items[i].kept);
    }
    return result;
}

typedef struct py_attribute_doc {
    const char *owner, *name, *text;
} py_attribute_doc;

extern const py_attribute_doc py_attribute_docs[]; // ends with zeros

#include "bindings.h" // made from the stub by bindings.py

// Begins the body of a function of the stub. Its arguments are the fields of `a`.
// NOLINTBEGIN(bugprone-macro-parentheses): it is a declarator
#define METHOD(owner, name)                                                                        \
    PyObject *py_##owner##_##name(py_##owner##_##name##_self *self, py_##owner##_##name##_args *a)
// NOLINTEND(bugprone-macro-parentheses)
#define FUNCTION(name) METHOD(module, name)

// The fields that a class of the stub gives its PyTypeObject.
#define CLASS(name, c_type)                                                                        \
    .ob_base = {PyObject_HEAD_INIT(NULL) 0}, .tp_name = "carom." #name,                            \
    .tp_basicsize = sizeof(c_type), .tp_doc = py_##name##_doc, .tp_methods = py_##name##_methods
#define CONSTRUCTOR(name) .tp_vectorcall = py_##name##_new_call, .tp_new = py_new_by_vectorcall

PyObject *py_new_by_vectorcall(PyTypeObject *type, PyObject *args, PyObject *keywords);

// The tp_dealloc of a class whose tp_clear releases everything.
void py_dealloc_by_clear(PyObject *self);

// Adds attributes to a class that is ready.
bool py_add_attributes(PyTypeObject *type, PyGetSetDef *attributes);

// An attribute's new value as an argument. False, with the error raised, for `del`.
bool py_assigned(PyObject *value, const char *name, py_arg *arg);

// ---- Errors (arguments.c) ----

extern PyObject *py_removed_body_error;

// Raises Carom's last error, unless a callback has raised already, and clears it. Since nothing
// else uses this copy of Carom, the last error is clear whenever a call begins.
PyObject *py_raise(void);

// The same, for an argument whose name in C is not the one that it has here.
PyObject *py_raise_as(const char *c_name, const char *name);

static inline bool py_succeeded(void) {
    return carom_last_error().status == CAROM_OK || py_raise();
}

static inline PyObject *py_none_if(bool succeeded) {
    return succeeded ? Py_NewRef(Py_None) : py_raise();
}

// For calls whose `false` may be an answer or a failure.
static inline PyObject *py_answer(bool answer) {
    return answer || py_succeeded() ? Py_NewRef(answer ? Py_True : Py_False) : NULL;
}

// Raises TypeError: "NAME must be WANTED, not TYPE". Returns false.
bool py_wrong_type(const py_arg *arg, const char *wanted);
bool py_unknown_keyword(const py_arg *arg);
bool py_refuse_number(const char *name, double number);

static inline bool py_check_number(const char *name, double number) {
    return fabs(number) <= CAROM_MAX_NUMBER || py_refuse_number(name, number);
}

// ---- Reading arguments (convert.c). One that was left out leaves the target as it is. ----

bool py_to_number(const py_arg *arg, double *number);
bool py_to_whole(const py_arg *arg, long long least, long long most, long long *whole);
bool py_to_flag(const py_arg *arg, bool *flag);
bool py_to_vec(const py_arg *arg, carom_vec *vec);
bool py_to_cell(const py_arg *arg, carom_cell *cell);
bool py_to_region(const py_arg *arg, carom_region *region);
bool py_to_one_way(const py_arg *arg, carom_vec *open);
bool py_to_text(const py_arg *arg, const char **text);
bool py_to_optional_bits(const py_arg *arg, uint32_t most, carom_optional_bits *bits);
bool py_to_simd(const py_arg *arg, carom_simd *simd);

// A sequence of exactly `count` numbers; `wanted` describes it for an error.
bool py_to_numbers(const py_arg *arg, const char *wanted, Py_ssize_t count, double *numbers);

// The index of a string among `names`, which end with NULL.
bool py_to_choice(const py_arg *arg, const char *const *names, int *choice);

static inline bool py_is_iterable(PyObject *object) {
    return Py_TYPE(object)->tp_iter || PySequence_Check(object);
}

// A new tuple of an iterable's items, which no Python code can change while it is read.
PyObject *py_to_tuple(const py_arg *arg, const char *wanted);

// What errors call the items of an argument: "each of NAME".
typedef struct py_item_name {
    char text[48];
} py_item_name;

py_item_name py_name_items(const py_arg *arg);

// Zeroed memory that lasts, like `py_keep`'s object, until the argument is released.
void *py_scratch(py_arg *arg, size_t count, size_t item_size);

// Takes over a reference, and passes it back borrowed. NULL passes through.
PyObject *py_keep(py_arg *arg, PyObject *object);

// ---- Vectors (vec.c, vecs.c) ----

extern PyTypeObject py_vec_type, py_vecs_type;

typedef struct py_vecs {
    PyObject_VAR_HEAD Py_ssize_t dimensions[2];
    carom_vec items[];
} py_vecs;

PyObject *py_vec(carom_vec vec);
py_vecs *py_vecs_new(size_t count);

// A private copy of a buffer or an iterable of pairs, kept by the argument.
py_vecs *py_to_vecs(py_arg *arg);

// ---- Results (record.c) ----

// Makes an object of a C value. For a record's field, `context` is the record.
typedef PyObject *py_boxer(void *context, const void *value);

py_boxer py_box_number, py_box_flag, py_box_vec, py_box_one_way, py_box_cell, py_box_int32,
    py_box_uint32, py_box_size, py_box_region, py_box_bounds, py_box_text, py_box_first,
    py_box_second;

// A list of boxed items. No Python code runs meanwhile, so they may be Carom's own.
PyObject *py_list_of(py_boxer *box, void *context, const void *items, size_t count,
                     size_t item_size);
#define PY_LIST_OF(box, context, items, count)                                                     \
    py_list_of(box, context, items, count, sizeof *(items))

// A list of what a call of Carom's writes into a buffer. `fill` is called again with more room if
// it needs that. Both it and `box` get `context`.
typedef size_t py_filler(void *context, const void *asked, void *items, size_t capacity);
PyObject *py_list_answers(void *context, py_filler *fill, const void *asked, py_boxer *box,
                          size_t item_size);

// Tuples of floats, and of ints. Py_BuildValue takes twice as long.
PyObject *py_floats(const double *numbers, Py_ssize_t count);
PyObject *py_ints(const long *numbers, Py_ssize_t count);

// Both take over their objects, and fail if one is NULL.
PyObject *py_pair(PyObject *first, PyObject *second);
bool py_append(PyObject *list, PyObject *item);

// Ends a pause that `PyGC_Disable` began, and passes the result on.
static inline PyObject *py_resume(int was_collecting, PyObject *result) {
    if (was_collecting) {
        PyGC_Enable();
    }
    return result;
}

// An immutable copy of a C result, whose fields become objects only when they are read.
typedef struct py_record {
    PyObject_HEAD PyObject *objects[2]; // read through py_box_first and py_box_second; NULL is None
    double data[];
} py_record;

typedef struct py_field {
    const char *name;
    py_boxer *box;
    size_t offset;
} py_field;

typedef struct py_record_type {
    PyTypeObject type;
    const py_field *fields;
    size_t size;
    PyGetSetDef getters[16];
} py_record_type;

// Defines `py_NAME_record` over a C struct. Each field is FIELD(name, boxer), or a py_field.
#define RECORD(name, c_type, ...)                                                                  \
    static const py_field py_##name##_fields[] = {__VA_ARGS__, {0}};                               \
    py_record_type py_##name##_record = {                                                          \
        .type = {CLASS(name, py_record)}, .fields = py_##name##_fields, .size = sizeof(c_type)}
#define FIELD(c_type, name, box)                                                                   \
    { #name, py_box_##box, offsetof(c_type, name) }

bool py_record_ready(py_record_type *type);

// Takes over `first` and `second`. Pass NULL for none; an error that is set is taken for failure.
PyObject *py_record_new(py_record_type *type, const void *data, PyObject *first, PyObject *second);

#endif
