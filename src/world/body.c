// Adding, removing, reading and changing bodies, singly and in bulk. A bulk call checks every item
// before it changes any.
#include "world/sensing.h"

static const carom_body_def default_body_def = {0};

static bool check_body_def(const carom_body_def *def) {
    return !def || (crm_check_vec("def.one_way", def->one_way) && crm_check_motion(def));
}

static bool reserve_bodies(carom_world *world, const carom_body_def *def, size_t count) {
    return crm_world_reserve(world, count) && (!def || crm_reserve_motion(world, def, count));
}

bool crm_check_bodies(const carom_world *world, const carom_body *bodies, size_t count) {
    if (!crm_check_handles(world, bodies, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_is_stamped(world, bodies[i]) && !crm_world_body(world, bodies[i])) {
            return crm_blame_index("bodies", i);
        }
    }
    return true;
}

static bool check_all_shapes(const carom_shape *shapes, size_t count) {
    if (!crm_check_array("shapes", shapes, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_shape("shape", &shapes[i])) {
            return crm_blame_index("shapes", i);
        }
    }
    return true;
}

// Watches the slots that new bodies will take.
static bool watch_arrivals(carom_world *world, const carom_shape *shapes, size_t count,
                           const carom_body_def *def) {
    if (!crm_has_sensors(world) && !def->sensor) {
        return true;
    }
    if (!crm_watch_begin(world, count)) {
        return false;
    }
    uint32_t slot = world->first_free;
    for (size_t i = 0; i < count; i++) {
        bool reused = i < world->free_count;
        slot = reused ? slot : (uint32_t)(world->bodies.count + i - world->free_count);
        crm_watch(world, slot, crm_shape_extent(&shapes[i]));
        slot = reused ? world->bodies.items[slot].next_free : slot;
    }
    return crm_watch_ready(world, shapes, def);
}

carom_body carom_world_add(carom_world *world, carom_shape shape, const carom_body_def *def) {
    const carom_body_def *options = def ? def : &default_body_def;
    if (!crm_check_pointer("world", world) || !crm_check_shape("shape", &shape) ||
        !check_body_def(def) || !reserve_bodies(world, def, 1) ||
        !watch_arrivals(world, &shape, 1, options)) {
        return 0;
    }
    carom_body body = crm_world_insert(world, &shape, options);
    crm_watch_finish(world);
    return body;
}

bool carom_world_add_many(carom_world *world, const carom_shape *shapes, size_t count,
                          const carom_body_def *def, void *const *users, carom_body *bodies) {
    if (!crm_check_pointer("world", world) || !check_body_def(def) ||
        !check_all_shapes(shapes, count) || !reserve_bodies(world, def, count)) {
        return false;
    }
    carom_body_def each = def ? *def : default_body_def;
    if (!watch_arrivals(world, shapes, count, &each)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        each.user = users ? users[i] : each.user;
        carom_body body = crm_world_insert(world, &shapes[i], &each);
        if (bodies) {
            bodies[i] = body;
        }
    }
    crm_watch_finish(world);
    return true;
}

bool carom_body_exists(const carom_world *world, carom_body body) {
    return crm_check_pointer("world", world) && crm_world_has(world, body);
}

size_t carom_bodies_remove(carom_world *world, const carom_body *bodies, size_t count) {
    if (!crm_check_handles(world, bodies, count)) {
        return 0;
    }
    size_t removed = 0;
    for (size_t i = 0; i < count; i++) {
        if (crm_world_has(world, bodies[i])) {
            crm_world_erase(world, crm_body_slot(bodies[i]));
            removed++;
        }
    }
    return removed;
}

bool carom_body_remove(carom_world *world, carom_body body) {
    return carom_bodies_remove(world, &body, 1) == 1;
}

carom_shape carom_body_shape(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? found->shape : (carom_shape){.kind = CAROM_NO_SHAPE};
}

carom_bounds carom_body_bounds(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? crm_shape_bounds(&found->shape) : crm_bounds_at(crm_vec(0, 0));
}

