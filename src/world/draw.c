// What debug drawing shows of a world, a shape, a list of hits and a trail.
#include "world/gather.h"
#include "world/sketch.h"

static bool check_role(carom_role role) {
    return (unsigned)role < CAROM_ROLE_COUNT ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "role is %d, not a carom_role", (int)role);
}

carom_color carom_role_color(carom_role role) {
    static const carom_color colors[CAROM_ROLE_COUNT] = {
        [CAROM_ROLE_SOLID] = {90, 175, 255, 255},     [CAROM_ROLE_FIXED] = {145, 155, 175, 255},
        [CAROM_ROLE_ONE_WAY] = {255, 175, 60, 255},   [CAROM_ROLE_SENSOR] = {200, 130, 255, 255},
        [CAROM_ROLE_CHARACTER] = {95, 225, 140, 255}, [CAROM_ROLE_CONTACT] = {255, 85, 95, 255},
        [CAROM_ROLE_NORMAL] = {255, 235, 110, 255},   [CAROM_ROLE_TRAIL] = {110, 225, 225, 255},
        [CAROM_ROLE_CELL] = {70, 80, 100, 255},
    };
    return check_role(role) ? colors[role] : (carom_color){0, 0, 0, 0};
}

typedef struct part_drawing {
    crm_sketch *sketch;
    carom_role role;
} part_drawing;

static bool draw_part(void *context, const carom_part *part, carom_body body) {
    const part_drawing *drawing = context;
    bool one_way = !crm_is_zero(part->one_way) && drawing->role != CAROM_ROLE_SENSOR;
    crm_sketch_style(drawing->sketch, one_way ? CAROM_ROLE_ONE_WAY : drawing->role, body);
    crm_sketch_convex(drawing->sketch, &part->shape, one_way ? part->one_way : crm_vec(0, 0));
    return !drawing->sketch->failed;
}

static void draw_parts(crm_sketch *sketch, const carom_shape *shape, carom_vec one_way,
                       carom_body body, carom_role role) {
    crm_reach reach = crm_reach_of(sketch->view);
    part_drawing drawing = {sketch, role};
    (void)crm_visit_body(shape, one_way, body, &reach, draw_part, &drawing);
}

static carom_role role_of_body(const crm_body *body) {
    if (body->flags & CRM_BODY_SENSOR) {
        return CAROM_ROLE_SENSOR;
    }
    if (body->flags & CRM_BODY_CHARACTER) {
        return CAROM_ROLE_CHARACTER;
    }
    return body->flags & CRM_BODY_FIXED ? CAROM_ROLE_FIXED : CAROM_ROLE_SOLID;
}

static void draw_contact(crm_sketch *sketch, carom_body body, carom_vec point, carom_vec normal) {
    crm_sketch_style(sketch, CAROM_ROLE_CONTACT, body);
    crm_sketch_dot(sketch, point);
    if (!crm_is_zero(normal)) {
        crm_sketch_style(sketch, CAROM_ROLE_NORMAL, body);
        crm_sketch_arrow(sketch, point, normal);
    }
}

static void draw_index_cell(void *context, carom_bounds cell, int depth) {
    (void)depth;
    carom_vec outline[] = {
        cell.min, {cell.max.x, cell.min.y}, cell.max, {cell.min.x, cell.max.y}, cell.min};
    crm_sketch_line(context, outline, 5);
}

typedef CRM_LIST(carom_body) drawn_bodies;

// Lists the bodies whose extents touch a box. The index is fresh for the selection.
static void list_bodies_in(crm_sketch *sketch, const carom_world *world, crm_selection selection,
                           carom_bounds box, drawn_bodies *list) {
    carom_vec size = crm_bounds_size(box);
    carom_shape probe = carom_box(box.min.x, box.min.y, size.x, size.y);
    list->count = 0;
    size_t count =
        crm_gather(world, &selection, CRM_TOUCH_PROBE, &probe, list->items, list->capacity);
    if (count > list->capacity) {
        if (sketch->failed || !CRM_RESERVE(&sketch->canvas.allocator, *list, count)) {
            sketch->failed = true;
            return;
        }
        (void)crm_gather(world, &selection, CRM_TOUCH_PROBE, &probe, list->items, count);
    }
    list->count = count;
}

static void draw_pair(crm_sketch *sketch, carom_body handle, const crm_body *mover,
                      const crm_body *obstacle) {
    carom_penetration contact = crm_contact(&mover->shape, &obstacle->shape);
    sketch->failed = sketch->failed || contact.status != CAROM_OK;
    if (contact.hit) {
        draw_contact(sketch, handle, contact.point, contact.normal);
    }
}

