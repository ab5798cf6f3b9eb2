// Joins a shape's upright boxes into larger ones.
#include "shape/point_table.h"
#include "shape/solids.h"

#include <carom/outline.h>

typedef struct loose_box {
    carom_bounds bounds;
    bool joined; // to another, which now covers it
} loose_box;

typedef struct box_joining {
    CRM_LIST(loose_box) boxes;
    const carom_allocator *allocator;
    size_t growing;
    bool downward;
} box_joining;

static bool collect_loose_box(void *context, const carom_part *part) {
    box_joining *joining = context;
    const carom_shape *box = &part->shape;
    return box->kind != CAROM_BOX || box->radius > 0 || crm_is_turned(box) || crm_is_flat(box) ||
           !crm_is_zero(part->one_way) ||
           CRM_PUSH(joining->allocator, joining->boxes, (loose_box){crm_shape_bounds(box), false});
}

// Where the top-left of the box that carries on from this one would be.
static carom_vec next_box_corner(carom_bounds box, bool downward) {
    return downward ? crm_vec(box.min.x, box.max.y) : crm_vec(box.max.x, box.min.y);
}

static double rank_next_box(const void *context, size_t item) {
    const box_joining *joining = context;
    carom_bounds box = joining->boxes.items[joining->growing].bounds;
    const loose_box *next = &joining->boxes.items[item];
    carom_vec start = crm_sub(next->bounds.min, next_box_corner(box, joining->downward));
    carom_vec end = crm_sub(next->bounds.max, box.max);
    double misfit = fabs(start.x) + fabs(start.y) + fabs(joining->downward ? end.x : end.y);
    return next->joined || item == joining->growing || misfit > CAROM_SLOP ? INFINITY : misfit;
}

static void join_boxes(box_joining *joining, const crm_point_table *corners, bool downward) {
    loose_box *boxes = joining->boxes.items;
    joining->downward = downward;
    for (joining->growing = 0; joining->growing < joining->boxes.count; joining->growing++) {
        loose_box *box = &boxes[joining->growing];
        while (!box->joined) {
            size_t next = crm_point_table_best(corners, next_box_corner(box->bounds, downward),
                                               rank_next_box, joining);
            if (next == CRM_NO_ITEM) {
                break;
            }
            box->bounds.max = boxes[next].bounds.max;
            boxes[next].joined = true;
        }
    }
}

size_t carom_shape_rectangles(carom_shape shape, carom_bounds *rectangles, size_t capacity) {
    if (!crm_check_shape("shape", &shape) || !crm_check_array("rectangles", rectangles, capacity)) {
        return 0;
    }
    box_joining joining = {.allocator = crm_allocator_of(&shape)};
    crm_reach all = crm_reach_over(&shape);
    crm_point_table corners = {0};
    size_t count = 0;
    if (crm_visit_parts(&shape, &all, collect_loose_box, &joining) && joining.boxes.count > 0 &&
        crm_point_table_build(&corners, &joining.boxes.items->bounds.min, sizeof(loose_box),
                              joining.boxes.count, joining.allocator)) {
        join_boxes(&joining, &corners, false);
        join_boxes(&joining, &corners, true);
        for (size_t i = 0; i < joining.boxes.count; i++) {
            if (!joining.boxes.items[i].joined && count++ < capacity) {
                rectangles[count - 1] = joining.boxes.items[i].bounds;
            }
        }
    }
    crm_point_table_free(&corners, joining.allocator);
    CRM_LIST_FREE(joining.allocator, joining.boxes);
    return count;
}
