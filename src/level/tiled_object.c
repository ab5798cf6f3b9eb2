// Tiled's objects, and the templates that they are made from.
#include "tiled.h"

#include "text.h"

#include <inttypes.h>
#include <string.h>

const char *crl_read_class(level_loader *loader, const tree_node *node, const char *fallback) {
    const char *name = crl_kept_text(loader, node, "class", "");
    name = name[0] ? name : crl_kept_text(loader, node, "type", "");
    return name[0] ? name : fallback;
}

// Reads "x,y x,y ...", cutting a copy of the text into its numbers.
static size_t parse_points(level_loader *loader, const tree_node *node, carom_vec **points) {
    static const char blanks[] = " \t\r\n";
    const char *text = crl_text(loader, node, "points", "");
    size_t size = strlen(text) + 1;
    size_t commas = 0;
    for (size_t i = 0; i < size; i++) {
        commas += text[i] == ',';
    }
    crl_afford(loader, BUDGET_SHAPES, commas, node);
    *points = crl_scratch(loader, commas, sizeof **points);
    char *at = crl_scratch(loader, size + 1, 1);
    if (!at || !*points) {
        return 0;
    }
    memcpy(at, text, size);
    size_t count = 0;
    while (*(at += strspn(at, blanks))) {
        char *end = at + strcspn(at, blanks);
        *end = '\0';
        char *comma = strchr(at, ',');
        if (comma) {
            *comma = '\0';
        }
        if (!comma || !crl_parse_number(at, &(*points)[count].x) ||
            !crl_parse_number(comma + 1, &(*points)[count].y)) {
            crl_malformed(loader, node, "point %zu is not two numbers, as in \"3,4.5\"", count + 1);
            return 0;
        }
        count++;
        at = end + 1;
    }
    return count;
}

static void read_points(level_loader *loader, const tree_node *node, model_figure *figure) {
    carom_vec *points;
    size_t count = 0;
    if (node->type == NODE_ELEMENT) {
        count = parse_points(loader, node, &points);
    } else {
        const tree_node *point = crl_first(loader, node->parent, node->name, NULL);
        points = crl_scratch(loader, crl_count(point), sizeof *points);
        for (; points && point; point = crl_next(point)) {
            points[count++] = crl_position(loader, point);
        }
    }
    figure->points = points;
    figure->point_count = count;
}

static void read_kind(level_loader *loader, const tree_node *node, model_figure *figure) {
    static const struct {
        const char *name;
        carom_level_object_kind kind;
    } markers[] = {{"point", CAROM_OBJECT_POINT},       {"ellipse", CAROM_OBJECT_ELLIPSE},
                   {"capsule", CAROM_OBJECT_CAPSULE},   {"polygon", CAROM_OBJECT_POLYGON},
                   {"polyline", CAROM_OBJECT_POLYLINE}, {"text", CAROM_OBJECT_TEXT}};
    for (size_t i = 0; i < sizeof markers / sizeof *markers; i++) {
        const tree_node *marker = crl_child(node, markers[i].name);
        if (!marker || (marker->type == NODE_BOOL && marker->number == 0)) {
            continue;
        }
        figure->kind = markers[i].kind;
        figure->point_count = 0;
        if (figure->kind == CAROM_OBJECT_POLYGON || figure->kind == CAROM_OBJECT_POLYLINE) {
            read_points(loader, marker, figure);
        }
    }
}

static void read_gid(level_loader *loader, const tree_node *node, tileset_list tilesets,
                     model_figure *figure) {
    uint32_t gid = crl_unsigned(loader, node, "gid", 0);
    if (gid & GID_BITS) {
        figure->flips = gid & ~GID_BITS;
        figure->tile = crl_tile_of_gid(loader, tilesets, gid);
        if (!figure->tile) {
            crl_malformed(loader, node, "has the unknown tile id %" PRIu32, gid & GID_BITS);
        }
    }
}

// Lays what the node sets over a figure that holds the template's values, or the defaults.
static model_figure read_over(level_loader *loader, const tree_node *node, tileset_list tilesets,
                              model_figure figure) {
    figure.node = node;
    figure.id = crl_unsigned(loader, node, "id", 0);
    figure.name = crl_kept_text(loader, node, "name", figure.name);
    figure.class_name = crl_read_class(loader, node, figure.class_name);
    figure.position = crl_position(loader, node);
    figure.size.x = crl_number(loader, node, "width", figure.size.x);
    figure.size.y = crl_number(loader, node, "height", figure.size.y);
    figure.rotation = crl_number(loader, node, "rotation", figure.rotation);
    read_kind(loader, node, &figure);
    read_gid(loader, node, tilesets, &figure);
    carom_properties inherited = figure.properties;
    figure.properties = crl_read_properties(loader, crl_child(node, "properties"));
    crl_inherit(loader, &figure.properties, inherited);
    return figure;
}

static model_figure read_with_template(level_loader *loader, const tree_node *node,
                                       tileset_list tilesets);

static model_figure *read_template(level_loader *loader, const tree_node *document) {
    const tree_node *object = crl_child(document, "object");
    if (!object) {
        crl_malformed(loader, document, "the template holds no object");
    }
    model_figure *figure = crl_scratch(loader, 1, sizeof *figure);
    if (figure) {
        tileset_list tilesets = crl_read_tilesets(loader, crl_child(document, "tileset"));
        *figure = read_with_template(loader, object, tilesets);
    }
    return figure;
}

static model_figure read_with_template(level_loader *loader, const tree_node *node,
                                       tileset_list tilesets) {
    const char *path = crl_text(loader, node, "template", "");
    level_file *file = path[0] ? crl_open(loader, node, path) : NULL;
    if (file && !file->template && crl_enter_file(loader, node, file, "template")) {
        file->template = read_template(loader, file->document);
        crl_leave_file(loader, file);
    }
    model_figure plain = {.name = "", .class_name = "", .iid = "", .kind = CAROM_OBJECT_RECTANGLE};
    return read_over(loader, node, tilesets,
                     file && file->template ? *(model_figure *)file->template : plain);
}

// The tile's properties come after the template's, whose list is shared and cannot be extended.
static carom_properties followed_by(level_loader *loader, carom_properties list,
                                    carom_properties last) {
    crl_inherit(loader, &list, list.inherited ? followed_by(loader, *list.inherited, last) : last);
    return list;
}

model_figure crl_read_object(level_loader *loader, const tree_node *node, tileset_list tilesets) {
    model_figure figure = read_with_template(loader, node, tilesets);
    if (figure.tile) {
        const carom_level_tile *tile = figure.tile->shown;
        figure.kind = CAROM_OBJECT_TILE;
        figure.point_count = 0;
        figure.class_name = figure.class_name[0] ? figure.class_name : tile->class_name;
        figure.properties = followed_by(loader, figure.properties, tile->properties);
        figure.size.x = figure.size.x != 0 ? figure.size.x : figure.tile->size.x;
        figure.size.y = figure.size.y != 0 ? figure.size.y : figure.tile->size.y;
    }
    return figure;
}
