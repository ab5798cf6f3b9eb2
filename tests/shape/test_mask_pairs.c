// Masks in every question about two shapes, against references that go pixel by pixel.
#include "shape/mask.h"
#include "support/allocator.h"
#include "support/frames.h"
#include "support/sprites.h"

static carom_shape full_mask_at(const frame *f, double x, double y, double width, double height) {
    carom_shape mask = carom_mask_from_shape_new(carom_box(0, 0, width, height), NULL);
    return standing_at(mask, box_at(f, x, y, width, height).origin);
}

SCENE(masks_at_negative_x_only_touch) {
    for (int x = 0; x <= 100; x += 100) {
        carom_shape a = full_mask_at(f, x - 0.5, 0, 1, 1);
        carom_shape b = full_mask_at(f, x + 0.5, 0, 1, 1);
        assert_false(carom_overlaps(a, b) || carom_overlaps(b, a));
        assert_false(carom_overlaps(carom_shape_moved(a, by(f, CAROM_SLOP, 0)), b));
        assert_true(carom_overlaps(carom_shape_moved(a, by(f, 1.25 * CAROM_SLOP, 0)), b));
        carom_shape box = box_at(f, x + 0.5, 0, 1, 1);
        assert_false(carom_overlaps(carom_shape_moved(a, by(f, CAROM_SLOP, 0)), box));
        assert_true(carom_overlaps(carom_shape_moved(a, by(f, 1.25 * CAROM_SLOP, 0)), box));
        carom_shape_release(a);
        carom_shape_release(b);
    }
}

SCENE(areas_at_the_edges_of_words) {
    const double offsets[] = {-64, -63, 0, 63, 64};
    const double areas[] = {0, 1, 64, 1, 0};
    carom_shape a = full_mask_at(f, 0, 0, 64, 1);
    carom_shape none = full_mask_at(f, 5, 0, 0, 0);
    for (size_t i = 0; i < COUNT(offsets); i++) {
        carom_shape b = carom_shape_moved(a, by(f, offsets[i], 0));
        assert_exact(carom_overlap_area(a, b), areas[i]);
        assert_true(carom_overlaps(a, b) == (areas[i] > 0));
        assert_exact(carom_overlap_area(b, none), 0);
        assert_exact(carom_overlap_area(none, b), 0);
    }
    assert_false(carom_overlaps(none, none) || carom_sweep(a, by(f, 9, 9), none, vec(0, 0)).hit);
    assert_true(carom_distance(a, none).distance == INFINITY);
    assert_int_equal(carom_last_error().status, CAROM_OK);
    carom_shape_release(a);
    carom_shape_release(none);
}

SCENE(a_pixel_hits_a_pixel_wall_at_any_speed) {
    carom_shape bullet = full_mask_at(f, 0, 20.25, 1, 1);
    carom_shape wall = full_mask_at(f, 501, 0, 1, 100);
    carom_hit hit = carom_sweep(bullet, by(f, 3000000, 0), wall, by(f, -1000000, 0));
    assert_true(hit.hit && !hit.inside);
    assert_exact(hit.time, 500.0 / 4000000);
    assert_vec_exact(hit.normal, by(f, -1, 0));
    assert_near(hit.point.x, at(f, 376, 0).x, 1e-6);
    assert_true(hit.cell.y == 20 || hit.cell.y == 21);
    carom_shape_release(bullet);
    carom_shape_release(wall);
}

SCENE(inner_edges_give_no_way_through_or_out) {
    carom_shape mask = full_mask_at(f, 0, 0, 128, 192);
    carom_hit hit = carom_raycast(at(f, 64, -10), at(f, 64, 300), mask);
    assert_vec_exact(hit.point, at(f, 64, 0));
    assert_vec_exact(hit.normal, vec(0, -1));
    carom_vec center = at(f, 64, 50);
    carom_penetration out = carom_contact(carom_point(center.x, center.y), mask);
    assert_exact(out.depth, 50);
    assert_vec_exact(out.normal, vec(0, -1));
    carom_shape_release(mask);
}

static sprite random_sprite(rng *random, int tallest) {
    const int widths[] = {1, 5, 31, 32, 63, 64, 65, 127, 128, 129, 255, 256};
    const int heights[] = {1, 5, 31, 32, 33, 63, 64, 65, 255, 256, 257, 330};
    int width = widths[random_int(random, 0, COUNT(widths) - 1)];
    int height = heights[random_int(random, 0, COUNT(heights) - 1)];
    height = height <= tallest ? height : random_int(random, 1, tallest);
    return sprite_new(random, (sprite_style)random_int(random, 0, SPRITE_STYLES - 1), width,
                      height);
}

