#include "world/world.h"

#include <string.h>

static carom_trail *trail_of(const carom_world *world, uint32_t slot) {
    return world->bodies.items[slot].flags & CRM_BODY_TRAILED
               ? &world->trails.items[world->trail_places.items[slot]].trail
               : NULL;
}

void crm_trail_point(carom_world *world, uint32_t slot, carom_vec origin) {
    carom_trail *trail = trail_of(world, slot);
    if (!trail) {
        return;
    }
    carom_vec point =
        crm_add(origin, crm_anchor_offset(&world->bodies.items[slot].shape, CAROM_CENTER));
    if (trail->point_count && crm_is_zero(crm_sub(point, trail->points[trail->point_count - 1]))) {
        return;
    }
    if (trail->point_count == CAROM_MAX_TRAIL_POINTS) {
        memmove(trail->points, trail->points + 1, --trail->point_count * sizeof point);
    }
    trail->points[trail->point_count++] = point;
}

void crm_trail_hit(carom_world *world, uint32_t slot, const carom_hit *hit) {
    carom_trail *trail = trail_of(world, slot);
    if (!trail) {
        return;
    }
    if (trail->hit_count == CAROM_MAX_TRAIL_HITS) {
        memmove(trail->hits, trail->hits + 1, --trail->hit_count * sizeof *hit);
    }
    trail->hits[trail->hit_count++] = *hit;
}

void crm_trail_step_hit(carom_world *world, const carom_step_hit *hit) {
    carom_hit seen = {.body = hit->b,
                      .time = hit->time,
                      .point = hit->point,
                      .normal = hit->normal,
                      .cell = hit->cell,
                      .part = hit->part,
                      .hit = true,
                      .inside = hit->inside};
    crm_trail_hit(world, crm_body_slot(hit->a), &seen);
    if (world->bodies.items[crm_body_slot(hit->b)].projectile) {
        seen.body = hit->a;
        seen.normal = crm_neg(hit->normal);
        seen.cell = (carom_cell){0, 0};
        seen.part = 0;
        crm_trail_hit(world, crm_body_slot(hit->b), &seen);
    }
}

void crm_drop_trail(carom_world *world, uint32_t slot) {
    if (world->bodies.items[slot].flags & CRM_BODY_TRAILED) {
        uint32_t place = world->trail_places.items[slot];
        const crm_kept_trail *last = &world->trails.items[--world->trails.count];
        world->trail_places.items[last->slot] = place;
        memmove(&world->trails.items[place], last, sizeof *last);
        world->bodies.items[slot].flags &= ~(uint32_t)CRM_BODY_TRAILED;
    }
}

void crm_find_trails(carom_world *world) {
    for (uint32_t place = 0; place < world->trails.count; place++) {
        world->trail_places.items[world->trails.items[place].slot] = place;
    }
}

bool carom_body_keep_trail(carom_world *world, carom_body body, bool keep) {
    crm_body *found = crm_world_body(world, body);
    uint32_t slot = crm_body_slot(body);
    if (!found) {
        return false;
    }
    if (!keep) {
        crm_drop_trail(world, slot);
    } else if (!(found->flags & CRM_BODY_TRAILED)) {
        if (!CRM_RESERVE(&world->allocator, world->trail_places, (size_t)slot + 1) ||
            !CRM_PUSH(&world->allocator, world->trails, (crm_kept_trail){.slot = slot})) {
            return false;
        }
        world->trail_places.count = world->trail_places.capacity;
        world->trail_places.items[slot] = (uint32_t)world->trails.count - 1;
        found->flags |= CRM_BODY_TRAILED;
        crm_trail_point(world, slot, found->shape.origin);
    }
    return true;
}

carom_trail carom_body_trail(const carom_world *world, carom_body body) {
    const carom_trail *trail =
        crm_world_body(world, body) ? trail_of(world, crm_body_slot(body)) : NULL;
    return trail ? *trail : (carom_trail){.point_count = 0};
}
