// Making, checking and holding shapes.
#include "shape/shape.h"

#include "base/digest.h"
#include "base/duo.h"

CRM_INLINE carom_shape plain_shape(carom_shape_kind kind, carom_vec origin, carom_vec extent,
                                   double radius) {
    // Written in pairs, as the caller will copy it: a load that spans two stores stalls.
    double kind_bits = 0;
    memcpy(&kind_bits, &kind, sizeof kind);
    carom_shape shape;
    duo_store(&shape.origin, duo_from(origin));
    duo_store(&shape.extent, duo_from(extent));
    duo_store(&shape.turn, duo_of(1, 0));
    duo_store((char *)&shape + offsetof(carom_shape, radius), duo_of(radius, kind_bits));
    return shape;
}

carom_shape carom_point(double x, double y) {
    return plain_shape(CAROM_POINT, crm_vec(x, y), crm_vec(0, 0), 0);
}

carom_shape carom_circle(double x, double y, double radius) {
    return plain_shape(CAROM_CIRCLE, crm_vec(x, y), crm_vec(0, 0), radius);
}

carom_shape carom_box(double x, double y, double width, double height) {
    return plain_shape(CAROM_BOX, crm_vec(x, y), crm_vec(width, height), 0);
}

carom_shape carom_rounded_box(double x, double y, double width, double height, double radius) {
    if (!(width >= 0 && height >= 0 && radius >= 0 && radius <= CAROM_MAX_NUMBER)) {
        return plain_shape(CAROM_BOX, crm_vec(x, y), crm_vec(width, height), radius);
    }
    // A multiple of 2^-26 comes off the sides and goes back on without rounding, so faces stay
    // exact.
    const double grain = 67108864.0;
    radius = floor(crm_min(radius, crm_min(width, height) / 2) * grain) / grain;
    return plain_shape(CAROM_BOX, crm_vec(x + radius, y + radius),
                       crm_vec(width - 2 * radius, height - 2 * radius), radius);
}

carom_shape carom_segment(carom_vec a, carom_vec b) {
    return plain_shape(CAROM_SEGMENT, a, crm_sub(b, a), 0);
}

carom_shape carom_capsule(carom_vec a, carom_vec b, double radius) {
    return plain_shape(CAROM_CAPSULE, a, crm_sub(b, a), radius);
}

static const char *shape_kind_name(carom_shape_kind kind) {
    static const char *const names[] = {"no shape",   "a point",   "a circle",  "a box",
                                        "a segment",  "a capsule", "a polygon", "a compound",
                                        "a tile map", "a mask"};
    return (unsigned)kind <= CAROM_MASK ? names[kind] : "of no known kind";
}

static bool check_shape_form(const char *name, const carom_shape *shape) {
    bool may_turn = false;
    bool sound = true;
    switch (shape->kind) {
    case CAROM_POINT:
    case CAROM_CIRCLE:
        sound = crm_is_zero(shape->extent);
        break;
    case CAROM_BOX:
        may_turn = true;
        if (!crm_check_size_field(name, ".width", shape->extent.x) ||
            !crm_check_size_field(name, ".height", shape->extent.y)) {
            return false;
        }
        break;
    case CAROM_SEGMENT:
    case CAROM_CAPSULE:
        if (!crm_check_field(name, ".b.x", shape->origin.x + shape->extent.x) ||
            !crm_check_field(name, ".b.y", shape->origin.y + shape->extent.y)) {
            return false;
        }
        break;
    default:
        sound = shape->data && shape->data->type->kind == shape->kind;
        may_turn = sound && shape->data->type->turned_bounds;
    }
    if (crm_is_turned(shape)) {
        sound = sound && may_turn && crm_is_turn(shape->turn);
    }
    return sound || carom_set_error(CAROM_ERROR_ARGUMENT, "%s has fields that do not suit %s", name,
                                    shape_kind_name(shape->kind));
}

bool crm_check_shape_fully(const char *name, const carom_shape *shape) {
    if (shape->kind < CAROM_POINT || shape->kind > CAROM_MASK) {
        return carom_set_error(CAROM_ERROR_ARGUMENT,
                               "%s is %s: it is zeroed, or the call that made it failed", name,
                               shape_kind_name(shape->kind));
    }
    return crm_check_vec(name, shape->origin) &&
           crm_check_size_field(name, ".radius", shape->radius) && check_shape_form(name, shape);
}

bool crm_check_kind(const char *name, const carom_shape *shape, carom_shape_kind kind) {
    return crm_check_shape(name, shape) &&
           (shape->kind == kind ||
            carom_set_error(CAROM_ERROR_ARGUMENT, "%s is %s, and must be %s", name,
                            shape_kind_name(shape->kind), shape_kind_name(kind)));
}

bool carom_shape_is_valid(carom_shape shape) {
    return crm_check_shape("shape", &shape);
}

void carom_shape_retain(carom_shape shape) {
    if (crm_has_data(&shape) && shape.data) {
        crm_atomic_add(&shape.data->references, 1);
    }
}

void carom_shape_release(carom_shape shape) {
    if (crm_has_data(&shape) && shape.data && crm_atomic_add(&shape.data->references, -1) == 0) {
        shape.data->type->destroy(shape.data);
    }
}

uint64_t crm_digest_shape(uint64_t digest, const carom_shape *shape) {
    digest = crm_digest_vec(crm_digest(digest, (uint64_t)shape->kind), shape->origin);
    digest = crm_digest_number(crm_digest_vec(digest, shape->turn), shape->radius);
    return crm_has_data(shape) ? crm_digest(digest, shape->data->digest)
                               : crm_digest_vec(digest, shape->extent);
}
