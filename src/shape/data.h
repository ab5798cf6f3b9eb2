// The head of all shared shape data, and what each kind of data must be able to do.
#ifndef CRM_SHAPE_DATA_H
#define CRM_SHAPE_DATA_H

#include "base/reach.h"

#include <carom/shape.h>

// Called for each part that a search finds. Returning false ends the search.
typedef bool (*crm_part_fn)(void *context, const carom_part *part);

typedef struct crm_data_type {
    carom_shape_kind kind;
    // Offers the convex parts within reach, where they stand, each once, and roughly nearest first
    // along reach->delta. How a shape splits never depends on the reach. Returns false if the
    // visitor ended it. NULL for a convex polygon.
    bool (*visit)(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor, void *context);
    // The bounds about the origin once rotated, radius left out. NULL for data that stays upright.
    carom_bounds (*turned_bounds)(const carom_data *data, carom_vec turn);
    void (*destroy)(carom_data *data);
} crm_data_type;

struct carom_data {
    long references;
    const crm_data_type *type;
    carom_bounds bounds; // about the origin, unrotated, radius left out
    carom_bounds extent; // holds every part; differs from `bounds` where tiles overhang their grid
    carom_allocator allocator;
    uint64_t digest; // of the content alone, for checksums: equal data has equal digests
};

// A shape at the origin that takes over the one reference of new data.
CRM_INLINE carom_shape crm_shape_of(carom_data *data) {
    carom_shape shape = {.turn = {1, 0}, .kind = data->type->kind};
    shape.data = data;
    return shape;
}

// Whether anyone else holds the data, so that an edit must copy it first.
CRM_INLINE bool crm_is_shared(long *references) {
    return crm_atomic_add(references, 0) > 1;
}

#endif
