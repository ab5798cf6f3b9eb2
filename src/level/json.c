// JSON into the tree, through Jansson.
#include "tree.h"

#ifdef CRL_HAVE_JANSSON

#include <jansson.h>

static node_type type_of(const json_t *value) {
    if (json_is_array(value)) {
        size_t size = json_array_size(value);
        size_t numbers = 0;
        while (numbers < size && json_is_number(json_array_get(value, numbers))) {
            numbers++;
        }
        return size && numbers == size ? NODE_NUMBERS : NODE_ARRAY;
    }
    if (json_is_object(value)) {
        return NODE_OBJECT;
    }
    if (json_is_string(value)) {
        return NODE_TEXT;
    }
    if (json_is_number(value)) {
        return NODE_NUMBER;
    }
    return json_is_boolean(value) ? NODE_BOOL : NODE_NULL;
}

static void copy_numbers(level_loader *loader, const json_t *array, tree_node *node) {
    size_t count = json_array_size(array);
    double *numbers = crl_reserve(loader, &loader->scratch, count, sizeof *numbers);
    for (size_t i = 0; numbers && i < count; i++) {
        numbers[i] = json_number_value(json_array_get(array, i));
    }
    node->numbers = numbers;
    node->count = (uint32_t)count;
}

static tree_node *convert(level_loader *loader, json_t *value, const char *name, tree_node *parent,
                          tree_node *previous, int depth) {
    tree_node *node = crl_add_node(loader, parent, previous, type_of(value),
                                   crl_copy_text(loader, &loader->scratch, name));
    if (!node || (depth > CAROM_LEVEL_MAX_DEPTH && !crl_too_deep(loader, node))) {
        return NULL;
    }
    tree_node *last = NULL;
    if (node->type == NODE_OBJECT) {
        for (void *member = json_object_iter(value); member && !loader->failed;
             member = json_object_iter_next(value, member)) {
            last = convert(loader, json_object_iter_value(member), json_object_iter_key(member),
                           node, last, depth + 1);
        }
    } else if (node->type == NODE_ARRAY) {
        for (size_t i = 0; i < json_array_size(value) && !loader->failed; i++) {
            last = convert(loader, json_array_get(value, i), "", node, last, depth + 1);
        }
    } else if (node->type == NODE_NUMBERS) {
        copy_numbers(loader, value, node);
    } else if (node->type == NODE_TEXT) {
        node->text = crl_copy_text(loader, &loader->scratch, json_string_value(value));
    } else {
        node->number = json_is_true(value) ? 1 : json_number_value(value);
    }
    return node;
}

// Jansson builds its whole tree before we see any of it, so the limits are first held against the
// punctuation, which bounds how large that tree can be.
static bool within_limits(level_loader *loader, carom_bytes bytes, const tree_node *file) {
    const char *text = bytes.data;
    uint64_t members = 0;
    uint64_t containers = 0;
    uint64_t commas = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        members += text[i] == ':';
        containers += text[i] == '{' || text[i] == '[';
        commas += text[i] == ',';
    }
    // A comma that parts no members or containers parts plain values, such as cells.
    uint64_t values = commas > members + containers ? commas - members - containers : 0;
    return crl_afford(loader, BUDGET_NODES, members > containers ? members : containers, file) &&
           crl_afford(loader, BUDGET_CELLS, values, file);
}

bool crl_parse_json(level_loader *loader, carom_bytes bytes, tree_node *file) {
    if (!within_limits(loader, bytes, file)) {
        return false;
    }
    json_error_t error;
    json_t *document = json_loadb(bytes.data, bytes.size, 0, &error);
    if (document) {
        convert(loader, document, "", file, NULL, 1);
        json_decref(document);
        return !loader->failed;
    }
    enum json_error_code code = json_error_code(&error);
    // Jansson leaves most of its failures to allocate without a message.
    if (!error.text[0] || code == json_error_out_of_memory) {
        return crl_out_of_memory(loader);
    }
    if (code == json_error_stack_overflow) {
        return crl_too_deep(loader, file);
    }

    const char *cause = code == json_error_premature_end_of_input ? "the file ends too soon"
                        : code == json_error_null_character       ? "text cannot hold \\u0000"
                                                                  : error.text;
    return crl_malformed(loader, file, "line %d, column %d: bad JSON: %s", error.line, error.column,
                         cause);
}

#else

bool crl_parse_json(level_loader *loader, carom_bytes bytes, tree_node *file) {
    (void)bytes;
    return crl_missing_library(loader, file, "JSON", "libjansson-dev");
}

#endif
