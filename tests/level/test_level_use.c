// A loaded level in a world.
#include "files.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>

static const char cave[] = TMX(TILESET("<tile id='1'>" PROPERTY(
    "damage",
    "9") "</tile><tile id='2' "
         "type='oneway'/>" TILE_SHAPES(
             3,
             "<obje"
             "ct><"
             "polyg"
             "on "
             "point"
             "s='0,"
             "16 "
             "16,0 "
             "16,"
             "16'/"
             "></"
             "objec"
             "t>")) "<layer name='collision'>" PROPERTY("damage",
                                                        "0") "<data "
                                                             "encoding='csv'>3,0,4,1,2,0</data></"
                                                             "layer>" OBJECTS("collision",
                                                                              "<object "
                                                                              "name='ledge' "
                                                                              "type='platform' "
                                                                              "x='100' width='9' "
                                                                              "height='2'/>"
                                                                              "<object x='200' "
                                                                              "width='9' "
                                                                              "height='4'><ellipse/"
                                                                              "></"
                                                                              "object>"
                                                                              "<object "
                                                                              "x='300'><polyline "
                                                                              "points='0,0 5,5 "
                                                                              "9,0'/></object>")
                                                                 OBJECTS(
                                                                     "actors",
                                                                     "<object name='a' "
                                                                     "type='spawn' x='7' "
                                                                     "y='8'><point/></object>"));

TEST(a_hit_leads_back_to_layer_tile_and_properties) {
    carom_level *level = load_text(cave);
    carom_world *world = carom_world_new(NULL);
    carom_body other = carom_world_add(world, carom_box(-9, 0, 1, 1), NULL);
    assert_true(carom_level_add_to(level, world, NULL));

    carom_hit hit = carom_world_raycast(world, vec(24, -9), vec(24, 99), NULL);
    carom_level_source source = carom_level_source_of(level, hit);
    assert_string_equal(source.layer->name, "collision");
    assert_true(source.cell.x == 1 && source.cell.y == 1 && source.tile->id == 1 && !source.object);
    assert_string_equal(carom_level_property(source, "damage")->text, "9");
    assert_null(carom_level_property(source, "speed"));

    hit = carom_world_raycast(world, vec(8, 99), vec(8, -9), NULL);
    assert_string_equal(carom_level_property(carom_level_source_of(level, hit), "damage")->text,
                        "0");

    hit = carom_world_raycast(world, vec(104, -9), vec(104, 9), NULL);
    assert_ptr_equal(carom_level_source_of(level, hit).object, carom_level_find(level, "ledge"));
    assert_false(carom_world_raycast(world, vec(104, 9), vec(104, -9), NULL).hit);

    assert_null(carom_level_source_of(level, (carom_hit){.body = other}).layer);
    assert_null(carom_level_source_in(level, 0, (carom_cell){1, 0}).layer);
    assert_vec_exact(carom_level_find(level, "spawn")->position, vec(7, 8));
    assert_null(carom_level_find(level, "exit"));

    assert_int_equal(carom_level_remove_from(level, world), level->piece_count);
    assert_int_equal(carom_world_bodies(world, NULL, 0), 1);
    carom_level_free(level);
    carom_world_free(world);
}

TEST(bodies_are_fixed_take_their_roles_options_and_outlive_the_level) {
    carom_level *level = load_text(cave);
    carom_world *world = carom_world_new(NULL);
    carom_body bodies[5];
    assert_int_equal(level->piece_count, COUNT(bodies));
    assert_true(carom_level_add_to(
        level, world, &(carom_level_add_def){.one_way.layer = CAROM_SET(4), .bodies = bodies}));
    for (size_t i = 0; i < COUNT(bodies); i++) {
        carom_body_def def = carom_body_get_def(world, bodies[i]);
        assert_true(def.fixed);
        assert_int_equal(def.layer.value, level->pieces[i].role == CAROM_LEVEL_ONE_WAY ? 4 : 1);
    }
    carom_level_free(level);
    assert_vec_near(carom_world_raycast(world, vec(40, -9), vec(40, 99), NULL).point, vec(40, 8),
                    1e-9);
    carom_world_free(world);
}

TEST(an_add_that_fails_adds_nothing) {
    carom_level *level = load_text(cave);
    for (size_t fail_at = 1, added = 0; !added; fail_at++) {
        test_heap heap = {0};
        carom_world *world =
            carom_world_new(&(carom_world_def){.allocator = test_allocator(&heap)});
        heap.fail_at = heap.allocations + fail_at;
        added = carom_level_add_to(level, world, NULL);
        assert_int_equal(carom_world_bodies(world, NULL, 0), added ? level->piece_count : 0);
        carom_world_free(world);
    }
    carom_level_free(level);
}

