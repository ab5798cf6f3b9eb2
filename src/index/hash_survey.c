// Choosing the layout of a hash: a sample gives the sizes and the extent, and a trial the crowding.
#include "index/hash.h"

#include <stdlib.h>

enum {
    SURVEY_SAMPLES = 128,
    SURVEY_TRIALS = 4,
    SURVEY_HANDFUL = 24,
};

// For a handful of boxes, which are quickest to try all, and then never change cells.
static const crm_hash_layout one_cell = {
    .cell = 0x1p28F, .per_cell = 0x1p-28F, .oversize = 0x1p27F, .buckets = 1, .planned = 16};

// Boxes in a bucket, on average. At random, one bucket in 25 then needs a second node; or one in 9,
// in a very large hash, which must be lean.
static double bucket_load(size_t total) {
    return total > (size_t)1 << 19 ? 5.5 : 4.5;
}

typedef struct hash_survey {
    const crm_hash *hash;
    const crm_store *store;
    const crm_hash_guests *guests;
    size_t total;

    float sizes[SURVEY_SAMPLES], lefts[SURVEY_SAMPLES], tops[SURVEY_SAMPLES];
    size_t sampled, wanted;
    size_t seen, next; // boxes walked past, and the next one to take

    crm_hash_layout layout; // on trial
    size_t taken;           // boxes that it would take
    uint64_t pairs;         // of those that would share a bucket
} hash_survey;

typedef void (*survey_fn)(hash_survey *survey, crm_rect rect);

CRM_INLINE void survey_every_box(hash_survey *survey, survey_fn look) {
    const crm_nodes *lists[2] = {&survey->hash->nodes, survey->guests->leaves};
    for (int i = 0; i < 2; i++) {
        const crm_link *links = survey->store->links;
        for (uint32_t id = survey->guests->chains[i].first; id != CRM_NO_ID; id = links[id].next) {
            look(survey, survey->store->rects[id]);
        }
        for (size_t index = 0; lists[i] && index < lists[i]->count; index++) {
            const crm_node *node = &lists[i]->items[index];
            for (uint32_t lane = 0; lane < node->count && crm_node_is_leaf(node); lane++) {
                look(survey, crm_node_rect(node, lane));
            }
        }
    }
}

static inline void sample_box(hash_survey *survey, crm_rect rect) {
    if (survey->seen++ == survey->next && survey->sampled < survey->wanted) {
        survey->sizes[survey->sampled] = crm_rect_size(rect);
        survey->lefts[survey->sampled] = rect.left;
        survey->tops[survey->sampled++] = rect.top;
        survey->next = crm_sample_index(survey->sampled, survey->wanted, survey->total);
    }
}

static inline void tally_box(hash_survey *survey, crm_rect rect) {
    uint32_t bucket = crm_hash_bucket_of(&survey->layout, rect);
    if (bucket != CRM_NO_ID) {
        survey->taken++;
        survey->pairs += survey->hash->tallies.items[bucket]++;
    }
}

static int compare_coordinates(const void *left, const void *right) {
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

// How far some sampled coordinates spread, outliers aside. It sorts them.
static double sampled_span(float *values, size_t count) {
    qsort(values, count, sizeof *values, compare_coordinates);
    size_t low = count / 8;
    size_t high = count - 1 - low;
    float gap = (values[high] - values[low]) / 4;
    while (low > 0 && values[low] - values[low - 1] <= gap) {
        low--;
    }
    while (high + 1 < count && values[high + 1] - values[high] <= gap) {
        high++;
    }
    return ((double)values[high] - values[low]) * (1 + 2 / (double)count);
}

static crm_hash_layout layout_with_cell(double cell, double size, carom_vec span, size_t total) {
    double columns = floor(span.x / cell) + 2;
    double buckets = columns * (floor(span.y / cell) + 2);
    if (buckets > 1.1 * (double)total / bucket_load(total) + 4 * sqrt((double)total) + 16) {
        // Cells must share buckets. The golden ratio spreads a crowd of any outline over them.
        buckets = floor((double)total / bucket_load(total)) + 16;
        columns = floor(buckets * 0.6180339887);
    }
    uint64_t stride = (uint64_t)columns;
    uint64_t count = (uint64_t)buckets;
    uint64_t step = UINT64_MAX / count;
    return (crm_hash_layout){.cell = (float)cell,
                             .per_cell = (float)(1 / cell),
                             .oversize = (float)crm_max(3 * size, cell / 2),
                             .stride = (uint32_t)stride,
                             .buckets = (uint32_t)count,
                             .x_step = step,
                             .y_step = stride * step + stride * (UINT64_MAX % count + 1) / count,
                             .planned = (uint32_t)total};
}

bool crm_hash_survey(crm_hash *hash, const crm_store *store, const crm_hash_guests *guests,
                     crm_hash_layout *layout) {
    size_t total = hash->count + guests->count;
    if (total <= SURVEY_HANDFUL) {
        *layout = one_cell;
        return true;
    }
    hash_survey survey = {.hash = hash, .store = store, .guests = guests, .total = total};
    survey.wanted = total < SURVEY_SAMPLES ? total : SURVEY_SAMPLES;
    survey.next = crm_sample_index(0, survey.wanted, total);
    survey_every_box(&survey, sample_box);
    double size = crm_max(crm_typical_size(survey.sizes, survey.sampled), CAROM_SLOP);
    carom_vec span = {sampled_span(survey.lefts, survey.sampled),
                      sampled_span(survey.tops, survey.sampled)};
    double share = bucket_load(total) / (double)total;
    double smallest = 1.5 * size;
    double cell = crm_max(sqrt(span.x * span.y * share), crm_max(span.x, span.y) * share);
    for (int trial = 1;; trial++) {
        survey.layout = layout_with_cell(crm_max(cell, smallest), size, span, total);
        // With room to spare, since the next survey may come to a few more buckets.
        if (survey.layout.buckets > hash->tallies.capacity &&
            !CRM_RESERVE(&store->allocator, hash->tallies, (size_t)survey.layout.buckets * 3 / 2)) {
            return false;
        }
        memset(hash->tallies.items, 0, survey.layout.buckets * sizeof *hash->tallies.items);
        survey.taken = survey.pairs = 0;
        survey_every_box(&survey, tally_box);
        double company = 2 * (double)survey.pairs / (double)(survey.taken + 1); // of the mean box
        bool roomy = company <= 2 * bucket_load(total);
        if (roomy || cell <= smallest || trial == SURVEY_TRIALS) {
            *layout = survey.layout;
            layout->even = roomy && trial == 1 && survey.taken >= total - total / 16;
            return true;
        }
        cell *= sqrt(bucket_load(total) / 2 / company);
    }
}
