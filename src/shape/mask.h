// The data of a mask: a table of chunks, each shared until someone edits it.
//
// A chunk is one word wide, so the rows of a strip of 64 columns lie side by side in memory, and
// vector instructions take many at a time. Bit 0 of a word is its leftmost pixel.
#ifndef CRM_SHAPE_MASK_H
#define CRM_SHAPE_MASK_H

#include "shape/grid_scan.h"
#include "shape/shape.h"

#include <carom/mask.h>

#define CRM_MASK_BLOCK 64 // pixels along each side of a block
#define CRM_MASK_ROWS 256 // in a chunk, unless the mask ends sooner
// After its own rows a chunk repeats this many of the next one's, or holds zeros past the mask's
// end. So a loop may take that many rows from any row, and needs no tail.
#define CRM_MASK_APRON 64
#define CRM_MASK_BAND 16 // rows

// Which columns and rows of a block hold anything.
typedef struct crm_mask_block {
    uint64_t columns, rows;
} crm_mask_block;

typedef struct crm_mask_chunk {
    long references;
    // A bit for each band of rows, those of the apron too: whether any pixel is solid, and all are.
    uint32_t any_solid, all_solid;
    crm_mask_block blocks[CRM_MASK_ROWS / CRM_MASK_BLOCK];
    uint64_t rows[];
} crm_mask_chunk;

// A rectangle of pixels; empty when either range is.
typedef struct crm_mask_patch {
    crm_cell_range x, y;
} crm_mask_patch;

typedef struct crm_mask crm_mask;

// Each pair of these has a loop of its own.
typedef enum crm_mask_class {
    CRM_MASK_TINY,     // up to 32 pixels each way
    CRM_MASK_SMALL,    // one block
    CRM_MASK_PROFILED, // up to CRM_PROFILE_SIDE
    CRM_MASK_LARGE,
    CRM_MASK_CLASSES,
} crm_mask_class;

// About two masks, when b's top-left pixel lies on a's pixel (x, y): whether any pixel is solid in
// both, and how many are. For one class of a, and by the class of b.
typedef struct crm_mask_loops {
    bool (*meet[CRM_MASK_CLASSES])(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y);
    double (*count[CRM_MASK_CLASSES])(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y);
} crm_mask_loops;

// The loops with the widest vectors, up to this width, that the processor runs. All answer alike.
const crm_mask_loops *crm_mask_loops_for(crm_mask_class size_class, int vector_bits);

// Finds the first of a's pixels, strip by strip, that is solid in both.
bool crm_masks_witness(const crm_mask *a, const crm_mask *b, carom_cell at, carom_cell *pixel);

struct crm_mask {
    carom_data data;
    carom_cell size;
    int32_t pitch; // chunks in a row of the table: the strips, and a blank one at each end
    crm_mask_class size_class;
    int32_t most_runs;    // in any row of its sketch, or CRM_NO_RUNS
    crm_mask_patch solid; // holds every solid pixel; carving does not shrink it
    size_t count;         // of solid pixels
    const crm_mask_loops *loops;
    // Row by row, never NULL. Where nothing was ever solid, all masks share one blank chunk.
    _Alignas(uint64_t) crm_mask_chunk *chunks[];
};

extern const crm_data_type crm_mask_type;

CRM_INLINE const crm_mask *crm_mask_of(const carom_shape *shape) {
    return (const crm_mask *)shape->data;
}

CRM_INLINE bool crm_masks_meet_at(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    return a->loops->meet[b->size_class](a, b, x, y);
}

CRM_INLINE double crm_masks_count_at(const crm_mask *a, const crm_mask *b, int32_t x, int32_t y) {
    return a->loops->count[b->size_class](a, b, x, y);
}

// The data of an argument named "mask", or NULL with the error recorded.
CRM_INLINE const crm_mask *crm_checked_mask(const carom_shape *shape) {
    return crm_check_kind("mask", shape, CAROM_MASK) ? crm_mask_of(shape) : NULL;
}

// `x` may be up to a strip outside the mask; `y` is inside. So too for the next two.
CRM_INLINE size_t crm_mask_chunk_index(const crm_mask *mask, int32_t x, int32_t y) {
    return (uint32_t)y / CRM_MASK_ROWS * (uint32_t)mask->pitch + (uint32_t)(x + 64) / 64;
}

// The word that holds a pixel. Those of the rows below follow it, CRM_MASK_APRON at least.
CRM_INLINE const uint64_t *crm_mask_words(const crm_mask *mask, int32_t x, int32_t y) {
    return mask->chunks[crm_mask_chunk_index(mask, x, y)]->rows + (uint32_t)y % CRM_MASK_ROWS;
}

CRM_INLINE crm_mask_block crm_mask_block_at(const crm_mask *mask, int32_t x, int32_t y) {
    return mask->chunks[crm_mask_chunk_index(mask, x, y)]
        ->blocks[(uint32_t)y % CRM_MASK_ROWS / CRM_MASK_BLOCK];
}

// The 64 pixels from (x, y) rightward, anywhere.
CRM_INLINE uint64_t crm_mask_window(const crm_mask *mask, int32_t x, int32_t y) {
    if (x <= -64 || x >= mask->size.x || y < 0 || y >= mask->size.y) {
        return 0;
    }
    uint32_t shift = (uint32_t)x % 64;
    return *crm_mask_words(mask, x, y) >> shift | *crm_mask_words(mask, x + 64, y)
                                                      << 1 << (63 - shift);
}

