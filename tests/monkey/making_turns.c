// Turns that make, edit and take apart the shapes that the monkey owns.
#include "monkey/monkey.h"

static carom_shape *draw_owned(monkey *m) {
    return &m->owned[draw_below(m, OWNED_SHAPES)];
}

static void own(monkey *m, carom_shape shape) {
    carom_shape *place = draw_owned(m);
    if (answered_if(m, shape.kind != CAROM_NO_SHAPE)) {
        note_shape(m, shape);
        bool kept = carom_shape_parts(shape, EVERYWHERE, NULL, 0) <= MOST_PARTS;
        carom_shape_release(kept ? *place : shape);
        *place = kept ? shape : *place;
    }
}

static void make_outline(monkey *m) {
    carom_vec points[8];
    size_t count = 2 + (size_t)draw_below(m, 7);
    int form = draw_below(m, 4);
    for (size_t i = 0; i < count; i++) {
        // Points in order round a centre seldom cross.
        carom_vec way = carom_direction(45 * floor((double)(8 * i) / (double)count));
        points[i] = form < 2 ? crm_scale(vec(round(way.x), round(way.y)), draw_number(m, 1, 10))
                             : draw_vec(m, 0, 16);
    }
    carom_polygon_def def = {draw_one_in(m, 4) ? draw_number(m, 0, 2) : 0, m->allocator};
    own(m, (form == 3 ? carom_chain_new : carom_polygon_new)(points, count, &def));
}

static void make_ellipse(monkey *m) {
    carom_vec radii = draw_vec(m, 0, 12);
    carom_ellipse_def def = {draw_number(m, 0, 2), m->allocator};
    if (!(def.tolerance > 0 && crm_length(radii) > 1e4 * def.tolerance)) {
        own(m, carom_ellipse_new(vec(0, 0), radii, &def));
    }
}

static void make_compound(monkey *m) {
    carom_shape shapes[20];
    carom_vec one_ways[20];
    size_t count = (size_t)draw_below(m, 5);
    for (size_t i = 0; i < count; i++) {
        shapes[i] = draw_shape_at(m, draw_vec(m, 0, 16));
        one_ways[i] = draw_one_way(m);
    }
    // A heap of parts on one spot outgrows the lists that searches keep on the stack.
    for (bool heap = count && draw_one_in(m, 6); heap && count < COUNT(shapes); count++) {
        shapes[count] = shapes[count - 1];
        one_ways[count] = one_ways[count - 1];
    }
    own(m, carom_compound_new(shapes, count, &(carom_compound_def){one_ways, m->allocator}));
}

static void make_tiles(monkey *m) {
    carom_cell size = draw_cell(m, 1, 5);
    carom_tile cells[25];
    for (size_t i = 0; i < COUNT(cells); i++) {
        cells[i] = draw_tile(m);
    }
    carom_vec tile_size = draw_one_in(m, 4) ? draw_vec(m, 1, 12) : vec(8, 8);
    carom_shape slope = carom_polygon_new((carom_vec[]){{0, 8}, {8, 0}, {8, 8}}, 3, NULL);
    carom_tile_part parts[] = {
        {.shape = slope}, {carom_box(0, 0, 8, 2), {0, -1}}, {.shape = slope}};
    parts[2].shape = draw_shape_at(m, draw_vec(m, 0, 4));
    parts[2].one_way = draw_one_way(m);
    carom_tile_kind kinds[] = {{0}, {0}, {&parts[0], 1}, {&parts[1], 1}, {&parts[2], 1}};
    own(m, carom_tiles_new(&(carom_tiles_def){size.x, size.y, tile_size, vec(0, 0), cells, kinds,
                                              COUNT(kinds), m->allocator}));
    carom_shape_release(slope);
}

static void make_mask(monkey *m) {
    uint8_t rows[8];
    for (size_t i = 0; i < COUNT(rows); i++) {
        rows[i] = i && draw_one_in(m, 2) ? rows[i - 1] : (uint8_t)draw_below(m, 256);
    }
    carom_cell size = draw_cell(m, 1, 8);
    own(m, carom_mask_new(&(carom_mask_def){.width = size.x,
                                            .height = size.y,
                                            .pixels = rows,
                                            .format = CAROM_PIXELS_BITS_8,
                                            .allocator = m->allocator}));
}

