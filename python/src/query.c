// Questions about a world.
#include "world.h"

typedef struct question {
    carom_filter filter;
    const carom_shape *shape;
    carom_vec from, to; // a point; a ray's ends; or in `to`, a sweep's motion
} question;

static inline bool read_filter(py_world *world, const py_arg *layer, const py_arg *ignore,
                               const py_arg *sensors, carom_filter *filter) {
    if (!layer->value && !ignore->value && !sensors->value) {
        return true;
    }
    bool include = false;
    bool read = py_to_layers(world, layer, false, &filter->layer) &&
                py_to_flag(sensors, &include) && py_to_body(world, ignore, &filter->ignore);
    if (sensors->value) {
        filter->sensors = include ? CAROM_SENSORS_INCLUDE : CAROM_SENSORS_SKIP;
    }
    return read;
}

#define READ_FILTER(asked) read_filter(self, &a->layer, &a->ignore, &a->sensors, &(asked).filter)
#define READ_POINT(asked) (py_to_vec(&a->point, &(asked).from) && READ_FILTER(asked))
#define READ_RAY(asked)                                                                            \
    (py_to_vec(&a->start, &(asked).from) && py_to_vec(&a->end, &(asked).to) && READ_FILTER(asked))
#define READ_SHAPE(asked, room)                                                                    \
    (read_probe(self, &a->shape, &(asked), &(room)) && READ_FILTER(asked))

// A body that asks about its own place does not want to hear of itself.
static inline bool read_probe(py_world *world, py_arg *arg, question *asked, carom_shape *room) {
    asked->shape = py_to_shape_in(arg, room);
    if (py_is_body(arg->value) && ((py_body *)arg->value)->world == world) {
        asked->filter.ignore = ((py_body *)arg->value)->handle;
    }
    return asked->shape != NULL;
}

static size_t fill_overlapping(void *world, const void *context, void *items, size_t capacity) {
    const question *asked = context;
    return carom_world_overlapping(py_c_world(world), *asked->shape, &asked->filter, items,
                                   capacity);
}

METHOD(World, overlapping) {
    carom_shape room;
    question asked = {0};
    return READ_SHAPE(asked, room)
               ? py_list_answers(self, fill_overlapping, &asked, py_box_body, sizeof(carom_body))
               : NULL;
}

static size_t fill_at(void *world, const void *context, void *items, size_t capacity) {
    const question *asked = context;
    return carom_world_at(py_c_world(world), asked->from, &asked->filter, items, capacity);
}

METHOD(World, at) {
    question asked = {0};
    return READ_POINT(asked)
               ? py_list_answers(self, fill_at, &asked, py_box_body, sizeof(carom_body))
               : NULL;
}

RECORD(Nearest, carom_nearest, {"body", py_box_first}, FIELD(carom_nearest, distance, number),
       FIELD(carom_nearest, point, vec));

METHOD(World, nearest) {
    question asked = {0};
    if (!READ_POINT(asked)) {
        return NULL;
    }
    carom_nearest nearest = carom_world_nearest(self->world, asked.from, &asked.filter);
    if (!nearest.body) {
        return py_none_if(!nearest.status);
    }
    return py_record_new(&py_Nearest_record, &nearest, py_box_body(self, &nearest.body), NULL);
}

METHOD(World, raycast) {
    question asked = {0};
    if (!READ_RAY(asked)) {
        return NULL;
    }
    carom_hit hit = carom_world_raycast(self->world, asked.from, asked.to, &asked.filter);
    return py_box_hit(self, &hit);
}

METHOD(World, raycast_any) {
    question asked = {0};
    return READ_RAY(asked) ? py_answer(carom_world_raycast_any(self->world, asked.from, asked.to,
                                                               &asked.filter))
                           : NULL;
}

static size_t fill_ray_hits(void *world, const void *context, void *items, size_t capacity) {
    const question *asked = context;
    return carom_world_raycast_all(py_c_world(world), asked->from, asked->to, &asked->filter, items,
                                   capacity);
}

METHOD(World, raycast_all) {
    question asked = {0};
    return READ_RAY(asked)
               ? py_list_answers(self, fill_ray_hits, &asked, py_box_hit, sizeof(carom_hit))
               : NULL;
}

METHOD(World, sweep) {
    carom_shape room;
    question asked = {0};
    if (!READ_SHAPE(asked, room) || !py_to_vec(&a->delta, &asked.to)) {
        return NULL;
    }
    carom_hit hit = carom_world_sweep(self->world, *asked.shape, asked.to, &asked.filter);
    return py_box_hit(self, &hit);
}

static size_t fill_sweep_hits(void *world, const void *context, void *items, size_t capacity) {
    const question *asked = context;
    return carom_world_sweep_all(py_c_world(world), *asked->shape, asked->to, &asked->filter, items,
                                 capacity);
}

METHOD(World, sweep_all) {
    carom_shape room;
    question asked = {0};
    return READ_SHAPE(asked, room) && py_to_vec(&a->delta, &asked.to)
               ? py_list_answers(self, fill_sweep_hits, &asked, py_box_hit, sizeof(carom_hit))
               : NULL;
}
