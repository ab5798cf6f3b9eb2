// LDtk projects.
#include "files.h"

#define DEFS                                                                                       \
    "`defs`:{`layers`:[{`uid`:1,`intGridValuesGroups`:[{`uid`:1,`identifier`:`rock`}],"            \
    "`intGridValues`:[{`value`:3,`identifier`:`one_way`},{`value`:2,`identifier`:`ladder`},"       \
    "{`value`:1,`identifier`:null,`groupUid`:1}]}],`tilesets`:[{`uid`:9,`identifier`:`Set`,"       \
    "`tileGridSize`:16,`enumTags`:[{`enumValueId`:`Grass`,`tileIds`:[5,6]},"                       \
    "{`enumValueId`:`Solid`,`tileIds`:[5]},{`enumValueId`:`Water`,`tileIds`:[7]}],"                \
    "`customData`:[{`tileId`:5,`data`:`crumbles`}]}]}"
#define LAYER(name, type, members)                                                                 \
    "{`__identifier`:`" name "`,`__type`:`" type "`,`__gridSize`:16,`__cWid`:3,`__cHei`:1,"        \
    "`layerDefUid`:1,`__tilesetDefUid`:9," members "}"
#define INT_GRID(name, values) LAYER(name, "IntGrid", "`intGridCsv`:[" values "]")
#define LEVEL_WITH(name, x, members)                                                               \
    "{`identifier`:`" name "`,`iid`:`id" #x "`,`worldX`:" #x ",`worldY`:0,`pxWid`:48,"             \
    "`pxHei`:16," members "}"
#define LEVEL(name, x, layers) LEVEL_WITH(name, x, "`layerInstances`:[" layers "]")
#define PROJECT(layout, levels) "{" DEFS ",`worldLayout`:`" layout "`,`levels`:[" levels "]}"
#define ONE_LEVEL(layers) PROJECT("Free", LEVEL("A", 0, layers))

static void assert_row(const char *text, const char *picture) {
    carom_level *level = load_text(text);
    assert_picture(level, 0, 0, 16, picture);
    carom_level_free(level);
}

TEST(int_grid_values_are_named_by_value_and_not_by_position) {
    assert_row(ONE_LEVEL(INT_GRID("Anything", "1,2,3")), "#~^");
    assert_row(ONE_LEVEL(INT_GRID("Paint", "1,1,0") "," INT_GRID("Walls", "0,0,1")), "..#");
    assert_row(ONE_LEVEL(INT_GRID("Paint", "1,1,0") "," INT_GRID("Light", "0,0,1")), "...");
    assert_row(ONE_LEVEL(LAYER("Old", "IntGrid", "`intGrid`:[{`coordId`:2,`v`:0}]")), "..#");
    assert_refused(ONE_LEVEL(INT_GRID("Walls", "0,4,0")), CAROM_ERROR_FORMAT,
                   "levels[0] \"A\", layerInstances[0] \"Walls\": cell (1, 0) has the unknown "
                   "IntGrid value 4");
    assert_refused(ONE_LEVEL(INT_GRID("Walls", "0,1")), CAROM_ERROR_FORMAT, "has 2 cells");
}

TEST(rules_choose_values_by_number_name_or_group) {
    const carom_level_rule rules[] = {{CAROM_LEVEL_SOLID, .int_grid = CAROM_SET(3)},
                                      {CAROM_LEVEL_SOLID, .name = "ladder"},
                                      {CAROM_LEVEL_SOLID, .class_name = "rock"}};
    const char *const pictures[] = {"..#", ".#.", "#.."};
    for (size_t i = 0; i < COUNT(rules); i++) {
        carom_level *level = load_with_rule(ONE_LEVEL(INT_GRID("G", "1,2,3")), rules[i]);
        assert_picture(level, 0, 0, 16, pictures[i]);
        carom_level_free(level);
    }
}

#define TILES                                                                                      \
    "[{`px`:[0,0],`t`:5,`f`:1},{`px`:[0,0],`t`:6},{`px`:[16,0],`t`:7},{`px`:[40,0],`t`:5}]"

TEST(tagged_tiles_may_share_a_cell_or_lie_off_the_grid) {
    carom_level *level = load_text(ONE_LEVEL(LAYER("Art", "Tiles", "`gridTiles`:" TILES)));
    assert_picture(level, 0, 0, 8, "##~~.##.");
    assert_int_equal(level->maps[0].layers[0].cell_count, 3);
    carom_level_source source = carom_level_source_in(level, 1, (carom_cell){0, 0});
    assert_string_equal(source.tile->tileset, "Set");
    assert_string_equal(carom_level_property(source, "customData")->text, "crumbles");
    assert_non_null(carom_level_property(source, "Grass"));
    carom_level_free(level);
}

TEST(the_art_on_an_int_grid_layer_is_chosen_only_by_its_own_marks) {
    const char *text =
        ONE_LEVEL(LAYER("Walls", "IntGrid", "`intGridCsv`:[0,1,0],`autoLayerTiles`:" TILES));
    assert_row(text, ".#.");
    carom_level *level =
        load_with_rule(text, (carom_level_rule){CAROM_LEVEL_SOLID, .layer = "Walls"});
    assert_picture(level, 0, 0, 16, ".#.");
    carom_level_free(level);
    level = load_with_rule(text, (carom_level_rule){CAROM_LEVEL_SOLID, .class_name = "Grass"});
    assert_picture(level, 0, 0, 8, "##...##");
    carom_level_free(level);
}

