// Overlap and area of masks, beside the usual method: a plain loop over shifted 64-bit words.
#include "harness.h"
#include "shape/mask.h"
#include "support/allocator.h"
#include "support/sprites.h"

#include <stdio.h>

#define FRAMES 16
#define CASES BENCH_DISTINCT_CASES

// The peer is compiled as this file is, at -O3, and is given the instruction that counts bits. Like
// any library's, its functions are called and not inlined; unlike Carom's, they check nothing.
#if defined(__GNUC__) && defined(__x86_64__)
#define PEER __attribute__((noinline, target("popcnt")))
#elif defined(__GNUC__)
#define PEER __attribute__((noinline))
#else
#include <intrin.h>
#define PEER __declspec(noinline)
#define __builtin_popcountll __popcnt64
#endif

// Column strips of 64 pixels, each from top to bottom.
typedef struct word_mask {
    int width, height;
    uint64_t *words;
} word_mask;

static word_mask word_mask_of(const sprite *art) {
    size_t count = ((size_t)art->width + 63) / 64 * (size_t)art->height;
    word_mask mask = {art->width, art->height, bench_allocate(count, sizeof(uint64_t))};
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++) {
            mask.words[x / 64 * art->height + y] |= (uint64_t)sprite_pixel(art, x, y) << x % 64;
        }
    }
    return mask;
}

// Each strip of the mask further right lies on one or two strips of the other.
CRM_INLINE int shifted_words(const word_mask *a, const word_mask *b, int dx, int dy, bool count) {
    if (dx < 0) {
        const word_mask *right = a;
        a = b;
        b = right;
        dx = -dx;
        dy = -dy;
    }
    int top = dy > 0 ? dy : 0;
    int rows = (a->height < dy + b->height ? a->height : dy + b->height) - top;
    int shift = dx % 64;
    int total = 0;
    for (int x = 0; x < b->width && dx + x < a->width && rows > 0; x += 64) {
        const uint64_t *own = b->words + x / 64 * b->height + (top - dy);
        const uint64_t *left = a->words + (dx + x) / 64 * a->height + top;
        const uint64_t *right = left + a->height;
        bool straddles = shift && (dx + x) / 64 * 64 + 64 < a->width;
        for (int y = 0; y < rows; y++) {
            uint64_t under = left[y] >> shift | (straddles ? right[y] << (64 - shift) : 0);
            if (count) {
                total += (int)__builtin_popcountll(under & own[y]);
            } else if (under & own[y]) {
                return 1;
            }
        }
    }
    return total;
}

PEER static int words_overlap(const word_mask *a, const word_mask *b, int dx, int dy) {
    return shifted_words(a, b, dx, dy, false);
}

PEER static int words_area(const word_mask *a, const word_mask *b, int dx, int dy) {
    return shifted_words(a, b, dx, dy, true);
}

typedef struct mask_case {
    int16_t a, b;
    int16_t x, y;    // where b stands, as the peer takes it
    float left, top; // and as Carom does
} mask_case;

// The last of the sprites is the terrain, if there is one.
typedef struct scene {
    sprite sprites[FRAMES + 1];
    word_mask words[FRAMES + 1];
    mask_case cases[CASES];
} scene;

// A blob with a sixteenth of its pixels cleared, so that its rows have too many runs to go by.
static sprite ragged_sprite_new(rng *random, int size) {
    sprite art = sprite_new(random, SPRITE_BLOB, size, size);
    for (int i = 0; i < size * size / 16; i++) {
        carom_cell at = {random_int(random, 0, size - 1), random_int(random, 0, size - 1)};
        art.alpha[at.y * size + at.x] = 0;
        carom_mask_carve(&art.mask, carom_circle(at.x + 0.5, at.y + 0.5, 0.25));
    }
    return art;
}

// The bounds always overlap, and a coin says whether the pixels do.
static scene *scene_new(int size, int terrain, bool ragged, int vector_bits) {
    scene *made = bench_allocate(1, sizeof *made);
    rng random = {(uint64_t)(size + terrain)};
    for (int i = 0; i <= FRAMES; i++) {
        made->sprites[i] = i == FRAMES ? sprite_new(&random, SPRITE_HILLS, terrain, terrain)
                           : ragged    ? ragged_sprite_new(&random, size)
                                       : sprite_new(&random, SPRITE_BLOB, size, size);
        made->words[i] = word_mask_of(&made->sprites[i]);
        crm_mask *mask = (crm_mask *)made->sprites[i].mask.data;
        mask->loops = crm_mask_loops_for(mask->size_class, vector_bits);
    }
    for (int i = 0; i < CASES; i++) {
        int hits = random_int(&random, 0, 1);
        mask_case *next = &made->cases[i];
        do {
            next->a = (int16_t)(terrain ? FRAMES : random_int(&random, 0, FRAMES - 1));
            next->b = (int16_t)random_int(&random, 0, FRAMES - 1);
            next->x = (int16_t)random_int(&random, 1 - size, (terrain ? terrain : size) - 1);
            next->y = (int16_t)random_int(&random, 1 - size, (terrain ? terrain : size) - 1);
        } while (words_overlap(&made->words[next->a], &made->words[next->b], next->x, next->y) !=
                 hits);
        next->left = next->x;
        next->top = next->y;
    }
    return made;
}

