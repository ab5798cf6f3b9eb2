// One tree for XML and JSON, so that one reader serves both. An XML attribute, an XML element and a
// JSON member are each a named child.
#ifndef CRL_TREE_H
#define CRL_TREE_H

#include "loader.h"

typedef enum node_type {
    NODE_NULL,
    NODE_BOOL,
    NODE_NUMBER,
    NODE_TEXT, // also every XML attribute
    NODE_ELEMENT,
    NODE_OBJECT,
    NODE_ARRAY,
    NODE_NUMBERS, // a JSON array of nothing but numbers, without a node for each
} node_type;

struct tree_node {
    const char *name;  // "" for an item of an array; for the root of a file, the file's path
    tree_node *parent; // NULL for the root of a file, whose one child is the document
    tree_node *child, *next;
    union {
        const char *text; // of text, or of an element that has no elements inside
        double number;    // of a number or a bool
        const double *numbers;
    };
    union {
        uint32_t line;  // of an element
        uint32_t count; // of `numbers`
    };
    node_type type;
};

// Each hangs the document under `file`.
bool crl_parse_xml(level_loader *loader, carom_bytes bytes, tree_node *file);
bool crl_parse_json(level_loader *loader, carom_bytes bytes, tree_node *file);

// Adds a child after `previous`, or as the first if that is NULL. It borrows the name.
tree_node *crl_add_node(level_loader *loader, tree_node *parent, tree_node *previous,
                        node_type type, const char *name);

const char *crl_file_of(const tree_node *node);

// All that follow take NULL for a node without children. A JSON null counts as missing.
const tree_node *crl_child(const tree_node *node, const char *name);

// The first item of the JSON array `array`, or the first XML element `element` if that is given.
const tree_node *crl_first(level_loader *loader, const tree_node *node, const char *array,
                           const char *element);
const tree_node *crl_next(const tree_node *item);
size_t crl_count(const tree_node *first);

// The value of a child, or the fallback if it is missing. A value of the wrong type is a failure.
const char *crl_text(level_loader *loader, const tree_node *node, const char *name,
                     const char *fallback);
double crl_number(level_loader *loader, const tree_node *node, const char *name, double fallback);
bool crl_flag(level_loader *loader, const tree_node *node, const char *name, bool fallback);

// The same for text that outlives the load, whole numbers, and two numbers that default to 0.
const char *crl_kept_text(level_loader *loader, const tree_node *node, const char *name,
                          const char *fallback);
int32_t crl_integer(level_loader *loader, const tree_node *node, const char *name,
                    int32_t fallback);
uint32_t crl_unsigned(level_loader *loader, const tree_node *node, const char *name,
                      uint32_t fallback);
carom_vec crl_vec(level_loader *loader, const tree_node *node, const char *x, const char *y);

// Its "x" and "y". Here a null is a failure: it is what JSON's writers make of NaN.
carom_vec crl_position(level_loader *loader, const tree_node *node);

// Two numbers that must be there, and above zero.
carom_vec crl_size(level_loader *loader, const tree_node *node, const char *x, const char *y);

// The index of a child's text among `options`, which end with NULL. The first is the default.
int crl_option(level_loader *loader, const tree_node *node, const char *name,
               const char *const *options);

// Whether a number is whole and fits 32 unsigned bits; if not, that is a failure.
bool crl_check_unsigned(level_loader *loader, const tree_node *at, double number);

// ---- files.c ----

// A file is read once, however many others name it.
typedef struct level_file {
    tree_node root;
    const tree_node *document;
    size_t size;
    uint64_t node_count;
    void *tileset, *template; // what the Tiled reader made of it
    bool entered, used;
} level_file;

// Opens a path that is relative to the file of `from`, or the level itself if that is NULL.
level_file *crl_open(level_loader *loader, const tree_node *from, const char *path);

// Call before turning a file into a map. Every use after the first counts toward the limits again.
bool crl_reuse(level_loader *loader, const tree_node *from, level_file *file);

#endif