// Whole, or in eighths, so that the references are exact.
static carom_vec random_offset(rng *random, const sprite *a, const sprite *b, int beyond) {
    double x = random_int(random, -b->width - beyond, a->width + beyond);
    double y = random_int(random, -b->height - beyond, a->height + beyond);
    x += random_int(random, 0, 1) ? random_int(random, 1, 7) / 8.0 : 0;
    y += random_int(random, 0, 1) ? random_int(random, 1, 7) / 8.0 : 0;
    return vec(x, y);
}

static double area_on_pixels(const sprite *art, double x, double y, double width, double height) {
    double area = 0;
    for (int row = (int)floor(y); row < y + height; row++) {
        for (int column = (int)floor(x); column < x + width; column++) {
            area += sprite_pixel(art, column, row) *
                    (fmin(x + width, column + 1) - fmax(x, column)) *
                    (fmin(y + height, row + 1) - fmax(y, row));
        }
    }
    return area;
}

static double area_by_pixels(const sprite *a, const sprite *b, carom_vec offset) {
    double area = 0;
    for (int y = (int)fmax(0, -offset.y - 1); y < fmin(b->height, a->height - offset.y); y++) {
        for (int x = (int)fmax(0, -offset.x - 1); x < b->width && x < a->width - offset.x; x++) {
            area += sprite_pixel(b, x, y) ? area_on_pixels(a, x + offset.x, y + offset.y, 1, 1) : 0;
        }
    }
    return area;
}

TEST(overlap_area_and_point_agree_with_the_pixels) {
    rng random = {1};
    for (int pair = 0; pair < 150; pair++) {
        sprite a = random_sprite(&random, 330);
        sprite b = random_sprite(&random, 330);
        for (int i = 0; i < 12; i++) {
            carom_vec offset = random_offset(&random, &a, &b, 1);
            double area = area_by_pixels(&a, &b, offset);
            carom_shape first = standing_at(a.mask, i % 3 ? vec(-70.5, 3) : vec(9e6, -9e6));
            carom_shape second = standing_at(b.mask, crm_add(first.origin, offset));
            carom_vec point;
            assert_exact(carom_overlap_area(first, second), area);
            assert_exact(carom_overlap_area(second, first), area);
            assert_true(carom_overlaps(first, second) == (area > 0));
            assert_true(carom_overlaps(second, first) == (area > 0));
            assert_true(carom_overlap_point(first, second, &point) == (area > 0));
            assert_true(area == 0 ||
                        (carom_contains(first, point) && carom_contains(second, point)));

            carom_vec size = {random_int(&random, 1, 700) / 8.0, random_int(&random, 1, 99) / 8.0};
            carom_shape box = carom_box(second.origin.x, second.origin.y, size.x, size.y);
            area = area_on_pixels(&a, offset.x, offset.y, size.x, size.y);
            assert_exact(carom_overlap_area(box, first), area);
            assert_true(carom_overlaps(first, box) == (area > 0));
        }
        sprite_free(&a);
        sprite_free(&b);
    }
}

// Edited, so that what it keeps beside its pixels must have been brought up to date.
static sprite edited_sprite(rng *random, int tallest) {
    sprite art = random_sprite(random, tallest);
    for (int edits = random_int(random, 0, 4); edits > 0; edits--) {
        carom_shape brush =
            carom_box(random_int(random, -99, art.width), random_int(random, -99, art.height),
                      random_int(random, 1, edits == 1 ? 9 : 400), random_int(random, 1, 400));
        (random_int(random, 0, 1) ? carom_mask_fill : carom_mask_carve)(&art.mask, brush);
    }
    return art;
}

static double count_by_words(const crm_mask *a, const crm_mask *b, int x, int y) {
    uint64_t count = 0;
    for (int row = 0; row < a->size.y; row++) {
        for (int column = 0; column < a->size.x; column += 64) {
            count += crm_count_bits(crm_mask_window(a, column, row) &
                                    crm_mask_window(b, column - x, row - y));
        }
    }
    return (double)count;
}

