// Each axis is cut into bands. For each band, one set of bits holds the boxes that start in or
// before it and another those that end in or after it. A query's candidates are the AND of four
// sets, and come out in order. The sets grow with the boxes, so very many go in a broad phase
// instead.
#include "base/check.h"
#include "index/broad.h"
#include "index/id_list.h"

#include <carom/sieve.h>
#include <stdlib.h>

#define SIEVE_BANDS 64
#define SIEVE_SAMPLES 32
#define SIEVE_MOST_BOXES 16384
#define SIEVE_LAYER 1

typedef struct sieve_axis {
    double low, bands_per_unit;
} sieve_axis;

struct carom_sieve {
    carom_allocator allocator;
    const carom_bounds *boxes;
    size_t words; // in one set
    sieve_axis x, y;
    uint64_t *sets;   // by side (left, top, right, bottom), then band
    crm_broad *broad; // or else this
};

// It never decreases as the value grows, which is all that makes the answers exact.
CRM_INLINE size_t sieve_band(sieve_axis axis, double value) {
    return (size_t)(int)crm_clamp((value - axis.low) * axis.bands_per_unit, 0, SIEVE_BANDS - 1);
}

// From a sample less its extremes, so that a few far boxes do not crowd the rest into one band.
static sieve_axis fit_sieve_axis(const carom_bounds *boxes, size_t count, bool vertical) {
    double sample[SIEVE_SAMPLES] = {0};
    size_t taken = count < SIEVE_SAMPLES ? count : SIEVE_SAMPLES;
    for (size_t i = 0; i < taken; i++) {
        carom_vec corner = boxes[(uint64_t)i * count / taken].min;
        double value =
            crm_clamp(vertical ? corner.y : corner.x, -CAROM_MAX_NUMBER, CAROM_MAX_NUMBER);
        size_t at = i;
        for (; at > 0 && sample[at - 1] > value; at--) {
            sample[at] = sample[at - 1];
        }
        sample[at] = value;
    }
    size_t trim = taken / 16;
    double span = crm_max(sample[taken ? taken - 1 - trim : 0] - sample[trim], CAROM_SLOP);
    return (sieve_axis){sample[trim] - span / 8, SIEVE_BANDS / (span * 1.25)};
}

CRM_INLINE uint64_t *sieve_set(const carom_sieve *sieve, size_t side, size_t band) {
    return sieve->sets + (side * SIEVE_BANDS + band) * sieve->words;
}

// One word of every set, from up to 64 boxes.
static void fill_sieve_word(carom_sieve *sieve, size_t word, size_t count) {
    uint64_t in_band[4][SIEVE_BANDS] = {{0}};
    for (size_t i = 0; i < count; i++) {
        const carom_bounds *box = &sieve->boxes[word * 64 + i];
        uint64_t bit = (uint64_t)1 << i;
        in_band[0][sieve_band(sieve->x, box->min.x)] |= bit;
        in_band[1][sieve_band(sieve->y, box->min.y)] |= bit;
        in_band[2][sieve_band(sieve->x, box->max.x)] |= bit;
        in_band[3][sieve_band(sieve->y, box->max.y)] |= bit;
    }
    for (size_t axis = 0; axis < 2; axis++) {
        uint64_t started = 0, unended = 0;
        for (size_t band = 0, back = SIEVE_BANDS - 1; band < SIEVE_BANDS; band++, back--) {
            sieve_set(sieve, axis, band)[word] = started |= in_band[axis][band];
            sieve_set(sieve, 2 + axis, back)[word] = unended |= in_band[2 + axis][back];
        }
    }
}

static bool fill_sieve_sets(carom_sieve *sieve, size_t count) {
    sieve->x = fit_sieve_axis(sieve->boxes, count, false);
    sieve->y = fit_sieve_axis(sieve->boxes, count, true);
    sieve->words = count / 64 + 1;
    sieve->sets = crm_allocate(&sieve->allocator, sieve->words, 4 * SIEVE_BANDS * sizeof(uint64_t));
    for (size_t word = 0; sieve->sets && word < sieve->words; word++) {
        fill_sieve_word(sieve, word, word + 1 < sieve->words ? 64 : count % 64);
    }
    return sieve->sets != NULL;
}

