// Loading a large Tiled map from disk, beside pytmx, and how the cost grows with the map.
//
// BENCH_PYTHON names a Python that has pytmx. Carom's time includes choosing the solids and making
// their tile map, which pytmx does not do.
#define _POSIX_C_SOURCE 200809L // for pipes and temporary files

#include "harness.h"
#include "support/allocator.h"

#include <carom/level.h>

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

#define SIDE 1024
#define TENFOLD_SIDE 3238
#define TILE_COUNT 256

typedef enum encoding {
    CSV,
    BASE64,
    ZLIB
} encoding;

typedef struct map_file {
    char path[32];
} map_file;

typedef struct peer_process {
    FILE *requests, *answers;
    const map_file *map;
} peer_process;

static void require(bool condition, const char *what) {
    if (!condition) {
        (void)fprintf(stderr, "bench_level: %s\n", what);
        exit(1);
    }
}

// Runs of one tile, a few mirrored, with `filled` of the cells not empty.
static void paint(uint32_t *gids, size_t count, double filled, rng *random) {
    for (size_t i = 0; i < count;) {
        bool empty = random_number(random, 0, 1) > filled;
        uint32_t gid = (uint32_t)random_int(random, 1, TILE_COUNT);
        gid |= random_int(random, 0, 9) ? 0 : 0x80000000U;
        for (int run = random_int(random, 1, 8); run > 0 && i < count; run--) {
            gids[i++] = empty ? 0 : gid;
        }
    }
}

static void write_cells(FILE *file, const uint32_t *gids, size_t side, encoding form) {
    size_t count = side * side;
    if (form == CSV) {
        (void)fputs("<data encoding=\"csv\">\n", file);
        for (size_t i = 1; i <= count; i++) {
            (void)fprintf(file, "%u%s%s", gids[i - 1], i < count ? "," : "", i % side ? "" : "\n");
        }
        return;
    }
    uLongf size = compressBound(4 * count);
    uint8_t *packed = bench_allocate(size, 1);
    require(compress(packed, &size, (const Bytef *)gids, 4 * count) == Z_OK, "cannot compress");
    size = form == ZLIB ? size : 4 * count;
    size_t capacity = sodium_base64_encoded_len(size, sodium_base64_VARIANT_ORIGINAL);
    char *text = bench_allocate(capacity, 1);
    sodium_bin2base64(text, capacity, form == ZLIB ? packed : (const uint8_t *)gids, size,
                      sodium_base64_VARIANT_ORIGINAL);
    (void)fprintf(file, "<data encoding=\"base64\"%s>\n%s\n",
                  form == ZLIB ? " compression=\"zlib\"" : "", text);
    free(text);
    free(packed);
}

// A full layer of art, and a collision layer that is a third full.
static map_file write_map(size_t side, encoding form) {
    map_file map = {"/tmp/carom-bench-XXXXXX"};
    FILE *file = fdopen(mkstemp(map.path), "w");
    require(file, "cannot write a map in /tmp");
    (void)fprintf(file,
                  "<map orientation=\"orthogonal\" width=\"%zu\" height=\"%zu\" tilewidth=\"16\" "
                  "tileheight=\"16\">\n<tileset firstgid=\"1\" name=\"set\" tilewidth=\"16\" "
                  "tileheight=\"16\"><image source=\"set.png\" width=\"256\" height=\"256\"/>"
                  "</tileset>\n",
                  side, side);
    uint32_t *gids = bench_allocate(side * side, sizeof *gids);
    rng random = {side};
    for (int solid = 0; solid < 2; solid++) {
        paint(gids, side * side, solid ? 0.33 : 1, &random);
        (void)fprintf(file, "<layer name=\"%s\" width=\"%zu\" height=\"%zu\">",
                      solid ? "collision" : "art", side, side);
        write_cells(file, gids, side, form);
        (void)fputs("</data></layer>\n", file);
    }
    free(gids);
    require(fputs("</map>\n", file) >= 0 && fclose(file) == 0, "cannot write a map in /tmp");
    return map;
}

static double filled_cells(const map_file *map, const carom_level_def *def) {
    carom_level *level = carom_level_load(map->path, def);
    require(level, carom_last_error().message);
    size_t count = level->maps[0].layers[0].cell_count + level->maps[0].layers[1].cell_count;
    carom_level_free(level);
    return (double)count;
}