// Retains all before it releases any: a new shape may borrow its data from another of the bodies.
static bool give_shapes(carom_world *world, const carom_body *bodies, size_t count,
                        const carom_shape *shapes) {
    if (!crm_watch_shapes(world, bodies, count, shapes)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        carom_shape_retain(shapes[i]);
    }
    for (size_t i = 0; i < count; i++) {
        carom_shape_release(crm_world_reshape(world, crm_body_slot(bodies[i]), &shapes[i]));
    }
    crm_watch_finish(world);
    return true;
}

// A whole-pixel character's new shape is rounded, as its teleports are.
static bool reshape_bodies(carom_world *world, const carom_body *bodies, size_t count,
                           const carom_shape *shapes) {
    uint32_t flags = 0;
    for (size_t i = 0; world->actors.count && i < count; i++) {
        flags |= world->bodies.items[crm_body_slot(bodies[i])].flags;
    }
    if (!(flags & CRM_BODY_ON_PIXELS)) {
        return give_shapes(world, bodies, count, shapes);
    }
    carom_shape few[8];
    CRM_LIST(carom_shape) rounded = CRM_LIST_ON(few);
    bool sound = CRM_RESERVE(&world->allocator, rounded, count);
    for (size_t i = 0; sound && i < count; i++) {
        rounded.items[i] = shapes[i];
        if (world->bodies.items[crm_body_slot(bodies[i])].flags & CRM_BODY_ON_PIXELS) {
            rounded.items[i].origin = crm_rounded_origin(&shapes[i]);
            sound = crm_check_shape("the rounded shape", &rounded.items[i]);
        }
    }
    sound = sound && give_shapes(world, bodies, count, rounded.items);
    CRM_LIST_FREE(&world->allocator, rounded);
    return sound;
}

bool carom_body_set_shape(carom_world *world, carom_body body, carom_shape shape) {
    if (!crm_world_body(world, body) || !crm_check_shape("shape", &shape)) {
        return false;
    }
    return reshape_bodies(world, &body, 1, &shape);
}

bool carom_bodies_set_shapes(carom_world *world, const carom_body *bodies, size_t count,
                             const carom_shape *shapes) {
    if (!crm_check_bodies(world, bodies, count) || !check_all_shapes(shapes, count)) {
        return false;
    }
    return reshape_bodies(world, bodies, count, shapes);
}

void *carom_body_user(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    return found ? found->user : NULL;
}

carom_body_def carom_body_get_def(const carom_world *world, carom_body body) {
    const crm_body *found = crm_world_body(world, body);
    if (!found) {
        return default_body_def;
    }
    carom_body_def def = {
        .user = found->user,
        .layer = CAROM_SET(found->layer),
        .hits = CAROM_SET(found->hits),
        .ignore = found->ignore,
        .one_way = found->one_way,
        .sensor = (found->flags & CRM_BODY_SENSOR) != 0,
        .pushable = (found->flags & CRM_BODY_PUSHABLE) != 0,
        .fixed = (found->flags & CRM_BODY_FIXED) != 0,
    };
    crm_get_motion(world, crm_body_slot(body), &def);
    return def;
}

bool carom_body_set_def(carom_world *world, carom_body body, const carom_body_def *def) {
    if (!crm_world_body(world, body) || !check_body_def(def) ||
        (def && !crm_reserve_motion(world, def, 1))) {
        return false;
    }
    uint32_t slot = crm_body_slot(body);
    const carom_body_def *options = def ? def : &default_body_def;
    if (crm_has_sensors(world) || options->sensor) {
        if (!crm_watch_begin(world, 1)) {
            return false;
        }
        crm_watch(world, slot, crm_shape_extent(&world->bodies.items[slot].shape));
        if (!crm_watch_ready(world, &world->bodies.items[slot].shape, options)) {
            return false;
        }
    }
    crm_world_configure(world, slot, options);
    crm_watch_finish(world);
    return true;
}
