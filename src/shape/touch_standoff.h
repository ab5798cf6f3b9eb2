// The short cut for two hulls that meet corner to face, or corner to corner.
//
// Each keeps its faces in its own frame, and only the other's corners are brought there. The face
// that has them farthest off, and the nearest of those corners, then give the whole answer.
#ifndef CRM_SHAPE_TOUCH_STANDOFF_H
#define CRM_SHAPE_TOUCH_STANDOFF_H

#include "shape/hull_sum.h"
#include "shape/touch.h"

// A convex shape as corners in a frame of its own. It may point into itself, so it is not copied.
typedef struct crm_form {
    carom_vec origin, turn;
    double radius;
    int count;
    const crm_corner_pair *pairs;
    crm_corner_pair own_pairs[2]; // for all but polygons
} crm_form;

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
    form->pairs = form->own_pairs;
    crm_duo zero = duo_all(0);
    if (shape->kind == CAROM_POLYGON) {
        form->count = crm_convex_of(shape)->count;
        form->pairs = crm_convex_of(shape)->pairs;
    } else if (shape->kind == CAROM_BOX) {
        double w = shape->extent.x;
        double h = shape->extent.y;
        form->count = 4;
        crm_set_corner_pair(&form->own_pairs[0], (crm_duo_vec){duo_of(0, w), zero},
                            (crm_duo_vec){duo_of(0, 1), duo_of(-1, 0)}, duo_of(0, w), zero,
                            duo_of(w, h));
        crm_set_corner_pair(&form->own_pairs[1], (crm_duo_vec){duo_of(w, 0), duo_all(h)},
                            (crm_duo_vec){duo_of(0, -1), duo_of(1, 0)}, duo_of(h, 0),
                            duo_of(-w, -h), zero);
    } else {
        // A segment lies along its x axis. Nothing ever stands before the faces of a lone point.
        crm_duo extent = duo_load(&shape->extent);
        crm_duo length = duo_total(duo_mul(extent, extent));
        bool lone = duo_x(length) < 1e-300;
        if (!lone) {
            length = duo_sqrt(length);
            duo_store(&form->turn, duo_div(extent, length));
        }
        form->count = lone ? 1 : 2;
        crm_set_corner_pair(&form->own_pairs[0], (crm_duo_vec){duo_lows(zero, length), zero},
                            (crm_duo_vec){zero, duo_of(-1, 1)}, duo_all(lone ? INFINITY : 0),
                            duo_lows(zero, duo_neg(length)), duo_lows(length, zero));
    }
}

CRM_INLINE void crm_place_corners(const crm_form *form, carom_vec origin, carom_vec turn,
                                  crm_duo_vec *corners) {
    const crm_corner_pair *pair = form->pairs;
    int left = form->count;
    CRM_ROLLED
    do {
        crm_duo_vec points = crm_rotate_pair(pair->xs, pair->ys, turn);
        *corners++ = (crm_duo_vec){duo_add(points.x, duo_all(origin.x)),
                                   duo_add(points.y, duo_all(origin.y))};
        pair++;
        left -= 2;
    } while (left > 0);
}

// The face of either form that has the other farthest off.
typedef struct crm_standoff {
    double gap; // between the cores, along its normal; minus infinity for two lone points
    int holder, face;
    crm_duo_vec corners[2][CAROM_MAX_VERTICES / 2]; // of each form, in the other's frame
} crm_standoff;

// Fills in how far the corners of one form stand before each face of the holder.
CRM_INLINE crm_duo crm_gaps_before(const crm_form *holder, const crm_form *other,
                                   crm_duo_vec *corners, double *gaps) {
    carom_vec turn = crm_unrotate(other->turn, holder->turn);
    carom_vec shift = crm_unrotate(crm_sub(other->origin, holder->origin), holder->turn);
    int pairs = (other->count + 1) >> 1;
    crm_place_corners(other, shift, turn, corners);
    crm_duo most = duo_all(-INFINITY);
    const crm_corner_pair *faces = holder->pairs;
    CRM_ROLLED
    for (int i = 0; i < holder->count; i += 2, faces++) {
        crm_duo nearest = crm_least_levels(
            (crm_duo_vec){duo_load(faces->normal_xs), duo_load(faces->normal_ys)}, corners, pairs);
        crm_duo gap = duo_sub(nearest, duo_load(faces->levels));
        duo_store(&gaps[i], gap);
        most = duo_max(most, gap);
    }
    return most;
}

