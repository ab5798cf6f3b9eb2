// The short cut for two hulls that meet corner to face, or corner to corner.
//
// Each keeps its faces in its own frame. The face that has the other hull farthest off, and the
// nearest corner to it, give the whole answer. Floats find those two (touch_lanes.h).
#ifndef CRM_SHAPE_TOUCH_STANDOFF_H
#define CRM_SHAPE_TOUCH_STANDOFF_H

#include "base/simd.h"
#include "shape/hull_sum.h"
#include "shape/touch.h"

// A convex shape as corners in a frame of its own. It may point into itself, so it is not copied.
// Every segment runs from 0 to 1 along its x axis, which is stretched to suit, so that its corners
// need not wait for its length.
typedef struct crm_form {
    _Alignas(16) carom_vec origin;
    carom_vec axis; // `stretch` long
    carom_vec turn; // the same, one unit long
    carom_vec size; // of the core's bounds
    double stretch, radius;
    int count;
    const float *rough; // NULL for a box
    const crm_corner_pair *pairs;
    crm_corner_pair box_pairs[2];
} crm_form;

// The forms that need no data: a point, a segment one unit long, and for floats a square.
static const crm_corner_pair crm_lone_point = {.xs = {0, 0}};
static const crm_corner_pair crm_unit_segment = {
    .xs = {0, 1}, .normal_ys = {-1, 1}, .starts = {0, -1}, .ends = {1, 0}};

// clang-format off
#define CRM_NO_FACES INFINITY, INFINITY
static const float crm_rough_point[8 * CRM_ROUGH_ROWS] = {
    [8 * CRM_ROUGH_LEVELS] = CRM_NO_FACES, CRM_NO_FACES, CRM_NO_FACES, CRM_NO_FACES};
static const float crm_rough_segment[8 * CRM_ROUGH_ROWS] = {
    [8 * CRM_ROUGH_XS] = 0, 1,
    [8 * CRM_ROUGH_NORMAL_YS] = -1, 1,
    [8 * CRM_ROUGH_LEVELS] = 0, 0, CRM_NO_FACES, CRM_NO_FACES, CRM_NO_FACES};
static const float crm_rough_square[8 * CRM_ROUGH_ROWS] = {
    [8 * CRM_ROUGH_XS] = 0, 1, 1, 0,
    [8 * CRM_ROUGH_YS] = 0, 0, 1, 1,
    [8 * CRM_ROUGH_NORMAL_XS] = 0, 1, 0, -1,
    [8 * CRM_ROUGH_NORMAL_YS] = -1, 0, 1, 0,
    [8 * CRM_ROUGH_LEVELS] = 0, 0, 0, 0, CRM_NO_FACES, CRM_NO_FACES}; // before it is sized
// clang-format on

CRM_INLINE void crm_set_corner_pair(crm_corner_pair *pair, crm_duo_vec points, crm_duo_vec normals,
                                    crm_duo levels, crm_duo starts, crm_duo ends) {
    duo_store(pair->xs, points.x);
    duo_store(pair->ys, points.y);
    duo_store(pair->normal_xs, normals.x);
    duo_store(pair->normal_ys, normals.y);
    duo_store(pair->levels, levels);
    duo_store(pair->starts, starts);
    duo_store(pair->ends, ends);
}

