// Levels held in memory, and questions about where they are solid.
#ifndef TESTS_LEVEL_FILES_H
#define TESTS_LEVEL_FILES_H

#include "support/testing.h"

#include <carom/level.h>

typedef struct test_file {
    const char *path, *text;
    size_t size; // 0 for the length of the text
} test_file;

// A list that ends with an empty entry. The first file is the level.
#define FILES(...) ((const test_file[]){__VA_ARGS__, {NULL, NULL, 0}})
#define FILE_AT(path, text) ((test_file){path, text, 0})

// A read function whose user is such a list. In text without a size, ` stands for ".
bool read_test_file(const char *path, carom_bytes *bytes, void *user);

carom_level *try_files(const test_file *files, carom_level_def def);

// These fail the test, with the reason, unless the level loads.
carom_level *load_files(const test_file *files, carom_level_def def);
carom_level *load_text(const char *text);
carom_level *load_with_rule(const char *text, carom_level_rule rule);

#define assert_refused(text, status, message)                                                      \
    do {                                                                                           \
        assert_null(try_files(FILES(FILE_AT("level", text)), (carom_level_def){0}));               \
        assert_error(status, message);                                                             \
    } while (0)

// '#' where a point is in a solid, '^' in a one-way, '~' in a sensor, and '.' in none.
char mark_at(const carom_level *level, double x, double y);

// The marks at the centres of squares of that size, row by row with "|" between, from `corner` on.
void check_picture(const carom_level *level, carom_vec corner, double step, const char *expected,
                   const char *file, int line);
#define assert_picture(level, x, y, step, expected)                                                \
    check_picture(level, vec(x, y), step, expected, __FILE__, __LINE__)

#define assert_bounds(shape, left, top, right, bottom)                                             \
    do {                                                                                           \
        assert_vec_near(carom_shape_bounds(shape).min, vec(left, top), 1e-9);                      \
        assert_vec_near(carom_shape_bounds(shape).max, vec(right, bottom), 1e-9);                  \
    } while (0)

// The pieces of a small TMX file, of 16-pixel cells unless the attributes say otherwise.
#define TMX_WITH(attributes, body) "<map " attributes ">\n" body "\n</map>"
#define TMX(body) TMX_WITH("width='3' height='2' tilewidth='16' tileheight='16'", body)
#define TILESET(tiles)                                                                             \
    "<tileset firstgid='1' name='set' tilewidth='16' tileheight='16' tilecount='9'>" tiles         \
    "</tileset>"
#define TILE_SHAPES(id, objects) "<tile id='" #id "'><objectgroup>" objects "</objectgroup></tile>"
#define CSV_LAYER(name, cells)                                                                     \
    "<layer name='" name "'><data encoding='csv'>" cells "</data></layer>"
#define OBJECTS(name, objects) "<objectgroup name='" name "'>" objects "</objectgroup>"
#define PROPERTY(name, value)                                                                      \
    "<properties><property name='" name "' value='" value "'/></properties>"

#endif
