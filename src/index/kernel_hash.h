// The searches of a hash. kernel_bodies.h includes this file for each SIMD path, so it has no
// guard.

// Which boxes of a node belong to the row of cells that a walk is in.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(in_row)(const crm_hash *hash, const crm_node *node,
                                                const crm_hash_walk *walk) {
    lanes row = lanes_add(lanes_mul(lanes_load(node->top), lanes_all(hash->layout.per_cell)),
                          lanes_all(CRM_HASH_MIDDLE));
    return lanes_bits(lanes_both(lanes_less(lanes_all(walk->above), row),
                                 lanes_less(row, lanes_all(walk->below))));
}

CRM_KERNEL static bool CRM_PATH(hash_area)(const crm_hash *hash, const crm_area *area,
                                           crm_search *search) {
    area_finds finds;
    crm_hash_walk walk = crm_start_hash_walk(hash, quad_load(&area->rect));
    while (walk.cells) {
        const crm_area own = *area;
        size_t deep = 0;
        size_t others = 0;
        size_t tests = 0;
        do {
            const crm_node *node = &hash->nodes.items[walk.node];
            unsigned bits =
                CRM_PATH(crossing)(node->left, node->top, node->right, node->bottom, own.rect) &
                CRM_PATH(in_row)(hash, node, &walk);
            tests += node->count;
            crm_step_hash_walk(hash, &walk);
            CRM_PATH(take_finds)(node, bits, own.core, &finds, &deep, &others);
        } while (walk.cells && deep + others < TREE_BATCH);
        search->tests += tests;
        if (!offer_finds(&finds, deep, others, search)) {
            return false;
        }
    }
    return true;
}

// Offers in order the boxes in an area whose ranks are from `from` up to `until`. A rank is the
// time when a cast along `axes` enters the box or, with no axes, its squared distance from `box`.
CRM_KERNEL CRM_INLINE bool CRM_PATH(offer_ranked)(const crm_hash *hash, crm_hash_walk walk,
                                                  const slab_axis *axes, crm_rect box, float from,
                                                  float until, const double *limit,
                                                  crm_search *search) {
    uint32_t children[TREE_BATCH + 8];
    float ranks[TREE_BATCH + 8];
    while (walk.cells) {
        size_t found = 0;
        size_t tests = 0;
        do {
            const crm_node *node = &hash->nodes.items[walk.node];
            float own[8];
            unsigned bits = axes ? CRM_PATH(cast_at_node)(node, axes, from, until, own)
                                 : CRM_PATH(measure_node)(node, box, until, own);
            bits &= CRM_PATH(in_row)(hash, node, &walk) & ~CRM_PATH(below)(own, from);
            lanes_pick(ranks + found, own, bits);
            found += lanes_pick(children + found, node->children, bits);
            tests += node->count;
            crm_step_hash_walk(hash, &walk);
        } while (walk.cells && found < TREE_BATCH);
        search->tests += tests;
        if (!offer_in_order(children, ranks, found, limit, !axes, search)) {
            return false;
        }
    }
    return true;
}

// Takes the path in spells, as tree_cast does.
CRM_KERNEL static bool CRM_PATH(hash_cast)(const crm_hash *hash, const crm_reach *reach,
                                           crm_search *search) {
    crm_rect box = crm_rect_around(reach->box);
    const slab_axis axes[2] = {
        slab_axis_of(box.left, box.right, reach->delta.x, offsetof(crm_node, left)),
        slab_axis_of(box.top, box.bottom, reach->delta.y, offsetof(crm_node, top)),
    };
    float from = 0;
    float end = float_above(reach->limit);
    float length = HASH_SPELL * hash->layout.cell + crm_rect_size(box);
    if (crm_max(fabs(reach->delta.x), fabs(reach->delta.y)) * end <= length) {
        crm_hash_walk walk = crm_start_hash_walk(hash, swept_edges(box, &reach->delta, 0, end));
        return CRM_PATH(offer_ranked)(hash, walk, axes, box, 0, end, &reach->limit, search);
    }
    float spell = length * crm_minf(fabsf(axes[0].early), fabsf(axes[1].early));
    clip_spell(&axes[0], hash->used.left, hash->used.right, &from, &end);
    clip_spell(&axes[1], hash->used.top, hash->used.bottom, &from, &end);
    for (size_t walked = 0; from < end; end = crm_minf(end, float_above(reach->limit))) {
        float until = crm_minf(from + crm_maxf(spell, from * 0x1p-16F), end);
        // Across a great void, one look through every bucket is quicker.
        until = walked > hash->layout.buckets ? end : until;
        crm_hash_walk walk =
            crm_start_hash_walk(hash, swept_edges(box, &reach->delta, from, until));
        walked += walk.cells + 1;
        if (!CRM_PATH(offer_ranked)(hash, walk, axes, box, from, until, &reach->limit, search)) {
            return false;
        }
        from = until;
    }
    return true;
}

// Each square is twice as wide as the last, so walking the middle again adds only a third.
CRM_KERNEL static bool CRM_PATH(hash_near)(const crm_hash *hash, carom_vec point,
                                           const double *distance, crm_search *search) {
    crm_rect box = crm_rect_around(crm_bounds_at(point));
    double outside = crm_bounds_distance(crm_rect_bounds(hash->used), crm_bounds_at(point));
    double beyond = hash->layout.cell / 2;
    for (float from = 0; from < float_above(*distance * *distance);) {
        double radius = crm_min(outside + beyond, *distance);
        float until = float_above(radius * radius);
        crm_rect area = crm_rect_around(
            crm_bounds_grown(crm_rect_bounds(box), sqrt((double)until) * (1 + 0x1p-20)));
        if (crm_rect_holds(area, hash->used)) {
            until = INFINITY;
        }
        if (!CRM_PATH(offer_ranked)(hash, crm_start_hash_walk(hash, quad_load(&area)), NULL, box,
                                    from, until, distance, search)) {
            return false;
        }
        from = crm_maxf(from, until);
        beyond *= 2;
    }
    return true;
}
