// The life of a world, its slots, and the few places where a body changes.
#include "world/sensing.h"

#include <inttypes.h>

carom_world *carom_world_new(const carom_world_def *def) {
    carom_allocator allocator = def ? def->allocator : (carom_allocator){0};
    if (!crm_check_arithmetic() || !crm_check_allocator(&allocator)) {
        return NULL;
    }
    carom_world *world = crm_allocate(&allocator, 1, sizeof *world);
    if (!world) {
        return NULL;
    }
    *world = (carom_world){.allocator = allocator};
    world->sensing.rows.allocator = &world->allocator;
    world->broad = crm_broad_new(&world->allocator, def ? def->simd : CAROM_SIMD_BEST);
    world->identity = world->broad ? crm_identity_new(&allocator) : NULL;
    if (!world->identity) {
        carom_world_free(world);
        return NULL;
    }
    world->sensing.rows.kernels = world->broad->rows.kernels;
    return world;
}

void carom_world_free(carom_world *world) {
    if (!world) {
        return;
    }
    for (size_t slot = 0; slot < world->bodies.count; slot++) {
        carom_shape_release(world->bodies.items[slot].shape);
    }
    carom_allocator allocator = world->allocator;
    if (world->stepper) {
        world->free_stepper(world->stepper);
    }
    crm_broad_free(world->broad);
    crm_identity_release(world->identity);
    CRM_LIST_FREE(&allocator, world->move_hits);
    CRM_LIST_FREE(&allocator, world->move_path);
    crm_free_push_scratch(&allocator, &world->pushing);
    CRM_LIST_FREE(&allocator, world->pairs);
    CRM_LIST_FREE(&allocator, world->trail_places);
    crm_free_sensing(world);
    crm_free_pacing(world);
#define FREE_STATE_LIST(type, name) CRM_LIST_FREE(&allocator, world->name);
    CRM_STATE_LISTS(FREE_STATE_LIST)
    crm_free(&allocator, world, 1, sizeof *world);
}

size_t carom_world_bodies(const carom_world *world, carom_body *bodies, size_t capacity) {
    if (!crm_check_pointer("world", world) || !crm_check_array("bodies", bodies, capacity)) {
        return 0;
    }
    size_t written = 0;
    for (uint32_t slot = 0; written < capacity && written < world->body_count; slot++) {
        if (world->bodies.items[slot].flags & CRM_BODY_ALIVE) {
            bodies[written++] = crm_world_handle(world, slot);
        }
    }
    return world->body_count;
}

void crm_refuse_body(const carom_world *world, carom_body body) {
    if (crm_check_pointer("world", world)) {
        carom_set_error(CAROM_ERROR_STALE_BODY, "body is 0x%" PRIx64 ", %s", body,
                        body ? "which was removed or is not of this world" : "the null handle");
    }
}

bool crm_world_reserve(carom_world *world, size_t extra) {
    size_t fresh = extra > world->free_count ? extra - world->free_count : 0;
    if (fresh > CAROM_MAX_BODIES - world->bodies.count) {
        return carom_set_error(CAROM_ERROR_LIMIT,
                               "count is %zu, and a world holds at most 2^26 bodies", extra);
    }
    size_t slots = world->bodies.count + fresh;
    return CRM_RESERVE(&world->allocator, world->bodies, slots) &&
           crm_broad_reserve(world->broad, slots);
}

static uint32_t take_slot(carom_world *world) {
    if (world->free_count) {
        uint32_t slot = world->first_free;
        world->first_free = world->bodies.items[slot].next_free;
        world->free_count--;
        return slot;
    }
    world->bodies.items[world->bodies.count] = (crm_body){.generation = 1};
    return (uint32_t)world->bodies.count++;
}

// Scaled first, since the square of a very short vector is zero.
static carom_vec open_direction(carom_vec one_way) {
    double size = crm_max(fabs(one_way.x), fabs(one_way.y));
    return size > 0 ? crm_unit(crm_vec(one_way.x / size + 0.0, one_way.y / size + 0.0))
                    : crm_vec(0, 0);
}