TEST(a_load_survives_any_allocation_failing) {
    const char *const texts[] = {
        cave, "{`defs`:{`layers`:[{`uid`:1,`intGridValues`:[{`value`:1}]}],`tilesets`:[{`uid`:2,"
              "`tileGridSize`:8,`enumTags`:[{`enumValueId`:`Solid`,`tileIds`:[0]}]}]},`levels`:[{"
              "`pxWid`:8,`pxHei`:8,`layerInstances`:[{`__type`:`IntGrid`,`__gridSize`:8,`__cWid`:1,"
              "`__cHei`:1,`layerDefUid`:1,`__tilesetDefUid`:2,`intGridCsv`:[1],"
              "`autoLayerTiles`:[{`px`:[0,0],`t`:0}]}]}]}"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        carom_level *level = NULL;
        for (size_t fail_at = 1; !level; fail_at++) {
            test_heap heap = {.fail_at = fail_at};
            level = try_files(FILES(FILE_AT("level", texts[i])),
                              (carom_level_def){.allocator = test_allocator(&heap)});
            if (level) {
                assert_true(heap.allocations < fail_at);
            } else {
                assert_error(CAROM_ERROR_MEMORY, "level");
            }
            carom_level_free(level);
            assert_int_equal(heap.bytes, 0);
        }
    }
}

TEST(more_different_tiles_than_a_tile_map_has_kinds) {
    enum {
        SIDE = 100
    };
    static char text[SIDE * SIDE * 6 + 256];
    int length = sprintf(text,
                         "<map width='%d' height='%d' tilewidth='1' tileheight='1'><tileset "
                         "firstgid='1'/><layer name='solid'><data encoding='csv'>1",
                         SIDE, SIDE);
    for (int gid = 2; gid <= SIDE * SIDE; gid++) {
        length += sprintf(text + length, ",%d", gid);
    }
    length += sprintf(text + length, "</data></layer></map>");
    carom_level *level = load_files(FILES({"level", text, (size_t)length}), (carom_level_def){0});
    carom_world *world = carom_world_new(NULL);
    assert_true(carom_level_add_to(level, world, NULL));
    carom_hit top = carom_world_raycast(world, vec(5.5, -1), vec(5.5, 1), NULL);
    carom_hit bottom = carom_world_raycast(world, vec(5.5, SIDE + 1), vec(5.5, 1), NULL);
    assert_int_equal(carom_level_source_of(level, top).tile->id, 5);
    assert_int_equal(carom_level_source_of(level, bottom).tile->id, SIDE * (SIDE - 1) + 5);
    carom_level_free(level);
    carom_world_free(world);
}

TEST(bad_arguments_are_named) {
    assert_null(carom_level_load(NULL, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "path is NULL");
    assert_null(carom_level_load("a", &(carom_level_def){.rule_count = 2}));
    assert_error(CAROM_ERROR_ARGUMENT, "def.rules is NULL");
    assert_null(carom_level_load(
        "a", &(carom_level_def){&(carom_level_rule){.value = "x"}, .rule_count = 1}));
    assert_error(CAROM_ERROR_ARGUMENT, "def.rules[0] has a value but no property");
    assert_null(carom_level_load("a", &(carom_level_def){.allocator.release = test_heap_release}));
    assert_error(CAROM_ERROR_ARGUMENT, "def.allocator");

    carom_level *level = load_text(cave);
    assert_false(carom_level_add_to(level, NULL, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "world is NULL");
    assert_null(carom_level_source_of(NULL, (carom_hit){0}).layer);
    assert_error(CAROM_ERROR_ARGUMENT, "level is NULL");
    assert_null(carom_level_source_in(level, 5, (carom_cell){0}).layer);
    assert_error(CAROM_ERROR_ARGUMENT, "piece is 5");
    assert_null(carom_level_find(level, NULL));
    assert_error(CAROM_ERROR_ARGUMENT, "name is NULL");
    carom_level_free(level);
    carom_level_free(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_leads_back_to_layer_tile_and_properties),
        cmocka_unit_test(bodies_are_fixed_take_their_roles_options_and_outlive_the_level),
        cmocka_unit_test(an_add_that_fails_adds_nothing),
        cmocka_unit_test(a_load_survives_any_allocation_failing),
        cmocka_unit_test(more_different_tiles_than_a_tile_map_has_kinds),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
