#include "world/world.h"

#include <string.h>

// Where a body's trail is in the list, or belongs.
static size_t trail_place(const carom_world *world, uint32_t slot) {
    size_t low = 0;
    for (size_t high = world->trails.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (world->trails.items[middle].slot < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static carom_trail *trail_of(const carom_world *world, uint32_t slot) {
    return world->bodies.items[slot].flags & CRM_BODY_TRAILED
               ? &world->trails.items[trail_place(world, slot)].trail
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
        size_t place = trail_place(world, slot);
        crm_kept_trail *kept = &world->trails.items[place];
        memmove(kept, kept + 1, (--world->trails.count - place) * sizeof *kept);
        world->bodies.items[slot].flags &= ~(uint32_t)CRM_BODY_TRAILED;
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
        if (!CRM_RESERVE(&world->allocator, world->trails, world->trails.count + 1)) {
            return false;
        }
        size_t place = trail_place(world, slot);
        crm_kept_trail *kept = &world->trails.items[place];
        memmove(kept + 1, kept, (world->trails.count++ - place) * sizeof *kept);
        *kept = (crm_kept_trail){.slot = slot};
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
