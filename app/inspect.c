// `carom inspect`: says what a level holds and what is solid in it, and draws it.
#include "choice.h"
#include "commands.h"
#include "level_json.h"
#include "options.h"
#include "svg.h"
#include "vec.h"

#include <stdlib.h>

// Round the picture, as a fraction of its longer side.
#define MARGIN 0.02

static const char description[] =
    "Lists the layers of a Tiled or LDtk file, what was chosen as solid, one-way or\n"
    "sensor, and why. A level without solids is no error here.\n\n" CHOICE_HELP;

static const char *label_of(const carom_level_object *object) {
    bool shown = object->shape.kind != CAROM_NO_SHAPE;
    return !shown ? "" : object->name[0] ? object->name : object->class_name;
}

static carom_bounds view_of(const carom_level *level) {
    carom_bounds view = level->bounds;
    for (size_t i = 0; i < level->object_count; i++) {
        if (label_of(&level->objects[i])[0]) {
            view = bounds_union(view, carom_shape_bounds(level->objects[i].shape));
        }
    }
    carom_vec size = bounds_size(view);
    return bounds_grown(view, greater(1, MARGIN * greater(size.x, size.y)));
}

static bool draw_level(svg *picture, void *user) {
    carom_level *level = user;
    const carom_canvas *canvas = svg_canvas(picture);
    bool drawn = true;
    for (size_t i = 0; i < level->map_count && drawn; i++) {
        carom_shape frame = bounds_box(level->maps[i].bounds);
        drawn = !carom_shape_is_valid(frame) || carom_draw_shape(canvas, frame, CAROM_ROLE_CELL);
    }
    carom_world *world = drawn ? carom_world_new(NULL) : NULL;
    drawn =
        world && carom_level_add_to(level, world, NULL) && carom_draw_world(canvas, world, NULL);
    carom_world_free(world);
    for (size_t i = 0; i < level->object_count && drawn; i++) {
        const carom_level_object *object = &level->objects[i];
        if (!label_of(object)[0]) {
            continue;
        }
        if (object->role == CAROM_LEVEL_IGNORED) {
            drawn = carom_draw_shape(canvas, object->shape, CAROM_ROLE_CHARACTER);
        }
        svg_label(picture, carom_shape_anchor(object->shape, CAROM_MID_TOP), label_of(object));
    }
    return drawn;
}

static exit_status inspect(const char *path, const level_choice *choice, const char *svg_path,
                           bool json) {
    carom_level *level = choice_load(choice, path, true);
    if (!level) {
        return complain_of_carom();
    }
    exit_status status =
        svg_path ? svg_write(svg_path, view_of(level), file_name(path), draw_level, level)
                 : STATUS_OK;
    if (status == STATUS_OK && json) {
        status = level_json_print(level, stdout);
    } else if (status == STATUS_OK) {
        print_text(stdout, level->report);
    }
    carom_level_free(level);
    return status;
}

exit_status inspect_command(int argc, const char **argv) {
    char *svg_path = NULL;
    int json = 0;
    level_choice choice;
    struct poptOption options[] = {
        {"svg", 0, POPT_ARG_STRING, &svg_path, 0, "Draw what is chosen, and named objects", "FILE"},
        {"json", 0, POPT_ARG_NONE, &json, 0, "Print JSON instead of the report", NULL},
        choice_start(&choice),
        POPT_TABLEEND,
    };
    exit_status status = STATUS_ERROR;
    char *path = options_parse(&(command_line){"LEVEL", description, options}, argc, argv, &status);
    if (path && options_check_output("--svg", svg_path, path)) {
        status = inspect(path, &choice, svg_path, json);
    }
    choice_release(&choice);
    free(svg_path);
    free(path);
    return status;
}
