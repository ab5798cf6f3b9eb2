// Takes the turns of a game, and checks what holds for all of them.
#include "monkey/monkey.h"

#include "shape/shape.h"

#include <stdio.h>

#define MOST_TURNS 200
#define CROWDED_TURNS 80
#define MOST_HITS 10000 // a game ends once it is a jam, which is only slow

void break_promise(const char *claim, const char *file, int line) {
    print_error("%s:%d: broken promise: %s\nthe last error: %s\n", file, line, claim,
                carom_last_error().message);
    abort();
}

bool answered(monkey *m) {
    carom_error error = carom_last_error();
    m->status = error.status;
    REQUIRE(!error.status || error.message[0]);
    return !error.status;
}

bool answered_if(monkey *m, bool succeeded) {
    REQUIRE(answered(m) == succeeded);
    return succeeded;
}

bool answered_with(monkey *m, carom_status status) {
    REQUIRE(carom_last_error().status == status);
    return answered(m);
}

void note(monkey *m, uint64_t value) {
    m->digest = crm_digest(m->digest, value);
}

void note_number(monkey *m, double value) {
    REQUIRE(isfinite(value));
    m->digest = crm_digest_number(m->digest, value);
}

void note_vec(monkey *m, carom_vec value) {
    note_number(m, value.x);
    note_number(m, value.y);
}

void note_normal(monkey *m, carom_vec normal) {
    REQUIRE(fabs(crm_length(normal) - 1) < 1e-9);
    note_vec(m, normal);
}

void note_hit(monkey *m, const carom_hit *hit) {
    note(m, hit->hit);
    if (hit->hit) {
        if (m->traced) {
            print_error(
                "  hit %u at %.17g, point (%.17g, %.17g), normal (%.17g, %.17g), inside %d\n",
                carom_body_index(hit->body), hit->time, hit->point.x, hit->point.y, hit->normal.x,
                hit->normal.y, hit->inside);
        }
        REQUIRE(hit->time >= 0);
        m->hits++;
        note(m, hit->body);
        note(m, hit->inside);
        note_number(m, hit->time);
        note_vec(m, hit->point);
        note_normal(m, hit->normal);
    }
}

void note_shape(monkey *m, carom_shape shape) {
    REQUIRE(carom_shape_is_valid(shape));
    m->digest = crm_digest_shape(m->digest, &shape);
}

census *take_census(const monkey *m) {
    census *all = malloc(sizeof *all);
    REQUIRE(all);
    all->unread_events = carom_world_unread_sensor_events(m->world, NULL, 0);
    all->count = carom_world_bodies(m->world, all->bodies, MOST_BODIES);
    for (size_t i = 0; i < all->count; i++) {
        all->shapes[i] = carom_body_shape(m->world, all->bodies[i]);
        all->defs[i] = carom_body_get_def(m->world, all->bodies[i]);
        all->extents[i] = crm_shape_extent(&all->shapes[i]);
        carom_shape_retain(all->shapes[i]);
    }
    return all;
}

void release_census(census *all) {
    for (size_t i = 0; i < all->count; i++) {
        carom_shape_release(all->shapes[i]);
    }
    free(all);
}

bool census_meet(const census *all, size_t a, size_t b) {
    const carom_body_def *first = &all->defs[a];
    const carom_body_def *second = &all->defs[b];
    return a != b && (first->hits.value & second->layer.value) &&
           (second->hits.value & first->layer.value) && first->ignore != all->bodies[b] &&
           second->ignore != all->bodies[a];
}

bool census_senses(const census *all, size_t sensor, size_t body) {
    return all->defs[sensor].sensor && !all->defs[body].sensor && census_meet(all, sensor, body) &&
           !(all->defs[sensor].fixed && all->defs[body].fixed);
}

bool census_near(const census *all, size_t a, size_t b) {
    return crm_bounds_touch(crm_bounds_grown(all->extents[a], 1), all->extents[b]);
}

void print_parts(carom_shape shape) {
    carom_part parts[MOST_PARTS];
    size_t count = carom_shape_parts(shape, EVERYWHERE, parts, COUNT(parts));
    print_error("kind %d, in %zu parts\n", (int)shape.kind, count);
    for (size_t i = 0; i < count && i < COUNT(parts); i++) {
        carom_vec corners[CAROM_MAX_VERTICES];
        size_t corner_count = carom_shape_vertices(parts[i].shape, corners, COUNT(corners));
        print_error("  radius %.17g, one way (%g, %g):", parts[i].shape.radius, parts[i].one_way.x,
                    parts[i].one_way.y);
        for (size_t k = 0; k < corner_count; k++) {
            print_error(" (%.17g, %.17g)", corners[k].x, corners[k].y);
        }
        print_error("\n");
    }
}

bool has_flat_box(carom_shape shape) {
    carom_part parts[256];
    size_t count = carom_shape_parts(shape, EVERYWHERE, parts, COUNT(parts));
    for (size_t i = 0; i < count && i < COUNT(parts); i++) {
        const carom_shape *part = &parts[i].shape;
        if (part->kind == CAROM_BOX && part->radius == 0 &&
            (part->extent.x == 0 || part->extent.y == 0)) {
            return true;
        }
    }
    return false;
}

bool surely_overlap(carom_shape a, carom_shape b, bool one_ways) {
    return reference_gap(a, b, one_ways, 0) < TOO_DEEP && !has_flat_box(a) && !has_flat_box(b);
}

bool surely_clear(carom_shape a, carom_shape b, bool one_ways) {
    return reference_gap(a, b, one_ways, 0) > -0.875 * CAROM_SLOP;
}

