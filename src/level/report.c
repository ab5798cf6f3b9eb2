// Says what was chosen and why, and what else a choice could go by.
#include "choose.h"

#include "text.h"

#include <inttypes.h>
#include <string.h>

// How many different names, classes and the like a list shows.
#define LISTED 16

typedef struct report_writer {
    level_loader *loader;
    LIST_OF(char) text;
} report_writer;

static void add_line(report_writer *writer, const level_message *line) {
    size_t end = writer->text.count + line->length;
    LIST_RESERVE(writer->loader, writer->text, line->length + 2);
    if (!writer->loader->failed) {
        memcpy(writer->text.items + writer->text.count, line->text, line->length);
        writer->text.items[end] = '\n';
        writer->text.count = end + 1;
    }
}

static void add_text(report_writer *writer, const char *text) {
    level_message line = {0};
    crl_say(&line, "%s", text);
    add_line(writer, &line);
}

static void say_layer(level_message *line, const carom_level_layer *layer) {
    size_t count = layer->has_objects ? layer->object_count : layer->cell_count;
    crl_say(line, "\"%.200s%s%.200s\" (%zu %s%s%s)", layer->group, layer->group[0] ? "/" : "",
            layer->name, count, layer->has_objects ? "object" : "cell", count == 1 ? "" : "s",
            layer->visible ? "" : ", hidden");
}

static void write_layer(report_writer *writer, const model_layer *layer) {
    static const char *const reasons[REASON_COUNT] = {
        [REASON_LAYER_NAME] = "chosen by the layer's name or class",
        [REASON_LAYER_PROPERTY] = "chosen by the layer's collision property",
        [REASON_PROPERTY] = "chosen by a collision property of the tile or object",
        [REASON_WALL_LAYER] = "chosen as objects of a layer named walls or obstacles",
        [REASON_TILE_SHAPES] = "chosen as tiles that have collision shapes",
        [REASON_TAG] = "chosen by an enum tag",
        [REASON_ONLY_INT_GRID] = "chosen as cells of the only IntGrid layer",
        [REASON_RULE] = "chosen by your rules",
        [REASON_ENTITY_FIELD] = "chosen by a collision field or tag of the entity",
        [REASON_ONE_WAY] = "marked one-way, or of class platform",
        [REASON_SENSOR_NAME] = "named ladder or water, so sensors",
        [REASON_NAMED_OTHERWISE] = "left out: others here are named as solids, and these are not",
        [REASON_SWITCHED_OFF] = "left out: a collision property is false",
        [REASON_NO_GEOMETRY] = "left out: points, text and markers of no size have no shape",
    };
    const carom_level_layer *shown = &layer->shown;
    level_message line = {0};
    crl_say(&line, "  layer ");
    say_layer(&line, shown);
    const size_t counts[] = {shown->solid_count, shown->one_way_count, shown->sensor_count};
    const char *const roles[] = {"solid", "one-way", "sensor"};
    for (size_t i = 0, said = 0; i < 3; i++) {
        if (counts[i]) {
            crl_say(&line, "%s %zu %s", said++ ? "," : ":", counts[i], roles[i]);
        }
    }
    add_line(writer, &line);
    for (int reason = REASON_NONE + 1; reason < REASON_COUNT; reason++) {
        if (layer->reasons[reason]) {
            line.length = 0;
            crl_say(&line, "    %zu %s", layer->reasons[reason], reasons[reason]);
            add_line(writer, &line);
        }
    }
}

static void write_map(report_writer *writer, const model_map *map) {
    const carom_level_map *shown = &map->shown;
    carom_bounds bounds = shown->bounds;
    level_message line = {0};
    crl_say(&line, "map \"%.200s%s%.200s\": %.0f x %.0f at (%.0f, %.0f)", shown->world,
            shown->world[0] ? "/" : "", shown->name, bounds.max.x - bounds.min.x,
            bounds.max.y - bounds.min.y, bounds.min.x, bounds.min.y);
    if (shown->depth) {
        crl_say(&line, ", at depth %" PRId32 ", where it may overlap others", shown->depth);
    }
    add_line(writer, &line);
    for (size_t i = 0; i < map->layers.count; i++) {
        write_layer(writer, &map->layers.items[i]);
    }
}

// The first few different texts of some sort.
typedef struct name_list {
    const char *items[LISTED];
    size_t count;
    bool more;
} name_list;

