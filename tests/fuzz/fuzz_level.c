// A libFuzzer target for the level readers: `make fuzz`.
//
// An input is a level, then any files that it names: each a form feed, its name, a new line and its
// contents. Folders in a path are ignored.
#include "support/allocator.h"

#include <carom/level.h>

#include <string.h>

// Enough for any input's honest needs. Past it the load runs out of memory, which is a test too.
#define MOST_BYTES (32 << 20)

static void require(bool condition) {
    if (!condition) {
        abort();
    }
}

static bool read_section(const char *path, carom_bytes *bytes, void *user) {
    const carom_bytes *input = user;
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    size_t length = strlen(name);
    const char *at = input->data;
    const char *end = at + input->size;
    for (bool found = strcmp(name, "level") == 0; !found;) {
        at = memchr(at, '\f', (size_t)(end - at));
        if (!at) {
            return false;
        }
        at++;
        found = (size_t)(end - at) > length && memcmp(at, name, length) == 0 && at[length] == '\n';
        at += found ? length + 1 : 0;
    }
    const char *next = memchr(at, '\f', (size_t)(end - at));
    *bytes = (carom_bytes){at, (size_t)((next ? next : end) - at)};
    return true;
}

static void *allocate_within_reason(size_t size, void *user) {
    return size + ((test_heap *)user)->bytes > MOST_BYTES ? NULL : test_heap_allocate(size, user);
}

static void require_printable(const char *text) {
    for (; *text; text++) {
        require((unsigned char)*text >= ' ' || *text == '\n');
    }
}

// Touches all that a game could, so that the sanitizers see it.
static void visit_properties(carom_properties list) {
    for (size_t i = 0; i < list.count; i++) {
        require(carom_properties_find(list, list.items[i].name) && list.items[i].text);
        visit_properties(list.items[i].members);
    }
}

static void use_level(carom_level *level) {
    require_printable(level->report);
    for (size_t i = 0; i < level->object_count; i++) {
        const carom_level_object *object = &level->objects[i];
        require(carom_level_find(level, object->name) && object->layer->map->name);
        require(object->shape.kind == CAROM_NO_SHAPE || carom_shape_is_valid(object->shape));
        visit_properties(object->properties);
    }
    for (size_t i = 0; i < level->piece_count; i++) {
        carom_level_property(carom_level_source_in(level, i, (carom_cell){0, 0}), "absent");
    }
    carom_world *world = carom_world_new(NULL);
    require(carom_level_add_to(level, world, NULL));
    require(carom_level_remove_from(level, world) == level->piece_count);
    carom_world_free(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const carom_level_rule rules[] = {
        {.role = CAROM_LEVEL_SOLID},
        {CAROM_LEVEL_ONE_WAY, .layer = "Cave/Walls", .class_name = "platform"},
        {CAROM_LEVEL_SENSOR, .property = "damage", .value = "9"},
        {CAROM_LEVEL_IGNORED, .name = "ladder", .int_grid = CAROM_SET(2)},
    };
    carom_bytes input = {data, size};
    test_heap heap = {0};
    // The size picks the options, so that every byte is the file's.
    carom_level_def def = {.rules = rules,
                           .rule_count = size % 2 ? sizeof rules / sizeof *rules : 0,
                           .map = size % 7 ? NULL : "Start",
                           .allow_no_solids = size % 5 != 0,
                           .read = read_section,
                           .read_user = &input,
                           .allocator = {allocate_within_reason, test_heap_release, &heap}};
    carom_clear_error();
    carom_level *level = size ? carom_level_load("level", &def) : NULL;
    require(!size || !level == (carom_last_error().status != CAROM_OK));
    require_printable(carom_last_error().message);
    if (level) {
        use_level(level);
    }
    carom_level_free(level);
    require(heap.bytes == 0);
    return 0;
}