void crm_world_file_body(carom_world *world, uint32_t slot) {
    const crm_body *body = &world->bodies.items[slot];
    crm_broad_put(world->broad, slot, crm_shape_extent(&body->shape), crm_role_of_body(body));
    world->broad->stamps[slot] = crm_stamp_of(body);
}

void crm_world_configure(carom_world *world, uint32_t slot, const carom_body_def *def) {
    crm_body *body = &world->bodies.items[slot];
    crm_disturb(world, slot);
    world->sensor_count += def->sensor;
    world->sensor_count -= (body->flags & CRM_BODY_SENSOR) != 0;
    body->flags &= ~(uint32_t)(CRM_BODY_SENSOR | CRM_BODY_FIXED | CRM_BODY_PUSHABLE);
    body->flags |= def->pushable ? CRM_BODY_PUSHABLE : 0U;
    body->flags |= (def->sensor ? CRM_BODY_SENSOR : 0U) | (def->fixed ? CRM_BODY_FIXED : 0U);
    body->layer = crm_bits_or(def->layer, CAROM_DEFAULT_LAYER);
    body->hits = crm_bits_or(def->hits, CAROM_ALL_LAYERS);
    body->ignore = def->ignore;
    body->user = def->user;
    // Scaling again could change the last bit of options that were only read and set back.
    if (def->one_way.x != body->one_way.x || def->one_way.y != body->one_way.y) {
        body->one_way = open_direction(def->one_way);
    }
    crm_set_motion(world, slot, def);
    crm_world_file_body(world, slot);
    crm_note_arrival(world, slot);
}

static void store_body_shape(crm_body *body, const carom_shape *shape) {
    bool simple = !crm_has_data(shape) && !crm_is_turned(shape) &&
                  fabs(shape->extent.x) + fabs(shape->extent.y) + shape->radius <= CRM_SIMPLE_RANGE;
    body->flags = (body->flags & ~(uint32_t)CRM_BODY_SIMPLE) | (simple ? CRM_BODY_SIMPLE : 0U);
    body->shape = *shape;
}

carom_body crm_world_insert(carom_world *world, const carom_shape *shape,
                            const carom_body_def *def) {
    uint32_t slot = take_slot(world);
    crm_body *body = &world->bodies.items[slot];
    body->flags = CRM_BODY_ALIVE;
    store_body_shape(body, shape);
    carom_shape_retain(*shape);
    world->body_count++;
    crm_world_configure(world, slot, def);
    return crm_world_handle(world, slot);
}

void crm_world_erase(carom_world *world, uint32_t slot) {
    crm_body *body = &world->bodies.items[slot];
    crm_disturb(world, slot);
    crm_end_stays_of(world, slot);
    crm_drop_pace(world, slot);
    crm_drop_trail(world, slot);
    world->sensor_count -= (body->flags & CRM_BODY_SENSOR) != 0;
    crm_drop_projectile(world, slot);
    crm_drop_actor(world, slot);
    crm_broad_remove(world->broad, slot);
    world->broad->stamps[slot] = 0;
    carom_shape_release(body->shape);
    *body = (crm_body){.generation = body->generation};
    world->body_count--;
    // A slot that has used every generation is retired, so that no old handle comes back to life.
    if (body->generation < UINT32_MAX) {
        body->generation++;
        body->next_free = world->first_free;
        world->first_free = slot;
        world->free_count++;
    }
}

CRM_NOINLINE void crm_world_index_body(carom_world *world, uint32_t slot) {
    crm_broad_move(world->broad, slot, crm_shape_extent(&world->bodies.items[slot].shape));
}

carom_shape crm_world_reshape(carom_world *world, uint32_t slot, const carom_shape *shape) {
    crm_body *body = &world->bodies.items[slot];
    carom_shape old = body->shape;
    crm_disturb(world, slot);
    store_body_shape(body, shape);
    crm_world_file_body(world, slot);
    crm_note_arrival(world, slot);
    return old;
}