static void scene_free(scene *done) {
    for (int i = 0; i <= FRAMES; i++) {
        sprite_free(&done->sprites[i]);
        free(done->words[i].words);
    }
    free(done);
}

// Each answer is weighted by its place, so that errors cannot cancel.
CRM_INLINE double run_cases(const scene *all, bool carom, bool area) {
    int64_t whole = 0;
    double real = 0;
    double weight = 1;
    for (int i = 0; i < CASES; i++) {
        const mask_case *next = &all->cases[i];
        if (carom) {
            const carom_shape *a = &all->sprites[next->a].mask;
            carom_shape b = all->sprites[next->b].mask;
            b.origin = (carom_vec){next->left, next->top};
            if (area) {
                real += carom_overlap_area(*a, b) * weight++;
            } else {
                whole += carom_overlaps(*a, b) * (i + 1);
            }
        } else {
            whole += (int64_t)(i + 1) * (area ? words_area : words_overlap)(&all->words[next->a],
                                                                            &all->words[next->b],
                                                                            next->x, next->y);
        }
    }
    return real + (double)whole;
}

static double overlap_with_carom(void *state) {
    return run_cases(state, true, false);
}

static double overlap_with_words(void *state) {
    return run_cases(state, false, false);
}

static double area_with_carom(void *state) {
    return run_cases(state, true, true);
}

static double area_with_words(void *state) {
    return run_cases(state, false, true);
}

static void measure_memory(int side) {
    char name[64];
    snprintf(name, sizeof name, "masks memory %d px", side);
    if (bench_wanted(name)) {
        test_heap heap = {0};
        carom_allocator allocator = test_allocator(&heap);
        carom_shape mask = carom_mask_from_shape_new(carom_box(0, 0, side, side), &allocator);
        bench_figure(name, (double)heap.bytes * 8 / side / side, "bits a pixel", 2);
        carom_shape_release(mask);
    }
}

static void compare_with_words(const char *question, double (*ours)(void *),
                               double (*theirs)(void *), double goal, int vector_bits) {
    static const struct {
        const char *name;
        int size, terrain;
        bool ragged; // these are left out of the mean
    } sizes[] = {{"32 px", 32, 0, false},        {"64 px", 64, 0, false},
                 {"256 px", 256, 0, false},      {"64 px on terrain", 64, 2048, false},
                 {"32 px ragged", 32, 0, true},  {"64 px ragged", 64, 0, true},
                 {"256 px ragged", 256, 0, true}};
    double ratios = 1;
    int done = 0;
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        char name[64];
        snprintf(name, sizeof name, "masks %s %s, %d-bit", question, sizes[i].name, vector_bits);
        if (bench_wanted(name)) {
            scene *state = scene_new(sizes[i].size, sizes[i].terrain, sizes[i].ragged, vector_bits);
            bench_timing timing = bench_run(
                &(bench_case){.name = name,
                              .operations = CASES,
                              .rounds = 31,
                              .carom = {.run = ours, .state = state},
                              .peers = {{.name = "word loop", .run = theirs, .state = state}}});
            ratios *= sizes[i].ragged ? 1 : timing.ratio;
            done += !sizes[i].ragged;
            scene_free(state);
        }
    }
    if (done == 4) {
        printf("masks %s, %d-bit: %.2fx the word loop in the geometric mean, goal %gx\n", question,
               vector_bits, sqrt(sqrt(ratios)), goal);
    }
}

int main(int argc, char **argv) {
    bench_start(argc, argv);
    // Held in turn to each width of vector that this processor has.
    for (int bits = 512; bits >= 128; bits /= 2) {
        if (bits == 128 || crm_mask_loops_for(CRM_MASK_TINY, bits) !=
                               crm_mask_loops_for(CRM_MASK_TINY, bits / 2)) {
            compare_with_words("overlap", overlap_with_carom, overlap_with_words, 2, bits);
            compare_with_words("area", area_with_carom, area_with_words, 2.5, bits);
        }
    }
    measure_memory(256);
    measure_memory(257);
    measure_memory(2048);
    return bench_finish();
}
