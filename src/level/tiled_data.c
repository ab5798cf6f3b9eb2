// A Tiled layer's cells, in every encoding and compression.
#include "tiled.h"

#include "text.h"

#include <string.h>

#ifdef CRL_HAVE_SODIUM
#include <sodium.h>
#endif
#ifdef CRL_HAVE_ZLIB
#define ZLIB_CONST
#include <zlib.h>
#endif
#ifdef CRL_HAVE_ZSTD
#include <zstd.h>
#include <zstd_errors.h>
#endif

#define GID_SIZE 4

// Where decoded bytes go. Nothing is ever written past the size that the layer declares.
typedef struct byte_sink {
    const tree_node *at;
    void *bytes;
    size_t capacity, size;
} byte_sink;

static inline bool overflows(level_loader *loader, const byte_sink *sink) {
    return crl_malformed(loader, sink->at,
                         "has more cells than the %zu that its width and height call for",
                         sink->capacity / GID_SIZE);
}

static bool read_csv(level_loader *loader, const tree_node *data, uint32_t *gids, size_t count) {
    size_t found = 0;
    const char *at = data->text;
    while (crl_is_blank(*at)) {
        at++;
    }
    for (; *at; found++) {
        const char *start = at;
        uint64_t gid = 0;
        for (; *at >= '0' && *at <= '9' && gid <= UINT32_MAX; at++) {
            gid = gid * 10 + (uint64_t)(*at - '0');
        }
        bool whole = at > start && gid <= UINT32_MAX;
        while (crl_is_blank(*at)) {
            at++;
        }
        if (!whole || (*at && *at++ != ',')) {
            return crl_malformed(loader, data, "value %zu is not a gid and a comma: \"%.16s\"",
                                 found + 1, start);
        }
        while (crl_is_blank(*at)) {
            at++;
        }
        if (found < count) {
            gids[found] = (uint32_t)gid;
        }
    }
    return crl_check_cell_count(loader, data, found, count);
}

static bool read_elements(level_loader *loader, const tree_node *data, uint32_t *gids,
                          size_t count) {
    const tree_node *tile = crl_child(data, "tile");
    if (!crl_check_cell_count(loader, data, crl_count(tile), count)) {
        return false;
    }
    for (; tile; tile = crl_next(tile)) {
        *gids++ = crl_unsigned(loader, tile, "gid", 0);
    }
    return !loader->failed;
}

static bool decode_base64(level_loader *loader, const tree_node *data, level_arena *memory,
                          carom_bytes *decoded) {
#ifdef CRL_HAVE_SODIUM
    size_t length = strlen(data->text);
    // libsodium 1.0.18 reads a byte past ASCII as a slash, where char is signed.
    unsigned char all_bits = 0;
    for (size_t i = 0; i < length; i++) {
        all_bits |= (unsigned char)data->text[i];
    }
    size_t capacity = length / 4 * 3 + 2;
    uint8_t *bytes = crl_reserve(loader, memory, capacity, 1);
    decoded->data = bytes;
    return (bytes && all_bits < 0x80 &&
            sodium_base642bin(bytes, capacity, data->text, length, " \t\n\v\f\r", &decoded->size,
                              NULL, sodium_base64_VARIANT_ORIGINAL) == 0) ||
           crl_malformed(loader, data, "the base64 is damaged or cut short");
#else
    (void)memory;
    (void)decoded;
    return crl_missing_library(loader, data, "base64 layers", "libsodium-dev");
#endif
}

static bool inflate_gids(level_loader *loader, carom_bytes packed, byte_sink *sink) {
#ifdef CRL_HAVE_ZLIB
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = sink->bytes,
                       .avail_out = (uInt)sink->capacity};
    const int zlib_or_gzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, zlib_or_gzip) != Z_OK) {
        return crl_out_of_memory(loader);
    }
    int result = inflate(&stream, Z_FINISH);
    sink->size = stream.total_out;
    if (result == Z_MEM_ERROR) {
        crl_out_of_memory(loader);
    } else if (result == Z_BUF_ERROR && stream.avail_in) {
        overflows(loader, sink);
    } else if (result != Z_STREAM_END) {
        crl_malformed(loader, sink->at, "the compressed data is damaged: %s",
                      stream.msg ? stream.msg : "it ends too soon");
    }
    inflateEnd(&stream);
    return !loader->failed;
#else
    (void)packed;
    return crl_missing_library(loader, sink->at, "zlib or gzip layers", "zlib1g-dev");
#endif
}

static bool unzstd_gids(level_loader *loader, carom_bytes packed, byte_sink *sink) {
#ifdef CRL_HAVE_ZSTD
    sink->size = ZSTD_decompress(sink->bytes, sink->capacity, packed.data, packed.size);
    switch (ZSTD_getErrorCode(sink->size)) {
    case ZSTD_error_no_error:
        return true;
    case ZSTD_error_memory_allocation:
        return crl_out_of_memory(loader);
    case ZSTD_error_dstSize_tooSmall:
        return overflows(loader, sink);
    default:
        return crl_malformed(loader, sink->at, "the compressed data is damaged: %s",
                             ZSTD_getErrorName(sink->size));
    }
#else
    (void)packed;
    return crl_missing_library(loader, sink->at, "zstd layers", "libzstd-dev");
#endif
}

static bool read_base64(level_loader *loader, gid_format format, const tree_node *data,
                        uint32_t *gids, size_t count) {
    level_arena memory = {.allocator = loader->scratch.allocator};
    carom_bytes bytes = {0};
    if (decode_base64(loader, data, &memory, &bytes) && format.compression != COMPRESSION_NONE) {
        byte_sink sink = {data, gids, count * GID_SIZE, 0};
        (format.compression == COMPRESSION_ZSTD ? unzstd_gids : inflate_gids)(loader, bytes, &sink);
        bytes = (carom_bytes){gids, sink.size};
    }
    if (!loader->failed && bytes.size % GID_SIZE) {
        crl_malformed(loader, data, "%zu bytes are not a whole number of cells", bytes.size);
    }
    if (!loader->failed && crl_check_cell_count(loader, data, bytes.size / GID_SIZE, count)) {
        const uint8_t *byte = bytes.data;
        for (size_t i = 0; byte && i < count; i++, byte += GID_SIZE) {
            gids[i] = byte[0] | (uint32_t)byte[1] << 8 | (uint32_t)byte[2] << 16 |
                      (uint32_t)byte[3] << 24;
        }
    }
    crl_arena_free(&memory);
    return !loader->failed;
}

gid_format crl_read_gid_format(level_loader *loader, const tree_node *node) {
    static const char *const encodings[] = {"", "csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    gid_format format = {.encoding = (gid_encoding)crl_option(loader, node, "encoding", encodings)};
    if (format.encoding == ENCODING_BASE64) {
        format.compression = (gid_compression)crl_option(loader, node, "compression", compressions);
    }
    return format;
}

bool crl_read_gids(level_loader *loader, gid_format format, const tree_node *holder, uint32_t *gids,
                   size_t count) {
    const tree_node *data = holder->type == NODE_ELEMENT ? holder : crl_child(holder, "data");
    if (!data) {
        return crl_malformed(loader, holder, "has no data");
    }
    if (data->type != NODE_ELEMENT && data->type != NODE_TEXT) {
        return crl_cells_from_array(loader, data, gids, count);
    }
    if (format.encoding == ENCODING_BASE64) {
        return read_base64(loader, format, data, gids, count);
    }
    return (format.encoding == ENCODING_CSV ? read_csv : read_elements)(loader, data, gids, count);
}