// Searches round each body in view, so the cost follows the view and not the world, and the list of
// carom_world_pairs is left alone.
static void draw_pair_contacts(crm_sketch *sketch, const carom_world *world, uint32_t layers,
                               const drawn_bodies *visible) {
    drawn_bodies near = {0};
    for (size_t i = 0; i < visible->count && !sketch->failed; i++) {
        carom_body handle = visible->items[i];
        const crm_body *a = &world->bodies.items[crm_body_slot(handle)];
        carom_bounds seen = crm_bounds_common(crm_shape_extent(&a->shape), sketch->view);
        list_bodies_in(sketch, world, crm_partners_of(world, handle), seen, &near);
        for (size_t j = 0; j < near.count; j++) {
            const crm_body *b = &world->bodies.items[crm_body_slot(near.items[j])];
            if (b > a && (b->layer & layers)) {
                bool scenery = (b->flags & CRM_BODY_FIXED) != 0;
                draw_pair(sketch, scenery ? handle : near.items[j], scenery ? a : b,
                          scenery ? b : a);
            }
        }
    }
    CRM_LIST_FREE(&sketch->canvas.allocator, near);
}

static void draw_kept_trails(crm_sketch *sketch, const carom_world *world, uint32_t layers) {
    for (size_t i = 0; i < world->trails.count; i++) {
        const crm_kept_trail *kept = &world->trails.items[i];
        if (!(world->bodies.items[kept->slot].layer & layers)) {
            continue;
        }
        crm_sketch_style(sketch, CAROM_ROLE_TRAIL, crm_world_handle(world, kept->slot));
        crm_sketch_line(sketch, kept->trail.points, kept->trail.point_count);
        for (uint32_t j = 0; j < kept->trail.hit_count; j++) {
            const carom_hit *hit = &kept->trail.hits[j];
            draw_contact(sketch, hit->body, hit->point, hit->normal);
        }
    }
}

bool carom_draw_world(const carom_canvas *canvas, carom_world *world, const carom_draw_def *def) {
    carom_draw_def options = def ? *def : (carom_draw_def){.contacts = false};
    uint32_t layers = crm_bits_or(options.layer, CAROM_ALL_LAYERS);
    crm_sketch sketch;
    if (!crm_check_pointer("world", world) || !crm_sketch_begin(&sketch, canvas)) {
        return false;
    }
    // A body on a layer that is drawn may meet another through one that is not.
    if (!crm_broad_refresh(world->broad, options.contacts ? CAROM_ALL_LAYERS : layers)) {
        sketch.failed = true;
        return crm_sketch_finish(&sketch);
    }
    if (options.cells) {
        crm_sketch_style(&sketch, CAROM_ROLE_CELL, 0);
        crm_broad_cells(world->broad, sketch.view, draw_index_cell, &sketch);
    }
    drawn_bodies visible = {0};
    list_bodies_in(&sketch, world, (crm_selection){.layers = layers}, sketch.view, &visible);
    for (size_t i = 0; i < visible.count && !options.hide_shapes; i++) {
        const crm_body *body = &world->bodies.items[crm_body_slot(visible.items[i])];
        draw_parts(&sketch, &body->shape, body->one_way, visible.items[i], role_of_body(body));
    }
    draw_kept_trails(&sketch, world, layers);
    if (options.contacts) {
        draw_pair_contacts(&sketch, world, layers, &visible);
    }
    CRM_LIST_FREE(&sketch.canvas.allocator, visible);
    return crm_sketch_finish(&sketch);
}

bool carom_draw_shape(const carom_canvas *canvas, carom_shape shape, carom_role role) {
    crm_sketch sketch;
    if (!crm_check_shape("shape", &shape) || !check_role(role) ||
        !crm_sketch_begin(&sketch, canvas)) {
        return false;
    }
    draw_parts(&sketch, &shape, crm_vec(0, 0), 0, role);
    return crm_sketch_finish(&sketch);
}

bool carom_draw_hits(const carom_canvas *canvas, const carom_hit *hits, size_t count) {
    if (!crm_check_array("hits", hits, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (hits[i].hit && !(crm_check_vec("hit.point", hits[i].point) &&
                             crm_check_vec("hit.normal", hits[i].normal))) {
            return crm_blame_index("hits", i);
        }
    }
    crm_sketch sketch;
    if (!crm_sketch_begin(&sketch, canvas)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (hits[i].hit) {
            draw_contact(&sketch, hits[i].body, hits[i].point, crm_unit(hits[i].normal));
        }
    }
    return crm_sketch_finish(&sketch);
}

bool carom_draw_trail(const carom_canvas *canvas, const carom_vec *points, size_t count) {
    if (!crm_check_array("points", points, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_vec("point", points[i])) {
            return crm_blame_index("points", i);
        }
    }
    crm_sketch sketch;
    if (!crm_sketch_begin(&sketch, canvas)) {
        return false;
    }
    crm_sketch_style(&sketch, CAROM_ROLE_TRAIL, 0);
    crm_sketch_line(&sketch, points, count);
    return crm_sketch_finish(&sketch);
}
