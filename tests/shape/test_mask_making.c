// Making, transforming and reading masks.
#include "shape/data.h"
#include "support/allocator.h"
#include "support/sprites.h"
#include "support/testing.h"

static const int WIDTHS[] = {1, 7, 63, 64, 65, 130};

// Everything that can be read of a mask agrees with a picture.
static void assert_shows(carom_shape mask, const sprite *art) {
    assert_int_equal(carom_mask_size(mask).x, art->width);
    assert_int_equal(carom_mask_size(mask).y, art->height);
    size_t pixels = (size_t)art->width * (size_t)art->height;
    uint8_t *bytes = malloc(pixels + 1);
    assert_true(carom_mask_read(mask, (carom_region){0, 0, art->width, art->height}, bytes, 0, 0));
    assert_memory_equal(bytes, art->alpha, pixels);
    free(bytes);
    size_t count = 0;
    carom_cell low = {INT32_MAX, INT32_MAX};
    carom_cell high = {0, 0};
    for (int y = -1; y <= art->height; y++) {
        for (int x = -1; x <= art->width; x++) {
            assert_true(carom_mask_get(mask, (carom_cell){x, y}) == sprite_pixel(art, x, y));
            if (sprite_pixel(art, x, y)) {
                count++;
                low = (carom_cell){x < low.x ? x : low.x, y < low.y ? y : low.y};
                high = (carom_cell){x >= high.x ? x + 1 : high.x, y + 1};
            }
        }
    }
    assert_int_equal(carom_mask_count(mask), count);
    carom_region solid = carom_mask_solid_region(mask);
    carom_region expected = {low.x, low.y, high.x - low.x, high.y - low.y};
    assert_memory_equal(&solid, count ? &expected : &(carom_region){0}, sizeof solid);
}

static void assert_makes(const carom_mask_def *def, const sprite *art) {
    carom_shape mask = carom_mask_new(def);
    assert_shows(mask, art);
    assert_int_equal(mask.data->digest, art->mask.data->digest);
    carom_shape_release(mask);
}

TEST(alpha_over_the_threshold_is_solid) {
    uint8_t rgba[] = {9, 9, 9, 0, 9, 9, 9, 1, 0, 0, 0, 127, 0, 0, 0, 128, 0, 0, 0, 255};
    const struct {
        carom_optional_bits threshold;
        size_t count;
    } cases[] = {{{0, false}, 2}, {CAROM_SET(0), 4}, {CAROM_SET(128), 1}, {CAROM_SET(255), 0}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        carom_shape mask = carom_mask_new(&(carom_mask_def){
            .width = 5, .height = 1, .pixels = rgba, .threshold = cases[i].threshold});
        assert_int_equal(carom_mask_count(mask), cases[i].count);
        assert_int_equal(carom_mask_solid_region(mask).x, (5 - cases[i].count) % 5);
        carom_shape_release(mask);
    }
}

// The picture lies at (5, 2) in a solid sheet, stored bottom row first with a gap after each row.
static void check_byte_formats(const sprite *art) {
    int width = art->width + 9;
    int height = art->height + 3;
    ptrdiff_t stride = 4 * width + 3;
    uint8_t *sheet = malloc((size_t)(stride * height));
    memset(sheet, 200, (size_t)(stride * height));
    uint8_t *top = sheet + stride * (height - 1);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            const uint8_t clear[] = {1, 2, 3, 100};
            const uint8_t solid[] = {3, 2, 1, 128};
            memcpy(top - (y + 2) * stride + 4 * (x + 5), sprite_pixel(art, x, y) ? solid : clear,
                   4);
        }
    }
    carom_mask_def def = {.width = width,
                          .height = height,
                          .pixels = top,
                          .stride = -stride,
                          .region = &(carom_region){5, 2, art->width, art->height}};
    assert_makes(&def, art);
    def.color_key.value = 0x010203;
    assert_makes(&def, art);
    def.format = CAROM_PIXELS_ALPHA;
    def.step = 4;
    def.color_key.value = 1;
    assert_makes(&def, art);
    def.color_key.value = 0;
    def.pixels = top + 3;
    assert_makes(&def, art);
    free(sheet);
}

