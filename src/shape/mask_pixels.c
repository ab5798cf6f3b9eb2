// Masks from pictures, and pictures from masks.
#include "base/memory.h"
#include "shape/mask.h"

#include <string.h>

#define DEFAULT_ALPHA_THRESHOLD 127

typedef struct mask_picture {
    const uint8_t *pixels;
    ptrdiff_t stride, step;
    carom_cell start; // the pixel that becomes the mask's (0, 0)
    uint32_t value;   // the threshold, or the colour key
    int word_bits;    // for packed bits
} mask_picture;

CRM_INLINE const uint8_t *picture_pixel(const mask_picture *picture, int32_t x, int32_t y) {
    return picture->pixels + (picture->start.y + y) * picture->stride +
           (picture->start.x + x) * picture->step;
}

// Packs 64 bytes, each 0 or 1. The product gathers the low bits of eight bytes in its top one.
CRM_INLINE uint64_t pack_pixel_flags(const uint8_t *flags) {
    uint64_t bits = 0;
    for (int i = 0; i < 64; i += 8) {
        const uint8_t *f = flags + i;
        uint64_t eight = f[0] | (uint64_t)f[1] << 8 | (uint64_t)f[2] << 16 | (uint64_t)f[3] << 24 |
                         (uint64_t)f[4] << 32 | (uint64_t)f[5] << 40 | (uint64_t)f[6] << 48 |
                         (uint64_t)f[7] << 56;
        bits |= (eight * 0x0102040810204080U >> 56) << i;
    }
    return bits;
}

CRM_INLINE uint64_t alphas_over(const uint8_t *alpha, ptrdiff_t step, int count, uint8_t limit) {
    uint8_t flags[64] = {0};
    for (int i = 0; i < count; i++) {
        flags[i] = alpha[i * step] > limit;
    }
    return pack_pixel_flags(flags);
}

static uint64_t pixels_by_alpha(const void *source, int32_t x, int32_t y, int count) {
    const mask_picture *picture = source;
    const uint8_t *alpha = picture_pixel(picture, x, y);
    uint8_t limit = (uint8_t)picture->value;
    // With a constant step the loop becomes vector code.
    return picture->step == 4   ? alphas_over(alpha, 4, count, limit)
           : picture->step == 1 ? alphas_over(alpha, 1, count, limit)
                                : alphas_over(alpha, picture->step, count, limit);
}

static uint64_t pixels_by_color(const void *source, int32_t x, int32_t y, int count) {
    const mask_picture *picture = source;
    const uint8_t *first = picture_pixel(picture, x, y);
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        const uint8_t *rgb = first + i * picture->step;
        bits |= (uint64_t)((uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]) != picture->value) << i;
    }
    return bits;
}

static uint64_t pixels_by_index(const void *source, int32_t x, int32_t y, int count) {
    const mask_picture *picture = source;
    const uint8_t *first = picture_pixel(picture, x, y);
    uint64_t bits = 0;
    for (int i = 0; i < count; i++) {
        bits |= (uint64_t)(first[i * picture->step] != picture->value) << i;
    }
    return bits;
}

CRM_INLINE uint64_t read_picture_word(const uint8_t *place, int word_bits) {
    if (word_bits == 64) {
        uint64_t word;
        memcpy(&word, place, sizeof word);
        return word;
    }
    if (word_bits == 32) {
        uint32_t word;
        memcpy(&word, place, sizeof word);
        return word;
    }
    return *place;
}

static uint64_t pixels_by_bits(const void *source, int32_t x, int32_t y, int count) {
    const mask_picture *picture = source;
    const uint8_t *row = picture->pixels + (picture->start.y + y) * picture->stride;
    int size = picture->word_bits;
    int32_t word = (picture->start.x + x) >> crm_lowest_bit((uint64_t)size);
    int skipped = (picture->start.x + x) & (size - 1);
    uint64_t bits = read_picture_word(row + word * picture->step, size) >> skipped;
    for (int taken = size - skipped; taken < count; taken += size) {
        bits |= read_picture_word(row + ++word * picture->step, size) << taken;
    }
    return bits;
}

static bool check_pixel_region(const char *name, carom_region region, carom_cell size) {
    return (region.x >= 0 && region.y >= 0 && region.width >= 0 && region.height >= 0 &&
            (int64_t)region.x + region.width <= size.x &&
            (int64_t)region.y + region.height <= size.y) ||
           carom_set_error(CAROM_ERROR_ARGUMENT,
                           "%s is %d by %d at (%d, %d), and must lie within %d by %d pixels", name,
                           (int)region.width, (int)region.height, (int)region.x, (int)region.y,
                           (int)size.x, (int)size.y);
}