static void make_mask_from_shape(monkey *m) {
    carom_shape shape = draw_shape(m);
    double size = crm_length(crm_bounds_size(carom_shape_bounds(shape)));
    carom_clear_error();
    if (size < 200 || size > 2 * CAROM_MAX_MASK_SIDE) {
        own(m, carom_mask_from_shape_new(shape, &m->allocator));
    }
}

static void transform_mask(monkey *m) {
    carom_shape mask = *draw_owned(m);
    carom_cell size = draw_cell(m, 1, 70);
    int form = draw_below(m, 3);
    own(m, form == 0   ? carom_mask_flipped_new(mask, size.x & 1, size.y & 1)
           : form == 1 ? carom_mask_scaled_new(mask, size.x, size.y)
                       : carom_mask_rotated_new(mask, 15 * draw_number(m, 0, 23)));
}

static void edit_mask(monkey *m) {
    carom_shape *mask = draw_owned(m);
    carom_shape brush = draw_shape_at(m, crm_add(mask->origin, draw_vec(m, -4, 8)));
    size_t before = carom_mask_count(*mask);
    bool fills = draw_one_in(m, 2);
    carom_clear_error();
    carom_mask_edit edit = (fills ? carom_mask_fill : carom_mask_carve)(mask, brush);
    if (answered_with(m, edit.status)) {
        REQUIRE(carom_mask_count(*mask) == (fills ? before + edit.count : before - edit.count));
        note_shape(m, *mask);
    }
}

static void edit_tiles(monkey *m) {
    carom_shape *tiles = draw_owned(m);
    carom_cell cell = draw_cell(m, 0, 4);
    carom_tile tile = draw_tile(m);
    if (answered_if(m, carom_tiles_set(tiles, cell, tile))) {
        REQUIRE(carom_tiles_get(*tiles, cell) == tile);
    }
}

static void ask_grid(monkey *m) {
    carom_shape grid = *draw_owned(m);
    carom_vec point = crm_add(grid.origin, draw_vec(m, -4, 12));
    if (grid.kind == CAROM_TILES) {
        note(m, carom_tiles_get(grid, carom_tiles_cell_at(grid, point)));
    } else {
        note_vec(m, carom_mask_normal(grid, point, draw_number(m, 0, 8)));
        note(m, carom_mask_get(grid, draw_cell(m, -1, 8)));
    }
    answered(m);
}

static void place_shape(monkey *m) {
    carom_shape shape = draw_shape(m);
    carom_vec place = draw_place(m);
    carom_vec inset = draw_vec(m, -2, 4);
    int form = draw_below(m, 4);
    shape = form == 0   ? carom_shape_placed(shape, draw_anchor(m), place)
            : form == 1 ? carom_shape_moved(shape, draw_delta(m))
            : form == 2 ? carom_shape_rotated_about(shape, draw_number(m, 0, 90), place)
                        : carom_box_inset(shape, (carom_inset){inset.x, inset.y, inset.y, 0});
    if (answered_if(m, shape.kind != CAROM_NO_SHAPE)) {
        note_shape(m, shape);
    }
}

static void trace_outlines(monkey *m) {
    carom_shape shape = draw_shape(m);
    carom_outlines *outlines =
        carom_outlines_new(shape, &(carom_outlines_def){draw_one_in(m, 2), m->allocator});
    for (size_t i = 0; answered_if(m, outlines) && i < outlines->count; i++) {
        REQUIRE(outlines->items[i].count >= 3);
        for (size_t k = 0; k < outlines->items[i].count; k++) {
            note_vec(m, outlines->items[i].points[k]);
        }
    }
    carom_outlines_free(outlines);
}

static void join_rectangles(monkey *m) {
    carom_bounds rectangles[4];
    size_t count = carom_shape_rectangles(draw_shape(m), rectangles, COUNT(rectangles));
    note(m, count);
    for (size_t i = 0; answered(m) && i < count && i < COUNT(rectangles); i++) {
        note_vec(m, rectangles[i].min);
        note_vec(m, rectangles[i].max);
    }
}

const monkey_turn MAKING_TURNS[] = {
    QUESTION(make_outline),    QUESTION(make_outline),
    QUESTION(make_ellipse),    QUESTION(make_compound),
    QUESTION(make_tiles),      QUESTION(make_tiles),
    QUESTION(make_mask),       QUESTION(make_mask_from_shape),
    QUESTION(transform_mask),  QUESTION(edit_mask),
    QUESTION(edit_tiles),      QUESTION(ask_grid),
    QUESTION(place_shape),     QUESTION(trace_outlines),
    QUESTION(join_rectangles), {0},
};
