#include "tree.h"

#include "text.h"

#include <math.h>
#include <string.h>

tree_node *crl_add_node(level_loader *loader, tree_node *parent, tree_node *previous,
                        node_type type, const char *name) {
    tree_node *node = crl_reserve(loader, &loader->scratch, 1, sizeof *node);
    if (!node || !crl_spend(loader, BUDGET_NODES, 1, parent)) {
        return NULL;
    }
    *node = (tree_node){.name = name, .parent = parent, .text = "", .type = type};
    *(previous ? &previous->next : &parent->child) = node;
    return node;
}

const char *crl_file_of(const tree_node *node) {
    while (node->parent) {
        node = node->parent;
    }
    return node->name;
}

static const tree_node *find_from(const tree_node *node, const char *name) {
    while (node && (node->name[0] != name[0] || strcmp(node->name, name) != 0)) {
        node = node->next;
    }
    return node;
}

const tree_node *crl_child(const tree_node *node, const char *name) {
    const tree_node *child = node ? find_from(node->child, name) : NULL;
    return child && child->type != NODE_NULL ? child : NULL;
}

static void refuse(level_loader *loader, const tree_node *node, const char *expected) {
    if (node->type == NODE_TEXT) {
        crl_malformed(loader, node, "expected %s, not \"%.80s\"", expected, node->text);
    } else {
        crl_malformed(loader, node, "expected %s", expected);
    }
}

const tree_node *crl_first(level_loader *loader, const tree_node *node, const char *array,
                           const char *element) {
    if (node && node->type == NODE_ELEMENT) {
        return element ? crl_child(node, element) : NULL;
    }
    const tree_node *list = crl_child(node, array);
    if (list && list->type != NODE_ARRAY) {
        refuse(loader, list, "a list of objects");
        return NULL;
    }
    return list ? list->child : NULL;
}

const tree_node *crl_next(const tree_node *item) {
    return find_from(item->next, item->name);
}

size_t crl_count(const tree_node *first) {
    size_t count = 0;
    for (; first; first = crl_next(first)) {
        count++;
    }
    return count;
}

const char *crl_text(level_loader *loader, const tree_node *node, const char *name,
                     const char *fallback) {
    const tree_node *child = crl_child(node, name);
    if (child && child->type != NODE_TEXT) {
        refuse(loader, child, "text");
        return fallback;
    }
    return child ? child->text : fallback;
}

const char *crl_kept_text(level_loader *loader, const tree_node *node, const char *name,
                          const char *fallback) {
    const char *text = crl_text(loader, node, name, NULL);
    return text ? crl_copy_text(loader, loader->kept, text) : fallback;
}

double crl_number(level_loader *loader, const tree_node *node, const char *name, double fallback) {
    const tree_node *child = crl_child(node, name);
    if (!child || child->type == NODE_NUMBER) {
        return child ? child->number : fallback;
    }
    double number;
    if (child->type != NODE_TEXT || !crl_parse_number(child->text, &number)) {
        refuse(loader, child, "a number");
        return fallback;
    }
    return number;
}

bool crl_flag(level_loader *loader, const tree_node *node, const char *name, bool fallback) {
    const tree_node *child = crl_child(node, name);
    if (child && child->type == NODE_BOOL) {
        return child->number != 0;
    }
    if (child && child->type == NODE_TEXT &&
        (crl_same_name(child->text, "true") || crl_same_name(child->text, "false"))) {
        return crl_same_name(child->text, "true");
    }
    return crl_number(loader, node, name, fallback) != 0;
}

static bool check_whole(level_loader *loader, const tree_node *at, double number, double least,
                        double most) {
    return (number >= least && number <= most && number == floor(number)) ||
           crl_malformed(loader, at, "expected a whole number from %.0f to %.0f, not %.15g", least,
                         most, number);
}

bool crl_check_unsigned(level_loader *loader, const tree_node *at, double number) {
    return check_whole(loader, at, number, 0, UINT32_MAX);
}

int32_t crl_integer(level_loader *loader, const tree_node *node, const char *name,
                    int32_t fallback) {
    // Small enough that the sum of a few still fits.
    const double most = 1 << 28;
    double number = crl_number(loader, node, name, fallback);
    return check_whole(loader, crl_child(node, name), number, -most, most) ? (int32_t)number
                                                                           : fallback;
}

uint32_t crl_unsigned(level_loader *loader, const tree_node *node, const char *name,
                      uint32_t fallback) {
    double number = crl_number(loader, node, name, fallback);
    return crl_check_unsigned(loader, crl_child(node, name), number) ? (uint32_t)number : fallback;
}

carom_vec crl_vec(level_loader *loader, const tree_node *node, const char *x, const char *y) {
    double first = crl_number(loader, node, x, 0);
    return (carom_vec){first, crl_number(loader, node, y, 0)};
}

carom_vec crl_position(level_loader *loader, const tree_node *node) {
    for (int axis = 0; axis < 2 && node; axis++) {
        const tree_node *child = find_from(node->child, axis ? "y" : "x");
        if (child && child->type == NODE_NULL) {
            refuse(loader, child, "a number, not null");
        }
    }
    return crl_vec(loader, node, "x", "y");
}

carom_vec crl_size(level_loader *loader, const tree_node *node, const char *x, const char *y) {
    carom_vec size = crl_vec(loader, node, x, y);
    if (size.x > 0 && size.y > 0) {
        return size;
    }
    crl_malformed(loader, node, "needs a \"%s\" above zero", size.x > 0 ? y : x);
    return (carom_vec){1, 1};
}

int crl_option(level_loader *loader, const tree_node *node, const char *name,
               const char *const *options) {
    const char *text = crl_text(loader, node, name, options[0]);
    for (int i = 0; options[i]; i++) {
        if (crl_same_name(text, options[i])) {
            return i;
        }
    }
    level_message known = {0};
    for (int i = 0; options[i]; i++) {
        crl_say(&known, "%s\"%s\"", i ? " or " : "", options[i]);
    }
    refuse(loader, crl_child(node, name), known.text);
    return 0;
}