static const monkey_turn *draw_turn(monkey *m) {
    const monkey_turn *const lists[] = {
        BODY_TURNS,   BODY_TURNS,   BODY_TURNS,   BODY_TURNS,    MOTION_TURNS, MOTION_TURNS,
        MOTION_TURNS, MOTION_TURNS, MOTION_TURNS, MAKING_TURNS,  MAKING_TURNS, QUERY_TURNS,
        QUERY_TURNS,  PAIR_TURNS,   PAIR_TURNS,   READING_TURNS, CROWD_TURNS,  CROWD_TURNS,
        CROWD_TURNS,  QUERY_TURNS,  INDEX_TURNS,  INDEX_TURNS};
    // The last six are for games with a crowd.
    const monkey_turn *list = lists[draw_below(m, COUNT(lists) - (m->crowded ? 0 : 6))];
    int count = 1;
    while (list[count].take) {
        count++;
    }
    return &list[draw_below(m, count)];
}

static uint64_t digest_owned(const monkey *m) {
    uint64_t digest = 0;
    for (size_t i = 0; i < OWNED_SHAPES; i++) {
        digest = crm_digest_shape(digest, &m->owned[i]);
    }
    return digest;
}

static void check_bodies(const monkey *m) {
    census *all = take_census(m);
    for (size_t i = 0; i < all->count; i++) {
        REQUIRE(carom_shape_is_valid(all->shapes[i]));
        carom_vec velocity = all->defs[i].velocity;
        REQUIRE(fabs(velocity.x) <= CAROM_MAX_NUMBER && fabs(velocity.y) <= CAROM_MAX_NUMBER);
    }
    release_census(all);
}

static void take_turn(monkey *m, const monkey_turn *next) {
    size_t position = m->position;
    size_t allocations = m->heap.allocations;
    uint64_t digest = m->digest;
    uint64_t owned = digest_owned(m);
    if (m->traced) {
        print_error("%s at byte %zu\n", next->name, position);
    }
    carom_clear_error();
    m->status = CAROM_OK;
    next->take(m);
    m->improvised = NULL;
    if (m->traced && m->status) {
        print_error("  refused: %s\n", carom_last_error().message);
    }
    // Only the game that is checked looks after each question: the digest carries that to the
    // other.
    bool changed = next->changes_world && !m->status;
    if (changed || m->rules.checked || m->status == CAROM_ERROR_MEMORY) {
        uint64_t checksum = carom_world_checksum(m->world);
        REQUIRE(changed || checksum == m->checksum);
        m->checksum = checksum;
    }
    REQUIRE(!m->status || digest_owned(m) == owned);
    if (m->status == CAROM_ERROR_MEMORY) {
        REQUIRE(allocations < m->heap.fail_at && m->heap.fail_at <= m->heap.allocations);
        m->position = position;
        m->digest = digest;
        take_turn(m, next);
        return;
    }
    note(m, m->status);
    if (changed) {
        note(m, m->checksum);
    }
    if (changed && m->rules.checked) {
        check_bodies(m);
    }
    if (m->traced) {
        print_error("  digest %016llx\n", (unsigned long long)m->digest);
    }
}

// Every enter has had its exit once all the bodies are gone, and all memory comes back.
static void end_game(monkey *m) {
    carom_body bodies[MOST_BODIES];
    size_t count = carom_world_bodies(m->world, bodies, MOST_BODIES);
    size_t allocations = m->heap.allocations;
    REQUIRE(carom_bodies_remove(m->world, bodies, count) == count);
    REQUIRE(m->heap.allocations == allocations);
    m->checksum = carom_world_checksum(m->world);
    take_turn(m, &(monkey_turn)CHANGE(read_events));
    REQUIRE(m->stays.count == 0);
    carom_index_free(m->boxes.index);
    carom_world_free(m->world);
    carom_snapshot_free(m->saved);
    for (size_t i = 0; i < OWNED_SHAPES; i++) {
        carom_shape_release(m->owned[i]);
    }
    REQUIRE(m->heap.bytes == 0);
}

game_record play_game(const uint8_t *bytes, size_t size, game_rules rules) {
    monkey m = {.bytes = bytes,
                .size = size,
                .rules = rules,

                .traced = getenv("CAROM_TEST_TRACE") != NULL,
                .heap = {.fail_at = rules.fail_at}};
    m.allocator = test_allocator(&m.heap);
    const carom_vec bases[] = {{0, 0}, {-16, -16}, {7e6, -5e6}, {CAROM_MAX_NUMBER - 48, 0}};
    m.base = bases[draw_below(&m, COUNT(bases))];
    m.hostile = draw_one_in(&m, 2);
    m.crowded = draw_one_in(&m, 32);
    carom_world_def def = {m.allocator, rules.simd};
    m.world = carom_world_new(&def);
    if (!m.world) {
        REQUIRE(carom_last_error().status == CAROM_ERROR_MEMORY && m.heap.bytes == 0);
        m.world = carom_world_new(&def);
    }
    m.checksum = carom_world_checksum(m.world);
    int turns = m.crowded ? CROWDED_TURNS : MOST_TURNS;
    for (int i = 0; i < turns && m.position < size && m.hits < MOST_HITS; i++) {
        if (rules.prepared && i % 3 == 0) {
            (void)carom_world_prepare(m.world);
        }
        take_turn(&m, draw_turn(&m));
    }
    end_game(&m);
    return (game_record){m.digest, m.heap.allocations};
}
