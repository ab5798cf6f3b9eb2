#include "journal.h"

#include "program.h"
#include "vec.h"

#include <stdlib.h>
#include <string.h>

static void add_point(trail *line, carom_vec point) {
    // A straight walk of many frames needs only its two ends.
    if (line->count >= 2) {
        carom_vec last = line->points[line->count - 1];
        carom_vec before = vec_sub(last, line->points[line->count - 2]);
        carom_vec after = vec_sub(point, last);
        if (vec_dot(before, after) >= vec_length(before) * vec_length(after) * (1 - 1e-9)) {
            line->count--;
        }
    }
    if (line->count == JOURNAL_TRAIL_POINTS) {
        memmove(line->points, line->points + 1, --line->count * sizeof *line->points);
    }
    line->points[line->count++] = point;
}

static void add_move(trail *line, const move_record *move) {
    carom_vec start = carom_shape_anchor(move->start, CAROM_CENTER);
    if (line->count > 0 && vec_length(vec_sub(start, line->points[line->count - 1])) > CAROM_SLOP) {
        line->count = 0; // the body has started again elsewhere
    }
    add_point(line, start);
    for (size_t i = 0; i < move->hit_count; i++) {
        add_point(line, vec_add(start, move->path[i]));
    }
    add_point(line, vec_add(start, move->moved));
}

void journal_watch(size_t body, const move_record *move, verdict result, void *user) {
    journal *book = user;
    if (body < JOURNAL_BODIES) {
        book->bodies[body] = carom_shape_moved(move->start, move->moved);
    }
    if (body < JOURNAL_TRAILS) {
        add_move(&book->trails[body], move);
    }
    if (result.fault != NO_FAULT && book->fault_count < JOURNAL_FAULTS) {
        carom_vec *path = allocate(move->hit_count, sizeof *path);
        for (size_t i = 0; i < move->hit_count; i++) {
            path[i] = move->path[i];
        }
        fault_entry *entry = &book->faults[book->fault_count++];
        *entry = (fault_entry){body, *move, result};
        entry->move.path = path;
    }
}

static void print_points(FILE *file, const char *name, const carom_vec *points, size_t count) {
    fprintf(file, "  %-10s", name);
    for (size_t i = 0; i < count; i++) {
        fprintf(file, " (%.17g, %.17g)", points[i].x, points[i].y);
    }
    fputc('\n', file);
}

static void print_hull(FILE *file, const char *name, hull shape) {
    print_points(file, name, shape.corners, shape.count);
    if (shape.radius > 0) {
        fprintf(file, "  %-10s %.17g\n", "  radius", shape.radius);
    }
}

void journal_print_faults(const journal *book, FILE *file) {
    for (size_t i = 0; i < book->fault_count; i++) {
        const fault_entry *entry = &book->faults[i];
        const move_record *move = &entry->move;
        fprintf(file, "\nBody %zu %s:\n", entry->body, fault_text(entry->result.fault));
        carom_vec corners[CAROM_MAX_VERTICES];
        print_hull(file, "body", hull_of(move->start, corners));
        print_points(file, "delta", &move->delta, 1);
        print_points(file, "hits at", move->path, move->hit_count);
        print_points(file, "moved", &move->moved, 1);
        if (entry->result.obstacle) {
            print_hull(file, "obstacle", entry->result.obstacle->shape);
        }
    }
}

static bool draw_fault(const fault_entry *entry, svg *picture) {
    const move_record *move = &entry->move;
    trail line = {0};
    add_move(&line, move);
    svg_label(picture, line.points[line.count - 1], fault_text(entry->result.fault));
    const carom_canvas *canvas = svg_canvas(picture);
    return carom_draw_trail(canvas, line.points, line.count) &&
           carom_draw_shape(canvas, move->start, CAROM_ROLE_CONTACT) &&
           carom_draw_shape(canvas, carom_shape_moved(move->start, move->moved),
                            CAROM_ROLE_CONTACT);
}

bool journal_draw(const journal *book, svg *picture) {
    const carom_canvas *canvas = svg_canvas(picture);
    bool drawn = true;
    for (size_t i = 0; i < JOURNAL_BODIES && book->bodies[i].kind != CAROM_NO_SHAPE; i++) {
        carom_role role = CAROM_ROLE_SOLID;
        if (i < JOURNAL_TRAILS) {
            role = CAROM_ROLE_CHARACTER;
            drawn &= carom_draw_trail(canvas, book->trails[i].points, book->trails[i].count);
        }
        drawn &= carom_draw_shape(canvas, book->bodies[i], role);
    }
    for (size_t i = 0; i < book->fault_count; i++) {
        drawn &= draw_fault(&book->faults[i], picture);
    }
    return drawn;
}

void journal_release(journal *book) {
    for (size_t i = 0; i < book->fault_count; i++) {
        free((void *)book->faults[i].move.path);
    }
}