TEST(every_width_of_vector_answers_alike) {
    rng random = {2};
    for (int pair = 0; pair < 600; pair++) {
        sprite a = edited_sprite(&random, pair % 3 ? 330 : 40);
        sprite b = edited_sprite(&random, pair % 2 ? 330 : 40);
        const crm_mask *first = crm_mask_of(&a.mask);
        const crm_mask *second = crm_mask_of(&b.mask);
        for (int i = 0; i < 40; i++) {
            int x = random_int(&random, -b.width - 1, a.width + 1);
            int y = random_int(&random, -b.height - 1, a.height + 1);
            double count = count_by_words(first, second, x, y);
            for (int bits = 128; bits <= 512; bits *= 2) {
                const crm_mask_loops *loops = crm_mask_loops_for(first->size_class, bits);
                assert_exact(loops->count[second->size_class](first, second, x, y), count);
                assert_true(loops->meet[second->size_class](first, second, x, y) == (count > 0));
            }
        }
        sprite_free(&a);
        sprite_free(&b);
    }
}

TEST(parts_cover_each_pixel_once_whatever_the_region) {
    static carom_part all[16384];
    static carom_part some[16384];
    rng random = {3};
    for (int round = 0; round < 30; round++) {
        sprite art = random_sprite(&random, 257);
        size_t count = carom_shape_parts(art.mask, carom_shape_bounds(art.mask), all, COUNT(all));
        carom_vec corner = random_vec(&random, -5, art.width);
        carom_bounds region = {corner, crm_add(corner, random_vec(&random, 0, 70))};
        size_t found = carom_shape_parts(art.mask, region, some, COUNT(some));
        size_t pixels = 0;
        size_t next = 0;
        for (size_t i = 0; i < count; i++) {
            for (int k = 0; k < all[i].cells.x * all[i].cells.y; k++, pixels++) {
                int x = all[i].cell.x + k % all[i].cells.x;
                int y = all[i].cell.y + k / all[i].cells.x;
                assert_true(sprite_pixel(&art, x, y));
                art.alpha[y * art.width + x] = 0;
            }
            if (crm_bounds_touch(carom_shape_bounds(all[i].shape), region)) {
                size_t same = 0;
                for (size_t j = 0; j < found; j++) {
                    same += !memcmp(&some[j].cell, &all[i].cell, sizeof all[i].cell) &&
                            !memcmp(&some[j].cells, &all[i].cells, sizeof all[i].cells);
                }
                assert_int_equal(same, 1);
                next++;
            }
        }
        assert_int_equal(next, found);
        assert_int_equal(pixels, carom_mask_count(art.mask));
        sprite_free(&art);
    }
}

// The first moment at which two pixels overlap, and the distance between them.
static void compare_pixels(carom_vec apart, carom_vec delta, double *time, double *distance) {
    const double places[] = {apart.x, apart.y};
    const double speeds[] = {delta.x, delta.y};
    double enter = 0;
    double leave = INFINITY;
    for (int axis = 0; axis < 2; axis++) {
        if (speeds[axis] != 0) {
            double side = speeds[axis] > 0 ? 1 : -1;
            enter = crm_max(enter, (places[axis] - side) / speeds[axis]);
            leave = crm_min(leave, (places[axis] + side) / speeds[axis]);
        } else if (fabs(places[axis]) >= 1) {
            leave = -1;
        }
    }
    *time = enter < leave && enter <= 1 ? crm_min(*time, enter) : *time;
    *distance = crm_min(
        *distance, crm_length(vec(crm_max(fabs(apart.x) - 1, 0), crm_max(fabs(apart.y) - 1, 0))));
}