CRM_INLINE void crm_form_of(const carom_shape *shape, crm_form *form) {
    form->origin = shape->origin;
    form->turn = shape->turn;
    form->radius = shape->radius;

    form->axis = shape->turn;
    form->stretch = 1;
    crm_duo zero = duo_all(0);
    if (shape->kind == CAROM_POLYGON) {
        form->count = crm_convex_of(shape)->count;
        form->pairs = crm_convex_of(shape)->pairs;
        form->rough = crm_convex_of(shape)->rough;
        form->size = shape->data->bounds.max;
    } else if (shape->kind == CAROM_BOX) {
        double w = shape->extent.x;
        double h = shape->extent.y;
        form->count = 4;
        form->pairs = form->box_pairs;
        form->rough = NULL;
        form->size = shape->extent;
        crm_set_corner_pair(&form->box_pairs[0], (crm_duo_vec){duo_of(0, w), zero},
                            (crm_duo_vec){duo_of(0, 1), duo_of(-1, 0)}, duo_of(0, w), zero,
                            duo_of(w, h));
        crm_set_corner_pair(&form->box_pairs[1], (crm_duo_vec){duo_of(w, 0), duo_all(h)},
                            (crm_duo_vec){duo_of(0, -1), duo_of(1, 0)}, duo_of(h, 0),
                            duo_of(-w, -h), zero);
    } else {
        crm_duo extent = duo_load(&shape->extent);
        crm_duo square = duo_total(duo_mul(extent, extent));
        duo_store(&form->size, duo_abs(extent));
        form->count = 1;
        form->pairs = &crm_lone_point;
        form->rough = crm_rough_point;
        if (duo_x(square) > 0x1p-80) { // floats could not stretch any less
            crm_duo length = duo_sqrt(square);
            duo_store(&form->axis, extent);
            duo_store(&form->turn, duo_div(extent, length));
            form->stretch = duo_x(length);
            form->count = 2;
            form->pairs = &crm_unit_segment;
            form->rough = crm_rough_segment;
        }
    }
}

// A face of the holder, and a corner of the other form.
typedef struct crm_standoff {
    size_t holder, face, corner;
} crm_standoff;

// As duo_perp, but it may give -0.
CRM_INLINE crm_duo crm_quick_perp(crm_duo a) {
    return duo_xor(duo_swap(a), duo_of(-0.0, 0));
}

CRM_INLINE crm_duo crm_in_turned_frame(crm_duo turn, double x, double y) {
    return duo_blend(turn, duo_all(x), crm_quick_perp(turn), duo_all(y));
}

// Without `apart_too` it spares a square root, and the gap of cores that are apart is a lower
// bound.
CRM_INLINE void crm_touch_at_corner(const crm_form forms[2], crm_standoff standoff, bool apart_too,
                                    crm_touch *touch) {
    const crm_form *holder = &forms[standoff.holder];
    const crm_form *other = &forms[standoff.holder ^ 1];
    const crm_corner_pair *face = &holder->pairs[standoff.face >> 1];
    const crm_corner_pair *own = &other->pairs[standoff.corner >> 1];
    size_t lane = standoff.face & 1;
    crm_duo normal =
        crm_in_turned_frame(duo_load(&holder->turn), face->normal_xs[lane], face->normal_ys[lane]);
    crm_duo tangent = crm_quick_perp(normal);
    crm_duo corner = crm_in_turned_frame(duo_load(&other->axis), own->xs[standoff.corner & 1],
                                         own->ys[standoff.corner & 1]);
    crm_duo placed = duo_add(corner, duo_sub(duo_load(&other->origin), duo_load(&holder->origin)));
    crm_duo level = duo_all(face->levels[lane]);
    crm_duo height = duo_sub(duo_total(duo_mul(normal, placed)), level);
    crm_duo along = duo_total(duo_mul(tangent, placed));
    crm_duo start = duo_mul(duo_all(face->starts[lane]), duo_all(holder->stretch));
    crm_duo end = duo_mul(duo_all(face->ends[lane]), duo_all(holder->stretch));
    crm_duo foot = duo_min(duo_max(along, start), end);

    // The face's normal, from b toward a.
    static const double signs[2] = {-1, 1};
    crm_duo direction = duo_add(duo_mul(normal, duo_all(signs[standoff.holder])), duo_all(0));
    double gap =
        apart_too ? crm_round_face_end(&direction, height, duo_sub(along, foot)) : duo_x(height);

    // Where b is touched: at its corner, or on its face.
    crm_duo spots[2] = {corner, duo_blend(normal, level, tangent, foot)};
    crm_duo spot = duo_add(duo_load(&forms[1].origin), spots[standoff.holder]);
    touch->gap = gap - (forms[0].radius + forms[1].radius);
    duo_store(&touch->normal, direction);
    duo_store(&touch->point, duo_add(spot, duo_mul(direction, duo_all(forms[1].radius))));
    touch->lap = duo_x(duo_min(duo_sub(along, start), duo_sub(end, along)));
    touch->span = crm_min(touch->lap, 0);
}

// The form whose face is touched. -1, for the general path, if two faces or two corners come
// close to a tie. The answer is the same with `avx2` and without.
int crm_touch_forms(const crm_form forms[2], bool avx2, crm_touch *touch);

#endif
