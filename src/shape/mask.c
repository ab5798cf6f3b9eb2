// The storage of a mask: making, sharing and writing its chunks.
#include "shape/mask.h"

#include "base/digest.h"
#include "base/memory.h"
#include "shape/mask_sketch.h"

static const union {
    uint64_t zeros[sizeof(crm_mask_chunk) / sizeof(uint64_t) + CRM_MASK_ROWS + CRM_MASK_APRON];
    crm_mask_chunk chunk;
} blank_mask_storage = {{0}};

// It has no count of references, and is never written.
CRM_INLINE crm_mask_chunk *blank_mask_chunk(void) {
    return (crm_mask_chunk *)&blank_mask_storage.chunk;
}

static size_t mask_chunk_count(int32_t pitch, int32_t height) {
    return (size_t)pitch * (size_t)((height + CRM_MASK_ROWS - 1) / CRM_MASK_ROWS);
}

static crm_mask_class mask_class_of(carom_cell size) {
    if (size.x == 0 || size.y == 0 || size.x > CRM_PROFILE_SIDE || size.y > CRM_PROFILE_SIDE) {
        return CRM_MASK_LARGE;
    }
    if (size.x > CRM_MASK_BLOCK || size.y > CRM_MASK_BLOCK) {
        return CRM_MASK_PROFILED;
    }
    return size.x > 32 || size.y > 32 ? CRM_MASK_SMALL : CRM_MASK_TINY;
}

static size_t mask_table_bytes(int32_t pitch, carom_cell size) {
    size_t sketch = crm_sketch_bytes(mask_class_of(size));
    size_t slots = sketch ? CRM_SKETCH_SLOT : mask_chunk_count(pitch, size.y);
    return sizeof(crm_mask) + slots * sizeof(crm_mask_chunk *) + sketch;
}

static size_t mask_chunk_bytes(const crm_mask *mask, size_t index) {
    size_t rows = (size_t)mask->size.y - index / (size_t)mask->pitch * CRM_MASK_ROWS;
    rows = rows < CRM_MASK_ROWS ? rows : CRM_MASK_ROWS;
    return sizeof(crm_mask_chunk) + (rows + CRM_MASK_APRON) * sizeof(uint64_t);
}

// A sprite's rows start on a cache line, which makes its loops faster. The byte before the chunk
// says how much was skipped for that. Large masks keep the memory instead.
static size_t mask_chunk_slack(const crm_mask *mask) {
    return mask->size_class == CRM_MASK_LARGE ? 0 : 64;
}

static crm_mask_chunk *allocate_mask_chunk(const crm_mask *mask, size_t bytes) {
    size_t slack = mask_chunk_slack(mask);
    uint8_t *memory = crm_allocate(&mask->data.allocator, 1, bytes + slack);
    if (memory && slack) {
        size_t skipped = slack - ((uintptr_t)memory + offsetof(crm_mask_chunk, rows)) % slack;
        memory += skipped;
        memory[-1] = (uint8_t)skipped;
    }
    return (crm_mask_chunk *)memory;
}

static void release_mask_chunk(const crm_mask *mask, size_t index) {
    crm_mask_chunk *chunk = mask->chunks[index];
    if (chunk != blank_mask_chunk() && crm_atomic_add(&chunk->references, -1) == 0) {
        size_t slack = mask_chunk_slack(mask);
        uint8_t *memory = (uint8_t *)chunk;
        crm_free(&mask->data.allocator, slack ? memory - memory[-1] : memory, 1,
                 mask_chunk_bytes(mask, index) + slack);
    }
}

static void mask_destroy(carom_data *data) {
    crm_mask *mask = (crm_mask *)data;
    carom_allocator allocator = data->allocator;
    for (size_t i = 0; i < mask_chunk_count(mask->pitch, mask->size.y); i++) {
        release_mask_chunk(mask, i);
    }
    crm_free(&allocator, mask, 1, mask_table_bytes(mask->pitch, mask->size));
}

