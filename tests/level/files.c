#include "files.h"

#include <stdlib.h>

bool read_test_file(const char *path, carom_bytes *bytes, void *user) {
    // One buffer for every file, as a game might use.
    static char buffer[16384];
    for (const test_file *file = user; file->path; file++) {
        if (strcmp(file->path, path) != 0) {
            continue;
        }
        *bytes = (carom_bytes){file->text, file->size};
        if (!file->size) {
            *bytes = (carom_bytes){buffer, strlen(file->text)};
            assert_true(bytes->size <= sizeof buffer);
            for (size_t i = 0; i < bytes->size; i++) {
                buffer[i] = (char)(file->text[i] == '`' ? '"' : file->text[i]);
            }
        }
        return true;
    }
    return false;
}

carom_level *try_files(const test_file *files, carom_level_def def) {
    def.read = read_test_file;
    def.read_user = (void *)files;
    return carom_level_load(files[0].path, &def);
}

carom_level *load_files(const test_file *files, carom_level_def def) {
    carom_level *level = try_files(files, def);
    if (!level) {
        fail_msg("%s", carom_last_error().message);
        abort();
    }
    return level;
}

carom_level *load_text(const char *text) {
    return load_files(FILES(FILE_AT("level", text)), (carom_level_def){.allow_no_solids = true});
}

carom_level *load_with_rule(const char *text, carom_level_rule rule) {
    return load_files(FILES(FILE_AT("level", text)),
                      (carom_level_def){.rules = &rule, .rule_count = 1});
}

char mark_at(const carom_level *level, double x, double y) {
    for (size_t i = 0; i < level->piece_count; i++) {
        if (carom_contains(level->pieces[i].shape, vec(x, y))) {
            return ".#^~"[level->pieces[i].role];
        }
    }
    return '.';
}

void check_picture(const carom_level *level, carom_vec corner, double step, const char *expected,
                   const char *file, int line) {
    char actual[256] = "";
    assert_true(strlen(expected) < sizeof actual);
    for (int i = 0, column = 0, row = 0; expected[i]; i++) {
        if (expected[i] == '|') {
            actual[i] = '|';
            column = 0;
            row++;
        } else {
            actual[i] =
                mark_at(level, corner.x + (column++ + 0.5) * step, corner.y + (row + 0.5) * step);
        }
    }
    _assert_string_equal(actual, expected, file, line);
}