CRM_INLINE bool crm_mask_bit(const crm_mask *mask, int32_t x, int32_t y) {
    return x >= 0 && x < mask->size.x && y >= 0 && y < mask->size.y &&
           (*crm_mask_words(mask, x, y) >> x % 64 & 1);
}

// Compilers know this form, and use the processor's instruction where it has one.
CRM_INLINE uint64_t crm_count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555U;
    bits = (bits & 0x3333333333333333U) + (bits >> 2 & 0x3333333333333333U);
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U >> 56;
}

CRM_INLINE uint64_t crm_reverse_bits(uint64_t bits) {
    bits = (bits >> 1 & 0x5555555555555555U) | (bits & 0x5555555555555555U) << 1;
    bits = (bits >> 2 & 0x3333333333333333U) | (bits & 0x3333333333333333U) << 2;
    bits = (bits >> 4 & 0x0F0F0F0F0F0F0F0FU) | (bits & 0x0F0F0F0F0F0F0F0FU) << 4;
    bits = (bits >> 8 & 0x00FF00FF00FF00FFU) | (bits & 0x00FF00FF00FF00FFU) << 8;
    bits = (bits >> 16 & 0x0000FFFF0000FFFFU) | (bits & 0x0000FFFF0000FFFFU) << 16;
    return bits >> 32 | bits << 32;
}

// The bits of a range that lies within one word.
CRM_INLINE uint64_t crm_range_bits(crm_cell_range range) {
    return crm_bits_between(range.first & 63, range.last & 63);
}

CRM_INLINE int32_t crm_range_length(crm_cell_range range) {
    return range.last - range.first + 1;
}

// Grows a range to hold the set bits of a word whose bit 0 is `base`. `bits` is not zero.
CRM_INLINE void crm_range_add_bits(crm_cell_range *range, int32_t base, uint64_t bits) {
    int32_t first = base + crm_lowest_bit(bits);
    int32_t last = base + crm_highest_bit(bits);
    range->first = first < range->first ? first : range->first;
    range->last = last > range->last ? last : range->last;
}

// Holds nothing, and grows to just what is added.
CRM_INLINE crm_mask_patch crm_no_patch(void) {
    return (crm_mask_patch){{INT32_MAX, INT32_MIN}, {INT32_MAX, INT32_MIN}};
}

CRM_INLINE bool crm_patch_is_empty(crm_mask_patch patch) {
    return patch.x.first > patch.x.last || patch.y.first > patch.y.last;
}

CRM_INLINE carom_region crm_region_of(crm_mask_patch patch) {
    return crm_patch_is_empty(patch)
               ? (carom_region){0}
               : (carom_region){patch.x.first, patch.y.first, crm_range_length(patch.x),
                                crm_range_length(patch.y)};
}

// The box that a patch covers, in a mask that stands at `origin`.
CRM_INLINE carom_shape crm_patch_box(crm_mask_patch patch, carom_vec origin) {
    return (carom_shape){.origin = crm_add(origin, crm_vec(patch.x.first, patch.y.first)),
                         .extent = {crm_range_length(patch.x), crm_range_length(patch.y)},
                         .turn = {1, 0},
                         .kind = CAROM_BOX};
}

// Cuts the longer side of a patch of two pixels or more, and returns the second part.
crm_mask_patch crm_split_patch(crm_mask_patch *patch);

// The pixels that reach into bounds, which are measured from the mask's top-left.
CRM_INLINE crm_mask_patch crm_patch_under(const crm_mask *mask, carom_bounds bounds) {
    return (crm_mask_patch){crm_cells_between(bounds.min.x, bounds.max.x, 0, 1, 1, mask->size.x),
                            crm_cells_between(bounds.min.y, bounds.max.y, 0, 1, 1, mask->size.y)};
}

// About a patch within the mask: whether any pixel is solid, how many are, and the smallest patch
// that holds those.
bool crm_mask_any_in(const crm_mask *mask, crm_mask_patch patch);
size_t crm_mask_count_in(const crm_mask *mask, crm_mask_patch patch);
crm_mask_patch crm_mask_trimmed(const crm_mask *mask, crm_mask_patch patch);

// Gives `count` pixels, 1 to 64, from (x, y) rightward. Higher bits are ignored.
typedef uint64_t (*crm_pixels_fn)(const void *source, int32_t x, int32_t y, int count);

// Refuses a width or height that is negative or past the limit.
bool crm_check_mask_side(const char *name, double side);

// A mask of a checked size, empty if `pixels` is NULL. No shape if memory ran out.
carom_shape crm_mask_build(carom_cell size, carom_vec top_left, const carom_allocator *allocator,
                           crm_pixels_fn pixels, const void *source);

// A table of its own that shares every chunk, or NULL.
crm_mask *crm_mask_copy(const crm_mask *mask);

// Makes or copies the chunks that hold a pixel's block, so that it may be written.
bool crm_mask_own_block(crm_mask *mask, int32_t x, int32_t y);

// Toggles pixels in an owned block whose left column is `x`: for each of `rows`,
// those set in toggles[row % 64].
void crm_mask_toggle(crm_mask *mask, int32_t x, crm_cell_range rows, const uint64_t *toggles);

// Pixels that lie wholly inside a convex shape: all of them, or those near the middle of a large
// one.
carom_shape crm_mask_inscribed(const carom_shape *convex, const carom_allocator *allocator);

bool crm_mask_visit(const carom_shape *shape, crm_reach *reach, crm_part_fn visitor, void *context);

#endif
