// Loading a level: read, choose, build, report.
#include "build.h"
#include "choose.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

static void *allocate_with_malloc(size_t size, void *user) {
    (void)user;
    return malloc(size);
}

static void release_with_free(void *memory, size_t size, void *user) {
    (void)size;
    (void)user;
    free(memory);
}

static bool check_rule(const carom_level_rule *rule, size_t index) {
    if ((unsigned)rule->role > CAROM_LEVEL_SENSOR) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "def.rules[%zu].role is %d, which is no role",
                               index, (int)rule->role);
    }
    return !rule->value || rule->property ||
           carom_set_error(CAROM_ERROR_ARGUMENT, "def.rules[%zu] has a value but no property",
                           index);
}

static bool check_arguments(const char *path, const carom_level_def *def) {
    if (!path) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "path is NULL");
    }
    if (!def->allocator.allocate != !def->allocator.release) {
        return carom_set_error(CAROM_ERROR_ARGUMENT,
                               "def.allocator needs both allocate and release, or neither");
    }
    if (def->rule_count && !def->rules) {
        return carom_set_error(CAROM_ERROR_ARGUMENT, "def.rules is NULL, but def.rule_count is %zu",
                               def->rule_count);
    }
    for (size_t i = 0; i < def->rule_count; i++) {
        if (!check_rule(&def->rules[i], i)) {
            return false;
        }
    }
    return true;
}

static bool read_model(level_loader *loader, level_model *model) {
    level_file *file = crl_open(loader, NULL, loader->path);
    if (!file) {
        return false;
    }
    const tree_node *document = file->document;
    bool ldtk = document->type == NODE_OBJECT &&
                (crl_child(document, "defs") || crl_child(document, "layerInstances"));
    return (ldtk ? crl_read_ldtk : crl_read_tiled)(loader, document, model);
}

static void fill_level(level_loader *loader, level_storage *level) {
    level_model model = {0};
    if (read_model(loader, &model) && crl_choose(loader, &model) &&
        crl_check_chosen(loader, &model) && crl_build(loader, &model, level)) {
        level->shown.report = crl_write_report(loader, &model);
    }
}

carom_level *carom_level_load(const char *path, const carom_level_def *def) {
    const carom_level_def defaults = {0};
    def = def ? def : &defaults;
    if (!check_arguments(path, def)) {
        return NULL;
    }
    // Shapes that are not needed may be refused on the way, and a call that succeeds must leave the
    // last error alone.
    carom_status earlier_status = carom_last_error().status;
    char earlier_message[2048];
    (void)snprintf(earlier_message, sizeof earlier_message, "%s", carom_last_error().message);

    level_arena kept = {.allocator = def->allocator};
    if (!def->allocator.allocate) {
        kept.allocator = (carom_allocator){allocate_with_malloc, release_with_free, NULL};
    }
    level_loader loader = {.path = path, .def = def, .kept = &kept, .scratch = kept};
    level_storage *level = crl_keep(&loader, 1, sizeof *level);
    if (!level) {
        return NULL;
    }
    fill_level(&loader, level);
    crl_arena_free(&loader.scratch);
    level->arena = kept;
    if (loader.failed) {
        carom_level_free(&level->shown);
        errno = loader.system_error;
        return NULL;
    }
    carom_set_error(earlier_status, "%s", earlier_message);
    return &level->shown;
}

void carom_level_free(carom_level *level) {
    if (!level) {
        return;
    }
    level_storage *storage = (level_storage *)level;
    for (const owned_shape *owned = storage->owned; owned; owned = owned->next) {
        carom_shape_release(owned->shape);
    }
    crl_arena_free(&storage->arena);
}