static double load_with_carom(void *map) {
    return filled_cells(map, NULL);
}

// malloc keeps a small load's pages for the next round and gives a large one's back, so only first
// loads compare fairly. That is also the load that a game does.
static double load_in_new_process(void *map) {
    (void)fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        _exit(filled_cells(map, NULL) > 0 ? 0 : 1);
    }
    int status;
    require(child > 0 && waitpid(child, &status, 0) == child && status == 0, "a load failed");
    return 0;
}

static double load_with_pytmx(void *state) {
    peer_process *peer = state;
    char answer[64];
    require(fprintf(peer->requests, "%s\n", peer->map->path) > 0 && fflush(peer->requests) == 0 &&
                fgets(answer, sizeof answer, peer->answers),
            "pytmx failed");
    return strtod(answer, NULL);
}

static bool start_pytmx(peer_process *peer) {
    const char *python = getenv("BENCH_PYTHON");
    int down[2], up[2];
    if (!python || pipe(down) != 0 || pipe(up) != 0) {
        return false;
    }
    if (fork() == 0) {
        dup2(down[0], STDIN_FILENO);
        dup2(up[1], STDOUT_FILENO);
        close(down[1]);
        setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1", 1); // pytmx imports pygame, which would greet us
        execlp(python, python, SOURCE_DIR "/bench/pytmx_load.py", (char *)NULL);
        _exit(1);
    }
    close(down[0]);
    close(up[1]);
    *peer = (peer_process){fdopen(down[1], "w"), fdopen(up[0], "r"), NULL};
    char greeting[16];
    return peer->requests && peer->answers && fgets(greeting, sizeof greeting, peer->answers);
}

static double peak_bytes(const map_file *map) {
    test_heap heap = {0};
    filled_cells(map, &(carom_level_def){.allocator = test_allocator(&heap)});
    return (double)heap.peak;
}

static void measure_growth(const char *name, encoding form) {
    double seconds[2], bytes[2];
    for (int large = 0; large < 2; large++) {
        char row[64];
        size_t side = large ? TENFOLD_SIDE : SIDE;
        (void)snprintf(row, sizeof row, "%s: %zu x %zu", name, side, side);
        map_file map = write_map(side, form);
        seconds[large] =
            bench_run(&(bench_case){.name = row,
                                    .rounds = 5,
                                    .carom = {.run = load_in_new_process, .state = &map}})
                .median;
        bytes[large] = peak_bytes(&map);
        (void)remove(map.path);
    }
    char row[64];
    (void)snprintf(row, sizeof row, "%s: time", name);
    bench_figure(row, seconds[1] / seconds[0], "x for 10 x the cells", 12);
    (void)snprintf(row, sizeof row, "%s: memory", name);
    bench_figure(row, bytes[1] / bytes[0], "x for 10 x the cells", 12);
}

int main(int argc, char **argv) {
    static const char *const loads[] = {"level load csv", "level load base64", "level load zlib"};
    bench_start(argc, argv);
    peer_process peer = {0};
    bool asked = false, has_peer = false;
    for (encoding form = CSV; form <= ZLIB; form++) {
        if (!bench_wanted(loads[form])) {
            continue;
        }
        if (!asked && !(has_peer = start_pytmx(&peer))) {
            puts("Left out pytmx: BENCH_PYTHON must name a Python that has it");
        }
        asked = true;
        map_file map = write_map(SIDE, form);
        peer.map = &map;
        bench_run(&(bench_case){
            .name = loads[form],
            .rounds = 3,
            .goal = 10,
            .carom = {.run = load_with_carom, .state = &map},
            .peers = {
                {.name = "pytmx", .run = has_peer ? load_with_pytmx : NULL, .state = &peer}}});
        (void)remove(map.path);
    }
    if (peer.requests) {
        (void)fclose(peer.requests);
        wait(NULL);
    }
    if (bench_wanted("level growth csv")) {
        measure_growth("level growth csv", CSV);
    }
    if (bench_wanted("level growth zlib")) {
        measure_growth("level growth zlib", ZLIB);
    }
    return bench_finish();
}
