#include "shape/solids.h"

typedef struct body_visit {
    carom_vec one_way;
    carom_body body;
    crm_solid_fn visitor;
    void *context;
} body_visit;

static bool offer_body_part(void *context, const carom_part *part) {
    const body_visit *visit = context;
    if (crm_is_zero(visit->one_way)) {
        return visit->visitor(visit->context, part, visit->body);
    }
    carom_part open = *part;
    open.one_way = visit->one_way;
    return visit->visitor(visit->context, &open, visit->body);
}

bool crm_visit_body(const carom_shape *shape, carom_vec one_way, carom_body body, crm_reach *reach,
                    crm_solid_fn visitor, void *context) {
    if (crm_is_convex(shape)) {
        carom_part whole = {.shape = *shape, .one_way = one_way, .whole = true};
        return visitor(context, &whole, body);
    }
    body_visit visit = {one_way, body, visitor, context};
    return shape->data->type->visit(shape, reach, offer_body_part, &visit);
}

static void visit_shape_solids(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                               void *context) {
    const crm_shape_solids *one = (const crm_shape_solids *)solids;
    crm_visit_body(one->shape, one->one_way, one->body, reach, visitor, context);
}

static const carom_shape *the_one_shape(const crm_solids *solids, carom_body body) {
    (void)body;
    return ((const crm_shape_solids *)solids)->shape;
}

const carom_allocator *crm_allocator_of(const carom_shape *shape) {
    static const carom_allocator standard = {0};
    return crm_has_data(shape) ? &shape->data->allocator : &standard;
}

crm_shape_solids crm_solids_of(const carom_shape *shape) {
    return (crm_shape_solids){
        .solids = {visit_shape_solids, crm_allocator_of(shape), the_one_shape}, .shape = shape};
}

typedef struct remainder_visit {
    const crm_solids_without *view;
    crm_solid_fn visitor;
    void *context;
} remainder_visit;

static bool offer_remaining_part(void *context, const carom_part *part, carom_body body) {
    const remainder_visit *visit = context;
    const crm_solids_without *view = visit->view;
    bool left_out =
        (view->body && body == view->body) || (view->one_ways && !crm_is_zero(part->one_way));
    return left_out || visit->visitor(visit->context, part, body);
}

static void visit_remainder(const crm_solids *solids, crm_reach *reach, crm_solid_fn visitor,
                            void *context) {
    const crm_solids_without *view = (const crm_solids_without *)solids;
    view->all->visit(view->all, reach, offer_remaining_part,
                     &(remainder_visit){view, visitor, context});
}

crm_solids_without crm_leave_out(const crm_solids *all, carom_body body, bool one_ways) {
    return (crm_solids_without){
        {.visit = visit_remainder, .allocator = all->allocator}, all, body, one_ways};
}
