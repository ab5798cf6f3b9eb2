// Tiled's custom properties: XML elements, a JSON list, or the name-to-value object of old JSON.
#include "tiled.h"

#include "text.h"

#include <string.h>

static carom_property read_property(level_loader *loader, const tree_node *node);

static carom_properties read_items(level_loader *loader, const tree_node *first) {
    size_t count = crl_count(first);
    carom_property *items = crl_keep(loader, count, sizeof *items);
    for (size_t i = 0; items && first; first = crl_next(first)) {
        items[i++] = read_property(loader, first);
    }
    return (carom_properties){.items = items, .count = items ? count : 0};
}

static carom_property read_property(level_loader *loader, const tree_node *node) {
    const char *name = crl_kept_text(loader, node, "name", "");
    const char *type = crl_text(loader, node, "type", "");
    carom_property property = {.name = name, .text = ""};
    if (strcmp(type, "list") == 0) {
        property.kind = CAROM_PROPERTY_LIST;
        property.members = read_items(loader, crl_first(loader, node, "value", "item"));
        return property;
    }
    if (node->type != NODE_ELEMENT) {
        return crl_json_property(loader, name, crl_child(node, "value"));
    }
    if (strcmp(type, "class") == 0) {
        property.kind = CAROM_PROPERTY_RECORD;
        property.members = crl_read_properties(loader, crl_child(node, "properties"));
        return property;
    }
    const char *text = crl_text(loader, node, "value", node->text);
    if (strcmp(type, "bool") == 0) {
        return crl_bool_property(name, crl_same_name(text, "true") || strcmp(text, "1") == 0);
    }
    // A float may be "inf" or "nan", which stays text: it is no reason to refuse a map.
    double number;
    if ((strcmp(type, "int") == 0 || strcmp(type, "float") == 0 || strcmp(type, "object") == 0) &&
        crl_parse_number(text, &number)) {
        property.kind = CAROM_PROPERTY_NUMBER;
        property.number = number;
        return property;
    }
    property.kind = CAROM_PROPERTY_TEXT;
    property.text = crl_copy_text(loader, loader->kept, text);
    return property;
}

carom_properties crl_read_properties(level_loader *loader, const tree_node *properties) {
    carom_properties list = {0};
    if (properties && properties->type == NODE_OBJECT) {
        list = crl_json_property(loader, "", properties).members;
    } else if (properties) {
        bool xml = properties->type == NODE_ELEMENT;
        list = read_items(loader, xml ? crl_child(properties, "property") : properties->child);
    }
    return crl_check_property_count(loader, properties, list.count) ? list : (carom_properties){0};
}