// No picture in memory spans more than a pointer can, and then no product overflows.
static bool check_pixel_spacing(const char *name, ptrdiff_t bytes, int32_t count) {
    return fabs((double)bytes) * (count + 1.0) < (double)(PTRDIFF_MAX / 2) ||
           carom_set_error(CAROM_ERROR_ARGUMENT,
                           "%s is %td, too far for %d of them to be in memory", name, bytes,
                           (int)count);
}

static bool check_pixel_value(const char *name, carom_optional_bits option, uint32_t most) {
    return option.value <= most ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "%s is %lu, and must be at most %lu", name,
                           (unsigned long)option.value, (unsigned long)most);
}

static bool has_color_key(const carom_mask_def *def) {
    return def->color_key.set || def->color_key.value;
}

static bool check_mask_format(const carom_mask_def *def) {
    if ((unsigned)def->format > CAROM_PIXELS_BITS_64) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "def.format is %d, which is no pixel format",
                               (int)def->format);
    }
    if (has_color_key(def) && def->format >= CAROM_PIXELS_BITS_8) {
        return carom_set_error(CAROM_ERROR_ARGUMENT,
                               "def.color_key is set, but bits have no colour");
    }
    return check_pixel_value("def.threshold", def->threshold, 0xFF) &&
           check_pixel_value("def.color_key", def->color_key,
                             def->format == CAROM_PIXELS_RGBA ? 0xFFFFFF : 0xFF);
}

static bool check_mask_def(const carom_mask_def *def) {
    if (!crm_check_pointer("def", def)) {
        return false;
    }
    // A sheet may be larger than any mask.
    const carom_region *region = def->region;
    bool sized =
        region ? check_pixel_region("def.region", *region, (carom_cell){def->width, def->height}) &&
                     crm_check_mask_side("def.region.width", region->width) &&
                     crm_check_mask_side("def.region.height", region->height)
               : crm_check_mask_side("def.width", def->width) &&
                     crm_check_mask_side("def.height", def->height);
    return sized && check_mask_format(def) &&
           check_pixel_spacing("def.step", def->step, def->width) &&
           crm_check_vec("def.top_left", def->top_left) && crm_check_allocator(&def->allocator);
}

carom_shape carom_mask_new(const carom_mask_def *def) {
    if (!check_mask_def(def)) {
        return (carom_shape){0};
    }
    // By format: the bytes of a unit, and the pixels in it.
    static const struct { int bytes, pixels; } units[] = {{4, 1}, {1, 1}, {1, 8}, {4, 32}, {8, 64}};
    int per_unit = units[def->format].pixels;
    carom_region region =
        def->region ? *def->region : (carom_region){0, 0, def->width, def->height};
    mask_picture picture = {.pixels = def->pixels,
                            .stride = def->stride,
                            .step = def->step ? def->step : units[def->format].bytes,
                            .start = {region.x, region.y},
                            .value = def->color_key.value,
                            .word_bits = per_unit};
    if (!picture.stride) {
        ptrdiff_t count = def->width / per_unit + (def->width % per_unit != 0);
        picture.stride = count * (picture.step < 0 ? -picture.step : picture.step);
    }
    // An empty mask has no picture, and may be larger than 32 bits could address as one.
    if ((def->pixels || def->stride) &&
        !check_pixel_spacing("def.stride", picture.stride, def->height)) {
        return (carom_shape){0};
    }
    crm_pixels_fn reader;
    if (!def->pixels) {
        reader = NULL;
    } else if (per_unit > 1) {
        reader = pixels_by_bits;
    } else if (has_color_key(def)) {
        reader = def->format == CAROM_PIXELS_RGBA ? pixels_by_color : pixels_by_index;
    } else {
        reader = pixels_by_alpha;
        picture.pixels += units[def->format].bytes - 1;
        picture.value = crm_bits_or(def->threshold, DEFAULT_ALPHA_THRESHOLD);
    }
    return crm_mask_build((carom_cell){region.width, region.height}, def->top_left, &def->allocator,
                          reader, &picture);
}

bool carom_mask_read(carom_shape mask, carom_region region, uint8_t *bytes, ptrdiff_t stride,
                     ptrdiff_t step) {
    const crm_mask *data = crm_checked_mask(&mask);
    if (!data || !check_pixel_region("region", region, data->size) ||
        !crm_check_array("bytes", bytes, (size_t)region.width * (size_t)region.height) ||
        !check_pixel_spacing("step", step, region.width)) {
        return false;
    }
    step = step ? step : 1;
    stride = stride ? stride : region.width * (step < 0 ? -step : step);
    if (!check_pixel_spacing("stride", stride, region.height)) {
        return false;
    }
    for (int32_t y = 0; y < region.height; y++) {
        uint64_t bits = 0;
        for (int32_t x = 0; x < region.width; x++, bits >>= 1) {
            if (x % 64 == 0) {
                bits = crm_mask_window(data, region.x + x, region.y + y);
            }
            bytes[y * stride + x * step] = (uint8_t)(bits & 1 ? 0xFF : 0);
        }
    }
    return true;
}