// Boxes that touch still do afterwards.
static carom_bounds box_in_range(carom_bounds box) {
    const carom_vec most = {CAROM_MAX_NUMBER, CAROM_MAX_NUMBER};
    return (carom_bounds){crm_vec_min(crm_vec_max(box.min, crm_neg(most)), most),
                          crm_vec_min(crm_vec_max(box.max, crm_neg(most)), most)};
}

static bool fill_sieve_broad(carom_sieve *sieve, size_t count) {
    sieve->broad = crm_broad_new(&sieve->allocator, CAROM_SIMD_BEST);
    if (!sieve->broad || !crm_broad_reserve(sieve->broad, count)) {
        return false;
    }
    for (uint32_t id = 0; id < count; id++) {
        crm_broad_put(sieve->broad, id, box_in_range(sieve->boxes[id]),
                      (crm_broad_role){.layer = SIEVE_LAYER});
    }
    return crm_broad_refresh(sieve->broad, SIEVE_LAYER);
}

carom_sieve *carom_sieve_new(const carom_bounds *boxes, size_t count,
                             const carom_allocator *allocator) {
    carom_allocator memory = allocator ? *allocator : (carom_allocator){0};
    if (!crm_check_array("boxes", boxes, count) || !crm_check_allocator(&memory)) {
        return NULL;
    }
    if (count > CRM_MAX_IDS) {
        carom_set_error(CAROM_ERROR_LIMIT, "count is %zu, and must be at most 2^29", count);
        return NULL;
    }
    for (size_t i = 0; i < count; i++) {
        if (!crm_check_bounds("box", boxes[i])) {
            crm_blame_index("boxes", i);
            return NULL;
        }
    }
    carom_sieve *sieve = crm_allocate(&memory, 1, sizeof *sieve);
    if (!sieve) {
        return NULL;
    }
    *sieve = (carom_sieve){.allocator = memory, .boxes = boxes};
    if (!(count > SIEVE_MOST_BOXES ? fill_sieve_broad : fill_sieve_sets)(sieve, count)) {
        carom_sieve_free(sieve);
        return NULL;
    }
    return sieve;
}

void carom_sieve_free(carom_sieve *sieve) {
    if (sieve) {
        carom_allocator memory = sieve->allocator;
        crm_broad_free(sieve->broad);
        crm_free(&memory, sieve->sets, sieve->words, 4 * SIEVE_BANDS * sizeof(uint64_t));
        crm_free(&memory, sieve, 1, sizeof *sieve);
    }
}

typedef struct sifting {
    const carom_bounds *boxes;
    carom_bounds region;
    crm_id_list found;
} sifting;

static inline bool sift_box(void *context, uint32_t id) {
    sifting *search = context;
    if (crm_bounds_touch(search->boxes[id], search->region)) {
        crm_keep_id(&search->found, id);
    }
    return true;
}

CRM_INLINE void sift_by_sets(const carom_sieve *sieve, sifting *search) {
    const carom_bounds region = search->region;
    const uint64_t *left = sieve_set(sieve, 0, sieve_band(sieve->x, region.max.x));
    const uint64_t *top = sieve_set(sieve, 1, sieve_band(sieve->y, region.max.y));
    const uint64_t *right = sieve_set(sieve, 2, sieve_band(sieve->x, region.min.x));
    const uint64_t *bottom = sieve_set(sieve, 3, sieve_band(sieve->y, region.min.y));
    for (size_t word = 0, words = sieve->words; word < words; word++) {
        uint64_t bits = left[word] & top[word] & right[word] & bottom[word];
        for (; bits; bits &= bits - 1) {
            sift_box(search, (uint32_t)(word * 64) + (uint32_t)crm_lowest_bit(bits));
        }
    }
}

static int compare_sifted(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

size_t carom_sieve_query(const carom_sieve *sieve, carom_bounds region, uint32_t *indices,
                         size_t capacity) {
    if (!crm_check_pointer("sieve", sieve) || !crm_check_bounds("region", region) ||
        !crm_check_array("indices", indices, capacity)) {
        return 0;
    }
    sifting search = {sieve->boxes, region, {indices, 0, capacity}};
    if (sieve->broad) {
        crm_broad_offer(sieve->broad, crm_edges_near(box_in_range(region)), SIEVE_LAYER, sift_box,
                        &search);
    } else {
        sift_by_sets(sieve, &search);
    }
    size_t kept = crm_ids_kept(&search.found);
    if (kept > 1 && (sieve->broad || search.found.count > kept)) {
        qsort(indices, kept, sizeof *indices, compare_sifted);
    }
    return search.found.count;
}
