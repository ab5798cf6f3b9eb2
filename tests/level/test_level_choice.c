// What is solid: the default choice, and the caller's rules.
#include "files.h"

#include <stdio.h>

#define CELL_OBJECT(column, attributes, body)                                                      \
    "<object x='" #column "' width='16' height='16' " attributes ">" body "</object>"
#define SHAPED_TILE TILE_SHAPES(1, "<object width='16' height='16'/>")

static void assert_chosen(const char *text, const char *picture, const char *reason) {
    carom_level *level = load_text(text);
    assert_picture(level, 0, 0, 16, picture);
    if (!strstr(level->report, reason)) {
        fail_msg("\"%s\" is not in the report:\n%s", reason, level->report);
    }
    carom_level_free(level);
}

TEST(layer_names_are_split_into_words) {
    const struct {
        const char *name;
        bool chosen;
    } cases[] = {
        {"COLLISIONS", true},   {"fg_blocking", true},   {"ObjectsOnCollide", true},
        {"Collider2", true},    {"NPCSolid", true},      {"层 solid", true},
        {"nonblocking", false}, {"Non-Blocking", false}, {"NoCollision", false},
        {"consolidate", false}, {"walls", false},        {"", false},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        char text[512];
        (void)snprintf(text, sizeof text, TMX(TILESET("") CSV_LAYER("%s", "1,0,0,0,0,0")),
                       cases[i].name);
        assert_chosen(text, cases[i].chosen ? "#.." : "...",
                      cases[i].chosen ? "1 chosen by the layer's name" : "no solids");
    }
}

#define TRUE_AND_FALSE_TILES                                                                       \
    TILESET("<tile id='0'>" PROPERTY("Collides", "true") "</tile><tile id='1'>" PROPERTY(          \
        "solid", "false") "</tile>")
#define LAYER_WITH(property) "<layer>" property "<data encoding='csv'>1,2,3,0,0,0</data></layer>"

TEST(a_property_counts_by_its_value) {
    assert_chosen(TMX(TRUE_AND_FALSE_TILES LAYER_WITH("")), "#..", "property of the tile");
    assert_chosen(TMX(TRUE_AND_FALSE_TILES LAYER_WITH(PROPERTY("collidable", "true"))), "#.#",
                  "1 left out: a collision property is false");
    assert_chosen(TMX(TRUE_AND_FALSE_TILES LAYER_WITH(PROPERTY("collide", "false"))), "...",
                  "no solids");
    assert_chosen(TMX(TRUE_AND_FALSE_TILES "<group name='Collision'>" LAYER_WITH("") "</group>"),
                  "#.#", "the layer's name");
}

TEST(wall_objects_and_then_tile_shapes_stand_in_for_marks) {
#define SHAPES TILESET(SHAPED_TILE) CSV_LAYER("art", "0,2,1,0,0,0")
#define WALLS OBJECTS("Obstacles", CELL_OBJECT(0, "", ""))
    assert_chosen(TMX(SHAPES), ".#.", "tiles that have collision shapes");
    assert_chosen(TMX(SHAPES WALLS), "#..", "named walls or obstacles");
    assert_chosen(TMX(SHAPES WALLS OBJECTS("x", CELL_OBJECT(32, "", PROPERTY("solid", "1")))),
                  "..#", "property of the tile or object");
}

TEST(where_some_objects_are_named_as_solids_others_are_not_solid) {
    assert_chosen(TMX(OBJECTS("collision", CELL_OBJECT(0, "name='wall'", "") CELL_OBJECT(
                                               16, "name='zombie'", "") CELL_OBJECT(32, "", ""))),
                  "#.#", "1 left out: others here are named as solids");
    assert_chosen(TMX(OBJECTS("collision", CELL_OBJECT(0, "name='tree'", "")
                                               CELL_OBJECT(16, "name='rock'", ""))),
                  "##.", "2 solid");
}

