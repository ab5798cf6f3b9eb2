// Loading levels that are large in some other way than their cells, at two sizes a factor of ten
// apart. The files are held in memory.
#define _POSIX_C_SOURCE 200809L // for open_memstream

#include "harness.h"
#include "support/allocator.h"

#include <carom/level.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#define GRID "tilewidth='16' tileheight='16'"
#define ROW 100 // things stand in rows of this many

typedef struct wide_level {
    char *text;
    size_t size;
    carom_allocator allocator;
} wide_level;

static FILE *out;

// As printf, with ' for ".
static void say(const char *format, ...) {
    char text[512];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    (void)fputs(text, out);
}

static const char *comma(int index) {
    return index ? "," : "";
}

// Of 8 tiles: the odd ones are slopes.
static void tileset(int first_gid) {
    say("<tileset firstgid='%d' name='set%d' " GRID " tilecount='8'>", first_gid, first_gid);
    for (int id = 1; id < 8; id += 2) {
        say("<tile id='%d'><objectgroup><object><polygon points='0,16 16,%d 16,16'/></object>"
            "</objectgroup></tile>",
            id, id);
    }
    say("</tileset>");
}

static void start_map(const char *attributes) {
    say("<map width='16' height='16' " GRID " %s>", attributes);
    tileset(1);
}

// A floor under some scattered tiles, 16 cells wide.
static void cells(int rows, int first_gid) {
    for (int i = 0; i < 16 * rows; i++) {
        say("%s%d", comma(i), i / 16 % 16 == 15 || i % 7 == 0 ? first_gid + i % 5 : 0);
    }
}

static void objects(int count) {
    static const char *const forms[] = {"", "<ellipse/>", "<polygon points='0,0 9,3 4,4 3,9'/>"};
    start_map("");
    say("<objectgroup name='collision'>");
    for (int i = 0; i < count; i++) {
        say("<object id='%d' x='%d.5' y='%d' width='20' height='9' rotation='%d'>%s<properties>"
            "<property name='p%d' value='v'/></properties></object>\n",
            i, i % ROW * 48, i / ROW * 48, i % 5 * 15, forms[i % 3], i);
    }
    say("</objectgroup></map>");
}

static void template_objects(int count) {
    start_map("");
    say("<objectgroup name='collision'>");
    for (int i = 0; i < count; i++) {
        say("<object template='thing.tx' x='%d' y='%d'/>\n", i % ROW * 48, i / ROW * 48);
    }
    say("</objectgroup></map>");
}

// Of one tile, which has a property for every fifty of them.
static void shared_properties(int count) {
    say("<map " GRID "><tileset " GRID "><tile id='0'><properties>");
    for (int i = 0; i < count / 50; i++) {
        say("<property name='someSetting%d' value='v'/>", i);
    }
    say("</properties></tile></tileset><objectgroup name='collision'>");
    for (int i = 0; i < count; i++) {
        say("<object gid='1' x='%d' y='%d'/>\n", i % ROW * 48, i / ROW * 48);
    }
    say("</objectgroup></map>");
}

static void layers_and_tilesets(int count) {
    start_map("");
    for (int i = 1; i <= count; i++) {
        tileset(1 + 8 * i);
        say("<group name='g%d' offsetx='%d' offsety='%d'><layer name='solid'><data encoding='csv'>",
            i, i % ROW * 256, i / ROW * 256);
        cells(16, 1 + 8 * i);
        say("</data></layer></group>");
    }
    say("</map>");
}

static void chunks(int count, int spacing) {
    start_map("infinite='1'");
    say("<layer name='solid'><data encoding='csv'>");
    for (int i = 0; i < count; i++) {
        say("<chunk x='%d' y='%d' width='16' height='16'>", (i % ROW - ROW / 2) * spacing,
            i / ROW * spacing);
        cells(16, 1);
        say("</chunk>");
    }
    say("</data></layer></map>");
}

static void close_chunks(int count) {
    chunks(count, 16);
}

static void far_chunks(int count) {
    chunks(count, 1024);
}

// Of one cell each, so that what a chunk itself costs is not hidden.
static void base64_chunks(int count) {
    start_map("infinite='1'");
    say("<layer name='solid'><data encoding='base64'>");
    for (int i = 0; i < count; i++) {
        say("<chunk x='%d' y='%d' width='1' height='1'>%s</chunk>", i % ROW, i / ROW,
            i % 3 ? "AAAAAA==" : "AQAAAA==");
    }
    say("</data></layer></map>");
}

static void isometric_cells(int count) {
    start_map("orientation='isometric'");
    say("<layer name='solid' height='%d'><data encoding='csv'>", count / 16);
    cells(count / 16, 1);
    say("</data></layer></map>");
}

// Rough ground, closed underneath.
static void polygon(int count) {
    rng random = {1};
    start_map("");
    say("<objectgroup name='collision'><object><polygon points='0,400");
    for (int i = 0; i < count; i++) {
        say(" %d,%.2f", 8 * i, random_number(&random, 100, 200));
    }
    say(" %d,400'/></object></objectgroup></map>", 8 * count);
}