// In column strips, as pygame keeps them, with the picture three pixels in and set bits round it.
#define CHECK_BIT_FORMAT(art, type, bits)                                                          \
    do {                                                                                           \
        size_t count = (size_t)(((art)->width + 3 + (bits)-1) / (bits) * (art)->height);           \
        void *words = memset(malloc(count * sizeof(type)), 0xFF, count * sizeof(type));            \
        for (int y = 0; y < (art)->height; y++) {                                                  \
            for (int x = 3; x < (art)->width + 3; x++) {                                           \
                ((type *)words)[x / (bits) * (art)->height + y] ^=                                 \
                    (type)((type)!sprite_pixel(art, x - 3, y) << x % (bits));                      \
            }                                                                                      \
        }                                                                                          \
        assert_makes(                                                                              \
            &(carom_mask_def){.width = (art)->width + 3,                                           \
                              .height = (art)->height,                                             \
                              .pixels = words,                                                     \
                              .format = CAROM_PIXELS_BITS_##bits,                                  \
                              .stride = (bits) / 8,                                                \
                              .step = (art)->height * (bits) / 8,                                  \
                              .region = &(carom_region){3, 0, (art)->width, (art)->height}},       \
            art);                                                                                  \
        free(words);                                                                               \
    } while (0)

TEST(every_format_gives_the_same_mask) {
    rng random = {1};
    for (size_t i = 0; i < 2 * COUNT(WIDTHS); i++) {
        sprite art =
            sprite_new(&random, (sprite_style)(i % SPRITE_STYLES), WIDTHS[i / 2], i % 3 ? 9 : 270);
        assert_shows(art.mask, &art);
        check_byte_formats(&art);
        CHECK_BIT_FORMAT(&art, uint8_t, 8);
        CHECK_BIT_FORMAT(&art, uint32_t, 32);
        CHECK_BIT_FORMAT(&art, uint64_t, 64);
        sprite_free(&art);
    }
}

TEST(rows_of_bits_are_whole_bytes_by_default) {
    carom_shape mask = carom_mask_new(&(carom_mask_def){
        .width = 9, .height = 2, .pixels = (uint8_t[]){0, 1, 2, 0}, .format = CAROM_PIXELS_BITS_8});
    assert_int_equal(carom_mask_count(mask), 2);
    assert_true(carom_mask_get(mask, (carom_cell){8, 0}) &&
                carom_mask_get(mask, (carom_cell){1, 1}));
    uint8_t rgba[16] = {0};
    assert_true(carom_mask_read(mask, (carom_region){0, 0, 2, 2}, rgba + 3, 0, 4));
    assert_memory_equal(rgba, ((uint8_t[16]){[15] = 255}), sizeof rgba);
    carom_shape_release(mask);
}

static carom_cell flipped_x(const sprite *old, int x, int y) {
    return (carom_cell){old->width - 1 - x, y};
}

static carom_cell flipped_y(const sprite *old, int x, int y) {
    return (carom_cell){x, old->height - 1 - y};
}

static carom_cell turned_half(const sprite *old, int x, int y) {
    return (carom_cell){old->width - 1 - x, old->height - 1 - y};
}

static carom_cell turned_quarter(const sprite *old, int x, int y) {
    return (carom_cell){y, old->height - 1 - x};
}

static carom_cell scaled_to_100_by_5(const sprite *old, int x, int y) {
    return (carom_cell){(int)((x + 0.5) * old->width / 100), (int)((y + 0.5) * old->height / 5)};
}

static void assert_maps(carom_shape mask, const sprite *old, int width, int height,
                        carom_cell (*from)(const sprite *, int, int)) {
    sprite art = {width, height, malloc((size_t)width * (size_t)height), mask};
    for (int i = 0; i < width * height; i++) {
        carom_cell pixel = from(old, i % width, i / width);
        art.alpha[i] = sprite_pixel(old, pixel.x, pixel.y) ? 255 : 0;
    }
    assert_shows(mask, &art);
    sprite_free(&art);
}

TEST(flips_scales_and_right_angles_move_each_pixel) {
    rng random = {2};
    for (size_t i = 0; i < COUNT(WIDTHS); i++) {
        int w = WIDTHS[i];
        sprite art = sprite_new(&random, SPRITE_NOISE, w, 70);
        assert_maps(carom_mask_flipped_new(art.mask, true, false), &art, w, 70, flipped_x);
        assert_maps(carom_mask_flipped_new(art.mask, false, true), &art, w, 70, flipped_y);
        assert_maps(carom_mask_flipped_new(art.mask, true, true), &art, w, 70, turned_half);
        assert_maps(carom_mask_rotated_new(art.mask, -180), &art, w, 70, turned_half);
        assert_maps(carom_mask_rotated_new(art.mask, 90), &art, 70, w, turned_quarter);
        assert_maps(carom_mask_scaled_new(art.mask, 100, 5), &art, 100, 5, scaled_to_100_by_5);
        sprite_free(&art);
    }
}

