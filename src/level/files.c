// From a path in one file to the parsed document of another.
#include "text.h"
#include "tree.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

#define PATH_SIZE 4096

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// The length of a leading "/", "//" (a Windows share) or "C:/".
static size_t root_length(const char *path) {
    if (is_slash(path[0])) {
        return is_slash(path[1]) ? 2 : 1;
    }
    return path[0] && path[1] == ':' && is_slash(path[2]) ? 3 : 0;
}

// Resolves "." and ".." in place, by the text alone, as the editors do.
static void tidy_path(char *path) {
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    char *start = path + root_length(path);
    char *end = start;
    size_t folders = 0; // that a ".." can undo
    for (const char *part = start; *part;) {
        size_t length = strcspn(part, "/");
        const char *next = part + length + (part[length] == '/');
        bool up = length == 2 && part[0] == '.' && part[1] == '.';
        if (up && folders) {
            folders--;
            while (end > start && *--end != '/') {
            }
        } else if (length > 1 || (length == 1 && part[0] != '.')) {
            folders += !up;
            if (end > start) {
                *end++ = '/';
            }
            memmove(end, part, length);
            end += length;
        }
        part = next;
    }
    *end = '\0';
}

static bool resolve(level_loader *loader, const tree_node *from, const char *path, char *full) {
    const char *base = from && !root_length(path) ? crl_file_of(from) : "";
    const char *slash = strrchr(base, '/');
    int folder = slash ? (int)(slash - base) + 1 : 0;
    if (snprintf(full, PATH_SIZE, "%.*s%s", folder, base, path) >= PATH_SIZE) {
        return crl_fail(loader, CAROM_ERROR_LIMIT, from, "a path is longer than %d bytes",
                        PATH_SIZE - 1);
    }
    tidy_path(full);
    return true;
}

// `cause` may be NULL, for the system's words for its error.
static bool unreadable(level_loader *loader, const tree_node *from, const char *path,
                       int system_error, const char *cause) {
    loader->system_error = system_error;
    cause = cause ? cause : strerror(system_error);
    return from ? crl_fail(loader, CAROM_ERROR_FILE, from, "cannot read %s: %s", path, cause)
                : crl_fail(loader, CAROM_ERROR_FILE, NULL, "cannot read it: %s", cause);
}

// Opens only a plain file: a device or a pipe might never end. Returns NULL with errno set, which
// for those two is 0.
static FILE *open_plain(const char *path, uint64_t *size) {
#ifdef _WIN32
    wchar_t wide[PATH_SIZE] = L"";
    struct _stat64 status;
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_SIZE);
    if (_wstat64(wide, &status) != 0) {
        return NULL;
    }
    errno = status.st_mode & _S_IFDIR ? EISDIR : 0;
    FILE *stream = status.st_mode & _S_IFREG ? _wfopen(wide, L"rb") : NULL;
#else
    struct stat status;
    if (stat(path, &status) != 0) {
        return NULL;
    }
    errno = S_ISDIR(status.st_mode) ? EISDIR : 0;
    FILE *stream = S_ISREG(status.st_mode) ? fopen(path, "rb") : NULL;
#endif
    *size = (uint64_t)status.st_size;
    return stream;
}

static bool read_from_disk(level_loader *loader, const tree_node *from, const char *path,
                           level_arena *memory, carom_bytes *bytes) {
    uint64_t size;
    FILE *stream = open_plain(path, &size);
    if (!stream) {
        return unreadable(loader, from, path, errno, errno ? NULL : "not a plain file");
    }
    void *data = crl_afford(loader, BUDGET_BYTES, size, from)
                     ? crl_reserve(loader, memory, (size_t)size, 1)
                     : NULL;
    if (data) {
        *bytes = (carom_bytes){data, fread(data, 1, (size_t)size, stream)};
        if (ferror(stream)) {
            unreadable(loader, from, path, errno, NULL);
        }
    }
    (void)fclose(stream);
    return !loader->failed;
}

// Maps mix XML and JSON under any extension, so the first character decides.
static bool parse(level_loader *loader, carom_bytes bytes, tree_node *file) {
    const char *text = bytes.data;
    size_t at = bytes.size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    size_t mark = at;
    // expat reads UTF-16, whose byte-order mark and zeros are passed over here.
    while (at < bytes.size && (crl_is_blank(text[at]) || !text[at] || (uint8_t)text[at] >= 0xFE)) {
        at++;
    }
    if (at == bytes.size) {
        return crl_malformed(loader, file, "the file is empty");
    }
    if (text[at] == '<') {
        return crl_parse_xml(loader, bytes, file);
    }
    if (text[at] != '{') {
        return crl_malformed(loader, file,
                             "neither XML nor a JSON object, so not a Tiled or LDtk file");
    }
    if (bytes.size > 1 && (!text[0] || !text[1] || (uint8_t)text[0] >= 0xFE)) {
        return crl_malformed(loader, file, "JSON must be saved as UTF-8, not UTF-16");
    }
    return crl_parse_json(loader, (carom_bytes){text + mark, bytes.size - mark}, file);
}

static void read_file(level_loader *loader, const tree_node *from, level_file *file) {
    const carom_level_def *def = loader->def;
    const char *path = file->root.name;
    level_arena memory = {.allocator = loader->scratch.allocator};
    carom_bytes bytes = {0};
    if (!def->read) {
        read_from_disk(loader, from, path, &memory, &bytes);
    } else if (!def->read(path, &bytes, def->read_user)) {
        unreadable(loader, from, path, ENOENT, "the read function has no such file");
    } else if (!bytes.data && bytes.size) {
        unreadable(loader, from, path, 0, "the read function gave a size but no data");
    }
    uint64_t nodes_before = loader->spent[BUDGET_NODES];
    if (crl_spend(loader, BUDGET_BYTES, bytes.size, from) && parse(loader, bytes, &file->root)) {
        file->document = file->root.child;
        file->size = bytes.size;
        file->node_count = loader->spent[BUDGET_NODES] - nodes_before;
    }
    crl_arena_free(&memory);
}

level_file *crl_open(level_loader *loader, const tree_node *from, const char *path) {
    char full[PATH_SIZE];
    if (loader->failed || !resolve(loader, from, path, full)) {
        return NULL;
    }
    uint64_t key = 0;
    for (const char *c = full; *c; c++) {
        key = (key ^ (uint8_t)*c) * 0x100000001B3U;
    }
    void **slot;
    while ((slot = crl_table_slot(loader, &loader->files, key++)) && *slot) {
        level_file *known = *slot;
        if (strcmp(known->root.name, full) == 0) {
            return known;
        }
    }
    level_file *file = crl_scratch(loader, 1, sizeof *file);
    if (!slot || !file) {
        return NULL;
    }
    *slot = file;
    file->root.name = crl_copy_text(loader, &loader->scratch, full);
    if (crl_spend(loader, BUDGET_FILES, 1, from)) {
        read_file(loader, from, file);
    }
    return loader->failed ? NULL : file;
}

bool crl_reuse(level_loader *loader, const tree_node *from, level_file *file) {
    bool again = file->used;
    file->used = true;
    return !again || (crl_spend(loader, BUDGET_BYTES, file->size, from) &&
                      crl_spend(loader, BUDGET_NODES, file->node_count, from));
}