TEST(one_way_is_spelled_many_ways) {
    assert_chosen(
        TMX(OBJECTS("collision",
                    CELL_OBJECT(0, "type='platform'", "") CELL_OBJECT(16, "class='OneWayLedge'", "")
                        CELL_OBJECT(32, "", PROPERTY("one_way", "true"))
                            CELL_OBJECT(48, "", PROPERTY("kind", "one way"))
                                CELL_OBJECT(64, "", PROPERTY("oneway", "false")))),
        "^^^^#", "4 marked one-way");
    assert_chosen(
        TMX(OBJECTS("actors", CELL_OBJECT(0, "type='platform'", "") CELL_OBJECT(
                                  16, "", PROPERTY("sign", "There is one way out of here")))),
        "...", "no solids");
    assert_chosen(TMX(TILESET(SHAPED_TILE) CSV_LAYER("One-way", "1,0,0,0,0,0")
                          CSV_LAYER("art", "0,2,0,0,0,0")),
                  "^#.", "1 one-way");
}

TEST(each_shape_of_a_tile_has_its_own_role) {
    carom_level *level = load_text(TMX(TILESET(
        TILE_SHAPES(0, "<object width='8' height='8' type='platform'/><object><point/></object>"
                       "<object y='8' width='8' height='8'/>")) CSV_LAYER("a", "1,0,0,0,0,0")));
    assert_picture(level, 0, 0, 8, "^.|#.");
    carom_level_free(level);
}

#define MIXED                                                                                      \
    TMX(TILESET("<tile id='1' class='Lava'/><tile id='2'>" PROPERTY(                               \
        "grip",                                                                                    \
        "ice") "</tile>") "<group name='Cave'>" CSV_LAYER("collision",                             \
                                                          "1,2,3,0,0,0") "</group>" OBJECTS("thin" \
                                                                                            "gs",  \
                                                                                            "<obj" \
                                                                                            "ect " \
                                                                                            "name" \
                                                                                            "='"   \
                                                                                            "door" \
                                                                                            "' "   \
                                                                                            "y='"  \
                                                                                            "16' " \
                                                                                            "widt" \
                                                                                            "h='"  \
                                                                                            "16' " \
                                                                                            "heig" \
                                                                                            "ht='" \
                                                                                            "16'>" \
                                                                                            "<pro" \
                                                                                            "pert" \
                                                                                            "ies>" \
                                                                                            "<pro" \
                                                                                            "pert" \
                                                                                            "y "   \
                                                                                            "name" \
                                                                                            "='"   \
                                                                                            "hp' " \
                                                                                            "type" \
                                                                                            "='"   \
                                                                                            "int'" \
                                                                                            " val" \
                                                                                            "ue='" \
                                                                                            "3'/"  \
                                                                                            "></"  \
                                                                                            "prop" \
                                                                                            "erti" \
                                                                                            "es><" \
                                                                                            "/obj" \
                                                                                            "ect"  \
                                                                                            ">"))

TEST(rules_replace_the_default_choice) {
    const struct {
        carom_level_rule rule;
        const char *picture;
    } cases[] = {
        {{CAROM_LEVEL_SOLID, .layer = "THINGS"}, "...|#.."},
        {{CAROM_LEVEL_SOLID, .layer = "cave"}, "###|..."},
        {{CAROM_LEVEL_SOLID, .layer = "Cave/collision", .tile = CAROM_SET(0)}, "#..|..."},
        {{CAROM_LEVEL_SENSOR, .class_name = "lava"}, ".~.|..."},
        {{CAROM_LEVEL_ONE_WAY, .property = "grip", .value = "ice"}, "..^|..."},
        {{CAROM_LEVEL_SOLID, .property = "hp", .value = "3.0"}, "...|#.."},
        {{CAROM_LEVEL_SOLID, .property = "hp"}, "...|#.."},
        {{CAROM_LEVEL_SENSOR, .name = "door"}, "...|~.."},
        {{CAROM_LEVEL_SOLID, .tileset = "set", .tile.value = 2}, "..#|..."},
        {{.role = CAROM_LEVEL_SOLID}, "###|#.."},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        carom_level *level = load_with_rule(MIXED, cases[i].rule);
        assert_picture(level, 0, 0, 16, cases[i].picture);
        carom_level_free(level);
    }
}