TEST(a_rotated_mask_is_the_rotated_shape) {
    carom_shape box = carom_box(10, 20, 90, 30);
    carom_shape mask = carom_mask_from_shape_new(box, NULL);
    for (int degrees = -170; degrees < 180; degrees += 37) {
        carom_shape turned = carom_mask_rotated_new(mask, degrees);
        carom_shape expected = carom_shape_rotated(box, degrees);
        assert_vec_exact(carom_shape_anchor(turned, CAROM_CENTER), vec(55, 35));
        carom_cell size = carom_mask_size(turned);
        for (int i = 0; i < size.x * size.y; i++) {
            carom_cell pixel = {i % size.x, i / size.x};
            carom_vec center = {turned.origin.x + pixel.x + 0.5, turned.origin.y + pixel.y + 0.5};
            assert_true(carom_mask_get(turned, pixel) == carom_contains(expected, center));
        }
        assert_near((double)carom_mask_count(turned), 2700, 10);
        carom_shape_release(turned);
    }
    carom_shape_release(mask);
}

TEST(the_smoothed_normal_follows_the_surface) {
    carom_shape floor = carom_mask_from_shape_new(carom_box(0, 100, 200, 100), NULL);
    assert_vec_exact(carom_mask_normal(floor, vec(63.3, 100), 6), vec(0, -1));
    assert_vec_exact(carom_mask_normal(floor, vec(200, 163.7), 6), vec(1, 0));
    assert_vec_near(carom_mask_normal(floor, vec(0, 100), 6), vec(-sqrt(0.5), -sqrt(0.5)), 1e-12);
    assert_vec_exact(carom_mask_normal(floor, vec(64.2, 163.1), 6), vec(0, 0));
    assert_vec_exact(carom_mask_normal(floor, vec(64, 0), 6), vec(0, 0));
    carom_shape disc = carom_mask_from_shape_new(carom_circle(0, 0, 80), NULL);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        carom_vec out = carom_direction(degrees);
        carom_hit hit = carom_raycast(vec(out.x * 200, out.y * 200), vec(0, 0), disc);
        assert_vec_near(carom_mask_normal(disc, hit.point, 8), out, 0.05);
    }
    assert_vec_exact(carom_mask_normal(disc, vec(0, 0), 0), vec(0, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "radius is 0");
    carom_shape_release(floor);
    carom_shape_release(disc);
}

TEST(a_mask_takes_two_bits_a_pixel_at_most) {
    const int sides[] = {256, 257, 320, 321, 513, 1000};
    for (size_t i = 0; i < COUNT(sides); i++) {
        test_heap heap = {0};
        carom_allocator allocator = test_allocator(&heap);
        carom_shape mask =
            carom_mask_from_shape_new(carom_box(0, 0, sides[i], sides[i]), &allocator);
        assert_int_equal(carom_mask_count(mask), sides[i] * sides[i]);
        assert_true(heap.bytes * 8 <= 2 * carom_mask_count(mask));
        carom_shape_release(mask);
        assert_int_equal(heap.bytes, 0);
    }
}

