// Broken files get an error with the file and the place; huge ones are refused cheaply.
#include "files.h"
#include "support/allocator.h"

#include <stdio.h>
#include <stdlib.h>

TEST(what_is_not_a_level_says_what_it_is) {
    const struct {
        const char *text, *message;
    } cases[] = {
        {" \n", "level: the file is empty"},
        {"\x89PNG", "neither XML nor a JSON object"},
        {"{`name`:`x`}", "neither a Tiled map nor an LDtk project"},
        {"<tileset/>", "expected a Tiled map, but this is a \"tileset\""},
        {"{`type`:`template`}", "this is a \"template\""},
        {"<map>\n<layer></map>", "level: line 2, column 10: bad XML: mismatched tag"},
        {"{\n`layers`:[,]}", "level: line 2, column 11: bad JSON"},
        {"<map/>", "level:1: needs a \"tilewidth\" above zero"},
        {"{`layers`:7,`tilewidth`:1,`tileheight`:1}", "layers: expected a list of objects"},
        {"{`patterns`:[{}]}", "by pattern"},
        {"{`name`:`a\\u0000`}", "column 17: bad JSON: text cannot hold \\u0000"},
        {"{`tilewidth`:1,`tileheight`:1,`layers`:[{`type`:`objectgroup`,`objects`:[{`y`:null}]}]}",
         "objects[0], y: expected a number, not null"},
        {TMX_WITH("orientation='round'", ""), "not \"round\""},
        {TMX(OBJECTS("a", "\n<object id='3' x='1,5'/>")),
         "level:3: objectgroup \"a\", object id 3, x: expected a number, not \"1,5\""},
        {TMX(OBJECTS("a", "<object x='nan'/>")), "expected a number"},
        {TMX(OBJECTS("a", "<object x='1e999'/>")), "expected a number"},
        {TMX(OBJECTS("a", "<object><polygon points='0,0 1 2,2'/></object>")), "point 2 is not"},
        {TMX(OBJECTS("solid", "<object x='1e9' width='1' height='1'/>")), "cannot be made a shape"},
        {TMX("<layer width='-1'><data/></layer>"), "-1 x 2 cells is negative"},
        {"<!DOCTYPE map [<!ENTITY a 'aaaa'>]><map/>", "DOCTYPE"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_refused(cases[i].text, CAROM_ERROR_FORMAT, cases[i].message);
    }
    assert_null(try_files(FILES({"level", "{\0}\0", 4}), (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "JSON must be saved as UTF-8");
}

TEST(a_file_cut_anywhere_is_refused) {
    const char *const texts[] = {
        TMX(TILESET("") CSV_LAYER("solid", "1,2,3,4,5,6")),
        "{\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"type\":\"objectgroup\",\"name\":"
        "\"solid\",\"objects\":[{\"width\":1,\"height\":1}]}]}"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        carom_level_free(load_files(FILES(FILE_AT("cut", texts[i])), (carom_level_def){0}));
        for (size_t size = 1; size < strlen(texts[i]); size++) {
            assert_null(try_files(FILES({"cut", texts[i], size}), (carom_level_def){0}));
            assert_error(CAROM_ERROR_FORMAT, "cut: line ");
        }
    }
}

TEST(a_fault_in_another_file_names_that_file) {
    const test_file map = FILE_AT("maps/a.tmx", TMX("<tileset firstgid='1' source='../b.tsx'/>"));
    assert_null(try_files(FILES(map), (carom_level_def){0}));
    assert_error(CAROM_ERROR_FILE, "maps/a.tmx:2: tileset: cannot read b.tsx");
    assert_null(try_files(FILES(map, FILE_AT("b.tsx", "\n<tileset tilewidth='wide'/>")),
                          (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "b.tsx:2: tilewidth: expected a number");
    assert_null(try_files(FILES(map, FILE_AT("b.tsx", "<map/>")), (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "expected a Tiled tileset");
}

TEST(files_that_lead_back_to_themselves_are_refused) {
    const test_file map = FILE_AT("a.tmx", TMX(OBJECTS("a", "<object template='t.tx'/>")));
    assert_null(try_files(
        FILES(map, FILE_AT("t.tx", "<template><object template='x/../t.tx'/></template>")),
        (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "t.tx:1: object: t.tx includes itself");
    assert_null(try_files(
        FILES(map, FILE_AT("t.tx", "<template><tileset source='s.tsx'/><object/></template>"),
              FILE_AT("s.tsx", TILESET(TILE_SHAPES(0, "<object template='t.tx'/>")))),
        (carom_level_def){0}));
    assert_error(CAROM_ERROR_FORMAT, "t.tx includes itself");
}

static carom_level *try_within(test_file file, size_t most_bytes) {
    static test_heap heap;
    heap = (test_heap){0};
    carom_level *level =
        try_files(FILES(file), (carom_level_def){.allocator = test_allocator(&heap)});
    assert_in_range(heap.peak, 1, most_bytes);
    return level;
}

static void assert_past_limit(test_file file, const char *message) {
    assert_null(try_within(file, 200000 + 10 * (file.size < 1000000 ? file.size : 0)));
    assert_error(CAROM_ERROR_LIMIT, message);
}

static void assert_repeat_past_limit(const char *start, const char *unit, size_t count,
                                     const char *end, const char *message) {
    size_t length = strlen(unit);
    size_t size = strlen(start) + count * length + strlen(end);
    char *text = malloc(size + 1);
    char *at = text + strlen(start);
    memcpy(text, start, strlen(start) + 1);
    for (size_t i = 0; i < count; i++, at += length) {
        memcpy(at, unit, length + 1);
    }
    memcpy(at, end, strlen(end) + 1);
    assert_past_limit((test_file){"level", text, size}, message);
    free(text);
}

TEST(limits_are_refused_before_they_cost_memory) {
    assert_past_limit(FILE_AT("level", TMX("<layer width='60000' height='60000'><data/></layer>")),
                      "past the limit of 67108864 cells");
    assert_past_limit(FILE_AT("level", TMX("<layer width='70000' height='1'><data/></layer>")),
                      "past the limit of 65536 a side");
    assert_null(try_within((test_file){"level", "<", CAROM_LEVEL_MAX_BYTES + 1}, 200000));
    assert_error(CAROM_ERROR_LIMIT, "268435456 bytes");

    assert_repeat_past_limit("<map>", "<group>", 100000, "", "nested deeper than the limit of 128");
    assert_repeat_past_limit("{\"a\":", "[", 100000, "", "nested deeper");
    assert_repeat_past_limit("{\"a\":", "[", CAROM_LEVEL_MAX_NODES, "",
                             "8388608 XML or JSON nodes");
    assert_repeat_past_limit("<map>", "<a/>", CAROM_LEVEL_MAX_NODES, "", "XML or JSON nodes");
    assert_repeat_past_limit("<map tilewidth='1' tileheight='1'><properties>",
                             "<property name='a'/>", 1025, "</properties></map>",
                             "1025 properties");
}

TEST(a_map_past_a_limit_is_refused_before_the_costly_work) {
    // Decoding the first layer would find that it has too few cells.
    assert_refused(
        TMX_WITH("width='512' height='512' tilewidth='1' tileheight='1'",
                 CSV_LAYER("a", "0") "<layer width='8192' height='8192'><data/></layer>"),
        CAROM_ERROR_LIMIT, "67108864 cells");

    static char map[65536], zigzag[32768];
    char *at = zigzag + sprintf(zigzag, "<template><object><polyline points='");
    for (int i = 0; i < 2048; i++) {
        at += sprintf(at, "%d,%d ", i, i % 2);
    }
    size_t zigzag_size = (size_t)(at + sprintf(at, "'/></object></template>") - zigzag);
    at = map + sprintf(map, "<map tilewidth='1' tileheight='1'><objectgroup name='solid'>");
    for (int i = 0; i < 1025; i++) {
        at += sprintf(at, "<object template='t'/>");
    }
    size_t map_size = (size_t)(at + sprintf(at, "</objectgroup></map>") - map);
    test_heap heap = {0};
    assert_null(try_files(FILES({"m", map, map_size}, {"t", zigzag, zigzag_size}),
                          (carom_level_def){.allocator = test_allocator(&heap)}));
    assert_error(CAROM_ERROR_LIMIT, "2097152 shapes and corners");
    assert_in_range(heap.peak, 1, 2000000);
}

TEST(two_chunks_a_million_cells_apart_cost_two_chunks) {
    carom_level *level = try_within(
        FILE_AT("level",
                TMX_WITH("infinite='1' tilewidth='16' tileheight='16'",
                         TILESET("") "<layer name='solid'><data encoding='csv'>"
                                     "<chunk x='0' y='0' width='1' height='1'>1</chunk>"
                                     "<chunk x='1000000' y='-1000000' width='1' height='1'>"
                                     "1</chunk></data></layer>")),
        200000);
    assert_non_null(level);
    assert_int_equal(level->piece_count, 2);
    assert_int_equal(mark_at(level, 16000008, -15999992), '#');
    carom_level_free(level);
}

TEST(names_cannot_act_on_a_terminal) {
#define NASTY                                                                                      \
    "{`tilewidth`:1,`tileheight`:1,`layers`:[{`type`:`objectgroup`,"                               \
    "`name`:`\\u001b[2J\\n\\u009b\\u202e墙%s`}]}"
    const char *tamed = "\"\\x1B[2J\\x0A\\xC2\\x9B\\xE2\\x80\\xAE墙%s\"";
    assert_refused(NASTY, CAROM_ERROR_FORMAT, tamed);
    carom_level *level = load_text(NASTY);
    assert_non_null(strstr(level->report, tamed));
    assert_int_equal(level->maps[0].layers[0].name[0], 0x1B);
    carom_level_free(level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_not_a_level_says_what_it_is),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_fault_in_another_file_names_that_file),
        cmocka_unit_test(files_that_lead_back_to_themselves_are_refused),
        cmocka_unit_test(limits_are_refused_before_they_cost_memory),
        cmocka_unit_test(a_map_past_a_limit_is_refused_before_the_costly_work),
        cmocka_unit_test(two_chunks_a_million_cells_apart_cost_two_chunks),
        cmocka_unit_test(names_cannot_act_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
