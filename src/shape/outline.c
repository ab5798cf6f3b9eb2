// Strings the bare edges of a shape into closed loops.
#include "shape/outline_border.h"
#include "shape/point_table.h"
#include "shape/ring.h"

typedef struct outline_store {
    carom_outlines outlines; // first, so that the user's pointer leads here
    CRM_LIST(carom_outline) loops;
    CRM_LIST(carom_vec) points;
    carom_allocator allocator;
} outline_store;

typedef struct outline_tracer {
    outline_store *store;
    crm_border border;
    crm_point_table starts;
    bool *taken;
    size_t first, last; // the edges at the two ends of the loop so far
    CRM_LIST(carom_vec) loop;
} outline_tracer;

static double rank_copy_of_edge(const void *context, size_t item) {
    const outline_tracer *tracer = context;
    const crm_border_edge *edge = &tracer->border.items[tracer->last];
    const crm_border_edge *other = &tracer->border.items[item];
    bool same = crm_is_zero(crm_sub(edge->start, other->start)) &&
                crm_is_zero(crm_sub(edge->end, other->end));
    return same ? 0 : INFINITY;
}

static double gap_to_edge(const outline_tracer *tracer, size_t item) {
    const crm_border_edge *edges = tracer->border.items;
    return tracer->taken[item] && item != tracer->first
               ? INFINITY
               : crm_length(crm_sub(edges[item].start, edges[tracer->last].end));
}

// The sharpest turn to the right stays with the same solid where two meet at a corner.
static double rank_next_edge(const void *context, size_t item) {
    const outline_tracer *tracer = context;
    if (gap_to_edge(tracer, item) > CRM_SAME_POINT) {
        return INFINITY;
    }
    const crm_border_edge *last = &tracer->border.items[tracer->last];
    const crm_border_edge *next = &tracer->border.items[item];
    carom_vec turn =
        crm_unit(crm_unrotate(crm_sub(next->end, next->start), crm_sub(last->end, last->start)));
    return turn.y > 0 ? turn.x - 1 : 1 - turn.x;
}

static size_t next_border_edge(const outline_tracer *tracer) {
    size_t next = crm_point_table_best(&tracer->starts, tracer->border.items[tracer->last].end,
                                       rank_next_edge, tracer);
    if (next != CRM_NO_ITEM) {
        return next;
    }
    // Edges that part at a hair's angle may disagree on where, and leave a gap along themselves.
    next = tracer->first;
    for (size_t i = 0; i < tracer->border.count; i++) {
        next = gap_to_edge(tracer, i) < gap_to_edge(tracer, next) ? i : next;
    }
    return next;
}

static bool store_outline(outline_store *store, const carom_vec *loop, size_t count) {
    if (!CRM_RESERVE(&store->allocator, store->points, store->points.count + count + 1)) {
        return false;
    }
    carom_vec *points = store->points.items + store->points.count;
    count = crm_tidy_ring(loop, count, 2 * CAROM_SLOP, points);
    if (count < 3) {
        return true;
    }
    double area = 0;
    for (size_t i = 2; i < count; i++) {
        area += crm_cross(crm_sub(points[i - 1], points[0]), crm_sub(points[i], points[0]));
    }
    store->points.count += count;
    return CRM_PUSH(&store->allocator, store->loops, (carom_outline){NULL, count, area < 0});
}

static bool trace_outline(outline_tracer *tracer, size_t first) {
    const crm_border_edge *edges = tracer->border.items;
    tracer->loop.count = 0;
    tracer->first = tracer->last = first;
    do {
        crm_border_edge edge = edges[tracer->last];
        tracer->taken[tracer->last] = true;
        if (!CRM_RESERVE(&tracer->store->allocator, tracer->loop, tracer->loop.count + 2)) {
            return false;
        }
        tracer->loop.items[tracer->loop.count++] = edge.start;
        tracer->last = next_border_edge(tracer);
        if (crm_length(crm_sub(edges[tracer->last].start, edge.end)) > CRM_SAME_POINT) {
            tracer->loop.items[tracer->loop.count++] = edge.end;
        }
    } while (tracer->last != first);
    return store_outline(tracer->store, tracer->loop.items, tracer->loop.count);
}

static bool trace_outlines(outline_tracer *tracer) {
    const carom_allocator *allocator = &tracer->store->allocator;
    size_t count = tracer->border.count;
    tracer->taken = crm_allocate(allocator, count, sizeof(bool));
    bool sound =
        tracer->taken && crm_point_table_build(&tracer->starts, &tracer->border.items->start,
                                               sizeof(crm_border_edge), count, allocator);
    for (size_t i = 0; sound && i < count; i++) {
        tracer->last = i;
        tracer->taken[i] = crm_point_table_best(&tracer->starts, tracer->border.items[i].start,
                                                rank_copy_of_edge, tracer) != i;
    }
    for (size_t i = 0; sound && i < count; i++) {
        sound = tracer->taken[i] || trace_outline(tracer, i);
    }
    crm_free(allocator, tracer->taken, count, sizeof(bool));
    crm_point_table_free(&tracer->starts, allocator);
    CRM_LIST_FREE(allocator, tracer->loop);
    return sound;
}

carom_outlines *carom_outlines_new(carom_shape shape, const carom_outlines_def *def) {
    carom_outlines_def options = def ? *def : (carom_outlines_def){0};
    if (!crm_check_shape("shape", &shape) || !crm_check_allocator(&options.allocator)) {
        return NULL;
    }
    outline_store *store = crm_allocate(&options.allocator, 1, sizeof *store);
    if (!store) {
        return NULL;
    }
    *store = (outline_store){.allocator = options.allocator};
    outline_tracer tracer = {.store = store};
    bool sound = crm_find_border(&shape, &options, &tracer.border) &&
                 (tracer.border.count == 0 || trace_outlines(&tracer));
    CRM_LIST_FREE(&options.allocator, tracer.border);
    if (!sound) {
        carom_outlines_free(&store->outlines);
        return NULL;
    }
    const carom_vec *points = store->points.items;
    for (size_t i = 0; i < store->loops.count; i++) {
        store->loops.items[i].points = points;
        points += store->loops.items[i].count;
    }
    store->outlines = (carom_outlines){store->loops.items, store->loops.count};
    return &store->outlines;
}

void carom_outlines_free(carom_outlines *outlines) {
    if (outlines) {
        outline_store store = *(outline_store *)outlines;
        CRM_LIST_FREE(&store.allocator, store.loops);
        CRM_LIST_FREE(&store.allocator, store.points);
        crm_free(&store.allocator, outlines, 1, sizeof store);
    }
}
