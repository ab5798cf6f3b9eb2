// Every way in which Tiled stores the same level gives the same level.
#include "files.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>

// The gids 1, 0, 2 mirrored, 0, 3, 0; then far more cells than any layer here has.
#define PLAIN "AQAAAAAAAAACAACAAAAAAAMAAAAAAAAA"
#define ZLIB "eJxjZIAAJgaGBhDNDOUDAAboAIc="
#define GZIP "H4sIAAAAAAACA2NkgAAmBoYGEM0M5QMAkKihixgAAAA="
#define ZSTD "KLUv/SAYwQAAAQAAAAAAAAACAACAAAAAAAMAAAAAAAAA"
#define ZLIB_MANY_ZEROS "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB"
#define ZSTD_MANY_ZEROS "KLUv/aBAQg8AVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMSCgA="

#define XML_DATA(attributes, data)                                                                 \
    TMX(TILESET("") "<layer name='collision'><data " attributes ">" data "</data></layer>")
#define XML_BASE64(compression, data)                                                              \
    XML_DATA("encoding='base64' compression='" compression "'", "\n  " data "\n ")
#define JSON_MAP(members)                                                                          \
    "{`width`:3,`height`:2,`tilewidth`:16,`tileheight`:16,"                                        \
    "`tilesets`:[{`firstgid`:1,`tilewidth`:16,`tileheight`:16,`tilecount`:9}]," members "}"
#define JSON_DATA(members)                                                                         \
    JSON_MAP("`layers`:[{`type`:`tilelayer`,`name`:`collision`," members "}]")
#define JSON_BASE64(compression, data)                                                             \
    JSON_DATA("`encoding`:`base64`,`compression`:`" compression "`,`data`:`" data "`")

static void assert_the_six_cells(carom_level *level) {
    assert_picture(level, 0, 0, 16, "#.#|.#.");
    assert_int_equal(level->maps[0].layers[0].cell_count, 3);
    assert_int_equal(carom_level_source_in(level, 0, (carom_cell){2, 0}).tile->id, 1);
    carom_level_free(level);
}

TEST(every_encoding_gives_the_same_cells) {
    const char *const texts[] = {
        XML_DATA("encoding='csv'", "\r\n1,0,2147483650,\r\n0, 3 ,0\r\n"),
        XML_DATA("", "<tile gid='1'/><tile/><tile gid='2147483650'/><tile gid='0'/>"
                     "<tile gid='3'/><tile/>"),
        XML_BASE64("", PLAIN),
        XML_BASE64("zlib", ZLIB),
        XML_BASE64("gzip", GZIP),
        XML_BASE64("zstd", ZSTD),
        JSON_DATA("`data`:[1,0,2147483650,0,3,0]"),
        JSON_DATA("`data`:[1,2147483648,2,268435456,3,0]"), // flags alone are no tile
        JSON_BASE64("", PLAIN),
        JSON_BASE64("zlib", ZLIB),
        JSON_BASE64("gzip", GZIP),
        JSON_BASE64("zstd", ZSTD),
        "\xEF\xBB\xBF" XML_BASE64("", PLAIN),
        "\xEF\xBB\xBF\r\n " JSON_BASE64("", PLAIN),
        "<!DOCTYPE map SYSTEM 'map.dtd'>" XML_BASE64("", PLAIN),
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_the_six_cells(load_text(texts[i]));
    }
}

TEST(xml_may_be_utf16_in_either_order) {
    const char text[] = "<?xml version='1.0' encoding='UTF-16'?>" XML_BASE64("zlib", ZLIB);
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof text] = {0};
        wide[low] = '\xFF';
        wide[1 - low] = '\xFE';
        for (size_t i = 0; text[i]; i++) {
            wide[2 + 2 * i + low] = text[i];
        }
        assert_the_six_cells(load_files(FILES({"A.TMX", wide, sizeof wide}), (carom_level_def){0}));
    }
}