TEST(sweeps_and_distances_of_two_masks_agree_with_the_pixels) {
    rng random = {4};
    int hits = 0;
    for (int round = 0; round < 300; round++) {
        sprite a = random_sprite(&random, 12);
        sprite b = sprite_new(&random, (sprite_style)(round % 3), 3 + round % 11, 3 + round % 7);
        carom_vec offset = random_offset(&random, &a, &b, 9);
        carom_vec aim = random_offset(&random, &a, &b, 0);
        carom_vec delta = {round % 5 ? 2 * (aim.x - offset.x) : 0, 2 * (aim.y - offset.y)};
        double time = INFINITY;
        double distance = INFINITY;
        for (int i = 0; i < a.width * a.height; i++) {
            for (int j = 0; a.alpha[i] && j < b.width * b.height; j++) {
                carom_cell apart = {i % a.width - j % b.width, i / a.width - j / b.width};
                if (b.alpha[j]) {
                    compare_pixels(crm_sub(vec(apart.x, apart.y), offset), delta, &time, &distance);
                }
            }
        }
        carom_shape wall = standing_at(a.mask, round % 2 ? vec(-100, -3.5) : vec(4e6, 0));
        carom_shape mover = standing_at(b.mask, crm_add(wall.origin, offset));
        carom_hit hit = carom_sweep(mover, crm_add(delta, vec(3, 4)), wall, vec(3, 4));
        assert_true(hit.hit == (time <= 1));
        assert_true(hit.inside == (area_by_pixels(&a, &b, offset) > 0));
        assert_near(hit.time, hit.hit ? time : 0, 1e-9);
        assert_true(!hit.hit || sprite_pixel(&a, hit.cell.x, hit.cell.y));
        hits += hit.hit && !hit.inside;
        carom_gap gap = carom_distance(mover, wall);
        assert_true(gap.distance == distance);
        if (distance < INFINITY) {
            assert_true(carom_contains(mover, gap.point_a) && carom_contains(wall, gap.point_b));
            assert_near(crm_length(crm_sub(gap.point_a, gap.point_b)), distance, 1e-8);
        }
        sprite_free(&a);
        sprite_free(&b);
    }
    assert_true(hits > 80);
}

static carom_shape random_convex(rng *random, carom_vec center) {
    carom_vec size = random_vec(random, 1, 14);
    carom_vec end = crm_add(center, random_vec(random, -12, 12));
    carom_shape shapes[] = {
        carom_point(center.x, center.y),
        carom_circle(center.x, center.y, size.x),
        carom_rounded_box(center.x, center.y, size.x, size.y, 2),
        carom_shape_rotated(carom_box(center.x, center.y, size.x, size.y), end.x * 9),
        carom_segment(center, end),
        carom_capsule(center, end, size.x / 3)};
    return shapes[random_int(random, 0, COUNT(shapes) - 1)];
}

TEST(a_mask_answers_a_convex_shape_as_its_pixels_do) {
    rng random = {5};
    for (int round = 0; round < 200; round++) {
        sprite art = random_sprite(&random, round % 8 ? 12 : 70);
        carom_vec center = {random_number(&random, -20, art.width + 20),
                            random_number(&random, -20, 30)};
        carom_shape shape = random_convex(&random, center);
        carom_vec delta = crm_scale(crm_sub(random_vec(&random, 0, art.height), center), 1.5);
        carom_hit first = {.time = INFINITY};
        double distance = INFINITY;
        double area = 0;
        bool overlaps = false;
        for (int i = 0; i < art.width * art.height; i++) {
            carom_cell cell = {i % art.width, i / art.width};
            carom_shape pixel = carom_box(cell.x, cell.y, 1, 1);
            if (art.alpha[i]) {
                carom_hit hit = carom_sweep(shape, delta, pixel, vec(0, 0));
                first = hit.hit && hit.time < first.time ? hit : first;
                distance = fmin(distance, carom_distance(shape, pixel).distance);
                area += carom_overlap_area(shape, pixel);
                overlaps |= carom_overlaps(shape, pixel);
            }
        }
        carom_hit hit = carom_sweep(shape, delta, art.mask, vec(0, 0));
        carom_hit reverse = carom_sweep(art.mask, vec(0, 0), shape, delta);
        assert_true(hit.hit == first.hit && reverse.hit == first.hit);
        assert_true(hit.inside == overlaps && carom_overlaps(art.mask, shape) == overlaps);
        if (hit.hit && !overlaps) {
            assert_near(hit.time, first.time, 1e-9);
            assert_near(reverse.time, first.time, 1e-9);
            assert_vec_near(hit.normal, first.normal, 1e-6);
            assert_vec_near(reverse.normal, crm_neg(first.normal), 1e-6);
        }
        assert_near(fmin(carom_distance(art.mask, shape).distance, 1e9), fmin(distance, 1e9), 1e-9);
        assert_near(carom_overlap_area(art.mask, shape), area, 1e-9);
        sprite_free(&art);
    }
}

