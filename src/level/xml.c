// XML into the tree, through expat.
#include "tree.h"

#ifdef CRL_HAVE_EXPAT

#include <expat.h>
#include <string.h>

// expat copies what it is given, so it is given a little at a time.
#define FEED_SIZE 262144

typedef struct xml_reader {
    level_loader *loader;
    XML_Parser parser;
    tree_node *open; // the innermost element that has not ended
    tree_node *last; // its last child so far
    int depth;
    char *text_start, *text_end; // the text since the last start tag
} xml_reader;

static tree_node *append(xml_reader *reader, node_type type, const char *name) {
    level_loader *loader = reader->loader;
    bool repeats = reader->last && strcmp(reader->last->name, name) == 0;
    name = repeats ? reader->last->name : crl_copy_text(loader, &loader->scratch, name);
    reader->last = crl_add_node(loader, reader->open, reader->last, type, name);
    return reader->last;
}

static void XMLCALL on_start(void *user, const char *name, const char **attributes) {
    xml_reader *reader = user;
    level_loader *loader = reader->loader;
    tree_node *element = append(reader, NODE_ELEMENT, name);
    if (element) {
        element->line = (uint32_t)XML_GetCurrentLineNumber(reader->parser);
        reader->open = element;
        reader->last = NULL;
        reader->text_end = reader->text_start;
        for (; *attributes && append(reader, NODE_TEXT, attributes[0]); attributes += 2) {
            reader->last->text = crl_copy_text(loader, &loader->scratch, attributes[1]);
        }
        if (++reader->depth > CAROM_LEVEL_MAX_DEPTH) {
            crl_too_deep(loader, element);
        }
    }
    if (loader->failed) {
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void XMLCALL on_text(void *user, const char *text, int length) {
    xml_reader *reader = user;
    memcpy(reader->text_end, text, (size_t)length);
    reader->text_end += length;
}

static void XMLCALL on_end(void *user, const char *name) {
    (void)name;
    xml_reader *reader = user;
    if (reader->loader->failed) {
        return;
    }
    bool holds_elements = reader->last && reader->last->type == NODE_ELEMENT;
    if (!holds_elements && reader->text_end > reader->text_start) {
        *reader->text_end++ = '\0';
        reader->open->text = reader->text_start;
        reader->text_start = reader->text_end;
    }
    reader->last = reader->open;
    reader->open = reader->open->parent;
    reader->depth--;
}

// Entities and default attributes would let a small file swell without limit. No editor declares
// any, although old maps name an outside DTD, which is never opened.
static void XMLCALL on_doctype(void *user, const char *name, const char *system_id,
                               const char *public_id, int has_declarations) {
    (void)name;
    (void)system_id;
    (void)public_id;
    xml_reader *reader = user;
    if (has_declarations) {
        crl_malformed(reader->loader, reader->open,
                      "line %lu: a DOCTYPE that declares entities or attributes is not allowed",
                      (unsigned long)XML_GetCurrentLineNumber(reader->parser));
        XML_StopParser(reader->parser, XML_FALSE);
    }
}

static void report_syntax(level_loader *loader, XML_Parser parser, const tree_node *file) {
    enum XML_Error error = XML_GetErrorCode(parser);
    bool cut_short = error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
                     error == XML_ERROR_PARTIAL_CHAR;
    crl_fail(loader, error == XML_ERROR_NO_MEMORY ? CAROM_ERROR_MEMORY : CAROM_ERROR_FORMAT, file,
             "line %lu, column %lu: bad XML: %s", (unsigned long)XML_GetCurrentLineNumber(parser),
             (unsigned long)XML_GetCurrentColumnNumber(parser) + 1,
             cut_short ? "the file ends too soon" : XML_ErrorString(error));
}

// One for each start tag and each attribute, going by the punctuation alone.
static uint64_t estimate_nodes(carom_bytes bytes) {
    const char *text = bytes.data;
    uint64_t count = 0;
    for (size_t i = 0; i + 1 < bytes.size; i++) {
        count += (uint64_t)(((text[i] == '<') & (text[i + 1] != '/')) | (text[i] == '='));
    }
    return count;
}

bool crl_parse_xml(level_loader *loader, carom_bytes bytes, tree_node *file) {
    // A file that could hold too many nodes is refused before any is made. Each takes 4 bytes.
    if (bytes.size / 4 > CAROM_LEVEL_MAX_NODES) {
        crl_afford(loader, BUDGET_NODES, estimate_nodes(bytes), file);
    }
    // No encoding more than doubles in UTF-8, and every end tag leaves room for a terminator.
    char *text = crl_reserve(loader, &loader->scratch, bytes.size, 2);
    XML_Parser parser = text ? XML_ParserCreate(NULL) : NULL;
    if (!parser) {
        return crl_out_of_memory(loader);
    }
    xml_reader reader = {loader, parser, file, .text_start = text, .text_end = text};
    XML_SetUserData(parser, &reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);
    for (size_t done = 0; done < bytes.size && !loader->failed;) {
        // Growing with the file, so that one long token is not scanned over and over.
        size_t size = FEED_SIZE + done / 16;
        size = size < bytes.size - done ? size : bytes.size - done;
        const char *start = (const char *)bytes.data + done;
        done += size;
        if (XML_Parse(parser, start, (int)size, done == bytes.size) != XML_STATUS_OK) {
            report_syntax(loader, parser, file);
        }
    }
    XML_ParserFree(parser);
    return !loader->failed;
}

#else

bool crl_parse_xml(level_loader *loader, carom_bytes bytes, tree_node *file) {
    (void)bytes;
    return crl_missing_library(loader, file, "XML", "libexpat1-dev");
}

#endif
