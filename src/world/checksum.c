// A digest of a world's state, field by field, so that pointers, padding, byte order and the width
// of size_t have no say in it.
#include "base/digest.h"
#include "world/world.h"

#include <carom/snapshot.h>

CRM_INLINE uint64_t digest_halves(uint64_t digest, uint32_t high, uint32_t low) {
    return crm_digest(digest, (uint64_t)high << 32 | low);
}

// One function for each type in CRM_STATE_LISTS and CRM_STATE_VALUES, which finds it by name.

static uint64_t digest_uint32_t(const uint32_t *value) {
    return *value;
}

static uint64_t digest_uint64_t(const uint64_t *value) {
    return *value;
}

static uint64_t digest_size_t(const size_t *value) {
    return *value;
}

static uint64_t digest_crm_body(const crm_body *body) {
    uint64_t digest = digest_halves(0, body->generation, body->flags);
    if (!(body->flags & CRM_BODY_ALIVE)) {
        return crm_digest(digest, body->next_free);
    }
    digest = digest_halves(digest, body->layer, body->hits);
    digest = crm_digest(digest, body->ignore);
    digest = crm_digest_vec(digest, body->one_way);
    digest = digest_halves(digest, body->actor, body->projectile);
    digest = digest_halves(digest, body->stay, body->paced);
    return crm_digest(digest, crm_digest_shape(0, &body->shape));
}

static uint64_t digest_gait(uint64_t digest, const crm_gait *gait) {
    const double numbers[] = {gait->floor_cosine, gait->floor_slope, gait->step_height,
                              gait->nudge,        gait->max_speed,   gait->max_fall_speed,
                              gait->floor_degrees};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        digest = crm_digest_number(digest, numbers[i]);
    }
    return digest_halves(crm_digest_vec(digest, gait->up), gait->top_down, gait->whole_pixels);
}

static uint64_t digest_crm_actor(const crm_actor *actor) {
    uint64_t digest = digest_halves(0, actor->slot, actor->restitution.set);
    digest = crm_digest_number(digest, actor->restitution.value);
    digest = digest_gait(digest, &actor->gait);
    digest = crm_digest_vec(digest, actor->velocity);
    digest = crm_digest_vec(digest, actor->fractions.remainder);
    digest = crm_digest_vec(digest, actor->fractions.residue);
    digest = crm_digest(crm_digest_number(digest, actor->air_time), actor->stood);
    digest = crm_digest(digest, actor->dropped_from);
    digest = crm_digest_vec(digest, actor->dropped_normal);
    digest = crm_digest_vec(digest, actor->request);
    digest = crm_digest_vec(digest, actor->request_origin);
    digest = crm_digest(digest, actor->carrier);
    digest = crm_digest(digest, actor->crusher);
    digest = crm_digest_vec(digest, actor->crusher_side);
    digest = crm_digest_vec(digest, actor->surface_velocity);
    return crm_digest(digest, actor->pushed_at);
}

static uint64_t digest_crm_projectile(const crm_projectile *projectile) {
    uint64_t digest = crm_digest(0, projectile->slot);
    digest = crm_digest_vec(digest, projectile->velocity);
    digest = crm_digest_vec(digest, projectile->acceleration);
    digest = crm_digest_number(digest, projectile->restitution);
    digest = crm_digest_number(digest, projectile->mass);
    return crm_digest_number(digest, projectile->friction);
}

static uint64_t digest_crm_wakefulness(const crm_wakefulness *wakefulness) {
    return digest_halves(0, wakefulness->awake, wakefulness->support_lost);
}

static uint64_t digest_crm_disturbance(const crm_disturbance *where) {
    return crm_digest_vec(crm_digest_vec(0, where->min), where->max);
}

static uint64_t digest_crm_paced(const crm_paced *paced) {
    uint64_t digest = crm_digest_vec(crm_digest(0, paced->slot), paced->pacer.speed);
    return crm_digest_vec(digest, paced->pacer.fraction);
}

static uint64_t digest_hit(uint64_t digest, const carom_hit *hit) {
    digest = crm_digest_number(crm_digest(digest, hit->body), hit->time);
    digest = crm_digest_vec(crm_digest_vec(digest, hit->point), hit->normal);
    digest = digest_halves(digest, (uint32_t)hit->cell.x, (uint32_t)hit->cell.y);
    digest = digest_halves(digest, (uint32_t)hit->part, (uint32_t)hit->status);
    return digest_halves(digest, hit->hit, hit->inside);
}

static uint64_t digest_crm_kept_trail(const crm_kept_trail *kept) {
    const carom_trail *trail = &kept->trail;
    uint64_t digest =
        digest_halves(crm_digest(0, kept->slot), trail->point_count, trail->hit_count);
    for (uint32_t i = 0; i < trail->point_count; i++) {
        digest = crm_digest_vec(digest, trail->points[i]);
    }
    for (uint32_t i = 0; i < trail->hit_count; i++) {
        digest = digest_hit(digest, &trail->hits[i]);
    }
    return digest;
}

static uint64_t digest_crm_stay(const crm_stay *stay) {
    uint64_t digest = digest_halves(0, stay->slots[0], stay->slots[1]);
    digest = digest_halves(digest, stay->newer[0], stay->newer[1]);
    digest = digest_halves(digest, stay->older[0], stay->older[1]);
    return crm_digest(digest, stay->serial);
}

static uint64_t digest_crm_notice(const crm_notice *notice) {
    uint64_t digest = crm_digest(0, notice->event.sensor);
    digest = crm_digest(digest, notice->event.body);
    digest = crm_digest(digest, notice->event.entered);
    return crm_digest(digest, notice->serial);
}

// Each item has a digest of its own, so the processor can work on several at once.
#define DIGEST_STATE_VALUE(type, name) digest = crm_digest(digest, digest_##type(&world->name));
#define DIGEST_STATE_LIST(type, name)                                                              \
    digest = crm_digest(digest, world->name.count);                                                \
    for (size_t i = 0; i < world->name.count; i++) {                                               \
        digest = crm_digest(digest, digest_##type(&world->name.items[i]));                         \
    }

uint64_t carom_world_checksum(const carom_world *world) {
    if (!crm_check_pointer("world", world)) {
        return 0;
    }
    uint64_t digest = 0;
    CRM_STATE_LISTS(DIGEST_STATE_LIST)
    CRM_STATE_VALUES(DIGEST_STATE_VALUE)
    return digest ? digest : 1;
}