const crm_data_type crm_mask_type = {
    .kind = CAROM_MASK, .visit = crm_mask_visit, .destroy = mask_destroy};

static bool own_mask_chunk(crm_mask *mask, int32_t x, int32_t y) {
    size_t index = crm_mask_chunk_index(mask, x, y);
    crm_mask_chunk *old = mask->chunks[index];
    if (old != blank_mask_chunk() && !crm_is_shared(&old->references)) {
        return true;
    }
    size_t bytes = mask_chunk_bytes(mask, index);
    crm_mask_chunk *chunk = allocate_mask_chunk(mask, bytes);
    if (!chunk) {
        return false;
    }
    // Other threads may be changing the count of references, so it is not read.
    size_t skipped = offsetof(crm_mask_chunk, any_solid);
    memcpy((char *)chunk + skipped, (const char *)old + skipped, bytes - skipped);
    chunk->references = 1;
    release_mask_chunk(mask, index);
    mask->chunks[index] = chunk;
    return true;
}

// Whether the chunk above repeats this row.
CRM_INLINE bool is_in_apron(int32_t y) {
    return y >= CRM_MASK_ROWS && y % CRM_MASK_ROWS < CRM_MASK_APRON;
}

bool crm_mask_own_block(crm_mask *mask, int32_t x, int32_t y) {
    return own_mask_chunk(mask, x, y) &&
           (!is_in_apron(y) || own_mask_chunk(mask, x, y - CRM_MASK_ROWS));
}

crm_mask *crm_mask_copy(const crm_mask *mask) {
    size_t bytes = mask_table_bytes(mask->pitch, mask->size);
    crm_mask *copy = crm_allocate(&mask->data.allocator, 1, bytes);
    if (!copy) {
        return NULL;
    }
    size_t skipped = offsetof(carom_data, type);
    memcpy((char *)copy + skipped, (const char *)mask + skipped, bytes - skipped);
    copy->data.references = 1;
    for (size_t i = 0; i < mask_chunk_count(mask->pitch, mask->size.y); i++) {
        if (copy->chunks[i] != blank_mask_chunk()) {
            crm_atomic_add(&copy->chunks[i]->references, 1);
        }
    }
    return copy;
}

// A mask's digest is the sum of these, so that an edit updates it at once.
CRM_INLINE uint64_t mask_word_digest(int32_t x, int32_t y, uint64_t word) {
    return word ? crm_digest(crm_digest((uint64_t)x << 32, (uint64_t)y), word) : 0;
}

// Brings the bands of one block, or of the apron, up to date. Returns the columns that hold
// anything.
static uint64_t survey_bands(crm_mask_chunk *chunk, size_t block) {
    const size_t bands = CRM_MASK_BLOCK / CRM_MASK_BAND;
    uint64_t columns = 0;
    for (size_t band = block * bands; band < (block + 1) * bands; band++) {
        uint64_t any = 0;
        uint64_t all = UINT64_MAX;
        for (size_t row = 0; row < CRM_MASK_BAND; row++) {
            any |= chunk->rows[band * CRM_MASK_BAND + row];
            all &= chunk->rows[band * CRM_MASK_BAND + row];
        }
        uint32_t bit = 1U << band;
        chunk->any_solid = (chunk->any_solid & ~bit) | (any ? bit : 0);
        chunk->all_solid = (chunk->all_solid & ~bit) | (all == UINT64_MAX ? bit : 0);
        columns |= any;
    }
    return columns;
}

