// Tiles and objects stand where Tiled draws them.
#include "files.h"

#include <stdio.h>

#define SIZED(columns, rows, width, height, more)                                                  \
    "width='" #columns "' height='" #rows "' tilewidth='" #width "' tileheight='" #height "'"      \
    " " more

// In a tile of 4 x 4 squares, the first two of the top row: no two flips of it are alike.
#define MARKED_TILE TILE_SHAPES(0, "<object width='8' height='4'/>")

TEST(flips_act_diagonal_first) {
    const char *const pictures[] = {
        "##..|....|....|....", "#...|#...|....|....", "....|....|....|##..", "....|....|#...|#...",
        "..##|....|....|....", "...#|...#|....|....", "....|....|....|..##", "....|....|...#|...#",
    };
    for (unsigned flips = 0; flips < 8; flips++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       TMX_WITH(SIZED(1, 1, 16, 16, ""), TILESET(MARKED_TILE) CSV_LAYER("a", "%u")),
                       flips << 29 | 1);
        carom_level *level = load_text(text);
        assert_picture(level, 0, 0, 4, pictures[flips]);
        carom_level_free(level);
    }
}

TEST(a_flipped_one_way_tile_opens_the_way_that_it_faces) {
    carom_level *level = load_text(TMX(TILESET("<tile id='0' type='one-way'/>") CSV_LAYER(
        "a", "1,1073741825,2684354561,0,0,0"))); // plain, upside down, turned clockwise
    const carom_vec open[] = {{0, -1}, {0, 1}, {1, 0}};
    for (int i = 0; i < 3; i++) {
        carom_part part;
        carom_bounds spot = {{i * 16 + 8, 8}, {i * 16 + 8, 8}};
        assert_int_equal(carom_shape_parts(level->pieces[0].shape, spot, &part, 1), 1);
        assert_vec_exact(part.one_way, open[i]);
    }
    carom_level_free(level);
}

#define TALL_TILESET(attributes, more)                                                             \
    "<tileset firstgid='1' tilewidth='16' tileheight='32' " attributes                             \
    ">" more TILE_SHAPES(0, "<object width='16' height='32'/>") "</tileset>"

TEST(a_large_tile_stands_on_its_cell_and_overhangs) {
    carom_level *level = load_text(
        TMX(TALL_TILESET("", "<tileoffset x='16' y='0'/>") CSV_LAYER("a", "0,0,0,1,0,0")));
    assert_picture(level, 0, 0, 16, ".#.|.#.");
    carom_level_free(level);

    level = load_text(TMX(TALL_TILESET("", "") CSV_LAYER("a", "0,0,0,536870913,0,0")));
    assert_picture(level, 0, 0, 16, "...|##.");
    carom_level_free(level);
}

TEST(tiles_can_be_scaled_to_the_grid) {
    carom_level *level =
        load_text(TMX(TALL_TILESET("tilerendersize='grid'", "") CSV_LAYER("a", "0,0,0,1,0,0")));
    assert_picture(level, 0, 12, 4, ".....|####.");
    carom_level_free(level);

    level = load_text(TMX(TALL_TILESET("tilerendersize='grid' fillmode='preserve-aspect-fit'", "")
                              CSV_LAYER("a", "0,0,0,1,0,0")));
    assert_picture(level, 0, 12, 4, ".....|.##..");
    carom_level_free(level);
}

TEST(a_collection_sizes_each_tile_by_itself) {
    const char *text = TMX("<tileset firstgid='1' tilewidth='99' tileheight='99' tilecount='2'>"
                           "<tile id='7'><image width='10' height='20'/></tile>"
                           "<tile id='3' width='4' height='6'><image width='99' "
                           "height='99'/></tile></tileset>" OBJECTS(
                               "solid", "<object gid='8' y='50'/><object gid='4' y='50'/>"));
    carom_level *level = load_text(text);
    assert_bounds(level->pieces[0].shape, 0, 30, 10, 50);
    assert_bounds(level->pieces[1].shape, 0, 44, 4, 50);
    carom_level_free(level);

    assert_refused(
        TMX("<tileset firstgid='1' tilecount='1'><tile id='7'><image/></tile></tileset>" OBJECTS(
            "a", "<object id='2' gid='1'/>")),
        CAROM_ERROR_FORMAT, "object id 2: has the unknown tile id 1");
    assert_refused(
        TMX("<tileset firstgid='1'><tile id='0'><image/><objectgroup><object width='1'"
            " height='1'/></objectgroup></tile></tileset>" CSV_LAYER("a", "1,0,0,0,0,0")),
        CAROM_ERROR_FORMAT, "the tile's size was not saved");
}