TEST(damaged_cells_are_refused_with_the_place) {
    const struct {
        const char *text, *message;
    } cases[] = {
        {XML_DATA("encoding='csv'", "1,0,2,0,3"),
         "level:2: layer \"collision\", data: has 5 cells"},
        {XML_DATA("encoding='csv'", "1,0,2,0,3,0,0"), "has 7 cells, but"},
        {XML_DATA("encoding='csv'", "1,0,,0,3,0"), "value 3 is not a gid"},
        {XML_DATA("encoding='csv'", "1,0,2,-1,3,0"), "value 4 is not a gid"},
        {XML_DATA("encoding='csv'", "1,0,4294967296,0,3,0"), "value 3 is not a gid"},
        {XML_DATA("encoding='csv'", "1,0,2,0,10,0"), "cell (1, 1) has the unknown tile id 10"},
        {XML_DATA("encoding='hex'", ""), "not \"hex\""},
        {XML_DATA("", "<tile/>"), "has 1 cells"},
        {XML_BASE64("", "AQAAAA=="), "has 1 cells"},
        {XML_BASE64("", "AQAA"), "3 bytes"},
        {XML_BASE64("", "AQ*AAA=="), "base64 is damaged"},
        {XML_BASE64("", "AQ\xC3\xA9"
                        "AA=="),
         "base64 is damaged"},
        {XML_BASE64("", "AQAAAA"), "base64 is damaged or cut short"},
        {XML_BASE64("", "AQ==AQ=="), "base64 is damaged"},
        {XML_BASE64("lz4", PLAIN), "not \"lz4\""},
        {XML_BASE64("zlib", PLAIN), "compressed data is damaged"},
        {XML_BASE64("zlib", "eJxjZGBg"), "ends too soon"},
        {XML_BASE64("zstd", ZLIB), "compressed data is damaged"},
        {XML_BASE64("zlib", ZLIB_MANY_ZEROS), "more cells than the 6"},
        {XML_BASE64("zstd", ZSTD_MANY_ZEROS), "more cells than the 6"},
        {JSON_DATA("`data`:[]"), "level: layers[0] \"collision\", data: has 0 cells"},
        {JSON_DATA("`data`:[1,0,2.5,0,3,0]"), "not 2.5"},
        {JSON_DATA("`data`:[1,0,`2`,0,3,0]"), "expected a list of numbers"},
        {JSON_DATA("`x`:0"), "has no data"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i].text, CAROM_ERROR_FORMAT, cases[i].message);
    }
}

TEST(chunks_may_be_negative_sparse_and_of_any_size) {
    const char *const texts[] = {
        TMX_WITH("infinite='1' width='9' height='9' tilewidth='16' tileheight='16'",
                 TILESET("") "<layer name='solid'><data encoding='csv'>"
                             "<chunk x='-2' y='-1' width='2' height='1'>1,0</chunk>"
                             "<chunk x='1' y='0' width='1' height='2'>0,2</chunk></data></layer>"),
        JSON_MAP("`infinite`:true,`layers`:[{`type`:`tilelayer`,`name`:`solid`,`startx`:-2,"
                 "`starty`:-1,`chunks`:[{`x`:-2,`y`:-1,`width`:2,`height`:1,`data`:[1,0]},"
                 "{`x`:1,`y`:0,`width`:1,`height`:2,`data`:[0,2]}]}]"),
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        carom_level *level = load_text(texts[i]);
        assert_picture(level, -32, -16, 16, "#...|....|...#");
        assert_int_equal(level->piece_count, 1);
        assert_vec_exact(level->bounds.min, vec(-32, -16));
        assert_vec_exact(level->bounds.max, vec(32, 32));
        carom_level_source source = carom_level_source_in(level, 0, (carom_cell){0, 0});
        assert_true(source.cell.x == -2 && source.cell.y == -1);
        carom_level_free(level);
    }
}