// Of equal faces it takes the first, and b's before a's, as the general path does.
CRM_INLINE void crm_standoff_of(const crm_form forms[2], crm_standoff *standoff) {
    double gaps[2 * CAROM_MAX_VERTICES];
    int middle = (forms[1].count + 1) & ~1;
    crm_duo most = crm_gaps_before(&forms[1], &forms[0], standoff->corners[0], gaps);
    most = duo_most(
        duo_max(most, crm_gaps_before(&forms[0], &forms[1], standoff->corners[1], gaps + middle)));
    int face = crm_first_greatest(gaps, middle + forms[0].count, most);
    standoff->gap = duo_x(most);
    standoff->holder = (int)((uint32_t)(face - middle) >> 31); // a comparison becomes a branch
    standoff->face = face - (middle & (standoff->holder - 1));
}

// Which corners are nearest to a face, to within rounding, as bits. To spare a branch that random
// pairs would guess wrong, it takes as long for either form.
CRM_INLINE uint64_t crm_nearest_corners(const crm_form forms[2], const crm_standoff *standoff,
                                        carom_vec normal, double level) {
    const crm_duo_vec *corners = standoff->corners[!standoff->holder];
    int count = forms[!standoff->holder].count;
    int most = forms[0].count > forms[1].count ? forms[0].count : forms[1].count;
    crm_duo front = duo_all(level + standoff->gap + CRM_FLUSH);
    uint64_t found = 0;
    CRM_ROLLED
    for (int i = 0; i < most; i += 2) {
        const crm_duo_vec *two = &corners[i >> 1 & -(i < count)];
        crm_duo levels = duo_blend(duo_all(normal.x), two->x, duo_all(normal.y), two->y);
        found |= (uint64_t)duo_bits(duo_at_most(levels, front)) << i;
    }
    return found & (((uint64_t)1 << count) - 1);
}

CRM_INLINE double crm_lane_of(const crm_duo *duo, int lane) {
    double value;
    memcpy(&value, (const char *)duo + (size_t)lane * sizeof value, sizeof value);
    return value;
}

// False, and leaves it to the general path, if two corners are equally near the face. Without
// `apart_too` it spares a square root, and the gap of cores that are apart is a lower bound.
CRM_INLINE bool crm_touch_at_corner(const crm_form forms[2], const crm_standoff *standoff,
                                    bool apart_too, crm_touch *touch) {
    int holder = standoff->holder;
    const crm_corner_pair *face = &forms[holder].pairs[standoff->face >> 1];
    int lane = standoff->face & 1;
    carom_vec normal = {face->normal_xs[lane], face->normal_ys[lane]};
    uint64_t nearest = crm_nearest_corners(forms, standoff, normal, face->levels[lane]);
    if (CRM_UNLIKELY(nearest == 0 || (nearest & (nearest - 1)))) {
        return false;
    }
    int corner = crm_lowest_bit(nearest);
    const crm_duo_vec *two = &standoff->corners[!holder][corner >> 1];
    double along =
        normal.x * crm_lane_of(&two->y, corner & 1) - normal.y * crm_lane_of(&two->x, corner & 1);
    double foot = crm_clamp(along, face->starts[lane], face->ends[lane]);

    // The face's normal, from b toward a.
    static const double signs[2] = {-1, 1};
    crm_duo turn = duo_mul(duo_load(&forms[holder].turn), duo_all(signs[holder]));
    crm_duo direction =
        duo_add(duo_blend(turn, duo_all(normal.x), duo_perp(turn), duo_all(normal.y)), duo_all(0));
    double gap = standoff->gap;
    if (apart_too) {
        gap = crm_round_face_end(&direction, gap, along - foot);
    }

    // Where b is touched, in its own frame: at its corner, or on its face.
    const crm_corner_pair *own = &forms[!holder].pairs[corner >> 1];
    crm_duo outward = duo_from(normal);
    crm_duo spots[2] = {
        duo_of(own->xs[corner & 1], own->ys[corner & 1]),
        duo_blend(outward, duo_all(face->levels[lane]), duo_perp(outward), duo_all(foot))};
    crm_duo spot = spots[holder];
    turn = duo_load(&forms[1].turn);
    spot = duo_add(duo_load(&forms[1].origin),
                   duo_blend(turn, duo_lows(spot, spot), duo_perp(turn), duo_highs(spot, spot)));
    touch->gap = gap - (forms[0].radius + forms[1].radius);
    duo_store(&touch->normal, direction);
    duo_store(&touch->point, duo_add(spot, duo_mul(direction, duo_all(forms[1].radius))));
    touch->lap = crm_min(along - face->starts[lane], face->ends[lane] - along);
    touch->span = crm_min(touch->lap, 0);
    return true;
}

#endif