// The shortest way out ends on whole offsets, or runs along an axis.
static double depth_by_trying(carom_shape mover, carom_shape solid, double most) {
    carom_vec start = mover.origin;
    double depth = INFINITY;
    int reach = (int)most + 2;
    for (int row = -reach - 1; row <= reach; row++) {
        for (int column = -reach - 1; column <= reach; column++) {
            mover.origin = vec(column < -reach ? start.x : floor(start.x) + column,
                               row < -reach ? start.y : floor(start.y) + row);
            double distance = crm_length(crm_sub(mover.origin, start));
            depth = distance < depth && !carom_overlaps(mover, solid) ? distance : depth;
        }
    }
    return depth;
}

static void assert_parts(carom_shape mover, carom_shape solid, carom_penetration out) {
    assert_true(out.hit && out.status == CAROM_OK);
    carom_shape freed = carom_shape_moved(mover, crm_scale(out.normal, out.depth));
    assert_false(carom_overlaps(freed, solid));
    assert_true(carom_contains(freed, out.point) && carom_contains(solid, out.point));
}

TEST(the_way_out_is_the_shortest) {
    rng random = {6};
    int deep = 0;
    for (int round = 0; round < 250; round++) {
        sprite a = random_sprite(&random, 65);
        sprite b = random_sprite(&random, 33);
        carom_shape mover = standing_at(b.mask, random_offset(&random, &a, &b, 0));
        carom_penetration out = carom_contact(mover, a.mask);
        assert_true(out.hit == carom_overlaps(mover, a.mask));
        if (out.hit) {
            assert_parts(mover, a.mask, out);
            assert_near(out.depth, depth_by_trying(mover, a.mask, out.depth), 1e-9);
            assert_near(carom_contact(a.mask, mover).depth, out.depth, 1e-9);
            deep += out.depth > 8;
        }
        // Inside a compound a mask is only a crowd of boxes, and a box is never anything else.
        carom_shape others[] = {carom_compound_new(&mover, 1, NULL),
                                carom_box(mover.origin.x + b.width / 2.0, mover.origin.y, 9, 7)};
        for (int i = b.width * b.height > 300; i < 2; i++) {
            out = carom_contact(others[i], a.mask);
            if (out.hit) {
                assert_parts(others[i], a.mask, out);
                assert_near(out.depth, depth_by_trying(i ? others[i] : mover, a.mask, out.depth),
                            1e-9);
            }
        }
        carom_shape_release(others[0]);
        sprite_free(&a);
        sprite_free(&b);
    }
    assert_true(deep > 20);
}

TEST(deep_overlaps_take_little_memory_and_survive_its_lack) {
    rng random = {7};
    sprite art = sprite_new(&random, SPRITE_NOISE, 256, 256);
    test_heap heap = {0};
    carom_shape mask = carom_mask_new(&(carom_mask_def){.width = 256,
                                                        .height = 256,
                                                        .pixels = art.alpha,
                                                        .format = CAROM_PIXELS_ALPHA,
                                                        .allocator = test_allocator(&heap)});
    size_t held = heap.bytes;
    carom_shape movers[] = {standing_at(mask, vec(20.5, 10)), carom_circle(40, 128, 16)};
    for (size_t i = 0; i < COUNT(movers); i++) {
        carom_penetration out = {.status = CAROM_ERROR_MEMORY};
        size_t nth = 0;
        while (out.status == CAROM_ERROR_MEMORY) {
            heap.fail_at = heap.allocations + ++nth;
            out = carom_contact(movers[i], mask);
            assert_int_equal(heap.bytes, held);
        }
        // Lists grow by half each time, so few allocations mean little memory.
        assert_in_range(nth, i ? 2 : 1, i ? 20 : 1); // two masks need none
        assert_parts(movers[i], mask, out);
    }
    carom_shape_release(mask);
    sprite_free(&art);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(masks_at_negative_x_only_touch),
        cmocka_unit_test(areas_at_the_edges_of_words),
        cmocka_unit_test(a_pixel_hits_a_pixel_wall_at_any_speed),
        cmocka_unit_test(inner_edges_give_no_way_through_or_out),
        cmocka_unit_test(overlap_area_and_point_agree_with_the_pixels),
        cmocka_unit_test(every_width_of_vector_answers_alike),
        cmocka_unit_test(parts_cover_each_pixel_once_whatever_the_region),
        cmocka_unit_test(sweeps_and_distances_of_two_masks_agree_with_the_pixels),
        cmocka_unit_test(a_mask_answers_a_convex_shape_as_its_pixels_do),
        cmocka_unit_test(the_way_out_is_the_shortest),
        cmocka_unit_test(deep_overlaps_take_little_memory_and_survive_its_lack),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