TEST(xml_and_json_mix_and_paths_follow_the_file_that_holds_them) {
    const test_file *files = FILES(
        FILE_AT("pack/地图/one.TMX",
                TMX("<tileset firstgid='11' source='..\\art &amp; sets\\.\\B.JSON'/>"
                    "<tileset firstgid='1' name='plain' tilewidth='16' tileheight='16'/>" OBJECTS(
                        "碰撞 collision", "<object id='4' template='../t/crate.tj' x='32' y='16'/>"
                                          "<object id='5' template='../t/crate.tj' gid='12' x='0'"
                                          " y='32' width='8' name='small'/>"))),
        FILE_AT("pack/t/crate.tj",
                "{`type`:`template`,`tileset`:{`firstgid`:5,`source`:`..\\/art & sets/B.JSON`},"
                "`object`:{`gid`:5,`name`:`箱`,`width`:16,`height`:16,"
                "`properties`:[{`name`:`hp`,`type`:`int`,`value`:3}]}}"),
        FILE_AT("pack/art & sets/B.JSON",
                "{`name`:`B`,`tilewidth`:16,`tileheight`:16,`tilecount`:2,`tiles`:[{`id`:0,"
                "`class`:`box`,`properties`:[{`name`:`hp`,`value`:1},{`name`:`w`,`value`:9}]}]}"));
    carom_level *level = load_files(files, (carom_level_def){0});
    const carom_level_object *crate = &level->objects[0];
    assert_string_equal(level->maps[0].name, "one");
    assert_string_equal(crate->name, "箱");
    assert_string_equal(crate->class_name, "box");
    assert_int_equal(crate->id, 4);
    assert_int_equal(crate->tile->id, 0);
    assert_exact(carom_properties_find(crate->properties, "hp")->number, 3);
    assert_exact(carom_properties_find(crate->properties, "w")->number, 9);
    assert_bounds(crate->shape, 32, 0, 48, 16);

    const carom_level_object *small = carom_level_find(level, "small");
    assert_int_equal(small->tile->id, 1);
    assert_null(carom_properties_find(small->properties, "w"));
    assert_bounds(small->shape, 0, 16, 8, 32);
    carom_level_free(level);
}

TEST(old_json_keys_tiles_and_properties_by_name) {
    carom_level *level = load_text(
        "{`version`:1,`width`:3,`height`:1,`tilewidth`:16,`tileheight`:16,`properties`:{`g`:9.5},"
        "`tilesets`:[{`firstgid`:1,`tilewidth`:16,`tileheight`:16,"
        "`tiles`:{`1`:{`objectgroup`:{`objects`:[{`x`:0,`y`:8,`width`:16,`height`:8}]}}},"
        "`tileproperties`:{`0`:{`solid`:`true`},`1`:{`solid`:true},`2`:{`solid`:``}}}],"
        "`layers`:[{`type`:`tilelayer`,`name`:`a`,`data`:[1,2,3]}]}");
    assert_picture(level, 0, 0, 8, "##....|####..");
    assert_exact(carom_properties_find(level->maps[0].properties, "g")->number, 9.5);
    carom_level_free(level);
}

TEST(properties_of_every_type_read_alike_in_xml_and_json) {
    const char *const texts[] = {
        TMX("<properties><property name='t'>two\nlines</property>"
            "<property name='n' type='float' value='-1.5e2'/>"
            "<property name='b' type='bool' value='true'/>"
            "<property name='r' type='class'><properties><property name='x' type='int' value='4'/>"
            "</properties></property><property name='l' type='list'><item value='a'/>"
            "<item type='list'><item type='int' value='7'/></item></property></properties>"),
        JSON_MAP("`layers`:[],`properties`:[{`name`:`t`,`value`:`two\\nlines`},"
                 "{`name`:`n`,`type`:`float`,`value`:-1.5e2},{`name`:`b`,`value`:true},"
                 "{`name`:`r`,`type`:`class`,`value`:{`x`:4}},{`name`:`l`,`type`:`list`,`value`:"
                 "[{`value`:`a`},{`type`:`list`,`value`:[{`type`:`int`,`value`:7}]}]}]"),
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        carom_level *level = load_text(texts[i]);
        const carom_property *found = level->maps[0].properties.items;
        assert_int_equal(level->maps[0].properties.count, 5);
        assert_string_equal(found[0].text, "two\nlines");
        assert_exact(found[1].number, -150);
        assert_true(found[2].kind == CAROM_PROPERTY_BOOL && found[2].number == 1);
        assert_int_equal(found[3].kind, CAROM_PROPERTY_RECORD);
        assert_exact(carom_properties_find(found[3].members, "x")->number, 4);
        assert_int_equal(found[4].kind, CAROM_PROPERTY_LIST);
        assert_string_equal(found[4].members.items[0].text, "a");
        assert_exact(found[4].members.items[1].members.items[0].number, 7);
        carom_level_free(level);
    }
}