void crm_mask_toggle(crm_mask *mask, int32_t x, crm_cell_range rows, const uint64_t *toggles) {
    crm_mask_chunk *chunk = mask->chunks[crm_mask_chunk_index(mask, x, rows.first)];
    size_t index = (size_t)rows.first % CRM_MASK_ROWS / CRM_MASK_BLOCK;
    uint64_t *words = chunk->rows + index * CRM_MASK_BLOCK;
    crm_mask_block block = {0, chunk->blocks[index].rows & ~crm_range_bits(rows)};
    for (int32_t y = rows.first; y <= rows.last; y++) {
        uint64_t old = words[y & 63];
        uint64_t word = words[y & 63] = old ^ toggles[y & 63];
        block.rows |= (uint64_t)(word != 0) << (y & 63);
        mask->count += (size_t)(crm_count_bits(word) - crm_count_bits(old));
        mask->data.digest += mask_word_digest(x, y, word) - mask_word_digest(x, y, old);
    }
    block.columns = survey_bands(chunk, index);
    chunk->blocks[index] = block;
    if (block.rows) {
        crm_range_add_bits(&mask->solid.x, x, block.columns);
        crm_range_add_bits(&mask->solid.y, rows.first & ~63, block.rows);
    }
    if (is_in_apron(rows.first)) {
        crm_mask_chunk *above =
            mask->chunks[crm_mask_chunk_index(mask, x, rows.first - CRM_MASK_ROWS)];
        memcpy(above->rows + CRM_MASK_ROWS, words, CRM_MASK_APRON * sizeof *words);
        survey_bands(above, CRM_MASK_ROWS / CRM_MASK_BLOCK);
    }
}

static bool fill_mask(crm_mask *mask, crm_pixels_fn pixels, const void *source) {
    for (crm_cell_range height = {0, mask->size.y - 1}; height.first <= height.last;) {
        crm_cell_range rows = crm_take_word(&height, false);
        for (crm_cell_range width = {0, mask->size.x - 1}; width.first <= width.last;) {
            crm_cell_range columns = crm_take_word(&width, false);
            uint64_t words[CRM_MASK_BLOCK];
            uint64_t any = 0;
            for (int32_t y = rows.first; y <= rows.last; y++) {
                uint64_t word = pixels(source, columns.first, y, crm_range_length(columns));
                any |= words[y & 63] = word & crm_range_bits(columns);
            }
            if (!any) {
                continue;
            }
            if (!crm_mask_own_block(mask, columns.first, rows.first)) {
                return false;
            }
            crm_mask_toggle(mask, columns.first, rows, words);
        }
    }
    return true;
}

bool crm_check_mask_side(const char *name, double side) {
    return (side >= 0 && side <= CAROM_MAX_MASK_SIDE) ||
           carom_set_error(side < 0 ? CAROM_ERROR_ARGUMENT : CAROM_ERROR_LIMIT,
                           "%s is %.0f, and must be from 0 to %d", name, side, CAROM_MAX_MASK_SIDE);
}

carom_shape crm_mask_build(carom_cell size, carom_vec top_left, const carom_allocator *allocator,
                           crm_pixels_fn pixels, const void *source) {
    int32_t pitch = (size.x + 63) / 64 + 2;
    crm_mask *mask = crm_allocate(allocator, 1, mask_table_bytes(pitch, size));
    if (!mask) {
        return (carom_shape){0};
    }
    carom_bounds grid = {{0, 0}, {size.x, size.y}};
    mask->data = (carom_data){.references = 1,
                              .type = &crm_mask_type,
                              .bounds = grid,
                              .extent = grid,
                              .allocator = *allocator,
                              .digest = crm_digest_vec(0, grid.max)};
    mask->size = size;
    mask->pitch = pitch;
    mask->size_class = mask_class_of(size);
    mask->solid = crm_no_patch();
    mask->count = 0;
    mask->loops = crm_mask_loops_for(mask->size_class, 512);
    for (size_t i = 0; i < mask_chunk_count(pitch, size.y); i++) {
        mask->chunks[i] = blank_mask_chunk();
    }
    if (pixels && !fill_mask(mask, pixels, source)) {
        mask_destroy(&mask->data);
        return (carom_shape){0};
    }
    crm_mask_sketch(mask);
    carom_shape shape = crm_shape_of(&mask->data);
    shape.origin = top_left;
    return shape;
}
