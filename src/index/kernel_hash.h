// The searches of a hash. kernel_bodies.h includes this file for each SIMD path, so it has no
// guard.

// Which boxes of a patch's node `i` belong to its row of cells.
CRM_KERNEL CRM_INLINE unsigned CRM_PATH(in_row)(const crm_hash_walk *walk, int i) {
    lanes row =
        lanes_add(lanes_mul(lanes_load(walk->patch.nodes[i]->top), lanes_all(walk->per_cell)),
                  lanes_all(CRM_HASH_MIDDLE));
    return lanes_bits(lanes_equal(row, lanes_all(i < 2 ? walk->row : walk->row + 1)));
}

// Adds to the finds the boxes of a patch in `bits`, which is not zero.
CRM_KERNEL CRM_INLINE bool CRM_PATH(take_patch)(const crm_hash_patch patch, uint32_t bits,
                                                crm_finds *finds) {
    const crm_rect core = finds->core;
    size_t deep = finds->deep_count;
    size_t others = finds->other_count;
    if (bits & (bits - 1)) {
        CRM_UNROLL
        for (int i = 0; i < 4; i++) {
            CRM_PATH(take_finds)(patch.nodes[i], bits >> 8 * i & 0xFF, core, finds, &deep, &others);
        }
    } else {
        int i = crm_lowest_bit(bits) / 8;
        CRM_PATH(take_finds)(patch.nodes[i], bits >> 8 * i, core, finds, &deep, &others);
    }
    return crm_count_finds(finds, deep, others, 0);
}

CRM_KERNEL static bool CRM_PATH(hash_area)(const crm_hash *hash, crm_finds *finds) {
    const crm_rect area = finds->area;
    crm_hash_walk walk = crm_start_hash_walk(hash, quad_load(&finds->area));
    for (; walk.patch.live; crm_step_hash_walk(hash, &walk)) {
        uint32_t bits = 0;
        CRM_UNROLL
        for (int i = 0; i < 4; i++) {
            const crm_node *node = walk.patch.nodes[i];
            unsigned crossing =
                CRM_PATH(crossing)(node->left, node->top, node->right, node->bottom, area);
            bits |= (crossing & CRM_PATH(in_row)(&walk, i)) << 8 * i;
        }
        bits &= walk.patch.live;
        finds->tests += crm_boxes_in_patch(&walk.patch);
        if (bits && !CRM_PATH(take_patch)(walk.patch, bits, finds)) {
            return false;
        }
    }
    return true;
}

// Offers in order the boxes of a walk whose ranks are from `from` up to `until`.
CRM_KERNEL CRM_INLINE bool CRM_PATH(offer_ranked)(const crm_hash *hash, crm_hash_walk walk,
                                                  ranking by, float from, float until,
                                                  crm_search *search) {
    uint32_t children[TREE_BATCH + 32];
    float ranks[TREE_BATCH + 32];
    while (walk.patch.live) {
        size_t found = 0;
        do {
            float own[32];
            uint32_t bits = 0;
            CRM_UNROLL
            for (int i = 0; i < 4; i++) {
                bits |= (CRM_PATH(rank_node)(walk.patch.nodes[i], by, from, until, own + 8 * i) &
                         CRM_PATH(in_row)(&walk, i))
                        << 8 * i;
            }
            const crm_hash_patch patch = walk.patch;
            for (bits &= patch.live; bits; bits &= bits - 1) {
                int lane = crm_lowest_bit(bits);
                ranks[found] = own[lane];
                children[found] = patch.nodes[lane >> 3]->children[lane & 7];
                found += own[lane] >= from;
            }
            search->tests += crm_boxes_in_patch(&walk.patch);
            crm_step_hash_walk(hash, &walk);
        } while (walk.patch.live && found < TREE_BATCH);
        if (!offer_in_order(children, ranks, found, by, search)) {
            return false;
        }
        until = walk.patch.live ? crm_minf(until, rank_limit(by)) : until;
    }
    return true;
}

// The first time, from `from` up to `end`, when a cast is in a block of the atlas.
CRM_KERNEL static float CRM_PATH(cross_void)(const crm_atlas *atlas, const slab_axis *axes,
                                             float from, float end, size_t *tests) {
    next_block next = {atlas, axes, from, end};
    crm_search search = {note_next_block, &next, 0};
    CRM_PATH(tree_by_rank)(&atlas->tree, by_time(next.axes, &next.time), from, 0, &search);
    *tests += search.tests;
    return (float)next.time;
}

