#include "support/frames.h"

#include <stdlib.h>

const frame PLAIN_FRAME = {1, {0, 0}, false};

static carom_shape made_shapes[256];
static size_t made_shape_count;
static carom_world *made_worlds[64];
static size_t made_world_count;

void end_scene(void) {
    while (made_world_count > 0) {
        carom_world_free(made_worlds[--made_world_count]);
    }
    while (made_shape_count > 0) {
        carom_shape_release(made_shapes[--made_shape_count]);
    }
}

void for_each_frame(void (*scene)(const frame *f)) {
    const carom_vec shifts[] = {{0, 0}, {-1000, -3000}, {8000000, -8000000}};
    for (size_t i = 0; i < 4 * COUNT(shifts); i++) {
        scene(&(frame){i % 2 ? -1 : 1, shifts[i / 4], i / 2 % 2});
        end_scene();
    }
}

carom_vec at(const frame *f, double x, double y) {
    return vec(f->mirror * x + f->shift.x, y + f->shift.y);
}

carom_vec by(const frame *f, double x, double y) {
    return vec(f->mirror * x, y);
}

carom_shape box_at(const frame *f, double x, double y, double width, double height) {
    carom_vec corner = at(f, f->mirror < 0 ? x + width : x, y);
    return carom_box(corner.x, corner.y, width, height);
}

carom_shape circle_at(const frame *f, double x, double y, double radius) {
    carom_vec center = at(f, x, y);
    return carom_circle(center.x, center.y, radius);
}

carom_shape segment_at(const frame *f, double x1, double y1, double x2, double y2) {
    return carom_segment(at(f, x1, y1), at(f, x2, y2));
}

static carom_shape keep(carom_shape shape) {
    assert_int_not_equal(shape.kind, CAROM_NO_SHAPE);
    assert_true(made_shape_count < COUNT(made_shapes));
    return made_shapes[made_shape_count++] = shape;
}

carom_shape polygon_at(const frame *f, const carom_vec *points, size_t count) {
    carom_vec placed[64];
    assert_true(count <= COUNT(placed));
    for (size_t i = 0; i < count; i++) {
        placed[i] = at(f, points[i].x, points[i].y);
    }
    return keep(carom_polygon_new(placed, count, NULL));
}

static carom_tile tile_for(char symbol) {
    switch (symbol) {
    case '#':
        return 1;
    case '/':
        return 2;
    case '\\':
        return 2 | CAROM_TILE_FLIP_X;
    case '=':
        return 3;
    case '_':
        return 4;
    default:
        return 0;
    }
}

carom_shape tiles_at(const frame *f, double x, double y, double tile_size, const char *rows) {
    size_t width = strcspn(rows, "\n");
    size_t height = strlen(rows) / (width + 1);
    carom_tile *cells = calloc(width * height + 1, sizeof *cells);
    for (size_t i = 0; i < width * height; i++) {
        size_t column = f->mirror < 0 ? width - 1 - i % width : i % width;
        carom_tile tile = tile_for(rows[i / width * (width + 1) + column]);
        cells[i] = (carom_tile)(f->mirror < 0 ? tile ^ CAROM_TILE_FLIP_X : tile);
    }
    carom_vec slope[] = {{0, tile_size}, {tile_size, 0}, {tile_size, tile_size}};
    carom_tile_part parts[] = {{carom_polygon_new(slope, 3, NULL), {0, 0}},
                               {carom_box(0, 0, tile_size, tile_size / 4), {0, -1}},
                               {carom_box(0, tile_size / 2, tile_size, tile_size / 2), {0, 0}}};
    carom_tile_kind kinds[] = {{0}, {0}, {&parts[0], 1}, {&parts[1], 1}, {&parts[2], 1}};
    carom_shape tiles = carom_tiles_new(
        &(carom_tiles_def){.columns = (int32_t)width,
                           .rows = (int32_t)height,
                           .tile_size = {tile_size, tile_size},
                           .top_left = box_at(f, x, y, (double)width * tile_size, 0).origin,
                           .cells = cells,
                           .kinds = kinds,
                           .kind_count = COUNT(kinds)});
    carom_shape_release(parts[0].shape);
    free(cells);
    return keep(tiles);
}

carom_world *scene_world(void) {
    assert_true(made_world_count < COUNT(made_worlds));
    return made_worlds[made_world_count++] = carom_world_new(NULL);
}

void add_in_frame(const frame *f, carom_world *world, const carom_shape *shapes, size_t count,
                  const carom_body_def *defs, carom_body *bodies) {
    for (size_t n = 0; n < count; n++) {
        size_t i = f->reversed ? count - 1 - n : n;
        carom_body body = carom_world_add(world, shapes[i], defs ? &defs[i] : NULL);
        assert_true(body != 0);
        if (bodies) {
            bodies[i] = body;
        }
    }
}