TEST(offsets_add_up_through_groups_which_also_hide) {
    carom_level *level = load_text(TMX(
        TILESET("") "<group name='A' offsetx='10' visible='0'><group name='B' offsety='0.5'>"
                    "<layer name='solid' offsetx='1' parallaxx='2'><data encoding='csv'>1,0,0,0,0,0"
                    "</data></layer><imagelayer name='sky'/>" OBJECTS(
                        "solid", "<object x='1' width='2' height='2'/>") "</group></group>"));
    assert_int_equal(level->maps[0].layer_count, 2);
    assert_string_equal(level->maps[0].layers[0].group, "A/B");
    assert_false(level->maps[0].layers[1].visible);
    assert_bounds(level->pieces[0].shape, 11, 0.5, 59, 32.5);
    assert_bounds(level->pieces[1].shape, 11, 0.5, 13, 2.5);
    carom_level_free(level);
}

TEST(every_kind_of_object_has_its_shape) {
    carom_level *level = load_text(TMX(OBJECTS(
        "collision", "<object x='10' y='20' width='30' height='4' rotation='90'/>"
                     "<object x='10' y='20' width='8' height='8'><ellipse/></object>"
                     "<object x='10' y='20' width='40' height='8'><ellipse/></object>"
                     "<object x='10' y='20' width='8' height='40'><capsule/></object>"
                     "<object x='10' y='20'><polygon points='1,1 9,1 9,1 5,3 9,9 1,9'/></object>"
                     "<object x='10' y='20'><polyline points='0,0 8,0 8,8'/></object>"
                     "<object x='10' y='20' width='30'/>"
                     "<object x='10' y='20'><polygon points='0,0 4,4 2,2'/></object>"
                     "<object x='10' y='20'><point/></object><object x='10' y='20'/>"
                     "<object x='10' y='20' width='9' height='9'><text>hi</text></object>")));
    const carom_level_object *objects = level->objects;
    assert_int_equal(level->piece_count, 8);
    assert_bounds(objects[0].shape, 6, 20, 10, 50);
    assert_int_equal(objects[1].shape.kind, CAROM_CIRCLE);
    assert_bounds(objects[1].shape, 10, 20, 18, 28);
    assert_bounds(objects[2].shape, 10, 20, 50, 28);
    assert_false(carom_contains(objects[2].shape, vec(12, 21)));
    assert_int_equal(objects[3].shape.kind, CAROM_CAPSULE);
    assert_bounds(objects[3].shape, 10, 20, 18, 60);
    assert_true(carom_contains(objects[4].shape, vec(12, 24)));
    assert_false(carom_contains(objects[4].shape, vec(18, 24)));
    assert_true(carom_contains(objects[5].shape, vec(18, 24)));
    assert_false(carom_contains(objects[5].shape, vec(16, 22)));
    assert_int_equal(objects[6].shape.kind, CAROM_SEGMENT);
    assert_bounds(objects[7].shape, 10, 20, 14, 24);
    assert_true(objects[8].shape.kind == CAROM_POINT && objects[9].shape.kind == CAROM_POINT);
    assert_true(objects[10].kind == CAROM_OBJECT_TEXT && objects[10].role == CAROM_LEVEL_IGNORED);
    assert_non_null(strstr(level->report, "3 left out: points, text and markers"));
    carom_level_free(level);
}

