// Errors that name the file and the place, and the limits that raise some of them.
#include "text.h"
#include "tree.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

// How many of the steps from the document down to a node are spelled out.
#define PLACE_STEPS 8

// What a person would look for in the editor: an id and a name.
static void say_label(level_message *message, const tree_node *node) {
    static const char *const keys[] = {"id", "name", "identifier", "__identifier"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const tree_node *label = crl_child(node, keys[i]);
        if (label && label->type == NODE_NUMBER) {
            crl_say(message, " id %.0f", label->number);
        } else if (label && label->type == NODE_TEXT && label->text[0]) {
            crl_say(message, i ? " \"%.80s\"" : " id %.20s", label->text);
        }
    }
}

static void say_step(level_message *message, const tree_node *node) {
    crl_say(message, "%.40s", node->name);
    if (node->parent->type == NODE_ARRAY) {
        size_t index = 0;
        for (const tree_node *item = node->parent->child; item != node; item = item->next) {
            index++;
        }
        crl_say(message, "[%zu]", index);
    }
    say_label(message, node);
}

// As in `cave.tmx:12: layer "Walls", data: ` or `cave.tmj: layers[2] "Walls", data: `.
static void say_place(level_message *message, const tree_node *node) {
    crl_say(message, "%s", crl_file_of(node));
    const tree_node *element = node->type == NODE_TEXT ? node->parent : node;
    if (element->type == NODE_ELEMENT) {
        crl_say(message, ":%" PRIu32, element->line);
    }
    const tree_node *steps[PLACE_STEPS];
    size_t count = 0;
    for (; count < PLACE_STEPS && node->parent && node->parent->parent; node = node->parent) {
        steps[count++] = node;
    }
    for (size_t i = count; i-- > 0;) {
        if (i == count - 1 || steps[i]->parent->type != NODE_ARRAY) {
            crl_say(message, i == count - 1 ? ": " : ", ");
        }
        say_step(message, steps[i]);
    }
}

bool crl_fail(level_loader *loader, carom_status status, const tree_node *at, const char *format,
              ...) {
    if (loader->failed) {
        return false;
    }
    loader->failed = true;
    level_message message = {0};
    char cause[sizeof message.text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (at) {
        say_place(&message, at);
    } else {
        crl_say(&message, "%s", loader->path);
    }
    crl_say(&message, ": %s", cause);
    return carom_set_error(status, "%s", message.text);
}

bool crl_out_of_memory(level_loader *loader) {
    return crl_fail(loader, CAROM_ERROR_MEMORY, NULL, "out of memory");
}

bool crl_too_deep(level_loader *loader, const tree_node *at) {
    return crl_fail(loader, CAROM_ERROR_LIMIT, at, "nested deeper than the limit of %d",
                    CAROM_LEVEL_MAX_DEPTH);
}

bool crl_missing_library(level_loader *loader, const tree_node *at, const char *what,
                         const char *package) {
    return crl_malformed(loader, at, "this build of Carom cannot read %s: install %s and rebuild",
                         what, package);
}

bool crl_afford(level_loader *loader, level_budget budget, uint64_t amount, const tree_node *at) {
    static const struct {
        uint64_t most;
        const char *unit;
    } limits[BUDGET_COUNT] = {
        [BUDGET_BYTES] = {CAROM_LEVEL_MAX_BYTES, "bytes"},
        [BUDGET_FILES] = {CAROM_LEVEL_MAX_FILES, "files"},
        [BUDGET_NODES] = {CAROM_LEVEL_MAX_NODES, "XML or JSON nodes"},
        [BUDGET_CELLS] = {CAROM_LEVEL_MAX_CELLS, "cells"},
        [BUDGET_SHAPES] = {CAROM_LEVEL_MAX_SHAPES, "shapes and corners"},
    };
    if (amount > limits[budget].most - loader->spent[budget]) {
        return crl_fail(loader, CAROM_ERROR_LIMIT, at,
                        "past the limit of %" PRIu64 " %s in a level", limits[budget].most,
                        limits[budget].unit);
    }
    return !loader->failed;
}

bool crl_spend(level_loader *loader, level_budget budget, uint64_t amount, const tree_node *at) {
    if (!crl_afford(loader, budget, amount, at)) {
        return false;
    }
    loader->spent[budget] += amount;
    return true;
}