// Takes the path in spells of time. Each offers, in order, the boxes that are first entered during
// it, so none comes twice.
CRM_KERNEL static bool CRM_PATH(hash_cast)(const crm_hash *hash, const crm_reach *reach,
                                           crm_search *search) {
    crm_rect box = crm_rect_around(reach->box);
    const slab_axis axes[2] = {
        slab_axis_of(box.left, box.right, reach->delta.x, offsetof(crm_node, left)),
        slab_axis_of(box.top, box.bottom, reach->delta.y, offsetof(crm_node, top)),
    };
    const ranking by = by_time(axes, &reach->limit);
    float from = 0;
    float end = rank_limit(by);
    float length = HASH_SPELL * hash->layout.cell + crm_rect_size(box);
    if (crm_max(fabs(reach->delta.x), fabs(reach->delta.y)) * end <= length) {
        crm_hash_walk walk = crm_start_hash_walk(hash, swept_edges(box, &reach->delta, 0, end));
        return CRM_PATH(offer_ranked)(hash, walk, by, 0, end, search);
    }
    float spell = length * crm_minf(fabsf(axes[0].early), fabsf(axes[1].early));
    clip_spell(&axes[0], hash->used.left, hash->used.right, &from, &end);
    clip_spell(&axes[1], hash->used.top, hash->used.bottom, &from, &end);
    size_t spells = 0; // since the last void; the atlas is asked each time that they double
    for (size_t walked = 0; from < end; end = crm_minf(end, rank_limit(by))) {
        float until = crm_minf(from + crm_maxf(spell, from * 0x1p-16F), end);
        // Where the blocks are vast, one look through every bucket is quicker.
        until = walked > hash->layout.buckets ? end : until;
        crm_hash_walk walk =
            crm_start_hash_walk(hash, swept_edges(box, &reach->delta, from, until));
        walked += crm_cells_of_walk(&walk) + 1;
        if (!CRM_PATH(offer_ranked)(hash, walk, by, from, until, search)) {
            return false;
        }
        from = until;
        if (++spells >= HASH_FIRST_SPELLS && !(spells & (spells - 1)) &&
            from + 2 * spell < crm_minf(end, rank_limit(by))) {
            from = CRM_PATH(cross_void)(&hash->atlas, axes, from, end, &search->tests);
            spells = from > until ? 0 : spells;
        }
    }
    return true;
}

// Offers the boxes in `rect`, of the cells that `cells` reaches, whose ranks are below `until`.
// False if that has settled the search.
CRM_KERNEL CRM_INLINE bool CRM_PATH(offer_near)(near_blocks *nearby, crm_rect rect, crm_quad cells,
                                                float until) {
    const crm_hash *hash = nearby->hash;
    ranking by = {NULL, nearby->by.box, nearby->by.limit};
    crm_hash_walk walk = crm_hash_walk_within(hash, edges_within(rect, by.box, until), cells);
    nearby->walked += crm_cells_of_walk(&walk);
    bool whole = nearby->walked >= hash->layout.buckets;
    walk = whole ? crm_whole_hash_walk(hash) : walk;
    nearby->going = CRM_PATH(offer_ranked)(hash, walk, by, nearby->from,
                                           whole ? rank_limit(by) : until, nearby->search);
    return nearby->going && !whole;
}

CRM_KERNEL static bool CRM_PATH(offer_block)(void *context, uint32_t id) {
    near_blocks *nearby = context;
    crm_rect block = nearby->hash->atlas.store.rects[id];
    return CRM_PATH(offer_near)(nearby, block, crm_hash_block_cells(&nearby->hash->layout, block),
                                rank_limit(nearby->by));
}

// Tries a few squares round the point, each twice as wide as the last, and then the blocks.
CRM_KERNEL static bool CRM_PATH(hash_near)(const crm_hash *hash, carom_vec point,
                                           const double *distance, crm_search *search) {
    near_blocks nearby = {hash, by_distance(point, distance), 0, search, 0, true};
    double radius = hash->layout.cell / 2;
    for (int square = 0; square < HASH_FIRST_SQUARES; square++, radius *= 2) {
        float until = crm_minf(float_above(radius * radius), rank_limit(nearby.by));
        if (!CRM_PATH(offer_near)(&nearby, hash->used, quad_load(&hash->used), until) ||
            until >= rank_limit(nearby.by)) {
            return nearby.going;
        }
        nearby.from = until;
    }
    crm_search blocks = {CRM_PATH(offer_block), &nearby, 0};
    CRM_PATH(tree_near)(&hash->atlas.tree, point, distance, &blocks);
    search->tests += blocks.tests;
    return nearby.going;
}