TEST(entities_stand_by_their_pivot_and_carry_fields_and_tags) {
    carom_level *level = load_text(PROJECT(
        "Free", LEVEL("A", -100,
                      LAYER("E", "Entities",
                            "`__pxTotalOffsetX`:10,`pxOffsetX`:10,`entityInstances`:[{"
                            "`__identifier`:`Hero`,`iid`:`h1`,`px`:[20,16],`__pivot`:[0.5,1],"
                            "`width`:8,`height`:12,`__tags`:[`actor`],`fieldInstances`:["
                            "{`__identifier`:`path`,`__value`:[{`cx`:2,`cy`:0}]},"
                            "{`__identifier`:`keys`,`__value`:[4,5]},"
                            "{`__identifier`:`pet`,`__value`:null}]}]"))));
    const carom_level_object *hero = carom_level_find(level, "Hero");
    assert_string_equal(hero->iid, "h1");
    assert_vec_exact(hero->position, vec(-70, 16));
    assert_bounds(hero->shape, -74, 4, -66, 16);
    const carom_property *fields = hero->properties.items;
    assert_exact(carom_properties_find(fields[0].members.items[0].members, "cx")->number, 2);
    assert_exact(fields[1].members.items[1].number, 5);
    assert_int_equal(fields[2].kind, CAROM_PROPERTY_NULL);
    assert_exact(carom_properties_find(hero->properties, "actor")->number, 1);
    carom_level_free(level);
}

#define TWO_LEVELS LEVEL("A", 64, INT_GRID("G", "1,0,0")) "," LEVEL("B", -1, INT_GRID("G", "0,1,0"))

TEST(linear_layouts_are_laid_out_end_to_end) {
    assert_row(PROJECT("LinearHorizontal", TWO_LEVELS), "#...#.");
    assert_row(PROJECT("LinearVertical", TWO_LEVELS), "#..|.#.");
    assert_row(PROJECT("Free", TWO_LEVELS), ".#..#.");
}

TEST(an_external_level_is_read_only_if_it_is_wanted) {
    const test_file *files = FILES(
        FILE_AT("game/p.ldtk",
                PROJECT("Free",
                        LEVEL_WITH("A", 32,
                                   "`layerInstances`:null,`externalRelPath`:"
                                   "`p/A.ldtkl`") "," LEVEL_WITH("B", 99,
                                                                 "`externalRelPath`:`p/B.ldtkl`"))),
        FILE_AT("game/p/A.ldtkl", LEVEL("A", 32, INT_GRID("G", "1,0,1"))));
    carom_level *level = load_files(files, (carom_level_def){.map = "A"});
    assert_picture(level, 0, 0, 16, "#.#");
    carom_level_free(level);
    assert_null(try_files(files, (carom_level_def){0}));
    assert_error(CAROM_ERROR_FILE, "levels[1] \"B\": cannot read game/p/B.ldtkl");
    assert_null(try_files(files + 1, (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "load the project and name the level");
}

TEST(worlds_never_overlap_and_can_be_named) {
    const test_file *files = FILES(FILE_AT(
        "p", "{" DEFS ",`levels`:[],`worlds`:[{`identifier`:`Up`,`levels`:[" TWO_LEVELS "]},"
             "{`identifier`:`Down`,`levels`:[" LEVEL("A", 16, INT_GRID("G", "0,0,1")) "]}]}"));
    carom_level *level = load_files(files, (carom_level_def){0});
    assert_int_equal(level->map_count, 3);
    assert_string_equal(level->maps[2].world, "Down");
    assert_true(level->maps[2].bounds.min.y > level->maps[0].bounds.max.y);
    carom_level_free(level);

    const char *const names[] = {"Down", "Down/A", "id16", "B"};
    const char *const pictures[] = {"...#", "..#.", "..#.", ".#.."};
    for (size_t i = 0; i < COUNT(names); i++) {
        level = load_files(files, (carom_level_def){.map = names[i]});
        assert_picture(level, 0, 0, 16, pictures[i]);
        carom_level_free(level);
    }
    assert_null(try_files(files, (carom_level_def){.map = "A"}));
    assert_error(CAROM_ERROR_ARGUMENT, "2 levels are named \"A\"; choose one of \"Up/A\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(int_grid_values_are_named_by_value_and_not_by_position),
        cmocka_unit_test(rules_choose_values_by_number_name_or_group),
        cmocka_unit_test(tagged_tiles_may_share_a_cell_or_lie_off_the_grid),
        cmocka_unit_test(the_art_on_an_int_grid_layer_is_chosen_only_by_its_own_marks),
        cmocka_unit_test(entities_stand_by_their_pivot_and_carry_fields_and_tags),
        cmocka_unit_test(linear_layouts_are_laid_out_end_to_end),
        cmocka_unit_test(an_external_level_is_read_only_if_it_is_wanted),
        cmocka_unit_test(worlds_never_overlap_and_can_be_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