TEST(a_turned_box_stays_a_box_and_a_turned_ellipse_an_ellipse) {
    carom_level *level = load_text(TMX(TILESET("") OBJECTS(
        "a", "<object width='10' height='20' rotation='30'/>"
             "<object gid='2147483649' width='10' height='20' rotation='30'/>"
             "<object width='40' height='10' rotation='45'><ellipse/></object>")));
    double c = sqrt(3) / 2;
    assert_int_equal(level->objects[0].shape.kind, CAROM_BOX);
    assert_bounds(level->objects[0].shape, -10, 0, 10 * c, 5 + 20 * c);
    assert_bounds(level->objects[1].shape, 0, -20 * c, 10 + 10 * c, 5);
    double h = sqrt(0.5);
    assert_true(carom_contains(level->objects[2].shape, vec((39.9 - 5) * h, (39.9 + 5) * h)));
    assert_false(carom_contains(level->objects[2].shape, vec((38 - 1) * h, (38 + 1) * h)));
    carom_level_free(level);
}

#define BOW_TIE "<object id='7' name='bow'><polygon points='0,0 9,9 9,0 0,9'/></object>"

TEST(a_polygon_that_crosses_itself_is_an_error_only_if_chosen) {
    assert_refused(TMX(OBJECTS("collision", BOW_TIE)), CAROM_ERROR_FORMAT,
                   "level:2: objectgroup \"collision\", object id 7 \"bow\": is chosen");
    carom_level *level = load_text(TMX(OBJECTS("art", BOW_TIE)));
    assert_int_equal(level->objects[0].shape.kind, CAROM_NO_SHAPE);
    assert_int_equal(level->objects[0].point_count, 4);
    assert_int_equal(carom_last_error().status, CAROM_OK);
    carom_level_free(level);
}

TEST(a_tile_object_scales_flips_and_turns_its_shapes) {
    carom_level *level = load_text(TMX(TILESET("<tileoffset x='1' y='2'/>" MARKED_TILE) OBJECTS(
        "a", "<object gid='1' x='100' y='100' width='32' height='64'/>"
             "<object gid='2147483649' x='100' y='100'/>"
             "<object gid='1' x='100' y='100' rotation='90'/>")));
    assert_bounds(level->pieces[0].shape, 102, 44, 118, 60);
    assert_bounds(level->objects[0].shape, 102, 44, 134, 108);
    assert_bounds(level->pieces[1].shape, 109, 86, 117, 90);
    assert_bounds(level->pieces[2].shape, 110, 101, 114, 109);
    carom_level_free(level);
}

TEST(a_tileset_can_align_its_objects_by_nine_points) {
    const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                 "right",   "bottomleft", "bottom",   "bottomright"};
    for (int i = 0; i < 9; i++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       TMX(TALL_TILESET("objectalignment='%s'", "")
                               OBJECTS("a", "<object gid='1' x='5' y='7'/>")),
                       names[i]);
        carom_level *level = load_text(text);
        assert_vec_exact(carom_shape_anchor(level->pieces[0].shape, (carom_anchor)i), vec(5, 7));
        carom_level_free(level);
    }
}

TEST(an_isometric_map_projects_cells_and_objects) {
    carom_level *level = load_text(TMX_WITH(
        SIZED(3, 2, 32, 16, "orientation='isometric'"),
        "<tileset firstgid='1' tilewidth='32' tileheight='48'>"
        "<grid orientation='isometric' width='32' height='16'/>" TILE_SHAPES(
            1, "<object width='16' height='16'/>") "</tileset>" CSV_LAYER("solid", "0,1,0,2,0,0")
            OBJECTS("solid", "<object x='16' width='16' height='16'/><object gid='1' x='16'/>")));
    assert_bounds(level->pieces[0].shape, 32, 8, 64, 24);
    assert_false(carom_contains(level->pieces[0].shape, vec(34, 10)));
    assert_bounds(level->pieces[1].shape, 0, 8, 32, 24);
    assert_bounds(level->pieces[2].shape, 32, 8, 64, 24);
    assert_bounds(level->pieces[3].shape, 32, -40, 64, 8);
    assert_vec_exact(level->objects[0].position, vec(48, 8));
    assert_vec_exact(level->maps[0].bounds.max, vec(80, 40));
    carom_level_source source = carom_level_source_in(level, 1, (carom_cell){0, 0});
    assert_true(source.cell.x == 0 && source.cell.y == 1 && source.tile->id == 1);
    carom_level_free(level);
}