TEST(numbers_read_the_same_where_the_decimal_point_is_a_comma) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8") && !setlocale(LC_ALL, "fr_FR.UTF-8")) {
        print_message("no such locale is installed, so this runs in the C locale\n");
    }
    const char *const texts[] = {
        TMX(OBJECTS("a", "<object x='0.1' y='-2.5E+1'><polyline points='0,0 .25,1e-3'/></object>")),
        JSON_MAP("`layers`:[{`type`:`objectgroup`,`objects`:[{`x`:0.1,`y`:-2.5E+1,"
                 "`polyline`:[{`x`:0,`y`:0},{`x`:0.25,`y`:1e-3}]}]}]"),
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        carom_level *level = load_text(texts[i]);
        assert_vec_exact(level->objects[0].position, vec(0.1, -25));
        assert_vec_exact(level->objects[0].points[1], vec(0.1 + 0.25, -25 + 1e-3));
        carom_level_free(level);
    }
    assert_non_null(setlocale(LC_ALL, "C"));
}

TEST(a_world_places_its_maps) {
    const test_file *files = FILES(
        FILE_AT("w/all.world", "{`type`:`world`,`maps`:[{`fileName`:`a.tmx`,`x`:-48,`y`:0},"
                               "{`fileName`:`b.tmj`,`x`:0,`y`:16}]}"),
        FILE_AT("w/a.tmx", XML_BASE64("", PLAIN)), FILE_AT("w/b.tmj", JSON_BASE64("", PLAIN)));
    carom_level *level = load_files(files, (carom_level_def){0});
    assert_picture(level, -48, 0, 16, "#.#...|.#.#.#|....#.");
    carom_level_free(level);
    assert_the_six_cells(load_files(files, (carom_level_def){.map = "b"}));
    assert_null(try_files(files, (carom_level_def){.map = "c"}));
    assert_error(CAROM_ERROR_ARGUMENT, "no map is named \"c\"; there is \"a\", \"b\"");
}

TEST(files_come_from_disk_by_default) {
    const char *path = "test_level_formats 关卡.TMX";
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_true(fputs(XML_BASE64("gzip", GZIP), file) >= 0);
    assert_int_equal(fclose(file), 0);
    carom_level *level = carom_level_load(path, NULL);
    assert_int_equal(remove(path), 0);
    assert_non_null(level);
    assert_the_six_cells(level);

    assert_null(carom_level_load(path, NULL));
    assert_int_equal(errno, ENOENT);
    assert_error(CAROM_ERROR_FILE, "关卡.TMX: cannot read it");
    assert_null(carom_level_load(SOURCE_DIR, NULL));
    assert_int_equal(errno, EISDIR);
    assert_error(CAROM_ERROR_FILE, strerror(EISDIR));
    assert_null(carom_level_load("/dev/zero", NULL));
    assert_int_equal(errno, 0);
    assert_error(CAROM_ERROR_FILE, "not a plain file");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_cells),
        cmocka_unit_test(xml_may_be_utf16_in_either_order),
        cmocka_unit_test(damaged_cells_are_refused_with_the_place),
        cmocka_unit_test(chunks_may_be_negative_sparse_and_of_any_size),
        cmocka_unit_test(xml_and_json_mix_and_paths_follow_the_file_that_holds_them),
        cmocka_unit_test(old_json_keys_tiles_and_properties_by_name),
        cmocka_unit_test(properties_of_every_type_read_alike_in_xml_and_json),
        cmocka_unit_test(numbers_read_the_same_where_the_decimal_point_is_a_comma),
        cmocka_unit_test(a_world_places_its_maps),
        cmocka_unit_test(files_come_from_disk_by_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
