// Keeping a hash: sizing its cells, and putting boxes in and out.
#include "index/hash.h"

#include "index/sort.h"

enum {
    HASH_LONGEST_CHAIN = 32,
    HASH_SAMPLES = 128,
    HASH_CLOSE_PAIRS = 12, // how many of the samples' closest pairs show the spacing
};

typedef struct hash_sample {
    crm_rect rects[HASH_SAMPLES];
    size_t count, wanted;
    size_t seen, total, next; // boxes walked past, boxes in all, and the next one to take
} hash_sample;

static void sample_chain(hash_sample *sample, const crm_store *store, crm_chain chain) {
    for (uint32_t id = chain.first; id != CRM_NO_ID; id = store->links[id].next) {
        if (sample->seen++ == sample->next && sample->count < sample->wanted) {
            sample->rects[sample->count++] = store->rects[id];
            sample->next = crm_sample_index(sample->count, sample->wanted, sample->total);
        }
    }
}

// The side of a square that holds about one box, where the boxes are. It goes by the closest pairs
// of samples, so the empty space between clusters, or round an outlier, does not count.
static double sample_spacing(const hash_sample *sample) {
    float closest[HASH_CLOSE_PAIRS];
    size_t count = 0;
    for (size_t i = 0; i < sample->count; i++) {
        for (size_t j = 0; j < i; j++) {
            float gap = crm_maxf(fabsf(sample->rects[i].left - sample->rects[j].left),
                                 fabsf(sample->rects[i].top - sample->rects[j].top));
            if (count == HASH_CLOSE_PAIRS && gap >= closest[count - 1]) {
                continue;
            }
            count += count < HASH_CLOSE_PAIRS;
            size_t at = count - 1;
            for (; at > 0 && closest[at - 1] > gap; at--) {
                closest[at] = closest[at - 1];
            }
            closest[at] = gap;
        }
    }
    if (count < HASH_CLOSE_PAIRS) {
        return 0;
    }
    double pairs = (double)sample->count * (double)(sample->count - 1) / 2;
    double neighbours = (double)sample->total * HASH_CLOSE_PAIRS / pairs;
    return 2 * closest[count - 1] / sqrt(neighbours);
}

// A few mean boxes wide, or wider where they are so sparse that searches would walk empty cells.
static double fitting_cell(const crm_hash *hash, const crm_store *store, crm_chain arriving) {
    hash_sample sample = {.total = (size_t)hash->count + arriving.count};
    sample.wanted = sample.total < HASH_SAMPLES ? sample.total : HASH_SAMPLES;
    sample.next = crm_sample_index(0, sample.wanted, sample.total);
    sample_chain(&sample, store, arriving);
    for (size_t i = 0; i < hash->buckets.count; i++) {
        sample_chain(&sample, store, hash->buckets.items[i]);
    }
    float sizes[HASH_SAMPLES];
    for (size_t i = 0; i < sample.count; i++) {
        sizes[i] = crm_rect_size(sample.rects[i]);
    }
    double by_size = 3 * crm_typical_size(sizes, sample.count);
    return crm_max(crm_max(by_size, 1.5 * sample_spacing(&sample)), CAROM_SLOP);
}

bool crm_hash_tune(crm_hash *hash, crm_store *store, crm_chain *arriving) {
    size_t total = (size_t)hash->count + arriving->count;
    size_t buckets = hash->buckets.count;
    bool table_fits = total <= 2 * buckets && buckets <= 16 * total + 64;
    // Looking costs time in proportion to the boxes, so as many arrivals must pay for it.
    if (arriving->count == 0 || (table_fits && hash->arrivals < 8 * total + 1024)) {
        return true;
    }
    double cell = fitting_cell(hash, store, *arriving);
    if (table_fits && cell < 1.6 * hash->cell && hash->cell < 1.6 * cell) {
        hash->arrivals = 0;
        return true;
    }
    size_t wanted = (size_t)1 << crm_bit_count(total / 4 * 3 + 32);
    if (!CRM_RESERVE(&store->allocator, hash->buckets, wanted)) {
        return false;
    }
    for (size_t i = 0; i < buckets; i++) {
        for (uint32_t id = hash->buckets.items[i].first; id != CRM_NO_ID;) {
            uint32_t next = store->links[id].next;
            crm_chain_add(arriving, store->links, id);
            id = next;
        }
    }
    for (size_t i = 0; i < wanted; i++) {
        hash->buckets.items[i] = crm_chain_empty();
    }
    hash->buckets.count = wanted;
    hash->cell = cell;
    hash->per_cell = 1 / cell;
    hash->count = 0;
    hash->arrivals = 0;
    return true;
}

bool crm_hash_insert(crm_hash *hash, crm_store *store, uint32_t id) {
    crm_rect rect = store->rects[id];
    int64_t at[2] = {crm_hash_cell(hash, rect.left), crm_hash_cell(hash, rect.top)};
    uint32_t key = crm_hash_key(at[0], at[1]);
    crm_chain *bucket = crm_hash_bucket(hash, key);
    float size = crm_rect_size(rect);
    hash->arrivals++;
    if (size > hash->cell || bucket->count >= HASH_LONGEST_CHAIN) {
        return false;
    }
    if (hash->count++ == 0) {
        hash->used = (crm_hash_range){{at[0], at[1]}, {at[0], at[1]}};
        hash->largest = 0;
    }
    for (int axis = 0; axis < 2; axis++) {
        hash->used.low[axis] = at[axis] < hash->used.low[axis] ? at[axis] : hash->used.low[axis];
        hash->used.high[axis] = at[axis] > hash->used.high[axis] ? at[axis] : hash->used.high[axis];
    }
    // With room for the rounding of a box that moves, which changes its size a little.
    hash->largest = crm_maxf(hash->largest, size * 1.0625F);
    store->links[id].place = key;
    crm_chain_add(bucket, store->links, id);
    return true;
}

void crm_hash_remove(crm_hash *hash, crm_store *store, uint32_t id) {
    crm_chain_remove(crm_hash_bucket(hash, store->links[id].place), store->links, id);
    hash->count--;
}

void crm_hash_cells(const crm_hash *hash, const crm_store *store, carom_bounds view,
                    crm_index_cell_fn visitor, void *context) {
    const crm_link *links = store->links;
    for (size_t i = 0; i < hash->buckets.count; i++) {
        uint32_t first = hash->buckets.items[i].first;
        for (uint32_t id = first; id != CRM_NO_ID; id = links[id].next) {
            uint32_t speaker = first; // the first box of a cell speaks for it
            while (links[speaker].place != links[id].place) {
                speaker = links[speaker].next;
            }
            carom_vec at = crm_vec((double)crm_hash_cell(hash, store->rects[id].left),
                                   (double)crm_hash_cell(hash, store->rects[id].top));
            carom_bounds cell = {crm_scale(at, hash->cell),
                                 crm_scale(crm_add(at, crm_vec(1, 1)), hash->cell)};
            if (speaker == id && crm_bounds_touch(cell, view)) {
                visitor(context, cell, 0);
            }
        }
    }
}