static void note(name_list *list, const char *name) {
    for (size_t i = 0; i < list->count && !list->more; i++) {
        if (strncmp(list->items[i], name, 80) == 0) {
            return;
        }
    }
    if (name[0] && list->count < LISTED) {
        list->items[list->count++] = name;
    } else if (name[0]) {
        list->more = true;
    }
}

enum {
    LAYERS,
    NAMES,
    CLASSES,
    PROPERTIES,
    TILESETS,
    SORT_COUNT
};

static void note_all(name_list *lists, const char *name, const char *class_name,
                     carom_properties properties) {
    note(&lists[NAMES], name);
    note(&lists[CLASSES], class_name);
    for (const carom_properties *list = &properties; list; list = list->inherited) {
        for (size_t i = 0; i < list->count && !lists[PROPERTIES].more; i++) {
            note(&lists[PROPERTIES], list->items[i].name);
        }
    }
}

// What rules can go by, one sort to a line.
static void take_inventory(const level_model *model, level_message lines[SORT_COUNT]) {
    static const char *const sorts[] = {"layers", "names", "classes", "properties", "tilesets"};
    name_list lists[SORT_COUNT] = {0};
    FOR_EACH_LAYER(layer, model) {
        note(&lists[LAYERS], layer->shown.name);
        note_all(lists, "", layer->shown.class_name, layer->shown.properties);
        for (size_t i = 0; i < layer->items.count; i++) {
            const model_figure *object = layer->items.items[i].object;
            const model_tile *tile = layer->items.items[i].tile;
            if (object) {
                note_all(lists, object->name, object->class_name, object->properties);
            }
            if (tile) {
                note_all(lists, tile->shown->name, tile->shown->class_name,
                         tile->shown->properties);
                note(&lists[TILESETS], tile->shown->tileset);
            }
        }
    }
    for (int sort = 0; sort < SORT_COUNT; sort++) {
        lines[sort].length = 0;
        for (size_t i = 0; i < lists[sort].count; i++) {
            crl_say(&lines[sort], "%s \"%.80s\"", i ? "," : sorts[sort], lists[sort].items[i]);
        }
        crl_say(&lines[sort], "%s", lists[sort].more ? " and more" : "");
    }
}

static bool is_anything_chosen(const level_model *model) {
    FOR_EACH_LAYER(layer, model) {
        if (crl_has_chosen(&layer->shown)) {
            return true;
        }
    }
    return false;
}

static const char *why_nothing(const level_loader *loader) {
    return loader->def->rule_count ? "no solids: the rules choose nothing"
                                   : "no solids: nothing is marked as collision in a usual way, "
                                     "so choose them with rules";
}

const char *crl_write_report(level_loader *loader, const level_model *model) {
    report_writer writer = {.loader = loader};
    for (size_t i = 0; i < model->maps.count; i++) {
        write_map(&writer, &model->maps.items[i]);
    }
    level_message lines[SORT_COUNT];
    take_inventory(model, lines);
    for (int sort = NAMES; sort < SORT_COUNT; sort++) {
        if (lines[sort].length) {
            add_line(&writer, &lines[sort]);
        }
    }
    if (model->worlds_stacked) {
        add_text(&writer, "the worlds are set one below another; name one to have it in place");
    }
    for (size_t i = 0; i < loader->def->rule_count; i++) {
        if (!model->rule_fitted[i]) {
            level_message line = {0};
            crl_say(&line, "rule %zu of %zu fits nothing", i + 1, loader->def->rule_count);
            add_line(&writer, &line);
        }
    }
    if (!is_anything_chosen(model)) {
        add_text(&writer, why_nothing(loader));
    }
    return crl_keep_copy(loader, writer.text.items, writer.text.count + 1, 1);
}

bool crl_check_chosen(level_loader *loader, const level_model *model) {
    if (loader->def->allow_no_solids || is_anything_chosen(model)) {
        return true;
    }
    level_message lines[SORT_COUNT];
    take_inventory(model, lines);
    level_message all = {0};
    for (int sort = 0; sort < SORT_COUNT; sort++) {
        if (lines[sort].length) {
            crl_say(&all, "%s%s", all.length ? "; " : "", lines[sort].text);
        }
    }
    return crl_malformed(loader, NULL, "%s. The file has %s", why_nothing(loader),
                         all.length ? all.text : "nothing that is named");
}