#define LAST_CELL(attributes)                                                                      \
    TMX_WITH(SIZED(2, 2, 32, 16, attributes), TILESET("") CSV_LAYER("solid", "0,0,0,1"))

TEST(other_grids_put_their_cells_where_tiled_does) {
    const struct {
        const char *text;
        carom_bounds bounds;
        size_t corners;
    } cases[] = {
        {LAST_CELL("orientation='staggered'"), {{48, 8}, {80, 24}}, 4},
        {LAST_CELL("orientation='staggered' staggerindex='even'"), {{32, 8}, {64, 24}}, 4},
        {LAST_CELL("orientation='staggered' staggeraxis='x'"), {{16, 24}, {48, 40}}, 4},
        {LAST_CELL("orientation='hexagonal' hexsidelength='8'"), {{48, 12}, {80, 28}}, 6},
        {LAST_CELL("orientation='hexagonal' hexsidelength='8' staggeraxis='x' staggerindex='even'"),
         {{20, 16}, {52, 32}},
         6},
        {LAST_CELL("orientation='oblique' skewx='4' skewy='2'"), {{36, 18}, {72, 36}}, 4},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        carom_level *level = load_text(cases[i].text);
        carom_bounds bounds = cases[i].bounds;
        assert_bounds(level->pieces[0].shape, bounds.min.x, bounds.min.y, bounds.max.x,
                      bounds.max.y);
        assert_int_equal(carom_shape_vertices(level->pieces[0].shape, NULL, 0), cases[i].corners);
        carom_level_free(level);
    }
}

TEST(a_hexagonal_map_turns_tiles_by_sixths) {
    carom_level *level = load_text(TMX_WITH(
        SIZED(1, 1, 16, 16, "orientation='hexagonal' hexsidelength='8'"),
        TILESET(TILE_SHAPES(0, "<object x='13' y='7' width='2' height='2'><ellipse/></object>"))
            CSV_LAYER("a", "536870913") CSV_LAYER("b", "805306369") CSV_LAYER("c", "2415919105")));
    const double degrees[] = {60, 180, 300}; // the last is mirrored, then turned by 120
    for (int i = 0; i < 3; i++) {
        carom_vec out = carom_direction(degrees[i]);
        assert_vec_near(level->pieces[i].shape.origin, vec(8 + 6 * out.x, 8 + 6 * out.y), 1e-9);
    }
    carom_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flips_act_diagonal_first),
        cmocka_unit_test(a_flipped_one_way_tile_opens_the_way_that_it_faces),
        cmocka_unit_test(a_large_tile_stands_on_its_cell_and_overhangs),
        cmocka_unit_test(tiles_can_be_scaled_to_the_grid),
        cmocka_unit_test(a_collection_sizes_each_tile_by_itself),
        cmocka_unit_test(offsets_add_up_through_groups_which_also_hide),
        cmocka_unit_test(every_kind_of_object_has_its_shape),
        cmocka_unit_test(a_turned_box_stays_a_box_and_a_turned_ellipse_an_ellipse),
        cmocka_unit_test(a_polygon_that_crosses_itself_is_an_error_only_if_chosen),
        cmocka_unit_test(a_tile_object_scales_flips_and_turns_its_shapes),
        cmocka_unit_test(a_tileset_can_align_its_objects_by_nine_points),
        cmocka_unit_test(an_isometric_map_projects_cells_and_objects),
        cmocka_unit_test(other_grids_put_their_cells_where_tiled_does),
        cmocka_unit_test(a_hexagonal_map_turns_tiles_by_sixths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
