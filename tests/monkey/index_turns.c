// Turns on an index and a sieve of plain boxes. Each answer must be what brute force gives.
#include "monkey/monkey.h"

#include "base/reach.h"

static carom_bounds draw_bounds(monkey *m) {
    carom_vec place = draw_wide_place(m);
    carom_vec size = draw_one_in(m, 32) ? draw_vec(m, 0, 200) : draw_vec(m, 0, 12);
    return (carom_bounds){crm_sub(place, size), place};
}

static bool has_index(monkey *m) {
    carom_index_def def = {m->allocator, (carom_index_method)draw_below(m, 4), m->rules.simd};
    m->boxes.index = m->boxes.index ? m->boxes.index : carom_index_new(&def);
    return answered_if(m, m->boxes.index);
}

static bool set_box(monkey *m, uint32_t id, carom_bounds bounds) {
    if (!answered_if(m, carom_index_set(m->boxes.index, id, bounds))) {
        return false;
    }
    m->boxes.bounds[id] = bounds;
    m->boxes.held[id] = true;
    return true;
}

// Taking this turn again, after a part of it, comes to the same.
static void set_boxes(monkey *m) {
    if (!has_index(m)) {
        return;
    }
    uint32_t stride = draw_one_in(m, 2) ? 1 : 1 + (uint32_t)draw_below(m, 40);
    if (set_box(m, stride - 1, draw_bounds(m))) {
        rng random;
        improvise(m, &random);
        for (uint32_t id = stride; id < MOST_BODIES && set_box(m, id, draw_bounds(m));) {
            id += stride;
        }
    }
}

static void remove_boxes(monkey *m) {
    uint32_t stride = 1 + (uint32_t)draw_below(m, 8);
    for (uint32_t id = stride; m->boxes.index && id < MOST_BODIES; id += stride) {
        REQUIRE(carom_index_remove(m->boxes.index, id) == m->boxes.held[id]);
        m->boxes.held[id] = false;
    }
    REQUIRE(answered(m));
}

static void query_boxes(monkey *m) {
    if (!has_index(m)) {
        return;
    }
    carom_bounds box = draw_bounds(m);
    bool along = draw_one_in(m, 2);
    carom_vec delta = along ? draw_delta(m) : vec(0, 0);
    uint32_t ids[MOST_BODIES];
    size_t count = along ? carom_index_query_along(m->boxes.index, box, delta, ids, COUNT(ids))
                         : carom_index_query(m->boxes.index, box, ids, COUNT(ids));
    note(m, count);
    size_t seen = 0;
    for (uint32_t id = 0; id < MOST_BODIES && answered(m) && m->rules.checked; id++) {
        carom_bounds other = m->boxes.bounds[id];
        bool found = seen < count && ids[seen] == id;
        seen += found;
        // Along a slant, rounding may go either way.
        double blur = along ? CAROM_SLOP : 0;
        crm_reach path = {crm_bounds_grown(box, found ? blur : -blur), delta, 1};
        bool meets = along ? crm_reach_touches(&path, other) : crm_bounds_touch(box, other);
        REQUIRE(found == (m->boxes.held[id] && meets));
    }
    REQUIRE(!answered(m) || !m->rules.checked || seen == count);
}

static void pair_boxes(monkey *m) {
    if (!has_index(m)) {
        return;
    }
    carom_id_pairs pairs = carom_index_pairs(m->boxes.index);
    note(m, pairs.count);
    if (!answered_with(m, pairs.status) || !m->rules.checked) {
        return;
    }
    const boxes *all = &m->boxes;
    size_t seen = 0;
    for (uint32_t a = 0; a < MOST_BODIES; a++) {
        for (uint32_t b = a + 1; b < MOST_BODIES && all->held[a]; b++) {
            if (all->held[b] && crm_bounds_touch(all->bounds[a], all->bounds[b])) {
                REQUIRE(seen < pairs.count && pairs.items[seen].a == a &&
                        pairs.items[seen++].b == b);
            }
        }
    }
    REQUIRE(seen == pairs.count);
}

static void see_cell(void *context, carom_bounds cell, int depth) {
    (void)context;
    REQUIRE(depth >= 0 && cell.min.x <= cell.max.x && cell.min.y <= cell.max.y);
}

static void show_cells(monkey *m) {
    if (has_index(m)) {
        answered_if(m, carom_index_cells(m->boxes.index, draw_bounds(m), see_cell, NULL));
    }
}

static void sift_boxes(monkey *m) {
    size_t total = (size_t)draw_below(m, 256) * MOST_BODIES / 255;
    carom_bounds region = draw_bounds(m);
    carom_sieve *sieve = carom_sieve_new(m->boxes.bounds, total, &m->allocator);
    if (!answered_if(m, sieve)) {
        return;
    }
    uint32_t found[MOST_BODIES];
    size_t count = carom_sieve_query(sieve, region, found, COUNT(found));
    size_t seen = 0;
    for (uint32_t i = 0; i < total && answered(m); i++) {
        if (crm_bounds_touch(region, m->boxes.bounds[i])) {
            REQUIRE(seen < count && found[seen++] == i);
        }
    }
    REQUIRE(seen == count);
    carom_sieve_free(sieve);
}

const monkey_turn INDEX_TURNS[] = {
    QUESTION(set_boxes),   QUESTION(set_boxes),   QUESTION(remove_boxes),
    QUESTION(query_boxes), QUESTION(query_boxes), QUESTION(pair_boxes),
    QUESTION(show_cells),  QUESTION(sift_boxes),  {0},
};