static void json_objects(int count) {
    say("{'tilewidth':16,'tileheight':16,'layers':[{'type':'objectgroup','name':'collision',"
        "'objects':[");
    for (int i = 0; i < count; i++) {
        say("%s{'id':%d,'x':%d.5,'y':%d,'width':20,'height':9}", comma(i), i, i % ROW * 48,
            i / ROW * 48);
    }
    say("]}]}");
}

static void json_cells(int count) {
    say("{'tilewidth':16,'tileheight':16,'width':16,'height':%d,'tilesets':[{'tilecount':8}],"
        "'layers':[{'type':'tilelayer','name':'collision','data':[",
        count / 16);
    cells(count / 16, 1);
    say("]}]}");
}

static void world_of_maps(int count) {
    say("{'maps':[");
    for (int i = 0; i < count; i++) {
        say("%s{'fileName':'room%d.tmx','x':%d,'y':%d}", comma(i), i, i % ROW * 64, i / ROW * 64);
    }
    say("]}");
}

// Each has an IntGrid layer with auto-layer tiles, and some entities.
static void ldtk_levels(int count) {
    say("{'defs':{'tilesets':[{'uid':2,'tileGridSize':16}],'layers':[{'uid':1,'intGridValues':"
        "[{},{},{},{},{}]}]},'levels':[");
    for (int i = 0; i < count; i++) {
        say("%s{'identifier':'L%d','worldX':%d,'worldY':%d,'pxWid':256,'pxHei':256,"
            "'layerInstances':[{'__identifier':'Collisions','__type':'IntGrid','__gridSize':16,"
            "'__cWid':16,'__cHei':16,'layerDefUid':1,'__tilesetDefUid':2,'intGridCsv':[",
            comma(i), i, i % ROW * 256, i / ROW * 256);
        cells(16, 1);
        say("],'autoLayerTiles':[");
        for (int k = 0; k < 16; k++) {
            say("%s{'px':[%d,240],'t':%d}", comma(k), 16 * k, k);
        }
        say("]},{'__type':'Entities','__gridSize':16,'entityInstances':[{'__identifier':'Coin',"
            "'px':[40,40],'width':8,'height':8}]}]}");
    }
    say("]}");
}

static const struct {
    const char *name;
    void (*write)(int count);
    int count; // the smaller one
} kinds[] = {
    {"objects", objects, 5000},
    {"template objects", template_objects, 5000},
    {"shared properties", shared_properties, 5000},
    {"layers and tilesets", layers_and_tilesets, 200},
    {"close chunks", close_chunks, 1000},
    {"far chunks", far_chunks, 200},
    {"base64 chunks", base64_chunks, 2000},
    {"isometric cells", isometric_cells, 32000},
    {"polygon corners", polygon, 6000},
    {"JSON objects", json_objects, 5000},
    {"JSON cells", json_cells, 64000},
    {"maps of a world", world_of_maps, 1000},
    {"LDtk levels", ldtk_levels, 100},
};

static bool read_wide(const char *path, carom_bytes *bytes, void *user) {
    const wide_level *level = user;
    const char *other =
        strstr(path, ".tx")
            ? "<template><object><polygon points='0,0 9,3 4,4 3,9'/></object></template>"
            : "<map " GRID "><objectgroup name='solid'><object width='9' height='9'/>"
              "</objectgroup></map>";
    *bytes = strchr(path, '.') ? (carom_bytes){other, strlen(other)}
                               : (carom_bytes){level->text, level->size};
    return true;
}

// Also puts it in a world, and takes it out again.
static double load(void *state) {
    wide_level *file = state;
    carom_level_def def = {.read = read_wide, .read_user = file, .allocator = file->allocator};
    carom_level *level = carom_level_load("level", &def);
    carom_world *world = carom_world_new(&(carom_world_def){.allocator = file->allocator});
    if (!level || !carom_level_add_to(level, world, NULL)) {
        (void)fprintf(stderr, "bench_level_wide: %s\n", carom_last_error().message);
        exit(1);
    }
    size_t count = carom_level_remove_from(level, world);
    carom_world_free(world);
    carom_level_free(level);
    return (double)count;
}

static wide_level written(void (*write)(int count), int count) {
    wide_level file = {0};
    out = open_memstream(&file.text, &file.size);
    if (!out) {
        exit(1);
    }
    write(count);
    (void)fclose(out);
    return file;
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        char name[64], row[80];
        (void)snprintf(name, sizeof name, "wide level %s", kinds[i].name);
        if (!bench_wanted(name)) {
            continue;
        }
        bench_timing timings[2];
        test_heap heaps[2] = {{0}};
        for (int large = 0, count = kinds[i].count; large < 2; large++, count *= 10) {
            wide_level file = written(kinds[i].write, count);
            (void)snprintf(row, sizeof row, "%s %d", name, count);
            timings[large] = bench_run(&(bench_case){.name = row,
                                                     .operations = (size_t)count,
                                                     .rounds = 3,
                                                     .cold = true,
                                                     .carom = {.run = load, .state = &file}});
            file.allocator = test_allocator(&heaps[large]);
            load(&file);
            free(file.text);
        }
        bench_growth(name, timings[0], timings[1]);
        bench_figure(name, (double)heaps[1].peak / (double)heaps[0].peak, "times the memory", 12);
    }
    return bench_finish();
}
