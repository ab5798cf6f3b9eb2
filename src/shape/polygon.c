// Turns a user's list of points into a shape.
#include "base/tolerance.h"
#include "shape/compound.h"
#include "shape/convex.h"
#include "shape/mesh.h"
#include "shape/ring.h"

#include <carom/polygon.h>

typedef struct piece_list {
    CRM_LIST(crm_piece) pieces;
    carom_polygon_def def;
} piece_list;

static bool check_point_list(const carom_vec *points, size_t count, size_t fewest,
                             const carom_polygon_def *def) {
    if (count < fewest || count > CAROM_MAX_POINTS) {
        return carom_set_error(count < fewest ? CAROM_ERROR_ARGUMENT : CAROM_ERROR_LIMIT,
                               "count is %zu, and must be from %zu to %d", count, fewest,
                               CAROM_MAX_POINTS);
    }
    if (!crm_check_pointer("points", points) || !crm_check_size("def.radius", def->radius) ||
        !crm_check_allocator(&def->allocator)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_vec("point", points[i])) {
            return crm_blame_index("points", i);
        }
    }
    return true;
}

// Makes one shape of the list, if all went well, and frees the list.
static carom_shape finish_piece_list(piece_list *list, bool sound) {
    carom_shape shape = {0};
    if (sound && list->pieces.count == 1 && list->pieces.items[0].index == 0) {
        shape = list->pieces.items[0].shape;
        carom_shape_retain(shape);
    } else if (sound) {
        shape = crm_compound_new(list->pieces.items, list->pieces.count, &list->def.allocator);
    }
    for (size_t i = 0; i < list->pieces.count; i++) {
        carom_shape_release(list->pieces.items[i].shape);
    }
    CRM_LIST_FREE(&list->def.allocator, list->pieces);
    return shape;
}

static bool add_polygon_piece(void *context, const carom_vec *corners, int count) {
    piece_list *list = context;
    size_t index = list->pieces.count;
    if (!CRM_RESERVE(&list->def.allocator, list->pieces, index + 1)) {
        return false;
    }
    carom_shape shape = crm_convex_new(corners, count, list->def.radius, &list->def.allocator);
    list->pieces.items[list->pieces.count++] = (crm_piece){shape, {0, 0}, (int32_t)index};
    return shape.kind != CAROM_NO_SHAPE;
}

static bool triangulate_points(const carom_vec *points, size_t count, crm_mesh *mesh) {
    carom_vec *ring = crm_allocate(mesh->allocator, count + 1, sizeof *ring);
    if (!ring) {
        return false;
    }
    crm_mesh_fault fault =
        crm_triangulate(ring, crm_tidy_ring(points, count, CRM_FLUSH, ring), mesh);
    if (fault.why == CAROM_ERROR_ARGUMENT) {
        // Tidying can turn a touch into a crossing, so the points as given have the last word.
        mesh->corners.count = 0;
        fault = crm_triangulate(ring, crm_tidy_ring(points, count, 0, ring), mesh);
    }
    crm_free(mesh->allocator, ring, count + 1, sizeof *ring);
    if (fault.why == CAROM_ERROR_ARGUMENT) {
        return carom_set_error(fault.why,
                               "points make an outline that crosses itself at (%.10g, %.10g)",
                               fault.place.x, fault.place.y);
    }
    return fault.why == CAROM_OK &&
           (mesh->corners.count > 0 ||
            carom_set_error(CAROM_ERROR_ARGUMENT,
                            "points from (%.10g, %.10g) on enclose no area: make a chain of them",
                            points[0].x, points[0].y));
}

carom_shape carom_polygon_new(const carom_vec *points, size_t count, const carom_polygon_def *def) {
    crm_piece few[8];
    piece_list list = {CRM_LIST_ON(few), def ? *def : (carom_polygon_def){0}};
    crm_mesh mesh = {.allocator = &list.def.allocator};
    bool sound = check_point_list(points, count, 3, &list.def) &&
                 triangulate_points(points, count, &mesh) &&
                 crm_merge_mesh(&mesh, add_polygon_piece, &list);
    CRM_LIST_FREE(mesh.allocator, mesh.corners);
    return finish_piece_list(&list, sound);
}

static carom_shape chain_link(carom_vec start, carom_vec end, double radius) {
    return radius > 0 ? carom_capsule(start, end, radius) : carom_segment(start, end);
}

carom_shape carom_chain_new(const carom_vec *points, size_t count, const carom_polygon_def *def) {
    piece_list list = {.def = def ? *def : (carom_polygon_def){0}};
    bool sound = check_point_list(points, count, 2, &list.def) &&
                 CRM_RESERVE(&list.def.allocator, list.pieces, count);
    for (size_t i = 0; sound && i + 1 < count; i++) {
        bool last_chance = i + 2 == count && list.pieces.count == 0;
        if (crm_compare_points(points[i], points[i + 1]) != 0 || last_chance) {
            list.pieces.items[list.pieces.count++] = (crm_piece){
                chain_link(points[i], points[i + 1], list.def.radius), {0, 0}, (int32_t)i};
        }
    }
    return finish_piece_list(&list, sound);
}
