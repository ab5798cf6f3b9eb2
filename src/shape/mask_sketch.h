// What a sprite carries after its table of chunks, by its class: its pixels once more, in a form
// that is quicker to hold against another of that class.
#ifndef CRM_SHAPE_MASK_SKETCH_H
#define CRM_SHAPE_MASK_SKETCH_H

#include "shape/mask.h"

// Solid art has few runs of pixels in a row. Each run has two lines of bytes, with an entry for
// each row: its first column, and the one after its last. Runs that are not there are 0 to 0.
#define CRM_FEW_RUNS 2
#define CRM_MOST_RUNS 4
#define CRM_NO_RUNS INT32_MAX // for a mask with too many
#define CRM_RUN_STEP 32       // rows at a time

#define CRM_SMALL_RUN_LINE (2 * CRM_MASK_BLOCK)

typedef struct crm_small_sketch {
    uint8_t runs[2 * CRM_FEW_RUNS * CRM_SMALL_RUN_LINE];
} crm_small_sketch;

typedef struct crm_tiny_sketch {
    crm_small_sketch as_small;
    // Word i has row i in its low half and row i + 16 in its high half, so 16 words hold 32 rows.
    uint64_t words[48];
} crm_tiny_sketch;

#define CRM_PROFILE_SIDE 256
#define CRM_PROFILE_ROWS 8 // in one band
#define CRM_PROFILE_RUN_LINE (CRM_PROFILE_SIDE + CRM_RUN_STEP)
#define CRM_PROFILE_BANDS (CRM_PROFILE_SIDE / CRM_PROFILE_ROWS)

// Runs of columns, one for each band of rows. Empty ones fill the second half.
typedef struct crm_band_spans {
    int16_t first[2 * CRM_PROFILE_BANDS], last[2 * CRM_PROFILE_BANDS];
} crm_band_spans;

// A rough outline, from which most pairs of sprites are seen to be apart, or to meet, in a few
// vector instructions.
typedef struct crm_mask_profile {
    crm_band_spans outer;                                   // holds all that is solid in the band
    crm_band_spans inner;                                   // is solid in every row of the band
    uint8_t runs[2 * CRM_MOST_RUNS * CRM_PROFILE_RUN_LINE]; // from the first solid column
} crm_mask_profile;

CRM_INLINE size_t crm_sketch_bytes(crm_mask_class size_class) {
    static const size_t bytes[CRM_MASK_CLASSES] = {
        sizeof(crm_tiny_sketch), sizeof(crm_small_sketch), sizeof(crm_mask_profile)};
    return bytes[size_class];
}

// Every sprite's table has room for this many chunks: one row, and an even number, which keeps the
// sketch aligned where pointers are short.
#define CRM_SKETCH_SLOT (CRM_PROFILE_SIDE / 64 + 2)

CRM_INLINE const crm_tiny_sketch *crm_tiny_sketch_of(const crm_mask *mask) {
    return (const crm_tiny_sketch *)(mask->chunks + CRM_SKETCH_SLOT);
}

CRM_INLINE const crm_small_sketch *crm_small_sketch_of(const crm_mask *mask) {
    return (const crm_small_sketch *)(mask->chunks + CRM_SKETCH_SLOT);
}

CRM_INLINE const crm_mask_profile *crm_profile_of(const crm_mask *mask) {
    return (const crm_mask_profile *)(mask->chunks + CRM_SKETCH_SLOT);
}

// Brings the sketch, if there is one, up to date with the pixels.
void crm_mask_sketch(crm_mask *mask);

#endif