TEST(the_largest_mask_works_and_a_larger_is_refused_at_once) {
    const int side = CAROM_MAX_MASK_SIDE;
    test_heap heap = {0};
    carom_mask_def def = {.width = side, .height = side, .allocator = test_allocator(&heap)};
    carom_shape mask = carom_mask_new(&def);
    assert_int_equal(carom_mask_fill(&mask, carom_box(side - 1, side - 1, 9, 9)).count, 1);
    assert_true(heap.bytes < 1 << 20);
    carom_hit hit = carom_raycast(vec(0.5, 0), vec(side + 0.5, side), mask);
    assert_vec_near(hit.point, vec(side - 0.5, side - 1), 1e-9);
    assert_int_equal(hit.cell.x, side - 1);
    assert_true(carom_overlaps(mask, mask));
    size_t allocations = heap.allocations;
    def.height++;
    assert_int_equal(carom_mask_new(&def).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "def.height is 32769");
    assert_int_equal(carom_mask_scaled_new(mask, side + 1, 1).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "width is 32769");
    assert_int_equal(carom_mask_rotated_new(mask, 45).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "the rotated width");
    assert_int_equal(carom_mask_from_shape_new(carom_circle(0, 0, 1e7), NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_LIMIT, "the shape's width");
    assert_int_equal(heap.allocations, allocations);
    carom_shape_release(mask);
}

TEST(bad_input_is_named) {
    const struct {
        carom_mask_def def;
        const char *text;
    } cases[] = {
        {{.width = -1}, "def.width is -1"},
        {{.format = (carom_pixel_format)9}, "def.format is 9"},
        {{.threshold = CAROM_SET(256)}, "def.threshold is 256"},
        {{.color_key = CAROM_SET(0x1000000)}, "def.color_key is 16777216"},
        {{.format = CAROM_PIXELS_ALPHA, .color_key = CAROM_SET(256)}, "def.color_key is 256"},
        {{.format = CAROM_PIXELS_BITS_8, .color_key = CAROM_SET(0)}, "bits have no colour"},
        {{.width = 4, .height = 4, .region = &(carom_region){1, 0, 4, 4}}, "def.region is 4 by 4"},
        {{.width = 4, .height = 4, .region = &(carom_region){INT32_MAX, 0, 4, 4}}, "def.region"},
        {{.width = 4, .height = 4, .stride = PTRDIFF_MAX}, "def.stride"},
        {{.width = 4, .height = 4, .step = PTRDIFF_MIN}, "def.step"},
        {{.top_left = {NAN, 0}}, "def.top_left.x"},
        {{.allocator = {.allocate = test_heap_allocate}}, "allocator.release"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_int_equal(carom_mask_new(&cases[i].def).kind, CAROM_NO_SHAPE);
        assert_error(CAROM_ERROR_ARGUMENT, cases[i].text);
    }
    assert_int_equal(carom_mask_new(NULL).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "def is NULL");
    assert_int_equal(carom_mask_count(carom_box(0, 0, 1, 1)), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "mask is a box");

    carom_shape mask = carom_mask_from_shape_new(carom_box(0, 0, 4, 4), NULL);
    assert_false(carom_mask_read(mask, (carom_region){0, 0, 4, 4}, NULL, 0, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "bytes is NULL");
    assert_false(carom_mask_read(mask, (carom_region){0, -1, 1, 1}, &(uint8_t){0}, 0, 0));
    assert_error(CAROM_ERROR_ARGUMENT, "region is 1 by 1 at (0, -1)");
    assert_int_equal(carom_mask_rotated_new(mask, INFINITY).kind, CAROM_NO_SHAPE);
    assert_error(CAROM_ERROR_ARGUMENT, "degrees");
    assert_false(carom_overlaps(mask, standing_at(mask, vec(0, NAN))));
    assert_error(CAROM_ERROR_ARGUMENT, "b.y");
    carom_shape turned = mask;
    turned.turn = vec(0, 1);
    assert_exact(carom_overlap_area(turned, mask), 0);
    assert_error(CAROM_ERROR_ARGUMENT, "a has fields that do not suit a mask");
    assert_false(carom_overlaps(mask, (carom_shape){.turn = {1, 0}, .kind = CAROM_MASK}));
    assert_error(CAROM_ERROR_ARGUMENT, "b has fields that do not suit a mask");
    carom_shape_release(mask);
}

TEST(any_allocation_may_fail) {
    test_heap heap = {0};
    carom_allocator allocator = test_allocator(&heap);
    carom_shape disc = carom_circle(0, 0, 140);
    carom_shape mask = carom_mask_from_shape_new(disc, &allocator);
    size_t held = heap.bytes;
    for (int call = 0; call < 2; call++) {
        carom_shape made = {0};
        for (size_t nth = 1; made.kind != CAROM_MASK; nth++) {
            assert_int_equal(heap.bytes, held);
            heap.fail_at = heap.allocations + nth;
            made = call ? carom_mask_flipped_new(mask, true, true)
                        : carom_mask_from_shape_new(disc, &allocator);
            if (made.kind != CAROM_MASK) {
                assert_error(CAROM_ERROR_MEMORY, "out of memory");
            }
        }
        assert_int_equal(made.data->digest, mask.data->digest);
        carom_shape_release(made);
    }
    carom_shape_release(mask);
    assert_int_equal(heap.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alpha_over_the_threshold_is_solid),
        cmocka_unit_test(every_format_gives_the_same_mask),
        cmocka_unit_test(rows_of_bits_are_whole_bytes_by_default),
        cmocka_unit_test(flips_scales_and_right_angles_move_each_pixel),
        cmocka_unit_test(a_rotated_mask_is_the_rotated_shape),
        cmocka_unit_test(the_smoothed_normal_follows_the_surface),
        cmocka_unit_test(a_mask_takes_two_bits_a_pixel_at_most),
        cmocka_unit_test(the_largest_mask_works_and_a_larger_is_refused_at_once),
        cmocka_unit_test(bad_input_is_named),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
