#include "index/sort.h"

#include <string.h>

enum {
    SORT_FEW_KEYS = 12
};

static void sort_few_keys(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
    }
}

static void sort_by_digit(const uint64_t *from, uint64_t *to, size_t count, int shift, int width) {
    uint32_t starts[1 << CRM_WIDEST_DIGIT];
    size_t mask = ((size_t)1 << width) - 1;
    memset(starts, 0, (mask + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        starts[from[i] >> shift & mask]++;
    }
    crm_counts_to_starts(starts, mask + 1);
    for (size_t i = 0; i < count; i++) {
        uint64_t key = from[i];
        to[starts[key >> shift & mask]++] = key;
    }
}

uint64_t *crm_sort_keys(uint64_t *keys, uint64_t *spare, size_t count, int low_bit, int bits) {
    if (count <= SORT_FEW_KEYS) {
        sort_few_keys(keys, count);
        return keys;
    }
    int widest = crm_widest_digit(count);
    for (int passes = (bits + widest - 1) / widest; passes > 0; passes--) {
        int width = (bits + passes - 1) / passes;
        width += width == 1; // crm_counts_to_starts takes four counts at a time
        sort_by_digit(keys, spare, count, low_bit, width);
        low_bit += width;
        bits -= width;
        uint64_t *sorted = spare;
        spare = keys;
        keys = sorted;
    }
    return keys;
}