TEST(the_last_rule_that_fits_decides) {
    const carom_level_rule rules[] = {{CAROM_LEVEL_SOLID, .layer = "collision"},
                                      {CAROM_LEVEL_SENSOR, .class_name = "Lava"},
                                      {CAROM_LEVEL_SOLID, .name = "typo"},
                                      {CAROM_LEVEL_IGNORED, .tile = CAROM_SET(2)}};
    carom_level *level = load_files(FILES(FILE_AT("level", MIXED)),
                                    (carom_level_def){.rules = rules, .rule_count = COUNT(rules)});
    assert_picture(level, 0, 0, 16, "#~.|...");
    assert_non_null(strstr(level->report, "\"Cave/collision\" (3 cells): 1 solid, 1 sensor"));
    assert_non_null(strstr(level->report, "rule 3 of 4 fits nothing"));
    carom_level_free(level);
}

TEST(where_nothing_matches_the_error_lists_what_the_file_has) {
    carom_level_rule rule = {CAROM_LEVEL_SOLID, .layer = "walls"};
    assert_null(try_files(FILES(FILE_AT("level", MIXED)),
                          (carom_level_def){.rules = &rule, .rule_count = 1}));
    assert_error(CAROM_ERROR_FORMAT, "layers \"collision\", \"things\"; names \"door\"; classes "
                                     "\"Lava\"; properties \"grip\", \"hp\"; tilesets \"set\"");
    assert_refused(TMX(OBJECTS("art", "")), CAROM_ERROR_FORMAT, "The file has layers \"art\"");
}

#define FOUR(text) text text text text
#define FILLER FOUR(FOUR("<property name='other' value='1'/>"))
#define LONG_TILE(id, name, value)                                                                 \
    "<tile id='" #id "'><properties>" FILLER "<property name='" name "' value='" value             \
    "'/></properties></tile>"
#define SOLID_AND_NOT LONG_TILE(0, "solid", "true") LONG_TILE(1, "solid", "false")
#define LONG_TILES SOLID_AND_NOT LONG_TILE(2, "oneway", "true")
#define SHARER(gid, x, more) "<object gid='" #gid "' x='" #x "' y='16'>" more "</object>"
#define ONE_OF_EACH SHARER(1, 0, "") SHARER(2, 16, "") SHARER(3, 32, "")
#define SHARERS ONE_OF_EACH SHARER(1, 48, PROPERTY("solid", "false")) SHARER(1, 64, "")

TEST(a_long_list_of_properties_serves_all_that_share_it) {
    const char *text = TMX(TILESET(LONG_TILES) OBJECTS("things", SHARERS));
    carom_level *level = load_text(text);
    assert_picture(level, 0, 0, 16, "#.^.#");
    carom_level_free(level);
    const carom_level_rule rules[] = {{CAROM_LEVEL_SENSOR, .property = "solid"},
                                      {CAROM_LEVEL_SOLID, .property = "oneway"}};
    level = load_files(FILES(FILE_AT("level", text)),
                       (carom_level_def){.rules = rules, .rule_count = 2});
    assert_picture(level, 0, 0, 16, "~.#.~");
    carom_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_list_of_properties_serves_all_that_share_it),
        cmocka_unit_test(layer_names_are_split_into_words),
        cmocka_unit_test(a_property_counts_by_its_value),
        cmocka_unit_test(wall_objects_and_then_tile_shapes_stand_in_for_marks),
        cmocka_unit_test(where_some_objects_are_named_as_solids_others_are_not_solid),
        cmocka_unit_test(one_way_is_spelled_many_ways),
        cmocka_unit_test(each_shape_of_a_tile_has_its_own_role),
        cmocka_unit_test(rules_replace_the_default_choice),
        cmocka_unit_test(the_last_rule_that_fits_decides),
        cmocka_unit_test(where_nothing_matches_the_error_lists_what_the_file_has),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
