// The picture must be well-formed XML, whatever text goes into it.
#include "support/testing.h"

#include "svg.h"

#include <expat.h>
#include <stdio.h>

#define PATH "test_svg.svg"

static const carom_bounds VIEW = {{0, 0}, {160, 100}};

typedef struct reading {
    char elements[256]; // their names, in order
    char text[256];
} reading;

static void on_element(void *user, const char *name, const char **attributes) {
    (void)attributes;
    char *names = ((reading *)user)->elements;
    snprintf(names + strlen(names), 256 - strlen(names), "%s ", name);
}

static void on_text(void *user, const char *text, int length) {
    char *all = ((reading *)user)->text;
    if (*text != '\n') {
        snprintf(all + strlen(all), 256 - strlen(all), "%.*s", length, text);
    }
}

static reading read_back(void) {
    char bytes[4096];
    FILE *file = fopen(PATH, "rb");
    assert_non_null(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    remove(PATH);

    reading found = {0};
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetUserData(parser, &found);
    XML_SetStartElementHandler(parser, on_element);
    XML_SetCharacterDataHandler(parser, on_text);
    assert_int_equal(XML_Parse(parser, bytes, (int)size, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    return found;
}

static bool draw_marks(svg *picture, void *user) {
    (void)user;
    const carom_canvas *canvas = svg_canvas(picture);
    return carom_draw_shape(canvas, carom_box(10, 10, 20, 20), CAROM_ROLE_SOLID) &&
           carom_draw_shape(canvas, carom_circle(50, 50, 8), CAROM_ROLE_SENSOR) &&
           carom_draw_trail(canvas, (carom_vec[]){{1, 1}, {90, 40}}, 2);
}

static bool draw_label(svg *picture, void *text) {
    svg_label(picture, vec(50, 50), text);
    return true;
}

TEST(each_mark_is_an_element) {
    assert_int_equal(svg_write(PATH, VIEW, "", draw_marks, NULL), STATUS_OK);
    reading found = read_back();
    assert_string_equal(found.elements, "svg rect text svg polygon circle polyline ");
}

TEST(text_stays_text) {
    char label[] = "关卡 \x1B \xFF \xED\xA0\x80 \xEF\xBF\xBF \xE5\x85";
    assert_int_equal(svg_write(PATH, VIEW, "</text><script>&amp;\"']]>", draw_label, label),
                     STATUS_OK);
    reading found = read_back();
    assert_string_equal(found.elements, "svg rect text svg text ");
    assert_string_equal(found.text, "</text><script>&amp;\"']]>"
                                    "关卡 \uFFFD \uFFFD \uFFFD\uFFFD\uFFFD \uFFFD \uFFFD\uFFFD");
}

TEST(a_path_that_cannot_be_written_is_an_error) {
    assert_int_equal(svg_write("no such folder/" PATH, VIEW, "", draw_marks, NULL), STATUS_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mark_is_an_element),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(a_path_that_cannot_be_written_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
